//! A robot's joints, and the poses in which they start its links.

use super::origin;
use super::sieve::Robot;
use super::tree::{Tree, index};
use crate::Scene;
use crate::error::{Fault, Warnings};
use crate::freedoms::{Coupling, between};
use crate::joint::Joint;
use crate::units::Units;
use heft3d::math::lanes::Real;
use heft3d::math::{pose, rotation_about, rotation_between, unit};
use heft3d::rigid::{Freedom, JointDesc, JointFrames, JointKind, Limits};
use heft3d::{Pose, Rotation, Vector};
use std::f64::consts::TAU;
use urdf_rs::JointType;

/// A joint whose coordinate is `ratio` times the leader's, plus `offset`, in SI units.
#[derive(Clone, Copy)]
struct Mimic {
    leader: usize,
    ratio: f64,
    offset: f64,
}

/// Adds the joints, and gives each link's pose.
pub fn add_all(robot: &Robot, tree: &Tree, units: &Units, scene: &mut Scene) -> Result<Vec<Pose>, Fault> {
    let descs = robot.joints.iter().map(|(joint, limited)| describe(joint, *limited, units, &mut scene.warnings));
    let descs: Vec<Option<JointDesc>> = descs.collect();
    let mimics = mimics(robot, units, &mut scene.warnings)?;
    let starts = starts(robot, &descs, &mimics)?;
    if robot.joints.iter().any(|(joint, _)| joint.limit.effort > 0.0 || joint.limit.velocity > 0.0) {
        scene.warnings.add("/", "limits of effort and velocity are not applied: give them to the motors that you add");
    }

    let mut poses = vec![Pose::identity(); robot.links.len()];
    for (link, index) in tree.order.iter().filter_map(|&link| Some((link, tree.hung_by[link]?))) {
        let (joint, parent) = (&robot.joints[index].0, tree.ends[index][0]);
        let (seat, along) = (origin(&joint.origin, units), along(joint, units)?);
        let moved = match joint.joint_type {
            JointType::Prismatic => pose(along * Vector::x() * starts[index], Rotation::identity()),
            _ => pose(Vector::zeros(), rotation_about(along * Vector::x(), starts[index])),
        };
        poses[link] = unit(poses[parent] * seat * moved);
        if let Some(mut desc) = descs[index].clone() {
            desc.frames = JointFrames::Local([seat * along, pose(Vector::zeros(), along)]);
            scene.joints.push(Joint { name: joint.name.clone(), bodies: [Some(parent), Some(link)], desc });
        }
    }
    // A hinge with no limits counts its turns from where it starts.
    let unread = |joint: usize| match &descs[joint] {
        Some(desc) if desc.kind == JointKind::Hinge && desc.axes[3].limits == Limits::FREE => {
            TAU * (starts[joint] / TAU).round()
        }
        _ => 0.0,
    };
    for (follower, Mimic { leader, ratio, offset }) in
        mimics.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?)))
    {
        let name = format!("{} (mimic)", robot.joints[follower].0.name);
        let offset = offset + ratio * unread(leader) - unread(follower);
        let desc = Coupling::new(JointKind::Mimic { ratio, offset }, 0).desc;
        scene.joints.push(Joint { name, bodies: [leader, follower].map(|joint| Some(tree.ends[joint][1])), desc });
    }
    Ok(poses)
}

/// The turn that takes x to its axis.
fn along(joint: &urdf_rs::Joint, units: &Units) -> Result<Rotation, Fault> {
    if matches!(joint.joint_type, JointType::Fixed | JointType::Floating | JointType::Spherical) {
        return Ok(Rotation::identity());
    }
    let axis = units.direction(joint.axis.xyz.0.into()).try_normalize(0.0).filter(|axis| axis.sum().is_finite());
    Ok(rotation_between(Vector::x(), axis.ok_or_else(|| Fault::at(&joint.name, "its axis has no direction"))?))
}

/// The SI units in one of its coordinate, if it has just one.
fn unit_of(joint: &urdf_rs::Joint, units: &Units) -> Option<f64> {
    match joint.joint_type {
        JointType::Revolute | JointType::Continuous => Some(1.0),
        JointType::Prismatic => Some(units.metres),
        _ => None,
    }
}

