//! The kinds of joint. Each has a file with its constructors and what it measures.

mod ball;
mod distance;
mod filter;
mod gear;
mod hinge;
mod mimic;
mod motor;
mod parallel;
mod path;
mod pulley;
mod rack;
mod six_axis;
mod slider;
mod weld;
mod wheel;

pub use ball::Cone;
pub use path::Alignment;

use super::JointAxis::{TurnX, TurnY, TurnZ, X};
use super::gauge::{Gradient, Posture, Reading, Tally};
use super::{Freedom, JointAxis, Limits, Spline, Trim};
use crate::limits::{MAX_FACTOR, MAX_OFFSET};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, pose};
use heft3d_state::Record;
use std::f64::consts::{PI, TAU};

/// What a joint leaves free. Where it has one axis, that is the x axis of its two frames.
#[derive(Clone, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum JointKind {
    /// Every turn about a shared point: a twist (`TurnX`) and a swing (`TurnY`, `TurnZ`). The four limits of the swing
    /// are joined by quarter ellipses.
    Ball,
    /// `TurnX`.
    Hinge,
    /// `X`.
    Slider,
    /// Nothing.
    #[default]
    Weld,
    /// Everything. `X` is the distance between the frames' origins.
    Distance,
    /// All six axes, each with limits of its own.
    SixAxis,
    /// A wheel on a chassis: spin (`TurnX`), suspension (`Y`) and steering (`TurnY`).
    Wheel,
    /// Everything. `TurnY` and `TurnZ` are the tilt between the x axes, and `TurnX` the twist.
    Parallel,
    /// All six axes, to be driven to a pose.
    Motor,
    /// Everything. It only keeps its bodies from colliding.
    Filter,
    /// All but slip between two wheels, each of which turns about the x axis of its frame.
    Gear {
        /// The turns of the first for each of the second the other way. It is negative for a belt or a ring gear.
        ratio: f64,
    },
    /// All but slip between a pinion, which turns about the first x axis, and a rack, which slides along the second.
    Rack {
        /// The metres that the rack goes for each radian.
        radius: f64,
    },
    /// Everything. `X` is the length of a rope from the first end to its hook, plus `ratio` times that from the second.
    Pulley {
        /// In the world.
        hooks: [Vector; 2],
        /// The force on the second end for each newton on the first.
        ratio: f64,
    },
    /// The way along a curve (`X`), and any turning that `alignment` leaves.
    Path {
        /// In the first frame.
        spline: Spline,
        /// How the second end turns as it goes.
        alignment: Alignment,
    },
    /// All but the [`Row`](crate::Row)s last given to it. This is how other simulations join the solver.
    Rows,
    /// All but what would part the coordinates of the two links whose children its bodies are. It reports no force.
    Mimic {
        /// How far the second link goes for each metre or radian of the first.
        ratio: f64,
        /// Where the second is while the first is at zero.
        offset: f64,
    },
}

/// What a kind does with an axis.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It does not measure it.
    Absent,
    /// It holds it at zero.
    Locked,
    /// It gives it a [`Freedom`].
    Free,
}

impl JointKind {
    /// The axis that [`JointDesc::limits`](crate::JointDesc::limits), `motor` and `servo` act on, and that
    /// [`JointRef::coordinate`](crate::JointRef::coordinate) reads: `TurnX` for a ball, hinge, wheel or parallel joint,
    /// and `X` for the rest.
    pub fn main_axis(&self) -> JointAxis {
        if matches!(self, Self::Ball | Self::Hinge | Self::Wheel | Self::Parallel) { TurnX } else { X }
    }

