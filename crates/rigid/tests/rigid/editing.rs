//! Changing bodies and colliders in place.

use crate::*;
use heft3d_math::{Random, portable};
use heft3d_rigid::{Air, Attractor, BodyKind, FieldEdit, Gusts, HeightField, JointDesc, Mass, Part, Ray, Wind};
use std::collections::VecDeque;

#[test]
fn a_change_of_kind_keeps_joints_and_sensor_overlaps() -> Checked {
    let mut world = RigidWorld::default();
    let sensor = world.add_body(BodyDesc::fixed().collider(solid(Shape::cube(1.5)).sensor(true)))?;
    let (upper, lower) = (world.add_body(cube([0.0; 3]))?, world.add_body(cube([0.0, -3.0, 0.0]))?);
    world.add_joint(JointDesc::ball(upper, lower, [0.0, -1.5, 0.0]))?;
    world.step();
    world.body_mut(upper)?.set_kind(BodyKind::Kinematic)?;
    assert_eq!((velocity(&world, upper).y < -0.1, world.body(upper)?.mass()), (true, 0.0));
    assert!(events_of(&mut world, 5).is_empty());
    assert_eq!(world.collider(collider_of(&world, sensor))?.overlaps().count(), 1);
    world.body_mut(upper)?.set_kind(BodyKind::Fixed)?;
    run(&mut world, 90);
    assert!(asleep(&world, lower));
    world.body_mut(upper)?.set_kind(BodyKind::Dynamic)?;
    run(&mut world, 60);
    assert_near(velocity(&world, lower).y, -9.81, 0.01);
    assert_near(position(&world, upper).y - position(&world, lower).y, 3.0, 1e-3);
    Ok(())
}

#[test]
fn a_disabled_body_is_out_of_the_world_and_comes_back_as_it_was() -> Checked {
    let (mut world, floor) = on_a_floor();
    let shelf = world.add_body(cube([0.0, 0.5, 0.0]))?;
    let (top, hung) = (world.add_body(cube([0.0, 1.5, 0.0]))?, world.add_body(cube([3.0, 2.0, 0.0]))?);
    world.add_joint(JointDesc::weld(floor, hung, [3.0, 2.0, 0.0]))?;
    run(&mut world, 60);
    world.body_mut(shelf)?.set_enabled(false)?;
    world.body_mut(shelf)?.set_linear_velocity([1.0, 0.0, 0.0])?;
    assert_eq!(world.cast_ray(Ray::new([-5.0, 0.5, 0.0], [1.0, 0.0, 0.0]))?, None);
    run(&mut world, 60);
    assert_near(position(&world, top).y, 0.5, 1e-3);
    assert_eq!((position(&world, shelf).x.abs() < 1e-3, world.body(shelf)?.mass()), (true, 1e3));
    world.body_mut(shelf)?.set_enabled(true)?;
    assert_eq!(velocity(&world, shelf).x, 1.0);
    world.body_mut(floor)?.set_enabled(false)?;
    run(&mut world, 30);
    assert_near(position(&world, hung).y, 2.0 - 1.23, 0.02);
    assert_eq!(world.body_mut(floor)?.set_kind(BodyKind::Dynamic), Err(Error::NoVolume));
    Ok(())
}

#[test]
fn a_new_shape_or_mass_takes_effect_at_once_and_the_touch_goes_on() -> Checked {
    let (mut world, _) = on_a_floor();
    let body = world
        .add_body(BodyDesc::dynamic().at([0.0, 0.5, 0.0]).collider(solid(Shape::cube(1.0)).report_contacts(true)))?;
    run(&mut world, 60);
    let (collider, wider) = (collider_of(&world, body), Shape::cube(1.0).scaled([2.0, 1.0, 3.0])?);
    world.edit_collider(collider, |desc| desc.shape = wider)?;
    assert_eq!((world.body(body)?.mass(), world.query().overlap_point([0.9, 0.5, 1.4])?), (6e3, vec![collider]));
    assert_eq!(events_of(&mut world, 60), [EventKind::Woke(body), EventKind::Slept(body)]);
    world.body_mut(body)?.set_mass(Mass::Total(2.0))?;
    assert_eq!(world.body(body)?.mass(), 2.0);
    Ok(())
}

#[test]
fn a_table_made_of_parts_stands_on_its_legs_and_sleeps() -> Checked {
    let (mut world, _) = on_a_floor();
    let legs = [(-0.8, -0.4), (-0.8, 0.4), (0.8, -0.4), (0.8, 0.4)]
        .map(|(x, z)| Part::new(Shape::cylinder(0.7, 0.04)).at([x, -0.35, z]));
    let table =
        Shape::compound([Part::new(Shape::compound(legs)?).density(7800.0), Shape::cuboid([1.8, 0.04, 1.0]).into()])?;
    let table = world.add_body(BodyDesc::dynamic().at([0.0, 0.9, 0.0]).collider(table))?;
    let plate = world.add_body(BodyDesc::dynamic().at([0.3, 1.2, 0.0]).collider(Shape::disc(0.01, 0.12)))?;
    run(&mut world, 180);
    assert_near(position(&world, plate).y, 0.725, 1e-3);
    assert_eq!((world.body(table)?.contacts().count(), world.counts().awake_bodies), (5, 0));
    Ok(())
}

