use crate::id::{BodyId, ColliderId, FieldId, JointId};
use crate::limits::MAX_ROWS;
use crate::{
    Answers, Behaviour, BodyDesc, BodyKind, BodyState, ColliderDesc, Drive, Error, Field, JointDesc, Load, Mass,
    RigidWorld, Row, Settings,
};
use heft3d_coupling::{Air, Blast, Medium};
use heft3d_geometry::FieldEdit;
use heft3d_materials::{MaterialId, Measured};
use heft3d_math::{Pose, Vector};
use heft3d_state::{Id, with_strict_floats};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

/// A change to a [`RigidWorld`], as a value. Every method that changes one sends such a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is an argument of the method that the variant names")]
#[expect(clippy::large_enum_variant, reason = "rows are sent every step, and must not allocate")]
pub enum Command {
    /// [`RigidWorld::set_settings`].
    SetSettings(Settings),
    /// [`RigidWorld::add_body`].
    AddBody(BodyDesc),
    /// [`RigidWorld::remove_body`].
    RemoveBody(BodyId),
    /// [`BodyMut::add_collider`](crate::BodyMut::add_collider).
    AddCollider { body: BodyId, collider: ColliderDesc },
    /// [`RigidWorld::remove_collider`].
    RemoveCollider(ColliderId),
    /// [`RigidWorld::add_joint`].
    AddJoint(Box<JointDesc>),
    /// [`RigidWorld::remove_joint`].
    RemoveJoint(JointId),
    /// [`RigidWorld::set_rows`].
    SetRows { joint: JointId, rows: Rows },
    /// [`BodyMut::set_pose`](crate::BodyMut::set_pose).
    SetPose { body: BodyId, pose: Pose },
    /// [`BodyMut::set_linear_velocity`](crate::BodyMut::set_linear_velocity) and its angular twin.
    SetVelocity { body: BodyId, linear: Vector, angular: Vector },
    /// [`BodyMut::apply_impulse_at`](crate::BodyMut::apply_impulse_at); without a point, at the centre of mass.
    ApplyImpulse { body: BodyId, impulse: Vector, point: Option<Vector> },
    /// [`BodyMut::apply_force`](crate::BodyMut::apply_force) and its angular twin.
    ApplyForce { body: BodyId, force: Vector, torque: Vector },
    /// [`BodyMut::set_medium`](crate::BodyMut::set_medium).
    SetMedium { body: BodyId, medium: Medium },
    /// [`BodyMut::wake`](crate::BodyMut::wake).
    Wake(BodyId),
    /// [`BodyMut::set_state`](crate::BodyMut::set_state).
    SetState { body: BodyId, state: BodyState },
    /// [`RigidWorld::step_with`] hooks that did this. It is the one command that takes a step.
    StepWith(Answers),
    /// [`BodyMut::set_kind`](crate::BodyMut::set_kind).
    SetKind { body: BodyId, kind: BodyKind },
    /// [`BodyMut::set_enabled`](crate::BodyMut::set_enabled).
    SetEnabled { body: BodyId, enabled: bool },
    /// [`BodyMut::edit_behaviour`](crate::BodyMut::edit_behaviour).
    SetBehaviour { body: BodyId, behaviour: Behaviour },
    /// [`BodyMut::set_mass`](crate::BodyMut::set_mass).
    SetMass { body: BodyId, mass: Mass },
    /// [`BodyMut::set_name`](crate::BodyMut::set_name).
    SetName { body: BodyId, name: Option<Arc<str>> },
    /// [`BodyMut::set_user_data`](crate::BodyMut::set_user_data).
    SetUserData { body: BodyId, user_data: u64 },
    /// [`BodyMut::sleep`](crate::BodyMut::sleep).
    Sleep(BodyId),
    /// [`BodyMut::move_to`](crate::BodyMut::move_to).
    Drive { body: BodyId, target: Pose, drive: Drive },
    /// [`BodyMut::apply_angular_impulse`](crate::BodyMut::apply_angular_impulse).
    ApplyAngularImpulse { body: BodyId, impulse: Vector },
    /// [`RigidWorld::edit_collider`].
    SetCollider { collider: ColliderId, desc: ColliderDesc },
    /// [`RigidWorld::edit_height_field`].
    EditHeightField { collider: ColliderId, edit: FieldEdit },
    /// [`RigidWorld::set_groups_collide`].
    SetGroupsCollide { groups: [Arc<str>; 2], collide: bool },
    /// [`RigidWorld::set_bodies_collide`].
    SetBodiesCollide { bodies: [BodyId; 2], collide: bool },
    /// [`RigidWorld::set_measured_pair`].
    SetMeasuredPair { materials: [MaterialId; 2], measured: Option<Measured> },
    /// [`RigidWorld::add_field`].
    AddField(Field),
    /// [`RigidWorld::set_field`].
    SetField { field: FieldId, value: Field },
    /// [`RigidWorld::remove_field`].
    RemoveField(FieldId),
    /// [`RigidWorld::apply_law`].
    ApplyLaw { field: FieldId, memory: Arc<[f64]>, loads: Vec<Load> },
    /// [`RigidWorld::set_air`].
    SetAir(Air),
    /// [`RigidWorld::shift_origin`].
    ShiftOrigin(Vector),
    /// [`RigidWorld::update_joint`].
    SetJoint { joint: JointId, desc: Box<JointDesc> },
    /// [`RigidWorld::set_joint_positions`].
    SetJointPositions { body: BodyId, positions: Vec<f64> },
    /// [`RigidWorld::set_joint_velocities`].
    SetJointVelocities { body: BodyId, velocities: Vec<f64> },
    /// [`RigidWorld::explode`].
    Explode(Blast),
}

