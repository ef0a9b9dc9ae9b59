//! Shapes as triangles, to draw and to integrate over.

use crate::Shape;
use crate::pieces::EVERYWHERE;
use crate::polytope::Polytope;
use crate::solid::{Core, Solid, angle_between, unit_or_zero};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, portable};
use std::f64::consts::{FRAC_PI_2, TAU};

type Sink<'a> = dyn FnMut([Vector; 3]) + 'a;

impl Shape {
    /// Gives `visit` the triangles of the surface in the shape's frame, anticlockwise from outside. A plane has none.
    ///
    /// Curves are cut into `detail` steps for a whole turn, from 4 to 1,024.
    pub fn triangles(&self, detail: u32, mut visit: impl FnMut([Vector; 3])) {
        self.pieces_in(&EVERYWHERE, &mut |piece| piece.solid.triangles(detail.clamp(4, 1024), &mut visit));
    }
}

impl Solid<'_> {
    /// For a solid of revolution, the radius and height of points from its bottom to its top.
    pub(crate) fn profile(&self, detail: u32) -> Option<Vec<[f64; 2]>> {
        let (frustum, slope, spokes, radii) = match self.core {
            Core::Frustum(frustum) => (frustum, frustum.side_normal(&Vector::x()).y, frustum.radii, [self.radius; 2]),
            Core::Balls(balls) => {
                let slope = (balls.radii[0] - balls.radii[1]) / (2.0 * balls.half_height).greater(f64::MIN_POSITIVE);
                (balls, slope.within(-1.0, 1.0), [0.0; 2], balls.radii.map(|radius| radius + self.radius))
            }
            _ => return None,
        };
        // An arc about each end, from its pole to the latitude of the side's normal. One ball may be inside the other.
        let (side, mut points) = (portable::asin(slope), Vec::new());
        let shows = |(_, arc): &(usize, [f64; 2])| arc[0] < arc[1] || matches!(self.core, Core::Frustum(_));
        for (end, [from, to]) in [[-FRAC_PI_2, side], [side, FRAC_PI_2]].into_iter().enumerate().filter(shows) {
            let steps = if radii[end] > 0.0 { steps(to - from, detail) } else { 1 };
            points.extend((0..=steps).map(|step| {
                let latitude = from + (to - from) * f64::from(step) / f64::from(steps);
                let height = [-frustum.half_height, frustum.half_height][end] + radii[end] * portable::sin(latitude);
                [spokes[end] + radii[end] * portable::cos(latitude), height]
            }));
        }
        points.insert(0, [0.0, points.first()?[1]]);
        points.push([0.0, points.last()?[1]]);
        Some(points)
    }

    pub(crate) fn triangles(&self, detail: u32, visit: &mut Sink<'_>) {
        let visit = &mut |[a, b, c]: [Vector; 3]| {
            if (b - a).cross(&(c - a)).norm() > 1e-12 * ((b - a).norm_squared() + (c - a).norm_squared()) {
                visit([a, b, c].map(|corner| self.turn * corner + self.at));
            }
        };
        match self.core {
            Core::Triangle(corners) => visit(corners),
            Core::Hull(_) | Core::Cuboid(_) => {
                self.with_polytope(|core, vertices| rounded(core, vertices, self.radius, detail, visit));
            }
            _ => {
                let profile = self.profile(detail).unwrap_or_default();
                let point = |ring: u32, step: u32| {
                    let ([radius, y], angle) =
                        (profile[ring as usize], TAU * f64::from(step % detail) / f64::from(detail));
                    Vector::new(radius * portable::cos(angle), y, radius * portable::sin(angle))
                };
                sheet([(profile.len() as u32).saturating_sub(1), detail], point, visit);
            }
        }
    }
}

fn steps(angle: f64, detail: u32) -> u32 {
    // The cast rounds down, so that no step is longer than its share of a turn.
    (angle / TAU * f64::from(detail)) as u32 + 1
}

/// Two triangles for each cell of a grid. Its first direction crossed with its second points out.
fn sheet([rows, columns]: [u32; 2], point: impl Fn(u32, u32) -> Vector, visit: &mut Sink<'_>) {
    for (i, j) in (0..rows).flat_map(|i| (0..columns).map(move |j| (i, j))) {
        let [a, b, c, d] = [point(i, j), point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)];
        visit([a, b, c]);
        visit([a, c, d]);
    }
}

/// The faces moved out by the radius, a strip of tube for each edge, and a piece of ball at each end of each.
fn rounded(solid: &Polytope<'_>, vertices: &[Vector], radius: f64, detail: u32, visit: &mut Sink<'_>) {
    let normal = |face: u16| solid.planes[usize::from(face)].normal.widen();
    for face in 0..solid.planes.len() {
        let corners = solid.faces.get(face);
        let corner = |index: u8| vertices[usize::from(index)] + normal(face as u16) * radius;
        corners[1..].windows(2).for_each(|side| visit([corners[0], side[0], side[1]].map(corner)));
    }
    for edge in solid.edges.iter().filter(|_| radius > 0.0) {
        let ([from, to], [mut left, mut right]) =
            (edge.ends.map(|end| vertices[usize::from(end)]), edge.faces.map(normal));
        if left.cross(&right).dot(&(to - from)) < 0.0 {
            (left, right) = (right, left);
        }
        let (across, inward) = (steps(angle_between(&left, &right), detail), detail.div_ceil(6));
        let arc = |step: u32| slerp(&left, &right, f64::from(step) / f64::from(across));
        sheet([across, 1], |step, end| [from, to][end as usize] + arc(step) * radius, visit);
        for (end, vertex) in [from, to].into_iter().enumerate() {
            let middle = unit_or_zero(solid.fans.get(edge.ends[end].into()).iter().map(|&face| normal(face)).sum());
            let point = |step: u32, ring: u32| {
                let rim = arc(if end == 0 { across - step } else { step });
                vertex + slerp(&rim, &middle, f64::from(ring) / f64::from(inward)) * radius
            };
            sheet([across, inward], point, visit);
        }
    }
}

fn slerp(from: &Vector, to: &Vector, share: f64) -> Vector {
    let angle = angle_between(from, to).greater(1e-6);
    unit_or_zero(from * portable::sin(angle * (1.0 - share)) + to * portable::sin(angle * share))
}
