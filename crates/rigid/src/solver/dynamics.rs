//! What kernels know of a body, and how each part is packed in an octet for gathering.

use heft3d_math::lanes::{Quat, Real, Sym3, Vec3};
use heft3d_math::{Vector, columns};
use heft3d_state::Record;
use std::ops::{Add, Sub};

/// A linear and an angular part: a velocity, a small displacement, or an impulse with its moment.
#[derive(Clone, Copy, Default, Record)]
#[model]
#[doc(hidden)]
pub struct Screw<T> {
    pub linear: Vec3<T>,
    pub angular: Vec3<T>,
}
columns!(Screw { linear, angular });

impl<T: Real> Screw<T> {
    #[inline(always)]
    pub fn zero(like: T) -> Self {
        Self { linear: Vec3::all(like.zero()), angular: Vec3::all(like.zero()) }
    }

    #[inline(always)]
    pub fn unpack([x, y, z, _, i, j, k, _]: [T; 8]) -> Self {
        Self { linear: Vec3::new(x, y, z), angular: Vec3::new(i, j, k) }
    }

    #[inline(always)]
    pub fn pack(self) -> [T; 8] {
        let (Self { linear: l, angular: a }, zero) = (self, self.linear.x.zero());
        [l.x, l.y, l.z, zero, a.x, a.y, a.z, zero]
    }

    /// The velocity at the end of `arm`.
    #[inline(always)]
    pub fn at(self, arm: Vec3<T>) -> Vec3<T> {
        self.linear + self.angular.cross(arm)
    }

    #[inline(always)]
    pub fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        Self { linear: Vec3::select(mask, yes.linear, no.linear), angular: Vec3::select(mask, yes.angular, no.angular) }
    }
}

impl<T: Real> Add for Screw<T> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl<T: Real> Sub for Screw<T> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

/// What is left of a body's mobility along or about a locked axis. With none, constraints there would be singular; what
/// this lets through is taken out before the body moves.
const LOCKED_SHARE: f32 = 1e-4;

/// Inverse mass and inverse inertia, in world axes, as they were at the start of the step.
#[derive(Clone, Copy, Default)]
#[doc(hidden)]
pub struct Mobility<T> {
    /// The same along every axis that is not locked.
    pub linear: Vec3<T>,
    pub angular: Sym3<T>,
}
columns!(Mobility { linear, angular });

impl<T: Real> Mobility<T> {
    /// `locks` has 1, 2 and 4 for a locked x, y and z.
    #[inline(always)]
    pub fn unpack([inverse_mass, xx, yy, zz, locks, yz, zx, xy]: [T; 8]) -> Self {
        let mut linear = Vec3::all(inverse_mass);
        if T::bits(locks.above(locks.zero())) != 0 {
            let (held, z) = (inverse_mass.times(LOCKED_SHARE), locks.above(locks.constant(3.5)));
            let rest = T::select(z, locks - locks.constant(4.0), locks);
            let y = rest.above(locks.constant(1.5));
            let x = T::select(y, rest - locks.constant(2.0), rest).above(locks.constant(0.5));
            linear =
                Vec3::new(T::select(x, held, linear.x), T::select(y, held, linear.y), T::select(z, held, linear.z));
        }
        Self { linear, angular: Sym3 { diagonal: Vec3::new(xx, yy, zz), off: Vec3::new(yz, zx, xy) } }
    }

    /// The octet of a body whose `locks` are one on each locked axis, and zero on the others.
    #[inline(always)]
    pub fn pack(inverse_mass: T, inverse_inertia: Sym3<T>, locks: Screw<T>) -> [T; 8] {
        let Sym3 { diagonal: d, off: o } = Self::lock(inverse_inertia, locks.angular);
        let code = locks.linear.x + locks.linear.y.times(2.0) + locks.linear.z.times(4.0);
        [inverse_mass, d.x, d.y, d.z, code, o.x, o.y, o.z]
    }

    /// The inverse inertia of a body that is held about some axes: the Schur complement of each in turn.
    #[inline(always)]
    pub fn lock(mut inverse: Sym3<T>, locks: Vec3<T>) -> Sym3<T> {
        for (axis, lock) in locks.to_array().into_iter().enumerate() {
            let (locked, Sym3 { diagonal: d, off: o }) = (lock.above(lock.zero()), inverse);
            if T::bits(locked) != 0 {
                let c = [Vec3::new(d.x, o.z, o.y), Vec3::new(o.z, d.y, o.x), Vec3::new(o.y, o.x, d.z)][axis];
                let scaled = c * d.to_array()[axis].inverse_or_zero().times(1.0 - LOCKED_SHARE);
                inverse.diagonal = Vec3::select(locked, d - scaled.scale(c), d);
                inverse.off = Vec3::select(locked, o - Vec3::new(scaled.y * c.z, scaled.z * c.x, scaled.x * c.y), o);
            }
        }
        inverse
    }

    /// The change in velocity that an impulse makes.
    #[inline(always)]
    pub fn response(self, linear: Vec3<T>, angular: Vec3<T>) -> Screw<T> {
        Screw { linear: linear.scale(self.linear), angular: self.angular * angular }
    }
}

/// An `f64` position as the sum of two `f32`s, so that lanes can subtract positions that are far from the origin.
#[derive(Clone, Copy, Default)]
pub struct FarPoint<T> {
    pub high: Vec3<T>,
    pub low: Vec3<T>,
}

impl FarPoint<f32> {
    #[inline]
    pub fn of(point: &Vector) -> Self {
        let high = Vec3::narrow(point);
        Self { high, low: Vec3::narrow(&(point - high.widen())) }
    }
}

impl<T: Real> Sub for FarPoint<T> {
    type Output = Vec3<T>;
    #[inline(always)]
    fn sub(self, other: Self) -> Vec3<T> {
        (self.high - other.high) + (self.low - other.low)
    }
}

/// How far a body's centre has moved in this step, and its orientation now.
#[derive(Clone, Copy)]
pub struct Progress<T> {
    pub shift: Vec3<T>,
    pub rotation: Quat<T>,
}

impl<T: Real> Progress<T> {
    #[inline(always)]
    pub fn unpack([x, y, z, _, i, j, k, w]: [T; 8]) -> Self {
        Self { shift: Vec3::new(x, y, z), rotation: Quat { v: Vec3::new(i, j, k), w } }
    }

    #[inline(always)]
    pub fn pack(self) -> [T; 8] {
        let Self { shift: s, rotation: Quat { v, w } } = self;
        [s.x, s.y, s.z, w.zero(), v.x, v.y, v.z, w]
    }
}

/// `impulse`, or zero if absurd masses or speeds have made it overflow. This keeps NaN out of the state.
#[inline(always)]
pub fn sane<T: Real>(impulse: T) -> T {
    T::select(impulse.abs().below(impulse.constant(1e24)), impulse, impulse.zero())
}
