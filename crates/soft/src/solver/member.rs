//! One soft body within a cluster, and its own part in a substep.

use super::air::{Blow, Resistance, blow_on_rope};
use super::element::Sweep;
use super::gas::{Spin, inflate};
use super::hinge::Bend;
use super::membrane::Membrane;
use super::point::{Point, edit, get};
use super::rod::{self, Aim, Bench, Segment, Segments};
use super::soak::Soaking;
use super::solid::Solid;
use crate::Kind;
use crate::shape::Form;
use crate::tether::{Tether, Tethers};
use crate::tuning::{EXTRA_SWEEPS, TETHERED_STRAIN, TILE};
use heft3d_math::lanes::{BLOCK, Column, Octet, Quat, Real, Simd, Vec3};
use heft3d_state::Crew;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// The segments that a thread claims at a time.
const ROPE_GRAIN: usize = 32;

/// A point that is kept near where a skeleton carries it.
pub struct Leash {
    pub point: u32,
    /// Where that is as the step begins, and how far it goes in each substep.
    pub centre: Vec3,
    pub pace: Vec3,
    pub normal: Vec3,
    pub length: f32,
    pub back_stop: f32,
}

/// Which substep it is.
#[derive(Clone, Copy)]
pub struct Beat {
    pub simd: Simd,
    /// Counted from the start of the step, and from the start of the host's substep.
    pub in_step: u32,
    pub in_host: u32,
}

/// The cluster's points, for a rope's solve.
pub struct Ropes<'a> {
    pub points: &'a mut [Octet],
    pub yields: &'a mut [Octet],
    pub simd: Simd,
    /// The most that a tie with no compliance closes a gap by.
    pub haste: f32,
}

impl Ropes<'_> {
    pub fn again(&mut self) -> Ropes<'_> {
        Ropes { points: self.points, yields: self.yields, ..*self }
    }
}

#[derive(Default)]
pub struct Member {
    /// The body's index.
    pub body: u32,
    pub form: Arc<Form>,
    /// Its first point among the cluster's.
    pub first: u32,
    pub radius: f32,
    /// What gravity and forces add to a shift in a substep.
    pub gravity: Vec3,
    /// The farthest that a pin or a tie draws it in a substep.
    pub drawn: f32,
    /// Of its material, as its kernel takes it.
    pub stiffness: Vec3,
    pub bend: Option<Bend>,
    /// If it bends once in several substeps, each point with what that adds to its shift in each.
    pub bows: Vec<Octet>,
    pub air: Option<Resistance>,
    pub winds: Vec<Octet>,
    pub soaking: Soaking,
    /// Its pressure at rest, times the square of the substep.
    pub charge: f32,
    pub gradients: Vec<Vec3>,
    /// With what their lengths are multiplied by.
    pub tethers: Option<(Arc<Tethers>, f32)>,
    pub anchors: Vec<Vec3>,
    pub leashes: Vec<Leash>,
    /// For each batch of tetrahedra. No two threads ever want one lock.
    pub turns: Vec<Mutex<Vec<Quat<Column>>>>,
    /// For each bundle, and more that are kept for their memory.
    pub strands: Vec<Segments>,
    pub benches: Vec<Bench>,
}

impl Member {
    pub fn range(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.form.mesh.rest.len()
    }

    pub fn is_rope(&self) -> bool {
        self.form.mesh.kind == Kind::Rope
    }

    /// The block and the lane of the segment that starts at one of its points.
    pub fn segment(&mut self, point: usize) -> (&mut Segment<Column>, usize) {
        let strand = self.form.mesh.strand_ends.partition_point(|&end| end as usize <= point);
        let (bundle, lane) = (strand / BLOCK, strand % BLOCK);
        (&mut self.strands[bundle][point - self.form.layout.bundles[bundle].firsts[lane] as usize], lane)
    }

