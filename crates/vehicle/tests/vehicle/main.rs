//! What a vehicle must do. Expected values come from geometry and mechanics, never from a run.

mod bad_input;
mod drivetrain;
mod handling;
mod roads;
mod sleep;
mod state;

use heft3d_math::{pose, rotation_about};
use heft3d_vehicle::rigid::{BodyDesc, BodyId, BodyRef, ColliderDesc, Shape, Spring};
use heft3d_vehicle::*;

const G: f64 = 9.81;
const MASS: f64 = 1200.0;
const RADIUS: f64 = 0.33;
/// How far the default spring sinks: g/ω² at 1.5 Hz.
const SAG: f64 = 0.110_44;
const PROBES: [WheelCast; 3] = [WheelCast::Ray, WheelCast::Sphere, WheelCast::Cylinder];

/// With its centre of mass 0.5 m up.
fn chassis() -> BodyDesc {
    BodyDesc::dynamic().at([0.0, 0.5, 0.0]).mass(MASS).collider(Shape::cuboid([1.6, 0.4, 3.8]))
}

fn rolling(speed: f64) -> BodyDesc {
    chassis().linear_velocity([0.0, 0.0, speed])
}

fn car() -> VehicleDesc {
    VehicleDesc::car(2.6, 1.6, 0.5 + SAG - RADIUS)
}

/// With no power and no rolling resistance.
fn cart() -> VehicleDesc {
    let tyre = Tyre::default().surface(Tyre::default().surface.rolling_resistance(0.0));
    car().power(Power::None).each_wheel(|wheel| wheel.tyre(tyre))
}

/// The default tyre has this friction on it.
fn paved(shape: Shape, friction: f64) -> ColliderDesc {
    ColliderDesc::new(shape).friction(friction * friction)
}

fn road() -> BodyDesc {
    BodyDesc::fixed().collider(paved(Shape::plane(), 1.0))
}

/// A fixed box between two corners.
fn block(low: [f64; 3], high: [f64; 3], friction: f64) -> BodyDesc {
    let (low, high) = (Vector::from(low), Vector::from(high));
    BodyDesc::fixed().at((low + high) / 2.0).collider(paved(Shape::cuboid(high - low), friction))
}

fn controls() -> Controls {
    Controls::default()
}

/// One vehicle among some bodies.
struct Trial {
    world: VehicleWorld,
    id: VehicleId,
    bodies: Vec<BodyId>,
}

impl Trial {
    fn among(chassis: BodyDesc, desc: VehicleDesc, bodies: impl IntoIterator<Item = BodyDesc>) -> Self {
        let mut world = VehicleWorld::default();
        let bodies = bodies.into_iter().map(|body| world.add_body(body).unwrap()).collect();
        let chassis = world.add_body(chassis).unwrap();
        Self { id: world.add_vehicle(chassis, desc).unwrap(), world, bodies }
    }

    fn new(chassis: BodyDesc, desc: VehicleDesc) -> Self {
        Self::among(chassis, desc, [road()])
    }

    fn car(&self) -> VehicleRef<'_> {
        self.world.vehicle(self.id).unwrap()
    }

    fn change(&mut self) -> VehicleMut<'_> {
        self.world.vehicle_mut(self.id).unwrap()
    }

    fn chassis(&self) -> BodyRef<'_> {
        self.car().chassis()
    }

    fn at(&self) -> Vector {
        self.chassis().position()
    }

    fn body(&self, index: usize) -> BodyRef<'_> {
        self.world.body(self.bodies[index]).unwrap()
    }

    fn each<T>(&self, read: impl Fn(WheelRef<'_>) -> T) -> Vec<T> {
        self.car().wheels().map(read).collect()
    }

    fn loads(&self) -> Vec<f64> {
        self.each(|wheel| wheel.contact().map_or(0.0, |contact| contact.load))
    }

    /// Steps with these controls, and shows `watch` the vehicle after each step.
    fn watch(&mut self, controls: Controls, steps: u32, mut watch: impl FnMut(VehicleRef<'_>)) {
        self.change().set_controls(controls).unwrap();
        for _ in 0..steps {
            self.world.step();
            watch(self.car());
        }
    }

    /// Gives its speed at the end.
    fn drive(&mut self, controls: Controls, steps: u32) -> f64 {
        self.watch(controls, steps, |_| {});
        self.car().speed()
    }

    /// The greatest of a figure over some steps.
    fn most(&mut self, controls: Controls, steps: u32, figure: impl Fn(VehicleRef<'_>) -> f64) -> f64 {
        let mut figures = Vec::new();
        self.watch(controls, steps, |car| figures.push(figure(car)));
        figures.into_iter().max_by(f64::total_cmp).unwrap()
    }
}

/// From upright, in radians.
fn tilt(car: VehicleRef<'_>) -> f64 {
    let roof = car.chassis().vector_to_world(Vector::y());
    heft3d_math::portable::atan2(roof.xz().norm(), roof.y)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

#[track_caller]
fn assert_between(found: f64, low: f64, high: f64) {
    assert!((low..=high).contains(&found), "{found} is not between {low} and {high}");
}
