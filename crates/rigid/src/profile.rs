//! Where a step spends its time.

use heft3d_state::Crew;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// A part of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Drives, and finding the pairs of colliders that are near.
    BroadPhase,
    /// Making contacts.
    NarrowPhase,
    /// Gravity, fields and the air.
    Fields,
    /// Contacts, joints and motion.
    Solve,
    /// Bullets and other bodies that must be swept.
    Sweep,
    /// Sensors and reports.
    Events,
    /// Boxes for the next step.
    Refit,
    /// Islands falling asleep.
    Sleep,
}

/// The time that steps have spent in each [`Stage`].
///
/// The default reads the system's clock, which stands still in a browser: there, use [`with_clock`](Self::with_clock).
#[derive(Clone, Debug)]
pub struct Profile {
    times: [Duration; 8],
    serial: [Duration; 8],
    last: Option<Duration>,
    clock: fn() -> Duration,
}

impl Default for Profile {
    fn default() -> Self {
        Self::with_clock(system_clock)
    }
}

/// The time since it was first read.
pub fn system_clock() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    // There, asking for the time is a panic.
    if cfg!(all(target_family = "wasm", target_os = "unknown")) { Duration::ZERO } else { START.elapsed() }
}

impl Profile {
    /// An empty profile that reads `clock`, which may start anywhere.
    pub fn with_clock(clock: fn() -> Duration) -> Self {
        Self { times: Default::default(), serial: Default::default(), last: None, clock }
    }

    /// Each stage with its time, in the order in which they run.
    pub fn stages(&self) -> impl Iterator<Item = (Stage, Duration)> + use<> {
        use Stage::*;
        [BroadPhase, NarrowPhase, Fields, Solve, Sweep, Events, Refit, Sleep].into_iter().zip(self.times)
    }

    /// The part of a stage's time in which the calling thread worked alone, which more threads would not shorten.
    pub fn serial(&self, stage: Stage) -> Duration {
        self.serial[stage as usize]
    }

    /// Ends a stage, or with `None`, starts a step.
    pub(crate) fn mark(&mut self, ended: Option<Stage>, crew: &mut Crew<'_>) {
        let (now, shared) = ((self.clock)(), crew.take_shared_time());
        if let Some((stage, last)) = ended.zip(self.last.replace(now)) {
            let spent = now.saturating_sub(last);
            self.times[stage as usize] += spent;
            self.serial[stage as usize] += spent.saturating_sub(shared);
        }
    }
}
