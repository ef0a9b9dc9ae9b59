//! Joints as files give them, by what limits and drives each axis, and the simplest kinds that they amount to.

use heft3d::Spring;
use heft3d::math::lanes::Real;
use heft3d::rigid::limits::{MAX_COORDINATE, MAX_FACTOR, MAX_LOAD};
use heft3d::rigid::{Freedom, Give, JointDesc, JointFrames, JointKind, Limits};
use std::f64::consts::TAU;

/// Exporters write the largest `f32`, or near it, for a force without end.
const ENDLESS: f64 = 1e30;

pub fn load_limit(load: Option<f64>, unit: f64) -> f64 {
    load.filter(|&load| load < ENDLESS).map_or(f64::INFINITY, |load| load * unit)
}

/// Likewise, an end that nothing could reach is none.
pub fn between(low: f64, high: f64) -> Freedom {
    let end = |end: f64| if end.abs() > MAX_COORDINATE { f64::INFINITY.copysign(end) } else { end };
    Freedom::FREE.limits(end(low), end(high))
}

/// One that is too stiff for the engine's numbers is rigid at any rate.
pub fn spring(stiffness: f64, damping: f64) -> Spring {
    Spring::stiffness(stiffness.lesser(MAX_LOAD), damping.lesser(MAX_LOAD))
}

/// Pushes with stiffness × (target − position) + damping × (speed − its own), in SI units.
pub struct Drive {
    pub target: f64,
    pub speed: f64,
    pub stiffness: f64,
    pub damping: f64,
    pub max_force: f64,
    /// Whether that is an acceleration, and not a force.
    pub accelerates: bool,
}

impl Drive {
    pub fn on(&self, freedom: Freedom) -> Freedom {
        let Self { target, speed, stiffness, damping, max_force, accelerates } = *self;
        if stiffness == 0.0 && damping == 0.0 {
            return freedom;
        }
        // A damper alone is the limit of a spring that is ever slower and more damped. Past a point, only their ratio tells.
        let share = (MAX_FACTOR / damping).lesser(1.0);
        let rate = (share * stiffness).sqrt().greater(share * damping / MAX_FACTOR).lesser(MAX_FACTOR);
        let by_mass = Spring::frequency(rate / TAU, (0.5 * share * damping / rate).lesser(MAX_FACTOR));
        let spring = if accelerates { by_mass } else { spring(stiffness, damping) };
        freedom.moving_servo(if stiffness == 0.0 { 0.0 } else { target }, speed, spring, max_force)
    }
}

/// The same, for a coordinate of the other sign.
pub fn reversed(freedom: Freedom) -> Freedom {
    let turned = freedom.limits(0.0 - freedom.limits.high, 0.0 - freedom.limits.low);
    freedom.servo.map_or(turned, |it| turned.moving_servo(0.0 - it.target, 0.0 - it.speed, it.spring, it.max_force))
}

/// A joint with no ends yet, and which of the file's axes is its x. The file's next axis is its y.
pub struct Coupling {
    pub desc: JointDesc,
    pub axis: usize,
}

impl Coupling {
    pub fn new(kind: JointKind, axis: usize) -> Self {
        Self { desc: JointDesc::new(None, None, kind, JointFrames::Local(Default::default())), axis }
    }

    /// Of a kind with one free axis.
    pub fn single(kind: JointKind, axis: usize, freedom: Freedom) -> Self {
        let (main, bare) = (kind.main_axis(), Self::new(kind, axis));
        Self { desc: bare.desc.on(main, |_| freedom), axis }
    }
}

/// In the file's axes. The default leaves everything free.
#[derive(Clone, Default)]
pub struct Freedoms {
    pub travel: [Freedom; 3],
    pub turn: [Freedom; 3],
    pub distance: Freedom,
    /// The axis round which the limits of the two other turns are a cone, if they are.
    pub cone: Option<usize>,
}

impl Freedoms {
    /// One joint, and a second if a distance is limited beside the axes.
    pub fn simplest(&self) -> Vec<Coupling> {
        let length = self.distance.limits(self.distance.limits.low.greater(0.0), self.distance.limits.high);
        let tether = Coupling::single(JointKind::Distance, 0, length);
        match ([self.travel, self.turn] == [[Freedom::FREE; 3]; 2], self.distance == Freedom::FREE) {
            (true, false) => vec![tether],
            (false, false) if !self.travel.iter().all(is_locked) => vec![self.of_axes(), tether],
            _ => vec![self.of_axes()],
        }
    }

    fn of_axes(&self) -> Coupling {
        let open = |axes: &[Freedom; 3]| (0..3).filter(|&axis| !is_locked(&axes[axis])).collect::<Vec<usize>>();
        let is_ball = self.cone.is_some() || self.turn.iter().all(|turn| turn.limits == Limits::FREE);
        let kind = match (&open(&self.travel)[..], &open(&self.turn)[..]) {
            ([], []) => return Coupling::new(JointKind::Weld, 0),
            ([], &[axis]) => return Coupling::single(JointKind::Hinge, axis, self.turn[axis]),
            (&[axis], []) => return Coupling::single(JointKind::Slider, axis, self.travel[axis]),
            ([], _) if is_ball => JointKind::Ball,
            _ => JointKind::SixAxis,
        };
        let first = if kind == JointKind::Ball { 3 } else { 0 };
        // Only the turn about x can go all the way round.
        let reach = |axis: usize| self.turn[axis].limits.high.greater(-self.turn[axis].limits.low);
        let widest = (1..3).fold(0, |widest, axis| if reach(axis) > reach(widest) { axis } else { widest });
        let mut coupling = Coupling::new(kind, self.cone.unwrap_or(widest));
        for (index, freedom) in coupling.desc.axes.iter_mut().enumerate().skip(first) {
            let given = [self.travel, self.turn][index / 3][(coupling.axis + index) % 3];
            *freedom = if is_locked(&given) { Freedom::LOCKED } else { given };
        }
        coupling
    }
}

fn is_locked(freedom: &Freedom) -> bool {
    freedom.limits == Freedom::LOCKED.limits && freedom.give == Give::Hard
}
