//! Which parts take part in a tick.

use super::bench::Bench;
use super::{Stepper, Tick};
use crate::fire::{Flame, LAMPS};
use crate::host::{Host, distance, middle};
use crate::part::Part;
use crate::stock::{Stock, upward};
use crate::tuning::{COLD, LEAST_FLUX, LOOK_PERIOD, SIGMA, TOUCH};
use crate::{Fire, SourceDesc, SourceKind, Target, Thermal};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::{Bounds, grown, overlap, to_local, to_world};
use std::f64::consts::PI;

impl SourceDesc {
    /// A box round what a placed source heats by itself. A burner heats only through its fire.
    pub(super) fn reach(&self) -> Option<Bounds> {
        match self.kind {
            SourceKind::Burner { .. } => None,
            SourceKind::Flame { radius, .. } => Some(grown(&[self.position; 2], radius)),
            SourceKind::Beam { radius, way, .. } => {
                let ends =
                    [Real::lesser, Real::greater].map(|pick| self.position.zip_map(&(self.position + way), pick));
                Some(grown(&ends, radius))
            }
        }
    }
}

impl Fire {
    /// Whether it can warm what is in a box noticeably.
    pub(super) fn warms(&self, bounds: &Bounds) -> bool {
        let is_in_plume = || Flame::of(self).dip(&middle(bounds), 0.5 * (bounds[1] - bounds[0]).norm()).depth > 0.0;
        distance(bounds, &self.base.lerp(&self.tip, LAMPS[1])) < self.range() || is_in_plume()
    }
}

/// How far from its box a part can warm or cool another noticeably.
fn range_of(part: &Part, air: f64) -> Option<f64> {
    let fourth = |kelvin: f64| (kelvin * kelvin) * (kelvin * kelvin);
    let is_warm = part.patches.iter().any(|patch| (patch.surface - air).abs() > 2.0 * COLD);
    let excess: f64 = part.each().map(|(patch, tile)| (fourth(patch.surface) - fourth(air)).abs() * tile.area).sum();
    let reach = (part.substance().emissivity * SIGMA * excess / (2.0 * PI * LEAST_FLUX)).sqrt();
    is_warm.then(|| TOUCH + (reach - 0.5 * part.make().width).greater(0.0))
}

/// Lists the parts and the soft bodies whose boxes meet another, and pass a test.
pub fn find(stock: &Stock, host: &dyn Host, bounds: &Bounds, test: impl Fn(&Bounds) -> bool, found: &mut Vec<Target>) {
    host.parts_in(bounds, |target, solid, own| {
        found.extend((solid.shape.has_volume() && test(&own)).then_some(target))
    });
    let is_near = |key| host.soft(key).is_some_and(|soft| overlap(&soft.bounds, bounds) && test(&soft.bounds));
    found.extend(stock.softs().iter().map(|it| it.0).filter(|&it| matches!(it, Target::Soft(key) if is_near(key))));
}

/// Whether a part, a cloth or a rope dips into a liquid that is far from the air's temperature.
fn is_soaked(target: Target, host: &dyn Host) -> bool {
    let is_felt = |point: &Vector| host.liquid_at(point).is_some_and(|it| Thermal::is_felt(it.temperature, host));
    if let Target::Soft(key) = target {
        let Some(soft) = host.soft(key) else { return false };
        let under = upward(host, &soft.bounds).0 * soft.draught();
        return host.is_liquid_in(&grown(&soft.bounds, soft.draught()))
            && soft.positions.iter().any(|point| is_felt(&(point - under)));
    }
    let Some(solid) = host.stuff_of(target).and_then(|_| host.part(target)) else { return false };
    let bounds = solid.bounds();
    let (centre, drop) = (middle(&bounds), upward(host, &bounds).0 * (10.0 * (bounds[1] - bounds[0]).norm()));
    // Its very foot may be sunk in the bed.
    solid.shape.closest_point(&to_local(&solid.pose, &(centre - drop)), f64::INFINITY).is_some_and(|foot| {
        [0.02, 0.25, 1.0].into_iter().any(|share| is_felt(&to_world(&solid.pose, &foot.points[0]).lerp(&centre, share)))
    })
}

