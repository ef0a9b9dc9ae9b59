//! What a joint leaves free.

use super::prim::Prim;
use super::units::Units;
use crate::error::Fault;
use crate::scene::Warnings;
use heft3d::Vector;
use heft3d::math::lanes::Real;
use heft3d::rigid::{JointKind, Limits};
use std::f64::consts::PI;

const LOCKED: Limits = Limits::new(0.0, 0.0);

/// Radians in a degree.
const DEGREE: f64 = PI / 180.0;

/// The kind of a joint, and its axis in the file's terms. `None` comes with a warning.
pub fn read(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<Option<(JointKind, Vector)>, Fault> {
    let mut limits = |unit: f64| {
        let limits = range(prim, "physics:lowerLimit", "physics:upperLimit", unit)?;
        if limits.is_none() {
            warnings.add(prim.path(), "physics:lowerLimit is above physics:upperLimit, so the joint is locked");
        }
        Ok::<_, Fault>(limits.unwrap_or(LOCKED))
    };
    // For cones and distances, a negative limit is none.
    let bound = |name: &str, unit: f64| {
        prim.number(name).map(|limit| limit.filter(|&limit| limit >= 0.0).map(|limit| limit * unit))
    };
    let kind = match prim.kind.as_str() {
        "PhysicsFixedJoint" => JointKind::Weld,
        "PhysicsRevoluteJoint" => JointKind::Hinge(limits(DEGREE)?),
        "PhysicsPrismaticJoint" => JointKind::Slider(limits(units.metres)?),
        "PhysicsSphericalJoint" => {
            let cone = |name: &str| bound(name, DEGREE).map(|angle| angle.unwrap_or(PI).lesser(PI));
            let (first, second) = (cone("physics:coneAngle0Limit")?, cone("physics:coneAngle1Limit")?);
            if first != second {
                warnings.add(prim.path(), "its cone is not round, which is not simulated: the wider angle is used");
            }
            JointKind::Ball { cone: first.greater(second), twist: Limits::FREE }
        }
        "PhysicsDistanceJoint" => {
            let (low, high) =
                (bound("physics:minDistance", units.metres)?, bound("physics:maxDistance", units.metres)?);
            JointKind::Distance(Limits::new(low.unwrap_or(0.0), high.unwrap_or(f64::INFINITY)))
        }
        _ => return generic(prim, units, warnings),
    };
    Ok(Some((kind, prim.axis("physics:axis", "X")?)))
}

/// `None` if the low limit is above the high one.
fn range(prim: &Prim, low: &str, high: &str, unit: f64) -> Result<Option<Limits>, Fault> {
    let (low, high) = (prim.number(low)?.unwrap_or(f64::NEG_INFINITY), prim.number(high)?.unwrap_or(f64::INFINITY));
    Ok((low <= high).then(|| Limits::new(low * unit, high * unit)))
}

/// A joint given as limits on six axes, each free unless it says otherwise.
fn generic(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<Option<(JointKind, Vector)>, Fault> {
    let limits = |axis: &str, unit: f64| {
        if !prim.applies(&format!("PhysicsLimitAPI:{axis}")) {
            return Ok::<_, Fault>(Limits::FREE);
        }
        let (low, high) = (format!("limit:{axis}:physics:low"), format!("limit:{axis}:physics:high"));
        Ok(range(prim, &low, &high, unit)?.unwrap_or(LOCKED))
    };
    let travel = [limits("transX", units.metres)?, limits("transY", units.metres)?, limits("transZ", units.metres)?];
    let turn = [limits("rotX", DEGREE)?, limits("rotY", DEGREE)?, limits("rotZ", DEGREE)?];
    let distance = limits("distance", units.metres)?;
    let open = |axes: [Limits; 3]| (0..3).filter(|&axis| axes[axis] != LOCKED).collect::<Vec<usize>>();

    let (kind, axis) = match (&open(travel)[..], &open(turn)[..]) {
        ([], []) => (JointKind::Weld, 0),
        ([], &[axis]) => (JointKind::Hinge(turn[axis]), axis),
        ([], _) => ball(prim, turn, warnings),
        (&[axis], []) if distance == Limits::FREE => (JointKind::Slider(travel[axis]), axis),
        _ if [travel, turn] == [[Limits::FREE; 3]; 2] => {
            (JointKind::Distance(Limits::new(distance.low.greater(0.0), distance.high)), 0)
        }
        _ => {
            let text = "the joint is left out, as its free axes make no hinge, slider, ball, weld or distance joint";
            warnings.add(prim.path(), text);
            return Ok(None);
        }
    };
    Ok(Some((kind, Vector::ith(axis, 1.0))))
}

/// The ball joint nearest to limits on three turns: one is its twist, and a cone bounds the other two.
fn ball(prim: &Prim, turn: [Limits; 3], warnings: &mut Warnings) -> (JointKind, usize) {
    let turn = turn.map(|limits| Limits::new(limits.low.clamp(-PI, PI), limits.high.clamp(-PI, PI)));
    let about = |axis: usize| {
        let (a, b) = (turn[(axis + 1) % 3], turn[(axis + 2) % 3]);
        let swings = [-a.low, a.high, -b.low, b.high];
        let cone = swings.into_iter().fold(0.0, Real::greater);
        (axis, cone, swings.iter().map(|swing| cone - swing).sum::<f64>())
    };
    let (axis, cone, excess) = [about(1), about(2)].into_iter().fold(about(0), |a, b| if b.2 < a.2 { b } else { a });
    if excess > 0.0 {
        let text = format!("its uneven limits are not simulated: it is a ball joint with a {:.0}° cone", cone / DEGREE);
        warnings.add(prim.path(), text);
    }
    let twist = if turn[axis] == Limits::new(-PI, PI) { Limits::FREE } else { turn[axis] };
    (JointKind::Ball { cone, twist }, axis)
}
