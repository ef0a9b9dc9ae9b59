//! The shapes, and how they are checked.

mod frustum;
mod make;
mod scale;
mod view;

pub(crate) use frustum::Frustum;
pub use view::ShapeView;

use crate::solid::Solid;
use crate::{Compound, HeightField, Hull, MassProperties, Mesh, ShapeError, hash};
use heft3d_math::{Vector, check};
use std::sync::Arc;

/// A solid or a surface, in a frame of its own. Clones share their data.
///
/// The simple shapes accept any numbers, so that descriptions can be chained: [`check`](Self::check) them before use.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Sphere { radius: f64 },
    Capsule { half_height: f64, radius: f64 },
    Cuboid { half: Vector },
    Frustum(Frustum),
    TaperedCapsule(Frustum),
    Rounded(Arc<Rounded>),
    Hull(Arc<Hull>),
    Plane,
    Mesh(Arc<Mesh>),
    HeightField(Arc<HeightField>),
    Compound(Arc<Compound>),
}

#[derive(Debug, PartialEq)]
pub(crate) struct Rounded {
    /// A box, a frustum or a hull.
    pub core: Shape,
    pub radius: f64,
    /// At unit density.
    pub mass: MassProperties,
}

impl Rounded {
    fn new(core: Shape, radius: f64) -> Self {
        let mass = Solid::of(&core.0).map(|solid| MassProperties::of_solid(&Solid { radius, ..solid }));
        Self { mass: mass.unwrap_or_default(), core, radius }
    }
}

impl Shape {
    /// The least radius or side, in metres.
    pub const MIN_SIZE: f64 = 1e-4;
    /// The greatest radius, half height, side or hull extent, in metres.
    pub const MAX_SIZE: f64 = 1e5;
    /// The farthest that a point of a hull or mesh may be from the shape's origin along an axis, in metres.
    pub const MAX_POINT: f64 = 1e7;
    /// The greatest density, in kg/m³.
    pub const MAX_DENSITY: f64 = 1e12;

    /// Accepts sizes from [`MIN_SIZE`](Self::MIN_SIZE) to [`MAX_SIZE`](Self::MAX_SIZE).
    ///
    /// # Errors
    ///
    /// The first size out of range, by name.
    pub fn check(&self) -> Result<(), ShapeError> {
        let sized = |field: &'static str, value: f64| check::between(field, value, Self::MIN_SIZE, Self::MAX_SIZE);
        let or_zero = |field: &'static str, value: f64| check::between(field, value, 0.0, Self::MAX_SIZE);
        // The caller gave the height with the caps, and so hears of that.
        let capped = |half_height: f64, caps: f64| {
            or_zero("height", half_height).map_err(|mut bad| {
                bad.value = 2.0 * half_height + caps;
                bad.expected = check::Expected::Between(caps, 2.0 * Self::MAX_SIZE + caps);
                bad
            })
        };
        match self.0 {
            Kind::Sphere { radius } => sized("radius", radius)?,
            Kind::Capsule { half_height, radius } => sized("radius", radius).and(capped(half_height, 2.0 * radius))?,
            Kind::Cuboid { half } => half.iter().try_for_each(|&half| sized("size", 2.0 * half))?,
            Kind::Frustum(frustum @ Frustum { half_height, radii }) => {
                check::between("height", 2.0 * half_height, Self::MIN_SIZE, 2.0 * Self::MAX_SIZE)?;
                radii.iter().try_for_each(|&radius| or_zero("radius", radius))?;
                sized("radius", frustum.widest())?;
            }
            Kind::TaperedCapsule(Frustum { half_height, radii }) => {
                radii.iter().try_for_each(|&radius| sized("radius", radius))?;
                capped(half_height, radii[0] + radii[1])?;
            }
            Kind::Rounded(_)
            | Kind::Hull(_)
            | Kind::Plane
            | Kind::Mesh(_)
            | Kind::HeightField(_)
            | Kind::Compound(_) => {}
        }
        Ok(())
    }

