//! A character, to read and to change.

use crate::character::Character;
use crate::{CharacterId, Characters, Command, Contact, Error, Physique};
use heft3d_math::{Pose, Rotation, Vector, check, pose, rotation_between};
use heft3d_rigid::internal::Carries;
use heft3d_rigid::{BodyId, BodyRef, ColliderId, MaterialId, RigidWorld};
use heft3d_state::with_strict_floats;
use std::fmt;

/// A character, to read. Vectors are in the world's axes.
#[derive(Clone, Copy)]
pub struct CharacterRef<'a> {
    pub(crate) id: CharacterId,
    pub(crate) own: &'a Character,
    pub(crate) body: BodyRef<'a>,
    pub(crate) rigid: &'a RigidWorld,
}

impl CharacterRef<'_> {
    /// Its id.
    pub fn id(&self) -> CharacterId {
        self.id
    }

    /// The kinematic body by which sensors, queries and other bodies know it. Its origin is at the feet.
    pub fn body(&self) -> BodyId {
        self.own.body
    }

    /// Its body's collider, whose layers, group and surface may be edited like any other's.
    pub fn collider(&self) -> ColliderId {
        self.own.collider
    }

    /// Its size, and how it moves.
    pub fn physique(&self) -> Physique {
        self.own.physique
    }

    /// The position of its feet and its rotation, in the world.
    pub fn pose(&self) -> Pose {
        self.body.pose()
    }

    /// The position of its feet.
    pub fn position(&self) -> Vector {
        self.body.position()
    }

    /// Its orientation.
    pub fn rotation(&self) -> Rotation {
        self.body.rotation()
    }

    /// Its own y axis, in the world.
    pub fn up(&self) -> Vector {
        self.rotation() * Vector::y()
    }

    /// Whether it is crouching.
    pub fn is_crouching(&self) -> bool {
        self.own.crouching
    }

    /// Whether it has ground under it that it can stand on.
    pub fn is_grounded(&self) -> bool {
        self.ground().is_some()
    }

    /// What it stands on. On the edge of a step, the normal is one that it could walk on.
    pub fn ground(&self) -> Option<Contact> {
        self.unless_removed(self.own.gait.ground)
    }

    /// What the ground is made of where it stands.
    pub fn ground_material(&self) -> Option<MaterialId> {
        let ground = self.ground()?;
        Some(self.rigid.collider(ground.collider).ok()?.desc().surface_of(ground.part).material)
    }

    /// The wall, or slope too steep to stand on, that it met in the last step.
    pub fn wall(&self) -> Option<Contact> {
        self.unless_removed(self.own.gait.wall)
    }

    /// What its head met in the last step.
    pub fn ceiling(&self) -> Option<Contact> {
        self.unless_removed(self.own.gait.ceiling)
    }

    /// Whether the last step could not get it out of something, as when a door shuts on it.
    pub fn is_squeezed(&self) -> bool {
        self.own.gait.squeezed
    }

    /// The share of it that is under water, from 0 to 1.
    pub fn immersion(&self) -> f64 {
        self.own.gait.immersion
    }

    /// Whether it is off the ground, with water bearing its weight.
    pub fn is_swimming(&self) -> bool {
        !self.is_grounded() && self.own.physique.swims_at(self.own.gait.immersion)
    }

    /// The velocity that it was last told to [walk](CharacterMut::walk) at, in m/s.
    pub fn wished_velocity(&self) -> Vector {
        self.own.gait.wish
    }

    /// How it would move if no wall stopped it, in m/s: its walk, its fall or skid, and the ground's velocity.
    pub fn intended_velocity(&self) -> Vector {
        self.own.gait.stride + self.own.gait.drift + self.own.gait.ground_velocity
    }

    /// How far it really went in the last step, over the step's length, in m/s.
    pub fn actual_velocity(&self) -> Vector {
        self.own.gait.velocity
    }

    /// The velocity with which a platform or a conveyor carries it, in m/s. Subtract it from the
    /// [actual one](Self::actual_velocity) to drive a walk cycle.
    pub fn ground_velocity(&self) -> Vector {
        self.own.gait.ground_velocity
    }

    fn unless_removed(&self, contact: Option<Contact>) -> Option<Contact> {
        contact.filter(|contact| self.rigid.collider(contact.collider).is_ok())
    }
}

