//! How much of the sky each pixel sees, judged from the pixels around it.

use heft3d::math::nalgebra::Vector3;
use rayon::prelude::*;
use std::f32::consts::TAU;

/// Each pixel of a tile with this side looks in other directions, and the results are averaged over a tile.
const TILE: usize = 4;
const TAPS: usize = 10;
const STRENGTH: f32 = 2.1;
/// A neighbour must rise above a surface by this sine to count, so that facets do not show.
const LEAST_RISE: f32 = 0.1;
const GOLDEN_ANGLE: f32 = 2.399_963;

/// What a pixel shows, from the eye. The sky's is all zeros.
#[derive(Clone, Copy, Default)]
pub struct Patch {
    pub point: Vector3<f32>,
    pub normal: Vector3<f32>,
}

/// From 0 to 1 for each patch. Neighbours count within `radius` metres, and `focal` pixels span a metre at one metre.
pub fn openness(patches: &[Patch], width: usize, focal: f32, radius: f32) -> Vec<f32> {
    let at = |x: isize, y: isize| {
        let index = y * width as isize + x;
        ((0..width as isize).contains(&x) && (0..patches.len() as isize).contains(&index)).then_some(index as usize)
    };
    let each = |value: &(dyn Fn(&Patch, isize, isize) -> f32 + Sync)| -> Vec<f32> {
        let of = |(index, patch): (usize, &Patch)| match patch.normal == Vector3::zeros() {
            true => 1.0,
            false => value(patch, (index % width) as isize, (index / width) as isize),
        };
        patches.par_iter().enumerate().map(of).collect()
    };

    let spiral = spiral();
    let noisy = each(&|patch, x, y| {
        let (pixels, first) = (radius * focal / patch.point.norm(), y as usize % TILE * TILE + x as usize % TILE);
        let taps = spiral[first..].iter().step_by(TILE * TILE);
        let neighbours = taps.filter_map(|[dx, dy]| at(x + (dx * pixels) as isize, y + (dy * pixels) as isize));
        let blocked: f32 = neighbours.map(|index| patch.blocked_by(&patches[index], radius)).sum();
        1.0 - STRENGTH * blocked / TAPS as f32
    });
    each(&|patch, x, y| {
        let tile = (0..(TILE * TILE) as isize).map(|i| [i % TILE as isize, i / TILE as isize].map(|step| step - 2));
        let alike = tile.filter_map(|[dx, dy]| at(x + dx, y + dy)).filter(|&index| patch.joins(&patches[index], focal));
        let (sum, count) = alike.fold((0.0, 0.0), |(sum, count), index| (sum + noisy[index], count + 1.0));
        (sum / f32::max(count, 1.0)).max(0.15)
    })
}

impl Patch {
    fn blocked_by(&self, other: &Self, radius: f32) -> f32 {
        let offset = other.point - self.point;
        let distance = offset.norm().max(1e-3 * radius);
        (offset.dot(&self.normal) / distance - LEAST_RISE).max(0.0) * (1.0 - 0.5 * distance / radius).max(0.0)
    }

    /// Whether a neighbour lies on the same surface, to within two pixels.
    fn joins(&self, other: &Self, focal: f32) -> bool {
        let off = (other.point - self.point).dot(&self.normal) * focal / 2.0;
        self.normal.dot(&other.normal) > 0.7 && off * off < self.point.norm_squared()
    }
}

/// Points of the unit disc, thickest in the middle.
fn spiral() -> Vec<[f32; 2]> {
    let count = TAPS * TILE * TILE;
    let point = |index: usize| {
        // Each pixel takes every sixteenth point, and those too must be a golden angle apart.
        let (tap, pixel) = (index / (TILE * TILE), index * 7 % (TILE * TILE));
        let turn = tap as f32 * GOLDEN_ANGLE + pixel as f32 * TAU / (TILE * TILE) as f32;
        let (sin, cos) = turn.sin_cos();
        [cos, sin].map(|part| part * (index + 8) as f32 / count as f32)
    };
    (0..count).map(point).collect()
}
