//! What keeps a liquid from falling asleep, and what wakes it.

use crate::batch::Batch;
use crate::tuning::{STANDARD_GRAVITY, STILL_SPEEDS};
use heft3d_math::Vector;
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Bounds, Pace, Scenery, grown, overlap};
use heft3d_state::{Digest, Hasher, State};

/// What a shift of the origin may make of a place by rounding, in metres, and of gravity, in m/s².
const ROUNDING: f64 = 1e-6;

/// What was round a liquid as it fell asleep.
#[derive(Debug, Default, State)]
#[history]
pub struct Vigil {
    /// Of all that a shift of the origin leaves alone. A save of another revision has none, and so its liquids wake.
    pub digest: Option<u64>,
    pub gravity: Vector,
    /// Where each collider was. They follow the origin.
    pub places: Vec<Vector>,
}

/// Lists the solid colliders that are in a box or may enter it in this step, by key, with the fixed ones last.
pub fn gather(
    scenery: &dyn Scenery,
    pace: &Pace<'_>,
    bounds: &Bounds,
    meets: impl Fn(&Obstacle) -> bool,
    found: &mut Vec<Obstacle>,
) {
    let may_enter = |it: &Obstacle| {
        let own = it.shape.bounds(&it.pose);
        let speed = it.body.and_then(|key| scenery.body(key)).map_or(0.0, |body| {
            body.linear_velocity.norm() + body.angular_velocity.norm() * farthest(&own, &body.centre)
        });
        overlap(&grown(&own, speed * pace.seconds), bounds)
    };
    found.clear();
    scenery.obstacles(0, bounds, &mut |it| {
        found.extend(Some(it).filter(|it| !it.sensor && it.only.is_none() && meets(it) && may_enter(it)));
    });
    found.sort_unstable_by_key(|it| (it.body.is_none(), it.body, it.key));
}

/// The distance to the farthest corner of a box.
pub fn farthest([low, high]: &Bounds, from: &Vector) -> f64 {
    ((high - low) * 0.5 + ((low + high) * 0.5 - from).abs()).norm()
}

impl Batch {
    /// Whatever changes in this box wakes it.
    pub fn watched(&self) -> Bounds {
        grown(&self.extent.bounds, 2.0 * self.spacing)
    }

    pub fn is_still(&self) -> bool {
        let ([mean, most], scale) = (self.extent.speeds, (STANDARD_GRAVITY * self.spacing).sqrt());
        self.properties.can_sleep && mean < STILL_SPEEDS[0] * scale && most < STILL_SPEEDS[1] * scale
    }
}

/// A host, and scratch memory in which to list its colliders.
pub struct Watch<'a> {
    pub scenery: &'a dyn Scenery,
    pub pace: &'a Pace<'a>,
    pub seen: &'a mut Vec<Obstacle>,
}

impl Watch<'_> {
    fn look(&mut self, batch: &Batch) {
        self.seen.clear();
        if batch.len() > 0 {
            let meets = |it: &Obstacle| batch.properties.meets(it.layers, it.mask);
            gather(self.scenery, self.pace, &batch.watched(), meets, self.seen);
        }
    }

    /// Whether every body about it has stopped, or can stop with it. Those that must are added to `rest`.
    pub fn is_quiet(&mut self, batch: &Batch, rest: &mut Vec<u64>) -> bool {
        self.look(batch);
        self.seen.iter().filter_map(|it| self.scenery.body(it.body?)).all(|body| {
            if body.inverse_mass > 0.0 {
                rest.push(body.key);
                self.scenery.is_ready_to_rest(body.key)
            } else {
                [body.linear_velocity, body.angular_velocity] == [Vector::zeros(); 2]
            }
        })
    }

    pub fn note(&mut self, batch: &mut Batch) {
        self.look(batch);
        batch.vigil.places.clear();
        batch.vigil.places.extend(self.seen.iter().map(|it| it.pose.translation.vector));
        (batch.vigil.digest, batch.vigil.gravity) = (Some(self.digest()), self.scenery.gravity(&batch.extent.middle));
    }

    pub fn is_undisturbed(&mut self, batch: &Batch) -> bool {
        self.look(batch);
        let Vigil { digest, gravity, places } = &batch.vigil;
        let is_same = |then: &Vector, now: Vector| (now - then).amax() <= ROUNDING;
        *digest == Some(self.digest())
            && is_same(gravity, self.scenery.gravity(&batch.extent.middle))
            && places.iter().zip(self.seen.iter()).all(|(then, now)| is_same(then, now.pose.translation.vector))
    }

    fn digest(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.pace.sleep.feed(&mut hasher);
        for it in self.seen.iter() {
            ([it.key, it.shape.content_hash()], it.pose.rotation).feed(&mut hasher);
            if let Some(body) = it.body.and_then(|key| self.scenery.body(key)) {
                let is_awake = body.inverse_mass > 0.0 && !body.still;
                ([body.linear_velocity, body.angular_velocity], (body.inverse_mass, is_awake)).feed(&mut hasher);
            }
        }
        hasher.finish()
    }
}