/// A character, to steer or change. Each method sends one [`Command`]. Vectors are in the world's axes.
pub struct CharacterMut<'a> {
    host: &'a mut dyn Carries<Characters>,
    character: CharacterId,
}

impl<'a> CharacterMut<'a> {
    #[doc(hidden)]
    pub fn new(host: &'a mut dyn Carries<Characters>, character: CharacterId) -> Result<Self, Error> {
        host.rider().get(host.rigid(), character)?;
        Ok(Self { host, character })
    }

    fn send(&mut self, command: Command) -> Result<(), Error> {
        self.host.apply_rider(command).map(drop)
    }

    fn read(&self) -> Result<CharacterRef<'_>, Error> {
        self.host.rider().get(self.host.rigid(), self.character)
    }

    /// Has it walk at this velocity, in m/s, until it is told another. The part along its up counts only as it swims.
    pub fn walk(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::Walk { character: self.character, velocity: velocity.into() })
    }

    /// Has it go this much farther in the next step, as far as it can. An upward part takes it off the ground.
    pub fn move_by(&mut self, displacement: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::MoveBy { character: self.character, displacement: displacement.into() })
    }

    /// Has it jump at this speed, in m/s, if it has ground within its coyote window or finds some within its jump buffer.
    ///
    /// A speed of √(2 g h) takes it to the height h.
    pub fn jump(&mut self, speed: f64) -> Result<(), Error> {
        self.send(Command::Jump { character: self.character, speed })
    }

    /// Throws it: this velocity, in m/s, replaces that of its fall or skid, on the ground or off it. Its walk goes on.
    pub fn launch(&mut self, velocity: impl Into<Vector>) -> Result<(), Error> {
        self.send(Command::Launch { character: self.character, velocity: velocity.into() })
    }

    /// Ends its walk, its fall or skid, and any move or jump that waits.
    pub fn stop(&mut self) -> Result<(), Error> {
        self.send(Command::Stop(self.character))
    }

    /// Shrinks it to its crouch height at once. Its feet stay where they are.
    pub fn crouch(&mut self) -> Result<(), Error> {
        self.send(Command::Crouch(self.character))
    }

    /// Has it stand up if there is room, and tells whether it now stands.
    pub fn stand(&mut self) -> Result<bool, Error> {
        self.send(Command::Stand(self.character))?;
        Ok(!self.read()?.is_crouching())
    }

    /// Moves its feet there at once, through anything in the way. It keeps its velocity, and feels for the ground.
    pub fn set_position(&mut self, position: impl Into<Vector>) -> Result<(), Error> {
        self.set_pose(pose(position, self.read()?.rotation()))
    }

    /// Turns it about its feet, to face another way or to have another up.
    pub fn set_rotation(&mut self, rotation: impl Into<Rotation>) -> Result<(), Error> {
        self.set_pose(pose(self.read()?.position(), rotation))
    }

    /// Turns it by the least that makes this direction its up.
    pub fn set_up(&mut self, direction: impl Into<Vector>) -> Result<(), Error> {
        let (direction, now) = (direction.into(), self.read()?);
        check::between("length of up", direction.norm(), 1e-100, 1e100)?;
        self.set_rotation(with_strict_floats(|| rotation_between(now.up(), direction) * now.rotation()))
    }

    fn set_pose(&mut self, pose: Pose) -> Result<(), Error> {
        self.send(Command::SetPose { character: self.character, pose })
    }

    /// Changes its size, or how it moves. If it grows into something, the next step pushes it out.
    pub fn edit_physique(&mut self, edit: impl FnOnce(&mut Physique)) -> Result<(), Error> {
        let mut physique = self.read()?.physique();
        edit(&mut physique);
        self.send(Command::SetPhysique { character: self.character, physique })
    }
}

impl fmt::Debug for CharacterRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CharacterRef").field(&self.id).finish()
    }
}

impl fmt::Debug for CharacterMut<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CharacterMut").field(&self.character).finish()
    }
}
