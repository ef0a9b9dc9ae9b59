//! Springs, tyres, steering, tracks and balance.

use crate::*;
use heft3d_math::portable::tan;
use heft3d_vehicle::rigid::{JointDesc, MassProperties, Settings};
use std::f64::consts::{FRAC_PI_2, TAU};

#[test]
fn springs_given_by_frequency_stand_level_under_an_uneven_load() {
    let mass = Shape::cuboid([1.6, 0.4, 3.8]).mass_properties(500.0);
    let mut trial =
        Trial::new(chassis().mass_properties(MassProperties { centre: Vector::new(0.1, 0.0, 0.5), ..mass }), car());
    trial.drive(controls().brake(1.0), 200);
    trial.each(|wheel| assert_near(wheel.compression(), SAG, 1e-3));
    let loads = trial.loads();
    assert_near(loads[0] + loads[1], mass.mass * G * 1.8 / 2.6, 20.0);
}

#[test]
fn an_undamped_car_bounces_at_the_frequency_of_its_springs() {
    let mut trial = Trial::new(
        chassis().at([0.0, 0.55, 0.0]),
        cart().each_wheel(|wheel| wheel.spring(Spring::frequency(1.5, 0.0))),
    );
    let mut heights = Vec::new();
    trial.watch(controls(), 240, |car| heights.push(car.chassis().position().y - 0.5));
    assert_eq!(heights.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count(), 12);
    assert_between(heights[239], 0.02, 0.05);
}

#[test]
fn an_overloaded_or_dropped_car_stops_at_the_end_of_its_travel() {
    for probe in PROBES {
        let soft = car().wheel_cast(probe).each_wheel(|wheel| wheel.spring(Spring::stiffness(3000.0, 500.0)));
        let mut trial = Trial::new(chassis().at([0.0, 6.0, 0.0]), soft);
        let lowest = -trial.most(controls(), 240, |car| -car.chassis().position().y);
        assert_near(lowest, 0.5 + SAG - 0.25, 0.01);
        assert_near(trial.at().y, 0.5 + SAG - 0.25, 1e-3);
        assert!(trial.chassis().is_asleep());
    }
}

#[test]
fn anti_roll_bars_add_to_the_roll_stiffness() {
    for bar in [0.0, 15e3] {
        let desc = cart()
            .each_wheel(|wheel| wheel.spring(Spring::stiffness(30e3, 3000.0)))
            .each_axle(|axle| axle.anti_roll(bar));
        let mut trial = Trial::new(chassis(), desc);
        let body = trial.chassis().id();
        for _ in 0..180 {
            trial.world.body_mut(body).unwrap().apply_torque([0.0, 0.0, 2000.0]).unwrap();
            trial.world.step();
        }
        // Its weight leans on the springs too, as it rolls about the road.
        let stiffness = 1.6 * 1.6 * (30e3 + 2.0 * bar) - MASS * G * 0.5;
        assert_near(tilt(trial.car()), 2000.0 / stiffness, 0.04 * 2000.0 / stiffness);
    }
}

#[test]
fn a_tyre_follows_its_slip_curve() {
    for (slip, share) in [(0.03, 0.36), (0.075, 0.75), (0.15, 1.0), (0.45, 0.96)] {
        let mut trial = Trial::new(chassis().mass(1e5).linear_velocity([30.0 * slip, 0.0, 30.0]), cart());
        let body = trial.chassis().id();
        for _ in 0..20 {
            trial.world.body_mut(body).unwrap().set_linear_velocity([30.0 * slip, 0.0, 30.0]).unwrap();
            trial.world.step();
        }
        let (wheel, contact) = trial.car().wheel(1).map(|wheel| (wheel, wheel.contact().unwrap())).unwrap();
        assert_near(tan(wheel.slip_angle()), -slip, 0.01);
        assert_near(-contact.grip[1] / contact.load, share, 0.04);
    }
}

#[test]
fn a_tyre_never_leaves_its_friction_circle() {
    let mut trial = Trial::new(rolling(25.0), car());
    for pedals in [controls().steer(1.0).throttle(1.0), controls().steer(-1.0).hand_brake(1.0), controls().brake(0.5)] {
        trial.watch(pedals, 60, |car| {
            for Contact { grip: [along, across], load, .. } in car.wheels().filter_map(|wheel| wheel.contact()) {
                assert!((along * along + across * across).sqrt() <= 1.0001 * load);
            }
        });
    }
}