impl Stepper {
    pub fn rouse_soaked(&mut self, stock: &mut Stock, bounds: &Bounds, host: &dyn Host) {
        self.found.clear();
        host.parts_in(bounds, |target, solid, _| self.found.extend(solid.shape.has_volume().then_some(target)));
        self.found.sort_unstable();
        self.found.extend(stock.softs().iter().map(|it| it.0));
        self.found.iter().filter(|&&it| is_soaked(it, host)).for_each(|&target| _ = stock.rouse(target, host));
    }

    /// Drops the records of what the host has removed or changed: of all that are awake, and of one sleeper.
    pub(super) fn forget_the_gone(&mut self, stock: &mut Stock, tick: Tick<'_>) {
        let sleeper = tick.number.checked_rem(stock.index.len() as u64).map(|at| &stock.index[at as usize]);
        let gone = stock.awake.iter().chain(sleeper).filter(|it| !stock.parts[it.1 as usize].is_current(tick.host));
        self.found.clear();
        self.found.extend(gone.map(|it| it.0));
        for &target in &self.found {
            stock.find(target).into_iter().for_each(|slot| stock.remove(slot));
        }
    }

    pub(super) fn place_sources(&mut self, stock: &mut Stock, tick: Tick<'_>) {
        self.sources.clear();
        for index in 0..stock.sources.index_bound() {
            let Some(&source) = stock.sources.get(index) else { continue };
            let placed = source.placed(tick.host);
            let carrier = |on: Target| on.solid().and_then(|key| tick.host.solid(key));
            let mut is_in_play = source.on.and_then(carrier).is_none_or(|solid| solid.is_in_play);
            if let Some(Target::Body(body)) = source.on {
                tick.host
                    .solids_of(body, &mut |key| is_in_play &= tick.host.solid(key).is_some_and(|it| it.is_in_play));
            }
            self.sources.extend(placed.filter(|_| is_in_play));
            match source.seconds.map(|left| left - tick.seconds) {
                left if placed.is_none() || left.is_some_and(|left| left < 1e-9) => _ = stock.sources.remove(index),
                Some(left) => stock.sources[index].seconds = Some(left),
                None => {}
            }
        }
    }

    /// Wakes what is near the last tick's fires, a source, or a warm part.
    pub(super) fn rouse(&mut self, stock: &mut Stock, tick: Tick<'_>) {
        let (host, found) = (tick.host, &mut self.found);
        found.clear();
        for (index, fire) in stock.fires.iter().enumerate() {
            if stock.fires.len() < LOOK_PERIOD as usize || tick.is_turn_of(index) {
                find(stock, host, &fire.reach(), |bounds| fire.warms(bounds), found);
            }
        }
        self.sources.iter().filter_map(SourceDesc::reach).for_each(|reach| find(stock, host, &reach, |_| true, found));
        for &(target, slot) in stock.awake.iter() {
            let part = &stock.parts[slot as usize];
            if (tick.is_turn_of(slot as usize) || part.view.outlooks.is_empty())
                && let Some(solid) = host.part(target).filter(|solid| solid.is_in_play)
                && let Some(range) = range_of(part, host.air().temperature)
            {
                find(stock, host, &grown(&solid.bounds(), range), |_| true, found);
            }
        }
        found.sort_unstable();
        found.dedup();
        found.iter().for_each(|&target| _ = stock.rouse(target, host));
    }

    pub(super) fn list_active(&mut self, stock: &Stock, Tick { host, .. }: Tick<'_>) {
        self.active.drain(..).for_each(|slot| self.benches[slot].is_active = false);
        self.benches.resize_with(self.benches.len().max(stock.parts.len()), Bench::default);
        let in_play = stock.awake.iter().filter(|it| host.part(it.0).is_none_or(|solid| solid.is_in_play));
        self.active.extend(in_play.map(|it| it.1 as usize));
        self.active.iter().for_each(|&slot| self.benches[slot].is_active = true);
        // Each slot would otherwise keep the room of the largest part that it has ever had.
        self.benches
            .iter_mut()
            .filter(|it| !it.is_active && !it.skins.is_empty())
            .for_each(|it| *it = Bench::default());
    }
}
