//! The shapes of a link, and the mesh files that they name.

use super::origin;
use crate::error::{Fault, Warnings};
use crate::files::{beside, has_extension};
use crate::frame::Placement;
use crate::mass::DENSITY;
use crate::mesh::{Fit, Mesh, Request, Solids};
use crate::primitive::Primitive;
use crate::scene::Body;
use crate::solid::Solid;
use crate::units::Units;
use crate::{Options, obj, stl};
use heft3d::geometry::MassProperties;
use heft3d::math::Matrix;
use heft3d::{Pose, Vector};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use urdf_rs::{Geometry, Link};

pub struct Reader<'a> {
    robot: PathBuf,
    options: &'a Options,
    units: &'a Units,
    /// The objects of each file, by the name that the robot has for it.
    meshes: BTreeMap<String, Vec<(String, Mesh)>>,
    solids: Solids,
}

impl<'a> Reader<'a> {
    pub fn new(robot: &Path, options: &'a Options, units: &'a Units) -> Self {
        Self {
            robot: options.files.identify(robot),
            options,
            units,
            meshes: BTreeMap::new(),
            solids: Solids::default(),
        }
    }

    /// Gives their mass, if they were water.
    pub fn add_all(&mut self, link: &Link, body: &mut Body, warnings: &mut Warnings) -> Result<MassProperties, Fault> {
        let mut mass = MassProperties::default();
        for collision in &link.collision {
            for solid in self.solids(&collision.geometry, body.is_dynamic(), |text| warnings.add(&link.name, text))? {
                let solid = solid.moved(origin(&collision.origin, self.units));
                mass = mass + solid.mass(DENSITY);
                body.add(&format!("{}/{}", link.name, body.collider_names.len()), solid.collider());
            }
        }
        Ok(mass)
    }

    fn solids(&mut self, geometry: &Geometry, dynamic: bool, warn: impl FnMut(&str)) -> Result<Vec<Solid>, Fault> {
        let primitive = match *geometry {
            Geometry::Box { size } if size.iter().any(|&side| side < 0.0) => {
                return Err(Fault::new("a box's size is negative"));
            }
            Geometry::Box { size } => Primitive::Box(self.units.direction(size.0.into()).abs()),
            Geometry::Sphere { radius } => Primitive::Sphere(radius),
            Geometry::Cylinder { radius, length } => Primitive::Cylinder { height: length, radii: [radius; 2] },
            Geometry::Capsule { radius, length } => Primitive::Capsule { height: length, radii: [radius; 2] },
            Geometry::Mesh { ref filename, scale } => {
                let scale = scale.map_or(Vector::repeat(1.0), |scale| scale.0.into());
                return self.mesh(filename, scale, dynamic, warn).map_err(|fault| Fault::at(filename, fault));
            }
        };
        let placement = Placement { pose: Pose::identity(), stretch: Matrix::identity() * self.units.metres };
        Ok(vec![primitive.solid(self.units.direction(Vector::z()), &placement, warn).map_err(Fault::new)?])
    }

    /// One solid for each object, which is how convex parts are kept in a file.
    fn mesh(
        &mut self,
        name: &str,
        scale: Vector,
        dynamic: bool,
        mut warn: impl FnMut(&str),
    ) -> Result<Vec<Solid>, Fault> {
        if !self.meshes.contains_key(name) {
            let read = match Path::new(name) {
                path if has_extension(path, "stl") => stl::read,
                path if has_extension(path, "obj") => obj::read,
                _ => {
                    warn(&format!("the mesh {name} is left out: convert it to STL or OBJ"));
                    return Ok(Vec::new());
                }
            };
            self.meshes.insert(name.into(), read(&self.options.files.read(&self.find(name, &mut warn)?)?)?);
        }
        let (units, mut solids) = (self.units, Vec::new());
        let stretch = units.tensor(Matrix::from_diagonal(&scale));
        for (object, mesh) in &self.meshes[name] {
            let request = Request { source: format!("{name}#{object}"), stretch, fit: Fit::Triangles, dynamic };
            let points = mesh.points.iter().map(|&point| units.point(point));
            let converted = || Ok(Mesh { points: points.collect(), triangles: mesh.triangles.clone() });
            solids.extend(self.solids.get(request, converted, &mut warn)?);
        }
        Ok(solids)
    }

    fn find(&self, name: &str, mut warn: impl FnMut(&str)) -> Result<PathBuf, Fault> {
        let Some(inside) = name.strip_prefix("package://").or(name.strip_prefix("model://")) else {
            return beside(&self.robot, name.strip_prefix("file://").unwrap_or(name));
        };
        let inside = inside.trim_start_matches(['/', '\\']);
        let (package, rest) =
            inside.split_once('/').map_or(("", inside), |(it, rest)| (it, rest.trim_start_matches(['/', '\\'])));
        if let Some(folder) = self.options.packages.get(package) {
            return Ok(folder.join(rest));
        }
        // The package is a folder beside one that the robot is in, or else is such a folder under another name.
        let mut places =
            [inside, rest].into_iter().flat_map(|path| self.robot.ancestors().skip(1).map(move |it| it.join(path)));
        let lost = || {
            Fault::new(format_args!("it is not in or beside any folder above the robot: give the folder of {package}"))
        };
        let found = places.find(|path| self.options.files.has(path)).ok_or_else(lost)?;
        if !found.ends_with(inside) {
            warn(&format!("no folder is called {package}, so {name} is taken from a folder above the robot"));
        }
        Ok(found)
    }
}
