//! Water in the air, and air in the water.

use crate::float::Immersion;
use crate::limits::{MAX_FLOW, MAX_PARCELS};
use crate::sample::Tide;
use crate::shallow::Spill;
use crate::water::{Basin, Water};
use crate::waters::Stock;
use crate::{Volume, WaterId};
use heft3d_coupling::Liquid;
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::Real;
use heft3d_math::portable::{cbrt, cos, pow, sin};
use heft3d_math::{Random, Vector, rotation_between};
use heft3d_sibling::internal::{Pace, Scenery, to_local, to_world};
use heft3d_state::Record;
use std::f64::consts::PI;

/// After this many seconds a parcel goes back to the grid that it came from, or else leaves the world.
const LIFETIME: f64 = 10.0;
/// A sheet breaks up once its ripples have grown by this many e-foldings (Dombrowski and Hooper, 1962).
const BREAK_UP: f64 = 12.0;
/// A drop splashes above this We^½ Re^¼ (Mundo, Sommerfeld and Tropea, 1995), and throws back this share of itself.
const SPLASHES: f64 = 57.7;
const SPLASH_SHARE: f64 = 0.1;
/// The share of what a plunging body displaces that it throws up.
const CROWN_SHARE: f64 = 0.15;
/// The parcels in which it throws that, in each step.
const CROWN_POINTS: u32 = 12;
/// A bubble's diameter in metres, its speed of rise in water in m/s, and the seconds in which it loses its plunge.
const BUBBLE: [f64; 3] = [0.004, 0.23, 0.2];
/// One landing in so many makes bubbles, for all of them. The wind and gravity are found once for so many parcels.
const BUBBLE_ODDS: u64 = 4;
const NEIGHBOURS: usize = 32;

/// A little water in flight, or a cloud of bubbles. It meets other water, and no collider.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Parcel {
    /// A sheet, drops, a splash or bubbles.
    pub kind: ParcelKind,
    /// In the world.
    pub position: Vector,
    /// In m/s.
    pub velocity: Vector,
    /// From one side of a sheet to the other.
    pub across: Vector,
    /// A sheet's thickness, or the diameter of a drop or a bubble.
    pub size: f64,
    /// Of water; or for bubbles, of air.
    pub volume: Volume,
    /// The water that it left, or that its bubbles are in.
    pub source: Option<WaterId>,
    /// In seconds.
    pub age: f64,
    /// How near a sheet is to breaking up, from 0 to 1.
    pub wear: f64,
}

/// What a [`Parcel`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub enum ParcelKind {
    /// A piece of a sheet or a jet.
    Sheet,
    /// The drops that one has broken into.
    Drops,
    /// Drops that a landing or a body threw up.
    Splash,
    /// Air that a landing dragged under.
    Bubbles,
}

/// A sheet as it sets out.
pub struct Jet {
    pub position: Vector,
    pub velocity: Vector,
    pub across: Vector,
    pub size: f64,
    pub volume: Volume,
}

impl Parcel {
    fn new(kind: ParcelKind, source: Option<WaterId>, Jet { position, velocity, across, size, volume }: Jet) -> Self {
        Self {
            kind,
            position,
            velocity: velocity.cap_magnitude(MAX_FLOW),
            across,
            size: size.within(1e-6, 1e4),
            volume,
            source,
            age: 0.0,
            wear: 0.0,
        }
    }

    /// The water in it.
    pub(crate) fn water(&self) -> Volume {
        if self.kind == ParcelKind::Bubbles { Volume::ZERO } else { self.volume }
    }

