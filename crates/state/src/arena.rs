use crate::table::SavedTable;
use crate::{Digest, Hasher, Plain, Record, State, Table};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::{fmt, hash, mem};

/// A sort of object that has ids of its own.
pub trait Kind {
    /// What messages call it, such as "body".
    const NAME: &'static str;
}

/// Names one object for as long as it exists, and nothing after that.
///
/// Ids are part of the state: the same calls give the same ids, and a rewind hands the same ones out again. So an id
/// from a future that a rewind abandoned is stale until it is handed out again, and then names the new object.
///
/// It is serialised as [`to_bits`](Self::to_bits).
pub struct Id<K> {
    index: u32,
    generation: u32,
    kind: PhantomData<fn() -> K>,
}

impl<K> Id<K> {
    /// A small number that no other live object of this kind has, to index a game's own arrays by.
    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    /// The id as one number, to store or send.
    #[inline]
    pub fn to_bits(self) -> u64 {
        u64::from(self.index) << 32 | u64::from(self.generation)
    }

    /// The id that gave `bits`. Any other number gives an id that is stale or another object's.
    #[inline]
    pub fn from_bits(bits: u64) -> Self {
        Self { index: (bits >> 32) as u32, generation: bits as u32, kind: PhantomData }
    }
}

/// The key by which other simulations know the object.
impl<K> From<Id<K>> for u64 {
    fn from(id: Id<K>) -> Self {
        id.to_bits()
    }
}

// Deriving these would demand them of `K`.
impl<K> Copy for Id<K> {}
impl<K> Eq for Id<K> {}
impl<K> Plain for Id<K> {}

/// An id that is always stale, to stand in for one that is not yet known.
impl<K> Default for Id<K> {
    fn default() -> Self {
        Self::from_bits(u64::MAX)
    }
}

impl<K> Clone for Id<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> PartialEq for Id<K> {
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}

impl<K> Ord for Id<K> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.to_bits().cmp(&other.to_bits())
    }
}

impl<K> PartialOrd for Id<K> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K> hash::Hash for Id<K> {
    fn hash<H: hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.to_bits());
    }
}

impl<K> Digest for Id<K> {
    fn feed(&self, hasher: &mut Hasher) {
        hasher.write(self.to_bits());
    }
}

impl<K> Serialize for Id<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_bits().serialize(serializer)
    }
}

impl<'de, K> Deserialize<'de> for Id<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::from_bits)
    }
}

impl<K: Kind> fmt::Debug for Id<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}v{}", K::NAME, self.index, self.generation)
    }
}

/// An id whose object was removed, or never existed in this world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind} {}v{} does not exist: it was removed, or belongs to another world", .bits >> 32, *.bits as u32)]
#[non_exhaustive]
pub struct StaleId {
    /// The sort of object.
    pub kind: &'static str,
    /// The id, as [`Id::to_bits`] gives it.
    pub bits: u64,
}

/// Objects in a [`Table`], named by ids. Code that holds a live object's index reaches it by `arena[index]`.
#[derive(Default)]
pub struct Arena<T> {
    pub(crate) slots: Table<Slot<T>>,
    pub(crate) free: FreeList,
}

/// A slot's generation is odd while it holds an object.
#[derive(Default, Record)]
#[model]
pub struct Slot<T> {
    pub(crate) generation: u32,
    /// While the slot is free, the one that was freed before it, plus one.
    pub(crate) next_free: u32,
    pub(crate) value: T,
}

#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct FreeList {
    /// The slot freed last, plus one; zero if none is free.
    pub(crate) head: u32,
    pub(crate) live: u32,
}

impl<T: Clone> Clone for Slot<T> {
    fn clone(&self) -> Self {
        Self { value: self.value.clone(), ..*self }
    }

    /// It lets a value that holds a list keep that memory through checkpoints and rewinds.
    fn clone_from(&mut self, source: &Self) {
        (self.generation, self.next_free) = (source.generation, source.next_free);
        self.value.clone_from(&source.value);
    }
}

impl<T> Slot<T> {
    pub(crate) fn is_live(&self) -> bool {
        self.generation % 2 == 1
    }
}

impl<T: Default> Arena<T> {
    /// The number of objects.
    pub fn len(&self) -> u32 {
        self.free.live
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.free.live == 0
    }

    /// One more than the highest index ever used.
    pub fn index_bound(&self) -> u32 {
        self.slots.len()
    }

    /// Adds an object, and gives its index: the one freed last, if there is one.
    pub fn insert(&mut self, value: T) -> u32 {
        let index = self.free.head.checked_sub(1).unwrap_or_else(|| self.slots.push(Slot::default()));
        let slot = &mut self.slots[index];
        self.free = FreeList { head: slot.next_free, live: self.free.live + 1 };
        *slot = Slot { generation: slot.generation + 1, next_free: 0, value };
        index
    }

    /// Takes out the object at `index`.
    ///
    /// # Panics
    /// If there is none.
    pub fn remove(&mut self, index: u32) -> T {
        let slot = &mut self.slots[index];
        assert!(slot.is_live(), "slot {index} is already free");
        slot.generation = slot.generation.wrapping_add(1);
        self.free.live -= 1;
        // A slot that has used up its generations is retired, so that no id ever comes back.
        if slot.generation != 0 {
            slot.next_free = mem::replace(&mut self.free.head, index + 1);
        }
        mem::take(&mut slot.value)
    }

    /// The id of the object at `index`.
    #[inline]
    pub fn id<K>(&self, index: u32) -> Id<K> {
        Id { index, generation: self.slots[index].generation, kind: PhantomData }
    }

    /// The index of the object that `id` names.
    #[inline]
    pub fn find<K: Kind>(&self, id: Id<K>) -> Result<u32, StaleId> {
        match self.slots.as_slice().get(id.index as usize) {
            Some(slot) if slot.is_live() && slot.generation == id.generation => Ok(id.index),
            _ => Err(StaleId { kind: K::NAME, bits: id.to_bits() }),
        }
    }

    /// The object at `index`, if there is one.
    #[inline]
    pub fn get(&self, index: u32) -> Option<&T> {
        self.slots.as_slice().get(index as usize).filter(|slot| slot.is_live()).map(|slot| &slot.value)
    }

    /// The index of every object, rising.
    pub fn indices(&self) -> impl Iterator<Item = u32> {
        (0..self.slots.len()).filter(|&index| self.slots[index].is_live())
    }
}

impl<T> Index<u32> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: u32) -> &T {
        debug_assert!(self.slots[index].is_live());
        &self.slots[index].value
    }
}

impl<T> IndexMut<u32> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut T {
        debug_assert!(self.slots[index].is_live());
        &mut self.slots[index].value
    }
}

impl<T: Clone + Default + Send + Sync> State for Arena<T> {
    type Saved = (SavedTable<Slot<T>>, FreeList);

    fn save(&self, (slots, free): &mut Self::Saved) {
        self.slots.save(slots);
        *free = self.free;
    }

    fn restore(&mut self, (slots, free): &Self::Saved) {
        self.slots.restore(slots);
        self.free = *free;
    }
}

impl<T: Digest> Digest for Arena<T> {
    fn feed(&self, hasher: &mut Hasher) {
        self.slots.feed(hasher);
        self.free.feed(hasher);
    }
}
