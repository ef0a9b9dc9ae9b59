//! Bodies that are solved together, and how they are made ready for a step.

use super::forest::{Bulk, Forest};
use super::link::Link;
use super::matrix::System;
use super::member::Member;
use super::node::Node;
use super::plan::Plan;
use super::row::Row;
use super::scribe::Scribe;
use super::tie::Tie;
use super::touch::Touch;
use crate::JointKind;
use crate::joint::Six;
use crate::solver::{Group, Step, Tenant};
use crate::tuning::{CONTACT_WORK, MECHANISM_WORK};
use heft3d_math::Pose;
use heft3d_math::lanes::Real;

/// A force from outside counts as the mass that would weigh as much under this gravity, in m/s².
const USUAL_GRAVITY: f64 = 10.0;

#[derive(Default)]
pub struct Mechanism {
    /// The index and slot of each dynamic body, rising.
    pub bodies: Vec<(u32, u32)>,
    /// Those bodies, and then the ends that cannot move.
    pub nodes: Vec<Node>,
    /// The number of bodies.
    pub moving: usize,
    pub members: Vec<Member>,
    pub touches: Vec<Touch>,
    /// For each body, the link whose child it is.
    pub links: Vec<Option<Link>>,
    ties: Vec<Tie>,
    pub rows: Vec<Row>,
    /// Its whole mass, and the most inertia that it could have.
    pub heft: [f64; 2],
    /// The kinetic energy that it would have if its links had done no work.
    pub energy: f64,
    /// The substeps that it has ended in this step.
    pub substeps: u32,
    /// Whether the sweeps have pushed it in this substep.
    pub jostled: bool,
    pub plan: Plan,
    pub system: System,
    /// Whether the system has changed since it was factored.
    pub stale: bool,
    /// Scratch, by body.
    pub impulses: Vec<Six>,
    pub offsets: Vec<Six>,
    pub needs: Vec<[f64; 2]>,
    forest: Forest,
}

impl Mechanism {
    pub fn clear(&mut self) {
        self.bodies.clear();
        self.nodes.clear();
        self.members.clear();
        self.touches.clear();
        self.links.clear();
        self.ties.clear();
        self.rows.clear();
        self.substeps = 0;
    }

    /// Puts everything in order of key, so that no result depends on slots, and plans the solve.
    pub fn assemble(&mut self, group: &mut Group, step: &Step<'_>) {
        self.bodies.sort_unstable();
        self.members.sort_unstable_by_key(|member| member.key);
        self.touches.sort_unstable_by_key(|touch| touch.key);
        self.moving = self.bodies.len();
        self.nodes.extend(self.bodies.iter().map(|&(_, slot)| Node::new(slot, group.motion(slot), step.h)));
        self.links.resize(self.moving, None);

        let Self { bodies, nodes, .. } = self;
        let mut node_in = |slot: u32| match group.tenants[slot as usize] {
            Tenant::Body(body) => bodies.partition_point(|&(other, _)| other < body) as u32,
            _ => {
                nodes.push(Node::new(slot, group.motion(slot), step.h));
                nodes.len() as u32 - 1
            }
        };
        for member in &mut self.members {
            let (joint, slots) = (step.joint(member.key), member.nodes);
            let anchored = |end: usize| group.tenants[slots[end] as usize] == Tenant::Anchor;
            member.frames = [0, 1].map(|end| if anchored(end) { Pose::identity() } else { joint.frames[end] });
            member.placed = [0, 1].map(|end| group.motion(slots[end]).pose * member.frames[end]);
            (member.nodes, member.strength) = (slots.map(&mut node_in), joint.trim().strength);
            member.linked = joint.trim().articulated && (member.nodes[1] as usize) < self.moving;
        }
        self.touches.iter_mut().for_each(|touch| touch.nodes = touch.nodes.map(&mut node_in));

        for (index, member) in (0..).zip(&self.members).filter(|(_, member)| member.linked) {
            let posture = member.posture(member.nodes.map(|node| &self.nodes[node as usize]));
            self.links[member.nodes[1] as usize] =
                Some(Link::new(index, member.nodes[0], &step.joint(member.key).kind, &posture));
        }
        let tie = |member: &Member| Tie::of(&step.joint(member.key).kind, member.nodes, &self.links);
        self.ties.extend(self.members.iter().filter_map(tie));
        self.make_plan();
        self.touches.iter().for_each(|touch| touch.take(group));
        self.measure_heft(group, step);
    }

