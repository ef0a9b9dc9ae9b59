//! Cosserat rods, with points and oriented segments (Kugelstadt and Schömer, 2016), solved directly (Deul, 2018).
//!
//! Each segment has three rows that keep it between its points, and each joint has three of bend and twist. In that
//! order a strand's rows form a matrix of 3 × 3 blocks with two bands on each side, which is eliminated in linear time,
//! a strand to a lane. So no load and no stiffness is too great for the substep. Two things are added to it:
//!
//! - Tension resists a segment's turning, and is lent to it as inertia. Without that, a taut rope would shiver.
//! - A point that is tied to something heavy, or lies on it, counts as moving only as that would. It is then pushed
//!   as the light point that it is, and the tie or the contact takes that push back and passes it on. Friction
//!   there is a drag (Kačanov's iteration), since it can be far more than so light a point could pass on.

use super::band::{Carry, Rows, crossing};
use super::factor::{about, apply, columns, scaled, sum};
use super::point::{Point, edit};
use super::yields::Yield;
use crate::layout::Bundle;
use crate::tuning::{JERK, TENSION_DAMPING};
use heft3d_math::columns;
use heft3d_math::lanes::{Column, Columns, Lanes, Octet, Quat, Real, Sym3, Task, Vec3};

#[derive(Clone, Copy, Default)]
pub struct Segment<T> {
    pub turn: Quat<T>,
    /// How far it turns in the substep.
    pub sweep: Vec3<T>,
    /// Times the square of the substep.
    pub tension: T,
    /// One over its moment of inertia; zero if both its points are held, and past the end of its strand.
    pub mobility: T,
    /// If it is clamped, the mobility of what it is clamped to; otherwise negative.
    pub clamp: T,
    /// One if another segment follows; otherwise zero.
    pub joined: T,
    /// The length of rope that bends between the two.
    pub reach: T,
    /// What the solve has done to the point at its start.
    pub change: Vec3<T>,
    /// What more it would have pressed that into the surface that it lies on.
    pub spared: T,
}
columns!(Segment { turn, sweep, tension, mobility, clamp, joined, reach, change, spared });

#[derive(Clone, Copy, Default)]
struct Node<T> {
    position: Vec3<T>,
    /// After friction's drag and the push from outside, and what the drag changed it by.
    shift: Vec3<T>,
    dragged: Vec3<T>,
    pushed: Vec3<T>,
    mobility: Sym3<T>,
    /// The normal of what it lies on, and the part of its weight along that which the contact is to take back.
    normal: Vec3<T>,
    borne: T,
    /// What a tie is to take back.
    tied: Sym3<T>,
}
columns!(Node { position, shift, dragged, pushed, mobility, normal, borne, tied });

/// What a thread needs to solve a bundle.
#[derive(Default)]
pub struct Bench {
    nodes: Vec<Node<Column>>,
    rows: Vec<Rows<Column>>,
    /// The tension that each segment is lent inertia for.
    lent: Vec<Column>,
}

impl Bench {
    pub fn fit(&mut self, segments: usize) {
        if self.nodes.len() < segments + 2 {
            self.nodes.resize(segments + 2, Node::default());
            self.rows.resize(2 * segments + 2, Rows::default());
            self.lent.resize(segments + 2, Column::default());
        }
    }
}

/// A bundle's segments, and a blank one after them.
pub type Segments = Vec<Segment<Column>>;

/// Ends a substep.
pub struct Turn<'a>(pub &'a Bundle, pub &'a mut Segments);

impl Task for Turn<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        for segment in &mut self.1[..self.0.spans.len()] {
            for at in (0..self.0.strands).step_by(L::WIDTH) {
                let (sweep, one) = (segment.sweep.load(lanes, at), lanes.splat(1.0));
                // More than a radian in a substep is beyond what the rows can follow.
                let sweep = sweep * (one / sweep.length().greater(one));
                let turn = Quat { v: sweep * lanes.splat(0.5), w: one } * segment.turn.load(lanes, at);
                segment.turn.store::<L>(at, turn.normalised());
                segment.sweep.store::<L>(at, sweep);
            }
        }
    }
}

