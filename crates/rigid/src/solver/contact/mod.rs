//! Contacts. Each is a flat patch of one to four points, with friction and twist at its centre.
//!
//! A contact is made at one pose of its bodies. Each step works out from their present poses how far each point has
//! opened or closed, and the shapes are not collided again until they have really shifted.
//!
//! Until then it keeps its normal and levers. If they followed every slight lean, a tall stack would buckle as a
//! column of springs does, where rigid blocks stand.

mod bounce;
mod patch;
mod prepare;
mod renew;
mod settle;
mod solve;
mod stale;
mod texture;

pub use bounce::Bounce;
pub use prepare::{Prepare, PreparedContact};
pub use solve::Solve;
pub use texture::Texture;

use super::dynamics::FarPoint;
use super::frame::Placement;
use crate::body::Motion;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_math::{Vector, columns};
use heft3d_state::Record;

/// A contact between bodies a and b, in world axes as they stood when it was made.
#[derive(Clone, Copy, Record)]
#[history]
#[repr(C)]
pub struct Contact<T, const N: usize> {
    pub site: Site<T>,
    pub points: [ContactPoint<T>; N],
    /// The friction impulses: along the tangent, along normal × tangent, and about the normal.
    pub grip: Vec3<T>,
    /// The sum of all normal impulses in the last step.
    pub pressed: T,
    pub terms: Terms<T>,
}
columns!(Contact<N> { site, points, grip, pressed, terms });

/// Where the patch is.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Site<T> {
    /// From a to b.
    pub normal: Vec3<T>,
    pub tangent: Vec3<T>,
    /// From each body's centre of mass to the patch's centre. A fixed body has no use for one.
    pub arms: [Vec3<T>; 2],
}
columns!(Site { normal, tangent, arms });

/// What a contact is made of, and how long it holds.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct Terms<T> {
    pub friction: T,
    pub restitution: T,
    /// Zero, or the tag of its [`Texture`], which is negative while it slides.
    pub texture: T,
    /// The length of the substep in which the impulses acted.
    pub h: T,
    /// How far the shapes may shift against each other before the contact is made anew. If negative, it is anyway.
    pub tolerance: T,
    /// The shift that a radian of turn amounts to, or [`Terms::RENEWED`].
    pub lever: T,
    /// The bodies' orientations.
    pub rotations: [Quat<T>; 2],
    /// If a is fixed, its arm starts from the world's origin, and this is the part that an `f32` could not hold.
    pub remainder: Vec3<T>,
}
columns!(Terms { friction, restitution, texture, h, tolerance, lever, rotations, remainder });

impl Terms<f32> {
    /// The lever of a contact that is [renewed](renew) in its block in every step.
    pub const RENEWED: f32 = -1.0;

    /// Has the contact made anew in the next step in which it is awake.
    pub fn expire(&mut self) {
        self.tolerance = -self.tolerance.abs();
    }
}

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
        Self {
            site: Site::default(),
            points: [ContactPoint::default(); N],
            grip: Vec3::default(),
            pressed: T::default(),
            terms: Terms::default(),
        }
    }
}

impl<const N: usize> Contact<f32, N> {
    /// The same contact with room for `M` points.
    #[inline(always)]
    pub fn resized<const M: usize>(&self) -> Contact<f32, M> {
        let points = std::array::from_fn(|i| self.points.get(i).copied().unwrap_or(ContactPoint::ABSENT));
        Contact { site: self.site, points, grip: self.grip, pressed: self.pressed, terms: self.terms }
    }

    /// Sets a's arm: from its centre of mass, or from the world's origin if it is fixed.
    #[inline]
    pub fn set_first_arm(&mut self, arm: &Vector) {
        FarPoint { high: self.site.arms[0], low: self.terms.remainder } = FarPoint::of(arm);
    }

    /// The least separation of its points, as the bodies now stand. `a` is `None` if it is fixed.
    pub fn gap(&self, a: Option<&Motion>, b: &Motion) -> f32 {
        self.separations(a, b).into_iter().fold(f32::MAX, Real::lesser)
    }

    /// That of each point.
    pub fn separations(&self, a: Option<&Motion>, b: &Motion) -> [f32; N] {
        let opened = self.opened(&self.drift(a.map(Placement::of).as_ref(), &Placement::of(b)));
        self.points.map(|point| point.separation + patch::at_point::<f32, N>(opened, point.offset))
    }

    /// The least separation of its points when it was made.
    #[inline(always)]
    pub fn separation(&self) -> f32 {
        self.points.iter().map(|point| point.separation).fold(f32::MAX, Real::lesser)
    }

    /// The middle of the patch on the surface of one end, whose motion is `None` if it is fixed.
    #[inline(always)]
    pub fn on_surface(&self, end: usize, motion: Option<&Motion>) -> Vector {
        let base = motion.map_or(self.terms.remainder.widen(), Motion::centre);
        let arm = if end == 0 { self.site.arms[0] } else { self.site.arms[1] };
        base + arm.widen() + (self.site.normal * (self.separation() * (end as f32 - 0.5))).widen()
    }

    /// The patch's centre in the world.
    pub fn centre(&self, a: Option<&Motion>, b: &Motion) -> Vector {
        let [arm_a, arm_b] = self.site.arms.map(|arm| arm.widen());
        a.map_or(arm_a + self.terms.remainder.widen(), |a| (a.centre() + arm_a + b.centre() + arm_b) * 0.5)
    }
}

/// What has become of a contact since it was made, as seen from a.
struct Drift<T> {
    /// From a's copy of the patch's centre to b's.
    gap: Vec3<T>,
    /// How b has turned against a.
    turn: Quat<T>,
    /// How b has turned in the world.
    lean: Quat<T>,
}

impl<T: Real, const N: usize> Contact<T, N> {
    /// How far the centre has opened, and how much more a point has for each metre along each tangent.
    #[inline(always)]
    fn opened(&self, drift: &Drift<T>) -> Vec3<T> {
        let Site { normal, tangent, .. } = self.site;
        let tilted = drift.turn.unrotate(normal);
        Vec3::new(drift.gap.dot(normal), tilted.dot(tangent), tilted.dot(normal.cross(tangent)))
    }

    /// `a` is `None` if it is fixed.
    #[inline(always)]
    fn drift(&self, a: Option<&Placement<T>>, b: &Placement<T>) -> Drift<T> {
        let ([arm_a, arm_b], [was_a, was_b]) = (self.site.arms, self.terms.rotations);
        let lean = b.rotation * was_b.inverse();
        match a {
            Some(a) => {
                let back = was_a * a.rotation.inverse();
                Drift { gap: back.rotate((b.centre - a.centre) + lean.rotate(arm_b)) - arm_a, turn: back * lean, lean }
            }
            None => {
                let centre = FarPoint { high: arm_a, low: self.terms.remainder };
                Drift { gap: (b.centre - centre) + lean.rotate(arm_b), turn: lean, lean }
            }
        }
    }
}