    /// Where the solve would cost too much, contacts between bodies go back to the sweeps, and then all but links are
    /// swept.
    fn make_plan(&mut self) {
        let Self { plan, members, touches, links, ties, moving, .. } = self;
        let (count, moves) = (*moving, |node: u32| (node as usize) < *moving);
        let parent_of = |node: u32| links[node as usize].map(|link| link.parent).filter(|&parent| moves(parent));
        let budget = |(each, once): (usize, usize)| each * count + once;
        let tied = || ties.iter().flat_map(|tie| tie.edges(members));
        let joints = || members.iter().map(|member| member.nodes).chain(tied());
        if touches.iter().any(|touch| moves(touch.nodes[0])) {
            if plan.make(
                count,
                joints().chain(touches.iter().map(|touch| touch.nodes)),
                parent_of,
                budget(CONTACT_WORK),
            ) {
                return;
            }
            touches.retain(|touch| !moves(touch.nodes[0]));
        }
        if !plan.make(count, joints(), parent_of, budget(MECHANISM_WORK)) {
            plan.make(
                count,
                members.iter().filter(|member| member.linked).map(|member| member.nodes).chain(tied()),
                parent_of,
                usize::MAX,
            );
            members.iter_mut().for_each(|member| member.swept = !member.linked && member.nodes.into_iter().all(moves));
        }
    }

    fn measure_heft(&mut self, group: &Group, step: &Step<'_>) {
        let (bodies, origin) = (&self.nodes[..self.moving], self.nodes[0].centre);
        let (mut mass, mut inertia, mut reach) = (0.0, 0.0, 0.0);
        for node in bodies {
            let motion = group.motion(node.slot);
            let (force, torque) = (motion.force.widen().norm(), motion.torque.widen().norm());
            mass += node.mass + force / USUAL_GRAVITY;
            inertia += node.inertia().trace() + torque / USUAL_GRAVITY;
            reach = ((node.centre - origin).norm() + f64::from(motion.reach)).greater(reach);
        }
        for member in &self.members {
            let slides = step.joint(member.key).kind.slides();
            for end in (0..2).filter(|&end| self.nodes[member.nodes[end] as usize].moves()) {
                reach = (member.placed[end.max(slides.into())].translation.vector - origin).norm().greater(reach);
            }
        }
        self.heft = [mass, inertia + mass * reach * reach];
    }

    /// Tells each joint what it has to move, for springs that are given by their frequency.
    fn weigh_sides(&mut self, step: &Step<'_>) {
        let (origin, kind) = (self.nodes[0].centre, |member: &Member| &step.joint(member.key).kind);
        let bulk = |node: &Node| Bulk::new(node.mass, &(node.centre - origin), &node.inertia());
        let edges = (0..).zip(&self.members).filter(|(_, member)| kind(member).carries());
        self.forest.grow(self.nodes[..self.moving].iter().map(bulk), edges.map(|(edge, member)| (edge, member.nodes)));
        let wheels = &mut self.needs;
        wheels.clear();
        wheels.resize(self.nodes.len(), [0.0; 2]);
        for member in self.members.iter().filter(|member| *kind(member) == JointKind::Wheel) {
            wheels[member.nodes[0] as usize][0] += 1.0;
        }
        for (edge, member) in (0..).zip(&mut self.members) {
            member.weigh(&step.joint(member.key).kind, self.forest.sides(edge, member.nodes), &origin);
            if step.joint(member.key).kind == JointKind::Wheel && member.sides[0].0 > 0.0 {
                // The ground holds the wheel, and the wheels share the chassis.
                (member.sides[0].0, member.sides[1].0) = (member.sides[0].0 / wheels[member.nodes[0] as usize][0], 0.0);
            }
        }
    }

    /// Writes every row for where the bodies are now.
    pub fn lay(&mut self, step: &Step<'_>) {
        let first = self.rows.is_empty();
        if first && self.members.iter().any(|member| step.joint(member.key).trim().has_frequency()) {
            self.weigh_sides(step);
        }
        let Self { rows, nodes, heft, .. } = self;
        let mut scribe = Scribe { rows, at: 0, nodes, ends: [0; 2], heft: *heft, swept: false, step };
        for (index, member) in (0..).zip(&mut self.members) {
            let (joint, start) = (step.joint(member.key), scribe.at);
            if member.broken {
                scribe.at = member.rows.end;
                continue;
            }
            (scribe.ends, scribe.swept) = (member.nodes, member.swept);
            let posture = member.lay(joint, &mut scribe);
            member.rows = start..scribe.at;
            if member.linked {
                self.links[member.nodes[1] as usize] = Some(Link::new(index, member.nodes[0], &joint.kind, &posture));
            }
        }
        scribe.swept = false;
        self.ties.iter().for_each(|tie| tie.lay(&self.members, &mut scribe));
        for touch in &mut self.touches {
            (scribe.ends, scribe.swept) = (touch.nodes, false);
            if first { touch.lay_first(&mut scribe) } else { touch.lay_again(&mut scribe) }
        }
        self.stale = true;
    }
}
