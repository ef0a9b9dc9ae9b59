//! The sun with its shadows, and the sky.

use super::lens::Lens;
use super::raster;
use super::solids::Solid;
use heft3d::Vector;
use heft3d_view::internal::camera::{Camera, direction};
use heft3d_view::internal::palette::Colour;

const SUN: Colour = Colour::new(0.74, 0.68, 0.57);
const SKY: Colour = Colour::new(0.45, 0.50, 0.59);
/// The light that comes back up from the ground.
const BOUNCE: Colour = Colour::new(0.34, 0.32, 0.30);
/// Degrees round from the camera and above the horizon: over its left shoulder, so that shadows fall into view.
const SUN_ANGLES: [f64; 2] = [-62.0, 48.0];
/// The half-widths of the shadow maps, in distances to the camera: a fine one for the action, and one for the rest.
const CASCADES: [f64; 2] = [0.45, 1.8];
/// The sun is this many half-widths away, which makes its rays all but parallel.
const SUN_DISTANCE: f64 = 300.0;
/// The samples across a shadow's edge.
const PENUMBRA: usize = 4;
const GLOSS: f32 = 0.22;
const SHININESS: i32 = 48;

pub struct Light {
    to_sun: Vector,
    maps: [ShadowMap; 2],
}

struct ShadowMap {
    lens: Lens,
    nearness: Vec<f32>,
}

impl Light {
    /// Casts the solids' shadows, into maps with this many samples along a side.
    pub fn new(camera: &Camera, solids: &[Solid], side: usize) -> Self {
        let to_sun = direction(camera.azimuth + SUN_ANGLES[0], SUN_ANGLES[1]);
        let maps = CASCADES.map(|half_width| {
            let eye = camera.stage.centre + to_sun * (SUN_DISTANCE * half_width * camera.distance());
            let lens = Lens::new(eye, -to_sun, SUN_DISTANCE.recip(), [side; 2]);
            ShadowMap {
                nearness: raster::draw(&lens, solids, |solid| solid.reach.is_finite() && !solid.is_clear()),
                lens,
            }
        });
        Self { to_sun, maps }
    }

    /// The sunlight that a surface sends towards the eye.
    pub fn sun(&self, colour: &Colour, point: &Vector, normal: &Vector, to_eye: Option<&Vector>) -> Colour {
        let facing = normal.dot(&self.to_sun) as f32;
        if facing <= 0.0 {
            return Colour::zeros();
        }
        let lit = self.maps.iter().find_map(|map| map.lit(point, normal)).unwrap_or(1.0);
        let glint = |to_eye: &Vector| GLOSS * (normal.dot(&(self.to_sun + to_eye).normalize()) as f32).powi(SHININESS);
        colour.add_scalar(to_eye.map_or(0.0, glint)).component_mul(&SUN) * (facing * lit)
    }

    /// The sky light that a surface sends back if nothing is in the way. The sky is brighter on the sun's side.
    pub fn sky(&self, colour: &Colour, normal: &Vector) -> Colour {
        let sunward = (normal.x * self.to_sun.x + normal.z * self.to_sun.z) as f32;
        colour.component_mul(&BOUNCE.lerp(&SKY, 0.5 + 0.5 * normal.y as f32)) * (1.0 + 0.3 * sunward)
    }
}

impl ShadowMap {
    /// The share of the sun that reaches a point, if the map covers it.
    fn lit(&self, point: &Vector, normal: &Vector) -> Option<f32> {
        let (lens, radius) = (&self.lens, PENUMBRA as f64 / 2.0);
        let normal = lens.pose.rotation.inverse_transform_vector(normal);
        let mut point = lens.local(point);
        point += normal * (0.5 * point.z / lens.focal);
        let [x, y] = lens.project(&point);
        if point.z <= 0.0 || x.min(y) < radius || x.max(y) >= lens.width as f64 - radius - 1.0 {
            return None;
        }
        // Each sample is compared with the surface's own plane there, so that a slope does not shade itself.
        let [across, down, base] = lens.linear(&(normal / normal.dot(&point)));
        let [left, top] = [x, y].map(|middle| (middle - radius) as usize + 1);
        let mut lit = 0.0;
        for row in top..top + PENUMBRA {
            for (column, &nearest) in (left..).zip(&self.nearness[row * lens.width + left..][..PENUMBRA]) {
                if f64::from(nearest) <= across * column as f64 + down * row as f64 + base {
                    lit += (radius - (column as f64 - x).abs()) * (radius - (row as f64 - y).abs());
                }
            }
        }
        Some((lit / radius.powi(4)) as f32)
    }
}
