//! What a conduit carries in a step.

use super::{Conduit, ConduitDesc, End, Passage};
use crate::Volume;
use crate::limits::{MAX_FLOW, MAX_VOLUME};
use crate::spray::Jet;
use crate::water::{Basin, Mouth, Setup, Water};
use crate::waters::Stock;
use heft3d_coupling::Liquid;
use heft3d_math::lanes::Real;
use heft3d_math::portable::pow;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::to_world;
use std::f64::consts::PI;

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
