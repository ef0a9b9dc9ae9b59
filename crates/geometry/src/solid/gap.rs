//! The signed distance between two solids.
//!
//! It is the most of [`Solid::gap_along`] over all directions, so any direction gives a lower bound, and a better one
//! is known when it is seen. Cores that touch or overlap are moved just apart along the best so far, where their
//! closest points give a better one.

use super::closest::{Corner, closest};
use super::deepest::shallowest;
use super::{Core, Solid, unit_or_zero};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// The share of a distance to which it is found. Its direction is good to the square root of that.
const CONVERGED: f64 = 1e-9;
/// Overlapping cores are moved this far apart, as a share of the thinner solid's thickness.
const CLEARANCE: f64 = 0.002;
/// An overlap of less than this share cannot have a much shorter way out.
const SHALLOW: f64 = 0.02;
/// Flat features need one round. On curved ones, each shrinks the error by the overlap over the radius.
const ROUNDS: usize = 6;

#[derive(Clone, Copy)]
pub(crate) struct Gap {
    /// Negative in overlap.
    pub distance: f64,
    /// Of unit length, from `a` to `b`.
    pub normal: Vector,
    /// On `b`'s surface.
    pub on_b: Vector,
}

impl Gap {
    pub fn on_a(&self) -> Vector {
        self.on_b - self.normal * self.distance
    }
}

impl Solid<'_> {
    /// How far `b` is beyond this solid along a unit direction.
    #[inline]
    pub fn gap_along(&self, b: &Self, direction: &Vector) -> f64 {
        -b.height(&-direction) - self.height(direction)
    }

    /// The length by which to judge a pair: the thinner one's thickness, unless it has none.
    pub fn scale(&self, b: &Self) -> f64 {
        let size = |solid: &Self| match (solid.thickness(), solid.core_reach()) {
            (0.0, 0.0) => f64::INFINITY,
            (0.0, reach) => reach,
            (thickness, _) => thickness,
        };
        size(self).lesser(size(b)).lesser(crate::Shape::MAX_SIZE)
    }

    /// The gap to `b`. If `guess` shows it to be more than `beyond`, that may be all that is found out.
    pub fn gap(&self, b: &Self, guess: Option<Vector>, beyond: f64) -> Gap {
        if matches!(self.core, Core::HalfSpace) {
            return self.gap_at(b, self.turn.column(1).into_owned());
        }
        let (a, b) = (self.near(b), b.near(self));
        let between = || Some(unit_or_zero(b.centre() - a.centre())).filter(|way| *way != Vector::zeros());
        let guessed = a.gap_at(&b, guess.or_else(between).unwrap_or_else(Vector::y));
        if guessed.distance > beyond {
            return guessed;
        }
        let found = a.search(&b, guessed);
        // A face's own normal is exact, and wins a tie.
        let faces = [a.facing(&found.normal, &b), b.facing(&-found.normal, &a).map(|normal| -normal)];
        let least = found.distance - 1e-9 * a.scale(&b);
        let mut on_faces = faces.into_iter().flatten().map(|normal| (a.gap_along(&b, &normal), normal));
        on_faces.find(|face| face.0 >= least).map_or(found, |(distance, normal)| Gap { distance, normal, ..found })
    }

    fn gap_at(&self, b: &Self, normal: Vector) -> Gap {
        let on_b = b.support(&-normal) - normal * b.radius;
        Gap { distance: on_b.dot(&normal) - self.height(&normal), normal, on_b }
    }

    /// The gap along the line between the cores' closest points once `b` is moved by `shift`, and that line's length.
    fn closest_with(&self, b: &Self, guess: &Vector, shift: &Vector) -> (Gap, f64) {
        let Corner { gap, on_b } = closest(guess, CONVERGED, |way| [self.support(way), b.support(&-way) + shift]);
        let normal = if gap.norm_squared() > 1e-280 { unit_or_zero(gap) } else { *guess };
        (Gap { distance: self.gap_along(b, &normal), normal, on_b: on_b - shift - normal * b.radius }, gap.norm())
    }

    fn search(&self, b: &Self, mut best: Gap) -> Gap {
        let (radii, scale) = (self.radius + b.radius, self.scale(b));
        if !(-SHALLOW * scale..=0.0).contains(&(best.distance + radii)) {
            let (found, length) = self.closest_with(b, &best.normal, &Vector::zeros());
            if length > 0.0 && found.distance + radii >= length * (1.0 - 1e-6) {
                return found;
            }
            best = if found.distance > best.distance { found } else { best };
        }
        if best.distance + radii < -SHALLOW * scale {
            let difference = |way: &Vector| self.support(way) - b.support(&-way);
            best = shallowest(&best.normal, CLEARANCE * scale, difference).map_or(best, |way| self.gap_at(b, way));
        }
        for _ in 0..ROUNDS {
            let shift = best.normal * (CLEARANCE * scale - (best.distance + radii).lesser(0.0));
            let (found, _) = self.closest_with(b, &best.normal, &shift);
            let gain = found.distance - best.distance;
            best = if gain > 0.0 { found } else { Gap { on_b: found.on_b, ..best } };
            if gain <= 1e-7 * scale {
                break;
            }
        }
        best
    }
}
