//! Sheets.

use crate::stage::{all_named, benchmark_world, floor, grippy, ground, soft_named};
use crate::{Scene, Size, unscripted};
use heft3d::coupling::{Air, Gusts, Wind};
use heft3d::math::portable::{cos, sin};
use heft3d::math::{pose, rotation_about};
use heft3d::soft::{Fabric, Skin, Skinned};
use heft3d::{BodyDesc, ColliderDesc, Error, Pose, Rotation, Shape, SoftDesc, SoftShape, Vector, World};
use std::f64::consts::FRAC_PI_2;

pub const FLAG: Scene =
    Scene { name: "flag", about: "A flag flies in gusts", steps: [300, 60], build: flag, step: unscripted };

pub const TABLECLOTH: Scene = Scene {
    name: "tablecloth",
    about: "Two sheets fall over a crate, and fold on themselves and each other",
    steps: [240, 50],
    build: tablecloth,
    step: unscripted,
};

pub const CAPE: Scene = Scene {
    name: "cape",
    about: "A figure runs in a circle with a cape skinned to its shoulders",
    steps: [150, 60],
    build: cape,
    step: run_in_a_circle,
};

pub const TRAMPOLINE: Scene = Scene {
    name: "trampoline",
    about: "A ball and a crate bounce on a sheet that is pinned all round",
    steps: [150, 60],
    build: trampoline,
    step: unscripted,
};

pub const TEARING: Scene = Scene {
    name: "tearing",
    about: "A banner is pulled apart from the top",
    steps: [75, 50],
    build: tearing,
    step: pull_apart,
};

pub const CLOTH_DRAPE: Scene = Scene {
    name: "cloth-drape",
    about: "Benchmark: a sheet of 64 × 64 points, pinned at two corners, falls over a sphere",
    steps: [180, 40],
    build: |size| drape(size, false),
    step: unscripted,
};

pub const CLOTH_DRAPE_SELF: Scene = Scene {
    name: "cloth-drape-self",
    about: "Benchmark: the same sheet, colliding with itself",
    steps: [180, 40],
    build: |size| drape(size, true),
    step: unscripted,
};

/// Stands a sheet up, with its first row at the top.
fn upright() -> Rotation {
    rotation_about(Vector::x(), FRAC_PI_2)
}

fn flag(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.set_air(Air::default().wind(Wind::steady([7.0, 0.0, 1.0]).gusts(Gusts::new(2.5, 4.0, 2.0))))?;
    world.add_body(floor())?;
    world.add_body(BodyDesc::fixed().named("pole").at([-0.04, 1.3, 0.0]).collider(Shape::capsule(2.65, 0.025)))?;
    let flag = SoftDesc::new(SoftShape::sheet([1.8, 1.2], size.pick([36, 24], [12, 8]))?).named("flag");
    let nylon = Fabric::default().density(0.11);
    world.add_soft(
        flag.at([0.9, 2.0, 0.0]).rotated(upright()).made_of(nylon).pin_where(|at| at.x < -0.89).tethers(1.0),
    )?;
    Ok(world)
}

fn tablecloth(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    world.add_body(BodyDesc::dynamic().named("crate").at([0.0, 0.4, 0.0]).mass(20.0).collider(Shape::cube(0.8)))?;
    for (side, cells, height, angle) in [(2.2, size.pick(44, 11), 0.9, 0.4), (1.1, size.pick(22, 6), 1.1, 1.0)] {
        let sheet = SoftDesc::new(SoftShape::sheet([side; 2], [cells; 2])?).named("sheet").self_collision(true);
        world.add_soft(sheet.at([0.0, height, 0.0]).rotated(rotation_about(Vector::y(), angle)))?;
    }
    Ok(world)
}

/// The runner's chest, which faces along its own z axis.
fn chest(step: u64) -> Pose {
    let seconds = step as f64 / 60.0;
    let angle = 1.5 * seconds * seconds / (seconds + 0.5);
    pose([2.0 * cos(angle), 1.0 + 0.04 * sin(12.0 * seconds), 2.0 * sin(angle)], rotation_about(Vector::y(), -angle))
}

