//! The bodies as a sibling simulation, such as cloth, sees them. Ids must be live.

use crate::body::Motion;
use crate::tuning::TIME_TO_SLEEP;
use crate::{BodyId, BodyRef, ColliderRef, EventKind, JointId, RigidWorld};
use heft3d_coupling::{BodyProxy, Medium};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_spatial::Aabb;

/// The colliders that a drive will take out of their fat boxes in the next step, each with a box round its way.
#[derive(Debug, Default)]
pub struct Departures(Vec<(u32, Aabb)>);

impl Departures {
    /// They hold until the world changes.
    pub fn find(&mut self, world: &RigidWorld) {
        self.0.clear();
        for course in world.courses.iter().filter(|course| !course.arrived && world.bodies[course.body].enabled) {
            let heading = world.heading(course);
            let colliders = world.bodies[course.body].colliders.iter(&world.colliders);
            let ways = colliders.map(|index| (index, world.box_needed_at(index, heading)));
            self.0.extend(ways.filter(|(index, way)| !world.footprints[*index].fat.0.contains(way)));
        }
    }

    /// Adds those of a body that moves by `shift` in a way that the world does not know of.
    pub fn add_leap(&mut self, body: BodyRef<'_>, shift: &Vector) {
        for collider in body.colliders() {
            let [low, high] = collider.bounds();
            let way = Aabb::around(&(low - shift.abs()), &(high + shift.abs()));
            let is_covered = body.world.footprints[collider.index].fat.0.contains(&way);
            self.0.retain(|&(index, _)| is_covered || index != collider.index);
            self.0.extend((!is_covered).then_some((collider.index, way)));
        }
    }

    /// Finds in their place those that have come from outside their fat boxes in the last step.
    pub fn find_arrivals(&mut self, world: &RigidWorld) {
        self.0.clear();
        let seconds = world.settings.step_seconds();
        for body in awake_bodies(world) {
            let (back, turn) =
                (body.linear_velocity() * -seconds, (body.angular_velocity().norm() * seconds).lesser(2.0));
            for collider in body.colliders() {
                let ([low, high], centre) = (collider.desc().shape.bounds(&collider.pose()), body.centre_of_mass());
                let sway = turn * (low - centre).abs().zip_map(&(high - centre).abs(), Real::greater).norm();
                let low = low + back.map(|part| part.lesser(0.0) - sway);
                let way = Aabb::around(&low, &(high + back.map(|part| part.greater(0.0) + sway)));
                self.0
                    .extend((!world.footprints[collider.index].fat.0.contains(&way)).then_some((collider.index, way)));
            }
        }
    }
}

/// Offers `visit`, in no set order, the colliders that are in a box or may enter it in the next step.
pub fn colliders_about<'a>(
    world: &'a RigidWorld,
    Departures(departures): &Departures,
    bounds: &[Vector; 2],
    mut visit: impl FnMut(ColliderRef<'a>),
) {
    let rounded = Aabb::around(&bounds[0], &bounds[1]);
    let is_near = |index: u32| world.footprints[index].fat.0.overlaps(&rounded);
    world.colliders_near(bounds, |index| {
        if is_near(index) {
            visit(ColliderRef { world, index });
        }
    });
    for &(index, way) in departures {
        if way.overlaps(&rounded) && !is_near(index) {
            visit(ColliderRef { world, index });
        }
    }
}

/// A body between steps, with the velocity that its drive is about to give it, if it has one.
///
/// It has no inertia tensor, which only a step's own proxies need, and is still if it sleeps or has been told to.
pub fn proxy_of(body: BodyRef<'_>) -> BodyProxy {
    let (mut proxy, motion) = (BodyProxy::default(), body.world.motion(body.index));
    (proxy.key, proxy.pose, proxy.centre) = (body.id().to_bits(), motion.pose, motion.centre());
    let heading = body.world.course(body.index).map(|course| body.world.heading(course));
    let [linear, angular] = heading.unwrap_or([motion.linear, motion.angular]);
    (proxy.linear_velocity, proxy.angular_velocity) = (linear.widen(), angular.widen());
    proxy.inverse_mass = if body.world.is_dynamic(body.index) { 1.0 / body.mass() } else { 0.0 };
    proxy.still = body.world.place(body.index).is_none() || motion.lulled;
    proxy
}

/// Whether a dynamic body's island would sleep, if a partner that bears it did too.
pub fn is_ready_to_rest(world: &RigidWorld, body: BodyId) -> bool {
    let bodies = world.islands[world.bodies[body.index()].island].bodies;
    let is_moved = |member: u32| if bodies.len() == 1 { world.is_driven(member) } else { world.is_restless(member) };
    let is_ready = |member: u32| world.motion(member).still >= TIME_TO_SLEEP && !is_moved(member);
    world.place(body.index()).is_none() || bodies.iter(&world.bodies).all(is_ready)
}

/// Puts a dynamic body's island to sleep.
pub fn rest(world: &mut RigidWorld, body: BodyId) {
    world.lull(body.index());
}

/// The dynamic and kinematic bodies that are awake, in no set order.
pub fn awake_bodies(world: &RigidWorld) -> impl Iterator<Item = BodyRef<'_>> {
    world.awake_bodies().map(move |index| BodyRef { world, index })
}

/// Puts a dynamic body in a fluid, with a force and a torque for the next step. It wakes, but keeps its wait for sleep.
pub fn bathe(world: &mut RigidWorld, body: BodyId, medium: Medium, force: &Vector, torque: &Vector) {
    let index = body.index();
    if world.is_dynamic(index) {
        let Motion { still, lulled, .. } = *world.motion(index);
        world.immerse(index, &medium);
        world.load(index, force, torque);
        world.edit_motion(index, |motion| (motion.still, motion.lulled) = (still, lulled));
    }
}

/// Starts an awake body's wait for sleep again, unless something holds it and `even_if_held` is false.
pub fn keep_awake(world: &mut RigidWorld, body: BodyId, even_if_held: bool) {
    if world.place(body.index()).is_some() && (even_if_held || !world.is_held(body.index())) {
        world.edit_motion(body.index(), |motion| motion.still = motion.still.lesser(0.0));
    }
}

/// Removes a joint as if it had broken. The next step reports that.
pub fn give_way(world: &mut RigidWorld, joint: JointId) {
    if let Ok(bodies) = world.joint(joint).map(|joint| joint.bodies()) {
        world.report(EventKind::JointBroke { joint, bodies });
        world.remove_joint(joint).unwrap_or_default();
    }
}
