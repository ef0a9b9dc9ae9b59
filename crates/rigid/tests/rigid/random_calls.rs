//! Seeded storms of calls, sensible and wild.

use crate::*;
use heft3d_math::{Random, portable, pose};
use heft3d_rigid::{BodyKind, BodyState, ColliderDesc, Error, EventKind, JointDesc, Medium, Row, Simd, Simulation};
use std::collections::BTreeSet;

struct Caller {
    random: Random,
    /// Whether sizes, speeds and masses span their whole ranges and beyond.
    wild: bool,
}

impl Caller {
    fn magnitude(&mut self, usual: f64) -> f64 {
        let decades = if self.wild && self.random.below(6) == 0 { 9.0 } else { 0.3 };
        usual * portable::pow(10.0, self.random.between(-decades, decades))
    }

    fn vector(&mut self, usual: f64) -> Vector {
        self.random.direction() * self.magnitude(usual)
    }

    fn pick<T: Copy>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let items: Vec<T> = items.collect();
        items.get(self.random.below(items.len() as u64 + 1) as usize).copied()
    }

    fn collider(&mut self) -> ColliderDesc {
        let shape = match self.random.below(8) {
            0 | 1 => Shape::sphere(self.magnitude(0.3)),
            2 | 3 => Shape::capsule(self.magnitude(0.3), self.magnitude(0.2)),
            4 => Shape::hull(&[(); 9].map(|()| self.vector(0.4))).unwrap_or_else(|_| Shape::plane()),
            5 => Shape::mesh(&[(); 4].map(|()| self.vector(2.0)), &[[0, 1, 2], [0, 2, 3]])
                .unwrap_or_else(|_| Shape::plane()),
            _ => Shape::cuboid([(); 3].map(|()| self.magnitude(0.6))),
        };
        let bounce = self.random.below(3) as f64 / 2.0;
        ColliderDesc::new(shape)
            .at(self.vector(0.2))
            .density(self.magnitude(1e3))
            .friction(self.magnitude(0.5))
            .restitution(bounce)
            .sensor(self.random.below(8) == 0)
            .report_contacts(self.random.below(3) == 0)
    }

    fn joint(&mut self, a: Option<BodyId>, b: Option<BodyId>) -> JointDesc {
        let (at, axis, limit) = (self.vector(2.0), self.random.direction(), self.magnitude(0.5));
        let joint = match self.random.below(7) {
            0 => return JointDesc::ball(a, b, at),
            1 => JointDesc::cone(a, b, at, axis, limit),
            2 => JointDesc::hinge(a, b, at, axis),
            3 => JointDesc::slider(a, b, at, axis),
            4 => JointDesc::weld(a, b, at),
            5 => JointDesc::distance(a, b, at, at + axis),
            _ => JointDesc::rows(a, b),
        };
        joint.limits(-limit, limit).collide(self.random.below(2) == 0)
    }

    fn call(&mut self, world: &mut RigidWorld) -> Result<(), Error> {
        let [a, b] = [(); 2].map(|()| self.pick(world.bodies().skip(1).map(|body| body.id())));
        let joint = self.pick(world.joints().map(|joint| joint.id()));
        let collider =
            self.pick(world.bodies().skip(1).flat_map(|body| body.colliders()).map(|collider| collider.id()));
        let place = pose(self.vector(3.0) + Vector::y() * 2.0, self.random.rotation());
        match (self.random.below(21), a, joint, collider) {
            (0..5, ..) => {
                let kind = [BodyKind::Fixed, BodyKind::Kinematic].get(self.random.below(7) as usize).copied();
                world
                    .add_body(BodyDesc::new(kind.unwrap_or(BodyKind::Dynamic)).pose(place).collider(self.collider()))
                    .map(drop)
            }
            (5 | 6, Some(a), ..) => world.remove_body(a),
            (7, Some(a), ..) => world.body_mut(a)?.add_collider(self.collider()).map(drop),
            (8, _, _, Some(collider)) => world.remove_collider(collider),
            (9 | 10, ..) => world.add_joint(self.joint(a, b)).map(drop),
            (11, _, Some(joint), _) => world.remove_joint(joint),
            (12, _, Some(joint), _) => {
                let spring = Row::linear(self.vector(2.0), self.random.direction())
                    .spring(self.magnitude(1e4), self.magnitude(1e3));
                world.set_rows(
                    joint,
                    &[spring, Row::angular(self.random.direction()).speed(self.magnitude(1.0)).grip(0.5)],
                )
            }
            (13, Some(a), ..) => world.body_mut(a)?.set_pose(place),
            (14, Some(a), ..) => world.body_mut(a)?.set_linear_velocity(self.vector(1.0)),
            (15, Some(a), ..) => world.body_mut(a)?.set_angular_velocity(self.vector(2.0)),
            (16, Some(a), ..) => world.body_mut(a)?.apply_impulse_at(self.vector(200.0), self.vector(2.0)),
            (17, Some(a), ..) => world.body_mut(a)?.apply_force(self.vector(1e4)),
            (18, Some(a), ..) => {
                let medium = Medium::default().with_added_mass(self.magnitude(50.0), self.magnitude(1.0));
                world.body_mut(a)?.set_medium(medium.with_drag(self.magnitude(500.0), self.magnitude(50.0)))
            }
            (19, Some(a), ..) => {
                let state = BodyState::new(place, self.vector(1.0), self.vector(1.0), self.random.below(2) == 0);
                world.body_mut(a)?.set_state(state)
            }
            _ => world
                .set_settings(world.settings().rate(self.magnitude(60.0)).substeps(1 + self.random.below(6) as u32)),
        }
    }
}

