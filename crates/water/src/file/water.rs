//! One water in a save.

use super::Fault;
use crate::desc::check_pose;
use crate::limits::{MAX_FLOW, MAX_HEIGHT};
use crate::shallow::{Grid, Plan, Status, check_bed, check_flow, check_roughness, check_size};
use crate::vessel::{Contents, Mode};
use crate::water::{Basin, Setup, Water};
use crate::{Edge, Sea, Vessel, Volume};
use heft3d_coupling::internal::LiquidV1;
use heft3d_math::check::{self, between};
use heft3d_math::{Pose, Vector};
use heft3d_replay::internal::{Stored, V1};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct WaterV1 {
    basin: BasinV1,
    pose: V1<Pose>,
    liquid: LiquidV1,
    layers: u64,
    mask: u64,
    gravity: V1<Vector>,
    time: f64,
}

#[derive(Serialize, Deserialize)]
enum BasinV1 {
    Sea(V1<Sea>),
    /// Its cells are in rows along x.
    Grid(V1<Plan>, Vec<CellV1>),
    Vessel {
        vessel: V1<Vessel>,
        mount: V1<Pose>,
        volume: V1<Volume>,
        modes: V1<[Mode; 2]>,
        velocity: V1<Option<Vector>>,
        felt: V1<Vector>,
        sway: V1<Vector>,
    },
}

#[derive(Serialize, Deserialize)]
struct CellV1 {
    bed: f32,
    roughness: f32,
    wall: bool,
    quanta: u64,
    /// None for water at rest.
    flow: Option<[f32; 2]>,
}

/// What a grid remembers.
#[derive(Serialize, Deserialize)]
pub struct Past {
    drags: Vec<f32>,
    status: V1<Vec<Status>>,
    heights: [f64; 2],
}

impl WaterV1 {
    pub fn of(Water { setup, grid, hull: _ }: &Water) -> Self {
        let &Setup { ref basin, pose, ref liquid, layers, mask, gravity, time } = setup;
        let cell = |cell: [u32; 2]| {
            let (row, at) = grid.plan.slot(cell);
            let (ground, flow) = (&grid.ground[row], grid.rows[row].flow.map(|part| part[at]));
            let flow = Some(flow).filter(|flow| flow.map(f32::to_bits) != [0; 2]);
            CellV1 {
                bed: ground.bed[at],
                roughness: ground.roughness[at],
                wall: ground.wall[at],
                quanta: grid.amount(cell) as u64,
                flow,
            }
        };
        let basin = match basin {
            Basin::Sea(sea) => BasinV1::Sea(sea.store()),
            Basin::Grid => BasinV1::Grid(grid.plan.store(), grid.plan.all().map(cell).collect()),
            Basin::Vessel(Contents { vessel, mount, volume, aside: _, modes, velocity, felt, sway, lie: _ }) => {
                BasinV1::Vessel {
                    vessel: vessel.store(),
                    mount: mount.store(),
                    volume: volume.store(),
                    modes: modes.store(),
                    velocity: velocity.store(),
                    felt: felt.store(),
                    sway: sway.store(),
                }
            }
        };
        Self { basin, pose: pose.store(), liquid: LiquidV1::of(liquid), layers, mask, gravity: gravity.store(), time }
    }

