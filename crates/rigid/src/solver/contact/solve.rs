use super::patch::{Patch, at_point};
use super::prepare::FrictionMass;
use super::settle::{Bearing, Demand};
use super::texture::PreparedTexture;
use super::{Contact, PreparedContact};
use crate::solver::dynamics::sane;
use crate::solver::sweep::{Cursor, Kernel};
use crate::tuning::{BOTTOM, MAX_PUSH_SPEED, SLIPPING, SOFT_BOTTOM, TOUCHING};
use heft3d_math::lanes::{Column, Lanes, Real, Vec3};

/// Sweeps over the points of a patch that cannot be solved at once.
const SWEEPS: usize = 1;

/// A closing speed that nothing reaches, in m/s.
pub const ANY_SPEED: f32 = 1e12;

/// Stops the points from closing and from slipping. The first pass of a substep also pushes overlaps apart; the
/// relaxing pass takes that push back out of the velocities.
///
/// Both passes need friction. Without it in the first, an impact's friction is warm-started again with nothing to
/// check it before the bodies move, and a box can rock for ever.
pub struct Solve<const N: usize, const FIXED: bool> {
    pub relax: bool,
    /// From the start of the step to the middle of this substep.
    pub time: f32,
}

impl<const N: usize, const FIXED: bool> Kernel for Solve<N, FIXED> {
    type Data = Contact<Column, N>;
    type Prepared = PreparedContact<Column, N>;

    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: Cursor<'_, L>, data: &mut Self::Data, prepared: &mut Self::Prepared) {
        if self.relax {
            self.pass::<L, true>(cursor, data, prepared)
        } else {
            self.pass::<L, false>(cursor, data, prepared)
        }
    }
}

