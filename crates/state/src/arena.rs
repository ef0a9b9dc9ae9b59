use crate::table::SavedTable;
use crate::{Digest, Hasher, Id, Kind, Record, StaleId, State, Table};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use std::{fmt, mem};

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

impl<T: Default + fmt::Debug> fmt::Debug for Arena<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.indices().map(|index| (index, &self[index]))).finish()
    }
}
