//! Which joints are the links of articulations.

use super::body::Roster;
use super::node::Node;
use crate::Scene;
use crate::error::Fault;
use crate::joint::Joint;
use crate::sets::Sets;
use heft3d::rigid::{JointFrames, JointKind};
use std::collections::BTreeSet;

/// Makes trees of all that is jointed to what a root marks. A joint that would close a loop stays an ordinary one.
///
/// `sources` has the node of each of the scene's joints.
pub fn link(nodes: &[Node], roster: &Roster<'_>, sources: &[usize], scene: &mut Scene) -> Result<(), Fault> {
    let (mut marked, mut until) = (Vec::with_capacity(nodes.len()), 0);
    for (index, node) in nodes.iter().enumerate() {
        if node.prim.applies("PhysicsArticulationRootAPI") {
            until = node.end.max(until);
        }
        marked.push(index < until);
    }
    let bodies = &scene.bodies;
    let movers = |joint: &Joint| joint.bodies.map(|end| end.filter(|&body| bodies[body].is_dynamic()));
    let mut roots: BTreeSet<usize> =
        (0..nodes.len()).filter(|&node| marked[node]).filter_map(|node| roster.bodies[node]).collect();

    let (mut candidates, mut jointed) = (Vec::new(), Sets::new(bodies.len()));
    for (joint, &node) in scene.joints.iter_mut().zip(sources) {
        if !nodes[node].prim.flag("physics:excludeFromArticulation", false)? {
            // A base that does not move passes its mark on, but does not connect what it carries.
            let is_marked = marked[node]
                || joint.bodies.iter().flatten().any(|&end| !bodies[end].is_dynamic() && roots.contains(&end));
            roots.extend(movers(joint).into_iter().flatten().filter(|_| is_marked));
            if let [Some(a), Some(b)] = movers(joint) {
                jointed.join(a, b);
            }
            candidates.push(joint);
        }
    }
    let roots: BTreeSet<usize> = roots.into_iter().map(|body| jointed.find(body)).collect();
    candidates.retain(|joint| {
        joint.desc.can_link() && movers(joint).into_iter().flatten().any(|body| roots.contains(&jointed.find(body)))
    });

    let (mut trees, mut has_parent) = (Sets::new(bodies.len()), vec![false; bodies.len()]);
    for backwards in [false, true] {
        for joint in
            candidates.iter_mut().filter(|joint| !joint.desc.articulated && (!backwards || is_reversible(joint)))
        {
            let [parent, child] = [backwards, !backwards].map(|end| movers(joint)[usize::from(end)]);
            let Some(child) = child.filter(|&child| !has_parent[child]) else { continue };
            if parent.is_none_or(|parent| trees.join(parent, child)) {
                if backwards {
                    reverse(joint);
                }
                (has_parent[child], joint.desc.articulated) = (true, true);
            }
        }
    }
    Ok(())
}

/// A swing is not the same from the other end.
fn is_reversible(joint: &Joint) -> bool {
    matches!(joint.desc.kind, JointKind::Weld | JointKind::Hinge | JointKind::Slider)
}

/// Swaps its ends, and turns its axis round so that its coordinate, limits and targets stay the file's.
fn reverse(joint: &mut Joint) {
    joint.bodies.reverse();
    if let JointFrames::Local([a, b]) = joint.desc.frames {
        let about_z = heft3d::Rotation::new_unchecked([0.0, 0.0, 1.0, 0.0].into());
        joint.desc.frames = JointFrames::Local([b * about_z, a * about_z]);
    }
}
