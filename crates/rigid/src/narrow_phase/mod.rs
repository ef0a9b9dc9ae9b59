//! Collides the pairs that may be about to touch, and those whose contacts have gone stale.
//!
//! Pairs are collided in parallel against a world that does not change, a batch at a time so that the results stay in
//! the cache. Those are then applied, in order of pair wherever a contact comes or goes.

mod apply;
mod seams;
mod setting;
mod sieve;
mod surfaces;

pub use surfaces::Surfaces;

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::collider::Collider;
use crate::hooks::Filter;
use crate::id::NONE;
use crate::outbox::{self, Outbox};
use crate::pair::{Pair, Role};
use crate::slender::Steadied;
use crate::solver::{Contact, Group, Seat, Step, Terms, Texture, Variant};
use crate::tuning::{CONTACT_MARGIN, HEMMED_IN, RECYCLE_SHARE, SAME_NORMAL, TOUCHING, WHIRL};
use heft3d_geometry::{Manifold, Manifolds, PairCache, ShapeView, collide_ahead};
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::Crew;
use seams::Seams;
use setting::{Legacy, Setting};
use std::hint::black_box;
use surfaces::swerve;

/// Pairs that a thread claims at a time.
const GRAIN: usize = 16;
/// Pairs in a batch. Each batch of near pairs sees the contacts that those before it made, so this affects results.
const BATCH: usize = 1024;

/// Scratch memory.
#[derive(Default)]
pub struct NarrowPhase {
    /// The pairs that have a stale contact, and the near ones that may touch.
    pairs: [Vec<u32>; 2],
    /// A bit for each pair that is among the first.
    listed: Vec<u64>,
    jobs: Vec<Job>,
    /// The jobs that must wait their turn, and what they found.
    queue: (Vec<Job>, Vec<Fresh>),
    outboxes: Vec<Outbox<Fresh, Desk>>,
    /// The contacts of one pair that live on.
    kept: Vec<u32>,
    seams: Seams,
    pub slender: Vec<Steadied>,
}

struct Desk {
    number: u16,
    manifolds: Manifolds,
    /// One pair's old contacts, by the parts of compounds that they are between. `NONE` once one has an heir.
    old: Vec<([u32; 2], u32)>,
}

impl Default for Desk {
    fn default() -> Self {
        Self { number: 0, manifolds: Manifolds::default(), old: Vec::with_capacity(64) }
    }
}

/// A pair to collide, and where its results are.
#[derive(Clone, Copy, Default)]
struct Job {
    pair: u32,
    outbox: u16,
    asks: bool,
    /// Whether each old contact has an heir for its seat and no other comes, so that the order of jobs is of no
    /// account.
    renews: bool,
    /// The group of its contacts, if it renews any.
    group: u32,
    /// For each body.
    unsteady: [bool; 2],
    count: u32,
    first: u32,
    /// The pair's new `cache` and `due`, if either changed.
    learnt: Option<(u64, f64)>,
}

/// A contact that was just made.
#[derive(Clone, Copy, Default)]
struct Fresh {
    contact: Contact<f32, 4>,
    texture: Texture,
    variant: Variant,
    parts: [u32; 2],
    /// Whether those are not the parts that its record will have.
    has_moved: bool,
    /// The old contact whose impulses it took over, or `NONE`.
    heir_of: u32,
    /// That one's seat, if it suits.
    seat: Option<Seat>,
    /// Whether it may be with the edge of a seam.
    suspect: bool,
}

impl RigidWorld {
    pub(crate) fn update_contacts(
        &mut self,
        crew: &mut Crew<'_>,
        narrow: &mut NarrowPhase,
        step: &Step<'_>,
        filter: &mut Filter<'_>,
    ) {
        self.mark_stale_contacts(crew, step);
        let [mut stale, mut near] = std::mem::take(&mut narrow.pairs);
        self.list_stale(&mut narrow.listed, &mut stale);
        self.sift(crew, step, &mut near);
        for batch in stale.chunks(BATCH) {
            self.collide_batch(crew, narrow, batch, step);
            self.apply_renewals(narrow);
        }
        self.apply_queue(narrow, filter);
        for batch in near.chunks(BATCH) {
            self.collide_batch(crew, narrow, batch, step);
            self.apply_in_order(narrow, filter);
        }
        narrow.pairs = [stale, near];
        self.smooth_seams(crew, &mut narrow.seams);
    }

