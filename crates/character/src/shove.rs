//! What a character and dynamic bodies do to each other: it pushes them, weighs on them, and gives way to them.
//!
//! To the solver its body is a wall. These laws give that wall a mass and a strength.

use crate::character::Gait;
use crate::mover::{Role, flat};
use crate::turn::{Progress, Turn};
use crate::walk::{LIGHT, Walker};
use crate::{Contact, EventKind};
use heft3d_geometry::cast;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_rigid::internal::{self, lean, mobility};
use heft3d_rigid::{BodyId, BodyKind, BodyRef, ColliderId, RigidWorld};

/// The most bodies that it pushes at once.
const HANDS: usize = 2;
/// A pushed body is aimed faster than the character by what friction of this coefficient takes in a step.
const EXPECTED_FRICTION: f64 = 0.5;
/// It bears on its ground at no more than this speed, in m/s. So what is very light bears only part of its weight,
/// and is not shot out from under it.
const MOST_SINK: f64 = 4.0;
/// A dynamic ground that is slower than this, in m/s, is coming to rest.
const RESTING: f64 = 0.05;

/// What it does to a body: an impulse at once, and a force through the next step.
#[derive(Clone, Copy)]
pub struct Load {
    body: BodyId,
    point: Vector,
    impulse: Vector,
    force: Vector,
    wakes: bool,
}

impl Load {
    fn new(body: BodyId, point: Vector, force: Vector) -> Self {
        Self { body, point, impulse: Vector::zeros(), force, wakes: true }
    }

    pub fn apply(&self, rigid: &mut RigidWorld) {
        if self.wakes {
            wake(rigid, self.body);
        }
        lean(rigid, self.body, &self.point, &self.impulse, &self.force);
    }
}

fn dynamic(rigid: &RigidWorld, body: BodyId) -> Option<BodyRef<'_>> {
    rigid.body(body).ok().filter(|body| body.kind() == BodyKind::Dynamic && body.is_enabled())
}

fn wake(rigid: &mut RigidWorld, body: BodyId) {
    if dynamic(rigid, body).is_some() {
        let woken = rigid.body_mut(body).and_then(|mut body| body.wake());
        debug_assert!(woken.is_ok());
    }
}

/// Wakes a ground that it has left, which may have slept under its weight.
pub fn step_off(rigid: &mut RigidWorld, ground: Option<Contact>) {
    ground.into_iter().for_each(|ground| wake(rigid, ground.body));
}

/// The velocity of a conveyor's skin along the ground.
pub fn belt(rigid: &RigidWorld, ground: &Contact) -> Vector {
    rigid.collider(ground.collider).map_or(Vector::zeros(), |collider| internal::belt(collider, &ground.normal))
}

/// The recoil of a jump that gains speed at this `rate`, in m/s², through one step.
pub fn kick_off(walker: &Walker<'_>, ground: &Contact, rate: f64) -> Option<Load> {
    let (body, down) = (dynamic(walker.around.rigid, ground.body)?, walker.around.frame.rotation * -Vector::y());
    let force = down * (rate / (1.0 / walker.physique.mass + mobility(body, &ground.point, &down)));
    Some(Load::new(ground.body, ground.point, force))
}

