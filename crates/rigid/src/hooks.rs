//! What a game can add to a step. The world keeps none of it: what it answers is journalled, so a replay needs none.

use crate::accurate::ForceLaw;
use crate::limits::MAX_LOAD;
use crate::{ColliderId, Flyer, Touch};
use heft3d_coupling::{Partner, Pushes};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Crew;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub type Filter<'a> = dyn FnMut(&Candidate) -> bool + 'a;

/// The game's own parts in one [step](crate::RigidWorld::step_with). No two are called at once.
#[derive(Default)]
pub struct Hooks<'a> {
    pub(crate) partner: Option<&'a mut dyn Partner>,
    pub(crate) filter: Option<&'a mut Filter<'a>>,
    pub(crate) law: Option<&'a mut ForceLaw<'a>>,
    pub(crate) profile: Option<&'a mut Profile>,
}

impl<'a> Hooks<'a> {
    /// Gives a simulation of your own a turn in each substep. Its keys are [`BodyId::to_bits`](heft3d_state::Id::to_bits).
    #[must_use]
    pub fn partner(mut self, partner: &'a mut dyn Partner) -> Self {
        self.partner = Some(partner);
        self
    }

    /// Asks `filter` whether two colliders may touch in this step, if one of them [asks](crate::ColliderDesc::ask_filter).
    ///
    /// It is called in a fixed order, once for each such pair that is awake and near enough for a contact.
    #[must_use]
    pub fn filter(mut self, filter: &'a mut dyn FnMut(&Candidate) -> bool) -> Self {
        self.filter = Some(filter);
        self
    }

    /// Has `law` push the [accurate](crate::Behaviour::accurate) bodies. It is given a time, and all of them in order of id.
    ///
    /// It is called at the start of the step and at each instant that the integrator tries, so it must not count calls.
    /// A body that is left to the solver has the first answer for the whole step.
    #[must_use]
    pub fn law(mut self, law: &'a mut dyn FnMut(f64, &mut [Flyer])) -> Self {
        self.law = Some(law);
        self
    }

    /// Adds the time that each stage takes to `profile`.
    #[must_use]
    pub fn profile(mut self, profile: &'a mut Profile) -> Self {
        self.profile = Some(profile);
        self
    }
}

impl<'a, P: Partner> From<&'a mut P> for Hooks<'a> {
    fn from(partner: &'a mut P) -> Self {
        Self::default().partner(partner)
    }
}

/// Two colliders that are about to touch, for a [filter](Hooks::filter) to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Who they are.
    pub touch: Touch,
    /// Where, on the first.
    pub point: Vector,
    /// From the first to the second.
    pub normal: Vector,
}

/// All that [`Hooks`] did to one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answers {
    /// The partner's.
    pub pushes: Pushes,
    /// The pairs that the filter kept apart, rising.
    pub vetoes: Vec<[ColliderId; 2]>,
    /// The law's force and torque on each body, in each of its calls.
    pub loads: Vec<[Vector; 2]>,
}

impl Answers {
    /// Gives `step` hooks that do the same again.
    #[doc(hidden)]
    pub fn repeat<R>(&self, step: impl FnOnce(Hooks<'_>) -> R) -> R {
        let mut filter = |candidate: &Candidate| self.vetoes.binary_search(&candidate.touch.colliders).is_err();
        let (mut loads, mut pushes) = (self.loads.iter().copied(), &self.pushes);
        let mut law = |_, flyers: &mut [Flyer]| flyers.iter_mut().zip(&mut loads).for_each(|(it, load)| it.load = load);
        let hooks = Hooks::default().partner(&mut pushes).filter(&mut filter);
        step(if self.loads.is_empty() { hooks } else { hooks.law(&mut law) })
    }

    /// Refuses the first number that is out of range, by name.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), BadNumber> {
        self.loads.as_flattened().iter().try_for_each(|load| check::vector("a law's load", load, MAX_LOAD))?;
        self.pushes.check()
    }
}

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
    /// One that reads `clock`, which may start anywhere.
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
