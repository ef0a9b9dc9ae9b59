//! Keeps heat and fire where they were when a solid's parts are cut anew, as those of voxels are at each edit.

use crate::Target;
use crate::host::Host;
use crate::part::{CORE, Form, LAYERS, Part, Patch, Tile};
use crate::stock::Stock;
use crate::tuning::ASH;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{grown, overlap, to_local, to_world};

/// Surfaces that are this near are one, in metres.
const FLUSH: f64 = 1e-4;

/// A part that its solid no longer has, and its shape and pose in that solid.
struct Forebear<'a> {
    part: Part,
    shape: &'a Shape,
    pose: &'a Pose,
}

impl Part {
    /// The patch that is nearest to a point of its own frame, and whether that is on its surface and faces the same way.
    fn patch_near(&self, shape: &Shape, point: &Vector, normal: &Vector) -> Option<(usize, bool)> {
        let near = shape.closest_point(&(point - normal * FLUSH), 0.0)?;
        let is_flush = near.distance > -2.0 * FLUSH && near.normal.dot(normal) > 0.5;
        Some((self.layout.locate(self.layout.frame.place(&near.points[0], &near.normal)), is_flush))
    }

    /// Takes over what was at each of its patches. One that has been laid bare has the temperature of the core there.
    fn take_after(&mut self, (shape, pose): (&Shape, &Pose), forebears: &[&Forebear<'_>]) {
        let across = |tile: &Tile, from: &Pose, to: &Pose| {
            (to_local(to, &to_world(from, &tile.centre)), to.rotation.inverse() * (from.rotation * tile.normal))
        };
        for old in forebears {
            for (_, tile) in old.part.each().filter(|(patch, _)| patch.is_lit) {
                let (point, normal) = across(tile, old.pose, pose);
                while let Some((index, true)) = self.patch_near(shape, &point, &normal)
                    && self.refine(index, 1.5 * tile.size)
                {}
            }
        }
        let depth = self.make().depth;
        for (patch, tile) in self.patches.iter_mut().zip(&self.layout.tiles) {
            let found = forebears.iter().find_map(|old| {
                let (point, normal) = across(tile, pose, old.pose);
                Some((&old.part, old.part.patch_near(old.shape, &point, &normal)?))
            });
            let Some((old, (index, is_flush))) = found else { continue };
            let (cell, core) = (old.layout.tiles[index].cell, old.patches[index].layers[CORE]);
            *patch =
                if is_flush { old.patches[index] } else { Patch { surface: core, layers: [core; LAYERS], ..*patch } };
            let ([mass, area], gone) =
                (self.layout.cells[tile.cell], 1.0 - old.cells[cell].mass / old.layout.cells[cell][0]);
            // It may be thinner than its forebear, and its char was made of its own fuel.
            (patch.char, patch.burnt) = (patch.char.lesser(depth), patch.burnt.lesser(depth));
            let used = (gone * mass / area).greater(patch.char) * tile.area;
            self.cells[tile.cell].mass = (self.cells[tile.cell].mass - used).greater(ASH * mass);
        }
        self.retemper(|kelvin| kelvin);
        self.held = forebears.iter().find_map(|old| old.part.held);
        (self.told.is_burning, self.told.lost) = (self.is_burning(), (self.make().mass - self.mass()).greater(0.0));
    }
}

impl Stock {
    /// Gives what the parts of `former` had, while it was of `shape`, to those of its `heirs`, which have the same frame.
    pub fn hand_down(&mut self, former: u64, shape: &Shape, heirs: &[u64], host: &dyn Host) {
        let (ShapeView::Compound(whole), mut forebears) = (shape.view(), Vec::new()) else { return };
        for (index, own) in (0..).zip(whole.parts()) {
            if let Some(part) = self.find(Target::Part(former, index)).map(|slot| self.take(slot))
                && matches!(&part.make().form, Form::Solid(shape, _) if *shape == own.shape)
            {
                forebears.push(Forebear { part, shape: &own.shape, pose: &own.pose });
            }
        }
        for (key, solid) in heirs.iter().filter_map(|&key| Some((key, host.solid(key)?))) {
            let ShapeView::Compound(whole) = solid.shape.view() else { continue };
            for (own, target) in whole.parts().iter().zip((0..).map(|index| Target::Part(key, index))) {
                let is_same = |old: &Forebear<'_>| {
                    *old.pose == own.pose
                        && host.stuff_of(target).is_some_and(|it| old.part.make().is_of(&own.shape, it))
                };
                let heir = if let Some(place) = forebears.iter().position(is_same) {
                    Some(Part { target, ..forebears.remove(place).part })
                } else {
                    let inside = grown(&own.shape.bounds(&own.pose), -FLUSH);
                    let material = host.stuff_of(target).map(|(material, _)| material);
                    let was_here = |old: &&Forebear<'_>| {
                        overlap(&old.shape.bounds(old.pose), &inside) && Some(&old.part.make().material) == material
                    };
                    let sources: Vec<_> = forebears.iter().filter(was_here).collect();
                    let mut heir = sources.first().and_then(|_| Part::cold(target, host));
                    heir.iter_mut().for_each(|heir| heir.take_after((&own.shape, &own.pose), &sources));
                    heir
                };
                if let Some(slot) = heir.map(|heir| self.insert(heir)) {
                    self.wake(slot);
                }
            }
        }
    }
}
