//! Before a step: what each body has round it, who is woken, and who is solved with whom.

use crate::SoftId;
use crate::body::Body;
use crate::herd::Herd;
use crate::id::{flip, is_cosmetic};
use crate::sets::Sets;
use crate::shape::bounds_of;
use crate::solver::Cluster;
use crate::tuning::GATHER_ROOM;
use crate::vigil::Watch;
use heft3d_coupling::BodyProxy;
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, spin_of};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Pace, Scenery, grown, overlap};
use std::ops::Range;

/// What one body has round it.
#[derive(Clone, Default)]
pub struct Sight {
    pub gravity: Vector,
    /// Round all that it could get to.
    bounds: [Vector; 2],
    obstacles: Range<usize>,
}

#[derive(Default)]
pub struct Sights {
    /// By the body's index.
    each: Vec<Sight>,
    obstacles: Vec<Obstacle>,
    /// In rising order of key.
    proxies: Vec<BodyProxy>,
    /// The key of each rigid body that a soft one is tied to, and whether they collide. They are in rising order.
    tied: Vec<(u32, u64, bool)>,
}

impl Sights {
    pub fn of(&self, body: u32) -> &Sight {
        &self.each[body as usize]
    }

    /// Those that move come first.
    pub fn obstacles(&self, body: u32) -> &[Obstacle] {
        &self.obstacles[self.of(body).obstacles.clone()]
    }

    pub fn proxy(&self, key: u64) -> Option<&BodyProxy> {
        Some(&self.proxies[self.proxies.binary_search_by_key(&key, |proxy| proxy.key).ok()?])
    }

    pub fn are_parted(&self, body: u32, key: Option<u64>) -> bool {
        key.is_some_and(|key| self.tied.binary_search(&(body, key, false)).is_ok())
    }

    pub fn ties_of(&self, body: u32) -> impl Iterator<Item = u64> {
        let own = self.tied[self.tied.partition_point(|tie| tie.0 < body)..].iter();
        own.take_while(move |tie| tie.0 == body).map(|tie| tie.1)
    }

    /// The keys of the rigid bodies that one may meet or is tied to.
    fn keys(&self, body: u32) -> impl Iterator<Item = u64> {
        self.obstacles(body).iter().filter_map(|obstacle| obstacle.body).chain(self.ties_of(body))
    }

    /// A body that is `resting` sleeps, or is about to.
    pub fn look(&mut self, id: SoftId, body: &Body, resting: bool, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let index = flip(id, is_cosmetic(id)).index();
        let ([low, high], first) = (body.extent.bounds, self.obstacles.len());
        let gravity = scenery.gravity(&((low + high) * 0.5));
        let drawn = body.held().map(|pin| (pin.target - body.positions[pin.point as usize]).norm());
        let travel = |proxy: BodyProxy| proxy.linear_velocity.norm() * pace.seconds;
        let towed = self.ties_of(index).filter_map(|key| scenery.body(key)).map(travel);
        let own = drawn.chain(towed).fold(f64::from(body.extent.speed) * pace.seconds, Real::greater);
        let fall = (gravity * body.properties.gravity_scale).norm() * pace.seconds * pace.seconds;
        let near = grown(&[low, high], 1.5 * own + fall + body.properties.radius + GATHER_ROOM);

        // What hits it may carry it into something else, and what sleeps on it may be hit.
        let (mut bounds, meets) = (near, |it: &Obstacle| body.properties.meets(it.layers, it.mask));
        scenery.obstacles(id.to_bits(), &near, &mut |obstacle| {
            let solid = obstacle.body.filter(|_| meets(&obstacle) && !obstacle.sensor);
            if let Some(proxy) = solid.and_then(|key| scenery.body(key)) {
                let is_borne = resting && proxy.inverse_mass > 0.0 && obstacle.shape.has_volume();
                let borne = is_borne.then(|| obstacle.shape.bounds(&obstacle.pose));
                bounds =
                    bounds_of(bounds.into_iter().chain(grown(&near, travel(proxy))).chain(borne.into_iter().flatten()));
            }
            self.obstacles.extend(Some(obstacle).filter(meets));
        });
        if bounds != near {
            self.obstacles.truncate(first);
            scenery
                .obstacles(id.to_bits(), &bounds, &mut |obstacle| self.obstacles.extend(Some(obstacle).filter(meets)));
        }
        self.obstacles[first..].sort_unstable_by_key(|it| (it.body.is_none(), it.key, it.only.map(|only| only.1)));
        self.each[index as usize] = Sight { gravity, bounds: near, obstacles: first..self.obstacles.len() };
    }

    /// Gives each rigid body the velocity that takes it to where its host has since moved it.
    pub fn catch_up(&mut self, scenery: &dyn Scenery, seconds: f64) {
        for proxy in &mut self.proxies {
            let Some(now) = scenery.body(proxy.key) else { continue };
            let (from, to) = (proxy.pose.rotation, now.pose.rotation);
            proxy.linear_velocity = (now.centre - proxy.centre) / seconds;
            proxy.angular_velocity =
                if from == to { Vector::zeros() } else { spin_of(&(to * from.inverse())) / seconds };
        }
    }
}

/// The memory of a step.
#[derive(Default)]
pub struct Plan {
    pub sights: Sights,
    /// The first `active` are this step's, and the rest are kept for their memory.
    pub clusters: Vec<Cluster>,
    pub active: usize,
    sets: Sets,
    order: Vec<u32>,
    overlaps: Vec<[u32; 2]>,
    sharing: Vec<(u64, u32)>,
    /// The bodies that are tied so as not to collide, the lesser first, in rising order.
    parted: Vec<[u32; 2]>,
    /// For the least body of each set, its cluster.
    places: Vec<Option<usize>>,
}

