//! Flames and beams that need no fuel.

use crate::Target;
use crate::host::Host;
use crate::limits::{MAX_FLUX, MAX_POWER, MAX_REACH};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE, between};
use heft3d_sibling::internal::to_world;
use heft3d_state::{Id, Kind, Record};

/// Names a burner, a held flame or a beam.
pub type SourceId = Id<SourceTag>;

pub enum SourceTag {}

impl Kind for SourceTag {
    const NAME: &'static str = "source of heat";
}

/// The three kinds of source.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum SourceKind {
    /// A [`Fire`](crate::Fire) like any other, which spares what carries it. It makes none under water.
    Burner {
        /// In watts.
        power: f64,
        /// Across its base, in metres.
        diameter: f64,
    },
    /// A flame that is held against whatever is within a radius, and lights its gas.
    Flame {
        /// What it gives a cold surface, in W/m².
        flux: f64,
        /// In metres.
        radius: f64,
    },
    /// Parallel radiation from a disc, which casts shadows and is no pilot.
    Beam {
        /// In W/m².
        flux: f64,
        /// The disc's, in metres.
        radius: f64,
        /// From the disc's centre to where it ends.
        way: Vector,
    },
}

/// A source of heat.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct SourceDesc {
    /// What it is.
    pub kind: SourceKind,
    /// In the frame of what carries it, or else in the world.
    pub position: Vector,
    /// The body or solid that carries it. It is removed along with that.
    pub on: Option<Target>,
    /// If given, it is removed after this many seconds of heat's time.
    pub seconds: Option<f64>,
}

impl Default for SourceDesc {
    fn default() -> Self {
        Self::candle()
    }
}

impl SourceDesc {
    fn of(kind: SourceKind) -> Self {
        Self { kind, position: Vector::zeros(), on: None, seconds: None }
    }

    /// A burner of so many watts.
    pub fn burner(power: f64, diameter: f64) -> Self {
        Self::of(SourceKind::Burner { power, diameter })
    }

    /// A burner of 77 W, as Hamins, Bundy and Dillon (2005) measured.
    pub fn candle() -> Self {
        Self::burner(77.0, 0.02)
    }

    /// A burner of 4 kW, 8 cm wide.
    pub fn torch() -> Self {
        Self::burner(4e3, 0.08)
    }

    /// A burner of 25 kW, 35 cm wide.
    pub fn brazier() -> Self {
        Self::burner(25e3, 0.35)
    }

    /// A burner of 80 kW, 55 cm wide.
    pub fn campfire() -> Self {
        Self::burner(80e3, 0.55)
    }

    /// A held flame that gives `flux` W/m². A match gives some 25,000, and a blowlamp 100,000. With none, it is a
    /// spark.
    pub fn flame(flux: f64, radius: f64) -> Self {
        Self::of(SourceKind::Flame { flux, radius })
    }

    /// A beam of `flux` W/m², as from a lamp, a lens or a calorimeter's heater.
    pub fn beam(flux: f64, radius: f64, way: impl Into<Vector>) -> Self {
        Self::of(SourceKind::Beam { flux, radius, way: way.into() })
    }

    /// Sets its position.
    #[must_use]
    pub fn at(self, position: impl Into<Vector>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets how long it lasts, in seconds of heat's time.
    #[must_use]
    pub fn lasting(self, seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::vector("position", &self.position, MAX_COORDINATE)?;
        between("seconds", self.seconds.unwrap_or(0.0), 0.0, 1e12)?;
        let spot = |flux, radius| between("flux", flux, 0.0, MAX_FLUX).and(between("radius", radius, 1e-3, MAX_REACH));
        match self.kind {
            SourceKind::Burner { power, diameter } => {
                between("power", power, 0.0, MAX_POWER).and(between("diameter", diameter, 1e-3, MAX_REACH))
            }
            SourceKind::Flame { flux, radius } => spot(flux, radius),
            SourceKind::Beam { flux, radius, way } => {
                spot(flux, radius).and(between("length of a beam", way.norm(), 1e-3, MAX_REACH))
            }
        }
    }

    /// As it is in the world, unless what carries it is gone.
    pub(crate) fn placed(mut self, host: &dyn Host) -> Option<Self> {
        let Some(on) = self.on else { return Some(self) };
        let pose = if let Target::Body(key) = on { host.body(key)? } else { host.solid(on.solid()?)?.pose };
        self.position = to_world(&pose, &self.position);
        if let SourceKind::Beam { way, .. } = &mut self.kind {
            *way = pose.rotation * *way;
        }
        Some(self)
    }
}
