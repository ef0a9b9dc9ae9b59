use crate::{Digest, Hasher, Plain};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cmp::Ordering;
use std::marker::PhantomData;
use std::{fmt, hash};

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
    pub(crate) index: u32,
    pub(crate) generation: u32,
    pub(crate) kind: PhantomData<fn() -> K>,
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