/// Brings the bodies that stopped it up to its own speed, as far as its strength goes.
pub fn push(walker: &Walker<'_>, progress: &Progress, turn: &mut Turn) {
    let (rigid, frame) = (walker.around.rigid, &walker.around.frame);
    let (mut left, mut pushed) = (walker.physique.strength, [None; HANDS]);
    let wished = frame.rotation * progress.way / progress.seconds + turn.gait.ground_velocity;
    for touch in progress.touches.iter().filter(|touch| touch.source.role == Role::Dynamic) {
        let (id, ground) = (Some(touch.source.body), turn.gait.ground.map(|ground| ground.body));
        let hand = pushed.iter().position(Option::is_none).filter(|_| !pushed.contains(&id) && id != ground);
        let inward = flat(-touch.normal).try_normalize(0.1);
        let (Some(hand), Some(inward), Ok(body)) = (hand, inward, rigid.body(touch.source.body)) else { continue };
        // Straight ahead, and as near to the height of its centre as the character reaches, so that it slides before it tips.
        let centre = frame.rotation.inverse() * (body.centre_of_mass() - frame.translation.vector);
        let height = (centre.y - progress.at.y).within(0.0, 2.0 * walker.around.figure.middle.y);
        let from = frame.rotation * (progress.at + Vector::y() * height) + frame.translation.vector;
        let (point, direction) = (nearest_on(rigid, &walker.contact(touch), &from), frame.rotation * inward);
        let lag = (wished - body.velocity_at(point)).dot(&direction) / progress.seconds;
        let mass = 1.0 / mobility(body, &point, &direction);
        let needed = mass * (lag + EXPECTED_FRICTION * progress.gravity.norm());
        let force = needed.lesser(left);
        if force > 0.0 {
            // What it can bring up to speed, it does at once. An impulse would inch along what friction should hold.
            let sudden = if needed <= left { mass * lag.greater(0.0) } else { 0.0 };
            let impulse = direction * (sudden * progress.seconds);
            turn.loads.push(Load { impulse, ..Load::new(body.id(), point, direction * (force - sudden)) });
        }
        (left, pushed[hand]) = (left - force.greater(0.0), id);
    }
    turn.gait.stalled = pushed[0].is_some() && progress.at.dot(&progress.way) < 0.5 * progress.way.norm_squared();
}

/// Puts its weight on a dynamic ground.
///
/// A plain force would fling a light or a free one. So in each step a mass that falls at the character's `sink` speed
/// meets the ground without bouncing: one that is held up comes to bear the whole weight, and one that falls, none.
pub fn weigh(walker: &Walker<'_>, progress: &Progress, before: &Gait, turn: &mut Turn) {
    let (rigid, frame, gait) = (walker.around.rigid, &walker.around.frame, &mut turn.gait);
    (turn.pace, gait.sink) = (Vector::zeros(), 0.0);
    let Some((ground, Ok(body))) = gait.ground.map(|ground| (ground, rigid.body(ground.body))) else { return };
    let feet = frame.translation.vector + frame.rotation * progress.at;
    if progress.footing.is_some_and(|footing| footing.touch.source.role != Role::Character) {
        turn.pace = body.velocity_at(feet);
    }
    if body.kind() != BodyKind::Dynamic {
        return;
    }
    let same = before.ground.is_some_and(|before| before.body == ground.body);
    let idle = same && progress.way == Vector::zeros() && progress.at.norm() < RESTING * progress.seconds;
    turn.quiet = idle && turn.pace.norm() < RESTING;
    // Its body must never ram the ground, if that is stopped within the step.
    turn.pace -= ground.normal * turn.pace.dot(&ground.normal).lesser(0.0);
    if turn.quiet {
        turn.pace = Vector::zeros();
    }
    let Some(down) = (frame.rotation * progress.gravity).try_normalize(1e-9) else { return };
    let point = nearest_on(rigid, &ground, &feet);
    let (mass, mobility) = (walker.physique.mass, mobility(body, &point, &down));
    let (speed, kick) = (body.velocity_at(point).dot(&down), progress.gravity.norm() * progress.seconds);
    let sink = match progress.impact {
        Some(impact) => (frame.rotation * impact).dot(&down),
        None if same => before.sink,
        None => speed + (before.sink - before.ground_velocity.dot(&down)).within(0.0, mass * kick * mobility),
    };
    if idle && body.is_asleep() {
        gait.sink = sink;
        return;
    }
    let impulse = (sink + kick - speed).greater(0.0) / (1.0 / mass + mobility);
    gait.sink = speed + (impulse * mobility).lesser(MOST_SINK);
    turn.loads.push(Load { wakes: !idle, ..Load::new(ground.body, point, down * (impulse / progress.seconds)) });
}

