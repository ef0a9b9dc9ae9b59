//! Position-based fluid (Macklin and Müller, 2013), in small steps: one relaxation of the density constraint in each.
//!
//! Sound then crosses about a spacing in a substep, and the liquid's bulk modulus is ρ c². So a pool takes as many
//! substeps as its pressure needs to compress it by only [`COMPRESSION`](crate::tuning::COMPRESSION), and the stiffness
//! that it gets grows with the square of the work, where that of more iterations would grow in proportion.
//!
//! Density is a count of neighbours and not a sum of their masses (Solenthaler and Pajarola, 2008), which keeps the
//! boundary between two liquids sharp. Lengths are in metres from the pool's origin, time is in substeps, and mass is in
//! particles of the lightest liquid. A *pace* is a velocity in those units, and a *push* an impulse.

mod contact;
mod creaming;
mod eddies;
mod kernel;
mod law;
mod load;
mod mover;
mod neighbours;
mod tile;
mod walls;
mod wind;

use crate::tuning::{GUARD, STRIDE};
use heft3d_coupling::BodyProxy;
use heft3d_math::Vector;
use heft3d_math::lanes::{Octet, Real, Simd};
use heft3d_sibling::Obstacle;
use heft3d_spatial::Grid;
use heft3d_state::Crew;
use kernel::{Crowding, Pushing, Sources};
use law::Law;
use mover::Mover;
use tile::{Parcel, TILE, Tile};
use walls::Wall;

/// Liquids that are solved together, for one step. It keeps only its memory from one step to the next.
#[derive(Default)]
pub struct Pool {
    /// Their indices in the stock, rising. A *member* is a place in this list.
    pub liquids: Vec<u32>,
    origin: Vector,
    law: Law,
    simd: Simd,
    /// The particles between sorts.
    parcels: Vec<Parcel>,
    grid: Grid,
    /// Where the grid has each particle, in its order, by axis.
    sorted: [Vec<f32>; 3],
    /// The particles in that order. Those past `parcels` are spare.
    tiles: Vec<Tile>,
    /// What each particle shows its neighbours, in the same order. A power of two, with at least a tile to spare.
    shown: Vec<[Octet; TILE]>,
    obstacles: Vec<Obstacle>,
    walls: Vec<Wall>,
    /// The world itself, and then the bodies that carry walls, in rising order of key.
    movers: Vec<Mover>,
    /// The substeps that are left of the step.
    left: u32,
    /// The farthest that any particle or wall can have gone since the last sort.
    gone: f32,
    /// The member and the index of each new particle that has no room.
    unwanted: Vec<(u32, u32)>,
    /// The sum for each member.
    compressions: Vec<f64>,
}

impl Pool {
    /// The rigid bodies that it may push.
    pub fn named(&self) -> impl Iterator<Item = u64> {
        self.movers.iter().filter(|mover| mover.named).map(|mover| mover.key)
    }

    /// Takes `turns` of the host's substeps.
    pub fn advance(&mut self, crew: &mut Crew<'_>, turns: u32, proxies: &mut [BodyProxy]) {
        let substeps = turns * self.law.substeps;
        self.each_lent(proxies, |mover, proxy, pool| mover.borrow(proxy, pool.0, pool.1, substeps));
        (0..substeps).for_each(|_| self.substep(crew));
        let is_last = self.left == 0;
        self.each_lent(proxies, |mover, proxy, pool| mover.repay(proxy, pool.1, is_last));
    }

    fn each_lent(&mut self, proxies: &mut [BodyProxy], work: impl Fn(&mut Mover, &mut BodyProxy, (&Vector, &Law))) {
        for mover in self.movers.iter_mut().filter(|mover| mover.named) {
            if let Ok(place) = proxies.binary_search_by_key(&mover.key, |proxy| proxy.key) {
                work(mover, &mut proxies[place], (&self.origin, &self.law));
            }
        }
    }

