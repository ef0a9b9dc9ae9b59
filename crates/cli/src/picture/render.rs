//! Draws one frame.

use super::fire::Heat;
use super::lens::Lens;
use super::light::Light;
use super::occlusion::{self, Patch};
use super::raster::{self, Hit};
use super::solids::{self, Role, Solid};
use super::surface::{Grid, Sight, Surface};
use super::water;
use heft3d::{Vector, World};
use heft3d_view::internal::camera::Camera;
use heft3d_view::internal::palette::{self, Colour};
use rayon::prelude::*;

/// Samples along each side of a pixel. Each face in a pixel is still shaded only once.
const SAMPLES: usize = 3;
/// A shadow map's side, in picture widths.
const SHADOW_DETAIL: f64 = 1.6;
/// The radius of a joint's line, in pixels.
const LINE: f64 = 0.8;
/// The grid's cells are between this share of the distance to the camera and ten times that.
const FINEST_GRID: f64 = 0.02;
/// Haze starts behind the action, and halves contrast at this many distances to the camera beyond it.
const HAZE: f64 = 1.1;
/// The least and greatest reach of the shade in corners, in distances to the camera.
const CORNER_SHADE: [f64; 2] = [0.008, 0.04];

/// In pixels.
#[derive(Clone, Copy)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

pub struct Image {
    pub size: Size,
    /// sRGB, row by row.
    pub pixels: Vec<[u8; 3]>,
}

/// A pixel's light, in the part that corners dim and the part that they do not.
#[derive(Default)]
struct Glow {
    sky: Colour,
    direct: Colour,
}

struct Frame<'a> {
    camera: &'a Camera,
    lens: Lens,
    solids: &'a [Solid],
    hits: Vec<Hit>,
    /// Of the liquids that can be seen through, if there are any.
    clear: Option<Vec<Hit>>,
    light: Light,
    grid: Grid,
    heat: Heat<'a>,
}

pub fn render(world: &World, camera: &Camera, size: Size) -> Image {
    let (lens, distance) = (Lens::of(camera, [size.width, size.height].map(|side| side * SAMPLES)), camera.distance());
    let focal = lens.focal / SAMPLES as f64;
    let line = (LINE * distance / focal).min(0.2 * camera.grain);
    let solids: Vec<_> =
        solids::colliders(world).chain(solids::joints(world, line)).chain(water::solids(world, camera)).collect();
    let frame = Frame {
        camera,
        lens,
        solids: &solids,
        heat: Heat::of(world),
        hits: raster::draw(&lens, &solids, |solid| !solid.is_clear()),
        clear: solids.iter().any(Solid::is_clear).then(|| raster::draw(&lens, &solids, Solid::is_clear)),
        light: Light::new(camera, &solids, (SHADOW_DETAIL * size.width as f64) as usize),
        grid: Grid {
            spacing: 10.0_f64.powf((FINEST_GRID * distance).log10().ceil()),
            least_reach: 0.7 * camera.stage.radius,
        },
    };

    let pixels = (0..size.width * size.height).into_par_iter();
    let (glows, patches): (Vec<_>, Vec<_>) = pixels.map(|at| frame.pixel(at % size.width, at / size.width)).unzip();
    let radius = (2.0 * camera.grain).clamp(CORNER_SHADE[0] * distance, CORNER_SHADE[1] * distance);
    let openness = occlusion::openness(&patches, size.width, focal as f32, radius as f32);
    let pixels = glows.par_iter().zip(openness).map(|(glow, open)| palette::srgb(&(glow.direct + glow.sky * open)));
    Image { size, pixels: pixels.collect() }
}

