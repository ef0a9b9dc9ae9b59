//! One soft body, to read and to change.

use crate::body::{Body, normals};
use crate::shape::sextuple_volume;
use crate::{Command, Edit, Error, Kind, Properties, SoftId, SoftShape, Softs, Touch};
use heft3d_math::{Pose, Rotation, Vector};
use heft3d_sibling::internal::Holds;
use std::fmt;

/// A soft body, to read. Whatever is by vertex is in the order of its shape's own.
#[derive(Clone, Copy)]
pub struct SoftRef<'a> {
    pub(crate) id: SoftId,
    pub(crate) body: &'a Body,
}

impl fmt::Debug for SoftRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SoftRef").field(&self.id).finish()
    }
}

/// A straight piece of a rope.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Segment {
    /// The vertex that it starts at. It ends at the next.
    pub vertex: u32,
    /// Its middle in the world, and an orientation that has y along it and turns as it twists.
    pub pose: Pose,
    /// From end to end.
    pub length: f64,
    /// In newtons, in the last substep; negative in compression.
    pub tension: f64,
}

impl<'a> SoftRef<'a> {
    /// Its id.
    pub fn id(&self) -> SoftId {
        self.id
    }

    /// Its name.
    pub fn name(&self) -> Option<&'a str> {
        self.body.name.as_deref()
    }

    /// Its shape at rest, which has its triangles. Tearing replaces it.
    pub fn shape(&self) -> &'a SoftShape {
        &self.body.shape.0
    }

    /// What can be changed about it.
    pub fn properties(&self) -> Properties {
        self.body.properties
    }

    /// Whether it is cosmetic.
    pub fn is_cosmetic(&self) -> bool {
        crate::id::is_cosmetic(self.id)
    }

    /// Whether it sleeps.
    pub fn is_asleep(&self) -> bool {
        self.body.asleep
    }

    /// Whether its numbers went wrong. It then stays where it is, and meets and holds nothing, until a call wakes it.
    pub fn is_set_aside(&self) -> bool {
        self.body.aside
    }

    /// What it touches, and the sensors that it is in.
    pub fn touches(&self) -> &'a [Touch] {
        if self.is_cosmetic() { &[] } else { &self.body.touches }
    }

    /// Where a vertex is, in the world.
    pub fn position(&self, vertex: u32) -> Result<Vector, Error> {
        Ok(self.body.positions[self.body.point(vertex)? as usize])
    }

    /// Whether a vertex is pinned.
    pub fn is_pinned(&self, vertex: u32) -> Result<bool, Error> {
        Ok(self.body.find_pin(self.body.point(vertex)?).is_ok())
    }

    fn points(&self) -> impl ExactSizeIterator<Item = usize> + use<'a> {
        self.body.form().mesh.point_of.iter().map(|&point| point as usize)
    }

    /// Where each vertex is, in the world.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        let body = self.body;
        self.points().map(|point| body.positions[point])
    }

    /// The velocity of each vertex, in m/s.
    pub fn velocities(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        let body = self.body;
        self.points().map(|point| body.velocities[point].widen())
    }

    /// The unit normal at each vertex, which welded ones share. It is zero on a rope and inside a volume.
    pub fn normals(&self) -> impl ExactSizeIterator<Item = Vector> + use<'a> {
        let normals = normals(&self.body.form().layout.facets.corners, &self.body.positions);
        self.points().map(move |point| normals[point])
    }

    /// Each segment of a rope.
    pub fn segments(&self) -> impl Iterator<Item = Segment> + use<'a> {
        let body = self.body;
        let starts = body.form().mesh.segment_starts();
        starts.zip(&body.links).map(|(vertex, link)| {
            let [from, to] = [0, 1].map(|end| body.positions[vertex as usize + end]);
            let pose = heft3d_math::pose((from + to) * 0.5, Rotation::new_normalize(*link.turn.widen()));
            Segment { vertex, pose, length: (to - from).norm(), tension: link.tension.into() }
        })
    }

    /// Its mass, in kg.
    pub fn mass(&self) -> f64 {
        self.body.mass()
    }

    fn mean(&self, of_point: impl Fn(usize) -> Vector) -> Vector {
        let each = (0..self.body.positions.len()).map(|point| of_point(point) * self.body.mass_of(point));
        each.sum::<Vector>() / self.mass()
    }

    /// Its centre of mass, in the world.
    pub fn centre_of_mass(&self) -> Vector {
        self.mean(|point| self.body.positions[point])
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn linear_velocity(&self) -> Vector {
        self.mean(|point| self.body.velocities[point].widen())
    }

    /// The lowest and the highest corner of the box round its vertices.
    pub fn bounds(&self) -> [Vector; 2] {
        self.body.extent.bounds
    }

    /// What a volume fills or a closed cloth holds, in m³; otherwise zero.
    pub fn volume(&self) -> f64 {
        let layout = &self.body.form().layout;
        if layout.enclosed == 0.0 && self.shape().kind() != Kind::Volume {
            return 0.0;
        }
        let cone =
            |&[a, b, c]: &[u32; 3]| sextuple_volume([0, a, b, c].map(|point| self.body.positions[point as usize]));
        layout.facets.corners.iter().map(cone).sum::<f64>() / 6.0_f64.copysign(layout.enclosed)
    }
}

