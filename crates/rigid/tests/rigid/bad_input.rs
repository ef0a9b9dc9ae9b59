use crate::*;
use heft3d_math::{Matrix, Rotation, pose, rotation_about};
use heft3d_rigid::*;

/// Makes a call that must fail with a message that has `cause` in it, and change nothing.
#[track_caller]
fn refuses<T>(world: &mut RigidWorld, cause: &str, call: impl FnOnce(&mut RigidWorld) -> Result<T, Error>) {
    world.journal().set_recording(true);
    let digest = world.digest();
    let message = call(world).err().expect("the call was accepted").to_string();
    assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    assert_eq!((world.digest(), world.journal().drain().count()), (digest, 0));
}

#[test]
fn a_number_that_is_not_finite_or_is_absurd_is_refused_by_name() {
    let (mut world, _) = on_a_floor();
    let body = world.add_body(cube([0.0, 0.5, 0.0])).unwrap();
    let rows = world.add_joint(JointDesc::rows(None, body)).unwrap();
    run(&mut world, 60);
    let (w, ball) = (&mut world, || ColliderDesc::new(Shape::sphere(1.0)));
    for x in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300] {
        let v = [0.0, x, 0.0];
        refuses(w, "position", |w| w.add_body(cube(v)));
        refuses(w, "rotation", |w| w.add_body(cube([0.0; 3]).rotated(Rotation::new_unchecked([x; 4].into()))));
        refuses(w, "linear_velocity", |w| w.add_body(cube([0.0; 3]).linear_velocity(v)));
        refuses(w, "mass", |w| w.add_body(cube([0.0; 3]).mass(x)));
        refuses(w, "radius", |w| w.add_body(cube([0.0; 3]).collider(Shape::sphere(x))));
        refuses(w, "density", |w| w.body_mut(body)?.add_collider(ball().density(x)));
        refuses(w, "friction", |w| w.body_mut(body)?.add_collider(ball().friction(x)));
        refuses(w, "restitution", |w| w.body_mut(body)?.add_collider(ball().restitution(x)));
        refuses(w, "collider position", |w| w.body_mut(body)?.add_collider(ball().at(v)));
        refuses(w, "position", |w| w.body_mut(body)?.set_pose(pose(v, Rotation::identity())));
        refuses(w, "angular_velocity", |w| w.body_mut(body)?.set_angular_velocity(v));
        refuses(w, "impulse", |w| w.body_mut(body)?.apply_impulse(v));
        refuses(w, "point", |w| w.body_mut(body)?.apply_impulse_at([1.0; 3], v));
        refuses(w, "force", |w| w.body_mut(body)?.apply_force(v));
        refuses(w, "torque", |w| w.body_mut(body)?.apply_torque(v));
        refuses(w, "drag", |w| w.body_mut(body)?.set_medium(Medium::default().drag(x, 0.0)));
        refuses(w, "gravity", |w| w.set_settings(Settings::default().gravity(v)));
        refuses(w, "rate", |w| w.set_settings(Settings::default().rate(x)));
        refuses(w, "joint position", |w| w.add_joint(JointDesc::ball(None, body, v)));
        refuses(w, "limit", |w| w.add_joint(JointDesc::ball(None, body, [0.0; 3]).limits(x, x)));
        refuses(w, "limit", |w| w.add_joint(JointDesc::cone(None, body, [0.0; 3], Vector::x(), x.clamp(-4.0, 4.0))));
        refuses(w, "row speed", |w| w.set_rows(rows, &[Row::angular(Vector::x()).speed(x)]));
        refuses(w, "ray origin", |w| w.cast_ray(Ray::new(v, Vector::x())));
        refuses(w, "direction", |w| w.cast_ray(Ray::new([0.0; 3], v)));
    }
}

