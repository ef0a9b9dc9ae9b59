//! How colliders come, go and change.

use super::{Collider, ColliderDesc};
use crate::pair::Role;
use crate::{Error, RigidWorld};
use heft3d_geometry::{FieldEdit, HeightField, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, unit};

impl RigidWorld {
    /// It still needs its box, and its body must be weighed.
    pub(crate) fn insert_collider(&mut self, body: u32, desc: ColliderDesc) -> u32 {
        let collider = self.colliders.insert(Collider::new(body, ColliderDesc { pose: unit(desc.pose), ..desc }));
        self.footprints.grow(collider + 1);
        self.bodies[body].colliders.push(&mut self.colliders, collider);
        collider
    }

    pub(crate) fn delete_collider(&mut self, collider: u32) {
        self.each_pair_on(collider, Self::remove_pair);
        self.uproot_box(collider);
        let body = self.colliders[collider].body;
        self.bodies[body].colliders.remove(&mut self.colliders, collider);
        self.colliders.remove(collider);
    }

    pub(super) fn describe(&mut self, collider: u32, desc: ColliderDesc) {
        let Collider { body, link, .. } = self.colliders[collider];
        self.colliders[collider] = Collider { link, ..Collider::new(body, desc) };
    }

    /// Touches that are still possible go on without an event.
    pub(crate) fn replace_collider(&mut self, collider: u32, desc: ColliderDesc) {
        let (Collider { desc: old, body, .. }, desc) =
            (self.colliders[collider].clone(), ColliderDesc { pose: unit(desc.pose), ..desc });
        if (ColliderDesc { user_data: old.user_data, ..desc.clone() }) == old {
            return self.describe(collider, desc);
        }
        let reformed = (&desc.shape, desc.pose) != (&old.shape, old.pose);
        let reweighed = reformed
            || (desc.density, desc.sensor) != (old.density, old.sensor)
            || desc.mass_of_parts() != old.mass_of_parts();
        self.describe(collider, desc);
        self.each_pair_on(collider, if reformed { Self::unsettle } else { Self::spoil });
        self.each_pair_on(collider, Self::review_pair);
        if reweighed {
            self.reshape(body);
        }
        self.uproot_box(collider);
        self.insert_box(collider);
    }

    pub(crate) fn height_field(&self, collider: u32) -> Result<&HeightField, Error> {
        match self.colliders[collider].desc.shape.view() {
            ShapeView::HeightField(field) => Ok(field),
            _ => Err(Error::NotHeightField),
        }
    }

    /// Wakes only what is over the edit.
    pub(crate) fn edit_ground(&mut self, collider: u32, edit: &FieldEdit) -> Result<(), Error> {
        let (old, frame) = (self.height_field(collider)?.clone(), self.collider_pose(collider));
        let ([low, high], new) = (old.check_edit(edit)?, old.edited(edit)?);
        self.describe(collider, ColliderDesc { shape: new.clone().into(), ..self.colliders[collider].desc.clone() });
        let (body, mut lifts) = (self.colliders[collider].body, Vec::new());
        self.weigh(body);
        self.refit(body);
        // A new hill may reach bodies that the old box did not.
        self.find_pairs_now(collider);
        self.each_pair_on(collider, |world, pair| {
            let other = world.pairs[pair].other(collider);
            let (own, shape) = (frame.inv_mul(&world.collider_pose(other)), &world.colliders[other].desc.shape);
            let [from, to] = shape.bounds(&own);
            let room = shape.thickness();
            if [0, 2].into_iter().all(|axis| from[axis] - room <= high[axis] && low[axis] <= to[axis] + room) {
                if world.pairs[pair].role != Role::Sensing {
                    lifts.push((world.colliders[other].body, lift([&old, &new], &[from, to], room)));
                }
                world.unsettle(pair);
            }
        });
        lifts.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        lifts.dedup_by_key(|&mut (body, _)| body);
        for (lifted, height) in lifts.into_iter().filter(|&(_, height)| height > 0.0) {
            let mut pose: Pose = self.motion(lifted).pose;
            pose.translation.vector += frame.rotation * Vector::y() * height;
            self.teleport(lifted, pose);
        }
        Ok(())
    }
}

/// How far to raise a box that new ground has buried too deep for a contact to push it out on the upper side.
fn lift(fields: [&HeightField; 2], [low, high]: &[Vector; 2], thickness: f64) -> f64 {
    let middle = (low + high) * 0.5;
    match fields.map(|field| field.height_at(middle.x, middle.z)) {
        [Some(old), Some(new)] if old <= middle.y && new > low.y + 0.5 * thickness => new - old.greater(low.y),
        _ => 0.0,
    }
}
