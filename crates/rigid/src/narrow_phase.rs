//! Collides the pairs that may be about to touch, and those whose contacts have gone stale.
//!
//! Pairs are collided in parallel against a world that does not change; the results are then applied in order of pair.

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::id::NONE;
use crate::outbox::{self, Outbox};
use crate::pair::Pair;
use crate::solver::{Contact, ContactPoint, Group, Site, Step, Terms, Variant};
use crate::tuning::{CONTACT_MARGIN, RECYCLE_SHARE, SAME_NORMAL, TOUCHING};
use heft3d_geometry::{Manifold, Manifolds, PairCache, collide};
use heft3d_math::Vector;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::Crew;

/// Pairs that a thread claims at a time.
const GRAIN: usize = 32;
/// The most advances towards an impact. A flat hit takes one; a graze past a corner takes several.
const IMPACT_ROUNDS: usize = 12;

/// Scratch memory.
#[derive(Default)]
pub struct NarrowPhase {
    pairs: Vec<u32>,
    jobs: Vec<Job>,
    outboxes: Vec<Outbox<Fresh, Desk>>,
}

#[derive(Default)]
struct Desk {
    number: u16,
    manifolds: Manifolds,
}

/// A pair to collide, and where its results are.
#[derive(Clone, Copy, Default)]
struct Job {
    pair: u32,
    outbox: u16,
    count: u16,
    first: u32,
    cache: PairCache,
}

/// A contact that was just made.
#[derive(Clone, Copy, Default)]
struct Fresh {
    contact: Contact<f32, 4>,
    variant: Variant,
    /// The old contact whose impulses it took over, or `NONE`.
    heir_of: u32,
}

impl RigidWorld {
    pub(crate) fn update_contacts(&mut self, crew: &mut Crew<'_>, narrow: &mut NarrowPhase, step: &Step<'_>) {
        self.mark_stale_contacts(crew, step);
        let NarrowPhase { pairs, jobs, outboxes } = narrow;
        pairs.clone_from(&self.near);
        pairs.extend(self.groups.iter().flat_map(Group::stale_contacts).map(|contact| self.contacts[contact].pair));
        pairs.sort_unstable();
        pairs.dedup();
        jobs.clear();
        jobs.extend(pairs.iter().map(|&pair| Job { pair, ..Job::default() }));

        outbox::reset(outboxes, crew.threads());
        (0..).zip(outboxes.iter_mut()).for_each(|(number, outbox)| outbox.scratch.number = number);
        crew.each_with(jobs, GRAIN, outboxes, |_, jobs, outbox| {
            jobs.iter_mut().for_each(|job| self.collide_pair(job, outbox, step))
        });

        for job in jobs.iter() {
            if self.pairs[job.pair].cache != job.cache.to_bits() {
                self.pairs[job.pair].cache = job.cache.to_bits();
            }
            self.replace_contacts(
                job.pair,
                &outboxes[usize::from(job.outbox)].items[job.first as usize..][..job.count.into()],
            );
        }
    }

    fn mark_stale_contacts(&mut self, crew: &mut Crew<'_>, step: &Step<'_>) {
        let is_large = Group::large_among(&self.groups, crew);
        self.groups.iter_mut().filter(|group| is_large(group)).for_each(|group| group.mark_stale_contacts(crew, step));
        crew.each(&mut self.groups, 1, |_, groups| {
            groups
                .iter_mut()
                .filter(|group| !is_large(group))
                .for_each(|group| group.mark_stale_contacts(&mut Crew::solo(), step));
        });
    }

