use super::Role;
use super::ball::square;
use crate::joint::gauge::{Gauge, Posture, Reading, Tally, halves};
use crate::{BodyId, JointDesc, JointFrames, JointKind, Spline};
use heft3d_math::{Pose, Rotation, Vector, pose};
use heft3d_state::Record;

/// A rider that stays this many metres ahead of its place has run off a kink in the curve.
const PAST_KINK: f64 = 1e-4;

/// How a body turns as it goes along a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum Alignment {
    /// As it likes.
    Free,
    /// Its frame's x axis points ahead, and it can roll about that (`TurnX`).
    Rolls,
    /// Its frame is the path's, and banks with it.
    Follows,
    /// It keeps its orientation to the first end.
    Fixed,
}

impl Alignment {
    pub(super) fn roles(self) -> [Role; 3] {
        match self {
            Self::Free => [Role::Absent; 3],
            Self::Rolls => [Role::Free, Role::Locked, Role::Locked],
            Self::Follows | Self::Fixed => [Role::Locked; 3],
        }
    }
}

impl JointDesc {
    /// Keeps a point of `b` on a curve that is fixed into `a`. Both are given in the world.
    ///
    /// It joins the curve at the nearest place, as it is turned now. It stops at the ends of an open one.
    pub fn path(
        a: impl Into<Option<BodyId>>,
        b: impl Into<Option<BodyId>>,
        spline: &Spline,
        point: impl Into<Vector>,
        alignment: Alignment,
    ) -> Self {
        let point = point.into();
        let rotation = match alignment {
            Alignment::Rolls | Alignment::Follows => spline.pose_at(spline.nearest(point)).rotation,
            Alignment::Free | Alignment::Fixed => Rotation::identity(),
        };
        let frames = JointFrames::Apart([Pose::identity(), pose(point, rotation)]);
        Self::new(a, b, JointKind::Path { spline: spline.clone(), alignment }, frames)
    }
}

/// Where the second end is, in the frame of the curve.
pub fn rider(posture: &Posture) -> Vector {
    posture.frames[0].rotation.inverse() * posture.gap()
}

pub fn read(spline: &Spline, alignment: Alignment, posture: &Posture, tally: &mut Tally) -> Reading {
    let (place, station) = spline.follow(tally.place, &rider(posture));
    let abreast = Posture { frames: [posture.frames[0] * station.pose, posture.frames[1]], ..*posture };
    let off = station.pose.rotation.inverse() * (rider(posture) - station.pose.translation.vector);
    let mut rails = abreast.frames;
    if off.x.abs() > PAST_KINK {
        // No rail of the curve would bring it back, so one is turned to point at it.
        rails[0].rotation *= square(off.cross(&Vector::z()).normalize(), off);
    }
    let mut travel = Posture { frames: rails, ..*posture }.travel();
    (tally.place, travel[0].value) = (place, place);

    // The frame abreast turns as the rider goes on.
    let turning = posture.frames[0].rotation * station.turning;
    let carried = |Gauge { value, gradient }: Gauge| Gauge {
        value,
        gradient: gradient.plus(-halves(&gradient.0[1])[1].dot(&turning), &travel[0].gradient),
    };
    let turns = match alignment {
        Alignment::Free => Default::default(),
        Alignment::Rolls => abreast.turn_and_swing(tally).map(carried),
        Alignment::Follows => abreast.misalignment().map(carried),
        Alignment::Fixed => posture.misalignment(),
    };
    // A rider that has overshot a hairpin swings round it on a wider arc.
    let curvature = station.curvature.norm();
    Reading { bend: curvature / (1.0 + curvature * off.norm()), ..Reading::new(travel, turns) }
}
