//! Joints: which bodies they join, and where.

use super::body::Roster;
use super::joint_kind;
use super::node::Node;
use super::prim::Prim;
use super::unsupported::is_joint;
use crate::error::{Fault, Warnings};
use crate::freedoms::load_limit;
use crate::joint::End;
use crate::units::Units;
use crate::{Options, Scene};
use heft3d::math::pose;

/// Adds every enabled joint, and gives the node of each.
pub fn add_all(
    nodes: &[Node],
    roster: &Roster<'_>,
    units: &Units,
    options: &Options,
    scene: &mut Scene,
) -> Result<Vec<usize>, Fault> {
    let mut sources = Vec::new();
    for (index, prim) in nodes.iter().map(|node| &node.prim).enumerate().filter(|(_, prim)| is_joint(prim)) {
        if !prim.flag("physics:jointEnabled", true)? {
            continue;
        }
        let Some(a) = end(prim, 0, nodes, roster, units, &mut scene.warnings)? else { continue };
        let Some(b) = end(prim, 1, nodes, roster, units, &mut scene.warnings)? else { continue };
        let (mut ends, mut advice) = ([a, b], String::new());
        for side in 0..2 {
            let [body, position, rotation] =
                ["body", "localPos", "localRot"].map(|name| format!("physics:{name}{side}"));
            if !prim.targets(&body)?.is_empty() || prim.has(&position) {
                continue;
            } else if options.anchor_in_place {
                let (own, other) = (ends[side].frame, ends[1 - side].frame);
                ends[side].frame =
                    pose(other.translation.vector, if prim.has(&rotation) { own } else { other }.rotation);
            } else {
                advice = format!(
                    "; with no {body} or {position}, that end is at the world's origin unless it is anchored in place"
                );
            }
        }
        let force = load_limit(prim.number("physics:breakForce")?, units.newtons());
        let torque = load_limit(prim.number("physics:breakTorque")?, units.newton_metres());
        let mut couplings = joint_kind::read(prim, units, &mut scene.warnings)?;
        for coupling in &mut couplings {
            (coupling.desc.break_force, coupling.desc.break_torque) = (force, torque);
            coupling.desc.collide = prim.flag("physics:collisionEnabled", false)?;
        }
        scene.join(prim.path(), ends, couplings, units, &advice);
        sources.resize(scene.joints.len(), index);
    }
    Ok(sources)
}

/// `None` comes with a warning.
fn end(
    prim: &Prim,
    side: u8,
    nodes: &[Node],
    roster: &Roster<'_>,
    units: &Units,
    warnings: &mut Warnings,
) -> Result<Option<End>, Fault> {
    let position = units.point(prim.vector(&format!("physics:localPos{side}"))?.unwrap_or_default());
    let rotation = units.rotation(prim.rotation(&format!("physics:localRot{side}"))?.unwrap_or_default());
    let name = format!("physics:body{side}");
    match &prim.targets(&name)?[..] {
        [] => Ok(Some(End { body: None, frame: pose(position, rotation), mirrored: false })),
        [target] => {
            let Some(&node) = roster.by_path.get(target.as_str()) else {
                let text = format!("the joint is left out, as its {name}, {target}, is missing or not simulated");
                warnings.add(prim.path(), text);
                return Ok(None);
            };
            let placement = nodes[node].placement()?;
            let frame = placement.pose * pose(placement.stretch * position, rotation);
            Ok(Some(End { body: roster.bodies[node], frame, mirrored: placement.is_mirrored() }))
        }
        _ => Err(prim.bad(&name, "names more than one prim")),
    }
}
