//! What a wheel meets.

use crate::*;
use heft3d_vehicle::rigid::{MaterialId, RigidOr, Settings, Surface};

fn hub_height(car: VehicleRef<'_>) -> f64 {
    car.wheel(0).unwrap().pose().translation.y
}

#[test]
fn a_round_wheel_bridges_a_gap_that_a_ray_drops_into() {
    let dip = |probe: WheelCast| {
        let slabs = [block([-5.0, -1.0, -9.0], [5.0, 0.0, 2.0], 1.0), block([-5.0, -1.0, 2.2], [5.0, 0.0, 9.0], 1.0)];
        RADIUS
            + Trial::among(rolling(1.0), cart().wheel_cast(probe), slabs).most(controls(), 80, |car| -hub_height(car))
    };
    let sagitta = RADIUS - (RADIUS * RADIUS - 0.01).sqrt();
    [WheelCast::Sphere, WheelCast::Cylinder].into_iter().for_each(|probe| assert_near(dip(probe), sagitta, 2e-3));
    assert!(dip(WheelCast::Ray) > 0.08);
}

#[test]
fn a_rim_meets_a_kerb_before_the_hub_is_over_it_and_a_slow_car_rolls_back() {
    let kerb = || block([-5.0, 0.0, 2.0], [5.0, 0.15, 50.0], 1.0);
    let mut trial = Trial::among(rolling(0.3), cart(), [road(), kerb()]);
    let nearest = trial.most(controls(), 180, |car| car.wheel(0).unwrap().pose().translation.z);
    assert_between(2.0 - nearest, 0.2, (RADIUS * RADIUS - 0.18 * 0.18).sqrt());
    assert!(trial.car().speed() < 0.0);
}

#[test]
fn a_car_mounts_a_kerb_at_any_speed_without_being_thrown() {
    for (speed, probe) in [1.0, 5.0, 15.0, 40.0].into_iter().flat_map(|speed| PROBES.map(|probe| (speed, probe))) {
        for place in 0..4 {
            let kerb = block([-5.0, 0.0, 2.5 + 0.17 * f64::from(place)], [5.0, 0.15, 500.0], 1.0);
            let mut trial = Trial::among(
                rolling(speed),
                car().wheel_cast(probe).power(Power::motor(2500.0, speed)),
                [road(), kerb],
            );
            let highest = trial.most(controls().throttle(1.0), 360, |car| car.chassis().position().y);
            assert!(highest < 0.5 + 0.15 + 0.15, "{highest} at {speed} m/s with {probe:?}");
            assert_near(trial.at().y, 0.65, 5e-3);
        }
    }
}

#[test]
fn a_wall_beside_a_wheel_does_not_hide_the_road() {
    for probe in PROBES {
        let wall = block([0.85, -1.0, -50.0], [2.0, 3.0, 50.0], 1.0).rotated(rotation_about(Vector::z(), -0.02));
        let mut trial = Trial::among(rolling(3.0), cart().wheel_cast(probe), [road(), wall]);
        assert!(trial.most(controls(), 120, tilt) < 0.01);
    }
}

#[test]
fn each_wheel_has_the_friction_and_the_material_of_what_is_under_it() {
    let ice = Surface::of(MaterialId(7)).friction(0.01);
    let sheet = BodyDesc::fixed()
        .at([5.0, -0.5, 0.0])
        .collider(ColliderDesc::new(Shape::cuboid([10.0, 1.0, 200.0])).surface(ice));
    let mut trial = Trial::among(rolling(10.0), cart(), [sheet, block([-10.0, -1.0, -100.0], [0.0, 0.0, 100.0], 1.0)]);
    trial.drive(controls().brake(1.0), 20);
    let [left, right] = [0, 1].map(|wheel| trial.car().wheel(wheel).unwrap().contact().unwrap());
    assert!(left.material == MaterialId(7) && left.body == trial.bodies[0] && right.body == trial.bodies[1]);
    assert!((left.friction - 0.1).abs() < 1e-6 && left.point.y.abs() < 1e-3 && left.normal == Vector::y());
    assert!(trial.chassis().angular_velocity().y < -0.1, "it pulls to the side that grips");
}

#[test]
fn wheels_pass_through_what_the_chassis_does_and_what_their_mask_leaves_out() {
    let slab = |collider: fn(ColliderDesc) -> ColliderDesc| {
        BodyDesc::fixed().collider(collider(Shape::cuboid([9.0, 0.2, 9.0]).into()))
    };
    for (slab, mask, top) in [
        (slab(|it| it), !0, 0.1),
        (slab(|it| it.sensor(true)), !0, 0.0),
        (slab(|it| it.filter(1, 2)), !0, 0.0),
        (slab(|it| it.filter(2, 1)), 1, 0.0),
        (slab(|it| it.one_way([0.0, 1.0, 0.0])), !0, 0.1),
        (slab(|it| it.one_way([0.0, -1.0, 0.0])), !0, 0.0),
    ] {
        let mut trial = Trial::among(chassis(), car().mask(mask), [road(), slab]);
        trial.drive(controls(), 120);
        assert_near(trial.at().y, 0.5 + top, 3e-3);
    }
}

