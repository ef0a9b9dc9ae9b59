//! Rigid bodies, with the colliders below them.

use super::mass::GivenMass;
use super::material::Materials;
use super::node::Node;
use super::units::Units;
use super::{group, shape};
use crate::error::Fault;
use crate::scene::{Scene, Warnings};
use heft3d::geometry::MassProperties;
use heft3d::{BodyDesc, BodyKind, ColliderDesc, Rotation};
use std::collections::BTreeMap;

/// Adds every body, and a fixed one for each collider that has none. Gives the body that each node moves with.
pub fn add_all(nodes: &[Node], units: &Units, scene: &mut Scene) -> Result<Vec<Option<usize>>, Fault> {
    let mut colliders: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, node) in nodes.iter().enumerate() {
        if node.prim.applies("PhysicsCollisionAPI") {
            colliders.entry(node.owner.unwrap_or(index)).or_default().push(index);
        } else if node.owner == Some(index) {
            colliders.insert(index, Vec::new());
        } else if node.prim.applies("PhysicsMassAPI") {
            scene.warnings.add(node.prim.path(), "PhysicsMassAPI is ignored on a prim that is no body or collider");
        }
    }
    let filters = group::filters(nodes, colliders.values().flatten().copied(), &mut scene.warnings)?;
    let mut reader = Reader { nodes, units, filters, materials: Materials::default(), warnings: &mut scene.warnings };
    let mut bodies = vec![None; nodes.len()];
    for (&index, colliders) in &colliders {
        bodies[index] = Some(scene.bodies.len());
        scene.bodies.push(reader.body(index, colliders)?);
    }
    Ok(nodes.iter().enumerate().map(|(index, node)| bodies[node.owner.unwrap_or(index)]).collect())
}

struct Reader<'a> {
    nodes: &'a [Node],
    units: &'a Units,
    /// The layers and mask of each collider's node.
    filters: BTreeMap<usize, [u64; 2]>,
    materials: Materials,
    warnings: &'a mut Warnings,
}

impl Reader<'_> {
    fn body(&mut self, index: usize, colliders: &[usize]) -> Result<BodyDesc, Fault> {
        let (node, prim) = (&self.nodes[index], &self.nodes[index].prim);
        let kind = if node.owner.is_none() || !prim.flag("physics:rigidBodyEnabled", true)? {
            BodyKind::Fixed
        } else if prim.flag("physics:kinematicEnabled", false)? {
            BodyKind::Kinematic
        } else {
            BodyKind::Dynamic
        };
        let mut body = BodyDesc::new(kind).named(prim.path()).pose(node.placement()?.pose);
        if node.animated || colliders.iter().any(|&collider| self.nodes[collider].animated) {
            self.warnings.add(prim.path(), "animated transforms are not played: it takes its pose at the start");
        }
        if kind != BodyKind::Fixed {
            // Velocities are "in the same space as the node's xform", which is its parent's.
            let parent = node.parent.map(|parent| self.nodes[parent].placement()).transpose()?;
            let sense = if parent.as_ref().is_some_and(|parent| parent.is_mirrored()) { -1.0 } else { 1.0 };
            let axes = parent.map_or(Rotation::identity(), |parent| parent.pose.rotation);
            let linear = prim.vector("physics:velocity")?.unwrap_or_default();
            let angular = prim.vector("physics:angularVelocity")?.unwrap_or_default();
            body.linear_velocity = axes * self.units.point(linear) * sense;
            body.angular_velocity = axes * self.units.direction(angular.map(f64::to_radians));
        }

        let given = GivenMass::of(node, self.units)?;
        let mut mass = MassProperties::default();
        for &collider in colliders {
            mass = mass + self.add_collider(&mut body, collider, collider == index, given.density)?;
        }
        if kind != BodyKind::Dynamic {
            return Ok(body);
        }
        if mass.mass == 0.0 && (given.mass.is_none() || given.inertia.is_none()) {
            let text = "it has no collider to give the mass or inertia that it lacks: those of a small ball are used";
            self.warnings.add(prim.path(), text);
        }
        Ok(body.mass_properties(given.overriding(mass)))
    }

    /// Adds a collider if it is enabled, and either way gives its mass in the body's frame.
    fn add_collider(
        &mut self,
        body: &mut BodyDesc,
        index: usize,
        is_body: bool,
        body_density: Option<f64>,
    ) -> Result<MassProperties, Fault> {
        let (node, dynamic) = (&self.nodes[index], body.kind == BodyKind::Dynamic);
        let placement = node.placement()?;
        let Some(solid) = shape::read(&node.prim, &placement, dynamic, self.units, self.warnings)? else {
            return Ok(MassProperties::default());
        };
        let in_body = if is_body { heft3d::Pose::identity() } else { body.pose.inv_mul(&placement.pose) };
        let given = if is_body { GivenMass::default() } else { GivenMass::of(node, self.units)? };
        let material = self.materials.of(node, self.units, self.warnings)?;

        let mut collider = ColliderDesc::new(solid.shape);
        collider.pose = in_body * solid.pose;
        if let Some(material) = material {
            collider = collider.friction(material.friction).restitution(material.restitution);
            collider.surface.static_friction = material.static_friction;
        }
        if let Some(density) = given.density.or(body_density).or(material.and_then(|material| material.density)) {
            collider.density = density;
        }
        if let Some(&[layers, mask]) = self.filters.get(&index) {
            collider = collider.filter(layers, mask);
        }
        let unit = solid.unit_mass.transformed(&solid.pose);
        let mass =
            MassProperties { mass: unit.mass * collider.density, inertia: unit.inertia * collider.density, ..unit };
        if node.prim.flag("physics:collisionEnabled", true)? {
            body.colliders.push(collider);
        }
        Ok(given.overriding(mass).transformed(&in_body))
    }
}
