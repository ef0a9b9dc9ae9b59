//! Bounds the counts in a binary layer by its size.
//!
//! The parser allocates whatever a count asks for, and recurses wherever an offset points. Running out of memory or
//! stack cannot be caught, so one damaged byte would end the program.

use crate::limits::MAX_DEPTH;
use openusd::usdc::CrateFile;
use std::collections::BTreeSet;
use std::io::Cursor;

/// LZ4 packs at most 255 bytes into one, and an integer takes at least two bits before that.
const MOST_PER_BYTE: u64 = 255 * 4;

/// The first version whose tables are compressed. The parser reads none older.
const OLDEST: [u8; 2] = [0, 4];

const VERSION_AT: u64 = 8;
const CONTENTS_AT: u64 = 16;

// A value is a word: three flags, a type in bits 48 to 55, and the data or its offset below that.
const ARRAY: u64 = 1 << 63;
const INLINE: u64 = 1 << 62;
const COMPRESSED: u64 = 1 << 61;
const OFFSET: u64 = (1 << 48) - 1;

pub fn check(bytes: &[u8]) -> Result<(), String> {
    let damaged = |part: &str| format!("it is damaged or cut short: its {part} do not fit in it");
    let version = Reader { bytes, at: VERSION_AT }.take().ok_or_else(|| damaged("tables"))?;
    if version < OLDEST {
        return Err(format!("its binary version, {}.{}, is older than 0.4: save it again", version[0], version[1]));
    }
    tables(Reader { bytes, at: CONTENTS_AT }).ok_or_else(|| damaged("tables"))?;
    let file = CrateFile::open(Cursor::new(bytes)).map_err(|cause| format!("it is damaged: {cause:#}"))?;
    let mut values = Values { bytes, version, sound: BTreeSet::new() };
    file.fields.iter().try_for_each(|field| values.check(field.value_rep.0, 0)).ok_or_else(|| damaged("values"))
}

/// Every read gives `None` past the end.
#[derive(Clone, Copy)]
struct Reader<'a> {
    bytes: &'a [u8],
    at: u64,
}

impl Reader<'_> {
    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken = *self.bytes.get(usize::try_from(self.at).ok()?..)?.first_chunk()?;
        self.at += N as u64;
        Some(taken)
    }

    fn word(&mut self) -> Option<u64> {
        self.take().map(u64::from_le_bytes)
    }

    fn half_word(&mut self) -> Option<u64> {
        self.take().map(|bytes| u32::from_le_bytes(bytes).into())
    }

    fn skip(&mut self, count: u64, size: u64) -> Option<()> {
        self.at = count.checked_mul(size)?.checked_add(self.at)?;
        (self.at <= self.bytes.len() as u64).then_some(())
    }

    /// Skips a count and that many items.
    fn list(&mut self, size: u64) -> Option<()> {
        let count = self.word()?;
        self.skip(count, size)
    }

    /// Skips compressed blocks, each of which is said to hold `count` items.
    fn blocks(&mut self, blocks: usize, count: u64) -> Option<()> {
        (0..blocks).try_for_each(|_| {
            let size = self.word()?;
            self.skip(size, 1).filter(|()| count / MOST_PER_BYTE <= size)
        })
    }

    fn counted_blocks(&mut self, blocks: usize) -> Option<()> {
        let count = self.word()?;
        self.blocks(blocks, count)
    }

    /// Follows an offset that counts from itself.
    fn jump(&mut self) -> Option<()> {
        self.at = self.at.checked_add_signed(self.word()?.cast_signed())?;
        Some(())
    }
}

fn tables(mut contents: Reader<'_>) -> Option<()> {
    contents.at = contents.word()?;
    for _ in 0..contents.word()? {
        let (name, at, _size) = (contents.take::<16>()?, contents.word()?, contents.word()?);
        let mut table = Reader { at, ..contents };
        match name.split(|&byte| byte == 0).next()? {
            b"TOKENS" => table.word().and_then(|_| table.counted_blocks(1))?,
            b"STRINGS" => table.list(4)?,
            b"FIELDS" => table.counted_blocks(2)?,
            b"FIELDSETS" => table.counted_blocks(1)?,
            b"PATHS" => {
                let (all, encoded) = (table.word()?, table.word()?);
                table.blocks(3, all.max(encoded))?;
            }
            b"SPECS" => table.counted_blocks(3)?,
            _ => {}
        }
    }
    Some(())
}

struct Values<'a> {
    bytes: &'a [u8],
    version: [u8; 2],
    /// Values are shared, and each is checked once.
    sound: BTreeSet<u64>,
}

impl Values<'_> {
    fn check(&mut self, value: u64, depth: usize) -> Option<()> {
        if self.sound.contains(&value) {
            return Some(());
        }
        let (kind, mut data) = ((value >> 48) as u8, Reader { bytes: self.bytes, at: value & OFFSET });
        match kind {
            _ if depth > MAX_DEPTH => return None,
            // Path expressions.
            57 if value & ARRAY != 0 => data.list(4)?,
            // Numbers, strings, vectors, matrices and time codes.
            ..=30 | 56 if value & ARRAY != 0 && data.at != 0 => self.array(data, kind, value & COMPRESSED != 0)?,
            31 if value & INLINE == 0 => self.dictionary(&mut data, depth)?,
            32..=39 | 54 | 55 => self.list_edit(data, kind, depth)?,
            // Plain lists, variant selections and relocations.
            40 | 41 | 45 | 48..=50 | 58 => data.list(4)?,
            // Time samples: the times, then a value for each.
            46 => {
                data.jump()?;
                self.check(data.word()?, depth + 1)?;
                data.jump()?;
                (0..data.word()?).try_for_each(|_| self.check(data.word()?, depth + 1))?;
            }
            _ => {}
        }
        self.sound.insert(value);
        Some(())
    }

    fn array(&self, mut data: Reader<'_>, kind: u8, compressed: bool) -> Option<()> {
        if self.version < [0, 5] {
            data.half_word()?;
        }
        let count = if self.version < [0, 7] { data.half_word()? } else { data.word()? };
        match kind {
            // Integers.
            3..=6 if compressed => data.blocks(1, count),
            // Reals, stored as integers or as a table with indices.
            7..=9 | 56 if compressed => {
                if data.take()? == *b"t" {
                    let entries = data.half_word()?;
                    data.skip(entries, 1 << (kind.min(9) - 6))?;
                }
                data.blocks(1, count)
            }
            _ => data.skip(count, 1),
        }
    }

    fn dictionary(&mut self, data: &mut Reader<'_>, depth: usize) -> Option<()> {
        let count = data.word().filter(|&count| count <= self.bytes.len() as u64)?;
        (0..count).try_for_each(|_| {
            let _key = data.half_word()?;
            data.jump()?;
            self.check(data.word()?, depth + 1)
        })
    }

    /// A byte whose bits 1 to 6 each announce a list.
    fn list_edit(&mut self, mut data: Reader<'_>, kind: u8, depth: usize) -> Option<()> {
        let [header] = data.take()?;
        (0..(header & 0x7e).count_ones()).try_for_each(|_| match kind {
            // References: an asset, a prim, a time offset and scale, and custom data.
            35 => {
                let count = data.word().filter(|&count| count <= self.bytes.len() as u64)?;
                (0..count).try_for_each(|_| data.skip(1, 24).and_then(|()| self.dictionary(&mut data, depth)))
            }
            // Payloads, which gained the time offset and scale in 0.8.
            55 => data.list(if self.version < [0, 8] { 8 } else { 24 }),
            37 | 39 => data.list(8),
            _ => data.list(4),
        })
    }
}