/// `None` for one that holds nothing.
fn describe(joint: &urdf_rs::Joint, limited: bool, units: &Units, warnings: &mut Warnings) -> Option<JointDesc> {
    let (damping, friction) = joint.dynamics.as_ref().map_or((0.0, 0.0), |it| (it.damping, it.friction));
    let turn = Freedom::FREE.damping(damping * units.newton_metres()).friction(friction * units.newton_metres());
    let travel = Freedom::FREE.damping(damping).friction(friction * units.newtons());
    if limited && matches!(joint.joint_type, JointType::Spherical | JointType::Planar | JointType::Floating) {
        warnings.add(&joint.name, "its range is ignored, as it has more than one coordinate");
    }
    if joint.joint_type == JointType::Floating && (damping != 0.0 || friction != 0.0) {
        warnings.add(&joint.name, "its <dynamics> are ignored, as it floats");
    }
    let mut within = |free: Freedom, unit: f64| {
        let (low, high) = (joint.limit.lower, joint.limit.upper);
        if !limited || low > high {
            warnings.add(&joint.name, "it states no range from lower to upper, so it moves freely");
            return free;
        } else if low == high {
            warnings.add(&joint.name, "its lower and upper limits are equal, so it cannot move");
        }
        let limits = between(low * unit, high * unit).limits;
        free.limits(limits.low, limits.high)
    };
    let with = |kind: JointKind, axes: [Freedom; 6]| {
        let mut desc = Coupling::new(kind, 0).desc;
        desc.axes = axes;
        desc
    };
    let (free, locked) = (Freedom::FREE, Freedom::LOCKED);
    let mut desc = match joint.joint_type {
        JointType::Floating => return None,
        JointType::Fixed => Coupling::new(JointKind::Weld, 0).desc,
        JointType::Revolute => Coupling::single(JointKind::Hinge, 0, within(turn, 1.0)).desc,
        JointType::Continuous => Coupling::single(JointKind::Hinge, 0, turn).desc,
        JointType::Prismatic => Coupling::single(JointKind::Slider, 0, within(travel, units.metres)).desc,
        JointType::Spherical => with(JointKind::Ball, [free, free, free, turn, turn, turn]),
        JointType::Planar => with(JointKind::SixAxis, [locked, travel, travel, turn, locked, locked]),
    };
    desc.articulated = desc.can_link();
    Some(desc)
}

/// By joint.
fn mimics(robot: &Robot, units: &Units, warnings: &mut Warnings) -> Result<Vec<Option<Mimic>>, Fault> {
    let places = index("joints", robot.joints.iter().map(|it| &*it.0.name))?;
    let read = |(joint, _): &(urdf_rs::Joint, bool)| {
        let Some(mimic) = &joint.mimic else { return Ok(None) };
        let missing = || Fault::at(&joint.name, format_args!("it mimics {:?}, which is no joint", mimic.joint));
        let leader = *places.get(&*mimic.joint).ok_or_else(missing)?;
        let Some((own, other)) = unit_of(joint, units).zip(unit_of(&robot.joints[leader].0, units)) else {
            warnings.add(&joint.name, "<mimic> is ignored, as it needs two revolute, continuous or prismatic joints");
            return Ok(None);
        };
        let (ratio, offset) = (mimic.multiplier.unwrap_or(1.0) * own / other, mimic.offset.unwrap_or(0.0) * own);
        Ok(Some(Mimic { leader, ratio, offset }))
    };
    robot.joints.iter().map(read).collect()
}

/// Each joint's first coordinate: that which its leader gives it, or else the nearest to zero that its limits allow.
fn starts(robot: &Robot, descs: &[Option<JointDesc>], mimics: &[Option<Mimic>]) -> Result<Vec<f64>, Fault> {
    let own = |(desc, mimic): (&Option<JointDesc>, &Option<Mimic>)| {
        let limits = desc.as_ref().map(|desc| desc.axes[desc.kind.main_axis() as usize].limits);
        mimic.is_none().then(|| limits.map_or(0.0, |limits| 0.0.within(limits.low, limits.high)))
    };
    let mut starts: Vec<Option<f64>> = descs.iter().zip(mimics).map(own).collect();
    for first in 0..starts.len() {
        let (mut chain, mut at) = (Vec::new(), first);
        while let (None, Some(mimic)) = (starts[at], mimics[at]) {
            if chain.len() > starts.len() {
                return Err(Fault::at(&robot.joints[at].0.name, "it mimics itself, through a cycle"));
            }
            chain.push((at, mimic));
            at = mimic.leader;
        }
        for (joint, Mimic { leader, ratio, offset }) in chain.into_iter().rev() {
            starts[joint] = starts[leader].map(|start| ratio * start + offset);
        }
    }
    Ok(starts.into_iter().map(Option::unwrap_or_default).collect())
}
