//! Hard landings, of awkward shapes on awkward floors.

use crate::*;
use heft3d_math::{Random, Rotation};
use heft3d_rigid::{Locks, Ray, Surface};

fn sheet() -> Shape {
    let corners: Vec<_> =
        (0..41 * 41).map(|at| [f64::from(at % 41 - 20) * 10.0, 0.0, f64::from(at / 41 - 20) * 10.0]).collect();
    let cells = (0..40 * 40).map(|cell| cell / 40 * 41 + cell % 40);
    Shape::mesh(&corners, &cells.flat_map(|i| [[i, i + 41, i + 1], [i + 1, i + 41, i + 42]]).collect::<Vec<_>>())
        .unwrap()
}

fn tiles(world: &mut RigidWorld) {
    for x in -2..40 {
        world
            .add_body(BodyDesc::fixed().at([f64::from(x), -0.5, 0.0]).collider(solid(Shape::cube(1.0)).friction(0.0)))
            .unwrap();
    }
}

fn energy(world: &RigidWorld, body: BodyId) -> f64 {
    let body = world.body(body).unwrap();
    let spin = body.angular_velocity().dot(&(body.inertia() * body.angular_velocity())) / body.mass();
    0.5 * (body.linear_velocity().norm_squared() + spin) + 9.81 * body.position().y
}

#[test]
fn rods_planks_and_cards_thrown_at_a_mesh_stay_above_it_and_gain_no_energy() -> Checked {
    let (mut random, floor) = (Random::new(8), sheet());
    let shapes = [
        Shape::capsule(2.05, 0.025),
        Shape::cylinder(0.18, 0.004),
        Shape::cuboid([1.0, 0.025, 0.1]),
        Shape::cuboid([0.08, 0.002, 0.05]),
    ];
    for (run, shape) in shapes.iter().cycle().take(160).enumerate() {
        let mut world = RigidWorld::default();
        world.add_body(BodyDesc::fixed().collider(floor.clone()))?;
        let thrown = BodyDesc::dynamic().at([0.3, 2.0, 0.1]).rotated(random.rotation()).linear_velocity([
            0.0,
            [-10.0, -30.0][run / 4 % 2],
            0.0,
        ]);
        let body = world.add_body(thrown.collider(solid(shape.clone()).restitution(0.3)))?;
        let start = energy(&world, body);
        for _ in 0..90 {
            world.step();
            assert!(position(&world, body).y > 0.0, "run {run}");
            assert!(energy(&world, body) < 1.02 * start, "run {run}");
        }
    }
    Ok(())
}

#[test]
fn a_body_that_lands_on_flush_tiles_keeps_its_speed_along_them() -> Checked {
    for (run, shape) in (0..200).zip([Shape::cube(0.5), Shape::cylinder(0.5, 0.25)].iter().cycle()) {
        let mut world = RigidWorld::new(Settings::default().rate([60.0, 30.0][run as usize / 2 % 2]))?;
        tiles(&mut world);
        let dropped = BodyDesc::dynamic()
            .at([0.013 * f64::from(run), 1.0, 0.0])
            .linear_velocity([8.0, 0.0, 0.0])
            .locks(Locks::ROTATION);
        let body = world.add_body(dropped.collider(shape.clone()))?;
        crate::run(&mut world, 40);
        assert_near(velocity(&world, body).x, 8.0, 0.04);
    }
    Ok(())
}

#[test]
fn soft_and_one_way_floors_hold_a_hard_landing() -> Checked {
    let mut random = Random::new(11);
    let floors = [solid(sheet()).surface(Surface::default().softness(0.03)), solid(sheet()).one_way([0.0, 1.0, 0.0])];
    for (floor, shape) in floors
        .iter()
        .flat_map(|floor| [Shape::sphere(0.11), Shape::cube(0.6)].map(|shape| (floor, shape)))
        .cycle()
        .take(80)
    {
        let mut world = RigidWorld::default();
        world.add_body(BodyDesc::fixed().collider(floor.clone()))?;
        let thrown = BodyDesc::dynamic().at([0.3, 2.0, 0.1]).linear_velocity([0.0, -random.between(0.0, 20.0), 0.0]);
        let body = world.add_body(thrown.angular_velocity(random.direction() * 40.0).collider(shape))?;
        run(&mut world, 90);
        assert!(position(&world, body).y > 0.0, "{:?}", floor.one_way);
    }
    Ok(())
}

#[test]
fn a_sensor_sees_a_bounce_within_a_step_and_a_shot_from_inside_it() -> Checked {
    for lead in (0..50).map(|run| 2.0 + 0.034 * f64::from(run)) {
        let mut world = weightless();
        world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
        world.add_body(
            BodyDesc::fixed().at([0.0, 0.1, 0.0]).collider(solid(Shape::cuboid([4.0, 0.1, 4.0])).sensor(true)),
        )?;
        let ball = |x: f64, y: f64, speed: f64| {
            BodyDesc::dynamic()
                .at([x, y, 0.0])
                .linear_velocity([0.0, speed, 0.0])
                .collider(solid(Shape::sphere(0.02)).restitution(1.0))
        };
        let balls = [world.add_body(ball(0.0, lead, -100.0))?, world.add_body(ball(1.0, 0.1, 100.0))?];
        let events = events_of(&mut world, 6);
        for ball in balls {
            assert!(
                events.iter().any(|event| matches!(event, EventKind::SensorEntered(touch) if touch.bodies[1] == ball)),
                "{lead}"
            );
        }
    }
    Ok(())
}

#[test]
fn a_shape_cast_along_the_floor_that_it_rests_on_meets_the_wall_and_no_seam() -> Checked {
    for (shape, gap) in [Shape::cube(0.5), Shape::capsule(0.5, 0.15), Shape::cylinder(0.5, 0.2)]
        .iter()
        .flat_map(|shape| [(shape, 0.0), (shape, -1e-4)])
    {
        let [mut meshed, mut tiled] = [weightless(), weightless()];
        meshed.add_body(BodyDesc::fixed().collider(sheet()))?;
        tiles(&mut tiled);
        for world in [&mut meshed, &mut tiled] {
            let wall = world.add_body(BodyDesc::fixed().at([35.5, 0.5, 0.0]).collider(Shape::cube(1.0)))?;
            let hit = world.query().cast_shape(
                shape,
                Rotation::identity(),
                Ray::new([0.1, 0.25 + gap, 0.1], [1.0, 0.0, 0.0]),
            )?;
            assert_eq!(hit.map(|hit| hit.body), Some(wall), "{shape:?} at {gap}");
        }
    }
    Ok(())
}