    /// Starts a substep, and solves all but a rope. Tells whether a point may be about to use up its leeway.
    pub fn sweep(&mut self, crew: &mut Crew<'_>, all: &mut [Octet], beat: Beat) -> bool {
        let (points, is_moved) = (&mut all[self.range()], beat.in_host > 0);
        let (restless, strained) = (AtomicBool::new(false), AtomicBool::new(false));
        if let Some((tethers, _)) = &self.tethers {
            let end = |pin: Point| pin.position + pin.shift * if is_moved { 2.0 } else { 1.0 };
            self.anchors.clear();
            self.anchors.extend(tethers.anchors.iter().map(|&anchor| end(get(points, anchor))));
        }
        let seams = points.len().div_ceil(TILE);
        let spin = (self.charge != 0.0).then(|| {
            for (tile, points) in points.chunks_mut(TILE).enumerate() {
                self.blow(tile, tile * TILE, points, beat);
            }
            self.blow(seams, 0, points, beat);
            Spin::of(points)
        });
        if is_moved {
            self.turn_segments(beat.simd);
        }
        if let Some(bend) = self.bend.filter(|bend| bend.substeps > 1 && beat.in_step.is_multiple_of(bend.substeps)) {
            self.bow(crew, bend, points, beat);
        }
        crew.each(points, TILE, |first, points| {
            for (tile, points) in (first / TILE..).zip(points.chunks_mut(TILE)) {
                if is_moved {
                    advance(points);
                }
                self.soaking.act(tile * TILE, points, beat.in_step);
                if self.predict(tile * TILE, points) {
                    restless.store(true, Relaxed);
                }
                self.solve_batch(tile, tile * TILE, points, beat, &strained);
                if !self.is_rope() {
                    self.hold_back(tile * TILE, points);
                }
            }
        });
        self.solve_batch(seams, 0, points, beat, &strained);
        // Tethers cannot see a stretch that slack elsewhere makes up for, as in the crack of a whip.
        for _ in (0..EXTRA_SWEEPS).take_while(|_| strained.swap(false, Relaxed)) {
            crew.each(points, TILE, |first, points| {
                (first / TILE..)
                    .zip(points.chunks_mut(TILE))
                    .for_each(|(tile, it)| self.stretch(tile, it, beat.simd, &strained));
            });
            self.stretch(seams, points, beat.simd, &strained);
        }
        if self.charge != 0.0 {
            inflate(
                self.charge,
                self.form.layout.enclosed as f32,
                &self.form.layout.facets.corners,
                &mut self.gradients,
                points,
            );
        }
        spin.flatten().into_iter().for_each(|spin| spin.restore(points));
        restless.into_inner()
    }

    /// Finds the bows. The angles are taken where the points will be by the end, which damps wrinkles a little.
    fn bow(&mut self, crew: &mut Crew<'_>, bend: Bend, points: &[Octet], Beat { simd, in_host, .. }: Beat) {
        let (hinges, ahead) = (&self.form.layout.hinges, (bend.substeps + u32::from(in_host > 0)) as f32);
        self.bows.resize(points.len(), Octet::default());
        crew.each(&mut self.bows, TILE, |first, bows| {
            for (bow, octet) in bows.iter_mut().zip(&points[first..]) {
                let point = Point::unpack(octet.0);
                bow.0 = Point { position: point.position + point.shift * ahead, shift: Vec3::ZERO, ..point }.pack();
            }
            (first / TILE..)
                .zip(bows.chunks_mut(TILE))
                .for_each(|(tile, bows)| simd.run(Sweep(bend, hinges.batch(tile), bows)));
        });
        simd.run(Sweep(bend, hinges.batch(points.len().div_ceil(TILE)), &mut self.bows));
    }

    fn predict(&self, first: usize, points: &mut [Octet]) -> bool {
        for (octet, bow) in points.iter_mut().zip(self.bows.get(first..).unwrap_or_default()) {
            edit(octet, |point| point.shift += Point::unpack(bow.0).shift);
        }
        let mut restless = false;
        for octet in points {
            edit(octet, |point| {
                point.shift += self.gravity * if point.weight > 0.0 { 1.0 } else { 0.0 };
                point.leeway -= point.shift.length();
                restless |= point.leeway < 0.0;
            });
        }
        restless
    }

    fn stretch(&self, batch: usize, points: &mut [Octet], simd: Simd, strained: &AtomicBool) {
        let limit = self.tethers.as_ref().map_or(f32::INFINITY, |(_, slack)| slack + TETHERED_STRAIN);
        let membrane = Membrane { compliance: self.stiffness, limit, strained };
        simd.run(Sweep(membrane, self.form.layout.panels.batch(batch), points));
    }

    fn blow(&self, batch: usize, first: usize, points: &mut [Octet], beat: Beat) {
        if let Some(air) = self.air.filter(|_| beat.in_host == 0) {
            beat.simd.run(Sweep(Blow(air, &self.winds[first..]), self.form.layout.panels.batch(batch), points));
        }
    }

