//! URDF: a tree of links, which becomes an articulation.

mod attribute;
mod collision;
mod inertial;
mod joint;
mod sieve;
mod tree;

use crate::error::{Fault, Warnings};
use crate::limits::MAX_PAIRS;
use crate::scene::{Body, Scene};
use crate::units::{Units, Up};
use crate::{Base, Options, files};
use heft3d::math::{pose, rotation_about};
use heft3d::{BodyDesc, BodyKind, Pose, Vector, World};
use sieve::Robot;
use std::collections::BTreeSet;
use std::path::Path;
use tree::Tree;
use urdf_rs::JointType;

pub fn read(path: &Path, options: &Options) -> Result<Scene, Fault> {
    let units = Units::new(1.0, 1.0, Up::Z, options);
    let mut scene = Scene::new(&units);
    let robot = sieve::read(files::text(&options.files.read(path)?)?, &mut scene.warnings)?;
    let tree = Tree::of(&robot)?;
    let poses = joint::add_all(&robot, &tree, &units, &mut scene)?;

    let (mut shapes, mut masses) = (collision::Reader::new(path, options, &units), Vec::new());
    let is_fixed = is_fixed(&robot, &tree, options.base, &mut scene.warnings);
    for (index, ((link, _), pose)) in robot.links.iter().zip(poses).enumerate() {
        let kind = if is_fixed && index == tree.root() { BodyKind::Fixed } else { BodyKind::Dynamic };
        let mut body = Body::new(BodyDesc::new(kind).named(link.name.as_str()).pose(pose));
        masses
            .push(shapes.add_all(link, &mut body, &mut scene.warnings).map_err(|fault| Fault::at(&link.name, fault))?);
        scene.bodies.push(body);
    }
    inertial::weigh(&robot, &masses, &units, &mut scene)?;
    scene.parted_bodies = neighbours(&robot, &tree, &scene)?;
    Ok(scene)
}

/// An `<origin>`, converted. It rolls about x, then pitches about y, then yaws about z.
fn origin(origin: &urdf_rs::Pose, units: &Units) -> Pose {
    let [roll, pitch, yaw] = [0, 1, 2].map(|axis| rotation_about(Vector::ith(axis, 1.0), origin.rpy[axis]));
    pose(units.point(origin.xyz.0.into()), units.rotation(yaw * pitch * roll))
}

/// By link, whether it is the root or is welded to that.
fn welded(robot: &Robot, tree: &Tree) -> Vec<bool> {
    let mut welded = vec![false; robot.links.len()];
    for &link in &tree.order {
        let is_weld =
            |joint: usize| robot.joints[joint].0.joint_type == JointType::Fixed && welded[tree.ends[joint][0]];
        welded[link] = tree.hung_by[link].is_none_or(is_weld);
    }
    welded
}

fn is_fixed(robot: &Robot, tree: &Tree, base: Base, warnings: &mut Warnings) -> bool {
    let (root, has_inertial) = &robot.links[tree.root()];
    if base != Base::Inferred || root.name == "world" {
        return base != Base::Floating;
    }
    let is_massless = robot
        .links
        .iter()
        .zip(welded(robot, tree))
        .all(|((link, _), welded)| !welded || link.inertial.mass.value == 0.0);
    if is_massless && !has_inertial && !root.collision.is_empty() {
        warnings.add(&root.name, "it has no <inertial>, so it is fixed: choose a floating base to free it");
    }
    is_massless
}

/// The links that must not collide: those with only shapeless links between them, and those that overlap at the start.
///
/// What hangs by a floating joint is a thing of its own, and meets all the rest.
fn neighbours(robot: &Robot, tree: &Tree, scene: &Scene) -> Result<Vec<[usize; 2]>, Fault> {
    let (mut world, mut pairs) = (World::default(), BTreeSet::new());
    let (mut solid_above, mut things) = (vec![None; scene.bodies.len()], vec![0; scene.bodies.len()]);
    for &link in &tree.order {
        let joint = tree.hung_by[link].filter(|&joint| robot.joints[joint].0.joint_type != JointType::Floating);
        let (body, parent) = (&scene.bodies[link], joint.map(|joint| tree.ends[joint][0]));
        things[link] = parent.map_or(link, |parent| things[parent]);
        let fault = |cause: heft3d::rigid::Error| Fault::at(body.name(), cause);
        let above = parent.and_then(|parent| solid_above[parent]);
        solid_above[link] = if body.desc.colliders.is_empty() { above } else { Some(link) };
        let mut near: Vec<usize> = above.filter(|_| solid_above[link] == Some(link)).into_iter().collect();
        for collider in body.desc.colliders.iter().filter(|collider| collider.shape.has_volume()) {
            for other in world.query().overlap_shape(&collider.shape, body.desc.pose * collider.pose).map_err(fault)? {
                near.push(world.rigid().collider(other).map_err(fault)?.desc().user_data as usize);
            }
        }
        near.retain(|&other| Some(other) != parent && things[other] == things[link]);
        pairs.extend(near.into_iter().map(|other| [other, link]));
        Fault::check_count("pairs of links that overlap", pairs.len(), MAX_PAIRS)?;
        let colliders = body.desc.colliders.iter().map(|collider| collider.clone().user_data(link as u64));
        let stand_in = colliders.fold(BodyDesc::fixed().pose(body.desc.pose), BodyDesc::collider);
        world.add_body(stand_in).map_err(|cause| Fault::at(body.name(), cause))?;
    }
    Ok(pairs.into_iter().collect())
}
