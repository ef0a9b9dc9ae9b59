//! Trees of links, read and set by their joints' coordinates.

use crate::id::NONE;
use crate::joint::{Tally, halves};
use crate::limits::{MAX_SPEED, MAX_SPIN};
use crate::{BodyId, Command, Error, JointKind, JointRef, RigidWorld};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Rotation, Vector, check, pose, rotation_about, rotation_by, spin_of, unit};
use heft3d_state::with_strict_floats;
use std::collections::BTreeMap;
use std::fmt;

/// Bodies that [articulated](crate::JointDesc::articulated) joints make into a tree.
///
/// Only the base and the joints' own coordinates are solved for, and each link is put where those say, so no load can
/// open a joint. The base is fixed if it is the world or a body that is not dynamic, and otherwise it floats. Links are
/// ordinary bodies, with contacts and any other joints, which may close loops.
///
/// Its vectors have one number for each hinge and slider, three for each ball or six-axis joint and none for a weld, in
/// the order of [`joints`](Self::joints). A ball's are the axis of its turn times the angle, and its spin, in its first
/// frame.
///
/// ```
/// # use heft3d_rigid::*;
/// # let mut world = RigidWorld::default();
/// # let mut rod = |x: f64| world.add_body(BodyDesc::dynamic().at([x, 0.0, 0.0]).collider(Shape::cube(0.5)));
/// # let (upper, lower) = (rod(0.5)?, rod(1.5)?);
/// world.add_joint(JointDesc::hinge(None, upper, [0.0, 0.0, 0.0], [0.0, 0.0, 1.0]).articulated())?;
/// world.add_joint(JointDesc::hinge(upper, lower, [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]).articulated())?;
/// world.set_joint_positions(upper, &[0.0, std::f64::consts::FRAC_PI_2])?;
/// assert!((world.body(lower)?.position().y - 0.5).abs() < 1e-9);
/// assert_eq!(world.articulation(lower)?.velocities(), [0.0, 0.0]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Articulation<'a> {
    world: &'a RigidWorld,
    root: u32,
    links: Vec<u32>,
}

impl<'a> Articulation<'a> {
    /// Its base, or the link that hangs from the world.
    pub fn root(&self) -> BodyId {
        self.world.body_id(self.root)
    }

    /// Its joints, depth first from the base. Those on one parent are in order of id.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> {
        self.links.iter().map(|&index| JointRef { world: self.world, index })
    }

    /// The length of its vectors.
    pub fn freedoms(&self) -> usize {
        self.joints().map(|joint| freedoms(joint.kind())).sum()
    }

    /// Where its joints are, in metres or radians. A hinge's angle counts whole turns.
    pub fn positions(&self) -> Vec<f64> {
        self.vector(JointRef::coordinate, |joint| {
            spin_of(&(joint.frames()[0].rotation.inverse() * joint.frames()[1].rotation))
        })
    }

    /// How fast its joints move, in m/s or rad/s.
    pub fn velocities(&self) -> Vec<f64> {
        self.vector(JointRef::speed, |joint| {
            let [parent, child] = joint.velocities();
            joint.frames()[0].rotation.inverse() * halves(&(child - parent))[1]
        })
    }

    fn vector(&self, single: fn(&JointRef<'a>) -> f64, triple: fn(&JointRef<'a>) -> Vector) -> Vec<f64> {
        let numbers = |joint: JointRef<'a>| {
            let count = freedoms(joint.kind());
            let all: [f64; 3] = if count == 3 { triple(&joint).into() } else { [single(&joint); 3] };
            all.into_iter().take(count)
        };
        with_strict_floats(|| self.joints().flat_map(numbers).collect())
    }
}

impl fmt::Debug for Articulation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Articulation").field("root", &self.root()).field("joints", &self.links.len()).finish()
    }
}

fn freedoms(kind: &JointKind) -> usize {
    kind.link_axes().map_or(0, <[_]>::len)
}

/// Checks that `links`, each a parent and a child, leave a forest when added to those that `parent_of` knows.
pub fn check_forest(
    links: impl Iterator<Item = [u32; 2]>,
    parent_of: impl Fn(u32) -> Option<u32>,
) -> Result<(), Error> {
    let mut parents = BTreeMap::new();
    for [parent, child] in links {
        if child == NONE || parent_of(child).is_some() || parents.insert(child, parent).is_some() {
            return Err(Error::NotTree);
        }
    }
    let mut climbed = BTreeMap::new();
    for &start in parents.keys() {
        let mut next = Some(start);
        while let Some(body) = next.filter(|&body| body != NONE) {
            match climbed.insert(body, start) {
                Some(by) if by == start => return Err(Error::NotTree),
                Some(_) => break,
                None => next = parents.get(&body).copied().or_else(|| parent_of(body)),
            }
        }
    }
    Ok(())
}

