//! Points and facets against obstacles.
//!
//! A contact keeps a plane that parts it from a convex piece. While it stays beyond that, it costs a dot product; when
//! it would cross, the plane is found again from where it still is, so nothing can be jumped over.

use super::Meeting;
use super::ballast::Ballast;
use super::facet::FacetContact;
use super::member::Member;
use super::mover::Mover;
use super::point::{Point, edit, get};
use super::yields::Yield;
use crate::Touch;
use crate::shape::bounds_of;
use crate::tuning::{
    EASED_SHARE, FACET_PASSES, FACET_SHARE, FORESIGHT, LEAST_YIELD, LEEWAY, MOST_GRIP, PARTED, PLANE_LIFE, ROUGH,
};
use heft3d_geometry::Shape;
use heft3d_math::lanes::{Octet, Real, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Piece, Plane};
use heft3d_spatial::Aabb;
use std::ops::Range;

/// An obstacle near one member.
pub struct Neighbour {
    pub shape: Shape,
    /// In its mover's frame.
    pub pose: Pose,
    pub mover: usize,
    pub meeting: usize,
    pub friction: f32,
    /// The one point that it is for, if it is a host's answer.
    pub only: Option<u32>,
}

/// One piece, and the contacts that a member has with it.
struct Surface {
    piece: Piece,
    terms: Terms,
    points: Range<usize>,
    facets: Range<usize>,
    /// For how many more of the host's substeps its facets are reviewed in each of the cluster's. A hard push sets it.
    watch: u8,
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub mover: usize,
    pub meeting: usize,
    pub friction: f32,
    pub radius: f32,
    pub sensor: bool,
    pub rope: bool,
}

struct PointContact {
    point: u32,
    plane: Plane,
    /// Where the point was when that was found.
    seen: Vec3,
}

#[derive(Default)]
pub struct Contacts {
    /// In order of member, and for each, those that are fixed last.
    pub neighbours: Vec<Neighbour>,
    surfaces: Vec<Surface>,
    points: Vec<PointContact>,
    facets: Vec<FacetContact>,
    /// Each mover's pace when they were found.
    paces: Vec<[Vec3; 2]>,
    pieces: Vec<(u32, Piece)>,
    /// Round each facet and each node, with all that their points can reach.
    boxes: [Vec<Aabb>; 2],
}

/// What the contacts act on.
pub struct Scene<'a> {
    pub points: &'a mut [Octet],
    pub yields: &'a mut [Octet],
    pub ballast: &'a mut Ballast,
    pub movers: &'a mut [Mover],
    pub meetings: &'a mut [Meeting],
    /// The most overlap that is undone in a substep.
    pub relief: f32,
}

fn corners_of(bounds: &Aabb) -> impl Iterator<Item = Vec3> {
    let ends = [bounds.min, bounds.max];
    (0..8).map(move |corner: usize| Vec3::new(ends[corner & 1].x, ends[corner >> 1 & 1].y, ends[corner >> 2].z))
}

impl Contacts {
    /// The mover of each solid surface that has a contact.
    pub fn movers_met(&self) -> impl Iterator<Item = usize> {
        self.surfaces.iter().filter(|surface| !surface.terms.sensor).map(|surface| surface.terms.mover)
    }

    /// Whether a mover has changed its pace so much that, in `left` substeps, it could meet a point that has no contact.
    pub fn are_outpaced(&self, movers: &[Mover], substeps: u32, left: f32, size: f32) -> bool {
        movers.iter().zip(&self.paces).any(|(mover, before)| {
            let now = mover.heading(substeps);
            ((now[0] - before[0]).length() + (now[1] - before[1]).length() * size) * left > 0.5 * LEEWAY
        })
    }

