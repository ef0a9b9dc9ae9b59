//! Gives a member its material and the orientations of its parts, and takes those back.

use super::hinge::Bend;
use super::member::Member;
use super::point::{Point, get};
use super::rod::Segment;
use super::store::calmed;
use crate::Stuff;
use crate::body::{Body, Link};
use crate::tuning::{LIMP, TILE};
use heft3d_math::lanes::{BLOCK, Column, Columns, Octet, Quat, Real, Vec3};
use heft3d_math::{Vector, rotation_between, spin_of};
use std::sync::PoisonError;

impl Member {
    pub fn load_stuff(&mut self, body: &Body, h: f64, substeps: u32) {
        let layout = &self.form.layout;
        let compliance = |stiffness: f64| 1.0 / (stiffness.greater(1e-12) * h * h);
        self.bend = None;
        self.bows.clear();
        self.stiffness = Vec3::narrow(&match body.properties.stuff {
            Stuff::Fabric(fabric) => {
                // Limp cloth bends so slowly that one turn in several substeps follows it.
                let edge = f64::from(layout.facets.edge[0]);
                let most = LIMP * fabric.density * edge * edge * edge * edge / (fabric.bend * h * h);
                let substeps = (most.sqrt() as u32).clamp(1, substeps);
                let span = h * f64::from(substeps);
                self.bend =
                    (fabric.bend > 0.0).then_some(Bend { stiffness: (fabric.bend * span * span) as f32, substeps });
                Vector::new(fabric.stretch[0], fabric.stretch[1], fabric.shear).map(compliance)
            }
            Stuff::Cord(cord) => {
                Vector::new(cord.stretch, cord.bend, cord.twist.within(1e-3 * cord.bend, 1e3 * cord.bend))
                    .map(compliance)
            }
            Stuff::Elastic(solid) => {
                let (ratio, shear) = (solid.poissons_ratio, solid.youngs_modulus / (1.0 + solid.poissons_ratio));
                Vector::new(shear, shear * ratio / (1.0 - 2.0 * ratio).greater(1e-6), 0.0) * (h * h)
            }
        });
        let batches = if body.turns.is_empty() { 0 } else { body.positions.len().div_ceil(TILE) + 1 };
        self.turns.resize_with(batches.max(self.turns.len()), Default::default);
        for (batch, turns) in self.turns[..batches].iter_mut().enumerate() {
            let turns = turns.get_mut().unwrap_or_else(PoisonError::into_inner);
            turns.resize(layout.cells.range(batch).len(), Quat::default());
            for (turns, block) in turns.iter_mut().zip(layout.cells.batch(batch)) {
                (0..BLOCK).for_each(|lane| turns.set(lane, body.turns[block.elements[lane] as usize]));
            }
        }
    }

    pub fn load_strands(&mut self, body: &Body, points: &[Octet], h: f32, total: u32) {
        let (bundles, density) = (&self.form.layout.bundles, body.properties.stuff.density() as f32);
        let blank = Segment { turn: Quat::IDENTITY, clamp: -1.0, ..Segment::<f32>::default() };
        let mut blanks = Segment::<Column>::default();
        (0..BLOCK).for_each(|lane| blanks.set(lane, blank));
        self.strands.resize_with(bundles.len().max(self.strands.len()), Vec::new);
        for (number, (bundle, segments)) in bundles.iter().zip(&mut self.strands).enumerate() {
            segments.clear();
            segments.resize(bundle.spans.len() + 1, blanks);
            for lane in 0..bundle.strands {
                let (first, count) = (bundle.firsts[lane], bundle.segments[lane]);
                let ends = |index: u32| [0, 1].map(|end| get(points, first + index + end));
                let free_length = |index: u32| match index < count && ends(index).iter().any(|end| end.weight > 0.0) {
                    true => bundle.spans[index as usize].length.get(lane),
                    false => 0.0,
                };
                for index in 0..count {
                    let (link, length) =
                        (body.links[(first + index) as usize - (number * BLOCK + lane)], free_length(index));
                    // Its points carry most of its inertia. This is enough to keep the rows well conditioned.
                    let inertia = density * length * (0.5 * self.radius * self.radius + length * length / 24.0);
                    let sweep =
                        if length > 0.0 { link.spin * h } else { lead(body, first + index, &link, ends(index), total) };
                    let (joined, reach) = (f32::from(index + 1 < count), 0.5 * (length + free_length(index + 1)));
                    let (turn, tension, mobility) = (link.turn, link.tension * h * h, inertia.inverse_or_zero());
                    segments[index as usize]
                        .set(lane, Segment { turn, sweep, tension, mobility, joined, reach, ..blank });
                }
            }
        }
    }

    pub fn store_turns(&mut self, body: &mut Body, rate: f32) {
        let (layout, is_unit) = (&self.form.layout, |turn: &Quat| turn.v.length_squared() + turn.w * turn.w > 0.5);
        for (batch, turns) in self.turns.iter_mut().enumerate() {
            let turns = turns.get_mut().unwrap_or_else(PoisonError::into_inner);
            for (turns, block) in turns.iter().zip(layout.cells.batch(batch)) {
                let each = (0..block.len).map(|lane| (block.elements[lane], turns.get(lane)));
                each.filter(|(_, turn)| is_unit(turn)).for_each(|(element, turn)| body.turns[element as usize] = turn);
            }
        }
        let strands = layout.bundles.iter().zip(&self.strands).flat_map(|(bundle, segments)| {
            (0..bundle.strands)
                .flat_map(move |lane| segments[..bundle.segments[lane] as usize].iter().map(move |it| it.get(lane)))
        });
        for (link, segment) in body.links.iter_mut().zip(strands).filter(|(_, segment)| is_unit(&segment.turn)) {
            let tension = calmed(Vec3::all(segment.tension * rate * rate), 1e18).x;
            *link = Link { turn: segment.turn, spin: calmed(segment.sweep * rate, 1e6), tension };
        }
    }
}

/// What a segment between two held points turns by in each of `total` substeps. It twists with the bone that has it.
fn lead(body: &Body, point: u32, link: &Link, [from, to]: [Point; 2], total: u32) -> Vec3 {
    let carried = body.harness.iter().find_map(|harness| {
        let skinned = &harness.skin.vertices[harness.points.binary_search_by_key(&point, |it| it.0).ok()?];
        Some(skinned.blend(|bone| spin_of(&(body.next_bones[bone].rotation * body.bones[bone].rotation.inverse()))))
    });
    let carried = heft3d_math::rotation_by(&carried.unwrap_or_default());
    let along = ((to.position - from.position) + (to.shift - from.shift) * total as f32).widen();
    if along.norm() < 1e-9 {
        return Vec3::ZERO;
    }
    let turn = rotation_between(carried * link.turn.widen() * Vector::y(), along) * carried;
    Vec3::narrow(&(spin_of(&turn) / f64::from(total)))
}