/// A soft body, to change. Each call that changes anything wakes it.
pub struct SoftMut<'a> {
    world: &'a mut dyn Holds<Softs>,
    id: SoftId,
}

impl fmt::Debug for SoftMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SoftMut").field(&self.id).finish()
    }
}

impl<'a> SoftMut<'a> {
    #[doc(hidden)]
    pub fn of(world: &'a mut dyn Holds<Softs>, id: SoftId) -> Result<Self, Error> {
        world.held().get(id)?;
        Ok(Self { world, id })
    }

    fn edit(&mut self, edit: Edit) -> Result<(), Error> {
        self.world.apply_held(Command::Edit(self.id, edit)).map(drop)
    }

    /// Replaces its properties.
    pub fn set_properties(&mut self, properties: Properties) -> Result<(), Error> {
        self.edit(Edit::SetProperties(properties))
    }

    /// Changes some of its properties.
    pub fn edit_properties(&mut self, edit: impl FnOnce(&mut Properties)) -> Result<(), Error> {
        let mut properties = self.world.held().get(self.id)?.properties();
        edit(&mut properties);
        self.set_properties(properties)
    }

    /// Holds a vertex where it is.
    pub fn pin(&mut self, vertex: u32) -> Result<(), Error> {
        self.edit(Edit::Pin(vertex))
    }

    /// Pins a vertex if it is free, and carries it to a place in the world through the next step.
    pub fn move_pin(&mut self, vertex: u32, to: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::MovePin(vertex, to.into()))
    }

    /// Lets a vertex go, with the velocity that it has.
    pub fn unpin(&mut self, vertex: u32) -> Result<(), Error> {
        self.edit(Edit::Unpin(vertex))
    }

    /// Puts every vertex at rest at a place in the world, the pinned ones too. Of welded ones, the first counts.
    pub fn set_positions(&mut self, positions: impl IntoIterator<Item = impl Into<Vector>>) -> Result<(), Error> {
        self.edit(Edit::SetPositions(positions.into_iter().map(Into::into).collect()))
    }

    /// Gives every vertex one velocity, in m/s.
    pub fn set_velocity(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::SetVelocity(velocity.into()))
    }

    /// Gives each vertex a velocity of its own, in m/s. Of welded ones, the first counts.
    pub fn set_velocities(&mut self, velocities: impl IntoIterator<Item = impl Into<Vector>>) -> Result<(), Error> {
        self.edit(Edit::SetVelocities(velocities.into_iter().map(Into::into).collect()))
    }

    /// Turns it about the world's origin and then moves it, at once, with its pins, its bones and its velocities.
    pub fn transform(&mut self, by: impl Into<Pose>) -> Result<(), Error> {
        self.edit(Edit::Transform(by.into()))
    }

    /// Spreads a force, in newtons, over its mass for the next step.
    pub fn apply_force(&mut self, force: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::ApplyForce(force.into()))
    }

    /// Spreads an impulse, in N s, over its mass.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::ApplyImpulse(impulse.into()))
    }

    /// Gives one vertex an impulse, in N s.
    pub fn apply_impulse_at(&mut self, vertex: u32, impulse: impl Into<Vector>) -> Result<(), Error> {
        self.edit(Edit::ApplyImpulseAt(vertex, impulse.into()))
    }

    /// Has its skeleton go to these poses in the world through the next step.
    pub fn follow_bones(&mut self, bones: &[Pose]) -> Result<(), Error> {
        self.edit(Edit::FollowBones(bones.to_vec()))
    }

    /// Puts its skeleton at these poses in the world at once, and its vertices at rest where that carries them, as
    /// after a teleport.
    pub fn snap_to_bones(&mut self, bones: &[Pose]) -> Result<(), Error> {
        self.edit(Edit::SnapToBones(bones.to_vec()))
    }

    /// Cuts a cloth or a rope at these vertices, and lets go of what holds it there. Vertices keep their numbers.
    ///
    /// A cloth loses their triangles, though never its last, and a vertex that is left with none follows one at the rim of the hole.
    /// A rope parts beside each, unless that would leave a strand with no segment.
    pub fn cut(&mut self, vertices: impl IntoIterator<Item = u32>) -> Result<(), Error> {
        self.edit(Edit::Cut(vertices.into_iter().collect()))
    }

    /// Wakes it.
    pub fn wake(&mut self) -> Result<(), Error> {
        self.edit(Edit::Wake)
    }
}

