//! Finds the skinned figures.

use super::animation::Animations;
use super::document::Index;
use super::{Asset, mesh};
use crate::Scene;
use crate::clip::Skeleton;
use crate::error::Fault;
use crate::figure::{Figure, Skin};
use crate::frame::Frame;
use crate::sets::Sets;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use heft3d::ragdoll::Bone;
use heft3d::ragdoll::limits::MAX_BONES;
use heft3d::{BodyKind, Vector};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The nodes of one figure, in the tree's order.
#[derive(Default)]
struct Members {
    bones: Vec<usize>,
    meshes: Vec<usize>,
}

/// Adds a figure for each skeleton that has no bodies of its own, and tells for each node whether it is in or below one.
///
/// `owners` has the body of each node. Skins that share a bone, as clothes and a body do, are one figure.
pub fn add_all(asset: &Asset<'_>, owners: &[Option<usize>], scene: &mut Scene) -> Result<Vec<bool>, Fault> {
    let (Asset { document, tree, .. }, mut animations) = (asset, Animations::new(asset));
    let (mut sets, mut is_bone) = (Sets::new(document.nodes.len()), vec![false; document.nodes.len()]);
    for (index, skin) in document.skins.iter().enumerate() {
        for joint in skin.joints.iter().map(|&joint| Index::from(joint)) {
            joint.of(&document.nodes, "node").map_err(|fault| Fault::at(format_args!("skin {index}"), fault))?;
            is_bone[joint.0] = true;
            sets.join(skin.joints[0].value(), joint.0);
        }
    }
    let mut bone_above: Vec<Option<usize>> = vec![None; document.nodes.len()];
    for &node in &tree.order {
        bone_above[node] =
            tree.parents[node].and_then(|parent| is_bone[parent].then_some(parent).or(bone_above[parent]));
        bone_above[node].filter(|_| is_bone[node]).map(|above| sets.join(above, node));
    }
    let mut figures: BTreeMap<usize, Members> = BTreeMap::new();
    for &node in &tree.order {
        if is_bone[node] {
            figures.entry(sets.find(node)).or_default().bones.push(node);
        }
        let Some(skin) = document.nodes[node].skin else { continue };
        let skin = skin.of(&document.skins, "skin").map_err(|fault| Fault::at(&tree.names[node], fault))?;
        skin.joints
            .first()
            .into_iter()
            .for_each(|joint| figures.entry(sets.find(joint.value())).or_default().meshes.push(node));
    }

    for members in figures.values().filter(|members| !members.meshes.is_empty()) {
        let name = &tree.names[members.meshes[0]];
        let holds = |&bone: &usize| {
            let body = &scene.bodies[owners[bone]?];
            (body.desc.kind != BodyKind::Fixed || asset.physics.parts(bone).is_some()).then(|| body.name().to_owned())
        };
        if let Some(body) = members.bones.iter().find_map(holds) {
            scene
                .warnings
                .add(name, format_args!("its skin makes no ragdoll, since a bone is part of the body {body}"));
            continue;
        }
        match figure(asset, members, &bone_above, &mut animations).map_err(|fault| fault.placed(name))? {
            Some(figure) => scene.figures.push(figure),
            None => scene
                .warnings
                .add(name, "it is left out, as no bone of the scene moves enough of its skin to be a limb"),
        }
    }
    Ok(is_bone.iter().zip(bone_above).map(|(&is_bone, above)| is_bone || above.is_some()).collect())
}

fn figure(
    asset: &Asset<'_>,
    members: &Members,
    bone_above: &[Option<usize>],
    animations: &mut Animations<'_>,
) -> Result<Option<Figure>, Fault> {
    Fault::check_count("bones in a figure", members.bones.len(), MAX_BONES)?;
    let (tree, places): (_, BTreeMap<usize, u32>) = (&asset.tree, members.bones.iter().copied().zip(0..).collect());
    let bone = |&node: &usize| {
        Bone::new(tree.names[node].as_str(), bone_above[node].map(|above| places[&above]), tree.frames[node].pose())
    };
    let mut skin = Skin::default();
    members.meshes.iter().try_for_each(|&node| dress(asset, node, &places, &mut skin))?;

    let (mut skeleton, mut seats) = (Skeleton { top: tree.top, nodes: Vec::new(), bones: Vec::new() }, BTreeMap::new());
    for &bone in &members.bones {
        let new =
            std::iter::successors(Some(bone), |&node| tree.parents[node]).take_while(|node| !seats.contains_key(node));
        for node in new.collect::<Vec<usize>>().into_iter().rev() {
            skeleton.nodes.push((tree.parents[node].map(|parent| seats[&parent]), tree.locals[node]));
            seats.insert(node, skeleton.nodes.len() - 1);
        }
        skeleton.bones.push(seats[&bone]);
    }
    let clips = animations.clips(&Arc::new(skeleton), &seats)?;
    Figure::fit(members.bones.iter().map(bone).collect(), skin, clips)
}

/// Adds a node's vertices, where its bones now put them. `places` has the figure's bone for each node.
fn dress(asset: &Asset<'_>, node: usize, places: &BTreeMap<usize, u32>, skin: &mut Skin) -> Result<(), Fault> {
    let (document, node) = (asset.document, &asset.document.nodes[node]);
    let Some((mesh, given)) = node.mesh.zip(node.skin) else { return Ok(()) };
    let (mesh, given) = (mesh.of(&document.meshes, "mesh")?, &document.skins[given.0]);
    let binds =
        given.inverse_bind_matrices.map(|binds| asset.buffers.read::<16>(binds)).transpose()?.unwrap_or_default();
    let bind = |joint: usize| binds.get(joint).map_or(Frame::identity(), Frame::from_columns);
    let joints = given.joints.iter().map(|joint| joint.value()).enumerate();
    let pulls: Vec<_> =
        joints.map(|(joint, node)| (asset.tree.frames[node] * bind(joint), places.get(&node))).collect();

    for primitive in &mesh.primitives {
        let points =
            mesh::points(asset, primitive, node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default())?;
        let sets = influences(asset, primitive)?;
        for (vertex, point) in points.iter().enumerate() {
            let (mut sum, mut total, mut owner) = (Vector::zeros(), 0.0, (0.0, None));
            let own = sets.iter().filter_map(|[joints, weights]| joints.get(vertex).zip(weights.get(vertex)));
            for (&joint, &weight) in
                own.flat_map(|(joints, weights)| joints.iter().zip(weights)).filter(|it| *it.1 > 0.0)
            {
                let (frame, bone) = Index(joint as usize).of(&pulls, "joint of its skin")?;
                (sum, total) = (sum + frame.point(point) * weight, total + weight);
                owner = if weight > owner.0 { (weight, *bone) } else { owner };
            }
            if let Some(&bone) = owner.1 {
                skin.vertices.push(sum / total);
                skin.owners.push(bone);
            }
        }
        crate::mesh::check_size(skin.vertices.len())?;
    }
    Ok(())
}

/// Each set of four joints, and their weights, by vertex.
fn influences(asset: &Asset<'_>, primitive: &Primitive) -> Result<Vec<[Vec<[f64; 4]>; 2]>, Fault> {
    let attribute = |semantic: Semantic| primitive.attributes.get(&Valid(semantic)).copied();
    let sets = (0..).map_while(|set| attribute(Semantic::Joints(set)).zip(attribute(Semantic::Weights(set))));
    sets.map(|(joints, weights)| Ok([asset.buffers.read(joints)?, asset.buffers.read(weights)?])).collect()
}
