//! The built-in materials, and files of your own.
//!
//! The built-in ones are text in the same format as yours. Each family's file is read when one of its materials is first
//! asked for, and a program that asks for none does not link them.

mod built_in;
mod common;
mod nearest;
mod node;
mod read;

pub use common::*;

use crate::desc::canonical;
use crate::{Material, MaterialError};
use std::collections::{BTreeMap, BTreeSet};

/// The built-in materials and your own, by name. The default has only the built-in ones.
///
/// ```
/// use heft3d_materials::{Catalogue, Property};
///
/// let mut catalogue = Catalogue::default();
/// catalogue.read(
///     r#"
///     [material.waxed-pine]
///     like = "pine"
///     friction = 0.1
///     static_friction = 0.14
///     "#,
/// )?;
/// assert_eq!(catalogue.named("Waxed pine")?.get(Property::Friction), Some(0.1));
/// # Ok::<(), heft3d_materials::MaterialError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    own: BTreeMap<String, Material>,
}

impl Catalogue {
    /// The size of the largest file that can be read, in bytes.
    pub const MAX_FILE_SIZE: usize = 4 << 20;

    /// The material of this name. ASCII case does not matter, and spaces and underscores count as hyphens. If there is
    /// none, the error has the nearest names.
    pub fn named(&self, name: &str) -> Result<Material, MaterialError> {
        let key = canonical(name);
        let found =
            self.own.get(&key).or_else(|| self.own.get(built_in::unalias(&key))).or_else(|| built_in::find(&key));
        found.cloned().ok_or_else(|| nearest::unknown("material", name, self.names().chain(built_in::aliases())))
    }

    /// Every material, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = Material> {
        self.names().filter_map(|name| self.named(name).ok())
    }

    /// Adds a material, in place of any that has its name.
    pub fn add(&mut self, material: Material) {
        self.own.insert(material.name().into(), material);
    }

    /// Adds all the materials of a TOML file of up to 4 MiB and 4,096 materials, or none if it has a fault. It gives
    /// them in the file's order. `docs/materials.md` has the format.
    pub fn read(&mut self, text: &str) -> Result<Vec<Material>, MaterialError> {
        let materials = read::read(text, self)?;
        materials.iter().cloned().for_each(|material| self.add(material));
        Ok(materials)
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        let own = self.own.keys().map(String::as_str);
        own.chain(built_in::names()).collect::<BTreeSet<_>>().into_iter()
    }

    /// The name that a material keeps, if `name` finds one. It reads no built-in file.
    fn true_name(&self, name: &str) -> Option<String> {
        let key = canonical(name);
        if self.own.contains_key(&key) {
            return Some(key);
        }
        Some(built_in::unalias(&key)).filter(|name| built_in::has(name)).map(String::from)
    }
}

impl Material {
    /// The built-in material of this name, as [`Catalogue::named`] finds it.
    pub fn named(name: &str) -> Result<Self, MaterialError> {
        Catalogue::default().named(name)
    }
}