#[test]
fn raised_ground_lifts_what_is_on_it_a_hole_drops_it_and_the_rest_sleep_on() -> Checked {
    let mut world = RigidWorld::default();
    let ground = world.add_body(BodyDesc::fixed().collider(Shape::from(HeightField::new(
        [41, 41],
        [1.0; 2],
        &[0.0; 41 * 41],
    )?)))?;
    let [lifted, dropped, other] = [-10.0, 0.0, 10.0].map(|x| world.add_body(cube([x, 0.5, 0.0])).unwrap());
    run(&mut world, 60);
    let ground = collider_of(&world, ground);
    world.edit_height_field(ground, FieldEdit::heights([8, 18], 5, [3.0; 25]))?;
    world.edit_height_field(ground, FieldEdit::cells([19, 19], 2, [HeightField::HOLE; 4]))?;
    assert!(
        asleep(&world, other) && world.edit_height_field(ground, FieldEdit::heights([40, 0], 2, [0.0; 2])).is_err()
    );
    run(&mut world, 60);
    assert_near(position(&world, lifted).y, 3.5, 1e-3);
    assert!(position(&world, dropped).y < -4.0 && asleep(&world, other));
    Ok(())
}

#[test]
fn a_shift_of_the_origin_wakes_nothing_and_changes_nothing_but_coordinates() -> Checked {
    let build = || {
        let (mut world, _) = on_a_floor();
        world.add_body(cube([0.0, 0.5, 0.0]))?;
        world.add_body(
            BodyDesc::dynamic()
                .at([5.0, 0.5, 0.0])
                .linear_velocity([0.0, 0.0, 2.0])
                .drag_coefficient(50.0)
                .collider(Shape::sphere(0.5)),
        )?;
        let bob = world.add_body(cube([20.0, 5.0, 0.0]))?;
        world.add_joint(JointDesc::ball(None, bob, [22.0, 5.0, 0.0]))?;
        world.add_field(Attractor::new([22.0, 9.0, 1.0], 3.0, 1.0).falloff(heft3d_rigid::Falloff::Linear, 9.0))?;
        let lift = world.add_body(BodyDesc::kinematic().at([-9.0, 1.0, 0.0]))?;
        world.body_mut(lift)?.ease_to(
            heft3d_math::Pose::translation(-9.0, 5.0, 0.0),
            3.0,
            heft3d_rigid::Easing::Sine,
        )?;
        world.set_air(Air::default().wind(Wind::default().gusts(Gusts::new(5.0, 3.0, 2.0))))?;
        run(&mut world, 60);
        Ok::<_, Error>(world)
    };
    let (mut still, mut shifted, origin) = (build()?, build()?, Vector::new(1e6, -3e5, 777.7));
    shifted.shift_origin(origin)?;
    assert_eq!(events_of(&mut shifted, 60), events_of(&mut still, 60));
    for (a, b) in still.bodies().zip(shifted.bodies()) {
        assert_near((a.position() - origin - b.position()).norm(), 0.0, 1e-4);
    }
    assert!(shifted.shift_origin([1e9, 0.0, 0.0]).is_err());
    Ok(())
}

#[test]
fn a_minute_of_churn_with_disabling_and_bullets_keeps_memory_flat() -> Checked {
    let ((mut world, _), mut random, mut alive, mut sizes) =
        (on_a_floor(), Random::new(30), VecDeque::new(), Vec::new());
    for step in 0..3600 {
        for _ in 0..5 {
            let (angle, radius) = (random.between(0.0, 7.0), random.between(0.0, 20.0));
            let at = [radius * portable::cos(angle), 3.0, radius * portable::sin(angle)];
            alive.push_back(world.add_body(BodyDesc::dynamic().at(at).bullet(true).collider(Shape::cube(0.5)))?);
        }
        alive.drain(..alive.len().saturating_sub(800)).try_for_each(|body| world.remove_body(body))?;
        if step % 60 == 0 {
            let touching: Vec<_> =
                world.bodies().skip(1).filter(|body| body.contacts().next().is_some()).map(|body| body.id()).collect();
            touching.into_iter().take(10).try_for_each(|body| world.body_mut(body)?.set_enabled(false))?;
            sizes.extend((step >= 600).then(|| world.memory().total() as f64));
        }
        world.step();
    }
    assert!(sizes.iter().all(|size| (size / sizes[0] - 1.0).abs() < 0.05), "{sizes:?}");
    Ok(())
}