    fn fly(&mut self, liquid: &Liquid, gravity: &Vector, wind: &Vector, pace: &Pace<'_>) {
        let (before, air, seconds) = (self.velocity, pace.air.density, pace.seconds);
        let (through, tension) = ((before - wind).norm(), liquid.surface_tension().greater(1e-6));
        self.velocity += gravity * seconds;
        if self.kind == ParcelKind::Sheet {
            // It carries the same flow as it speeds up, so it thins. The air makes it flap at Squire's rate.
            self.size *= (before.norm().greater(0.1) / self.velocity.norm().greater(0.1)).lesser(1.0);
            let stiffness = (2.0 * liquid.density() * tension * self.size).sqrt() + 6.0 * liquid.viscosity();
            self.wear += air * through * through / stiffness * seconds / BREAK_UP;
            if self.wear >= 1.0 {
                let largest = 2.0 * (tension / (liquid.density() * gravity.norm().greater(1e-3))).sqrt();
                (self.kind, self.wear, self.size) = (ParcelKind::Drops, 1.0, (1.89 * self.size).lesser(largest));
            }
            self.size = self.size.greater(1e-6);
        } else {
            let drag = 0.375 * air * through / (liquid.density() * self.size) * seconds;
            self.velocity = (self.velocity + wind * drag) / (1.0 + drag);
        }
        self.velocity = self.velocity.cap_magnitude(MAX_FLOW);
        self.position += (before + self.velocity) * (0.5 * seconds);
    }

    /// Moves bubbles, and tells whether they are still under.
    fn rise(&mut self, water: &Water, seconds: f64) -> bool {
        let Some(sample) = water.sample(&self.position).filter(|sample| sample.immersion > 0.0) else { return false };
        let (setup, [_, fastest, patience]) = (&water.setup, BUBBLE);
        // In a thick liquid, no faster than Hadamard and Rybczynski allow.
        let speed = fastest.lesser(
            setup.gravity.norm() * self.size * self.size / (12.0 * setup.liquid.kinematic_viscosity()).greater(1e-12),
        );
        self.velocity += (sample.flow + sample.normal * speed - self.velocity) * (seconds / (patience + seconds));
        let sunk = (sample.immersion - self.velocity.dot(&sample.normal) * seconds - sample.depth).greater(0.0);
        self.position += self.velocity * seconds + sample.normal * sunk;
        true
    }
}

impl Water {
    /// Whether what has gone from one point to another in `seconds` has landed in it, or on its bed. It is `home` to what
    /// left it.
    pub fn catches(&self, from: &Vector, to: &Vector, seconds: f64, home: bool) -> bool {
        let pose = &self.setup.pose;
        match &self.setup.basin {
            Basin::Vessel(contents) => {
                contents.catches(pose, &(from + contents.velocity.unwrap_or_default() * seconds), to)
            }
            Basin::Sea(sea) => {
                let is_over = |size: Vector| to_local(pose, from).y > -size.y;
                to_local(pose, to).y <= sea.crest()
                    && sea.size.is_none_or(is_over)
                    && self.sample(to).is_some_and(|it| it.immersion >= 0.0)
            }
            Basin::Grid => {
                let own = to_local(pose, to);
                self.grid.plan.cell_at(&own).map(|cell| self.grid.cell(cell)).is_some_and(|cell| {
                    !cell.wall
                        && own.y <= cell.level
                        && (home || to_local(pose, from).y > cell.bed - 2.0 * self.grid.plan.spacing)
                })
            }
        }
    }

    /// Whether something at a point could fall into it.
    fn is_under(&self, point: &Vector) -> bool {
        let own = to_local(&self.setup.pose, point);
        match self.setup.basin {
            Basin::Grid => self.grid.plan.cell_at(&own).is_some_and(|cell| !self.grid.is_wall(cell)),
            _ => self.sample(point).is_some_and(|sample| sample.immersion < sample.depth),
        }
    }
}

impl Stock {
    pub fn launch(&mut self, source: Option<WaterId>, jet: Jet) {
        self.loose(Parcel::new(ParcelKind::Sheet, source, jet));
    }

    fn loose(&mut self, parcel: Parcel) {
        if self.parcels.len() >= MAX_PARCELS {
            self.drop_straight(&parcel);
        } else if parcel.volume > Volume::ZERO {
            self.parcels.push(parcel);
        }
    }

    /// Puts a parcel in the water under it, or else in the grid that it left. Failing those, it leaves the books.
    fn drop_straight(&mut self, parcel: &Parcel) {
        let home = self.home_of(parcel).filter(|&home| matches!(self.waters[home as usize].setup.basin, Basin::Grid));
        let under = home
            .into_iter()
            .chain(self.ids.indices())
            .find(|&index| self.waters[index as usize].is_under(&parcel.position));
        match under.or(home) {
            Some(index) => self.land(index, parcel),
            None => self.ledger.removed += parcel.water(),
        }
    }

