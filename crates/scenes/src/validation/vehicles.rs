//! A car of 1,200 kg with a wheelbase of 2.6 m and a track of 1.6 m, a motorcycle and a tank, on a road of friction 1.

use super::{Findings, G, Measurement, RATE, sleepless, within, worst};
use crate::garage::{Model, RADIUS, TRACK, WHEELBASE};
use heft3d::math::portable::{atan2, tan};
use heft3d::math::{pose, rotation_about};
use heft3d::rigid::{BodyRef, Spring};
use heft3d::vehicle::{Controls, Engine, Gearbox, Power, Tyre, VehicleRef, WheelCast};
use heft3d::{BodyDesc, ColliderDesc, Error, Rotation, Shape, Vector, VehicleId, World};
use std::f64::consts::TAU;

/// One vehicle that never sleeps.
struct Trial {
    world: World,
    vehicle: VehicleId,
}

impl Trial {
    fn new(model: Model) -> Result<Self, Error> {
        Self::tilted(model, Rotation::identity())
    }

    fn tilted(model: Model, tilt: Rotation) -> Result<Self, Error> {
        let mut world = sleepless()?;
        world.add_body(BodyDesc::fixed().rotated(tilt).collider(ColliderDesc::new(Shape::plane()).friction(1.0)))?;
        Ok(Self { vehicle: model.moved(pose([0.0; 3], tilt)).add_to(&mut world)?, world })
    }

    fn vehicle(&self) -> Result<VehicleRef<'_>, Error> {
        self.world.vehicle(self.vehicle)
    }

    fn chassis(&self) -> Result<BodyRef<'_>, Error> {
        Ok(self.vehicle()?.chassis())
    }

    /// Asks `driver` for the controls before each step, and tells it the time since this call.
    fn drive(&mut self, seconds: f64, mut driver: impl FnMut(VehicleRef<'_>, f64) -> Controls) -> Result<(), Error> {
        for step in 0..(seconds * f64::from(RATE)) as u32 {
            let controls = driver(self.vehicle()?, f64::from(step) / f64::from(RATE));
            self.world.vehicle_mut(self.vehicle)?.set_controls(controls)?;
            self.world.step();
        }
        Ok(())
    }

    fn hold(&mut self, seconds: f64, controls: Controls) -> Result<(), Error> {
        self.drive(seconds, |_, _| controls)
    }
}

fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("vehicle", name, source, measured, band, unit)
}

fn at_speed(model: Model, speed: f64) -> Model {
    model.chassis(|chassis| chassis.linear_velocity([0.0, 0.0, speed]))
}

fn cruise(vehicle: VehicleRef<'_>, speed: f64) -> Controls {
    Controls::default().throttle((speed - vehicle.speed()).clamp(0.0, 1.0))
}

/// To the right, in degrees.
fn roll(chassis: BodyRef<'_>) -> f64 {
    let up = chassis.vector_to_local(Vector::y());
    atan2(up.x, up.y).to_degrees()
}

pub fn ride_height() -> Findings {
    let (stiffness, damping) = (30e3, 3000.0);
    let mut rows = Vec::new();
    for (mass, name) in
        [(1200.0, "a car's springs sink"), (40.0, "a 40 kg chassis on that car's springs and dampers sinks")]
    {
        let model =
            Model::car(0.5).desc(|desc| desc.each_wheel(|wheel| wheel.spring(Spring::stiffness(stiffness, damping))));
        let unloaded = RADIUS - model.desc.wheels[0].position.y;
        let mut trial =
            Trial::new(model.chassis(|chassis| {
                chassis.mass(mass).at([0.0, 1.0, 0.0]).rotated(rotation_about([1.0, 0.0, 1.0], 0.1))
            }))?;
        trial.hold(4.0, Controls::default())?;
        let (sunk, expected) = (unloaded - trial.chassis()?.position().y, mass * G / (4.0 * stiffness));
        rows.push(row(name, "m g / 4k", 1e3 * sunk, within(1e3 * expected, 1.0), "mm"));
        if mass < 100.0 {
            let speed = trial.chassis()?.velocity_at([0.8, 0.0, 1.3]).norm();
            rows.push(row("its speed 4 s after a drop", "it settles", 1e3 * speed, [0.0, 1.0], "mm/s"));
        }
    }
    Ok(rows)
}

