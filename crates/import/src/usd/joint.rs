//! Joints: which bodies they join, and where.

use super::joint_kind;
use super::node::Node;
use super::prim::Prim;
use super::units::Units;
use super::unsupported::is_joint;
use crate::error::Fault;
use crate::scene::{Joint, Scene, Warnings};
use heft3d::math::{portable, pose};
use heft3d::rigid::{JointFrames, JointKind};
use heft3d::{Pose, Rotation, Vector};
use std::collections::BTreeMap;

/// A joint that starts farther than this from holding is reported: in metres, and in degrees.
const SLACK: (f64, f64) = (0.005, 1.0);

/// Exporters write the largest `f32`, or near it, for "unbreakable".
const UNBREAKABLE: f64 = 1e30;

/// One end of a joint.
struct End {
    body: Option<usize>,
    /// In the world.
    frame: Pose,
    mirrored: bool,
}

/// Adds every enabled joint. `bodies` has the body that each node moves with.
pub fn add_all(nodes: &[Node], bodies: &[Option<usize>], units: &Units, scene: &mut Scene) -> Result<(), Fault> {
    let by_path: BTreeMap<&str, _> =
        nodes.iter().zip(bodies).map(|(node, &body)| (node.prim.path(), (node, body))).collect();
    for prim in nodes.iter().map(|node| &node.prim).filter(|prim| is_joint(prim)) {
        if !prim.flag("physics:jointEnabled", true)? {
            continue;
        }
        let warnings = &mut scene.warnings;
        let Some(a) = end(prim, 0, &by_path, units, warnings)? else { continue };
        let Some(b) = end(prim, 1, &by_path, units, warnings)? else { continue };
        if a.body == b.body {
            warnings.add(prim.path(), "the joint is left out, as it does not join two different bodies");
            continue;
        }
        let (mut desc, axis) = joint_kind::read(prim, units, warnings)?;
        // A mirrored frame's axes point backwards, which leaves turns as they are but reverses travel.
        if a.mirrored && desc.kind != JointKind::Distance {
            desc.axes[..3]
                .iter_mut()
                .for_each(|travel| *travel = travel.limits(-travel.limits.high, -travel.limits.low));
        }
        let along =
            Rotation::from_basis_unchecked(&[0, 1, 2].map(|next| units.direction(Vector::ith((axis + next) % 3, 1.0))));
        let ends = [a, b].map(|end| End { frame: end.frame * along, ..end });
        for axis in prim.schemas.iter().filter_map(|schema| schema.strip_prefix("PhysicsDriveAPI:")) {
            warnings.add(prim.path(), format_args!("its {axis} drive is not simulated"));
        }
        report_strain(prim, &desc.kind, &ends, warnings);
        let bodies = ends.each_ref().map(|end| end.body);
        let in_body = |end: End| end.body.map_or(end.frame, |body| scene.bodies[body].pose.inv_mul(&end.frame));
        desc.frames = JointFrames::Local(ends.map(in_body));
        let strength = |name: &str, unit: f64| {
            prim.number(name)
                .map(|load| load.filter(|&load| load < UNBREAKABLE).map_or(f64::INFINITY, |load| load * unit))
        };
        let newton = units.kilograms * units.metres;
        let desc = desc
            .breaks_past(
                strength("physics:breakForce", newton)?,
                strength("physics:breakTorque", newton * units.metres)?,
            )
            .collide(prim.flag("physics:collisionEnabled", false)?);
        scene.joints.push(Joint { name: prim.path().to_owned(), bodies, desc });
    }
    Ok(())
}

/// `None` comes with a warning.
fn end(
    prim: &Prim,
    side: u8,
    by_path: &BTreeMap<&str, (&Node, Option<usize>)>,
    units: &Units,
    warnings: &mut Warnings,
) -> Result<Option<End>, Fault> {
    let position = units.point(prim.vector(&format!("physics:localPos{side}"))?.unwrap_or_default());
    let rotation = units.rotation(prim.rotation(&format!("physics:localRot{side}"))?.unwrap_or(Rotation::identity()));
    let name = format!("physics:body{side}");
    match &prim.targets(&name)?[..] {
        [] => Ok(Some(End { body: None, frame: pose(position, rotation), mirrored: false })),
        [target] => {
            let Some(&(node, body)) = by_path.get(target.as_str()) else {
                let text = format!("the joint is left out, as its {name}, {target}, is missing or not simulated");
                warnings.add(prim.path(), text);
                return Ok(None);
            };
            let placement = node.placement()?;
            let frame = placement.pose * pose(placement.stretch * position, rotation);
            Ok(Some(End { body, frame, mirrored: placement.is_mirrored() }))
        }
        _ => Err(prim.bad(&name, "names more than one prim")),
    }
}

/// Warns of frames that disagree in what the joint holds, since the bodies will jump to make them agree.
fn report_strain(prim: &Prim, kind: &JointKind, [a, b]: &[End; 2], warnings: &mut Warnings) {
    let relative = a.frame.inv_mul(&b.frame);
    let (offset, turn) = (relative.translation.vector, relative.rotation.imag());
    let (gap, half_sine) = match kind {
        JointKind::Weld => (offset.norm(), turn.norm()),
        JointKind::Hinge => (offset.norm(), turn.yz().norm()),
        JointKind::Slider => (offset.yz().norm(), turn.norm()),
        JointKind::Ball => (offset.norm(), 0.0),
        _ => return,
    };
    let angle = (2.0 * portable::asin(half_sine.clamp(0.0, 1.0))).to_degrees();
    if gap > SLACK.0 || angle > SLACK.1 {
        let mut text = format!("its two frames start {gap:.3} m and {angle:.1}° apart, and will be pulled together");
        for side in 0..2 {
            let (body, position) = (format!("physics:body{side}"), format!("physics:localPos{side}"));
            if gap > SLACK.0 && !prim.has(&body) && !prim.has(&position) {
                text += &format!("; with no {body} or {position}, that end is at the world's origin");
            }
        }
        warnings.add(prim.path(), text);
    }
}
