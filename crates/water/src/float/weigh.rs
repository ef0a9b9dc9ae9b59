//! The stages of a step that concern bodies.

use super::hull::Hulls;
use super::load::{Bather, Load, Sum};
use super::part::{Part, Wetting};
use super::{Afloat, Print, Submerged};
use crate::tuning::{DRIFT_SPEED, IMBALANCE, MISPLACED, REVIEW_STEPS};
use crate::water::{Basin, Water};
use crate::waters::Stock;
use crate::{Event, EventKind};
use heft3d_coupling::BodyProxy;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Pace, Scenery, overlap};
use heft3d_state::Crew;

/// A step's bodies, from before the rigid solver's turn until after it.
#[derive(Default)]
pub struct Scales {
    hulls: Hulls,
    /// Each water's index and bounds.
    reaches: Vec<(u32, [Vector; 2])>,
    /// Each carried vessel's body and index, rising.
    carriers: Vec<(u64, u32)>,
    keys: Vec<u64>,
    bathers: Vec<Bather>,
    /// In order of owner.
    parts: Vec<Part>,
    afloat: Vec<Afloat>,
    prints: Vec<Print>,
    shifts: Vec<([u32; 2], f64)>,
}

fn each_convex(shape: &Shape, pose: &Pose, visit: &mut dyn FnMut(&Shape, Pose)) {
    match shape.view() {
        ShapeView::Compound(compound) => {
            compound.parts().iter().for_each(|part| each_convex(&part.shape, &(pose * part.pose), visit))
        }
        _ if shape.has_volume() && shape.is_convex() => visit(shape, *pose),
        _ => {}
    }
}

fn parts_of(parts: &[Part], owner: usize) -> impl Iterator<Item = &Part> {
    parts[parts.partition_point(|part| part.owner < owner)..].iter().take_while(move |part| part.owner == owner)
}

fn wettings(parts: &[Part], owner: usize) -> impl Iterator<Item = &Wetting> {
    parts_of(parts, owner).filter_map(|part| part.wetting.as_ref())
}

impl Scales {
    /// Finds what each body must bear in this step, and moves the room that it takes.
    pub fn weigh(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.muster(stock, scenery, pace);
        self.gather(stock, scenery);
        let Self { reaches, bathers, parts, .. } = self;
        let waters = &stock.waters[..];
        crew.each(parts, 16, |_, parts| {
            parts.iter_mut().for_each(|part| part.wet(&bathers[part.owner].body, waters, reaches, pace.seconds));
        });
        for (owner, bather) in bathers.iter_mut().enumerate() {
            let before = stock.flotsam.get(bather.body.key);
            bather.sum = Sum::of(wettings(parts, owner), &bather.body.centre);
            bather.added_before = before.map_or(0.0, |before| before.added_mass);
            let is_involved = bather.sum.volume > 0.0 || bather.cargo.mass > 0.0;
            bather.is_stirring =
                (is_involved || before.is_some()) && (!bather.body.still || bather.has_changed(before));
        }
        if self.bathers.iter().any(|bather| bather.is_stirring) {
            self.record(stock, pace);
        }
        for print in &stock.flotsam.prints {
            let Water { setup, grid, .. } = &mut stock.waters[print.water.index() as usize];
            if matches!(setup.basin, Basin::Grid) {
                grid.turn_back(&print.footprint, pace.seconds, &mut self.shifts);
            }
        }
        self.burden(stock, crew, scenery, pace.seconds);
    }

    /// Works out the loads, with what the bodies feel of the rooms that they have just moved.
    fn burden(&mut self, stock: &Stock, crew: &mut Crew<'_>, scenery: &dyn Scenery, seconds: f64) {
        let Self { bathers, parts, .. } = self;
        crew.each(parts, 16, |_, parts| {
            for part in parts.iter_mut().filter(|part| bathers[part.owner].is_stirring) {
                part.feel_own_wave(&bathers[part.owner].body, &stock.waters, seconds);
            }
        });
        for (owner, bather) in bathers.iter_mut().enumerate().filter(|it| it.1.is_stirring) {
            bather.sum = Sum::of(wettings(parts, owner), &bather.body.centre);
            bather.burden(&scenery.inverse_inertia(bather.body.key), seconds);
        }
    }

    /// Lists the bodies that are awake and, now and then, the sleepers that water may have come to or left.
    fn muster(&mut self, stock: &mut Stock, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { keys, reaches, carriers, .. } = self;
        let (all, is_due) = (stock.flotsam.review, pace.step.is_multiple_of(REVIEW_STEPS));
        keys.clear();
        reaches.clear();
        carriers.clear();
        scenery.awake_bodies(&mut |key| keys.push(key));
        for (index, water) in stock.each() {
            reaches.push((index, water.bounds()));
            carriers.extend(water.carrier().map(|key| (key, index)));
            let region = if all { Some(water.bounds()) } else { is_due.then(|| water.stirred()).flatten() };
            region.iter().for_each(|region| scenery.obstacles(0, region, &mut |obstacle| keys.extend(obstacle.body)));
        }
        carriers.sort_unstable();
        keys.extend(carriers.iter().map(|&(key, _)| key));
        if all || is_due {
            // Only a dynamic body is sure to wake when it is changed.
            let is_inert = |key| scenery.body(key).is_none_or(|body| body.inverse_mass == 0.0);
            keys.extend(stock.flotsam.afloat.iter().map(|it| it.key).filter(|&key| all || is_inert(key)));
        }
        if all {
            stock.flotsam.review = false;
        }
        keys.sort_unstable();
        keys.dedup();
    }

