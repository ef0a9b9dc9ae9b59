//! Physics materials and collision filters.

use super::physics::{Combine, Filter, Material};
use crate::error::Warnings;
use heft3d::Surface;
use heft3d::materials;
use heft3d::math::lanes::Real;
use std::collections::BTreeSet;

/// That of a material which states none.
const FRICTION: f64 = 0.6;

pub fn surfaces(materials: &[Material], warnings: &mut Warnings) -> Vec<Surface> {
    let rules: [fn(&Material) -> Option<Combine>; 2] = [|it| it.friction_combine, |it| it.restitution_combine];
    for (name, rule) in ["frictionCombine", "restitutionCombine"].into_iter().zip(rules) {
        let used: BTreeSet<Combine> = materials.iter().filter_map(rule).collect();
        // The only two that the engine ranks as glTF does.
        if used.len() > 1 && used != [Combine::Maximum, Combine::Multiply].into() {
            let text = "the last of average, minimum, multiply and maximum wins, which is not glTF's order";
            warnings.add("/", format_args!("where two materials differ in {name}, {text}"));
        }
    }
    let surface = |(index, material): (usize, &Material)| {
        if material.restitution > 1.0 {
            warnings.add(&format!("physics material {index}"), "its restitution is over 1, and is taken as 1");
        }
        Surface::default()
            .friction(material.dynamic_friction.unwrap_or(FRICTION))
            .static_friction(material.static_friction.unwrap_or(FRICTION))
            .restitution(material.restitution.lesser(1.0))
            .friction_rule(rule(material.friction_combine))
            .restitution_rule(rule(material.restitution_combine))
    };
    materials.iter().enumerate().map(surface).collect()
}

fn rule(combine: Option<Combine>) -> materials::Combine {
    combine.map_or(materials::Combine::Usual, |combine| match combine {
        Combine::Average => materials::Combine::Mean,
        Combine::Minimum => materials::Combine::Least,
        Combine::Maximum => materials::Combine::Greatest,
        Combine::Multiply => materials::Combine::Product,
    })
}

impl Filter {
    /// Whether it lets a collider with the `other` filter touch its own. One that is in no system touches everything.
    pub fn admits(&self, other: &Self) -> bool {
        let systems = &other.collision_systems;
        systems.is_empty()
            || self.collide_with_systems.as_ref().is_none_or(|allowed| !systems.is_disjoint(allowed))
                && systems.is_disjoint(&self.not_collide_with_systems)
    }
}