/// Bursts of calls with lulls between them, in which bodies fall asleep. Gives the number that were accepted.
fn storm_step(world: &mut RigidWorld, seed: u64) -> usize {
    let mut caller = Caller { random: Random::new(seed << 32 | world.steps()), wild: seed % 2 == 1 };
    let calls = if world.steps() % 100 < 25 { 3 } else { 0 };
    let accepted = (0..calls).filter(|_| caller.call(world).is_ok()).count();
    world.step();
    accepted
}

const STEPS: u64 = 400;

#[test]
fn any_calls_leave_every_body_finite_and_replay_from_the_journal_at_another_width() {
    for (seed, simd) in (0..60).zip(Simd::available().collect::<Vec<_>>().into_iter().cycle()) {
        let [mut world, mut replayed] = [on_a_floor().0, on_a_floor().0];
        world.journal().set_recording(true);
        replayed.set_simd(simd);
        let mut accepted = 0;
        for step in 0..STEPS {
            accepted += storm_step(&mut world, seed);
            for entry in world.journal().drain() {
                replayed.apply(entry.command).unwrap();
            }
            replayed.step();
            assert_eq!(replayed.digest(), world.digest(), "seed {seed}, step {step}, {simd}");
            for body in world.bodies() {
                let sum = body.position().sum() + body.rotation().coords.sum() + body.linear_velocity().sum();
                assert!((sum + body.angular_velocity().sum()).is_finite(), "seed {seed}, step {step}");
            }
        }
        assert!(accepted > 150);
    }
}

#[test]
fn a_wrong_branch_leaves_no_trace_after_a_rewind() {
    for seed in 0..10 {
        let [mut straight, mut world] = [on_a_floor().0, on_a_floor().0];
        let mut checkpoint = world.checkpoint();
        for step in 0..STEPS {
            checkpoint.retake(&world);
            (0..4).for_each(|_| _ = storm_step(&mut world, seed + 1000));
            world.rewind(&checkpoint).unwrap();
            assert_eq!(storm_step(&mut world, seed), storm_step(&mut straight, seed));
            assert_eq!(world.digest(), straight.digest(), "seed {seed}, step {step}");
        }
    }
}

#[test]
fn removing_every_body_leaves_nothing_behind() {
    for seed in 0..10 {
        let (mut world, _) = on_a_floor();
        (0..STEPS).for_each(|_| _ = storm_step(&mut world, seed));
        let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
        bodies.into_iter().for_each(|body| world.remove_body(body).unwrap());
        world.step();
        assert_eq!(world.counts(), RigidWorld::default().counts());
    }
}

#[test]
fn every_beginning_has_one_end() {
    let mut beginnings = 0;
    for seed in 0..30 {
        let ((mut world, _), mut open) = (on_a_floor(), BTreeSet::new());
        for step in 0..=STEPS {
            if step == STEPS {
                let bodies: Vec<_> = world.bodies().map(|body| body.id()).collect();
                bodies.into_iter().for_each(|body| world.remove_body(body).unwrap());
                world.step();
            } else {
                storm_step(&mut world, seed);
            }
            for event in world.events() {
                let sound = match event.kind {
                    EventKind::ContactBegan(touch, _) | EventKind::SensorEntered(touch) => {
                        beginnings += 1;
                        open.insert(touch.colliders)
                    }
                    EventKind::ContactEnded(touch) | EventKind::SensorExited(touch) => open.remove(&touch.colliders),
                    _ => true,
                };
                assert!(sound, "seed {seed}: {event:?}");
            }
        }
        assert!(open.is_empty(), "seed {seed}");
    }
    assert!(beginnings > 1000);
}

#[cfg(feature = "replay")]
#[test]
fn a_world_that_is_saved_and_loaded_all_the_time_goes_on_to_the_same_bits() {
    for seed in 0..20 {
        let [mut straight, mut world] = [on_a_floor().0, on_a_floor().0];
        for step in 0..STEPS {
            if step % 7 == 0 {
                let loaded = heft3d_replay::Save::of(&world).unwrap().load();
                world = loaded.unwrap_or_else(|error| panic!("seed {seed}, step {step}: {error}")).world;
            }
            assert_eq!(storm_step(&mut world, seed), storm_step(&mut straight, seed));
            assert_eq!(
                (world.digest(), world.events()),
                (straight.digest(), straight.events()),
                "seed {seed}, step {step}"
            );
        }
    }
}
