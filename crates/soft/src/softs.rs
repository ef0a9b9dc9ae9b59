//! All the soft bodies of a world, as its host steps them.

use crate::extras::Extras;
use crate::herd::{Herd, flipped};
use crate::id::{flip, is_cosmetic};
use crate::step::Stepper;
use crate::{
    Anchor, AttachmentDesc, AttachmentId, Command, Edit, Error, Event, EventKind, Outcome, SoftId, SoftRef, Touch,
};
use heft3d_coupling::{Blast, BodyProxy, Partner, Substep};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_sibling::internal::{Origin, Pace, Scenery, Sibling};
use heft3d_state::{Crew, Digest, Hasher, State, with_strict_floats};
use std::fmt;

/// A world's soft bodies and attachments, to read.
#[derive(Default)]
pub struct Softs {
    pub(crate) herd: Herd,
    stepper: Stepper,
    extras: Extras,
    /// It is in checkpoints, so that cosmetic bodies can follow a rewind across a shift.
    pub(crate) origin: Origin,
    rest: Vec<u64>,
}

impl State for Softs {
    type Saved = (<Herd as State>::Saved, Origin);

    fn save(&self, (herd, origin): &mut Self::Saved) {
        self.herd.save(herd);
        *origin = self.origin;
    }

    fn restore(&mut self, (herd, origin): &Self::Saved) {
        self.herd.restore(herd);
        with_strict_floats(|| self.origin.way_to(origin).inspect(|way| self.extras.herd.shift_origin(way)));
        self.origin = *origin;
    }
}

impl Digest for Softs {
    fn feed(&self, hasher: &mut Hasher) {
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl fmt::Debug for Softs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|soft| soft.id())).finish()
    }
}

impl Softs {
    fn herd_of<K>(&self, id: heft3d_state::Id<K>) -> &Herd {
        if is_cosmetic(id) { &self.extras.herd } else { &self.herd }
    }

    /// One soft body.
    pub fn get(&self, id: SoftId) -> Result<SoftRef<'_>, Error> {
        let herd = self.herd_of(id);
        Ok(SoftRef { id, body: &herd.bodies[Herd::find(&herd.ids, id)? as usize] })
    }

    /// All of them, the cosmetic ones last.
    pub fn iter(&self) -> impl Iterator<Item = SoftRef<'_>> {
        [(&self.herd, false), (&self.extras.herd, true)].into_iter().flat_map(|(herd, cosmetic)| {
            let each =
                move |index| SoftRef { id: flip(herd.ids.id(index), cosmetic), body: &herd.bodies[index as usize] };
            herd.ids.indices().map(each)
        })
    }

    /// An attachment's description. From its first step on, that has its point.
    pub fn attachment(&self, id: AttachmentId) -> Result<AttachmentDesc, Error> {
        let all = &self.herd_of(id).attachments;
        Ok(flipped(all[Herd::find(all, id)?].desc, is_cosmetic(id)))
    }

    /// The mean force that an attachment put on its vertex in the last step that it was awake for.
    pub fn attachment_force(&self, id: AttachmentId) -> Result<Vector, Error> {
        let all = &self.herd_of(id).attachments;
        Ok(all[Herd::find(all, id)?].force)
    }

    /// The id of every attachment.
    pub fn attachments(&self) -> impl Iterator<Item = AttachmentId> {
        [(&self.herd.attachments, false), (&self.extras.herd.attachments, true)]
            .into_iter()
            .flat_map(|(all, cosmetic)| all.indices().map(move |index| flip(all.id(index), cosmetic)))
    }
}