impl Frame<'_> {
    /// A pixel's light, and the face that covers most of it.
    fn pixel(&self, x: usize, y: usize) -> (Glow, Patch) {
        // For each face, the sum of its samples' places and nearness, and their number.
        let (mut faces, mut count) = ([(Hit::default(), Vector::zeros(), 0_u32); SAMPLES * SAMPLES], 0);
        for row in y * SAMPLES..(y + 1) * SAMPLES {
            for column in x * SAMPLES..(x + 1) * SAMPLES {
                let hit = self.hits[row * self.lens.width + column];
                if hit.nearness > 0.0 {
                    let same = |other: &Hit| (other.solid, other.triangle) == (hit.solid, hit.triangle);
                    let index = faces[..count].iter().position(|face| same(&face.0)).unwrap_or(count);
                    let (_, sum, samples) = faces[index];
                    faces[index] =
                        (hit, sum + Vector::new(column as f64, row as f64, hit.nearness.into()), samples + 1);
                    count = count.max(index + 1);
                }
            }
        }

        let (mut glow, mut patch, mut most, mut covered) = (Glow::default(), Patch::default(), 0, 0.0);
        for &(hit, sum, samples) in &faces[..count] {
            let (solid, sight) = (&self.solids[hit.solid as usize], self.sight(sum / f64::from(samples)));
            let Surface { point, normal, colour } = Surface::of(solid, hit.triangle, &sight, &self.grid);
            let [colour, own] = self.heat.paint(solid.target, &sight.point, &normal, colour);
            let share = self.clearness(sight.ray.norm()) * samples as f32 / (SAMPLES * SAMPLES) as f32;
            let to_eye = (solid.role == Role::Mover).then(|| -sight.ray.normalize());
            glow.direct += (own + self.light.sun(&colour, &point, &normal, to_eye.as_ref())) * share;
            glow.sky += self.light.sky(&colour, &normal) * share;
            covered += share;
            if samples > most {
                (most, patch) = (samples, Patch { point: sight.ray.cast(), normal: normal.cast() });
            }
        }
        glow.direct += palette::backdrop((y * SAMPLES) as f32 / self.lens.height as f32) * (1.0 - covered);
        let Glow { sky, direct } = self.glazed(glow, x, y);
        let way = self.sight(Vector::new((x * SAMPLES + 1) as f64, (y * SAMPLES + 1) as f64, 1.0)).ray.normalize();
        let range = if most > 0 { patch.point.norm().into() } else { f64::MAX };
        let (flames, through) = self.heat.shine(&self.lens.pose.translation.vector, &way, range);
        (Glow { sky: sky * through, direct: direct * through + flames }, patch)
    }

    /// A pixel's light after the nearest clear liquid in front of each of its samples.
    fn glazed(&self, glow: Glow, x: usize, y: usize) -> Glow {
        let Some(clear) = &self.clear else { return glow };
        let (mut added, mut through, share) = (Colour::zeros(), 1.0, 1.0 / (SAMPLES * SAMPLES) as f32);
        for sample in 0..SAMPLES * SAMPLES {
            let (column, row) = (x * SAMPLES + sample % SAMPLES, y * SAMPLES + sample / SAMPLES);
            let [hit, behind] = [clear, &self.hits].map(|hits| hits[row * self.lens.width + column]);
            if hit.nearness > behind.nearness {
                let sight = self.sight(Vector::new(column as f64, row as f64, hit.nearness.into()));
                let behind = f64::from(hit.nearness / behind.nearness);
                let (light, passed) = self.solids[hit.solid as usize].glaze(hit.triangle, &sight, behind, &self.light);
                let share = share * self.clearness(sight.ray.norm());
                (added, through) = (added + light * share, through - (1.0 - passed) * share);
            }
        }
        Glow { sky: glow.sky * through, direct: glow.direct * through + added }
    }

    /// What is at a column, row and nearness.
    fn sight(&self, place: Vector) -> Sight {
        let (depth, turn) = (place.z.recip(), self.lens.pose.rotation);
        let ray = turn * (self.lens.ray(place.x, place.y) * depth);
        let pixel = [Vector::x(), Vector::y()].map(|side| turn * side * (depth * SAMPLES as f64 / self.lens.focal));
        Sight { point: self.lens.pose.translation.vector + ray, ray, pixel }
    }

    /// The share of a surface's light that crosses this distance through the haze.
    fn clearness(&self, distance: f64) -> f32 {
        let beyond = (distance - self.camera.stage.radius) / self.camera.distance() - 1.0;
        (1.0 + (beyond.max(0.0) / HAZE).powi(2)).recip() as f32
    }
}