    /// Stale contacts stay in the order of their blocks, whose cache lines they share.
    fn list_stale(&self, listed: &mut Vec<u64>, pairs: &mut Vec<u32>) {
        pairs.clear();
        for group in self.groups.iter() {
            group.stale_contacts().for_each(|contact| pairs.push(self.contacts[contact].pair));
        }
        listed.resize(listed.len().max(self.pairs.index_bound().div_ceil(64) as usize), 0);
        pairs.retain(|&pair| {
            let (word, bit) = (&mut listed[pair as usize / 64], 1 << (pair % 64));
            std::mem::replace(word, *word | bit) & bit == 0
        });
        pairs.iter().for_each(|&pair| listed[pair as usize / 64] = 0);
    }

    fn collide_batch(&self, crew: &mut Crew<'_>, narrow: &mut NarrowPhase, pairs: &[u32], step: &Step<'_>) {
        let NarrowPhase { jobs, outboxes, .. } = narrow;
        jobs.clear();
        jobs.extend(pairs.iter().map(|&pair| Job { pair, ..Job::default() }));
        outbox::reset(outboxes, crew.threads());
        (0..).zip(outboxes.iter_mut()).for_each(|(number, outbox)| outbox.scratch.number = number);
        crew.each_with(jobs, GRAIN, outboxes, |_, jobs, outbox| {
            for jobs in jobs.chunks_mut(GRAIN) {
                self.fetch(jobs);
                jobs.iter_mut().for_each(|job| self.collide_pair(job, outbox, step));
            }
        });
        outbox::even_out(outboxes);
    }

