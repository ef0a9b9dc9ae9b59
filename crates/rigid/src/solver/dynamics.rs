//! What kernels know of a body, and how each part is packed in an octet for gathering.

use crate::body::Motion;
use heft3d_math::lanes::{Octet, Quat, Real, Sym3, Vec3};
use heft3d_math::{Vector, columns};
use heft3d_state::Record;
use std::ops::{Add, Sub};

/// A linear and an angular part: a velocity, a small displacement, or an impulse with its moment.
#[derive(Clone, Copy, Default, Record)]
#[model]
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

/// Inverse mass and inverse inertia, in world axes, as they were at the start of the step.
#[derive(Clone, Copy, Default)]
pub struct Mobility<T> {
    pub linear: T,
    pub angular: Sym3<T>,
    /// The share of gravity by which it falls: less than one with added mass, and zero if it is not dynamic.
    pub fall: T,
}
columns!(Mobility { linear, angular, fall });

impl<T: Real> Mobility<T> {
    #[inline(always)]
    pub fn unpack([linear, xx, yy, zz, fall, yz, zx, xy]: [T; 8]) -> Self {
        Self { linear, angular: Sym3 { diagonal: Vec3::new(xx, yy, zz), off: Vec3::new(yz, zx, xy) }, fall }
    }

    #[inline(always)]
    pub fn pack(self) -> [T; 8] {
        let Sym3 { diagonal: d, off: o } = self.angular;
        [self.linear, d.x, d.y, d.z, self.fall, o.x, o.y, o.z]
    }

    /// The change in velocity that an impulse makes.
    #[inline(always)]
    pub fn response(self, linear: Vec3<T>, angular: Vec3<T>) -> Screw<T> {
        Screw { linear: linear * self.linear, angular: self.angular * angular }
    }
}

/// An `f64` position as the sum of two `f32`s, so that lanes can subtract positions that are far from the origin.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct FarPoint<T> {
    pub high: Vec3<T>,
    pub low: Vec3<T>,
}
columns!(FarPoint { high, low });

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

/// A body at the start of a step, packed for gathering.
#[derive(Clone, Copy)]
pub struct Frame(pub [Octet; 2]);

/// A [`Frame`], unpacked.
#[derive(Clone, Copy)]
pub struct Placement<T> {
    pub centre: FarPoint<T>,
    pub rotation: Quat<T>,
    pub velocity: Vec3<T>,
    pub swing_speed: T,
}

impl Frame {
    #[inline]
    pub fn of(motion: &Motion) -> Self {
        let (FarPoint { high: h, low: l }, v) = (FarPoint::of(&motion.centre()), motion.linear);
        let Quat { v: q, w } = Quat::narrow(&motion.pose.rotation);
        Self([
            Octet([h.x, h.y, h.z, 0.0, l.x, l.y, l.z, 0.0]),
            Octet([q.x, q.y, q.z, w, v.x, v.y, v.z, motion.swing_speed()]),
        ])
    }
}

impl<T: Real> Placement<T> {
    #[inline(always)]
    pub fn unpack(centre: [T; 8], [i, j, k, w, x, y, z, swing_speed]: [T; 8]) -> Self {
        let Screw { linear: high, angular: low } = Screw::unpack(centre);
        let rotation = Quat { v: Vec3::new(i, j, k), w };
        Self { centre: FarPoint { high, low }, rotation, velocity: Vec3::new(x, y, z), swing_speed }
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
