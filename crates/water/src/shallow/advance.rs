//! A grid's step: its substeps, and the sleep of its tiles.

use super::border::{Border, Spill, Traffic};
use super::grid::{Grid, Row, Status, TILE, flowing};
use super::patch::Patch;
use super::scheme::{Beat, Crossing, Forecast, Update};
use super::{Edge, Side};
use crate::limits::MAX_SUBSTEPS;
use crate::tuning::{COURANT, FILM, LEAST_CLIFF, LEAST_WIND, REVIEW_STEPS, TIME_TO_SLEEP};
use crate::volume::Ledger;
use heft3d_coupling::Liquid;
use heft3d_math::Pose;
use heft3d_math::lanes::{Lanes, Real, Task};
use heft3d_sibling::internal::{Pace, to_world};
use heft3d_state::Crew;

/// What a grid is in.
pub struct Weather<'a> {
    pub pace: &'a Pace<'a>,
    pub pose: &'a Pose,
    pub liquid: &'a Liquid,
    pub gravity: f64,
}

/// A tile's next state.
#[derive(Default)]
struct Draft {
    tile: u32,
    rows: [Row; TILE],
    traffic: Traffic,
    /// Its fastest flow where it is more than a film, its fastest of all, its greatest depth and its highest surface.
    peaks: [f32; 4],
}

/// One thread's memory.
#[derive(Default)]
struct Bench {
    patch: Patch,
    cells: Forecast,
    crossings: [Crossing; 2],
}

/// Memory that every grid's step reuses.
#[derive(Default)]
pub struct Workshop {
    drafts: Vec<Draft>,
    benches: Vec<Bench>,
    /// By tile, the wind's stress, or none in a calm.
    stresses: Vec<[f32; 2]>,
    inflows: [Vec<f64>; 4],
    /// What went over cliffs in the last step, face by face.
    pub spills: Vec<Spill>,
}

struct Substep<'a> {
    grid: &'a Grid,
    beat: &'a Beat,
    inflows: &'a [Vec<f64>; 4],
    stress: [f32; 2],
    bench: &'a mut Bench,
    draft: &'a mut Draft,
}

impl Task for Substep<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self { grid, beat, inflows, stress, bench: Bench { patch, cells, crossings }, draft } = self;
        patch.gather(grid, draft.tile, beat.gravity);
        cells.make(lanes, patch, beat);
        let drops = [
            crossings[0].find::<L, 0>(lanes, patch, cells, beat),
            crossings[1].find::<L, 1>(lanes, patch, cells, beat),
        ];
        Border { grid, patch, beat, crossings, traffic: &mut draft.traffic }.overrule(draft.tile, drops, inflows);

        let (update, first) = (Update { patch, cells, crossings, beat, stress }, draft.tile as usize * TILE);
        let (old, ground) = (&grid.rows.as_slice()[first..][..TILE], &grid.ground.as_slice()[first..][..TILE]);
        let mut peaks = [[0.0; TILE], [0.0; TILE], [0.0; TILE], [f32::MIN; TILE]];
        for (z, new) in draft.rows.iter_mut().enumerate() {
            update.row(lanes, z, &old[z], &ground[z], new);
            #[expect(clippy::needless_range_loop, reason = "it is a lane of many arrays")]
            for x in 0..TILE {
                let (depth, speed) = (
                    (flowing(new.amount[x], ground[z].aside[x]) * beat.quantum) as f32,
                    new.flow[0][x].abs().greater(new.flow[1][x].abs()),
                );
                let level = ((new.amount[x] + ground[z].floor[x]) * beat.quantum) as f32;
                peaks[0][x] = peaks[0][x].greater(if depth > FILM as f32 { speed } else { 0.0 });
                peaks[1][x] = peaks[1][x].greater(speed);
                peaks[2][x] = peaks[2][x].greater(depth);
                peaks[3][x] = peaks[3][x].greater(if depth > 0.0 { level } else { f32::MIN });
            }
        }
        draft.peaks = peaks.map(|peaks| peaks.into_iter().fold(f32::MIN, Real::greater));
    }
}

impl Border<'_> {
    #[inline(never)]
    fn overrule(&mut self, tile: u32, drops: [bool; 2], inflows: &[Vec<f64>; 4]) {
        (self.traffic.entered, self.traffic.left, self.traffic.knocks) = (0, 0, [false; 4]);
        self.traffic.spills.clear();
        for side in Side::ALL {
            if self.grid.neighbour(tile, side).is_some_and(|other| !self.grid.status[other].awake) {
                self.close(side);
            }
        }
        (0..2).filter(|&axis| drops[axis]).for_each(|axis| self.spill(axis));
        for side in Side::ALL.into_iter().filter(|&side| self.grid.plan.edges[side as usize] != Edge::Wall) {
            self.admit(side, &inflows[side as usize]);
        }
    }
}