pub fn braking() -> Findings {
    let stop = |(abs, friction, name): (bool, f64, &str)| {
        let tyre = Tyre::default().friction(friction * friction);
        let mut trial = Trial::new(
            at_speed(Model::car(0.5), 25.0).desc(|desc| desc.abs(abs).each_wheel(|wheel| wheel.tyre(tyre))),
        )?;
        trial.hold(3.5 / friction, Controls::default().brake(1.0))?;
        Ok(row(name, "v² / 2μg", trial.chassis()?.position().z, within(25.0 * 25.0 / (2.0 * friction * G), 10.0), "m"))
    };
    let stops = [
        (true, 1.0, "braking from 25 m/s with ABS"),
        (false, 1.0, "the same with locked wheels"),
        (true, 0.3, "the same with ABS at μ = 0.3"),
    ];
    stops.into_iter().map(stop).collect()
}

/// A driver follows a circle ever faster, until the car runs a metre wide.
pub fn skid_pad() -> Findings {
    let radius = 40.0;
    let mut trial = Trial::new(at_speed(Model::car(0.5), 12.0).desc(|desc| desc.power(Power::motor(1500.0, 50.0))))?;
    let (centre, mut fastest) = (Vector::new(-radius, 0.5, 0.0), 0.0);
    trial.drive(45.0, |car, time| {
        let (out, velocity) = (car.chassis().position() - centre, car.chassis().linear_velocity());
        let (wide, widening) = (out.norm() - radius, velocity.dot(&out.normalize()));
        if wide.abs() < 1.0 {
            fastest = worst([fastest, velocity.norm()]);
        }
        let turning = -car.chassis().angular_velocity().y - velocity.norm() / radius;
        cruise(car, 12.0 + 0.25 * time)
            .steer((WHEELBASE / radius / 0.6 + 0.1 * wide + 0.1 * widening - turning).clamp(-1.0, 1.0))
    })?;
    Ok(vec![row(
        "top speed on a skid pad of radius 40 m",
        "√(μ g r)",
        fastest,
        within((G * radius).sqrt(), 10.0),
        "m/s",
    )])
}

pub fn turning_circle() -> Findings {
    let mut trial = Trial::new(Model::car(0.5).desc(|desc| desc.power(Power::motor(1000.0, 1.5))))?;
    let mut places = Vec::new();
    trial.drive(22.0, |car, _| {
        places.push(car.chassis().point_to_world([0.0, 0.0, -0.5 * WHEELBASE]).x);
        Controls::default().throttle(1.0).steer(1.0)
    })?;
    let across = worst(places.iter().copied()) + worst(places.iter().map(|x| -x));
    Ok(vec![row(
        "turning circle of the rear axle, at 0.6 rad",
        "2 L / tan δ",
        across,
        within(2.0 * WHEELBASE / tan(0.6), 2.0),
        "m",
    )])
}

pub fn top_speed() -> Findings {
    let engine = Engine::default().gearbox(Gearbox::default().gears([3.4, 2.05, 1.4], [3.2]));
    let geared = engine.max_rpm * TAU / 60.0 / (1.4 * engine.gearbox.final_drive) * RADIUS;
    let mut trial = Trial::new(Model::car(0.5).desc(|desc| desc.power(engine)))?;
    trial.hold(25.0, Controls::default().throttle(1.0))?;
    Ok(vec![row(
        "top speed from rest through three gears",
        "greatest rpm × radius / ratio",
        trial.vehicle()?.speed(),
        within(geared, 1.0),
        "m/s",
    )])
}

/// The plank is 3 cm high and 3 cm wide, and is tried at ten places within a step's travel.
pub fn plank() -> Findings {
    let least = |(probe, name): (WheelCast, &str)| {
        let mut lifts = Vec::new();
        for place in 0..10 {
            let mut trial =
                Trial::new(at_speed(Model::car(0.5), 5.0).desc(|desc| desc.wheel_cast(probe).power(Power::None)))?;
            let at = [0.0, 0.015, 3.0 + f64::from(place) * 5.0 / f64::from(10 * RATE)];
            trial.world.add_body(BodyDesc::fixed().at(at).collider(Shape::cuboid([3.0, 0.03, 0.03])))?;
            let mut highest = 0.0;
            trial.drive(0.6, |car, _| {
                highest = worst(car.wheels().map(|wheel| wheel.pose().translation.y - RADIUS).chain([highest]));
                Controls::default()
            })?;
            lifts.push(-1e3 * highest);
        }
        Ok(row(name, "the plank's height", -worst(lifts), [27.0, 31.0], "mm"))
    };
    [
        (WheelCast::Cylinder, "least lift of a cylinder wheel by a 3 cm plank at 5 m/s"),
        (WheelCast::Sphere, "the same for a sphere"),
    ]
    .into_iter()
    .map(least)
    .collect()
}

