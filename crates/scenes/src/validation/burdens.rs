//! Cloth under more than it can stiffly bear.

use super::{Findings, RATE, run, sleepless, soft_row as row, weight, worst};
use crate::stage::floor;
use heft3d::soft::Fabric;
use heft3d::{BodyDesc, Shape, SoftDesc, SoftShape};

pub fn corner() -> Findings {
    let (mut world, mut fastest) = (sleepless()?, 0.0);
    let sheet = world.add_soft(SoftDesc::new(SoftShape::sheet([1.0; 2], [60; 2])?).pin([0]))?;
    for _ in 0..2 * RATE {
        world.step();
        fastest = worst(world.soft(sheet)?.velocities().map(|velocity| velocity.norm()).chain([fastest]));
    }
    let name = "A sheet of 1 m in 60 cells, let go but for one corner: greatest speed";
    Ok(vec![row(name, "Under that of a fall by its diagonal", fastest, [0.5, 5.3], "m/s")])
}

pub fn shots() -> Findings {
    let mut through = 0;
    for shot in (0..10).map(f64::from) {
        let mut world = sleepless()?;
        let sheet = SoftDesc::new(SoftShape::sheet([2.0; 2], [16; 2])?).made_of(Fabric::default().density(1.0));
        world.add_soft(sheet.pin_where(|at| at.amax() > 0.99))?;
        let ball = BodyDesc::dynamic().at([0.013 * shot, 2.0 + 0.17 * shot, 0.04]).mass(0.01);
        let ball = world.add_body(ball.collider(Shape::sphere(0.02)).linear_velocity([0.0, -100.0, 0.0]))?;
        (0..RATE / 4).for_each(|_| world.step());
        through += u32::from(world.body(ball)?.position().y < -1.0);
    }
    let name = "Ten balls of 4 cm at 100 m/s into a sheet of 12 cm cells: those that pass";
    Ok(vec![row(name, "It has no holes", through.into(), [0.0; 2], "")])
}

pub fn heavy_ball() -> Findings {
    let mut world = sleepless()?;
    world.add_soft(SoftDesc::new(SoftShape::sheet([2.0; 2], [24; 2])?).pin_where(|at| at.amax() > 0.99))?;
    let ball = world.add_body(weight(20.0, [0.02, 0.11, 0.03]))?;
    let mut lowest = 0.0;
    for _ in 0..3 * RATE {
        world.step();
        lowest = worst([lowest, -world.body(ball)?.position().y]);
    }
    let name = "A ball of 20 kg on a sheet of 0.8 kg: greatest depth in 3 s";
    Ok(vec![row(name, "It is held", lowest, [0.0, 1.0], "m")])
}

pub fn beach_ball() -> Findings {
    let mut world = sleepless()?;
    world.add_body(floor())?;
    let ball = SoftDesc::new(SoftShape::ball(0.3, 5)?).made_of(Fabric::default().density(0.3));
    let ball = world.add_soft(ball.pressure(300.0).at([0.0, 0.31, 0.0]))?;
    run(&mut world, 10);
    // It may still rock on a facet, but must not roll.
    let start = world.soft(ball)?.centre_of_mass();
    run(&mut world, 5);
    let speed = (world.soft(ball)?.centre_of_mass() - start).norm() / 5.0;
    let name = "An inflated ball on a floor: mean velocity from 10 to 15 s";
    Ok(vec![row(name, "Its gas gives no torque", speed, [0.0, 2e-3], "m/s")])
}
