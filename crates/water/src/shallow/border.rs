//! The faces at which the scheme is overruled.

use super::grid::{Grid, TILE, whole};
use super::patch::{HALO, Patch, STRIDES, WIDE, index};
use super::scheme::{Beat, Crossing};
use super::{Edge, Side};
use crate::limits::MAX_FLOW;
use crate::tuning::{DRY, LEAST_FALL};
use heft3d_math::lanes::Real;
use heft3d_math::portable::cbrt;

/// What went over one face of a cliff.
#[derive(Clone, Copy)]
pub struct Spill {
    pub cell: [u32; 2],
    /// The face of that cell.
    pub side: Side,
    pub quanta: i64,
}

/// What a tile's borders did in a substep.
#[derive(Default)]
pub struct Traffic {
    /// In quanta, by the grid's edges.
    pub entered: i128,
    pub left: i128,
    /// By [`Side`], whether the tile there sleeps and must wake.
    pub knocks: [bool; 4],
    pub spills: Vec<Spill>,
}

pub struct Border<'a> {
    pub grid: &'a Grid,
    pub patch: &'a Patch,
    pub beat: &'a Beat,
    pub crossings: &'a mut [Crossing; 2],
    pub traffic: &'a mut Traffic,
}

impl Grid {
    /// The tile on one side of another.
    pub(super) fn neighbour(&self, tile: u32, side: Side) -> Option<u32> {
        let (tiles, axis) = (self.plan.tiles(), side.axis());
        let mut place = [tile % tiles[0], tile / tiles[0]];
        place[axis] = if side.is_high() { place[axis] + 1 } else { place[axis].wrapping_sub(1) };
        (place[axis] < tiles[axis]).then(|| place[1] * tiles[0] + place[0])
    }
}

/// The face on one side of a cell.
fn face(cell: usize, side: Side) -> usize {
    if side.is_high() { cell } else { cell - STRIDES[side.axis()] }
}

impl Border<'_> {
    /// No water crosses to or from a sleeping tile. If enough would have, that wakes for the next substep.
    pub fn close(&mut self, side: Side) {
        let (axis, across) = (side.axis(), if side.is_high() { TILE - 1 } else { 0 });
        let still = 0.5 * self.grid.plan.properties.still_speed as f32 * self.beat.quanta();
        for along in 0..TILE {
            let at = face(if axis == 0 { index(across, along) } else { index(along, across) }, side);
            let (moved, depths) = (&mut self.crossings[axis].moved, &self.patch.depth);
            let depth = depths[at].greater(depths[at + STRIDES[axis]]);
            self.traffic.knocks[side as usize] |= moved[0][at].abs() > still * depth;
            (moved[0][at], moved[1][at]) = (0.0, 0.0);
        }
    }

    /// Counts what crosses an edge of the grid, and lets in its inflow. `shares` has that for each cell, in m²/s.
    pub fn admit(&mut self, side: Side, shares: &[f64]) {
        let (plan, axis, inward) = (&self.grid.plan, side.axis(), if side.is_high() { -1.0 } else { 1.0 });
        let (edge, first) = (plan.edges[side as usize], self.patch.corner[1 - axis]);
        for along in first..(first + TILE as u32).min(plan.cells[1 - axis]) {
            let own = |place: &[usize; 2]| (HALO..HALO + TILE).contains(&place[axis]);
            let Some([x, z]) = self.patch.find(side.cell(plan, along, 0)).filter(own) else { return };
            let (at, view, depth) =
                (face(z * WIDE + x, side), usize::from(!side.is_high()), self.patch.depth[z * WIDE + x]);
            let crossing = &mut self.crossings[axis];
            let mut entered = crossing.moved[view][at] * inward;
            if let Some(&share) = shares.get(along as usize).filter(|&&share| share > 0.0) {
                let room = (plan.brim() - self.grid.amount(side.cell(plan, along, 0))).greater(0.0);
                entered = whole((share * f64::from(self.beat.quanta())).lesser(room)) as f32;
                (crossing.push[view][at], crossing.shear[view][at]) =
                    (thrust(edge, share, depth.into(), self.beat.gravity.into()), 0.0);
            } else if edge.inflow().is_some() || edge == Edge::Open && entered > 0.0 {
                let flow = self.patch.flow[axis][z * WIDE + x];
                let rebound = depth * flow * ((self.beat.gravity * depth).sqrt() + flow.abs());
                (entered, crossing.push[view][at], crossing.shear[view][at]) = (0.0, -rebound * inward, 0.0);
            }
            crossing.moved[view][at] = entered * inward;
            *if entered > 0.0 { &mut self.traffic.entered } else { &mut self.traffic.left } += entered.abs() as i128;
        }
    }

    /// Sends what goes over a cliff into the air, and not to the cell below.
    pub fn spill(&mut self, axis: usize) {
        let (Patch { corner, depth, rise, .. }, crossing) = (self.patch, &mut self.crossings[axis]);
        let (cells, least) = (self.grid.plan.cells, LEAST_FALL * self.beat.quanta());
        for along in (0..TILE).take_while(|&along| corner[1 - axis] + (along as u32) < cells[1 - axis]) {
            // Face `across` is before the tile's cell of that number. Those on the grid's edges are no cliffs.
            for across in (0..=TILE).filter(|&across| (1..cells[axis]).contains(&(corner[axis] + across as u32))) {
                let at = if axis == 0 { index(across, along) } else { index(along, across) } - STRIDES[axis];
                let moved = crossing.moved[0][at];
                let from = usize::from(moved < 0.0);
                let drop = if from == 0 { -rise[axis][at] } else { rise[axis][at] } - depth[at + from * STRIDES[axis]];
                if moved.abs() > least && drop > self.beat.cliff {
                    (crossing.moved[1 - from][at], crossing.push[1 - from][at], crossing.shear[1 - from][at]) =
                        (0.0, 0.0, 0.0);
                    if (1..=TILE).contains(&(across + from)) {
                        let mut cell = *corner;
                        cell[axis] += (across + from - 1) as u32;
                        cell[1 - axis] += along as u32;
                        self.traffic.spills.push(Spill {
                            cell,
                            side: Side::ALL[2 * axis + 1 - from],
                            quanta: moved.abs() as i64,
                        });
                    }
                }
            }
        }
    }
}

/// The momentum that an inflow brings, less the pressure of the cell that it enters.
fn thrust(edge: Edge, discharge: f64, inside: f64, gravity: f64) -> f32 {
    let force = |depth: f64| {
        let speed = (discharge / depth.greater(DRY.into())).lesser(MAX_FLOW);
        discharge * speed + 0.5 * gravity * (depth * depth - inside * inside)
    };
    let critical = cbrt(discharge * discharge / gravity);
    let tranquil = force(inside.greater(critical));
    match edge {
        Edge::Rapids { depth, .. } if depth < critical => force(depth).greater(tranquil) as f32,
        _ => tranquil as f32,
    }
}
