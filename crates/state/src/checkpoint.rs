use heft3d_math::fixed_point::{Fixed, FixedRotation, FixedVector};
use heft3d_math::lanes::{Quat, Vec3};
use heft3d_math::{Matrix, Pose, Random, Rotation, Vector};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// Something that can be put back as it was. Derive it; the [crate's documentation](crate) shows how.
pub trait State {
    /// A copy of the state, which keeps its memory when it is written over.
    type Saved: Default + Send + Sync;

    /// Copies the state over `into`.
    fn save(&self, into: &mut Self::Saved);

    /// Becomes the state that [`save`](Self::save) wrote to `from`.
    fn restore(&mut self, from: &Self::Saved);
}

/// A value that is saved by cloning it. [`Record`](crate::Record) implements this.
#[diagnostic::on_unimplemented(note = "derive `Record` or `State` for a type of your own")]
pub trait Plain: Clone + Send + Sync {
    /// The first copy that a checkpoint takes, which later ones are written over.
    #[doc(hidden)]
    fn first_copy(&self) -> Self {
        self.clone()
    }
}

impl<T: Plain> State for T {
    type Saved = Option<T>;

    #[inline]
    fn save(&self, into: &mut Option<T>) {
        match into {
            Some(saved) => saved.clone_from(self),
            None => *into = Some(self.first_copy()),
        }
    }

    #[inline]
    fn restore(&mut self, from: &Option<T>) {
        if let Some(saved) = from {
            self.clone_from(saved);
        }
    }
}

macro_rules! plain {
    ($($type:ty),*) => {$(impl Plain for $type {})*};
}

plain!((), bool, char, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64, String);
plain!(Vec3, Quat, Vector, Matrix, Rotation, Pose, Fixed, FixedVector, FixedRotation, Random);
impl<T: Clone + Send + Sync> Plain for VecDeque<T> {}
impl<T: Clone + Send + Sync> Plain for BTreeSet<T> {}
impl<K: Clone + Send + Sync, V: Clone + Send + Sync> Plain for BTreeMap<K, V> {}
impl<A, B> Plain for (A, B) where Self: Clone + Send + Sync {}
impl<A, B, C> Plain for (A, B, C) where Self: Clone + Send + Sync {}
impl<A, B, C, D> Plain for (A, B, C, D) where Self: Clone + Send + Sync {}
impl<T: Clone + Send + Sync> Plain for Option<T> {}
impl<T: Clone + Send + Sync, const N: usize> Plain for [T; N] {}
impl<T: Send + Sync + ?Sized> Plain for Arc<T> {}

impl<T: Clone + Send + Sync> Plain for Vec<T> {
    /// With the room that the list has needed, within reason, so that a checkpoint seldom has to grow.
    fn first_copy(&self) -> Self {
        let mut copy = Self::with_capacity(self.capacity().min(2 * self.len() + 1024));
        copy.extend_from_slice(self);
        copy
    }
}

/// A list of things that own memory. It dereferences to a slice.
///
/// A `Vec` that is restored to a shorter length frees its tail, and must allocate again to regrow. This list keeps
/// the tail, so that rolling back and forth over a change of length allocates nothing.
#[derive(Debug, Default)]
pub struct Parts<T> {
    items: Vec<T>,
    len: usize,
}

impl<T: State + Default> Parts<T> {
    /// Adds default items until there are at least `len`.
    pub fn grow(&mut self, len: usize) {
        while self.len < len {
            match self.items.get_mut(self.len) {
                Some(kept) => {
                    let mut blank = T::Saved::default();
                    T::default().save(&mut blank);
                    kept.restore(&blank);
                }
                None => self.items.push(T::default()),
            }
            self.len += 1;
        }
    }

    /// Keeps the first `len` items, and the memory of the rest.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

impl<T> Deref for Parts<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..self.len]
    }
}

impl<T> DerefMut for Parts<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }
}

impl<T: Default> Parts<T> {
    /// Sets the length, leaving new items with any contents.
    fn set_len(&mut self, len: usize) {
        if self.items.len() < len {
            self.items.resize_with(len, T::default);
        }
        self.len = len;
    }
}

impl<T: State + Default> State for Parts<T> {
    type Saved = Parts<T::Saved>;

    fn save(&self, into: &mut Self::Saved) {
        into.set_len(self.len);
        self.iter().zip(into.iter_mut()).for_each(|(item, saved)| item.save(saved));
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.set_len(from.len);
        self.iter_mut().zip(from.iter()).for_each(|(item, saved)| item.restore(saved));
    }
}

/// The state of an `S` at one moment, in memory.
///
/// It costs what is awake or has changed since the last one: the rest is shared. The default is empty, and is there
/// to be written over by [`retake`](Self::retake).
pub struct Checkpoint<S: State>(Option<S::Saved>);

/// A [`Checkpoint`] was restored before anything was saved in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the checkpoint is empty: nothing was saved in it")]
#[non_exhaustive]
pub struct EmptyCheckpoint;

impl<S: State> Checkpoint<S> {
    /// A new checkpoint of `state`.
    pub fn of(state: &S) -> Self {
        let mut checkpoint = Self::default();
        checkpoint.retake(state);
        checkpoint
    }

    /// Saves `state` over this checkpoint, reusing its memory.
    pub fn retake(&mut self, state: &S) {
        state.save(self.0.get_or_insert_default());
    }

    /// Makes `state` what was saved. It need not be the value that the checkpoint was taken from.
    pub fn restore(&self, state: &mut S) -> Result<(), EmptyCheckpoint> {
        state.restore(self.0.as_ref().ok_or(EmptyCheckpoint)?);
        Ok(())
    }
}

impl<S: State> Default for Checkpoint<S> {
    fn default() -> Self {
        Self(None)
    }
}

impl<S: State> fmt::Debug for Checkpoint<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Checkpoint").field("empty", &self.0.is_none()).finish_non_exhaustive()
    }
}
