//! The shapes and lines that stand for bodies, wheels and joints.

use crate::palette::{self, Colour};
use heft3d::geometry::ShapeView;
use heft3d::rigid::{BodyRef, JointRef};
use heft3d::vehicle::{WheelDesc, WheelRef};
use heft3d::{BodyKind, Pose, Shape, Vector, World};

/// The radius that stands for a body without a shape, in metres.
const BEAD: f64 = 0.03;

/// A body's colliders but its sensors, or a bead at the centre of mass of one that moves and has none.
pub fn shapes<'a>(body: &BodyRef<'a>) -> impl Iterator<Item = (Shape, Pose)> + use<'a> {
    let is_bare = moves(body) && body.colliders().next().is_none();
    let bead = is_bare.then(|| (Shape::sphere(BEAD), heft3d::math::pose(body.centre_of_mass(), body.rotation())));
    let solid = body.colliders().filter(|collider| !collider.desc().sensor);
    solid.map(|collider| (collider.desc().shape.clone(), collider.pose())).chain(bead)
}

/// Where a wheel is, with its tyre and a bar through it that shows how it has turned.
pub fn wheel(wheel: WheelRef<'_>) -> (Pose, [(Shape, Colour); 2]) {
    let ((tyre, pose), WheelDesc { radius, width, .. }) = (wheel.cylinder(), *wheel.desc());
    let spoke = Shape::cuboid([1.4 * radius, 1.1 * width, 0.3 * radius]);
    (pose, [(tyre, palette::linear(palette::TYRE)), (spoke, palette::linear(palette::SPOKE))])
}

/// The middle of a particle liquid that a mesh stands round, and would hide.
pub fn liquid_in(shape: &Shape, pose: &Pose, world: &World) -> Option<Vector> {
    let [low, high] = matches!(shape.view(), ShapeView::Mesh(_)).then(|| shape.bounds(pose))?;
    world.liquids().filter_map(|liquid| liquid.centre_of_mass()).find(|middle| low <= *middle && *middle <= high)
}

pub fn moves(body: &BodyRef<'_>) -> bool {
    body.kind() != BodyKind::Fixed
}

/// The points that a joint's line joins.
pub fn path(world: &World, joint: &JointRef<'_>) -> Vec<Vector> {
    let outline = joint.outline();
    let [a, b] = [(0, outline.first()), (1, outline.last())].map(|(end, anchor)| {
        let body = world.body(joint.bodies()[end]?).ok().filter(|_| joint.progress().is_none())?;
        Some(hold(&body, anchor?))
    });
    a.into_iter().chain(outline).chain(b).collect()
}

/// The point of a body from which a line runs to an anchor.
fn hold(body: &BodyRef<'_>, anchor: &Vector) -> Vector {
    let holds = body.colliders().map(|collider| {
        let [low, high] = collider.desc().shape.bounds(&collider.pose());
        // The middle of a floor or a wall may be far from the anchor.
        if moves(body) { (low + high) / 2.0 } else { anchor.sup(&low).inf(&high) }
    });
    let nearest = holds.min_by(|a, b| (a - anchor).norm().total_cmp(&(b - anchor).norm()));
    nearest.unwrap_or(if moves(body) { body.centre_of_mass() } else { *anchor })
}
