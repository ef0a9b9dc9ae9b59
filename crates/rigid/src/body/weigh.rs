//! What a body's colliders make of it.

use super::{BodyKind, Inertia};
use crate::limits::MAX_OFFSET;
use crate::{ColliderDesc, RigidWorld};
use heft3d_geometry::ShapeView;
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};

/// The axis through `centre` about which every collider is symmetric, or zero.
fn axle<'a>(descs: impl Iterator<Item = &'a ColliderDesc>, centre: &Vector) -> Vec3 {
    /// As a share of a shape's thickness.
    const TRUE: f64 = 1e-5;
    let mut axle = None;
    for ColliderDesc { shape, pose, .. } in descs {
        let own = pose.rotation * Vector::y();
        let off = own.cross(axle.get_or_insert(own)).norm()
            + own.cross(&(centre - pose.translation.vector)).norm() / shape.thickness();
        if !(shape.is_symmetric_about_y() && shape.has_volume() && off < TRUE) {
            return Vec3::ZERO;
        }
    }
    Vec3::narrow(&axle.unwrap_or_default())
}

fn is_pill_about(ColliderDesc { shape, pose, .. }: &ColliderDesc, centre: &Vector) -> bool {
    matches!(shape.view(), ShapeView::Sphere { .. } | ShapeView::Capsule { .. })
        && (centre - pose.translation.vector).norm() < 1e-6 * shape.thickness()
}

impl RigidWorld {
    /// Works out a body's mass, reach and habits.
    pub(crate) fn weigh(&mut self, body: u32) {
        let record = &self.bodies[body];
        let dynamic = record.given == BodyKind::Dynamic;
        // A fixed body may have a whole level on it, and needs none of this.
        let count = if record.given == BodyKind::Fixed { 0 } else { usize::MAX };
        let descs = || record.colliders.iter(&self.colliders).take(count).map(|index| &self.colliders[index].desc);
        let mass = dynamic.then(|| record.mass.of(descs()));
        let inertia = mass.map(Inertia::from).unwrap_or_default();
        let (mut reach, mut swing, mut thickness) = (0.0, 0.0, MAX_OFFSET);
        for desc in descs() {
            let centre = desc.pose.rotation.inverse() * (inertia.centre.widen() - desc.pose.translation.vector);
            // A plane has no end, so its turning is allowed for only as far out as a collider may sit.
            let farthest = desc.shape.reach(&centre).lesser(MAX_OFFSET);
            reach = farthest.greater(reach);
            swing = (farthest - desc.shape.rounding()).greater(swing);
            thickness = desc.shape.thickness().lesser(thickness);
        }
        if record.colliders.len() == 0 && dynamic {
            reach = f64::from((inertia.moments.dot(Vec3::all(1.0)) / inertia.mass).sqrt());
        }
        let axle = if swing > 0.0 { axle(descs(), &inertia.centre.widen()) } else { Vec3::ZERO };
        let habits = record.behaviour().habits(dynamic);
        // A slender one may need steadying, and a bullet that whirls is swept.
        let is_pill = dynamic
            && record.colliders.len() == 1
            && descs().all(|desc| is_pill_about(desc, &inertia.centre.widen()))
            && !inertia.is_slender()
            && !(habits.bullet && swing > 0.0);
        self.keep_exact(body, mass.unwrap_or_default());
        self.edit_motion(body, |motion| {
            motion.is_pill = is_pill;
            (motion.inertia, motion.axle, motion.habits, motion.slack) = (inertia, axle, habits, 0.0);
            [motion.reach, motion.swing, motion.thickness] = [reach, swing, thickness].map(|length| length as f32);
        });
    }

    /// Weighs a body again. Its material keeps its velocity as the centre of mass moves. Tells whether it did move.
    pub(super) fn reweigh(&mut self, body: u32) -> bool {
        let old = *self.motion(body);
        self.weigh(body);
        let new = self.motion(body);
        let moved = new.inertia.centre != old.inertia.centre;
        let linear = if moved { Vec3::narrow(&old.velocity_at(&new.centre())) } else { old.linear };
        let allowed = self.allowed(body, linear, old.angular);
        self.edit_motion(body, |motion| (motion.linear, motion.angular) = allowed);
        moved
    }

    /// Brings a body up to date with its colliders, its mass and its behaviour.
    pub(crate) fn reshape(&mut self, body: u32) {
        if self.can_move(body) {
            self.wake_body(body);
        }
        if self.bodies[body].joints.len() > 0 {
            self.review_body(body);
        }
        if self.reweigh(body) && self.can_move(body) {
            self.each_pair_of(body, Self::part);
            self.reseat_joints(body);
        }
    }
}
