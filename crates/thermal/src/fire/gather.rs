//! Joins the flames of cells and burners into fires, and stands those in the wind and under their ceilings.

use super::{CeilingJet, Fire, PLUME, Seed, TURNED, free_length};
use crate::host::{Host, across};
use crate::stock::upward;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::grown;
use heft3d_spatial::{Aabb, Leaf, Tree};

/// Flames join across a gap of this share of the shorter's free length, unless their radius would then be over that share of it.
const GAP: f64 = 0.2;
const WIDEST: f64 = 0.5;
/// Each round joins what the last one made.
const ROUNDS: usize = 3;

/// A fire, with what is needed only while it heats things.
#[derive(Default)]
pub struct Blaze {
    pub fire: Fire,
    pub seed: Seed,
    /// The share of the air that its gaps need which they get.
    pub air: f64,
    /// The solids that feed it, rising. They cast no shadow in its light.
    pub fuel: Vec<u64>,
    /// Those that carry its burners.
    pub spared: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Cluster {
    seed: Seed,
    up: Vector,
    length: f64,
    /// The one that it has joined, or itself.
    joined: usize,
    leaf: Option<Leaf>,
}

impl Cluster {
    fn bounds(&self) -> Aabb {
        let [low, high] = grown(&[self.seed.centre; 2], (3.0 * self.seed.spread.trace()).sqrt() + GAP * self.length);
        Aabb::around(&low, &high)
    }

    /// The two as one, if they are near enough and that is compact.
    fn with(&self, other: &Self) -> Option<Self> {
        let (up, apart, slack) =
            (&self.up, other.seed.centre - self.seed.centre, GAP * self.length.lesser(other.length));
        let (rise, level) = (apart.dot(up), apart - up * apart.dot(up));
        let way = level.try_normalize(1e-9).unwrap_or_default();
        let is_near =
            |distance: f64, way: &Vector, slack: f64| distance < self.seed.half(way) + other.seed.half(way) + slack;
        let mut seed =
            Some(self.seed).filter(|_| is_near(level.norm(), &way, slack) && is_near(rise.abs(), up, 2.0 * slack))?;
        seed.join(&other.seed);
        let (length, own) = (free_length(seed.power), self.seed.radius(up).greater(other.seed.radius(up)));
        (seed.radius(up) <= (WIDEST * length).greater(1.1 * own)).then_some(Self { seed, length, ..*self })
    }
}

#[derive(Default)]
pub struct Gatherer {
    clusters: Vec<Cluster>,
    tree: Tree,
    near: Vec<usize>,
    /// For each seed, its fire.
    pub fire_of: Vec<usize>,
}

impl Gatherer {
    pub fn clear(&mut self) {
        self.clusters.clear();
    }

    /// Gives its number. It must have some power.
    pub fn add(&mut self, seed: Seed, up: Vector) -> usize {
        let joined = self.clusters.len();
        self.clusters.push(Cluster { seed, up, length: free_length(seed.power), joined, leaf: None });
        joined
    }

    /// Fills the first so many of `blazes` with their seeds, and gives that number.
    pub fn gather(&mut self, blazes: &mut Vec<Blaze>) -> usize {
        (0..ROUNDS).take_while(|_| self.round()).count();
        self.fire_of.clear();
        let mut count = 0;
        for (index, cluster) in self.clusters.iter().enumerate() {
            self.fire_of.push(if cluster.joined == index { count } else { self.fire_of[cluster.joined] });
            if cluster.joined == index {
                count += 1;
                blazes.resize_with(blazes.len().max(count), Blaze::default);
                let blaze = &mut blazes[count - 1];
                blaze.seed = cluster.seed;
                blaze.fuel.clear();
                blaze.spared.clear();
            }
        }
        count
    }

    /// Has each join the first earlier one that it can, and tells whether any did.
    fn round(&mut self) -> bool {
        let Self { clusters, tree, near, .. } = self;
        let mut has_joined = false;
        tree.storage_mut().clear();
        for index in 0..clusters.len() {
            let own = clusters[index];
            if own.joined != index {
                continue;
            }
            near.clear();
            tree.query(&own.bounds(), |other| near.push(other as usize));
            near.sort_unstable();
            match near.iter().find_map(|&other| clusters[other].with(&own)) {
                Some(both) => {
                    both.leaf.into_iter().for_each(|leaf| tree.update(leaf, both.bounds()));
                    (clusters[both.joined], clusters[index].joined, has_joined) = (both, both.joined, true);
                }
                None => clusters[index].leaf = Some(tree.insert(own.bounds(), index as u32)),
            }
        }
        has_joined
    }
}

impl Blaze {
    pub fn is_fed_by(&self, solid: u64) -> bool {
        self.fuel.binary_search(&solid).is_ok()
    }

    /// Makes its fire from its seed.
    pub fn stand(&mut self, host: &dyn Host) {
        self.fuel.sort_unstable();
        self.fuel.dedup();
        let ((up, gravity), air) = (upward(host, &[self.seed.centre; 2]), host.air());
        let wind = air.wind.at(self.seed.centre + up * (0.3 * free_length(self.seed.power)), host.time());
        self.air = self.seed.air(&up, gravity);
        self.fire = self.seed.fire(up, (wind - up * wind.dot(&up)) / gravity.sqrt(), air.temperature);
        self.fire.ceiling = self.barrier(host);
        // One that the wind blows against a wall climbs it.
        if self.fire.ceiling.is_some_and(|jet| jet.reach > 0.0 && jet.normal.dot(&up) > -0.5) {
            self.fire = self.seed.fire(up, Vector::zeros(), air.temperature);
            self.fire.ceiling = self.barrier(host);
        }
    }

    /// What is across its whole plume. It flows round anything smaller.
    fn barrier(&self, host: &dyn Host) -> Option<CeilingJet> {
        let Fire { base, tip, foot, up, .. } = self.fire;
        let (length, way) = ((tip - base).norm(), (tip - base).normalize());
        let from = self.seed.centre + up * (0.02 * length);
        let counts = |solid| !self.is_fed_by(solid) && !self.spared.contains(&solid);
        let hit = host.cast(&from, &way, PLUME * length, &counts)?;
        let radius = 0.5 * self.fire.diameter() + 0.1 * (hit.distance + length);
        let before = hit.point + hit.normal * (0.2 * radius).lesser(0.5 * hit.distance);
        let is_closed = |offset: Vector| {
            let aside = before + offset * radius;
            !host.is_clear(&before, &aside, &counts)
                || !host.is_clear(&aside, &(aside - hit.normal * (0.7 * radius)), &counts)
        };
        let is_wide =
            across(&hit.normal).into_iter().flat_map(|way| [way, -way]).filter(|&way| is_closed(way)).count() >= 3;
        let left = length - (hit.point - base).norm();
        let reach = if left > 0.0 { TURNED * left + foot[0].norm() } else { 0.0 };
        is_wide.then_some(CeilingJet { point: hit.point, normal: hit.normal, reach })
    }
}