/// What a solve is for. A trial sets each segment's `change`, and raises its `tension` in a jerk.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    Real,
    /// A trial of the real one, once ties have taken back their part.
    Outcome,
    /// A trial of what the outside pushes alone would do.
    Answer,
}

pub struct Solve<'a> {
    /// For a metre, over the square of the substep: in stretch, in bend and in twist.
    pub compliance: Vec3,
    pub bundle: &'a Bundle,
    pub segments: &'a mut Segments,
    pub points: &'a [Octet],
    pub yields: &'a [Octet],
    /// A push from outside on each point, in the first three numbers; or none.
    pub pushes: &'a [Octet],
    pub aim: Aim,
    pub bench: &'a mut Bench,
}

/// A segment as the rows see it.
#[derive(Clone, Copy)]
struct Link<T> {
    turn: Quat<T>,
    tangent: Vec3<T>,
    length: T,
    /// What it would turn by with no constraint.
    sweep: Vec3<T>,
    /// Its mobility about its tangent and across that, as the rows take it, and as it is.
    taken: [T; 2],
    own: [T; 2],
    /// One if its points can move; otherwise zero.
    live: T,
    joined: T,
}

impl Task for Solve<'_> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let count = self.bundle.spans.len();
        for at in (0..self.bundle.strands).step_by(L::WIDTH) {
            self.gather(lanes, at);
            for (lent, segment) in self.bench.lent.iter_mut().zip(&*self.segments) {
                lent.store::<L>(at, segment.tension.load(lanes, at).abs());
            }
            for attempt in 0..2 {
                self.eliminate(lanes, at);
                self.substitute(lanes, at);
                // Pushes from outside were found for the inertia that their last trial had.
                if attempt == 1 || self.aim != if self.pushes.is_empty() { Aim::Real } else { Aim::Outcome } {
                    break;
                }
                // A strand that was not jerked gets the same answer again, so its neighbours cannot change it.
                let mut most = lanes.splat(0.0);
                for index in 0..count {
                    most = most.greater(self.turning(lanes, at, index).1[0].length_squared());
                }
                let jerked = most.above(lanes.splat(JERK * JERK));
                if <L::F as Real>::bits(jerked) == 0 {
                    break;
                }
                for index in 0..count {
                    let (lent, found) = (self.bench.lent[index].load(lanes, at), self.answer(lanes, at, 2 * index));
                    self.bench.lent[index].store::<L>(at, Real::select(jerked, lent.greater(found.length()), lent));
                }
            }
            self.finish(lanes, at);
        }
    }
}

