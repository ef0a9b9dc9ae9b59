//! Rows that other crates submit. They keep their directions through a step, and are solved one after another.

use super::dynamics::{Mobility, sane};
use super::joint::Axis;
use super::stages::Pass;
use super::sweep::{Cursor, Kernel};
use crate::Row;
use crate::limits::{MAX_LOAD, MAX_ROWS};
use heft3d_math::lanes::{Column, Lanes, Real, Vec3};
use heft3d_math::{Vector, columns};
use heft3d_state::Record;

/// The rows of one joint.
#[derive(Clone, Copy, Default, Record)]
pub struct RowSet<T> {
    #[model]
    pub count: T,
    /// The length of the substep in which the impulses acted.
    #[history]
    pub h: T,
    #[model]
    pub rows: [RowData<T>; MAX_ROWS],
}
columns!(RowSet { count, h, rows });

/// A [`Row`]. All zero, it does nothing.
#[derive(Clone, Copy, Default, Record)]
#[model]
pub struct RowData<T> {
    pub axis: Axis<T>,
    pub speed: T,
    /// At the start of the step.
    pub error: T,
    /// Added to the error since.
    pub travelled: T,
    /// Negative for a rigid row.
    pub damping: T,
    /// For a rigid row, one if it holds a position and zero if not.
    pub stiffness: T,
    pub force: [T; 2],
    /// Negative if the first row does not bound this one.
    pub grip: T,
    #[history]
    pub impulse: T,
}
columns!(RowData { axis, speed, error, travelled, damping, stiffness, force, grip, impulse });

impl RowSet<f32> {
    pub fn drives(&self) -> bool {
        self.rows.iter().any(|row| row.speed != 0.0)
    }

    /// All that the rows did in the last substep.
    pub fn wrench(&self) -> Axis<f32> {
        self.rows.iter().fold(Axis::zero(0.0), |sum, row| sum + row.axis * row.impulse)
    }

    /// Replaces the rows. Each starts from the impulse of the one that had its place.
    ///
    /// `centres` are the bodies' centres of mass; `None` for a fixed end, which needs no lever.
    pub fn replace(&mut self, rows: &[Row], centres: [Option<Vector>; 2]) {
        self.count = rows.len() as f32;
        self.rows[rows.len()..].fill(RowData::default());
        for (data, row) in self.rows.iter_mut().zip(rows) {
            let direction = Vec3::narrow(&row.direction.normalize());
            let arms =
                |point| centres.map(|centre| centre.map_or(Vec3::ZERO, |centre| Vec3::narrow(&(point - centre))));
            let axis = row.point.map_or(Axis::about(direction), |point| Axis::along(direction, arms(point)));
            *data = RowData {
                impulse: data.impulse,
                ..RowData::new(axis, row.speed, row.error, row.spring, row.force, row.grip)
            };
        }
    }
}

