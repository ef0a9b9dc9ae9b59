//! Adds a scene to a world.

use crate::error::Fault;
use crate::{ImportError, Scene};
use heft3d::math::{check, unit};
use heft3d::rigid::limits::{MAX_COORDINATE, MAX_OBJECTS};
use heft3d::rigid::{Counts, JointFrames};
use heft3d::state::with_strict_floats;
use heft3d::{BodyId, ColliderId, JointId, Pose, Settings, World};
use std::collections::BTreeMap;

/// The ids of one copy of a [`Scene`], by the file's names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instance {
    /// Its bodies, and the limbs of its ragdolls. Each has this name in the world too.
    pub bodies: BTreeMap<String, BodyId>,
    /// Its colliders and triggers.
    pub colliders: BTreeMap<String, ColliderId>,
    /// Its joints.
    pub joints: BTreeMap<String, JointId>,
    /// Its ragdolls, by the name of each [`Figure`](crate::Figure).
    #[cfg(feature = "gltf")]
    pub ragdolls: BTreeMap<String, heft3d::RagdollId>,
    /// Its vehicles, by the name of each chassis.
    #[cfg(feature = "gltf")]
    pub vehicles: BTreeMap<String, heft3d::VehicleId>,
}

impl Scene {
    /// A new world with the scene and its gravity.
    pub fn to_world(&self) -> Result<(World, Instance), ImportError> {
        let build = || {
            let mut world = World::new(Settings::default().gravity(self.gravity())).map_err(Fault::new)?;
            self.build(&mut world, &Pose::identity()).map(|instance| (world, instance))
        };
        with_strict_floats(build).map_err(|fault| ImportError::new(&self.file, fault))
    }

    /// Adds a copy, whose origin is at `pose`. It goes through the world's own calls, so it is journalled like them.
    ///
    /// # Errors
    ///
    /// It would be out of range there, or the world has no room for it. The world is then as it was.
    pub fn add_to(&self, world: &mut World, pose: impl Into<Pose>) -> Result<Instance, ImportError> {
        let mut add = |pose: Pose| {
            check::pose(["position", "rotation"], &pose, MAX_COORDINATE).map_err(Fault::new)?;
            // A rehearsal costs what the scene does, where a checkpoint would cost what the world does.
            let (pose, mut rehearsal) = (unit(pose), World::default());
            self.build(&mut rehearsal, &pose)?;
            let [has, adds] = [&*world, &rehearsal].map(|world| {
                let Counts { bodies, colliders, joints, .. } = world.rigid().counts();
                [bodies, colliders, joints]
            });
            if has.iter().zip(adds).any(|(has, adds)| has + adds > MAX_OBJECTS) {
                return Err(Fault::new(format_args!(
                    "a world may have {MAX_OBJECTS} bodies, colliders and joints each"
                )));
            }
            self.build(world, &pose)
        };
        let pose = pose.into();
        with_strict_floats(|| add(pose)).map_err(|fault| ImportError::new(&self.file, fault))
    }

    fn build(&self, world: &mut World, pose: &Pose) -> Result<Instance, Fault> {
        self.part_groups(world)?;
        let mut instance = Instance::default();
        let ids = self.add_bodies(world, pose, &mut instance)?;
        for joint in &self.joints {
            let mut desc = joint.desc.clone();
            desc.bodies = joint.bodies.map(|end| end.map(|index| ids[index]));
            if let JointFrames::Local(frames) = &mut desc.frames {
                (0..2).filter(|&end| joint.bodies[end].is_none()).for_each(|end| frames[end] = pose * frames[end]);
            }
            let id = world.add_joint(desc).map_err(|cause| Fault::at(&joint.name, cause))?;
            instance.joints.insert(joint.name.clone(), id);
        }
        for &[a, b] in &self.parted_bodies {
            world.set_bodies_collide(ids[a], ids[b], false).map_err(|cause| Fault::at(self.bodies[a].name(), cause))?;
        }
        #[cfg(feature = "gltf")]
        self.add_riders(world, pose, &ids, &mut instance)?;
        // Their joints have woken them.
        for (_, &id) in self.bodies.iter().zip(&ids).filter(|(body, _)| body.desc.asleep) {
            if !world.body(id).map_err(Fault::new)?.is_asleep() {
                world.body_mut(id).map_err(Fault::new)?.sleep().map_err(Fault::new)?;
            }
        }
        Ok(instance)
    }

    /// All or none: the world may have no room for more rules.
    fn part_groups(&self, world: &mut World) -> Result<(), Fault> {
        let new: Vec<_> = self.parted_groups.iter().filter(|[a, b]| world.rigid().groups_collide(a, b)).collect();
        for (done, [a, b]) in new.iter().enumerate() {
            if let Err(cause) = world.set_groups_collide(a, b, false) {
                new[..done].iter().try_for_each(|[a, b]| world.set_groups_collide(a, b, true)).map_err(Fault::new)?;
                return Err(Fault::new(cause));
            }
        }
        Ok(())
    }

    fn add_bodies(&self, world: &mut World, pose: &Pose, instance: &mut Instance) -> Result<Vec<BodyId>, Fault> {
        let mut ids = Vec::with_capacity(self.bodies.len());
        for body in &self.bodies {
            let mut desc = body.desc.clone();
            desc.pose = pose * desc.pose;
            (desc.linear_velocity, desc.angular_velocity) = (pose * desc.linear_velocity, pose * desc.angular_velocity);
            let id = world.add_body(desc).map_err(|cause| Fault::at(body.name(), cause))?;
            let colliders = world.body(id).map_err(Fault::new)?.colliders().map(|collider| collider.id());
            instance.colliders.extend(body.collider_names.iter().cloned().zip(colliders));
            instance.bodies.insert(body.name().into(), id);
            ids.push(id);
        }
        Ok(ids)
    }

    #[cfg(feature = "gltf")]
    fn add_riders(&self, world: &mut World, pose: &Pose, ids: &[BodyId], instance: &mut Instance) -> Result<(), Fault> {
        for (chassis, desc) in &self.vehicles {
            let name = self.bodies[*chassis].name();
            let id = world.add_vehicle(ids[*chassis], desc.clone()).map_err(|cause| Fault::at(name, cause))?;
            instance.vehicles.insert(name.into(), id);
        }
        for figure in &self.figures {
            let mut desc = figure.ragdoll().clone();
            desc.pose = pose * desc.pose;
            let id = world.add_ragdoll(desc).map_err(|cause| Fault::at(figure.name(), cause))?;
            let (ragdoll, bones) = (world.ragdoll(id).map_err(Fault::new)?, figure.ragdoll().bones.iter().enumerate());
            instance
                .bodies
                .extend(bones.filter_map(|(index, bone)| Some((bone.name.to_string(), ragdoll.body(index)?))));
            instance.ragdolls.insert(figure.name().into(), id);
        }
        Ok(())
    }
}
