//! A step of each set.

use crate::bulk::Bulk;
use crate::chart::{Chart, Survey};
use crate::limits::MAX_SPREAD;
use crate::spread::Spread;
use crate::stock::Stock;
use crate::swarm::Swarm;
use crate::{Event, EventKind, Kind, debris, flight, flock};
use heft3d_math::Vector;
use heft3d_math::check::MAX_COORDINATE;
use heft3d_sibling::internal::{Pace, Scenery};
use heft3d_state::Crew;

/// A set that drops faster than this, in m/s, is taken to have fallen off the world, and its origin does not follow it.
const PLUMMET: f32 = 200.0;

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
}
