//! Soft bodies against themselves and each other: points against triangles, and edges against edges.
//!
//! Pairs of features are listed for as long as the points keep near the straight paths that they were on.

use super::Meeting;
use super::ballast::Ballast;
use super::contact::{eased, rub};
use super::member::Member;
use super::point::{Point, blend, edit, get, share_out};
use super::search::{Errand, Search};
use crate::layout::Hull;
use crate::tuning::{CRUSH, FACET_LIFE, PAIR_PASSES, PAIR_ROOM, PARTED};
use heft3d_math::lanes::{Octet, Real, Vec3};
use heft3d_sibling::internal::{between_segments, on_triangle};
use heft3d_spatial::Aabb;
use heft3d_state::Crew;

/// A search is shared among threads in pieces of about this many facets.
const ERRAND_FACETS: usize = 512;

/// Two members that may meet, or one that may meet itself.
#[derive(Clone, Copy)]
pub struct Couple {
    pub members: [usize; 2],
    /// The first of their two meetings; none for one member.
    pub meetings: Option<usize>,
    pub friction: f32,
}

/// A point and a triangle, or two edges.
#[derive(Clone, Copy)]
pub struct Pair {
    pub points: [u32; 4],
    /// How many of them are the first feature's.
    pub split: u8,
    /// Whether that is on the couple's second member.
    pub swapped: bool,
    pub couple: u32,
    /// What the points count for in the way from the second feature to the first, at their nearest.
    pub shares: [f32; 4],
    pub normal: Vec3,
    pub thickness: f32,
    /// About how far they have moved past each other since that was found.
    pub travel: f32,
}

#[derive(Default)]
pub struct Pairs {
    pub couples: Vec<Couple>,
    listed: Vec<Pair>,
    /// The places in that of those that may touch in this substep.
    close: Vec<u32>,
    /// Each point's shift in the last substep. The present one is no guide to its path until the contacts have had a turn.
    paces: Vec<Vec3>,
    /// Each point as they were listed, the substeps since then, and the substeps for which the list holds.
    foreseen: Vec<Octet>,
    age: f32,
    horizon: f32,
    /// Round each point's path, with its radius and its leeway.
    paths: Vec<Aabb>,
    /// Round the directions of the facets at each point of a member.
    fans: Vec<Aabb>,
    /// For each member, of its facets and of its nodes.
    hulls: Vec<[Vec<Hull>; 2]>,
    /// The pieces of the search, with the couple of each and what it found.
    errands: Vec<Errand>,
    owners: Vec<u32>,
    finds: Vec<Vec<Pair>>,
}

impl Pair {
    /// Finds where they are nearest. They are taken to keep their sides.
    #[inline]
    pub fn renew(&mut self, points: &[Octet]) {
        let hub = get(points, self.points[0]).position;
        let from_hub = |end: usize| get(points, self.points[end]).position - hub;
        let (a, b, c, d) = (Vec3::ZERO, from_hub(1), from_hub(2), from_hub(3));
        self.shares = if self.split == 1 {
            let [x, y, z] = on_triangle(a, [b, c, d]);
            [1.0, -x, -y, -z]
        } else {
            let [s, t] = between_segments([a, b], [c, d]);
            [1.0 - s, s, t - 1.0, -t]
        };
        let way = b * self.shares[1] + c * self.shares[2] + d * self.shares[3];
        self.travel = 0.0;
        let distance = way.length();
        let has_crossed =
            way.dot(self.normal) < -0.7 * distance && distance < self.thickness && !self.shares.contains(&0.0);
        let distance = if has_crossed { -distance } else { distance };
        if distance.abs() > 1e-7 {
            self.normal = way * (1.0 / distance);
        }
    }

    /// The least that they could be apart along their normal through `substeps`, as they go now.
    #[inline]
    pub fn clearance(&self, points: &[Octet], substeps: f32) -> f32 {
        let (mut heights, mut speeds) = ([0.0; 4], [0.0; 4]);
        for end in 0..4 {
            let point = get(points, self.points[end]);
            (heights[end], speeds[end]) = (self.normal.dot(point.position), self.normal.dot(point.shift));
        }
        let gap = |[a, b, c, d]: [f32; 4]| {
            if self.split == 1 { a - b.greater(c).greater(d) } else { a.lesser(b) - c.greater(d) }
        };
        gap(heights) + substeps * gap(speeds).lesser(0.0)
    }

