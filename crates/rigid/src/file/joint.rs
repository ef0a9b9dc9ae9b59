//! Joints, as version 1 of the format has them. These types never change.

use super::convert::{Convert, converts, schema};
use super::values::{PoseV1, Triple};
use crate::joint::Tally;
use crate::{
    Aim, Alignment, BodyId, Freedom, Give, JointAxis, JointDesc, JointFrames, JointKind, Limits, Motor, Servo, Spline,
    Spring,
};
use heft3d_math::Rotation;
use heft3d_replay::{Asset, FileError, Payload};
use serde::{Deserialize, Serialize};

converts!(|rotation: Rotation| -> [f64; 4] { rotation.coords.into() });
converts!(|parts: [f64; 4]| -> Rotation { Rotation::new_unchecked(parts.into()) });

schema! {
    enum FramesV1 for JointFrames {
        World(frame: PoseV1),
        Apart(frames: [PoseV1; 2]),
        Turned(rotation: [f64; 4]),
        Local(frames: [PoseV1; 2]),
    }
}

schema! {
    enum AxisV1 for JointAxis { X, Y, Z, TurnX, TurnY, TurnZ }
}

schema! {
    struct LimitsV1 for Limits { low: f64, high: f64 }
}

schema! {
    enum SpringV1 for Spring { Frequency { frequency: f64, damping_ratio: f64 }, Stiffness { stiffness: f64, damping: f64 } }
}

schema! {
    enum GiveV1 for Give { Hard, Soft(spring: SpringV1), Stiffening { spring: SpringV1, distance: f64 } }
}

schema! {
    struct MotorV1 for Motor { speed: f64, max_force: f64 }
}

schema! {
    struct ServoV1 for Servo { target: f64, speed: f64, spring: SpringV1, max_force: f64 }
}

schema! {
    struct AimV1 for Aim { rotation: [f64; 4], spring: SpringV1, max_torque: f64 }
}

schema! {
    struct FreedomV1 for Freedom {
        limits: LimitsV1,
        give: GiveV1,
        motor: Option<MotorV1>,
        servo: Option<ServoV1>,
        friction: f64,
        damping: f64,
    }
}

schema! {
    enum AlignmentV1 for Alignment { Free, Rolls, Follows, Fixed }
}

schema! {
    struct TallyV1 for Tally { turn: f64, steer: f64, place: f64 }
}

/// In a file, `S` is the number of an asset.
#[derive(Serialize, Deserialize)]
enum JointKindV1<S> {
    Ball,
    Hinge,
    Slider,
    Weld,
    Distance,
    Rows,
    SixAxis,
    Wheel,
    Parallel,
    Motor,
    Filter,
    Gear { ratio: f64 },
    Rack { radius: f64 },
    Pulley { hooks: [Triple; 2], ratio: f64 },
    Path { spline: S, alignment: AlignmentV1 },
    Mimic { ratio: f64, offset: f64 },
}

/// Converts between the two lists of kinds, given how to convert a spline.
macro_rules! kinds {
    ($kind:expr, $from:ident => $to:ident, |$spline:ident| $converted:expr) => {
        kinds!($kind, $from => $to, |$spline| $converted, Ball Hinge Slider Weld Distance Rows SixAxis Wheel Parallel Motor Filter)
    };
    ($kind:expr, $from:ident => $to:ident, |$spline:ident| $converted:expr, $($bare:ident)*) => {
        match $kind {
            $($from::$bare => $to::$bare,)*
            $from::Gear { ratio } => $to::Gear { ratio },
            $from::Mimic { ratio, offset } => $to::Mimic { ratio, offset },
            $from::Rack { radius } => $to::Rack { radius },
            $from::Pulley { hooks, ratio } => $to::Pulley { hooks: hooks.convert(), ratio },
            $from::Path { spline: $spline, alignment } => $to::Path { spline: $converted, alignment: alignment.convert() },
        }
    };
}

/// A description without its bodies.
#[derive(Serialize, Deserialize)]
pub struct JointDescV1<S = u32> {
    kind: JointKindV1<S>,
    frames: FramesV1,
    /// Those on which anything acts.
    axes: Vec<(AxisV1, FreedomV1)>,
    aim: Option<Box<AimV1>>,
    /// The force and the torque past which it breaks, unless both are infinite.
    strength: Option<[f64; 2]>,
    collide: bool,
    articulated: bool,
}

impl<S> JointDescV1<S> {
    pub fn of(desc: JointDesc, number: impl FnOnce(&Spline) -> S) -> Self {
        let JointDesc { bodies: _, kind, frames, axes, aim, break_force, break_torque, collide, articulated } = desc;
        let axes = JointAxis::ALL.into_iter().zip(axes).filter(|(_, freedom)| *freedom != Freedom::FREE);
        Self {
            kind: kinds!(kind, JointKind => JointKindV1, |spline| number(&spline)),
            frames: frames.convert(),
            axes: axes.map(|(axis, freedom)| (axis.convert(), freedom.convert())).collect(),
            aim: aim.map(|aim| Box::new(aim.convert())),
            strength: Some([break_force, break_torque]).filter(|strength| *strength != [f64::INFINITY; 2]),
            collide,
            articulated,
        }
    }

    pub fn into_desc<E>(
        self,
        bodies: [Option<BodyId>; 2],
        asset: impl FnOnce(S) -> Result<Spline, E>,
    ) -> Result<JointDesc, E> {
        let Self { kind, frames, axes: given, aim, strength, collide, articulated } = self;
        let ([break_force, break_torque], mut axes) = (strength.unwrap_or([f64::INFINITY; 2]), [Freedom::FREE; 6]);
        given
            .into_iter()
            .for_each(|(axis, freedom)| axes[Convert::<JointAxis>::convert(axis) as usize] = freedom.convert());
        Ok(JointDesc {
            bodies,
            kind: kinds!(kind, JointKindV1 => JointKind, |spline| asset(spline)?),
            frames: frames.convert(),
            axes,
            aim: aim.map(|aim| (*aim).convert()),
            break_force,
            break_torque,
            collide,
            articulated,
        })
    }
}

#[derive(Serialize, Deserialize)]
struct SplineV1 {
    points: Vec<Triple>,
    /// Empty unless it is banked.
    ups: Vec<Triple>,
    looped: bool,
}

impl Asset for Spline {
    const KIND: &'static str = "spline";
    const VERSION: u32 = 1;

    fn fingerprint(&self) -> u64 {
        self.content_hash()
    }

    fn schema(&self) -> impl Serialize {
        SplineV1 {
            points: self.points().to_vec().convert(),
            ups: self.ups().to_vec().convert(),
            looped: self.is_looped(),
        }
    }

    fn read(payload: Payload<'_>) -> Result<Self, FileError> {
        let SplineV1 { points, ups, looped } = payload.decode()?;
        let level = Self::new(points.convert(), Vec::new(), looped);
        level
            .and_then(|level| if ups.is_empty() { Ok(level) } else { level.banked(ups) })
            .map_err(|cause| payload.invalid(cause))
    }
}
