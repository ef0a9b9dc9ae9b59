//! Collision groups as layers. Colliders that are in the same groups share a layer, which makes overlapping groups exact.

use super::node::Node;
use crate::error::Fault;
use crate::scene::Warnings;
use openusd::usd::{Collection, MembershipQuery};
use std::collections::{BTreeMap, BTreeSet};

/// A set of groups, each known by the first of those that merge with it.
type Groups = BTreeSet<usize>;

struct Group {
    id: usize,
    members: MembershipQuery,
    filtered: Groups,
    /// Whether it meets only the filtered groups, not all but them.
    inverted: bool,
}

/// The layers and mask of each of these nodes; none if there are no groups, or too many.
pub fn filters(
    nodes: &[Node],
    colliders: impl Iterator<Item = usize>,
    warnings: &mut Warnings,
) -> Result<BTreeMap<usize, [u64; 2]>, Fault> {
    let groups = read(nodes, warnings)?;
    if groups.is_empty() {
        return Ok(BTreeMap::new());
    }
    // Colliders in no group keep the default layer, as do those that a program adds later.
    let (mut layers, mut placed) = (vec![Groups::new()], Vec::new());
    for index in colliders {
        let path = nodes[index].prim.usd.path();
        let own: Groups =
            groups.iter().filter(|group| group.members.is_path_included(path)).map(|group| group.id).collect();
        let layer = layers.iter().position(|layer| *layer == own).unwrap_or(layers.len());
        if layer == u64::BITS as usize {
            warnings.add(path.as_str(), "collision groups are ignored, as they need more than 64 layers from here on");
            return Ok(BTreeMap::new());
        } else if layer == layers.len() {
            layers.push(own);
        }
        placed.push((index, layer));
    }
    let mask = |own: &Groups| {
        let rules = groups.iter().filter(|group| own.contains(&group.id));
        let refuses = |other: &Groups| rules.clone().any(|group| group.filtered.is_disjoint(other) == group.inverted);
        layers
            .iter()
            .enumerate()
            .filter(|(_, other)| refuses(other))
            .fold(u64::MAX, |mask, (bit, _)| mask & !(1 << bit))
    };
    let masks: Vec<u64> = layers.iter().map(mask).collect();
    Ok(placed.into_iter().map(|(index, layer)| (index, [1 << layer, masks[layer]])).collect())
}

fn read(nodes: &[Node], warnings: &mut Warnings) -> Result<Vec<Group>, Fault> {
    let prims = nodes.iter().map(|node| &node.prim).filter(|prim| prim.kind == "PhysicsCollisionGroup");
    let (mut ids, mut merged) = (BTreeMap::new(), BTreeMap::new());
    for (index, prim) in prims.clone().enumerate() {
        let name = prim.token("physics:mergeGroup")?.filter(|name| !name.is_empty());
        ids.insert(prim.path(), name.map_or(index, |name| *merged.entry(name).or_insert(index)));
    }
    let mut groups = Vec::new();
    for prim in prims {
        let mut filtered = Groups::new();
        for target in prim.targets("physics:filteredGroups")? {
            match ids.get(target.as_str()) {
                Some(&id) => drop(filtered.insert(id)),
                None => warnings.add(prim.path(), format_args!("it filters {target}, which is not a collision group")),
            }
        }
        if prim.has("collection:colliders:membershipExpression") {
            warnings.add(prim.path(), "its membership expression is ignored: list the colliders that it includes");
        }
        let collection = Collection::new(prim.usd.path().clone(), "colliders");
        let members = collection.compute_membership_query(prim.usd.stage()).map_err(|cause| prim.fault(cause))?;
        let inverted = prim.flag("physics:invertFilteredGroups", false)?;
        groups.push(Group { id: ids[prim.path()], members, filtered, inverted });
    }
    Ok(groups)
}
