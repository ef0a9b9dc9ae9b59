//! Rigid bodies, with the colliders below them.

use super::material::Materials;
use super::node::Node;
use super::{mass, shape};
use crate::error::{Fault, Warnings};
use crate::mass::DENSITY;
use crate::mesh::Solids;
use crate::scene::{Body, Scene};
use crate::sets::Sets;
use crate::units::Units;
use heft3d::geometry::MassProperties;
use heft3d::{BodyDesc, BodyKind, Pose, Rotation};
use std::collections::{BTreeMap, BTreeSet};

/// What each node has become.
pub struct Roster<'a> {
    pub by_path: BTreeMap<&'a str, usize>,
    /// The body that it moves with.
    pub bodies: Vec<Option<usize>>,
    /// By node, the body of each collider and its place in that.
    pub colliders: BTreeMap<usize, [usize; 2]>,
}

/// Adds every body, and a fixed one for each collider that has none.
pub fn add_all<'a>(nodes: &'a [Node], units: &Units, scene: &mut Scene) -> Result<Roster<'a>, Fault> {
    let mut owned: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (index, node) in nodes.iter().enumerate() {
        if node.prim.applies("PhysicsCollisionAPI") {
            owned.entry(node.owner.unwrap_or(index)).or_default().push(index);
        } else if node.owner == Some(index) {
            owned.insert(index, Vec::new());
        } else if node.prim.applies("PhysicsMassAPI") {
            scene.warnings.add(node.prim.path(), "PhysicsMassAPI is ignored on a prim that is no body or collider");
        }
    }
    let (materials, solids, colliders) = Default::default();
    let mut reader = Reader { nodes, units, materials, solids, colliders, warnings: &mut scene.warnings };
    let mut bodies = vec![None; nodes.len()];
    for (&index, colliders) in &owned {
        bodies[index] = Some(scene.bodies.len());
        scene.bodies.push(reader.body(index, colliders, scene.bodies.len())?);
    }
    Ok(Roster {
        by_path: nodes.iter().map(|node| node.prim.path()).zip(0..).collect(),
        bodies: nodes.iter().enumerate().map(|(index, node)| bodies[node.owner.unwrap_or(index)]).collect(),
        colliders: reader.colliders,
    })
}

/// Bodies that are jointed sleep together or not at all.
pub fn settle_sleep(scene: &mut Scene) {
    let (mut sets, is_dynamic) = (Sets::new(scene.bodies.len()), |body: usize| scene.bodies[body].is_dynamic());
    for joint in &scene.joints {
        if let [Some(a), Some(b)] = joint.bodies.map(|end| end.filter(|&body| is_dynamic(body))) {
            sets.join(a, b);
        }
    }
    let awake: BTreeSet<usize> =
        (0..scene.bodies.len()).filter(|&body| !scene.bodies[body].desc.asleep).map(|body| sets.find(body)).collect();
    for (index, body) in scene.bodies.iter_mut().enumerate() {
        if body.desc.asleep && awake.contains(&sets.find(index)) {
            body.desc.asleep = false;
            scene.warnings.add(body.name(), "it starts awake, since a body that it is jointed to does");
        }
    }
}

struct Reader<'a> {
    nodes: &'a [Node],
    units: &'a Units,
    materials: Materials,
    solids: Solids,
    colliders: BTreeMap<usize, [usize; 2]>,
    warnings: &'a mut Warnings,
}

impl Reader<'_> {
    /// That of the node at `index`, which is to be the scene's body `number`.
    fn body(&mut self, index: usize, colliders: &[usize], number: usize) -> Result<Body, Fault> {
        let (node, mut body) = (&self.nodes[index], Body::new(self.bare_body(index)?));
        if node.animated || colliders.iter().any(|&collider| self.nodes[collider].animated) {
            self.warnings
                .add(body.name(), "animated transforms are not played: it has its default pose, or else its first");
        }
        let ((given, density), mut mass) = (mass::read(node, self.units)?, MassProperties::default());
        for &collider in colliders {
            let place = body.collider_names.len();
            mass = mass + self.add_collider(&mut body, collider, collider == index, density)?;
            self.colliders.extend((body.collider_names.len() > place).then_some((collider, [number, place])));
        }
        if body.is_dynamic() {
            given.lack(&mass).into_iter().for_each(|text| self.warnings.add(body.name(), text));
            body.desc = body.desc.mass_properties(given.overriding(mass));
        }
        Ok(body)
    }

    fn bare_body(&self, index: usize) -> Result<BodyDesc, Fault> {
        let (node, prim) = (&self.nodes[index], &self.nodes[index].prim);
        let mut body = BodyDesc::fixed().named(prim.path()).pose(node.placement()?.pose);
        if node.owner.is_none() || !prim.flag("physics:rigidBodyEnabled", true)? {
            return Ok(body);
        }
        let kinematic = prim.flag("physics:kinematicEnabled", false)?;
        body.kind = if kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic };
        body.asleep = !kinematic && prim.flag("physics:startsAsleep", false)?;
        // Velocities are "in the same space as the node's xform", which is its parent's.
        let parent = node.parent.map(|parent| self.nodes[parent].placement()).transpose()?;
        let sense = if parent.as_ref().is_some_and(|parent| parent.is_mirrored()) { -1.0 } else { 1.0 };
        let axes = parent.map_or(Rotation::identity(), |parent| parent.pose.rotation);
        let linear = prim.vector("physics:velocity")?.unwrap_or_default();
        let angular = prim.vector("physics:angularVelocity")?.unwrap_or_default();
        body.linear_velocity = axes * self.units.point(linear) * sense;
        body.angular_velocity = axes * self.units.direction(angular.map(f64::to_radians));
        Ok(body)
    }

    /// Adds a collider if it is enabled, and either way gives its mass in the body's frame.
    fn add_collider(
        &mut self,
        body: &mut Body,
        index: usize,
        is_body: bool,
        body_density: Option<f64>,
    ) -> Result<MassProperties, Fault> {
        let Self { units, solids, materials, warnings, .. } = self;
        let (node, placement) = (&self.nodes[index], self.nodes[index].placement()?);
        let Some(solid) = shape::read(&node.prim, &placement, body.is_dynamic(), units, solids, warnings)? else {
            return Ok(MassProperties::default());
        };
        let in_body = if is_body { Pose::identity() } else { body.desc.pose.inv_mul(&placement.pose) };
        let (given, density) = if is_body { Default::default() } else { mass::read(node, units)? };
        let material = materials.of(node, units, warnings)?;
        let density = density.or(body_density).or(material.and_then(|material| material.density)).unwrap_or(DENSITY);
        let mass = given.overriding(solid.mass(density)).transformed(&in_body);

        let mut collider = solid.moved(in_body).collider().density(density);
        if let Some(material) = material {
            collider = collider.friction(material.friction).restitution(material.restitution);
            collider.surface.static_friction = material.static_friction;
        }
        if node.prim.flag("physics:collisionEnabled", true)? {
            body.add(node.prim.path(), collider);
        }
        Ok(mass)
    }
}
