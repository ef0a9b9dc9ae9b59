//! What sets a contact apart from one with plain friction and restitution.
//!
//! Few contacts have a texture, so it is kept out of their blocks, and fetched for a step only where a lane needs it.

use super::patch::Patch;
use crate::solver::dynamics::{Screw, sane};
use crate::solver::{Softness, Step};
use heft3d_math::columns;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_state::{Digest, Record};

#[derive(Clone, Copy, Default, PartialEq, Record)]
#[history]
pub struct Texture<T = f32> {
    pub static_friction: T,
    /// The most torque against rolling for each newton of load, in metres.
    pub rolling: T,
    /// The velocity that conveyors add to b's surface against a's.
    pub belt: Vec3<T>,
    /// What that gains each second where both turn together, and the fixed levers would let a load fly off on a
    /// tangent.
    pub swerve: Vec3<T>,
    /// A soft contact's frequency in hertz, or zero, and its damping ratio.
    pub spring: [T; 2],
    /// Negative for the world's.
    pub bounce_threshold: T,
    /// The most sag that is taken up in advance, so that a thin body rests on its surface and not in it.
    pub preload: T,
}
columns!(Texture { static_friction, rolling, belt, swerve, spring, bounce_threshold, preload });

/// A [`Texture`] during one step.
#[derive(Clone, Copy, Default)]
pub struct PreparedTexture<T> {
    pub texture: Texture<T>,
    /// A soft contact's rate, share and firmness; zero for any other.
    pub softness: [T; 3],
    /// The impulse against rolling.
    pub rolled: Vec3<T>,
}
columns!(PreparedTexture { texture, softness, rolled });

impl Texture {
    /// A whole number above zero, which stands for it in its contact's digest.
    pub fn tag(&self) -> f32 {
        ((self.digest() >> 41) + 1) as f32
    }

    pub(super) fn prepare(self, step: &Step<'_>) -> PreparedTexture<f32> {
        let mut softness = [0.0; 3];
        if self.spring[0] > 0.0 {
            let Softness { rate, share, firmness } = Softness::new((self.spring[0] * step.h, self.spring[1]), step.h);
            softness = [rate, share, firmness];
        }
        PreparedTexture { texture: self, softness, rolled: Vec3::ZERO }
    }
}

impl<T: Real> PreparedTexture<T> {
    /// Opposes the bodies' turning against each other, as far as `load` allows.
    #[inline(always)]
    pub(super) fn resist_rolling<const FIXED: bool>(
        &mut self,
        patch: &Patch<T>,
        velocities: [Screw<T>; 2],
        load: T,
        textured: T::Mask,
    ) -> [Screw<T>; 2] {
        let rolls = textured & self.texture.rolling.above(load.zero());
        if T::bits(rolls) == 0 {
            return velocities;
        }
        // The trace is no less than the response about any axis, so with a factor below two this converges.
        let trace = (patch.mobilities[0].angular.diagonal + patch.mobilities[1].angular.diagonal)
            .dot(Vec3::all(load.constant(1.0)));
        let wanted = self.rolled - patch.relative::<FIXED>(velocities).angular * trace.inverse_or_zero().times(1.5);
        let (length, limit) = (wanted.length(), self.texture.rolling * load);
        let rolled = Vec3::select(length.above(limit), wanted * (limit / length), wanted);
        let rolled = Vec3::new(sane(rolled.x), sane(rolled.y), sane(rolled.z));
        let [a, b] = patch.apply::<4, FIXED>(velocities, Screw { angular: rolled - self.rolled, ..Screw::zero(load) });
        self.rolled = rolled;
        [Screw::select(rolls, a, velocities[0]), Screw::select(rolls, b, velocities[1])]
    }
}
