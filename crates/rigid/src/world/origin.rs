//! Moves the origin, and so everything that is held in world coordinates.

use super::RigidWorld;
use crate::id::NONE;
use crate::limits::MAX_COORDINATE;
use crate::{Error, Field, JointKind};
use heft3d_math::{Vector, check};
use std::sync::Arc;

impl Field {
    fn position(&mut self) -> Option<&mut Vector> {
        match self {
            Self::Attractor(attractor) => Some(&mut attractor.centre),
            Self::Zone(zone) => Some(&mut zone.pose.translation.vector),
            Self::Law(_) => None,
        }
    }
}

impl RigidWorld {
    pub(super) fn check_origin(&self, origin: &Vector) -> Result<(), Error> {
        check::vector("origin", origin, MAX_COORDINATE)?;
        let bodies = self.bodies().map(|body| body.position());
        let targets = self.courses.iter().map(|course| course.target.translation.vector);
        let fields = self.fields.indices().filter_map(|field| self.fields[field].clone().position().copied());
        let anchors = self.joints.indices().map(|joint| &self.joints[joint]).flat_map(|joint| {
            let frame =
                joint.bodies.iter().position(|&body| body == NONE).map(|end| joint.frames[end].translation.vector);
            let hooks = if let JointKind::Pulley { hooks, .. } = joint.kind { Some(hooks) } else { None };
            hooks.into_iter().flatten().chain(frame)
        });
        let mut positions = bodies.chain(targets).chain(fields).chain(anchors);
        Ok(positions.try_for_each(|position| {
            check::vector("position from the new origin", &(position - origin), MAX_COORDINATE)
        })?)
    }

    pub(super) fn move_origin(&mut self, origin: &Vector) {
        for body in self.bodies.indices().collect::<Vec<_>>() {
            self.edit_motion(body, |motion| {
                (motion.pose.translation.vector, motion.slack) = (motion.pose.translation.vector - origin, 0.0)
            });
        }
        for pair in self.pairs.indices().filter(|&pair| !self.can_move(self.pairs[pair].bodies[0])).collect::<Vec<_>>()
        {
            self.edit_contacts(pair, |contact| {
                contact.set_first_arm(&(contact.site.arms[0].widen() + contact.terms.remainder.widen() - origin));
            });
        }
        for joint in self.joints.indices().collect::<Vec<_>>() {
            if let Some(end) = self.joints[joint].bodies.iter().position(|&body| body == NONE) {
                self.joints[joint].frames[end].translation.vector -= origin;
            }
            if let JointKind::Pulley { hooks, .. } = &mut self.joints[joint].kind {
                *hooks = hooks.map(|hook| hook - origin);
            }
            if let Some(group) = self.group_of_joint(joint) {
                self.relocate_joint(joint, Some(group), Some(group));
            }
        }
        for field in self.fields.indices().collect::<Vec<_>>() {
            self.fields[field].position().into_iter().for_each(|position| *position -= origin);
        }
        for course in &mut self.courses {
            course.start.translation.vector -= origin;
            course.target.translation.vector -= origin;
        }
        Arc::make_mut(&mut self.air).wind.origin -= origin;
        self.shift_boxes(&-origin);
    }
}
