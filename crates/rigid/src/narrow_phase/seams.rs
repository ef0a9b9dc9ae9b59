//! Drops contacts with the edges of seams between colliders.
//!
//! ```text
//!      ┌─────┐ →
//! ─────┴──↑──┴┬←─────    The second tile is flush with the plane of the first one's contact, and the box is in
//!    first    │ second   front of that plane. So it cannot hit the second tile's side, whatever a manifold says.
//! ```
//!
//! Suspects are judged from the least to the most pressed, so of two that hide each other, the one that bears load stays.

use crate::RigidWorld;
use crate::pair::ContactRecord;
use crate::solver::Contact;
use crate::tuning::{CONTACT_MARGIN, FLUSH_SHARE, TOUCHING};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// Normals whose cosine is above this are of one surface, and both contacts stay to bear the load.
const ALIGNED: f32 = 1.0 - 5e-7;
/// A contact that bears load is dropped only if its cosine with the surface is below this: it is not what holds the
/// body up.
const ASKEW: f32 = 0.9;
/// A body with more pairs than this is a floor, and not what crosses one.
const MOST_PAIRS: usize = 256;

/// Scratch memory.
#[derive(Default)]
pub struct Seams {
    /// The load, gap and index of each.
    suspects: Vec<(f32, f32, u32)>,
}

impl Seams {
    pub fn suspect(&mut self, index: u32, contact: &Contact<f32, 4>) {
        self.suspects.push((contact.pressed, contact.separation(), index));
    }
}

impl RigidWorld {
    pub(super) fn smooth_seams(&mut self, Seams { suspects }: &mut Seams) {
        suspects.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.total_cmp(&a.1)).then(a.2.cmp(&b.2)));
        for (_, _, suspect) in suspects.drain(..) {
            let pair = self.contacts[suspect].pair;
            if (0..2).any(|mover| self.is_dynamic(self.pairs[pair].bodies[mover]) && self.is_hidden(suspect, mover)) {
                self.remove_contact(suspect);
                self.update_near(pair);
            }
        }
    }

    /// Whether another contact of the body at the end `mover` hides this one.
    fn is_hidden(&self, suspect: u32, mover: usize) -> bool {
        let (own_pair, mut own) = (self.contacts[suspect].pair, None);
        let bodies = self.pairs[own_pair].bodies;
        self.pairs_of(bodies[mover]).take(MOST_PAIRS).any(|(pair, end)| {
            let on_loose_ground = self.is_dynamic(self.pairs[pair].bodies[1 - end]);
            // A mesh hides its own edges, and a part cannot hide itself.
            let apart = |hider: u32| {
                let shape = &self.colliders[self.pairs[pair].colliders[1 - end]].desc.shape;
                pair != own_pair
                    || (shape.has_volume()
                        && self.contacts[hider].parts[1 - end] != self.contacts[suspect].parts[1 - end])
            };
            let hiders = self.pairs[pair].contacts.iter(&self.contacts).take(MOST_PAIRS);
            hiders.filter(|&hider| apart(hider)).any(|hider| {
                let contact = self.contact(hider);
                (contact.pressed > 0.0 || !on_loose_ground)
                    && self.hides(
                        (hider, &contact, end),
                        (suspect, own.get_or_insert_with(|| self.contact(suspect)), mover),
                    )
            })
        })
    }

    /// Each is a contact's index, its numbers, and the end that the moving body is at.
    fn hides(&self, hider: (u32, &Contact<f32, 4>, usize), suspect: (u32, &Contact<f32, 4>, usize)) -> bool {
        let outward =
            |(_, contact, mover): (u32, &Contact<f32, 4>, usize)| contact.site.normal * (2.0 * mover as f32 - 1.0);
        let on_ground = |(index, contact, mover): (u32, &Contact<f32, 4>, usize)| {
            contact.on_surface(1 - mover, self.unless_fixed(self.pairs[self.contacts[index].pair].bodies[1 - mover]))
        };
        let cosine = outward(hider).dot(outward(suspect));
        if cosine > if suspect.1.pressed > 0.0 { ASKEW } else { ALIGNED } || cosine < -0.5 {
            return false;
        }
        let (up, base, place, mover) = (outward(hider).widen(), on_ground(hider), on_ground(suspect), suspect.2);
        let record = &self.contacts[suspect.0];
        let thickness = self.colliders[self.pairs[record.pair].colliders[mover]].size[0];
        let (flush, sunk) =
            (f64::from((FLUSH_SHARE * thickness).lesser(TOUCHING)), f64::from(-hider.1.separation().lesser(0.0)));
        let near = f64::from(CONTACT_MARGIN + suspect.1.separation().abs());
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
