//! The renderer on worlds that no built-in scene has.

use super::aim::aim;
use super::render::{Image, Size, render};
use heft3d::geometry::{HeightField, Part};
use heft3d::{BodyDesc, JointDesc, Shape, Vector, World};
use heft3d_view::internal::survey::Survey;

const SIZE: Size = Size { width: 320, height: 180 };

fn world_of(bodies: impl IntoIterator<Item = BodyDesc>) -> World {
    let mut world = World::default();
    for body in bodies {
        world.add_body(body).unwrap();
    }
    world
}

fn floor() -> BodyDesc {
    BodyDesc::fixed().collider(Shape::plane())
}

fn cube(at: impl Into<Vector>) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(Shape::cube(1.0))
}

fn wall(at: [f64; 3], size: [f64; 3]) -> BodyDesc {
    BodyDesc::fixed().at(at).collider(Shape::cuboid(size))
}

fn after(world: &mut World, steps: u32) -> Image {
    let survey = Survey::begin(world);
    (0..steps).for_each(|_| world.step());
    render(world, &aim(&survey.moment(world), world), SIZE)
}

fn picture(bodies: impl IntoIterator<Item = BodyDesc>) -> Image {
    after(&mut world_of(bodies), 0)
}

fn share(image: &Image, test: impl Fn(u8, u8) -> bool) -> f64 {
    let passes = |pixel: &&[u8; 3]| test(*pixel.iter().min().unwrap(), *pixel.iter().max().unwrap());
    image.pixels.iter().filter(passes).count() as f64 / image.pixels.len() as f64
}

/// Only bodies that are awake have strong colours.
fn vivid(image: &Image) -> f64 {
    share(image, |least, most| most - least > 60)
}

fn differing(a: &Image, b: &Image) -> f64 {
    let differs = |(a, b): &(&[u8; 3], &[u8; 3])| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12);
    a.pixels.iter().zip(&b.pixels).filter(differs).count() as f64 / a.pixels.len() as f64
}

#[test]
fn a_scene_looks_the_same_a_thousand_kilometres_out() {
    let [near, far] = [0.0, 1e6].map(|out| {
        let ball = BodyDesc::dynamic().at([out + 2.0, 0.5, -out]).collider(Shape::sphere(0.5));
        picture([floor(), cube([out, 0.5, -out]), ball])
    });
    assert!(vivid(&near) > 0.03);
    assert!(differing(&near, &far) < 0.001);
}

#[test]
fn a_huge_slab_looks_like_a_plane() {
    let [plane, slab] =
        [floor(), wall([0.0, -1.0, 0.0], [1e5, 2.0, 1e5])].map(|ground| picture([ground, cube([0.0, 0.5, 0.0])]));
    assert!(differing(&plane, &slab) < 0.001);
}

#[test]
fn a_stray_does_not_pull_the_camera_away() {
    let stack = || [floor(), cube([0.0, 0.5, 0.0]), cube([0.0, 1.5, 0.0])];
    let with_stray = picture(stack().into_iter().chain([cube([5000.0, 0.5, 0.0])]));
    assert!(differing(&picture(stack()), &with_stray) < 0.001);
}

#[test]
fn bodies_that_missed_the_table_are_left_out_even_if_they_are_most() {
    let fallers = (0..5).map(|i| cube([4.0, 0.5, 1.5 * f64::from(i)]));
    let mut world =
        world_of([wall([0.0, -0.5, 0.0], [4.0, 1.0, 4.0]), cube([0.0, 0.5, 0.0])].into_iter().chain(fallers));
    let mut survey = Survey::begin(&world);
    for _ in 0..600 {
        world.step();
        survey.include(&world);
    }
    for action in [survey.moment(&world), survey.whole_run()] {
        let stage = aim(&action, &world).stage;
        assert!(stage.centre.norm() + stage.radius < 30.0, "the others have fallen 490 m");
    }
}

#[test]
fn a_body_that_falls_through_an_empty_world_is_followed() {
    assert!(vivid(&after(&mut world_of([cube([0.0; 3])]), 600)) > 0.02);
}

#[test]
fn an_empty_world_is_all_backdrop_and_scenery_alone_is_shown_in_grey() {
    let (empty, scenery) = (picture([]), picture([wall([300.0, 0.0, 0.0], [1.0, 2.0, 3.0])]));
    assert_eq!(share(&empty, |least, _| least > 200), 1.0);
    assert!(differing(&empty, &scenery) > 0.03);
    assert_eq!(vivid(&scenery), 0.0);
}

#[test]
fn a_flat_scene_is_faced_whichever_way_it_stands() {
    let [along_x, along_z] = [Vector::x(), Vector::z()].map(|along| {
        vivid(&picture((0..60).map(|i| cube(along * f64::from(i % 12) + Vector::y() * f64::from(i / 12)))))
    });
    assert!(along_x > 0.3 && (along_x - along_z).abs() < 0.02, "{along_x} and {along_z}");
}

#[test]
fn the_camera_goes_round_a_wall() {
    for side in [-2.0, 2.0] {
        assert!(vivid(&picture([floor(), cube([0.0, 0.5, 0.0]), wall([0.0, 10.0, side], [50.0, 20.0, 0.2])])) > 0.02);
    }
}