    fn gather(&mut self, stock: &Stock, scenery: &dyn Scenery) {
        let Self { keys, reaches, carriers, bathers, parts, hulls, .. } = self;
        bathers.clear();
        parts.clear();
        for &key in &*keys {
            let (owner, before, mut gone) = (bathers.len(), parts.len(), BodyProxy::default());
            gone.key = key;
            let (body, prints, mut colliders) = (scenery.body(key), &stock.flotsam.prints, 0..);
            scenery.obstacles_on(key, &mut |it| {
                let (bounds, mut place) = (it.shape.bounds(&it.pose), [colliders.next().unwrap_or_default(), 0]);
                if body.is_some() && !it.sensor && reaches.iter().any(|(_, reach)| overlap(reach, &bounds)) {
                    let (buoyancy_scale, filter) = (it.buoyancy_scale, [it.layers, it.mask]);
                    each_convex(&it.shape, &it.pose, &mut |shape, pose| {
                        let before = prints
                            .binary_search_by_key(&(key, place), |it| (it.key, it.part))
                            .ok()
                            .map(|at| prints[at]);
                        parts.push(Part {
                            owner,
                            place,
                            before,
                            hull: hulls.get(shape),
                            pose,
                            buoyancy_scale,
                            filter,
                            wetting: None,
                        });
                        place[1] += 1;
                    });
                }
            });
            let carried = carriers[carriers.partition_point(|it| it.0 < key)..].iter().take_while(|it| it.0 == key);
            if parts.len() > before || carried.clone().next().is_some() || stock.flotsam.get(key).is_some() {
                let (fall, is_away) =
                    (scenery.acceleration(key), body.is_none() && scenery.moves_its_bodies() && !scenery.is_gone(key));
                let mut bather = Bather { body: body.unwrap_or(gone), fall, is_away, ..Bather::default() };
                for setup in carried.filter(|_| body.is_some()).map(|it| &stock.waters[it.1 as usize].setup) {
                    if let Basin::Vessel(contents) = &setup.basin {
                        contents.load(setup, &bather.body.centre, &mut bather.cargo);
                    }
                }
                bathers.push(bather);
            }
        }
    }

    /// Merges what was found of the stirring bodies with what is known of the rest.
    fn record(&mut self, stock: &mut Stock, pace: &Pace<'_>) {
        let Stock { ids, waters, flotsam, events, .. } = stock;
        let (mut afloat, mut prints) = (&flotsam.afloat[..], &flotsam.prints[..]);
        self.afloat.clear();
        self.prints.clear();
        for (owner, bather @ Bather { body, sum, .. }) in self.bathers.iter().enumerate().filter(|it| it.1.is_stirring)
        {
            let key = body.key;
            let before = pass(&mut afloat, &mut self.afloat, key, |it| it.key).first().and_then(|it| it.submerged);
            let deepest =
                wettings(&self.parts, owner).reduce(|a, b| if b.under.volume > a.under.volume { b } else { a });
            let submerged = deepest.map(|it| Submerged {
                water: ids.id(it.water),
                volume: sum.volume,
                centre: sum.centre,
                flow: sum.flow,
            });
            if submerged.is_some() || bather.cargo.mass > 0.0 || bather.is_away {
                self.afloat.push(Afloat { key, submerged, added_mass: sum.added_mass, force: bather.steady_force() });
            }
            let [was, is] = [before, submerged].map(|it| it.map(|it| it.water));
            let speed = (body.linear_velocity - sum.flow).norm();
            let kinds = [(was, EventKind::Left), (is, EventKind::Entered { speed })];
            for (water, kind) in kinds.into_iter().filter(|_| was != is) {
                water.into_iter().for_each(|water| events.push(Event { step: pace.step + 1, body: key, water, kind }));
            }

            let (old, first) = (pass(&mut prints, &mut self.prints, key, |it| it.key), self.prints.len());
            for (part, it) in parts_of(&self.parts, owner).filter_map(|part| Some((part.place, part.wetting.as_ref()?)))
            {
                if !matches!(waters[it.water as usize].setup.basin, Basin::Sea(_)) {
                    self.prints.push(Print {
                        key,
                        part,
                        water: ids.id(it.water),
                        footprint: it.print,
                        levels: it.levels,
                    });
                }
            }
            for (prints, sign) in
                [(old, -1.0), (&self.prints[first..], 1.0)].into_iter().filter(|_| *old != self.prints[first..])
            {
                prints.iter().for_each(|print| waters[print.water.index() as usize].stamp(&print.footprint, sign));
            }
        }
        self.afloat.extend(afloat);
        self.prints.extend(prints);
        std::mem::swap(&mut flotsam.afloat, &mut self.afloat);
        std::mem::swap(&mut flotsam.prints, &mut self.prints);
    }

