//! What a game can add to a step. The world keeps none of it: what it answers is journalled, so a replay needs none.

use crate::accurate::ForceLaw;
use crate::limits::MAX_LOAD;
use crate::{ColliderId, Flyer, Profile, Touch};
use heft3d_coupling::{Partner, Pushes};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use std::fmt;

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
    /// Gives a simulation of your own a turn in each substep. Its keys are
    /// [`BodyId::to_bits`](heft3d_state::Id::to_bits).
    #[must_use]
    pub fn partner(mut self, partner: &'a mut dyn Partner) -> Self {
        self.partner = Some(partner);
        self
    }

    /// Asks `filter` whether two colliders may touch in this step, if one of them
    /// [asks](crate::ColliderDesc::ask_filter).
    ///
    /// It is called in a fixed order, once for each such pair that is awake and near enough for a contact.
    #[must_use]
    pub fn filter(mut self, filter: &'a mut dyn FnMut(&Candidate) -> bool) -> Self {
        self.filter = Some(filter);
        self
    }

    /// Has `law` push the [accurate](crate::Behaviour::accurate) bodies. It is given the world's time in seconds, and
    /// all of them in order of id.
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

impl fmt::Debug for Hooks<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks")
            .field("partner", &self.partner.is_some())
            .field("filter", &self.filter.is_some())
            .field("law", &self.law.is_some())
            .field("profile", &self.profile.is_some())
            .finish()
    }
}

/// Two colliders that are about to touch, for a [filter](Hooks::filter) to judge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// Who they are.
    pub touch: Touch,
    /// Where they meet, on the first, in the world.
    pub point: Vector,
    /// The unit normal from the first to the second, in world axes.
    pub normal: Vector,
}

/// All that [`Hooks`] did to one step.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Answers {
    /// What the partner did to the bodies.
    pub pushes: Pushes,
    /// The pairs that the filter kept apart, rising.
    pub vetoes: Vec<[ColliderId; 2]>,
    /// The law's force in newtons and torque in N m on each body, in each of its calls.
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
