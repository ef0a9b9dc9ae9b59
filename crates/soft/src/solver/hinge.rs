//! The angle between two triangles (Bridson, Marino and Fedkiw, 2003).

use super::element::{Cursor, Kernel, resistance};
use super::point::Point;
use crate::layout::Hinge;
use heft3d_math::lanes::{Column, Columns, Lanes, Real};

/// A point is in about twelve hinges. All at once they are stable while each undoes no more than one part in this many.
const CROWD: f32 = 8.0;

#[derive(Clone, Copy)]
pub struct Bend {
    /// The fabric's, times the square of the time that one turn stands for.
    pub stiffness: f32,
    /// The substeps in that time. If there are several, it finds what to add to the shifts in each, all hinges at once.
    pub substeps: u32,
}

impl Kernel<Hinge<Column>, 4> for Bend {
    #[inline(always)]
    fn solve<L: Lanes>(&mut self, lanes: L, cursor: Cursor<'_, Hinge<Column>, 4>, points: &mut [Point<L::F>; 4]) {
        let (Hinge { rest, leverage }, one) = (cursor.block.data.load(lanes, cursor.at), lanes.splat(1.0));
        let (edge, left, right) = (points[1].from(&points[0]), points[2].from(&points[0]), points[3].from(&points[0]));
        let (length, normals) = (edge.length(), [edge.cross(left), right.cross(edge)]);
        let inverse = length.inverse_or_zero();
        let (cosine, sine) = (normals[0].dot(normals[1]), normals[0].cross(normals[1]).dot(edge) * inverse);
        let angle = Real::angle_of(cosine * rest[0] + sine * rest[1], sine * rest[0] - cosine * rest[1]);

        // The floor keeps a triangle that has collapsed from overflowing.
        let least = lanes.splat(1e-24);
        let on_left = normals[0] * (length / (normals[0].length_squared() + least));
        let on_right = normals[1] * (length / (normals[1].length_squared() + least));
        let on_end = -(on_left * left.dot(edge) + on_right * right.dot(edge)) * (inverse * inverse);
        let gradients = [-(on_left + on_right + on_end), on_end, on_left, on_right];
        let mut mobility = one.zero();
        for (point, gradient) in points.iter().zip(gradients) {
            mobility += point.weight * gradient.length_squared();
        }
        let stiffness = leverage.times(self.stiffness);
        let moment = match self.substeps as f32 {
            1.0 => angle * stiffness / resistance(stiffness * mobility, one),
            several => angle * stiffness / (stiffness * mobility.times(CROWD)).greater(one).times(several * several),
        };
        for (point, gradient) in points.iter_mut().zip(gradients) {
            point.push(gradient * moment);
        }
    }
}
