//! The framing that saves and replays share. docs/file-formats.md describes it byte by byte.

pub mod forge;

use crate::{FileError, FileKind, Payload};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The version of the framing. Sections have versions of their own.
pub const FORMAT_VERSION: u32 = 1;

/// The magic and the format version.
pub const PREAMBLE: usize = 12;
const TAG: usize = 24;
/// A section's tag, version and length, and the checksums of its payload and of these four.
pub const HEADER: usize = TAG + 4 + 8 + 4 + 4;

pub const SUMMARY: &str = "summary";
pub const ASSET: &str = "asset";
pub const KEYFRAME: &str = "keyframe";
pub const FRAME: &str = "frame";
pub const END: &str = "end";
/// Ends the tag of a section whose version is a simulation revision.
pub const HISTORY: &str = "/history";

impl FileKind {
    /// As in PNG, the high bit and the line ends show a copy that was made as text.
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"\x89H3S\r\n\x1a\n",
            Self::Replay => b"\x89H3R\r\n\x1a\n",
        }
    }

    pub(crate) fn preamble(self) -> Vec<u8> {
        [&self.magic()[..], &FORMAT_VERSION.to_le_bytes()].concat()
    }

    /// The kind of file that begins with `bytes`.
    pub fn of(bytes: &[u8]) -> Result<Self, FileError> {
        let start = &bytes[..bytes.len().min(8)];
        let Some(kind) = [Self::Save, Self::Replay].into_iter().find(|kind| kind.magic().starts_with(start)) else {
            let mangled = start.windows(4).any(|name| matches!(name, [b'H', b'3', b'S' | b'R', b'\r' | b'\n']));
            return Err(if mangled { FileError::CopiedAsText } else { FileError::Foreign });
        };
        let version = bytes.get(8..PREAMBLE).ok_or(FileError::Truncated(bytes.len()))?;
        Payload { part: "format", version: u32::from_le_bytes(field(version, 0)), bytes }.up_to(FORMAT_VERSION)?;
        Ok(kind)
    }

    pub(crate) fn expect(self, bytes: &[u8]) -> Result<(), FileError> {
        let found = Self::of(bytes)?;
        if found == self { Ok(()) } else { Err(FileError::WrongKind { found, wanted: self }) }
    }

    /// The whole of a file, once its first bytes have shown that it is of this kind.
    pub(crate) fn read(self, path: &Path) -> Result<Vec<u8>, FileError> {
        let (mut file, mut bytes) = (File::open(path)?, Vec::new());
        (&mut file).take(PREAMBLE as u64).read_to_end(&mut bytes)?;
        self.expect(&bytes)?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    std::array::from_fn(|i| bytes[at + i])
}

fn is_tag(tag: &[u8]) -> bool {
    (1..=TAG).contains(&tag.len()) && tag.iter().all(u8::is_ascii_graphic)
}

/// Adds a section to `out`.
pub fn append(out: &mut Vec<u8>, Payload { part, version, bytes }: Payload<'_>) -> Result<(), FileError> {
    if !is_tag(part.as_bytes()) {
        let cause = format!("a tag is 1 to {TAG} ASCII characters without spaces");
        return Err(FileError::Unwritable { part: part.into(), cause });
    }
    let start = out.len();
    out.extend(part.bytes().chain(std::iter::repeat(0)).take(TAG));
    out.extend(version.to_le_bytes());
    out.extend((bytes.len() as u64).to_le_bytes());
    out.extend(crc32fast::hash(bytes).to_le_bytes());
    out.extend(crc32fast::hash(&out[start..]).to_le_bytes());
    out.extend(bytes);
    Ok(())
}

/// The length of the payload that a whole header announces.
pub fn announced(header: &[u8]) -> u64 {
    u64::from_le_bytes(field(header, TAG + 4))
}

/// The sections in some bytes, each checked. It ends at the first fault.
pub struct Sections<'a> {
    bytes: &'a [u8],
    /// Where the next begins.
    pub at: usize,
}

impl<'a> Sections<'a> {
    pub fn new(bytes: &'a [u8], at: usize) -> Self {
        Self { bytes, at }
    }

    /// The next section, which must be there.
    pub fn take(&mut self) -> Result<Payload<'a>, FileError> {
        let (cut, damaged) = (FileError::Truncated(self.bytes.len()), FileError::Checksum(self.at));
        let Some((header, rest)) = self.bytes[self.at..].split_at_checked(HEADER) else { return Err(cut) };
        // The header has a checksum of its own, so that a damaged length is not taken for a file that was cut short.
        if crc32fast::hash(&header[..HEADER - 4]).to_le_bytes() != header[HEADER - 4..] {
            return Err(damaged);
        }
        let Some(bytes) = usize::try_from(announced(header)).ok().and_then(|len| rest.get(..len)) else {
            return Err(cut);
        };
        if crc32fast::hash(bytes).to_le_bytes() != header[HEADER - 8..HEADER - 4] {
            return Err(damaged);
        }
        let part = str::from_utf8(&header[..TAG]).unwrap_or_default().trim_end_matches('\0');
        if !is_tag(part.as_bytes()) {
            return Err(FileError::invalid("header", format!("the section at byte {} has no proper tag", self.at)));
        }
        self.at += HEADER + bytes.len();
        Ok(Payload { part, version: u32::from_le_bytes(field(header, TAG)), bytes })
    }

    pub fn is_done(&self) -> bool {
        self.at == self.bytes.len()
    }

    /// Refuses anything after the section that ends a file.
    pub fn finish(&self) -> Result<(), FileError> {
        let extra = self.bytes.len() - self.at;
        if extra == 0 { Ok(()) } else { Err(FileError::invalid(END, format!("{extra} bytes follow it"))) }
    }
}
