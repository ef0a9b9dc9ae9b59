//! Finds where the pairs that someone watches have begun or ceased to touch.

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::event::{EventKind, Impact, Touch};
use crate::pair::{Pair, Role};
use crate::tuning::{PARTED, TOUCHING};
use heft3d_geometry::{Manifolds, PairCache, collide};
use heft3d_math::lanes::{Real, Vec3};

/// Scratch memory.
#[derive(Default)]
pub struct Lookout {
    /// For each watched pair, its bodies' linear and angular velocities before the solve.
    velocities: Vec<[[Vec3; 2]; 2]>,
    /// Made when a sensor first needs it.
    manifolds: Option<Manifolds>,
}

impl RigidWorld {
    /// Notes how the watched pairs are moving, before the solver stops them.
    pub(crate) fn note_approaches(&mut self, lookout: &mut Lookout) {
        self.watched.sort_unstable();
        self.watched.dedup();
        self.watched.retain(|&pair| self.pairs.get(pair).is_some_and(|pair| pair.role != Role::Solid));
        let velocities = |&Motion { linear, angular, .. }: &Motion| [linear, angular];
        lookout.velocities.clear();
        lookout
            .velocities
            .extend(self.watched.iter().map(|&pair| self.pairs[pair].bodies.map(|body| velocities(self.motion(body)))));
    }

    /// Looking at a pair at rest again finds no change, so it does not matter which of those are watched.
    pub(crate) fn report_touches(&mut self, lookout: &mut Lookout) {
        for (index, velocities) in lookout.velocities.iter().enumerate() {
            let pair = self.watched[index];
            let Pair { role, touching, .. } = self.pairs[pair];
            let touches = match role {
                Role::Sensing => self.overlaps(pair, lookout.manifolds.get_or_insert_default()),
                _ => self.presses(pair),
            };
            if touching && !touches {
                self.end_touch(pair);
            } else if touches && !touching {
                self.pairs[pair].touching = true;
                self.report(match role {
                    Role::Sensing => EventKind::SensorEntered(self.touch(pair)),
                    _ => EventKind::ContactBegan(self.touch(pair), self.impact(pair, velocities)),
                });
            }
        }
        self.watched.retain(|&pair| self.pairs[pair].bodies.iter().any(|&body| self.bodies[body].place().is_some()));
    }

    pub(crate) fn end_touch(&mut self, pair: u32) {
        if self.pairs[pair].touching {
            self.pairs[pair].touching = false;
            let ended =
                if self.pairs[pair].role == Role::Sensing { EventKind::SensorExited } else { EventKind::ContactEnded };
            self.report(ended(self.touch(pair)));
        }
    }

    fn touch(&self, pair: u32) -> Touch {
        let Pair { colliders, bodies, .. } = self.pairs[pair];
        Touch {
            colliders: colliders.map(|index| self.colliders.id(index)),
            bodies: bodies.map(|body| self.body_id(body)),
        }
    }

    fn overlaps(&self, pair: u32, manifolds: &mut Manifolds) -> bool {
        let [a, b] = self.pairs[pair].colliders.map(|index| &self.colliders[index]);
        let [at_a, at_b] = [a, b].map(|collider| self.motion(collider.body).pose * collider.desc.pose);
        collide(&a.desc.shape, &b.desc.shape, &at_a.inv_mul(&at_b), TOUCHING, &mut PairCache::default(), manifolds);
        manifolds.iter().flat_map(|manifold| manifold.points()).any(|point| point.separation <= 0.0)
    }

    /// A bounce may be over before the step is, so a push counts as a touch at any distance.
    fn presses(&self, pair: u32) -> bool {
        let Pair { contacts, bodies: [a, b], touching, .. } = self.pairs[pair];
        let (near, a) = (if touching { PARTED } else { TOUCHING }, self.unless_fixed(a));
        let mut contacts = contacts.iter(&self.contacts).map(|contact| self.contact(contact));
        contacts.any(|contact| contact.pressed > 0.0 || contact.gap(a, self.motion(b)) <= near)
    }

    /// The pair must have a contact.
    fn impact(&self, pair: u32, velocities: &[[Vec3; 2]; 2]) -> Impact {
        let Pair { contacts, bodies: [a, b], .. } = self.pairs[pair];
        let contacts = || contacts.iter(&self.contacts).map(|contact| self.contact(contact));
        let hardest = contacts().reduce(|best, next| if next.pressed > best.pressed { next } else { best });
        let (contact, a) = (hardest.unwrap_or_default(), self.unless_fixed(a));
        let [of_a, of_b] = [0, 1].map(|end| velocities[end][0] + velocities[end][1].cross(contact.site.arms[end]));
        Impact {
            point: contact.centre(a, self.motion(b)),
            normal: contact.site.normal.widen(),
            speed: (of_a - of_b).dot(contact.site.normal).greater(0.0).into(),
            impulse: contacts().map(|contact| f64::from(contact.pressed)).sum(),
        }
    }

    fn unless_fixed(&self, body: u32) -> Option<&Motion> {
        (self.bodies[body].kind != BodyKind::Fixed).then(|| self.motion(body))
    }
}
