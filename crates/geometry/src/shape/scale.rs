//! Stretching a shape.

use super::{Frustum, Kind, Shape};
use crate::solid::{Core, Solid, unit_or_zero};
use crate::{Part, ShapeError};
use heft3d_math::{Matrix, Pose, Vector, check};
use heft3d_state::with_strict_floats;

/// The range of the size of a factor.
const FACTORS: (f64, f64) = (1e-9, 1e9);

impl Shape {
    /// This shape stretched along its axes. A negative factor mirrors it.
    ///
    /// A curved shape that cannot stay of its kind, such as a squashed ball, becomes a [hull](Self::from_support).
    ///
    /// # Errors
    ///
    /// A factor of zero, a result out of range, a plane turned over, or a height field mirrored along x or z.
    pub fn scaled(&self, factors: impl Into<Vector>) -> Result<Self, ShapeError> {
        let factors = factors.into();
        self.check()?;
        factors
            .iter()
            .try_for_each(|factor| check::between("size of a scale factor", factor.abs(), FACTORS.0, FACTORS.1))?;
        let scaled = with_strict_floats(|| self.along_axes(&factors))?;
        scaled.check().map(|()| scaled)
    }

    fn along_axes(&self, factors: &Vector) -> Result<Self, ShapeError> {
        let [x, y, z] = factors.abs().into();
        let scale = |Frustum { half_height, radii: [bottom, top] }| {
            let radii = if factors.y < 0.0 { [top, bottom] } else { [bottom, top] };
            Frustum { half_height: half_height * y, radii: radii.map(|radius| radius * x) }
        };
        let (is_even, stretch) = (x == y && y == z, Matrix::from_diagonal(factors));
        Ok(match &self.0 {
            Kind::Sphere { radius } if is_even => Self::sphere(radius * x),
            Kind::Capsule { half_height, radius } if is_even => {
                Self(Kind::Capsule { half_height: half_height * x, radius: radius * x })
            }
            Kind::TaperedCapsule(balls) if is_even => Self(Kind::TaperedCapsule(scale(*balls))),
            Kind::Rounded(rounded) if is_even => rounded.core.scaled(*factors)?.rounded(rounded.radius * x)?,
            Kind::Frustum(frustum) if x == z => Self(Kind::Frustum(scale(*frustum))),
            Kind::Cuboid { half } => Self(Kind::Cuboid { half: half.component_mul(&factors.abs()) }),
            Kind::Plane => {
                check::between("a plane's y scale", factors.y, FACTORS.0, FACTORS.1).map(|()| Self::plane())?
            }
            Kind::HeightField(field) => field.scaled(factors)?.into(),
            Kind::Mesh(mesh) => {
                let vertices: Vec<_> = mesh.vertices().iter().map(|vertex| stretch * vertex).collect();
                Self::numbered_mesh(&vertices, mesh.triangles(), mesh.materials(), |triangle| mesh.sources[triangle])?
            }
            Kind::Compound(compound) => {
                let parts = compound.parts().iter().map(|part| part.stretched(&stretch));
                Self::compound(parts.collect::<Result<Vec<_>, _>>()?)?
            }
            _ => self.sheared(&stretch)?,
        })
    }

    /// The hull of a convex shape under any linear map.
    fn sheared(&self, map: &Matrix) -> Result<Self, ShapeError> {
        let solid = Solid::of(&self.0).ok_or(ShapeError::NotConvex)?;
        match solid {
            Solid { core: Core::Hull(hull), radius: 0.0, .. } => {
                Self::hull(&hull.vertices().iter().map(|vertex| map * vertex).collect::<Vec<_>>())
            }
            _ => Self::from_support(|direction| {
                let way = unit_or_zero(map.tr_mul(&direction));
                map * (solid.support(&way) + way * solid.radius)
            }),
        }
    }
}

impl Part {
    fn stretched(&self, stretch: &Matrix) -> Result<Self, ShapeError> {
        let turn = self.pose.rotation.to_rotation_matrix().into_inner();
        let own = turn.tr_mul(stretch) * turn;
        // Rounding must not make an even scale uneven.
        let snap = |found: f64| stretch.diagonal().iter().copied().find(|given| (found / given - 1.0).abs() < 1e-9);
        let shape = match [0, 1, 2].map(|axis| snap(own[(axis, axis)])) {
            [Some(x), Some(y), Some(z)]
                if (own - Matrix::from_diagonal(&[x, y, z].into())).norm() < 1e-6 * own.norm() =>
            {
                self.shape.scaled([x, y, z])?
            }
            _ => self.shape.sheared(&own)?,
        };
        let pose = Pose::from_parts((stretch * self.pose.translation.vector).into(), self.pose.rotation);
        Ok(Self { shape, pose, ..*self })
    }
}