/// Gives a world that [`Holds`] soft bodies the calls for them. An `Error` that converts from this crate's must be in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! soft_calls {
    ($world:ty) => {
        impl $world {
            pub(crate) fn held_softs(&self) -> &$crate::internal::Softs {
                $crate::internal::Holds::<$crate::internal::Softs>::held(self)
            }

            fn send_to_softs(&mut self, command: $crate::Command) -> Result<$crate::Outcome, Error> {
                $crate::internal::Holds::<$crate::internal::Softs>::apply_held(self, command).map_err(Into::into)
            }

            /// Every soft body, the cosmetic ones last.
            pub fn softs(&self) -> impl Iterator<Item = $crate::SoftRef<'_>> {
                self.held_softs().iter()
            }

            /// Starts a question about the soft bodies: a cast, an overlap or a closest point.
            pub fn soft_query(&self) -> $crate::SoftQuery<'_> {
                self.held_softs().query()
            }

            /// The description of a soft body's attachment. From its first step on, that has its point.
            pub fn attachment(&self, attachment: $crate::AttachmentId) -> Result<$crate::AttachmentDesc, Error> {
                self.held_softs().attachment(attachment).map_err(Into::into)
            }

            /// The mean force that an attachment put on its vertex in the last step that it was awake for, in newtons.
            pub fn attachment_force(&self, attachment: $crate::AttachmentId) -> Result<$crate::Vector, Error> {
                self.held_softs().attachment_force(attachment).map_err(Into::into)
            }

            /// The id of every attachment of a soft body.
            pub fn attachments(&self) -> impl Iterator<Item = $crate::AttachmentId> {
                self.held_softs().attachments()
            }

            /// One soft body, to read.
            pub fn soft(&self, soft: $crate::SoftId) -> Result<$crate::SoftRef<'_>, Error> {
                self.held_softs().get(soft).map_err(Into::into)
            }

            /// One soft body, to change.
            pub fn soft_mut(&mut self, soft: $crate::SoftId) -> Result<$crate::SoftMut<'_>, Error> {
                $crate::SoftMut::of(self, soft).map_err(Into::into)
            }

            /// Adds a cloth, a rope or a soft volume.
            pub fn add_soft(&mut self, desc: impl Into<$crate::SoftDesc>) -> Result<$crate::SoftId, Error> {
                match self.send_to_softs($crate::Command::Add(Box::new(desc.into())))? {
                    $crate::Outcome::Soft(soft) => Ok(soft),
                    _ => unreachable!("adding one gives its id"),
                }
            }

            /// Removes a soft body and its attachments.
            pub fn remove_soft(&mut self, soft: $crate::SoftId) -> Result<(), Error> {
                self.send_to_softs($crate::Command::Remove(soft)).map(drop)
            }

            /// Ties a vertex of a soft body to something.
            pub fn add_attachment(&mut self, desc: $crate::AttachmentDesc) -> Result<$crate::AttachmentId, Error> {
                match self.send_to_softs($crate::Command::AddAttachment(desc))? {
                    $crate::Outcome::Attachment(attachment) => Ok(attachment),
                    _ => unreachable!("making one gives its id"),
                }
            }

            /// Removes an attachment of a soft body.
            pub fn remove_attachment(&mut self, attachment: $crate::AttachmentId) -> Result<(), Error> {
                self.send_to_softs($crate::Command::RemoveAttachment(attachment)).map(drop)
            }

            /// Moves an attachment's place on the world or on its rigid body, as a hand that drags does. One between
            /// soft bodies has none.
            pub fn move_anchor(
                &mut self,
                attachment: $crate::AttachmentId,
                point: impl Into<$crate::Vector>,
            ) -> Result<(), Error> {
                self.send_to_softs($crate::Command::MoveAnchor(attachment, point.into())).map(drop)
            }
        }
    };
}
