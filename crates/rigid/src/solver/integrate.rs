//! The passes over bodies: forces, the gyroscopic turn, and positions.

use super::ambient::{Ambient, Bridle};
use super::dynamics::{Mobility, Progress, Screw};
use super::sweep::{BodyCursor, BodyKernel};
use crate::body::Motion;
use crate::limits::{MAX_SPEED, MAX_SPIN};
use heft3d_math::columns;
use heft3d_math::lanes::{Column, Columns, Lanes, Quat, Real, Sym3, Vec3};

/// A body's own part in a step.
#[derive(Clone, Copy, Default)]
pub struct Flight<T> {
    /// The velocity that gravity, forces and the flow add in a substep.
    push: Screw<T>,
    /// The share of its speed that drag leaves it after a substep.
    keep: T,
    spin: Spin<T>,
    bridle: Bridle<T>,
    /// At the start of the step.
    rotation: Quat<T>,
    /// Since the start of the step.
    pub turn: Quat<T>,
    pub travel: Screw<T>,
    /// After the last substep.
    pub velocity: Screw<T>,
    /// Zero, unless that velocity came out not finite and was replaced.
    pub fault: T,
}
columns!(Flight { push, keep, spin, bridle, rotation, turn, travel, velocity, fault });

/// What changes a body's spin with no torque from outside.
#[derive(Clone, Copy, Default)]
struct Spin<T> {
    /// Above zero if anything does: unequal moments, or drag.
    uneven: T,
    /// From principal axes to the world, at the start of the step.
    principal: Quat<T>,
    /// Euler's equations in principal axes are ω̇₁ = e₁ ω₂ ω₃, and so on round. These are the e.
    euler: Vec3<T>,
    /// The share that drag leaves about each principal axis after a substep.
    keep: Vec3<T>,
}
columns!(Spin { uneven, principal, euler, keep });

/// The parts of a [`Motion`] that a step starts from.
#[derive(Clone, Copy, Default)]
struct Start<T> {
    velocity: Screw<T>,
    load: Screw<T>,
    rotation: Quat<T>,
    frame: Quat<T>,
    mass: T,
    moments: Vec3<T>,
    added: [T; 2],
    drag: [T; 2],
    flow: Vec3<T>,
}
columns!(Start { velocity, load, rotation, frame, mass, moments, added, drag, flow });

impl Start<f32> {
    #[inline(always)]
    fn of(motion: &Motion) -> Self {
        let Motion { inertia, fluid, .. } = motion;
        Self {
            velocity: Screw { linear: motion.linear, angular: motion.angular },
            load: Screw { linear: motion.force, angular: motion.torque },
            rotation: Quat::narrow(&motion.pose.rotation),
            frame: inertia.frame,
            mass: inertia.mass,
            moments: inertia.moments,
            added: [fluid.added_mass, fluid.added_inertia],
            drag: [fluid.drag, fluid.angular_drag],
            flow: fluid.flow,
        }
    }
}

#[inline(always)]
fn inverses<T: Real>(v: Vec3<T>) -> Vec3<T> {
    Vec3::new(v.x.inverse_or_zero(), v.y.inverse_or_zero(), v.z.inverse_or_zero())
}

/// `v` with each component within `±limit`, and zero where it is NaN.
#[inline(always)]
fn held<T: Real>(v: Vec3<T>, limit: f64) -> Vec3<T> {
    #[inline(always)]
    fn one<T: Real>(x: T, limit: f64) -> T {
        let limit = x.constant(limit as f32);
        T::select(x.below(x.zero()), x.greater(-limit), x.greater(x.zero()).lesser(limit))
    }
    Vec3::new(one(v.x, limit), one(v.y, limit), one(v.z, limit))
}

/// Loads the bodies, and gives them the first substep's forces.
pub struct Launch<'a> {
    pub motions: &'a [Motion],
    /// One for each motion, or none.
    pub ambients: &'a [Ambient],
    pub jointed: bool,
}

