//! The committed files that hold the rest: every shape, surfaces, filters, drives and fields, and the commands for them.

use crate::fixtures::{now_and_later, path};
use crate::*;
use heft3d::replay::Player;
use heft3d::rigid::*;
use heft3d::{Error, Pose, Vector};

fn shapes() -> Result<Vec<Shape>, Error> {
    let inner = Shape::compound([Part::new(Shape::sphere(0.2)).at([0.3, 0.0, 0.0]).density(50.0)])?;
    Ok(vec![
        Shape::tapered_cylinder(0.5, 0.3, 0.1),
        Shape::tapered_capsule(0.5, 0.2, 0.1),
        Shape::cone(0.4, 0.2).rounded(0.05)?,
        Shape::compound([inner, Shape::cube(0.5)])?,
    ])
}

fn surface() -> Surface {
    let surface = Surface::of(MaterialId(7)).static_friction(0.9).rolling_resistance(0.1).loss_factor(0.2);
    surface.bounce_threshold(2.0).softness(1e-3).friction_rule(Combine::Least).restitution_rule(Combine::Mean)
}

fn belt() -> Result<ColliderDesc, Error> {
    let corners = [[-1.0, 0.0, -1.0], [1.0, 0.0, -1.0], [0.0, 0.0, 1.0]];
    let belt = ColliderDesc::new(Shape::mesh_with_materials(&corners, &[[0, 1, 2]], &[1])?)
        .surfaces([Surface::default(), surface()]);
    Ok(belt
        .conveyor([0.1, 0.0, 0.0])
        .one_way([0.0, 1.0, 0.0])
        .group("belts")
        .group_index(-2)
        .ask_filter(true)
        .report_hits(3.0)
        .user_data(5))
}

