//! Seeded storms of calls, sensible and wild.

use crate::*;
use heft3d_math::{Random, portable, pose};
use heft3d_rigid::*;
use std::collections::BTreeSet;

struct Caller {
    random: Random,
    /// Whether sizes, speeds and masses span their whole ranges and beyond.
    wild: bool,
}

impl Caller {
    fn magnitude(&mut self, usual: f64) -> f64 {
        if self.wild && self.random.below(100) == 0 {
            return [f64::NAN, f64::INFINITY, 0.0, -usual, f64::MAX, f64::MIN_POSITIVE][self.random.below(6) as usize];
        }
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

    fn one_in(&mut self, count: u64) -> bool {
        self.random.below(count) == 0
    }

    fn shape(&mut self) -> Shape {
        let [a, b, c] = [(); 3].map(|()| self.magnitude(0.3));
        match self.random.below(14) {
            8 => Shape::cylinder(2.0 * a, b),
            9 => Shape::tapered_cylinder(2.0 * a, b, if self.one_in(2) { 0.0 } else { c }),
            10 => Shape::tapered_capsule(2.0 * a + (b + c), b, c),
            11 => self.shape().rounded(0.2 * a).unwrap_or_else(|_| Shape::plane()),
            12 => Shape::compound([(); 3].map(|()| Part::new(self.shape()).at(self.vector(0.4))))
                .unwrap_or_else(|_| Shape::plane()),
            13 => HeightField::new([4, 4], [3.0 * a, 3.0 * b], &[(); 16].map(|()| self.magnitude(0.3) as f32))
                .map_or(Shape::plane(), Shape::from),
            0 | 1 => Shape::sphere(self.magnitude(0.3)),
            2 | 3 => {
                let [half, radius] = [0.3, 0.2].map(|usual| self.magnitude(usual));
                Shape::capsule(2.0 * (half + radius), radius)
            }
            4 => Shape::hull(&[(); 9].map(|()| self.vector(0.4))).unwrap_or_else(|_| Shape::plane()),
            5 => Shape::mesh(&[(); 4].map(|()| self.vector(2.0)), &[[0, 1, 2], [0, 2, 3]])
                .unwrap_or_else(|_| Shape::plane()),
            _ => Shape::cuboid([(); 3].map(|()| self.magnitude(0.6))),
        }
    }

    fn surface(&mut self) -> Surface {
        let surface = Surface::of(MaterialId(self.random.below(3) as u32));
        match self.random.below(8) {
            0 => surface.static_friction(self.magnitude(0.9)).friction_rule(Combine::Product),
            1 => surface.rolling_resistance(self.magnitude(0.1)),
            2 => surface.softness(self.magnitude(0.01)),
            3 => surface.loss_factor(self.magnitude(0.3)).bounce_threshold(self.magnitude(0.5)),
            _ => Surface::default(),
        }
    }

    fn behave(&mut self, behaviour: &mut Behaviour) {
        match self.random.below(12) {
            0 => behaviour.gravity_scale = self.magnitude(1.0),
            1 => (behaviour.linear_damping, behaviour.angular_damping) = (self.magnitude(1.0), self.magnitude(1.0)),
            2 => behaviour.drag_coefficient = self.magnitude(1.0),
            3 => {
                behaviour.locks =
                    Locks { linear: [(); 3].map(|()| self.one_in(3)), angular: [(); 3].map(|()| self.one_in(2)) }
            }
            4 => (behaviour.max_speed, behaviour.max_spin) = (self.magnitude(3.0), self.magnitude(3.0)),
            5 => (behaviour.bullet, behaviour.fast_spin) = (true, self.one_in(2)),
            6 => (behaviour.report_moves, behaviour.sleep_speed) = (true, self.magnitude(0.1)),
            _ => *behaviour = Behaviour::default(),
        }
    }

    fn field(&mut self) -> Field {
        match self.random.below(3) {
            0 => Attractor::new(self.vector(3.0), self.magnitude(2.0), self.magnitude(1.0))
                .falloff(Falloff::Linear, self.magnitude(4.0))
                .into(),
            1 => Zone::new(self.shape(), self.vector(5.0)).at(self.vector(2.0)).replacing(0).into(),
            _ => Field::law([self.magnitude(1.0)]),
        }
    }

    /// The calls that change what is already there, and the questions.
    fn edit(
        &mut self,
        world: &mut RigidWorld,
        [a, b]: [Option<BodyId>; 2],
        collider: Option<ColliderId>,
    ) -> Result<(), Error> {
        let (field, place) =
            (self.pick(world.fields().map(|(id, _)| id)), pose(self.vector(3.0), self.random.rotation()));
        match (self.random.below(22), a, b, collider, field) {
            (0 | 1, Some(a), ..) => world.body_mut(a)?.set_kind(
                [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Dynamic, BodyKind::Dynamic]
                    [self.random.below(4) as usize],
            ),
            (2 | 3, Some(a), ..) => world.body_mut(a)?.set_enabled(!self.one_in(3)),
            (4, Some(a), ..) => world.body_mut(a)?.edit_behaviour(|behaviour| self.behave(behaviour)),
            (5, Some(a), ..) => world.body_mut(a)?.set_mass(Mass::Total(self.magnitude(100.0))),
            (6, Some(a), ..) => world.body_mut(a)?.sleep(),
            (7, Some(a), ..) => world.body_mut(a)?.move_to(place),
            (8, Some(a), ..) => world.body_mut(a)?.spring_to(place, self.magnitude(1.0), self.magnitude(1.0)),
            (9, Some(a), ..) => world.body_mut(a)?.ease_to(place, self.magnitude(0.5), Easing::Sine),
            (10, Some(a), Some(b), ..) => world.set_bodies_collide(a, b, self.one_in(3)),
            (11, .., Some(collider), _) => world.edit_collider(collider, |desc| *desc = self.collider()),
            (12, .., Some(collider), _) => world.edit_collider(collider, |desc| desc.surface = self.surface()),
            (13, .., Some(collider), _) => {
                world.edit_height_field(collider, FieldEdit::heights([1, 1], 1, [self.magnitude(2.0) as f32]))
            }
            (14, .., Some(field)) => world.remove_field(field),
            (15, Some(a), .., Some(field)) => world.apply_law(field, |world, memory, loads| {
                memory.push(self.magnitude(1.0));
                loads.force_at(world.body(a).unwrap(), self.vector(1e3), self.vector(1.0));
            }),
            (16, .., Some(field)) => world.set_field(field, self.field()),
            (16, ..) => world.add_field(self.field()).map(drop),
            (17, ..) => {
                world.set_air(Air::default().density(self.magnitude(1.0)).wind(
                    Wind::steady(self.vector(3.0)).gusts(Gusts::new(self.magnitude(2.0), self.magnitude(5.0), 2.0)),
                ))
            }
            (18, ..) => world.shift_origin(self.vector(0.1)),
            (19, ..) => world.set_groups_collide("odd", ["odd", "even"][self.random.below(2) as usize], self.one_in(2)),
            (20, ..) => world.set_measured_pair(
                [MaterialId(1), MaterialId(self.random.below(3) as u32)],
                Some(Measured::new(self.magnitude(0.5))).filter(|_| self.one_in(2)),
            ),
            _ => {
                world.query().cast_shape_all(
                    &self.shape(),
                    place.rotation,
                    Ray::new(self.vector(3.0), self.vector(1.0)),
                )?;
                world.query().overlap_shape(&self.shape(), place)?;
                world.query().closest_point(self.vector(3.0), self.magnitude(3.0)).map(drop)
            }
        }
    }

    fn collider(&mut self) -> ColliderDesc {
        let (mut desc, bounce) = (ColliderDesc::new(self.shape()), self.random.below(3) as f64 / 2.0);
        match self.random.below(16) {
            0 => desc.conveyor = self.vector(1.0),
            1 => desc.one_way = Some(self.random.direction()),
            2 => desc.surfaces = [self.surface(), self.surface()].into(),
            3 => desc.hit_threshold = Some(self.magnitude(1.0)),
            4 | 5 => desc.group = Some(["odd", "even"][self.random.below(2) as usize].into()),
            6 => desc.group_index = self.random.below(3) as i32 - 1,
            _ => {}
        }
        desc.surface(self.surface())
            .at(self.vector(0.2))
            .density(self.magnitude(1e3))
            .friction(self.magnitude(0.5))
            .restitution(bounce)
            .sensor(self.random.below(8) == 0)
            .report_contacts(self.random.below(3) == 0)
    }

    fn spring(&mut self) -> Spring {
        match self.one_in(2) {
            true => Spring::frequency(self.magnitude(2.0), self.magnitude(0.5)),
            false => Spring::stiffness(self.magnitude(1e4), self.magnitude(1e3)),
        }
    }

    fn trim(&mut self, joint: JointDesc) -> JointDesc {
        let (limit, force) = (self.magnitude(0.5), if self.one_in(4) { f64::INFINITY } else { self.magnitude(3e3) });
        match self.random.below(20) {
            0 => joint.motor(self.magnitude(1.0), force),
            1 => joint.servo(self.magnitude(0.5), self.spring(), force),
            2 => joint.friction(force).damping(self.magnitude(100.0)),
            3 => joint.limits(-limit, limit).give(Give::Soft(self.spring())),
            4 => {
                joint.limits(0.0, limit).give(Give::Stiffening { spring: self.spring(), distance: self.magnitude(0.1) })
            }
            5 => joint.aim(self.random.rotation(), self.spring(), force),
            6 => joint.breaks_past(self.magnitude(1e4), force),
            7..11 => joint.articulated(),
            11..16 => joint.limits(-limit, limit),
            _ => joint,
        }
    }

    fn joint(&mut self, a: Option<BodyId>, b: Option<BodyId>) -> Result<JointDesc, Error> {
        let (at, axis, limit) = (self.vector(2.0), self.random.direction(), self.magnitude(0.5));
        let (other, side, frame) = (self.vector(2.0), self.random.direction(), pose(at, self.random.rotation()));
        let joint = match self.random.below(24) {
            0 | 1 => JointDesc::ball(a, b, at),
            2 | 3 => JointDesc::cone(a, b, at, axis, limit),
            4..7 => JointDesc::hinge(a, b, at, axis),
            7 | 8 => JointDesc::slider(a, b, at, axis),
            9 => JointDesc::weld(a, b, at),
            10 => JointDesc::distance(a, b, at, at + axis),
            11 => JointDesc::swing_twist(a, b, at, axis, side).swing(Limits::new(-limit, 0.3), Limits::new(0.0, 1.0)),
            12 => JointDesc::six_axis(a, b, frame).on(JointAxis::ALL[self.random.below(6) as usize], |_| Freedom::FREE),
            13 => JointDesc::wheel(a, b, at, axis, side).suspension(self.spring(), -limit, limit).steer(
                0.3,
                self.spring(),
                1e4,
            ),
            14 => JointDesc::parallel(a, b, axis),
            15 => JointDesc::pose_motor(a, b, frame, self.spring(), self.magnitude(1e4), self.magnitude(1e3)),
            16 => a.zip(b).map(|(a, b)| JointDesc::filter(a, b)).ok_or(Error::SelfJoint)?,
            17 => JointDesc::gear(a, b, (at, axis), (other, side), self.magnitude(1.0)),
            18 => JointDesc::rack(a, b, (at, axis), side, limit),
            19 => JointDesc::pulley(a, b, [at, other], [self.vector(4.0), self.vector(4.0)], self.magnitude(1.0)),
            20 | 21 => {
                let points = [at, other, self.vector(3.0), self.vector(3.0)];
                let spline = if self.one_in(2) { Spline::open(points)? } else { Spline::looped(points)? };
                let alignments = [Alignment::Free, Alignment::Rolls, Alignment::Follows, Alignment::Fixed];
                JointDesc::path(a, b, &spline, at, alignments[self.random.below(4) as usize])
            }
            _ => JointDesc::rows(a, b),
        };
        Ok(self.trim(joint).collide(self.one_in(2)))
    }

    fn call(&mut self, world: &mut RigidWorld) -> Result<(), Error> {
        let [a, b] = [(); 2].map(|()| self.pick(world.bodies().skip(1).map(|body| body.id())));
        let joint = self.pick(world.joints().map(|joint| joint.id()));
        let collider =
            self.pick(world.bodies().skip(1).flat_map(|body| body.colliders()).map(|collider| collider.id()));
        let place = pose(self.vector(3.0) + Vector::y() * 2.0, self.random.rotation());
        match (self.random.below(37), a, joint, collider) {
            (25.., ..) => self.edit(world, [a, b], collider),
            (0..5, ..) => {
                let kind = [BodyKind::Fixed, BodyKind::Kinematic].get(self.random.below(7) as usize).copied();
                let mut desc = BodyDesc::new(kind.unwrap_or(BodyKind::Dynamic)).pose(place).asleep(self.one_in(10));
                self.behave(&mut desc.behaviour);
                world.add_body(desc.collider(self.collider())).map(drop)
            }
            (5 | 6, Some(a), ..) => world.remove_body(a),
            (7, Some(a), ..) => world.body_mut(a)?.add_collider(self.collider()).map(drop),
            (8, _, _, Some(collider)) => world.remove_collider(collider),
            (9 | 10 | 21 | 22, ..) => world.add_joint(self.joint(a, b)?).map(drop),
            (23, _, Some(joint), _) => world.update_joint(joint, |desc| self.trim(desc)),
            (24, Some(a), ..) => {
                let numbers: Vec<f64> = (0..world.articulation(a)?.freedoms()).map(|_| self.magnitude(0.5)).collect();
                if self.one_in(2) {
                    world.set_joint_positions(a, &numbers)
                } else {
                    world.set_joint_velocities(a, &numbers)
                }
            }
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
                let medium = Medium::default().added_mass(self.magnitude(50.0), self.magnitude(1.0));
                world.body_mut(a)?.set_medium(medium.drag(self.magnitude(500.0), self.magnitude(50.0)))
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
    let calls = if world.steps() % 100 < 25 { 5 } else { 0 };
    let accepted = (0..calls).filter(|_| caller.call(world).is_ok()).count();
    world.step();
    accepted
}

const STEPS: u64 = 400;

#[test]
fn any_calls_leave_every_body_finite_and_replay_from_the_journal_at_another_width() {
    for (seed, simd) in (0..24).zip(Simd::available().collect::<Vec<_>>().into_iter().cycle()) {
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
        let fields: Vec<_> = world.fields().map(|(id, _)| id).collect();
        fields.into_iter().for_each(|field| world.remove_field(field).unwrap());
        world.step();
        assert_eq!(world.counts(), RigidWorld::default().counts());
    }
}

#[test]
fn every_beginning_has_one_end() {
    let mut beginnings = 0;
    for seed in 0..24 {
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
    assert!(beginnings > 1000, "{beginnings}");
}

#[cfg(feature = "replay")]
#[test]
fn a_world_that_is_saved_and_loaded_all_the_time_goes_on_to_the_same_bits() {
    for seed in 0..10 {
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

#[cfg(feature = "replay")]
#[test]
fn every_command_comes_back_from_a_replay_file() {
    use heft3d_replay::{LoadOptions, Player, Recorder, Replay, SaveOptions};
    for seed in 0..10 {
        let (mut world, _) = on_a_floor();
        let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap();
        for _ in 0..STEPS {
            storm_step(&mut world, seed);
            recorder.note(&mut world);
        }
        let replay = Replay::from_bytes(recorder.finish(&mut world).unwrap()).unwrap();
        let mut player = Player::<RigidWorld>::new(&replay, &LoadOptions::default()).unwrap();
        assert!(player.verify().unwrap().passed() && player.world().digest() == world.digest(), "seed {seed}");
    }
}
