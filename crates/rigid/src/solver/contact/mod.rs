//! Contacts. Each is a flat patch of one to four points, with friction and twist at its centre.
//!
//! A contact is made at one relative pose of its bodies and fixed into both. Each step works out from their present
//! poses how far each point has opened or closed, so the shapes are not collided again until they have really shifted.

mod bounce;
mod patch;
mod prepare;
mod solve;
mod stale;

pub use bounce::Bounce;
pub use prepare::{Prepare, PreparedContact};
pub use solve::Solve;

use super::dynamics::{FarPoint, Placement};
use heft3d_math::columns;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_state::Record;

/// A contact between bodies a and b. "In a" means in its axes from its centre of mass; in the world's if a is fixed.
#[derive(Clone, Copy, Record)]
#[history]
pub struct Contact<T, const N: usize> {
    /// The centre of the patch, in a. The low part is used only if a is fixed.
    pub centre_a: FarPoint<T>,
    /// The same point, in b.
    pub centre_b: Vec3<T>,
    /// From b's axes to a's, when the contact was made.
    pub turn: Quat<T>,
    /// How far the shapes may shift against each other before the contact is made anew.
    pub tolerance: T,
    /// The shift that a radian of turn amounts to.
    pub lever: T,
    /// From a to b, in a.
    pub normal: Vec3<T>,
    pub tangent: Vec3<T>,
    pub friction: T,
    pub restitution: T,
    /// The length of the substep in which the impulses acted.
    pub h: T,
    /// The friction impulses: along the tangent, along normal × tangent, and about the normal.
    pub grip: Vec3<T>,
    pub points: [ContactPoint<T>; N],
}
columns!(Contact<N> { centre_a, centre_b, turn, tolerance, lever, normal, tangent, friction, restitution, h, grip, points });

#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct ContactPoint<T> {
    /// From the centre, along the tangent and along normal × tangent.
    pub offset: [T; 2],
    pub impulse: T,
    /// When the contact was made.
    pub separation: T,
    /// Names the corners or edges that meet here. A whole number.
    pub feature: T,
}
columns!(ContactPoint { offset, impulse, separation, feature });

impl ContactPoint<f32> {
    /// Fills a patch that has fewer than four points. It is too far away ever to push.
    pub const ABSENT: Self = Self { offset: [0.0; 2], impulse: 0.0, separation: 1e9, feature: -1.0 };
}

impl<T: Copy + Default, const N: usize> Default for Contact<T, N> {
    fn default() -> Self {
        Self::with_points([ContactPoint::default(); N])
    }
}

impl<T: Copy + Default, const N: usize> Contact<T, N> {
    fn with_points(points: [ContactPoint<T>; N]) -> Self {
        let (centre_a, centre_b, turn, tolerance, lever, normal, tangent, friction, restitution, h, grip) =
            Default::default();
        Self { centre_a, centre_b, turn, tolerance, lever, normal, tangent, friction, restitution, h, grip, points }
    }
}

impl<const N: usize> Contact<f32, N> {
    /// The same contact with room for `M` points.
    #[inline]
    pub fn resized<const M: usize>(&self) -> Contact<f32, M> {
        let Self {
            centre_a, centre_b, turn, tolerance, lever, normal, tangent, friction, restitution, h, grip, ..
        } = *self;
        let points = std::array::from_fn(|i| self.points.get(i).copied().unwrap_or(ContactPoint::ABSENT));
        Contact { centre_a, centre_b, turn, tolerance, lever, normal, tangent, friction, restitution, h, grip, points }
    }

    /// Puts the centre at `centre` in a, which is the world if a is fixed.
    #[inline]
    pub fn set_centre_a(&mut self, centre: &heft3d_math::Vector) {
        self.centre_a = FarPoint::of(centre);
    }
}

/// How a contact lies now, in world axes.
struct Lie<T> {
    /// From each body's centre of mass to its own copy of the patch's centre.
    arms: [Vec3<T>; 2],
    /// From a's copy to b's.
    gap: Vec3<T>,
    /// How b has turned against a since the contact was made, in a's axes.
    turn: Quat<T>,
}

impl<T: Real, const N: usize> Contact<T, N> {
    /// `a` is `None` if it is fixed.
    #[inline(always)]
    fn lie(&self, a: Option<&Placement<T>>, b: &Placement<T>) -> Lie<T> {
        let arm_b = b.rotation.rotate(self.centre_b);
        let (arm_a, between, turn) = match a {
            Some(a) => (a.rotation.rotate(self.centre_a.high), b.centre - a.centre, a.rotation.inverse() * b.rotation),
            None => (Vec3::all(self.h.zero()), b.centre - self.centre_a, b.rotation),
        };
        Lie { arms: [arm_a, arm_b], gap: between + arm_b - arm_a, turn: turn * self.turn.inverse() }
    }
}
