//! Casts, overlaps, closest points and grabs.

use crate::*;
use heft3d_geometry::{cast, proximity};
use heft3d_math::{Random, Rotation, pose};
use heft3d_rigid::{BodyKind, Executor, Ray};

fn clutter(random: &mut Random) -> RigidWorld {
    let (mut world, _) = on_a_floor();
    let shapes = [Shape::cube(0.8), Shape::cone(1.0, 0.4), Shape::capsule(1.2, 0.2), Shape::disc(0.1, 0.6)];
    for (index, shape) in shapes.iter().cycle().take(120).enumerate() {
        let body = BodyDesc::new([BodyKind::Fixed, BodyKind::Dynamic, BodyKind::Kinematic][index % 3]);
        world
            .add_body(
                body.at(place(random))
                    .rotated(random.rotation())
                    .collider(solid(shape.clone()).filter(1 << (index % 2), !0)),
            )
            .unwrap();
    }
    run(&mut world, 20);
    world
}

fn place(random: &mut Random) -> Vector {
    Vector::new(random.between(-5.0, 5.0), random.between(0.0, 5.0), random.between(-5.0, 5.0))
}

#[test]
fn every_query_agrees_with_asking_each_collider() -> Checked {
    let mut random = Random::new(5);
    let (world, probe, mut found) = (clutter(&mut random), Shape::cylinder(1.0, 0.3), 0);
    let (query, digest) = (world.query().mask(1), world.digest());
    let all = || world.bodies().flat_map(|body| body.colliders()).filter(|collider| collider.desc().layers == 1);
    for _ in 0..300 {
        let (at, way) = (pose(place(&mut random), random.rotation()), random.direction());
        let (point, ray) = (at.translation.vector, Ray::new(at.translation.vector, way).max_distance(6.0));
        let sorted = |mut hits: Vec<(f64, ColliderId)>| {
            hits.sort_by(|a, b| a.0.total_cmp(&b.0));
            hits.into_iter().map(|hit| hit.1).collect::<Vec<_>>()
        };
        let rays = all()
            .filter_map(|it| Some((it.desc().shape.cast_ray_at(&it.pose(), &point, &way, 6.0)?.distance, it.id())));
        let hits = query.cast_ray_all(ray)?;
        assert_eq!(
            (hits.iter().map(|hit| hit.collider).collect(), hits.first().copied()),
            (sorted(rays.collect()), query.cast_ray(ray)?)
        );

        let casts = all().filter_map(|it| {
            Some((
                cast(&it.desc().shape, &probe, &it.pose().inv_mul(&at), &(it.pose().rotation.inverse() * way), 6.0)?
                    .distance,
                it.id(),
            ))
        });
        let hits = query.cast_shape_all(&probe, at.rotation, ray)?;
        assert_eq!(
            (hits.iter().map(|hit| hit.collider).collect(), hits.first().copied()),
            (sorted(casts.collect()), query.cast_shape(&probe, at.rotation, ray)?)
        );

        let overlaps: Vec<_> = all()
            .filter(|it| proximity(&it.desc().shape, &probe, &it.pose().inv_mul(&at), 0.0).is_some())
            .map(|it| it.id())
            .collect();
        assert_eq!(query.overlap_shape(&probe, at)?, overlaps);
        let [low, high] = probe.bounds(&at);
        let boxed = query.overlap_box(low, high)?;
        assert!(overlaps.iter().all(|id| boxed.contains(id)) && boxed.len() < 10);

        let gaps: Vec<_> = all()
            .map(|it| {
                (
                    it.desc()
                        .shape
                        .closest_point(
                            &(it.pose().rotation.inverse() * (point - it.pose().translation.vector)),
                            f64::INFINITY,
                        )
                        .unwrap()
                        .distance,
                    it.id(),
                )
            })
            .collect();
        assert_eq!(
            query.overlap_point(point)?,
            gaps.iter().filter(|gap| gap.0 <= 0.0).map(|gap| gap.1).collect::<Vec<_>>()
        );
        let nearest = query.closest_point(point, f64::INFINITY)?.unwrap();
        assert_eq!(nearest.collider, sorted(gaps)[0]);
        assert_near((nearest.point + nearest.normal * nearest.distance - point).norm(), 0.0, 1e-6);
        found += overlaps.len() + hits.len();
    }
    assert!(found > 300 && world.digest() == digest);
    Ok(())
}