    /// Whether it is one bounded convex solid.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.has_volume() && !matches!(self.0, Kind::Compound(_))
    }

    /// Whether it is convex or a compound, and so has the mass that a dynamic body needs.
    #[inline]
    pub fn has_volume(&self) -> bool {
        !matches!(self.0, Kind::Plane | Kind::Mesh(_) | Kind::HeightField(_))
    }

    /// Whether some of it is curved, so that it can roll.
    #[inline]
    #[doc(hidden)]
    pub fn is_round(&self) -> bool {
        match &self.0 {
            Kind::Compound(compound) => compound.is_round,
            Kind::Cuboid { .. } | Kind::Hull(_) => false,
            _ => self.has_volume(),
        }
    }

    /// Whether turning it about its y axis changes nothing.
    #[doc(hidden)]
    pub fn is_symmetric_about_y(&self) -> bool {
        match &self.0 {
            Kind::Rounded(rounded) => rounded.core.is_symmetric_about_y(),
            kind => matches!(
                kind,
                Kind::Sphere { .. } | Kind::Capsule { .. } | Kind::Frustum(_) | Kind::TaperedCapsule(_) | Kind::Plane
            ),
        }
    }

    /// The material number of a mesh's or a height field's triangle, by the index that hits and manifolds give.
    pub fn material(&self, triangle: u32) -> Option<u8> {
        match &self.0 {
            Kind::Mesh(mesh) => mesh.materials().get(mesh.sources.binary_search(&triangle).ok()?).copied(),
            Kind::HeightField(field) => field.material(triangle),
            _ => None,
        }
    }

    /// A hash that is equal for equal shapes, on every platform. It takes constant time.
    pub fn content_hash(&self) -> u64 {
        let of_frustum = |kind: u64, &Frustum { half_height, radii: [bottom, top] }: &Frustum| {
            hash::of_words(kind, [half_height, bottom, top].map(hash::bits))
        };
        match &self.0 {
            &Kind::Sphere { radius } => hash::of_words(1, [hash::bits(radius)]),
            &Kind::Capsule { half_height, radius } => hash::of_words(2, [half_height, radius].map(hash::bits)),
            Kind::Cuboid { half } => hash::of_words(3, half.iter().copied().map(hash::bits)),
            Kind::Hull(hull) => hash::of_words(4, [hull.hash]),
            Kind::Plane => hash::of_words(5, []),
            Kind::Mesh(mesh) => hash::of_words(6, [mesh.hash]),
            Kind::Frustum(frustum) => of_frustum(7, frustum),
            Kind::TaperedCapsule(balls) => of_frustum(8, balls),
            Kind::Rounded(rounded) => hash::of_words(9, [rounded.core.content_hash(), hash::bits(rounded.radius)]),
            Kind::HeightField(field) => hash::of_words(10, [field.hash]),
            Kind::Compound(compound) => hash::of_words(11, [compound.hash]),
        }
    }

    /// About how many bytes its clones share.
    #[doc(hidden)]
    pub fn shared_bytes(&self) -> usize {
        /// With the faces, edges and tree nodes that go with one.
        const HULL_VERTEX: usize = 250;
        const MESH_TRIANGLE: usize = 110;
        match &self.0 {
            Kind::Hull(hull) => size_of::<Hull>() + HULL_VERTEX * hull.vertices().len(),
            Kind::Rounded(rounded) => size_of::<Rounded>() + rounded.core.shared_bytes(),
            Kind::Mesh(mesh) => size_of::<Mesh>() + MESH_TRIANGLE * mesh.triangles().len(),
            Kind::HeightField(field) => field.bytes(),
            Kind::Compound(compound) => {
                compound.parts().iter().map(|part| size_of_val(part) + part.shape.shared_bytes()).sum()
            }
            _ => 0,
        }
    }
}
