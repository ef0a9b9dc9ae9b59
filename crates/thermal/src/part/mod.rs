//! One convex part of a solid, or one cloth or rope, once it has been warmed.
//!
//! Its volume is cells, each with a mass and an exact heat. Its surface is patches, each over a column of layers with
//! temperatures. The cores of a cell's columns meet, and take up whatever of its heat the temperatures do not account for.

mod column;
mod layout;
mod make;
mod view;

pub use column::{Boundary, Column, Top};
pub use layout::{Layout, Place, Tile};
pub use make::{CORE, Form, LAYERS, Make};
pub use view::{Outlook, View, Viewer};
#[cfg(feature = "replay")]
pub use view::{RAYS, Ray};

use crate::host::Host;
use crate::limits::KELVIN;
use crate::substance::Substance;
use crate::tuning::{ASH, DAMP, FILM, FINEST_PATCH, MOST_SPLITS, VIGOROUS};
use crate::{Heat, Target};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::{to_local, to_world};
use heft3d_state::internal::Stamped;
use heft3d_state::{Record, State};
use make::SEED;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Cell {
    /// With that of its columns and their char.
    pub heat: Heat,
    /// What has not burnt, in kg.
    pub mass: f64,
}

/// Masses are in kg/m², and rates in kg/(m² s).
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Patch {
    /// The temperature of its crust, which is its char if it has any.
    pub surface: f64,
    /// Those from under the crust inward. They follow the fuel's surface as it recedes.
    pub layers: [f64; LAYERS],
    pub char: f64,
    /// The fuel that has gone through it.
    pub burnt: f64,
    pub water: f64,
    pub gas: f64,
    /// The rate at which its char burns.
    pub glow: f64,
    /// The share that the edge of a neighbour's flame has crept over.
    pub cover: f64,
    pub is_lit: bool,
}

/// What has been reported of a part.
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Told {
    pub is_burning: bool,
    pub is_wet: bool,
    pub is_burnt_out: bool,
    /// The mass that its host has been told that it has lost.
    pub lost: f64,
}

#[derive(Default, State)]
#[model]
pub struct Part {
    pub target: Target,
    /// None in a vacant slot.
    #[asset]
    pub make: Option<Arc<Make>>,
    /// Each tile that was split, in order.
    pub splits: Vec<u32>,
    #[derived]
    pub layout: Stamped<Layout>,
    pub cells: Vec<Cell>,
    pub patches: Vec<Patch>,
    /// The temperature of a reservoir.
    pub held: Option<f64>,
    pub told: Told,
    /// The ticks for which it has been cold, with nothing hot near. None while it sleeps.
    pub calm: Option<u32>,
    #[history]
    pub view: Stamped<View>,
}

impl Part {
    pub fn new(target: Target, make: Make, kelvin: f64) -> Self {
        let mut part = Self { target, ..Self::default() };
        *part.layout = Layout::new(&make);
        part.cells =
            part.layout.cells.iter().map(|&[mass, _]| Cell { mass: mass * (1.0 - SEED), ..Cell::default() }).collect();
        (part.patches, part.make) = (vec![Patch::default(); part.layout.tiles.len()], Some(Arc::new(make)));
        part.set_temperature(kelvin.within(KELVIN[0], KELVIN[1]));
        part
    }

    /// A host's part at the temperature of the air, if it can have one.
    pub fn cold(target: Target, host: &dyn Host) -> Option<Self> {
        let (shape, (material, density)) = (host.part(target)?.shape, host.stuff_of(target)?);
        let make = Make::suits(shape, material, density)
            .then(|| Make::new(Form::Solid(shape.clone(), density), material))??;
        Some(Self::new(target, make, host.air().temperature))
    }

    /// Whether its host still has what it was made for.
    pub fn is_current(&self, host: &dyn Host) -> bool {
        if let (Target::Soft(key), Form::Soft(weave)) = (self.target, &self.make().form) {
            return host
                .soft(key)
                .is_some_and(|soft| weave.vertices.iter().all(|&vertex| (vertex as usize) < soft.point_of.len()));
        }
        host.part(self.target)
            .zip(host.stuff_of(self.target))
            .is_some_and(|(solid, stuff)| self.make().is_of(solid.shape, stuff))
    }

    pub fn make(&self) -> &Make {
        self.make.as_ref().expect("only a vacant slot has none")
    }

    pub fn substance(&self) -> &Substance {
        &self.make().substance
    }

    pub fn each(&self) -> impl Iterator<Item = (&Patch, &Tile)> + Clone {
        self.patches.iter().zip(&self.layout.tiles)
    }

    /// The mass of a patch's crust for each m².
    pub fn crust(&self, patch: &Patch, tile: &Tile) -> f64 {
        let [mass, area] = self.layout.cells[tile.cell];
        patch.char + SEED * mass / area
    }

