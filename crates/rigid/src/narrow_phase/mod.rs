//! Collides the pairs that may be about to touch, and those whose contacts have gone stale.
//!
//! Pairs are collided in parallel against a world that does not change; the results are then applied in order of pair.

mod seams;
mod setting;
mod surfaces;

pub use surfaces::Surfaces;

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::collider::Collider;
use crate::hooks::{Candidate, Filter};
use crate::id::NONE;
use crate::outbox::{self, Outbox};
use crate::pair::Pair;
use crate::slender::Steadied;
use crate::solver::{Contact, Group, Step, Terms, Texture, Variant};
use crate::tuning::{CONTACT_MARGIN, RECYCLE_SHARE, SAME_NORMAL, TOUCHING, WHIRL};
use heft3d_geometry::{Manifold, Manifolds, PairCache, ShapeView, collide_ahead};
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::{Crew, Digest};
use seams::Seams;
use setting::Setting;
use surfaces::swerve;

/// Pairs that a thread claims at a time.
const GRAIN: usize = 32;

/// Scratch memory.
#[derive(Default)]
pub struct NarrowPhase {
    pairs: Vec<u32>,
    jobs: Vec<Job>,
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
    /// For each body.
    unsteady: [bool; 2],
    count: u32,
    first: u32,
    cache: PairCache,
}

