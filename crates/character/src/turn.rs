//! One character's move in one step. It reads the world and changes nothing.

use crate::character::{Character, Gait};
use crate::footing::{Footing, Perch};
use crate::limits::MAX_SPEED;
use crate::mover::{Memory, Role, SLACK, Touch, flat, nearest_allowed};
use crate::shove::{self, Load};
use crate::swim::{SUBMERGED, Wetness};
use crate::walk::{Touches, Walker};
use crate::{Characters, EventKind};
use heft3d_math::check::MAX_COORDINATE;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, rotation_about, spin_of, unit};
use heft3d_rigid::RigidWorld;
use smallvec::SmallVec;

/// A shorter move than this, in metres, is rounding. It is dropped, so that one at rest keeps its bits and sleeps.
const STILL: f64 = 1e-7;
/// It goes on pushing what is within this share of a step's walk.
const ARM: f64 = 0.25;
/// What faces down more squarely than this cosine is a ceiling.
const CEILING_COSINE: f64 = 0.5;

pub struct Turn {
    pub index: u32,
    pub from: Pose,
    /// The pose that its ground had before the bodies moved.
    ground_from: Option<Pose>,
    pub to: Pose,
    pub wetness: Option<Wetness>,
    pub gait: Gait,
    /// The velocity that its body is to have in the next rigid step.
    pub pace: Vector,
    /// Whether it only followed a ground that is coming to rest.
    pub quiet: bool,
    pub loads: SmallVec<[Load; 4]>,
    /// Its leaving the ground, its landing, and the hardest blow that it is about to take.
    pub events: [Option<EventKind>; 3],
}

/// A character's motion while it is worked out, in its own frame: y is up, and the origin is where its feet began.
pub struct Progress {
    pub seconds: f64,
    pub gravity: Vector,
    pub at: Vector,
    pub stride: Vector,
    pub drift: Vector,
    pub footing: Option<Footing>,
    /// What stopped it.
    pub touches: Touches,
    /// The level way that it tried to walk.
    pub way: Vector,
    /// Its velocity as it landed, if it did.
    pub impact: Option<Vector>,
}

impl Turn {
    pub fn new(index: u32, from: Pose, ground_from: Option<Pose>) -> Self {
        let (gait, pace, quiet, loads, events) = Default::default();
        Self { index, from, ground_from, to: from, wetness: None, gait, pace, quiet, loads, events }
    }

    pub fn work_out(&mut self, rigid: &RigidWorld, characters: &Characters, memory: &mut Memory) {
        let (character, seconds) = (&characters.all[self.index], 1.0 / rigid.settings().rate);
        self.gait = character.gait;
        self.ride(rigid, characters, memory);
        let mut walker = Walker::new(rigid, characters, character, self.to, memory);
        let (mut progress, shift, belt) = self.set_out(&walker, seconds);
        walker.expect(&((progress.stride + progress.drift + belt) * seconds + shift));
        (progress.at, self.gait.squeezed) = walker.escape(&(progress.drift * seconds));
        let jumped = self.jump(&walker, &mut progress);
        let (stood, lifted) =
            (self.gait.ground.is_some(), progress.drift.y.greater(shift.y).greater(progress.gravity.y));
        if stood && !jumped && lifted <= SLACK {
            self.walk(&mut walker, &mut progress, &(shift + belt * seconds));
        } else {
            self.fly(&mut walker, &mut progress, &shift);
        }
        self.note_ground(&walker, &mut progress, character, jumped);
        shove::push(&walker, &progress, self);
        shove::weigh(&walker, &progress, &character.gait, self);
        shove::give_way(&mut walker, &mut progress, self);
        self.finish(&walker, &progress);
    }

    /// Follows the ground. What rides on that has moved too, so only what is fixed can stop this.
    fn ride(&mut self, rigid: &RigidWorld, characters: &Characters, memory: &mut Memory) {
        let ground = self.gait.ground.and_then(|ground| rigid.body(ground.body).ok());
        self.gait.ground_velocity = Vector::zeros();
        let Some((now, before)) = ground.map(|ground| ground.pose()).zip(self.ground_from) else { return };
        if now == before {
            return;
        }
        let (feet, back) = (self.from.translation.vector, self.from.rotation.inverse());
        let mut way = now.translation.vector - before.translation.vector;
        if now.rotation != before.rotation {
            let (turn, arm) = (now.rotation * before.rotation.inverse(), feet - before.translation.vector);
            way += turn * arm - arm;
            self.to.rotation *= rotation_about(Vector::y(), (back * spin_of(&turn)).y);
        }
        self.gait.ground_velocity = capped(way * rigid.settings().rate);
        let mut walker = Walker::new(rigid, characters, &characters.all[self.index], self.from, memory);
        walker.around.heeds = |role| role == Role::Fixed;
        self.to.translation.vector += self.from.rotation * walker.around.slide(Vector::zeros(), back * way, SLACK);
        self.to = unit(self.to);
    }

