//! Choices that a file leaves open.

use crate::files::Files;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// How to read a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether a file with z up stays so, with its gravity. Otherwise (x, y, z) becomes (x, z, −y).
    pub keep_axes: bool,
    /// Multiplies the file's unit of length, as for a model in millimetres that does not say so. Gravity stays as it is.
    pub scale: f64,
    /// Whether a USD joint's end that has neither a body nor a position is put where the other end is. The schema puts
    /// it at the origin.
    pub anchor_in_place: bool,
    /// What holds a robot's first link.
    pub base: Base,
    /// The folder of each package that a robot's `package://` paths name. Others are looked for above its file.
    pub packages: BTreeMap<String, PathBuf>,
    pub(crate) files: Files,
}

/// What holds the first link of a URDF robot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Base {
    /// It is fixed if it is called `world`, or if neither it nor any link that is welded to it has a mass.
    #[default]
    Inferred,
    /// The world holds it, as for an arm.
    Fixed,
    /// Nothing holds it, as for a robot that walks.
    Floating,
}

impl Default for Options {
    fn default() -> Self {
        let (base, packages, files) = Default::default();
        Self { keep_axes: false, scale: 1.0, anchor_in_place: false, base, packages, files }
    }
}

impl Options {
    /// Sets whether the file's axes are kept.
    #[must_use]
    pub fn keep_axes(self, keep_axes: bool) -> Self {
        Self { keep_axes, ..self }
    }

    /// Sets the factor on the file's unit of length.
    #[must_use]
    pub fn scale(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    /// Sets whether loose ends of joints are anchored in place.
    #[must_use]
    pub fn anchor_in_place(self, anchor_in_place: bool) -> Self {
        Self { anchor_in_place, ..self }
    }

    /// Sets what holds a robot.
    #[must_use]
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Gives the folder of a package.
    #[must_use]
    pub fn package(mut self, name: impl Into<String>, folder: impl Into<PathBuf>) -> Self {
        self.packages.insert(name.into(), folder.into());
        self
    }

    /// Gives a file in memory, as from an archive or in a browser. Once there is one, nothing is read from disk.
    #[must_use]
    pub fn file(mut self, path: impl Into<PathBuf>, bytes: impl Into<Arc<[u8]>>) -> Self {
        self.files.insert(&path.into(), bytes.into());
        self
    }
}