    fn home_of(&self, parcel: &Parcel) -> Option<u32> {
        self.ids.find(parcel.source?).ok()
    }

    fn land(&mut self, index: u32, parcel: &Parcel) {
        let point = to_local(&self.waters[index as usize].setup.pose, &parcel.position);
        self.give(index, &point, 0.5 * parcel.across.norm(), parcel.water(), &parcel.velocity);
    }

    /// Throws what went over a grid's cliffs in this step.
    pub fn throw_falls(&mut self, index: u32, spills: &[Spill], seconds: f64) {
        for &Spill { cell, side, quanta } in spills {
            let Water { setup, grid, .. } = &self.waters[index as usize];
            let (lip, volume, spacing) = (grid.cell(cell), grid.plan.volume(quanta.into()), grid.plan.spacing);
            let (axis, way) = (2 * side.axis(), if side.is_high() { 1.0 } else { -1.0 });
            let (mut place, mut velocity, mut across) =
                (grid.plan.centre(cell, lip.bed), Vector::new(lip.flow[0], 0.0, lip.flow[1]), Vector::zeros());
            // It goes over no slower than its critical speed.
            let discharge = volume.cubic_metres() / (seconds * spacing);
            let speed = (way * velocity[axis]).greater(cbrt(setup.gravity.norm() * discharge));
            (velocity[axis], across[2 - axis], place.y) = (way * speed, spacing, lip.bed + 0.5 * discharge / speed);
            place[axis] += 0.501 * way * spacing;
            let (position, turn) = (to_world(&setup.pose, &place), setup.pose.rotation);
            self.launch(
                Some(self.ids.id(index)),
                Jet { position, velocity: turn * velocity, across: turn * across, size: discharge / speed, volume },
            );
        }
    }

    /// Throws up some of what a part displaces, if it is going in at a `speed` that waves of its own size cannot match.
    pub fn throw_crown(&mut self, index: u32, under: &Immersion, tide: &Tide, speed: f64, pace: &Pace<'_>) {
        let (setup, radius) = (&self.waters[index as usize].setup, (under.waterplane / PI).sqrt());
        let (liquid, pose) = (&setup.liquid, setup.pose);
        let is_thin = speed * radius > 100.0 * liquid.kinematic_viscosity();
        if speed < 1.0 || speed * speed < 2.0 * setup.gravity.norm() * radius || !is_thin {
            return;
        }
        // Drops are the size at which their Weber number is about ten.
        let size = (10.0 * liquid.surface_tension() / (liquid.density() * speed)).within(1e-3, 5e-3);
        let each =
            CROWN_SHARE * (under.waterplane * speed * pace.seconds).lesser(under.volume) / f64::from(CROWN_POINTS);
        let (mut random, turn) = (self.random(pace), rotation_between(Vector::y(), tide.normal));
        let middle = under.cloud.centre + tide.normal * (tide.point - under.cloud.centre).dot(&tide.normal);
        for point in 0..CROWN_POINTS {
            let angle = 2.0 * PI * (f64::from(point) + random.unit()) / f64::from(CROWN_POINTS);
            let outward = turn * Vector::new(cos(angle), 0.0, sin(angle));
            let Some(found) = self.waters[index as usize].sample(&(middle + outward * (1.1 * radius))) else {
                continue;
            };
            let volume =
                self.take(index, &to_local(&pose, &(found.surface - found.normal * radius)), 0.0, Volume::new(each));
            let velocity =
                tide.flow + (tide.normal * random.between(0.4, 0.8) + outward * random.between(0.15, 0.35)) * speed;
            let jet =
                Jet { position: found.surface + found.normal * size, velocity, across: Vector::zeros(), size, volume };
            self.loose(Parcel::new(ParcelKind::Splash, Some(self.ids.id(index)), jet));
        }
    }

    fn random(&self, pace: &Pace<'_>) -> Random {
        Random::new(pace.step << 20 ^ self.parcels.len() as u64)
    }