    fn substep(&mut self, crew: &mut Crew<'_>) {
        self.movers.iter_mut().for_each(Mover::accelerate);
        self.keep_neighbours(crew);
        self.predict(crew);
        self.find_pressures(crew);
        self.yield_bodies();
        self.show_pressures(crew);
        self.push_apart(crew);
        self.movers.iter_mut().for_each(Mover::travel);
        self.gone += self.paces().iter().sum::<f32>();
        self.left = self.left.saturating_sub(1);
    }

    fn used(&self) -> usize {
        self.parcels.len().div_ceil(TILE)
    }

    /// The pace of the fastest particle, and of the fastest wall.
    fn paces(&self) -> [f32; 2] {
        let particles = self.tiles[..self.used()].iter().map(|tile| tile.fastest).fold(0.0, Real::greater);
        [particles, self.movers.iter().map(Mover::fastest).fold(0.0, Real::greater)]
    }

    fn keep_neighbours(&mut self, crew: &mut Crew<'_>) {
        let ([particles, walls], spacing) = (self.paces(), self.law.spacing);
        if self.gone > 0.0 && self.gone + particles + walls > STRIDE * spacing {
            self.unpack();
            self.sort(crew);
        }
        self.law.headroom = ((STRIDE + GUARD) * spacing - self.gone - walls).greater(particles + GUARD * spacing);
    }

    fn predict(&mut self, crew: &mut Crew<'_>) {
        let (used, law, simd) = (self.used(), &self.law, self.simd);
        crew.each_pair(&mut self.tiles[..used], &mut self.shown, 2, |_, tiles, shown| {
            tiles.iter_mut().zip(shown).for_each(|(tile, shown)| simd.run(tile::Predict { tile, shown, law }));
        });
    }

    fn find_pressures(&mut self, crew: &mut Crew<'_>) {
        let (used, law, simd, movers) = (self.used(), &self.law, self.simd, &self.movers);
        let sources = Sources::of(&self.shown);
        crew.each(&mut self.tiles[..used], 1, |_, tiles| {
            for tile in tiles {
                tile.fetch_rows();
                tile.feel_walls(movers, law);
                simd.run(Crowding { tile, sources, law });
                tile.load_bodies(movers, law);
            }
        });
    }

    /// The loads are summed in the order of the tiles, whichever threads found them.
    fn yield_bodies(&mut self) {
        let used = self.used();
        for load in self.tiles[..used].iter().flat_map(|tile| &tile.loads) {
            self.movers[load.mover as usize].bear(load);
        }
        self.movers.iter_mut().for_each(Mover::give_way);
    }

    fn show_pressures(&mut self, crew: &mut Crew<'_>) {
        let (used, law, movers) = (self.used(), &self.law, &self.movers);
        crew.each_pair(&mut self.tiles[..used], &mut self.shown, 4, |_, tiles, shown| {
            for (tile, shown) in tiles.iter_mut().zip(shown) {
                tile.ease_pressures(movers, law);
                tile.show_pressures(shown);
            }
        });
    }

    fn push_apart(&mut self, crew: &mut Crew<'_>) {
        let (used, law, simd, movers) = (self.used(), &self.law, self.simd, &self.movers);
        let sources = Sources::of(&self.shown);
        crew.each(&mut self.tiles[..used], 1, |_, tiles| {
            for tile in tiles {
                tile.fetch_rows();
                tile.push_off_walls(movers, law);
                match law.stuffs.len() {
                    1 => simd.run(Pushing::<false> { tile, sources, law }),
                    _ => simd.run(Pushing::<true> { tile, sources, law }),
                }
                tile.keep_out(movers, law);
                simd.run(tile::Travel(tile));
            }
        });
        for load in self.tiles[..used].iter().flat_map(|tile| &tile.loads) {
            self.movers[load.mover as usize].note_owed(load);
        }
    }
}
