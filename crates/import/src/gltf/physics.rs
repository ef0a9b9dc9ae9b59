//! The JSON of the physics extensions. Khronos's and OMI's are so alike that one set of types reads both.

use super::document::{Document, Index, Slot};
use super::tree::Tree;
use crate::error::{Fault, Warnings};
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeSet;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct RootExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    khronos: Lists,
    #[serde(rename = "KHR_implicit_shapes")]
    khronos_shapes: Lists,
    #[serde(rename = "OMI_physics_body")]
    omi: Lists,
    #[serde(rename = "OMI_physics_shape")]
    omi_shapes: Lists,
    #[serde(rename = "OMI_physics_joint")]
    omi_joints: Lists,
    #[serde(rename = "OMI_vehicle_wheel")]
    omi_wheels: Lists,
    #[serde(rename = "OMI_physics_gravity")]
    pub gravity: Option<Gravity>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Lists {
    shapes: Vec<Shape>,
    physics_materials: Vec<Material>,
    collision_filters: Vec<Filter>,
    physics_joints: Vec<JointRules>,
    constraints: Vec<Limit>,
    wheels: Vec<Wheel>,
}

#[derive(Deserialize)]
pub struct Gravity {
    pub gravity: f64,
    pub direction: Option<[f64; 3]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NodeExtensions {
    #[serde(rename = "KHR_physics_rigid_bodies")]
    khronos: Option<Parts>,
    #[serde(rename = "OMI_physics_body")]
    omi: Option<Parts>,
    #[serde(rename = "OMI_physics_joint")]
    omi_joint: Option<Joint>,
    #[serde(rename = "OMI_vehicle_wheel")]
    pub wheel: Option<WheelSlot>,
    #[serde(rename = "OMI_physics_gravity")]
    pub gravity: Option<IgnoredAny>,
}

/// What a node is.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Parts {
    pub motion: Option<Motion>,
    pub collider: Option<Collider>,
    pub trigger: Option<Collider>,
    joint: Option<Joint>,
    /// Only OMI's first form has it here.
    #[serde(rename = "type")]
    pub obsolete: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Motion {
    #[serde(rename = "type")]
    pub kind: Option<String>,
    pub is_kinematic: bool,
    pub mass: Option<f64>,
    pub center_of_mass: Option<[f64; 3]>,
    pub inertia_diagonal: Option<[f64; 3]>,
    pub inertia_orientation: Option<[f64; 4]>,
    pub linear_velocity: [f64; 3],
    pub angular_velocity: [f64; 3],
    pub gravity_factor: Option<f64>,
}

/// Or a trigger.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Collider {
    geometry: Option<Geometry>,
    shape: Slot,
    pub physics_material: Slot,
    pub collision_filter: Slot,
    /// The parts of a compound trigger.
    pub nodes: BTreeSet<Index>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Geometry {
    pub shape: Option<Index>,
    pub node: Option<Index>,
    pub mesh: Option<Index>,
    pub convex_hull: bool,
}

impl Collider {
    pub fn geometry(&self) -> Option<Geometry> {
        self.geometry.or(self.shape.0.map(|shape| Geometry { shape: Some(shape), ..Geometry::default() }))
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Shape {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(rename = "box", alias = "sphere", alias = "capsule", alias = "cylinder", alias = "plane")]
    #[serde(alias = "convex", alias = "trimesh")]
    sizes: Option<Sizes>,
    /// OMI's first form has them beside the type.
    #[serde(flatten)]
    flat: Sizes,
}

impl Shape {
    pub fn sizes(&self) -> &Sizes {
        self.sizes.as_ref().unwrap_or(&self.flat)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Sizes {
    pub size: Option<[f64; 3]>,
    pub radius: Option<f64>,
    pub radius_bottom: Option<f64>,
    pub radius_top: Option<f64>,
    pub height: Option<f64>,
    pub size_x: Option<f64>,
    pub size_z: Option<f64>,
    pub double_sided: bool,
    pub mesh: Slot,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub static_friction: Option<f64>,
    pub dynamic_friction: Option<f64>,
    pub restitution: f64,
    pub friction_combine: Option<Combine>,
    pub restitution_combine: Option<Combine>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Combine {
    Average,
    Minimum,
    Maximum,
    Multiply,
}

#[derive(Default, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(default, rename_all = "camelCase")]
pub struct Filter {
    pub collision_systems: BTreeSet<String>,
    pub collide_with_systems: Option<BTreeSet<String>>,
    pub not_collide_with_systems: BTreeSet<String>,
}

/// OMI's first form joins `node_a` and `node_b` at the node that has this.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Joint {
    pub connected_node: Option<Index>,
    pub joint: Option<Index>,
    pub enable_collision: bool,
    pub node_a: Slot,
    pub node_b: Slot,
    pub constraints: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct JointRules {
    pub limits: Vec<Limit>,
    pub drives: Vec<Drive>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Limit {
    pub linear_axes: Vec<Index>,
    pub angular_axes: Vec<Index>,
    #[serde(alias = "lowerLimit")]
    pub min: Option<f64>,
    #[serde(alias = "upperLimit")]
    pub max: Option<f64>,
    pub stiffness: Option<f64>,
    pub damping: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Drive {
    #[serde(rename = "type")]
    pub kind: String,
    pub mode: Option<String>,
    pub axis: Option<Index>,
    pub max_force: Option<f64>,
    pub position_target: Option<f64>,
    pub velocity_target: f64,
    pub stiffness: f64,
    pub damping: f64,
}

#[derive(Deserialize)]
pub struct WheelSlot {
    pub wheel: Index,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Wheel {
    pub radius: Option<f64>,
    pub width: Option<f64>,
    #[serde(alias = "maxPropulsionForce")]
    pub max_force: f64,
    pub max_steering_angle: f64,
    pub suspension_stiffness: Option<f64>,
    pub suspension_damping_compression: Option<f64>,
    pub suspension_damping_rebound: Option<f64>,
    pub suspension_travel: Option<f64>,
    pub physics_material: Slot,
}

/// The physics of one of the two families. A file that has both is read as Khronos's.
pub struct Physics<'a> {
    pub is_omi: bool,
    pub shapes: &'a [Shape],
    pub materials: &'a [Material],
    pub filters: &'a [Filter],
    pub joints: &'a [JointRules],
    pub constraints: &'a [Limit],
    pub wheels: &'a [Wheel],
    document: &'a Document,
}

impl<'a> Physics<'a> {
    /// It checks every node, in the scene or not.
    pub fn of(document: &'a Document, tree: &Tree) -> Result<Self, Fault> {
        let (root, mut nodes) =
            (&document.extensions, document.nodes.iter().filter_map(|node| node.extensions.as_ref()));
        let is_omi = !nodes.any(|node| node.khronos.is_some()) && root.khronos.physics_joints.is_empty();
        let [body, shapes, joints] = match is_omi {
            true => [&root.omi, &root.omi_shapes, &root.omi_joints],
            false => [&root.khronos, &root.khronos_shapes, &root.khronos],
        };
        let physics = Self {
            is_omi,
            shapes: &shapes.shapes,
            materials: &body.physics_materials,
            filters: &body.collision_filters,
            joints: &joints.physics_joints,
            constraints: &joints.constraints,
            wheels: &root.omi_wheels.wheels,
            document,
        };
        (0..document.nodes.len())
            .try_for_each(|node| physics.check(node).map_err(|it| Fault::at(&tree.names[node], it)))?;
        Ok(physics)
    }

    pub fn parts(&self, node: usize) -> Option<&'a Parts> {
        let extensions = self.document.nodes[node].extensions.as_ref()?;
        if self.is_omi { extensions.omi.as_ref() } else { extensions.khronos.as_ref() }
    }

    pub fn joint(&self, node: usize) -> Option<&'a Joint> {
        if self.is_omi {
            self.document.nodes[node].extensions.as_ref()?.omi_joint.as_ref()
        } else {
            self.parts(node)?.joint.as_ref()
        }
    }

    /// Warns of the nodes whose physics is not read.
    pub fn report(&self, tree: &Tree, warnings: &mut Warnings) {
        let shown: BTreeSet<usize> = tree.order.iter().copied().collect();
        for (node, all) in
            self.document.nodes.iter().enumerate().filter_map(|(at, it)| Some((at, it.extensions.as_ref()?)))
        {
            let is_read = self.parts(node).is_some() || self.joint(node).is_some();
            if is_read && !shown.contains(&node) {
                warnings.add(&tree.names[node], "it is left out, as it is not in the scene that the file shows");
            } else if !is_read && (all.omi.is_some() || all.omi_joint.is_some()) {
                warnings.add(&tree.names[node], "its OMI physics is ignored, as other nodes have Khronos's");
            }
        }
    }

    fn check(&self, node: usize) -> Result<(), Fault> {
        let nodes = &self.document.nodes;
        if let Some(joint) = self.joint(node) {
            let mut ends = [joint.connected_node, joint.node_a.0, joint.node_b.0].into_iter().flatten();
            ends.try_for_each(|end| end.of(nodes, "node").map(drop)).map_err(|it| Fault::at("its joint", it))?;
            joint.joint.map(|rules| rules.of(self.joints, "joint")).transpose()?;
        }
        let Some(parts) = self.parts(node) else { return Ok(()) };
        if let Some(Motion { mass, inertia_diagonal, .. }) = &parts.motion
            && let Some(amount) = mass.iter().chain(inertia_diagonal.iter().flatten()).find(|&&amount| amount < 0.0)
        {
            return Err(Fault::new(format_args!("its mass and inertia must not be negative, but one is {amount}")));
        }
        for collider in parts.collider.iter().chain(&parts.trigger) {
            let geometry = collider.geometry().unwrap_or_default();
            geometry.shape.map(|shape| shape.of(self.shapes, "shape")).transpose()?;
            geometry.node.map(|node| node.of(nodes, "node")).transpose()?;
            collider.physics_material.0.map(|material| material.of(self.materials, "physics material")).transpose()?;
            collider.collision_filter.0.map(|filter| filter.of(self.filters, "collision filter")).transpose()?;
            for &part in &collider.nodes {
                part.of(nodes, "node")?;
                if self.parts(part.0).and_then(|part| part.trigger.as_ref()?.geometry()).is_none() {
                    let text = "must each be a trigger with a geometry of its own";
                    return Err(Fault::new(format_args!(
                        "the nodes of a compound trigger {text}, but node {} is not",
                        part.0
                    )));
                }
            }
        }
        Ok(())
    }
}
