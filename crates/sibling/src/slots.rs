use heft3d_state::internal::Stamped;
use heft3d_state::{Digest, Hasher, Parts, State};
use std::ops::{Deref, DerefMut};

/// Large objects by index, each copied and digested only if it has changed. A vacant slot has the default one.
pub type Slots<T> = List<Stamped<T>>;

/// [`Parts`] that have a digest.
#[derive(Default)]
pub struct List<T>(Parts<T>);

impl<T: State + Default> List<T> {
    /// Adds slots until there are at least `len`.
    pub fn grow(&mut self, len: usize) {
        self.0.grow(len);
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T: State + Default> State for List<T> {
    type Saved = <Parts<T> as State>::Saved;

    fn save(&self, into: &mut Self::Saved) {
        self.0.save(into);
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.0.restore(from);
    }
}

impl<T: Digest> Digest for List<T> {
    fn feed(&self, hasher: &mut Hasher) {
        (**self).feed(hasher);
    }
}
