//! The seam for constraints that have freedoms of their own and change their bodies from step to step, as wheels do.
//!
//! Their owner keeps and solves them. The solver calls it in every pass over each group, after the joints and before
//! the contacts with fixed bodies.

use crate::solver::{Movers, Pass};
use crate::{BodyId, RigidWorld};
use heft3d_state::Crew;

/// The owner of such constraints, through one step.
pub trait Rigging: Sync {
    /// Once the contacts are found, sets up those of bodies that are awake, and says what they need.
    ///
    /// It is called again for as long as that wakes anything, and must then add only what is new.
    fn claim(&mut self, world: &RigidWorld, crew: &mut Crew<'_>, claims: &mut Vec<Claim>);

    /// Finds their bodies by [`place_of`], which holds from now to the end of the solve.
    fn seat(&mut self, world: &RigidWorld);

    /// Takes one pass over those in a group, in an order that does not depend on the groups.
    ///
    /// What it gives a body in `Prepare` and since, the solver gives it again at the start of each later substep.
    fn solve(&self, group: usize, pass: Pass, movers: &mut Movers<'_>);
}

/// What a [`Rigging`] needs for one step. Each body must be dynamic and enabled.
#[derive(Clone, Copy, Debug)]
pub enum Claim {
    /// Wakes it, and starts its wait for sleep again.
    KeepAwake(BodyId),
    /// Tells that it rests on something, so that it may sleep although it has no contact.
    Prop(BodyId),
    /// Puts two in one island, so that they are solved together and sleep together.
    Tie([BodyId; 2]),
    /// Tells that a tie of this body's in the last step is gone, so that its island may come apart.
    Untie(BodyId),
}

/// The group and the slot of a body that is awake.
pub fn place_of(world: &RigidWorld, body: BodyId) -> (usize, u32) {
    let place = world.place(body.index()).expect("the body is awake");
    (place.group as usize, place.slot)
}

impl RigidWorld {
    /// Meets a rigging's claims, and lists its ties for the rest of the step.
    pub(crate) fn rig(&mut self, crew: &mut Crew<'_>, rigging: &mut dyn Rigging, claims: &mut Vec<Claim>) {
        let mut woke = true;
        while std::mem::take(&mut woke) {
            rigging.claim(self, crew, claims);
            for claim in claims.drain(..) {
                let sleeps = |body: BodyId| self.place(body.index()).is_none();
                match claim {
                    Claim::KeepAwake(body) => {
                        woke |= sleeps(body);
                        self.wake_body(body.index());
                    }
                    Claim::Prop(body) => self.ties.push([body.index(); 2]),
                    Claim::Tie([a, b]) => {
                        woke |= sleeps(a) || sleeps(b);
                        self.join([a.index(), b.index()]);
                        self.ties.extend([[a.index(), b.index()], [b.index(), a.index()]]);
                    }
                    Claim::Untie(body) => self.note_cut([body.index(); 2]),
                }
            }
        }
        self.ties.sort_unstable();
        rigging.seat(self);
    }
}
