//! What a step reports.

use crate::RigidWorld;
use crate::id::{BodyId, ColliderId, JointId};
use crate::solver::Alert;
use heft3d_materials::MaterialId;
use heft3d_math::{Pose, Vector};
use heft3d_state::{Digest, Hasher, Record};

/// Something that happened to bodies. A step's events are in the order in which they happened.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Event {
    /// The steps that the world had taken when it was reported. What a command causes is reported by the next step.
    pub step: u64,
    /// What happened.
    pub kind: EventKind,
}

/// What happened. Each beginning has one end, which removal or disabling also brings; sleep does not.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum EventKind {
    /// Two colliders met, and one of them [reports contacts](crate::ColliderDesc::report_contacts).
    ContactBegan(Touch, Impact),
    /// Two colliders whose contact was reported have parted.
    ContactEnded(Touch),
    /// The second collider came to overlap the first, a [sensor](crate::ColliderDesc::sensor).
    SensorEntered(Touch),
    /// The second collider left the first, a sensor.
    SensorExited(Touch),
    /// A body fell asleep.
    Slept(BodyId),
    /// A body woke.
    Woke(BodyId),
    /// Two colliders struck faster than the [threshold](crate::ColliderDesc::hit_threshold) of one, touching before or
    /// not.
    Hit(Touch, Impact),
    /// A body that [reports its moves](crate::Behaviour::report_moves) came to this pose.
    Moved(BodyId, Pose),
    /// A body would have gone [out of bounds](crate::limits::MAX_COORDINATE), or its numbers were not finite. It has
    /// been stopped at its last good pose, and disabled.
    SetAside(BodyId),
    /// A joint bore more than it [can](crate::JointDesc::breaks_past), and has been removed.
    #[non_exhaustive]
    JointBroke {
        /// The id that it had.
        joint: JointId,
        /// Its ends. `None` is the world.
        bodies: [Option<BodyId>; 2],
    },
}

/// Two colliders and their bodies. At the end of a touch, either may have been removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Record)]
#[model]
#[non_exhaustive]
pub struct Touch {
    /// The colliders.
    pub colliders: [ColliderId; 2],
    /// The body of each.
    pub bodies: [BodyId; 2],
    /// Each collider's user data.
    pub collider_data: [u64; 2],
    /// Each body's user data.
    pub body_data: [u64; 2],
}

/// How two colliders met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// The middle of the patch that was pressed hardest, in the world.
    pub point: Vector,
    /// Its unit normal, from the first collider to the second.
    pub normal: Vector,
    /// How fast they were closing there as the step began, in m/s.
    pub speed: f64,
    /// All that pushed them apart in the step, in N s.
    pub impulse: f64,
    /// What each is made of there.
    pub materials: [MaterialId; 2],
}

impl Digest for Impact {
    fn feed(&self, hasher: &mut Hasher) {
        let Self { point, normal, speed, impulse, materials } = *self;
        (([point, normal], [speed, impulse]), materials.map(|material| material.0)).feed(hasher);
    }
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        let (tag, ids) = match self.kind {
            EventKind::ContactBegan(touch, _) => (0_u8, touch.colliders.map(ColliderId::to_bits)),
            EventKind::ContactEnded(touch) => (1, touch.colliders.map(ColliderId::to_bits)),
            EventKind::SensorEntered(touch) => (2, touch.colliders.map(ColliderId::to_bits)),
            EventKind::SensorExited(touch) => (3, touch.colliders.map(ColliderId::to_bits)),
            EventKind::Slept(body) => (4, [body.to_bits(), 0]),
            EventKind::Woke(body) => (5, [body.to_bits(), 0]),
            EventKind::Hit(touch, _) => (6, touch.colliders.map(ColliderId::to_bits)),
            EventKind::Moved(body, _) => (7, [body.to_bits(), 0]),
            EventKind::SetAside(body) => (8, [body.to_bits(), 0]),
            EventKind::JointBroke { joint, .. } => (9, [joint.to_bits(), 0]),
        };
        (tag, ids).digest()
    }
}

impl RigidWorld {
    /// The events of the last step. There are none after a rewind or a load.
    pub fn events(&self) -> &[Event] {
        self.events.delivered()
    }

    pub(crate) fn report(&mut self, kind: EventKind) {
        self.events.push(Event { step: self.steps + 1, kind });
    }

    /// Reports the bodies that moved, and lists those that are lost.
    pub(crate) fn report_moves(&mut self, noted: &mut Vec<u32>) {
        noted.clear();
        noted.extend(self.groups.iter().flat_map(|group| group.alerted(Alert::Noted)));
        noted.sort_unstable();
        noted.retain(|&body| {
            let (lost, pose) = (self.motion(body).lost, self.motion(body).pose);
            if !lost {
                self.report(EventKind::Moved(self.body_id(body), pose));
            }
            lost
        });
    }

    pub(crate) fn set_aside(&mut self, lost: &[u32]) {
        for &body in lost {
            self.recast(body, self.bodies[body].given, false);
            self.report(EventKind::SetAside(self.body_id(body)));
        }
    }

    /// Reports the same of each body in an island.
    pub(crate) fn report_island(&mut self, island: u32, kind: fn(BodyId) -> EventKind) {
        let mut bodies = self.islands[island].bodies.walk();
        while let Some(body) = bodies.next(&self.bodies) {
            self.report(kind(self.body_id(body)));
        }
    }
}

#[test]
fn a_body_that_goes_non_finite_is_set_aside_and_what_it_lay_on_is_unharmed() -> Result<(), crate::Error> {
    use crate::{BodyDesc, Shape};
    let mut world = RigidWorld::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    let mut cube = |y: f64| world.add_body(BodyDesc::dynamic().at([0.0, y, 0.0]).collider(Shape::cube(1.0)));
    let (sound, broken) = (cube(0.5)?, cube(1.5)?);
    world.step();
    // No call can do this.
    world.edit_motion(broken.index(), |motion| motion.inertia.frame.w = f32::NAN);
    world.step();
    assert!(world.events().iter().any(|event| event.kind == EventKind::SetAside(broken)));
    (0..60).for_each(|_| world.step());
    assert!((world.body(broken)?.position().y - 1.5).abs() < 0.01);
    assert!(world.body(sound)?.is_asleep() && (world.body(sound)?.position().y - 0.5).abs() < 0.01);
    Ok(())
}
