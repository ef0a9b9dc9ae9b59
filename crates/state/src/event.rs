use crate::{Digest, Hasher, State};

/// Something that happened in a step.
pub trait Event: Clone {
    /// The steps that the world had taken when it was reported.
    fn step(&self) -> u64;

    /// Names what happened and to whom, but not when or how hard. It is the same on every target and in every run.
    fn key(&self) -> u64;
}

/// For a simulation that reports nothing.
impl Event for std::convert::Infallible {
    fn step(&self) -> u64 {
        match *self {}
    }

    fn key(&self) -> u64 {
        match *self {}
    }
}

/// A simulation's events: those that wait for the end of a step, and those of the last one.
///
/// The waiting ones are state, so that none is lost to a save. The delivered ones are dropped by a rewind.
#[derive(Debug)]
pub struct Events<E> {
    waiting: Vec<E>,
    delivered: Vec<E>,
}

impl<E> Events<E> {
    /// Adds an event, to be delivered at the end of this step or, between steps, of the next.
    #[inline]
    pub fn push(&mut self, event: E) {
        self.waiting.push(event);
    }

    /// Ends a step: the waiting events replace the delivered ones.
    pub fn deliver(&mut self) {
        self.delivered.clear();
        self.delivered.append(&mut self.waiting);
    }

    /// The events that have not yet been delivered.
    pub fn waiting(&self) -> &[E] {
        &self.waiting
    }

    /// The events of the last step.
    pub fn delivered(&self) -> &[E] {
        &self.delivered
    }
}

impl<E> Default for Events<E> {
    fn default() -> Self {
        Self { waiting: Vec::new(), delivered: Vec::new() }
    }
}

impl<E: Clone + Send + Sync> State for Events<E> {
    type Saved = Vec<E>;

    fn save(&self, into: &mut Vec<E>) {
        into.clone_from(&self.waiting);
    }

    fn restore(&mut self, from: &Vec<E>) {
        self.waiting.clone_from(from);
        self.delivered.clear();
    }
}

impl<E: Digest> Digest for Events<E> {
    fn feed(&self, hasher: &mut Hasher) {
        self.waiting.feed(hasher);
    }
}
