//! UsdPhysics. The `openusd` crate parses and composes the layers, and these modules give the prims their meaning.

mod binary;
mod body;
mod group;
mod joint;
mod joint_kind;
mod layer;
mod mass;
mod material;
mod mesh;
mod node;
mod prim;
mod shape;
mod shield;
mod transform;
mod units;
mod unsupported;

use crate::error::Fault;
use crate::scene::Scene;
use heft3d::Vector;
use heft3d::math::check;
use heft3d::rigid::limits::MAX_GRAVITY;
use node::Node;
use openusd::pcp;
use openusd::usd::Stage;
use std::path::Path;
use units::Units;

/// What a negative `physics:gravityMagnitude` stands for, in m/s².
const EARTH_GRAVITY: f64 = 9.81;

pub fn read(path: &Path) -> Result<Scene, Fault> {
    let path = path.to_str().ok_or_else(|| Fault::new("USD needs a path that is valid Unicode"))?;
    shield::catch(|| describe(&Stage::builder().resolver(layer::Files::default()).open(path).map_err(Fault::new)?))
}

fn describe(stage: &Stage) -> Result<Scene, Fault> {
    let mut scene = Scene::default();
    let units = Units::of(stage)?;
    let nodes = node::walk(stage, &units, &mut scene.warnings)?;
    set_gravity(&nodes, &units, &mut scene)?;
    let bodies = body::add_all(&nodes, &units, &mut scene)?;
    joint::add_all(&nodes, &bodies, &units, &mut scene)?;
    report_composition(stage, &mut scene)?;
    if scene.bodies.is_empty() {
        scene.warnings.add("/", "the file has no rigid bodies or colliders, so the world is empty");
    }
    Ok(scene)
}

fn set_gravity(nodes: &[Node], units: &Units, scene: &mut Scene) -> Result<(), Fault> {
    let mut prims = nodes.iter().map(|node| &node.prim).filter(|prim| prim.kind == "PhysicsScene");
    let Some(prim) = prims.next() else { return Ok(()) };
    let direction = units.direction(prim.vector("physics:gravityDirection")?.unwrap_or_default());
    let magnitude = prim.number("physics:gravityMagnitude")?.filter(|&magnitude| magnitude >= 0.0);
    let gravity = direction.try_normalize(0.0).unwrap_or(-Vector::y())
        * magnitude.map_or(EARTH_GRAVITY, |magnitude| magnitude * units.metres);
    check::vector("gravity", &gravity, MAX_GRAVITY).map_err(|cause| prim.fault(cause))?;
    scene.settings.gravity = gravity.add_scalar(0.0);
    for other in prims {
        scene.warnings.add(other.path(), format_args!("only one scene is simulated: all bodies join {}", prim.path()));
    }
    Ok(())
}

/// A scene may do without a missing layer, which is often only its looks, but not with a damaged or circular one.
fn report_composition(stage: &Stage, scene: &mut Scene) -> Result<(), Fault> {
    use pcp::Error::{ArcCycle, MalformedLayer, MalformedSublayer, SublayerCycle};
    let errors = stage.composition_errors();
    let fatal = errors.iter().find(|error| {
        scene.bodies.is_empty()
            || matches!(error, ArcCycle(_) | SublayerCycle { .. } | MalformedLayer { .. } | MalformedSublayer { .. })
    });
    if let Some(error) = fatal {
        return Err(Fault::new(error));
    }
    let mut texts: Vec<String> = errors.iter().map(ToString::to_string).collect();
    texts.sort();
    texts.dedup();
    texts.iter().for_each(|text| scene.warnings.add("/", format_args!("part of the scene is left out: {text}")));
    Ok(())
}