    /// The fuel that a cell has left, in kg.
    pub fn fuel_in(&self, cell: usize) -> f64 {
        let (first, left) = (self.layout.cells[cell][0], self.cells[cell].mass);
        if left > 1.25 * ASH * first { left - ASH * first } else { 0.0 }
    }

    /// The most that can still burn through a patch, in kg/m².
    pub fn fuel_under(&self, patch: &Patch, tile: &Tile) -> f64 {
        let gone = patch.burnt + tile.opposite.map_or(0.0, |other| self.patches[other as usize].burnt);
        (self.fuel_in(tile.cell) / self.layout.cells[tile.cell][1]).lesser(self.make().depth - gone).greater(0.0)
    }

    /// The share of its fuel that is left.
    pub fn fuel_left(&self) -> f64 {
        let left: f64 = (0..self.cells.len()).map(|cell| self.fuel_in(cell)).sum();
        if self.is_scarred() { left / ((1.0 - ASH) * self.make().mass) } else { 1.0 }
    }

    pub fn is_scarred(&self) -> bool {
        self.patches.iter().any(|patch| patch.burnt > 0.0)
    }

    pub fn is_burning(&self) -> bool {
        self.patches.iter().any(|patch| patch.is_lit)
    }

    pub fn is_wet(&self) -> bool {
        self.patches.iter().any(|patch| patch.water > DAMP)
    }

    pub fn mass(&self) -> f64 {
        let crusts: f64 = self.each().map(|(patch, tile)| self.crust(patch, tile) * tile.area).sum();
        crusts + self.cells.iter().map(|cell| cell.mass).sum::<f64>()
    }

    pub fn heat(&self) -> Heat {
        self.cells.iter().map(|cell| cell.heat).sum()
    }

    /// The heat in a patch's crust and column, in joules.
    pub fn heat_under(&self, index: usize) -> f64 {
        let (patch, tile, Make { substance, profile, .. }) =
            (&self.patches[index], &self.layout.tiles[index], self.make());
        let load = self.cells[tile.cell].mass / self.layout.cells[tile.cell][1];
        let layers: f64 =
            patch.layers.iter().zip(&profile.shares).map(|(&kelvin, share)| share * substance.enthalpy(kelvin)).sum();
        (load * layers + self.crust(patch, tile) * substance.enthalpy(patch.surface)) * tile.area
    }

    /// Changes temperatures, and gives the heat that it has gained.
    pub fn retemper(&mut self, change: impl Fn(f64) -> f64) -> Heat {
        let before = self.heat();
        self.cells.iter_mut().for_each(|cell| cell.heat = Heat::default());
        for index in 0..self.patches.len() {
            let patch = &mut self.patches[index];
            (patch.surface, patch.layers) = (change(patch.surface), patch.layers.map(&change));
            let (heat, cell) = (Heat::new(self.heat_under(index)), self.layout.tiles[index].cell);
            self.cells[cell].heat += heat;
        }
        self.heat() - before
    }

    pub fn set_temperature(&mut self, kelvin: f64) -> Heat {
        self.retemper(|_| kelvin)
    }

    /// Warms a patch's layers from the top down, until so many joules are spent, and gives the heat that it took.
    ///
    /// The top goes to `kelvin`, and the rest less far, down to none at a `depth` in kg/m².
    pub fn warm(&mut self, index: usize, kelvin: f64, mut joules: f64, depth: f64) -> Heat {
        let (before, tile, substance, shares) =
            (self.heat_under(index), self.layout.tiles[index], *self.substance(), self.make().profile.shares);
        let (load, patch, mut above) =
            (self.cells[tile.cell].mass / self.layout.cells[tile.cell][1], &mut self.patches[index], 0.0);
        for (own, share) in patch.layers.iter_mut().zip(shares) {
            let (mass, now, left) =
                (share * load * tile.area, substance.enthalpy(*own), (1.0 - above / depth).greater(0.0));
            let reached = if above == 0.0 { 1.0 } else { left * (0.5 * left * depth / (share * load)).lesser(1.0) };
            let given = ((substance.enthalpy(kelvin) - now) * reached * mass).lesser(joules).greater(0.0);
            (*own, joules, above) = (substance.temperature(now + given / mass), joules - given, above + share * load);
        }
        patch.surface = patch.surface.greater(patch.layers[0]);
        let gain = Heat::new(self.heat_under(index) - before);
        self.cells[tile.cell].heat += gain;
        gain
    }

