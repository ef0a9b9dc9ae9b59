//! Mass, centre of mass and inertia.

mod rounded;

use crate::polytope::Polytope;
use crate::shape::{Frustum, Kind, Shape};
use crate::solid::Solid;
use heft3d_math::nalgebra::Rotation3;
use heft3d_math::{Matrix, Pose, Rotation, Vector};
use std::f64::consts::PI;
use std::ops::Add;

/// How mass is spread. The default is no mass at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassProperties {
    /// The mass, in kilograms.
    pub mass: f64,
    /// The centre of mass, in the frame of the shape or body.
    pub centre: Vector,
    /// The inertia tensor about the centre of mass, in kg m² and the axes of the shape or body.
    pub inertia: Matrix,
}

/// The steps in a whole turn with which the arcs of a profile are integrated.
const PROFILE_DETAIL: u32 = 512;

/// Jacobi's method converges quadratically: a 3 × 3 tensor needs about five sweeps.
const MAX_SWEEPS: usize = 16;

/// A product of inertia this much smaller than its two moments is rounding, and turning the frame for it is noise.
const NEGLIGIBLE: f64 = 1e-14;

impl MassProperties {
    /// The same mass moved by `pose`.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        let turn = pose.rotation.to_rotation_matrix().into_inner();
        let inertia = turn * self.inertia * turn.transpose();
        let centre = turn * self.centre + pose.translation.vector;
        Self { mass: self.mass, centre, inertia: (inertia + inertia.transpose()) * 0.5 }
    }

    /// The principal moments in kg m², unsorted, and the turn that takes the x, y and z axes to their axes.
    ///
    /// A diagonal tensor gives its diagonal and exactly no turn.
    pub fn principal(&self) -> (Vector, Rotation) {
        let (mut tensor, mut axes) = (self.inertia, Matrix::identity());
        for _ in 0..MAX_SWEEPS {
            let mut settled = true;
            for (p, q) in [(0, 1), (0, 2), (1, 2)] {
                if tensor[(p, q)].abs() > NEGLIGIBLE * (tensor[(p, p)].abs() + tensor[(q, q)].abs()) {
                    let turn = jacobi_turn(&tensor, p, q);
                    (tensor, axes, settled) = (turn.transpose() * tensor * turn, axes * turn, false);
                }
            }
            if settled {
                break;
            }
        }
        let frame = Rotation::from_rotation_matrix(&Rotation3::from_matrix_unchecked(axes));
        (tensor.diagonal(), Rotation::new_normalize(frame.into_inner()))
    }

    /// The solid of unit density inside a closed surface whose triangles wind anticlockwise from outside.
    pub(crate) fn enclosed_by(vertices: &[Vector], triangles: &[[u32; 3]]) -> Self {
        let mut moments = Moments::about(vertices.iter().sum::<Vector>() / vertices.len() as f64);
        triangles.iter().for_each(|triangle| moments.add(triangle.map(|index| vertices[index as usize])));
        moments.total()
    }

    /// A solid of unit density in its own frame, to a part in ten thousand or better.
    pub(crate) fn of_solid(solid: &Solid<'_>) -> Self {
        let Some(profile) = solid.profile(PROFILE_DETAIL) else {
            let of_core =
                |core: &Polytope<'_>, vertices: &[Vector]| rounded::of(core, vertices, &solid.centre(), solid.radius);
            return solid.with_polytope(of_core).unwrap_or_default();
        };
        profile.windows(2).map(|pair| Self::of_frustum(pair[0], pair[1])).fold(Self::default(), Add::add)
    }

    /// The solid of unit density between two circles about the y axis, each a radius and a height.
    fn of_frustum([a, bottom]: [f64; 2], [b, top]: [f64; 2]) -> Self {
        // Integrals over a stack of discs, whose radius is linear in the height.
        let (height, area) = (top - bottom, (a * a + a * b + b * b) / 3.0);
        if height <= 0.0 || area == 0.0 {
            return Self::default();
        }
        let (mass, mean) = (PI * area * height, (a * a + 2.0 * a * b + 3.0 * b * b) / 12.0 / area);
        let along = ((a * a + 3.0 * a * b + 6.0 * b * b) / 30.0 / area - mean * mean) * height * height;
        let across = (a * a * (a * a + a * b + b * b) + b * b * b * (a + b)) / 20.0 / area;
        let moments = Vector::new(along + across, 2.0 * across, along + across) * mass;
        Self { mass, centre: Vector::y() * (bottom + mean * height), inertia: Matrix::from_diagonal(&moments) }
    }

    pub(crate) fn times(&self, factor: f64) -> Self {
        Self { mass: self.mass * factor, inertia: self.inertia * factor, centre: self.centre }
    }

    /// The parallel axis theorem.
    fn inertia_about(&self, point: &Vector) -> Matrix {
        let arm = self.centre - point;
        self.inertia + (Matrix::identity() * arm.norm_squared() - arm * arm.transpose()) * self.mass
    }
}