impl BodyKernel<Flight<Column>> for Launch<'_> {
    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: BodyCursor<'_, L>, block: &mut Flight<Column>) {
        let BodyCursor { lanes, at, step, bodies, .. } = cursor;
        let mut columns = Start::<Column>::default();
        for (lane, motion) in self.motions[cursor.first..].iter().take(L::WIDTH).enumerate() {
            columns.set(lane, Start::of(motion));
        }
        let start = columns.load(lanes, 0);
        let (h, one) = (lanes.splat(step.h), lanes.splat(1.0));
        let mut ambient = Ambient::plain(step.gravity.spread(h));
        if !self.ambients.is_empty() {
            let mut columns = Ambient::<Column>::default();
            for (lane, &ambient) in self.ambients[cursor.first..].iter().take(L::WIDTH).enumerate() {
                columns.set(lane, ambient);
            }
            ambient = columns.load(lanes, 0);
        }
        let (locks, [damping, angular_damping]) = (ambient.bridle.locks, ambient.damping);

        let (moments, principal) = (start.moments + Vec3::all(start.added[1]), start.rotation * start.frame);
        let (inverse_mass, inverse) = ((start.mass + start.added[0]).inverse_or_zero(), inverses(moments));
        let fall = one - start.added[0] * inverse_mass;
        let fall = Real::select(start.mass.above(h.zero()), fall, h.zero());
        let mut mobility = Mobility::pack(inverse_mass, Sym3::from_eigen(principal.axes(), inverse), locks);

        let force = start.load.linear + start.flow * start.drag[0] + ambient.wind * ambient.drag;
        let mut push = Mobility::unpack(mobility).response(force * h, start.load.angular * h);
        push.linear += ambient.gravity * (fall * h);
        let pull = ambient.gravity * fall + start.load.linear * inverse_mass;
        let differences = Vec3::new(moments.y - moments.z, moments.z - moments.x, moments.x - moments.y);
        // No real body has an e beyond one, and the turn is only stable within it.
        let euler = held(differences.scale(inverse), 1.0);
        // What holds a locked axis takes up the gyroscopic torque.
        let euler = Vec3::select(locks.angular.length_squared().above(h.zero()), Vec3::all(h.zero()), euler);
        let keep = inverses(Vec3::all(one + angular_damping * h) + inverse * (start.drag[1] * h));
        let flight = Flight {
            push,
            keep: one / (one + ((start.drag[0] + ambient.drag) * inverse_mass + damping) * h),
            spin: Spin { uneven: euler.length_squared() + start.drag[1] + angular_damping, principal, euler, keep },
            bridle: ambient.bridle,
            rotation: start.rotation,
            turn: Quat { v: Vec3::all(h.zero()), w: one },
            travel: Screw::zero(h),
            velocity: start.velocity,
            fault: h.zero(),
        };
        block.store::<L>(at, flight);

        let free = flight.accelerate(start.velocity, h.times(0.5)).pack();
        cursor.write(&bodies.velocity, free);
        cursor.write(&bodies.free, free);
        // A fluid's drag holds back what constraints do as well, or a load would outweigh the force that bears it.
        if L::F::bits((start.drag[0] + start.drag[1]).above(h.zero())) != 0 {
            let turning = Sym3::from_eigen(principal.axes(), inverses(moments + Vec3::all(start.drag[1] * h)));
            mobility =
                Mobility::pack((start.mass + start.added[0] + start.drag[0] * h).inverse_or_zero(), turning, locks);
        }
        cursor.write(&bodies.mobility, mobility);
        cursor.write(&bodies.pull, Screw { linear: pull - pull.scale(locks.linear), ..Screw::zero(h) }.pack());
        if self.jointed {
            cursor.write(&bodies.progress, Progress { shift: flight.travel.linear, rotation: start.rotation }.pack());
        }
    }
}

impl<T: Real> Flight<T> {
    /// What a substep's forces and drag add to `velocity`.
    pub fn kick(&self, velocity: Screw<T>) -> Screw<T> {
        self.accelerate(velocity, self.keep.zero()) - velocity
    }

    /// `velocity` after one substep's forces and drag, and `seconds` of gyroscopic turn.
    #[inline(always)]
    fn accelerate(&self, velocity: Screw<T>, seconds: T) -> Screw<T> {
        let pushed = velocity + self.push;
        self.bridle.hold(Screw {
            linear: held(pushed.linear * self.keep, MAX_SPEED),
            angular: self.tumble(held(pushed.angular, MAX_SPIN), seconds, self.spin.keep),
        })
    }

