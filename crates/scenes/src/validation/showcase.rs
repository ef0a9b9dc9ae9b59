//! What the `showcase` scene says that it shows.

use super::{Findings, Measurement, worst};
use crate::Size;
use crate::showcase::{FORD, SHOWCASE, showcase};
use crate::stage::{all_named, lattice, soft_named};
use heft3d::math::lanes::Real;
use heft3d::math::portable::atan2;
use heft3d::{BodyId, BodyKind, Error, Vector, World};

/// The steps at which the car has not yet reached the water, and at which it is in the middle of the ford.
const FORDING: [u64; 2] = [60, 170];

pub fn at_the_origin() -> Findings {
    outcomes("Showcase", Vector::zeros())
}

pub fn far_away() -> Findings {
    outcomes("Showcase, 1,000 km out", Vector::new(6e5, 0.0, -8e5))
}

fn outcomes(title: &str, origin: Vector) -> Findings {
    let mut world = showcase(Size::Full, origin)?;
    let [car, cargo, beacon, walker] = ["car", "crate", "beacon", "walker"].map(|name| all_named(&world, name)[0]);
    let figure = world.ragdolls().map(|it| (it.id(), it.lying().position)).collect::<Vec<_>>()[0];
    let (mut wake, mut lowest, mut afire_afloat, mut fastest, mut leans) = (0.0, 0.0, 0.0, 0.0, [Vector::zeros(); 2]);
    for step in 0..SHOWCASE.steps(Size::Full) {
        if step == FORDING[0] {
            wake = wake_of(&world, car, cargo, origin)?;
        }
        SHOWCASE.step(&mut world)?;
        lowest = (world.body(walker)?.position().y - origin.y).lesser(lowest);
        if world.submerged(cargo).is_some() {
            afire_afloat = world.heat(cargo)?.heat_release.greater(afire_afloat);
        }
        for limb in world.ragdoll(figure.0)?.bodies().take(1) {
            fastest = world.body(limb)?.linear_velocity().xz().norm().greater(fastest);
        }
        if step >= 120 {
            leans[0] += world.fires().iter().map(|fire| fire.tip - fire.base).sum::<Vector>();
            for flag in soft_named(&world, "flag").into_iter().filter_map(|flag| world.soft(flag).ok()) {
                leans[1] += flag.centre_of_mass() - flag.position(0)?;
            }
        }
    }

    let place = |body: BodyId| world.body(body).map(|it| it.position() - origin);
    let fragments =
        world.all_voxels().filter_map(|it| world.body(it.body()).ok()).filter(|it| it.kind() == BodyKind::Dynamic);
    let turned =
        world.joints().filter(|it| it.bodies()[1] == all_named(&world, "wheel").pop()).map(|it| it.coordinate());
    let [flames, flag] = leans.map(|lean| atan2(lean.z, lean.x).to_degrees());
    let afloat = world.submerged(cargo).map_or(0.0, |it| 1e3 * it.volume) / world.body(cargo)?.mass();
    let row = |name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str| {
        Measurement::new("coupling", &format!("{title}: {name}"), source, measured, band, unit)
    };
    Ok(vec![
        row("the car ends past the river's middle", "The far bank is at 4 m", place(car)?.z, [4.0, 8.0], "m"),
        row("its wake", "The ford without the car; under v²/2g", 1e3 * wake, [10.0, 625.0], "mm"),
        row("the crate's fire as it takes to the water", "It is alight", afire_afloat / 1e3, [50.0, 1e3], "kW"),
        row("it floats downstream", "The weir is 5 m on", place(cargo)?.x - FORD, [5.0, 16.0], "m"),
        row("water that it displaces, over its mass", "Archimedes, in a rough river", afloat, [0.6, 1.4], ""),
        row("its fire at the end", "It has gone out", world.heat(cargo)?.heat_release / 1e3, [0.0, 0.0], "kW"),
        row("that of its twin on the bank", "It burns on", world.heat(beacon)?.heat_release / 1e3, [50.0, 1e3], "kW"),
        row("the flames' mean bearing", "The wind's", flames, [-15.0, 15.0], "°"),
        row("the flag's mean bearing", "The wind's; it starts at 90°", flag, [-15.0, 15.0], "°"),
        row(
            "what falls of the wall",
            "Its top half, of 2.9 t",
            fragments.map(|it| it.mass()).sum::<f64>() / 1e3,
            [1.5, 4.5],
            "t",
        ),
        row("the figure's speed along the ground", "It is thrown; the blast's cap is 8", fastest, [2.0, 9.0], "m/s"),
        row(
            "how far it is thrown",
            "More than its height",
            (world.ragdoll(figure.0)?.lying().position - figure.1).xz().norm(),
            [1.8, 12.0],
            "m",
        ),
        row("the walker ends past the river's middle", "The bridge ends at 2.8 m", -place(walker)?.z, [4.0, 5.0], "m"),
        row("its lowest point", "The bridge sags; the water is at −1.4 m", lowest, [-0.6, -0.05], "m"),
        row(
            "the wheel's turns",
            "The spout pours on its falling side",
            -turned.sum::<f64>() / std::f64::consts::TAU,
            [2.0, 20.0],
            "",
        ),
    ])
}

/// The most that the car changes the water's level behind it, in two copies of the world without the crate.
fn wake_of(world: &World, car: BodyId, cargo: BodyId, origin: Vector) -> Result<f64, Error> {
    let copy = |without: &[BodyId]| {
        let mut copy = World::default();
        copy.rewind(&world.checkpoint())?;
        without.iter().try_for_each(|&body| copy.remove_body(body))?;
        (FORDING[0]..FORDING[1]).try_for_each(|_| SHOWCASE.step(&mut copy)).map(|()| copy)
    };
    let (with, without) = (copy(&[cargo])?, copy(&[cargo, car])?);
    let tail = with.body(car)?.position() - origin - Vector::z() * 2.0;
    let behind = lattice([9, 1, 5])
        .map(|[x, _, z]| origin + Vector::new(FORD - 1.0 + 0.25 * f64::from(x), -0.4, tail.z - 0.25 * f64::from(z)));
    let level = |world: &World, point: Vector| {
        Some(world.waters().next()?.sample(point).filter(|it| it.depth > 0.05)?.surface.y)
    };
    Ok(worst(behind.filter_map(|point| Some((level(&with, point)? - level(&without, point)?).abs()))))
}
