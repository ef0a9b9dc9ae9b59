//! The solid of a collider or a trigger.

use super::document::Index;
use super::physics::{Geometry, Sizes};
use super::{Asset, mesh};
use crate::error::Fault;
use crate::frame::{Frame, Placement};
use crate::mesh::{Fit, Mesh, Request, Solids};
use crate::primitive::Primitive;
use crate::solid::Solid;
use heft3d::Vector;

/// A plane that has two sides but no ends reaches this far each way, in metres.
const FAR: f64 = 1e4;

/// Makes the solids of one node.
pub struct Maker<'a, W> {
    pub asset: &'a Asset<'a>,
    pub solids: &'a mut Solids,
    pub placement: &'a Placement,
    pub dynamic: bool,
    pub warn: W,
}

impl<W: FnMut(&str)> Maker<'_, W> {
    /// Stretched as its placement says, but not yet posed by it. `None` comes with a warning.
    pub fn solid(mut self, geometry: Geometry) -> Result<Option<Solid>, Fault> {
        let asset = self.asset;
        match geometry {
            Geometry { shape: Some(shape), node: None, mesh: None, .. } => self.implicit(shape),
            Geometry { shape: None, node: None, mesh: Some(mesh), convex_hull } => self.whole_mesh(mesh, convex_hull),
            Geometry { shape: None, node: Some(top), mesh: None, convex_hull } => {
                let node = &asset.document.nodes[top.0];
                if node.skin.is_some() {
                    (self.warn)("its mesh collides as it was bound, and does not follow its skin");
                }
                match node.mesh.filter(|_| node.children.is_empty() && node.weights.is_none()) {
                    Some(mesh) => self.whole_mesh(mesh, convex_hull),
                    None => self.mesh(format!("node {}", top.0), convex_hull, || mesh::read_below(asset, top)),
                }
            }
            _ => Err(Fault::new("its geometry must have just one of shape, node and mesh")),
        }
    }

    fn whole_mesh(self, mesh: Index, convex: bool) -> Result<Option<Solid>, Fault> {
        let asset = self.asset;
        self.mesh(format!("mesh {}", mesh.0), convex, || mesh::read(asset, mesh, None, &Frame::identity()))
    }

    fn mesh(
        self,
        source: String,
        convex: bool,
        load: impl FnOnce() -> Result<Mesh, Fault>,
    ) -> Result<Option<Solid>, Fault> {
        let fit = match (convex, self.dynamic) {
            (true, _) => Fit::Hull,
            (false, true) => Fit::Parts,
            (false, false) => Fit::Triangles,
        };
        self.solids.get(
            Request { source, stretch: self.placement.stretch, fit, dynamic: self.dynamic },
            load,
            self.warn,
        )
    }

    fn implicit(mut self, index: Index) -> Result<Option<Solid>, Fault> {
        let shape = &self.asset.physics.shapes[index.0];
        let (kind, sizes) = (&shape.kind, shape.sizes());
        let fault = |cause: &dyn std::fmt::Display| Fault::at(format_args!("shape {}", index.0), cause);
        // Each family has its own sizes for a shape that states none.
        let (radius, [capsule, cylinder]) =
            if self.asset.physics.is_omi { (0.5, [1.0, 2.0]) } else { (0.25, [0.5; 2]) };
        let radii = [sizes.radius_bottom, sizes.radius_top].map(|own| own.or(sizes.radius).unwrap_or(radius));
        let primitive = match kind.as_str() {
            "box" => Primitive::Box(sizes.size.map_or(Vector::repeat(1.0), Vector::from)),
            "sphere" => Primitive::Sphere(sizes.radius.unwrap_or(0.5)),
            "capsule" | "cylinder" if radii.iter().any(|&radius| radius < 0.0) => {
                return Err(fault(&"a radius is negative"));
            }
            "capsule" => Primitive::Capsule { height: between_caps(sizes).unwrap_or(capsule), radii },
            "cylinder" => Primitive::Cylinder { height: sizes.height.unwrap_or(cylinder), radii },
            "plane" if self.dynamic || sizes.double_sided || sizes.size_x.or(sizes.size_z).is_some() => {
                return self.sheet(index, sizes);
            }
            "plane" => Primitive::Plane,
            "convex" | "trimesh" => {
                return self.whole_mesh(sizes.mesh.0.ok_or_else(|| fault(&"it names no mesh"))?, kind == "convex");
            }
            other => {
                (self.warn)(&format!("its shape is of an unknown type, {other:?}, so it is left out"));
                return Ok(None);
            }
        };
        primitive.solid(Vector::y(), self.placement, self.warn).map(Some).map_err(|cause| fault(&cause))
    }

    /// A plane that is no half-space.
    fn sheet(mut self, index: Index, sizes: &Sizes) -> Result<Option<Solid>, Fault> {
        if self.dynamic && sizes.size_x.and(sizes.size_z).is_none() {
            (self.warn)("a plane without ends cannot be part of a dynamic body: the collider is left out");
            return Ok(None);
        } else if !sizes.double_sided {
            (self.warn)("a plane with ends collides on both its sides");
        }
        let [x, z] =
            [sizes.size_x, sizes.size_z].map(|size| size.map_or(FAR / self.asset.units.metres, |size| 0.5 * size));
        let points =
            vec![Vector::new(-x, 0.0, -z), Vector::new(-x, 0.0, z), Vector::new(x, 0.0, z), Vector::new(x, 0.0, -z)];
        self.mesh(format!("shape {}", index.0), true, || Ok(Mesh { points, triangles: vec![[0, 1, 2], [0, 2, 3]] }))
    }
}

/// A capsule with a single `radius` is in Godot's form, whose height takes in the caps.
fn between_caps(sizes: &Sizes) -> Option<f64> {
    match sizes.radius.filter(|_| sizes.radius_top.or(sizes.radius_bottom).is_none()) {
        Some(radius) => Some(heft3d::math::lanes::Real::greater(sizes.height.unwrap_or(2.0) - 2.0 * radius, 0.0)),
        None => sizes.height,
    }
}