impl Plan {
    pub fn make(&mut self, herd: &mut Herd, cosmetic: bool, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.survey(herd, cosmetic, scenery, pace);
        self.active = 0;
        if self.order.iter().all(|&index| herd.bodies[index as usize].asleep) {
            return;
        }
        self.connect(herd, cosmetic);
        self.places.clear();
        self.places.resize(herd.bodies.len(), None);
        for index in herd.in_play().filter(|&index| !herd.bodies[index as usize].asleep) {
            self.places[self.sets.find(index) as usize].get_or_insert_with(|| {
                self.active += 1;
                self.active - 1
            });
        }
        self.clusters.resize_with(self.active.max(self.clusters.len()), Cluster::default);
        for cluster in &mut self.clusters[..self.active] {
            cluster.bodies.clear();
            cluster.attachments.clear();
            cluster.overlaps.clear();
        }
        let mut place_of = |body: u32| self.places[self.sets.find(body) as usize];
        for index in herd.ids.indices() {
            place_of(index).into_iter().for_each(|place| self.clusters[place].bodies.push(index));
        }
        for index in herd.attachments.indices().filter(|&index| herd.holds(&herd.attachments[index].desc)) {
            let place = place_of(herd.attachments[index].desc.soft.index());
            place.into_iter().for_each(|place| self.clusters[place].attachments.push(index));
        }
        for &bodies in &self.overlaps {
            place_of(bodies[0]).into_iter().for_each(|place| self.clusters[place].overlaps.push(bodies));
        }
        self.clusters[..self.active]
            .iter()
            .flat_map(|cluster| &cluster.bodies)
            .for_each(|&index| herd.rouse(index, pace.step));
    }

    fn survey(&mut self, herd: &mut Herd, cosmetic: bool, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { sights, order, .. } = self;
        herd.make_fast(scenery);
        let descs = herd.attachments.indices().map(|index| herd.attachments[index].desc);
        sights.tied.clear();
        sights.tied.extend(descs.filter_map(|desc| Some((desc.soft.index(), desc.body()?, desc.collide))));
        sights.tied.sort_unstable();
        sights.obstacles.clear();
        sights.each.resize(herd.bodies.len(), Sight::default());
        order.clear();
        order.extend(herd.in_play());
        for &index in &*order {
            if !herd.bodies[index as usize].asleep {
                let body = &mut *herd.bodies[index as usize];
                body.follow_carrier(1.0 - body.properties.inertia);
            }
            let body = &herd.bodies[index as usize];
            sights.look(flip(herd.ids.id(index), cosmetic), body, body.asleep, scenery, pace);
            if body.asleep && !(Watch { index, body, sights, scenery, pace }).is_undisturbed() {
                herd.wake(index, pace.step);
            }
        }
        let mut proxies = std::mem::take(&mut sights.proxies);
        proxies.clear();
        proxies.extend(order.iter().flat_map(|&index| sights.keys(index)).filter_map(|key| scenery.body(key)));
        proxies.sort_unstable_by_key(|proxy| proxy.key);
        proxies.dedup_by_key(|proxy| proxy.key);
        sights.proxies = proxies;
    }

    /// Joins bodies that are tied, that are near each other, or that may push the same rigid body.
    fn connect(&mut self, herd: &Herd, cosmetic: bool) {
        let Self { sights, sets, order, overlaps, sharing, parted, .. } = self;
        sets.reset(herd.bodies.len());
        parted.clear();
        for desc in herd.attachments.indices().map(|index| herd.attachments[index].desc) {
            if let Some(other) = desc.other_soft().filter(|_| herd.holds(&desc)) {
                let (a, b) = (desc.soft.index(), other.index());
                sets.join(a, b);
                parted.extend((!desc.collide).then_some([a.min(b), a.max(b)]));
            }
        }
        parted.sort_unstable();
        let is_pushed = |key: &u64| !cosmetic && sights.proxy(*key).is_some_and(|proxy| proxy.inverse_mass > 0.0);
        sharing.clear();
        sharing
            .extend(order.iter().flat_map(|&index| sights.keys(index).filter(is_pushed).map(move |key| (key, index))));
        sharing.sort_unstable();
        sharing.windows(2).filter(|pair| pair[0].0 == pair[1].0).for_each(|pair| sets.join(pair[0].1, pair[1].1));

        let bounds = |index: u32| &sights.of(index).bounds;
        let [low, high] = bounds_of(order.iter().map(|&index| bounds(index)[0]));
        let axis = (high - low).imax();
        order.sort_unstable_by(|&a, &b| bounds(a)[0][axis].total_cmp(&bounds(b)[0][axis]).then(a.cmp(&b)));
        overlaps.clear();
        for (place, &a) in order.iter().enumerate() {
            for &b in order[place + 1..].iter().take_while(|&&b| bounds(b)[0][axis] <= bounds(a)[1][axis]) {
                let [first, second] = [a, b].map(|index| &herd.bodies[index as usize].properties);
                let is_near = overlap(bounds(a), bounds(b));
                let pair = [a.min(b), a.max(b)];
                if is_near && first.meets(second.layers, second.mask) && parted.binary_search(&pair).is_err() {
                    sets.join(a, b);
                    overlaps.push(pair);
                }
            }
        }
        overlaps.sort_unstable();
    }
}
