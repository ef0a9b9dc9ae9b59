//! Whether a command can be carried out. After these checks nothing can fail.

use super::RigidWorld;
use crate::field::check_memory;
use crate::limits::{MAX_COORDINATE, MAX_FIELDS, MAX_LOAD, MAX_OBJECTS, MAX_RULES};
use crate::{Answers, BodyId, BodyKind, ColliderDesc, Command, Counts, Error, Field, JointKind, Load, Row};
use heft3d_math::{Vector, check};

impl RigidWorld {
    pub(crate) fn check(&self, command: &Command) -> Result<(), Error> {
        self.check_room([command])?;
        match command {
            Command::SetSettings(settings) => settings.check()?,
            Command::AddBody(desc) => desc.check()?,
            Command::RemoveBody(body)
            | Command::Wake(body)
            | Command::Sleep(body)
            | Command::SetEnabled { body, .. }
            | Command::SetName { body, .. }
            | Command::SetUserData { body, .. } => drop(self.bodies.find(*body)?),
            Command::AddCollider { body, collider } => {
                let body = self.bodies.find(*body)?;
                collider.check(self.bodies[body].given)?;
                self.check_mass(body, None, Some(collider))?;
            }
            Command::RemoveCollider(collider) => {
                let collider = self.colliders.find(*collider)?;
                self.check_mass(self.colliders[collider].body, Some(collider), None)?;
            }
            Command::AddJoint(desc) => self.check_joint(desc)?,
            Command::SetJoint { joint, desc } => self.check_new_desc(*joint, desc)?,
            Command::SetJointPositions { body, positions } => {
                self.check_vector(*body, "joint position", positions, crate::limits::MAX_OFFSET)?
            }
            Command::SetJointVelocities { body, velocities } => {
                self.check_vector(*body, "joint velocity", velocities, crate::limits::MAX_SPEED)?
            }
            Command::RemoveJoint(joint) => drop(self.joints.find(*joint)?),
            Command::SetRows { joint, rows } => {
                if self.joints[self.joints.find(*joint)?].kind != JointKind::Rows {
                    return Err(Error::NotRows);
                }
                Row::check_all(rows)?;
            }
            Command::SetPose { body, pose } => {
                self.bodies.find(*body)?;
                check::pose(["position", "rotation"], pose, MAX_COORDINATE)?;
            }
            Command::SetVelocity { body, linear, angular } => {
                self.body(*body)?.kind().check_velocity(linear, angular)?
            }
            Command::ApplyImpulse { body, impulse, point } => {
                self.bodies.find(*body)?;
                check::vector("impulse", impulse, MAX_LOAD)?;
                check::vector("point", &point.unwrap_or_default(), MAX_COORDINATE)?;
            }
            Command::ApplyForce { body, force, torque } => self.check_load(*body, force, torque)?,
            Command::SetMedium { body, medium } => {
                self.bodies.find(*body)?;
                medium.check()?;
            }
            Command::SetState { body, state } => {
                self.body(*body)?.kind().check_velocity(&state.linear_velocity, &state.angular_velocity)?;
                check::pose(["position", "rotation"], &state.pose, MAX_COORDINATE)?;
            }
            Command::StepWith(answers @ Answers { pushes, .. }) => {
                answers.check()?;
                pushes.bodies.iter().try_for_each(|&key| self.body(BodyId::from_bits(key)).map(drop))?;
            }
            Command::SetKind { body, kind } => {
                let body = self.body(*body)?;
                body.colliders().try_for_each(|collider| collider.desc().check(*kind))?;
                if *kind == BodyKind::Dynamic {
                    body.mass_source().check(body.colliders().map(|collider| collider.desc()))?;
                }
            }
            Command::SetBehaviour { body, behaviour } => {
                self.bodies.find(*body)?;
                behaviour.check()?;
            }
            Command::SetMass { body, mass } => {
                mass.check(self.body(*body)?.colliders().map(|collider| collider.desc()))?
            }
            Command::Drive { body, target, drive } => {
                if self.bodies[self.bodies.find(*body)?].kind != BodyKind::Kinematic {
                    return Err(Error::NotKinematic);
                }
                check::pose(["target position", "target rotation"], target, MAX_COORDINATE)?;
                drive.check()?;
            }
            Command::ApplyAngularImpulse { body, impulse } => {
                self.bodies.find(*body)?;
                check::vector("angular impulse", impulse, MAX_LOAD)?;
            }
            Command::SetCollider { collider, desc } => {
                let collider = self.colliders.find(*collider)?;
                desc.check(self.bodies[self.colliders[collider].body].given)?;
                self.check_mass(self.colliders[collider].body, Some(collider), Some(desc))?;
            }
            Command::EditHeightField { collider, edit } => {
                self.height_field(self.colliders.find(*collider)?)?.check_edit(edit)?;
            }
            Command::SetGroupsCollide { .. } => {}
            Command::SetBodiesCollide { bodies: [a, b], .. } => {
                if self.bodies.find(*a)? == self.bodies.find(*b)? {
                    return Err(Error::SelfPair);
                }
            }
            Command::SetMeasuredPair { measured, .. } => measured.unwrap_or_default().check()?,
            Command::AddField(field) => field.check(MAX_COORDINATE)?,
            Command::SetField { field, value } => self.field(*field).and(value.check(MAX_COORDINATE))?,
            Command::RemoveField(field) => drop(self.field(*field)?),
            Command::ApplyLaw { field, memory, loads } => {
                let Field::Law(_) = self.field(*field)? else { return Err(Error::NotLaw) };
                check_memory(memory)?;
                loads.iter().try_for_each(|Load { body, force, torque }| self.check_load(*body, force, torque))?;
            }
            Command::Explode(blast) => blast.check()?,
            Command::SetAir(air) => air.check()?,
            Command::ShiftOrigin(origin) => self.check_origin(origin)?,
        }
        self.check_links([command])
    }

