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

/// What gives a collider its shape.
const SIZES: [&str; 6] = ["size", "radius", "radiusBottom", "radiusTop", "height", "points"];
const LIMITED: [&str; 7] = ["transX", "transY", "transZ", "rotX", "rotY", "rotZ", "distance"];
const DRIVE: [&str; 6] = ["type", "maxForce", "targetPosition", "targetVelocity", "damping", "stiffness"];

/// Whether `prim` and all below it are left out.
pub fn excludes(prim: &Prim, warnings: &mut Warnings) -> bool {
    let what = if prim.schemas.iter().any(|schema| schema.contains("Deformable") && !schema.contains("Material")) {
        "deformable bodies"
    } else if prim.kind == "PointInstancer" {
        "the instances of a PointInstancer"
    } else {
        return false;
    };
    warnings.add(prim.path(), format_args!("{what} are not simulated: it is left out, with all below it"));
    true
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
    let is_partial = |name: &&String| {
        name.starts_with(if prim.kind == "GeomSubset" { "material:binding" } else { "material:binding:collection" })
    };
    if prim.properties.iter().filter(is_partial).any(|name| binds_physics(prim, name)) {
        warn("physics materials bound through collections or subsets are ignored: bind them to whole colliders");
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
    let is_size = |name: &&String| SIZES.contains(&name.as_str()) && prim.applies("PhysicsCollisionAPI");
    if let Some(names) =
        listed(defined.into_iter().chain(prim.properties.iter().filter(is_size)).filter(|name| prim.is_animated(name)))
    {
        warn(&format!("animation is not played, so these keep their starting values: {names}"));
    }
}

fn binds_physics(prim: &Prim, binding: &str) -> bool {
    let mut bound = prim.targets(binding).into_iter().flatten().filter_map(|target| prim.other(&target).ok()?);
    binding.contains(":physics") || bound.any(|material| material.applies("PhysicsMaterialAPI"))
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
        ["limit", axis, "physics", "low" | "high"] => prim.kind == "PhysicsJoint" && LIMITED.contains(&axis),
        ["drive", axis, "physics", name] => {
            is_joint(prim) && DRIVE.contains(&name) && prim.applies(&format!("PhysicsDriveAPI:{axis}"))
        }
        _ => false,
    }
}
