//! From bodies into a cluster at the start of a step.

use super::air::{Resistance, sample_wind};
use super::contact::Neighbour;
use super::member::{Leash, Member};
use super::mover::Mover;
use super::pairs::Couple;
use super::point::{Point, edit, get};
use super::tie::{End, Tie};
use super::{Cluster, Meeting};
use crate::attachment::Attachment;
use crate::herd::Herd;
use crate::limits::MAX_SPEED;
use crate::plan::Sights;
use crate::shape::bounds_of;
use crate::tuning::{DRAUGHT, STILL_SPEED};
use crate::{Anchor, Touch};
use heft3d_math::lanes::{Octet, Real, Vec3};
use heft3d_math::{Matrix, Pose, Vector};
use heft3d_sibling::internal::Pace;
use std::sync::Arc;

/// All that a cluster is loaded from.
#[derive(Clone, Copy)]
pub struct Cargo<'a> {
    pub herd: &'a Herd,
    pub sights: &'a Sights,
    pub pace: &'a Pace<'a>,
    /// Whether it may push rigid bodies.
    pub pushes: bool,
}

impl Cluster {
    pub fn load(&mut self, cargo: Cargo<'_>) {
        let Cargo { herd, pace, .. } = cargo;
        let bodies = || self.bodies.iter().map(|&index| &herd.bodies[index as usize]);
        let [low, high] = bounds_of(bodies().flat_map(|body| body.extent.bounds));
        let rate = bodies().map(|body| body.properties.substep_rate).fold(0.0, Real::greater);
        // A whole number of metres, so that a position that went into f32 comes back unchanged.
        self.origin = ((low + high) * 0.5).map(|part| (part + 0.5_f64.copysign(part)) as i64 as f64);
        self.size = (high - low).norm() as f32;
        self.substeps = ((rate * pace.seconds / f64::from(pace.substeps) + 0.999) as u32).max(1);
        (self.total, self.done) = (self.substeps * pace.substeps, 0);
        self.h = (pace.seconds / f64::from(self.total)) as f32;

        self.points.clear();
        self.yields.clear();
        self.ballast.clear();
        self.members.resize_with(self.bodies.len().max(self.members.len()), Member::default);
        (0..self.bodies.len()).for_each(|member| self.load_member(member, cargo));
        self.load_movers(cargo);
        self.load_ties(cargo);
        (0..self.bodies.len()).for_each(|member| self.damp(member, cargo));
        self.load_neighbours(cargo);
        self.load_couples(herd);
        self.find_contacts(0);

        let tied =
            self.ties.iter().filter_map(|tie| if let End::Mover(mover, _) = tie.end { Some(mover) } else { None });
        self.contacts.movers_met().chain(tied).for_each(|mover| self.movers[mover].named = true);
        for solid in
            self.contacts.neighbours.iter().filter(|it| matches!(self.meetings[it.meeting].touch, Touch::Collider(_)))
        {
            let mover = &mut self.movers[solid.mover];
            mover.named |= mover.shift.iter().any(|part| part.length() > 4.0 * STILL_SPEED * self.h);
        }
        self.movers.iter_mut().for_each(|mover| mover.named &= mover.moves && cargo.pushes);
    }

    fn local(&self, position: &Vector) -> Vec3 {
        Vec3::narrow(&(position - self.origin))
    }

    fn member_of(&self, body: u32) -> usize {
        self.bodies.partition_point(|&other| other < body)
    }

    fn mover_of(&self, key: Option<u64>) -> Option<usize> {
        key.map_or(Some(0), |key| Some(1 + self.movers[1..].binary_search_by_key(&key, |mover| mover.key).ok()?))
    }

