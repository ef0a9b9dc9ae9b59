//! Times checkpoints and rewinds as a game with rollback makes them.

use crate::{Engine, timed};
use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

/// Checkpoints in the ring.
const RING: usize = 16;
/// Steps that a rollback goes back.
const DEPTH: usize = 8;
/// Stretches that are timed, after one that warms the ring.
const STRETCHES: usize = 2;

pub trait Rewind: Engine {
    type Checkpoint: Default;

    /// Saves over `into`, with its memory if the engine can.
    fn checkpoint(&mut self, into: &mut Self::Checkpoint) -> Result<()>;
    fn rewind(&mut self, to: &Self::Checkpoint) -> Result<()>;
    fn awake_bodies(&self) -> usize;

    /// A hash of the whole state, if the engine offers one.
    fn digest(&self) -> Option<u64> {
        None
    }

    /// The process's heap, if its allocator counts.
    fn heap() -> Option<Heap> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct Heap {
    /// Since the process began.
    pub allocations: usize,
    /// In use now.
    pub bytes: usize,
}

/// Each time is a mean.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rollback {
    /// Of a step that was not taken before, over the oldest checkpoint.
    pub checkpoint_ms: f64,
    pub rewind_ms: f64,
    /// In a run without checkpoints.
    pub step_ms: f64,
    /// The same steps, each just after a checkpoint and a rewind.
    pub step_after_ms: f64,
    /// A rewind and the steps back to the present, each with its checkpoint and digest.
    pub rollback_ms: f64,
    /// Whether runs with and without rollbacks ended with the same poses and digest.
    pub same_bits: bool,
    pub awake_bodies: usize,
    /// In all checkpoints and rewinds of the warm ring.
    pub allocations: Option<usize>,
    /// What one more checkpoint in the ring takes.
    pub bytes_per_awake_body: Option<f64>,
}

pub fn measure<E: Rewind>(engine: &mut E) -> Result<Rollback> {
    let mut game = Game { engine, ring: Default::default(), now: 0, allocations: 0 };
    game.checkpoint()?;
    let mut same_bits = game.stretch(&mut Times::default())?;

    let (mut times, cold) = (Times::default(), game.allocations);
    for _ in 0..STRETCHES {
        same_bits &= game.stretch(&mut times)?;
    }

    let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
    let awake_bodies = game.engine.awake_bodies();
    Ok(Rollback {
        checkpoint_ms: mean(&times.checkpoint),
        rewind_ms: mean(&times.rewind),
        step_ms: mean(&times.step),
        step_after_ms: mean(&times.step_after),
        rollback_ms: mean(&times.rollback),
        same_bits,
        awake_bodies,
        allocations: E::heap().map(|_| game.allocations - cold),
        bytes_per_awake_body: game.checkpoint_bytes().map(|bytes| bytes / awake_bodies as f64),
    })
}

#[derive(Default)]
struct Times {
    checkpoint: Vec<f64>,
    rewind: Vec<f64>,
    step: Vec<f64>,
    step_after: Vec<f64>,
    rollback: Vec<f64>,
}

struct Game<'a, E: Rewind> {
    engine: &'a mut E,
    ring: [E::Checkpoint; RING],
    /// Steps since the first checkpoint.
    now: usize,
    allocations: usize,
}

impl<E: Rewind> Game<'_, E> {
    /// Takes the next steps twice: straight, and then with a checkpoint after each and a rollback after each of the
    /// later half. Says whether both runs began and ended alike.
    fn stretch(&mut self, times: &mut Times) -> Result<bool> {
        let (start, before) = (self.now, self.bits());
        let straight = (0..2 * DEPTH).map(|_| self.step()).collect::<Result<Vec<_>>>()?;
        let after = self.bits();
        ensure!(before != after, "nothing moves, so a rewind has nothing to undo");
        self.rewind(start)?;
        let went_back = self.bits() == before;

        while self.now < start + straight.len() {
            times.checkpoint.push(self.frame()?.1);
            // Not back to the start itself, whose straight step came just after a checkpoint.
            if self.now > start + DEPTH {
                times.step.push(straight[self.now - DEPTH - start]);
                self.roll_back(times)?;
            }
        }
        Ok(went_back && self.bits() == after)
    }

    fn roll_back(&mut self, times: &mut Times) -> Result<()> {
        let (mut rewind, mut first_step) = (0.0, 0.0);
        times.rollback.push(timed(|| {
            rewind = self.rewind(self.now - DEPTH)?;
            first_step = self.frame()?.0;
            (1..DEPTH).try_for_each(|_| self.frame().map(drop))
        })?);
        times.rewind.push(rewind);
        times.step_after.push(first_step);
        Ok(())
    }

    /// A step, its checkpoint and its digest. Gives the times of the first two.
    fn frame(&mut self) -> Result<(f64, f64)> {
        let times = (self.step()?, self.checkpoint()?);
        std::hint::black_box(self.engine.digest());
        Ok(times)
    }

    fn step(&mut self) -> Result<f64> {
        self.now += 1;
        timed(|| self.engine.step())
    }

    fn checkpoint(&mut self) -> Result<f64> {
        self.counted(|game| game.engine.checkpoint(&mut game.ring[game.now % RING]))
    }

    fn rewind(&mut self, to: usize) -> Result<f64> {
        self.now = to;
        self.counted(|game| game.engine.rewind(&game.ring[to % RING]))
    }

    /// Times `work`, and counts its allocations.
    fn counted(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<f64> {
        let allocations = || E::heap().map_or(0, |heap| heap.allocations);
        let before = allocations();
        let ms = timed(|| work(self))?;
        self.allocations += allocations() - before;
        Ok(ms)
    }

    fn bits(&self) -> (Vec<u32>, Option<u64>) {
        let numbers = self.engine.poses().into_iter().flat_map(|pose| pose.position.into_iter().chain(pose.rotation));
        (numbers.map(f32::to_bits).collect(), self.engine.digest())
    }

    /// What dropping the oldest checkpoints frees, for each. Adding some would miss what they take from a spare pool.
    fn checkpoint_bytes(mut self) -> Option<f64> {
        let (before, dropped) = (E::heap()?, RING / 2);
        (1..=dropped).for_each(|ahead| self.ring[(self.now + ahead) % RING] = Default::default());
        Some((before.bytes - E::heap()?.bytes) as f64 / dropped as f64 + size_of::<E::Checkpoint>() as f64)
    }
}
