//! Springs, drains, weirs, orifices and pipes.

use crate::limits::{MAX_FLOW, MAX_VOLUME, SIZE};
use crate::sample::to_world;
use crate::spray::Jet;
use crate::water::{Basin, Mouth, Setup, Water};
use crate::waters::Stock;
use crate::{Error, Volume, WaterId};
use heft3d_coupling::Liquid;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::portable::pow;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::setters;
use heft3d_state::Record;
use std::f64::consts::PI;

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
    /// It is also that of a pump's spout, and so sets the speed of its jet. With none, the water just falls from there.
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
    /// Any conduit.
    pub fn new(from: End, to: End, passage: Passage) -> Self {
        Self { from, to, passage, radius: 0.0 }
    }

    /// So many m³/s well up at a point of a water's own frame.
    pub fn spring(water: WaterId, point: impl Into<Vector>, rate: f64) -> Self {
        Self::new(End::Outside, End::water(water, point), Passage::Pump(rate))
    }

    /// So many m³/s are drawn from above a point.
    pub fn drain(water: WaterId, point: impl Into<Vector>, rate: f64) -> Self {
        Self::new(End::water(water, point), End::Outside, Passage::Pump(rate))
    }

    /// Water leaves over a sharp crest at a point, with μ = 0.62.
    pub fn weir(water: WaterId, crest: impl Into<Vector>, width: f64) -> Self {
        Self::new(End::water(water, crest), End::Outside, Passage::Weir { width, coefficient: 0.62 })
    }

    /// Water leaves by a sharp hole at a point, with C = 0.61.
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

/// What drives a conduit.
struct Drive {
    mouths: [Mouth; 2],
    /// How far `from` is above `to`.
    fall: f64,
    /// The difference in pressure, with the weight of what is in the conduit, as a head of the liquid.
    head: f64,
    gravity: f64,
}

impl Conduit {
    /// The flow that a step would have if there were water enough, and the area of its jet.
    fn wanted(&self, drive: &Drive, liquid: &Liquid, seconds: f64) -> (f64, f64) {
        let &Drive { mouths: [ref from, ref to], fall, head, gravity } = drive;
        // How fast the head falls for each m³ that passes. No step may overshoot it.
        let give = 1.0 / from.area + 1.0 / to.area;
        let limited = |flow: f64, head: f64| flow.lesser(head.abs() / (give * seconds)).copysign(head);
        match self.desc.passage {
            Passage::Pump(rate) => (rate, PI * self.desc.radius * self.desc.radius),
            Passage::Orifice { area, coefficient } => {
                (limited(coefficient * area * (2.0 * gravity * head.abs()).sqrt(), head), coefficient * area)
            }
            Passage::Weir { width, coefficient } => {
                let behind = if to.depth > 0.0 { (to.depth - fall).greater(0.0) } else { 0.0 };
                let (high, low) = (from.depth.greater(behind), from.depth.lesser(behind));
                // Villemonte's factor for a drowned weir.
                let drowned = pow(1.0 - pow(low * high.inverse_or_zero(), 1.5).lesser(1.0), 0.385);
                let free = (2.0 / 3.0) * coefficient * width * high * (2.0 * gravity * high).sqrt();
                (limited(free * drowned, from.depth - behind), (2.0 / 3.0) * width * high)
            }
            Passage::Pipe { length, diameter, loss } => {
                let (area, viscosity) = (0.25 * PI * diameter * diameter, liquid.kinematic_viscosity());
                let (speed, inertance) =
                    (self.flow.abs() / area, length / area + from.depth / from.area + to.depth / to.area);
                // Darcy's friction factor times the speed: Hagen and Poiseuille's, or Blasius's where that is more.
                let turbulent = 0.316 * (speed * speed * speed * viscosity / diameter).sqrt().sqrt();
                let linear = 0.5 * (64.0 * viscosity / diameter).greater(turbulent) * length / (diameter * area);
                // Levels that would swing faster than the step are met as if they did not.
                let slow = inertance.greater(gravity * give * seconds * seconds);
                let (pushed, held) = (slow * self.flow + gravity * head * seconds, slow + linear * seconds);
                let square = 2.0 * loss * seconds * pushed.abs() / (area * area);
                (
                    (2.0 * pushed / (held + (held * held + square).sqrt())).within(-MAX_FLOW * area, MAX_FLOW * area),
                    area,
                )
            }
        }
    }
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