/// The point of a contact's collider that is nearest to another. Where two flat faces meet, its own may be any corner.
fn nearest_on(rigid: &RigidWorld, contact: &Contact, to: &Vector) -> Vector {
    let nearest = rigid.collider(contact.collider).ok().and_then(|collider| {
        let pose = collider.pose();
        let near = collider
            .desc()
            .shape
            .closest_point(&(pose.rotation.inverse() * (to - pose.translation.vector)), f64::INFINITY);
        near.map(|near| near.transformed(&pose).points[0])
    });
    nearest.unwrap_or(contact.point)
}

/// Shares momentum with each body that would strike it in the next step, and has its own body retreat at that speed.
///
/// A heavy one is slowed here, or the solver would stop it dead. A light one is left for the solver to bounce.
pub fn give_way(walker: &mut Walker<'_>, progress: &mut Progress, turn: &mut Turn) {
    let (rigid, frame, mass) = (walker.around.rigid, walker.around.frame, walker.physique.mass);
    let (mut struck, mut hardest) = (false, rigid.settings().bounce_threshold);
    for collider in walker.around.dynamic_colliders() {
        let Some((contact, body, gap)) = oncoming(walker, progress, turn, collider) else { continue };
        let Some(away) = flat(frame.rotation.inverse() * contact.normal).try_normalize(0.5) else { continue };
        let direction = frame.rotation * away;
        let closing = (body.velocity_at(contact.point) - turn.pace).dot(&direction) - progress.drift.dot(&away);
        struck = true;
        let is_shared = turn.loads.iter().any(|load| load.body == contact.body && load.impulse.dot(&direction) < 0.0);
        if is_shared || closing * progress.seconds <= (gap - walker.physique.skin).greater(0.0) {
            continue;
        }
        let mobility = mobility(body, &contact.point, &direction);
        let impulse = closing / (1.0 / mass + mobility);
        progress.drift += away * (impulse / mass);
        if LIGHT * mass * mobility < 1.0 {
            turn.loads.push(Load {
                impulse: direction * -impulse,
                ..Load::new(contact.body, contact.point, Vector::zeros())
            });
        }
        if closing > hardest {
            (turn.events[2], hardest) = (Some(EventKind::Struck { contact, speed: closing }), closing);
        }
    }
    if struck {
        // With its back to a wall, it stays a wall itself.
        walker.around.heeds = |role| matches!(role, Role::Fixed | Role::Kinematic);
        let floor = progress.footing.map_or(Vector::y(), |footing| footing.touch.normal);
        let (end, _) = walker.press_on(progress.at, flat(progress.drift) * progress.seconds, floor);
        let retreat = flat(end - progress.at) / progress.seconds;
        progress.drift = retreat + Vector::y() * progress.drift.y;
        (turn.pace, turn.quiet) = (turn.pace + frame.rotation * retreat, false);
    }
}

/// Where a collider would meet its body in the next step if that only kept up with the ground, and the gap there now.
fn oncoming<'a>(
    walker: &Walker<'a>,
    progress: &Progress,
    turn: &Turn,
    id: ColliderId,
) -> Option<(Contact, BodyRef<'a>, f64)> {
    let (rigid, figure) = (walker.around.rigid, &walker.around.figure);
    let collider = rigid.collider(id).ok().filter(|collider| collider.desc().one_way.is_none())?;
    let is_ground = turn.gait.ground.is_some_and(|ground| ground.body == collider.body());
    let body = dynamic(rigid, collider.body()).filter(|body| !body.is_asleep() && !is_ground)?;
    let (pose, middle) = (collider.pose(), walker.around.frame * Pose::from(progress.at + figure.middle));
    let velocity = body.velocity_at(middle.translation.vector) - turn.pace;
    let (way, reach) =
        ((pose.rotation.inverse() * -velocity).try_normalize(RESTING)?, velocity.norm() * progress.seconds);
    let hit = cast(&collider.desc().shape, &figure.shape, &pose.inv_mul(&middle), &way, reach + walker.physique.skin)?;
    let (point, normal) = (pose.rotation * hit.point + pose.translation.vector, pose.rotation * hit.normal);
    let contact = Contact { body: body.id(), collider: id, part: hit.part, point, normal };
    Some((contact, body, -hit.distance * hit.normal.dot(&way)))
}
