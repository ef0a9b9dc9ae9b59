use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Real;

/// Farther than any two things in a world can be apart.
const ENDLESS: f64 = 8.0 * MAX_COORDINATE;

/// A half-line to cast into a world, or to move a shape's origin along.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it starts.
    pub origin: Vector,
    /// Its direction, which need not have unit length.
    pub direction: Vector,
    /// Where it ends, in metres. It may be infinite.
    pub max_distance: f64,
}

impl Ray {
    /// From `origin` along `direction`, without end.
    pub fn new(origin: impl Into<Vector>, direction: impl Into<Vector>) -> Self {
        Self { origin: origin.into(), direction: direction.into(), max_distance: f64::INFINITY }
    }

    /// Ends it after this many metres.
    #[must_use]
    pub fn max_distance(self, max_distance: f64) -> Self {
        Self { max_distance, ..self }
    }

    /// The same with a unit direction and a finite length, unless a number is out of range.
    #[doc(hidden)]
    #[inline]
    pub fn checked(self) -> Result<Self, BadNumber> {
        check::vector("ray origin", &self.origin, MAX_COORDINATE)?;
        check::between("length of the ray's direction", self.direction.norm(), 1e-100, 1e100)?;
        check::between("max_distance", self.max_distance, 0.0, f64::INFINITY)?;
        Ok(Self { direction: self.direction.normalize(), max_distance: self.max_distance.lesser(ENDLESS), ..self })
    }
}