pub fn parking() -> Findings {
    let (mut drifts, mut speeds, brake) = (Vec::new(), Vec::new(), Controls::default().brake(1.0));
    for (degrees, axis) in
        [(0.0, Vector::x()), (5.0, Vector::x()), (5.0, Vector::z()), (20.0, Vector::x()), (20.0, Vector::z())]
    {
        let mut trial = Trial::tilted(Model::car(0.5), rotation_about(axis, f64::to_radians(degrees)))?;
        trial.hold(2.0, brake)?;
        let start = trial.chassis()?.position();
        trial.drive(60.0, |car, _| {
            drifts.push(1e3 * (car.chassis().position() - start).norm());
            speeds.push(1e3 * car.chassis().linear_velocity().norm());
            brake
        })?;
    }
    Ok(vec![
        row(
            "drift in a minute, parked down and across slopes of up to 20°",
            "static friction",
            worst(drifts),
            [0.0, 5.0],
            "mm",
        ),
        row("greatest speed meanwhile", "static friction", worst(speeds), [0.0, 1.0], "mm/s"),
    ])
}

/// At 25 m/s, the wheels are steered to 30° in 0.2 s and held for 5 s.
pub fn swerve() -> Findings {
    let swerve = |height: f64| {
        let (mut trial, mut rolled, mut lifted) = (Trial::new(at_speed(Model::car(height), 25.0))?, 0.0, 0.0);
        trial.drive(5.2, |car, time| {
            rolled = worst([rolled, roll(car.chassis()).abs()]);
            let is_up = |wheel: usize| car.wheel(wheel).is_ok_and(|wheel| wheel.contact().is_none());
            lifted += if car.is_grounded() && is_up(1) && is_up(3) { 1.0 / f64::from(RATE) } else { 0.0 };
            Controls::default().steer((time / 0.2).clamp(0.0, 1.0) * f64::to_radians(30.0) / 0.6)
        })?;
        Ok::<_, Error>((rolled, lifted))
    };
    let tips = |height: f64| format!("it tips at {:.2} g, and grips at 1 g", 0.5 * TRACK / height);
    Ok(vec![
        row("roll in a swerve at 25 m/s, centre of mass at 0.5 m", &tips(0.5), swerve(0.5)?.0, [0.0, 10.0], "°"),
        row("time with both inner wheels up, centre of mass at 1.1 m", &tips(1.1), swerve(1.1)?.1, [0.1, 5.2], "s"),
    ])
}

pub fn motorcycle() -> Findings {
    let mut leans = Vec::new();
    for speed in [0.0, 5.0, 30.0] {
        let leaning = Model::motorcycle().moved(pose([0.0; 3], rotation_about(Vector::z(), 0.5)));
        let mut trial = Trial::new(at_speed(leaning, speed))?;
        trial.hold(2.0, Controls::default())?;
        leans.push(roll(trial.chassis()?).abs());
    }
    let mut trial = Trial::new(at_speed(Model::motorcycle(), 15.0))?;
    trial.drive(5.0, |bike, _| cruise(bike, 15.0).steer(0.8))?;
    let chassis = trial.chassis()?;
    let balanced = atan2(-chassis.linear_velocity().norm() * chassis.angular_velocity().y, G).to_degrees();
    Ok(vec![
        row("a motorcycle's lean 2 s after 29°, at 0 to 30 m/s", "it rights itself", worst(leans), [0.0, 1.0], "°"),
        row(
            "its lean in a steady turn at 15 m/s",
            "atan(v² / g r), for the turn that it makes",
            roll(chassis),
            within(balanced, 10.0),
            "°",
        ),
    ])
}

pub fn tank() -> Findings {
    let (mut trial, mut turned, mut strayed) = (Trial::new(Model::tank())?, 0.0, 0.0);
    trial.drive(10.0, |tank, _| {
        turned -= tank.chassis().angular_velocity().y / f64::from(RATE);
        strayed = worst([strayed, tank.chassis().position().xz().norm()]);
        Controls::default().steer(1.0)
    })?;
    // Tracks that slipped only sideways would turn it at their speed over half their gauge.
    let most = 10.0 * 1.5 / 1.25 / TAU;
    Ok(vec![
        row(
            "a tank's turns on the spot in 10 s",
            "fewer than its tracks would give without slip",
            turned / TAU,
            [0.4 * most, most],
            "turns",
        ),
        row("how far its centre strays meanwhile", "symmetry", 1e3 * strayed, [0.0, 50.0], "mm"),
    ])
}
