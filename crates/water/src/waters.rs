//! All the water of a world.

use crate::conduit::Conduit;
use crate::float::Flotsam;
use crate::limits::MAX_PARCELS;
use crate::step::Scratch;
use crate::vessel::GUSHES;
use crate::volume::Ledger;
use crate::water::{Basin, Water};
use crate::{Budget, ConduitDesc, ConduitId, Error, Event, Parcel, Sample, Submerged, Volume, WaterId, WaterRef};
use heft3d_coupling::{Bath, Dip};
use heft3d_math::Vector;
use heft3d_sibling::internal::{List, overlap};
use heft3d_state::internal::Stamped;
use heft3d_state::{Arena, Digest, Events, Hasher, State, with_strict_floats};
use std::fmt;

/// What is saved and rewound.
#[derive(Default, State)]
#[model]
pub struct Stock {
    pub ids: Arena<bool>,
    /// By index.
    pub waters: List<Water>,
    pub conduits: Arena<Conduit>,
    pub parcels: Vec<Parcel>,
    pub flotsam: Stamped<Flotsam>,
    pub ledger: Ledger,
    pub events: Events<Event>,
}

impl Stock {
    /// Whether there has never been any water or conduit.
    pub fn is_unused(&self) -> bool {
        self.ids.index_bound() == 0 && self.conduits.index_bound() == 0
    }

    pub fn each(&self) -> impl Iterator<Item = (u32, &Water)> {
        self.ids.indices().map(|index| (index, &self.waters[index as usize]))
    }

    pub fn water(&self, id: WaterId) -> Result<&Water, Error> {
        Ok(&self.waters[self.ids.find(id)? as usize])
    }

    /// Adds a volume that is already in the books, round a point of a water's own frame.
    pub fn give(&mut self, index: u32, point: &Vector, radius: f64, volume: Volume, velocity: &Vector) {
        let water = &mut self.waters[index as usize];
        let left = water.give(point, radius, volume, velocity);
        match &water.setup.basin {
            // With no room in the air, overflow would land at once, and two vessels could pass it to and fro for ever.
            Basin::Vessel(contents) if left > Volume::ZERO && self.parcels.len() + GUSHES <= MAX_PARCELS => {
                let jets = contents.gush(&water.setup.pose, left);
                jets.into_iter().for_each(|jet| self.launch(Some(self.ids.id(index)), jet));
            }
            _ => self.ledger.removed += left,
        }
    }

    /// Takes up to a volume, which is then in the books.
    pub fn take(&mut self, index: u32, point: &Vector, radius: f64, volume: Volume) -> Volume {
        let water = &mut self.waters[index as usize];
        let taken = water.take(point, radius, volume);
        if matches!(water.setup.basin, Basin::Sea(_)) {
            self.ledger.added += taken;
        }
        taken
    }

    /// The water that a point is deepest in, or least above.
    fn sample(&self, point: &Vector, range: f64) -> Option<(u32, Sample)> {
        let near = [-range, range].map(|room| point.add_scalar(room));
        let reached = self.each().filter(|(_, water)| range == f64::INFINITY || overlap(&water.bounds(), &near));
        let found = reached.filter_map(|(index, water)| Some((index, water.sample(point)?, water.grid.plan.spacing)));
        let within = found.filter(|&(_, it, slack)| -range <= it.immersion && it.immersion <= it.depth + slack);
        within
            .map(|(index, sample, _)| (index, sample))
            .reduce(|a, b| if b.1.immersion > a.1.immersion { b } else { a })
    }
}

/// A world's waters, conduits and spray, to read.
#[derive(Default)]
pub struct Waters {
    pub(crate) stock: Stock,
    pub(crate) scratch: Scratch,
}

impl State for Waters {
    type Saved = <Stock as State>::Saved;

    fn save(&self, into: &mut Self::Saved) {
        self.stock.save(into);
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.stock.restore(from);
    }
}

impl Digest for Waters {
    fn feed(&self, hasher: &mut Hasher) {
        use heft3d_sibling::internal::Sibling;
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl fmt::Debug for Waters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|water| water.id())).finish()
    }
}

impl Waters {
    /// One water.
    pub fn get(&self, id: WaterId) -> Result<WaterRef<'_>, Error> {
        Ok(WaterRef { id, water: self.stock.water(id)? })
    }

    /// All of them.
    pub fn iter(&self) -> impl Iterator<Item = WaterRef<'_>> {
        self.stock.each().map(|(index, water)| WaterRef { id: self.stock.ids.id(index), water })
    }

    /// The water that a point is in or, if it is in none, the highest that is under it.
    pub fn sample(&self, point: impl Into<Vector>) -> Option<(WaterId, Sample)> {
        let point = Some(point.into()).filter(|point| point.iter().all(|part| part.is_finite()))?;
        let (index, sample) = with_strict_floats(|| self.stock.sample(&point, f64::INFINITY))?;
        Some((self.stock.ids.id(index), sample))
    }

    /// How a body lies in the water, if it is wet. In the facade, give the body's id.
    pub fn submerged(&self, body: impl Into<u64>) -> Option<Submerged> {
        self.stock.flotsam.get(body.into())?.submerged
    }

    /// The spray and the bubbles.
    pub fn parcels(&self) -> &[Parcel] {
        &self.stock.parcels
    }

    /// A conduit's description.
    pub fn conduit(&self, id: ConduitId) -> Result<ConduitDesc, Error> {
        Ok(self.stock.conduits[self.stock.conduits.find(id)?].desc)
    }

    /// What a conduit carried in the last step, in m³/s. It is negative towards `from`.
    pub fn conduit_flow(&self, id: ConduitId) -> Result<f64, Error> {
        Ok(self.stock.conduits[self.stock.conduits.find(id)?].flow)
    }

    /// The id of every conduit.
    pub fn conduits(&self) -> impl Iterator<Item = ConduitId> {
        self.stock.conduits.indices().map(|index| self.stock.conduits.id(index))
    }

    /// The books. It counts every cell.
    pub fn budget(&self) -> Budget {
        let Stock { parcels, ledger: Ledger { added, removed }, .. } = &self.stock;
        let held = self.stock.each().filter_map(|(_, water)| water.volume()).sum();
        Budget { held, airborne: parcels.iter().map(Parcel::water).sum(), added: *added, removed: *removed }
    }
}

impl Bath for Waters {
    fn reaches(&self, bounds: &[Vector; 2]) -> bool {
        self.stock.each().any(|(_, water)| overlap(&water.bounds(), bounds))
    }

    fn dip(&self, point: &Vector, range: f64) -> Option<Dip> {
        let (index, sample) = self.stock.sample(point, range)?;
        Some(Dip::new(&self.stock.waters[index as usize].setup.liquid, sample.immersion, sample.flow))
    }
}
