//! A flat array whose checkpoints share the pages that did not change.
//!
//! The live items are one `Vec`, so a step reads them at full speed and a write only sets a bit. The copy-on-write
//! pages are on the checkpoints' side: saving freezes each written page, and restoring copies back the pages whose
//! frozen copies differ. Pages are grouped in chapters, so that both skip 1,024 unchanged items with one comparison.

use crate::{Digest, Hasher, KeyedSum, State};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::ops::{Index, IndexMut, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::{array, fmt, iter, mem};

/// Items in a page: few, since the objects that are awake lie scattered among those that sleep.
const PAGE: usize = 16;
/// Pages in a chapter: one for each bit of a word of marks.
const CHAPTER: usize = 64;
/// The most pages or chapters that are made ahead of need.
const MOST_SPARE: usize = 1024;

type Page<T> = [T; PAGE];

struct Chapter<T>([Option<Arc<Page<T>>>; CHAPTER]);

/// A growing array of cold state. A checkpoint, a rewind and a digest each cost only the pages written since the last.
#[derive(Default)]
pub struct Table<T> {
    items: Vec<T>,
    marks: Vec<Marks>,
    frozen: Mutex<Frozen<T>>,
    sums: Mutex<Sums>,
}

/// The pages of one chapter that were written. Atomic only so that `&self` can clear them, under a lock.
#[derive(Default)]
struct Marks {
    unsaved: AtomicU64,
    unsummed: AtomicU64,
}

/// The pages as they were last saved or restored, and memory from checkpoints that were written over.
#[derive(Default)]
struct Frozen<T> {
    chapters: Vec<Arc<Chapter<T>>>,
    spare: Spare<T>,
}

#[derive(Default)]
struct Spare<T> {
    chapters: Pool<Chapter<T>>,
    pages: Pool<Page<T>>,
}

/// It grows by half at a time, so a ring of checkpoints soon stops allocating.
#[derive(Default)]
struct Pool<T> {
    items: Vec<Arc<T>>,
    made: usize,
}

/// Each page's digest, and their sum.
#[derive(Default)]
struct Sums {
    pages: Vec<u64>,
    total: u64,
}

/// A table in a checkpoint.
#[derive(Default)]
pub struct SavedTable<T> {
    chapters: Vec<Arc<Chapter<T>>>,
    len: usize,
}

impl<T> Table<T> {
    /// The number of items.
    #[inline]
    pub fn len(&self) -> u32 {
        self.items.len() as u32
    }

    /// Whether there are no items.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// The items, to read.
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.items
    }

    /// Makes room for exactly `more` items.
    pub fn reserve(&mut self, more: usize) {
        self.items.reserve_exact(more);
    }

    /// Adds an item at the end, and gives its index.
    pub fn push(&mut self, item: T) -> u32 {
        let index = self.len();
        self.items.push(item);
        self.marks.resize_with(self.items.len().div_ceil(PAGE * CHAPTER), Marks::default);
        self.mark(index as usize);
        index
    }

    /// Adds default items until there are at least `len`.
    pub fn grow(&mut self, len: u32)
    where
        T: Default,
    {
        (self.len()..len).for_each(|_| _ = self.push(T::default()));
    }

    #[inline]
    fn mark(&mut self, index: usize) {
        let (marks, bit) = (&mut self.marks[index / (PAGE * CHAPTER)], 1 << (index / PAGE % CHAPTER));
        *marks.unsaved.get_mut() |= bit;
        *marks.unsummed.get_mut() |= bit;
    }
}

impl<T> Index<u32> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        &self.items[index as usize]
    }
}

impl<T> IndexMut<u32> for Table<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        self.mark(index as usize);
        &mut self.items[index as usize]
    }
}

impl<T: fmt::Debug> fmt::Debug for Table<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items.fmt(f)
    }
}

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.items.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut table = Self::default();
        for item in Vec::deserialize(deserializer)? {
            table.push(item);
        }
        Ok(table)
    }
}

/// The items of a page, in a table of `len` items.
fn span(chapter: usize, page: usize, len: usize) -> Range<usize> {
    let start = (chapter * CHAPTER + page) * PAGE;
    start.min(len)..(start + PAGE).min(len)
}

/// Clears the marks, and gives the pages that had one.
fn take_marked(marks: &AtomicU64) -> impl Iterator<Item = usize> {
    let mut bits = marks.load(Relaxed);
    marks.store(0, Relaxed);
    iter::from_fn(move || {
        let page = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(page)
    })
}

fn same<T>(a: Option<&Arc<T>>, b: Option<&Arc<T>>) -> bool {
    a.map(Arc::as_ptr) == b.map(Arc::as_ptr)
}

impl<T> Clone for Chapter<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Chapter<T> {
    fn default() -> Self {
        Self(array::from_fn(|_| None))
    }
}

