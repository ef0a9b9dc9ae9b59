//! Finds layers among the files, and inside packages.

use super::layer;
use crate::error::Fault;
use crate::files::{Files, beside, check_size, normal};
use crate::limits::{MAX_BYTES, MAX_LAYERS};
use openusd::ar::{self, Asset, ResolvedPath, Resolver};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use zip::ZipArchive;

type Package = ZipArchive<Cursor<Arc<[u8]>>>;

pub struct Layers {
    files: Files,
    /// By identifier. The parser opens a layer several times.
    opened: RefCell<BTreeMap<String, Arc<[u8]>>>,
    packages: RefCell<BTreeMap<String, Package>>,
}

/// An identifier's file, and the layer in it if it is a package.
fn split(identifier: &str) -> (&str, Option<&str>) {
    let package = identifier.to_ascii_lowercase().find(".usdz[").map(|at| at + ".usdz".len());
    let parts = package.and_then(|end| Some((&identifier[..end], identifier[end + 1..].strip_suffix(']')?)));
    parts.map_or((identifier, None), |(package, layer)| (package, Some(layer)))
}

impl Layers {
    pub fn new(files: Files) -> Self {
        Self { files, opened: RefCell::default(), packages: RefCell::default() }
    }

    fn identify(&self, path: &str, anchor: &str) -> Result<String, Fault> {
        let ((file, layer), (anchor, anchor_layer)) = (split(path), split(anchor));
        let is_packed = anchor_layer.is_some() || anchor.to_ascii_lowercase().ends_with(".usdz");
        if is_packed && !Path::new(file).has_root() {
            let inside = normal(&beside(Path::new(anchor_layer.unwrap_or_default()), path)?);
            return Ok(ar::join_package_relative_path(anchor, &inside.to_string_lossy().replace('\\', "/")));
        }
        let file = if anchor.is_empty() { file.into() } else { beside(Path::new(anchor), file)? };
        let file = self.files.identify(&file).to_string_lossy().into_owned();
        Ok(layer.map_or(file.clone(), |layer| ar::join_package_relative_path(&file, layer)))
    }

    fn package(&self, file: &str) -> Result<Package, Fault> {
        if let Some(package) = self.packages.borrow().get(file) {
            return Ok(package.clone());
        }
        let package = ZipArchive::new(Cursor::new(self.open(file)?)).map_err(Fault::new)?;
        Ok(self.packages.borrow_mut().entry(file.into()).or_insert(package).clone())
    }

    fn open(&self, identifier: &str) -> Result<Arc<[u8]>, Fault> {
        if let Some(bytes) = self.opened.borrow().get(identifier) {
            return Ok(Arc::clone(bytes));
        }
        Fault::check_count("layers", self.opened.borrow().len() + 1, MAX_LAYERS)?;
        let (file, layer) = split(identifier);
        let bytes = match layer {
            None => self.files.read(Path::new(file))?,
            Some(layer) => {
                let (mut package, mut bytes) = (self.package(file)?, Vec::new());
                let entry = package.by_name(layer).map_err(Fault::new)?;
                check_size(entry.size())?;
                entry.take(MAX_BYTES).read_to_end(&mut bytes).map_err(Fault::new)?;
                bytes.into()
            }
        };
        let extension = layer.unwrap_or(file).rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let bytes: Arc<[u8]> = layer::vetted(&bytes, &extension).map_err(Fault::new)?.into();
        self.opened.borrow_mut().insert(identifier.into(), Arc::clone(&bytes));
        Ok(bytes)
    }
}

impl Resolver for Layers {
    fn create_identifier(&self, path: &str, anchor: Option<&ResolvedPath>) -> String {
        let anchor = anchor.map(|anchor| anchor.to_string_lossy()).unwrap_or_default();
        // One on another machine gets a name that no file has.
        if path.is_empty() { String::new() } else { self.identify(path, &anchor).unwrap_or(format!("<{path}>")) }
    }

    fn resolve(&self, identifier: &str) -> Option<ResolvedPath> {
        let found = match split(identifier) {
            (file, None) => self.files.has(Path::new(file)),
            (file, Some(layer)) => self.package(file).is_ok_and(|package| package.index_for_name(layer).is_some()),
        };
        found.then(|| ResolvedPath::new(identifier))
    }

    fn resolve_for_new_asset(&self, _: &str) -> Option<ResolvedPath> {
        None
    }

    fn open_asset(&self, path: &ResolvedPath) -> io::Result<Box<dyn Asset>> {
        let bytes = self.open(&path.to_string_lossy()).map_err(|fault| io::Error::other(fault.to_string()))?;
        Ok(Box::new(Cursor::new(bytes.to_vec())))
    }
}