    /// Lists all that could touch in the next `left` substeps.
    pub fn find(&mut self, members: &[Member], scene: &mut Scene<'_>, substeps: u32, left: f32) {
        let neighbours = std::mem::take(&mut self.neighbours);
        self.surfaces.clear();
        self.points.clear();
        self.facets.clear();
        self.paces.clear();
        self.paces.extend(scene.movers.iter().map(|mover| mover.heading(substeps)));
        let meetings = &*scene.meetings;
        for near in neighbours.chunk_by(|a, b| meetings[a.meeting].member == meetings[b.meeting].member) {
            let member = &members[meetings[near[0].meeting].member];
            let (facets, points) = (&member.form.layout.facets, &mut scene.points[member.range()]);
            let least = LEEWAY + 0.5 * member.gravity.length() * left * left;
            for octet in &mut *points {
                edit(octet, |point| {
                    let speed = point.shift.length().greater(member.drawn);
                    point.leeway = least + 1.5 * ((left + 1.0) * speed).lesser(FORESIGHT.greater(2.0 * speed));
                });
            }
            let around = |point: Point| {
                let room = Vec3::all(point.leeway + member.radius);
                Aabb { min: point.position - room, max: point.position + room }
            };
            let [of_facets, of_nodes] = &mut self.boxes;
            of_facets.clear();
            of_facets.extend(facets.corners.iter().map(|&[a, b, c]| {
                around(get(points, a)).union(&around(get(points, b))).union(&around(get(points, c)))
            }));
            facets.refit(of_facets, Aabb::union, of_nodes);
            for neighbour in near {
                let sensor = matches!(meetings[neighbour.meeting].touch, Touch::Sensor(_));
                let Neighbour { mover, meeting, friction, .. } = *neighbour;
                let terms = Terms { mover, meeting, friction, radius: member.radius, sensor, rope: member.is_rope() };
                self.meet(member, neighbour, terms, (&scene.movers[mover], left), scene.points);
            }
            // The substep that is under way has been counted against the old leeway.
            scene.points[member.range()]
                .iter_mut()
                .for_each(|it| edit(it, |point| point.leeway -= point.shift.length()));
        }
        self.neighbours = neighbours;
    }

    fn meet(&mut self, member: &Member, it: &Neighbour, terms: Terms, (mover, left): (&Mover, f32), all: &[Octet]) {
        let (facets, first, [of_facets, of_nodes]) = (&member.form.layout.facets, member.first, &self.boxes);
        let (pace, whole) = (self.paces[terms.mover], &of_nodes[0]);
        let farthest = corners_of(whole).map(|corner| (corner - mover.centre).length()).fold(0.0, Real::greater);
        let arm = if mover.moves {
            farthest.lesser(it.shape.reach(&Vector::zeros()) as f32 + it.pose.translation.vector.norm() as f32)
        } else {
            0.0
        };
        let travel =
            (pace[0].length() + pace[1].length() * arm) * (left + 1.0) + if mover.moves { LEEWAY } else { 0.0 };
        let in_shape =
            |corner: Vec3| it.pose.rotation.inverse() * (mover.local(corner).widen() - it.pose.translation.vector);
        let [low, high] = bounds_of(corners_of(whole).map(in_shape));
        let bounds = [low.add_scalar(-f64::from(travel)), high.add_scalar(travel.into())];
        Piece::split(&it.shape, &it.pose, &bounds, &mut self.pieces);

        for (_, piece) in self.pieces.drain(..) {
            let (points, faces) = (self.points.len(), self.facets.len());
            let mut try_point = |index: u32| {
                let point = get(all, first + index);
                let seen = mover.local(point.position);
                let plane = piece.plane_at(seen);
                if plane.height(seen) < terms.radius + point.leeway + travel
                    && (point.weight > 0.0 || mover.dynamic || terms.sensor)
                {
                    self.points.push(PointContact { point: first + index, plane, seen });
                }
            };
            // The plane that faces a box's middle, if any of the box can reach that.
            let reached = |bounds: &Aabb| {
                let middle = mover.local((bounds.min + bounds.max) * 0.5);
                let plane = piece.plane_at(middle);
                let reach = mover.turn.rotate(plane.normal).abs().dot(bounds.max - bounds.min) * 0.5;
                Some(plane).filter(|plane| plane.height(middle) < reach + travel)
            };
            let pokes = |corners: [u32; 3]| {
                let [a, b, c] = corners.map(|corner| get(all, corner).position);
                let longest =
                    (b - a).length_squared().greater((c - b).length_squared()).greater((a - c).length_squared());
                piece.bulge(facets.edge[1].greater(longest.sqrt())) > (1.0 - FACET_SHARE) * terms.radius
            };
            match it.only {
                Some(point) => try_point(point),
                None => facets.descend(0, &|node| reached(&of_nodes[node]).is_some(), &mut |facet| {
                    facets.own_points(facet).for_each(&mut try_point);
                    let corners = facets.corners[facet].map(|corner| first + corner);
                    let can_yield =
                        mover.dynamic || terms.sensor || corners.iter().any(|&it| get(all, it).weight > 0.0);
                    if can_yield
                        && pokes(corners)
                        && let Some(plane) = reached(&of_facets[facet])
                    {
                        self.facets.push(FacetContact::new(corners, plane));
                    }
                }),
            }
            let (points, facets) = (points..self.points.len(), faces..self.facets.len());
            if !(points.is_empty() && facets.is_empty()) {
                self.surfaces.push(Surface { piece, terms, points, facets, watch: 2 * u8::from(mover.dynamic) });
            }
        }
    }

