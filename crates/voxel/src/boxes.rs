//! A chunk as a collider: boxes of one material each, as large as a greedy search makes them.

use crate::block::Block;
use crate::chunk::{Chunk, Rows, row_of, span_of};
use crate::limits::CHUNK;
use crate::{Error, Properties};
use heft3d_math::{Pose, Vector};
use heft3d_rigid::{ColliderDesc, MassProperties, Part, Shape};

/// Covers the cells of `rows`, and clears them. A box grows along x, then z and then y, so floors come out whole.
fn merge(rows: &mut Rows, mut visit: impl FnMut(Block)) {
    for first in 0..rows.len() {
        while rows[first] != 0 {
            let x = rows[first].trailing_zeros();
            let low = [x as i32, first as i32 / CHUNK, first as i32 % CHUNK];
            let mut block = Block { low, high: [(x + (rows[first] >> x).trailing_ones()) as i32 - 1, low[1], low[2]] };
            let span = span_of(&block);
            let is_full = |y: i32, z: i32| rows[row_of([0, y, z])] & span == span;
            block.high[2] += (low[2] + 1..CHUNK).take_while(|&z| is_full(low[1], z)).count() as i32;
            let layers = (low[1] + 1..CHUNK).take_while(|&y| (low[2]..=block.high[2]).all(|z| is_full(y, z)));
            block.high[1] += layers.count() as i32;
            Block { high: [low[0], block.high[1], block.high[2]], low }
                .places()
                .for_each(|at| rows[row_of(at)] &= !span);
            visit(block);
        }
    }
}

/// Each material that a chunk has, with its cells; and whether all of those are full.
fn sort(chunk: &Chunk) -> (Vec<(u8, Rows)>, bool) {
    let (mut sorted, mut is_full) = (Vec::<(u8, Rows)>::new(), true);
    for (at, cell) in chunk.cells() {
        let place = sorted.iter().position(|(material, _)| *material == cell.material).unwrap_or_else(|| {
            sorted.push((cell.material, [0; _]));
            sorted.len() - 1
        });
        sorted[place].1[row_of(at)] |= 1 << at[0];
        is_full &= cell.fill == u8::MAX;
    }
    (sorted, is_full)
}

/// The collider of a chunk that is not empty, and its mass, both about the chunk's corner.
pub fn collider_of(chunk: &Chunk, properties: &Properties) -> Result<(ColliderDesc, MassProperties), Error> {
    let (size, (sorted, is_full)) = (properties.cell_size, sort(chunk));
    let (mut parts, mut materials, mut total) = (Vec::new(), Vec::new(), MassProperties::default());
    let weigh = |block: &Block, density: f64| {
        let centre: Vector = block.middle() * size;
        Shape::cuboid(block.size() * size).mass_properties(density).transformed(&Pose::from(centre))
    };
    let is_mixed = sorted.len() > 1;
    for (number, mut rows) in sorted {
        let material = properties.materials.get(usize::from(number));
        let density = properties.density_of(number);
        merge(&mut rows, |block| {
            let (mut mass, mut mean) = (weigh(&block, density), density);
            if !is_full && block.places().any(|at| chunk.get(at).fill < u8::MAX) {
                let of_cell = |at| weigh(&Block::point(at), density * f64::from(chunk.get(at).fill) / 255.0);
                let filled = block.places().map(of_cell).fold(MassProperties::default(), |sum, cell| sum + cell);
                (mean, mass) = (density * filled.mass / mass.mass, filled);
            }
            parts.push(Part::new(Shape::cuboid(block.size() * size)).at(block.middle() * size).density(mean));
            materials.extend(material);
            total = total + mass;
        });
    }
    let desc = properties.collider(Shape::compound(parts)?);
    let desc = match materials.first() {
        Some(_) if is_mixed => desc.materials(materials),
        Some(only) => desc.material(only),
        None => desc,
    };
    Ok((desc, total))
}
