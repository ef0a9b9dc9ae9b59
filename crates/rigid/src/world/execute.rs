//! Carries out commands that have passed their checks.

use super::RigidWorld;
use crate::{Command, Field, Outcome, Settings};
use heft3d_math::lanes::Vec3;
use heft3d_math::{Vector, unit};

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
                let joint = self.insert_joint(&desc);
                return Outcome::Joint(self.joints.id(joint));
            }
            Command::SetJoint { joint, desc } => self.replace_joint(joint.index(), &desc),
            Command::SetJointPositions { body, positions } => self.pose_links(body.index(), &positions),
            Command::SetJointVelocities { body, velocities } => self.speed_links(body.index(), &velocities),
            Command::RemoveJoint(joint) => self.delete_joint(joint.index()),
            Command::SetRows { joint, rows } => self.replace_rows(joint.index(), &rows),
            Command::SetPose { body, pose } => self.carry(body.index(), unit(pose)),
            Command::SetVelocity { body, linear, angular } => {
                self.cancel_course(body.index());
                self.change_velocity(body.index(), Vec3::narrow(&linear), Vec3::narrow(&angular));
                self.refine(body.index(), |exact| exact.velocity = [linear, angular]);
            }
            Command::ApplyImpulse { body, impulse, point } => {
                let arm = point.map_or(Vector::zeros(), |point| point - self.motion(body.index()).centre());
                self.kick(body.index(), &impulse, &arm.cross(&impulse));
            }
            Command::ApplyAngularImpulse { body, impulse } => self.kick(body.index(), &Vector::zeros(), &impulse),
            Command::ApplyForce { body, force, torque } => self.load(body.index(), &force, &torque),
            Command::SetMedium { body, medium } => self.immerse(body.index(), &medium),
            Command::Wake(body) => self.disturb(body.index()),
            Command::SetState { body, state } => self.correct(body.index(), &state),
            Command::StepWith(answers) => answers.repeat(|hooks| self.step_surely(hooks)),
            Command::SetKind { body, kind } => self.recast(body.index(), kind, self.bodies[body.index()].enabled),
            Command::SetEnabled { body, enabled } => {
                self.recast(body.index(), self.bodies[body.index()].given, enabled)
            }
            Command::SetBehaviour { body, behaviour } if behaviour != *self.bodies[body.index()].behaviour() => {
                self.bodies[body.index()].set_behaviour(behaviour);
                self.reshape(body.index());
            }
            Command::SetMass { body, mass } if mass != self.bodies[body.index()].mass => {
                self.bodies[body.index()].mass = mass;
                self.reshape(body.index());
            }
            Command::SetBehaviour { .. } | Command::SetMass { .. } => {}
            Command::SetName { body, name } => self.bodies[body.index()].name = name,
            Command::SetUserData { body, user_data } => self.bodies[body.index()].user_data = user_data,
            Command::Sleep(body) => self.lull(body.index()),
            Command::Drive { body, target, drive } => self.set_course(body.index(), unit(target), drive),
            Command::SetCollider { collider, desc } => self.replace_collider(collider.index(), desc),
            Command::EditHeightField { collider, edit } => {
                let edited = self.edit_ground(collider.index(), &edit);
                debug_assert!(edited.is_ok());
            }
            Command::SetGroupsCollide { groups, collide } => self.rule_on_groups(groups, collide),
            Command::SetBodiesCollide { bodies, collide } => {
                self.rule_on_bodies(bodies.map(|body| body.index()), collide)
            }
            Command::SetMeasuredPair { materials, measured } => self.rule_on_materials(materials, measured),
            Command::AddField(field) => {
                let field = self.insert_field(field);
                return Outcome::Field(self.fields.id(field));
            }
            Command::SetField { field, value } => self.replace_field(field.index(), value),
            Command::RemoveField(field) => {
                self.replace_field(field.index(), Field::default());
                self.fields.remove(field.index());
            }
            Command::ApplyLaw { field, memory, loads } => {
                self.fields[field.index()] = Field::Law(memory);
                loads.iter().for_each(|load| self.load(load.body.index(), &load.force, &load.torque));
            }
            Command::Explode(blast) => self.push_by(&blast),
            Command::SetAir(air) => self.change_air(air),
            Command::ShiftOrigin(origin) => self.move_origin(&origin),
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
            let mut awake: Vec<u32> = self.awake_bodies().collect();
            awake.sort_unstable();
            awake.into_iter().for_each(|body| self.refit(body));
        }
    }
}
