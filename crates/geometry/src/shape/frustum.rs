//! Two circles or balls on an axis.

use heft3d_math::Vector;
use heft3d_math::lanes::Real;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frustum {
    pub half_height: f64,
    /// At `-half_height` on the y axis, and at `half_height`.
    pub radii: [f64; 2],
}

impl Frustum {
    /// Each centre, moved by its radius times `way`.
    #[inline]
    pub fn ends(&self, way: &Vector) -> [Vector; 2] {
        let arm = Vector::y() * self.half_height;
        [way * self.radii[0] - arm, way * self.radii[1] + arm]
    }

    pub fn widest(&self) -> f64 {
        self.radii[0].greater(self.radii[1])
    }

    /// The normal of the sloping side, where it looks along the unit vector `out`, which is across the axis.
    pub fn side_normal(&self, out: &Vector) -> Vector {
        let (height, taper) = (2.0 * self.half_height, self.radii[0] - self.radii[1]);
        (out * height + Vector::y() * taper) / (height * height + taper * taper).sqrt()
    }

    /// The radius of the ball at the origin that fits between the flat ends and the side.
    pub fn thickness(&self) -> f64 {
        self.half_height.lesser(0.5 * (self.radii[0] + self.radii[1]) * self.side_normal(&Vector::x()).x)
    }
}
