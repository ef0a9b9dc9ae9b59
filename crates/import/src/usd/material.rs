//! Physics materials, and which one a collider is bound to.

use super::node::Node;
use super::prim::Prim;
use crate::error::{Fault, Warnings};
use crate::units::Units;
use heft3d::math::check;
use heft3d::rigid::limits::MAX_FRICTION;
use openusd::sdf::{Path, Value};
use std::collections::BTreeMap;

/// A binding for physics outranks one for all purposes, wherever in the hierarchy each is.
const RELATIONSHIPS: [&str; 2] = ["material:binding:physics", "material:binding"];

/// The material in force for each of [`RELATIONSHIPS`], and whether it overrides bindings further down.
#[derive(Clone, Default)]
pub struct Bindings([Option<(Path, bool)>; 2]);

impl Bindings {
    /// The bindings of `prim`, whose parent has these.
    pub fn under(mut self, prim: &Prim) -> Result<Self, Fault> {
        for (binding, name) in self.0.iter_mut().zip(RELATIONSHIPS) {
            if !matches!(binding, Some((_, true)))
                && let Some(material) = prim.targets(name)?.into_iter().next()
            {
                // Only attributes offer metadata, but any property's can be read through one.
                let strength = prim.usd.attribute(name).get_metadata::<Value>("bindMaterialAs");
                let strength = strength.map_err(|cause| prim.fault(cause))?;
                *binding =
                    Some((material, strength.as_ref().and_then(Value::as_str) == Some("strongerThanDescendants")));
            }
        }
        Ok(self)
    }
}

#[derive(Clone, Copy)]
pub struct Material {
    pub friction: f64,
    pub static_friction: f64,
    pub restitution: f64,
    /// In kg/m³.
    pub density: Option<f64>,
}

/// The materials read so far, so that each is read and warned about once.
#[derive(Default)]
pub struct Materials(BTreeMap<String, Option<Material>>);

impl Materials {
    pub fn of(&mut self, node: &Node, units: &Units, warnings: &mut Warnings) -> Result<Option<Material>, Fault> {
        let Some((path, _)) = node.bindings.0.iter().flatten().next() else { return Ok(None) };
        if let Some(&known) = self.0.get(path.as_str()) {
            return Ok(known);
        }
        let material = match node.prim.other(path)? {
            Some(prim) if prim.applies("PhysicsMaterialAPI") => Some(read(&prim, units, warnings)?),
            _ if node.bindings.0[0].is_some() => {
                let text = "it is bound for physics, but is missing or lacks PhysicsMaterialAPI: defaults are used";
                warnings.add(path.as_str(), text);
                None
            }
            _ => None,
        };
        self.0.insert(path.as_str().to_owned(), material);
        Ok(material)
    }
}

fn read(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<Material, Fault> {
    let coefficient = |name: &'static str, most: f64| {
        let value = prim.amount(name, 0.0)?;
        check::between(name, value, 0.0, most).map(|()| value).map_err(|cause| prim.fault(cause))
    };
    let friction = coefficient("physics:dynamicFriction", MAX_FRICTION)?;
    let static_friction = coefficient("physics:staticFriction", MAX_FRICTION)?;
    if prim.amount("physics:staticFriction", friction)? < friction {
        warnings.add(prim.path(), "physics:staticFriction is below physics:dynamicFriction, which serves for both");
    }
    let density = Some(units.density(prim.amount("physics:density", 0.0)?)).filter(|&density| density > 0.0);
    Ok(Material { friction, static_friction, restitution: coefficient("physics:restitution", 1.0)?, density })
}
