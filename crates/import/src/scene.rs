//! A scene in the engine's terms, whatever file it came from.

use crate::error::{Fault, Warnings};
use crate::files::has_extension;
use crate::frame::Placement;
use crate::joint::Joint;
use crate::mesh::{Fit, Mesh, Request, Solids};
use crate::units::{EARTH_GRAVITY, Units};
use crate::{ImportError, Options, Warning};
use heft3d::math::{Matrix, check};
use heft3d::state::with_strict_floats;
use heft3d::{BodyDesc, BodyKind, ColliderDesc, Vector};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The least and the greatest [`Options::scale`].
const SCALES: (f64, f64) = (1e-9, 1e9);

/// What a file holds, ready to be [added](Self::add_to) to any world. Its instances share their meshes.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) file: PathBuf,
    pub(crate) gravity: Vector,
    pub(crate) bodies: Vec<Body>,
    pub(crate) joints: Vec<Joint>,
    /// The bodies and the groups that do not collide.
    pub(crate) parted_bodies: Vec<[usize; 2]>,
    pub(crate) parted_groups: Vec<[Arc<str>; 2]>,
    #[cfg(feature = "gltf")]
    pub(crate) figures: Vec<crate::Figure>,
    /// Each with its chassis.
    #[cfg(feature = "gltf")]
    pub(crate) vehicles: Vec<(usize, heft3d::VehicleDesc)>,
    pub(crate) warnings: Warnings,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub desc: BodyDesc,
    /// One for each collider.
    pub collider_names: Vec<String>,
}

impl Body {
    pub fn new(desc: BodyDesc) -> Self {
        Self { desc, collider_names: Vec::new() }
    }

    pub fn name(&self) -> &str {
        self.desc.name.as_deref().unwrap_or_default()
    }

    pub fn is_dynamic(&self) -> bool {
        self.desc.kind == BodyKind::Dynamic
    }

    /// Gives its place among the body's colliders.
    pub fn add(&mut self, name: &str, collider: ColliderDesc) -> usize {
        self.desc.colliders.push(collider);
        self.collider_names.push(name.into());
        self.collider_names.len() - 1
    }
}

type Reader = fn(&Path, &Options) -> Result<Scene, Fault>;

/// The extensions that this build reads, with their readers.
const FORMATS: &[(&[&str], Reader)] = &[
    #[cfg(feature = "usd")]
    (&["usda", "usdc", "usd", "usdz"], crate::usd::read),
    #[cfg(feature = "gltf")]
    (&["gltf", "glb"], crate::gltf::read),
    #[cfg(feature = "urdf")]
    (&["urdf"], crate::urdf::read),
    #[cfg(feature = "obj")]
    (&["obj"], |path, options| Scene::of_meshes(crate::obj::read(&options.files.read(path)?)?, options)),
    #[cfg(feature = "stl")]
    (&["stl"], |path, options| Scene::of_meshes(crate::stl::read(&options.files.read(path)?)?, options)),
];

impl Scene {
    /// Reads a file with the default [`Options`]. Its extension gives its format.
    ///
    /// # Errors
    ///
    /// It or a file that it needs is missing or damaged, is past a [limit](crate::limits), or holds a value that makes no
    /// physical sense.
    ///
    /// The parser of binary USD can panic on a damaged file. That is caught, and the first USD read wraps the program's panic hook to
    /// keep it quiet. Under `panic = "abort"`, such a file ends the program.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ImportError> {
        Self::read_with(path, &Options::default())
    }

    /// Reads a file as [`read`](Self::read) does, with these options.
    pub fn read_with(path: impl AsRef<Path>, options: &Options) -> Result<Self, ImportError> {
        let path = path.as_ref();
        let read = with_strict_floats(|| Self::parse(path, options)).map_err(|fault| ImportError::new(path, fault))?;
        let scene = Self { file: path.into(), ..read };
        scene.to_world()?;
        Ok(scene)
    }

    fn parse(path: &Path, options: &Options) -> Result<Self, Fault> {
        check::between("scale", options.scale, SCALES.0, SCALES.1).map_err(Fault::new)?;
        options.files.check(path)?;
        let Some((_, reader)) = FORMATS.iter().find(|(names, _)| names.iter().any(|name| has_extension(path, name)))
        else {
            let known: Vec<&str> = FORMATS.iter().flat_map(|(names, _)| names.iter().copied()).collect();
            return Err(Fault::new(format_args!(
                "its extension is not one that this build imports ({})",
                known.join(", ")
            )));
        };
        let mut scene = reader(path, options)?;
        if scene.is_empty() {
            scene.warnings.add("/", "the file has no bodies or colliders, so the scene is empty");
        }
        Ok(scene)
    }

    /// An empty one, on Earth.
    pub(crate) fn new(units: &Units) -> Self {
        Self {
            file: PathBuf::new(),
            gravity: units.down * EARTH_GRAVITY,
            bodies: Vec::new(),
            joints: Vec::new(),
            parted_bodies: Vec::new(),
            parted_groups: Vec::new(),
            #[cfg(feature = "gltf")]
            figures: Vec::new(),
            #[cfg(feature = "gltf")]
            vehicles: Vec::new(),
            warnings: Warnings::default(),
        }
    }

    /// A fixed body for each mesh of a file that states no units or axes.
    fn of_meshes(meshes: Vec<(String, Mesh)>, options: &Options) -> Result<Self, Fault> {
        let (units, mut solids) = (Units::new(1.0, 1.0, crate::units::Up::Y, options), Solids::default());
        let placement = Placement { pose: Default::default(), stretch: Matrix::identity() * units.metres };
        let mut scene = Self::new(&units);
        for (name, mesh) in meshes {
            scene.add_scenery(&name, &placement, name.clone(), &mut solids, || Ok(mesh))?;
        }
        Ok(scene)
    }

    /// Adds a fixed body that collides as a mesh's triangles, unless none of them has an area.
    pub(crate) fn add_scenery(
        &mut self,
        name: &str,
        placement: &Placement,
        source: String,
        solids: &mut Solids,
        load: impl FnOnce() -> Result<Mesh, Fault>,
    ) -> Result<(), Fault> {
        let request = Request { source, stretch: placement.stretch, fit: Fit::Triangles, dynamic: false };
        let solid = solids.get(request, load, |text| self.warnings.add(name, text));
        if let Some(solid) = solid.map_err(|fault| Fault::at(name, fault))? {
            let mut body = Body::new(BodyDesc::fixed().named(name).pose(placement.pose));
            body.add(name, solid.collider());
            self.bodies.push(body);
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        #[cfg(feature = "gltf")]
        if !self.figures.is_empty() {
            return false;
        }
        self.bodies.is_empty()
    }

    /// The file's gravity, or else Earth's, in m/s². Only [`to_world`](Self::to_world) applies it.
    pub fn gravity(&self) -> Vector {
        self.gravity.add_scalar(0.0)
    }

    /// All that is left out, approximated or suspect.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings.0
    }

    /// Its skinned figures, each of which becomes a ragdoll.
    #[cfg(feature = "gltf")]
    pub fn figures(&self) -> &[crate::Figure] {
        &self.figures
    }
}