    fn setup_at(&self, end: &End) -> Option<&Setup> {
        Some(&self.waters[end.id()?.index() as usize].setup)
    }

    fn is_walled_up(&self, end: &End, radius: f64) -> bool {
        let End::Water(water, point) = end else { return false };
        let Water { setup, grid, .. } = &self.waters[water.index() as usize];
        matches!(setup.basin, Basin::Grid) && grid.plan.disc(point, radius).all(|cell| grid.is_wall(cell))
    }

    fn drive(&self, desc: &ConduitDesc, frame: &Pose, radius: f64) -> Drive {
        let ends = [desc.from, desc.to];
        let mouths = ends.map(|end| match end {
            End::Water(water, point) => self.waters[water.index() as usize].mouth(&point, radius),
            _ => Mouth { depth: 0.0, area: f64::MAX, suction: 0.0 },
        });
        let places = ends.map(|end| match end {
            End::Water(_, point) => self.setup_at(&end).map(|setup| to_world(&setup.pose, &point)),
            End::Spout(point, _) => Some(to_world(frame, &point)),
            End::Outside => None,
        });
        let Some(source) = self.setup_at(&desc.from) else {
            return Drive { mouths, fall: 0.0, head: 0.0, gravity: 0.0 };
        };
        let gravity = source.gravity.norm().greater(1e-9);
        let fall = places[0].zip(places[1]).map_or(0.0, |(from, to)| (to - from).dot(&source.gravity) / gravity);
        let [from, to] = [0, 1].map(|end| {
            let density = self.setup_at(&ends[end]).map_or(0.0, |setup| setup.liquid.density());
            (density * mouths[end].depth - mouths[end].suction / gravity) / source.liquid.density()
        });
        Drive { mouths, fall, head: from - to + fall, gravity }
    }

    pub fn run_conduit(&mut self, index: u32, seconds: f64) {
        let conduit @ Conduit { desc, .. } = self.conduits[index];
        let radius =
            if let Passage::Weir { width, .. } = desc.passage { desc.radius.greater(0.5 * width) } else { desc.radius };
        let (frame, plain) = (self.setup_at(&desc.from).map(|setup| setup.pose).unwrap_or_default(), Liquid::default());
        let liquid = self.setup_at(&desc.from).map_or(&plain, |setup| &setup.liquid);
        let (wanted, area) = conduit.wanted(&self.drive(&desc, &frame, radius), liquid, seconds);
        let (source, sink) = if wanted < 0.0 { (desc.to, desc.from) } else { (desc.from, desc.to) };
        let wanted = if self.is_walled_up(&sink, radius) { 0.0 } else { wanted };
        let volume = Volume::new((wanted.abs() * seconds).lesser(MAX_VOLUME));
        let volume = match source {
            End::Water(water, point) => self.take(water.index(), &point, radius, volume),
            End::Outside if wanted > 0.0 => {
                self.ledger.added += volume;
                volume
            }
            _ => Volume::ZERO,
        };
        let flow = volume.cubic_metres() / seconds;
        match sink {
            _ if volume == Volume::ZERO => {}
            End::Outside => self.ledger.removed += volume,
            End::Water(water, point) => self.give(water.index(), &point, radius, volume, &Vector::zeros()),
            End::Spout(point, direction) => {
                let (speed, direction) = ((flow * area.inverse_or_zero()).lesser(MAX_FLOW), frame.rotation * direction);
                let carried = match self.setup_at(&source).map(|setup| &setup.basin) {
                    Some(Basin::Vessel(contents)) => contents.velocity.unwrap_or_default(),
                    _ => Vector::zeros(),
                };
                let size = (flow / speed.greater(1.0)).sqrt();
                let across = direction
                    .cross(&(frame.rotation * Vector::y()))
                    .try_normalize(1e-6)
                    .unwrap_or(frame.rotation * Vector::x())
                    * size;
                self.launch(
                    source.id(),
                    Jet {
                        position: to_world(&frame, &point),
                        velocity: direction * speed + carried,
                        across,
                        size,
                        volume,
                    },
                );
            }
        }
        // A pipe keeps the flow that it wanted, unless it ran dry, so that rounding to quanta does not brake it.
        let flow = if flow > 0.99 * wanted.abs() { wanted } else { flow.copysign(wanted) };
        if flow != conduit.flow {
            self.conduits[index].flow = flow;
        }
        [source, sink].iter().filter_map(End::id).for_each(|water| self.waters[water.index() as usize].settle());
    }
}