#[test]
fn a_batch_on_threads_gives_each_rays_own_answer() {
    let mut random = Random::new(6);
    let world = clutter(&mut random);
    let rays: Vec<_> = (0..1000).map(|_| Ray::new(place(&mut random), random.direction())).collect();
    let mut executor = Executor::default();
    #[cfg(feature = "threads")]
    {
        executor = Executor::new(executor.threads() + 2).unwrap();
    }
    let answers = world.query().batch(&mut executor, &rays, |query, &ray| query.cast_ray(ray));
    assert_eq!(answers, rays.iter().map(|&ray| world.cast_ray(ray)).collect::<Vec<_>>());
}

#[test]
fn each_filter_takes_out_its_own_colliders() -> Checked {
    let mut world = RigidWorld::default();
    let sensor =
        world.add_body(BodyDesc::fixed().at([2.0, 0.0, 0.0]).collider(solid(Shape::cube(1.0)).sensor(true)))?;
    let loose = world.add_body(cube([4.0, 0.0, 0.0]))?;
    let wall = world.add_body(BodyDesc::fixed().at([6.0, 0.0, 0.0]).collider(solid(Shape::cube(1.0)).user_data(9)))?;
    let (all, skipped) = (world.query(), [loose]);
    let queries = [
        all.sensors(true),
        all,
        all.kinds(&[BodyKind::Fixed]),
        all.excluding(&skipped),
        all.matching(&|it| it.desc().user_data == 9),
    ];
    let first = queries.map(|query| {
        query
            .cast_shape(&Shape::sphere(0.5), Rotation::identity(), Ray::new([0.0; 3], [1.0, 0.0, 0.0]))
            .unwrap()
            .unwrap()
    });
    assert_eq!(first.map(|hit| hit.body), [sensor, loose, wall, wall, wall]);
    assert_near((first[1].point - Vector::x() * 3.5).norm() + (first[1].distance - 3.0).abs(), 0.0, 1e-6);
    Ok(())
}

#[test]
fn a_bodys_contacts_bear_its_weight_and_point_at_it() -> Checked {
    let (mut world, floor) = on_a_floor();
    let [lower, upper] = [world.add_body(cube([0.0, 0.5, 0.0]))?, world.add_body(cube([0.0, 1.5, 0.0]))?];
    run(&mut world, 90);
    let patches: Vec<_> = world.body(lower)?.contacts().collect();
    assert_eq!(
        patches.iter().map(|patch| patch.touch.bodies).collect::<std::collections::BTreeSet<_>>(),
        [[floor, lower], [upper, lower]].into()
    );
    assert_near(patches.iter().map(|patch| patch.normal.y * patch.impulse).sum(), 9810.0 / 60.0, 1.0);
    Ok(())
}

#[test]
fn a_grab_brings_a_light_or_a_heavy_body_to_the_mouse() -> Checked {
    for mass in [0.01, 1e5] {
        let (mut world, floor) = on_a_floor();
        let body = world.add_body(cube([0.0, 0.5, 0.0]).mass(mass))?;
        run(&mut world, 60);
        let (grab, target) = (world.grab(body, [0.5, 1.0, 0.5])?, Vector::new(3.0, 4.0, 0.0));
        for _ in 0..300 {
            world.move_grab(&grab, target)?;
            world.step();
        }
        assert_near((world.body(body)?.point_to_world([0.5; 3]) - target).norm(), 0.0, 0.015);
        world.release(grab)?;
        run(&mut world, 120);
        assert!(position(&world, body).y < 1.0 && world.grab(floor, [0.0; 3]) == Err(Error::NotDynamic));
    }
    Ok(())
}

#[test]
fn a_body_gives_its_joints_and_its_box_and_a_query_can_be_of_a_group() -> Result<(), Error> {
    let mut world = RigidWorld::default();
    let ghost = ColliderDesc::new(Shape::capsule(2.0, 0.25)).group("ghosts");
    let body = world.add_body(BodyDesc::dynamic().at([1.0, 0.0, 0.0]).collider(ghost).collider(Shape::cube(1.0)))?;
    let other = world.add_body(BodyDesc::fixed())?;
    let joint = world.add_joint(JointDesc::ball(None, body, [0.0; 3]))?;
    assert_eq!(world.body(body)?.joints().map(|it| it.id()).collect::<Vec<_>>(), [joint]);
    assert_eq!(world.body(body)?.bounds(), Some([[0.5, -1.0, -0.5].into(), [1.5, 1.0, 0.5].into()]));
    assert_eq!((world.body(other)?.joints().count(), world.body(other)?.bounds()), (0, None));

    world.set_groups_collide("ghosts", "arrows", false)?;
    let reach = |group| world.query().group(group).cast_ray(Ray::new([1.0, 3.0, 0.0], [0.0, -1.0, 0.0]));
    assert_eq!([reach("arrows")?, reach("spells")?].map(|hit| hit.unwrap().distance), [2.5, 2.0]);
    assert!(world.body(BodyId::default()).is_err());
    Ok(())
}