/// The rows of one joint, held without allocating. It converts from a slice, and dereferences to one.
#[derive(Clone, Debug, PartialEq)]
pub struct Rows(SmallVec<[Row; MAX_ROWS]>);

impl From<&[Row]> for Rows {
    fn from(rows: &[Row]) -> Self {
        Self(rows.into())
    }
}

impl Deref for Rows {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.0
    }
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It made nothing.
    Done,
    /// It made this body.
    Body(BodyId),
    /// It made this collider.
    Collider(ColliderId),
    /// It made this joint.
    Joint(JointId),
    /// It made this field.
    Field(FieldId),
}

impl Outcome {
    /// The id that was made, for a caller that knows its kind; a stale one if nothing was.
    #[doc(hidden)]
    pub fn id<K>(self) -> Id<K> {
        Id::from_bits(match self {
            Self::Done => 0,
            Self::Body(id) => id.to_bits(),
            Self::Collider(id) => id.to_bits(),
            Self::Joint(id) => id.to_bits(),
            Self::Field(id) => id.to_bits(),
        })
    }
}

/// A world with rigid bodies in it, through whose journal their commands must pass.
pub trait Host {
    /// The bodies.
    fn rigid(&self) -> &RigidWorld;
    /// Checks, journals and carries out a command.
    fn apply_rigid(&mut self, command: Command) -> Result<Outcome, Error>;
}

/// Adds all or none of a batch, in rising order of key. No command in it may depend on another.
pub fn add_by_key<K: Ord, D, Tag>(
    host: &mut impl Host,
    batch: impl IntoIterator<Item = (K, D)>,
    command: fn(D) -> Command,
) -> Result<BTreeMap<K, Id<Tag>>, Error> {
    let mut commands = BTreeMap::new();
    for (place, (key, desc)) in batch.into_iter().enumerate() {
        let command = command(desc);
        with_strict_floats(|| host.rigid().check(&command))?;
        if commands.insert(key, command).is_some() {
            return Err(Error::RepeatedKey(place));
        }
    }
    host.rigid().check_room(commands.values())?;
    host.rigid().check_links(commands.values())?;
    commands.into_iter().map(|(key, command)| Ok((key, host.apply_rigid(command)?.id()))).collect()
}