    fn load_member(&mut self, index: usize, Cargo { herd, sights, pace, .. }: Cargo<'_>) {
        let mut members = std::mem::take(&mut self.members);
        let member = &mut members[index];
        let (body, first, h) = (&*herd.bodies[self.bodies[index] as usize], self.points.len(), f64::from(self.h));
        let (form, properties, share) = (body.form(), &body.properties, 1.0 / self.total as f32);
        (member.body, member.first, member.form) = (self.bodies[index], first as u32, Arc::clone(&body.shape.0.0));

        let (origin, density) = (self.origin, properties.stuff.density() as f32);
        self.points.extend(body.positions.iter().zip(&body.velocities).zip(&form.layout.shares).map(
            |((at, &velocity), share)| {
                let (position, weight) = (Vec3::narrow(&(at - origin)), 1.0 / (share * density));
                Octet(Point { position, weight, shift: velocity * h as f32, leeway: f32::MAX }.pack())
            },
        ));
        member.drawn = 0.0;
        for pin in body.held() {
            let way = pin.target - body.positions[pin.point as usize];
            let shift = Vec3::narrow(&way.cap_magnitude(MAX_SPEED * pace.seconds)) * share;
            edit(&mut self.points[first + pin.point as usize], |point| (point.weight, point.shift) = (0.0, shift));
            member.drawn = member.drawn.greater(shift.length());
        }
        member.leashes.clear();
        for (harness, (skinned, point, normal)) in
            body.harness.iter().flat_map(|it| it.each().map(move |one| (it, one)))
        {
            if skinned.leash > 0.0 {
                let place =
                    |bones: &[Pose]| self.local(&harness.place(skinned, bones, &form.mesh.rest[point as usize]));
                let (centre, normal) = (place(&body.bones), harness.direction(skinned, &body.next_bones, &normal));
                let (pace, normal) = ((place(&body.next_bones) - centre) * share, Vec3::narrow(&normal).unit_or_zero());
                let (length, back_stop) = (skinned.leash as f32, skinned.back_stop as f32);
                member.leashes.push(Leash { point, centre, pace, normal, length, back_stop });
                member.drawn = member.drawn.greater(pace.length());
            }
        }

        let pushed = if body.force == Vector::zeros() { body.force } else { body.force / body.mass() };
        member.gravity =
            Vec3::narrow(&((sights.of(member.body).gravity * properties.gravity_scale + pushed) * (h * h)));
        member.radius = properties.radius as f32;
        member.charge = (properties.pressure * h * h) as f32;
        member.tethers = body.tethers.clone().zip(properties.tethers.map(|slack| slack as f32));
        member.air = (body.feels_air() && pace.air.density > 0.0).then(|| {
            // The air meets both sides of a sheet at once, and the front and the back of a ball are two faces.
            let faces = if form.layout.enclosed == 0.0 { 1.0 } else { 0.5 };
            let [drag, lift] = [properties.drag_coefficient, properties.lift_coefficient]
                .map(|it| 0.5 * pace.air.density * it * faces);
            sample_wind(pace.air, pace.time, h, &body.positions, &mut member.winds);
            let substeps = self.substeps as f32;
            Resistance { drag: drag as f32 * substeps, lift: lift as f32 * substeps, draught: DRAUGHT * self.h }
        });
        member.soaking.load(pace.bath, body, &self.points[first..], &sights.of(member.body).gravity, [h, pace.seconds]);
        member.load_stuff(body, h, self.substeps);
        if member.is_rope() {
            self.yields.resize(first, Octet::default());
            self.yields.extend(body.leans.iter().copied().map(Octet));
            member.load_strands(body, &self.points[first..], self.h, self.total);
            self.ballast.load(first, &body.ballast, &mut self.points[first..]);
        }
        if !self.yields.is_empty() {
            self.yields.resize(self.points.len(), Octet::default());
        }
        self.members = members;
    }

    fn load_movers(&mut self, Cargo { herd, sights, .. }: Cargo<'_>) {
        let carried = self.bodies.iter().flat_map(|&body| sights.obstacles(body)).filter_map(|obstacle| obstacle.body);
        let tied = self.attachments.iter().filter_map(|&index| herd.attachments[index].desc.body());
        let proxies = carried.chain(tied).filter_map(|key| sights.proxy(key));
        self.movers.clear();
        self.movers.extend(proxies.map(|proxy| Mover::coasting(proxy, &self.origin, self.h)));
        self.movers.sort_unstable_by_key(|mover| mover.key);
        self.movers.dedup_by_key(|mover| mover.key);
        self.movers.insert(0, Mover::default());
    }

    fn load_ties(&mut self, Cargo { herd, sights, .. }: Cargo<'_>) {
        self.ties.clear();
        for &index in &self.attachments {
            let Attachment { desc, hold, force } = herd.attachments[index];
            let own = |soft: u32, vertex: u32| herd.bodies[soft as usize].form().mesh.point_of[vertex as usize];
            let (member, place) = (self.member_of(desc.soft.index()), desc.point.unwrap_or_default());
            let end = match desc.anchor {
                Anchor::World => End::Mover(0, self.local(&place)),
                Anchor::Soft(other, vertex) => {
                    End::Point(self.members[self.member_of(other.index())].first + own(other.index(), vertex))
                }
                Anchor::Body(key) => {
                    let Some((mover, proxy)) = self.mover_of(Some(key)).zip(sights.proxy(key)) else { continue };
                    let centre = proxy.pose.rotation.inverse() * (proxy.centre - proxy.pose.translation.vector);
                    let drawn = self.movers[mover]
                        .shift_at(self.local(&(proxy.pose.translation.vector + proxy.pose.rotation * place)));
                    self.members[member].drawn = self.members[member].drawn.greater(drawn.length());
                    End::Mover(mover, Vec3::narrow(&(place - centre)))
                }
            };
            let point = own(desc.soft.index(), desc.vertex);
            let clamp = hold.map(|hold| (herd.bodies[desc.soft.index() as usize].segment_at(point).0, hold));
            let compliance = (desc.compliance / f64::from(self.h * self.h)) as f32;
            let (point, push, total) = (self.members[member].first + point, Vec3::ZERO, Vector::zeros());
            let last = Vec3::narrow(&(force * f64::from(self.h * self.h)));
            self.ties.push(Tie { index, member, point, end, compliance, clamp, push, last, total });
        }
    }