    /// Finds the facets that could touch in the next `substeps`, other than by a corner.
    pub fn review(&mut self, scene: &Scene<'_>, substeps: u32) {
        for Surface { piece, terms, facets, watch, .. } in &mut self.surfaces {
            *watch = watch.saturating_sub(1);
            let pace = scene.movers[terms.mover].heading(substeps);
            // A rope's are reviewed in every substep.
            for contact in self.facets[facets.clone()].iter_mut().take_while(|_| !terms.rope) {
                contact.review(piece, terms, scene, pace, 1.5 * substeps as f32);
            }
        }
    }

    pub fn solve(&mut self, scene: &mut Scene<'_>) {
        for Surface { piece, terms, points, facets, watch } in &mut self.surfaces {
            // Facets round a piece can undo each other's work, so after a hard push they go again.
            for _ in 0..FACET_PASSES {
                let mut deepest = 0.0;
                for contact in &mut self.facets[facets.clone()] {
                    if *watch > 0 || terms.rope || contact.is_near {
                        contact.review(piece, terms, scene, scene.movers[terms.mover].shift, 1.0);
                    }
                    deepest = contact.solve(piece, terms, scene).greater(deepest);
                }
                *watch = if deepest > ROUGH * terms.radius { 2 } else { *watch };
                if deepest < terms.radius {
                    break;
                }
            }
            self.points[points.clone()].iter_mut().for_each(|contact| contact.solve(piece, terms, scene));
        }
    }
}

/// How a place on a soft body stands to a plane.
#[derive(Clone, Copy)]
pub struct Approach {
    pub normal: Vec3,
    /// At the start of the substep, less the radius.
    pub gap: f32,
    /// Its shift, less the mover's.
    pub motion: Vec3,
}

impl Approach {
    #[inline(always)]
    pub fn of(point: &Point, local: Vec3, plane: &Plane, radius: f32, mover: &Mover) -> Self {
        let (normal, motion) = match mover.moves {
            true => (mover.turn.rotate(plane.normal), point.shift - mover.shift_at(point.position)),
            false => (plane.normal, point.shift),
        };
        Self { normal, gap: plane.height(local) - radius, motion }
    }

    #[inline(always)]
    pub fn last_gap(&self) -> f32 {
        self.gap + self.normal.dot(self.motion)
    }

    /// Notes the touch, and gives how far the point must be pushed out, if at all.
    #[inline(always)]
    pub fn depth(&self, point: &Point, terms: &Terms, relief: f32, meetings: &mut [Meeting]) -> Option<f32> {
        let closing = -self.normal.dot(self.motion);
        meetings[terms.meeting].note(closing, point.position, self.normal);
        Some(closing - self.gap.greater(-relief)).filter(|&depth| depth > 0.0 && !terms.sensor)
    }

    /// Pushes the mover, and gives the push on the point.
    #[inline(always)]
    pub fn resist(&self, point: &Point, depth: f32, terms: &Terms, mover: &mut Mover) -> Vec3 {
        let push =
            rub(depth, self.normal, self.motion, terms.friction, |way| point.weight + mover.give(point.position, way));
        mover.push(point.position, -push);
        mover.users[1] += 1;
        push
    }