fn cape(size: Size) -> Result<World, Error> {
    let (mut world, start) = (World::default(), chest(0));
    world.add_body(floor())?;
    let head = ColliderDesc::new(Shape::sphere(0.13)).at([0.0, 0.72, 0.0]);
    let runner = BodyDesc::kinematic().named("runner").at(start.translation.vector);
    world.add_body(runner.collider(Shape::capsule(1.2, 0.2)).collider(head))?;
    // It is wrapped round the neck, and flares below.
    let [across, down] = size.pick([16, 24], [6, 8]);
    let sheet = SoftShape::sheet([1.0, 1.0], [across, down])?;
    let wrap = |at: Vector| {
        let (radius, angle) = (0.22 + 0.2 * (at.z + 0.5), 2.6 * at.x);
        [radius * sin(angle), 0.5 - 1.2 * (at.z + 0.5), -radius * cos(angle)]
    };
    let shape = SoftShape::cloth(&sheet.vertices().map(wrap).collect::<Vec<_>>(), sheet.triangles())?;
    let leash = |vertex: u32| 1.6 * f64::from(vertex / (across + 1)) / f64::from(down);
    let skin = Skin::new([start], (0..shape.points() as u32).map(|vertex| Skinned::on(vertex, 0).leash(leash(vertex))));
    world.add_soft(
        SoftDesc::new(shape).named("cape").at(start.translation.vector).skin(skin).tethers(1.0).inertia(0.8),
    )?;
    Ok(world)
}

fn run_in_a_circle(world: &mut World) -> Result<(), Error> {
    let next = chest(world.steps() + 1);
    for runner in all_named(world, "runner") {
        world.body_mut(runner)?.move_to(next)?;
    }
    if let Some(cape) = soft_named(world, "cape") {
        world.soft_mut(cape)?.follow_bones(&[next])?;
    }
    unscripted(world)
}

fn trampoline(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let mut frame = BodyDesc::fixed().named("frame");
    for [x, z] in [[1.0, 0.0], [0.0, 1.0], [-1.0, 0.0], [0.0, -1.0]] {
        let rail = Shape::cuboid([0.1 + 3.1 * z * z, 0.1, 0.1 + 3.1 * x * x]);
        frame = frame.collider(ColliderDesc::new(rail).at([1.56 * x, 1.0, 1.56 * z]));
        frame = frame.collider(ColliderDesc::new(Shape::cylinder(1.0, 0.05)).at([1.56 * (x + z), 0.5, 1.56 * (z - x)]));
    }
    world.add_body(frame)?;
    let bed = SoftDesc::new(SoftShape::sheet([3.0; 2], [size.pick(24, 8); 2])?).named("bed").at([0.0, 1.0, 0.0]);
    let mesh = Fabric::default().density(1.0).stiffness(2e4);
    world
        .add_soft(bed.made_of(mesh).air(0.0, 0.0).radius(0.01).substep_rate(1920.0).pin_where(|at| at.amax() > 1.49))?;
    world.add_body(BodyDesc::dynamic().named("ball").at([-0.4, 2.5, 0.0]).mass(40.0).collider(Shape::sphere(0.35)))?;
    world.add_body(BodyDesc::dynamic().named("crate").at([0.7, 1.5, 0.5]).mass(10.0).collider(Shape::cube(0.4)))?;
    Ok(world)
}

fn tearing(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let banner = SoftDesc::new(SoftShape::sheet([2.0, 1.2], size.pick([40, 24], [10, 6]))?).named("banner");
    let paper = Fabric::default().stiffness(200.0).bend(1e-4).tears_at(0.2);
    let banner = banner.at([0.0, 1.5, 0.0]).rotated(upright()).made_of(paper).damping(4.0);
    world.add_soft(banner.pin_where(|at| at.x.abs() > 0.99 || at.z < -0.59 && at.x.abs() > 0.05))?;
    Ok(world)
}

fn pull_apart(world: &mut World) -> Result<(), Error> {
    if let Some(banner) = soft_named(world, "banner") {
        let soft = world.soft(banner)?;
        let each = (0..).zip(soft.positions()).filter(|&(vertex, _)| soft.is_pinned(vertex) == Ok(true));
        for (vertex, at) in each.collect::<Vec<_>>() {
            world.soft_mut(banner)?.move_pin(vertex, at + Vector::x() * (0.004 * (at.y - 0.7)).copysign(at.x))?;
        }
    }
    unscripted(world)
}

fn drape(size: Size, self_collision: bool) -> Result<World, Error> {
    let (mut world, cells) = (benchmark_world()?, size.pick(63, 33));
    world.add_body(ground())?;
    world.add_body(BodyDesc::fixed().named("sphere").at([0.0, 0.8, 0.0]).collider(grippy(Shape::sphere(0.8))))?;
    let sheet =
        SoftDesc::new(SoftShape::sheet([0.05 * f64::from(cells); 2], [cells; 2])?).named("sheet").at([0.0, 2.0, 0.0]);
    world.add_soft(sheet.pin([0, cells]).friction(0.6).damping(0.0).air(0.0, 0.0).self_collision(self_collision))?;
    Ok(world)
}
