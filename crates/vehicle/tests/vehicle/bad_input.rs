//! A refusal names its cause and changes nothing, and nothing that is accepted can spoil the state.

use crate::*;
use heft3d_math::Random;
use heft3d_math::portable::pow;
use heft3d_replay::Save;

#[track_caller]
fn refuses<T>(trial: &mut Trial, cause: &str, call: impl FnOnce(&mut Trial) -> Result<T, Error>) {
    let before = trial.world.digest();
    let message = call(trial).err().expect("it is refused").to_string();
    assert!(message.contains(cause), "{message}");
    assert_eq!(trial.world.digest(), before);
}

#[test]
fn a_bad_description_is_refused_by_name() {
    let mut trial = Trial::among(chassis(), car(), [chassis()]);
    let engine = |engine: Engine| car().power(engine);
    let gears = |gearbox: Gearbox| engine(Engine::default().gearbox(gearbox));
    for (cause, desc) in [
        (
            "wheel 4: radius must be between 0.001 and 100, but is 0",
            car().wheel(WheelDesc::new([0.0; 3]).size(0.0, 0.2)),
        ),
        (
            "torque curve is out of order: the rpm of point 2",
            engine(Engine::default().torque_curve([[1e3, 9.0], [3e3, 9.0], [2e3, 9.0]])),
        ),
        ("points in the torque curve", engine(Engine::default().torque_curve([]))),
        ("max_rpm", engine(Engine::default().rpm(900.0, 800.0))),
        ("gear 2 must be below", gears(Gearbox::default().gears([1.0, 2.0], []))),
        ("gear ratio", gears(Gearbox::default().gears([1.0], [-3.0]))),
        ("shift_down", gears(Gearbox::default().shift_at(0.9, 0.5))),
        ("number of wheels", VehicleDesc::default()),
        ("wheel 0: position", VehicleDesc::car(f64::NAN, 1.6, 0.3)),
        ("wheel 0: stiffness", car().each_wheel(|wheel| wheel.spring(Spring::stiffness(-1.0, 0.0)))),
        ("wheel 0: friction", car().each_wheel(|wheel| wheel.tyre(Tyre::default().friction(f64::INFINITY)))),
        ("no wheel 9", car().axle(Axle::new([9, 10]))),
        ("wheel 0 is named twice", car().axle(Axle::new([0, 2]))),
        ("bias", car().centre_differential(Differential::limited_slip(0.5, 0.0))),
        ("needs a driven wheel", car().each_wheel(|wheel| wheel.drive(0.0))),
        ("left and its right", VehicleDesc::default().wheel(WheelDesc::new([1.0; 3])).stance(Stance::tracks(1.0, 1.0))),
        ("right angles", car().axes(Vector::y(), Vector::y())),
        ("forward must be of length 1", car().axes([0.0; 3], Vector::y())),
        ("tilt_limit", car().tilt_limit(-1.0)),
    ] {
        refuses(&mut trial, cause, |trial| trial.world.add_vehicle(trial.bodies[0], desc.clone()));
        refuses(&mut trial, cause, |trial| trial.change().edit(|old| *old = desc));
    }
}

#[test]
fn a_bad_call_is_refused_by_name() {
    let trial = &mut Trial::new(chassis(), car());
    let body = trial.chassis().id();
    refuses(trial, "dynamic", |trial| trial.world.add_vehicle(trial.bodies[0], car()));
    refuses(trial, "already", |trial| trial.world.add_vehicle(body, car()));
    refuses(trial, "throttle", |trial| trial.change().set_controls(controls().throttle(f64::NAN)));
    refuses(trial, "steer", |trial| trial.change().set_controls(controls().steer(1.5)));
    refuses(trial, "no gear 6", |trial| trial.change().set_controls(controls().gear(6)));
    refuses(trial, "no wheel 4", |trial| trial.change().set_wheel_controls(4, WheelControls::default()));
    refuses(trial, "wheel 1: brake", |trial| {
        trial.change().set_wheel_controls(1, WheelControls::default().brake(-1.0))
    });
    refuses(trial, "position", |trial| trial.change().respawn(Pose::translation(f64::NAN, 0.0, 0.0)));
    trial.world.remove_body(body).unwrap();
    refuses(trial, "vehicle 0v1", |trial| trial.world.remove_vehicle(trial.id));
}

#[test]
fn absurd_vehicles_stay_finite_and_can_be_saved() {
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut any = |low: f64, high: f64| pow(10.0, [low, high, random.between(low, high)][random.below(3) as usize]);
        let gearbox = Gearbox::default().gears([any(-3.0, 3.0)], [1.0]).final_drive(any(-3.0, 3.0));
        let engine =
            Engine::default().torque_curve([[0.0, any(-9.0, 9.0)]]).inertia(any(-9.0, 9.0)).rpm(0.0, any(0.0, 6.0));
        let power = [engine.gearbox(gearbox).into(), Power::motor(any(-9.0, 9.0), any(-9.0, 4.0))];
        let stances =
            [Stance::Wheels, Stance::tracks(any(-3.0, 4.0), any(0.0, 9.0)), Stance::balanced(1.2, any(0.0, 9.0))];
        let desc = car().each_wheel(|wheel| {
            let wheel = wheel.size(any(-3.0, 2.0), any(-3.0, 2.0)).inertia(any(-9.0, 9.0)).travel(any(-9.0, 2.0));
            let tyre = Tyre::default().friction(any(-9.0, 3.0));
            wheel.spring(Spring::stiffness(any(-9.0, 18.0), any(-9.0, 18.0))).brake(any(-9.0, 9.0)).tyre(tyre)
        });
        let desc = desc.each_axle(|axle| axle.anti_roll(any(-9.0, 9.0)).differential(Differential::Locked));
        let desc = desc
            .power(power[seed as usize % 2].clone())
            .stance(stances[seed as usize % 3])
            .wheel_cast(PROBES[seed as usize / 3 % 3]);
        let desc = desc.downforce(any(-9.0, 9.0)).tilt_limit(0.1).abs(seed % 5 < 2).traction_control(seed % 7 < 3);
        let mut trial = Trial::new(rolling(any(-9.0, 3.9)).mass(any(-8.0, 14.0)), desc);
        trial.drive(controls().throttle(1.0).steer(1.0), 15);
        trial.drive(controls().brake(1.0), 15);
        let loaded = Save::of(&trial.world).unwrap().load::<VehicleWorld>();
        assert!(loaded.unwrap_or_else(|error| panic!("{error} with seed {seed}")).report.exact);
        trial.each(|wheel| assert!((wheel.pose().translation.y + wheel.slip_ratio() + wheel.spin()).is_finite()));
    }
}