    /// What the dynamic bodies must bear. One that has left the water is told so once.
    pub fn loads(&self) -> impl Iterator<Item = &Load> {
        self.bathers.iter().filter(|it| it.is_stirring && it.body.inverse_mass > 0.0).map(|it| &it.load)
    }

    /// Pushes a host's bodies as their loads would if they were free.
    pub fn push(&self, scenery: &dyn Scenery, seconds: f64, lent: &mut [BodyProxy]) {
        for bather @ Bather { body, .. } in
            self.bathers.iter().filter(|it| it.is_stirring && it.body.inverse_mass > 0.0)
        {
            let Ok(place) = lent.binary_search_by_key(&body.key, |it| it.key) else { continue };
            let (proxy, inverse) = (&mut lent[place], scenery.inverse_inertia(body.key));
            let [velocity, spin] = bather.foresee(&inverse, seconds);
            let twist = inverse.try_inverse().unwrap_or_default() * (spin - body.angular_velocity);
            // One that is out of range is left out, as a solver would set its body aside.
            _ = proxy.apply_impulse_at((velocity - proxy.linear_velocity) / body.inverse_mass, body.centre);
            _ = proxy.apply_angular_impulse(twist);
        }
    }

    /// Gives the water the momentum that bodies lost to it, and throws the crowns of those that are plunging in.
    ///
    /// `after` gives how far a body's centre moved in the step, and its velocity at the end.
    pub fn react(&self, stock: &mut Stock, pace: &Pace<'_>, after: &dyn Fn(&BodyProxy) -> [Vector; 2]) {
        for (owner, bather @ Bather { body, sum, .. }) in self.bathers.iter().enumerate().filter(|it| it.1.is_stirring)
        {
            let [shift, velocity] = after(body);
            let recoil =
                if body.inverse_mass > 0.0 { bather.recoil(&shift, &velocity, pace.seconds) } else { Vector::zeros() };
            for part in wettings(&self.parts, owner) {
                let (water, through) = (
                    &mut stock.waters[part.water as usize],
                    body.velocity_at(part.under.cloud.centre) - part.tide.flow,
                );
                if matches!(water.setup.basin, Basin::Grid) {
                    let dragged = (part.drag.force + part.waves.force * bather.wave_scale) * pace.seconds;
                    // The grid pushes back on the room alone, which lags behind what is under.
                    let unfelt = part.tide.acceleration * (part.density * (part.under.volume - part.print.volume));
                    let impulse = dragged + unfelt * pace.seconds + recoil * (part.under.volume / sum.volume);
                    let impulse = water.setup.pose.rotation.inverse() * impulse;
                    let most = 0.5 * through.norm() + (velocity - body.linear_velocity).norm();
                    water.grid.shove(&part.print, &(-impulse / part.density), most);
                }
                stock.throw_crown(part.water, &part.under, &part.tide, -through.dot(&part.tide.normal), pace);
            }
        }
    }
}

impl Bather {
    /// Whether the water round a sleeper is no longer as it was.
    fn has_changed(&self, before: Option<&Afloat>) -> bool {
        let (force, flow) =
            before.map_or_else(Default::default, |it| (it.force, it.submerged.map(|it| it.flow).unwrap_or_default()));
        let weight = (self.fall.norm() * self.body.inverse_mass.inverse_or_zero()).greater(force.norm());
        let has_left = before.is_some() && self.sum.volume == 0.0 && self.cargo.mass == 0.0;
        let was = before.and_then(|it| it.submerged);
        has_left
            || was.is_some_and(|was| self.body.inverse_mass == 0.0 && (self.sum.centre - was.centre).norm() > MISPLACED)
            || self.cargo.is_sloshing
            || self.sum.unsettled.abs() * self.fall.norm() > 8.0 * IMBALANCE * weight
            || (self.steady_force() - force).norm() > 4.0 * IMBALANCE * weight
            || (self.sum.flow - flow).norm() > 4.0 * DRIFT_SPEED
    }
}

/// Moves the items before `key` from one list to another, and takes out those that have it.
fn pass<'a, T: Copy>(from: &mut &'a [T], to: &mut Vec<T>, key: u64, key_of: impl Fn(&T) -> u64) -> &'a [T] {
    let (before, rest) = from.split_at(from.partition_point(|item| key_of(item) < key));
    let (own, after) = rest.split_at(rest.partition_point(|item| key_of(item) == key));
    to.extend(before);
    *from = after;
    own
}