fn air() -> Air {
    let grid = WindGrid::new([2, 1, 1], 3.0, &[[1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]).unwrap();
    Air::dry(300.0, 9e4)
        .wind(Wind::steady([1.0, 0.0, 0.0]).gusts(Gusts::new(1.0, 5.0, 2.0).seed(3)).grid([0.0; 3], grid))
}

fn odd(behaviour: &mut Behaviour) {
    (behaviour.gravity_scale, behaviour.linear_damping, behaviour.angular_damping, behaviour.drag_coefficient) =
        (0.5, 0.1, 0.2, 0.3);
    (behaviour.locks, behaviour.max_speed, behaviour.max_spin, behaviour.sleep_speed) =
        (Locks::XY_PLANE, 9.0, 8.0, 0.01);
    (behaviour.fast_spin, behaviour.bullet, behaviour.can_sleep, behaviour.report_moves) = (true, true, false, true);
}

fn script(world: &mut World, step: impl Fn(&mut World)) -> Result<(), Error> {
    let collider = |world: &World, body: BodyId| world.body(body).unwrap().colliders().next().unwrap().id();
    let ground =
        world.add_body(BodyDesc::fixed().collider(Shape::from(HeightField::new([5, 3], [2.0; 2], &[0.0; 15])?)))?;
    let mut bodies = Vec::new();
    for (x, shape) in (-2..).zip(shapes()?) {
        bodies.push(world.add_body(BodyDesc::dynamic().at([f64::from(x), 0.25, 1.0]).collider(shape))?);
    }
    let lift = world.add_body(cube(1.0, [0.0, 5.0, 0.0]))?;
    step(world);
    let spare = world.add_body(cube(0.2, [0.0, 5.1, 0.0]))?;
    world.edit_height_field(collider(world, ground), FieldEdit::heights([0, 0], 1, [1.5]))?;
    world.edit_height_field(collider(world, ground), FieldEdit::cells([3, 0], 1, [HeightField::HOLE]))?;
    world.body_mut(lift)?.set_kind(BodyKind::Kinematic)?;
    let desc = belt()?;
    world.edit_collider(collider(world, lift), |old| *old = desc)?;
    world.body_mut(lift)?.set_name(Some("lift"))?;
    world.body_mut(lift)?.ease_to(Pose::translation(0.0, 6.0, 0.0), 1.0, Easing::Smoother)?;
    world.body_mut(bodies[0])?.edit_behaviour(odd)?;
    world.body_mut(bodies[1])?.set_mass(Mass::Total(3.0))?;
    world.body_mut(bodies[1])?.set_user_data(77)?;
    world.body_mut(bodies[1])?.apply_angular_impulse([0.0, 0.01, 0.0])?;
    world.set_groups_collide("belts", "feet", false)?;
    world.set_bodies_collide(bodies[2], bodies[3], false)?;
    world.set_measured_pair(
        [MaterialId(7), MaterialId(1)],
        Some(Measured::new(0.1).static_friction(0.2).restitution(0.3)),
    )?;
    world.set_air(air())?;
    let fields = [(); 4].map(|()| world.add_field(Field::law([1.0])).unwrap());
    world.set_field(fields[0], Attractor::new([50.0, 0.0, 0.0], 2.0, 1.0).falloff(Falloff::Linear, 3.0))?;
    world.set_field(fields[1], Zone::new(Shape::sphere(1.0), [0.0, 1.0, 0.0]).at([60.0, 0.0, 0.0]).replacing(2))?;
    world.remove_field(fields[3])?;
    world.apply_law(fields[2], |world, memory, loads| {
        memory.push(2.0);
        loads.torque(world.body(bodies[1]).unwrap(), [0.0, 0.1, 0.0]);
    })?;
    (0..9).for_each(|_| step(world));
    world.body_mut(spare)?.set_enabled(false)?;
    world.body_mut(bodies[3])?.sleep()?;
    world.shift_origin([10.0, 0.0, 0.0])
}

/// A released version's files are never written again: a new version gets a new folder.
#[test]
#[ignore = "it writes the fixtures"]
fn write_the_fixtures() {
    let mut world = World::default();
    let recorder = std::cell::RefCell::new(Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap());
    let step = |world: &mut World| {
        world.step_with(Hooks::default().filter(&mut |_: &Candidate| false)).unwrap();
        recorder.borrow_mut().record(world).unwrap();
    };
    script(&mut world, step).unwrap();
    std::fs::write(path("edits.h3r"), recorder.into_inner().finish(&mut world).unwrap()).unwrap();
    Save::of(&world).unwrap().write(path("edits.h3s")).unwrap();
}

fn assert_holds_the_edits(mut world: World) {
    let (rigid, bodies) = (world.rigid(), world.bodies().collect::<Vec<_>>());
    let descs: Vec<_> = bodies.iter().map(|body| body.colliders().next().unwrap().desc().clone()).collect();
    assert_eq!(
        (descs[1..5].iter().map(|desc| desc.shape.clone()).collect(), &descs[5]),
        (shapes().unwrap(), &belt().unwrap())
    );
    let ground = |x: f64, z: f64| {
        rigid.query().kinds(&[BodyKind::Fixed]).cast_ray(Ray::new([x - 10.0, 2.0, z], -Vector::y())).unwrap()
    };
    assert_eq!([ground(-4.0, -2.0), ground(3.0, -1.0)].map(|hit| hit.map(|hit| hit.distance)), [Some(0.5), None]);

    let mut behaviour = Behaviour::default();
    odd(&mut behaviour);
    assert_eq!((bodies[1].behaviour(), bodies[2].mass(), bodies[2].user_data()), (behaviour, 3.0, 77));
    assert!(bodies[3].excluded().eq([bodies[4].id()]) && bodies[4].is_asleep() && !bodies[6].is_enabled());
    assert!(
        bodies[6].position().y < 5.0
            && !rigid.groups_collide("feet", "belts")
            && (rigid.time() - 1.0 / 6.0).abs() < 1e-12
    );
    assert_eq!(
        rigid.measured_pairs().get([MaterialId(1), MaterialId(7)]),
        Some(Measured::new(0.1).static_friction(0.2).restitution(0.3))
    );
    assert_eq!(
        (rigid.air().density, rigid.air().wind.at([-9.0, 0.0, 0.0], 1.0)),
        (air().density, air().wind.at([1.0, 0.0, 0.0], 1.0))
    );
    assert_eq!([42.0, 50.0].map(|x| rigid.gravity_at([x, 0.0, 0.0])), [Vector::new(-1.0, -9.81, 0.0), Vector::y()]);
    assert_eq!(rigid.fields().last().unwrap().1, &Field::law([1.0, 2.0]));
    (0..51).for_each(|_| world.step());
    assert_eq!(world.body(named(&world, "lift")).unwrap().pose(), Pose::translation(-10.0, 6.0, 0.0));
}

#[test]
fn the_version_1_save_and_replay_of_edits_open_whole() {
    for file in now_and_later("edits.h3s") {
        assert_holds_the_edits(Save::from_bytes(file).unwrap().load_with(&whole()).unwrap().world);
    }
    for file in now_and_later("edits.h3r") {
        let replay = Replay::from_bytes(file).unwrap();
        let mut player = Player::<World>::new(&replay, &whole()).unwrap();
        while let Some(played) = player.advance().unwrap() {
            assert_eq!(played.skipped, []);
        }
        assert_holds_the_edits(player.into_world());
    }
}
