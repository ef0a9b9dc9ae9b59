use crate::*;
use heft3d_math::Random;
use heft3d_soft::{
    AttachmentDesc, BodyProxy, Cord, Elastic, Embedding, Error, EventKind, Fabric, Skin, Skinned, Stuff, Vector,
};

#[track_caller]
fn refuses<T: std::fmt::Debug>(result: Result<T, Error>, cause: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn an_unsound_shape_is_refused_by_its_cause() {
    let flat = [[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    refuses(SoftShape::cloth(&flat, &[[0, 1, 2], [0, 1, 4]]), "triangle 1 has vertex 4, but there are only 4");
    refuses(SoftShape::volume(&flat, &[[0, 1, 2, 7]]), "tetrahedron 0 has vertex 7");
    let solid = [flat[0], flat[1], flat[2], [0.0, 0.0, 1.0]];
    refuses(SoftShape::volume(&solid, &[[0, 1, 2, 3], [1, 0, 2, 3]]), "tetrahedra 0 and 1 have the same vertices");
    refuses(SoftShape::ball(-1.0, 3), "radius must be");
    refuses(SoftShape::ball(1.0, 0), "frequency must be");
    refuses(Embedding::new(&sheet(1.0, 1).shape, &flat), "an embedding is not for a cloth");
    refuses(Embedding::new(&jelly(1.0, 1).shape, &[flat[0], [f64::NAN; 3]]), "vertex 1: position must be");
    refuses(SoftShape::cloth(&flat, &[[0, 1, 1]]), "no triangle with an area");
    refuses(SoftShape::cloth(&[[0.0; 3], [f64::NAN; 3]], &[]), "vertex 1: position must be");
    refuses(SoftShape::woven(&flat, &[[0, 1, 2]], [0.0; 3]), "warp");
    refuses(SoftShape::volume(&flat, &[[0, 1, 2, 3]]), "tetrahedron 0 is flat");
    refuses(SoftShape::rope(&[flat[0], flat[1], flat[1]]), "vertex 2 of the rope");
    refuses(SoftShape::hair(&[&flat[..], &flat[..1]]), "vertices in a strand");
    refuses(SoftShape::filling(&flat, &[[0, 1, 2]], 0.1), "filling needs a closed surface");
    refuses(SoftShape::sheet([1.0; 2], [60_000; 2]), "number of vertices");
    refuses(SoftShape::lattice([1.0; 3], [u32::MAX, 1, 1]), "cells");
}

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut world = SoftWorld::default();
    let (cloth, gone) = (world.add_soft(sheet(1.0, 2)).unwrap(), world.add_soft(sheet(1.0, 2)).unwrap());
    let extra = world.add_soft(sheet(1.0, 2).cosmetic(true)).unwrap();
    world.remove_soft(gone).unwrap();
    let seam = world.add_attachment(AttachmentDesc::to_soft(cloth, 0, cloth, 8)).unwrap();
    let digest = world.digest();
    refuses(world.add_attachment(AttachmentDesc::to_soft(cloth, 0, cloth, 2).at([0.0; 3])), "has no point");
    refuses(world.move_anchor(seam, [0.0; 3]), "has no point");
    refuses(world.add_soft(sheet(1.0, 2).pressure(10.0)), "pressure needs a closed surface");
    refuses(world.add_soft(sheet(1.0, 2).made_of(Cord::default())), "a cord is not for a cloth");
    refuses(world.add_soft(jelly(1.0, 1).made_of(Elastic::default().poissons_ratio(0.6))), "poissons_ratio");
    refuses(world.add_soft(sheet(1.0, 2).pin([9])), "vertex 9");
    refuses(world.add_soft(sheet(1.0, 2).skin(Skin::new([Pose::identity()], [Skinned::on(0, 1)]))), "bone 1");
    refuses(world.remove_soft(gone), "does not exist");
    refuses(world.add_attachment(AttachmentDesc::to_soft(cloth, 1, cloth, 1)), "a vertex to itself");
    refuses(world.add_attachment(AttachmentDesc::to_soft(cloth, 1, extra, 1)), "cosmetic");
    refuses(world.add_attachment(AttachmentDesc::to_world(cloth, 1).clamped(true)), "a clamp is not for a cloth");
    refuses(world.step_in(&Surroundings::lasting(0.0)), "seconds");
    refuses(
        world.step_in(&Surroundings::default().obstacle(Obstacle::new(0, Shape::cube(1.0), Pose::identity()).on(4))),
        "body 4",
    );
    world.remove_soft(extra).unwrap();
    refuses(world.remove_soft(extra), "cosmetic soft body 0v1 does not exist");
    let mut soft = world.soft_mut(cloth).unwrap();
    refuses(soft.move_pin(0, [f64::NAN; 3]), "position");
    refuses(soft.apply_force([f64::INFINITY; 3]), "force");
    refuses(soft.set_positions([[0.0; 3]]), "number of positions must be 9, not 1");
    refuses(soft.set_velocities([[0.0; 3]]), "number of velocities must be 9, not 1");
    refuses(soft.set_velocities((0..9).map(|at| [if at == 4 { f64::NAN } else { 1.0 }; 3])), "vertex 4: velocity");
    refuses(soft.follow_bones(&[Pose::identity()]), "has no skin");
    refuses(soft.edit_properties(|it| it.radius = 0.0), "radius");
    assert_eq!(world.digest(), digest);
}

#[test]
fn wild_numbers_that_are_accepted_leave_a_finite_world_that_can_be_saved() {
    use heft3d_replay::Save;
    for seed in 0..60 {
        let (mut random, mut world) = (Random::new(seed), SoftWorld::default());
        let mut pick = |choices: &[f64]| choices[random.below(choices.len() as u64) as usize];
        let (size, density, stiffness) = (pick(&[1e-3, 1.0, 900.0]), pick(&[1e-6, 1.0, 1e6]), pick(&[1.0, 1e4, 1e12]));
        let (desc, stuff): (_, Stuff) = match seed % 4 {
            0 => (
                sheet(size, 4).tethers(1.0),
                Fabric::default().density(density).stiffness(stiffness).tears_at(0.5).into(),
            ),
            1 => (
                rope([0.0; 3], [size, 0.0, 0.0], 6),
                Cord::default().density(density).stretch(stiffness).bend(pick(&[0.0, 1e12])).into(),
            ),
            2 => (jelly(size, 2), Elastic::default().density(density).youngs_modulus(stiffness).into()),
            _ => (
                SoftDesc::new(SoftShape::ball(size, 1).unwrap()).pressure(pick(&[-1e12, 1e12])),
                Fabric::default().density(density).into(),
            ),
        };
        let soft =
            world.add_soft(desc.made_of(stuff).self_collision(true).radius(pick(&[1e-4, 10.0])).pin([0])).unwrap();
        world.add_attachment(AttachmentDesc::to_body(soft, 2, 0_u64)).unwrap();
        let mut body = BodyProxy::default();
        (body.inverse_mass, body.linear_velocity.x) = (pick(&[0.0, 1e12]), pick(&[0.0, 1e4]));
        let scene =
            floor().body(body, [0.0; 3]).obstacle(Obstacle::new(1, Shape::cone(2.0, 1.0), Pose::identity()).on(0));
        for _ in 0..10 {
            world.soft_mut(soft).unwrap().move_pin(1, Vector::x() * pick(&[0.0, 1.0, 1e9])).unwrap();
            world.soft_mut(soft).unwrap().apply_impulse_at(3, Vector::y() * pick(&[0.0, -1e12])).unwrap();
            world.step_in(&scene).unwrap();
            assert!(world.soft(soft).unwrap().positions().all(|at| at.norm().is_finite()), "{seed}");
        }
        assert_eq!(Save::of(&world).unwrap().load::<SoftWorld>().unwrap().world.digest(), world.digest(), "{seed}");
    }
}

#[test]
fn a_body_that_would_leave_the_bounds_is_set_aside_once_until_it_is_put_back() {
    let (mut world, edge) = (weightless(), heft3d_math::check::MAX_COORDINATE - 30.0);
    let stray = rope([0.0; 3], [0.0, 1.0, 0.0], 2).at([edge, 0.0, 0.0]).velocity([900.0, 0.0, 0.0]).air(0.0, 0.0);
    let (stray, mut kinds) = (world.add_soft(stray).unwrap(), Vec::new());
    for _ in 0..60 {
        world.step();
        kinds.extend(world.events().iter().map(|event| event.kind));
    }
    assert_eq!(kinds, [EventKind::SetAside]);

    // It neither holds nor stops another.
    let other =
        world.add_soft(sheet(1.0, 2).at([edge + 14.0, 0.5, 0.0]).velocity([1.0, 0.0, 0.0]).air(0.0, 0.0)).unwrap();
    world.add_attachment(AttachmentDesc::to_soft(other, 0, stray, 0).collide(true)).unwrap();
    let mut world = heft3d_replay::Save::of(&world).unwrap().load::<SoftWorld>().unwrap().world;
    run(&mut world, &Surroundings::default(), 90);
    assert_near(world.soft(other).unwrap().linear_velocity().x, 1.0, 1e-3);
    assert!(world.soft(stray).unwrap().is_set_aside());
    assert_near(world.soft(stray).unwrap().position(0).unwrap().x, edge + 15.0, 1e-3);

    world.remove_soft(other).unwrap();
    world.soft_mut(stray).unwrap().set_velocity([-60.0, 0.0, 0.0]).unwrap();
    world.step();
    assert!(!world.soft(stray).unwrap().is_set_aside());
    assert_near(world.soft(stray).unwrap().position(0).unwrap().x, edge + 14.0, 1e-3);
}
