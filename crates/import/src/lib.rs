//! Loads scene files into a [`World`], in metres and kilograms with y up.
//!
//! ```no_run
//! let mut imported = heft3d_import::load("yard.usda")?;
//! for warning in &imported.warnings {
//!     eprintln!("warning: {warning}");
//! }
//! imported.world.step();
//! # Ok::<(), heft3d_import::ImportError>(())
//! ```
//!
//! | Feature | Reads | Default |
//! |---|---|---|
//! | `usd` | UsdPhysics in `.usda`, `.usdc`, `.usd` and `.usdz` | on |
//!
//! Each format's reader describes a scene in the engine's terms, and one builder makes the world from that.

// With no format, nothing calls the parts that formats share.
#![cfg_attr(not(feature = "usd"), allow(dead_code))]

mod error;
mod frame;
#[cfg(feature = "usd")]
mod polygon;
mod scene;
mod solid;
#[cfg(feature = "usd")]
mod usd;

pub use error::ImportError;

use error::Fault;
use heft3d::World;
use scene::Scene;
use std::fs;
use std::path::Path;

/// What a file held.
#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Its bodies, joints and gravity. Each body is named as in the file.
    pub world: World,
    /// One line for each thing that is left out, approximated or suspect, starting with its path in the file.
    pub warnings: Vec<String>,
}

type Reader = fn(&Path) -> Result<Scene, Fault>;

/// The extensions that this build reads, with their readers.
const FORMATS: &[(&[&str], Reader)] = &[
    #[cfg(feature = "usd")]
    (&["usda", "usdc", "usd", "usdz"], usd::read),
];

/// Loads a scene file, whose extension gives its format.
///
/// # Errors
///
/// The file is missing, damaged or of another format, or holds a value that makes no physical sense.
pub fn load(path: impl AsRef<Path>) -> Result<Imported, ImportError> {
    let path = path.as_ref();
    read(path).and_then(Scene::build).map_err(|fault| ImportError::new(path, fault))
}

fn read(path: &Path) -> Result<Scene, Fault> {
    if fs::metadata(path).map_err(Fault::new)?.is_dir() {
        return Err(Fault::new("it is a directory, not a scene file"));
    }
    let extension = path.extension().unwrap_or_default();
    match FORMATS.iter().find(|(names, _)| names.iter().any(|name| extension.eq_ignore_ascii_case(name))) {
        Some((_, reader)) => reader(path),
        None => {
            let known: Vec<&str> = FORMATS.iter().flat_map(|(names, _)| names.iter().copied()).collect();
            Err(Fault::new(format_args!("its extension is not one that this build imports ({})", known.join(", "))))
        }
    }
}
