//! Convex parts as one shape.

use crate::shape::Kind;
use crate::tree::Tree;
use crate::{MassProperties, Shape, ShapeError, extent, hash};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, check};
use std::fmt;

/// A shape within a [`Compound`]. A [`Shape`] converts to one at the origin.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// Convex, or another compound.
    pub shape: Shape,
    /// In the compound's frame.
    pub pose: Pose,
    /// In kg/m³. Without one, it has that of the whole.
    pub density: Option<f64>,
}

impl From<Shape> for Part {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl Part {
    /// `shape` at the origin.
    pub fn new(shape: Shape) -> Self {
        Self { shape, pose: Pose::identity(), density: None }
    }

    /// Sets its position in the compound's frame.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation in the compound's frame.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets its density, in kg/m³.
    #[must_use]
    pub fn density(self, density: f64) -> Self {
        Self { density: Some(density), ..self }
    }

    fn check(&self) -> Result<(), ShapeError> {
        self.shape.check()?;
        check::pose(["part position", "part rotation"], &self.pose, Shape::MAX_SIZE)?;
        check::between("part density", self.density.unwrap_or(0.0), 0.0, Shape::MAX_DENSITY)?;
        if self.shape.has_volume() { Ok(()) } else { Err(ShapeError::NotConvex) }
    }

    fn words(&self) -> impl Iterator<Item = u64> {
        let numbers = self.pose.translation.vector.iter().chain(&self.pose.rotation.coords).copied();
        numbers.chain([self.density.unwrap_or(-1.0)]).map(hash::bits).chain([self.shape.content_hash()])
    }
}

/// Convex parts, made by [`Shape::compound`].
pub struct Compound {
    parts: Vec<Part>,
    pub(crate) tree: Tree,
    pub(crate) hash: u64,
    pub(crate) bounds: [Vector; 2],
    /// That of its thinnest part.
    pub(crate) thickness: f64,
    pub(crate) is_round: bool,
    /// Of the parts that have a density, and of the others at unit density.
    pub(crate) masses: [MassProperties; 2],
}

impl Compound {
    /// The most parts, with those of nested compounds.
    pub const MAX_PARTS: usize = 1 << 16;

    /// Its parts in the caller's order, each nested compound replaced by its own parts.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    pub(crate) fn new(given: impl Iterator<Item = Part>) -> Result<Self, ShapeError> {
        let mut parts = Vec::new();
        for part in given {
            part.check()?;
            match &part.shape.0 {
                Kind::Compound(inner) => parts.extend(inner.parts.iter().map(|inner| Part {
                    shape: inner.shape.clone(),
                    pose: heft3d_math::unit(part.pose) * inner.pose,
                    density: inner.density.or(part.density),
                })),
                _ => parts.push(part),
            }
            check::between("number of parts", parts.len() as f64, 1.0, Self::MAX_PARTS as f64)?;
        }
        check::between("number of parts", parts.len() as f64, 1.0, Self::MAX_PARTS as f64)?;
        parts.iter_mut().for_each(|part| part.pose = heft3d_math::unit(part.pose));
        parts.iter().try_for_each(Part::check)?;

        let boxes: Vec<_> = parts.iter().map(|part| part.shape.bounds(&part.pose)).collect();
        let (bounds, mut masses) = (extent::around(boxes.as_flattened()), [MassProperties::default(); 2]);
        for Part { shape, pose, density } in &parts {
            let sum = &mut masses[usize::from(density.is_none())];
            *sum = *sum + shape.mass_properties(density.unwrap_or(1.0)).transformed(pose);
        }
        Ok(Self {
            tree: Tree::new(boxes.into_iter(), &bounds),
            hash: hash::of_words(0, parts.iter().flat_map(Part::words)),
            thickness: parts.iter().map(|part| part.shape.thickness()).fold(f64::INFINITY, Real::lesser),
            is_round: parts.iter().any(|part| part.shape.is_round()),
            parts,
            bounds,
            masses,
        })
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash && self.parts == other.parts
    }
}

impl fmt::Debug for Compound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compound").field("parts", &self.parts.len()).finish()
    }
}
