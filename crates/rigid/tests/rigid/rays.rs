use crate::*;
use heft3d_math::{Random, Rotation, pose};
use heft3d_rigid::{ColliderDesc, Ray};

#[test]
fn a_ray_is_right_at_once_after_creation_a_move_a_rewind_and_removal() {
    let mut world = RigidWorld::default();
    let distance = |world: &RigidWorld| {
        let (digest, hit) = (world.digest(), world.cast_ray(Ray::new([0.0, 20.0, 0.0], [0.0, -3.0, 0.0])).unwrap());
        assert_eq!(world.digest(), digest);
        hit.map(|hit| hit.distance)
    };
    let body = world.add_body(BodyDesc::dynamic().collider(Shape::cube(20.0))).unwrap();
    let checkpoint = world.checkpoint();
    assert_eq!(distance(&world), Some(10.0));
    world.body_mut(body).unwrap().set_pose(pose([0.0, 5.0, 0.0], Rotation::identity())).unwrap();
    assert_eq!(distance(&world), Some(5.0));
    world.remove_body(body).unwrap();
    assert_eq!(distance(&world), None);
    world.rewind(&checkpoint).unwrap();
    assert_eq!(distance(&world), Some(10.0));
}

#[test]
fn a_ray_respects_its_length_and_its_mask() {
    let (mut world, floor) = on_a_floor();
    let glass = BodyDesc::fixed().at([0.0, 2.0, 0.0]).collider(ColliderDesc::new(Shape::sphere(1.0)).filter(0b10, 0));
    let (glass, ray) = (world.add_body(glass).unwrap(), Ray::new([0.0, 5.0, 0.0], -Vector::y()));
    let cast = |ray| world.cast_ray(ray).unwrap().map(|hit| (hit.body, hit.point.y, hit.normal));
    assert_eq!(cast(ray), Some((glass, 3.0, Vector::y())));
    assert_eq!(world.query().mask(1).cast_ray(ray).unwrap().map(|hit| hit.body), Some(floor));
    assert_eq!(cast(ray.max_distance(1.9)), None);
}

#[test]
fn rays_into_a_falling_pile_match_a_search_of_every_collider() {
    let ((mut world, _), mut random) = (on_a_floor(), Random::new(3));
    let shapes = [Shape::sphere(0.4), Shape::capsule(1.4, 0.2), Shape::cuboid([1.5, 0.3, 0.5])];
    for shape in shapes.iter().cycle().take(90) {
        let place = pose(random.direction() * 4.0 + Vector::y() * 6.0, random.rotation());
        let body = BodyDesc::dynamic().pose(place).angular_velocity(random.direction() * 9.0).collider(shape.clone());
        world.add_body(body).unwrap();
    }
    for _ in 0..120 {
        world.step();
        for _ in 0..20 {
            let (origin, direction) = (random.direction() * 2.0 + Vector::y() * 3.0, random.direction());
            let nearest = world.bodies().flat_map(|body| body.colliders()).filter_map(|collider| {
                let back = collider.pose().inverse();
                collider.desc().shape.cast_ray(
                    &(back.rotation * origin + back.translation.vector),
                    &(back * direction),
                    50.0,
                )
            });
            let expected = nearest.map(|hit| hit.distance).min_by(f64::total_cmp).unwrap_or(-1.0);
            let hit = world.cast_ray(Ray::new(origin, direction).max_distance(50.0)).unwrap();
            assert_near(hit.map_or(-1.0, |hit| hit.distance), expected, 1e-6);
        }
    }
}
