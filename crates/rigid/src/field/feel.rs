//! What fields and the air do to each body in a step.

use super::{Attractor, Falloff, Field, Zone};
use crate::RigidWorld;
use crate::body::Motion;
use crate::limits::MAX_GRAVITY;
use crate::solver::{Ambient, Step};
use heft3d_coupling::Air;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Vector, unit};
use heft3d_spatial::Aabb;
use heft3d_state::Crew;

impl Attractor {
    fn pull(&self, point: &Vector) -> Vector {
        let (inward, distance) = (self.centre - point, (self.centre - point).norm());
        let share = match self.falloff {
            _ if distance > self.range => return Vector::zeros(),
            _ if distance <= self.radius => return inward * (self.strength / self.radius),
            Falloff::Constant => 1.0,
            Falloff::Linear => 1.0 - (distance - self.radius) / (self.range - self.radius),
            Falloff::InverseSquare => (self.radius / distance) * (self.radius / distance),
        };
        inward * (self.strength * share / distance)
    }
}

impl Zone {
    fn holds(&self, point: &Vector) -> bool {
        let own = self.pose.rotation.inverse() * (point - self.pose.translation.vector);
        let [low, high] = self.shape.bounds(&heft3d_math::Pose::identity());
        (0..3).all(|axis| low[axis] <= own[axis] && own[axis] <= high[axis])
            && self.shape.closest_point(&own, 0.0).is_some()
    }
}

impl RigidWorld {
    /// The world's gravity at a point, with that of its zones and attractors, in m/s².
    pub fn gravity_at(&self, point: impl Into<Vector>) -> Vector {
        let (point, mut base, mut added) = (point.into(), (None, self.settings.gravity), Vector::zeros());
        for field in self.fields.indices() {
            match &self.fields[field] {
                Field::Attractor(attractor) => added += attractor.pull(&point),
                Field::Zone(zone @ Zone { priority: None, .. }) if zone.holds(&point) => added += zone.gravity,
                Field::Zone(zone) if zone.priority.is_some() && zone.priority >= base.0 && zone.holds(&point) => {
                    base = (zone.priority, zone.gravity);
                }
                _ => {}
            }
        }
        base.1 + added
    }

    pub(crate) fn gravity_on(&self, body: u32, point: &Vector) -> Vector {
        let scale = if self.is_dynamic(body) { self.bodies[body].behaviour().gravity_scale } else { 0.0 };
        (self.gravity_at(*point) * scale).map(|part| part.within(-MAX_GRAVITY, MAX_GRAVITY))
    }

    pub(crate) fn feel_surroundings(&mut self, crew: &mut Crew<'_>, step: &Step<'_>) {
        let all = self.fields.indices().any(|field| !matches!(self.fields[field], Field::Law(_)));
        let mut groups = std::mem::take(&mut self.groups);
        groups.iter_mut().for_each(|group| group.surround(crew, step, all, |body, motion| self.ambient(body, motion)));
        self.groups = groups;
    }

    fn ambient(&self, body: u32, motion: &Motion) -> Ambient {
        let (behaviour, seconds, velocity) =
            (self.bodies[body].behaviour(), self.settings.step_seconds(), motion.linear.widen());
        // Taken at the mean time of the substeps' kicks, a field makes the step symplectic, so that orbits keep.
        let point = motion.centre() + velocity * (0.5 * (seconds - self.settings.substep_seconds()));
        let gravity = self.gravity_on(body, &point);
        let damping = [behaviour.linear_damping as f32, behaviour.angular_damping as f32];
        let mut ambient = Ambient { damping, bridle: behaviour.bridle(), ..Ambient::plain(Vec3::narrow(&gravity)) };
        if behaviour.drag_coefficient > 0.0 {
            let (wind, mass) =
                (self.air.wind.at(point, self.time), f64::from(motion.inertia.mass + motion.fluid.added_mass));
            let through = velocity + (gravity + motion.force.widen() / mass) * seconds - wind;
            let area = self.drag_area(body, &(motion.pose.rotation.inverse() * through));
            let drag = self.air.drag(area, mass, through.norm(), seconds);
            (ambient.drag, ambient.wind) = (drag as f32, Vec3::narrow(&wind));
        }
        ambient
    }

    /// A body's drag coefficient times its silhouette along a direction of its own frame.
    pub(crate) fn drag_area(&self, body: u32, way: &Vector) -> f64 {
        let Some(way) = way.try_normalize(1e-12) else { return 0.0 };
        let descs = self.bodies[body].colliders.iter(&self.colliders).map(|index| &self.colliders[index].desc);
        let shadows =
            descs.filter(|desc| !desc.sensor).map(|desc| desc.shape.silhouette(&(desc.pose.rotation.inverse() * way)));
        self.bodies[body].behaviour().drag_coefficient * shadows.sum::<f64>()
    }

    pub(crate) fn change_air(&mut self, air: Air) {
        if air != *self.air {
            self.air = air.into();
            self.wake_where(|world, body| world.bodies[body].behaviour().drag_coefficient > 0.0);
        }
    }

    pub(crate) fn insert_field(&mut self, field: Field) -> u32 {
        let index = self.fields.insert(Field::default());
        self.replace_field(index, field);
        index
    }

    pub(crate) fn replace_field(&mut self, index: u32, mut field: Field) {
        if let Field::Zone(zone) = &mut field {
            zone.pose = unit(zone.pose);
        }
        if field != self.fields[index] {
            self.wake_under(&field);
            let old = std::mem::replace(&mut self.fields[index], field);
            self.wake_under(&old);
        }
    }

    /// Wakes the dynamic bodies that have a collider in the box round a field.
    fn wake_under(&mut self, field: &Field) {
        let [low, high] = match field {
            Field::Attractor(Attractor { centre, range, .. }) => [-range, *range].map(|room| centre.add_scalar(room)),
            Field::Zone(zone) => zone.shape.bounds(&zone.pose),
            Field::Law(_) => return,
        };
        let (bounds, mut bodies) = (Aabb::around(&low, &high), Vec::new());
        self.broad_phase.moving.0.query(&bounds, |collider| bodies.push(self.colliders[collider].body));
        bodies.sort_unstable();
        bodies.into_iter().for_each(|body| self.wake_ends([body; 2]));
    }
}
