//! What soft bodies are made of. The figures are those of a continuum, so they do not depend on the mesh.

use crate::Kind;
use crate::limits::MAX_STRENGTH;
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_sibling::setters;
use heft3d_state::Record;

/// What a cloth is made of. The default is a light cotton.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Fabric {
    /// In kg/m². The default is 0.2.
    pub density: f64,
    /// The tension for each metre of width and unit of strain, in N/m, along the warp and the weft. The default is 10⁴.
    pub stretch: [f64; 2],
    /// The force for each metre of width and radian of shear, in N/m. Half of `stretch`, the default, makes it alike in
    /// every direction.
    pub shear: f64,
    /// The moment for each metre of width and unit of curvature, in N m. The default is 10⁻⁵.
    pub bend: f64,
    /// The strain at which it tears. By default it never does.
    pub tears_at: Option<f64>,
}

/// What a rope is made of. The default is a limp rope of about 12 mm.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Cord {
    /// In kg/m. The default is 0.1.
    pub density: f64,
    /// The tension for a unit of strain, E A, in newtons. The default is 10⁶.
    pub stretch: f64,
    /// The moment for a unit of curvature, E I, in N m². The default is 10⁻³.
    pub bend: f64,
    /// The torque for a radian of twist in a metre, G J, in N m². It counts as within a factor of 1,000 of `bend`, and
    /// the default is the same.
    pub twist: f64,
}

/// What a soft volume is made of. The default is a firm jelly.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Elastic {
    /// In kg/m³. The default is 1,000.
    pub density: f64,
    /// In pascals. The default is 50,000.
    pub youngs_modulus: f64,
    /// From 0 to 0.5, at which it keeps its volume. The default is 0.4.
    pub poissons_ratio: f64,
}

impl Default for Fabric {
    fn default() -> Self {
        Self { density: 0.2, stretch: [1e4; 2], shear: 5e3, bend: 1e-5, tears_at: None }
    }
}

impl Default for Cord {
    fn default() -> Self {
        Self { density: 0.1, stretch: 1e6, bend: 1e-3, twist: 1e-3 }
    }
}

impl Default for Elastic {
    fn default() -> Self {
        Self { density: 1e3, youngs_modulus: 5e4, poissons_ratio: 0.4 }
    }
}

impl Fabric {
    /// Makes it stretch alike in every direction, with this stiffness in N/m.
    #[must_use]
    pub fn stiffness(self, stiffness: f64) -> Self {
        Self { stretch: [stiffness; 2], shear: 0.5 * stiffness, ..self }
    }

    setters! {
        /// Sets its density, in kg/m².
        density(f64);
        /// Sets the stiffness along the warp and the weft, in N/m.
        stretch([f64; 2]);
        /// Sets the stiffness in shear, in N/m.
        shear(f64);
        /// Sets the stiffness in bending, in N m.
        bend(f64);
        /// Makes it tear at this strain.
        tears_at(f64) as Some;
    }
}

impl Cord {
    /// A solid round rod of this radius, density in kg/m³ and Young's modulus in pascals, with a Poisson's ratio of
    /// 0.3.
    pub fn rod(radius: f64, density: f64, youngs_modulus: f64) -> Self {
        let area = std::f64::consts::PI * radius * radius;
        let bend = youngs_modulus * area * radius * radius / 4.0;
        Self { density: density * area, stretch: youngs_modulus * area, bend, twist: bend / 1.3 }
    }

    setters! {
        /// Sets its density, in kg/m.
        density(f64);
        /// Sets the stiffness in tension, in newtons.
        stretch(f64);
        /// Sets the stiffness in bending, in N m².
        bend(f64);
        /// Sets the stiffness in torsion, in N m².
        twist(f64);
    }
}

impl Elastic {
    setters! {
        /// Sets its density, in kg/m³.
        density(f64);
        /// Sets Young's modulus, in pascals.
        youngs_modulus(f64);
        /// Sets Poisson's ratio.
        poissons_ratio(f64);
    }
}

/// The material of any kind of soft body.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Stuff {
    /// Of a cloth.
    Fabric(Fabric),
    /// Of a rope.
    Cord(Cord),
    /// Of a volume.
    Elastic(Elastic),
}

macro_rules! stuffs {
    ($($type:ident),*) => {$(
        impl From<$type> for Stuff {
            fn from(stuff: $type) -> Self {
                Self::$type(stuff)
            }
        }
    )*};
}
stuffs!(Fabric, Cord, Elastic);

impl Stuff {
    pub(crate) fn density(&self) -> f64 {
        let (Self::Fabric(Fabric { density, .. })
        | Self::Cord(Cord { density, .. })
        | Self::Elastic(Elastic { density, .. })) = *self;
        density
    }

    /// The substeps in a second at which its fastest wave takes about two to cross an edge.
    pub(crate) fn needed_rate(&self, edge: f64) -> f64 {
        let stiffness = match *self {
            Self::Fabric(Fabric { stretch: [warp, weft], shear, bend, .. }) => {
                warp.greater(weft).greater(2.0 * shear).greater(16.0 * bend / (edge * edge))
            }
            Self::Cord(_) => 0.0,
            Self::Elastic(Elastic { youngs_modulus, poissons_ratio: ratio, .. }) => {
                youngs_modulus * (1.0 - ratio) / ((1.0 + ratio) * (1.0 - 2.0 * ratio).greater(0.05))
            }
        };
        2.0 * (stiffness / self.density()).sqrt() / edge
    }

    /// The kind of body that it is for, and what errors call it.
    pub(crate) fn kind(&self) -> (Kind, &'static str) {
        match self {
            Self::Fabric(_) => (Kind::Cloth, "a fabric"),
            Self::Cord(_) => (Kind::Rope, "a cord"),
            Self::Elastic(_) => (Kind::Volume, "an elastic solid"),
        }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        let stiff = |field: &'static str, value: f64, least: f64| check::between(field, value, least, MAX_STRENGTH);
        check::between("density", self.density(), 1e-6, 1e6)?;
        match *self {
            Self::Fabric(Fabric { stretch, shear, bend, tears_at, .. }) => {
                stretch.iter().try_for_each(|&stretch| stiff("stretch", stretch, 1e-3))?;
                stiff("shear", shear, 0.0).and(stiff("bend", bend, 0.0))?;
                tears_at.map_or(Ok(()), |strain| check::between("tears_at", strain, 1e-3, 1e3))
            }
            Self::Cord(Cord { stretch, bend, twist, .. }) => {
                stiff("stretch", stretch, 1e-3).and(stiff("bend", bend, 0.0)).and(stiff("twist", twist, 0.0))
            }
            Self::Elastic(Elastic { youngs_modulus, poissons_ratio, .. }) => {
                stiff("youngs_modulus", youngs_modulus, 1.0)?;
                check::between("poissons_ratio", poissons_ratio, 0.0, 0.5)
            }
        }
    }
}
