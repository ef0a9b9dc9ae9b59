//! Ragdolls in saves and replays. These types never change: a new field needs a new version.

use crate::error::check_length;
use crate::limits::{MAX_BONES, MAX_FADE, MAX_SIZE, MAX_STRENGTH, MAX_TORQUE, MIN_FADE};
use crate::ragdoll::{Effort, Limb, Link, Ragdoll, Rig};
use crate::tree::parents_first;
use crate::{Bone, BoneJoint, Capsule, Command, Control, Error, RagdollDesc, RagdollId, Ragdolls, Tissue};
use heft3d_math::{Rotation, check};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer};
use heft3d_rigid::internal::file::{Convert, PoseV1, Triple};
use heft3d_rigid::internal::{Rider, RiderFile, inspect_roster};
use heft3d_rigid::{BodyId, JointId, MassProperties, RigidWorld, converts, operations, schema};
use heft3d_state::Roster;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const TAG: &str = Ragdolls::NAME;

schema! {
    struct CapsuleV1 for Capsule { ends: [Triple; 2], radius: f64 }
}

schema! {
    enum JointV1 for BoneJoint {
        Cone { swing: f64, twist: f64 },
        Hinge { axis: Triple, range: [f64; 2] },
        Ball { along: Triple, axis: Triple, bend: [f64; 2], lean: [f64; 2], twist: [f64; 2] },
    }
}

/// The mass, the centre, and the inertia by columns.
#[derive(Serialize, Deserialize)]
pub struct MassV1(f64, Triple, [Triple; 3]);

converts!(|mass: MassProperties| -> MassV1 { MassV1(mass.mass, mass.centre.into(), mass.inertia.into()) });
converts!(|mass: MassV1| -> MassProperties {
    MassProperties { mass: mass.0, centre: mass.1.into(), inertia: mass.2.into() }
});

schema! {
    struct BoneV1 for Bone {
        name: String,
        parent: Option<u32>,
        rest: PoseV1,
        joint: Option<JointV1>,
        capsule: Option<CapsuleV1>,
        mass: Option<MassV1>,
        torque: Option<f64>,
    }
}

schema! {
    struct TissueV1 for Tissue { damping: f64, stiffness: f64 }
}

schema! {
    struct DescV1 for RagdollDesc {
        bones: Vec<BoneV1>,
        pose: PoseV1,
        mass: Option<f64>,
        density: Option<f64>,
        up: Triple,
        forward: Triple,
        tissue: TissueV1,
        friction: f64,
        layers: u64,
        mask: u64,
        user_data: u64,
    }
}

converts!(|desc: Box<RagdollDesc>| -> DescV1 { (*desc).convert() });
converts!(|desc: DescV1| -> Box<RagdollDesc> { Box::new(desc.convert()) });

operations! {
    0 => Add(desc: DescV1),
    1 => Remove(ragdoll: RagdollId),
    2 => TakeOver { ragdoll: RagdollId, poses: Vec<PoseV1>, before: Vec<PoseV1>, seconds: f64 },
    3 => GoLimp(ragdoll: RagdollId),
    4 => Tense { ragdoll: RagdollId, strength: f64, seconds: f64 },
    5 => Drive { ragdoll: RagdollId, poses: Vec<PoseV1>, strength: f64 },
    6 => Carry { ragdoll: RagdollId, poses: Vec<PoseV1>, strength: f64 },
    7 => MoveTo { ragdoll: RagdollId, poses: Vec<PoseV1> },
}

schema! {
    enum ControlV1 for Control { Limp, Tensed, Driven, Carried, Kinematic }
}

schema! {
    struct LimbV1 for Limb { body: BodyId, joint: Option<JointId>, torque: f64 }
}

schema! {
    struct LinkV1 for Link { name: String, parent: Option<u32>, rest: PoseV1, limb: Option<LimbV1> }
}

#[derive(Serialize, Deserialize)]
struct RagdollV1 {
    links: Vec<LinkV1>,
    up: Triple,
    forward: Triple,
    control: ControlV1,
    /// Each is x, y, z, w.
    goals: Vec<[f64; 4]>,
    strength: f64,
    since: u64,
    leading: bool,
    tone: [f64; 2],
    calm: f64,
}

