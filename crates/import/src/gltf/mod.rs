//! glTF, with Khronos's physics extensions or the OMI group's, which Godot writes.

mod animation;
mod body;
mod buffers;
mod document;
mod joint;
mod material;
mod mesh;
mod physics;
mod shape;
mod skin;
mod tree;
mod wheel;

use crate::error::{Fault, Warnings};
use crate::frame::Frame;
use crate::mesh::Solids;
use crate::units::{Units, Up};
use crate::{Options, Scene};
use buffers::Buffers;
use document::Document;
use heft3d::Vector;
use physics::Physics;
use std::path::Path;
use tree::Tree;

/// The starts of the names of extensions that are read, or that have no bearing on physics.
const HARMLESS: &[&str] = &[
    "KHR_physics_rigid_bodies",
    "KHR_implicit_shapes",
    "OMI_physics_",
    "OMI_vehicle_wheel",
    "KHR_mesh_quantization",
    "KHR_draco_",
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "KHR_node_",
    "KHR_xmp",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
    "GODOT_",
];

/// Those that are ignored with a warning, even if the file requires them.
const DISPENSABLE: [&str; 2] = ["OMI_vehicle_body", "KHR_animation_pointer"];

/// All of a file that the parts of its reader share.
struct Asset<'a> {
    document: &'a Document,
    buffers: Buffers<'a>,
    physics: Physics<'a>,
    tree: Tree,
    units: Units,
}

pub fn read(path: &Path, options: &Options) -> Result<Scene, Fault> {
    let (bytes, units) = (options.files.read(path)?, Units::new(1.0, 1.0, Up::Y, options));
    let ((document, chunk), mut scene) = (Document::parse(&bytes)?, Scene::new(&units));
    check_extensions(&document, &mut scene.warnings)?;
    let (buffers, tree) = (Buffers::load(&document, chunk, path, &options.files)?, Tree::of(&document, &units)?);
    let asset = Asset { physics: Physics::of(&document, &tree)?, document: &document, buffers, tree, units };
    if let Some(gravity) = &document.extensions.gravity {
        scene.gravity = gravity.direction.map_or(-Vector::y(), Vector::from) * gravity.gravity;
    }

    asset.physics.report(&asset.tree, &mut scene.warnings);
    let owners = body::add_all(&asset, &mut scene)?;
    joint::add_all(&asset, &owners, &mut scene)?;
    wheel::add_all(&asset, &owners, &mut scene)?;
    let is_scenery = scene.bodies.is_empty();
    let worn = skin::add_all(&asset, &owners, &mut scene)?;
    if is_scenery {
        add_scenery(&asset, &worn, &mut scene)?;
    }
    animation::report(&asset, &mut scene);
    Ok(scene)
}

fn check_extensions(document: &Document, warnings: &mut Warnings) -> Result<(), Fault> {
    let is_foreign = |name: &&String| !HARMLESS.iter().any(|start| name.starts_with(start));
    let is_draft = |name: &&String| *name == "KHR_collision_shapes";
    let required =
        document.extensions_required.iter().filter(is_foreign).find(|name| !DISPENSABLE.contains(&name.as_str()));
    if let Some(name) = required.or(document.extensions_used.iter().find(is_draft)) {
        return Err(Fault::new(format_args!("it needs the extension {name}, which is not read: export it without")));
    }
    for name in document.extensions_used.iter().filter(is_foreign) {
        warnings.add("/", format_args!("the extension {name} is ignored"));
    }
    Ok(())
}

/// Makes a fixed body of each mesh but those that figures have `worn`.
fn add_scenery(asset: &Asset<'_>, worn: &[bool], scene: &mut Scene) -> Result<(), Fault> {
    let mut solids = Solids::default();
    for &index in &asset.tree.order {
        let (node, name) = (&asset.document.nodes[index], &asset.tree.names[index]);
        let Some(mesh) = node.mesh.filter(|_| node.skin.is_none()) else { continue };
        match asset.tree.frames[index].placement() {
            _ if worn[index] => scene.warnings.add(name, "it is left out, as a bone carries it but it has no skin"),
            None => scene.warnings.add(name, "it is left out, as its scale is zero"),
            Some(placement) => {
                let weights = node.weights.as_deref();
                let source = format!("{} {weights:?}", mesh.0);
                scene.add_scenery(name, &placement, source, &mut solids, || {
                    mesh::read(asset, mesh, weights, &Frame::identity())
                })?;
            }
        }
    }
    Ok(())
}