/// For hosts. None of it is covered by the promise of a stable API.
#[doc(hidden)]
impl Softs {
    /// The keys of the rigid bodies that a command may leave unsupported, and those of the colliders likewise.
    pub fn let_go_by(&self, command: &Command) -> (Vec<u64>, Vec<u64>) {
        let descs = || self.herd.attachments.indices().map(|index| self.herd.attachments[index].desc);
        let leaves = |soft: &SoftRef<'_>, edit: &Edit| {
            let may_jump = match edit {
                Edit::Transform(_)
                | Edit::SetPositions(_)
                | Edit::SnapToBones(_)
                | Edit::SetProperties(_)
                | Edit::Cut(_) => true,
                Edit::FollowBones(_) => soft.is_asleep(),
                _ => false,
            };
            may_jump && soft.body.check(edit) == Ok(true)
        };
        let leaving = match *command {
            _ if command.is_cosmetic() => None,
            Command::RemoveAttachment(id) => {
                return (self.attachment(id).ok().and_then(|desc| desc.body()).into_iter().collect(), Vec::new());
            }
            Command::Remove(id) => self.get(id).ok(),
            Command::Edit(id, ref edit) => self.get(id).ok().filter(|soft| with_strict_floats(|| leaves(soft, edit))),
            _ => None,
        };
        let Some(soft) = leaving else { return Default::default() };
        let collider = |touch: &Touch| if let Touch::Collider(key) = *touch { Some(key) } else { None };
        let tied = descs().filter(|desc| desc.soft == soft.id).filter_map(|desc| desc.body());
        (tied.collect(), soft.touches().iter().filter_map(collider).collect())
    }

    /// Whether there has never been a body, cosmetic or not.
    pub fn is_unused(&self) -> bool {
        self.herd.is_unused() && self.extras.herd.is_unused()
    }

    /// Cosmetic attachments stay for a while, since a rollback may bring the body back.
    pub fn forget_body(&mut self, key: u64, steps: u64) {
        self.herd.detach_where(steps, |desc| desc.body() == Some(key));
    }

    /// Breaks each attachment to a rigid body that passes `test`, but for cosmetic ones.
    ///
    /// That is given the body's key, the anchor in its frame if that has been settled, and the vertex in the world.
    pub fn break_ties(&mut self, steps: u64, test: impl Fn(u64, Option<Vector>, Vector) -> bool) {
        let herd = &mut self.herd;
        for index in 0..herd.attachments.index_bound() {
            if let Some(desc) = herd.attachments.get(index).map(|attachment| attachment.desc)
                && let (Some(key), body) = (desc.body(), &herd.bodies[desc.soft.index() as usize])
                && test(key, desc.point, body.positions[body.form().mesh.point_of[desc.vertex as usize] as usize])
            {
                herd.report(desc.soft.index(), steps, EventKind::Broke(herd.attachments.id(index)));
                herd.remove_attachment(index, steps);
            }
        }
    }

    /// Starts a step, and tells whether it needs turns as a [`Partner`].
    pub fn begin(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) -> bool {
        self.extras.begin(scenery, pace);
        if self.herd.is_unused() {
            self.stepper.idle();
        } else {
            self.stepper.plan(&mut self.herd, false, scenery, pace);
            self.stepper.load(&self.herd, false, crew, pace);
        }
        !self.stepper.clusters().is_empty()
    }

    /// Ends a step, and gives the keys of the rigid bodies that must sleep now. Then comes [`Self::finish`].
    pub fn end(&mut self, scenery: &dyn Scenery, pace: &Pace<'_>) -> &[u64] {
        self.rest.clear();
        self.stepper.end(&mut self.herd, false, scenery, pace, &mut self.rest);
        &self.rest
    }

    /// Has those that fell asleep note what is round them, and steps the cosmetic ones.
    pub fn finish(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.stepper.keep_vigil(&mut self.herd, false, scenery, pace);
        self.extras.end(crew, scenery, pace);
    }

    pub fn partner(&mut self) -> &mut dyn Partner {
        &mut self.stepper
    }
}

impl Sibling for Softs {
    const NAME: &'static str = "soft";
    const WORLD_NAME: &'static str = "soft-world";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: &Command, steps: u64) -> Result<Outcome, Error> {
        let herd = if command.is_cosmetic() { &mut self.extras.herd } else { &mut self.herd };
        with_strict_floats(|| herd.apply(command, steps))
    }

    fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        if !self.herd.is_unused() {
            visit(Self::NAME, self.herd.digest());
        }
    }

    fn events(&self) -> &[Event] {
        self.herd.events.delivered()
    }

    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        let Herd { ids, bodies, attachments, .. } = &self.herd;
        let of_bodies = ids.indices().map(|index| &bodies[index as usize]).flat_map(|body| {
            let bones = body.bones.iter().chain(&body.next_bones).map(|bone| bone.translation.vector);
            body.extent.bounds.into_iter().chain(body.pins.iter().map(|pin| pin.target)).chain(bones)
        });
        let descs = attachments.indices().map(|index| attachments[index].desc);
        let anchors = descs.filter(|desc| desc.anchor == Anchor::World).filter_map(|desc| desc.point);
        of_bodies.chain(anchors).try_for_each(|at| check::vector("shifted position", &(at - origin), MAX_COORDINATE))
    }

    fn shift_origin(&mut self, origin: &Vector) {
        with_strict_floats(|| {
            self.herd.shift_origin(origin);
            self.extras.herd.shift_origin(origin);
            self.origin.shifted += origin;
        });
    }

    fn is_journalled(command: &Command) -> bool {
        !command.is_cosmetic()
    }

    fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, steps: u64) {
        self.herd.blow(blast, is_lit, steps);
        if !self.extras.clock.is_past(steps) {
            self.extras.herd.blow(blast, is_lit, steps);
        }
    }

    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, lent: &mut [BodyProxy]) {
        self.begin(crew, scenery, pace);
        self.stepper.exchange(crew, pace.substeps, lent);
        self.end(scenery, pace);
        self.finish(crew, scenery, pace);
    }
}

impl Partner for Stepper {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(self.clusters().iter().flat_map(|cluster| cluster.named()));
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        self.exchange_on(&mut Crew::solo(), substep, proxies);
    }

    fn exchange_on(&mut self, crew: &mut Crew<'_>, _: Substep, proxies: &mut [BodyProxy]) {
        Stepper::exchange(self, crew, 1, proxies);
    }
}
