//! A joint in a mechanism, and the rows that its axes need.

use super::forest::Bulk;
use super::node::Node;
use super::scribe::{ANY, PUSH, Scribe};
use crate::joint::JointAxis::{TurnX, TurnY, TurnZ};
use crate::joint::{Cone, Gauge, Gradient, Joint, Posture, Reading, Role, Six, Tally, halves};
use crate::solver::{Step, Variant};
use crate::{Aim, Freedom, Give, JointAxis, JointKind, Limits, Spring};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Matrix, Pose, Vector, portable, spin_of};
use heft3d_state::Record;
use std::ops::Range;

/// A limit weighs this many times more than a servo that presses on it.
const OUTWEIGH: f64 = 100.0;
/// A limit stiffens by no more than e to this power.
const MOST_STIFFENING: f64 = 40.0;

/// What a joint that is solved directly carries from step to step.
#[derive(Clone, Copy, Default, Record)]
pub struct Recall {
    #[model]
    pub tally: Tally,
    /// The force on its second end in the last substep, and the torque about that end's frame.
    #[history]
    pub load: [Vec3; 2],
}

#[derive(Clone, Default)]
pub struct Member {
    pub key: u32,
    /// Among its group's direct joints.
    pub index: u32,
    /// Slots, until it is assembled.
    pub nodes: [u32; 2],
    /// In each node's own frame.
    pub frames: [Pose; 2],
    /// The frames in the world, when it was last laid.
    pub placed: [Pose; 2],
    pub tally: Tally,
    /// Its main axis, when it was last laid.
    pub main: Gauge,
    pub rows: Range<usize>,
    /// Whether what it locks is built into its second node's motion.
    pub linked: bool,
    pub swept: bool,
    pub broken: bool,
    pub strength: [f64; 2],
    /// The mass on each side, and its inertia about the joint; zero for a side that cannot move.
    pub sides: [(f64, Matrix); 2],
    /// From each centre of mass to where it is pushed.
    pub arms: [Vector; 2],
    pub bend: f64,
    /// The weight with which it opposes turning, between two bodies that are too light for their load.
    pub viscosity: f64,
    /// What it has done to each node in this substep,
    pub impulses: [Six; 2],
    /// and the part of that from before the nodes moved.
    pub solved: [Six; 2],
    /// The work that a kinematic base has done through it, before and after they moved.
    pub carried: [f64; 2],
}

impl Member {
    pub fn posture(&self, nodes: [&Node; 2]) -> Posture {
        let frames = [nodes[0].pose * self.frames[0], nodes[1].pose * self.frames[1]];
        Posture { frames, before: self.placed, centres: nodes.map(|node| node.centre) }
    }

    /// Notes what is on each side. `origin` is that of the bulks.
    pub fn weigh(&mut self, kind: &JointKind, sides: [Option<Bulk>; 2], origin: &Vector) {
        let pivot = kind.carries().then(|| self.placed[1].translation.vector - origin);
        self.sides = sides.map(|side| {
            side.map_or_else(Default::default, |side| (side.mass, side.about(&pivot.unwrap_or(side.centre()))))
        });
    }

    /// The stiffness and damping of a spring along a gradient.
    fn tune(&self, spring: Spring, gradient: &Gradient, turns: bool) -> [f64; 2] {
        let lightness = |(&(mass, inertia), part): (&(f64, Matrix), &Six)| match halves(part) {
            [_, axis] if turns => axis.norm_squared() * axis.dot(&(inertia * axis)).inverse_or_zero(),
            [direction, _] => direction.norm_squared() * mass.inverse_or_zero(),
        };
        spring.on(|| self.sides.iter().zip(&gradient.0).map(lightness).sum::<f64>().inverse_or_zero())
    }