    /// Those that friction, damping and give are set on, if none is named.
    pub(crate) fn usual_axes(&self) -> &'static [JointAxis] {
        match self {
            Self::Ball => &JointAxis::TURNS,
            Self::SixAxis | Self::Motor => &JointAxis::ALL,
            Self::Parallel => &[TurnY, TurnZ],
            Self::Hinge | Self::Wheel => &[TurnX],
            _ => &[X],
        }
    }

    pub(crate) fn roles(&self) -> [Role; 6] {
        use Role::{Absent, Free, Locked};
        let [[x, y, z], [i, j, k]] = match self {
            Self::Ball => [[Locked; 3], [Free; 3]],
            Self::Hinge => [[Locked; 3], [Free, Locked, Locked]],
            Self::Slider => [[Free, Locked, Locked], [Locked; 3]],
            Self::Weld => [[Locked; 3]; 2],
            Self::Distance | Self::Pulley { .. } => [[Free, Absent, Absent], [Absent; 3]],
            Self::SixAxis | Self::Motor => [[Free; 3]; 2],
            Self::Wheel => [[Locked, Free, Locked], [Free, Free, Locked]],
            Self::Parallel => [[Absent; 3], [Free; 3]],
            Self::Filter | Self::Rows | Self::Mimic { .. } => [[Absent; 3]; 2],
            Self::Gear { .. } | Self::Rack { .. } => [[Locked, Absent, Absent], [Absent; 3]],
            Self::Path { alignment, .. } => [[Free, Locked, Locked], alignment.roles()],
        };
        [x, y, z, i, j, k]
    }

    /// Measures it, and brings its tally up to date.
    pub(crate) fn read(&self, trim: &Trim, posture: &Posture, tally: &mut Tally) -> Reading {
        match self {
            Self::Ball => Reading::new(posture.point(), ball::turns(trim, posture, tally)),
            Self::Hinge => hinge::read(posture, tally),
            Self::Slider => slider::read(posture),
            Self::Weld => weld::read(posture),
            Self::Distance => distance::read(posture),
            Self::SixAxis | Self::Motor => six_axis::read(trim, posture, tally),
            Self::Wheel => wheel::read(posture, tally),
            Self::Parallel => Reading::new(Default::default(), posture.turn_and_swing(tally)),
            Self::Filter | Self::Rows | Self::Mimic { .. } => Reading::default(),
            Self::Gear { ratio } => gear::read(*ratio, posture, tally),
            Self::Rack { radius } => rack::read(*radius, posture, tally),
            Self::Pulley { hooks, ratio } => pulley::read(hooks, *ratio, posture),
            Self::Path { spline, alignment } => path::read(spline, *alignment, posture, tally),
        }
    }

    /// What motors, friction and damping act along. Where it can turn every way, they act about the second frame's own
    /// axes, which unlike a swing and a twist are always at right angles.
    pub(crate) fn drive(&self, axis: JointAxis, posture: &Posture, reading: &Reading) -> Gradient {
        match self {
            Self::Ball | Self::SixAxis | Self::Motor if axis.is_turn() => {
                Gradient::about(posture.frames[1].rotation * Vector::ith(axis as usize - 3, 1.0))
            }
            _ => reading.gauges[axis as usize].gradient,
        }
    }

    /// The tally of a new joint. An angle gets the whole turns that put it within its limits, if any do.
    pub(crate) fn first_tally(&self, trim: &Trim, posture: &Posture) -> Tally {
        /// A joint that is made on a limit may be past it by this much rounding, in radians.
        const PLAY: f64 = 1e-3;
        let wind = |angle: f64, axis: JointAxis| {
            let Limits { low, high } = trim.on(axis).limits;
            let (up, down) = (((low - PLAY - angle) / TAU).ceil(), ((high + PLAY - angle) / TAU).floor());
            if up <= down { angle + TAU * 0.0.within(up, down) } else { angle.within(low, high) }
        };
        let mut tally = Tally::default();
        if let Self::Path { spline, .. } = self {
            tally.place = spline.nearest(path::rider(posture));
        }
        self.read(trim, posture, &mut tally);
        let axle = six_axis::axle(trim).filter(|_| matches!(self, Self::SixAxis | Self::Motor));
        Tally { turn: wind(tally.turn, axle.unwrap_or(TurnX)), steer: wind(tally.steer, TurnY), ..tally }
    }

    /// The tally once an end has jumped, if it cannot be followed there.
    pub(crate) fn tally_after_jump(&self, now: impl FnOnce() -> (Posture, Tally)) -> Option<Tally> {
        let Self::Path { spline, .. } = self else { return None };
        let (posture, tally) = now();
        Some(Tally { place: spline.refind(tally.place, &path::rider(&posture)), ..tally })
    }

    /// The limits that act on an axis. A length cannot pass zero, and needs none there.
    pub(crate) fn binding(&self, limits: Limits) -> Limits {
        let slack = matches!(self, Self::Distance | Self::Pulley { .. }) && limits.low <= 0.0;
        if slack { Limits::new(f64::NEG_INFINITY, limits.high) } else { limits }
    }

    /// Where `X` ends, whatever its limits.
    pub(crate) fn ends(&self) -> Limits {
        match self {
            Self::Path { spline, .. } if !spline.is_looped() => Limits::new(0.0, spline.length()),
            _ => Limits::FREE,
        }
    }

    /// The axes of a link of this kind, if it can be one.
    pub(crate) fn link_axes(&self) -> Option<&'static [JointAxis]> {
        match self {
            Self::Weld => Some(&[]),
            Self::Hinge | Self::Slider | Self::Ball => Some(self.usual_axes()),
            Self::SixAxis => Some(&JointAxis::TURNS),
            _ => None,
        }
    }

    /// The pose of a link's second frame in its first that is nearest to `relative`.
    pub(crate) fn nearest_allowed(&self, relative: Pose) -> Pose {
        let turn = relative.rotation;
        match self {
            Self::Ball | Self::SixAxis => pose([0.0; 3], turn),
            Self::Hinge => {
                pose([0.0; 3], Rotation::try_new([turn.i, 0.0, 0.0, turn.w].into(), 1e-9).unwrap_or_default())
            }
            Self::Slider => pose([relative.translation.x, 0.0, 0.0], Rotation::identity()),
            _ => Pose::identity(),
        }
    }

    /// Whether each end carries the other, so that they move as one but for its free axes.
    pub(crate) fn carries(&self) -> bool {
        self.link_axes().is_some() || matches!(self, Self::Wheel | Self::Path { .. })
    }

    /// Whether the second end slides on the first, which is then pushed wherever that one is.
    pub(crate) fn slides(&self) -> bool {
        matches!(self, Self::Slider | Self::SixAxis | Self::Wheel | Self::Motor | Self::Path { .. })
    }

    /// Whether the engine works out any force for it.
    pub(crate) fn acts(&self) -> bool {
        !matches!(self, Self::Filter | Self::Rows)
    }

    pub(crate) fn collides(&self) -> bool {
        matches!(
            self,
            Self::Distance | Self::Parallel | Self::Motor | Self::Pulley { .. } | Self::Rows | Self::Mimic { .. }
        )
    }

    pub(crate) fn check(&self, axes: &[Freedom; 6], farthest: f64) -> Result<(), BadNumber> {
        let length = || check::between("high limit", axes[X as usize].limits.high, 0.0, f64::INFINITY);
        // A swing has no whole turns, so a servo would chase a farther target for ever.
        let swing_targets = || {
            let mut servos = [TurnY, TurnZ].into_iter().filter_map(|axis| axes[axis as usize].servo);
            servos.try_for_each(|servo| check::between("a swing's servo target", servo.target, -PI, PI))
        };
        match self {
            Self::SixAxis | Self::Motor if six_axis::only_open(|axis| &axes[axis as usize]).is_some() => Ok(()),
            Self::SixAxis | Self::Motor | Self::Parallel => swing_targets(),
            Self::Ball => [TurnY, TurnZ].into_iter().try_for_each(|axis| {
                swing_targets()?;
                let Limits { low, high } = axes[axis as usize].limits;
                check::between("low swing limit", if low == f64::NEG_INFINITY { 0.0 } else { low }, -PI, 0.0)?;
                check::between("high swing limit", if high == f64::INFINITY { 0.0 } else { high }, 0.0, PI)
            }),
            Self::Distance => length(),
            Self::Mimic { ratio, offset } => {
                check::between("a mimic joint's ratio", *ratio, -MAX_FACTOR, MAX_FACTOR)?;
                check::between("a mimic joint's offset", *offset, -MAX_OFFSET, MAX_OFFSET)
            }
            Self::Gear { ratio } => check::between("size of a gear's ratio", ratio.abs(), 1.0 / MAX_FACTOR, MAX_FACTOR),
            Self::Rack { radius } => check::between("size of a pinion's radius", radius.abs(), 1e-9, MAX_OFFSET),
            Self::Pulley { hooks, ratio } => {
                hooks.iter().try_for_each(|hook| check::vector("hook", hook, farthest))?;
                check::between("a pulley's ratio", *ratio, 1.0 / MAX_FACTOR, MAX_FACTOR)?;
                length()
            }
            _ => Ok(()),
        }
    }
}
