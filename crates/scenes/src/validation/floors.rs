use super::{Findings, G, Measurement, RATE, within, worst};
use crate::stage::{grid_triangles, lattice};
use heft3d::math::portable::sin;
use heft3d::math::rotation_about;
use heft3d::rigid::{HeightField, Part};
use heft3d::{BodyDesc, ColliderDesc, Error, Shape, Vector, World};

fn slick(shape: Shape) -> ColliderDesc {
    ColliderDesc::new(shape).friction(0.0)
}

/// A flat mesh of `cells` along x and z, from the origin.
fn sheet([nx, nz]: [u32; 2], cell: [f64; 2]) -> Result<Shape, Error> {
    let vertices: Vec<_> =
        lattice([nx + 1, 1, nz + 1]).map(|[x, _, z]| [f64::from(x) * cell[0], 0.0, f64::from(z) * cell[1]]).collect();
    Ok(Shape::mesh(&vertices, &grid_triangles([nx, nz]))?)
}

pub fn meshes() -> Findings {
    let (mut world, angle) = (World::default(), 15_f64.to_radians());
    let tilt = rotation_about([0.0, 0.0, 1.0], -angle);
    world.add_body(BodyDesc::fixed().rotated(tilt).collider(sheet([3, 1], [4.0, 4.0])?))?;
    let start = tilt * Vector::new(1.0, 0.5, 1.7);
    let ball = world.add_body(BodyDesc::dynamic().at(start).collider(Shape::sphere(0.5)))?;
    for _ in 0..5 * RATE {
        if (world.body(ball)?.position() - start).norm() < 10.0 {
            world.step();
        }
    }
    let (ball, expected) = (world.body(ball)?, (10.0 / 7.0 * G * 10.0 * sin(angle)).sqrt());
    let name = "Ball rolling 10 m down a mesh ramp of 15°";
    let mut rows = vec![
        Measurement::new(
            "seams",
            &format!("{name}: speed"),
            "√(10 g h / 7)",
            ball.linear_velocity().norm(),
            within(expected, 2.0),
            "m/s",
        ),
        Measurement::new(
            "seams",
            &format!("{name}: drift to the side"),
            "symmetry",
            1e3 * (ball.position().z - start.z).abs(),
            [0.0, 1.0],
            "mm",
        ),
    ];

    let field = HeightField::new([161, 161], [0.25; 2], &[0.0; 161 * 161])?;
    for (name, ground) in [("mesh", sheet([80, 80], [0.25; 2])?), ("height field", field.into())] {
        let (mut world, mut hops) = (World::default(), Vec::new());
        world.add_body(BodyDesc::fixed().collider(slick(ground)))?;
        let cube = world.add_body(
            BodyDesc::dynamic().at([1.0, 0.5, 1.1]).linear_velocity([4.0, 0.0, 3.0]).collider(slick(Shape::cube(1.0))),
        )?;
        for _ in 0..4 * RATE {
            world.step();
            hops.push(world.body(cube)?.linear_velocity().y.abs());
        }
        let (name, speed) =
            (format!("Cube sliding for 4 s over a {name} of 0.25 m cells"), world.body(cube)?.linear_velocity().norm());
        rows.push(Measurement::new("seams", &format!("{name}: speed"), "no friction", speed, within(5.0, 0.5), "m/s"));
        rows.push(Measurement::new(
            "seams",
            &format!("{name}: fastest up or down"),
            "a flat floor",
            worst(hops),
            [0.0, 0.01],
            "m/s",
        ));
    }
    Ok(rows)
}

/// How far a shape of height one slides along a floor in 8 s from 4 m/s, and how high it rises.
fn slide(floor: &[BodyDesc], shape: Shape) -> Result<[f64; 2], Error> {
    let (mut world, mut heights) = (World::default(), Vec::new());
    world.add_bodies(floor.iter().cloned().enumerate())?;
    let body = world.add_body(
        BodyDesc::dynamic().at([1.0, 0.5, 0.0]).linear_velocity([4.0, 0.0, 0.0]).mass(10.0).collider(slick(shape)),
    )?;
    for _ in 0..8 * RATE {
        world.step();
        heights.push(world.body(body)?.position().y - 0.5);
    }
    Ok([world.body(body)?.position().x - 1.0, worst(heights)])
}

pub fn tiles() -> Findings {
    let (places, cube) = ((0..40).map(|x| Vector::new(f64::from(x), -0.5, 0.0)), Shape::cube(1.0));
    let tile = |at: Vector, shape: &Shape| BodyDesc::fixed().at(at).collider(slick(shape.clone()));
    let compound = Shape::compound(places.clone().map(|at| Part::new(cube.clone()).at(at)))?;
    let (square, hull) = (
        sheet([1, 1], [1.0; 2])?,
        Shape::hull(&lattice([2; 3]).map(|at| at.map(|i| f64::from(i) - 0.5)).collect::<Vec<_>>())?,
    );
    let mixed = (0..).zip(places.clone()).map(|(index, at)| match index % 3 {
        0 => tile(at + Vector::new(-0.5, 0.5, -0.5), &square),
        1 => tile(at, &hull),
        _ => BodyDesc::kinematic().at(at).collider(slick(cube.clone())),
    });
    let crates = places.clone().map(|at| BodyDesc::dynamic().at(at).collider(slick(cube.clone())));
    let floors: [(&str, Vec<_>); 4] = [
        ("fixed cubes", places.clone().map(|at| tile(at, &cube)).collect()),
        ("cubes in one compound", vec![tile(Vector::zeros(), &compound)]),
        ("meshes, hulls and kinematic cubes", mixed.collect()),
        ("loose cubes", crates.chain([BodyDesc::fixed().at([0.0, -1.0, 0.0]).collider(Shape::plane())]).collect()),
    ];
    let mut rows = Vec::new();
    for (name, floor) in &floors {
        let shapes =
            [Shape::capsule(1.0, 0.3), Shape::cylinder(1.0, 0.4), Shape::cuboid([0.8, 1.0, 0.8]), Shape::sphere(0.5)];
        let slides = shapes.into_iter().map(|shape| slide(floor, shape)).collect::<Result<Vec<_>, _>>()?;
        let name = format!("Capsule, cylinder, box and ball sliding over 40 {name}");
        let error = worst(slides.iter().map(|[distance, _]| 100.0 * (distance / 32.0 - 1.0).abs()));
        rows.push(Measurement::new(
            "seams",
            &format!("{name}: worst error in 32 m"),
            "no friction",
            error,
            [0.0, 0.5],
            "%",
        ));
        rows.push(Measurement::new(
            "seams",
            &format!("{name}: highest rise"),
            "a flat floor",
            1e3 * worst(slides.iter().map(|slide| slide[1])),
            [-2.0, 2.0],
            "mm",
        ));
    }
    let mut uneven = floors[0].1.clone();
    uneven[10].pose.translation.y += 0.05;
    let [_, rise] = slide(&uneven, Shape::cuboid([0.8, 1.0, 0.8]))?;
    rows.push(Measurement::new(
        "seams",
        "The box at a cube that is 5 cm proud: rise as it trips",
        "a real step",
        rise,
        [0.02, 0.82],
        "m",
    ));
    Ok(rows)
}