/// A contact that was just made.
#[derive(Clone, Copy, Default)]
struct Fresh {
    contact: Contact<f32, 4>,
    texture: Texture,
    variant: Variant,
    parts: [u32; 2],
    /// The old contact whose impulses it took over, or `NONE`.
    heir_of: u32,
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
        let NarrowPhase { pairs, jobs, outboxes, kept, seams, slender } = narrow;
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
            slender.extend(
                (0..2).filter(|&end| job.unsteady[end]).map(|end| Steadied::from(self.pairs[job.pair].bodies[end])),
            );
            let fresh = &outboxes[usize::from(job.outbox)].items[job.first as usize..][..job.count as usize];
            let vetoed = job.asks && !filter(&self.candidate(job.pair, &fresh[0].contact));
            self.replace_contacts(job.pair, if vetoed { &[] } else { fresh }, kept, seams);
        }
        self.smooth_seams(seams);
    }

    fn candidate(&self, pair: u32, contact: &Contact<f32, 4>) -> Candidate {
        let point = contact.on_surface(0, self.unless_fixed(self.pairs[pair].bodies[0]));
        Candidate { touch: self.touch(pair), point, normal: contact.site.normal.widen() }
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
        let poses = [motions[0].pose * a.desc.pose, motions[1].pose * b.desc.pose];
        let (b_in_a, axes) = (poses[0].inv_mul(&poses[1]), Quat::narrow(&poses[0].rotation));
        let (travel, margin) = foresight(colliders, motions, step);

        *job = Job { outbox: *number, first: items.len() as u32, cache: PairCache::from_bits(pair.cache), ..*job };
        collide_ahead(&a.desc.shape, &b.desc.shape, &b_in_a, axes.unrotate(travel), margin, &mut job.cache, manifolds);
        if manifolds.is_empty() {
            return;
        }

        let closing =
            |manifold: &Manifold| -axes.rotate(manifold.normal).dot(travel) - manifold.separation().greater(0.0);
        let blow = || manifolds.iter().map(closing).fold(0.0, Real::greater);
        job.unsteady = motions.map(|motion| motion.is_unsteady(step.seconds, blow));

        let (kind, plain) = (self.bodies[pair.bodies[0]].kind, a.plain && b.plain);
        let (fixed, origin, surfaces) =
            (kind == BodyKind::Fixed, poses[1].translation.vector, Surfaces { colliders, poses: &poses });
        let setting = Setting {
            axes,
            origin_from_a: if fixed { origin } else { origin - motions[0].centre() },
            origin_from_b: Vec3::narrow(&(origin - motions[1].centre())),
            terms: terms(colliders, motions, step),
        };
        // Loose bodies seldom turn together for long.
        let has_axle =
            || kind == BodyKind::Kinematic || pair.bodies.iter().any(|&body| self.bodies[body].joints.len() > 0);
        let compound = colliders.map(|collider| matches!(collider.desc.shape.view(), ShapeView::Compound(_)));
        let key = |parts: [u32; 2]| [0, 1].map(|end| if compound[end] { parts[end] } else { 0 });
        old.clear();
        old.extend(pair.contacts.iter(&self.contacts).map(|index| (key(self.contacts[index].parts), index)));
        old.sort_unstable();
        for manifold in manifolds.iter() {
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
                texture = surfaces.finish(
                    self,
                    manifold,
                    &mut contact,
                    swerve,
                    past.is_some_and(|past| past.terms.texture < 0.0),
                );
            }
            let suspect =
                (past.is_none() || kind != BodyKind::Dynamic) && !matches!(a.desc.shape.view(), ShapeView::Plane);
            contact.pressed = past.map_or(0.0, |past| past.pressed);
            let (variant, heir_of) =
                (Variant::contact(manifold.points().len(), fixed), heritage.map_or(NONE, |(index, _)| index));
            items.push(Fresh { contact, texture, variant, parts, heir_of, suspect });
            job.count += 1;
        }
        job.asks = !plain && job.count > 0 && (a.desc.ask_filter || b.desc.ask_filter);
    }

    /// Takes from `old` the contact between the same parts with much the same normal.
    #[inline]
    fn forerunner(
        &self,
        pair: &Pair,
        old: &mut [([u32; 2], u32)],
        key: [u32; 2],
        normal: Vec3,
    ) -> Option<(u32, Contact<f32, 4>)> {
        let first = old.partition_point(|&(other, _)| other < key);
        let mut alike =
            old[first..].iter_mut().take_while(|(other, _)| *other == key).filter(|(_, index)| *index != NONE);
        alike.find_map(|(_, index)| {
            let contact = self.read_contact(self.contacts[*index].seat, self.group_of(pair.bodies[1]));
            (contact.site.normal.dot(normal) > SAME_NORMAL).then(|| (std::mem::replace(index, NONE), contact))
        })
    }

    fn replace_contacts(&mut self, pair: u32, fresh: &[Fresh], kept: &mut Vec<u32>, seams: &mut Seams) {
        let Pair { contacts: old, bodies, .. } = self.pairs[pair];
        if fresh.is_empty() && old.len() == 0 {
            return;
        }
        // New ones come before the old ones go, so that a pair that stays in touch never cuts its island.
        kept.clear();
        for new in fresh {
            let seat =
                self.contacts.get(new.heir_of).map(|record| record.seat).filter(|seat| seat.variant == new.variant);
            let contact = match seat {
                Some(seat) => {
                    self.write_contact(seat, self.group_of(bodies[1]), &new.contact);
                    kept.push(new.heir_of);
                    new.heir_of
                }
                None => self.add_contact(pair, new.variant, &new.contact),
            };
            if self.contacts[contact].parts != new.parts {
                self.contacts[contact].parts = new.parts;
            }
            if new.contact.terms.texture != 0.0 {
                self.set_texture(contact, new.texture);
            }
            if new.suspect {
                seams.suspect(contact, &new.contact);
            }
        }
        if kept.len() < old.len() as usize {
            kept.sort_unstable();
            let mut walk = old.walk();
            for _ in 0..old.len() {
                if let Some(contact) = walk.next(&self.contacts).filter(|contact| kept.binary_search(contact).is_err())
                {
                    self.remove_contact(contact);
                }
            }
        }
        self.update_near(pair);
    }

    pub(crate) fn set_texture(&mut self, contact: u32, texture: Texture) {
        self.textures.grow(contact + 1);
        if self.textures[contact].digest() != texture.digest() {
            self.textures[contact] = texture;
        }
    }

    pub(crate) fn texture(&self, contact: u32) -> Option<Texture> {
        (self.contact(contact).terms.texture != 0.0).then(|| self.textures[contact])
    }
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
fn terms([a, b]: [&Collider; 2], motions: [&Motion; 2], step: &Step<'_>) -> Terms<f32> {
    // The point of a round shape that touches changes as it rolls, and a filter may change its mind.
    let fleeting =
        |collider: &Collider| collider.desc.shape.is_round() || (!collider.plain && collider.desc.ask_filter);
    let tolerance = (RECYCLE_SHARE * a.size[0].lesser(b.size[0])).lesser(CONTACT_MARGIN);
    Terms {
        friction: (a.grip[0] * b.grip[0]).sqrt() as f32,
        restitution: a.grip[1].greater(b.grip[1]) as f32,
        texture: 0.0,
        h: step.h,
        tolerance: if fleeting(a) || fleeting(b) { -tolerance } else { tolerance },
        lever: a.size[1].lesser(b.size[1]),
        rotations: motions.map(|motion| Quat::narrow(&motion.pose.rotation)),
        remainder: Vec3::ZERO,
    }
}
