//! A mimic joint, which ties the coordinates of two links. Its one constraint spans up to four bodies, so it is laid as
//! a row on each link, and the two have one speed, which is their sum, and one impulse.

use super::link::Link;
use super::member::Member;
use super::scribe::Scribe;
use crate::JointKind;
use crate::joint::Gradient;

#[derive(Clone, Copy)]
pub struct Tie {
    /// The members that are the leader's and the follower's links.
    members: [usize; 2],
    ratio: f64,
    offset: f64,
}

impl Tie {
    /// That of a joint between these nodes, if it is a mimic joint and each hangs from a hinge or a slider.
    pub fn of(kind: &JointKind, nodes: [u32; 2], links: &[Option<Link>]) -> Option<Self> {
        let &JointKind::Mimic { ratio, offset } = kind else { return None };
        let member = |node: u32| {
            let link = links.get(node as usize)?.filter(|link| link.motions().len() == 1)?;
            Some(link.member as usize)
        };
        Some(Self { members: [member(nodes[0])?, member(nodes[1])?], ratio, offset })
    }

    /// The pairs of nodes that it couples, beyond those that its links do.
    pub fn edges(&self, members: &[Member]) -> impl Iterator<Item = [u32; 2]> + use<> {
        let [[a, b], [c, d]] = self.members.map(|member| members[member].nodes);
        [[a, c], [a, d], [b, c], [b, d]].into_iter().filter(|[from, to]| from != to)
    }

    /// Its links must have been laid.
    pub fn lay(&self, members: &[Member], scribe: &mut Scribe<'_>) {
        let [leader, follower] = self.members.map(|member| &members[member]);
        let whole = f64::from(!leader.broken && !follower.broken);
        let half = |member: &Member, factor: f64| {
            (member.nodes, Gradient::default().plus(whole * factor, &member.main.gradient))
        };
        let error = follower.main.value - self.ratio * leader.main.value - self.offset;
        scribe.tie(error, [half(leader, -self.ratio), half(follower, 1.0)]);
    }
}
