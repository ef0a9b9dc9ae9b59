//! Soft bodies among the rigid ones.

use crate::scenery::{Backdrop, Rigid, pace};
use crate::siblings::{Clock, wake};
use crate::{Command, Error, Event, World};
use heft3d_coupling::{Bath, Partner};
use heft3d_rigid::internal::{Notice, rest};
use heft3d_rigid::{BodyId, ColliderId, RigidWorld};
use heft3d_sibling::internal::{Holds, Sibling};
use heft3d_soft::{self as soft, Anchor, AttachmentDesc, internal::Softs};
use heft3d_state::Crew;

soft::soft_calls!(World);

impl Holds<Softs> for World {
    fn held(&self) -> &Softs {
        &self.siblings.softs
    }

    fn apply_held(&mut self, command: soft::Command) -> Result<soft::Outcome, soft::Error> {
        if let soft::Command::AddAttachment(AttachmentDesc { anchor: Anchor::Body(key), .. }) = command
            && let Err(heft3d_rigid::Error::Stale(stale)) = self.rigid.body(BodyId::from_bits(key))
        {
            return Err(stale.into());
        }
        let outcome = apply(&mut self.siblings.softs, &mut self.rigid, &command)?;
        if !command.is_cosmetic() {
            self.journal.note(self.rigid.steps(), || Command::Soft(command));
        }
        Ok(outcome)
    }
}

/// Carries out a command, and wakes the bodies that it may leave unsupported.
pub fn apply(softs: &mut Softs, rigid: &mut RigidWorld, command: &soft::Command) -> Result<soft::Outcome, soft::Error> {
    let (tied, touched) = softs.let_go_by(command);
    let outcome = softs.apply(command, rigid.steps())?;
    let carrier = |key: u64| Some(rigid.collider(ColliderId::from_bits(key)).ok()?.body());
    let borne: Vec<_> =
        tied.into_iter().map(BodyId::from_bits).chain(touched.into_iter().filter_map(carrier)).collect();
    borne.into_iter().for_each(|body| wake(rigid, body));
    Ok(outcome)
}

/// Starts their step, and gives what needs a turn in each substep of the rigid one.
pub fn begin<'a>(
    softs: &'a mut Softs,
    rigid: &RigidWorld,
    backdrop: &Backdrop,
    crew: &mut Crew<'_>,
    bath: Option<&dyn Bath>,
    clock: Clock,
) -> Option<&'a mut dyn Partner> {
    softs.begin(crew, &Rigid::new(rigid, backdrop, None), &pace(rigid, bath, clock)).then(|| softs.partner())
}

pub fn end(
    softs: &mut Softs,
    rigid: &mut RigidWorld,
    backdrop: &Backdrop,
    crew: &mut Crew<'_>,
    bath: Option<&dyn Bath>,
    clock: Clock,
    events: &mut Vec<Event>,
) {
    for &key in softs.end(&Rigid::new(rigid, backdrop, None), &pace(rigid, bath, clock)) {
        rest(rigid, BodyId::from_bits(key));
    }
    softs.finish(crew, &Rigid::new(rigid, backdrop, None), &pace(rigid, bath, clock));
    events.extend(softs.events().iter().copied().map(Event::Soft));
}

pub fn follow(softs: &mut Softs, rigid: &RigidWorld, notice: Notice) {
    match notice {
        Notice::BodyRemoved(body) => softs.forget_body(body.into(), rigid.steps()),
        Notice::OriginShifted(origin) => softs.shift_origin(&origin),
        _ => {}
    }
}