    fn collide_pair(&self, job: &mut Job, Outbox { items, scratch }: &mut Outbox<Fresh, Desk>, step: &Step<'_>) {
        let (pair, manifolds) = (&self.pairs[job.pair], &mut scratch.manifolds);
        let ([a, b], motions) =
            (pair.colliders.map(|index| &self.colliders[index]), pair.bodies.map(|body| self.motion(body)));
        let poses = [motions[0].pose * a.desc.pose, motions[1].pose * b.desc.pose];
        let (mut b_in_a, axes) = (poses[0].inv_mul(&poses[1]), Quat::narrow(&poses[0].rotation));
        let travel = (motions[1].linear - motions[0].linear) * step.seconds;
        let stray = |motion: &Motion| motion.swing_speed() * step.seconds + motion.lunge(step.seconds, step.sag);
        let margin = CONTACT_MARGIN + travel.length() + stray(motions[0]) + stray(motions[1]);

        *job =
            Job { outbox: scratch.number, first: items.len() as u32, cache: PairCache::from_bits(pair.cache), ..*job };
        collide(&a.desc.shape, &b.desc.shape, &b_in_a, margin, &mut job.cache, manifolds);
        if manifolds.is_empty() {
            return;
        }
        // Shapes that are flying together are collided again where they will meet, since the normal there is the one
        // that they must bounce along, and shows a near miss for what it is.
        let (mut origin, mut left) = (poses[1].translation.vector, travel);
        for _ in 0..IMPACT_ROUNDS {
            let Some(share) = share_until_impact(manifolds, axes.unrotate(left)) else { break };
            b_in_a.translation.vector += axes.unrotate(left * share).widen();
            origin += (left * share).widen();
            left = left * (1.0 - share);
            collide(&a.desc.shape, &b.desc.shape, &b_in_a, margin, &mut job.cache, manifolds);
        }

        let fixed = self.bodies[pair.bodies[0]].kind == BodyKind::Fixed;
        // The point of a round shape that touches changes as it rolls, so its contact is never kept.
        let round = a.desc.shape.is_round() || b.desc.shape.is_round();
        let setting = Setting {
            axes,
            origin_from_a: if fixed { origin } else { origin - motions[0].centre() },
            origin_from_b: Vec3::narrow(&(poses[1].translation.vector - motions[1].centre())),
            terms: Terms {
                friction: (a.desc.friction * b.desc.friction).sqrt() as f32,
                restitution: a.desc.restitution.greater(b.desc.restitution) as f32,
                h: step.h,
                tolerance: if round {
                    0.0
                } else {
                    (RECYCLE_SHARE * a.size[0].lesser(b.size[0])).lesser(CONTACT_MARGIN)
                },
                lever: a.size[1].lesser(b.size[1]),
                rotations: motions.map(|motion| Quat::narrow(&motion.pose.rotation)),
                remainder: Vec3::ZERO,
            },
        };
        for manifold in manifolds.iter() {
            let earlier = &items[job.first as usize..];
            let heritage = self.forerunner(pair, axes.rotate(manifold.normal), earlier);
            let contact = setting.contact(manifold, heritage.as_ref().map(|(_, old)| old));
            let variant = Variant::contact(manifold.points().len(), fixed);
            items.push(Fresh { contact, variant, heir_of: heritage.map_or(NONE, |(index, _)| index) });
            job.count += 1;
        }
    }

    /// The pair's contact with much the same normal, unless one of the `earlier` new ones has taken it over.
    #[inline]
    fn forerunner(&self, pair: &Pair, normal: Vec3, earlier: &[Fresh]) -> Option<(u32, Contact<f32, 4>)> {
        pair.contacts
            .iter(&self.contacts)
            .filter(|&index| earlier.iter().all(|fresh| fresh.heir_of != index))
            .map(|index| (index, self.read_contact(self.contacts[index].seat, self.group_of(pair.bodies[1]))))
            .find(|(_, old)| old.site.normal.dot(normal) > SAME_NORMAL)
    }

    fn replace_contacts(&mut self, pair: u32, fresh: &[Fresh]) {
        let Pair { contacts: old, bodies, .. } = self.pairs[pair];
        if fresh.is_empty() && old.len() == 0 {
            return;
        }
        // New ones come before the old ones go, so that a pair that stays in touch never cuts its island.
        for new in fresh {
            match self.contacts.get(new.heir_of).map(|record| record.seat).filter(|seat| seat.variant == new.variant) {
                Some(seat) => self.write_contact(seat, self.group_of(bodies[1]), &new.contact),
                None => self.add_contact(pair, new.variant, &new.contact),
            }
        }
        let mut walk = old.walk();
        for _ in 0..old.len() {
            let Some(contact) = walk.next(&self.contacts) else { break };
            let variant = self.contacts[contact].seat.variant;
            if !fresh.iter().any(|new| new.heir_of == contact && new.variant == variant) {
                self.remove_contact(contact);
            }
        }
        self.update_near(pair);
    }
}