#[test]
fn a_moving_road_carries_a_braked_car() {
    let deck = || paved(Shape::cuboid([20.0, 1.0, 20.0]), 1.0);
    let platform = || BodyDesc::kinematic().at([0.0, -0.5, 0.0]).collider(deck());
    for road in
        [platform().linear_velocity([3.0, 1.0, 4.0]), platform().at([5.0, -0.5, 0.0]).angular_velocity([0.0, 0.5, 0.0])]
    {
        let mut trial = Trial::among(chassis(), car(), [road]);
        trial.drive(controls().brake(1.0), 240);
        let start = trial.body(0).point_to_local(trial.at());
        assert_near(trial.drive(controls().brake(1.0), 600), 0.0, 0.02);
        assert_near((trial.body(0).point_to_local(trial.at()) - start).norm(), 0.0, 0.02);
        assert_near(start.y, 1.0, 5e-3);
    }
    let belt = BodyDesc::fixed().at([0.0, -0.5, 0.0]).collider(deck().conveyor([0.02, 0.0, 0.0]));
    let mut trial = Trial::among(chassis(), car(), [belt]);
    trial.drive(controls(), 300);
    assert_near(trial.at().x, 0.1, 2e-3);
}

#[test]
fn a_car_that_is_set_down_on_a_fast_wagon_stays_on_it() {
    for probe in PROBES {
        let wagon = BodyDesc::kinematic().at([0.0, -0.5, 0.0]).linear_velocity([0.0, 0.0, 40.0]);
        let wagon = wagon.collider(Shape::cuboid([3.0, 1.0, 3.0]));
        let mut trial = Trial::among(rolling(40.0).at([0.0, 0.8, 0.0]), car().wheel_cast(probe), [wagon]);
        assert_near(trial.drive(controls(), 180), 0.0, 1e-3);
        assert_near((trial.body(0).point_to_local(trial.at()) - Vector::y()).norm(), 0.0, 0.01);
    }
}

#[test]
fn a_car_pushes_back_on_a_raft_and_weighs_on_it() {
    let raft =
        BodyDesc::dynamic().at([0.0, -0.25, 0.0]).mass(2400.0).collider(paved(Shape::cuboid([6.0, 0.5, 40.0]), 1.0));
    let ice = BodyDesc::fixed().at([0.0, -0.5, 0.0]).collider(paved(Shape::plane(), 0.0));
    let mut trial = Trial::among(chassis(), car(), [raft, ice]);
    let speed = trial.drive(controls().throttle(0.5), 120);
    let (car, raft) = (trial.chassis().linear_velocity().z, trial.body(0).linear_velocity().z);
    assert!(car > 2.0 && (car + 2.0 * raft).abs() < 0.01 && (car - raft - speed).abs() < 0.05, "{car} {raft} {speed}");
    let pressed: f64 = trial.body(0).contacts().map(|patch| 60.0 * patch.impulse).sum();
    assert_near(pressed, 3600.0 * G, 100.0);
}

#[test]
fn a_car_drives_over_and_parks_on_light_planks() {
    let plank =
        |z: f64| BodyDesc::dynamic().at([0.0, 0.03, z]).mass(8.0).collider(paved(Shape::cuboid([2.4, 0.06, 0.4]), 1.0));
    let mut trial = Trial::among(rolling(3.0), car().power(Power::motor(800.0, 3.0)), [road(), plank(3.0), plank(4.0)]);
    assert!(trial.most(controls().throttle(1.0), 180, tilt) < 0.06 && trial.at().z > 8.0);
    assert!((trial.body(1).position().z - 3.0).abs() < 0.2);

    let mut trial = Trial::among(chassis(), car(), [road(), plank(1.3), plank(-1.3)]);
    trial.drive(controls().brake(1.0), 240);
    assert!(trial.chassis().is_asleep() && trial.body(1).is_asleep());
    assert_near(trial.at().y, 0.56, 0.015);
}

#[test]
fn it_stands_still_on_a_slope_at_any_rate() {
    for (rate, substeps) in [(20.0, 2), (30.0, 4), (60.0, 1), (240.0, 8)] {
        let slope = rotation_about([1.0, 0.0, 1.0], 0.3);
        let mut trial = Trial::among(
            chassis().pose(pose(slope * Vector::new(0.0, 0.5, 0.0), slope)),
            car(),
            [road().rotated(slope)],
        );
        trial.world.set_settings(Settings::default().rate(rate).substeps(substeps).sleep(false)).unwrap();
        trial.drive(controls().hand_brake(1.0), 3 * rate as u32);
        let start = trial.at();
        trial.drive(controls().hand_brake(1.0), 5 * rate as u32);
        assert_near((trial.at() - start).norm(), 0.0, 1e-3);
    }
}

#[test]
fn a_jump_is_told_once_each_way() {
    let ledge = block([-5.0, 0.0, -9.0], [5.0, 1.0, 3.0], 1.0);
    let (mut trial, mut told) = (Trial::among(rolling(15.0).at([0.0, 1.5, 0.0]), cart(), [road(), ledge]), Vec::new());
    for _ in 0..50 {
        trial.world.step();
        told.extend(
            trial
                .world
                .events()
                .iter()
                .filter_map(|event| if let RigidOr::Rider(it) = event { Some(it.kind) } else { None }),
        );
    }
    assert_eq!(told, [EventKind::Landed, EventKind::TookOff, EventKind::Landed]);
}
