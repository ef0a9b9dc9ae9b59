//! Conveyors, one-way platforms, materials and corners.

use crate::*;
use heft3d_math::rotation_about;
use heft3d_rigid::{MaterialId, Measured, Ray, Surface};

#[test]
fn a_conveyor_carries_at_its_own_speed_however_slow_and_wakes_its_load_when_it_starts() -> Checked {
    for speed in [0.001, 2.0] {
        let mut world = RigidWorld::default();
        let belt = BodyDesc::fixed().rotated(rotation_about([0.0, 1.0, 0.0], std::f64::consts::FRAC_PI_2));
        let (belt, load) = (world.add_body(belt.collider(Shape::plane()))?, world.add_body(cube([0.0, 0.5, 0.0]))?);
        run(&mut world, 60);
        world.edit_collider(collider_of(&world, belt), |desc| desc.conveyor = Vector::z() * speed)?;
        run(&mut world, 180);
        assert_near((velocity(&world, load) - Vector::x() * speed).norm(), 0.0, 0.01 * speed);
    }
    Ok(())
}

#[test]
fn a_one_way_platform_lets_a_jump_through_and_catches_the_fall_at_any_speed() -> Checked {
    for (shape, speed) in [(Shape::cube(0.5), 8.0), (Shape::sphere(0.25), 8.0), (Shape::cylinder(0.5, 0.1), 60.0)] {
        let mut world = RigidWorld::default();
        world.add_body(
            BodyDesc::fixed()
                .at([0.0, 2.0, 0.0])
                .collider(solid(Shape::cuboid([4.0, 0.2, 4.0])).one_way([0.0, 1.0, 0.0])),
        )?;
        let body = world
            .add_body(BodyDesc::dynamic().linear_velocity([0.0, speed, 0.0]).bullet(speed > 10.0).collider(shape))?;
        run(&mut world, 36);
        assert_near(velocity(&world, body).y, speed - 0.6 * 9.81, 1e-3);
        run(&mut world, 800);
        assert_near(position(&world, body).y, 2.35, 1e-3);
    }
    Ok(())
}

#[test]
fn each_triangle_has_its_own_material_and_a_measured_pair_overrules_the_rule() -> Checked {
    let (ice, tar, steel) = (MaterialId(1), MaterialId(2), MaterialId(3));
    let mut world = RigidWorld::default();
    let corners = [[-50.0, 0.0, -50.0], [50.0, 0.0, -50.0], [-50.0, 0.0, 50.0], [50.0, 0.0, 50.0]];
    let mesh = Shape::mesh_with_materials(&corners, &[[0, 2, 1], [1, 2, 3]], &[1, 0])?;
    world.add_body(
        BodyDesc::fixed().collider(solid(mesh).surfaces([Surface::of(tar), Surface::of(ice).friction(0.02)])),
    )?;
    let sledge = |at: f64| {
        BodyDesc::dynamic()
            .at([at, 0.1, at])
            .linear_velocity([6.0, 0.0, 0.0])
            .collider(solid(Shape::cuboid([1.0, 0.2, 1.0])).surface(Surface::of(steel)))
    };
    let [on_ice, on_tar] = [world.add_body(sledge(-20.0))?, world.add_body(sledge(20.0))?];
    world.set_measured_pair([tar, steel], Some(Measured::new(0.3)))?;
    run(&mut world, 60);
    assert_near(velocity(&world, on_ice).x, 6.0 - 0.1 * 9.81, 0.02);
    assert_near(velocity(&world, on_tar).x, 6.0 - 0.3 * 9.81, 0.02);
    assert_eq!(world.body(on_ice)?.contacts().map(|patch| patch.materials).collect::<Vec<_>>(), [[ice, steel]]);
    assert_eq!(
        world.cast_ray(Ray::new([9.0, 1.0, 9.0], [0.0, -1.0, 0.0]))?.map(|hit| (hit.part, hit.material)),
        Some((Some(1), tar))
    );
    Ok(())
}

#[test]
fn a_surface_can_have_its_own_bounce_threshold() -> Checked {
    for (threshold, speed, bounces) in [(None, 0.5, false), (Some(0.1), 0.5, true), (Some(5.0), 3.0, false)] {
        let (mut world, mut surface) = (weightless(), Surface::default().restitution(1.0));
        surface.bounce_threshold = threshold;
        world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
        let ball = world.add_body(
            BodyDesc::dynamic()
                .at([0.0, 0.6, 0.0])
                .linear_velocity([0.0, -speed, 0.0])
                .collider(solid(Shape::sphere(0.5)).surface(surface)),
        )?;
        run(&mut world, 30);
        assert_near(velocity(&world, ball).y, if bounces { speed } else { 0.0 }, 0.01);
    }
    Ok(())
}

#[test]
fn a_box_in_a_corner_stands_on_both_faces() -> Checked {
    let corners =
        [[0.0, 5.0, -5.0], [0.0, 5.0, 5.0], [0.0, 0.0, -5.0], [0.0, 0.0, 5.0], [5.0, 0.0, -5.0], [5.0, 0.0, 5.0]];
    let mesh = BodyDesc::fixed().collider(Shape::mesh(&corners, &[[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]])?);
    let block = |x: f64, y: f64| solid(Shape::cube(2.0)).at([x, y, 0.0]);
    for corner in
        [mesh, BodyDesc::fixed().collider(block(1.0, -1.0)).collider(block(-1.0, -1.0)).collider(block(-1.0, 1.0))]
    {
        let mut world = RigidWorld::new(Settings::default().gravity([-7.0, -7.0, 0.0]))?;
        world.add_body(corner)?;
        let body = world.add_body(cube([0.7, 0.6, 0.0]))?;
        run(&mut world, 120);
        assert_near((position(&world, body) - Vector::new(0.5, 0.5, 0.0)).norm(), 0.0, 1e-3);
        let pressing = |axis: usize| {
            world.body(body).unwrap().contacts().any(|patch| patch.normal[axis] > 0.999 && patch.impulse > 0.0)
        };
        assert!(asleep(&world, body) && pressing(0) && pressing(1));
    }
    Ok(())
}

#[test]
fn ten_thousand_times_its_weight_does_not_press_a_body_through_a_mesh() -> Checked {
    let mut random = heft3d_math::Random::new(2);
    let corners = [[-50.0, 0.0, -50.0], [50.0, 0.0, -50.0], [0.0, 0.0, 90.0]];
    for shape in [Shape::cone(0.1, 0.05), Shape::disc(0.02, 0.05), Shape::sphere(0.03), Shape::cube(0.06)]
        .iter()
        .cycle()
        .take(60)
    {
        let mut world = RigidWorld::default();
        world.add_body(BodyDesc::fixed().collider(Shape::mesh(&corners, &[[0, 1, 2]])?))?;
        let small = world
            .add_body(BodyDesc::dynamic().at([0.0, 0.08, 0.0]).rotated(random.rotation()).collider(shape.clone()))?;
        world.add_body(
            BodyDesc::dynamic().at(random.direction() * 0.2 + Vector::y() * 1.3).collider(Shape::cylinder(1.5, 0.7)),
        )?;
        for _ in 0..120 {
            world.step();
            assert!(world.body(small)?.centre_of_mass().y > 0.0, "{shape:?}");
        }
    }
    Ok(())
}
