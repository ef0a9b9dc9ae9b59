//! Checks a host's surroundings, and steps a sibling among them.

use crate::climate::Climate;
use crate::scenery::{Pace, Scenery};
use crate::world::Sibling;
use crate::{MAX_GRAVITY, Obstacle, STEP_SECONDS, Surroundings, SurroundingsError};
use heft3d_coupling::BodyProxy;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Simd;
use heft3d_math::{Matrix, Vector, unit};
use heft3d_state::Crew;

/// A step is cut into parts, at least this many in a second, as the rigid solver's would be.
const SUBSTEP_RATE: f64 = 240.0;
/// A body's greatest speed along an axis, in m/s, and spin, in rad/s.
const MAX_SPEED: f64 = 1e4;

/// A host's bodies, in rising order of key, in memory that is kept from step to step.
#[derive(Debug, Default)]
pub struct Guests {
    /// Each with its acceleration.
    before: Vec<(BodyProxy, Vector)>,
    lent: Vec<BodyProxy>,
    /// The key of each moving obstacle's body, and the obstacle's place in its list.
    carried: Vec<(u64, usize)>,
}

impl Guests {
    /// Forgets them.
    pub fn clear(&mut self) {
        self.before.clear();
        self.carried.clear();
    }

    /// Lists those of the surroundings, if all is sound.
    pub fn admit(&mut self, surroundings: &Surroundings) -> Result<(), SurroundingsError> {
        let Surroundings { seconds, bodies, obstacles } = surroundings;
        seconds.map_or(Ok(()), |seconds| check::between("seconds", seconds, STEP_SECONDS[0], STEP_SECONDS[1]))?;
        self.clear();
        for (given, acceleration) in bodies {
            check_proxy(given).and(check::vector("acceleration", acceleration, MAX_GRAVITY))?;
            let mut proxy = BodyProxy::default();
            (proxy.key, proxy.pose, proxy.centre, proxy.still) =
                (given.key, unit(given.pose), given.centre, given.still);
            (proxy.linear_velocity, proxy.angular_velocity) = (given.linear_velocity, given.angular_velocity);
            (proxy.inverse_mass, proxy.inverse_inertia) = (given.inverse_mass, given.inverse_inertia);
            self.before.push((proxy, *acceleration));
        }
        self.before.sort_unstable_by_key(|(proxy, _)| proxy.key);
        self.carried.extend(obstacles.iter().zip(0..).filter_map(|(obstacle, place)| Some((obstacle.body?, place))));
        self.carried.sort_unstable();
        let twice = self.before.windows(2).find(|pair| pair[0].0.key == pair[1].0.key).map(|pair| pair[0].0.key);
        let absent = self.carried.iter().map(|&(key, _)| key).find(|&key| find(&self.before, key).is_none());
        twice.or(absent).map_or(Ok(()), |key| Err(SurroundingsError::Body(key)))?;
        obstacles.iter().try_for_each(Obstacle::check)
    }

    /// Steps a sibling among the surroundings that were admitted.
    pub fn step(
        &mut self,
        sibling: &mut impl Sibling,
        crew: &mut Crew<'_>,
        Climate { settings, air, steps, time }: &mut Climate,
        surroundings: &Surroundings,
        simd: Simd,
    ) {
        let Self { before, lent, carried } = self;
        let seconds = surroundings.seconds.unwrap_or(1.0 / settings.rate);
        let substeps = ((SUBSTEP_RATE * seconds + 0.999) as u32).max(1);
        let pace = Pace { step: *steps, time: *time, seconds, substeps, sleep: settings.sleep, air, bath: None, simd };
        let given =
            Given { obstacles: &surroundings.obstacles, bodies: before, carried, gravity: settings.gravity, seconds };
        lent.clear();
        lent.extend(before.iter().map(|&(mut body, acceleration)| {
            body.linear_velocity += acceleration * seconds;
            body
        }));
        sibling.step_alone(crew, &given, &pace, lent);
        (*steps, *time) = (*steps + 1, *time + seconds);
    }

    /// Them, with what they received in the last step.
    pub fn lent(&self) -> &[BodyProxy] {
        &self.lent
    }
}

fn find(bodies: &[(BodyProxy, Vector)], key: u64) -> Option<&(BodyProxy, Vector)> {
    Some(&bodies[bodies.binary_search_by_key(&key, |(proxy, _)| proxy.key).ok()?])
}

fn check_proxy(proxy: &BodyProxy) -> Result<(), BadNumber> {
    check::pose(["body position", "body rotation"], &proxy.pose, MAX_COORDINATE)?;
    check::vector("centre of mass", &proxy.centre, MAX_COORDINATE)?;
    check::vector("linear velocity", &proxy.linear_velocity, MAX_SPEED)?;
    check::vector("angular velocity", &proxy.angular_velocity, MAX_SPEED)?;
    check::between("inverse mass", proxy.inverse_mass, 0.0, 1e12)?;
    proxy.inverse_inertia.iter().try_for_each(|&entry| check::between("inverse inertia", entry, -1e18, 1e18))
}

struct Given<'a> {
    obstacles: &'a [Obstacle],
    bodies: &'a [(BodyProxy, Vector)],
    carried: &'a [(u64, usize)],
    gravity: Vector,
    seconds: f64,
}

fn tidied(obstacle: &Obstacle) -> Obstacle {
    Obstacle { pose: unit(obstacle.pose), ..obstacle.clone() }
}

impl Scenery for Given<'_> {
    fn obstacles(&self, asker: u64, [low, high]: &[Vector; 2], visit: &mut dyn FnMut(Obstacle)) {
        for obstacle in self.obstacles {
            let is_near = || {
                let [from, to] = obstacle.shape.bounds(&obstacle.pose);
                let travel = obstacle.body.and_then(|key| self.body(key)).map_or(0.0, |body| {
                    let arm = 0.5 * (to - from).norm() + ((from + to) * 0.5 - body.centre).norm();
                    self.seconds * (body.linear_velocity.norm() + body.angular_velocity.norm() * arm)
                });
                from.add_scalar(-travel) <= *high && *low <= to.add_scalar(travel)
            };
            if obstacle.only.map_or_else(is_near, |(owner, _)| owner == asker) {
                visit(tidied(obstacle));
            }
        }
    }

    fn body(&self, key: u64) -> Option<BodyProxy> {
        Some(find(self.bodies, key)?.0)
    }

    fn obstacles_on(&self, key: u64, visit: &mut dyn FnMut(Obstacle)) {
        let from = self.carried[self.carried.partition_point(|&(body, _)| body < key)..].iter();
        from.take_while(|&&(body, _)| body == key).for_each(|&(_, place)| visit(tidied(&self.obstacles[place])));
    }

    fn awake_bodies(&self, visit: &mut dyn FnMut(u64)) {
        self.bodies.iter().filter(|(body, _)| !body.still).for_each(|(body, _)| visit(body.key));
    }

    fn inverse_inertia(&self, key: u64) -> Matrix {
        self.body(key).unwrap_or_default().inverse_inertia
    }

    fn acceleration(&self, key: u64) -> Vector {
        find(self.bodies, key).map_or(self.gravity, |body| body.1)
    }

    fn is_gone(&self, _: u64) -> bool {
        false
    }

    fn moves_its_bodies(&self) -> bool {
        false
    }

    fn gravity(&self, _: &Vector) -> Vector {
        self.gravity
    }

    fn is_ready_to_rest(&self, key: u64) -> bool {
        self.body(key).is_some_and(|body| body.still)
    }
}