    fn solve_batch(&self, batch: usize, first: usize, points: &mut [Octet], beat: Beat, strained: &AtomicBool) {
        let Beat { simd, in_host, .. } = beat;
        let (layout, air) = (&self.form.layout, self.air.filter(|_| in_host == 0));
        match self.form.mesh.kind {
            Kind::Cloth => {
                if self.charge == 0.0 {
                    self.blow(batch, first, points, beat);
                }
                if let Some(bend) = self.bend.filter(|bend| bend.substeps == 1) {
                    simd.run(Sweep(bend, layout.hinges.batch(batch), points));
                }
                self.stretch(batch, points, simd, strained);
            }
            Kind::Rope => {
                if let Some(air) = air.filter(|_| first == batch * TILE) {
                    blow_on_rope(air, self.radius, &layout.shares[first..], &self.winds[first..], points);
                }
            }
            Kind::Volume => {
                let turns = &mut self.turns[batch].lock().unwrap_or_else(PoisonError::into_inner);
                let stiffness = [self.stiffness.x, self.stiffness.y];
                simd.run(Sweep(Solid { stiffness, turns }, layout.cells.batch(batch), points));
            }
        }
    }

    /// Solves a rope, with `pushes` on the cluster's points if there are any.
    pub fn straighten(&mut self, crew: &mut Crew<'_>, ropes: Ropes<'_>, pushes: &[Octet], aim: Aim) {
        let (points, yields) = (&mut ropes.points[self.range()], &mut ropes.yields[self.range()]);
        let (pushes, bundles, simd) =
            (pushes.get(self.range()).unwrap_or_default(), &self.form.layout.bundles, ropes.simd);
        let (longest, compliance) =
            (bundles.iter().map(|bundle| bundle.spans.len()).max().unwrap_or(1), self.stiffness);
        self.benches.resize_with(crew.threads().max(self.benches.len()), Bench::default);
        self.benches.iter_mut().for_each(|bench| bench.fit(longest));
        let (strands, grain) = (&mut self.strands[..bundles.len()], ROPE_GRAIN.div_ceil(longest));
        crew.each_with(strands, grain, &mut self.benches, |first, strands, bench| {
            for (segments, bundle) in strands.iter_mut().zip(&bundles[first..]) {
                simd.run(rod::Solve { compliance, bundle, segments, points, yields, pushes, aim, bench });
            }
        });
        if aim == Aim::Real {
            let each = bundles.iter().zip(&self.strands);
            each.for_each(|(bundle, segments)| rod::hand_out(bundle, segments, points, yields));
            self.hold_back(0, points);
        }
    }

    fn hold_back(&self, first: usize, points: &mut [Octet]) {
        let Some((tethers, slack)) = &self.tethers else { return };
        for (octet, own) in points.iter_mut().zip(&tethers.of_points[first..]) {
            let mut point = Point::unpack(octet.0);
            for &Tether { anchor, length } in own.iter().rev().filter(|tether| tether.length < f32::INFINITY) {
                if draw_in(&mut point, self.anchors[anchor as usize], length * slack) {
                    octet.0 = point.pack();
                }
            }
        }
    }

    pub fn restrain(&self, all: &mut [Octet], beat: Beat) {
        for leash in &self.leashes {
            edit(&mut all[(self.first + leash.point) as usize], |point| {
                let centre = leash.centre + leash.pace * (beat.in_step + 1) as f32;
                let behind = -leash.normal.dot(point.position - centre + point.shift) - leash.back_stop;
                point.shift += leash.normal * if point.weight > 0.0 { behind.greater(0.0) } else { 0.0 };
                draw_in(point, centre, leash.length);
            });
        }
    }

    fn turn_segments(&mut self, simd: Simd) {
        for (bundle, segments) in self.form.layout.bundles.iter().zip(&mut self.strands) {
            simd.run(rod::Turn(bundle, segments));
        }
    }

    /// Ends the last substep in one of the host's.
    pub fn settle(&mut self, crew: &mut Crew<'_>, all: &mut [Octet], simd: Simd) {
        self.turn_segments(simd);
        crew.each(&mut all[self.range()], TILE, |_, points| advance(points));
    }
}

fn advance(points: &mut [Octet]) {
    points.iter_mut().for_each(|octet| edit(octet, |point| point.position += point.shift));
}

/// Keeps a free point within `length` of `centre`, and tells whether it had to be moved.
#[inline(always)]
fn draw_in(point: &mut Point, centre: Vec3, length: f32) -> bool {
    let away = (point.position - centre) + point.shift;
    let is_taut = away.length_squared() > length * length && point.weight > 0.0;
    if is_taut {
        point.shift -= away * (1.0 - length / away.length());
    }
    is_taut
}
