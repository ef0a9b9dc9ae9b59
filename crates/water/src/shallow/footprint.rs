//! The room that a body takes in a grid.
//!
//! What it displaces is added to the floor of the cells under it. The water is then pushed aside by its own weight, and
//! none is made or lost. It is spread over an ellipse with a soft rim, so that it moves smoothly from cell to cell.
//!
//! The scheme lets water flow through that room, and [`Grid::turn_back`] undoes that. Its errors at a steep rim then go
//! as a body's speed through the water, and not over the ground, so one that drifts with a current feels none.

use super::Cell;
use super::grid::{Grid, Plan, flowing, whole};
use crate::limits::MAX_DEPTH;
use crate::sample::{Cloud, Tide, normal_of};
use crate::tuning::FILM;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_math::nalgebra::Vector2;
use heft3d_state::Record;

/// In cells squared: what is added to a spread, so that the smallest ellipse still has a cell's centre well inside it.
const BLUR: f64 = 0.15;

/// In a grid's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
pub struct Footprint {
    /// Along x and z.
    pub centre: [f64; 2],
    /// The means of x², z² and x z about that.
    pub spread: [f64; 3],
    pub volume: f64,
}

impl Footprint {
    pub fn of(Cloud { centre, spread }: &Cloud, volume: f64) -> Self {
        Self { centre: [centre.x, centre.z], spread: [spread.m11, spread.m33, spread.m13], volume }
    }

    fn ellipse(&self, plan: &Plan) -> Ellipse {
        let middle = plan.place(&Vector::new(self.centre[0], 0.0, self.centre[1]));
        let [xx, zz, xz] = self.spread.map(|part| part / (plan.spacing * plan.spacing));
        let (xx, zz) = (xx.greater(0.0), zz.greater(0.0));
        let (xz, xx, zz) = (xz.within(-(xx * zz).sqrt(), (xx * zz).sqrt()), xx + BLUR, zz + BLUR);
        // An even ellipse reaches twice its standard deviation.
        let (reach, scale) =
            ([xx, zz].map(|part| 2.0 * part.sqrt() + 1.0), 0.25 / (xx * zz - xz * xz).greater(BLUR * BLUR));
        let corners = [-1.0, 1.0].map(|way| plan.nearest([0, 1].map(|axis| middle[axis] + way * reach[axis])));
        Ellipse { middle, form: [zz, xx, -xz].map(|part| part * scale), corners }
    }

    fn cover(&self, plan: &Plan) -> impl Iterator<Item = ([u32; 2], f64)> + Clone + use<> {
        self.ellipse(plan).cover()
    }
}

/// A footprint, in cells.
#[derive(Clone, Copy)]
struct Ellipse {
    middle: [f64; 2],
    /// The factors of x², z² and 2 x z, whose sum is 1 on the rim.
    form: [f64; 3],
    /// The first and the last cell of a box round it.
    corners: [[u32; 2]; 2],
}

impl Ellipse {
    /// The share of a cell that it covers.
    fn share(&self, cell: [u32; 2]) -> f64 {
        let ([x, z], [xx, zz, xz]) = ([0, 1].map(|axis| f64::from(cell[axis]) + 0.5 - self.middle[axis]), self.form);
        let (gx, gz) = (xx * x + xz * z, zz * z + xz * x);
        let radius = (x * gx + z * gz).greater(0.0).sqrt();
        // How far inside the rim it is, in cells, to first order.
        let inside = if radius < 0.1 { 1.0 } else { (1.0 - radius) * radius / (gx * gx + gz * gz).sqrt() };
        (inside + 0.5).within(0.0, 1.0)
    }

    /// The cells that it covers, each with its share.
    fn cover(self) -> impl Iterator<Item = ([u32; 2], f64)> + Clone {
        Plan::span(self.corners).map(move |cell| (cell, self.share(cell))).filter(|&(_, share)| share > 0.0)
    }

    /// The quanta of room in a cell that is wholly covered.
    fn height(self, volume: f64, plan: &Plan) -> f64 {
        let cells = self.cover().map(|(_, share)| share).sum::<f64>().greater(1.0);
        (volume / (cells * plan.spacing * plan.spacing)).lesser(MAX_DEPTH) / plan.quantum()
    }
}

impl Grid {
    /// Makes room for a footprint if `sign` is 1, and takes exactly that back if it is −1.
    pub fn stamp(&mut self, print: &Footprint, sign: f64) {
        let ellipse = print.ellipse(&self.plan);
        let quanta = ellipse.height(print.volume, &self.plan);
        for (cell, share) in ellipse.cover() {
            self.reshape(cell, |ground, at| ground.aside[at] += sign * whole(share * quanta));
        }
    }

