//! A stock's step, in the three parts that fit round a rigid solver's.

use crate::EventKind;
use crate::batch::Batch;
use crate::region::bounds_of;
use crate::solver::Pool;
use crate::stock::Stock;
use crate::tuning::TIME_TO_SLEEP;
use crate::vigil::{Watch, gather};
use heft3d_coupling::{BodyProxy, Partner, Substep};
use heft3d_math::{Random, Vector};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Bounds, Pace, Scenery, grown, overlap};
use heft3d_state::Crew;

/// A step that is under way, and its memory.
#[derive(Default)]
pub struct Stepper {
    /// The first `active` are this step's.
    pools: Vec<Pool>,
    active: usize,
    /// By a liquid's index, the box round all that it could touch in this step, until it has a pool.
    unpooled: Vec<Option<Bounds>>,
    seen: Vec<Obstacle>,
    slice: Vec<[i32; 2]>,
    /// The liquids that fell asleep in the last step, and the rigid bodies that must with them.
    slept: Vec<u32>,
    rest: Vec<u64>,
}

impl Stepper {
    /// The first part, for which the host's bodies are as its step begins. It tells whether anything is awake.
    pub fn begin(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) -> bool {
        let mut room = stock.room();
        for index in stock.slots() {
            let batch = &stock[index];
            let flows = batch.room(room) > 0 && batch.nozzles.iter().any(|nozzle| nozzle.emitter.flow > 0.0);
            if flows || batch.asleep && !(Watch { scenery, pace, seen: &mut self.seen }).is_undisturbed(batch) {
                stock.wake(index, pace.step);
            }
            if stock[index].fresh > 0 {
                let gravity = scenery.gravity(&stock[index].extent.middle);
                stock[index].brace(&gravity);
            }
            if flows {
                room -= self.emit(&mut stock[index], room, scenery, pace);
            }
        }
        self.form_pools(stock, pace);
        self.pools[..self.active].iter_mut().for_each(|pool| pool.load(stock, crew, scenery, pace));
        self.active > 0
    }

    /// Gives the number of particles that it added. None comes out on the far side of a wall.
    fn emit(&mut self, batch: &mut Batch, room: u32, scenery: &dyn Scenery, pace: &Pace<'_>) -> u32 {
        let (before, mut random) = (batch.len(), Random::new(pace.step));
        for index in 0..batch.nozzles.len() {
            let mut nozzle = batch.nozzles[index];
            let (mouth, velocity) = (nozzle.emitter.position, nozzle.emitter.velocity);
            let width = (nozzle.emitter.flow / velocity.norm()).sqrt() + batch.spacing;
            let bounds = grown(&bounds_of([mouth, mouth + velocity * pace.seconds]), width);
            gather(scenery, pace, &bounds, |it| batch.properties.meets(it.layers, it.mask), &mut self.seen);
            let is_in_sight = |place: &Vector| {
                let (way, far) = ((place - mouth).try_normalize(0.0).unwrap_or(Vector::y()), (place - mouth).norm());
                self.seen.iter().all(|it| it.shape.cast_ray_at(&it.pose, &mouth, &way, far).is_none())
            };
            let most = batch.room(room - (batch.len() - before)) as usize;
            for place in nozzle.run(pace.seconds, batch.spacing, &mut self.slice).take(most).filter(is_in_sight) {
                batch.push(place, &velocity, &mut random);
            }
            batch.nozzles[index] = nozzle;
        }
        batch.measure();
        batch.len() - before
    }