/// The share of `travel` after which shapes that are apart first touch, if they do within it.
fn share_until_impact(manifolds: &[Manifold], travel: Vec3) -> Option<f32> {
    let mut share = 1.0;
    for manifold in manifolds {
        let (gap, closing) = (least_separation(manifold), -manifold.normal.dot(travel));
        if gap <= TOUCHING {
            return None;
        }
        if gap < closing * share {
            share = gap / closing;
        }
    }
    (share < 1.0).then_some(share)
}

fn least_separation(manifold: &Manifold) -> f32 {
    manifold.points().iter().fold(f32::MAX, |least, point| least.lesser(point.separation))
}

/// What turns a pair's manifolds, which are in the first shape's axes from the second shape's origin, into contacts.
struct Setting {
    axes: Quat,
    /// That origin, where the shapes were collided, from the first body's centre of mass; from zero if it is fixed.
    origin_from_a: Vector,
    /// That origin from the second body's centre of mass.
    origin_from_b: Vec3,
    terms: Terms<f32>,
}

impl Setting {
    #[inline]
    fn contact(&self, manifold: &Manifold, old: Option<&Contact<f32, 4>>) -> Contact<f32, 4> {
        let (normal, centre) = (self.axes.rotate(manifold.normal), centre_of(manifold));
        // Keeping the tangent keeps the meaning of the friction impulses.
        let tangent = match old.map(|old| old.site.tangent) {
            Some(old) => (old - normal * old.dot(normal)).unit_or_zero(),
            None => normal.perpendicular(),
        };
        let (across, arm) = (self.axes.unrotate(tangent), self.axes.rotate(centre));
        let across = [across, manifold.normal.cross(across)];

        let site = Site { normal, tangent, arms: [Vec3::ZERO, self.origin_from_b + arm] };
        let mut contact = Contact { site, points: [ContactPoint::ABSENT; 4], terms: self.terms, ..Contact::default() };
        contact.set_first_arm(&(self.origin_from_a + arm.widen()));
        for (point, found) in contact.points.iter_mut().zip(manifold.points()) {
            let offset = across.map(|axis| axis.dot(found.position - centre));
            *point = ContactPoint { offset, impulse: 0.0, separation: found.separation, feature: found.feature as f32 };
        }
        if let Some(old) = old {
            (contact.grip, contact.terms.h) = (old.grip, old.terms.h);
            inherit_impulses(&mut contact.points[..manifold.points().len()], &old.points);
            if manifold.points().len() == 1 {
                contact.grip.z = 0.0;
            }
        }
        contact
    }
}

/// Where friction acts: the mean of the points, in which those well clear of the surface count for nothing.
fn centre_of(manifold: &Manifold) -> Vec3 {
    let (least, mut sum, mut total) = (least_separation(manifold).greater(0.0), Vec3::ZERO, 0.0);
    for point in manifold.points() {
        let weight = (2.0 - (point.separation - least) / TOUCHING).within(0.0, 1.0);
        sum += point.position * weight;
        total += weight;
    }
    sum * (1.0 / total)
}

/// Each point takes the impulse of the old one with its feature. The rest of the load is shared by those that had none.
fn inherit_impulses(points: &mut [ContactPoint<f32>], old: &[ContactPoint<f32>; 4]) {
    let (mut left, mut orphans) = (old.map(|point| point.impulse), 0_u32);
    for (i, point) in points.iter_mut().enumerate() {
        match old.iter().position(|old| old.feature == point.feature) {
            Some(same) => point.impulse = std::mem::take(&mut left[same]),
            None => orphans |= u32::from(point.separation <= TOUCHING) << i,
        }
    }
    let share = (left[0] + left[1] + left[2] + left[3]) / orphans.count_ones().max(1) as f32;
    points.iter_mut().enumerate().filter(|(i, _)| orphans >> i & 1 == 1).for_each(|(_, point)| point.impulse = share);
}