impl RagdollV1 {
    fn of(Ragdoll { rig, control, effort, calm }: &Ragdoll) -> Self {
        let (Rig { links, up, forward, order: _ }, &Effort { ref goals, strength, since, leading, tone }) =
            (&**rig, effort);
        let (links, goals) = (links.clone().convert(), goals.iter().map(|goal| goal.coords.into()).collect());
        Self {
            links,
            up: up.convert(),
            forward: forward.convert(),
            control: control.convert(),
            goals,
            strength,
            since,
            leading,
            tone,
            calm: *calm,
        }
    }

    fn checked(self, rigid: &RigidWorld) -> Result<Ragdoll, Error> {
        let Self { links, up, forward, control, goals, strength, since, leading, tone, calm } = self;
        let (links, control): (Vec<Link>, _) = (links.convert(), control.convert());
        check::between("number of bones", links.len() as f64, 1.0, MAX_BONES as f64)?;
        for Link { parent, rest, limb, .. } in &links {
            check::between("parent", parent.unwrap_or(0).into(), 0.0, (links.len() - 1) as f64)?;
            check::pose(["rest position", "rest rotation"], rest, MAX_SIZE)?;
            check::between("torque", limb.map_or(0.0, |limb| limb.torque), 0.0, MAX_TORQUE)?;
        }
        let parents: Vec<_> = links.iter().map(|link| link.parent).collect();
        let order = parents_first(&parents).map_err(|bone| Error::Cycle(links[bone].name.clone()))?;
        let goals: Arc<[_]> = goals.into_iter().map(|goal| Rotation::new_unchecked(goal.into())).collect();
        check_length("goals", if goals.is_empty() { 0 } else { links.len() }, goals.len())?;
        goals.iter().try_for_each(|goal| check::rotation("goal", goal))?;
        check::direction("up", &up.into()).and(check::direction("forward", &forward.into()))?;
        check::between("strength", strength, 0.0, MAX_STRENGTH)?;
        check::between("step of the last drive", since as f64, 0.0, rigid.steps() as f64)?;
        check::between("tone", tone[1], if control == Control::Tensed { MIN_FADE } else { 0.0 }, MAX_FADE)?;
        check::between("tone left", tone[0], 0.0, tone[1])?;
        check::between("calm", calm, 0.0, MAX_FADE)?;
        let rig = Rig { links, up: up.into(), forward: forward.into(), order }.into();
        Ok(Ragdoll { rig, control, effort: Effort { goals, strength, since, leading, tone }, calm })
    }
}

impl RiderFile for Ragdolls {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        file.count("ragdolls", self.all.len().into());
        file.model(TAG, 1, &self.all.roster(|_, ragdoll| RagdollV1::of(ragdoll)))
    }

    fn read(file: &mut Reader<'_, '_>, rigid: &RigidWorld) -> Result<Self, FileError> {
        let mut ragdolls = Self::default();
        let Some(model) = file.model(TAG, 1)? else { return Ok(ragdolls) };
        let checked = |_, stored: RagdollV1| -> Result<_, Box<dyn std::error::Error>> { Ok(stored.checked(rigid)?) };
        ragdolls.all = model.decode::<Roster<_>>()?.into_arena(checked).map_err(|cause| model.invalid(cause))?;
        for index in ragdolls.all.indices().collect::<Vec<_>>() {
            if file.losses() > 0 && ragdolls.all[index].rig.root(rigid).is_none() {
                ragdolls.all.remove(index);
            } else {
                ragdolls.note_owner(rigid, index);
            }
        }
        Ok(ragdolls)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        write_plain(command.clone(), file)
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        read_plain(&file)
    }

    fn inspect(&self, inspection: &mut Inspection) {
        let roster = self.all.roster(|_, ragdoll| RagdollV1::of(ragdoll));
        inspect_roster(inspection, &roster, |index| -> RagdollId { self.all.id(index) });
    }
}
