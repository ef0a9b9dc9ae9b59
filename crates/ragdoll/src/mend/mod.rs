//! Shuts joints that a step has left open, and turns back those that it has left past their limits.
//!
//! The solver lets that happen under a great blow, and where a fast limb is stopped at an obstacle that the rest misses.
//! The limbs are moved by projection in turn, each by its lightness (Müller et al., 2020), so a free figure keeps its
//! centre of mass. Each is then swept from where it was. If one would enter an obstacle, that is fenced off, and the
//! projection goes on.

mod fence;
mod momentum;
mod piece;
mod tie;

use crate::ragdoll::Rig;
use fence::Fence;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, spin_of};
use heft3d_rigid::internal::put_right;
use heft3d_rigid::{BodyKind, BodyRef, RigidWorld};
use momentum::Tumble;
use piece::{Piece, centre_of};
use tie::{EXCESS, GAP, Tie};

/// The most times that the limbs are swept.
const ATTEMPTS: usize = 6;
/// The most rounds of projection before each.
const ROUNDS: usize = 24;
/// They end once no joint is out by more than this share of its slack.
const CLOSE: f64 = 0.25;

/// Scratch memory.
#[derive(Default)]
pub struct Mender {
    /// Limbs that hang together, each after the one above.
    pieces: Vec<Piece>,
    fences: Vec<Fence>,
    /// By bone, whether it has been in such a list.
    seen: Vec<bool>,
}

impl Mender {
    /// Mends each part of a figure that hangs together, is awake, and is dynamic below its top.
    pub fn mend(&mut self, rig: &Rig, rigid: &mut RigidWorld) {
        self.seen.clear();
        self.seen.resize(rig.links.len(), false);
        for (top, link) in rig.downwards() {
            let is_awake = |body: &BodyRef<'_>| !body.is_asleep() || body.kind() != BodyKind::Dynamic;
            if let Some(body) = link.body(rigid).filter(|body| !self.seen[top] && is_awake(body)) {
                self.gather(rig, rigid, Piece::new(top, body, None));
                let is_loose =
                    |piece: &Piece| piece.mass > 0.0 && rigid.body(piece.body).is_ok_and(|it| !it.is_asleep());
                if self.pieces[1..].iter().all(is_loose) && self.is_astray() {
                    self.put_right(rigid);
                }
            }
        }
    }

    fn gather(&mut self, rig: &Rig, rigid: &RigidWorld, top: Piece) {
        self.pieces.clear();
        self.pieces.push(top);
        for (bone, link) in rig.downwards() {
            if let Some(body) = link.body(rigid)
                && let Some(above) =
                    rig.above(bone).and_then(|above| self.pieces.iter().rposition(|it| it.bone == above))
                && let Some(tie) = Tie::of(link, rigid)
            {
                self.pieces.push(Piece::new(bone, body, Some((above, tie))));
                self.seen[bone] = true;
            }
        }
    }

    /// The pose that would shut the joint of the limb at this place, if that is astray.
    fn shut(&self, index: usize) -> Option<Pose> {
        let (above, tie) = self.pieces[index].tie.as_ref()?;
        tie.shut([&self.pieces[*above].pose, &self.pieces[index].pose], 1.0)
    }

    fn is_astray(&self) -> bool {
        (0..self.pieces.len()).any(|index| self.shut(index).is_some())
    }

    fn put_right(&mut self, rigid: &mut RigidWorld) {
        let (tumble, mass) = (Tumble::of(&self.pieces), self.pieces.iter().map(|piece| piece.mass).sum());
        let is_free = self.pieces[0].mass > 0.0;
        self.fences.clear();
        for _ in 0..ATTEMPTS {
            (0..ROUNDS).find(|_| self.project() < CLOSE);
            self.shut_the_rest(is_free);
            let known = self.fences.len();
            self.pieces.iter().enumerate().for_each(|piece| Fence::round(rigid, piece, mass, &mut self.fences));
            if self.fences.len() == known {
                break;
            }
        }
        if is_free {
            let gravity = rigid.gravity_at(self.pieces[0].centre());
            tumble.restore(&mut self.pieces, &gravity);
        }
        for piece in &self.pieces[usize::from(!is_free)..] {
            put_right(rigid, piece.body, &piece.pose, [piece.velocity, piece.pose.rotation * piece.spin]);
        }
    }