    /// The same for a rope's point, which has already felt part of its friction as a drag. It sets the next drag.
    #[inline(always)]
    fn bear(&self, point: &Point, [depth, grip]: [f32; 2], terms: &Terms, mover: &mut Mover, own: &mut Octet) -> Vec3 {
        let Self { normal, motion, .. } = *self;
        let slip = motion - normal * normal.dot(motion);
        let (length, way) = (slip.length(), slip.unit_or_zero());
        let gives = [normal, way].map(|direction| mover.give(point.position, direction));
        let (pressed, drag) = (depth / (point.weight + gives[0]), grip * length / point.weight);
        let left = (length - drag * gives[1]).greater(0.0);
        // The drag is all of it, but in a first touch, and where so much drag would overthrow a light body.
        let spare = if grip == 0.0 || gives[1] > 0.0 { (terms.friction * pressed - drag).greater(0.0) } else { 0.0 };
        let rubbed = (left / (point.weight + gives[1])).lesser(spare);
        let push = normal * pressed - way * rubbed;
        mover.push(point.position, way * drag - push);
        mover.users[1] += 1;

        let shared = gives.map(|give| give * mover.users[0].max(1) as f32);
        let into = (shared[0] / (shared[0] + point.weight)).greater(LEAST_YIELD);
        let most = (point.weight / shared[1]).lesser(MOST_GRIP);
        let grip = terms.friction * pressed * point.weight / left.greater(1e-20);
        *own = Yield::leaning(normal * (1.0 - into).sqrt(), mover.shift_at(point.position), grip.lesser(most));
        push
    }
}

/// The part of a gap or an overlap that is used up or undone in a substep. A slight overlap is most likely one between
/// features that have only now become the nearest, so it is undone slowly, or they would rattle.
#[inline(always)]
pub fn eased(gap: f32, thickness: f32, relief: f32) -> f32 {
    (gap * if gap < 0.0 { (-gap / (EASED_SHARE * thickness)).lesser(1.0) } else { 1.0 }).greater(-relief)
}

/// The push that undoes `depth` along a normal, with Coulomb's friction against the rest of `motion`.
#[inline(always)]
pub fn rub(depth: f32, normal: Vec3, motion: Vec3, friction: f32, give: impl Fn(Vec3) -> f32) -> Vec3 {
    let (pressed, slip) = (depth * give(normal).inverse_or_zero(), motion - normal * normal.dot(motion));
    let (length, way) = (slip.length(), slip.unit_or_zero());
    normal * pressed - way * (length * give(way).inverse_or_zero()).lesser(friction * pressed)
}

impl PointContact {
    #[inline(always)]
    fn solve(&mut self, piece: &Piece, terms: &Terms, scene: &mut Scene<'_>) {
        let (mut point, mover) = (get(scene.points, self.point), &scene.movers[terms.mover]);
        let (local, radius) = (mover.local(point.position), terms.radius);
        let mut approach = Approach::of(&point, local, &self.plane, radius, mover);
        if approach.last_gap() >= PARTED {
            return;
        }
        if (local - self.seen).length_squared() > (PLANE_LIFE * radius) * (PLANE_LIFE * radius) {
            (self.plane, self.seen) = (piece.plane_at(local), local);
            approach = Approach::of(&point, local, &self.plane, radius, mover);
        }
        let (mut grip, mut relief) = (0.0, scene.relief);
        if terms.rope && !terms.sensor && approach.gap < 0.5 * radius {
            let [spared, used] =
                Yield::claim(&mut scene.yields[self.point as usize], approach.normal, approach.last_gap());
            (point.shift, grip) = (point.shift - approach.normal * spared, used);
            approach.motion -= approach.normal * spared;
            scene.points[self.point as usize].0 = point.pack();
        }
        scene.meetings[terms.meeting].near |= !terms.sensor && approach.last_gap() < PARTED;
        if approach.last_gap() >= 0.0 {
            return;
        }
        // Unless it goes deep, the plane at its end is the truer one. On the way over a seam in a floor, it is level.
        if approach.gap > 0.0 && approach.last_gap() > -radius {
            let end = local + mover.turn.unrotate(approach.motion);
            (approach, relief) = (Approach::of(&point, local, &piece.plane_at(end), radius, mover), f32::MAX);
            if approach.last_gap() >= 0.0 {
                return;
            }
        }
        let Some(depth) = approach.depth(&point, terms, relief, scene.meetings) else { return };
        // Points that are deep inside may have opposite ways out, and would tear their rope if they were held to them.
        let is_buried = terms.rope && approach.gap < -2.0 * radius;
        let depth = if is_buried { depth.lesser(scene.relief) } else { depth };
        let push = match terms.rope && point.weight > 0.0 && !is_buried {
            true => approach.bear(
                &point,
                [depth, grip],
                terms,
                &mut scene.movers[terms.mover],
                &mut scene.yields[self.point as usize],
            ),
            false => approach.resist(&point, depth, terms, &mut scene.movers[terms.mover]),
        };
        edit(&mut scene.points[self.point as usize], |point| point.push(push));
    }
}
