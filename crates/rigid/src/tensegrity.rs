//! Struts that taut cables hold apart.

use crate::command::{Command, Host};
use crate::limits::{MAX_COORDINATE, MAX_LOAD, MAX_STRUTS};
use crate::{BodyDesc, BodyId, Error, Give, JointDesc, JointId, RigidWorld, Shape, Spring};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, check, portable, rotation_between};
use heft3d_state::with_strict_floats;
use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// Nothing else would stop a strut from spinning about its length. This is its angular damping, in 1/s.
const STRUT_DAMPING: f64 = 0.5;

/// A structure to add with [`add_tensegrity`](RigidWorld::add_tensegrity).
///
/// Each strut becomes a capsule and each cable an elastic [`cable`](JointDesc::cable). Struts that share a node get a
/// ball joint there. The ready-made ones stand on y = 0, and their tensions balance.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tensegrity {
    /// Where struts end, in the frame of [`pose`](Self::pose).
    pub nodes: Vec<Vector>,
    /// The two nodes of each strut.
    pub struts: Vec<[usize; 2]>,
    /// The two nodes of each cable, and its tension as a multiple of [`tension`](Self::tension).
    pub cables: Vec<([usize; 2], f64)>,
    /// Where it all is, in the world.
    pub pose: Pose,
    /// The radius of each strut, in metres. The default is 0.02.
    pub strut_radius: f64,
    /// The mass of each strut, in kg. The default is 1.
    pub strut_mass: f64,
    /// The prestress, in newtons. The default is 500.
    pub tension: f64,
    /// The share of its length by which the prestress stretches each cable. Less is stiffer. The default is 0.01.
    pub stretch: f64,
    /// The damping ratio of a strut's mass on one cable. The default is 0.5.
    pub damping_ratio: f64,
}

/// What a [`Tensegrity`] became.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TensegrityParts {
    /// The body of each strut, in the order of the description.
    pub struts: Vec<BodyId>,
    /// The joint of each cable, in the order of the description.
    pub cables: Vec<JointId>,
    /// The ball joints where struts meet.
    pub knots: Vec<JointId>,
}

impl Tensegrity {
    /// A tensegrity of your own, with the same tension in every cable. If those do not balance, it finds a shape in
    /// which they do.
    pub fn new(nodes: Vec<Vector>, struts: Vec<[usize; 2]>, cables: impl IntoIterator<Item = [usize; 2]>) -> Self {
        Self {
            nodes,
            struts,
            cables: cables.into_iter().map(|ends| (ends, 1.0)).collect(),
            pose: Pose::identity(),
            strut_radius: 0.02,
            strut_mass: 1.0,
            tension: 500.0,
            stretch: 0.01,
            damping_ratio: 0.5,
        }
    }

    /// Three or more struts that twist between two rings of cable.
    pub fn prism(struts: usize, radius: f64, height: f64) -> Result<Self, Error> {
        Self::tower(1, struts, radius, height)
    }

    /// Prisms of `struts` each, one on another, that twist each way in turn. `height` is that of one.
    ///
    /// A prism balances where it twists by a right angle and half the angle between struts (Tobie, 1967).
    pub fn tower(levels: usize, struts: usize, radius: f64, height: f64) -> Result<Self, Error> {
        check::between("number of struts in a level", struts as f64, 3.0, MAX_STRUTS as f64)?;
        check::between("number of levels", levels as f64, 1.0, (MAX_STRUTS / struts) as f64)?;
        check::between("radius", radius, 1e-6, MAX_COORDINATE)?;
        check::between("height", height, 1e-6, MAX_COORDINATE)?;
        let (count, mut tower) = (struts as f64, Self::new(Vec::new(), Vec::new(), []));
        let node = |level: usize, place: usize| level * struts + place % struts;
        with_strict_floats(|| {
            // For each metre of its length, an upright cable pulls 2 sin(π / n) times as hard as one of a ring.
            let (side, aside) = (
                2.0 * radius * portable::sin(PI / count),
                2.0 * radius * portable::sin(0.5 * (FRAC_PI_2 - PI / count)),
            );
            let upright = 2.0 * portable::sin(PI / count) * (aside * aside + height * height).sqrt();
            for (level, place) in (0..=levels).flat_map(|level| (0..struts).map(move |place| (level, place))) {
                let angle = TAU * place as f64 / count + (level % 2) as f64 * (FRAC_PI_2 + PI / count);
                let y = tower.strut_radius + height * level as f64;
                tower.nodes.push(Vector::new(radius * portable::cos(angle), y, radius * portable::sin(angle)));
                let prisms = if level == 0 || level == levels { 1.0 } else { 2.0 };
                tower
                    .cables
                    .push(([node(level, place), node(level, place + 1)], prisms * side / upright.greater(side)));
                if level < levels {
                    let foot = node(level, if level % 2 == 0 { place + 1 } else { place + struts - 1 });
                    tower.struts.push([node(level, place), node(level + 1, place)]);
                    tower.cables.push(([foot, node(level + 1, place)], upright / upright.greater(side)));
                }
            }
        });
        Ok(tower)
    }

