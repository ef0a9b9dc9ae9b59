use crate::Arena;
use crate::arena::{FreeList, Slot};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// An [`Arena`] as files hold it: its objects, and all that decides the ids to come. Its serial form never changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roster<T> {
    /// One for each slot; odd where it holds an object.
    generations: Vec<u32>,
    /// The free slots, in the order in which they will be filled.
    free: Vec<u32>,
    /// In rising order of index.
    objects: Vec<T>,
}

/// A [`Roster`] that no arena could have written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("its list of ids {0}")]
pub struct BadRoster(&'static str);

/// Lists thread two links through each index.
const MAX_SLOTS: usize = 1 << 30;

impl<T> Roster<T> {
    /// Each object with its index.
    pub fn objects(&self) -> impl Iterator<Item = (u32, &T)> {
        (0..).zip(&self.generations).filter(|&(_, generation)| generation % 2 == 1).map(|(i, _)| i).zip(&self.objects)
    }

    /// Each slot's generation, and the free slots in the order in which they will be filled.
    pub fn slots(&self) -> (&[u32], &[u32]) {
        (&self.generations, &self.free)
    }

    /// The arena of what `convert` makes of each object, which it is given with its index.
    pub fn into_arena<U: Default, E: From<BadRoster>>(
        self,
        mut convert: impl FnMut(u32, T) -> Result<U, E>,
    ) -> Result<Arena<U>, E> {
        self.check()?;
        let mut arena = Arena::<U>::default();
        arena.slots.reserve(self.generations.len());
        arena.free = FreeList { head: 0, live: self.objects.len() as u32 };
        let mut objects = self.objects.into_iter();
        for (index, generation) in (0..).zip(self.generations) {
            let object = if generation % 2 == 1 { objects.next() } else { None };
            let value = object.map(|object| convert(index, object)).transpose()?.unwrap_or_default();
            arena.slots.push(Slot { generation, next_free: 0, value });
        }
        for &index in self.free.iter().rev() {
            arena.slots[index].next_free = std::mem::replace(&mut arena.free.head, index + 1);
        }
        Ok(arena)
    }

    fn check(&self) -> Result<(), BadRoster> {
        let Self { generations, free, objects } = self;
        if generations.len() > MAX_SLOTS {
            return Err(BadRoster("has more than 2³⁰ slots"));
        }
        if generations.iter().filter(|&generation| generation % 2 == 1).count() != objects.len() {
            return Err(BadRoster("does not match its number of objects"));
        }
        // Generation zero is a retired slot, which is never filled again.
        let vacant = (0..).zip(generations).filter(|&(_, &generation)| generation % 2 == 0 && generation != 0);
        let mut listed = free.clone();
        listed.sort_unstable();
        if vacant.map(|(index, _)| index).eq(listed) { Ok(()) } else { Err(BadRoster("misstates the free slots")) }
    }
}

impl<T: Default> Arena<T> {
    /// The roster of what `convert` makes of each object, which it is given with its index.
    #[doc(hidden)]
    pub fn roster<'a, U>(&'a self, mut convert: impl FnMut(u32, &'a T) -> U) -> Roster<U> {
        let below = |plus_one: u32| plus_one.checked_sub(1);
        Roster {
            generations: self.slots.as_slice().iter().map(|slot| slot.generation).collect(),
            free: std::iter::successors(below(self.free.head), |&index| below(self.slots[index].next_free)).collect(),
            objects: self.indices().map(|index| convert(index, &self[index])).collect(),
        }
    }
}

impl<T: Serialize + Default> Serialize for Arena<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.roster(|_, object| object).serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for Arena<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Roster::deserialize(deserializer)?.into_arena(|_, object| Ok::<T, BadRoster>(object)).map_err(de::Error::custom)
    }
}