    /// Takes up the wish. It gives the displacement that was asked for, and the velocity of a conveyor underfoot.
    fn set_out(&mut self, walker: &Walker<'_>, seconds: f64) -> (Progress, Vector, Vector) {
        let (physique, gait, rigid) = (walker.physique, &mut self.gait, walker.around.rigid);
        let back = self.to.rotation.inverse();
        let rate = if gait.ground.is_some() { physique.acceleration } else { physique.air_acceleration };
        let middle = self.to.translation.vector + self.to.rotation * walker.around.figure.middle;
        let belt = gait.ground.map_or(Vector::zeros(), |ground| shove::belt(rigid, &ground));
        gait.ground_velocity += belt;
        let (wish, is_grounded) = (back * gait.wish, gait.ground.is_some());
        let water = self.wetness.map(|it| (it, back * (it.flow - gait.ground_velocity)));
        let aim = water.map_or(flat(wish), |(it, flow)| it.stride(physique, wish, flow, is_grounded));
        let mut progress = Progress {
            seconds,
            gravity: back * rigid.gravity_at(middle) * physique.gravity_scale,
            at: Vector::zeros(),
            stride: approach(flat(back * gait.stride), aim, rate * seconds),
            drift: back * gait.drift,
            footing: None,
            touches: Touches::new(),
            way: Vector::zeros(),
            impact: None,
        };
        water.into_iter().for_each(|(it, flow)| it.bear(physique, &mut progress, wish, flow, is_grounded));
        gait.immersion = self.wetness.map_or(0.0, |it| it.share);
        (progress, back * std::mem::take(&mut gait.shift), back * belt)
    }

    /// Tells whether it made a jump that was waiting.
    fn jump(&mut self, walker: &Walker<'_>, progress: &mut Progress) -> bool {
        let gait = &mut self.gait;
        let is_treading =
            walker.physique.swims_at(gait.immersion) && gait.immersion < SUBMERGED && progress.drift.y < 1.0;
        let able = gait.ground.is_some() || is_treading || gait.grace > 0.5 * progress.seconds;
        gait.grace = if gait.ground.is_some() { walker.physique.coyote_time } else { gait.grace - progress.seconds };
        gait.grace = gait.grace.greater(0.0);
        let Some([speed, left]) = gait.jump.take() else { return false };
        if !able {
            gait.jump = Some([speed, left - progress.seconds]).filter(|_| left > 0.5 * progress.seconds);
            return false;
        }
        (progress.drift.y, gait.grace) = (progress.drift.y.greater(0.0) + speed, 0.0);
        self.loads.extend(gait.ground.and_then(|ground| shove::kick_off(walker, &ground, speed / progress.seconds)));
        true
    }

    fn walk(&mut self, walker: &mut Walker<'_>, progress: &mut Progress, shift: &Vector) {
        let floor = self.gait.ground.map_or(Vector::y(), |ground| self.to.rotation.inverse() * ground.normal);
        progress.way = flat((progress.stride + progress.drift) * progress.seconds + shift);
        let end = walker.walk(progress.at, progress.way, floor, self.gait.foothold, self.gait.stalled);
        (progress.at, progress.footing, progress.touches) = (end.at, end.footing, end.touches);
        if progress.touches.is_empty() && self.gait.wall.is_some() {
            // It keeps its hands on what it was pushing, so that friction does not stop that every other step.
            let ahead = walker.around.cast(&progress.at, &(progress.way * ARM), SLACK).map(|(_, touch)| touch);
            progress
                .touches
                .extend(ahead.filter(|it| it.source.role == Role::Dynamic && !walker.can_walk_on(&it.normal)));
        }
        let free = flat(nearest_allowed(flat(progress.drift), &normals(&progress.touches)));
        progress.drift = approach(free, Vector::zeros(), walker.physique.skid_deceleration * progress.seconds);
    }

