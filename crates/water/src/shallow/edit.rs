//! Adding water to a grid, taking it away, and changing its ground.

use super::Side;
use super::desc::{Cells, check_bed, check_depth, check_flow, check_level, check_roughness};
use super::grid::{Grid, Plan, TILE, whole};
use crate::sample::box_round;
use crate::volume::Ledger;
use crate::{Edit, Error, Volume};
use heft3d_geometry::Rectangle;
use heft3d_geometry::Shape;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{to_local, to_world};

impl Plan {
    /// The cells whose centres are within `radius` of a point across the grid, and the one that is nearest to it.
    pub fn disc(&self, point: &Vector, radius: f64) -> impl Iterator<Item = [u32; 2]> + Clone + use<> {
        let (middle, reach) = (self.place(point), radius / self.spacing);
        let (nearest, corners) =
            (self.nearest(middle), [-reach, reach].map(|by| self.nearest(middle.map(|at| at + by))));
        Self::span(corners).filter(move |&cell| {
            let [x, z] = [0, 1].map(|axis| f64::from(cell[axis]) + 0.5 - middle[axis]);
            cell == nearest || x * x + z * z <= reach * reach
        })
    }
}

impl Grid {
    /// Spreads a volume that moves at `flow` evenly over a disc, and gives back what found no room.
    pub fn give(&mut self, point: &Vector, radius: f64, volume: Volume, flow: &Vector) -> Volume {
        let (plan, disc) = (self.plan, self.plan.disc(point, radius));
        let (mut cells, mut left) =
            (disc.clone().filter(|&cell| !self.is_wall(cell)).count() as i128, plan.quanta(volume + plan.dregs));
        if cells == 0 {
            return volume;
        }
        self.plan.dregs += volume - plan.volume(left);
        for cell in disc {
            if !self.is_wall(cell) {
                let (had, old) = (self.amount(cell), self.cell(cell).flow);
                let share = (left / cells).min((plan.brim() - had).greater(0.0) as i128);
                (left, cells) = (left - share, cells - 1);
                if share > 0 {
                    let (share, amount) = (share as f64, had + share as f64);
                    self.set_amount(cell, amount);
                    self.set_flow(
                        cell,
                        [(old[0] * had + flow.x * share) / amount, (old[1] * had + flow.z * share) / amount]
                            .map(|part| part as f32),
                    );
                    self.wake(plan.slot(cell).0 / TILE as u32);
                }
            }
        }
        plan.volume(left)
    }

    /// Takes up to a volume from a disc: the same share of what each cell has above `floor`.
    pub fn take(&mut self, point: &Vector, radius: f64, floor: f64, volume: Volume) -> Volume {
        let (disc, mut taken) = (self.plan.disc(point, radius), 0);
        let spare = |grid: &Self, cell: [u32; 2]| (grid.amount(cell) - grid.room_under(cell, floor)).greater(0.0);
        let (wanted, total) = (self.plan.quanta(volume), disc.clone().map(|cell| spare(self, cell)).sum::<f64>());
        let share = (wanted as f64 / total.greater(1.0)).lesser(1.0);
        for cell in disc {
            let part = (whole(spare(self, cell) * share) as i128).min(wanted - taken);
            if part > 0 {
                taken += part;
                self.set_amount(cell, self.amount(cell) - part as f64);
                self.wake(self.plan.slot(cell).0 / TILE as u32);
            }
        }
        self.plan.volume(taken)
    }

    /// Lets a step's rain fall, and gives its volume.
    pub(super) fn rain(&mut self, seconds: f64) -> Volume {
        if self.plan.properties.rain == 0.0 {
            return Volume::ZERO;
        }
        let (quantum, brim, mut cells) = (self.plan.quantum(), self.plan.brim(), 0);
        let fallen = self.plan.drizzle + self.plan.properties.rain * seconds / quantum;
        let each = fallen as u64 as f64;
        self.plan.drizzle = fallen - each;
        for index in 0..self.rows.len() {
            let (row, walls) = (&mut self.rows[index], &self.ground[index].wall);
            for (amount, _) in row.amount.iter_mut().zip(walls).filter(|(amount, wall)| !**wall && **amount < brim) {
                (*amount, cells) = (*amount + each, cells + 1);
            }
        }
        self.wake_all();
        (0..self.status.len()).for_each(|tile| self.status[tile].depth += (each * quantum) as f32);
        self.plan.volume(cells * each as i128)
    }

