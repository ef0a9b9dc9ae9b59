//! A step of each set.

use crate::bulk::Bulk;
use crate::chart::{Chart, Survey};
use crate::limits::MAX_SPREAD;
use crate::spread::Spread;
use crate::stock::Stock;
use crate::swarm::{Swarm, Vigil};
use crate::{Event, EventKind, Kind, debris, flight, flock};
use heft3d_math::Vector;
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_sibling::internal::{Pace, Scenery};
use heft3d_state::{Crew, Digest, KeyedSum};

/// A set that drops faster than this, in m/s, is taken to have fallen off the world, and its origin does not follow it.
const PLUMMET: f32 = 200.0;
/// A set sleeps once none of it has been faster than this, in m/s, for so many seconds.
const STILL_SPEED: f32 = 0.02;
const TIME_TO_SLEEP: f32 = 0.5;
/// What moves by less than this round a sleeper, in metres or m/s, as in a shift of the origin, does not wake it.
const UNNOTICED: f64 = 1.0 / 8192.0;

/// Scratch memory.
#[derive(Default)]
pub struct Stepper {
    /// One for each thread.
    charts: Vec<Chart>,
    spreads: Vec<Spread>,
    debris: debris::Solver,
    flock: flock::Steering,
}

impl Stepper {
    pub fn step(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        for index in stock.ids.indices() {
            let swarm = &mut stock.swarms[index as usize];
            let (was_asleep, had_any) = (swarm.asleep, swarm.len() > 0);
            let sleeps_on = was_asleep && pace.sleep && swarm.vigil.digest == swarm.surroundings(scenery, pace);
            if had_any && !sleeps_on {
                self.advance(swarm, crew, scenery, pace);
            } else if swarm.vigil.is_mortal {
                swarm.lives_left.iter_mut().for_each(|left| *left -= pace.seconds as f32);
                swarm.reap();
            }
            if swarm.is_emitting() {
                swarm.emit(scenery, pace.seconds);
            }
            let news = [
                (EventKind::Woke, was_asleep && !swarm.asleep),
                (EventKind::Slept, swarm.asleep && !was_asleep),
                (EventKind::Emptied, had_any && swarm.len() == 0),
            ];
            for (kind, _) in news.into_iter().filter(|&(_, is_so)| is_so) {
                stock.events.push(Event { step: pace.step + 1, particles: stock.ids.id(index), kind });
            }
        }
        stock.events.deliver();
    }

    fn advance(&mut self, swarm: &mut Swarm, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        if std::mem::take(&mut swarm.asleep) {
            swarm.disturb();
        }
        let mut spread = Spread::of(swarm, crew, pace.simd, &mut self.spreads);
        if swarm.follow(&spread, &(scenery.gravity(&swarm.origin) * swarm.properties.gravity_scale)) {
            spread = Spread::of(swarm, crew, pace.simd, &mut self.spreads);
        }
        swarm.keep_vigil(&spread, scenery, pace);
        if swarm.asleep || swarm.len() == 0 {
            return;
        }
        if self.charts.len() < crew.threads() {
            self.charts.resize_with(crew.threads(), Chart::default);
        }
        if let Kind::Flock(_) = swarm.properties.kind {
            self.flock.steer(swarm, crew, &mut self.charts, (scenery, pace), &spread);
            spread = Spread::of(swarm, crew, pace.simd, &mut self.spreads);
        }
        let survey = Survey::new(swarm, (scenery, pace), &spread, 0.0, &mut self.charts);
        match swarm.properties.kind {
            Kind::Debris => self.debris.step(swarm, crew, &mut self.charts, &survey),
            _ => flight::fly(swarm, crew, &mut self.charts, &survey),
        }
        swarm.reap();
    }
}

impl Swarm {
    /// Moves its origin if it has left that behind and has no emitter, and removes what has flown out of range. Tells whether it did either.
    fn follow(&mut self, spread: &Spread, gravity: &Vector) -> bool {
        let reach = spread.low.abs().greater(spread.high.abs()).widen();
        let is_lost = |offset: Vector| offset.amax() > MAX_SPREAD || (self.origin + offset).amax() > MAX_COORDINATE;
        if is_lost(reach) || is_lost(-reach) || self.origin.amax() + reach.amax() > MAX_COORDINATE {
            for index in 0..self.len() {
                self.lives_left[index] = if is_lost(self.offset(index).widen()) { 0.0 } else { self.lives_left[index] };
            }
            self.reap();
            return true;
        }
        if self.spouts.iter().any(|spout| spout.emitter.rate > 0.0) {
            return false;
        }
        let Bulk { middle, size, speed, .. } = Bulk::of(self);
        let has_fallen = speed > PLUMMET && gravity.dot(&middle.widen()) > 0.7 * gravity.norm() * middle.widen().norm();
        let is_adrift = !has_fallen && middle.length() > size.length() && self.is_far(&(self.origin + middle.widen()));
        if is_adrift {
            self.move_origin(self.origin + middle.widen());
        }
        is_adrift
    }

