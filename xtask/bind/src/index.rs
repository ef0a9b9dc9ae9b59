//! The public items of the crates, by the paths at which they are defined.

use crate::omissions::Omissions;
use anyhow::{Context, Result, ensure};
use rustdoc_types::{Crate, FORMAT_VERSION, Id, Item, ItemEnum};
use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

/// The module of the package that has the facade's own items and those of `heft3d-wasm`.
pub const TOP: &str = "top";

pub struct Index {
    /// Each with its module in the package, and its path in the bindings.
    crates: Vec<(Crate, String, String)>,
    pub items: BTreeMap<String, Public>,
    /// The items of other crates that the facade has at its top.
    pub favourites: Vec<String>,
}

pub struct Public {
    krate: usize,
    id: Id,
    pub module: String,
    pub name: String,
    /// How the bindings name it.
    pub rust: String,
}

/// An item, with the crate in which the ids that it mentions have their meaning.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub krate: &'a Crate,
    pub item: &'a Item,
}

impl<'a> Place<'a> {
    pub fn at(self, id: &Id) -> Option<Self> {
        Some(Self { item: self.krate.index.get(id)?, ..self })
    }

    pub fn name(self) -> &'a str {
        self.item.name.as_deref().unwrap_or_default()
    }

    pub fn docs(self) -> String {
        self.item.docs.clone().unwrap_or_default()
    }
}

pub fn key_of(krate: &Crate, id: &Id) -> Option<String> {
    Some(krate.paths.get(id)?.path.join("::"))
}

impl Index {
    pub fn load(files: &[PathBuf], omissions: &Omissions) -> Result<Self> {
        let mut index = Self { crates: Vec::new(), items: BTreeMap::new(), favourites: Vec::new() };
        for path in files {
            let krate: Crate = serde_json::from_slice(&fs::read(path)?).with_context(|| path.display().to_string())?;
            ensure!(krate.format_version == FORMAT_VERSION, "use the rustdoc of rust-toolchain.toml");
            let name = krate.index[&krate.root].name.clone().unwrap_or_default();
            let (module, rust) = match name.strip_prefix("heft3d_") {
                None => (TOP, name.clone()),
                Some("wasm") => (TOP, "crate".into()),
                Some(short @ ("scenes" | "view")) => (short, name.clone()),
                Some(short) => (short, format!("heft3d::{short}")),
            };
            index.crates.push((krate, module.into(), rust));
        }
        for (number, (krate, module, rust)) in index.crates.iter().enumerate() {
            let mut open = vec![(krate.root, String::new())];
            while let Some((id, trail)) = open.pop() {
                let ItemEnum::Module(inner) = &krate.index[&id].inner else { continue };
                for item in inner.items.iter().filter_map(|id| krate.index.get(id)) {
                    let (id, name) = match &item.inner {
                        ItemEnum::Use(it) => (it.id.unwrap_or(item.id), &it.name),
                        _ => (item.id, item.name.as_ref().context("an item has no name")?),
                    };
                    match (krate.index.get(&id).filter(|it| it.crate_id == 0).map(|it| &it.inner), key_of(krate, &id)) {
                        (None, Some(key)) if rust == "heft3d" => index.favourites.push(key),
                        (None, _) | (_, None) => {}
                        _ if omissions.has(&format!("{module}{trail}::{name}")) => {}
                        (Some(ItemEnum::Module(_)), _) => open.push((id, format!("{trail}::{name}"))),
                        (_, Some(key)) => {
                            let (module, name, rust) = (module.clone(), name.clone(), format!("{rust}{trail}::{name}"));
                            index.items.entry(key).or_insert(Public { krate: number, id, module, name, rust });
                        }
                    }
                }
            }
        }
        Ok(index)
    }

    pub fn place(&self, public: &Public) -> Place<'_> {
        let krate = &self.crates[public.krate].0;
        Place { krate, item: &krate.index[&public.id] }
    }
}
