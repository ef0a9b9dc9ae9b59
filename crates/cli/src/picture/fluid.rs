//! Liquid, which is smooth and may be seen through.

use super::light::Light;
use super::solids::{Role, Solid};
use super::surface::Sight;
use heft3d::{Pose, Shape, Vector, World};
use heft3d_view::internal::palette::{self, Colour};
use std::sync::Arc;

/// The share of the light that water reflects head on.
const LEAST_SHEEN: f64 = 0.02;
/// What is seen through liquid is dimmed as if there were this much more of it, in distances to the eye, so that a film shows.
const FILM: f64 = 0.01;
/// The most liquid that is taken to be in front of anything, likewise. Only its near side is known, and a jet has air behind it.
const DEEPEST: f64 = 0.08;

/// What a solid has if it is liquid.
pub struct Fluid {
    /// At the corners of each of its triangles.
    normals: Vec<[Vector; 3]>,
    /// The share of what is behind that a thin layer hides. Deeper liquid hides more.
    pub opacity: f32,
}

/// Any mesh in the world's frame, with a normal for each position. An opacity of 1 hides all that is behind it.
pub fn mesh(
    positions: &[Vector],
    normals: &[Vector],
    triangles: &[[u32; 3]],
    colour: Colour,
    opacity: f32,
) -> Option<Solid> {
    let origin = *positions.first()?;
    let corners = |of: &dyn Fn(usize) -> Vector| triangles.iter().map(|all| all.map(|at| of(at as usize))).collect();
    Some(Solid {
        // It stands for any shape that has two sides and no markings.
        shape: Shape::mesh(&[Vector::zeros(), Vector::x(), Vector::z()], &[[0, 1, 2]]).ok()?,
        pose: Pose::from(origin),
        triangles: Arc::new(corners(&|at| positions[at] - origin)),
        reach: positions.iter().map(|at| (at - origin).norm()).fold(0.0, f64::max),
        colour,
        role: Role::Mover,
        fluid: Some(Fluid { normals: corners(&|at| normals[at]), opacity }),
        holds: None,
        target: None,
    })
}

/// The skin of each particle liquid.
pub fn liquids(world: &World) -> impl Iterator<Item = Solid> {
    world.liquids().filter_map(|liquid| {
        let (skin, (colour, opacity)) = (liquid.surface(), palette::of_liquid(&liquid.properties().liquid));
        mesh(&skin.positions, &skin.normals, &skin.triangles, colour, opacity)
    })
}

impl Solid {
    pub fn is_clear(&self) -> bool {
        self.fluid.as_ref().is_some_and(|fluid| fluid.opacity < 1.0)
    }

    /// A liquid's normal at a point of a triangle, on the side of the eye.
    pub fn smooth_normal(&self, triangle: u32, sight: &Sight) -> Option<Vector> {
        let (normals, [a, b, c]) = (self.fluid.as_ref()?.normals[triangle as usize], self.triangles[triangle as usize]);
        let (point, face) = (sight.point - self.pose.translation.vector, (b - a).cross(&(c - a)));
        let share = |from: Vector, to: Vector| (from - point).cross(&(to - point)).dot(&face).max(0.0);
        let normal =
            (normals[0] * share(b, c) + normals[1] * share(c, a) + normals[2] * share(a, b)).try_normalize(0.0)?;
        Some(if face.dot(&sight.ray) > 0.0 { -normal } else { normal })
    }

    /// The light that clear liquid adds, and the share that it lets through of what is `behind` times as far off.
    pub fn glaze(&self, triangle: u32, sight: &Sight, behind: f64, light: &Light) -> (Colour, f32) {
        let (to_eye, opacity) = (-sight.ray.normalize(), self.fluid.as_ref().map_or(1.0, |fluid| fluid.opacity));
        let normal = self.smooth_normal(triangle, sight).unwrap_or(to_eye);
        let through = (1.0 - opacity).powf(((behind - 1.0).min(DEEPEST) / FILM + 1.0).sqrt() as f32);
        // Schlick's approximation to Fresnel's law.
        let sheen = (LEAST_SHEEN + 0.5 * (1.0 - normal.dot(&to_eye).max(0.0)).powi(5)) as f32;
        let own = self.colour * (1.0 - through);
        let lit = light.sun(&own, &sight.point, &normal, Some(&to_eye)) + light.sky(&own, &normal);
        (lit.lerp(&palette::backdrop(0.0), sheen), through * (1.0 - sheen))
    }
}