    pub fn load(self) -> Result<Water, Fault> {
        let Self { basin, pose, liquid, layers, mask, gravity, time } = self;
        let (pose, liquid, gravity, mut grid) =
            (Pose::restore(pose), liquid.into_liquid()?, Vector::from(gravity), Grid::default());
        check_pose(&pose)
            .and(liquid.check())
            .and(check::vector("gravity", &gravity, 1e12))
            .and(between("time", time, 0.0, 1e18))?;
        let basin = match basin {
            BasinV1::Sea(sea) => {
                let sea = Sea::restore(sea);
                sea.check()?;
                Basin::Sea(sea.into())
            }
            BasinV1::Grid(plan, cells) => {
                grid = load_grid(Plan::restore(plan), &cells)?;
                Basin::Grid
            }
            BasinV1::Vessel { vessel, mount, volume, modes, velocity, felt, sway } => {
                let mut it = Contents::new(Vessel::restore(vessel), Pose::restore(mount), -Vector::y());
                (it.volume, it.modes, it.velocity) =
                    (Volume::restore(volume), Stored::restore(modes), Stored::restore(velocity));
                (it.felt, it.sway) = (felt.into(), sway.into());
                it.vessel.check().and(check_pose(&it.mount))?;
                between("vessel volume", it.volume.cubic_metres(), 0.0, 3.0 * it.vessel.cavity.capacity())?;
                it.modes.iter().try_for_each(|mode| check::direction("normal", &mode.normal))?;
                let vectors = [it.felt, it.sway, it.velocity.unwrap_or_default(), it.modes[0].rate, it.modes[1].rate];
                vectors.iter().try_for_each(|vector| check::vector("a vessel's motion", vector, 1e40))?;
                Basin::Vessel(it)
            }
        };
        if !matches!(basin, Basin::Vessel(_)) {
            between("gravity", gravity.norm(), 1e-4, 1e13)?;
        }
        Ok(Water::of(Setup { basin, pose, liquid, layers, mask, gravity, time }, grid))
    }
}

fn load_grid(plan: Plan, cells: &[CellV1]) -> Result<Grid, Fault> {
    check_size(plan.cells, plan.spacing)?;
    let count = f64::from(plan.cells[0] * plan.cells[1]);
    between("number of cells", cells.len() as f64, count, count).and(between("drizzle", plan.drizzle, 0.0, 1.0))?;
    plan.edges.iter().try_for_each(Edge::check).and(plan.properties.check())?;
    between("dregs", plan.quanta(plan.dregs) as f64, 0.0, 0.0)?;
    let mut grid = Grid::blank(plan);
    for (cell, &CellV1 { bed, roughness, wall, quanta, flow }) in plan.all().zip(cells) {
        check_bed(bed).and(check_roughness(roughness)).and(check_flow(flow.unwrap_or_default()))?;
        between("quanta", quanta as f64, 0.0, if wall { 0.0 } else { (1_u64 << 52) as f64 })?;
        let (row, at) = plan.slot(cell);
        (grid.rows[row].flow[0][at], grid.rows[row].flow[1][at]) = flow.unwrap_or_default().into();
        grid.rows[row].amount[at] = quanta as f64;
        grid.reshape(cell, |ground, at| {
            (ground.bed[at], ground.roughness[at], ground.wall[at]) = (bed, roughness, wall)
        });
    }
    Ok(grid)
}

impl Past {
    pub fn of(grid: &Grid) -> Self {
        let drags = grid.rows.as_slice().iter().flat_map(|row| row.drag).collect();
        Self { drags, status: grid.status.as_slice().iter().map(Status::store).collect(), heights: grid.heights }
    }

    pub fn recall(self, grid: &mut Grid) -> Result<(), Fault> {
        let (drags, _) = self.drags.as_chunks();
        if drags.len() != grid.rows.len() as usize || self.status.len() != grid.status.len() as usize {
            return Err("a grid's history is of another size".into());
        }
        self.drags.iter().try_for_each(|&drag| between("drag", drag.into(), 0.0, 1e30))?;
        self.heights.iter().try_for_each(|&height| between("height", height, -1e3 * MAX_HEIGHT, 1e3 * MAX_HEIGHT))?;
        (0..).zip(drags).for_each(|(row, drag)| grid.rows[row].drag = *drag);
        (grid.heights, grid.awake) = (self.heights, Vec::new());
        for (tile, status @ Status { awake, calm, speed, depth }) in (0..).zip(Vec::restore(self.status)) {
            between("calm", calm.into(), 0.0, 1e3).and(between("speed", speed.into(), 0.0, MAX_FLOW))?;
            between("depth", depth.into(), 0.0, 1e3 * MAX_HEIGHT)?;
            grid.status[tile] = status;
            grid.awake.extend(awake.then_some(tile));
        }
        Ok(())
    }
}