#[test]
fn bad_numbers_in_every_other_call_leave_a_hundred_boxes_as_an_untouched_run_has_them() {
    let [(mut world, _), (mut untouched, _)] = [on_a_floor(), on_a_floor()];
    let [(body, lift, law), _] = [&mut world, &mut untouched].map(|world| {
        let boxes =
            (0..100).map(|i| world.add_body(cube([f64::from(i % 10) * 1.5, 0.5, f64::from(i / 10) * 1.5])).unwrap());
        (
            boxes.last().unwrap(),
            world.add_body(BodyDesc::kinematic()).unwrap(),
            world.add_field(Field::law([])).unwrap(),
        )
    });
    let (collider, w) = (collider_of(&world, body), &mut world);
    for x in [f64::NAN, f64::NEG_INFINITY, -1e300].into_iter().cycle().take(600) {
        let (v, here, surface) = ([0.0, x, 0.0], heft3d_math::Pose::identity(), Surface::default());
        refuses(w, "target position", |w| w.body_mut(lift)?.move_to(pose(v, Rotation::identity())));
        refuses(w, "frequency", |w| w.body_mut(lift)?.spring_to(here, x, 1.0));
        refuses(w, "seconds", |w| w.body_mut(lift)?.ease_to(here, x, Easing::In));
        refuses(w, "mass", |w| w.body_mut(body)?.set_mass(Mass::Total(x)));
        refuses(w, "force", |w| w.body_mut(body)?.apply_force_at(v, [0.0; 3]));
        refuses(w, "point", |w| w.body_mut(body)?.apply_force_at([1.0; 3], v));
        refuses(w, "angular impulse", |w| w.body_mut(body)?.apply_angular_impulse(v));
        refuses(w, "rate", |w| w.set_settings(Settings::default().rate(x)));
        refuses(w, "gravity_scale", |w| w.add_body(cube([0.0; 3]).gravity_scale(x)));
        refuses(w, "linear_damping", |w| w.body_mut(body)?.edit_behaviour(|it| it.linear_damping = x));
        refuses(w, "max_spin", |w| w.body_mut(body)?.edit_behaviour(|it| it.max_spin = x));
        refuses(w, "conveyor", |w| w.edit_collider(collider, |it| it.conveyor = v.into()));
        refuses(w, "one_way", |w| w.edit_collider(collider, |it| it.one_way = Some(v.into())));
        refuses(w, "softness", |w| w.edit_collider(collider, |it| it.surfaces = [surface.softness(x)].into()));
        refuses(w, "friction", |w| w.set_measured_pair([MaterialId(1); 2], Some(Measured::new(x))));
        refuses(w, "attractor strength", |w| w.add_field(Attractor::new([0.0; 3], x, 1.0)));
        refuses(w, "zone gravity", |w| w.set_field(law, Zone::new(Shape::cube(1.0), v)));
        refuses(w, "force", |w| {
            w.apply_law(law, |w, _, loads| {
                [[1.0; 3], v].into_iter().for_each(|f| loads.force(w.body(body).unwrap(), f))
            })
        });
        refuses(w, "wind velocity", |w| w.set_air(Air::default().wind(Wind::steady(v))));
        refuses(w, "origin", |w| w.shift_origin(v));
        refuses(w, "position", |w| w.grab(body, v));
        refuses(w, "radius", |w| w.query().cast_shape(&Shape::sphere(x), here.rotation, Ray::new([0.0; 3], [1.0; 3])));
        refuses(w, "range", |w| w.query().closest_point([0.0; 3], x));
        refuses(w, "corner", |w| w.query().overlap_box([0.0; 3], v));
        refuses(w, "fraction", |w| w.poses([0.0; 3], x).map(drop));
        w.step();
        untouched.step();
    }
    assert_eq!(world.digest(), untouched.digest());
}

#[test]
fn an_origin_that_leaves_a_joints_anchor_out_of_range_is_refused() {
    let (mut world, far) = (RigidWorld::default(), limits::MAX_COORDINATE);
    let body = world.add_body(cube([0.0; 3])).unwrap();
    let joint = world.add_joint(JointDesc::distance(None, body, [10.0, 0.0, 0.0], [0.0; 3])).unwrap();
    refuses(&mut world, "from the new origin", |w| w.shift_origin([5.0 - far, 0.0, 0.0]));
    world.remove_joint(joint).unwrap();
    world.shift_origin([5.0 - far, 0.0, 0.0]).unwrap();
}

