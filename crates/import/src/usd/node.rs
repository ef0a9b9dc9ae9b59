//! The walk over a stage, which hands each prim what it inherits: a transform, a body and a material.

use super::census::{self, children};
use super::material::Bindings;
use super::prim::Prim;
use super::transform::Transform;
use super::unsupported;
use crate::error::{Fault, Warnings};
use crate::frame::{Frame, Placement};
use crate::limits::{MAX_DEPTH, MAX_ITEMS};
use crate::units::Units;
use openusd::sdf::Path;
use openusd::usd::Stage;

pub struct Node {
    pub prim: Prim,
    /// From its own space to the world, converted. A broken transform matters only to a prim that is simulated.
    frame: Result<Frame, Fault>,
    /// Whether it or a prim above it has an animated transform.
    pub animated: bool,
    /// The node that its transform counts from.
    pub parent: Option<usize>,
    /// The nearest node at or above it that is a rigid body. One that is disabled is part of any above it.
    pub owner: Option<usize>,
    pub bindings: Bindings,
    /// The node after the last of those below it.
    pub end: usize,
}

impl Node {
    fn new(prim: Prim, above: Option<usize>, nodes: &[Self], units: &Units) -> Result<Self, Fault> {
        let bindings = above.map(|above| nodes[above].bindings.clone()).unwrap_or_default().under(&prim)?;
        let local = Transform::of(&prim);
        let parent = above.filter(|_| !local.as_ref().is_ok_and(|local| local.resets));
        let base = parent.map(|parent| &nodes[parent]);
        let animated = local.as_ref().is_ok_and(|local| local.animated) || base.is_some_and(|base| base.animated);
        let frame = base.map_or(Ok(Frame::identity()), |base| base.frame.clone());
        let frame = frame.and_then(|frame| Ok(frame * units.frame(local?.frame)));
        let outer = base.and_then(|base| base.owner);
        let is_body =
            prim.applies("PhysicsRigidBodyAPI") && (outer.is_none() || prim.flag("physics:rigidBodyEnabled", true)?);
        let owner = is_body.then_some(nodes.len()).or(outer);
        Ok(Self { prim, frame, animated, parent, owner, bindings, end: nodes.len() + 1 })
    }

    pub fn placement(&self) -> Result<Placement, Fault> {
        self.frame.clone()?.placement().ok_or_else(|| self.prim.fault("its transform has zero scale or is not finite"))
    }
}

/// Every active, defined prim, parents first, through references and instances.
pub fn walk(stage: &Stage, units: &Units, warnings: &mut Warnings) -> Result<Vec<Node>, Fault> {
    census::check(stage)?;
    let (mut nodes, time) = (Vec::new(), stage.start_time_code());
    let roots = children(&stage.prim(Path::abs_root()))?;
    // Each with the node above it, its depth, and whether it is in a subtree that is not simulated.
    let mut pending: Vec<_> = roots.into_iter().rev().map(|prim| (prim, None, 1, false)).collect();
    let (mut visited, mut aboves) = (0, Vec::new());
    while let Some((prim, above, depth, excluded)) = pending.pop() {
        let prim = Prim::new(prim, time)?;
        visited += 1;
        // The census follows what is used twice only once, so it may have missed the deeper use.
        if depth > MAX_DEPTH || visited > MAX_ITEMS {
            return Err(prim.fault(format_args!("a stage may have {MAX_ITEMS} prims, nested {MAX_DEPTH} deep")));
        }
        let excluded = excluded || unsupported::excludes(&prim, warnings);
        let below = children(&prim.usd)?.into_iter().rev();
        pending.extend(below.map(|child| (child, Some(nodes.len()), depth + 1, excluded)));
        if !excluded {
            for target in prim.missing_references()? {
                warnings.add(prim.path(), format_args!("it refers to {target}, which is missing"));
            }
            unsupported::report(&prim, warnings);
            nodes.push(Node::new(prim, above, &nodes, units)?);
            aboves.push(above);
        }
    }
    for (index, above) in aboves.into_iter().enumerate().rev() {
        above.into_iter().for_each(|above| nodes[above].end = nodes[above].end.max(nodes[index].end));
    }
    Ok(nodes)
}
