//! The mechanics of a flat patch.
//!
//! However many points it has, a patch can only open, and tilt about its two tangents. The passes reduce the bodies'
//! twelve speeds to those three rates, settle the points among themselves there, and apply the sum once.

use super::Site;
use crate::solver::dynamics::{Mobility, Screw};
use heft3d_math::lanes::{Real, Sym3, Vec3};

/// A contact's site, and the bodies that it pushes on.
#[derive(Clone, Copy)]
pub struct Patch<T> {
    pub normal: Vec3<T>,
    pub tangent: Vec3<T>,
    pub arms: [Vec3<T>; 2],
    pub mobilities: [Mobility<T>; 2],
}

impl<T: Real> Patch<T> {
    #[inline(always)]
    pub fn new(Site { normal, tangent, arms }: Site<T>, mobilities: [Mobility<T>; 2]) -> Self {
        Self { normal, tangent, arms, mobilities }
    }

    #[inline(always)]
    pub fn bitangent(&self) -> Vec3<T> {
        self.normal.cross(self.tangent)
    }

    /// The parts of a vector along the two tangents.
    #[inline(always)]
    pub fn across(&self, vector: Vec3<T>) -> [T; 2] {
        [vector.dot(self.tangent), vector.dot(self.bitangent())]
    }

    /// b's motion against a's, at the centre.
    #[inline(always)]
    pub fn relative<const FIXED: bool>(&self, [a, b]: [Screw<T>; 2]) -> Screw<T> {
        let of_b = Screw { linear: b.at(self.arms[1]), angular: b.angular };
        if FIXED { of_b } else { of_b - Screw { linear: a.at(self.arms[0]), angular: a.angular } }
    }

    /// How fast the centre opens, and how much faster a point does for each metre along each tangent.
    #[inline(always)]
    pub fn rates<const FIXED: bool>(&self, motions: [Screw<T>; 2]) -> Vec3<T> {
        let Screw { linear, angular } = self.relative::<FIXED>(motions);
        Vec3::new(linear.dot(self.normal), -angular.dot(self.bitangent()), angular.dot(self.tangent))
    }

    /// A push along the normal and its moments, as an impulse at the centre.
    #[inline(always)]
    pub fn pressure(&self, sum: Vec3<T>) -> Screw<T> {
        Screw { linear: self.normal * sum.x, angular: self.tangent * sum.z - self.bitangent() * sum.y }
    }

    /// Friction along the two tangents and about the normal, as an impulse at the centre.
    #[inline(always)]
    pub fn shear(&self, grip: Vec3<T>) -> Screw<T> {
        Screw { linear: self.tangent * grip.x + self.bitangent() * grip.y, angular: self.normal * grip.z }
    }

    /// Gives b an impulse at the centre, and a the opposite. One point has no moment, and skips that part.
    #[inline(always)]
    pub fn apply<const N: usize, const FIXED: bool>(&self, [a, b]: [Screw<T>; 2], impulse: Screw<T>) -> [Screw<T>; 2] {
        [if FIXED { a } else { a - self.change::<N>(0, impulse) }, b + self.change::<N>(1, impulse)]
    }

    #[inline(always)]
    fn change<const N: usize>(&self, end: usize, impulse: Screw<T>) -> Screw<T> {
        let moment = self.arms[end].cross(impulse.linear);
        self.mobilities[end].response(impulse.linear, if N == 1 { moment } else { moment + impulse.angular })
    }
}

/// The value at `offset` of something that varies over the patch as `rates` say.
#[inline(always)]
pub fn at_point<T: Real, const N: usize>(rates: Vec3<T>, [u, v]: [T; 2]) -> T {
    if N == 1 { rates.x } else { rates.x + (rates.y * u + rates.z * v) }
}

/// What a unit push at `offset` does to the three rates.
#[inline(always)]
pub fn response_to<T: Real, const N: usize>(response: &Sym3<T>, [u, v]: [T; 2]) -> Vec3<T> {
    let Sym3 { diagonal: d, off: o } = *response;
    let centre = Vec3::new(d.x, o.z, o.y);
    if N == 1 { centre } else { centre + (Vec3::new(o.z, d.y, o.x) * u + Vec3::new(o.y, o.x, d.z) * v) }
}