impl Solve<'_> {
    #[inline(always)]
    fn gather<L: Lanes>(&mut self, lanes: L, at: usize) {
        let (Bundle { firsts, segments, spans, .. }, points, yields) = (self.bundle, self.points, self.yields);
        let (pushes, posed) = (self.pushes, lanes.splat(f32::from(self.aim != Aim::Answer)));
        for (index, node) in (0..).zip(&mut self.bench.nodes[..=spans.len()]) {
            let point = Point::unpack(lanes.gather(
                #[inline(always)]
                |lane| &points[(firsts[at + lane] + segments[at + lane].min(index)) as usize],
            ));
            let [x, y, z, a, b, c, kind, grip] = lanes.gather(
                #[inline(always)]
                |lane| &yields[(firsts[at + lane] + segments[at + lane].min(index)) as usize],
            );
            let (zero, one, weight) = (x.zero(), x.constant(1.0), point.weight);
            let (is_tied, first, second) =
                (kind.above(lanes.splat(Yield::LEANING)), Vec3::new(x, y, z), Vec3::new(a, b, c));
            let is_leaning = kind.above(zero) & !is_tied;
            let (lean, kept) =
                (Vec3::select(is_leaning, first, Vec3::all(zero)), Real::select(is_leaning, one / (one + grip), one));
            let (normal, borne, slip) = (lean.unit_or_zero(), weight * lean.length_squared(), point.shift - second);
            let dragged = (slip - normal * normal.dot(slip)) * (kept - one);
            let free = about(normal, weight - borne, weight * kept);
            let mobility = Sym3 {
                diagonal: Vec3::select(is_tied, first, free.diagonal),
                off: Vec3::select(is_tied, second, free.off),
            };
            let tied = sum(free, scaled(mobility, -one));
            let (position, mut shift, mut pushed) = (point.position, point.shift + dragged, Vec3::all(zero));
            if !pushes.is_empty() {
                let octets = lanes.gather(
                    #[inline(always)]
                    |lane| &pushes[(firsts[at + lane] + segments[at + lane].min(index)) as usize],
                );
                pushed = Point::unpack(octets).position;
                shift = shift * posed + mobility * pushed;
            }
            node.store::<L>(
                at,
                Node { position, shift, dragged: dragged * posed, pushed, mobility, normal, borne, tied },
            );
        }
    }

    #[inline(always)]
    fn link<L: Lanes>(&self, lanes: L, at: usize, index: usize) -> Link<L::F> {
        let Segment { turn, sweep, mobility, clamp, joined, .. } = self.segments[index].load(lanes, at);
        let (zero, one, tangent) = (lanes.splat(0.0), lanes.splat(1.0), turn.axes()[1]);
        let length = if let Some(span) = self.bundle.spans.get(index) { span.length.load(lanes, at) } else { zero };
        let free = clamp.below(zero);
        let kept = Real::select(free, one / (one + self.bench.lent[index].load(lanes, at) * length * mobility), one);
        let sweep = sweep - (sweep - tangent * sweep.dot(tangent)) * (one - kept).times(TENSION_DAMPING);
        let (own, held) = ([mobility, mobility * kept], clamp.lesser(mobility));
        let taken = [Real::select(free, own[0], held), Real::select(free, own[1], held)];
        Link { turn, tangent, length, sweep, taken, own, live: Real::select(mobility.above(zero), one, zero), joined }
    }

    #[inline(always)]
    fn eliminate<L: Lanes>(&mut self, lanes: L, at: usize) {
        let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
        let mut carry = Carry::none(zero);
        let posed = f32::from(self.aim != Aim::Answer);
        let (mut from, mut link) = (self.bench.nodes[0].load(lanes, at), self.link(lanes, at, 0));
        for (index, span) in self.bundle.spans.iter().enumerate() {
            let (to, next) = (self.bench.nodes[index + 1].load(lanes, at), self.link(lanes, at, index + 1));
            let Link { tangent, length, joined, .. } = link;

            let arm = tangent * length;
            let error = ((to.position - from.position) - arm + arm.cross(link.sweep)) * lanes.splat(posed)
                + (to.shift - from.shift);
            let give = length.times(self.compliance.x) + (one - link.live);
            let own = about(tangent, give, give + link.taken[1] * length * length);
            let bands = [crossing(arm * -(link.taken[1] * joined)), columns(scaled(to.mobility, -joined))];
            let rows = carry.eliminate(sum(sum(from.mobility, to.mobility), own), bands, error * -link.live);
            self.bench.rows[2 * index].store::<L>(at, rows);

            let bend = (next.turn * (link.turn * span.bend.load(lanes, at)).inverse()).shortest().v;
            let error = bend + bend + (next.sweep - link.sweep);
            let (reach, beyond) =
                (self.segments[index].reach.load(lanes, at), about(next.tangent, next.taken[0], next.taken[1]));
            let give = about(
                (tangent + next.tangent).unit_or_zero(),
                reach.times(self.compliance.z),
                reach.times(self.compliance.y),
            );
            let bands =
                [crossing(next.tangent * -(next.length * next.taken[1])), columns(scaled(beyond, -next.joined))];
            let diagonal = sum(sum(about(tangent, link.taken[0], link.taken[1]), beyond), give);
            let rows = carry.eliminate(diagonal, bands, error * -joined.times(posed));
            self.bench.rows[2 * index + 1].store::<L>(at, rows);
            (from, link) = (to, next);
        }
    }

    /// Leaves each answer in `own`.
    #[inline(always)]
    fn substitute<L: Lanes>(&mut self, lanes: L, at: usize) {
        let mut later = [Vec3::all(lanes.splat(0.0)); 2];
        for rows in self.bench.rows[..2 * self.bundle.spans.len()].iter_mut().rev() {
            let Rows { own, bands } = rows.load(lanes, at);
            later = [own - apply(&bands[0], later[0]) - apply(&bands[1], later[1]), later[0]];
            rows.own.store::<L>(at, later[0]);
        }
    }

    /// Zero outside the strand.
    #[inline(always)]
    fn answer<L: Lanes>(&self, lanes: L, at: usize, rows: usize) -> Vec3<L::F> {
        match self.bench.rows[..2 * self.bundle.spans.len()].get(rows) {
            Some(rows) => rows.own.load(lanes, at),
            None => Vec3::all(lanes.splat(0.0)),
        }
    }

    /// A segment, and what its rows turn it by in the end and now.
    #[inline(always)]
    fn turning<L: Lanes>(&self, lanes: L, at: usize, index: usize) -> (Link<L::F>, [Vec3<L::F>; 2]) {
        let link = self.link(lanes, at, index);
        let moments = self.answer(lanes, at, (2 * index).wrapping_sub(1)) - self.answer(lanes, at, 2 * index + 1);
        let torque = self.answer(lanes, at, 2 * index).cross(link.tangent) * link.length + moments;
        let (twist, tangent) = (link.tangent * torque.dot(link.tangent), link.tangent);
        let swing = torque - tangent * torque.dot(tangent);
        (link, [swing * link.taken[1], twist * link.own[0] + swing * link.own[1]])
    }

    #[inline(always)]
    fn finish<L: Lanes>(&mut self, lanes: L, at: usize) {
        let count = self.bundle.spans.len();
        for index in 0..=count {
            let (node, pull) = (self.bench.nodes[index].load(lanes, at), self.answer(lanes, at, 2 * index));
            let push = self.answer(lanes, at, (2 * index).wrapping_sub(2)) - pull + node.pushed;
            if self.aim != Aim::Real {
                self.segments[index].change.store::<L>(at, node.dragged + node.mobility * push);
                self.segments[index].tension.store::<L>(at, self.bench.lent[index].load(lanes, at));
                continue;
            }
            // No contact takes back a push that lifts the point off it.
            self.segments[index].spared.store::<L>(at, (-node.normal.dot(push)).greater(lanes.splat(0.0)) * node.borne);
            self.segments[index].change.store::<L>(at, node.dragged + sum(node.mobility, node.tied) * push);
            if index < count {
                let (link, [_, turning]) = self.turning(lanes, at, index);
                self.segments[index].sweep.store::<L>(at, link.sweep + turning);
                self.segments[index].tension.store::<L>(at, -pull.dot(link.tangent));
            }
        }
    }
}

/// Gives a bundle's points what [`Solve`] found for them.
pub fn hand_out(bundle: &Bundle, segments: &Segments, points: &mut [Octet], yields: &mut [Octet]) {
    for lane in 0..bundle.strands {
        let strand = bundle.firsts[lane] as usize..=(bundle.firsts[lane] + bundle.segments[lane]) as usize;
        for ((octet, own), segment) in points[strand.clone()].iter_mut().zip(&mut yields[strand]).zip(segments) {
            *own = Yield::spent(*own, segment.spared.get(lane));
            edit(octet, |point| point.shift += segment.change.get(lane));
        }
    }
}
