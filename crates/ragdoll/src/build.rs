//! Makes a description into bodies and joints.

use crate::limits::MAX_TORQUE;
use crate::ragdoll::{Limb, Link, Rig};
use crate::tree::Tree;
use crate::{BoneJoint, Capsule, Error, RagdollDesc, Tissue};
use heft3d_geometry::proximity;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, check, pose, rotation_between, unit};
use heft3d_rigid::JointAxis::{TurnX, TurnY, TurnZ};
use heft3d_rigid::{
    BodyDesc, BodyId, ColliderDesc, Give, JointDesc, JointFrames, JointKind, Limits, MassProperties, RigidWorld, Shape,
    Spring,
};

/// Flesh is about as dense as water, in kg/m³.
const DENSITY: f64 = 1e3;
/// Muscles that are given no torque hold their limb out level under this gravity, in m/s².
const HELD_GRAVITY: f64 = 80.0;
/// Tissue draws taut this far before a limit, in radians, or at this share of a narrow range.
const TAUT: [f64; 2] = [0.25, 0.3];
/// It stiffens e times over this angle.
const STIFFENING: f64 = 0.1;

impl Capsule {
    fn collider(&self) -> ColliderDesc {
        let ([from, to], half) = (self.ends, 0.5 * (self.ends[1] - self.ends[0]).norm());
        if half < Shape::MIN_SIZE {
            return ColliderDesc::new(Shape::sphere(self.radius)).at(from);
        }
        ColliderDesc::new(Shape::capsule(2.0 * (half + self.radius), self.radius))
            .at((from + to) * 0.5)
            .rotated(rotation_between(Vector::y(), to - from))
    }
}

/// A limb's colliders and mass, in the model's frame.
#[derive(Clone, Default)]
struct Flesh {
    colliders: Vec<ColliderDesc>,
    mass: MassProperties,
}

fn mass_of(collider: &ColliderDesc) -> MassProperties {
    collider.shape.mass_properties(DENSITY).transformed(&collider.pose)
}

/// By bone; empty for one that rides along.
fn flesh(desc: &RagdollDesc, tree: &Tree) -> Vec<Flesh> {
    let mut limbs = vec![Flesh::default(); desc.bones.len()];
    for (index, bone) in desc.bones.iter().enumerate() {
        let (limb, collider) = (&mut limbs[tree.rides_on[index]], bone.capsule.map(|it| it.collider()));
        limb.mass = limb.mass + bone.mass.or(collider.as_ref().map(mass_of)).unwrap_or_default();
        limb.colliders.extend(collider);
    }
    for (index, limb) in limbs.iter_mut().enumerate().filter(|(index, _)| desc.bones[*index].joint.is_some()) {
        if limb.colliders.is_empty() {
            limb.colliders.push(desc.round_the_bones(tree, index).collider());
        }
        if limb.mass.mass == 0.0 {
            limb.mass = mass_of(&limb.colliders[0]);
        }
    }
    let scale = desc.mass.map_or(1.0, |whole| whole / limbs.iter().map(|limb| limb.mass.mass).sum::<f64>());
    for Flesh { mass, .. } in &mut limbs {
        (mass.mass, mass.inertia) = (mass.mass * scale, mass.inertia * scale);
    }
    limbs
}

/// By bone, the torque that holds out it and all that hangs from it.
fn torques(desc: &RagdollDesc, tree: &Tree, limbs: &[Flesh]) -> Vec<f64> {
    let mut hung: Vec<_> = limbs.iter().map(|limb| limb.mass).collect();
    for &bone in tree.order.iter().rev() {
        tree.above[bone as usize].into_iter().for_each(|above| hung[above] = hung[above] + hung[bone as usize]);
    }
    let torque = |(bone, MassProperties { mass, centre, inertia }): (&crate::Bone, MassProperties)| {
        let moment = mass * (centre - bone.rest.translation.vector).norm_squared() + 0.5 * inertia.trace();
        bone.torque.unwrap_or((HELD_GRAVITY * (mass * moment).sqrt()).lesser(MAX_TORQUE))
    };
    desc.bones.iter().zip(hung).map(torque).collect()
}

