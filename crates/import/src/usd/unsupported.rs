//! Warnings for what is physical in a file but is not simulated.

use super::prim::Prim;
use crate::error::Warnings;

/// Each schema, with the properties that it defines in the `physics:` namespace.
const SCHEMAS: &[(&str, &[&str])] = &[
    ("PhysicsScene", &["gravityDirection", "gravityMagnitude"]),
    (
        "PhysicsRigidBodyAPI",
        &["rigidBodyEnabled", "kinematicEnabled", "startsAsleep", "velocity", "angularVelocity", "simulationOwner"],
    ),
    ("PhysicsMassAPI", &["mass", "density", "centerOfMass", "diagonalInertia", "principalAxes"]),
    ("PhysicsCollisionAPI", &["collisionEnabled", "simulationOwner"]),
    ("PhysicsMeshCollisionAPI", &["approximation"]),
    ("PhysicsMaterialAPI", &["density", "dynamicFriction", "staticFriction", "restitution"]),
    ("PhysicsCollisionGroup", &["filteredGroups", "invertFilteredGroups", "mergeGroup"]),
    ("PhysicsFilteredPairsAPI", &["filteredPairs"]),
    ("PhysicsArticulationRootAPI", &[]),
    ("PhysicsLimitAPI", &[]),
    ("PhysicsDriveAPI", &[]),
    ("PhysicsJoint", &[]),
    ("PhysicsFixedJoint", &[]),
    ("PhysicsRevoluteJoint", &["axis", "lowerLimit", "upperLimit"]),
    ("PhysicsPrismaticJoint", &["axis", "lowerLimit", "upperLimit"]),
    ("PhysicsSphericalJoint", &["axis", "coneAngle0Limit", "coneAngle1Limit"]),
    ("PhysicsDistanceJoint", &["minDistance", "maxDistance"]),
];

/// What every joint has besides.
const JOINT: &[&str] = &[
    "body0",
    "body1",
    "localPos0",
    "localPos1",
    "localRot0",
    "localRot1",
    "jointEnabled",
    "collisionEnabled",
    "excludeFromArticulation",
    "breakForce",
    "breakTorque",
];

/// The namespaces of physics, the schema's and other engines', in lower case.
const PHYSICAL: [&str; 4] = ["physics", "physx", "newton", "mjc"];

/// Why a subtree is not simulated.
#[derive(Clone, Copy, PartialEq)]
pub enum Exclusion {
    Deformable,
    Instancer,
}

/// Whether `prim` and all below it are left out, given whether its parent is.
pub fn exclusion(prim: &Prim, inherited: Option<Exclusion>, warnings: &mut Warnings) -> Option<Exclusion> {
    let rigid = prim.applies("PhysicsRigidBodyAPI");
    let soft = |schema: &String| schema.contains("Deformable") && !schema.contains("Material");
    match inherited {
        None if prim.schemas.iter().any(soft) => {
            warnings.add(prim.path(), "deformable bodies are not simulated: it is left out, with all below it");
            return Some(Exclusion::Deformable);
        }
        Some(Exclusion::Instancer) if rigid || prim.applies("PhysicsCollisionAPI") => {
            warnings.add(prim.path(), "the instances of a PointInstancer are not simulated: it is left out");
        }
        _ => {}
    }
    inherited.or((prim.kind == "PointInstancer").then_some(Exclusion::Instancer))
}

pub fn is_joint(prim: &Prim) -> bool {
    prim.kind.ends_with("Joint") && is_known(&prim.kind)
}

fn is_known(schema: &str) -> bool {
    SCHEMAS.iter().any(|(name, _)| schema.split(':').next() == Some(name))
}

fn is_physical(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    PHYSICAL.iter().any(|namespace| name.contains(namespace))
}

pub fn report(prim: &Prim, warnings: &mut Warnings) {
    let mut warn = |text: &str| warnings.add(prim.path(), text);
    if is_physical(&prim.kind) && !is_known(&prim.kind) {
        let renamed = format!("Physics{}", prim.kind.replace("Physics", ""));
        let advice = if is_known(&renamed) { format!(": it is an obsolete name for {renamed}") } else { String::new() };
        warn(&format!("it is left out, as UsdPhysics has no type {}{advice}", prim.kind));
        return;
    }
    if prim.properties.iter().any(|name| name.starts_with("material:binding:collection:physics")) {
        warn("physics materials bound through collections are ignored: bind them directly");
    }
    if prim.kind == "PhysicsScene" && prim.has("gravity") {
        warn("gravity is obsolete and ignored: set physics:gravityDirection and physics:gravityMagnitude");
    }
    let foreign = listed(prim.schemas.iter().filter(|schema| is_physical(schema) && !is_known(schema)));
    if let Some(schemas) = &foreign {
        warn(&format!("schemas outside UsdPhysics are ignored: {schemas}"));
    }
    let physical = prim.properties.iter().filter(|name| !name.starts_with("material:") && is_physical(name));
    let (defined, stray): (Vec<_>, Vec<_>) = physical.partition(|name| is_defined(prim, name));
    // The warning about a foreign schema covers the properties that may be its own.
    let covered = |name: &str| {
        foreign.is_some() && (!name.starts_with("physics:") || !prim.schemas.iter().any(|schema| is_known(schema)))
    };
    if let Some(names) = listed(stray.into_iter().filter(|name| name.contains(':') && !covered(name))) {
        warn(&format!("properties that none of its UsdPhysics schemas define are ignored: {names}"));
    }
    if let Some(names) = listed(defined.iter().copied().filter(|name| prim.is_mistyped(name))) {
        warn(&format!("these are ignored, as they are in double precision where the schema has float: {names}"));
    }
    if let Some(names) = listed(defined.into_iter().filter(|name| prim.is_animated(name))) {
        warn(&format!("animation is not played, so these keep their starting values: {names}"));
    }
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> Option<String> {
    Some(names.map(String::as_str).collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty())
}

fn is_defined(prim: &Prim, property: &str) -> bool {
    match property.split(':').collect::<Vec<_>>()[..] {
        ["physics", name] => {
            let mut own = SCHEMAS.iter().filter(|(schema, _)| prim.kind == *schema || prim.applies(schema));
            own.any(|(_, names)| names.contains(&name)) || (is_joint(prim) && JOINT.contains(&name))
        }
        ["limit", _, "physics", _] => prim.kind == "PhysicsJoint",
        ["drive", axis, "physics", _] => is_joint(prim) && prim.applies(&format!("PhysicsDriveAPI:{axis}")),
        _ => false,
    }
}
