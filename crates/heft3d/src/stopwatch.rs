//! Where the time of a step goes.

use crate::World;
use heft3d_rigid::internal::system_clock;
use heft3d_rigid::{Profile, Stage};
use std::time::Duration;

/// A subsystem's share of a step. They are listed in the order of [`LAPS`].
#[derive(Clone, Copy, Debug)]
#[allow(dead_code, reason = "a build may lack any of them")]
pub enum Lap {
    Voxel,
    Character,
    Ragdoll,
    Vehicle,
    Soft,
    Water,
    Liquid,
    Particles,
    Heat,
}

const LAPS: [&str; 9] =
    ["voxels", "characters", "ragdolls", "vehicles", "soft", "water", "liquid", "particles", "heat"];
/// In the order of [`Profile::stages`].
const STAGES: [&str; 8] = ["broad phase", "narrow phase", "fields", "solve", "sweep", "events", "refit", "sleep"];

/// The time that a world's steps have spent in each stage. No result depends on it.
///
/// The default reads the system's clock, which stands still in a browser: there, use [`with_clock`](Self::with_clock).
#[derive(Clone, Debug)]
pub struct Stopwatch {
    clock: fn() -> Duration,
    rigid: Profile,
    laps: [Duration; LAPS.len()],
    /// The part of the laps that was run inside the rigid solver's substeps.
    nested: Duration,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self::with_clock(system_clock)
    }
}

impl Stopwatch {
    /// One that reads `clock`, which may start anywhere.
    pub fn with_clock(clock: fn() -> Duration) -> Self {
        Self { clock, rigid: Profile::with_clock(clock), laps: Default::default(), nested: Duration::ZERO }
    }

    /// The name and the time of each stage of the rigid step, and then of each other subsystem. No two overlap.
    ///
    /// Tyres and suspension count as part of `solve`.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> + use<> {
        let nested = self.nested;
        let own = move |(stage, time): (Stage, Duration)| match stage {
            Stage::Solve => time.saturating_sub(nested),
            _ => time,
        };
        STAGES.into_iter().zip(self.rigid.stages().map(own)).chain(LAPS.into_iter().zip(self.laps))
    }
}

/// A world's place for a stopwatch. While it is empty, no clock is read.
#[derive(Debug, Default)]
pub struct Timer(Option<Box<Stopwatch>>);

#[allow(dead_code, reason = "a build may have only rigid bodies")]
impl Timer {
    pub fn clock(&self) -> Option<fn() -> Duration> {
        self.0.as_ref().map(|watch| watch.clock)
    }

    pub fn profile(&mut self) -> Option<&mut Profile> {
        self.0.as_mut().map(|watch| &mut watch.rigid)
    }

    pub fn time<R>(&mut self, lap: Lap, work: impl FnOnce() -> R) -> R {
        let (result, spent) = timed(self.clock(), work);
        self.0.iter_mut().for_each(|watch| watch.laps[lap as usize] += spent);
        result
    }

    /// Counts time that was spent inside the rigid solver's substeps.
    pub fn add_nested(&mut self, lap: Lap, spent: Duration) {
        if let Some(watch) = &mut self.0 {
            watch.laps[lap as usize] += spent;
            watch.nested += spent;
        }
    }
}

pub fn timed<R>(clock: Option<fn() -> Duration>, work: impl FnOnce() -> R) -> (R, Duration) {
    let read = || clock.map_or(Duration::ZERO, |clock| clock());
    let (start, result) = (read(), work());
    (result, read().saturating_sub(start))
}

impl World {
    /// Has this stopwatch time the steps from now on, or none. It gives back the one that did, with its times.
    ///
    /// A rewind or a load leaves it running.
    pub fn swap_stopwatch(&mut self, stopwatch: Option<Stopwatch>) -> Option<Stopwatch> {
        std::mem::replace(&mut self.timer.0, stopwatch.map(Box::new)).map(|watch| *watch)
    }
}
