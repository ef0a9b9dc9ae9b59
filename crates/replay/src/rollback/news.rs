//! Which events a game has been told of, and which of those a rollback undid.

use heft3d_state::Event;
use std::collections::VecDeque;

/// Events wait this many steps to be asked for, so that a game which never asks does not leak.
const UNREAD_STEPS: u64 = 1024;

/// What has changed since the game last asked. Both lists are in order of step.
#[derive(Debug)]
#[non_exhaustive]
pub struct News<'a, E> {
    /// Events that it has not been told of.
    pub new: &'a [E],
    /// Events that it was told of, as it was told of them, which did not happen when their steps were run again.
    pub cancelled: &'a [E],
}

pub struct Ledger<E> {
    /// Not yet told, in order of step.
    unread: VecDeque<E>,
    /// Told, and recent enough to be undone: each as it was told, with the step at which it now happens, rising.
    told: VecDeque<(u64, E)>,
    /// Told and then undone.
    undone: Vec<Undone<E>>,
    new: Vec<E>,
    cancelled: Vec<E>,
}

struct Undone<E> {
    key: u64,
    step: u64,
    /// Settles ties, since a stable sort would allocate.
    order: usize,
    /// `None` once it has happened again.
    event: Option<E>,
}

impl<E: Event> Ledger<E> {
    /// Adds the events of `step`. No step up to `settled` can be undone any more.
    pub fn note(&mut self, events: &[E], step: u64, settled: u64) {
        self.unread.extend(events.iter().cloned());
        self.unread.drain(..self.unread.partition_point(|event| event.step() + UNREAD_STEPS <= step));
        self.told.drain(..self.told.partition_point(|&(step, _)| step <= settled));
    }

    pub fn undo_after(&mut self, step: u64) {
        self.unread.truncate(self.unread.partition_point(|event| event.step() <= step));
        for (step, event) in self.told.drain(self.told.partition_point(|&(told, _)| told <= step)..) {
            self.undone.push(Undone { key: event.key(), step, order: self.undone.len(), event: Some(event) });
        }
    }

    /// Pairs unread events with undone ones of the same key, earliest first. The world is at step `now`.
    pub fn settle(&mut self, now: u64) -> News<'_, E> {
        self.new.clear();
        self.cancelled.clear();
        self.undone.sort_unstable_by_key(|undone| (undone.key, undone.step, undone.order));
        for event in self.unread.drain(..) {
            let (key, step) = (event.key(), event.step());
            let first = self.undone.partition_point(|undone| (undone.key, undone.event.is_some()) < (key, true));
            let repeated = self.undone.get_mut(first).filter(|undone| undone.key == key);
            let told = repeated.and_then(|undone| undone.event.take()).unwrap_or_else(|| {
                self.new.push(event.clone());
                event
            });
            self.told.push_back((step, told));
        }
        // One whose step has not been run again yet may still happen.
        self.undone.sort_unstable_by_key(|undone| (undone.step, undone.order));
        self.cancelled.extend(self.undone.iter_mut().filter_map(|undone| undone.event.take_if(|_| undone.step <= now)));
        self.undone.retain(|undone| undone.event.is_some());
        self.undone.iter_mut().enumerate().for_each(|(order, undone)| undone.order = order);
        News { new: &self.new, cancelled: &self.cancelled }
    }
}

impl<E> Default for Ledger<E> {
    fn default() -> Self {
        let (unread, told, undone, new, cancelled) = Default::default();
        Self { unread, told, undone, new, cancelled }
    }
}
