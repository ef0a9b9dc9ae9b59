//! Carries out commands that have passed their checks.

use super::RigidWorld;
use super::check::unit;
use crate::body::{Body, BodyKind, Fluid, Home, Inertia, Motion};
use crate::collider::Collider;
use crate::id::NONE;
use crate::limits::MAX_LOAD;
use crate::pair::Role;
use crate::solver::Tenant;
use crate::tuning::TIME_TO_SLEEP;
use crate::{BodyDesc, BodyRef, BodyState, ColliderDesc, Command, Outcome, Settings};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};

impl RigidWorld {
    pub(super) fn execute(&mut self, command: Command) -> Outcome {
        self.relink();
        match command {
            Command::SetSettings(settings) => self.change_settings(settings),
            Command::AddBody(desc) => {
                let body = self.insert_body(desc);
                return Outcome::Body(self.bodies.id(body));
            }
            Command::RemoveBody(body) => self.delete_body(body.index()),
            Command::AddCollider { body, collider } => {
                let collider = self.insert_collider(body.index(), collider);
                self.reshape(body.index());
                self.insert_box(collider);
                return Outcome::Collider(self.colliders.id(collider));
            }
            Command::RemoveCollider(collider) => {
                let body = self.colliders[collider.index()].body;
                self.delete_collider(collider.index());
                self.reshape(body);
            }
            Command::AddJoint(desc) => {
                let joint = self.insert_joint(&desc, self.local_frames(&desc));
                return Outcome::Joint(self.joints.id(joint));
            }
            Command::RemoveJoint(joint) => self.delete_joint(joint.index()),
            Command::SetRows { joint, rows } => self.replace_rows(joint.index(), &rows),
            Command::SetPose { body, pose } => self.teleport(body.index(), unit(pose)),
            Command::SetVelocity { body, linear, angular } => {
                self.change_velocity(body.index(), Vec3::narrow(&linear), Vec3::narrow(&angular));
            }
            Command::ApplyImpulse { body, impulse, point } => self.kick(body.index(), &impulse, point),
            Command::ApplyForce { body, force, torque } => self.load(body.index(), &force, &torque),
            Command::SetMedium { body, medium } => self.immerse(body.index(), medium.into()),
            Command::Wake(body) => self.disturb(body.index()),
            Command::SetState { body, state } => self.correct(body.index(), &state),
            Command::StepWith(pushes) => self.step_surely(Some(&mut &pushes)),
        }
        Outcome::Done
    }

    fn change_settings(&mut self, settings: Settings) {
        let old = std::mem::replace(&mut self.settings, settings);
        if settings.gravity != old.gravity || (old.sleep && !settings.sleep) {
            self.wake_all();
        }
        if settings.rate < old.rate || settings.sag() > old.sag() {
            // A longer step carries bodies farther than their fat boxes allow for.
            let first_moved = self.broad_phase.moved.len();
            for group in 0..self.groups.len() {
                for slot in 0..self.groups[group].tenants().len() {
                    if let Tenant::Body(body) = self.groups[group].tenants()[slot] {
                        self.refit(body);
                    }
                }
            }
            self.broad_phase.moved[first_moved..].sort_unstable();
        }
    }

    fn insert_body(&mut self, desc: BodyDesc) -> u32 {
        let BodyDesc { kind, pose, linear_velocity, angular_velocity, colliders, mass, can_sleep, name } = desc;
        let (linear, angular) = (Vec3::narrow(&linear_velocity), Vec3::narrow(&angular_velocity));
        let home = Home::Resting(Motion { pose: unit(pose), linear, angular, can_sleep, ..Motion::default() });
        let body = self.bodies.insert(Body { kind, home, mass, name, island: NONE, ..Body::default() });
        self.colours.grow(body + 1);
        for collider in colliders {
            self.insert_collider(body, collider);
        }
        if kind != BodyKind::Fixed {
            self.weigh(body);
            self.found_island(body);
        }
        let mut colliders = self.bodies[body].colliders.walk();
        while let Some(collider) = colliders.next(&self.colliders) {
            self.insert_box(collider);
        }
        body
    }

    pub(crate) fn delete_body(&mut self, body: u32) {
        self.each_joint_of(body, Self::delete_joint);
        while let Some(collider) = self.bodies[body].colliders.first() {
            self.delete_collider(collider);
        }
        if self.bodies[body].kind != BodyKind::Fixed {
            self.leave_island(body);
        }
        self.bodies.remove(body);
    }

    fn insert_collider(&mut self, body: u32, desc: ColliderDesc) -> u32 {
        let collider = self.colliders.insert(Collider::new(body, ColliderDesc { pose: unit(desc.pose), ..desc }));
        self.footprints.grow(collider + 1);
        self.bodies[body].colliders.push(&mut self.colliders, collider);
        collider
    }

