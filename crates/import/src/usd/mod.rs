//! UsdPhysics. The `openusd` crate parses and composes the layers, and these modules give the prims their meaning.

mod articulation;
mod binary;
mod body;
mod census;
mod filter;
mod joint;
mod joint_kind;
mod layer;
mod mass;
mod material;
mod mesh;
mod node;
mod prim;
mod resolver;
mod shape;
mod shield;
mod transform;
mod unsupported;

use crate::error::Fault;
use crate::units::{EARTH_GRAVITY, Units, Up};
use crate::{Options, Scene};
use heft3d::math::check;
use heft3d::rigid::limits::MAX_GRAVITY;
use node::Node;
use openusd::pcp;
use openusd::sdf::Value;
use openusd::usd::{InterpolationType, Stage};
use std::path::Path;

/// USD's fallback for `metersPerUnit`.
const CENTIMETRE: f64 = 0.01;

pub fn read(path: &Path, options: &Options) -> Result<Scene, Fault> {
    let path = options.files.identify(path);
    let path = path.to_str().ok_or_else(|| Fault::new("USD needs a path that is valid Unicode"))?;
    shield::catch(|| {
        // Between two samples of a rotation, the parser would use the platform's sines.
        let stage = Stage::builder().interpolation_type(InterpolationType::Held);
        describe(&stage.resolver(resolver::Layers::new(options.files.clone())).open(path).map_err(Fault::new)?, options)
    })
}

fn describe(stage: &Stage, options: &Options) -> Result<Scene, Fault> {
    let units = units(stage, options)?;
    let mut scene = Scene::new(&units);
    let nodes = node::walk(stage, &units, &mut scene.warnings)?;
    set_gravity(&nodes, &units, options, &mut scene)?;
    let roster = body::add_all(&nodes, &units, &mut scene)?;
    filter::apply(&nodes, &roster, &mut scene)?;
    let joints = joint::add_all(&nodes, &roster, &units, options, &mut scene)?;
    articulation::link(&nodes, &roster, &joints, &mut scene)?;
    body::settle_sleep(&mut scene);
    report_composition(stage, &mut scene)?;
    Ok(scene)
}

fn units(stage: &Stage, options: &Options) -> Result<Units, Fault> {
    let read = |name: &str| stage.stage_metadata(name).map_err(|cause| Fault::at(name, cause));
    let unit = |name: &str, fallback: f64| match read(name)?.map_or(Ok(fallback), Value::cast) {
        Ok(unit) if unit > 0.0 && unit.is_finite() => Ok(unit),
        _ => Err(Fault::new(format_args!("{name} must be a positive number"))),
    };
    let up = match read("upAxis")?.as_ref().map_or(Some("Y"), Value::as_str) {
        Some("Y") => Up::Y,
        Some("Z") => Up::Z,
        _ => return Err(Fault::new("upAxis must be \"Y\" or \"Z\"")),
    };
    Ok(Units::new(unit("metersPerUnit", CENTIMETRE)?, unit("kilogramsPerUnit", 1.0)?, up, options))
}

fn set_gravity(nodes: &[Node], units: &Units, options: &Options, scene: &mut Scene) -> Result<(), Fault> {
    let mut prims = nodes.iter().map(|node| &node.prim).filter(|prim| prim.kind == "PhysicsScene");
    let Some(prim) = prims.next() else { return Ok(()) };
    let direction = units.direction(prim.vector("physics:gravityDirection")?.unwrap_or_default());
    let magnitude = prim.number("physics:gravityMagnitude")?.filter(|&magnitude| magnitude >= 0.0);
    let gravity = direction.try_normalize(0.0).unwrap_or(units.down)
        * magnitude.map_or(EARTH_GRAVITY, |magnitude| magnitude * (units.metres / options.scale));
    check::vector("gravity", &gravity, MAX_GRAVITY).map_err(|cause| prim.fault(cause))?;
    scene.gravity = gravity;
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
