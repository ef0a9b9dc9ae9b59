//! The way into a pool as a step begins, and out again as it ends.

use super::Pool;
use super::mover::Mover;
use super::tile::{Parcel, TILE};
use super::walls::Wall;
use crate::limits::MAX_SPEED;
use crate::region::bounds_of;
use crate::stock::Stock;
use crate::tuning::{ELBOW_ROOM, GREATEST_PACE};
use crate::vigil::{farthest, gather};
use heft3d_math::lanes::{BLOCK, Real, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Bounds, Pace, Scenery, grown};
use heft3d_state::Crew;

/// A body that goes this many spacings in a step may reach the liquid in it, though it does not touch it yet.
const BRISK: f32 = 0.1;

/// How far an obstacle reaches from a centre, within a box.
fn reach_of(obstacle: &Obstacle, centre: &Vector, bounds: &Bounds) -> f64 {
    farthest(&obstacle.shape.bounds(&obstacle.pose), centre).lesser(farthest(bounds, centre))
}

impl Pool {
    pub fn load(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        (self.origin, self.simd) = (stock[self.liquids[0]].extent.middle, pace.simd);
        let bounds = self.survey(stock, scenery, pace);
        self.raise_walls(scenery, &bounds);
        self.left = self.law.substeps * pace.substeps;
        self.pour_in(stock, crew);
        if self.turn_away(stock) {
            self.pour_in(stock, crew);
        }
        let used = self.used();
        for contact in self.tiles[..used].iter().flat_map(|tile| &tile.contacts) {
            self.movers[contact.mover as usize].named = true;
        }
        for mover in &mut self.movers {
            mover.named =
                mover.is_free && (mover.named || mover.fastest() * self.left as f32 > BRISK * self.law.spacing);
        }
        self.confine_eddies(crew);
    }

    /// Sets the law, lists the obstacles, and gives the box round all that the particles could get to.
    fn survey(&mut self, stock: &Stock, scenery: &dyn Scenery, pace: &Pace<'_>) -> Bounds {
        let (members, gravity) = (self.liquids.iter().map(|&index| &stock[index]), scenery.gravity(&self.origin));
        let own = bounds_of(members.clone().flat_map(|batch| batch.watched()));
        let meets = |it: &Obstacle| members.clone().any(|batch| batch.properties.meets(it.layers, it.mask));
        let mut look = |wall_speed: f64, obstacles: &mut Vec<Obstacle>| {
            self.law.set(members.clone(), gravity, wall_speed, pace);
            let substeps = f64::from(self.law.substeps * pace.substeps);
            let bounds = grown(&own, substeps * f64::from(GREATEST_PACE * self.law.spacing));
            gather(scenery, pace, &bounds, meets, obstacles);
            bounds
        };
        let bounds = look(0.0, &mut self.obstacles);
        let speeds = self.obstacles.iter().filter_map(|it| {
            let body = scenery.body(it.body?)?;
            Some(body.linear_velocity.norm() + body.angular_velocity.norm() * reach_of(it, &body.centre, &own))
        });
        let wall_speed = speeds.fold(0.0, Real::greater);
        let is_outrun = members.clone().all(|batch| batch.extent.speeds[1] < wall_speed);
        if is_outrun { look(wall_speed, &mut self.obstacles) } else { bounds }
    }

    fn raise_walls(&mut self, scenery: &dyn Scenery, bounds: &Bounds) {
        self.movers.clear();
        self.movers.push(Mover::default());
        self.walls.clear();
        for obstacle in &self.obstacles {
            let pose = Pose::from(-self.origin) * obstacle.pose;
            let Some(body) = obstacle.body.and_then(|key| scenery.body(key)) else {
                self.walls.push(Wall::on(0, pose));
                continue;
            };
            if self.movers[1..].last().is_none_or(|mover| mover.key != body.key) {
                self.movers.push(Mover::coasting(&body, &self.origin, &self.law));
            }
            let number = self.movers.len() - 1;
            let mover = &mut self.movers[number];
            mover.reach = mover.reach.greater(reach_of(obstacle, &body.centre, bounds) as f32);
            self.walls.push(Wall::on(number as u32, mover.frame().inverse() * pose));
        }
    }

