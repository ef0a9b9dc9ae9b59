use crate::float::Hull;
use crate::limits::SIZE;
use heft3d_geometry::Shape;
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::portable::{cos, sin};
use heft3d_state::Record;
use std::f64::consts::{PI, TAU};

/// The sides of the polygon that stands for a rim.
pub const RIM: usize = 32;

/// The inside of a vessel. It is centred on its origin, and open at the top.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Cavity {
    /// Its extents.
    Cuboid(Vector),
    /// A cup, which may taper.
    Round {
        /// In metres.
        height: f64,
        /// At the bottom and at the top, in metres.
        radii: [f64; 2],
    },
}

impl Cavity {
    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        let sizes = match *self {
            Self::Cuboid(size) => size.into(),
            Self::Round { height, radii: [bottom, top] } => [height, bottom, top],
        };
        sizes.into_iter().try_for_each(|size| check::between("vessel size", size, 10.0 * SIZE[0], SIZE[1]))
    }

    /// What it holds when it is full, in m³.
    pub fn capacity(&self) -> f64 {
        match *self {
            Self::Cuboid(size) => size.product(),
            Self::Round { height, radii: [a, b] } => PI * height * (a * a + a * b + b * b) / 3.0,
        }
    }

    pub(crate) fn hull(&self) -> Hull {
        let shape = match *self {
            Self::Cuboid(size) => Shape::cuboid(size),
            Self::Round { height, radii: [bottom, top] } => Shape::tapered_cylinder(height, bottom, top),
        };
        Hull::of(&shape, RIM as u32)
    }

    pub(crate) fn top(&self) -> f64 {
        match *self {
            Self::Cuboid(size) => 0.5 * size.y,
            Self::Round { height, .. } => 0.5 * height,
        }
    }

    /// Its half widths along x and z at a height.
    pub(crate) fn half_widths(&self, y: f64) -> [f64; 2] {
        match *self {
            Self::Cuboid(size) => [0.5 * size.x, 0.5 * size.z],
            Self::Round { height, radii: [bottom, top] } => {
                [bottom + (top - bottom) * (y / height + 0.5).within(0.0, 1.0); 2]
            }
        }
    }

    /// How far a point is from the sides; negative outside them.
    pub(crate) fn clearance(&self, point: &Vector) -> f64 {
        let [x, z] = self.half_widths(point.y);
        match self {
            Self::Cuboid(_) => (x - point.x.abs()).lesser(z - point.z.abs()),
            Self::Round { .. } => x - point.xz().norm(),
        }
    }

    pub(crate) fn holds(&self, point: &Vector) -> bool {
        point.y.abs() <= self.top() && self.clearance(point) >= 0.0
    }

    /// A corner of the polygon round its sides at a height.
    pub(crate) fn corner(&self, index: usize, y: f64) -> Vector {
        let ([x, z], angle) = (self.half_widths(y), TAU * index as f64 / RIM as f64);
        let (across, along) = (cos(angle), sin(angle));
        let reach = if matches!(self, Self::Cuboid(_)) { across.abs().greater(along.abs()) } else { 1.0 };
        Vector::new(x * across / reach, y, z * along / reach)
    }

    /// Its area over its perimeter at a height, doubled: a tube's radius.
    pub(crate) fn bore(&self, y: f64) -> f64 {
        let [x, z] = self.half_widths(y);
        2.0 * x * z / (x + z)
    }

    /// For each of the first two modes that tipping excites, its wavenumber times the half width.
    pub(crate) fn wavenumbers(&self) -> [f64; 2] {
        match self {
            Self::Cuboid(_) => [0.5 * PI, 1.5 * PI],
            // The first zeros of the slope of Bessel's J₁.
            Self::Round { .. } => [1.8412, 5.3314],
        }
    }
}
