//! A tetrahedron of the fixed corotated material, μ ‖F − R‖² + λ (det F − 1)² / 2 (Stomakhin and others, 2012).
//!
//! It has no stress at rest, and R is always a rotation, so a flat or inverted one knows its way back.

use super::element::{Cursor, Kernel, resistance};
use super::factor::{Matrix, apply};
use super::point::Point;
use crate::layout::Cell;
use heft3d_math::lanes::{Column, Columns, Lanes, Quat, Real, Vec3};

/// The pressure that a tetrahedron of its own volume bears before it gives, in units of 2μ.
const MOST_PRESSURE: f32 = 20.0;

pub struct Solid<'a> {
    /// 2μ and λ, times the square of the substep.
    pub stiffness: [f32; 2],
    /// R, for each block.
    pub turns: &'a mut [Quat<Column>],
}

#[inline(always)]
fn square<T: Real>([a, b, c]: &Matrix<T>) -> T {
    a.length_squared() + b.length_squared() + c.length_squared()
}

#[inline(always)]
fn deformation<T: Real>(points: &[Point<T>; 4], [a, b, c]: &Matrix<T>) -> Matrix<T> {
    let edges = [points[1].from(&points[0]), points[2].from(&points[0]), points[3].from(&points[0])];
    [
        apply(&edges, Vec3::new(a.x, b.x, c.x)),
        apply(&edges, Vec3::new(a.y, b.y, c.y)),
        apply(&edges, Vec3::new(a.z, b.z, c.z)),
    ]
}

/// What a stress does to each corner, and the sum of their squares times the corners' weights.
#[inline(always)]
fn spread<T: Real>(stress: &Matrix<T>, gradients: &Matrix<T>, points: &[Point<T>; 4]) -> ([Vec3<T>; 4], T) {
    let (a, b, c) = (apply(stress, gradients[0]), apply(stress, gradients[1]), apply(stress, gradients[2]));
    let (forces, mut mobility) = ([-(a + b + c), a, b, c], a.x.zero());
    for (force, point) in forces.iter().zip(points) {
        mobility += force.length_squared() * point.weight;
    }
    (forces, mobility)
}

#[inline(always)]
fn push<T: Real>(points: &mut [Point<T>; 4], forces: [Vec3<T>; 4], factor: T) {
    for (point, force) in points.iter_mut().zip(forces) {
        point.push(force * factor);
    }
}

impl Kernel<Cell<Column>, 4> for Solid<'_> {
    #[inline(always)]
    fn solve<L: Lanes>(&mut self, lanes: L, cursor: Cursor<'_, Cell<Column>, 4>, points: &mut [Point<L::F>; 4]) {
        let (Cell { gradients, volume }, one) = (cursor.block.data.load(lanes, cursor.at), lanes.splat(1.0));
        let f = deformation(points, &gradients);

        // One round of Müller's (2016) search from the last substep's rotation, scaled to be exact without strain.
        let turn = self.turns[cursor.index].load(lanes, cursor.at);
        let r = turn.axes();
        let torque = r[0].cross(f[0]) + r[1].cross(f[1]) + r[2].cross(f[2]);
        let half = torque * square(&f).times(16.0 / 3.0).greater(one).sqrt().inverse_or_zero();
        let turn = (Quat { v: half, w: one } * turn).normalised();
        self.turns[cursor.index].store::<L>(cursor.at, turn);

        let r = turn.axes();
        let strain = [f[0] - r[0], f[1] - r[1], f[2] - r[2]];
        let (forces, mobility) = spread(&strain, &gradients, points);
        let (stiffness, size) = (volume.times(self.stiffness[0]), square(&strain) + lanes.splat(1e-20));
        push(points, forces, -stiffness / resistance(stiffness * (mobility / size), one));

        let f = deformation(points, &gradients);
        let cofactors = [f[1].cross(f[2]), f[2].cross(f[0]), f[0].cross(f[1])];
        let (forces, mobility) = spread(&cofactors, &gradients, points);
        // A tetrahedron that is nearly a line has a short gradient, which it must not follow all the way.
        let mobility = mobility * (lanes.splat(0.5) / square(&cofactors).greater(lanes.splat(1e-12))).greater(one);
        // One that is far gone is left mostly to R, or each would take its own way back and they would tangle.
        let (ratio, [shear, bulk]) = (f[0].dot(cofactors[0]), self.stiffness);
        let (error, left) = ((one - ratio).abs().greater(lanes.splat(1e-9)), ratio.within(one.zero(), one));
        let most = (one + (left * left * left * left).times(MOST_PRESSURE)).times(shear);
        let stiffness = volume * (most / error).lesser(lanes.splat(bulk));
        push(points, forces, (one - ratio) * stiffness / resistance(stiffness * mobility, one));
    }
}