    /// The walk is kept level and apart from the fall, so that pressing against a steep slope never climbs it.
    fn fly(&mut self, walker: &mut Walker<'_>, progress: &mut Progress, shift: &Vector) {
        let Progress { seconds, gravity, .. } = *progress;
        progress.way = flat(progress.stride * seconds + shift);
        (progress.at, progress.touches) = walker.press_on(progress.at, progress.way, Vector::y());
        if let Some(lift) = walker.overtaken_by().filter(|&lift| lift > progress.drift.y) {
            progress.drift.y = progress.drift.y.lesser(0.0).lesser(lift);
        }
        let mut way = (progress.drift + gravity * (0.5 * seconds)) * seconds + Vector::y() * shift.y;
        let perch = if way.y <= 0.0 { Perch::AboveGround } else { Perch::Never };
        let end = walker.spend(progress.at, &mut way, perch);
        progress.drift = capped(nearest_allowed(progress.drift + gravity * seconds, &normals(&end.touches)));
        progress.touches.extend(end.touches.into_iter().take(progress.touches.inline_size() - progress.touches.len()));
        (progress.at, progress.footing) = (end.at, end.footing);
        progress.impact = end.footing.map(|_| progress.drift);
        if let Some(footing) = end.footing.filter(|_| flat(way) != Vector::zeros()) {
            // Without the rest of its way, it would fall behind a train on which it lands.
            let on = walker.walk(end.at, flat(way), footing.touch.normal, footing.height - end.at.y, false);
            if on.footing.is_some() {
                (progress.at, progress.footing) = (on.at, on.footing);
            }
        }
    }

    /// Passes its drift between the world's frame and the ground's, as it leaves that or lands.
    fn note_ground(&mut self, walker: &Walker<'_>, progress: &mut Progress, before: &Character, jumped: bool) {
        let (gait, back) = (&mut self.gait, self.to.rotation.inverse());
        let left = before.gait.ground.is_some() && (progress.footing.is_none() || progress.impact.is_some());
        if left {
            progress.drift = capped(progress.drift + back * std::mem::take(&mut gait.ground_velocity));
        }
        self.events[0] = if jumped { Some(EventKind::Jumped) } else { left.then_some(EventKind::LeftGround) };
        gait.ground = progress.footing.map(|footing| walker.contact(&footing.touch));
        gait.foothold = progress.footing.map_or(0.0, |footing| footing.height - progress.at.y);
        if let (Some(ground), Some(_)) = (gait.ground, progress.impact) {
            let rigid = walker.around.rigid;
            let carried = rigid.body(ground.body).map_or(Vector::zeros(), |body| body.velocity_at(ground.point));
            gait.ground_velocity = capped(carried + shove::belt(rigid, &ground));
            let relative = progress.drift - back * gait.ground_velocity;
            let speed = (-relative.dot(&(back * ground.normal))).greater(0.0);
            self.events[1] = Some(EventKind::Landed { contact: ground, speed });
            // A platform takes it along at once, so it skids by no more than it brought.
            let [brought, relative] = [progress.drift, relative].map(flat);
            progress.drift = if relative.norm_squared() < brought.norm_squared() { relative } else { brought };
        }
    }

    fn finish(&mut self, walker: &Walker<'_>, progress: &Progress) {
        let (gait, rotation) = (&mut self.gait, self.to.rotation);
        let touching =
            |test: fn(&Touch) -> bool| progress.touches.iter().find(|it| test(it)).map(|it| walker.contact(it));
        gait.ceiling = touching(|touch| touch.normal.y < -CEILING_COSINE);
        gait.wall = touching(|touch| touch.normal.y >= -CEILING_COSINE);
        (gait.stride, gait.drift) = (rotation * progress.stride, capped(rotation * progress.drift));
        if progress.at.norm_squared() > STILL * STILL {
            self.to.translation.vector += rotation * progress.at;
        }
        let feet = &mut self.to.translation.vector;
        *feet = feet.map(|coordinate| coordinate.within(-MAX_COORDINATE, MAX_COORDINATE));
        gait.velocity = (*feet - self.from.translation.vector) / progress.seconds;
    }
}

fn normals(touches: &Touches) -> SmallVec<[(Vector, f64); 8]> {
    touches.iter().map(|touch| (touch.normal, 0.0)).collect()
}

fn capped(velocity: Vector) -> Vector {
    velocity.map(|part| part.within(-MAX_SPEED, MAX_SPEED))
}

/// `from`, moved towards `to` by at most `most`.
fn approach(from: Vector, to: Vector, most: f64) -> Vector {
    let distance = (to - from).norm();
    if distance <= most { to } else { from + (to - from) * (most / distance) }
}