#[test]
fn a_coasting_cart_gains_no_speed_in_a_turn_and_loses_none_on_the_straight() {
    for probe in PROBES {
        let mut trial = Trial::new(rolling(8.0), cart().wheel_cast(probe));
        assert_near(trial.drive(controls(), 300), 8.0, 0.005);
        assert!(trial.most(controls().steer(0.3), 600, |car| car.speed()) < 8.005 && trial.car().speed() > 4.0);
    }
}

#[test]
fn rolling_resistance_slows_it_by_that_share_of_its_weight() {
    let spun = 4.0 * 1.2 / (RADIUS * RADIUS);
    assert_near(
        Trial::new(rolling(8.0), car().power(Power::None)).drive(controls(), 600),
        8.0 - 0.15 * G * MASS / (MASS + spun),
        0.02,
    );
}

#[test]
fn the_front_wheels_point_round_one_centre() {
    let mut trial = Trial::new(chassis(), car());
    trial.drive(controls().steer(1.0), 1);
    let angles = trial.each(|wheel| wheel.steer());
    assert_near(1.0 / tan(angles[0]) - 1.0 / tan(angles[1]), 1.6 / 2.6, 1e-5);
    assert!(trial.car().wheel(0).unwrap().pose().transform_vector(&Vector::x()).z > 0.4);
    trial.change().edit(|desc| desc.ackermann = 0.0).unwrap();
    trial.drive(controls().steer(1.0), 1);
    trial.each(|wheel| assert_near(wheel.steer(), wheel.desc().steer, 1e-6));
}

#[test]
fn a_wheel_turns_by_the_way_that_it_rolls() {
    let mut trial = Trial::new(rolling(RADIUS * TAU), cart());
    trial.drive(controls(), 75);
    assert!((trial.car().wheel(2).unwrap().local_pose().rotation * Vector::y() - Vector::z()).norm() < 0.01);
}

#[test]
fn downforce_grows_with_the_square_of_the_speed() {
    let mut trial = Trial::new(rolling(40.0), cart().downforce(2.0));
    trial.drive(controls(), 180);
    assert_near(trial.loads().iter().sum(), MASS * G + 2.0 * 1600.0, 20.0);
}

#[test]
fn a_tilt_limit_keeps_a_tall_car_on_its_wheels() {
    let swerve = |desc: VehicleDesc| {
        let tall = desc.each_wheel(|wheel| wheel.tyre(Tyre::default().friction(9.0)));
        Trial::new(rolling(25.0), tall).most(controls().steer(1.0), 180, tilt)
    };
    assert!(swerve(car()) > FRAC_PI_2);
    assert_between(swerve(car().tilt_limit(0.4)), 0.39, 0.42);
}

#[test]
fn it_drives_alike_with_z_up_and_far_from_the_origin() {
    let path = |turn: Rotation, far: f64| {
        let mut world = VehicleWorld::new(Settings::default().gravity(turn * Vector::new(0.0, -G, 0.0))).unwrap();
        world.add_body(road().pose(pose([far; 3], turn))).unwrap();
        let body = BodyDesc::dynamic().at(turn * Vector::new(0.0, 0.5, 0.0) + Vector::repeat(far)).mass(MASS);
        let body =
            world.add_body(body.collider(ColliderDesc::new(Shape::cuboid([1.6, 0.4, 3.8])).rotated(turn))).unwrap();
        let desc = car().axes(turn * Vector::z(), turn * Vector::y()).each_wheel(|mut wheel| {
            wheel.position = turn * wheel.position;
            wheel
        });
        let id = world.add_vehicle(body, desc).unwrap();
        world.vehicle_mut(id).unwrap().set_controls(controls().throttle(0.5).steer(0.2)).unwrap();
        (0..240).for_each(|_| world.step());
        turn.inverse() * (world.body(body).unwrap().position() - Vector::repeat(far))
    };
    let usual = path(Rotation::identity(), 0.0);
    assert!(usual.x < -2.0 && (path(rotation_about(Vector::x(), FRAC_PI_2), 1e6) - usual).norm() < 0.01);
}

#[test]
fn a_trailer_follows_on_its_hitch() {
    let mut trial = Trial::new(chassis(), cart().power(Power::motor(1500.0, 8.0)));
    let trailer = BodyDesc::dynamic().at([0.0, 0.5, -4.4]).mass(600.0).collider(Shape::cuboid([1.5, 0.4, 2.0]));
    let (car, trailer) = (trial.chassis().id(), trial.world.add_body(trailer).unwrap());
    let wheels = VehicleDesc::default().pair(WheelDesc::new([0.8, RADIUS - 0.5 - SAG, -0.2]));
    let wheels = trial.world.add_vehicle(trailer, wheels).unwrap();
    let hitch = trial.world.add_joint(JointDesc::ball(car, trailer, [0.0, 0.5, -2.1])).unwrap();
    assert_near(trial.drive(controls().throttle(1.0).steer(0.2), 480), 8.0, 0.15);
    let [a, b] = trial.world.joint(hitch).unwrap().frames().map(|frame| frame.translation.vector);
    assert!((a - b).norm() < 2e-3);
    assert_near(trial.world.vehicle(wheels).unwrap().speed(), 8.0, 0.2);
    trial.drive(controls().brake(1.0), 300);
    assert!(trial.world.body(trailer).unwrap().is_asleep());
}

