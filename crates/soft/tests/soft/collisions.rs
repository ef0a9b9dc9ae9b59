use crate::*;
use heft3d_geometry::Part;
use heft3d_math::{pose, rotation_about};
use heft3d_soft::{Air, AttachmentDesc, Cord, EventKind, Ray, Touch, Vector, Wind};

fn fixed(shape: Shape, at: [f64; 3]) -> Surroundings {
    Surroundings::default().obstacle(Obstacle::new(1, shape, Vector::from(at)))
}

/// A level square of triangles with no thickness.
fn tiles(side: f64, cells: u32) -> Shape {
    let flat = SoftShape::sheet([side; 2], [cells; 2]).unwrap();
    Shape::mesh(&flat.vertices().collect::<Vec<_>>(), flat.triangles()).unwrap()
}

#[test]
fn nothing_goes_through_a_thin_floor_at_any_speed() {
    for shape in [tiles(20.0, 7), Shape::cuboid([20.0, 0.002, 20.0]), Shape::cylinder(0.002, 10.0)] {
        for (desc, speed) in
            [sheet(0.5, 4), rope([0.0; 3], [0.5, 0.1, 0.0], 5), jelly(0.2, 2)].into_iter().zip([200.0, 100.0, 30.0])
        {
            let (mut world, scene) = (SoftWorld::default(), fixed(shape.clone(), [0.0; 3]));
            let soft = world.add_soft(desc.air(0.0, 0.0).at([0.0, 2.0, 0.0]).velocity([0.0, -speed, 0.0])).unwrap();
            for step in 0..20 {
                world.step_in(&scene).unwrap();
                // Only a volume's surface collides, so the vertex in the middle of this one is left out.
                let soft = world.soft(soft).unwrap();
                let mut outer =
                    (0..).zip(soft.positions()).filter(|&(vertex, _)| soft.shape().points() != 27 || vertex != 13);
                assert!(outer.all(|(_, at)| at.y > 0.0), "{speed} m/s, step {step}");
            }
        }
    }
}

#[test]
fn a_coarse_sheet_hangs_on_every_shape_even_one_that_fits_between_its_points() {
    let hull = Shape::hull(&[[0.0, 0.1, 0.0], [0.1, -0.1, 0.0], [-0.1, -0.1, 0.1], [-0.1, -0.1, -0.1]]).unwrap();
    let pair = Shape::compound([-0.05, 0.05].map(|x| Part::new(Shape::cube(0.08)).at([x, 0.0, 0.0]))).unwrap();
    let shapes = [Shape::sphere(0.08), Shape::capsule(0.2, 0.05), Shape::cube(0.15), Shape::cone(0.2, 0.1), hull, pair];
    for (index, shape) in
        shapes.into_iter().chain([tiles(0.15, 1), Shape::cube(0.1).rounded(0.02).unwrap()]).enumerate()
    {
        let (mut world, top) = (SoftWorld::default(), shape.bounds(&Pose::identity())[1].y);
        let sheet = world.add_soft(sheet(1.5, 5).at([0.02, 0.3, 0.0]).friction(2.0)).unwrap();
        run(&mut world, &fixed(shape, [0.0; 3]), 90);
        let over = world.soft_query().cast_ray(Ray::new([0.0, 1.0, 0.0], [0.0, -1.0, 0.0]).max_distance(2.0)).unwrap();
        assert!(over.is_some_and(|hit| hit.point.y > top - 1e-3), "{index}: {over:?} {:?}", heights(&world, sheet));
    }
}

#[test]
fn a_rope_hangs_over_a_wire_that_is_thinner_than_its_segments() {
    let mut world = SoftWorld::default();
    let rope = world.add_soft(rope([-1.0, 0.3, 0.0], [1.0, 0.3, 0.0], 9)).unwrap();
    let wire = Obstacle::new(1, Shape::cuboid([0.01, 0.01, 2.0]), Pose::identity());
    run(&mut world, &Surroundings::default().obstacle(wire), 120);
    assert_near(heights(&world, rope)[1], 0.0, 0.1);
}

#[test]
fn each_kind_holds_on_a_slope_or_slides_down_it_by_coulombs_law_with_no_bump_at_a_seam() {
    for desc in [
        sheet(0.3, 3),
        rope([0.0; 3], [0.3, 0.0, 0.1], 4),
        SoftShape::lattice([0.4, 0.1, 0.4], [2, 1, 2]).unwrap().into(),
    ] {
        for (pull, expected) in [(4.0, 0.0), (7.0, 2.0)] {
            let mut world = SoftWorld::new(Settings::default().gravity([pull, -10.0, 0.0])).unwrap();
            let lift = desc.properties.radius - desc.shape.vertices().next().unwrap().y;
            let soft = world.add_soft(desc.clone().air(0.0, 0.0).at([0.0, lift, 0.0])).unwrap();
            run(&mut world, &fixed(tiles(6.0, 23), [0.0; 3]), 60);
            assert_near(world.soft(soft).unwrap().linear_velocity().x, expected, 0.05 * expected + 1e-3);
        }
    }
}

#[test]
fn soft_bodies_of_each_kind_lie_in_a_hammock_unless_their_layers_part_them() {
    for desc in [sheet(0.3, 4), rope([-0.2, 0.0, 0.0], [0.2, 0.0, 0.1], 5), jelly(0.08, 2)] {
        for (mask, is_caught) in [(u64::MAX, true), (2, false)] {
            let mut world = SoftWorld::default();
            let hammock = world.add_soft(sheet(1.0, 8).pin_where(|at| at.amax() > 0.49)).unwrap();
            let soft = world.add_soft(desc.clone().at([0.01, 0.4, 0.02]).filter(1, mask)).unwrap();
            run(&mut world, &Surroundings::default(), 300);
            assert_eq!(heights(&world, soft)[0] > -0.1, is_caught, "{:?}", desc.shape);
            assert_eq!(world.soft(soft).unwrap().touches() == [Touch::Soft(hammock)], is_caught, "{:?}", desc.shape);
        }
    }
}