    /// Puts it to sleep if it has been still for long enough, among things that were too.
    fn keep_vigil(&mut self, spread: &Spread, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let may_sleep = pace.sleep && !matches!(self.properties.kind, Kind::Flock(_)) && !self.is_emitting();
        if !may_sleep || spread.speed_squared > STILL_SPEED * STILL_SPEED {
            return self.disturb();
        }
        let (Vigil { still, digest, .. }, room) = (self.vigil, Vec3::all(2.0 * spread.radius));
        self.vigil.bounds = [spread.low - room, spread.high + room];
        self.vigil.digest = self.surroundings(scenery, pace);
        self.vigil.still = if self.vigil.digest == digest { still + pace.seconds as f32 } else { 0.0 };
        // Being slow shows that it is at rest only if it would be falling faster by now.
        let gravity = scenery.gravity(&self.origin).norm() * self.properties.gravity_scale.abs();
        let falling = gravity * f64::from(TIME_TO_SLEEP).lesser(1.0 / self.properties.drag_rate);
        if self.vigil.still >= TIME_TO_SLEEP && (spread.speed_squared == 0.0 || falling > 2.0 * f64::from(STILL_SPEED))
        {
            self.velocities.iter_mut().for_each(|all| all.fill(0.0));
            self.balls.iter_mut().for_each(|ball| ball.spin = Vec3::ZERO);
            (self.asleep, self.vigil.is_mortal) = (true, self.lives_left.iter().any(|left| left.is_finite()));
        }
    }

    /// A digest of all that acts on it within its vigil's box. It is never that of a set that has been disturbed.
    fn surroundings(&self, scenery: &dyn Scenery, pace: &Pace<'_>) -> u64 {
        let bounds @ [low, high] = self.vigil.bounds.map(|corner| self.origin + corner.widen());
        let coarse = |vector: Vector| <[f64; 3]>::from(vector).map(|part| (part / UNNOTICED + 0.382) as i64);
        let (mut sum, middle) = (KeyedSum::default(), (low + high) * 0.5);
        scenery.obstacles(0, &bounds, &mut |it| {
            let [from, to] = it.shape.bounds(&it.pose);
            let body = it.body.and_then(|key| scenery.body(key)).unwrap_or_default();
            let arm = ((to - from).norm() + (from - body.centre).norm()).lesser(MAX_SPREAD);
            let speed = body.linear_velocity.norm() + body.angular_velocity.norm() * arm;
            let [from, to] = [from.add_scalar(-speed * pace.seconds), to.add_scalar(speed * pace.seconds)];
            if !it.sensor && self.properties.meets(it.layers, it.mask) && from <= high && low <= to {
                let place =
                    [it.pose.translation.vector - self.origin, body.linear_velocity, body.angular_velocity].map(coarse);
                sum.add(it.key, &((it.shape.content_hash(), it.friction), (place, it.pose.rotation)));
            }
        });
        let wind = if self.properties.drag_rate > 0.0 { pace.air.wind.at(middle, pace.time) } else { Vector::zeros() };
        let is_wet = pace.bath.is_some_and(|bath| bath.reaches(&bounds));
        let thirds = (0..27).map(|at| Vector::new((at % 3).into(), (at / 3 % 3).into(), (at / 9).into()));
        for (key, at) in (0..).zip(thirds.map(|it| low + (high - low).component_mul(&it) * 0.5)) {
            let dip = pace.bath.filter(|_| is_wet).and_then(|bath| bath.dip(&at, (high - low).amax()));
            let water = dip.map(|dip| [coarse(dip.flow), coarse(Vector::repeat(dip.depth))]);
            sum.add(key, &(water, coarse(scenery.gravity(&at))));
        }
        ((sum, is_wet), coarse(wind)).digest() | 1
    }
}
