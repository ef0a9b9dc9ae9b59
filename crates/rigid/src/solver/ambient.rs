//! What a body feels and obeys beyond its own mass, worked out anew for each step.

use super::dynamics::Screw;
use heft3d_math::columns;
use heft3d_math::lanes::{Real, Vec3};

/// One body's surroundings. A group has these only if some body's differ from [`plain`](Self::plain).
#[derive(Clone, Copy, Default)]
pub struct Ambient<T = f32> {
    pub gravity: Vec3<T>,
    /// Linear and angular, in 1/s.
    pub damping: [T; 2],
    /// In kg/s, against the speed through `wind`.
    pub drag: T,
    pub wind: Vec3<T>,
    pub bridle: Bridle<T>,
}
columns!(Ambient { gravity, damping, drag, wind, bridle });

/// Locks and speed caps.
#[derive(Clone, Copy, Default)]
pub struct Bridle<T = f32> {
    /// One on each locked axis, and zero on the others.
    pub locks: Screw<T>,
    /// On speed and on spin. Both are zero for a body that has neither locks nor caps.
    pub caps: [T; 2],
}
columns!(Bridle { locks, caps });

impl<T: Real> Ambient<T> {
    #[inline(always)]
    pub fn plain(gravity: Vec3<T>) -> Self {
        let zero = gravity.x.zero();
        let bridle = Bridle { locks: Screw::zero(zero), caps: [zero; 2] };
        Self { gravity, damping: [zero; 2], drag: zero, wind: Vec3::all(zero), bridle }
    }
}

impl<T: Real> Bridle<T> {
    /// What it allows of `velocity`.
    #[inline(always)]
    pub fn hold(&self, velocity: Screw<T>) -> Screw<T> {
        #[inline(always)]
        fn allowed<T: Real>(v: Vec3<T>, locks: Vec3<T>, cap: T) -> Vec3<T> {
            let free = v - v.scale(locks);
            let speed = free.length();
            Vec3::select(speed.above(cap), free * (cap / speed), free)
        }
        let bridled = self.caps[0].above(self.caps[0].zero());
        if T::bits(bridled) == 0 {
            return velocity;
        }
        let linear = allowed(velocity.linear, self.locks.linear, self.caps[0]);
        let angular = allowed(velocity.angular, self.locks.angular, self.caps[1]);
        Screw::select(bridled, Screw { linear, angular }, velocity)
    }
}