    /// Slows a member's points towards the motion of what holds it, or else towards its own motion as a rigid whole.
    fn damp(&mut self, index: usize, Cargo { herd, pace, .. }: Cargo<'_>) {
        let member = &self.members[index];
        let rate = herd.bodies[member.body as usize].properties.damping * pace.seconds;
        if rate == 0.0 {
            return;
        }
        let points = || self.points[member.range()].iter().map(|octet| Point::unpack(octet.0));
        let is_fast =
            |tie: &&Tie| matches!(tie.end, End::Mover(mover, _) if tie.member == index && !self.movers[mover].dynamic);
        let tied = self.ties.iter().filter(is_fast).map(|tie| match tie.end {
            End::Mover(mover, _) => self.movers[mover].shift_at(get(&self.points, tie.point).position),
            End::Point(point) => get(&self.points, point).shift,
        });
        let held = points().filter(|point| point.weight == 0.0).map(|point| point.shift).chain(tied);
        let (sum, count) = held.fold((Vec3::ZERO, 0.0), |(sum, count), shift| (sum + shift, count + 1.0));
        let [centre, shift, sweep] = match count > 0.0 {
            true => [Vec3::ZERO, sum * (1.0 / count), Vec3::ZERO],
            false => rigid_motion(points(), &member.form.layout.shares),
        };
        let share = (rate / (1.0 + rate)) as f32;
        for octet in &mut self.points[member.range()] {
            edit(octet, |point| {
                let wobble = point.shift - shift - sweep.cross(point.position - centre);
                point.shift -= wobble * if point.weight > 0.0 { share } else { 0.0 };
            });
        }
    }

    fn load_neighbours(&mut self, Cargo { herd, sights, .. }: Cargo<'_>) {
        self.meetings.clear();
        self.contacts.neighbours.clear();
        for (member, &index) in self.bodies.iter().enumerate() {
            let body = &herd.bodies[index as usize];
            for obstacle in sights.obstacles(index).iter().filter(|it| it.sensor || !sights.are_parted(index, it.body))
            {
                let Some(mover) = self.mover_of(obstacle.body) else { continue };
                let frame = match obstacle.body.and_then(|key| sights.proxy(key)) {
                    Some(proxy) => heft3d_math::pose(proxy.centre, proxy.pose.rotation),
                    None => Pose::from(self.origin),
                };
                let touch = if obstacle.sensor { Touch::Sensor(obstacle.key) } else { Touch::Collider(obstacle.key) };
                if self.meetings.last().is_none_or(|last| (last.member, last.touch) != (member, touch)) {
                    self.meetings.push(Meeting::new(member, touch));
                }
                self.contacts.neighbours.push(Neighbour {
                    shape: obstacle.shape.clone(),
                    pose: frame.inv_mul(&obstacle.pose),
                    mover,
                    meeting: self.meetings.len() - 1,
                    friction: (obstacle.friction * body.properties.friction).sqrt() as f32,
                    only: obstacle.only.map(|(_, point)| point.min(body.positions.len() as u32 - 1)),
                });
            }
        }
    }

    fn load_couples(&mut self, herd: &Herd) {
        self.pairs.reset();
        let properties = |body: u32| &herd.bodies[body as usize].properties;
        let alone = self.bodies.iter().filter(|&&body| properties(body).self_collision).map(|&body| [body; 2]);
        for bodies @ [a, b] in alone.chain(self.overlaps.iter().copied()) {
            let (members, meetings) =
                (bodies.map(|body| self.member_of(body)), (a != b).then_some(self.meetings.len()));
            if a != b {
                let touches = [b, a].map(|other| Touch::Soft(herd.ids.id(other)));
                self.meetings.extend([0, 1].map(|side| Meeting::new(members[side], touches[side])));
            }
            let friction = (properties(a).friction * properties(b).friction).sqrt() as f32;
            self.pairs.couples.push(Couple { members, meetings, friction });
        }
    }
}

/// The centre of mass of some points, its shift, and the turn about it that has their angular momentum.
fn rigid_motion(points: impl Iterator<Item = Point>, masses: &[f32]) -> [Vec3; 3] {
    let (mut mass, mut sums, mut spread) = (0.0, [Vector::zeros(); 3], Matrix::zeros());
    for (point, &share) in points.zip(masses) {
        let (share, at, shift) = (f64::from(share), point.position.widen(), point.shift.widen());
        mass += share;
        sums = [sums[0] + at * share, sums[1] + shift * share, sums[2] + at.cross(&shift) * share];
        spread += at * (at * share).transpose();
    }
    let (centre, shift) = (sums[0] / mass, sums[1] / mass);
    let spread = spread - centre * sums[0].transpose();
    // A straight rope has no inertia about itself.
    let inertia = Matrix::identity() * (spread.trace() * (1.0 + 1e-9)) - spread;
    let sweep = inertia.try_inverse().unwrap_or_default() * (sums[2] - centre.cross(&sums[1]));
    [centre, shift, sweep].map(|vector| Vec3::narrow(&vector))
}
