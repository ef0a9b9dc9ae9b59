//! Sets up one wheel's rows for a step, from the road that it finds.

use super::Run;
use super::patch::{End, Ground, Patch, Spring};
use super::tyre::Grip;
use crate::layout::Layout;
use crate::road::{Feeler, Road, tread};
use crate::vehicle::{Footing, Wheel};
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_rigid::internal::{belt, meeting};
use heft3d_rigid::{BodyKind, BodyRef, ColliderId, ColliderRef, RigidWorld};

/// A bump can drive a wheel this many radii past its stop.
const SQUASH: f64 = 0.4;
/// The stiffest spring or damper that the solver's arithmetic takes, in SI units.
const STIFFEST: f64 = 1e14;

/// The chassis as the step begins.
pub struct Chassis<'a> {
    pub world: &'a RigidWorld,
    pub body: BodyRef<'a>,
    pub centre: Vector,
    /// In its own frame.
    pub local_centre: Vector,
    pub seconds: f64,
}

impl Chassis<'_> {
    fn velocity_at(&self, point: &Vector) -> Vector {
        self.body.linear_velocity() + self.body.angular_velocity().cross(&(point - self.centre))
    }

    /// A collider, and its body unless that is fixed.
    fn ground(&self, collider: ColliderId) -> Option<(ColliderRef<'_>, Option<BodyRef<'_>>)> {
        let collider = self.world.collider(collider).ok()?;
        Some((collider, self.world.body(collider.body()).ok().filter(|body| body.kind() != BodyKind::Fixed)))
    }
}

impl Run {
    /// Steers a wheel and finds its road. Gives that road's velocity.
    pub(super) fn plan_wheel(&mut self, chassis: &Chassis<'_>, layout: &Layout, index: usize, steering: f64) -> Vector {
        let old = self.vehicle.wheels[index];
        let steer = (layout.steer(index, steering) + old.controls.steer) as f32;
        let feeler = Feeler::new(chassis.world, chassis.body, layout, index, steer);
        let centre = feeler.centre(old.compression.into());
        let before = old.footing.and_then(|footing| chassis.ground(footing.collider)?.1);
        let carried = match old.footing.filter(|_| !self.vehicle.placed) {
            Some(_) => before.map_or_else(Vector::zeros, |body| body.velocity_at(centre)),
            None => self.vehicle.road.widen(),
        };
        let road = feeler.road(&old, &(chassis.velocity_at(&centre) - carried), chassis.seconds, self.vehicle.placed);

        let left = |body: BodyRef<'_>| {
            body.kind() == BodyKind::Dynamic && road.as_ref().is_none_or(|road| road.hit.body != body.id())
        };
        self.stepped_off |= before.is_some_and(left);
        self.vehicle.wheels[index] =
            Wheel { steer, compression: 0.0, slip: [0.0; 2], forces: [0.0; 3], footing: None, ..old };
        road.and_then(|road| self.plan_patch(chassis, layout, index, &old, &feeler, &road)).unwrap_or_default()
    }

    fn plan_patch(
        &mut self,
        chassis: &Chassis<'_>,
        layout: &Layout,
        index: usize,
        old: &Wheel,
        feeler: &Feeler<'_>,
        road: &Road,
    ) -> Option<Vector> {
        let (desc, strut, leverage) = (&layout.desc.wheels[index], &layout.struts[index], road.gradient.norm());
        let (normal, axle, hit) = (road.gradient / leverage, feeler.axle(), &road.hit);
        let forward = axle.cross(&normal).normalize();
        let (directions, point) = (
            [road.gradient, forward, normal.cross(&forward)],
            feeler.centre(road.compression) + tread(desc.radius, &axle, &normal),
        );
        let (narrow, along) = (directions.map(|way| Vec3::narrow(&way)), |vector: &Vector| {
            [directions[0].dot(vector) as f32, directions[1].dot(vector) as f32, directions[2].dot(vector) as f32]
        });

        let (collider, body) = chassis.ground(hit.collider)?;
        let skin = Skin::of(chassis, collider, body, &point, &hit.normal);
        let interface = meeting(layout.desc.tread(index), collider, hit.part);
        let [_, forwards, sideways] = along(&(chassis.velocity_at(&point) - skin.velocity));
        let [stiffness, damping] = desc
            .spring
            .on(|| chassis.body.mass() * layout.share(strut, &chassis.local_centre))
            .map(|part| part.lesser(STIFFEST));
        let (hub, compression) = (&mut self.hubs[strut.hub], road.compression as f32);
        let patch = Patch {
            wheel: index,
            hub: strut.hub,
            chassis: End::new(narrow, Vec3::narrow(&(point - chassis.centre))),
            ground: body.filter(|body| body.kind() == BodyKind::Dynamic).map(|body| Ground {
                body: body.id(),
                slot: 0,
                end: End::new(narrow, Vec3::narrow(&(point - body.centre_of_mass()))),
            }),
            drift: along(&skin.drift),
            swerve: along(&skin.swerve),
            spring: Spring {
                start: compression,
                compression,
                travel: desc.travel as f32,
                stiffness: (stiffness + strut.bar.1) as f32,
                damping: damping as f32,
                bar: (strut.bar.0, strut.bar.1 as f32),
                lift: 0.0,
                bump: road.bump as f32,
                squash: (SQUASH * desc.radius) as f32,
            },
            grip: Grip::new(
                &desc.tyre,
                forwards.abs().greater(hub.speed.abs()),
                interface.friction * interface.static_friction.inverse_or_zero(),
            ),
            friction: (interface.static_friction * leverage) as f32,
            impulses: old.forces.map(|force| force * self.h),
            passing: [forwards, sideways],
            ..Patch::default()
        };
        hub.brake.strength += (interface.rolling_resistance * leverage) as f32 * patch.impulses[0];
        (hub.grounded, hub.held) = (true, hub.held - patch.impulses[1]);
        self.restless |= skin.drift != Vector::zeros();
        self.patches.push(patch);
        let footing = Footing {
            collider: hit.collider,
            material: hit.material.0,
            normal: Vec3::narrow(&hit.normal),
            leverage: leverage as f32,
            friction: interface.static_friction as f32,
        };
        let wheel = &mut self.vehicle.wheels[index];
        (wheel.footing, wheel.compression) = (Some(footing), compression);
        Some(skin.velocity)
    }
}

/// How the road moves at a point.
struct Skin {
    velocity: Vector,
    /// The part of that which the solver does not know of.
    drift: Vector,
    /// The acceleration of a chassis that turns with it.
    swerve: Vector,
}

impl Skin {
    fn of(
        chassis: &Chassis<'_>,
        collider: ColliderRef<'_>,
        body: Option<BodyRef<'_>>,
        point: &Vector,
        normal: &Vector,
    ) -> Self {
        let belt = belt(collider, normal);
        let Some(body) = body else { return Self { velocity: belt, drift: belt, swerve: Vector::zeros() } };
        let (velocity, spin) = (belt + body.velocity_at(*point), body.angular_velocity());
        if body.kind() == BodyKind::Dynamic {
            return Self { velocity, drift: belt, swerve: Vector::zeros() };
        }
        Self { velocity, drift: velocity, swerve: spin.cross(&spin.cross(&(chassis.centre - body.centre_of_mass()))) }
    }
}