#[test]
fn a_body_casts_a_shadow_and_fades_when_it_sleeps() {
    let mut world = world_of([floor(), cube([0.0, 0.5, 0.0])]);
    let (awake, asleep) = (after(&mut world, 0), after(&mut world, 120));
    let shadow = |image: &Image| share(image, |least, most| most < 180 && most - least < 25);
    assert!(shadow(&awake) > 0.005 && shadow(&picture([floor()])) == 0.0);
    assert!(vivid(&awake) > 0.02 && vivid(&asleep) == 0.0);
}

#[test]
fn a_turned_sphere_looks_different() {
    let ball = |axis: Vector, angle| {
        picture([BodyDesc::dynamic().rotated(heft3d::math::rotation_about(axis, angle)).collider(Shape::sphere(1.0))])
    };
    for axis in [Vector::x(), Vector::y(), Vector::z()] {
        assert!(differing(&ball(axis, 0.0), &ball(axis, 0.5)) > 0.002);
    }
}

#[test]
fn a_joint_shows_only_where_it_spans_a_gap() {
    let line = |apart: f64| {
        let (at, mut world) = (Vector::x() * apart, World::default());
        let [a, b] = [Vector::zeros(), at].map(|at| world.add_body(cube(at)).unwrap());
        let camera = aim(&Survey::begin(&world).whole_run(), &world);
        let loose = render(&world, &camera, SIZE);
        world.add_joint(JointDesc::distance(a, b, Vector::zeros(), at)).unwrap();
        differing(&loose, &render(&world, &camera, SIZE))
    };
    assert!(line(4.0) > 0.002);
    assert_eq!(line(1.0), 0.0);
}

#[test]
fn a_body_without_a_collider_is_still_shown() {
    assert!(vivid(&picture([BodyDesc::dynamic().at([50.0, 0.0, 0.0])])) > 0.01);
}

/// These bodies, seen as a cube at the origin would be.
fn in_a_cubes_place(bodies: impl IntoIterator<Item = BodyDesc>) -> Image {
    let stand_in = world_of([cube([0.0; 3])]);
    render(&world_of(bodies), &aim(&Survey::begin(&stand_in).whole_run(), &stand_in), SIZE)
}

fn alone(shape: Shape) -> Image {
    in_a_cubes_place([BodyDesc::dynamic().collider(shape)])
}

#[test]
fn curved_shapes_that_are_drawn_from_triangles_look_as_smooth_as_a_capsule() {
    let capsule = alone(Shape::capsule(1.2, 0.4));
    assert!(vivid(&capsule) > 0.02);
    for shape in [Shape::tapered_capsule(1.2, 0.4, 0.4), Shape::cylinder(0.4, 1e-4).rounded(0.4).unwrap()] {
        assert!(differing(&capsule, &alone(shape)) < 0.001);
    }
}

#[test]
fn a_cone_covers_less_than_its_cylinder_and_both_show_their_turn() {
    let [cone, cylinder] = [Shape::cone(1.0, 0.5), Shape::cylinder(1.0, 0.5)].map(|shape| {
        let turned = BodyDesc::dynamic().rotated(heft3d::math::rotation_about(Vector::y(), -1.0));
        let upright = alone(shape.clone());
        assert!(differing(&upright, &in_a_cubes_place([turned.collider(shape)])) > 0.001);
        vivid(&upright)
    });
    assert!((0.4..0.7).contains(&(cone / cylinder)), "{cone} and {cylinder}");
}

#[test]
fn a_compound_looks_like_its_parts() {
    let (head, handle, at) = (Shape::sphere(0.3), Shape::cylinder(0.8, 0.1), [0.0, 0.4, 0.0]);
    let whole = Shape::compound([Part::new(head.clone()).at(at), Part::new(handle.clone())]).unwrap();
    let apart = in_a_cubes_place([BodyDesc::fixed().at(at).collider(head), BodyDesc::fixed().collider(handle)]);
    assert!(differing(&apart, &in_a_cubes_place([])) > 0.01);
    assert_eq!(differing(&apart, &in_a_cubes_place([BodyDesc::fixed().collider(whole)])), 0.0);
}

#[test]
fn a_height_field_looks_like_the_mesh_of_its_triangles() {
    let heights: Vec<_> = (0..81_u8).map(|sample| f32::from(sample % 7) * 0.1).collect();
    let (field, mut corners) = (Shape::from(HeightField::new([9; 2], [0.3; 2], &heights).unwrap()), Vec::new());
    field.triangles(4, |triangle| corners.extend(triangle));
    let indices: Vec<_> = (0..128).map(|first| [3 * first, 3 * first + 1, 3 * first + 2]).collect();
    let [field, mesh] = [field, Shape::mesh(&corners, &indices).unwrap()]
        .map(|ground| in_a_cubes_place([BodyDesc::fixed().collider(ground)]));
    assert!(differing(&field, &in_a_cubes_place([])) > 0.05);
    assert_eq!(differing(&field, &mesh), 0.0);
}

#[test]
fn a_disabled_body_is_not_drawn() {
    let mut world = world_of([floor(), cube([0.0, 0.5, 0.0])]);
    let camera = aim(&Survey::begin(&world).moment(&world), &world);
    let alone = render(&world, &camera, SIZE);
    world.add_body(cube([0.5, 1.0, 0.5]).enabled(false)).unwrap();
    assert!(vivid(&alone) > 0.0 && render(&world, &camera, SIZE).pixels == alone.pixels);
}