impl<T: Default> Pool<T> {
    /// One to write, in place of one that a checkpoint still holds.
    fn take(&mut self) -> Arc<T> {
        if self.items.is_empty() {
            let more = (1 + self.made / 2).min(MOST_SPARE);
            self.made += more;
            self.items.reserve(self.made.min(4 * MOST_SPARE));
            self.items.resize_with(more, Arc::default);
        }
        self.items.pop().unwrap_or_default()
    }
}

impl<T: Default> Spare<T> {
    /// Keeps whatever part of `chapter` no checkpoint holds.
    fn recycle(&mut self, mut chapter: Arc<Chapter<T>>) {
        if let Some(Chapter(pages)) = Arc::get_mut(&mut chapter) {
            let unheld = pages.iter_mut().filter_map(Option::take).filter(|page| Arc::strong_count(page) == 1);
            self.pages.items.extend(unheld);
            self.chapters.items.push(chapter);
        }
    }

    /// Makes `into` share the chapters of `from`.
    fn share(&mut self, from: &[Arc<Chapter<T>>], into: &mut Vec<Arc<Chapter<T>>>) {
        into.drain(from.len().min(into.len())..).for_each(|old| self.recycle(old));
        for (old, new) in into.iter_mut().zip(from).filter(|(old, new)| !Arc::ptr_eq(old, new)) {
            self.recycle(mem::replace(old, Arc::clone(new)));
        }
        into.extend_from_slice(&from[into.len()..]);
    }
}

impl<T: Clone + Default + Send + Sync> State for Table<T> {
    type Saved = SavedTable<T>;

    fn save(&self, into: &mut SavedTable<T>) {
        let Frozen { chapters, spare } = &mut *self.frozen.lock().unwrap_or_else(PoisonError::into_inner);
        chapters.resize_with(self.marks.len(), || spare.chapters.items.pop().unwrap_or_default());
        for (number, (chapter, marks)) in chapters.iter_mut().zip(&self.marks).enumerate() {
            for page in take_marked(&marks.unsaved) {
                if Arc::strong_count(chapter) > 1 {
                    let shared = mem::replace(chapter, spare.chapters.take());
                    Arc::make_mut(chapter).0.clone_from(&shared.0);
                }
                let place = &mut Arc::make_mut(chapter).0[page];
                let mut copy = match place.take() {
                    Some(old) if Arc::strong_count(&old) == 1 => old,
                    Some(_) => spare.pages.take(),
                    None => spare.pages.items.pop().unwrap_or_default(),
                };
                let items = &self.items[span(number, page, self.items.len())];
                Arc::make_mut(&mut copy)[..items.len()].clone_from_slice(items);
                *place = Some(copy);
            }
        }
        spare.share(chapters, &mut into.chapters);
        into.len = self.items.len();
    }

    fn restore(&mut self, from: &SavedTable<T>) {
        let Frozen { chapters, spare } = self.frozen.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.items.resize_with(from.len, T::default);
        self.marks.resize_with(from.chapters.len(), Marks::default);
        for (number, (saved, marks)) in from.chapters.iter().zip(&mut self.marks).enumerate() {
            let (written, held) = (mem::take(marks.unsaved.get_mut()), chapters.get(number));
            if written == 0 && same(held, Some(saved)) {
                continue;
            }
            for (page, copy) in saved.0.iter().map_while(Option::as_ref).enumerate() {
                if written >> page & 1 == 1 || !same(held.and_then(|held| held.0[page].as_ref()), Some(copy)) {
                    let items = &mut self.items[span(number, page, from.len)];
                    items.clone_from_slice(&copy[..items.len()]);
                    *marks.unsummed.get_mut() |= 1 << page;
                }
            }
        }
        spare.share(&from.chapters, chapters);
    }
}

impl<T: Digest> Digest for Table<T> {
    fn feed(&self, hasher: &mut Hasher) {
        let Sums { pages, total } = &mut *self.sums.lock().unwrap_or_else(PoisonError::into_inner);
        let count = self.items.len().div_ceil(PAGE);
        pages.drain(count.min(pages.len())..).for_each(|gone| *total = total.wrapping_sub(gone));
        pages.resize(count, 0);
        for (number, marks) in self.marks.iter().enumerate() {
            for page in take_marked(&marks.unsummed).filter(|page| number * CHAPTER + page < count) {
                let mut sum = KeyedSum::default();
                span(number, page, self.items.len()).for_each(|index| sum.add(index as u64, &self.items[index]));
                let old = mem::replace(&mut pages[number * CHAPTER + page], sum.0);
                *total = total.wrapping_sub(old).wrapping_add(sum.0);
            }
        }
        hasher.write(*total);
    }
}