#[test]
fn one_field_past_the_limit_is_refused() {
    let mut world = RigidWorld::default();
    (0..limits::MAX_FIELDS).for_each(|_| _ = world.add_field(Field::law([])).unwrap());
    refuses(&mut world, "number of fields", |w| w.add_field(Field::law([])));
}

#[test]
fn a_description_that_makes_no_sense_is_refused_with_its_cause() {
    let (mut world, floor) = on_a_floor();
    let body = world.add_body(cube([0.0, 0.5, 0.0])).unwrap();
    let [weld, rows] =
        [JointDesc::weld(None, body, [0.0; 3]), JointDesc::rows(None, body)].map(|desc| world.add_joint(desc).unwrap());
    let flat = MassProperties {
        mass: 1.0,
        centre: Vector::zeros(),
        inertia: Matrix::from_diagonal(&Vector::new(1.0, 1.0, -1.0)),
    };
    let w = &mut world;
    refuses(w, "-1", |w| w.add_body(BodyDesc::dynamic().collider(Shape::cuboid([1.0, -1.0, 1.0]))));
    refuses(w, "mass", |w| w.add_body(cube([0.0; 3]).mass(0.0)));
    refuses(w, "inertia", |w| w.add_body(cube([0.0; 3]).mass_properties(flat)));
    refuses(w, "rotation", |w| w.add_body(cube([0.0; 3]).rotated(rotation_about([0.0; 3], 1.0))));
    refuses(w, "convex", |w| w.body_mut(body)?.add_collider(Shape::plane()));
    refuses(w, "fixed body", |w| w.body_mut(floor)?.set_linear_velocity([1.0; 3]));
    refuses(w, "substeps", |w| w.set_settings(Settings::default().substeps(0)));
    refuses(w, "different bodies", |w| w.add_joint(JointDesc::weld(body, body, [0.0; 3])));
    refuses(w, "axis", |w| w.add_joint(JointDesc::hinge(floor, body, [0.0; 3], [0.0; 3])));
    refuses(w, "high limit", |w| w.add_joint(JointDesc::slider(floor, body, [0.0; 3], Vector::x()).limits(1.0, -1.0)));
    refuses(w, "Rows", |w| w.set_rows(weld, &[]));
    refuses(w, "number of rows", |w| w.set_rows(rows, &[Row::angular(Vector::x()); 7]));
    refuses(w, "direction", |w| w.cast_ray(Ray::new([0.0; 3], [0.0; 3])));
    refuses(w, "empty", |w| w.rewind(&Checkpoint::default()));
}

#[test]
fn a_stale_id_is_refused_even_after_its_slot_is_reused() {
    let mut world = RigidWorld::default();
    let make = |world: &mut RigidWorld| {
        let body = world.add_body(BodyDesc::dynamic()).unwrap();
        let collider = world.body_mut(body).unwrap().add_collider(Shape::cube(1.0)).unwrap();
        (body, collider, world.add_joint(JointDesc::rows(None, body)).unwrap())
    };
    let (body, collider, joint) = make(&mut world);
    world.remove_body(body).unwrap();
    let (live, w) = (make(&mut world).0, &mut world);
    refuses(w, "body 0v1", |w| w.remove_body(body));
    refuses(w, "body 0v1", |w| w.body_mut(body).map(drop));
    refuses(w, "body 0v1", |w| w.add_joint(JointDesc::weld(live, body, [0.0; 3])));
    refuses(w, "collider 0v1", |w| w.remove_collider(collider));
    refuses(w, "joint 0v1", |w| w.remove_joint(joint));
    refuses(w, "joint 0v1", |w| w.set_rows(joint, &[]));
}