impl<const N: usize, const FIXED: bool> Solve<N, FIXED> {
    #[inline(always)]
    fn pass<L: Lanes, const RELAX: bool>(
        &self,
        cursor: Cursor<'_, L>,
        data: &mut Contact<Column, N>,
        prepared: &mut PreparedContact<Column, N>,
    ) {
        let (step, bodies) = (cursor.scene.step, cursor.scene.bodies);
        let zero = cursor.splat(0.0);
        let (contact, rows) = (cursor.load(data), cursor.load(prepared));
        let (patch, softness) =
            (Patch::new(contact.site, rows.mobilities), if FIXED { step.fixed_contact } else { step.contact });

        // Positions change only between the two passes, so the next substep's first pass can reuse these.
        let mut separations = rows.separations;
        if RELAX {
            let opened = patch.rates::<FIXED>(cursor.screws::<FIXED>(&bodies.travel));
            for (i, point) in contact.points.iter().enumerate() {
                separations[i] = rows.initial[i] + at_point::<L::F, N>(opened, point.offset);
            }
            cursor.store(&mut prepared.separations, separations);
        }

        let mut velocities = cursor.screws::<FIXED>(&bodies.velocity);
        let rates = patch.rates::<FIXED>(velocities);
        let demand = Demand { offset: [zero; 2], mass: zero, allowed: zero, soft: zero.below(zero) };
        let (mut demands, mut impulses) = ([demand; N], [zero; N]);
        for (i, point) in contact.points.iter().enumerate() {
            let (separation, closing) = (separations[i], separations[i].times(step.inverse_h));
            (demands[i], impulses[i]) =
                (Demand { offset: point.offset, mass: rows.masses[i], ..demand }, point.impulse);
            demands[i].allowed = if RELAX {
                // A point not yet reached is left to the next substep, so that it lands before it
                // bounces.
                let unreached = separation.above(cursor.splat(TOUCHING)) & !point.impulse.above(zero);
                Real::select(unreached, cursor.splat(ANY_SPEED), closing.greater(zero))
            } else {
                // A spring lets part of any speed through, which of a hard blow is enough to pierce a thin wall.
                let overlaps = !separation.above(zero);
                let bottom = contact.terms.tolerance.abs().times(BOTTOM);
                let blow =
                    bottom.times(0.5 * step.inverse_h / (1.0 - softness.share)).lesser(cursor.splat(MAX_PUSH_SPEED));
                let mut soft = overlaps & at_point::<L::F, N>(rates, point.offset).above(-blow);
                let mut push = separation.times(softness.rate).greater(cursor.splat(-MAX_PUSH_SPEED));
                if FIXED {
                    // It also gives way to any load, so it bottoms out before a body is pressed through the ground.
                    let bottom = bottom.greater(cursor.splat(step.most_preload));
                    let most = (rows.masses[i] * bottom).times(softness.rate * softness.firmness);
                    let crushed = separation.below(-bottom) & point.impulse.above(most);
                    let lift = (separation + bottom).times(0.5 * step.inverse_h).greater(cursor.splat(-MAX_PUSH_SPEED));
                    (soft, push) = (soft & !crushed, Real::select(crushed, lift, push));
                }
                demands[i].soft = soft;
                Real::select(overlaps, push, closing)
            };
        }

        let (mut share, mut firmness) = (cursor.splat(softness.share), cursor.splat(softness.firmness));
        let (textured, mut friction) = (contact.terms.texture.abs().above(zero), contact.terms.friction);
        if L::F::bits(textured) != 0 {
            let PreparedTexture { texture, softness: [rate, own_share, own_firmness], .. } =
                cursor.load(&prepared.textured);
            // A soft contact is a real spring, so both passes solve the one that the substep began with.
            let soft = textured & own_share.above(zero);
            let bottom = contact.terms.tolerance.abs().times(SOFT_BOTTOM);
            for (i, demand) in demands.iter_mut().enumerate() {
                // It bottoms out where a rigid stop at that depth would push harder than the spring.
                let (separation, room) = (rows.separations[i], (rows.separations[i] + bottom).times(step.inverse_h));
                let stop =
                    room.greater(if RELAX { zero } else { room.times(0.2).greater(cursor.splat(-MAX_PUSH_SPEED)) });
                let closing = impulses[i] * demand.mass.inverse_or_zero() - at_point::<L::F, N>(rates, demand.offset);
                let springs =
                    !separation.above(zero) & (own_share * (closing - separation * rate)).above(closing - stop);
                demand.soft = (soft & springs) | (!soft & demand.soft);
                demand.allowed = Real::select(soft, Real::select(springs, separation * rate, stop), demand.allowed);
            }
            (share, firmness) = (Real::select(soft, own_share, share), Real::select(soft, own_firmness, firmness));
            friction = Real::select(contact.terms.texture.above(zero), texture.static_friction, friction);
        }

        let bearing = Bearing { response: rows.response, rates, demands, share, firmness };
        let sum = bearing.settle(&mut impulses, SWEEPS);
        velocities = patch.apply::<N, FIXED>(velocities, patch.pressure(sum));
        for (point, impulse) in data.points.iter_mut().zip(impulses) {
            cursor.store(&mut point.impulse, impulse);
        }

        let (mut load, mut leverage) = (zero, zero);
        for (impulse, radius) in impulses.into_iter().zip(rows.radii) {
            load += impulse;
            leverage += impulse * radius;
        }
        if RELAX {
            cursor.store(&mut data.pressed, sane(contact.pressed + load));
        }
        let mut belt = Vec3::all(zero);
        if L::F::bits(textured) != 0 {
            let mut own = cursor.load(&prepared.textured);
            velocities = own.resist_rolling::<FIXED>(&patch, velocities, load, textured);
            belt = Vec3::select(textured, own.texture.belt + own.texture.swerve * cursor.splat(self.time), belt);
            cursor.store(&mut prepared.textured.rolled, own.rolled);
        }
        let relative = patch.relative::<FIXED>(velocities);
        let slip = patch.across(relative.linear + belt);
        let [x, y] = coulomb(&rows.friction, [contact.grip.x, contact.grip.y], slip, friction * load);
        let (twist, limit) =
            (contact.grip.z - rows.friction.twist * relative.angular.dot(patch.normal), friction * leverage);
        let grip = Vec3::new(sane(x), sane(y), if N == 1 { zero } else { sane(twist.within(-limit, limit)) });
        velocities = patch.apply::<N, FIXED>(velocities, patch.shear(grip - contact.grip));
        cursor.store(&mut data.grip, grip);
        if RELAX && L::F::bits(textured) != 0 {
            let ([u, v], tag) =
                (patch.across(patch.relative::<FIXED>(velocities).linear + belt), contact.terms.texture.abs());
            let slides = textured & (u * u + v * v).above(cursor.splat(SLIPPING * SLIPPING));
            cursor.store(&mut data.terms.texture, Real::select(slides, -tag, tag));
        }
        cursor.set_screws::<FIXED>(&bodies.velocity, velocities);
    }
}

/// The friction impulse that stops `slip`, if that is within `limit`, and otherwise the greatest that opposes it.
#[inline(always)]
fn coulomb<T: Real>(mass: &FrictionMass<T>, [x, y]: [T; 2], [u, v]: [T; 2], limit: T) -> [T; 2] {
    let [uu, vv, uv] = mass.sticking;
    let stuck = [x - (uu * u + uv * v), y - (uv * u + vv * v)];
    let sliding = [x - mass.sliding * u, y - mass.sliding * v];
    let length = (sliding[0] * sliding[0] + sliding[1] * sliding[1]).sqrt();
    let scale = T::select(length.above(limit), limit / length, limit.constant(1.0));
    let holds = (stuck[0] * stuck[0] + stuck[1] * stuck[1]).below(limit * limit);
    [T::select(holds, stuck[0], sliding[0] * scale), T::select(holds, stuck[1], sliding[1] * scale)]
}