    /// Six struts of this length in three parallel pairs, and 24 cables. It rests on a face.
    pub fn icosahedron(length: f64) -> Result<Self, Error> {
        check::between("length", length, 1e-6, MAX_COORDINATE)?;
        let corner = |node: usize| {
            let (axis, sign) = (node / 4, |bit: usize| if node & bit == 0 { -1.0 } else { 1.0 });
            Vector::ith(axis, 2.0 * sign(1)) + Vector::ith((axis + 1) % 3, sign(2))
        };
        let pairs = (0..12).flat_map(|a| (0..a).map(move |b| [b, a]));
        let cables = pairs.filter(|&[a, b]| (corner(a) - corner(b)).norm_squared() == 6.0);
        let mut ball = Self::new(Vec::new(), (0..6).map(|strut| [2 * strut, 2 * strut + 1]).collect(), cables);
        with_strict_floats(|| {
            let (upright, lift) =
                (rotation_between([1.0; 3], Vector::y()), 0.25 * length * 3.0_f64.sqrt() + ball.strut_radius);
            ball.nodes.extend((0..12).map(|node| upright * corner(node) * (0.25 * length) + Vector::y() * lift));
        });
        Ok(ball)
    }

    /// Sets where it is.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets the radius of each strut, and its mass in kg.
    #[must_use]
    pub fn strut(self, strut_radius: f64, strut_mass: f64) -> Self {
        Self { strut_radius, strut_mass, ..self }
    }

    /// Sets the tension in newtons, and the share of its length by which that stretches each cable.
    #[must_use]
    pub fn prestress(self, tension: f64, stretch: f64) -> Self {
        Self { tension, stretch, ..self }
    }

    #[doc(hidden)]
    pub fn add_to(&self, host: &mut impl Host) -> Result<TensegrityParts, Error> {
        check::between("number of struts", self.struts.len() as f64, 1.0, MAX_STRUTS as f64)?;
        check::between("number of cables", self.cables.len() as f64, 0.0, 16.0 * MAX_STRUTS as f64)?;
        check::between("tension", self.tension, 0.0, MAX_LOAD)?;
        check::between("stretch", self.stretch, 1e-9, 0.9)?;
        check::between("damping_ratio", self.damping_ratio, 0.0, f64::MAX)?;
        check::pose(["position", "rotation"], &self.pose, MAX_COORDINATE)?;
        with_strict_floats(|| {
            // What a world of its own takes, any world with room will take.
            let mut trial = RigidWorld::default();
            self.build(&mut trial)?;
            host.rigid().check_room_for(&trial.counts())?;
            self.build(host)
        })
    }

    fn build(&self, host: &mut impl Host) -> Result<TensegrityParts, Error> {
        let (mut parts, mut owners) = (TensegrityParts::default(), vec![None; self.nodes.len()]);
        let place = |node: usize| {
            let point = self.nodes.get(node).ok_or(Error::LooseNode(node))?;
            check::vector("node", point, MAX_COORDINATE)?;
            Ok::<_, Error>(self.pose.translation.vector + self.pose.rotation * point)
        };
        for &[from, to] in &self.struts {
            let (a, b) = (place(from)?, place(to)?);
            check::between("length of a strut", (b - a).norm(), 1e-6, f64::MAX)?;
            let body = BodyDesc::dynamic().at((a + b) / 2.0).rotated(rotation_between(Vector::y(), b - a));
            let body = body
                .collider(Shape::capsule((b - a).norm() + 2.0 * self.strut_radius, self.strut_radius))
                .mass(self.strut_mass);
            let strut: BodyId = host.apply_rigid(Command::AddBody(body.damping(0.0, STRUT_DAMPING)))?.id();
            parts.struts.push(strut);
            for (node, point) in [(from, a), (to, b)] {
                let owner = *owners[node].get_or_insert(strut);
                if owner != strut {
                    parts
                        .knots
                        .push(host.apply_rigid(Command::AddJoint(JointDesc::ball(owner, strut, point).into()))?.id());
                }
            }
        }
        for &([from, to], share) in &self.cables {
            let (a, b, owner) = (place(from)?, place(to)?, |node: usize| owners[node].ok_or(Error::LooseNode(node)));
            let length = (b - a).norm();
            check::between("length of a cable", length, 1e-6, f64::MAX)?;
            check::between("a cable's share of the tension", share, 0.0, f64::MAX)?;
            let stiffness = share * self.tension / (self.stretch * length);
            let spring = Spring::stiffness(stiffness, 2.0 * self.damping_ratio * (stiffness * self.strut_mass).sqrt());
            let cable = JointDesc::cable(owner(from)?, owner(to)?, a, b).limits(0.0, length * (1.0 - self.stretch));
            parts.cables.push(host.apply_rigid(Command::AddJoint(cable.give(Give::Soft(spring)).into()))?.id());
        }
        Ok(parts)
    }
}
