//! What keeps a set from falling asleep, and what wakes it.

use crate::Kind;
use crate::limits::MAX_SPREAD;
use crate::spread::Spread;
use crate::swarm::Swarm;
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_sibling::internal::{Pace, Scenery};
use heft3d_state::{Digest, KeyedSum, Record};

/// A set sleeps once none of it has been faster than this, in m/s, for so many seconds.
const STILL_SPEED: f32 = 0.02;
const TIME_TO_SLEEP: f32 = 0.5;
/// What moves by less than this round a sleeper, in metres or m/s, as in a shift of the origin, does not wake it.
const UNNOTICED: f64 = 1.0 / 8192.0;

/// How a set waits for sleep, and what wakes it.
#[derive(Clone, Copy, Debug, Default, Record)]
#[history]
pub struct Vigil {
    /// The seconds for which it has been still.
    pub still: f32,
    /// The box round it then, and a digest of what was there.
    pub bounds: [Vec3; 2],
    pub digest: u64,
    /// Whether any of it can die of age.
    pub is_mortal: bool,
}

impl Swarm {
    /// Puts it to sleep if it has been still for long enough, among things that were too.
    pub fn keep_vigil(&mut self, spread: &Spread, scenery: &dyn Scenery, pace: &Pace<'_>) {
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
    pub fn surroundings(&self, scenery: &dyn Scenery, pace: &Pace<'_>) -> u64 {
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