    /// Fills to a level every cell that can be reached from one without crossing higher ground, and gives what that took.
    fn flood(&mut self, from: [u32; 2], level: f64) -> Volume {
        let (plan, mut open, mut seen, mut added) = (self.plan, vec![from], std::collections::BTreeMap::new(), 0);
        while let Some(cell) = open.pop() {
            let ((row, at), full) = (plan.slot(cell), self.cell(cell));
            let marks: &mut u16 = seen.entry(row).or_default();
            if std::mem::replace(marks, *marks | 1 << at) >> at & 1 == 0 && !full.wall && full.bed < level {
                let (had, amount) = (self.amount(cell), self.room_under(cell, level));
                added += (amount - had).greater(0.0) as i128;
                self.set_amount(cell, amount.greater(had));
                open.extend(plan.beside(cell));
            }
        }
        plan.volume(added)
    }

    /// Builds and removes walls. Water that is in the way of one goes to the cell beside it, if any is open.
    fn build(&mut self, walls: &Rectangle<bool>) -> Volume {
        walls.iter().for_each(|(cell, wall)| self.reshape(cell, |ground, at| ground.wall[at] = wall));
        let mut lost = Volume::ZERO;
        for (cell, _) in walls.iter().filter(|&(_, wall)| wall) {
            let (plan, volume) = (self.plan, self.plan.volume(self.amount(cell) as i128));
            self.set_flow(cell, [0.0; 2]);
            self.set_amount(cell, 0.0);
            let refuge = plan.beside(cell).find(|&other| !self.is_wall(other));
            lost += refuge.map_or(volume, |other| self.give(&plan.centre(other, 0.0), 0.0, volume, &Vector::zeros()));
        }
        lost
    }

    /// The heights of the top of a shape, for the cells within a box of the world. Where it has none, the bed stays.
    pub fn survey(&self, frame: &Pose, shape: &Shape, pose: &Pose, within: [Vector; 2]) -> Rectangle<f32> {
        let (plan, within) = (&self.plan, box_round(&frame.inverse(), within));
        let corners = within.map(|corner| plan.nearest(plan.place(&corner)));
        let most = crate::limits::MAX_HEIGHT;
        let (top, down) =
            ((box_round(&frame.inverse(), shape.bounds(pose))[1].y + 1.0).lesser(most), frame.rotation * -Vector::y());
        let height = |cell: [u32; 2]| {
            let hit = shape.cast_ray_at(pose, &to_world(frame, &plan.centre(cell, top)), &down, top + most);
            hit.map_or(self.cell(cell).bed, |hit| top - hit.distance) as f32
        };
        Rectangle::new(
            corners[0],
            corners[1][0] + 1 - corners[0][0],
            Plan::span(corners).map(height).collect::<Vec<_>>(),
        )
    }

    /// Checks and carries out an edit that only a grid takes, or gives `None` for another.
    pub fn edit(&mut self, frame: &Pose, edit: &Edit, ledger: &mut Ledger) -> Option<Result<(), Error>> {
        let (cells, quantum) = (self.plan.cells, self.plan.quantum());
        Some(match edit {
            Edit::SetProperties(properties) => properties.check().map_err(Error::from).map(|()| {
                if std::mem::replace(&mut self.plan.properties, *properties) != *properties {
                    self.wake_all();
                }
            }),
            &Edit::SetEdge(side, edge) => edge.check().map_err(Error::from).map(|()| {
                self.plan.edges[side as usize] = edge;
                Side::cells(side, &self.plan).for_each(|cell| self.wake(self.plan.slot(cell).0 / TILE as u32));
            }),
            Edit::Flood(point, level) => (|| {
                let level = level - frame.translation.y;
                check::vector("point", point, MAX_COORDINATE).and(check_level(level))?;
                let cell = self.plan.cell_at(&to_local(frame, point)).filter(|&cell| !self.is_wall(cell));
                ledger.added += self.flood(cell.ok_or(Error::OffGrid("flood from"))?, level);
                Ok(())
            })(),
            Edit::SetBed(bed) => bed.check(cells, check_bed).map(|()| {
                bed.iter().for_each(|(cell, height)| self.reshape(cell, |ground, at| ground.bed[at] = height));
            }),
            Edit::SetRoughness(values) => values.check(cells, check_roughness).map(|()| {
                values.iter().for_each(|(cell, value)| self.reshape(cell, |ground, at| ground.roughness[at] = value));
            }),
            Edit::SetWalls(walls) => walls.check(cells, |_| Ok(())).map(|()| ledger.removed += self.build(walls)),
            Edit::SetDepths(depths) => depths.check(cells, check_depth).map(|()| {
                for (cell, depth) in depths.iter() {
                    let amount = if self.is_wall(cell) { 0.0 } else { whole(f64::from(depth) / quantum) };
                    ledger.note(self.plan.volume((amount - self.amount(cell)) as i128));
                    self.set_amount(cell, amount);
                }
            }),
            Edit::SetFlows(flows) => {
                flows.check(cells, check_flow).map(|()| flows.iter().for_each(|(cell, flow)| self.set_flow(cell, flow)))
            }
            _ => return None,
        })
    }
}
