//! Particle liquids among the rigid bodies.

use crate::props::Props;
use crate::scenery::{Backdrop, Rigid, pace};
use crate::siblings::{Clock, wake};
use crate::{Command, Error, Event, World};
use heft3d_coupling::{Bath, Partner};
use heft3d_liquid::{self as liquid, internal::Liquids};
use heft3d_rigid::internal::{Notice, rest};
use heft3d_rigid::{BodyId, RigidWorld};
use heft3d_sibling::internal::{Holds, Scenery, Sibling};
use heft3d_state::Crew;

liquid::liquid_calls!(World);

impl Holds<Liquids> for World {
    fn held(&self) -> &Liquids {
        &self.siblings.liquids
    }

    fn apply_held(&mut self, command: liquid::Command) -> Result<liquid::Outcome, liquid::Error> {
        let let_go = self.siblings.liquids.let_go_by(&command);
        let outcome = self.siblings.liquids.apply(&command, self.rigid.steps())?;
        let mut borne = Vec::new();
        if let Some(bounds) = let_go {
            Rigid::new(&self.rigid, &Backdrop::default(), None).obstacles(0, &bounds, &mut |it| borne.extend(it.body));
        }
        borne.sort_unstable();
        borne.into_iter().for_each(|key| wake(&mut self.rigid, BodyId::from_bits(key)));
        if !command.is_cosmetic() {
            self.journal.note(self.rigid.steps(), || Command::Liquid(command));
        }
        Ok(outcome)
    }
}

/// Starts their step, and gives what needs a turn in each substep of the rigid one.
pub fn begin<'a>(
    liquids: &'a mut Liquids,
    rigid: &RigidWorld,
    backdrop: &Backdrop,
    props: &Props,
    crew: &mut Crew<'_>,
    bath: Option<&dyn Bath>,
    clock: Clock,
) -> Option<&'a mut dyn Partner> {
    liquids.begin(crew, &Rigid::new(rigid, backdrop, Some(props)), &pace(rigid, bath, clock))
}

pub fn end(
    liquids: &mut Liquids,
    rigid: &mut RigidWorld,
    backdrop: &Backdrop,
    props: &Props,
    clock: Clock,
    events: &mut Vec<Event>,
) {
    for &key in liquids.end(&Rigid::new(rigid, backdrop, Some(props)), &pace(rigid, None, clock)) {
        rest(rigid, BodyId::from_bits(key));
    }
    liquids.finish(&Rigid::new(rigid, backdrop, Some(props)), &pace(rigid, None, clock));
    events.extend(liquids.events().iter().copied().map(Event::Liquid));
}

/// Has the particles that went into a water in this step become part of it.
#[cfg(feature = "water")]
pub fn join(liquids: &mut Liquids, waters: &mut heft3d_water::internal::Waters, rigid: &RigidWorld) {
    if !waters.is_unused() {
        let seconds = 1.0 / rigid.settings().rate;
        crate::waters::carry_vessels(waters, rigid);
        liquids.hand_over(waters, Bath::reaches, |waters, at, velocity, volume, filter| {
            waters.take_in(&at, &velocity, volume, filter, seconds)
        });
    }
}

pub fn follow(liquids: &mut Liquids, _: &RigidWorld, notice: Notice) {
    if let Notice::OriginShifted(origin) = notice {
        liquids.shift_origin(&origin);
    }
}