    /// Pushes them apart if they would come too near, and gives by what share of their thickness.
    #[inline(always)]
    fn part(&self, points: &mut [Octet], way: &Point, friction: f32, ballast: &mut Ballast, relief: f32) -> f32 {
        let room = eased(self.normal.dot(way.position) - self.thickness, self.thickness, relief);
        let depth = -self.normal.dot(way.shift) - room;
        if depth > 0.0 {
            let push = rub(depth, self.normal, way.shift, friction, |_| way.weight);
            share_out(points, self.points, self.shares, push);
            ballast.note(self.points, push.dot(self.normal));
        }
        depth * self.thickness.inverse_or_zero()
    }
}

impl Pairs {
    pub fn reset(&mut self) {
        self.couples.clear();
        self.listed.clear();
        self.horizon = 0.0;
    }

    /// Comes before a substep.
    pub fn take_paces(&mut self, points: &[Octet]) {
        self.paces.clear();
        if !self.couples.is_empty() {
            self.paces.extend(points.iter().map(|octet| Point::unpack(octet.0).shift));
        }
    }

    /// Lists them again if it must, once the points have their shifts. `left` substeps remain in the step, with this one.
    pub fn review(&mut self, crew: &mut Crew<'_>, members: &[Member], points: &[Octet], left: f32) {
        self.age += 1.0;
        let has_strayed = |(now, then): (&Octet, &Octet)| {
            let (now, then) = (Point::unpack(now.0), Point::unpack(then.0));
            let error = (now.position - then.position) + now.shift - then.shift * self.age;
            error.length_squared() > then.leeway * then.leeway
        };
        if !self.couples.is_empty() && (self.age > self.horizon || points.iter().zip(&self.foreseen).any(has_strayed)) {
            self.list(crew, members, points, left);
        }
    }

    fn list(&mut self, crew: &mut Crew<'_>, members: &[Member], points: &[Octet], left: f32) {
        self.foreseen.clear();
        self.foreseen.extend(points.iter().zip(&self.paces).map(|(octet, &shift)| {
            let point = Point::unpack(octet.0);
            Octet(Point { shift, leeway: (point.shift - shift).length(), ..point }.pack())
        }));
        let shifts = || self.paces.iter().copied();
        let drift = shifts().fold(Vec3::ZERO, |sum, shift| sum + shift) * (1.0 / points.len() as f32);
        let fastest = shifts().map(|shift| (shift - drift).length_squared()).fold(0.0, Real::greater).sqrt();
        let edge = members.iter().map(|member| member.form.layout.facets.edge[0]).fold(f32::MAX, Real::lesser);
        (self.age, self.horizon) = (1.0, (2.0 * edge / fastest).lesser(left).greater(2.0));

        self.hulls.resize_with(members.len().max(self.hulls.len()), Default::default);
        self.paths.clear();
        for (member, [of_facets, of_nodes]) in members.iter().zip(&mut self.hulls) {
            let facets = &member.form.layout.facets;
            for octet in &mut self.foreseen[member.range()] {
                edit(octet, |point| {
                    let way = (point.shift - drift) * self.horizon;
                    point.leeway += PAIR_ROOM[0] * facets.edge[0] + PAIR_ROOM[1] * way.length();
                    let (from, room) = (point.position, Vec3::all(member.radius + point.leeway));
                    self.paths.push(Aabb { min: from.lesser(from + way) - room, max: from.greater(from + way) + room });
                });
            }
            let (points, paths) = (&self.foreseen[member.range()], &self.paths[member.range()]);
            let (half, turning) = (0.5 * self.horizon, 0.25 * self.horizon / facets.edge[0]);
            of_facets.clear();
            of_facets.extend(facets.corners.iter().map(|&[a, b, c]| {
                let place = paths[a as usize].union(&paths[b as usize]).union(&paths[c as usize]);
                let (p, q, r) = (get(points, a), get(points, b), get(points, c));
                let midway = |point: Point| point.position + point.shift * half;
                let mut hull = Hull::of(place, [midway(p), midway(q), midway(r)], b == c);
                let across = (q.shift - p.shift).length_squared().greater((r.shift - p.shift).length_squared());
                let turn = Vec3::all(across.sqrt() * turning);
                hull.directions = Aabb { min: hull.directions.min - turn, max: hull.directions.max + turn };
                Hull { sway: (p.shift + q.shift + r.shift) * (half / 3.0), ..hull }
            }));
            // A facet beside a pleat is not level with its neighbours, even if it is parallel to them.
            self.fans.clear();
            self.fans.resize(points.len(), Aabb { min: Vec3::all(1.0), max: Vec3::all(-1.0) });
            for (corners, hull) in facets.corners.iter().zip(&*of_facets) {
                corners.iter().for_each(|&at| self.fans[at as usize] = self.fans[at as usize].union(&hull.directions));
            }
            for (&[a, b, c], hull) in facets.corners.iter().zip(&mut *of_facets) {
                hull.directions = self.fans[a as usize].union(&self.fans[b as usize]).union(&self.fans[c as usize]);
            }
            facets.refit(of_facets, Hull::union, of_nodes);
        }
        self.search(crew, members);
    }