    /// Writes its rows for where its nodes are now.
    pub fn lay(&mut self, joint: &Joint, scribe: &mut Scribe<'_>) -> Posture {
        let (kind, trim, posture) = (&joint.kind, joint.trim(), self.posture(scribe.ends()));
        let reading = kind.read(trim, &posture, &mut self.tally);
        self.arms = if kind.slides() { posture.arms_to(1) } else { posture.arms() };
        (self.placed, self.bend) = (posture.frames, reading.bend);
        self.main = reading.gauges[kind.main_axis() as usize];

        let ball = *kind == JointKind::Ball;
        let even_friction = Some(trim.on(TurnX).friction).filter(|&friction| {
            ball && friction > 0.0 && [TurnY, TurnZ].map(|axis| trim.on(axis).friction) == [friction; 2]
        });
        let mut pressing = trim.aim.map_or(0.0, |aim| self.lay_aim(aim, &posture, scribe));
        for (axis, role) in JointAxis::ALL.into_iter().zip(kind.roles()) {
            if role == Role::Locked && !self.linked {
                scribe.lock(reading.gauges[axis as usize], 0.0);
            }
        }
        let built_in = |axis: JointAxis| self.linked && *kind == JointKind::SixAxis && !axis.is_turn();
        for &(axis, mut freedom) in trim.axes.iter().filter(|&&(axis, _)| !built_in(axis)) {
            let (gauge, drive) = (reading.gauges[axis as usize], kind.drive(axis, &posture, &reading));
            freedom.limits = kind.binding(freedom.limits);
            freedom.friction = even_friction.map_or(freedom.friction, |_| 0.0);
            pressing += self.lay_drives(&freedom, axis, gauge, drive, scribe);
            // An ellipse alone is a poor guide across a narrow cone, so hard limits also hold as a box.
            if !(ball && axis != TurnX && (freedom.give != Give::Hard || Cone::of(trim).round().is_some())) {
                self.lay_limits(freedom.limits, freedom.give, axis.is_turn(), gauge, pressing, scribe);
            }
        }
        self.lay_limits(kind.ends(), Give::Hard, false, reading.gauges[0], pressing, scribe);
        if ball {
            self.lay_cone(joint, &reading, pressing, scribe);
        }
        if let Some(friction) = even_friction {
            scribe.pace(posture.axes(1).map(Gradient::about), [0.0; 3], friction);
        }
        posture
    }

    /// Gives the weight of its servo.
    fn lay_drives(
        &self,
        freedom: &Freedom,
        axis: JointAxis,
        gauge: Gauge,
        drive: Gradient,
        scribe: &mut Scribe<'_>,
    ) -> f64 {
        if let Some(motor) = freedom.motor {
            // It asks for no more than its limits allow, so that the two never fight.
            let Limits { low, high } = if freedom.give == Give::Hard { freedom.limits } else { Limits::FREE };
            let [back, on] = [gauge.value - low, high - gauge.value].map(|room| room.greater(0.0) / scribe.h());
            scribe.pace([drive], [motor.speed.within(-back, on)], motor.max_force);
        }
        if freedom.friction > 0.0 {
            scribe.pace([drive], [0.0], freedom.friction);
        }
        if freedom.damping > 0.0 {
            scribe.spring([Gauge { value: 0.0, gradient: drive }], [0.0, freedom.damping], ANY);
        }
        freedom.servo.map_or(0.0, |servo| {
            let spring = self.tune(servo.spring, &gauge.gradient, axis.is_turn());
            let error = Gauge { value: gauge.value - servo.target, ..gauge };
            scribe.moving_spring([error], spring, servo.speed, [-servo.max_force, servo.max_force])
        })
    }

    fn lay_aim(&self, Aim { rotation, spring, max_torque }: Aim, posture: &Posture, scribe: &mut Scribe<'_>) -> f64 {
        let error = spin_of(&(posture.frames[1].rotation * (posture.frames[0].rotation * rotation).inverse()));
        let errors = posture.axes(1).map(|axis| Gauge { value: error.dot(&axis), gradient: Gradient::about(axis) });
        let springs = errors.iter().map(|error| self.tune(spring, &error.gradient, true));
        let stiffest =
            springs.fold([0.0; 2], |[k, c], [stiffness, damping]| [stiffness.greater(k), damping.greater(c)]);
        scribe.spring(errors, stiffest, [-max_torque, max_torque])
    }