#[test]
fn a_rope_lies_across_another_and_on_itself() {
    let strands = [-1.0, 1.0]
        .map(|side: f64| [0.0, 1.0, 2.0, 3.0].map(|it| [(it - 1.5) * 0.3, 0.1 + 0.05 * side, (it - 1.5) * 0.3 * side]));
    for apart in [false, true] {
        let mut world = SoftWorld::default();
        let shapes =
            if apart { strands.map(|it| SoftShape::rope(&it)).to_vec() } else { vec![SoftShape::hair(&strands)] };
        let add = |shape: Result<_, _>| {
            world.add_soft(SoftDesc::new(shape.unwrap()).self_collision(true).made_of(Cord::default().bend(1.0)))
        };
        let upper = shapes.into_iter().map(add).last().unwrap().unwrap();
        run(&mut world, &floor(), 90);
        assert!(heights(&world, upper)[1] > 0.028, "{:?}", heights(&world, upper));
    }
}

#[test]
fn a_touch_and_a_sensor_each_begin_and_end_once() {
    let mut world = SoftWorld::default();
    let sheet = world.add_soft(sheet(0.5, 4).at([0.0, 2.0, 0.0]).air(0.0, 0.0)).unwrap();
    let gate = |key, x: f64| Obstacle::new(key, Shape::cuboid([1.0, 0.01, 1.0]), Vector::new(x, 1.0, 0.0)).sensor(true);
    let (scene, mut seen) = (floor().obstacle(gate(5, 0.0)).obstacle(gate(6, 0.76)), Vec::new());
    for step in 0..150 {
        if step == 149 {
            world.remove_soft(sheet).unwrap();
        }
        world.step_in(&scene).unwrap();
        seen.extend(world.events().iter().map(|event| event.kind));
    }
    use {EventKind::*, Touch::*};
    let [Began(Sensor(5), _), Ended(Sensor(5)), Began(Collider(0), impact), Slept, Ended(Collider(0))] = seen[..]
    else {
        panic!("{seen:?}");
    };
    assert_near(impact.speed, (2.0 * 9.81 * 2.0_f64).sqrt(), 0.1);
    assert_eq!(impact.normal, Vector::y());
}

#[test]
fn a_sleeper_is_woken_by_a_change_in_what_it_lies_on_or_in_the_wind() {
    let mut world = SoftWorld::default();
    let sheet = world.add_soft(sheet(0.5, 4).at([0.0, 0.01, 0.0])).unwrap();
    run(&mut world, &floor(), 60);
    let (asleep, is_asleep) = (world.checkpoint(), |world: &SoftWorld| world.soft(sheet).unwrap().is_asleep());
    run(&mut world, &floor().obstacle(Obstacle::new(9, Shape::cube(1.0), Vector::x() * 9.0)), 5);
    assert!(is_asleep(&world));
    world
        .step_in(&Surroundings::default().obstacle(Obstacle::new(
            0,
            Shape::plane(),
            pose([0.0; 3], rotation_about(Vector::x(), 0.01)),
        )))
        .unwrap();
    assert!(!is_asleep(&world));
    world.rewind(&asleep).unwrap();
    world.set_air(Air::default().wind(Wind::steady([9.0, 0.0, 0.0]))).unwrap();
    world.step_in(&floor()).unwrap();
    assert!(!is_asleep(&world));
}

#[test]
fn tied_bodies_pull_both_ways_until_the_tie_breaks() {
    let mut world = weightless();
    let ropes = [0.0, 1.0]
        .map(|x| world.add_soft(rope([x, 0.0, 0.0], [x + 1.0, 0.0, 0.0], 5).air(0.0, 0.0).filter(1, 0)).unwrap());
    let tie = world.add_attachment(AttachmentDesc::to_soft(ropes[0], 5, ropes[1], 0).breaks_past(5.0)).unwrap();
    for _ in 0..30 {
        world.soft_mut(ropes[1]).unwrap().apply_force([2.0, 0.0, 0.0]).unwrap();
        world.step();
    }
    ropes.iter().for_each(|&rope| assert_near(world.soft(rope).unwrap().linear_velocity().x, 5.0, 0.1));
    assert_near(world.attachment_force(tie).unwrap().x, 1.0, 0.1);
    world.soft_mut(ropes[1]).unwrap().apply_force([40.0, 0.0, 0.0]).unwrap();
    world.step();
    assert!(
        world.events().iter().any(|event| event.kind == EventKind::Broke(tie)) && world.remove_attachment(tie).is_err()
    );
}

#[test]
fn tied_bodies_collide_only_if_their_attachment_says_so() {
    for collide in [false, true] {
        let mut world = SoftWorld::default();
        let net = world.add_soft(sheet(1.0, 4).pin(0..25)).unwrap();
        let cord = world.add_soft(rope([-0.3, 0.1, 0.1], [0.3, 0.1, 0.1], 6)).unwrap();
        world.add_attachment(AttachmentDesc::to_soft(cord, 0, net, 12).compliance(100.0).collide(collide)).unwrap();
        run(&mut world, &Surroundings::default(), 30);
        assert_eq!(heights(&world, cord)[1] > 0.0, collide);
    }
}
