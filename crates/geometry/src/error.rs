//! Why a shape is refused.

use crate::{Mesh, Shape};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};

/// Why a shape cannot be built or used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A size is not a number, or is out of range.
    #[error(transparent)]
    Size(#[from] BadNumber),
    /// A point of a hull or a vertex of a mesh is not a number, or is out of range.
    #[error("point {index}: {cause}")]
    Point {
        /// Its place in the caller's list.
        index: usize,
        /// The coordinate at fault.
        cause: BadNumber,
    },
    /// A hull was given fewer than four points.
    #[error("a hull needs at least 4 points, but has {0}")]
    TooFewPoints(usize),
    /// The points of a hull, or the triangles of a closed mesh, enclose next to no volume.
    #[error("a hull needs volume, but its points lie on one line or plane: give it thickness, or use a mesh")]
    FlatHull,
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} names vertex {index}, but the mesh has {vertices} vertices")]
    VertexIndex {
        /// The triangle's place in the caller's list.
        triangle: usize,
        /// The index at fault.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A mesh has no triangle with an area.
    #[error("a mesh needs at least one triangle with an area")]
    EmptyMesh,
    /// A mesh has more than [`Mesh::MAX_TRIANGLES`].
    #[error("a mesh may have {most} triangles, but has {0}", most = Mesh::MAX_TRIANGLES)]
    TooManyTriangles(usize),
    /// A list has the wrong length.
    #[error("there must be {expected} {what}, but there are {found}")]
    #[non_exhaustive]
    Count {
        /// What it lists.
        what: &'static str,
        /// The length that was needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A shape was used where only a convex one will do.
    #[error("the shape must be convex here: a plane, mesh or height field is not, nor can a compound be rounded")]
    NotConvex,
    /// A mesh that should enclose a solid has a hole at the edge between these points.
    #[error("the mesh must be closed, but is open at the edge from {:?} to {:?}", .0[0], .0[1])]
    OpenMesh([[f64; 3]; 2]),
    /// A mesh's triangles wind opposite ways at the edge between these points.
    #[error("the mesh's triangles must all wind one way, but do not at the edge from {:?} to {:?}", .0[0], .0[1])]
    Winding([[f64; 3]; 2]),
}

/// The caller's points, once each is known to be in range. Zeros lose their sign, so equal points have equal bits.
pub(crate) fn checked_points(points: &[impl Into<Vector> + Copy]) -> Result<Vec<Vector>, ShapeError> {
    let checked = points.iter().enumerate().map(|(index, &point)| {
        let point: Vector = point.into();
        check::vector("coordinate", &point, Shape::MAX_POINT).map_err(|cause| ShapeError::Point { index, cause })?;
        Ok(point.add_scalar(0.0))
    });
    checked.collect()
}
