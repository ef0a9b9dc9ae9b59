//! What lies beyond a grid.

use super::desc::check_level;
use super::grid::{Grid, Plan};
use crate::limits::{MAX_DEPTH, MAX_VOLUME};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::portable::cbrt;
use heft3d_state::Record;

/// One side of a grid, in its own frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Where x is least.
    LowX,
    /// Where x is greatest.
    HighX,
    /// Where z is least.
    LowZ,
    /// Where z is greatest.
    HighZ,
}

/// What one side of a grid does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Edge {
    /// Nothing crosses it.
    #[default]
    Wall,
    /// The bed goes on as it was going. Water and waves leave by it, and nothing comes in.
    Open,
    /// So many m³/s come in, most where the bed is lowest.
    Inflow(f64),
    /// Water comes in at a given depth, as from under a sluice, unless that is slower than its waves or is drowned.
    Rapids {
        /// In m³/s.
        rate: f64,
        /// In metres.
        depth: f64,
    },
    /// A lake or a sea beyond it stands at this height, in the grid's frame.
    Level(f64),
}

impl Side {
    /// All four.
    pub const ALL: [Self; 4] = [Self::LowX, Self::HighX, Self::LowZ, Self::HighZ];

    /// The axis that crosses it: 0 for x and 1 for z.
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn is_high(self) -> bool {
        self as usize % 2 == 1
    }

    /// The cell that is `along` it and `inward` from it, or the last that there is.
    pub(crate) fn cell(self, plan: &Plan, along: u32, inward: u32) -> [u32; 2] {
        let last = plan.cells[self.axis()] - 1;
        let across = if self.is_high() { last.saturating_sub(inward) } else { inward.min(last) };
        if self.axis() == 0 { [across, along] } else { [along, across] }
    }

    pub(crate) fn cells(self, plan: &Plan) -> impl Iterator<Item = [u32; 2]> + Clone + use<> {
        let plan = *plan;
        (0..plan.cells[1 - self.axis()]).map(move |along| self.cell(&plan, along, 0))
    }
}

impl Edge {
    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        match *self {
            Self::Level(level) => check_level(level),
            Self::Rapids { depth, .. } => check::between("inflow depth", depth, 1e-4, MAX_DEPTH),
            _ => Ok(()),
        }?;
        check::between("inflow", self.inflow().unwrap_or(0.0), 0.0, MAX_VOLUME)
    }

    pub(crate) fn inflow(&self) -> Option<f64> {
        match *self {
            Self::Inflow(rate) | Self::Rapids { rate, .. } => Some(rate),
            _ => None,
        }
    }
}

impl Grid {
    /// Lists what comes in at each cell of a side, in m²/s, and gives a bound on the speed of what that side sends in.
    ///
    /// An inflow is shared out as over a weir: by the 1.5th power of the depth under one level.
    pub(super) fn share_inflow(&mut self, side: Side, gravity: f64, shares: &mut Vec<f64>) -> f64 {
        let (edge, plan) = (self.plan.edges[side as usize], self.plan);
        shares.clear();
        let open = || side.cells(&plan).map(|cell| self.cell(cell)).filter(|cell| !cell.wall);
        let lowest = || open().reduce(|a, b| if b.bed < a.bed { b } else { a });
        let (rate, lowest) = match edge {
            Edge::Level(level) if !self.awake.is_empty() => {
                return lowest().map_or(0.0, |cell| (gravity * (level - cell.bed).greater(0.0)).sqrt());
            }
            _ => match edge.inflow().filter(|&rate| rate > 0.0).and_then(|rate| Some((rate / plan.spacing, lowest()?)))
            {
                Some(found) => found,
                None => return 0.0,
            },
        };
        shares.extend(
            side.cells(&plan).map(|cell| if self.is_wall(cell) { f64::MAX } else { self.cell(cell).bed - lowest.bed }),
        );
        let carried = |depth: f64, bed: f64| (depth - bed).greater(0.0) * (gravity * (depth - bed).greater(0.0)).sqrt();
        let total = |depth: f64, beds: &[f64]| beds.iter().map(|&bed| carried(depth, bed)).sum::<f64>();
        let (mut low, mut high) = (lowest.depth, cbrt(rate * rate / gravity).greater(lowest.depth).greater(1e-9));
        for _ in 0..if total(low, shares) < rate { 12 } else { 0 } {
            let middle = 0.5 * (low + high);
            *if total(middle, shares) < rate { &mut low } else { &mut high } = middle;
        }
        let depth = if total(lowest.depth, shares) < rate { high } else { lowest.depth };
        let scale = rate / total(depth, shares);
        shares.iter_mut().for_each(|share| *share = carried(depth, *share) * scale);
        for (cell, _) in side.cells(&plan).zip(&*shares).filter(|(_, share)| **share > 0.0) {
            self.wake(plan.slot(cell).0 / super::grid::TILE as u32);
        }
        let most = carried(depth, 0.0) * scale;
        let shooting = if let Edge::Rapids { depth, .. } = edge { most / depth } else { 0.0 };
        2.0 * cbrt(gravity * most) + shooting.lesser(crate::limits::MAX_FLOW)
    }
}
