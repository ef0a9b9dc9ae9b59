//! Drops contacts with the edges of seams between colliders.
//!
//! ```text
//!      ┌─────┐ →
//! ─────┴──↑──┴┬←─────    The second tile is flush with the plane of the first one's contact, and the box is in
//!    first    │ second   front of that plane. So it cannot hit the second tile's side, whatever a manifold says.
//! ```
//!
//! Suspects are judged from the least to the most pressed, so of two that hide each other, the loaded one stays.

use crate::RigidWorld;
use crate::id::NONE;
use crate::pair::{ContactRecord, Pair};
use crate::solver::Contact;
use crate::tuning::{CONTACT_MARGIN, FLUSH_SHARE, TOUCHING};
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_state::Crew;

/// Normals whose cosine is above this are of one surface, and both contacts stay to bear the load.
const ALIGNED: f32 = 1.0 - 5e-7;
/// A contact that bears load is dropped only if its cosine with the surface is below this: it is not what holds the
/// body up.
const ASKEW: f32 = 0.9;
/// A body with more pairs than this is a floor, and not what crosses one.
const MOST_PAIRS: usize = 256;

/// Suspects that a thread claims at a time.
const GRAIN: usize = 16;

/// Scratch memory.
#[derive(Default)]
pub struct Seams {
    suspects: Vec<Suspect>,
}

struct Suspect {
    index: u32,
    pressed: f32,
    separation: f32,
    is_hidden: bool,
}

/// What the test reads of a contact, as the body at the end `mover` sees it.
#[derive(Clone, Copy)]
struct Foothold {
    index: u32,
    mover: usize,
    /// The normal, towards that body.
    outward: Vec3,
    pressed: f32,
    separation: f32,
    /// The middle of the patch on the other end's surface.
    on_ground: Vector,
}

impl Seams {
    pub fn suspect(&mut self, index: u32, contact: &Contact<f32, 4>) {
        self.suspects.push(Suspect {
            index,
            pressed: contact.pressed,
            separation: contact.separation(),
            is_hidden: false,
        });
    }
}

impl RigidWorld {
    pub(super) fn smooth_seams(&mut self, crew: &mut Crew<'_>, Seams { suspects }: &mut Seams) {
        // Dropping one contact hides no other, so only those that are hidden now need a second look, in their order.
        crew.each(suspects, GRAIN, |_, suspects| {
            suspects.iter_mut().for_each(|suspect| suspect.is_hidden = self.is_hidden(suspect.index));
        });
        suspects.retain(|suspect| suspect.is_hidden);
        suspects.sort_unstable_by(|a, b| {
            a.pressed.total_cmp(&b.pressed).then(b.separation.total_cmp(&a.separation)).then(a.index.cmp(&b.index))
        });
        for Suspect { index, .. } in suspects.drain(..) {
            if self.is_hidden(index) {
                let pair = self.contacts[index].pair;
                self.remove_contact(index);
                self.update_near(pair);
            }
        }
    }

    fn is_hidden(&self, suspect: u32) -> bool {
        let bodies = self.pairs[self.contacts[suspect].pair].bodies;
        (0..2).any(|mover| {
            self.is_dynamic(bodies[mover])
                && !self.is_loose_pill(bodies[1 - mover])
                && self.is_hidden_from(suspect, mover)
        })
    }

    /// A loose sphere or capsule is no part of a surface.
    fn is_loose_pill(&self, body: u32) -> bool {
        self.is_dynamic(body) && (self.motion(body).swing == 0.0 || self.motion(body).is_pill)
    }

    /// Whether another contact of the body at the end `mover` hides this one.
    fn is_hidden_from(&self, suspect: u32, mover: usize) -> bool {
        let (own_pair, mut own) = (self.contacts[suspect].pair, None);
        self.pairs_of(self.pairs[own_pair].bodies[mover]).take(MOST_PAIRS).any(|(pair, end)| {
            let Pair { contacts, colliders, bodies, .. } = &self.pairs[pair];
            if contacts.len() == 0 || self.is_loose_pill(bodies[1 - end]) {
                return false;
            }
            // A mesh hides its own edges, and a part cannot hide itself.
            let apart = |hider: u32| {
                pair != own_pair
                    || (self.contacts[hider].parts[1 - end] != self.contacts[suspect].parts[1 - end]
                        && self.colliders[colliders[1 - end]].desc.shape.has_volume())
            };
            contacts.iter(&self.contacts).take(MOST_PAIRS).filter(|&hider| apart(hider)).any(|hider| {
                let hider = self.foothold(hider, end);
                (hider.pressed > 0.0 || !self.is_dynamic(bodies[1 - end]))
                    && self.hides(&hider, own.get_or_insert_with(|| self.foothold(suspect, mover)))
            })
        })
    }

    fn foothold(&self, index: u32, mover: usize) -> Foothold {
        let ContactRecord { pair, seat, resting, .. } = self.contacts[index];
        let bodies = self.pairs[pair].bodies;
        let ground = self.unless_fixed(bodies[1 - mover]);
        let pick = |contact: &Contact<f32, 4>| Foothold {
            index,
            mover,
            outward: contact.site.normal * (2.0 * mover as f32 - 1.0),
            pressed: contact.pressed,
            separation: contact.separation(),
            on_ground: contact.on_surface(1 - mover, ground),
        };
        match resting {
            NONE => self.groups[self.group_of(bodies[1])].pick(seat, pick),
            _ => pick(&self.resting_contacts[resting]),
        }
    }

    fn hides(&self, hider: &Foothold, suspect: &Foothold) -> bool {
        let cosine = hider.outward.dot(suspect.outward);
        if cosine > if suspect.pressed > 0.0 { ASKEW } else { ALIGNED } || cosine < -0.5 {
            return false;
        }
        let (up, base, place, mover) = (hider.outward.widen(), hider.on_ground, suspect.on_ground, suspect.mover);
        let record = &self.contacts[suspect.index];
        let thickness = self.colliders[self.pairs[record.pair].colliders[mover]].size[0];
        let (flush, sunk) =
            (f64::from((FLUSH_SHARE * thickness).lesser(TOUCHING)), f64::from(-hider.separation.lesser(0.0)));
        let near = f64::from(CONTACT_MARGIN + suspect.separation.abs());
        let [a, b] = self.pairs[record.pair].bodies.map(|body| self.motion(body).linear.widen());
        let falling = (b - a).dot(&up).abs() * self.settings.step_seconds();
        // The cheap test comes first: a seam's edge lies in the surface, or was met by falling on below it.
        (place - base).dot(&up).abs() <= near + sunk + falling
            && self.height(record, 1 - mover, &up, &base, (&place, near)).abs() <= flush
            && self.height(record, mover, &-up, &base, (&place, near)) <= flush + sunk
    }

    /// How far one end's piece reaches past `base` along `direction`. Of triangles, only those `near` a place count.
    fn height(
        &self,
        record: &ContactRecord,
        end: usize,
        direction: &Vector,
        base: &Vector,
        (place, near): (&Vector, f64),
    ) -> f64 {
        let collider = self.pairs[record.pair].colliders[end];
        let pose = self.collider_pose(collider);
        let (back, origin) = (pose.rotation.inverse(), pose.translation.vector);
        let bounds = [-near, near].map(|room| (back * (place - origin)).add_scalar(room));
        self.colliders[collider].desc.shape.height_near(&(back * direction), record.part(end), &bounds)
            + (origin - base).dot(direction)
    }
}