    /// Puts each liquid that is awake in one pool with all that it could touch.
    fn form_pools(&mut self, stock: &mut Stock, pace: &Pace<'_>) {
        let reach = |batch: &Batch| grown(&batch.watched(), batch.extent.speeds[1] * pace.seconds);
        self.unpooled.clear();
        self.unpooled.extend(stock.slots().map(|index| (stock[index].len() > 0).then(|| reach(&stock[index]))));
        self.active = 0;
        for first in stock.slots() {
            if stock[first].asleep || self.unpooled[first as usize].take().is_none() {
                continue;
            }
            self.active += 1;
            self.pools.resize_with(self.pools.len().max(self.active), Pool::default);
            let (members, mut searched) = (&mut self.pools[self.active - 1].liquids, 0);
            members.clear();
            members.push(first);
            while let Some(own) = members.get(searched).map(|&index| &stock[index]) {
                let bounds = reach(own);
                for (index, unpooled) in (0..).zip(&mut self.unpooled) {
                    let Batch { spacing, properties, .. } = &stock[index];
                    let meets = *spacing == own.spacing && own.properties.meets(properties.layers, properties.mask);
                    members.extend(unpooled.take_if(|other| meets && overlap(other, &bounds)).map(|_| index));
                }
                searched += 1;
            }
            members.sort_unstable();
            for &index in &*members {
                if stock[index].asleep {
                    stock.wake(index, pace.step);
                }
            }
        }
    }

    /// Takes `substeps` of the host's, in which it changes its bodies' velocities to those that `proxies` have.
    pub fn advance(&mut self, crew: &mut Crew<'_>, substeps: u32, proxies: &mut [BodyProxy]) {
        self.pools[..self.active].iter_mut().for_each(|pool| pool.advance(crew, substeps, proxies));
    }

    /// Gives the keys of the rigid bodies that must now sleep, since the liquid about them does.
    pub fn end(&mut self, stock: &mut Stock, scenery: &dyn Scenery, pace: &Pace<'_>) -> &[u64] {
        self.slept.clear();
        self.rest.clear();
        for pool in &mut self.pools[..self.active] {
            pool.store(stock, pace.seconds);
            pool.blow_about(stock, pace);
            let is_parting = pool.cream(stock, pace);
            for &index in &pool.liquids {
                let (drained, lost) = (stock[index].drain(), stock[index].lose_strays(|at| scenery.gravity(at)));
                for (count, kind) in [(drained, EventKind::Drained(drained)), (lost, EventKind::Lost(lost))] {
                    if count > 0 {
                        stock.report(index, pace.step, kind);
                    }
                }
                let batch = &mut stock[index];
                let is_still = pace.sleep && !is_parting && drained == 0 && batch.is_still();
                batch.still = if is_still { batch.still + pace.seconds as f32 } else { 0.0 };
            }
            let (mut watch, resting) = (Watch { scenery, pace, seen: &mut self.seen }, self.rest.len());
            if pool.liquids.iter().all(|&index| stock[index].still >= TIME_TO_SLEEP)
                && pool.liquids.iter().all(|&index| watch.is_quiet(&stock[index], &mut self.rest))
            {
                self.slept.extend(&pool.liquids);
            } else {
                self.rest.truncate(resting);
            }
        }
        for &index in &self.slept {
            let batch = &mut stock[index];
            batch.velocities.fill(Default::default());
            (batch.asleep, batch.extent.speeds) = (true, [0.0; 2]);
            stock.report(index, pace.step, EventKind::Slept);
        }
        stock.events.deliver();
        &self.rest
    }

    /// Has those that fell asleep note what is round them, once the rigid bodies have stopped too.
    pub fn keep_vigil(&mut self, stock: &mut Stock, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let mut watch = Watch { scenery, pace, seen: &mut self.seen };
        self.slept.iter().for_each(|&index| watch.note(&mut stock[index]));
    }
}

impl Partner for Stepper {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(self.pools[..self.active].iter().flat_map(Pool::named));
    }

    fn exchange(&mut self, _: Substep, proxies: &mut [BodyProxy]) {
        self.advance(&mut Crew::solo(), 1, proxies);
    }

    fn exchange_on(&mut self, crew: &mut Crew<'_>, _: Substep, proxies: &mut [BodyProxy]) {
        self.advance(crew, 1, proxies);
    }
}
