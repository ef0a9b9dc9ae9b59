//! What a joint leaves free.

use super::prim::Prim;
use super::units::Units;
use crate::error::Fault;
use crate::scene::Warnings;
use heft3d::math::lanes::Real;
use heft3d::rigid::{JointAxis, JointDesc, JointFrames, JointKind, Limits};
use std::f64::consts::PI;

const LOCKED: Limits = Limits::new(0.0, 0.0);

/// Radians in a degree.
const DEGREE: f64 = PI / 180.0;

fn bare(kind: JointKind) -> JointDesc {
    JointDesc::new(None, None, kind, JointFrames::Local(Default::default()))
}

/// A joint's kind and limits, and which of the file's axes is its x. The file's next axis is its y.
pub fn read(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<(JointDesc, usize), Fault> {
    let mut limited = |kind: JointKind, unit: f64| {
        let limits = range(prim, "physics:lowerLimit", "physics:upperLimit", unit)?;
        if limits.is_none() {
            warnings.add(prim.path(), "physics:lowerLimit is above physics:upperLimit, so the joint is locked");
        }
        let Limits { low, high, .. } = limits.unwrap_or(LOCKED);
        Ok::<_, Fault>(bare(kind).limits(low, high))
    };
    // For cones and distances, a negative limit is none.
    let bound = |name: &str, unit: f64| {
        prim.number(name).map(|limit| limit.filter(|&limit| limit >= 0.0).map(|limit| limit * unit))
    };
    let desc = match prim.kind.as_str() {
        "PhysicsFixedJoint" => bare(JointKind::Weld),
        "PhysicsRevoluteJoint" => limited(JointKind::Hinge, DEGREE)?,
        "PhysicsPrismaticJoint" => limited(JointKind::Slider, units.metres)?,
        "PhysicsSphericalJoint" => {
            let cone = |name: &str| {
                let angle = bound(name, DEGREE)?.filter(|&angle| angle < PI);
                Ok::<_, Fault>(angle.map_or(Limits::FREE, |angle| Limits::new(-angle, angle)))
            };
            // The first is the swing towards y, which is about z.
            bare(JointKind::Ball).swing(cone("physics:coneAngle1Limit")?, cone("physics:coneAngle0Limit")?)
        }
        "PhysicsDistanceJoint" => {
            let (low, high) =
                (bound("physics:minDistance", units.metres)?, bound("physics:maxDistance", units.metres)?);
            bare(JointKind::Distance).limits(low.unwrap_or(0.0), high.unwrap_or(f64::INFINITY))
        }
        _ => return generic(prim, units, warnings),
    };
    Ok((desc, prim.axis("physics:axis", "X")?.imax()))
}

/// `None` if the low limit is above the high one.
fn range(prim: &Prim, low: &str, high: &str, unit: f64) -> Result<Option<Limits>, Fault> {
    let (low, high) = (prim.number(low)?.unwrap_or(f64::NEG_INFINITY), prim.number(high)?.unwrap_or(f64::INFINITY));
    Ok((low <= high).then(|| Limits::new(low * unit, high * unit)))
}

/// A joint given as limits on six axes, each free unless it says otherwise.
fn generic(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<(JointDesc, usize), Fault> {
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

    if [travel, turn] == [[Limits::FREE; 3]; 2] {
        return Ok((bare(JointKind::Distance).limits(distance.low.greater(0.0), distance.high), 0));
    }
    if distance != Limits::FREE && !open(travel).is_empty() {
        warnings.add(prim.path(), "its distance limit is not simulated beside limits on its axes");
    }
    let is_cone_about = |&axis: &usize| {
        let (a, b) = (turn[(axis + 1) % 3], turn[(axis + 2) % 3]);
        a == b && a.low == -a.high && (a.high <= PI || a == Limits::FREE)
    };
    let (kind, axis) = match (&open(travel)[..], &open(turn)[..], (0..3).find(is_cone_about)) {
        ([], [], _) => return Ok((bare(JointKind::Weld), 0)),
        ([], &[axis], _) => return Ok((bare(JointKind::Hinge).limits(turn[axis].low, turn[axis].high), axis)),
        (&[axis], [], _) => return Ok((bare(JointKind::Slider).limits(travel[axis].low, travel[axis].high), axis)),
        ([], _, Some(axis)) => (JointKind::Ball, axis),
        _ => (JointKind::SixAxis, 0),
    };
    let first = if kind == JointKind::Ball { JointAxis::TurnX } else { JointAxis::X };
    let mut desc = bare(kind);
    for (index, freedom) in desc.axes.iter_mut().enumerate().skip(first as usize) {
        freedom.limits = [travel, turn][index / 3][(axis + index) % 3];
    }
    Ok((desc, axis))
}