    /// Takes one round over the fences and the joints. Gives the most that one was out, as a share of a joint's slack.
    fn project(&mut self) -> f64 {
        let mut worst = 0.0;
        for fence in &self.fences {
            let ((point, depth), piece) = (fence.breach(&self.pieces), &mut self.pieces[fence.piece]);
            if depth > 0.0 {
                piece.push(&point, &(fence.normal * depth * piece.give(&point, &fence.normal).inverse_or_zero()));
                worst = (depth / GAP).greater(worst);
            }
        }
        for index in 1..self.pieces.len() {
            let (earlier, [own, ..]) = self.pieces.split_at_mut(index) else { continue };
            let Some((above, tie)) = own.tie.map(|(above, tie)| (&mut earlier[above], tie)) else { continue };
            let ends = tie.ends([&above.pose, &own.pose]);
            if let Some(allowed) = tie.allowed(&ends, CLOSE) {
                let turn = spin_of(&(allowed * ends[1].rotation.inverse()));
                let twist = turn * (above.agility() + own.agility()).inverse_or_zero();
                above.shift(&Vector::zeros(), &(twist * -above.agility()));
                own.shift(&Vector::zeros(), &(twist * own.agility()));
                worst = (turn.norm() / EXCESS).greater(worst);
            }
            let [socket, ball] = tie.ends([&above.pose, &own.pose]).map(|end| end.translation.vector);
            if let Some(way) = (socket - ball).try_normalize(0.5 * CLOSE * GAP) {
                let push = (socket - ball) * (above.give(&socket, &way) + own.give(&ball, &way)).inverse_or_zero();
                above.push(&socket, &-push);
                own.push(&ball, &push);
                worst = ((socket - ball).norm() / GAP).greater(worst);
            }
        }
        worst
    }

    /// Shuts what is still astray from the top outwards. A free figure then goes back to its centre of mass, and from
    /// there as far as its fences ask, which rounds of projection would be slow to bring about.
    fn shut_the_rest(&mut self, is_free: bool) {
        let centre = centre_of(&self.pieces);
        for index in 1..self.pieces.len() {
            self.pieces[index].pose = self.shut(index).unwrap_or(self.pieces[index].pose);
        }
        if is_free {
            let mut way = centre - centre_of(&self.pieces);
            for fence in (0..ROUNDS).flat_map(|_| &self.fences) {
                way += fence.normal * (fence.breach(&self.pieces).1 - fence.normal.dot(&way)).greater(0.0);
            }
            self.pieces.iter_mut().for_each(|piece| piece.pose.translation.vector += way);
        }
    }
}

#[test]
fn joints_that_are_torn_open_are_shut_with_the_same_momentum_and_no_more_energy() -> Result<(), crate::Error> {
    use heft3d_math::{pose, rotation_by};
    let (mut random, mut mender) = (heft3d_math::Random::new(1), Mender::default());
    for _ in 0..50 {
        let mut rigid = RigidWorld::default();
        let rig = crate::build::build(&crate::RagdollDesc::human(1.8, 80.0), &mut rigid)?;
        for limb in rig.links.iter().filter_map(|link| link.limb) {
            let Pose { translation, rotation } = rigid.body(limb.body)?.pose();
            let (shift, turn) = (random.direction() * 0.2, rotation_by(&random.direction()));
            let mut body = rigid.body_mut(limb.body)?;
            body.set_pose(pose(translation.vector + shift, turn * rotation))?;
            body.set_linear_velocity(random.direction() * 5.0)?;
            body.set_angular_velocity(random.direction() * 20.0)?;
        }
        // Its centre, its momentum, that about the origin, and its energy.
        let sums = |rigid: &RigidWorld| {
            rigid.bodies().fold(([Vector::zeros(); 3], 0.0), |([a, b, c], energy), body| {
                let (centre, velocity, spin) = (body.centre_of_mass(), body.linear_velocity(), body.angular_velocity());
                let (linear, angular) = (velocity * body.mass(), body.inertia() * spin);
                let own = 0.5 * (linear.dot(&velocity) + angular.dot(&spin));
                ([a + centre * body.mass(), b + linear, c + angular + centre.cross(&linear)], energy + own)
            })
        };
        let before = sums(&rigid);
        mender.mend(&rig, &mut rigid);
        let after = sums(&rigid);
        assert!((0..3).all(|sum| (after.0[sum] - before.0[sum]).norm() < 1e-3), "{before:?} {after:?}");
        assert!(after.1 < before.1 * (1.0 + 1e-6), "{before:?} {after:?}");
        for joint in rig.links.iter().filter_map(|link| link.joint(&rigid)) {
            let [a, b] = joint.frames().map(|frame| frame.translation.vector);
            assert!((a - b).norm() <= GAP);
        }
    }
    Ok(())
}
