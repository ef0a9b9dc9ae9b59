//! A triangle's stretch along its warp and its weft, and the shear between them, solved together.

use super::element::{Cursor, Kernel, resistance};
use super::factor::Factor;
use super::point::Point;
use crate::layout::Panel;
use heft3d_math::lanes::{Column, Columns, Lanes, Real, Sym3, Vec3};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The share of its mobility that is added to a triangle's compliance, so that one with pinned corners is not singular.
const GIVE: f32 = 1e-4;
/// Threads that cross at a smaller sine than this have no sure way to turn.
const CRUSHED: f32 = 0.05;

pub struct Membrane<'a> {
    /// One over the stiffness and the square of the substep: along the warp, along the weft, and in shear.
    pub compliance: Vec3,
    /// `strained` is set if a triangle is stretched in any direction to about this many times its length.
    pub limit: f32,
    pub strained: &'a AtomicBool,
}

impl Kernel<Panel<Column>, 3> for Membrane<'_> {
    #[inline(always)]
    fn solve<L: Lanes>(&mut self, lanes: L, cursor: Cursor<'_, Panel<Column>, 3>, points: &mut [Point<L::F>; 3]) {
        let (Panel { warp, weft, area }, one) = (cursor.block.data.load(lanes, cursor.at), lanes.splat(1.0));
        let (first, second) = (points[1].from(&points[0]), points[2].from(&points[0]));
        let (u, v) = (first * warp[0] + second * warp[1], first * weft[0] + second * weft[1]);
        let lengths = [u.length(), v.length()];
        let (u, v) = (u * lengths[0].inverse_or_zero(), v * lengths[1].inverse_or_zero());
        let shear = u.dot(v);
        let longest = lengths[0].greater(lengths[1]).greater((lengths[0] + lengths[1] + shear.abs()).times(0.5));
        if <L::F as Real>::bits(longest.above(lanes.splat(self.limit))) != 0 {
            self.strained.store(true, Relaxed);
        }

        // What each corner counts for in each thread, and so how the threads answer to a pull.
        let (a, b) =
            (Vec3::new(-(warp[0] + warp[1]), warp[0], warp[1]), Vec3::new(-(weft[0] + weft[1]), weft[0], weft[1]));
        let weights = Vec3::new(points[0].weight, points[1].weight, points[2].weight);
        let (aa, ab, bb) = (a.scale(weights).dot(a), a.scale(weights).dot(b), b.scale(weights).dot(b));
        // Shear turns the threads, each by the other's share of their length, so that it has no moment. Turning is at
        // right angles to stretching, so even a triangle that is crushed to a line gets a bounded answer.
        let cosine = (one - shear * shear).greater(lanes.splat(CRUSHED * CRUSHED)).sqrt();
        let scale = (cosine * (lengths[0] + lengths[1]).times(0.5)).inverse_or_zero();
        let turns = [(v - u * shear) * (lengths[1] * scale), (u - v * shear) * (lengths[0] * scale)];
        let shares = [lengths[1] * scale * cosine, lengths[0] * scale * cosine];
        let crossed = ab * shares[0] * shares[1] * shear;
        let mobility = Vec3::new(aa, bb, aa * shares[0] * shares[0] + bb * shares[1] * shares[1] - crossed - crossed);
        let own = self.compliance.spread(one) * (one / area);
        let own =
            Vec3::new(resistance(mobility.x, own.x), resistance(mobility.y, own.y), resistance(mobility.z, own.z));
        let system = Sym3 {
            diagonal: own + Vec3::all((aa + bb).times(GIVE)),
            off: Vec3::new(ab * shares[0] * cosine, ab * shares[1] * cosine, ab * shear),
        };
        let stress = Factor::of(system, one.zero()).solve(Vec3::new(one - lengths[0], one - lengths[1], -shear));

        let (on_warp, on_weft) = (u * stress.x + turns[0] * stress.z, v * stress.y + turns[1] * stress.z);
        points[0].push(on_warp * a.x + on_weft * b.x);
        points[1].push(on_warp * a.y + on_weft * b.y);
        points[2].push(on_warp * a.z + on_weft * b.z);
    }
}