    /// The errands are the same on any number of threads, and their finds are joined in order.
    fn search(&mut self, crew: &mut Crew<'_>, members: &[Member]) {
        let Self { couples, listed, foreseen, horizon, paths, hulls, errands, owners, finds, .. } = self;
        let search = |couple: u32, listed: &mut Vec<Pair>, work: &mut dyn FnMut(Search<'_>)| {
            let [a, b] = couples[couple as usize].members;
            let (sides, hulls) = ([&members[a], &members[b]], [&hulls[a], &hulls[b]]);
            work(Search { sides, hulls, alone: a == b, couple, points: foreseen, paths, horizon: *horizon, listed });
        };
        errands.clear();
        owners.clear();
        for (couple, &Couple { members: [a, b], .. }) in (0..).zip(&*couples) {
            let whole = if a == b { Errand::Within(0) } else { Errand::Between(0, 0, false) };
            search(couple, listed, &mut |it| it.plan(whole, ERRAND_FACETS, errands));
            owners.resize(errands.len(), couple);
        }
        finds.resize_with(finds.len().max(errands.len()), Vec::new);
        crew.each(&mut finds[..errands.len()], 2, |first, finds| {
            for (index, found) in (first..).zip(finds) {
                found.clear();
                search(owners[index], found, &mut |it| it.run(errands[index]));
            }
        });
        listed.clear();
        listed.extend(finds[..errands.len()].iter().flatten());
    }

    /// `relief` is the most overlap that is undone in a substep.
    pub fn solve(&mut self, points: &mut [Octet], meetings: &mut [Meeting], ballast: &mut Ballast, relief: f32) {
        let mut deepest = 0.0;
        self.close.clear();
        for (place, pair) in self.listed.iter_mut().enumerate() {
            if pair.clearance(points, 1.0)
                > pair.thickness + PARTED * f32::from(self.couples[pair.couple as usize].meetings.is_some())
            {
                pair.travel = f32::MAX;
                continue;
            }
            let shift = |end: usize| get(points, pair.points[end]).shift;
            let spread =
                (shift(1) - shift(0)).abs().greater((shift(2) - shift(0)).abs()).greater((shift(3) - shift(0)).abs());
            pair.travel += spread.x + spread.y + spread.z;
            if pair.travel > FACET_LIFE * pair.thickness {
                pair.renew(points);
            }
            let (way, couple) = (blend(points, pair.points, pair.shares), &self.couples[pair.couple as usize]);
            let (gap, closing) = (pair.normal.dot(way.position) - pair.thickness, -pair.normal.dot(way.shift));
            if let Some(first) = couple.meetings.filter(|_| gap - closing < PARTED) {
                let place = get(points, pair.points[0]).position;
                for meeting in &mut meetings[first..first + 2] {
                    meeting.near = true;
                    if closing > gap {
                        let is_its_own = (meeting.member == couple.members[0]) != pair.swapped;
                        meeting.note(closing, place, if is_its_own { pair.normal } else { -pair.normal });
                    }
                }
            }
            deepest = pair.part(points, &way, couple.friction, ballast, relief).greater(deepest);
            self.close.push(place as u32);
        }
        // In a crush, one pair's push squeezes the next.
        for _ in 1..PAIR_PASSES {
            if std::mem::take(&mut deepest) <= CRUSH {
                break;
            }
            for pair in self.close.iter().map(|&place| &self.listed[place as usize]) {
                let (way, friction) =
                    (blend(points, pair.points, pair.shares), self.couples[pair.couple as usize].friction);
                deepest = pair.part(points, &way, friction, ballast, relief).greater(deepest);
            }
        }
    }
}