    fn delete_collider(&mut self, collider: u32) {
        while let Some(end) = self.footprints[collider].pairs.first() {
            self.remove_pair(end / 2);
        }
        let (body, leaf) = (self.colliders[collider].body, std::mem::take(&mut self.footprints[collider]).leaf);
        self.broad_phase.tree(self.bodies[body].kind).remove(leaf);
        self.bodies[body].colliders.remove(&mut self.colliders, collider);
        self.colliders.remove(collider);
    }

    /// Works out the mass and reach of a body that is not fixed.
    pub(crate) fn weigh(&mut self, body: u32) {
        let record = &self.bodies[body];
        let descs = || record.colliders.iter(&self.colliders).map(|index| &self.colliders[index].desc);
        let inertia = if record.is_dynamic() { record.mass.of(descs()).into() } else { Inertia::default() };
        let (mut reach, mut swing) = (0.0, 0.0);
        for desc in descs() {
            let centre = desc.pose.rotation.inverse() * (inertia.centre.widen() - desc.pose.translation.vector);
            // A plane has no end, so its turning is allowed for only as far out as a collider may sit.
            let farthest = desc.shape.reach(&centre).lesser(crate::limits::MAX_OFFSET);
            reach = farthest.greater(reach);
            swing = (farthest - if desc.shape.is_round() { desc.shape.thickness() } else { 0.0 }).greater(swing);
        }
        if record.colliders.len() == 0 && record.is_dynamic() {
            reach = f64::from((inertia.moments.dot(Vec3::all(1.0)) / inertia.mass).sqrt());
        }
        self.edit_motion(body, |motion| {
            (motion.inertia, motion.reach, motion.swing, motion.slack) = (inertia, reach as f32, swing as f32, 0.0)
        });
    }

    /// Brings a body up to date with its colliders. Its material keeps its velocity as the centre of mass moves.
    fn reshape(&mut self, body: u32) {
        if self.bodies[body].kind == BodyKind::Fixed {
            return;
        }
        self.wake_body(body);
        let old = *self.motion(body);
        self.weigh(body);
        if self.motion(body).inertia.centre != old.inertia.centre {
            self.edit_motion(body, |motion| {
                motion.linear += motion.angular.cross(Vec3::narrow(&(motion.centre() - old.centre())))
            });
            self.each_pair_of(body, Self::part);
            self.reseat_joints(body);
        }
    }

    fn teleport(&mut self, body: u32, pose: Pose) {
        if pose != self.motion(body).pose {
            self.disturb(body);
            self.edit_motion(body, |motion| motion.pose = pose);
            if self.bodies[body].kind == BodyKind::Fixed {
                // Contacts and joints hold a fixed body's pose in their own numbers.
                self.each_pair_of(body, |world, pair| {
                    if world.pairs[pair].role != Role::Sensing {
                        world.wake_island(world.pairs[pair].bodies[1]);
                    }
                    world.part(pair);
                });
                self.reseat_joints(body);
            }
            self.refit(body);
        }
    }

    fn change_velocity(&mut self, body: u32, linear: Vec3, angular: Vec3) {
        if (linear, angular) != (self.motion(body).linear, self.motion(body).angular) {
            self.disturb(body);
            self.edit_motion(body, |motion| (motion.linear, motion.angular) = (linear, angular));
            self.refit(body);
        }
    }

    fn correct(&mut self, body: u32, state: &BodyState) {
        self.teleport(body, unit(state.pose));
        self.change_velocity(body, Vec3::narrow(&state.linear_velocity), Vec3::narrow(&state.angular_velocity));
        let asleep = BodyRef { world: self, index: body }.is_asleep();
        if self.can_move(body) && asleep != state.asleep {
            self.wake_island(body);
            self.edit_motion(body, |motion| motion.still = if state.asleep { TIME_TO_SLEEP } else { 0.0 });
        }
    }

    fn kick(&mut self, body: u32, impulse: &Vector, point: Option<Vector>) {
        if self.bodies[body].is_dynamic() && *impulse != Vector::zeros() {
            self.wake_body(body);
            self.edit_motion(body, |motion| {
                motion.kick(impulse, &point.map_or(Vector::zeros(), |point| (point - motion.centre()).cross(impulse)));
            });
            self.refit(body);
        }
    }

    fn load(&mut self, body: u32, force: &Vector, torque: &Vector) {
        if self.bodies[body].is_dynamic() && [*force, *torque] != [Vector::zeros(); 2] {
            let sum =
                |old: Vec3, new: &Vector| Vec3::narrow(&(old.widen() + new).map(|x| x.within(-MAX_LOAD, MAX_LOAD)));
            self.wake_body(body);
            self.edit_motion(body, |motion| {
                (motion.force, motion.torque) = (sum(motion.force, force), sum(motion.torque, torque));
            });
            self.refit(body);
        }
    }

    /// A fluid sets this every step, so it does not restart the wait for sleep.
    fn immerse(&mut self, body: u32, fluid: Fluid) {
        if self.bodies[body].is_dynamic() && fluid != self.motion(body).fluid {
            self.wake_island(body);
            self.edit_motion(body, |motion| motion.fluid = fluid);
        }
    }
}