    /// Moves every parcel, and lands those that have arrived. `flying` is scratch.
    pub fn fly(&mut self, flying: &mut Vec<Parcel>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let (mut random, plain) = (self.random(pace), Liquid::default());
        flying.clear();
        flying.append(&mut self.parcels);
        for neighbours in flying.chunks_mut(NEIGHBOURS) {
            let (gravity, wind) =
                (scenery.gravity(&neighbours[0].position), pace.air.wind.at(neighbours[0].position, pace.time));
            for parcel in neighbours {
                let (from, home) = (parcel.position, self.home_of(parcel));
                let source = home.map(|home| &self.waters[home as usize]);
                parcel.age += pace.seconds;
                if parcel.kind == ParcelKind::Bubbles {
                    if parcel.age < LIFETIME && source.is_some_and(|water| parcel.rise(water, pace.seconds)) {
                        self.loose(*parcel);
                    }
                    continue;
                }
                parcel.fly(source.map_or(&plain, |water| &water.setup.liquid), &gravity, &wind, pace);
                // What left a grid does not cross its edges or walls, unless there is other water beyond.
                if let Some(Water { setup, .. }) =
                    source.filter(|it| matches!(it.setup.basin, Basin::Grid) && !it.is_under(&parcel.position))
                    && !self.each().any(|(_, water)| water.is_under(&parcel.position))
                {
                    let up = setup.pose.rotation * Vector::y();
                    (parcel.position, parcel.velocity) =
                        (from + up * up.dot(&(parcel.position - from)), up * up.dot(&parcel.velocity));
                }
                let caught = self
                    .each()
                    .find(|&(index, water)| water.catches(&from, &parcel.position, pace.seconds, home == Some(index)));
                match caught.map(|(index, _)| index) {
                    Some(index) => self.splash(index, parcel, &mut random),
                    None if parcel.age > LIFETIME || parcel.position.amax() > 2.0 * MAX_COORDINATE => {
                        self.drop_straight(parcel)
                    }
                    None => self.loose(*parcel),
                }
            }
        }
    }

    /// Lands a parcel, of which some may fly up again, and which may drag air under.
    fn splash(&mut self, index: u32, parcel: &mut Parcel, random: &mut Random) {
        let (water, source) = (&self.waters[index as usize], Some(self.ids.id(index)));
        let (liquid, found) = (&water.setup.liquid, water.sample(&parcel.position));
        if let Some(found) = found.filter(|_| parcel.kind != ParcelKind::Splash && water.hull.is_none()) {
            let (speed, size, gravity) = (
                (found.flow - parcel.velocity).dot(&found.normal).greater(0.0),
                parcel.size,
                water.setup.gravity.norm(),
            );
            let weber = liquid.density() * speed * speed * size / liquid.surface_tension().greater(1e-6);
            let reynolds = speed * size / liquid.kinematic_viscosity().greater(1e-12);
            if speed > 1.5 && weber.sqrt() * reynolds.sqrt().sqrt() > SPLASHES {
                let (scatter, across) = (random.direction(), Vector::zeros());
                let beside = found.surface + parcel.across * random.between(-0.5, 0.5);
                if random.below(BUBBLE_ODDS) == 0 {
                    // The air that a plunging jet drags down, by Bin's correlation (1993).
                    let froude = speed * speed / (gravity * size);
                    let share = (0.04 * pow(froude, 0.28) * pow(0.5 * froude, 0.4)).lesser(2.0) * BUBBLE_ODDS as f64;
                    let (position, volume) = (
                        beside - found.normal * (0.1 * found.depth).lesser(0.02),
                        Volume::new(share * parcel.volume.cubic_metres()),
                    );
                    let velocity = parcel.velocity * 0.5 + scatter * (0.2 * speed);
                    self.loose(Parcel::new(
                        ParcelKind::Bubbles,
                        source,
                        Jet { position, velocity, across, size: BUBBLE[0], volume },
                    ));
                }
                let velocity = found.flow + (found.normal * 0.3 + scatter * 0.2) * speed;
                let (size, volume) = (size.within(1e-3, 4e-3), parcel.volume.split(SPLASH_SHARE));
                self.loose(Parcel::new(
                    ParcelKind::Splash,
                    source,
                    Jet { position: found.surface + found.normal * size, velocity, across, size, volume },
                ));
            }
        }
        self.land(index, parcel);
    }
}
