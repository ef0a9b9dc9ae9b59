//! The parts from which joints are built. Each measures something between two frames, and how it changes as they move.

use heft3d_math::lanes::Real;
use heft3d_math::nalgebra::Vector6;
use heft3d_math::{Pose, Vector, portable, spin_of};
use heft3d_state::Record;
use std::f64::consts::TAU;

/// Twist has no meaning where two axes are opposed. It fades out once their sum is shorter than this: at a swing of
/// 154°.
pub const POLE: f64 = 0.45;

/// Swing and twist have no meaning where the x axes are opposed. This bounds their gradients as they get there.
const LEAST_ALIGNMENT: f64 = 0.05;

/// A linear and an angular part: a body's velocity, or an impulse with its moment about the centre of mass.
pub type Six = Vector6<f64>;

#[inline]
pub fn six(linear: Vector, angular: Vector) -> Six {
    Six::new(linear.x, linear.y, linear.z, angular.x, angular.y, angular.z)
}

#[inline]
pub fn halves(six: &Six) -> [Vector; 2] {
    [Vector::new(six[0], six[1], six[2]), Vector::new(six[3], six[4], six[5])]
}

/// How fast a measure changes with each end's velocity; also what a unit impulse along it does to each.
#[derive(Clone, Copy, Default)]
pub struct Gradient(pub [Six; 2]);

impl Gradient {
    /// The speed of the second end against the first along `direction`, at the ends of `arms`.
    #[inline]
    pub fn along(direction: Vector, [a, b]: [Vector; 2]) -> Self {
        Self([-six(direction, a.cross(&direction)), six(direction, b.cross(&direction))])
    }

    /// Its spin against the first about `axis`.
    #[inline]
    pub fn about(axis: Vector) -> Self {
        Self([six(Vector::zeros(), -axis), six(Vector::zeros(), axis)])
    }

    #[inline]
    pub fn speed(&self, [a, b]: [&Six; 2]) -> f64 {
        self.0[0].dot(a) + self.0[1].dot(b)
    }

    /// This and `factor` times `other`.
    #[inline]
    pub fn plus(self, factor: f64, other: &Self) -> Self {
        Self([self.0[0] + other.0[0] * factor, self.0[1] + other.0[1] * factor])
    }

    #[inline]
    pub fn reversed(self) -> Self {
        Self([-self.0[0], -self.0[1]])
    }
}

#[derive(Clone, Copy, Default)]
pub struct Gauge {
    pub value: f64,
    pub gradient: Gradient,
}

impl Gauge {
    /// The same angle, with the whole turns that bring it nearest to `last`, which it then replaces.
    pub fn wound(mut self, last: &mut f64) -> Self {
        self.value += TAU * ((*last - self.value) / TAU).round();
        *last = self.value;
        self
    }
}

/// What the poses of a joint's bodies do not tell.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct Tally {
    /// The last angle of the axis that counts whole turns.
    pub turn: f64,
    /// The same for a wheel's steering.
    pub steer: f64,
    /// The way along a path, or how far teeth are out of mesh.
    pub place: f64,
}

/// Where a joint's two frames are, in the world.
#[derive(Clone, Copy)]
pub struct Posture {
    pub frames: [Pose; 2],
    /// The frames when it was last measured.
    pub before: [Pose; 2],
    /// The bodies' centres of mass.
    pub centres: [Vector; 2],
}

impl Posture {
    pub fn origin(&self, end: usize) -> Vector {
        self.frames[end].translation.vector
    }

    pub fn axes(&self, end: usize) -> [Vector; 3] {
        self.frames[end].rotation.to_rotation_matrix().into_inner().data.0.map(Vector::from)
    }

    pub fn x_axis(&self, end: usize) -> Vector {
        self.frames[end].rotation * Vector::x()
    }

    /// From the first origin to the second.
    pub fn gap(&self) -> Vector {
        self.origin(1) - self.origin(0)
    }

    /// From each centre of mass to its own frame.
    pub fn arms(&self) -> [Vector; 2] {
        [self.origin(0) - self.centres[0], self.origin(1) - self.centres[1]]
    }

    /// From each centre of mass to the frame of one end.
    pub fn arms_to(&self, end: usize) -> [Vector; 2] {
        self.centres.map(|centre| self.origin(end) - centre)
    }

    /// How an end has turned since it was last measured.
    pub fn stride(&self, end: usize) -> Vector {
        spin_of(&(self.frames[end].rotation * self.before[end].rotation.inverse()))
    }

    /// The gap along the world's axes.
    pub fn point(&self) -> [Gauge; 3] {
        let (gap, arms) = (self.gap(), self.arms());
        [0, 1, 2].map(|axis| Gauge { value: gap[axis], gradient: Gradient::along(Vector::ith(axis, 1.0), arms) })
    }