    /// Advances Euler's equations by Kahan's method, which for a free top has no drift in energy or momentum
    /// (Hirota and Kimura, 2000). A step takes half a turn at each end, so that spin and orientation are in phase.
    #[inline(always)]
    fn tumble(&self, spin: Vec3<T>, seconds: T, keep: Vec3<T>) -> Vec3<T> {
        let (uneven, one) = (self.spin.uneven.above(seconds.zero()), seconds.constant(1.0));
        if T::bits(uneven) == 0 {
            return spin;
        }
        let principal = self.turn * self.spin.principal;
        let w = principal.unrotate(spin);
        // The system below is diagonally dominant for turns of up to a radian; a faster body precesses too slowly.
        let seconds = seconds / (w.length() * seconds).greater(one);
        let e = self.spin.euler * seconds.times(0.5);
        let rows = [
            Vec3::new(one, -(e.x * w.z), -(e.x * w.y)),
            Vec3::new(-(e.y * w.z), one, -(e.y * w.x)),
            Vec3::new(-(e.z * w.y), -(e.z * w.x), one),
        ];
        let explicit = (e + e).scale(Vec3::new(w.y * w.z, w.z * w.x, w.x * w.y));
        let [a, b, c] = [rows[1].cross(rows[2]), rows[2].cross(rows[0]), rows[0].cross(rows[1])];
        let change = (a * explicit.x + b * explicit.y + c * explicit.z) * (one / rows[0].dot(a));
        Vec3::select(uneven, spin + principal.rotate(change.scale(keep) - w.scale(Vec3::all(one) - keep)), spin)
    }
}

/// Gives the bodies a later substep's forces, and warm-starts it.
///
/// All that the constraints did to a body in the last substep is the difference between its velocity and its free
/// velocity. Adding that again applies every constraint's impulse again, with no pass over the constraints.
pub struct Accelerate;

impl BodyKernel<Flight<Column>> for Accelerate {
    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: BodyCursor<'_, L>, block: &mut Flight<Column>) {
        let BodyCursor { lanes, at, step, bodies, .. } = cursor;
        let velocity = cursor.read(&bodies.velocity);
        let constrained = velocity - cursor.read(&bodies.free);
        let free = block.load(lanes, at).accelerate(velocity, lanes.splat(step.h));
        cursor.write(&bodies.free, free.pack());
        cursor.write(&bodies.velocity, (free + constrained).pack());
    }
}

/// Moves the bodies through a substep.
pub struct Advance {
    pub jointed: bool,
}

impl BodyKernel<Flight<Column>> for Advance {
    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: BodyCursor<'_, L>, block: &mut Flight<Column>) {
        let BodyCursor { lanes, at, step, bodies, .. } = cursor;
        let (flight, h, one) = (block.load(lanes, at), lanes.splat(step.h), lanes.splat(1.0));
        let velocity = cursor.read(&bodies.velocity);
        let Screw { linear, angular } = flight
            .bridle
            .hold(Screw { linear: held(velocity.linear, MAX_SPEED), angular: held(velocity.angular, MAX_SPIN) });
        let moved = Screw { linear: linear * h, angular: angular * h };

        // tan(a) / a by a Padé approximant, with its denominator moved into w: right to a part in 10⁵ at a = 1/2.
        // `direct::link` foresees this turn.
        let half = moved.angular * lanes.splat(0.5);
        let square = half.length_squared();
        let delta = Quat { v: half * (one - square.times(1.0 / 15.0)), w: one - square.times(0.4) };
        let (turn, travel) = ((delta * flight.turn).normalised(), flight.travel + moved);

        block.turn.store::<L>(at, turn);
        block.travel.store::<L>(at, travel);
        cursor.write(&bodies.travel, travel.pack());
        if self.jointed {
            cursor.write(&bodies.progress, Progress { shift: travel.linear, rotation: turn * flight.rotation }.pack());
        }
    }
}

/// Works out the velocities with which the step ends.
pub struct Land;

impl BodyKernel<Flight<Column>> for Land {
    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: BodyCursor<'_, L>, block: &mut Flight<Column>) {
        let BodyCursor { lanes, at, step, bodies, .. } = cursor;
        let Screw { linear, angular } = cursor.read(&bodies.velocity);
        let (flight, one) = (block.load(lanes, at), lanes.splat(1.0));
        let finite = (linear.abs() + angular.abs()).dot(Vec3::all(one)).below(lanes.splat(f32::INFINITY));
        let angular = flight.tumble(angular, lanes.splat(0.5 * step.h), Vec3::all(one));
        let velocity = Screw { linear: settled(linear, MAX_SPEED), angular: settled(angular, MAX_SPIN) };
        block.velocity.store::<L>(at, flight.bridle.hold(velocity));
        block.fault.store::<L>(at, Real::select(finite, one.zero(), one));
    }
}

/// `v` within its limit, and zero where it has decayed towards the subnormals, which some CPUs are slow on.
#[inline(always)]
fn settled<T: Real>(v: Vec3<T>, limit: f64) -> Vec3<T> {
    #[inline(always)]
    fn flushed<T: Real>(x: T) -> T {
        T::select(x.abs().above(x.constant(1e-15)), x, x.zero())
    }
    held(Vec3::new(flushed(v.x), flushed(v.y), flushed(v.z)), limit)
}
