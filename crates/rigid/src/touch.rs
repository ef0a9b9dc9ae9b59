//! Finds where the pairs that someone watches have begun or ceased to touch.

use crate::RigidWorld;
use crate::body::{BodyKind, Motion};
use crate::continuous::Stray;
use crate::event::{EventKind, Impact, Touch};
use crate::pair::{Pair, Role};
use crate::tuning::{PARTED, STRAY_SHARE, TOUCHING};
use heft3d_geometry::{proximity, sweep};
use heft3d_materials::MaterialId;
use heft3d_math::lanes::{Real, Vec3};

/// Scratch memory.
#[derive(Default)]
pub struct Lookout {
    /// For each watched pair, its bodies' linear and angular velocities before the solve.
    velocities: Vec<[[Vec3; 2]; 2]>,
    /// Sensors and what went through them without their being a pair.
    crossings: Vec<[u32; 2]>,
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
            match self.pairs[pair].role {
                Role::Sensing => self.sense(pair),
                _ => self.feel(pair, velocities),
            }
        }
        self.watched.retain(|&pair| self.pairs[pair].bodies.iter().any(|&body| self.bodies[body].place().is_some()));
    }

    fn feel(&mut self, pair: u32, velocities: &[[Vec3; 2]; 2]) {
        let Pair { colliders, touching, .. } = self.pairs[pair];
        let [a, b] = colliders.map(|index| &self.colliders[index].desc);
        let threshold = a.hit_threshold.into_iter().chain(b.hit_threshold).reduce(Real::lesser);
        let (wanted, presses) = (a.report_contacts || b.report_contacts, self.presses(pair));
        if !(wanted && presses) {
            self.end_touch(pair);
        } else if !touching {
            self.pairs[pair].touching = true;
            self.report(EventKind::ContactBegan(self.touch(pair), self.impact(pair, velocities)));
        }
        if let Some(threshold) = threshold.filter(|_| presses) {
            let impact = self.impact(pair, velocities);
            if impact.impulse > 0.0 && impact.speed > threshold {
                self.report(EventKind::Hit(self.touch(pair), impact));
            }
        }
    }

    fn sense(&mut self, pair: u32) {
        let Pair { colliders, touching, .. } = self.pairs[pair];
        match (touching, self.overlap(colliders)) {
            (true, true) => {}
            (true, false) => self.end_touch(pair),
            (false, true) => {
                self.pairs[pair].touching = true;
                self.report(EventKind::SensorEntered(self.touch(pair)));
            }
            (false, false) => self.report_crossing(colliders),
        }
    }

    /// A body that was struck in mid-step may have left its fat box, and gone through a sensor that is in no pair with it.
    pub(crate) fn report_stray_crossings(&mut self, strays: &[Stray], Lookout { crossings, .. }: &mut Lookout) {
        crossings.clear();
        for stray in strays.iter().filter(|stray| stray.sensed) {
            let path = self.motion(stray.body).path();
            for own in self.bodies[stray.body].colliders.iter(&self.colliders) {
                let (desc, pairs) = (&self.colliders[own].desc, self.footprints[own].pairs);
                self.colliders_near(&path.carrying(&desc.pose).bounds(&desc.shape), |other| {
                    let known = || pairs.iter(&self.pairs).any(|end| self.pairs[end / 2].other(own) == other);
                    let sensing = self.pair_of(own, other).filter(|&[first, _]| self.colliders[first].desc.sensor);
                    // One that it ended in is reported by the next step, which pairs them.
                    crossings.extend(sensing.filter(|&colliders| !known() && !self.overlap(colliders)));
                });
            }
        }
        crossings.sort_unstable();
        crossings.dedup();
        crossings.iter().for_each(|&colliders| self.report_crossing(colliders));
    }

    /// Reports an entry and an exit if two colliders that are apart went through each other in this step.
    fn report_crossing(&mut self, colliders: [u32; 2]) {
        let [a, b] = colliders.map(|index| &self.colliders[index]);
        let motions = [a, b].map(|end| self.motion(end.body));
        let swung = |motion: &Motion| motion.swinging(motion.stride.whirl) * motion.swing;
        let distance =
            (motions[1].stride.shift - motions[0].stride.shift).length() + swung(motions[0]) + swung(motions[1]);
        if distance > STRAY_SHARE * a.size[0].lesser(b.size[0]) {
            let paths = [motions[0].path().carrying(&a.desc.pose), motions[1].path().carrying(&b.desc.pose)];
            // What merely grazed it at the start had just left it.
            if sweep([&a.desc.shape, &b.desc.shape], [&paths[0], &paths[1]], 0.0)
                .is_some_and(|strike| strike.time > 0.0)
            {
                self.report(EventKind::SensorEntered(self.touch_of(colliders)));
                self.report(EventKind::SensorExited(self.touch_of(colliders)));
            }
        }
    }

    pub(crate) fn end_touch(&mut self, pair: u32) {
        if self.pairs[pair].touching {
            self.pairs[pair].touching = false;
            let ended =
                if self.pairs[pair].role == Role::Sensing { EventKind::SensorExited } else { EventKind::ContactEnded };
            self.report(ended(self.touch(pair)));
        }
    }

    pub(crate) fn touch(&self, pair: u32) -> Touch {
        self.touch_of(self.pairs[pair].colliders)
    }

    fn touch_of(&self, colliders: [u32; 2]) -> Touch {
        let bodies = colliders.map(|index| self.colliders[index].body);
        Touch {
            colliders: colliders.map(|index| self.colliders.id(index)),
            bodies: bodies.map(|body| self.body_id(body)),
            collider_data: colliders.map(|index| self.colliders[index].desc.user_data),
            body_data: bodies.map(|body| self.bodies[body].user_data),
        }
    }

    fn overlap(&self, colliders: [u32; 2]) -> bool {
        let ([a, b], [at_a, at_b]) = (
            colliders.map(|index| &self.colliders[index].desc.shape),
            colliders.map(|index| self.collider_pose(index)),
        );
        proximity(a, b, &at_a.inv_mul(&at_b), 0.0).is_some()
    }

    /// What each end of a contact is made of.
    pub(crate) fn materials(&self, contact: u32) -> [MaterialId; 2] {
        let record = &self.contacts[contact];
        [0, 1].map(|end| {
            self.colliders[self.pairs[record.pair].colliders[end]].desc.surface_of(record.part(end)).material
        })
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
        let contacts = || contacts.iter(&self.contacts).map(|index| (index, self.contact(index)));
        let hardest = contacts().reduce(|best, next| if next.1.pressed > best.1.pressed { next } else { best });
        let ((index, contact), a) = (hardest.unwrap_or_default(), self.unless_fixed(a));
        let [of_a, of_b] = [0, 1].map(|end| velocities[end][0] + velocities[end][1].cross(contact.site.arms[end]));
        Impact {
            point: contact.centre(a, self.motion(b)),
            normal: contact.site.normal.widen(),
            speed: (of_a - of_b).dot(contact.site.normal).greater(0.0).into(),
            impulse: contacts().map(|(_, contact)| f64::from(contact.pressed)).sum(),
            materials: self.materials(index),
        }
    }

    pub(crate) fn unless_fixed(&self, body: u32) -> Option<&Motion> {
        (self.bodies[body].kind != BodyKind::Fixed).then(|| self.motion(body))
    }
}
