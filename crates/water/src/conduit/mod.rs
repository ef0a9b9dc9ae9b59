//! Springs, drains, weirs, orifices and pipes.

mod flow;

use crate::limits::{MAX_VOLUME, SIZE};
use crate::water::Basin;
use crate::waters::Stock;
use crate::{Error, WaterId};
use heft3d_math::Vector;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_sibling::setters;
use heft3d_state::Record;

/// A way by which water goes from one place to another. It holds none itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct ConduitDesc {
    /// Where a positive flow comes from.
    pub from: End,
    /// Where that goes.
    pub to: End,
    /// What sets the flow.
    pub passage: Passage,
    /// On a grid, an end is the cells within this distance, in metres. The default is one cell, or half a weir's width.
    ///
    /// It is also the radius of a pump's spout, and so sets the speed of its jet. With none, the water just falls from
    /// there.
    pub radius: f64,
}

/// One end of a conduit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum End {
    /// Beyond the world. It is as high as the other end, and only a pump draws from it.
    #[default]
    Outside,
    /// A point in a water's own frame. Only what is above it can be drawn.
    Water(WaterId, Vector),
    /// A point from which a jet leaves, and its direction, in the frame of the water that it comes from, if any.
    Spout(Vector, Vector),
}

/// What sets a conduit's flow.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Passage {
    /// So many m³/s, as far as there is any to draw.
    Pump(f64),
    /// A crest at the height of `from`, with μ in Poleni's ⅔ μ b √(2 g) H^1.5. Water behind it drowns it.
    Weir {
        /// In metres.
        width: f64,
        /// About 0.62 for a sharp crest.
        coefficient: f64,
    },
    /// A hole, with C in Torricelli's C A √(2 g H).
    Orifice {
        /// In m².
        area: f64,
        /// About 0.61 for a sharp edge.
        coefficient: f64,
    },
    /// A full pipe.
    Pipe {
        /// In metres.
        length: f64,
        /// Of its bore, in metres.
        diameter: f64,
        /// The sum of its losses at ends and bends, in velocity heads.
        loss: f64,
    },
}

impl Default for Passage {
    fn default() -> Self {
        Self::Pump(0.0)
    }
}

impl End {
    /// A point in a water's own frame.
    pub fn water(water: WaterId, point: impl Into<Vector>) -> Self {
        Self::Water(water, point.into())
    }

    /// A jet from a point, in a direction of unit length.
    pub fn spout(point: impl Into<Vector>, direction: impl Into<Vector>) -> Self {
        Self::Spout(point.into(), direction.into())
    }

    pub(crate) fn id(&self) -> Option<WaterId> {
        if let Self::Water(water, _) = *self { Some(water) } else { None }
    }
}

impl ConduitDesc {
    /// A conduit between any two ends.
    pub fn new(from: End, to: End, passage: Passage) -> Self {
        Self { from, to, passage, radius: 0.0 }
    }

    /// So many m³/s well up at a point of a water's own frame.
    pub fn spring(water: WaterId, point: impl Into<Vector>, rate: f64) -> Self {
        Self::new(End::Outside, End::water(water, point), Passage::Pump(rate))
    }

    /// So many m³/s are drawn from above a point of a water's own frame.
    pub fn drain(water: WaterId, point: impl Into<Vector>, rate: f64) -> Self {
        Self::new(End::water(water, point), End::Outside, Passage::Pump(rate))
    }

    /// Water leaves over a sharp crest at a point of its own frame, with μ = 0.62.
    pub fn weir(water: WaterId, crest: impl Into<Vector>, width: f64) -> Self {
        Self::new(End::water(water, crest), End::Outside, Passage::Weir { width, coefficient: 0.62 })
    }

    /// Water leaves by a sharp hole of `area` m² at a point of its own frame, with C = 0.61.
    pub fn orifice(water: WaterId, point: impl Into<Vector>, area: f64) -> Self {
        Self::new(End::water(water, point), End::Outside, Passage::Orifice { area, coefficient: 0.61 })
    }

    /// A pipe with square ends, which lose 1.5 velocity heads.
    pub fn pipe(from: End, to: End, length: f64, diameter: f64) -> Self {
        Self::new(from, to, Passage::Pipe { length, diameter, loss: 1.5 })
    }

    setters! {
        /// Sets where it leads.
        to(End);
        /// Sets the radius of its ends.
        radius(f64);
    }
}

#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Conduit {
    pub desc: ConduitDesc,
    /// In the last step, in m³/s.
    pub flow: f64,
}

impl Stock {
    pub fn check_conduit(&self, desc: &ConduitDesc) -> Result<(), Error> {
        let size = |field: &'static str, size: f64| check::between(field, size, SIZE[0], SIZE[1]);
        let coefficient = |value: f64| check::between("discharge coefficient", value, 0.0, 10.0);
        match desc.passage {
            Passage::Pump(rate) => check::between("rate", rate, 0.0, MAX_VOLUME),
            Passage::Weir { width, coefficient: mu } => size("weir width", width).and(coefficient(mu)),
            Passage::Orifice { area, coefficient: c } => {
                check::between("orifice area", area, 0.0, SIZE[1] * SIZE[1]).and(coefficient(c))
            }
            Passage::Pipe { length, diameter, loss } => size("pipe length", length)
                .and(size("pipe diameter", diameter))
                .and(check::between("pipe loss", loss, 0.0, 1e12)),
        }?;
        check::between("radius", desc.radius, 0.0, SIZE[1])?;
        for end in [desc.from, desc.to] {
            match end {
                End::Outside => {}
                End::Spout(point, direction) => check::vector("spout", &point, MAX_COORDINATE)
                    .and(check::direction("spout direction", &direction))?,
                End::Water(water, point) => {
                    check::vector("conduit end", &point, MAX_COORDINATE)?;
                    let water = self.water(water)?;
                    if matches!(water.setup.basin, Basin::Grid) && water.grid.plan.cell_at(&point).is_none() {
                        return Err(Error::OffGrid("end a conduit at"));
                    }
                }
            }
        }
        match (desc.from, desc.to, desc.passage) {
            (End::Spout(..), ..) => Err(Error::Conduit("cannot draw from a spout")),
            (End::Outside, End::Outside, _) => Err(Error::Conduit("needs an end in the world")),
            (End::Water(..), ..) | (.., Passage::Pump(_)) => Ok(()),
            _ => Err(Error::Conduit("that draws from outside must be a pump")),
        }
    }
}