    /// Moves back, from its lee to its upstream side, the water that flows through a footprint in `seconds`.
    pub fn turn_back(&mut self, print: &Footprint, seconds: f64, shifts: &mut Vec<([u32; 2], f64)>) {
        let (plan, here) = (self.plan, print.ellipse(&self.plan));
        if !self.is_awake(plan.nearest(here.middle)) {
            return;
        }
        let (discharge, depth) = here.cover().fold((Vector2::zeros(), 0.0), |(discharge, depth), (cell, share)| {
            let cell = self.cell(cell);
            (discharge + Vector2::from(cell.flow) * (share * cell.depth), depth + share * cell.depth)
        });
        let flow = discharge * depth.inverse_or_zero();
        if flow.norm() < plan.properties.still_speed {
            return;
        }
        let upstream =
            Footprint { centre: (Vector2::from(print.centre) - flow * seconds).into(), ..*print }.ellipse(&plan);
        let ([more, less], [first, last]) = ([upstream, here].map(|it| it.height(print.volume, &plan)), here.corners);
        let corners = [
            [0, 1].map(|axis| first[axis].min(upstream.corners[0][axis])),
            [0, 1].map(|axis| last[axis].max(upstream.corners[1][axis])),
        ];
        let (mut given, mut taken) = (0.0, 0.0);
        shifts.clear();
        for cell in Plan::span(corners) {
            let ((row, at), amount) = (plan.slot(cell), self.amount(cell));
            let aside = self.ground[row].aside[at].greater(1.0);
            let shift =
                (more * upstream.share(cell) - less * here.share(cell)) * ((flowing(amount, aside) - amount) / aside);
            let shift = shift.within(-0.5 * amount, amount);
            *if shift > 0.0 { &mut given } else { &mut taken } += shift.abs();
            shifts.extend((shift != 0.0).then_some((cell, shift)));
        }
        // Whole quanta are taken, and each cell gets its share of what is still to give, so the last gets all that is left.
        let scale = (given * taken.inverse_or_zero()).lesser(1.0);
        let mut left = 0.0;
        for &(cell, shift) in shifts.iter().filter(|it| it.1 < 0.0) {
            let quanta = (-shift * scale) as i64 as f64;
            self.set_amount(cell, self.amount(cell) - quanta);
            left += quanta;
        }
        shifts.retain(|it| it.1 > 0.0);
        for (&(cell, shift), later) in shifts.iter().zip((0..shifts.len()).rev()) {
            let quanta = if later == 0 { left } else { whole(left * (shift / given.greater(shift))) };
            self.set_amount(cell, self.amount(cell) + quanta);
            (left, given) = (left - quanta, given - shift);
        }
    }

    /// The mean surface and flow over a footprint, unless less than `least` of it is wet.
    ///
    /// A body must feel the water just where it pushes on it. Felt anywhere else, its own waves would feed its bobbing.
    pub fn tide(&self, print: &Footprint, least: f64, gravity: f64) -> Option<Tide> {
        let cover = print.cover(&self.plan).map(|(place, share)| (place, share, self.cell(place)));
        let wet = cover.clone().filter(|(_, _, cell)| cell.is_wet());
        // At a waterfall it is in the water above or that below, whichever has more of it.
        let levels =
            wet.clone().fold([0.0; 2], |[sum, cells], (_, share, cell)| [sum + share * cell.level, cells + share]);
        let off = |cell: &Cell| (cell.level - levels[0] / levels[1]).abs();
        let (_, _, usual) = wet.clone().min_by(|a, b| off(&a.2).total_cmp(&off(&b.2)))?;
        let (mut point, mut slope, mut discharge, mut cells, mut depth) =
            (Vector::zeros(), Vector2::zeros(), Vector2::zeros(), 0.0, 0.0);
        for (place, share, cell) in wet.filter(|(_, _, cell)| usual.joins(cell, self.plan.spacing)) {
            point += self.plan.centre(place, cell.level) * share;
            slope += Vector2::from(self.slope(place)) * share;
            discharge += Vector2::from(cell.flow) * (share * cell.depth);
            (cells, depth) = (cells + share, depth + share * cell.depth);
        }
        (cells > 0.0 && cells >= least * cover.map(|(_, share, _)| share).sum::<f64>()).then(|| {
            let (slope, flow) = ((slope / cells).cap_magnitude(1.0), discharge / depth);
            let acceleration = Vector::new(slope.x, 0.0, slope.y) * -gravity;
            Tide {
                point: point / cells,
                normal: normal_of(slope.into()),
                flow: Vector::new(flow.x, flow.dot(&slope), flow.y),
                acceleration,
            }
        })
    }

    /// Gives the water under a footprint an impulse over its density, as far as that changes its speed by at most `most`.
    pub fn shove(&mut self, print: &Footprint, impulse: &Vector, most: f64) {
        let (cover, area) = (print.cover(&self.plan), self.plan.spacing * self.plan.spacing);
        let volume = cover.clone().map(|(cell, share)| share * self.cell(cell).depth).sum::<f64>() * area;
        let change = (impulse.xz() / volume.greater(FILM * area)).cap_magnitude(most);
        for (cell, share) in cover {
            let flow = self.cell(cell).flow;
            self.set_flow(cell, [0, 1].map(|axis| (flow[axis] + share * change[axis]) as f32));
        }
    }
}
