//! The contact of two balls, or of a ball and a plane.

use super::{Memory, Motion};
use crate::Properties;
use crate::chart::Survey;
use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Octet, Real, Task, Vec3};
use heft3d_sibling::internal::prefetch;
use std::f32::consts::TAU;

/// A contact is a spring of so many cycles in a substep, between balls and with the scenery, and of this damping ratio.
const CYCLES: [f32; 2] = [0.28, 0.5];
const DAMPING_RATIO: f32 = 4.0;
/// The fastest that an overlap is pushed out, and the slowest impact that bounces, in m/s.
const PUSH_OUT: f32 = 1.0;
const LEAST_BOUNCE: f32 = 1.0;
/// A solid ball's mass times the square of its radius, over its inertia.
const ROLL: f32 = 2.5;

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    WarmStart,
    Solve,
    /// Takes out the velocity with which overlaps were pushed apart.
    Relax,
    Bounce,
}

#[derive(Clone, Copy)]
pub struct Terms {
    /// The length of a substep, and the seconds of the step that have gone.
    pub h: f32,
    pub elapsed: f32,
    pub friction: f32,
    pub rolling_resistance: f32,
    pub restitution: f32,
}

impl Terms {
    pub fn new(properties: &Properties, survey: &Survey<'_>) -> Self {
        let [friction, rolling_resistance, restitution] =
            [properties.friction, properties.rolling_resistance, properties.restitution].map(|it| it as f32);
        Self {
            h: survey.seconds / survey.pace.substeps as f32,
            elapsed: 0.0,
            friction,
            rolling_resistance,
            restitution,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Contact<T> {
    /// From the first to the second.
    pub normal: Vec3<T>,
    gap: T,
    /// What resists a push, and a torque.
    mass: T,
    inertia: T,
    friction: T,
    /// The most torque for each unit of load.
    lever: T,
    /// That of the first, if it is scenery.
    velocity: Vec3<T>,
    /// The speed at which it should part if it was struck, and whether it has been.
    pub bounce: T,
    struck: T,
    /// The impulses of a substep on the second.
    pub push: T,
    pub grip: Vec3<T>,
    pub torque: Vec3<T>,
}
heft3d_math::columns!(Contact {
    normal,
    gap,
    mass,
    inertia,
    friction,
    lever,
    velocity,
    bounce,
    struck,
    push,
    grip,
    torque
});

/// Lanes past its length hold old contacts, and name the first ball. They are worked out and thrown away.
#[derive(Default)]
pub struct Block {
    pub contacts: Contact<Column>,
    pub balls: [[u32; BLOCK]; 2],
    /// What the second ball knows the first by.
    pub others: [u32; BLOCK],
    pub len: usize,
}

impl Contact<f32> {
    #[inline]
    pub fn new([a, b]: [Motion<f32>; 2], normal: Vec3, gap: f32, friction: f32, past: &Memory, terms: &Terms) -> Self {
        let yielding = |end: &Motion<f32>| ROLL * end.inverse_mass * end.inverse_radius * end.inverse_radius;
        let (approach, push) = (normal.dot(a.linear - b.linear), normal.dot(past.impulse));
        Self {
            normal,
            gap,
            mass: 1.0 / (a.inverse_mass + b.inverse_mass),
            inertia: 1.0 / (yielding(&a) + yielding(&b)),
            friction,
            lever: terms.rolling_resistance / (a.inverse_radius + b.inverse_radius),
            velocity: a.linear,
            bounce: if approach > LEAST_BOUNCE { approach * terms.restitution } else { 0.0 },
            struck: 0.0,
            push: push.greater(0.0),
            grip: past.impulse - normal * push,
            torque: past.torque,
        }
    }
}

/// Two balls, and the normal between them.
struct Couple<T> {
    a: Motion<T>,
    b: Motion<T>,
    normal: Vec3<T>,
}

impl<T: Real> Couple<T> {
    #[inline(always)]
    fn parting(&self) -> T {
        self.normal.dot(self.b.linear - self.a.linear)
    }

    #[inline(always)]
    fn slip(&self) -> Vec3<T> {
        let relative = self.b.linear - self.a.linear - (self.a.rolling + self.b.rolling).cross(self.normal);
        relative - self.normal * self.normal.dot(relative)
    }

    #[inline(always)]
    fn spin(&self) -> Vec3<T> {
        self.b.rolling * self.b.inverse_radius - self.a.rolling * self.a.inverse_radius
    }

    #[inline(always)]
    fn push(&mut self, impulse: Vec3<T>) {
        self.a.linear -= impulse * self.a.inverse_mass;
        self.b.linear += impulse * self.b.inverse_mass;
    }

    #[inline(always)]
    fn rub(&mut self, impulse: Vec3<T>) {
        let moment = self.normal.cross(impulse);
        self.push(impulse);
        self.a.rolling -= moment * self.a.inverse_mass.times(ROLL);
        self.b.rolling -= moment * self.b.inverse_mass.times(ROLL);
    }

    #[inline(always)]
    fn turn(&mut self, torque: Vec3<T>) {
        self.a.rolling -= torque * (self.a.inverse_mass.times(ROLL) * self.a.inverse_radius);
        self.b.rolling += torque * (self.b.inverse_mass.times(ROLL) * self.b.inverse_radius);
    }
}

#[inline(always)]
fn at_most<T: Real>(vector: Vec3<T>, most: T) -> Vec3<T> {
    vector * (most * vector.length().inverse_or_zero()).lesser(most.constant(1.0))
}

/// One pass over some blocks. With `WALLS`, the first of each couple is scenery.
pub struct Sweep<'a, const WALLS: bool> {
    pub blocks: &'a mut [Block],
    pub motions: &'a mut [Octet],
    pub travels: &'a [Octet],
    pub terms: &'a Terms,
    pub pass: Pass,
}

impl<const WALLS: bool> Sweep<'_, WALLS> {
    /// `gap` is as it is now.
    #[inline(always)]
    fn solve<L: Lanes>(&self, lanes: L, couple: &mut Couple<L::F>, gap: L::F, own: &mut Contact<Column>, at: usize) {
        let (zero, one, h) = (lanes.splat(0.0), lanes.splat(1.0), self.terms.h);
        let (mut target, mut softness) = (gap.greater(zero).times(-1.0 / h), zero);
        if self.pass == Pass::Solve {
            let phase = TAU * CYCLES[usize::from(WALLS)];
            let lag = 2.0 * DAMPING_RATIO + phase;
            target += gap.lesser(zero).times(-phase / (lag * h)).lesser(lanes.splat(PUSH_OUT));
            softness = L::F::select(gap.below(zero), lanes.splat(1.0 / (1.0 + phase * lag)), zero);
        }
        let (mass, old) = (own.mass.load(lanes, at), own.push.load(lanes, at));
        let push = ((old + (target - couple.parting()) * mass) * (one - softness)).greater(zero);
        couple.push(couple.normal * (push - old));
        own.push.store::<L>(at, push);
        own.struck.store::<L>(at, own.struck.load(lanes, at).greater(push));

        let old = own.torque.load(lanes, at);
        let torque = at_most(old - couple.spin() * own.inertia.load(lanes, at), push * own.lever.load(lanes, at));
        couple.turn(torque - old);
        own.torque.store::<L>(at, torque);

        let old = own.grip.load(lanes, at);
        let grip = at_most(old - couple.slip() * mass.times(1.0 / (1.0 + ROLL)), push * own.friction.load(lanes, at));
        couple.rub(grip - old);
        own.grip.store::<L>(at, grip);
    }
}

impl<const WALLS: bool> Task for Sweep<'_, WALLS> {
    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        let zero = lanes.splat(0.0);
        let mut rest = std::mem::take(&mut self.blocks);
        while let Some(Block { contacts: own, balls: [firsts, seconds], len, .. }) = rest.split_off_first_mut() {
            if self.pass != Pass::Bounce {
                prefetch(rest.get(1));
                for &ball in rest.first().map_or(&[][..], |next| next.balls[usize::from(WALLS)..].as_flattened()) {
                    prefetch(self.motions.get(ball as usize));
                    prefetch(self.travels.get(ball as usize));
                }
            }
            for at in (0..*len).step_by(L::WIDTH) {
                if self.pass == Pass::Bounce && L::F::bits(own.bounce.load(lanes, at).above(zero)) == 0 {
                    continue;
                }
                let (first, second) = (
                    |lane: usize| firsts[(at + lane) % BLOCK] as usize,
                    |lane: usize| seconds[(at + lane) % BLOCK] as usize,
                );
                let a = match WALLS {
                    true => Motion { linear: own.velocity.load(lanes, at), ..Motion::unpack([zero; 8]) },
                    false => Motion::unpack(lanes.gather(
                        #[inline(always)]
                        |lane| &self.motions[first(lane)],
                    )),
                };
                let b = Motion::unpack(lanes.gather(
                    #[inline(always)]
                    |lane| &self.motions[second(lane)],
                ));
                let mut couple = Couple { a, b, normal: own.normal.load(lanes, at) };
                match self.pass {
                    Pass::WarmStart => {
                        couple.rub(own.grip.load(lanes, at) + couple.normal * own.push.load(lanes, at));
                        couple.turn(own.torque.load(lanes, at));
                    }
                    Pass::Solve | Pass::Relax => {
                        let from = match WALLS {
                            true => a.linear * lanes.splat(self.terms.elapsed),
                            false => {
                                Motion::unpack(lanes.gather(
                                    #[inline(always)]
                                    |lane| &self.travels[first(lane)],
                                ))
                                .linear
                            }
                        };
                        let to = Motion::unpack(lanes.gather(
                            #[inline(always)]
                            |lane| &self.travels[second(lane)],
                        ))
                        .linear;
                        let gap = own.gap.load(lanes, at) + couple.normal.dot(to - from);
                        self.solve(lanes, &mut couple, gap, own, at);
                    }
                    Pass::Bounce => {
                        let bounce = own.bounce.load(lanes, at);
                        let push = ((bounce - couple.parting()) * own.mass.load(lanes, at)).greater(zero);
                        let is_due = bounce.above(zero) & own.struck.load(lanes, at).above(zero);
                        couple.push(couple.normal * L::F::select(is_due, push, zero));
                    }
                }
                let motions = &mut *self.motions;
                if !WALLS {
                    lanes.scatter(
                        couple.a.pack(),
                        #[inline(always)]
                        |lane, new| {
                            if at + lane < *len {
                                motions[first(lane)] = new
                            }
                        },
                    );
                }
                lanes.scatter(
                    couple.b.pack(),
                    #[inline(always)]
                    |lane, new| {
                        if at + lane < *len {
                            motions[second(lane)] = new
                        }
                    },
                );
            }
        }
    }
}
