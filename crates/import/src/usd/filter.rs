//! Collision groups and filtered pairs.

use super::body::Roster;
use super::node::Node;
use crate::Scene;
use crate::error::{Fault, Warnings};
use crate::limits::{MAX_GROUPS, MAX_PAIRS};
use openusd::usd::Collection;
use std::collections::{BTreeMap, BTreeSet};

/// A set of groups, each known by the first of those that merge with it.
type Groups = BTreeSet<usize>;

struct Group {
    id: usize,
    /// The nodes of its colliders.
    members: BTreeSet<usize>,
    filtered: Groups,
    /// Whether it meets only the filtered groups, not all but them.
    inverted: bool,
}

pub fn apply(nodes: &[Node], roster: &Roster<'_>, scene: &mut Scene) -> Result<(), Fault> {
    let mut groups = read_groups(nodes, roster, &mut scene.warnings)?;
    part_pairs(nodes, roster, &mut groups, scene)?;
    if groups.is_empty() {
        return Ok(());
    }
    let own = |node: &usize| groups.iter().filter(|group| group.members.contains(node)).map(|group| group.id).collect();
    scene.group::<Groups>(roster.colliders.iter().map(|(node, &collider)| (collider, own(node))), |own, other| {
        let mut rules = groups.iter().filter(|group| own.contains(&group.id));
        rules.all(|group| group.filtered.is_disjoint(other) != group.inverted)
    })
}

fn read_groups(nodes: &[Node], roster: &Roster<'_>, warnings: &mut Warnings) -> Result<Vec<Group>, Fault> {
    let prims = nodes.iter().map(|node| &node.prim).filter(|prim| prim.kind == "PhysicsCollisionGroup");
    Fault::check_count("collision groups", prims.clone().count(), MAX_GROUPS)?;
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
        let query = collection.compute_membership_query(prim.usd.stage()).map_err(|cause| prim.fault(cause))?;
        let members =
            roster.colliders.keys().copied().filter(|&node| query.is_path_included(nodes[node].prim.usd.path()));
        let inverted = prim.flag("physics:invertFilteredGroups", false)?;
        groups.push(Group { id: ids[prim.path()], members: members.collect(), filtered, inverted });
    }
    Ok(groups)
}

/// The colliders that one side of a filtered pair stands for.
struct Side {
    nodes: BTreeSet<usize>,
    /// Their bodies, if those have no others.
    bodies: Option<BTreeSet<usize>>,
}

impl Side {
    /// A body's or a collider's own, or all that are below any other prim.
    fn of(index: usize, nodes: &[Node], roster: &Roster<'_>, scene: &Scene) -> Self {
        let node = &nodes[index];
        let is_body = node.owner == Some(index) && !node.prim.applies("PhysicsArticulationRootAPI");
        let below =
            roster.colliders.range(index..node.end).filter(|(_, it)| !is_body || Some(it[0]) == roster.bodies[index]);
        let (nodes, bodies): (BTreeSet<usize>, BTreeSet<usize>) = below.map(|(&node, &[body, _])| (node, body)).unzip();
        let whole = bodies.iter().map(|&body| scene.bodies[body].collider_names.len()).sum::<usize>() == nodes.len();
        Self { nodes, bodies: whole.then_some(bodies) }
    }
}

/// Parts whole bodies as such, and makes two groups of any other prim and all that it is parted from.
fn part_pairs(nodes: &[Node], roster: &Roster<'_>, groups: &mut Vec<Group>, scene: &mut Scene) -> Result<(), Fault> {
    for (index, node) in nodes.iter().enumerate().filter(|(_, node)| node.prim.applies("PhysicsFilteredPairsAPI")) {
        let (own, mut others) = (Side::of(index, nodes, roster, scene), BTreeSet::new());
        for target in node.prim.targets("physics:filteredPairs")? {
            let Some(&other) = roster.by_path.get(target.as_str()) else {
                scene.warnings.add(node.prim.path(), format_args!("it filters {target}, which is missing"));
                continue;
            };
            match (&own.bodies, Side::of(other, nodes, roster, scene)) {
                (Some(these), Side { bodies: Some(those), .. }) => {
                    let count = scene.parted_bodies.len().saturating_add(these.len().saturating_mul(those.len()));
                    Fault::check_count("filtered pairs", count, MAX_PAIRS)?;
                    let pairs = these.iter().flat_map(|&a| those.iter().map(move |&b| [a, b]));
                    scene.parted_bodies.extend(pairs.filter(|[a, b]| a != b));
                }
                (_, those) => others.extend(those.nodes),
            }
        }
        if !own.nodes.is_empty() && !others.is_empty() {
            let id = groups.len();
            Fault::check_count("collision groups, with two for each prim that filters colliders", id + 2, MAX_GROUPS)?;
            groups.push(Group { id, members: own.nodes, filtered: [id + 1].into(), inverted: false });
            groups.push(Group { id: id + 1, members: others, filtered: Groups::new(), inverted: false });
        }
    }
    Ok(())
}