impl RigidWorld {
    /// The articulation that a body is in. One that is in none is the base of one with no joints.
    pub fn articulation(&self, body: BodyId) -> Result<Articulation<'_>, Error> {
        Ok(self.articulation_of(self.bodies.find(body)?))
    }

    fn articulation_of(&self, mut root: u32) -> Articulation<'_> {
        while let Some(parent) = self.parent_of(root).filter(|&parent| parent != NONE) {
            root = parent;
        }
        Articulation { world: self, root, links: self.links_on(root, 1).chain(self.links_below(root)).collect() }
    }

    /// The links whose parent a body is, if `end` is 0, or whose child, if it is 1.
    fn links_on(&self, body: u32, end: u32) -> impl Iterator<Item = u32> {
        let ends = self.bodies[body].joints.iter(&self.joints).filter(move |node| node % 2 == end);
        ends.map(|node| node / 2).filter(|&joint| self.joints[joint].trim().articulated)
    }

    fn parent_of(&self, body: u32) -> Option<u32> {
        self.links_on(body, 1).next().map(|link| self.joints[link].bodies[0])
    }

    /// Depth first.
    fn links_below(&self, body: u32) -> Vec<u32> {
        let (mut links, mut waiting, mut next) = (Vec::new(), Vec::new(), Some(body));
        while let Some(body) = next {
            let first = waiting.len();
            waiting.extend(self.links_on(body, 0));
            waiting[first..].sort_unstable_by(|a, b| b.cmp(a));
            next = waiting.pop().inspect(|&link| links.push(link)).map(|link| self.joints[link].bodies[1]);
        }
        links
    }

    /// Checks the links that some commands make, each of which has passed its own checks.
    pub(crate) fn check_links<'a>(&self, commands: impl IntoIterator<Item = &'a Command>) -> Result<(), Error> {
        let new = |command: &Command| match command {
            Command::AddJoint(desc) if desc.articulated => Some(desc.bodies),
            Command::SetJoint { joint, desc } if desc.articulated && !self.joints[joint.index()].trim().articulated => {
                Some(desc.bodies)
            }
            _ => None,
        };
        let links: Vec<_> =
            commands.into_iter().filter_map(new).map(|ends| ends.map(|end| end.map_or(NONE, BodyId::index))).collect();
        // A new leaf cannot close a loop, so a tree that is built outwards is never climbed.
        let top = match links[..] {
            [[parent, child]] if child != NONE && self.links_on(child, 0).next().is_none() => parent,
            _ => NONE,
        };
        check_forest(links.into_iter(), |body| if body == top { None } else { self.parent_of(body) })
    }

    pub(crate) fn check_vector(
        &self,
        body: BodyId,
        field: &'static str,
        numbers: &[f64],
        most: f64,
    ) -> Result<(), Error> {
        let (expected, found) = (self.articulation(body)?.freedoms(), numbers.len());
        if expected != found {
            return Err(Error::VectorLength { expected, found });
        }
        Ok(numbers.iter().try_for_each(|&number| check::between(field, number, -most, most))?)
    }

    /// Moves a body, and the links that hang from it as if they were fixed to it.
    pub(crate) fn carry(&mut self, body: u32, pose: Pose) {
        let old = self.motion(body).pose;
        self.teleport(body, pose);
        for link in if old == pose { Vec::new() } else { self.links_below(body) } {
            let child = self.joints[link].bodies[1];
            self.teleport(child, unit(pose * old.inv_mul(&self.motion(child).pose)));
        }
    }

    /// Each link of a body's articulation, with its part of a vector.
    fn shares(&self, body: u32, mut numbers: &[f64]) -> Vec<(u32, Vector)> {
        let share = |link: u32| {
            let own = numbers.split_off(..freedoms(&self.joints[link].kind)).unwrap_or_default();
            (link, Vector::from_fn(|axis, _| own.get(axis).copied().unwrap_or(0.0)))
        };
        self.articulation_of(body).links.into_iter().map(share).collect()
    }

    pub(crate) fn pose_links(&mut self, body: u32, positions: &[f64]) {
        let velocities = self.articulation_of(body).velocities();
        for (link, own) in self.shares(body, positions) {
            let joint = &self.joints[link];
            let (hinged, child) = (joint.kind == JointKind::Hinge, joint.bodies[1]);
            let inside = match joint.kind {
                JointKind::Hinge => pose([0.0; 3], rotation_about(Vector::x(), own.x)),
                JointKind::Ball | JointKind::SixAxis => pose([0.0; 3], rotation_by(&own)),
                _ => pose(own, Rotation::identity()),
            };
            self.teleport(child, unit(self.posture(joint).frames[0] * inside * joint.frames[1].inverse()));
            if hinged {
                self.set_tally(link, Tally { turn: own.x, ..Tally::default() });
            }
        }
        self.speed_links(body, &velocities);
    }

    pub(crate) fn speed_links(&mut self, body: u32, velocities: &[f64]) {
        for (index, own) in self.shares(body, velocities) {
            let joint = JointRef { world: self, index };
            let (posture, child) = (self.posture(joint.record()), joint.record().bodies[1]);
            let ([parent, parent_spin], arms) = (halves(&joint.velocities()[0]), posture.arms_to(1));
            let (own, slides) = (posture.frames[0].rotation * own, *joint.kind() == JointKind::Slider);
            let (slide, spin) = if slides { (own, parent_spin) } else { (Vector::zeros(), parent_spin + own) };
            let linear = parent + parent_spin.cross(&arms[0]) + slide - spin.cross(&arms[1]);
            let held = |part: Vector, most: f64| Vec3::narrow(&part.map(|number| number.within(-most, most)));
            if self.can_move(child) {
                self.change_velocity(child, held(linear, MAX_SPEED), held(spin, MAX_SPIN));
            }
        }
    }
}