    fn check_load(&self, body: BodyId, force: &Vector, torque: &Vector) -> Result<(), Error> {
        self.bodies.find(body)?;
        check::vector("force", force, MAX_LOAD)?;
        Ok(check::vector("torque", torque, MAX_LOAD)?)
    }

    /// Checks that all that some commands add would fit.
    pub(crate) fn check_room<'a>(&self, commands: impl IntoIterator<Item = &'a Command>) -> Result<(), Error> {
        let [mut bodies, mut colliders, mut joints, mut fields] =
            [self.bodies.len(), self.colliders.len(), self.joints.len(), self.fields.len()].map(|count| count as usize);
        let fits = |what: &'static str, count: &mut usize, more: usize, most: usize| {
            *count += more;
            check::between(what, *count as f64, 0.0, most as f64)
        };
        for command in commands {
            match command {
                Command::AddBody(desc) => {
                    fits("number of bodies", &mut bodies, 1, MAX_OBJECTS)?;
                    fits("number of colliders", &mut colliders, desc.colliders.len(), MAX_OBJECTS)?;
                }
                Command::AddCollider { .. } => fits("number of colliders", &mut colliders, 1, MAX_OBJECTS)?,
                Command::AddJoint(_) => fits("number of joints", &mut joints, 1, MAX_OBJECTS)?,
                Command::AddField(_) => fits("number of fields", &mut fields, 1, MAX_FIELDS)?,
                Command::SetGroupsCollide { groups: [a, b], collide: false } if self.groups_collide(a, b) => {
                    fits("number of group rules", &mut self.rules.parted.len(), 1, MAX_RULES)?;
                }
                Command::SetMeasuredPair { materials, measured: Some(_) }
                    if self.rules.measured.get(*materials).is_none() =>
                {
                    fits("number of measured pairs", &mut self.rules.measured.iter().len(), 1, MAX_RULES)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Checks that all of another world would fit.
    pub(crate) fn check_room_for(&self, more: &Counts) -> Result<(), Error> {
        let own = self.counts();
        let most = (own.bodies + more.bodies).max(own.colliders + more.colliders).max(own.joints + more.joints);
        Ok(check::between("number of bodies, colliders or joints", most as f64, 0.0, MAX_OBJECTS as f64)?)
    }

    /// Checks the mass that a body would have `without` one collider and `with` another.
    pub(crate) fn check_mass(&self, body: u32, without: Option<u32>, with: Option<&ColliderDesc>) -> Result<(), Error> {
        let body = &self.bodies[body];
        if body.given == BodyKind::Dynamic {
            let kept = body.colliders.iter(&self.colliders).filter(|&index| Some(index) != without);
            body.mass.check(kept.map(|index| &self.colliders[index].desc).chain(with))?;
        }
        Ok(())
    }
}