    /// The gap along the first frame's axes. Those are its rails, so both bodies are pushed where the second sits.
    pub fn travel(&self) -> [Gauge; 3] {
        let (gap, arms) = (self.gap(), self.arms_to(1));
        self.axes(0).map(|axis| Gauge { value: gap.dot(&axis), gradient: Gradient::along(axis, arms) })
    }

    /// The whole turn from the first frame to the second, about the world's axes. It serves near zero.
    pub fn misalignment(&self) -> [Gauge; 3] {
        let spin = spin_of(&(self.frames[1].rotation * self.frames[0].rotation.inverse()));
        [0, 1, 2].map(|axis| Gauge { value: spin[axis], gradient: Gradient::about(Vector::ith(axis, 1.0)) })
    }

    /// The twist about x, within ±π, and then the parts along y and z of the swing that takes one x axis to the other.
    pub fn twist_and_swing(&self) -> [Gauge; 3] {
        let (turn, [x, y, z], other) =
            (self.frames[0].rotation.inverse() * self.frames[1].rotation, self.axes(0), self.x_axis(1));
        let (cross, cosine) = (x.cross(&other), x.dot(&other));
        let twist = Gauge {
            value: 2.0 * portable::atan2(turn.i * 1.0_f64.copysign(turn.w), turn.w.abs()),
            gradient: Gradient::about((x + other) / (1.0 + cosine).greater(LEAST_ALIGNMENT)),
        };

        let sine = cross.norm();
        let (angle, normal) = (portable::atan2(sine, cosine), if sine > 1e-9 { cross / sine } else { y });
        let stretch = if cosine < 0.0 {
            angle / sine.greater(LEAST_ALIGNMENT)
        } else if sine > 1e-9 {
            angle / sine
        } else {
            1.0
        };
        let (aside, round) = (x.cross(&normal), other.cross(&normal) * stretch);
        let swing = |axis: Vector| Gauge {
            value: angle * normal.dot(&axis),
            gradient: Gradient::about(normal * normal.dot(&axis) + round * aside.dot(&axis)),
        };
        [twist, swing(y), swing(z)]
    }

    /// A twist that goes to zero within [`POLE`], so that it is smooth there.
    pub fn fade(&self, twist: Gauge) -> Gauge {
        let (x, other) = (self.x_axis(0), self.x_axis(1));
        let way = (x + other).norm();
        if way >= POLE {
            return twist;
        }
        let axis = ((x + other) * 2.0 - x.cross(&other) * twist.value) * (way.inverse_or_zero() / POLE);
        Gauge { value: twist.value * way / POLE, gradient: Gradient::about(axis) }
    }

    /// The same as [`twist_and_swing`](Self::twist_and_swing), with a twist that counts whole turns.
    pub fn turn_and_swing(&self, tally: &mut Tally) -> [Gauge; 3] {
        let [twist, y, z] = self.twist_and_swing();
        [twist.wound(&mut tally.turn), y, z]
    }
}

/// A gauge for each [`JointAxis`](super::JointAxis).
#[derive(Clone, Copy, Default)]
pub struct Reading {
    pub gauges: [Gauge; 6],
    /// By how many radians its force swings round for each metre that an end moves aside.
    pub bend: f64,
}

impl Reading {
    pub fn new([x, y, z]: [Gauge; 3], [i, j, k]: [Gauge; 3]) -> Self {
        Self { gauges: [x, y, z, i, j, k], bend: 0.0 }
    }

    /// Of a joint that measures one thing.
    pub fn single(value: f64, gradient: Gradient, bend: f64) -> Self {
        let mut reading = Self { bend, ..Self::default() };
        reading.gauges[0] = Gauge { value, gradient };
        reading
    }
}

#[test]
fn the_gradients_of_twist_and_swing_are_their_derivatives() {
    use heft3d_math::{pose, rotation_by};
    let at = |spin: Vector| {
        let turns = [Vector::new(0.3, -0.8, 0.5), Vector::new(-1.1, 0.4, 0.9)].map(|turn| rotation_by(&turn));
        let frames = [pose([0.0; 3], turns[0]), pose([0.0; 3], rotation_by(&spin) * turns[1])];
        Posture { frames, before: frames, centres: Default::default() }.twist_and_swing()
    };
    let spin = Vector::new(0.2, 0.7, -0.4);
    for (before, after) in at(Vector::zeros()).into_iter().zip(at(spin * 1e-7)) {
        let speed = before.gradient.speed([&Six::zeros(), &six(Vector::zeros(), spin)]);
        assert!(((after.value - before.value) / 1e-7 - speed).abs() < 1e-5);
    }
}
