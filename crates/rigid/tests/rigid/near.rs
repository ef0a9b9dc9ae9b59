//! Pairs that are passed over while they are apart are still met in time, however their bodies come together.

use crate::*;
use heft3d_math::lanes::Real;
use heft3d_math::{pose, rotation_about};
use heft3d_rigid::BodyKind;

/// Two long bars side by side on a slant, so that their boxes and balls overlap though they are 21 cm apart.
fn bars(kind: BodyKind) -> (RigidWorld, [BodyId; 2]) {
    let mut world = weightless();
    let bodies = [(kind, 0.0), (BodyKind::Dynamic, 0.58)].map(|(kind, x)| {
        let body = BodyDesc::new(kind).at([x, 0.0, 0.0]).rotated(rotation_about(Vector::y(), 0.785));
        world.add_body(body.collider(Shape::cuboid([0.2, 0.2, 3.0]))).unwrap()
    });
    run(&mut world, 5);
    assert_eq!((world.counts().pairs, world.counts().contacts), (1, 0));
    (world, bodies)
}

#[test]
fn an_edit_that_closes_the_gap_makes_a_contact_in_the_next_step() -> Checked {
    let edits: [fn(&mut RigidWorld, BodyId) -> Checked; 4] = [
        |world, body| world.body_mut(body)?.set_pose(pose([0.3, 0.0, 0.0], rotation_about(Vector::y(), 0.785))),
        |world, body| world.body_mut(body)?.set_pose(pose([0.0; 3], rotation_about(Vector::y(), 1.0))),
        |world, body| {
            world.edit_collider(collider_of(world, body), |desc| desc.shape = Shape::cuboid([0.63, 0.2, 3.0]))
        },
        |world, body| {
            let (kind, at) = (world.body(body)?.kind(), world.body(body)?.rotation());
            world.body_mut(body)?.set_pose(pose([0.3, 0.0, 0.0], at))?;
            world.body_mut(body)?.set_kind(if kind == BodyKind::Fixed { BodyKind::Dynamic } else { BodyKind::Fixed })
        },
    ];
    for kind in [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic] {
        for (number, edit) in edits.into_iter().enumerate() {
            let (mut world, [first, _]) = bars(kind);
            edit(&mut world, first)?;
            world.step();
            assert_eq!(world.counts().contacts, 1, "{kind:?}, edit {number}");
        }
    }
    Ok(())
}

#[test]
fn a_body_that_creeps_or_turns_across_the_gap_never_sinks_in() -> Checked {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        for (speed, spin) in [(0.1, 0.0), (0.0, 0.05)] {
            let (mut world, [first, second]) = bars(kind);
            world.body_mut(first)?.set_linear_velocity([speed, 0.0, 0.0])?;
            world.body_mut(first)?.set_angular_velocity([0.0, spin, 0.0])?;
            let (shape, mut least) = (Shape::cuboid([0.2, 0.2, 3.0]), f64::MAX);
            for _ in 0..300 {
                world.step();
                let between = world.body(first)?.pose().inv_mul(&world.body(second)?.pose());
                least = heft3d_geometry::proximity(&shape, &shape, &between, 1.0).unwrap().distance.lesser(least);
            }
            assert_near(least, 0.0, 1e-3);
        }
    }
    Ok(())
}