    /// Lights a patch, if it has fuel, as if it had been in a flame for `soak` seconds, and gives the heat that this took.
    pub fn kindle(&mut self, index: usize, soak: f64) -> Heat {
        let substance = *self.substance();
        let Some(fuel) =
            substance.flammable().filter(|_| self.fuel_under(&self.patches[index], &self.layout.tiles[index]) > 0.0)
        else {
            return Heat::default();
        };
        let (patch, depth) =
            (&mut self.patches[index], substance.density * (6.0 * substance.diffusivity() * soak).sqrt());
        (patch.is_lit, patch.water, patch.cover, patch.gas) =
            (true, 0.0, 0.0, patch.gas.greater(2.0 * VIGOROUS * fuel.firepoint));
        self.warm(index, if substance.is_liquid { fuel.flash_point + 10.0 } else { fuel.temperature }, f64::MAX, depth)
    }

    /// Wets the patches that are nearest to a point, each with all that it can hold.
    pub fn pour(&mut self, host: &dyn Host, point: &Vector, mut mass: f64) {
        let mut order: Vec<_> = self.centres(host).map(|centre| (centre - point).norm()).zip(0..).collect();
        order[self.nearest(host, point).0].0 = 0.0;
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, index) in order {
            let (area, water): (f64, _) = (self.layout.tiles[index].area, &mut self.patches[index].water);
            let poured = (mass / area).lesser(FILM - *water).greater(0.0);
            (*water, mass) = (*water + poured, mass - poured * area);
        }
    }

    /// Halves a patch if it is wider than `size`, and may be split.
    pub fn refine(&mut self, index: usize, size: f64) -> bool {
        let Some(Form::Solid(shape, _)) = self.make.as_ref().map(|make| &make.form) else { return false };
        let is_split =
            self.layout.tiles[index].size > size.greater(2.0 * FINEST_PATCH) && self.splits.len() < MOST_SPLITS;
        if is_split {
            self.layout.split(index, shape);
            self.splits.push(index as u32);
            self.patches.push(self.patches[index]);
        }
        is_split
    }

    /// Joins the halves of the last split again, if both have burnt and are alike, and neither is asked to be so small.
    ///
    /// Its cell's cores take up any heat that this misplaces.
    pub fn coarsen(&mut self, finest: impl Fn(usize) -> f64) -> bool {
        let Some((&index, whole)) = self.splits.last().zip(self.layout.wholes.last()) else { return false };
        let halves = [index as usize, self.patches.len() - 1];
        let ([a, b], share) = (halves.map(|half| self.patches[half]), self.layout.tiles[halves[1]].area / whole.area);
        let is_alike = a.is_lit == b.is_lit && (a.is_lit || (a.surface - b.surface).abs() < 50.0) && a.water == b.water;
        if !(is_alike
            && a.burnt.lesser(b.burnt) > 0.4 * a.burnt.greater(b.burnt)
            && halves.iter().all(|&half| finest(half) >= whole.size))
        {
            return false;
        }
        let mix = |a: f64, b: f64| a + (b - a) * share;
        let char = mix(a.char, b.char);
        self.patches[halves[0]] = Patch {
            surface: if char > 0.0 {
                mix(a.surface * a.char, b.surface * b.char) / char
            } else {
                mix(a.surface, b.surface)
            },
            layers: std::array::from_fn(|layer| mix(a.layers[layer], b.layers[layer])),
            char,
            burnt: mix(a.burnt, b.burnt),
            gas: mix(a.gas, b.gas),
            glow: mix(a.glow, b.glow),
            ..a
        };
        self.layout.rejoin(halves[0]);
        self.splits.pop();
        self.patches.pop();
        self.view.forget_from(halves[1]);
        true
    }

    /// Where its patches' centres are in the world.
    pub fn centres<'a>(&'a self, host: &'a dyn Host) -> impl Iterator<Item = Vector> {
        let pose = host.part(self.target).map(|solid| solid.pose).unwrap_or_default();
        let soft = if let Target::Soft(key) = self.target { host.soft(key) } else { None };
        self.layout.tiles.iter().map(move |tile| match (soft, &self.make().form) {
            (Some(soft), Form::Soft(weave)) => {
                soft.positions[soft.point_of[weave.vertices[tile.cell] as usize] as usize]
            }
            _ => to_world(&pose, &tile.centre),
        })
    }

    /// The patch that is nearest to a point of the world, and the distance to it, which is negative inside.
    pub fn nearest(&self, host: &dyn Host, point: &Vector) -> (usize, f64) {
        let on_solid = host
            .part(self.target)
            .and_then(|solid| solid.shape.closest_point(&to_local(&solid.pose, point), f64::INFINITY));
        if let Some(it) = on_solid {
            return (self.layout.locate(self.layout.frame.place(&it.points[0], &it.normal)), it.distance);
        }
        let each = self.centres(host).map(|centre| (centre - point).norm()).enumerate();
        each.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}