    fn pour_in(&mut self, stock: &Stock, crew: &mut Crew<'_>) {
        self.parcels.clear();
        for ((member, &liquid), stuff) in (0..).zip(&self.liquids).zip(&self.law.stuffs) {
            let particles = stock[liquid].positions.iter().zip(&stock[liquid].velocities).zip(0..);
            self.parcels.extend(particles.map(|((position, &velocity), index)| {
                let pace = velocity * self.law.seconds as f32;
                let pace = pace * (stuff.greatest_pace / pace.length()).lesser(1.0);
                Parcel { start: Vec3::narrow(&(position - self.origin)), moved: Vec3::ZERO, pace, member, index }
            }));
        }
        self.sort(crew);
    }

    /// Removes each new particle that overlaps a wall, an old particle or an earlier new one. Tells whether any did.
    fn turn_away(&mut self, stock: &mut Stock) -> bool {
        if self.liquids.iter().all(|&liquid| stock[liquid].fresh == 0) {
            return false;
        }
        let [apart, off_walls] = ELBOW_ROOM.map(|room| room * self.law.spacing);
        let rank = |name @ (member, index): (u32, u32)| {
            let batch = &stock[self.liquids[member as usize]];
            (index >= batch.len() - batch.fresh, name)
        };
        self.unwanted.clear();
        for tile in &self.tiles[..self.used()] {
            let is_crowded = |&slot: &usize| {
                let own = rank(tile.names[slot]);
                own.0
                    && tile.neighbours(slot).map(|place| (&self.tiles[place / TILE], place % TILE)).any(
                        |(other, at)| {
                            (other.position(at) - tile.position(slot)).length() < apart && rank(other.names[at]) < own
                        },
                    )
            };
            let walled = tile.contacts.iter().filter(|it| it.height < off_walls);
            let slots = (0..tile.len).filter(is_crowded).chain(walled.map(|it| it.slot as usize));
            self.unwanted.extend(slots.map(|slot| tile.names[slot]).filter(|&name| rank(name).0));
        }
        self.unwanted.sort_unstable();
        for (member, &liquid) in (0..).zip(&self.liquids) {
            let batch = &mut stock[liquid];
            let first = (batch.len() - std::mem::take(&mut batch.fresh)) as usize;
            batch.remove_where(|index, _, _| {
                index >= first && self.unwanted.binary_search(&(member, index as u32)).is_ok()
            });
        }
        !self.unwanted.is_empty()
    }

    /// Writes the particles back, after a step of `seconds`.
    pub fn store(&mut self, stock: &mut Stock, seconds: f64) {
        let (rate, limit) = ((1.0 / self.law.seconds) as f32, Vec3::all(MAX_SPEED as f32));
        self.compressions.clear();
        self.compressions.resize(self.liquids.len(), 0.0);
        for tile in &self.tiles[..self.used()] {
            for slot in 0..tile.len {
                let Parcel { moved, pace, member, index, .. } = tile.parcel(slot);
                if (moved + pace).length_squared().is_finite() {
                    let batch = &mut stock[self.liquids[member as usize]];
                    batch.positions[index as usize] += moved.widen();
                    batch.velocities[index as usize] = (pace * rate).greater(-limit).lesser(limit);
                }
                self.compressions[member as usize] += f64::from(tile.blocks[slot / BLOCK].compression.0[slot % BLOCK]);
            }
        }
        let mean = self.compressions.iter().sum::<f64>() / self.parcels.len().max(1) as f64;
        for (&liquid, sum) in self.liquids.iter().zip(&self.compressions) {
            let batch = &mut stock[liquid];
            (batch.compression, batch.stiffness) =
                ((sum / f64::from(batch.len().max(1))) as f32, self.law.next_modulus(mean, seconds));
            batch.measure();
        }
    }
}