fn tank() -> VehicleDesc {
    let wheel = |z: f64| WheelDesc::new([1.0, RADIUS - 0.5 - SAG, z]);
    let desc = [1.2, 0.4, -0.4, -1.2].into_iter().map(wheel).fold(VehicleDesc::default(), VehicleDesc::pair);
    desc.power(Engine::default()).stance(Stance::tracks(1.0, 2e4))
}

#[test]
fn tracks_run_alike_on_the_straight_and_opposite_ways_in_a_pivot() {
    let mut trial = Trial::new(chassis(), tank());
    let speed = trial.drive(controls().throttle(0.5), 180);
    let [left, right] = trial.car().track_speeds().unwrap();
    assert!(speed > 5.0 && (left - right).abs() < 1e-3 && (left - speed).abs() < 0.3 && trial.at().x.abs() < 0.01);
    assert_near(trial.drive(controls().brake(1.0).steer(1.0), 180), 0.0, 0.02);
    trial.drive(controls().steer(1.0), 120);
    let [left, right] = trial.car().track_speeds().unwrap();
    assert!((left - 1.0).abs() < 0.02 && (right + 1.0).abs() < 0.02 && trial.chassis().angular_velocity().y < -0.3);
}

#[test]
fn a_motorcycle_leans_into_bends_at_any_speed_and_falls_without_its_rider() {
    let ride = |stance: Stance, speed: f64, probe: WheelCast| {
        let wheel = |z: f64| WheelDesc::new([0.0, -0.42, z]).size(0.31, 0.12).inertia(0.6);
        let desc = VehicleDesc::default().wheel(wheel(0.75).steer(0.6).caster(0.45)).wheel(wheel(-0.7).drive(1.0));
        let frame = BodyDesc::dynamic().at([0.0, 0.62, 0.0]).mass(240.0).collider(Shape::cuboid([0.3, 0.6, 0.9]));
        let desc = desc.power(Power::motor(150.0, speed)).stance(stance).wheel_cast(probe);
        let mut trial = Trial::new(frame.linear_velocity([0.0, 0.0, speed]), desc);
        [1.0, -1.0, 0.0].map(|steer| {
            trial.drive(controls().throttle(1.0).steer(steer), 180);
            (
                -trial.chassis().vector_to_local(Vector::y()).x,
                trial.chassis().angular_velocity().y * trial.car().speed() / G,
            )
        })
    };
    for (speed, probe) in [6.0, 20.0, 45.0].into_iter().flat_map(|speed| PROBES.map(|probe| (speed, probe))) {
        for ((sine, turning), lean) in
            ride(Stance::balanced(0.6, 2000.0), speed, probe).into_iter().zip([-0.6, 0.6, 0.0])
        {
            assert_near(heft3d_math::portable::asin(sine), lean, 0.03);
            assert_near(turning, tan(lean), 0.1);
        }
    }
    assert!(ride(Stance::Wheels, 6.0, WheelCast::Cylinder)[0].0.abs() > 0.9);
}

#[test]
fn its_wheels_are_drawn_from_the_road_to_their_tops_if_they_are_in_range() {
    let (mut trial, mut options) = (Trial::new(chassis(), car()), rigid::DrawOptions::default());
    trial.drive(controls(), 60);
    let mut drawing = rigid::Drawing::default();
    trial.world.draw_wheels(&options, &mut drawing).unwrap();
    let heights = || drawing.triangles.iter().flat_map(|(corners, _)| corners).map(|corner| f64::from(corner[1]));
    assert_near(heights().min_by(f64::total_cmp).unwrap(), 0.0, 0.01);
    assert_near(heights().max_by(f64::total_cmp).unwrap(), 2.0 * RADIUS, 0.01);

    let all = drawing.triangles.len();
    (options.camera, options.range) = (Vector::z() * 3.0, 2.0);
    trial.world.draw_wheels(&options, &mut drawing).unwrap();
    assert_eq!(drawing.triangles.len(), all + all / 2);
}
