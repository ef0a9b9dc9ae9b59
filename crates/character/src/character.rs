//! All that is kept of one character. Its pose is its body's.

use crate::Physique;
use heft3d_math::Vector;
use heft3d_rigid::{BodyId, BodyKind, BodyRef, ColliderId, RigidWorld};
use heft3d_state::{Id, Kind, Record};

/// Names a character.
pub type CharacterId = Id<CharacterTag>;

/// What a [`CharacterId`] names.
pub enum CharacterTag {}

impl Kind for CharacterTag {
    const NAME: &'static str = "character";
}

/// Where a character touches something.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Contact {
    /// The body that it touches.
    pub body: BodyId,
    /// The collider that it touches.
    pub collider: ColliderId,
    /// The index of a compound's part, or of a triangle in the list that its mesh was built from.
    pub part: Option<u32>,
    /// On the collider, in the world.
    pub point: Vector,
    /// Of unit length, in the world, towards the character.
    pub normal: Vector,
}

#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Character {
    pub body: BodyId,
    pub collider: ColliderId,
    pub physique: Physique,
    pub crouching: bool,
    pub gait: Gait,
}

/// What a step reads and writes. Vectors are in the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
pub struct Gait {
    pub wish: Vector,
    /// What it was told to move by in the next step.
    pub shift: Vector,
    /// The speed of a jump that waits, and for how many more seconds it does.
    pub jump: Option<[f64; 2]>,
    /// What is left of the coyote window.
    pub grace: f64,
    /// As much of the wish as it has taken up.
    pub stride: Vector,
    /// What gravity, jumps and blows have given it; relative to the ground while it has one.
    pub drift: Vector,
    pub ground: Option<Contact>,
    pub ground_velocity: Vector,
    /// How far above its feet the ground is, as when it stands on the edge of a step.
    pub foothold: f64,
    /// The speed along gravity with which it bears on a dynamic ground.
    pub sink: f64,
    /// Whether a body that it pushed held it to under half its way.
    pub stalled: bool,
    pub wall: Option<Contact>,
    pub ceiling: Option<Contact>,
    pub squeezed: bool,
    /// The share of it that is under water.
    pub immersion: f64,
    /// Over the last step.
    pub velocity: Vector,
}

impl Default for Character {
    fn default() -> Self {
        let (body, collider) = (Id::from_bits(0), Id::from_bits(0));
        Self { body, collider, physique: Physique::default(), crouching: false, gait: Gait::default() }
    }
}

impl Character {
    /// Its body, unless that has been disabled or made of another kind, which suspends the character.
    pub fn active_body<'a>(&self, rigid: &'a RigidWorld) -> Option<BodyRef<'a>> {
        rigid.body(self.body).ok().filter(|body| body.is_enabled() && body.kind() == BodyKind::Kinematic)
    }
}

impl Gait {
    pub fn contacts(&mut self) -> impl Iterator<Item = &mut Contact> {
        [&mut self.ground, &mut self.wall, &mut self.ceiling].into_iter().flatten()
    }
}
