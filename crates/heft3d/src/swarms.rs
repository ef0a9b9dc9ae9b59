//! Particles among the rigid bodies.

use crate::props::Props;
use crate::scenery::{Backdrop, Rigid, pace};
use crate::siblings::Clock;
use crate::{Command, Error, Event, World};
use heft3d_coupling::Bath;
use heft3d_particles::{self as particles, internal::Swarms};
use heft3d_rigid::RigidWorld;
use heft3d_rigid::internal::Notice;
use heft3d_sibling::internal::{Holds, Sibling};
use heft3d_state::Crew;

particles::particle_calls!(World);

impl Holds<Swarms> for World {
    fn held(&self) -> &Swarms {
        &self.siblings.swarms
    }

    fn apply_held(&mut self, command: particles::Command) -> Result<particles::Outcome, particles::Error> {
        let outcome = self.siblings.swarms.apply(&command, self.rigid.steps())?;
        if !command.is_cosmetic() {
            self.journal.note(self.rigid.steps(), || Command::Particles(command));
        }
        Ok(outcome)
    }
}

/// Their whole step, among bodies that have taken theirs.
#[expect(clippy::too_many_arguments, reason = "they are the parts of the world, borrowed apart")]
pub fn step(
    swarms: &mut Swarms,
    rigid: &RigidWorld,
    backdrop: &Backdrop,
    props: &Props,
    crew: &mut Crew<'_>,
    bath: Option<&dyn Bath>,
    clock: Clock,
    events: &mut Vec<Event>,
) {
    swarms.step(crew, &Rigid::new(rigid, backdrop, Some(props)), &pace(rigid, bath, clock));
    events.extend(swarms.events().iter().copied().map(Event::Particles));
}

pub fn follow(swarms: &mut Swarms, _: &RigidWorld, notice: Notice) {
    if let Notice::OriginShifted(origin) = notice {
        swarms.shift_origin(&origin);
    }
}