    /// Reads ahead what the jobs will need, so that the CPU waits for all of that memory at once.
    fn fetch(&self, jobs: &[Job]) {
        for job in jobs {
            black_box((self.pairs[job.pair].colliders[0], self.pairs[job.pair].cache, self.pairs[job.pair].role));
        }
        for pair in jobs.iter().map(|job| &self.pairs[job.pair]) {
            black_box(pair.contacts.first().map(|contact| self.contacts[contact].pair));
            for end in 0..2 {
                let collider = &self.colliders[pair.colliders[end]];
                black_box((collider.size[0], self.place(pair.bodies[end]), self.colours[pair.bodies[end]]));
            }
        }
        for motion in jobs.iter().flat_map(|job| self.pairs[job.pair].bodies).map(|body| self.motion(body)) {
            black_box((motion.pose.rotation.i, motion.angular.x, motion.swing, motion.mileage));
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
        let (pair, Desk { number, manifolds, old }) = (&self.pairs[job.pair], scratch);
        let (colliders @ [a, b], motions) =
            (pair.colliders.map(|index| &self.colliders[index]), pair.bodies.map(|body| self.motion(body)));
        let poses = [a.pose_on(&motions[0].pose), b.pose_on(&motions[1].pose)];
        let (b_in_a, axes) = (poses[0].inv_mul(&poses[1]), Quat::narrow(&poses[0].rotation));
        let (travel, margin) = foresight(colliders, motions, step);

        let (mut cache, shapes) = (PairCache::from_bits(pair.cache), [&a.desc.shape, &b.desc.shape]);
        let way = axes.unrotate(travel);
        collide_ahead(shapes[0], shapes[1], &b_in_a, way, margin, &mut cache, manifolds);
        let due = match manifolds.clearance() {
            0.0 => 0.0,
            clearance => motions[0].mileage + motions[1].mileage + f64::from(clearance),
        };
        let learnt = Some((cache.to_bits(), due)).filter(|&learnt| learnt != (pair.cache, pair.due));
        *job = Job { outbox: *number, first: items.len() as u32, learnt, renews: pair.contacts.len() == 0, ..*job };
        // Bodies that are parting need a contact too, since either may be stopped or turned round in mid-step. Only
        // the sweep of a bullet makes up for that, and it is left to do so among bodies that can give way.
        let is_loose = motions[0].inertia.mass > 0.0;
        let is_swept = is_loose && motions.iter().any(|motion| motion.habits.bullet);
        let is_needed = |manifold: &&Manifold| {
            !is_swept || manifold.separation() + manifold.normal.dot(way - manifold.moved).lesser(0.0) <= margin
        };
        if !manifolds.iter().any(|manifold| is_needed(&manifold)) {
            return;
        }

        let closing =
            |manifold: &Manifold| -axes.rotate(manifold.normal).dot(travel) - manifold.separation().greater(0.0);
        let blow = || manifolds.iter().map(closing).fold(0.0, Real::greater);
        job.unsteady = motions.map(|motion| motion.is_unsteady(step.seconds, blow));

        let (kind, plain) =
            (if is_loose { BodyKind::Dynamic } else { self.bodies[pair.bodies[0]].kind }, a.plain && b.plain);
        let (fixed, origin, surfaces) =
            (kind == BodyKind::Fixed, poses[1].translation.vector, Surfaces { colliders, poses: &poses });
        let are_pills = plain && are_pills(motions) && pair.role == Role::Solid;
        let is_renewed = are_pills && manifolds[0].points().len() == 1;
        let terms = terms(colliders, motions, !is_renewed && self.is_fleeting(pair, colliders, is_loose), step);
        let setting = Setting {
            axes,
            origin_from_a: if fixed { origin } else { origin - motions[0].centre() },
            origin_from_b: Vec3::narrow(&(origin - motions[1].centre())),
            terms: Terms { lever: if is_renewed { Terms::RENEWED } else { terms.lever }, ..terms },
        };
        // Loose bodies seldom turn together for long.
        let has_axle = || {
            !are_pills
                && (kind == BodyKind::Kinematic || pair.bodies.iter().any(|&body| self.bodies[body].joints.len() > 0))
        };
        let compound = [is_compound(a), is_compound(b)];
        let key = |[a, b]: [u32; 2]| [if compound[0] { a } else { 0 }, if compound[1] { b } else { 0 }];
        old.clear();
        for index in pair.contacts.iter(&self.contacts) {
            old.push((key(self.contacts[index].parts), index));
        }
        old.sort_unstable();
        let mut seated = 0;
        for manifold in manifolds.iter().filter(is_needed) {
            let (normal, parts) = (axes.rotate(manifold.normal), manifold.parts.map(|part| part.unwrap_or(NONE)));
            let heritage = self.forerunner(pair, old, key(parts), normal);
            if !plain && surfaces.pass(manifold, normal, !old.is_empty()) {
                continue;
            }
            let past = heritage.as_ref().map(|(_, past)| past);
            let (mut contact, mut texture) = (setting.contact(manifold, past), Texture::default());
            let swerve =
                Some(swerve(motions, normal)).filter(|&swerve| swerve != Vec3::ZERO && has_axle()).unwrap_or_default();
            if !plain || swerve != Vec3::ZERO {
                texture = surfaces.finish(self, manifold, &mut contact, swerve, past.is_some_and(|past| past.slides));
            }
            let is_untried = past.is_none_or(|past| kind != BodyKind::Dynamic && past.pressed == 0.0);
            let suspect = is_untried && !are_pills && !matches!(a.desc.shape.view(), ShapeView::Plane);
            let (variant, heir_of) =
                (Variant::contact(manifold.points().len(), fixed), heritage.map_or(NONE, |(index, _)| index));
            let seat = heritage.map(|(index, _)| self.contacts[index].seat).filter(|seat| seat.variant == variant);
            let has_moved = parts != seat.map_or([NONE; 2], |_| self.contacts[heir_of].parts);
            items.push(Fresh { contact, texture, variant, parts, has_moved, heir_of, seat, suspect });
            seated += u32::from(seat.is_some());
            job.count += 1;
        }
        job.asks = !plain && job.count > 0 && (a.desc.ask_filter || b.desc.ask_filter);
        job.renews = [job.count, pair.contacts.len()] == [seated; 2] && !job.asks && pair.role == Role::Solid;
        if seated > 0 {
            job.group = self.group_of(pair.bodies[1]) as u32;
        }
    }

    /// Whether a pair's contacts must be made anew in every step.
    ///
    /// A filter may change its mind. And the point of a round shape that touches moves as it rolls, so an old contact
    /// would feed the rocking of a body that little else holds.
    #[inline]
    fn is_fleeting(&self, pair: &Pair, [a, b]: [&Collider; 2], is_loose: bool) -> bool {
        let asks = |collider: &Collider| !collider.plain && collider.desc.ask_filter;
        let can_rock = |body: u32| self.colours[body].count() < pair.contacts.len() + HEMMED_IN;
        let is_round = a.desc.shape.is_round() || b.desc.shape.is_round();
        asks(a) || asks(b) || (is_round && ((is_loose && can_rock(pair.bodies[0])) || can_rock(pair.bodies[1])))
    }

    /// Takes from `old` the contact between the same parts with much the same normal.
    #[inline]
    fn forerunner(
        &self,
        pair: &Pair,
        old: &mut [([u32; 2], u32)],
        key: [u32; 2],
        normal: Vec3,
    ) -> Option<(u32, Legacy)> {
        let first = old.partition_point(|&(other, _)| other < key);
        for (_, index) in old[first..].iter_mut().take_while(|(other, _)| *other == key) {
            if *index != NONE {
                let (group, seat) = (&self.groups[self.group_of(pair.bodies[1])], self.contacts[*index].seat);
                if group.pick(seat, |contact| contact.site.normal).dot(normal) > SAME_NORMAL {
                    return Some((std::mem::replace(index, NONE), group.pick(seat, Legacy::of)));
                }
            }
        }
        None
    }
}

/// Whether lanes can collide two bodies. They work in `f32`, in which a planet's surface is too rough for a pebble.
#[inline]
fn are_pills([a, b]: [&Motion; 2]) -> bool {
    a.is_pill && b.is_pill && a.reach.greater(b.reach) < 256.0 * a.thickness.lesser(b.thickness)
}

#[inline]
fn is_compound(collider: &Collider) -> bool {
    matches!(collider.desc.shape.view(), ShapeView::Compound(_))
}

/// How far the second body is flying against the first in this step, and how near they must come for a contact.
#[inline]
fn foresight(colliders: [&Collider; 2], motions: [&Motion; 2], step: &Step<'_>) -> (Vec3, f32) {
    let (mut margin, travel) = (CONTACT_MARGIN, (motions[1].linear - motions[0].linear) * step.seconds);
    for motion in motions {
        let angle = motion.swinging(motion.angular) * step.seconds;
        let is_swept = motion.inertia.mass > 0.0 && (motions[0].inertia.mass == 0.0 || motion.habits.bullet);
        let whirls = angle > WHIRL && 0.5 * angle * angle * motion.swing > CONTACT_MARGIN;
        if whirls && is_swept && colliders.iter().all(|collider| collider.can_be_swept()) {
            // A contact would take the whirl for a straight move, and stop what the sweep will show to be a near miss.
            return (Vec3::ZERO, TOUCHING);
        }
        margin += angle.lesser(2.0) * motion.swing + motion.lunge(step.seconds, step.sag);
    }
    (travel, margin)
}

/// Those of plain colliders.
#[inline]
fn terms([a, b]: [&Collider; 2], motions: [&Motion; 2], fleeting: bool, step: &Step<'_>) -> Terms<f32> {
    let tolerance = (RECYCLE_SHARE * a.size[0].lesser(b.size[0])).lesser(CONTACT_MARGIN);
    Terms {
        friction: (a.grip[0] * b.grip[0]).sqrt() as f32,
        restitution: a.grip[1].greater(b.grip[1]) as f32,
        texture: 0.0,
        h: step.h,
        tolerance: if fleeting { -tolerance } else { tolerance },
        lever: a.size[1].lesser(b.size[1]),
        rotations: motions.map(|motion| Quat::narrow(&motion.pose.rotation)),
        remainder: Vec3::ZERO,
    }
}
