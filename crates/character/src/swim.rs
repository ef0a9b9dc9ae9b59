//! Wading and swimming.

use crate::Physique;
use crate::mover::flat;
use crate::turn::Progress;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// How quickly a swimmer takes up the water's motion and its own stroke, in 1/s.
const GRIP: f64 = 4.0;
/// The share of its width that its legs have.
const LEGS: f64 = 0.3;
/// It swims once the water bears this share of its weight.
const BORNE: f64 = 0.9;
/// With more than this share of it under, it is below the surface.
pub const SUBMERGED: f64 = 0.99;

/// The water that a character is in.
#[derive(Clone, Copy, Debug)]
pub struct Wetness {
    /// The share of its shape that is under.
    pub share: f64,
    /// The water's velocity, in the world.
    pub flow: Vector,
    /// In kg/m³.
    pub density: f64,
}

impl Physique {
    /// Whether one that has this share under is swimming.
    pub(crate) fn swims_at(&self, share: f64) -> bool {
        share >= BORNE * self.draught
    }
}

impl Wetness {
    /// What a wader can make of its wish: it goes no faster through the water than its strength can push against the drag.
    fn wade(&self, physique: &Physique, wish: Vector, flow: Vector) -> Vector {
        let area = 2.0 * physique.radius * (LEGS + (1.0 - LEGS) * self.share) * physique.height * self.share;
        let fastest = (2.0 * physique.strength * (self.density * area).inverse_or_zero()).sqrt();
        flat(flow) + (wish - flat(flow)).cap_magnitude(fastest)
    }

    /// Buoys it up, and has it swim if it is out of its depth. `wish` and `flow` are in its own frame.
    pub(crate) fn bear(
        &self,
        physique: &Physique,
        progress: &mut Progress,
        wish: Vector,
        flow: Vector,
        is_grounded: bool,
    ) {
        let (stroke, is_swimming) = (wish.cap_magnitude(physique.swim_speed), physique.swims_at(self.share));
        // A diver holds its depth. At the surface, no stroke lifts it out.
        let is_diving = is_swimming && (stroke.y < 0.0 || stroke.y > 0.0 && self.share > SUBMERGED);
        progress.gravity *= if is_diving { 0.0 } else { 1.0 - self.share / physique.draught };
        if !is_grounded || is_diving && stroke.y > 0.0 {
            let rate = GRIP * progress.seconds * self.share / physique.draught.lesser(1.0);
            let aim = flow + Vector::y() * if is_diving { stroke.y } else { 0.0 };
            progress.drift += (aim - progress.drift) * (rate / (1.0 + rate));
        }
    }

    /// The level velocity that it aims for, apart from what [`bear`](Self::bear) gives it.
    pub(crate) fn stride(&self, physique: &Physique, wish: Vector, flow: Vector, is_grounded: bool) -> Vector {
        match (is_grounded, physique.swims_at(self.share)) {
            (true, _) => self.wade(physique, flat(wish), flow),
            (false, true) => flat(wish.cap_magnitude(physique.swim_speed)),
            (false, false) => self.wade(physique, flat(wish), Vector::zeros()),
        }
    }
}
