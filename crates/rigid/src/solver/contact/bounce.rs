use super::patch::{Patch, at_point};
use super::settle::{Bearing, Demand};
use super::solve::ANY_SPEED;
use super::{Contact, PreparedContact};
use crate::solver::dynamics::{Screw, sane};
use crate::solver::sweep::{Cursor, Kernel};
use heft3d_math::lanes::{Column, Lanes, Real};

/// A bounce happens once and is not refined by later passes, so points that must go one by one get many sweeps.
const SWEEPS: usize = 12;

/// Gives back part of the speed that this substep took from the points that hit.
pub struct Bounce<const N: usize, const FIXED: bool> {}

impl<const N: usize, const FIXED: bool> Kernel for Bounce<N, FIXED> {
    type Data = Contact<Column, N>;
    type Prepared = PreparedContact<Column, N>;

    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: Cursor<'_, L>, data: &mut Self::Data, prepared: &mut Self::Prepared) {
        let (step, bodies) = (cursor.scene.step, cursor.scene.bodies);
        let (contact, zero) = (cursor.load(data), cursor.splat(0.0));
        let elastic = contact.terms.restitution.above(zero);
        if L::F::bits(elastic) == 0 {
            return;
        }
        let rows = cursor.load(prepared);
        cursor.store(&mut prepared.previous, rows.separations);

        let (patch, free) = (Patch::new(contact.site, rows.mobilities), cursor.screws::<FIXED>(&bodies.free));
        let approach = -patch.rates::<FIXED>(free);
        let [on_a, on_b] = cursor.screws::<FIXED>(&bodies.pull);
        let pull = (on_a.linear - on_b.linear).dot(patch.normal);
        let own = cursor.load(&prepared.textured.texture.bounce_threshold);
        let has_own = contact.terms.texture.abs().above(zero) & !own.below(zero);
        let threshold = Real::select(has_own, own, cursor.splat(step.bounce_threshold));
        // A substep's velocity is that of its middle, half a substep of gravity away from that of its start.
        let lag = pull.times(0.5 * step.h);

        let mut hit = zero.above(zero);
        let mut demands = [Demand { offset: [zero; 2], mass: zero, allowed: zero, soft: hit }; N];
        for (i, point) in contact.points.iter().enumerate() {
            let speed = at_point::<L::F, N>(approach, point.offset) - lag;
            let fallen = (rows.previous[i] - rows.separations[i]).greater(zero);
            let impact = (speed * speed + (pull + pull) * fallen).greater(zero).sqrt();
            let strikes = elastic & point.impulse.above(zero) & speed.above(threshold);
            let allowed = Real::select(strikes, -(contact.terms.restitution * impact + lag), cursor.splat(ANY_SPEED));
            demands[i] = Demand { offset: point.offset, mass: rows.masses[i], allowed, ..demands[i] };
            hit = hit | strikes;
        }
        if L::F::bits(hit) == 0 {
            return;
        }

        // The bounce goes into the free velocity too, so that the next substep does not apply it again.
        let velocities = cursor.screws::<FIXED>(&bodies.velocity);
        let bearing = Bearing {
            response: rows.response,
            rates: patch.rates::<FIXED>(velocities),
            demands,
            share: zero,
            firmness: zero,
        };
        let sum = bearing.settle(&mut [zero; N], SWEEPS);
        cursor.store(&mut data.pressed, Real::select(hit, sane(contact.pressed + sum.x), contact.pressed));
        for (octets, before) in [(&bodies.velocity, velocities), (&bodies.free, free)] {
            let [a, b] = patch.apply::<N, FIXED>(before, patch.pressure(sum));
            cursor.set_screws::<FIXED>(octets, [Screw::select(hit, a, before[0]), Screw::select(hit, b, before[1])]);
        }
    }
}