    fn lay_cone(&self, joint: &Joint, reading: &Reading, pressing: f64, scribe: &mut Scribe<'_>) {
        let (cone, [.., y, z]) = (Cone::of(joint.trim()), &reading.gauges);
        let give = [TurnY, TurnZ].map(|axis| joint.trim().on(axis).give).into_iter().find(|&give| give != Give::Hard);
        match cone.round() {
            Some(f64::INFINITY) => {}
            Some(0.0) => [y, z].into_iter().for_each(|&swing| {
                self.lay_limits(Freedom::LOCKED.limits, give.unwrap_or(Give::Hard), true, swing, pressing, scribe)
            }),
            _ => self.lay_stop(give.unwrap_or(Give::Hard), true, cone.room([y, z]), pressing, scribe),
        }
    }

    fn lay_limits(
        &self,
        limits: Limits,
        give: Give,
        turns: bool,
        gauge: Gauge,
        pressing: f64,
        scribe: &mut Scribe<'_>,
    ) {
        let above = Gauge { value: gauge.value - limits.low, ..gauge };
        if limits.low == limits.high {
            return match self.yielding(give, turns, above) {
                Some(spring) => drop(scribe.spring([above], spring, ANY)),
                None => scribe.lock(above, OUTWEIGH * pressing),
            };
        }
        let below = Gauge { value: limits.high - gauge.value, gradient: gauge.gradient.reversed() };
        for (limit, room) in [(limits.low, above), (limits.high, below)] {
            if limit.is_finite() {
                self.lay_stop(give, turns, room, pressing, scribe);
            }
        }
    }

    fn lay_stop(&self, give: Give, turns: bool, room: Gauge, pressing: f64, scribe: &mut Scribe<'_>) {
        match self.yielding(give, turns, Gauge { value: room.value.lesser(0.0), ..room }) {
            // A damper would be felt before the limit is reached.
            Some([stiffness, _]) if room.value > 0.0 => drop(scribe.spring([room], [stiffness, 0.0], PUSH)),
            Some(spring) => drop(scribe.spring([room], spring, PUSH)),
            None => scribe.stop(room, OUTWEIGH * pressing),
        }
    }

    /// The spring that a limit is, this far `past` it; `None` if it is hard.
    fn yielding(&self, give: Give, turns: bool, past: Gauge) -> Option<[f64; 2]> {
        match give {
            Give::Hard => None,
            Give::Soft(spring) => Some(self.tune(spring, &past.gradient, turns)),
            Give::Stiffening { spring, distance } => {
                let [stiffness, damping] = self.tune(spring, &past.gradient, turns);
                let power = (past.value.abs() / distance).within(1e-6, MOST_STIFFENING);
                Some([stiffness * (portable::exp(power) - 1.0) / power, damping])
            }
        }
    }

    /// The force on its second end, and the torque about that end's frame.
    pub fn load(&self, h: f64) -> [Vector; 2] {
        let [linear, moment] = halves(&self.impulses[1]);
        [linear / h, (moment - self.arms[1].cross(&linear)) / h]
    }

    /// The greatest share of its strength that it bears.
    pub fn strain(&self, h: f64) -> f64 {
        if self.broken || self.strength == [f64::INFINITY; 2] {
            return 0.0;
        }
        let shares = self.load(h).into_iter().zip(self.strength).map(|(load, most)| load.norm() / most.greater(1e-30));
        shares.fold(0.0, Real::greater)
    }

    pub fn recall(&self, step: &Step<'_>) -> Recall {
        let sound = |number: f64| if number.abs() < 1e30 { number } else { 0.0 };
        let Tally { turn, steer, place } = self.tally;
        // A joint that could be swept keeps no more than its sweep would, so that it loads as it was saved.
        let turn = if step.joint(self.key).variant() == Variant::Direct { turn } else { f64::from(turn as f32) };
        Recall {
            tally: Tally { turn: sound(turn), steer: sound(steer), place: sound(place) },
            load: self.load(step.h.into()).map(|load| Vec3::narrow(&load.map(sound))),
        }
    }
}