impl RowData<f32> {
    /// The arguments are a [`Row`]'s.
    pub fn new(
        axis: Axis<f32>,
        speed: f64,
        error: Option<f64>,
        spring: Option<[f64; 2]>,
        force: [f64; 2],
        grip: Option<f64>,
    ) -> Self {
        let [stiffness, damping] = spring.unwrap_or([error.map_or(0.0, |_| 1.0), -1.0]);
        Self {
            axis,
            speed: speed as f32,
            error: error.unwrap_or(0.0) as f32,
            travelled: 0.0,
            damping: damping as f32,
            stiffness: stiffness as f32,
            force: force.map(|force| force.within(-MAX_LOAD, MAX_LOAD) as f32),
            grip: grip.unwrap_or(-1.0) as f32,
            impulse: 0.0,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct PreparedRows<T> {
    mobilities: [Mobility<T>; 2],
    /// How fast each row moves for a unit impulse along it.
    responses: [T; MAX_ROWS],
}
columns!(PreparedRows { mobilities, responses });

pub struct RowKernel(pub Pass);

impl Kernel for RowKernel {
    type Data = RowSet<Column>;
    type Prepared = PreparedRows<Column>;

    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: Cursor<'_, L>, data: &mut Self::Data, prepared: &mut Self::Prepared) {
        if self.0 == Pass::Prepare {
            prepare(cursor, data, prepared)
        } else {
            solve(cursor, data, prepared, self.0 == Pass::Relax)
        }
    }
}

#[inline(always)]
fn prepare<L: Lanes>(cursor: Cursor<'_, L>, data: &mut RowSet<Column>, prepared: &mut PreparedRows<Column>) {
    let (velocity, h) = (&cursor.scene.bodies.velocity, cursor.splat(cursor.scene.step.h));
    let (mobilities, ratio) = (cursor.mobilities::<false>(), h / cursor.load(&data.h));
    let mut sum = Axis::zero(h);
    for (columns, response) in data.rows.iter_mut().zip(&mut prepared.responses) {
        let row = cursor.load(columns);
        let impulse = sane(row.impulse * ratio);
        sum = sum + row.axis * impulse;
        cursor.store(response, row.axis.weighted(&mobilities).dot(&row.axis));
        cursor.store(columns, RowData { error: row.error + row.travelled, travelled: h.zero(), impulse, ..row });
    }
    cursor.store(&mut data.h, h);
    cursor.store(&mut prepared.mobilities, mobilities);
    cursor.set_screws::<false>(velocity, sum.apply(&mobilities, cursor.screws::<false>(velocity)));
}

#[inline(always)]
fn solve<L: Lanes>(cursor: Cursor<'_, L>, data: &mut RowSet<Column>, prepared: &PreparedRows<Column>, relax: bool) {
    let (step, bodies) = (cursor.scene.step, cursor.scene.bodies);
    let (zero, one, h) = (cursor.splat(0.0), cursor.splat(1.0), cursor.splat(step.h));
    let (mobilities, mut velocities) = (cursor.load(&prepared.mobilities), cursor.screws::<false>(&bodies.velocity));
    let (rigid_rate, rigid_share) = if relax { (0.0, 1.0) } else { (step.joint.rate, step.joint.share) };
    let mut load = zero;
    for (i, columns) in data.rows.iter_mut().enumerate() {
        let (row, response) = (cursor.load(columns), cursor.load(&prepared.responses[i]));
        // A spring and damper over one substep, taken implicitly, are a damper of this strength towards a biased speed.
        let (rigid, viscosity) = (row.damping.below(zero), row.damping + row.stiffness * h);
        let rate = row.stiffness * Real::select(rigid, cursor.splat(rigid_rate), viscosity.inverse_or_zero());
        let drive = Real::select(rigid, row.speed, row.speed * row.damping * viscosity.inverse_or_zero());
        let firmness = response * viscosity * h;
        let share = Real::select(rigid, one - row.stiffness.times(1.0 - rigid_share), firmness / (one + firmness));
        let excess = row.axis.speed(velocities) - drive + rate * (row.error + row.travelled);

        let bound = Real::select(row.grip.below(zero), cursor.splat(f32::MAX), row.grip * load);
        let wanted = sane(share * (row.impulse - excess * response.inverse_or_zero()));
        let impulse = wanted.within(row.force[0] * h, row.force[1] * h).within(-bound, bound);
        velocities = (row.axis * (impulse - row.impulse)).apply(&mobilities, velocities);
        cursor.store(&mut columns.impulse, impulse);
        if i == 0 {
            load = impulse.abs();
        }
    }
    cursor.set_screws::<false>(&bodies.velocity, velocities);
    if relax {
        let travel = cursor.screws::<false>(&bodies.travel);
        for columns in &mut data.rows {
            let travelled = cursor.load(&columns.axis).speed(travel);
            cursor.store(&mut columns.travelled, travelled);
        }
    }
}
