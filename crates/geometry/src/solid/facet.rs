//! The face, line or point with which a solid meets a plane.

use super::{Core, Solid, radial, unit_or_zero};
use heft3d_math::Vector;
use heft3d_math::lanes::Vec3;

/// The cosines of a disc's corners, which are 22.5° apart.
const COSINES: [f64; 16] = {
    let (a, b, c) = (0.923_879_532_511_286_7, std::f64::consts::FRAC_1_SQRT_2, 0.382_683_432_365_089_8);
    [1.0, a, b, c, 0.0, -c, -b, -a, -1.0, -a, -b, -c, 0.0, c, b, a]
};

/// A point beyond this share of a disc's radius is near its rim.
const NEAR_RIM: f64 = 0.75;

pub(crate) struct Facet<'a> {
    solid: &'a Solid<'a>,
    /// From the core to the surface.
    lift: Vector,
    /// Outward, if it is a face.
    pub normal: Option<Vector>,
    /// Tells the solid's facets apart.
    pub name: usize,
    pub len: usize,
    /// In the solid's own frame.
    corners: Corners<'a>,
}

enum Corners<'a> {
    Few([Vector; 4]),
    Listed(&'a [u8], &'a [Vector]),
    /// A centre and two radii.
    Disc([Vector; 3]),
}

impl Facet<'_> {
    pub fn corner(&self, index: usize) -> Vector {
        let local = match &self.corners {
            Corners::Few(corners) => corners[index],
            Corners::Listed(indices, vertices) => vertices[usize::from(indices[index])],
            Corners::Disc([centre, u, v]) => centre + u * COSINES[index] + v * COSINES[(index + 12) % 16],
        };
        self.solid.place(local) + self.lift
    }

    /// The square of its width, roughly.
    pub fn span(&self) -> f64 {
        (self.corner(self.len / 2) - self.corner(0)).norm_squared()
    }

    pub fn corners(&self) -> impl Iterator<Item = Vector> {
        (0..self.len).map(|index| self.corner(index))
    }
}

impl Solid<'_> {
    /// The outward normal of the flat face that looks most along a direction, towards `other`.
    pub fn facing(&self, direction: &Vector, other: &Self) -> Option<Vector> {
        match self.core {
            Core::Triangle(_) => self.facet(&(other.centre() - self.centre()), None, 1.0).normal,
            _ => self.facet(direction, None, 1.0).normal,
        }
    }

    /// What it presents along a unit direction.
    ///
    /// A disc is given as a polygon with a corner at its highest point. While it is level to within `slop`, that point
    /// is noise, so the polygon stays put; or it looks `towards` a small thing near the rim, which so has the true rim.
    pub fn facet(&self, direction: &Vector, towards: Option<Vector>, slop: f64) -> Facet<'_> {
        let way = self.turn.tr_mul(direction);
        let line = |[from, to]: [Vector; 2]| (None, 0, 1 + usize::from(from != to), Corners::Few([from, to, to, to]));
        let (normal, name, len, corners) = match self.core {
            Core::Balls(balls) => line(balls.ends(&way)),
            Core::Frustum(frustum) => {
                let (end, out) = (usize::from(way.y > 0.0), radial(&way));
                let (radius, up) = (frustum.radii[end], Vector::y() * if way.y > 0.0 { 1.0 } else { -1.0 });
                if radius > 0.0 && way.y.abs() > frustum.side_normal(&out).dot(&way) {
                    let aim = towards.map(|point| self.turn.tr_mul(&(point - self.at)));
                    let level =
                        aim.filter(|aim| aim.xz().norm() > NEAR_RIM * radius).map_or(Vector::x(), |aim| radial(&aim));
                    let u = if way.xz().norm() * radius > slop { out } else { level } * radius;
                    (Some(up), 1 + end, COSINES.len(), Corners::Disc([up * frustum.half_height, u, u.cross(&up)]))
                } else {
                    line(frustum.ends(&out))
                }
            }
            Core::Cuboid(half) => {
                let w = (1..3).fold(0, |best, axis| if way[axis].abs() > way[best].abs() { axis } else { best });
                let up = Vector::ith(w, 1.0_f64.copysign(way[w]));
                let (middle, [u, v]) = (up * half[w], [(w + 1) % 3, (w + 2) % 3].map(|at| Vector::ith(at, half[at])));
                let corners = Corners::Few([middle - u - v, middle + u - v, middle + u + v, middle - u + v]);
                (Some(up), 2 * w + usize::from(up[w] > 0.0), 4, corners)
            }
            Core::Hull(hull) => {
                let face = hull.polytope().lowest_face(-Vec3::narrow(&way));
                let indices = hull.polytope().faces.get(face);
                (Some(hull.planes[face].0), face, indices.len(), Corners::Listed(indices, hull.vertices()))
            }
            Core::Triangle([a, b, c]) => {
                let normal = unit_or_zero((b - a).cross(&(c - a)));
                (Some(if normal.dot(&way) < 0.0 { -normal } else { normal }), 0, 3, Corners::Few([a, b, c, c]))
            }
            Core::HalfSpace => (Some(Vector::y()), 0, 0, Corners::Few(Default::default())),
        };
        let normal = normal.map(|normal| self.turn * normal);
        Facet { solid: self, lift: direction * self.radius, normal, name, len, corners }
    }
}