/// Adds the bodies and joints. If it fails, some may have been added.
pub fn build(desc: &RagdollDesc, rigid: &mut RigidWorld) -> Result<Rig, Error> {
    let tree = desc.tree()?;
    check::pose(["position", "rotation"], &desc.pose, check::MAX_COORDINATE)?;
    let (limbs, placed) = (flesh(desc, &tree), unit(desc.pose));
    let link =
        |bone: &crate::Bone| Link { name: bone.name.clone(), parent: bone.parent, rest: unit(bone.rest), limb: None };
    let (mut links, torques): (Vec<_>, _) = (desc.bones.iter().map(link).collect(), torques(desc, &tree, &limbs));
    let mut made: Vec<(usize, BodyId)> = Vec::new();
    for index in tree.order.iter().map(|&index| index as usize) {
        let (bone, rest, torque) = (&desc.bones[index], links[index].rest, torques[index]);
        let Some(kind) = bone.joint else { continue };
        let body = rigid.add_body(body(desc, &limbs[index], &rest).pose(placed * rest).named(bone.name.clone()));
        let body = body.map_err(|cause| bone.blame(cause))?;
        let parent = tree.above[index].and_then(|above| links[above].limb);
        let joint = parent.map(|parent| {
            let outward = limbs[index].mass.centre - rest.translation.vector;
            let joint =
                joint([parent.body, body], kind, &pose((placed * rest).translation.vector, placed.rotation), &outward);
            join(rigid, joint, desc.tissue, torque).map_err(|cause| bone.blame(cause))
        });
        links[index].limb = Some(Limb { body, joint: joint.transpose()?, torque });
        // Limbs that overlap at rest would never be at peace.
        for &(other, its_body) in made.iter().filter(|(other, _)| Some(*other) != tree.above[index]) {
            if overlap(&limbs[index], &limbs[other]) {
                rigid.set_bodies_collide(body, its_body, false)?;
            }
        }
        made.push((index, body));
    }
    Ok(Rig { links, up: desc.up, forward: desc.forward, order: tree.order })
}

fn body(desc: &RagdollDesc, flesh: &Flesh, rest: &Pose) -> BodyDesc {
    let body = BodyDesc::dynamic().mass_properties(flesh.mass.transformed(&rest.inverse())).user_data(desc.user_data);
    let volume = flesh.colliders.iter().map(|collider| mass_of(collider).mass).sum::<f64>() / DENSITY;
    let body =
        body.buoyancy_scale(desc.density.map_or(1.0, |density| (flesh.mass.mass / (density * volume)).lesser(1e3)));
    flesh.colliders.iter().cloned().fold(body, |body, mut collider| {
        collider.pose = unit(rest.inv_mul(&collider.pose));
        body.collider(collider.friction(desc.friction).filter(desc.layers, desc.mask))
    })
}

fn overlap(a: &Flesh, b: &Flesh) -> bool {
    let meet =
        |a: &ColliderDesc, b: &ColliderDesc| proximity(&a.shape, &b.shape, &a.pose.inv_mul(&b.pose), 0.0).is_some();
    a.colliders.iter().any(|a| b.colliders.iter().any(|b| meet(a, b)))
}

/// `frame` has the joint's place in the world, and the model's axes.
fn joint([parent, child]: [BodyId; 2], kind: BoneJoint, frame: &Pose, outward: &Vector) -> JointDesc {
    let (point, turn, range) =
        (frame.translation.vector, frame.rotation, |[low, high]: [f64; 2]| Limits::new(low, high));
    match kind {
        BoneJoint::Cone { swing, twist } => {
            let along = outward.try_normalize(1e-6).unwrap_or(Vector::y());
            JointDesc::cone(parent, child, point, turn * along, swing).limits(-twist, twist)
        }
        BoneJoint::Hinge { axis, range } => {
            JointDesc::hinge(parent, child, point, turn * axis).limits(range[0], range[1])
        }
        BoneJoint::Ball { along, axis, bend, lean, twist } => {
            let ball = JointDesc::swing_twist(parent, child, point, turn * along, turn * axis.cross(&along));
            ball.swing(range(lean), range(bend)).limits(twist[0], twist[1])
        }
    }
}

/// Adds a joint, and beside it the ligaments that draw taut before its hard limits.
fn join(
    rigid: &mut RigidWorld,
    hard: JointDesc,
    tissue: Tissue,
    torque: f64,
) -> Result<heft3d_rigid::JointId, heft3d_rigid::Error> {
    let joint = rigid.add_joint(hard.clone().damping(tissue.damping * torque))?;
    if tissue.stiffness > 0.0 {
        let frames: JointFrames = hard.frames;
        let give = Give::Stiffening { spring: Spring::stiffness(tissue.stiffness * torque, 0.0), distance: STIFFENING };
        let taut = |limit: f64| limit - (TAUT[1] * limit).within(-TAUT[0], TAUT[0]);
        let slack = JointDesc::new(hard.bodies[0], hard.bodies[1], JointKind::Motor, frames).collide(false);
        let limited = [TurnX, TurnY, TurnZ].into_iter().map(|axis| (axis, hard.axes[axis as usize].limits));
        rigid.add_joint(limited.filter(|(_, limits)| *limits != Limits::FREE).fold(
            slack,
            |ligaments, (axis, limits)| {
                ligaments.on(axis, |freedom| freedom.limits(taut(limits.low), taut(limits.high)).give(give))
            },
        ))?;
    }
    Ok(joint)
}
