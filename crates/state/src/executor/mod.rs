//! Threads for a step.
//!
//! A step is hundreds of short loops, each of which must end before the next begins. Rayon's own joins cost too much
//! for that, so an [`Executor`] borrows a rayon pool's threads as helpers for the whole step, and hands them loops
//! through a board of atomic counters. The calling thread works too, and waits only for pieces that a helper has
//! begun: a helper that is late or descheduled costs nothing else.

#[cfg(feature = "threads")]
mod board;
mod crew;

use crate::with_strict_floats;
pub use crew::Crew;
use std::fmt;
#[cfg(feature = "threads")]
use std::sync::Arc;

/// The most threads that an executor uses.
pub const MAX_THREADS: usize = 256;

/// The threads on which a world steps. They change the speed and never a result.
///
/// The default is the calling thread alone.
#[derive(Default)]
pub struct Executor {
    #[cfg(feature = "threads")]
    helpers: Option<board::Helpers>,
}

/// Why an [`Executor`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ThreadError {
    /// The count is out of range.
    #[error("threads must be between 1 and {MAX_THREADS}, but is {0}")]
    Count(usize),
    /// The system would not start them, or the build has no `threads` feature.
    #[error("cannot start threads: {0}")]
    Start(String),
}

impl Executor {
    /// The calling thread, and `threads − 1` of the executor's own, which sleep between steps.
    pub fn new(threads: usize) -> Result<Self, ThreadError> {
        match threads {
            1 => Ok(Self::default()),
            #[cfg(feature = "threads")]
            2..=MAX_THREADS => Ok(Self { helpers: Some(board::Helpers::own(threads)?) }),
            #[cfg(not(feature = "threads"))]
            2..=MAX_THREADS => Err(ThreadError::Start("this build lacks the `threads` feature".into())),
            _ => Err(ThreadError::Count(threads)),
        }
    }

    /// The calling thread, helped during each step by whichever threads of a host's pool are free.
    ///
    /// It uses as many threads as the pool has, the caller counted, and may be called from inside the pool. Rayon
    /// allocates a small job each time a helper is called: once a step, and again if it has left for lack of work.
    #[cfg(feature = "threads")]
    pub fn on_pool(pool: Arc<rayon::ThreadPool>) -> Self {
        Self { helpers: (pool.current_num_threads() > 1).then(|| board::Helpers::borrowed(pool)) }
    }

    /// The number of threads, the caller's among them.
    pub fn threads(&self) -> usize {
        #[cfg(feature = "threads")]
        if let Some(helpers) = &self.helpers {
            return helpers.threads();
        }
        1
    }

    /// Runs `work` on this thread, with a crew to share its loops with. All of it runs with strict floats.
    pub fn run<R>(&mut self, work: impl FnOnce(&mut Crew<'_>) -> R) -> R {
        with_strict_floats(|| work(&mut Crew::of(self)))
    }
}

impl fmt::Debug for Executor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Executor").field("threads", &self.threads()).finish()
    }
}
