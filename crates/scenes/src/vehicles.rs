use crate::garage::Model;
use crate::stage::{benchmark_world, centred, floor, lattice, scripted_vehicles, terrain};
use crate::{Scene, Size};
use heft3d::math::portable::{cos, sin};
use heft3d::math::{pose, rotation_about, rotation_between};
use heft3d::rigid::Ray;
use heft3d::vehicle::{Controls, Differential, Power, Tyre, VehicleRef, WheelCast};
use heft3d::{BodyDesc, Error, JointDesc, Pose, Shape, Vector, World};
use std::f64::consts::TAU;

pub const PROVING_GROUND: Scene = Scene {
    name: "proving-ground",
    about: "A car crosses planks and a see-saw, a motorcycle leans round a circle, and a tank climbs a step and pivots",
    steps: [480, 480],
    build: proving_ground,
    step: |world| drive(world, prove),
};

pub const TEST_DRIVE: Scene = Scene {
    name: "test-drive",
    about: "A car settles, speeds up, cruises and steers, beside 50 spinning boxes",
    steps: [600, 600],
    build: test_drive,
    step: |world| drive(world, test),
};

pub const TRAFFIC: Scene = Scene {
    name: "traffic",
    about: "100 cars keep to their lanes round a bumpy bowl",
    steps: [600, 120],
    build: traffic,
    step: |world| drive(world, keep_lane),
};

/// The cars in each lane of the bowl, from the middle out.
const LANES: [u32; 7] = [7, 9, 12, 14, 17, 19, 22];
/// How fast they all go round it, in rad/s.
const CIRCLING: f64 = 0.25;

/// Gives each vehicle the controls that `driver` picks for it at this step, and steps.
fn drive(world: &mut World, driver: fn(VehicleRef<'_>, u64) -> Controls) -> Result<(), Error> {
    let step = world.steps();
    let wishes: Vec<_> = scripted_vehicles(world).map(|vehicle| (vehicle.id(), driver(vehicle, step))).collect();
    for (vehicle, controls) in wishes {
        world.vehicle_mut(vehicle)?.set_controls(controls)?;
    }
    world.step();
    Ok(())
}

/// The throttle that holds a speed.
fn cruise(vehicle: VehicleRef<'_>, speed: f64) -> Controls {
    Controls::default().throttle((speed - vehicle.speed()).clamp(-1.0, 1.0))
}

fn proving_ground(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    for z in [-7.0, -6.2, -5.4] {
        world.add_body(BodyDesc::fixed().at([0.0, 0.04, z]).collider(Shape::cuboid([2.6, 0.08, 0.2])))?;
    }
    let deck = BodyDesc::dynamic().named("see-saw").at([0.0, 0.55, 2.0]).rotated(rotation_about(Vector::x(), -0.12));
    let deck = world.add_body(deck.mass(400.0).collider(Shape::cuboid([2.8, 0.1, 8.0])))?;
    world.add_joint(JointDesc::hinge(None, deck, [0.0, 0.55, 2.1], Vector::x()))?;
    world.add_body(BodyDesc::fixed().at([-5.0, 0.1, -1.0]).collider(Shape::cuboid([4.0, 0.2, 2.0])))?;

    let car = Model::car(0.6).desc(|desc| {
        let desc = desc.each_axle(|axle| axle.anti_roll(8000.0).differential(Differential::limited_slip(3.0, 50.0)));
        desc.centre_differential(Differential::Locked).abs(true).traction_control(true).downforce(0.5)
    });
    let tank = Model::tank().desc(|desc| desc.wheel_cast(WheelCast::Sphere).tilt_limit(0.8));
    let entrants =
        [("car", car, [0.0, -10.5]), ("tank", tank, [-5.0, -6.0]), ("motorcycle", Model::motorcycle(), [3.5, -1.0])];
    for (name, model, [x, z]) in entrants {
        model.moved(Pose::translation(x, 0.0, z)).chassis(|chassis| chassis.named(name)).add_to(&mut world)?;
    }
    Ok(world)
}

fn prove(vehicle: VehicleRef<'_>, step: u64) -> Controls {
    match (vehicle.chassis().name(), step) {
        (Some("car"), ..400) => cruise(vehicle, 3.2),
        (Some("car"), _) => Controls::default().brake(1.0).steer(-1.0),
        (Some("tank"), ..280) => cruise(vehicle, 2.2),
        (Some("tank"), _) => cruise(vehicle, 0.0).steer(1.0),
        _ => cruise(vehicle, 5.0).steer(-1.0),
    }
}

fn test_drive(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    Model::car(0.5).moved(Pose::translation(0.0, 0.3, -12.0)).add_to(&mut world)?;
    for [x, y, z] in lattice([5, 2, 5]) {
        let at = [centred(x, 5, 1.5) - 6.0, 2.0 + 1.5 * f64::from(y), centred(z, 5, 1.5)];
        world.add_body(
            BodyDesc::dynamic().at(at).angular_velocity([3.0, 5.0, 7.0]).collider(Shape::cuboid([0.2, 0.4, 0.8])),
        )?;
    }
    Ok(world)
}

fn test(vehicle: VehicleRef<'_>, step: u64) -> Controls {
    match step / 150 {
        0 => Controls::default(),
        1 => Controls::default().throttle(0.6),
        2 => cruise(vehicle, 7.0),
        _ => cruise(vehicle, 7.0).steer(-0.6),
    }
}

fn lane_radius(lane: u64) -> f64 {
    8.0 + 3.0 * lane as f64
}

fn traffic(size: Size) -> Result<World, Error> {
    let mut world = benchmark_world()?;
    world.add_body(terrain(size.pick(100, 30))?)?;
    for (lane, &cars) in (0..).zip(&LANES[..size.pick(7, 2)]) {
        for angle in (0..cars).map(|car| TAU * f64::from(car) / f64::from(cars)) {
            let (x, z) = (lane_radius(lane) * cos(angle), lane_radius(lane) * sin(angle));
            let Some(ground) = world.cast_ray(Ray::new([x, 50.0, z], -Vector::y()))? else { continue };
            let heading = rotation_between(Vector::y(), ground.normal) * rotation_about(Vector::y(), -angle);
            let velocity = heading * Vector::new(0.0, 0.0, CIRCLING * lane_radius(lane));
            let car = Model::flatbed(0.55).moved(pose(ground.point + 0.1 * ground.normal, heading)).desc(|desc| {
                let desc = desc.each_wheel(|wheel| wheel.tyre(Tyre::default().friction(2.0)));
                desc.wheel_cast(WheelCast::Ray).power(Power::motor(3000.0, 20.0)).traction_control(true)
            });
            car.chassis(|chassis| chassis.linear_velocity(velocity).user_data(lane)).add_to(&mut world)?;
        }
    }
    Ok(world)
}

fn keep_lane(vehicle: VehicleRef<'_>, _: u64) -> Controls {
    let (chassis, radius) = (vehicle.chassis(), lane_radius(vehicle.chassis().user_data()));
    let ahead = chassis.point_to_world([0.0, 0.0, 2.0]);
    let wide = (ahead.x * ahead.x + ahead.z * ahead.z).sqrt() - radius;
    cruise(vehicle, CIRCLING * radius).steer((0.8 * wide).clamp(-1.0, 1.0))
}