impl Grid {
    pub fn advance(&mut self, crew: &mut Crew<'_>, weather: &Weather<'_>, shop: &mut Workshop, ledger: &mut Ledger) {
        let (pace, spacing, properties) = (weather.pace, self.plan.spacing, self.plan.properties);
        shop.spills.clear();
        ledger.added += self.rain(pace.seconds);
        self.feel_wind(weather, &mut shop.stresses);
        let feeds = Side::ALL.map(|side| self.share_inflow(side, weather.gravity, &mut shop.inflows[side as usize]));
        if !pace.sleep {
            self.wake_all();
        }
        // Water at rest on a slope must not gain more than a cell's worth of speed in a substep, either.
        let least = feeds.into_iter().fold((weather.gravity * spacing).sqrt(), Real::greater);
        let (mut left, mut taken) = (pace.seconds, 0);
        while left > 0.0 && taken < MAX_SUBSTEPS && !self.awake.is_empty() {
            let signal = |status: Status| status.speed + (weather.gravity as f32 * status.depth).sqrt();
            let fastest =
                self.awake.iter().map(|&tile| f64::from(signal(self.status[tile]))).fold(least, Real::greater);
            let seconds = left / (1.0 + (left * fastest / (COURANT * spacing)) as u64 as f64);
            let beat = Beat {
                seconds: seconds as f32,
                spacing: spacing as f32,
                gravity: weather.gravity as f32,
                quantum: self.plan.quantum(),
                viscosity: weather.liquid.kinematic_viscosity() as f32,
                mixing: properties.mixing as f32,
                cliff: properties.cliff_slope.map_or(f32::MAX, |slope| (slope * spacing).greater(LEAST_CLIFF) as f32),
            };
            self.substep(crew, &beat, pace, shop, ledger);
            (left, taken) = (left - seconds, taken + 1);
        }
        self.doze(pace.seconds as f32, pace.step.is_multiple_of(REVIEW_STEPS));
        shop.spills.sort_unstable_by_key(|spill| (spill.cell, spill.side as u8));
        shop.spills.dedup_by(|later, first| {
            let is_same = (later.cell, later.side) == (first.cell, first.side);
            first.quanta += if is_same { later.quanta } else { 0 };
            is_same
        });
    }

    fn substep(&mut self, crew: &mut Crew<'_>, beat: &Beat, pace: &Pace<'_>, shop: &mut Workshop, ledger: &mut Ledger) {
        let (Workshop { drafts, benches, stresses, inflows, spills }, simd) = (shop, pace.simd);
        self.awake.sort_unstable();
        drafts.resize_with(drafts.len().max(self.awake.len()), Draft::default);
        benches.resize_with(benches.len().max(crew.threads()), Bench::default);
        let (drafts, grid) = (&mut drafts[..self.awake.len()], &*self);
        crew.each_with(drafts, 4, benches, |first, drafts, bench| {
            for (draft, &tile) in drafts.iter_mut().zip(&grid.awake[first..]) {
                draft.tile = tile;
                let stress = stresses.get(tile as usize).copied().unwrap_or_default();
                simd.run(Substep { grid, beat, inflows, stress, bench, draft });
            }
        });
        for Draft { tile, rows, traffic, peaks: [lively, speed, depth, level] } in &*drafts {
            (tile * TILE as u32..).zip(rows).for_each(|(index, row)| self.rows[index] = *row);
            let status = &mut self.status[*tile];
            (status.speed, status.depth) = (*speed, *depth);
            if f64::from(*lively) >= self.plan.properties.still_speed || traffic.knocks != [false; 4] {
                status.calm = 0.0;
            }
            self.heights[1] = self.heights[1].greater(f64::from(level.next_up()));
            ledger.added += self.plan.volume(traffic.entered);
            ledger.removed += self.plan.volume(traffic.left);
            spills.extend(&traffic.spills);
            for side in Side::ALL.into_iter().filter(|&side| traffic.knocks[side as usize]) {
                self.neighbour(*tile, side).into_iter().for_each(|other| self.wake(other));
            }
        }
    }

    /// Lists the wind's stress on each tile, and wakes the wet ones that it blows on.
    fn feel_wind(&mut self, Weather { pace, pose, liquid, .. }: &Weather<'_>, stresses: &mut Vec<[f32; 2]>) {
        let (wind, grip) = (&pace.air.wind, self.plan.properties.wind_drag * pace.air.density / liquid.density());
        stresses.clear();
        if grip == 0.0 || wind.gusts.is_none() && wind.grid.is_none() && wind.velocity.norm() < LEAST_WIND {
            return;
        }
        stresses.resize(self.status.len() as usize, [0.0; 2]);
        for (tile, stress) in (0..).zip(stresses) {
            if f64::from(self.status[tile].depth) > FILM {
                let middle = self.plan.nearest(self.plan.corner(tile).map(|at| f64::from(at + TILE as u32 / 2)));
                let place = to_world(pose, &self.plan.centre(middle, self.cell(middle).level));
                let wind = (pose.rotation.inverse() * wind.at(place, pace.time)).xz();
                if wind.norm() >= LEAST_WIND {
                    *stress = (wind * (grip * wind.norm())).cast::<f32>().into();
                    self.wake(tile);
                }
            }
        }
    }

    /// A tile sleeps only in a step that has looked at the sleeping bodies in it, or they could miss its last change.
    fn doze(&mut self, seconds: f32, is_reviewed: bool) {
        let Self { awake, status, rows, .. } = self;
        awake.retain(|&tile| {
            let status = &mut status[tile];
            let is_drowsy = is_reviewed && status.calm >= TIME_TO_SLEEP;
            status.calm += seconds;
            if is_drowsy {
                *status = Status { depth: status.depth, ..Status::default() };
                (tile * TILE as u32..).take(TILE).for_each(|index| rows[index].flow = Default::default());
            }
            !is_drowsy
        });
    }
}
