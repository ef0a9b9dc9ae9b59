use super::{Findings, Measurement, RATE, run, worst};
use crate::stage::{assortment, floor};
use heft3d::geometry::{ShapeView, proximity};
use heft3d::math::lanes::Real;
use heft3d::math::portable::acos;
use heft3d::math::{Random, pose, rotation_about};
use heft3d::rigid::HeightField;
use heft3d::{BodyDesc, Error, JointDesc, Pose, Settings, Shape, Vector, World};
use std::f64::consts::FRAC_PI_2;

/// That of a shape's lowest point.
fn height(shape: &Shape, pose: &Pose) -> f64 {
    proximity(&Shape::plane(), shape, pose, f64::INFINITY).map_or(f64::NAN, |near| near.distance)
}

/// The tilt that lays a capsule on its side. On its end it would rock for ever, as nothing resists rolling.
fn lying(shape: &Shape) -> f64 {
    match shape.view() {
        ShapeView::Capsule { .. } => FRAC_PI_2,
        ShapeView::TaperedCapsule { height, radii: [bottom, top] } => acos((top - bottom) / (height - bottom - top)),
        _ => 0.0,
    }
}

pub fn sizes() -> Findings {
    let plates = |width: f64, thickness: f64| {
        vec![Shape::cuboid([width, thickness, width]), Shape::disc(thickness, 0.5 * width)]
    };
    let rod = Shape::cuboid([2.0, 0.005, 0.005]);
    let sets = [
        ("13 shapes of 1 cm", 0.01, assortment(0.01)?),
        ("13 shapes of 1 m", 1.0, assortment(1.0)?),
        ("13 shapes of 300 m", 300.0, assortment(300.0)?),
        (
            "Plates and rods 1 to 5 mm thick",
            2.0,
            [plates(0.02, 0.001), plates(0.3, 0.001), plates(2.0, 0.005), vec![rod]].concat(),
        ),
    ];
    let mut rows = Vec::new();
    for (name, size, shapes) in sets {
        let (mut errors, mut awake) = (Vec::new(), 0);
        let field = HeightField::new([65, 65], [size; 2], &[0.0; 65 * 65])?;
        let slab =
            BodyDesc::fixed().at([0.0, -size, 0.0]).collider(Shape::cuboid([64.0 * size, 2.0 * size, 64.0 * size]));
        for ground in [floor(), slab, BodyDesc::fixed().collider(Shape::from(field))] {
            let (mut world, mut bodies) = (World::default(), Vec::new());
            world.add_body(ground)?;
            for (place, shape) in (-6..).zip(&shapes) {
                let mut pose = pose(
                    [2.1 * size * f64::from(place), 0.0, 0.3 * size],
                    rotation_about([1.0, 0.0, 0.0], lying(shape)),
                );
                pose.translation.y = (0.1 * size).lesser(0.05) - height(shape, &pose);
                bodies.push(world.add_body(BodyDesc::dynamic().pose(pose).collider(shape.clone()))?);
            }
            run(&mut world, if size > 100.0 { 120 } else { 10 });
            for (&body, shape) in bodies.iter().zip(&shapes) {
                errors.push(height(shape, &world.body(body)?.pose()).abs() / (2.0 * shape.thickness()));
            }
            awake += world.rigid().counts().awake_bodies;
        }
        let title = format!("{name}, dropped on a plane, a box and a height field");
        let error = 100.0 * worst(errors);
        rows.push(Measurement::new(
            "scale",
            &format!("{title}: worst gap or overlap"),
            "a share of thickness",
            error,
            [0.0, 2.0],
            "%",
        ));
        rows.push(Measurement::new(
            "scale",
            &format!("{title}: left awake"),
            "at rest",
            awake as f64,
            [0.0; 2],
            "bodies",
        ));
    }
    Ok(rows)
}

pub fn mass_ratios() -> Findings {
    let mut rows = Vec::new();
    let cases = [
        ("100 kg cube", Shape::cube(1.0), 100.0, 12),
        ("60 kg cylinder", Shape::cylinder(1.0, 0.5), 60.0, 12),
        ("1,000 kg cube", Shape::cube(1.0), 1e3, 40),
    ];
    for (name, shape, mass, substeps) in cases {
        let mut world = World::new(Settings::default().substeps(substeps))?;
        world.add_body(floor())?;
        let light = world.add_body(BodyDesc::dynamic().at([0.0, 0.5, 0.0]).mass(1.0).collider(Shape::cube(1.0)))?;
        let heavy = world.add_body(BodyDesc::dynamic().at([0.0, 2.0, 0.0]).mass(mass).collider(shape))?;
        let mut overlaps = Vec::new();
        for _ in 0..5 * RATE {
            world.step();
            let [low, high] = [world.body(light)?.position().y, world.body(heavy)?.position().y];
            overlaps.push(1e3 * (0.5 - low).greater(1.0 - (high - low)));
        }
        let row = |what: &str, figure: f64, most: f64, unit: &'static str| {
            Measurement::new(
                "scale",
                &format!("{name} dropped on a 1 kg cube, {substeps} substeps: {what}"),
                "rigid bodies",
                figure,
                [0.0, most],
                unit,
            )
        };
        rows.push(row("deepest overlap", worst(overlaps.iter().copied()), 50.0, "mm"));
        rows.push(row("overlap from 2 s on", worst(overlaps.split_off(2 * RATE as usize)), 5.0, "mm"));
        rows.push(row("awake at 5 s", world.rigid().counts().awake_bodies as f64, 0.0, "bodies"));
    }
    Ok(rows)
}

/// Every shape tumbling on its own, a stack and a pendulum: each body's place from `origin` after two seconds.
fn places(origin: Vector) -> Result<Vec<Vector>, Error> {
    let (mut world, mut random) = (World::default(), Random::new(1));
    world.add_body(BodyDesc::fixed().at(origin - Vector::y()).collider(Shape::cuboid([200.0, 2.0, 200.0])))?;
    let dynamic = |x: f64, y: f64, z: f64| BodyDesc::dynamic().at(origin + Vector::new(x, y, z));
    for (place, shape) in (0..).zip(assortment(0.5)?) {
        world.add_body(dynamic(4.0 * f64::from(place), 0.6, 0.0).rotated(random.rotation()).collider(shape))?;
    }
    (0..5).try_for_each(|level| {
        world.add_body(dynamic(0.0, 0.5 + f64::from(level), 9.0).collider(Shape::cube(1.0))).map(drop)
    })?;
    let bob = world.add_body(dynamic(1.0, 3.0, -9.0).collider(Shape::sphere(0.1)))?;
    world.add_joint(JointDesc::ball(None, bob, origin + Vector::new(0.0, 3.0, -9.0)))?;
    run(&mut world, 2);
    Ok(world.bodies().map(|body| body.position() - origin).collect())
}

pub fn far_away() -> Findings {
    let (near, far) = (places(Vector::zeros())?, places(Vector::new(1e6, 1e6, -1e6))?);
    let apart = 1e3 * worst(near.iter().zip(&far).map(|(near, far)| (near - far).norm()));
    let name = "13 tumbling shapes, a stack and a pendulum, 1,000 km out on each axis: worst difference after 2 s";
    Ok(vec![Measurement::new("scale", name, "the same at the origin", apart, [0.0, 1.0], "mm")])
}
