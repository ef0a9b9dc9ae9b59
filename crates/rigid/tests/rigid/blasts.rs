use crate::*;
use heft3d_rigid::{Blast, Part};

fn blown(blast: Blast, bodies: impl IntoIterator<Item = BodyDesc>) -> Vec<[Vector; 2]> {
    let mut world = RigidWorld::default();
    bodies.into_iter().for_each(|desc| _ = world.add_body(desc.asleep(true)).unwrap());
    run(&mut world, 1);
    world.explode(blast).unwrap();
    world.bodies().map(|body| [body.linear_velocity() * body.mass(), body.angular_velocity()]).collect()
}

#[test]
fn it_fades_past_its_radius_and_pulls_if_it_is_negative() {
    let at = |x: f64, impulse: f64| {
        blown(Blast::new([0.0; 3], impulse, 10.0).falloff(10.0), [bob([x, 0.0, 0.0])])[0][0].x * x * x
    };
    assert!(
        (at(15.0, 1e3) / at(5.0, 1e3) - 0.5).abs() < 0.02 && at(20.2, 1e3) == 0.0 && at(5.0, -1e3) == -at(5.0, 1e3)
    );
}

#[test]
fn bodies_shield_each_other_unless_they_are_sensors_or_masked_or_hold_the_charge() {
    let blast = Blast::new([0.0; 3], 1e3, 10.0).mask(1);
    let screen = |x: f64, desc: ColliderDesc| BodyDesc::dynamic().at([x, 0.0, 0.0]).collider(desc);
    let (open, slab) = (blown(blast, [bob([5.0, 0.0, 0.0])])[0], solid(Shape::cube(1.0)));
    assert_eq!(blown(blast, [bob([5.0, 0.0, 0.0]), screen(2.0, slab.clone())])[0][0], Vector::zeros());
    for other in [screen(2.0, slab.clone().sensor(true)), screen(2.0, slab.clone().filter(2, 2)), screen(0.1, slab)] {
        assert_eq!(blown(blast, [bob([5.0, 0.0, 0.0]), other]), [open, [Vector::zeros(); 2]]);
    }
}

#[test]
fn a_compound_gets_what_the_solid_of_its_parts_would_and_a_plank_is_spun_by_its_nearer_end() {
    let blast = Blast::new([0.0; 3], 1e3, 10.0);
    let cubes = (0..8).map(|at| {
        Part::new(Shape::cube(0.5)).at([at % 2, at / 2 % 2, at / 4].map(|half| 0.5 * f64::from(half) - 0.25))
    });
    let [whole, parts] = [Shape::cube(1.0), Shape::compound(cubes).unwrap()]
        .map(|shape| blown(blast, [BodyDesc::dynamic().at([2.0, 1.0, 1.5]).collider(shape)])[0][0]);
    assert!((whole - parts).norm() < 0.005 * whole.norm(), "{whole} {parts}");
    let [push, spin] =
        blown(blast, [BodyDesc::dynamic().at([2.0, 0.5, 0.0]).collider(Shape::cuboid([4.0, 0.1, 0.5]))])[0];
    assert!(push.y > 0.0 && spin.z < -0.1 && spin.xy().norm() < 0.01 * spin.norm(), "{spin}");
}

#[test]
fn a_charge_on_a_face_gives_it_nearly_half_and_nothing_is_thrown_faster_than_the_cap() {
    let wall = BodyDesc::dynamic().at([0.5, 0.0, 0.0]).collider(Shape::cuboid([1.0, 4.0, 4.0]));
    // The mean of cos θ over a hemisphere is a half.
    assert!((blown(Blast::new([0.0; 3], 1e3, 10.0), [wall])[0][0].x / 250.0 - 1.0).abs() < 0.01);
    assert!(
        (blown(Blast::new([0.0; 3], 1e12, 10.0).max_speed(30.0), [bob([1.0, 0.0, 0.0])])[0][0].norm() - 30.0).abs()
            < 1e-4
    );
}

#[test]
fn a_bad_one_is_refused_by_name() {
    let (mut world, sound) = (RigidWorld::default(), Blast::new([0.0; 3], 1.0, 1.0));
    for (blast, cause) in
        [(Blast::new([2e9; 3], 1.0, 1.0), "centre"), (sound.falloff(-1.0), "falloff"), (sound.heat(f64::NAN), "heat")]
    {
        assert!(world.explode(blast).unwrap_err().to_string().contains(cause));
    }
    assert_eq!(Blast::tnt([0.0; 3], -1.0).unwrap_err().field, "mass of TNT");
}

#[test]
fn one_that_is_inside_a_part_is_shielded_by_the_others() {
    let parts = [Part::new(Shape::cube(0.5)), Part::new(Shape::cuboid([0.1, 4.0, 4.0])).at([1.0, 0.0, 0.0])];
    let bunker = BodyDesc::dynamic().collider(Shape::compound(parts).unwrap());
    let pushes = blown(Blast::new([0.0; 3], 1e3, 10.0), [bunker, bob([3.0, 0.0, 0.0]), bob([-3.0, 0.0, 0.0])]);
    assert!(pushes[0][0].x == 0.0 && pushes[1][0].x == 0.0 && pushes[2][0].x < 0.0, "{pushes:?}");
}
