//! How a wheel finds the road.
//!
//! It is cast from where it will be at the end of the step, and rides the chord from where it stands to there. So it
//! climbs a kerb by just the kerb's height at any speed, and when the step ends it is on the road.

use crate::WheelDesc;
use crate::layout::{Layout, Strut};
use crate::vehicle::{Footing, Wheel};
use heft3d_math::lanes::Real;
use heft3d_math::{Rotation, Vector, rotation_about};
use heft3d_rigid::internal::would_meet;
use heft3d_rigid::{BodyRef, CastHit, ColliderRef, Ray, RigidWorld};

/// A surface is no road if the cosine between its normal and the strut is less than this.
const STEEPEST: f64 = 0.2;
/// A ray finds the road up to this many radii from the wheel's centre, which allows for a slope or a raked strut.
const RAY_REACH: f64 = 1.5;
/// A shape is cast from this many radii above its stop, so that it can tell how far it has been driven past that.
const HEADROOM: f64 = 0.5;
/// A wheel looks this many radii beyond where it could reach.
const MARGIN: f64 = 0.05;
/// Over less than this many radii, a chord gives no slope.
const SHORT_CHORD: f64 = 0.03;
/// The most that a chord's slope differs from those at its ends. A ray that steps up a kerb takes the rest as a jump.
const MOST_BEND: f64 = 0.5;

/// One wheel, in the world's axes.
pub struct Feeler<'a> {
    world: &'a RigidWorld,
    chassis: BodyRef<'a>,
    layout: &'a Layout,
    desc: &'a WheelDesc,
    strut: &'a Strut,
    /// Where it hangs free.
    lowest: Vector,
    pub axis: Vector,
    /// The chassis's, and then the steering.
    rotation: Rotation,
}

/// The plane that a wheel rides in one step.
pub struct Road {
    pub hit: CastHit,
    /// Its normal, of such a length that its product with a move of the chassis is how far the wheel drops.
    pub gradient: Vector,
    /// At the start of the step.
    pub compression: f64,
    /// How much faster it lifts the wheel than a road level with the chassis would, in m/s.
    pub bump: f64,
}

/// The point of a wheel's rim that is nearest to a road, from its centre.
pub fn tread(radius: f64, axle: &Vector, normal: &Vector) -> Vector {
    let down = axle * axle.dot(normal) - normal;
    down * (radius * down.norm().inverse_or_zero())
}

/// The velocity of the first body that is found under a vehicle's wheels as they stand; zero if there is none.
pub fn road_velocity(world: &RigidWorld, chassis: BodyRef<'_>, layout: &Layout) -> Vector {
    let hit = (0..layout.struts.len()).find_map(|wheel| {
        Feeler::new(world, chassis, layout, wheel, 0.0).cast(&Vector::zeros(), layout.desc.wheels[wheel].radius)
    });
    hit.and_then(|(hit, _)| Some(world.body(hit.body).ok()?.velocity_at(hit.point))).unwrap_or_default()
}

impl Strut {
    /// The turn of its wheel when that is steered to the right by `angle`.
    pub fn steered(&self, angle: f32) -> Rotation {
        if angle == 0.0 { Rotation::identity() } else { rotation_about(self.axis, -f64::from(angle)) }
    }
}

impl<'a> Feeler<'a> {
    pub fn new(world: &'a RigidWorld, chassis: BodyRef<'a>, layout: &'a Layout, wheel: usize, steer: f32) -> Self {
        let (desc, strut, pose) = (&layout.desc.wheels[wheel], &layout.struts[wheel], chassis.pose());
        let (lowest, axis) = (pose.translation.vector + pose.rotation * desc.position, pose.rotation * strut.axis);
        Self { world, chassis, layout, desc, strut, lowest, axis, rotation: pose.rotation * strut.steered(steer) }
    }

    pub fn axle(&self) -> Vector {
        self.rotation * self.layout.left
    }

    pub fn centre(&self, compression: f64) -> Vector {
        self.lowest + self.axis * compression.within(0.0, self.desc.travel)
    }

    /// The road for a step of `seconds`, in which the wheel's centre moves at `velocity` over its last footing.
    pub fn road(&self, wheel: &Wheel, velocity: &Vector, seconds: f64, placed: bool) -> Option<Road> {
        let before = wheel
            .footing
            .map(|Footing { normal, .. }| normal.widen())
            .filter(|normal| !placed && normal.dot(&self.axis) > STEEPEST);
        // A wheel that is coming down is cast from no lower than it is now, lest it start under the road.
        let (stride, rise) = (velocity * seconds, velocity.dot(&self.axis) * seconds);
        let (hit, ahead) = self.cast(&(stride - self.axis * rise.lesser(0.0)), rise.abs())?;
        let ahead = ahead - rise.lesser(0.0);

        let slope = |normal: &Vector| normal / normal.dot(&self.axis);
        let (mut gradient, earlier) = (slope(&hit.normal), slope(before.as_ref().unwrap_or(&hit.normal)));
        let run = stride - self.axis * rise;
        let length = run.norm();
        if !placed && length > 0.0 {
            let (way, by_plane) = (run / length, ahead + stride.dot(&gradient));
            let standing = if wheel.footing.is_some() { wheel.compression.into() } else { by_plane.lesser(0.0) };
            let short = SHORT_CHORD * self.desc.radius;
            let bend = (standing - by_plane) * length / (length * length + short * short);
            let back = (earlier - gradient).dot(&way);
            gradient += way * bend.within(back.lesser(0.0) - MOST_BEND, back.greater(0.0) + MOST_BEND);
        }
        let bump = (slope(&self.chassis.vector_to_world(self.layout.up)) - gradient).dot(velocity).greater(0.0);
        Some(Road { hit, gradient, compression: ahead + stride.dot(&gradient), bump })
    }

    /// What it would stand on if it were moved by `shift`, and its compression there, down to `below` its lowest.
    pub fn cast(&self, shift: &Vector, below: f64) -> Option<(CastHit, f64)> {
        let own = self.chassis.colliders().find(|collider| !collider.desc().sensor);
        let solid = |other: ColliderRef<'_>| {
            own.map_or_else(|| other.body() != self.chassis.id(), |own| would_meet(own, other))
                && other.desc().one_way.is_none_or(|way| (other.pose().rotation * way).dot(&self.axis) > STEEPEST)
        };
        let query = self.world.query().mask(self.layout.desc.mask).matching(&solid);
        let WheelDesc { radius, travel, .. } = *self.desc;
        let ray = |height: f64, beyond: f64| {
            Ray::new(self.lowest + shift + self.axis * height, -self.axis)
                .max_distance(height + beyond + below + MARGIN * radius)
        };
        let is_road = |hit: &CastHit| hit.normal.dot(&self.axis) > STEEPEST;
        // A shape that starts in a wall, or meets only one, leaves the ray to find the road beside it.
        if let Some(shape) = &self.strut.wheel_cast {
            let height = travel + HEADROOM * radius;
            let hit = query.cast_shape(shape, self.rotation * self.layout.lie, ray(height, 0.0)).ok()??;
            if hit.distance > 0.0 && is_road(&hit) {
                return Some((hit, height - hit.distance));
            }
        }
        let hit = query.cast_ray(ray(travel, RAY_REACH * radius)).ok()?.filter(is_road)?;
        let across = self.axle().dot(&hit.normal);
        let rim = (1.0 - across * across).greater(0.0).sqrt() / hit.normal.dot(&self.axis);
        Some((hit, travel - hit.distance + radius * rim.lesser(RAY_REACH)))
    }
}
