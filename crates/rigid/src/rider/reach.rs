//! What riders need of a world beyond its public calls. Ids must be live, and numbers in range.

use crate::body::Stride;
use crate::limits::{MAX_COORDINATE, MAX_SPEED, MAX_SPIN};
use crate::{BodyId, BodyRef, ColliderId, ColliderRef, JointDesc, JointId, JointRef, Query, RigidWorld};
use heft3d_materials::Interface;
use heft3d_materials::internal::{Side, interface};
use heft3d_math::lanes::{Quat, Vec3};
use heft3d_math::{Pose, Vector, check, spin_of, unit};
use heft3d_spatial::Aabb;

/// Offers `visit`, in no set order, the solid colliders that the filters let `own` meet and that are in a box or may
/// enter it in the next step. Neither body need be dynamic.
pub fn colliders_met<'a>(
    world: &'a RigidWorld,
    own: ColliderId,
    bounds: &[Vector; 2],
    mut visit: impl FnMut(ColliderRef<'a>),
) {
    let (own, rounded) = (ColliderRef { world, index: own.index() }, Aabb::around(&bounds[0], &bounds[1]));
    world.colliders_near(bounds, |index| {
        if would_meet(own, ColliderRef { world, index }) && world.footprints[index].fat.0.overlaps(&rounded) {
            visit(ColliderRef { world, index });
        }
    });
}

/// Whether `other` is solid, and the filters let `own` meet it. Neither body need be dynamic.
#[inline]
pub fn would_meet(ColliderRef { world, index }: ColliderRef<'_>, other: ColliderRef<'_>) -> bool {
    let (own, other) = (&world.colliders[index], &world.colliders[other.index]);
    other.body != own.body
        && !other.desc.sensor
        && world.rules.allow(&own.desc, &other.desc)
        && world.bodies[own.body].excluded().binary_search(&other.body).is_err()
        && !world.joint_parts([own.body, other.body])
}

/// The world that a question is about.
pub fn world_of<'a>(query: &Query<'a>) -> &'a RigidWorld {
    query.world
}

/// Puts a kinematic body at `to` with a velocity, and has it drawn as having come from `from` in the last step.
///
/// A `quiet` move lets what touches it go on falling asleep.
pub fn glide(world: &mut RigidWorld, body: BodyId, [from, to]: [&Pose; 2], velocity: &Vector, quiet: bool) {
    let body = body.index();
    if quiet && world.motion(body).pose != *to {
        world.wake_body(body);
        world.edit_motion(body, |motion| motion.jump_to(*to));
        world.refit(body);
    }
    world.teleport(body, *to);
    world.change_velocity(body, Vec3::narrow(velocity), Vec3::ZERO);
    if from != to {
        let mut stride =
            Stride { shift: Vec3::narrow(&(to.translation.vector - from.translation.vector)), ..Stride::default() };
        if from.rotation != to.rotation {
            let turn = to.rotation * from.rotation.inverse();
            (stride.turn, stride.whirl) = (Quat::narrow(&turn), Vec3::narrow(&spin_of(&turn)));
        }
        world.edit_motion(body, |motion| motion.stride = stride);
        world.report_leap(body);
    }
}

/// Gives an awake body the pose, the velocity and the spin with which the last step should have left it. Its wait for
/// sleep goes on. One that would be out of bounds is left.
pub fn put_right(world: &mut RigidWorld, body: BodyId, pose: &Pose, [linear, angular]: [Vector; 2]) {
    let (body, pose) = (body.index(), unit(*pose));
    let fits = check::pose(["position", "rotation"], &pose, MAX_COORDINATE).is_ok()
        && linear.norm() <= MAX_SPEED
        && angular.norm() <= MAX_SPIN;
    if fits {
        let allowed = world.allowed(body, Vec3::narrow(&linear), Vec3::narrow(&angular));
        world.edit_motion(body, |motion| {
            let (old, from, Stride { shift, turn, whirl }) = (motion.pose.rotation, motion.centre(), motion.stride);
            motion.count_way_to(&pose);
            motion.go_to(pose);
            let further = pose.rotation * old.inverse();
            motion.stride = Stride {
                shift: shift + Vec3::narrow(&(motion.centre() - from)),
                turn: Quat::narrow(&(further * turn.widen())),
                whirl: whirl + Vec3::narrow(&spin_of(&further)),
            };
            (motion.linear, motion.angular) = allowed;
        });
        world.refit(body);
    }
}

/// `RigidWorld::update_joint` without a command, which would allocate. A change that would be refused is not made.
pub fn retune(world: &mut RigidWorld, joint: JointId, change: impl FnOnce(JointDesc) -> JointDesc) {
    let desc = change(JointRef { world, index: joint.index() }.desc());
    if world.check_new_desc(joint, &desc).is_ok() {
        world.relink();
        world.replace_joint(joint.index(), &desc);
    }
}

/// How a surface, with its material if that is at hand, meets a part of a collider.
#[inline]
pub fn meeting(side: Side<'_>, collider: ColliderRef<'_>, part: Option<u32>) -> Interface {
    interface(&collider.world.rules.measured, [side, collider.desc().side(part)])
}

/// Gives an awake body an impulse at a point, and a force there for the next step that does not keep it from sleeping.
pub fn lean(world: &mut RigidWorld, body: BodyId, point: &Vector, impulse: &Vector, force: &Vector) {
    let index = body.index();
    if !(BodyRef { world, index }).is_asleep() {
        let arm = point - world.motion(index).centre();
        world.kick(index, impulse, &arm.cross(impulse));
        let still = world.motion(index).still;
        world.load(index, force, &arm.cross(force));
        world.edit_motion(index, |motion| motion.still = still);
    }
}

/// Puts an awake body's island to sleep, if each body in that is ready for it by the usual rule or passes `is_calm`.
pub fn settle(world: &mut RigidWorld, body: BodyId, is_calm: impl Fn(BodyId) -> bool) {
    let is_ready = |member: u32| {
        let motion = world.motion(member);
        motion.habits.can_sleep
            && (motion.still >= crate::tuning::TIME_TO_SLEEP || is_calm(world.body_id(member)))
            && !world.is_restless(member)
    };
    if world.settings.sleep
        && world.is_dynamic(body.index())
        && world.islands[world.bodies[body.index()].island].bodies.iter(&world.bodies).all(is_ready)
    {
        world.lull(body.index());
    }
}

/// The speed in m/s that a point of a free body gains along a unit direction for each N s there; zero unless it is
/// dynamic.
pub fn mobility(body: BodyRef<'_>, point: &Vector, direction: &Vector) -> f64 {
    if !body.world.is_dynamic(body.index) {
        return 0.0;
    }
    let motion = body.world.motion(body.index);
    let lever =
        (motion.pose.rotation * motion.inertia.frame.widen()).inverse() * (point - motion.centre()).cross(direction);
    1.0 / f64::from(motion.inertia.mass) + lever.component_div(&motion.inertia.moments.widen()).dot(&lever)
}

/// The velocity of a conveyor's skin in the world, across a unit `normal`.
pub fn belt(collider: ColliderRef<'_>, normal: &Vector) -> Vector {
    let own = collider.desc().conveyor;
    if own == Vector::zeros() {
        return Vector::zeros();
    }
    let velocity = collider.pose().rotation * own;
    velocity - normal * normal.dot(&velocity)
}