/// Sums over the tetrahedra between a point and the triangles of a closed surface.
pub(crate) struct Moments {
    /// Near the solid, so that the sums keep their precision however far off the origin is.
    apex: Vector,
    volume: f64,
    first: Vector,
    second: Matrix,
}

impl Moments {
    pub fn about(apex: Vector) -> Self {
        Self { apex, volume: 0.0, first: Vector::zeros(), second: Matrix::zeros() }
    }

    pub fn add(&mut self, triangle: [Vector; 3]) {
        let [a, b, c] = triangle.map(|corner| corner - self.apex);
        let (volume, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
        self.volume += volume;
        self.first += sum * (volume / 4.0);
        self.second += [a, b, c, sum].iter().map(|v| v * v.transpose()).sum::<Matrix>() * (volume / 20.0);
    }

    /// At unit density. It is negative if the triangles wind clockwise from outside.
    pub fn total(&self) -> MassProperties {
        let (mass, centre) = (self.volume, self.first / self.volume);
        let spread = self.second - centre * centre.transpose() * mass;
        // Taking a needle's length back out of the trace would leave nothing of its width.
        let moment = |i: usize, j: usize| match i == j {
            true => spread[((i + 1) % 3, (i + 1) % 3)] + spread[((i + 2) % 3, (i + 2) % 3)],
            false => 0.0 - spread[(i, j)],
        };
        MassProperties { mass, centre: self.apex + centre, inertia: Matrix::from_fn(moment) }
    }
}

/// The smaller of the turns in the plane of axes `p` and `q` that clear their product of inertia.
fn jacobi_turn(tensor: &Matrix, p: usize, q: usize) -> Matrix {
    let cotangent = (tensor[(q, q)] - tensor[(p, p)]) / (2.0 * tensor[(p, q)]);
    let tangent = 1.0_f64.copysign(cotangent) / (cotangent.abs() + (cotangent * cotangent + 1.0).sqrt());
    let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
    let mut turn = Matrix::identity();
    (turn[(p, p)], turn[(q, q)], turn[(p, q)], turn[(q, p)]) = (cosine, cosine, tangent * cosine, -tangent * cosine);
    turn
}

impl Add for MassProperties {
    type Output = Self;

    /// Both as one rigid body.
    fn add(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let centre = match (self.mass == 0.0, other.mass == 0.0) {
            (_, true) => self.centre,
            (true, false) => other.centre,
            (false, false) => self.centre + (other.centre - self.centre) * (other.mass / mass),
        };
        Self { mass, centre, inertia: self.inertia_about(&centre) + other.inertia_about(&centre) }
    }
}

impl Shape {
    /// The mass of the shape at a density in kg/m³. What [has no volume](Self::has_volume) has none, but see
    /// [`Mesh::enclosed_mass`](crate::Mesh::enclosed_mass). A compound's parts keep any densities of their own.
    pub fn mass_properties(&self, density: f64) -> MassProperties {
        let centred = |mass: f64, moments: Vector| MassProperties {
            mass,
            centre: Vector::zeros(),
            inertia: Matrix::from_diagonal(&moments),
        };
        let ball = |radius: f64| density * 4.0 / 3.0 * PI * radius * radius * radius;
        match &self.0 {
            &Kind::Sphere { radius } => centred(ball(radius), Vector::repeat(0.4 * ball(radius) * radius * radius)),
            &Kind::Capsule { half_height: h, radius: r } => {
                let (tube, caps) = (density * PI * r * r * 2.0 * h, ball(r));
                let across = tube * (r * r / 4.0 + h * h / 3.0) + caps * (0.4 * r * r + h * h + 0.75 * h * r);
                centred(tube + caps, Vector::new(across, (0.5 * tube + 0.4 * caps) * r * r, across))
            }
            Kind::Cuboid { half } => {
                let (mass, square) = (density * 8.0 * half.x * half.y * half.z, half.component_mul(half));
                centred(mass, (square.yzx() + square.zxy()) * mass / 3.0)
            }
            &Kind::Frustum(Frustum { half_height, radii: [bottom, top] }) => {
                MassProperties::of_frustum([bottom, -half_height], [top, half_height]).times(density)
            }
            Kind::TaperedCapsule(_) => {
                Solid::of(&self.0).map(|solid| MassProperties::of_solid(&solid).times(density)).unwrap_or_default()
            }
            Kind::Rounded(rounded) => rounded.mass.times(density),
            Kind::Hull(hull) => hull.mass.times(density),
            Kind::Compound(compound) => compound.masses[0] + compound.masses[1].times(density),
            Kind::Plane | Kind::Mesh(_) | Kind::HeightField(_) => MassProperties::default(),
        }
    }
}
