//! What acts on bodies from a distance: gravity that differs from place to place, the air, and a game's own laws.

mod feel;
mod law;

pub use law::{Load, Loads};

use crate::Error;
use crate::limits::{MAX_COORDINATE, MAX_GRAVITY, MAX_MEMORY};
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::{Pose, Rotation, Vector, check};
use heft3d_state::{Digest, Hasher, Record};
use std::sync::Arc;

/// Something that acts on dynamic bodies from a distance. Attractors and zones convert to one.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Field {
    /// Gravity towards a point.
    Attractor(Attractor),
    /// Gravity within a shape.
    Zone(Zone),
    /// What a game's own force law remembers. See [`apply_law`](crate::RigidWorld::apply_law).
    Law(Arc<[f64]>),
}

impl Default for Field {
    fn default() -> Self {
        Self::law([])
    }
}

/// Gravity towards a point.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Attractor {
    /// The point, in the world.
    pub centre: Vector,
    /// The acceleration at `radius`, in m/s². A negative one repels.
    pub strength: f64,
    /// Within this the pull fades to nothing at the centre, as inside a planet.
    pub radius: f64,
    /// How the pull weakens outside `radius`.
    pub falloff: Falloff,
    /// It has no effect beyond this. It may be infinite.
    pub range: f64,
}

/// How an [`Attractor`] weakens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum Falloff {
    /// Not at all.
    Constant,
    /// Evenly, to nothing at its range.
    Linear,
    /// As Newton's gravity.
    InverseSquare,
}

/// Gravity for the bodies whose centres of mass are in a shape.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Zone {
    /// Convex, a compound or a plane.
    pub shape: Shape,
    /// In the world.
    pub pose: Pose,
    /// In world axes, in m/s².
    pub gravity: Vector,
    /// With a priority it replaces the world's gravity, and zones of lower priority or, at the same, of lower id.
    /// Without one it is added.
    pub priority: Option<i32>,
}

impl Digest for Zone {
    fn feed(&self, hasher: &mut Hasher) {
        let Self { shape, pose, gravity, priority } = self;
        ((shape.content_hash(), *pose), (*gravity, *priority)).feed(hasher);
    }
}

impl Attractor {
    /// A pull of `strength` m/s² at `radius` from `centre`, by the inverse square law and without end.
    pub fn new(centre: impl Into<Vector>, strength: f64, radius: f64) -> Self {
        Self { centre: centre.into(), strength, radius, falloff: Falloff::InverseSquare, range: f64::INFINITY }
    }

    /// Sets how it weakens, and where it ends.
    #[must_use]
    pub fn falloff(mut self, falloff: Falloff, range: f64) -> Self {
        (self.falloff, self.range) = (falloff, range);
        self
    }
}

impl Zone {
    /// `shape` at the origin, in which `gravity` is added to the rest, in m/s² and world axes.
    pub fn new(shape: Shape, gravity: impl Into<Vector>) -> Self {
        Self { shape, pose: Pose::identity(), gravity: gravity.into(), priority: None }
    }

    /// Sets the position.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets the rotation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Has it replace the world's gravity, and that of zones of lower [`priority`](Self::priority).
    #[must_use]
    pub fn replacing(mut self, priority: i32) -> Self {
        self.priority = Some(priority);
        self
    }
}

impl From<Attractor> for Field {
    fn from(attractor: Attractor) -> Self {
        Self::Attractor(attractor)
    }
}

impl From<Zone> for Field {
    fn from(zone: Zone) -> Self {
        Self::Zone(zone)
    }
}

impl Field {
    /// A law that starts with this memory.
    pub fn law(memory: impl Into<Arc<[f64]>>) -> Self {
        Self::Law(memory.into())
    }

    /// `farthest` bounds its coordinates.
    pub(crate) fn check(&self, farthest: f64) -> Result<(), Error> {
        match self {
            Self::Attractor(Attractor { centre, strength, radius, falloff: _, range }) => {
                check::vector("attractor centre", centre, farthest)?;
                check::between("attractor strength", *strength, -MAX_GRAVITY, MAX_GRAVITY)?;
                check::between("attractor radius", *radius, 1e-6, MAX_COORDINATE)?;
                check::between("attractor range", *range, *radius, f64::INFINITY)?;
            }
            Self::Zone(Zone { shape, pose, gravity, priority: _ }) => {
                shape.check()?;
                check::pose(["zone position", "zone rotation"], pose, farthest)?;
                check::vector("zone gravity", gravity, MAX_GRAVITY)?;
                if !shape.has_volume() && shape.view() != ShapeView::Plane {
                    return Err(Error::NoInside);
                }
            }
            Self::Law(memory) => check_memory(memory)?,
        }
        Ok(())
    }
}

pub fn check_memory(memory: &[f64]) -> Result<(), Error> {
    check::between("length of a law's memory", memory.len() as f64, 0.0, MAX_MEMORY as f64)?;
    Ok(memory.iter().try_for_each(|&number| check::between("a law's memory", number, f64::MIN, f64::MAX))?)
}
