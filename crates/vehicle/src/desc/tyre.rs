use heft3d_math::check::{self, BadNumber};
use heft3d_rigid::Surface;
use heft3d_state::{Digest, Hasher, Record};

/// How a tyre's grip depends on its slip in one direction.
///
/// It rises as a parabola to all that friction allows at the `peak`, and then fades towards the `sliding` share of that.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct SlipCurve {
    /// Where grip peaks, as the speed of slipping over that of rolling: a slip ratio, or the tangent of a slip angle.
    pub peak: f64,
    /// The share of its peak grip that is left in a full slide, from 0.01 to 1.
    pub sliding: f64,
}

impl SlipCurve {
    /// The curve that peaks at this slip, and keeps this share of its grip in a slide.
    pub const fn new(peak: f64, sliding: f64) -> Self {
        Self { peak, sliding }
    }

    fn check(self) -> Result<(), BadNumber> {
        check::between("peak slip", self.peak, 1e-3, 10.0)?;
        check::between("sliding share", self.sliding, 0.01, 1.0)
    }
}

/// What grips the road. Its two directions share one circle of friction, and at a standstill it does not slip at all.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tyre {
    /// It meets the road's as any two surfaces do. The default has a friction of 1 and a rolling resistance of 0.015.
    pub surface: Surface,
    /// Its curve in driving and braking. The default peaks at 0.12 and slides at 0.92.
    pub along: SlipCurve,
    /// Its curve in cornering. The default peaks at 0.15 and slides at 0.92.
    pub across: SlipCurve,
}

impl Default for Tyre {
    fn default() -> Self {
        Self {
            surface: Surface::default().friction(1.0).rolling_resistance(0.015),
            along: SlipCurve::new(0.12, 0.92),
            across: SlipCurve::new(0.15, 0.92),
        }
    }
}

impl Tyre {
    /// Sets the surface.
    #[must_use]
    pub fn surface(self, surface: Surface) -> Self {
        Self { surface, ..self }
    }

    /// Sets the surface's friction.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        self.surface(self.surface.friction(friction))
    }

    /// Sets the slip curves.
    #[must_use]
    pub fn curves(self, along: SlipCurve, across: SlipCurve) -> Self {
        Self { along, across, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        self.surface.check()?;
        self.along.check()?;
        self.across.check()
    }
}

impl Digest for Tyre {
    fn feed(&self, hasher: &mut Hasher) {
        let &Self { surface, along, across } = self;
        (surface.words(), [along, across]).feed(hasher);
    }
}
