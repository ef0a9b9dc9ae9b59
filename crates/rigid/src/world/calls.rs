//! The calls that change a world. Each sends one [`Command`](crate::Command).

/// Gives a `Host` those calls, which fail with the `Error` that is in scope. It needs a module to itself.
#[doc(hidden)]
#[macro_export]
macro_rules! rigid_calls {
    ($host:ty) => {
        use std::collections::BTreeMap;
        use $crate::internal::{Host as _, add_by_key};
        use $crate::{
            Air, Blast, BodyDesc, BodyId, BodyMut, ColliderDesc, ColliderId, Command, Field, FieldEdit, FieldId, Grab,
            JointDesc, JointId, Loads, MaterialId, Measured, RigidWorld, Row, Settings, Tensegrity, TensegrityParts,
            Vector,
        };

        #[allow(clippy::needless_question_mark, reason = "it converts, where the host has an error of its own")]
        impl $host {
            fn send(&mut self, command: Command) -> Result<(), Error> {
                Ok(self.apply_rigid(command).map(drop)?)
            }

            /// Changes how it steps. New gravity, or turning sleep off, wakes every body.
            pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
                self.send(Command::SetSettings(settings))
            }

            /// Adds a body with its colliders.
            pub fn add_body(&mut self, desc: BodyDesc) -> Result<BodyId, Error> {
                Ok(self.apply_rigid(Command::AddBody(desc))?.id())
            }

            /// Adds all of some bodies or none, in rising order of the caller's keys, and gives the id for each key.
            ///
            /// The order in which bodies are added decides their ids, and so the bits of what follows. Peers that come
            /// upon the same bodies in different orders, as with an ECS, stay in step by adding them this way.
            pub fn add_bodies<K: Ord>(
                &mut self,
                bodies: impl IntoIterator<Item = (K, BodyDesc)>,
            ) -> Result<BTreeMap<K, BodyId>, Error> {
                Ok(add_by_key(self, bodies, Command::AddBody)?)
            }

            /// Removes a body with its colliders and joints, and wakes what it held.
            pub fn remove_body(&mut self, body: BodyId) -> Result<(), Error> {
                self.send(Command::RemoveBody(body))
            }

            /// A body, to change.
            pub fn body_mut(&mut self, body: BodyId) -> Result<BodyMut<'_>, Error> {
                Ok(BodyMut::new(self, body)?)
            }

            /// Changes a collider's shape, pose, surface or filter. It keeps its id, and touches that still hold go on.
            pub fn edit_collider(
                &mut self,
                collider: ColliderId,
                edit: impl FnOnce(&mut ColliderDesc),
            ) -> Result<(), Error> {
                let mut desc = self.rigid().collider(collider)?.desc().clone();
                edit(&mut desc);
                self.send(Command::SetCollider { collider, desc })
            }

            /// Changes part of a collider's height field. What is over that part wakes, and rises if it would be
            /// buried.
            pub fn edit_height_field(&mut self, collider: ColliderId, edit: FieldEdit) -> Result<(), Error> {
                self.send(Command::EditHeightField { collider, edit })
            }

            /// Removes a collider, and works out its body's mass again.
            pub fn remove_collider(&mut self, collider: ColliderId) -> Result<(), Error> {
                self.send(Command::RemoveCollider(collider))
            }

            /// Adds a joint.
            pub fn add_joint(&mut self, desc: JointDesc) -> Result<JointId, Error> {
                Ok(self.apply_rigid(Command::AddJoint(desc.into()))?.id())
            }

            /// Adds joints in order of key, as [`add_bodies`](Self::add_bodies) does bodies.
            pub fn add_joints<K: Ord>(
                &mut self,
                joints: impl IntoIterator<Item = (K, JointDesc)>,
            ) -> Result<BTreeMap<K, JointId>, Error> {
                Ok(add_by_key(self, joints, |desc| Command::AddJoint(desc.into()))?)
            }

            /// Changes anything of a joint but its bodies, and wakes them if that makes a difference.
            ///
            /// `change` gets its present description. Unless its kind or frames are new, it keeps its count of turns.
            pub fn update_joint(
                &mut self,
                joint: JointId,
                change: impl FnOnce(JointDesc) -> JointDesc,
            ) -> Result<(), Error> {
                let desc = change(self.rigid().joint(joint)?.desc()).into();
                self.send(Command::SetJoint { joint, desc })
            }

            /// Poses the [articulation](Self::articulation) that `body` is in, in metres or radians. Its base stays,
            /// and its joints keep their speeds.
            pub fn set_joint_positions(&mut self, body: BodyId, positions: &[f64]) -> Result<(), Error> {
                self.send(Command::SetJointPositions { body, positions: positions.into() })
            }

            /// Sets the speeds of the joints of the [articulation](Self::articulation) that `body` is in, in m/s or
            /// rad/s. Its base keeps its velocity.
            pub fn set_joint_velocities(&mut self, body: BodyId, velocities: &[f64]) -> Result<(), Error> {
                self.send(Command::SetJointVelocities { body, velocities: velocities.into() })
            }

            /// Adds all the bodies and joints of a tensegrity, or none.
            pub fn add_tensegrity(&mut self, tensegrity: &Tensegrity) -> Result<TensegrityParts, Error> {
                Ok(tensegrity.add_to(self)?)
            }

            /// Removes a joint, and wakes what it held.
            pub fn remove_joint(&mut self, joint: JointId) -> Result<(), Error> {
                self.send(Command::RemoveJoint(joint))
            }

            /// Replaces the rows of a joint of kind `Rows`, and wakes its bodies if they sleep.
            ///
            /// Each row starts from the force of the one that had its place, so keep them in the same order. To let the
            /// bodies stay asleep, send no rows while they are.
            pub fn set_rows(&mut self, joint: JointId, rows: &[Row]) -> Result<(), Error> {
                self.send(Command::SetRows { joint, rows: rows.into() })
            }

            /// Says whether colliders of two named groups touch, as they do until told otherwise. The two may be one.
            ///
            /// A change visits every collider.
            pub fn set_groups_collide(&mut self, a: &str, b: &str, collide: bool) -> Result<(), Error> {
                self.send(Command::SetGroupsCollide { groups: [a.into(), b.into()], collide })
            }

            /// Keeps two bodies from touching or sensing each other, or lets them again.
            pub fn set_bodies_collide(&mut self, a: BodyId, b: BodyId, collide: bool) -> Result<(), Error> {
                self.send(Command::SetBodiesCollide { bodies: [a, b], collide })
            }

            /// Gives two materials figures of their own in place of the combine rules, or takes them away.
            ///
            /// A change visits every collider.
            pub fn set_measured_pair(
                &mut self,
                materials: [MaterialId; 2],
                measured: Option<Measured>,
            ) -> Result<(), Error> {
                self.send(Command::SetMeasuredPair { materials, measured })
            }

            /// Adds an attractor, a zone or a law, and wakes what it reaches.
            pub fn add_field(&mut self, field: impl Into<Field>) -> Result<FieldId, Error> {
                Ok(self.apply_rigid(Command::AddField(field.into()))?.id())
            }

            /// Replaces a field, and wakes what it reached or reaches.
            pub fn set_field(&mut self, field: FieldId, value: impl Into<Field>) -> Result<(), Error> {
                self.send(Command::SetField { field, value: value.into() })
            }

            /// Removes a field, and wakes what it reached.
            pub fn remove_field(&mut self, field: FieldId) -> Result<(), Error> {
                self.send(Command::RemoveField(field))
            }

            /// Asks a force law of your own for its loads in the next step. Call it before each step.
            ///
            /// `law` reads the world, and may change the memory that `field` keeps for it. That memory is saved and
            /// rewound, and the answers are journalled. If any is refused, none counts.
            pub fn apply_law(
                &mut self,
                field: FieldId,
                law: impl FnOnce(&RigidWorld, &mut Vec<f64>, &mut Loads),
            ) -> Result<(), Error> {
                Ok(Loads::ask(self, field, law)?)
            }

            /// Changes the air and its wind, and wakes the bodies that feel drag. That visits every body.
            pub fn set_air(&mut self, air: Air) -> Result<(), Error> {
                self.send(Command::SetAir(air))
            }

            /// Sets off an explosion. It acts at once, on all that the world holds.
            pub fn explode(&mut self, blast: Blast) -> Result<(), Error> {
                self.send(Command::Explode(blast))
            }

            /// Makes this point the origin, by subtracting it from every position. Nothing wakes.
            pub fn shift_origin(&mut self, origin: impl Into<Vector>) -> Result<(), Error> {
                self.send(Command::ShiftOrigin(origin.into()))
            }

            /// Takes hold of a dynamic body at a point in the world, as with a mouse.
            pub fn grab(&mut self, body: BodyId, point: impl Into<Vector>) -> Result<Grab, Error> {
                Ok(Grab::take(self, body, point.into())?)
            }

            /// Pulls the point that is held towards `target`. Call it before each step, until you release the body.
            pub fn move_grab(&mut self, grab: &Grab, target: impl Into<Vector>) -> Result<(), Error> {
                Ok(grab.pull(self, target.into())?)
            }

            /// Lets go of a body that was [grabbed](Self::grab).
            pub fn release(&mut self, grab: Grab) -> Result<(), Error> {
                self.remove_joint(grab.joint)
            }
        }
    };
}

use crate::Error;
rigid_calls!(RigidWorld);
