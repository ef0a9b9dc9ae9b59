//! Parallel loops over slices.
//!
//! `unsafe` turns "each piece goes to one thread" into `&mut` borrows. A lock for each piece would be safe, but needs
//! memory for each loop, and a step's loops last a few microseconds.
#![allow(unsafe_code)]

use super::Executor;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::slice;
use std::time::Duration;

/// The threads of an [`Executor`] while it runs. Each loop has ended when its call returns.
pub struct Crew<'a> {
    executor: Option<&'a Executor>,
    /// Helpers are called at the first loop worth sharing, so that a small world never wakes them.
    called: bool,
    /// The time in shared loops, once it has been asked for.
    shared: Option<Duration>,
}

impl<'a> Crew<'a> {
    /// A crew of the calling thread alone, for loops inside a piece of another loop.
    pub fn solo() -> Self {
        Self { executor: None, called: false, shared: None }
    }

    pub(super) fn of(executor: &'a mut Executor) -> Self {
        Self { executor: Some(executor), called: false, shared: None }
    }

    /// The number of threads.
    pub fn threads(&self) -> usize {
        self.executor.map_or(1, Executor::threads)
    }

    /// The time spent in loops that threads shared, since this was last called. Until the first call no clock is read.
    #[doc(hidden)]
    pub fn take_shared_time(&mut self) -> Duration {
        self.shared.replace(Duration::ZERO).unwrap_or_default()
    }

    /// Calls `work` with pieces of `items`, each with the index of its first item.
    ///
    /// A piece has `grain` items, or more on one thread. No result may depend on how the items are cut.
    pub fn each<T: Send>(&mut self, items: &mut [T], grain: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        let items = Divided::new(items);
        self.share(items.len, grain, &|piece, _| {
            // SAFETY: pieces do not overlap.
            work(piece.start, unsafe { items.take(piece) });
        });
    }

    /// Like [`each`](Self::each), over two slices in step.
    ///
    /// # Panics
    /// If `second` is shorter than `first`.
    pub fn each_pair<A: Send, B: Send>(
        &mut self,
        first: &mut [A],
        second: &mut [B],
        grain: usize,
        work: impl Fn(usize, &mut [A], &mut [B]) + Sync,
    ) {
        let (first, second) = (Divided::new(first), Divided::new(second));
        self.share(first.len, grain, &|piece, _| {
            // SAFETY: pieces do not overlap.
            let (a, b) = unsafe { (first.take(piece.clone()), second.take(piece.clone())) };
            work(piece.start, a, b);
        });
    }

    /// Like [`each`](Self::each), and lends each thread its own element of `locals`, for scratch space or output.
    ///
    /// # Panics
    /// If there are fewer locals than threads.
    pub fn each_with<T: Send, L: Send>(
        &mut self,
        items: &mut [T],
        grain: usize,
        locals: &mut [L],
        work: impl Fn(usize, &mut [T], &mut L) + Sync,
    ) {
        let (items, locals) = (Divided::new(items), Divided::new(&mut locals[..self.threads()]));
        self.share(items.len, grain, &|piece, thread| {
            // SAFETY: pieces do not overlap, and no two threads have the same number.
            let (part, local) = unsafe { (items.take(piece.clone()), locals.take(thread..thread + 1)) };
            work(piece.start, part, &mut local[0]);
        });
    }

    /// Calls `work` with pieces that cover `0..len` once, and the number of the thread that runs each.
    fn share(&mut self, len: usize, grain: usize, work: &(dyn Fn(Range<usize>, usize) + Sync)) {
        let grain = grain.max(len.div_ceil(1 << 31)).max(1);
        if len > grain && self.threads() > 1 {
            #[cfg(feature = "threads")]
            if let Some(helpers) = self.executor.and_then(|executor| executor.helpers.as_ref()) {
                if !std::mem::replace(&mut self.called, true) {
                    helpers.call();
                }
                let piece = |piece: usize, thread| work(piece * grain..len.min((piece + 1) * grain), thread);
                let start = self.shared.map(|_| std::time::Instant::now());
                // SAFETY: this crew holds the only borrow of the executor, and is itself borrowed mutably.
                unsafe { helpers.share(len.div_ceil(grain) as u32, &piece) };
                self.shared = self.shared.zip(start).map(|(sum, start)| sum + start.elapsed());
            }
        } else if len > 0 {
            work(0..len, 0);
        }
    }
}

impl fmt::Debug for Crew<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crew").field("threads", &self.threads()).finish_non_exhaustive()
    }
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        if self.called {
            #[cfg(feature = "threads")]
            if let Some(helpers) = self.executor.and_then(|executor| executor.helpers.as_ref()) {
                helpers.dismiss();
            }
        }
    }
}

/// A mutable slice from which several threads take parts.
struct Divided<'a, T> {
    start: *mut T,
    len: usize,
    borrow: PhantomData<&'a mut [T]>,
}

// SAFETY: sharing it only moves `&mut T` to other threads.
unsafe impl<T: Send> Sync for Divided<'_, T> {}

impl<'a, T> Divided<'a, T> {
    fn new(items: &'a mut [T]) -> Self {
        Self { start: items.as_mut_ptr(), len: items.len(), borrow: PhantomData }
    }

    /// # Safety
    /// No other borrow of these items may be in use while the result is.
    unsafe fn take(&self, part: Range<usize>) -> &'a mut [T] {
        assert!(part.start <= part.end && part.end <= self.len);
        // SAFETY: the part is in bounds, and the caller vouches that it is not shared.
        unsafe { slice::from_raw_parts_mut(self.start.add(part.start), part.len()) }
    }
}
