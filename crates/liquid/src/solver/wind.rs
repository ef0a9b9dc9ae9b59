//! The wind's drag on drops and jets, once a step. Still air is too weak to matter, and is left out.

use super::Pool;
use super::tile::TILE;
use crate::stock::Stock;
use heft3d_math::Vector;
use heft3d_math::lanes::Vec3;
use heft3d_sibling::internal::Pace;

/// The drag area of a ball that holds a cube of side 1, at a drag coefficient of 0.47.
const DRAG_AREA: f64 = 0.57;
/// A particle with this many others within [`NEAR`] spacings is sheltered. One in the surface of a pool has 9 or more.
const SHELTER: usize = 7;
const NEAR: f32 = 1.5;

impl Pool {
    /// Comes after [`store`](Self::store). What touches a wall is sheltered too, so that a puddle can sleep in a gale.
    pub fn blow_about(&self, stock: &mut Stock, pace: &Pace<'_>) {
        let wind = &pace.air.wind;
        if wind.velocity == Vector::zeros() && wind.gusts.is_none() && wind.grid.is_none() {
            return;
        }
        for tile in &self.tiles[..self.used()] {
            let mut is_walled = [false; TILE];
            let touching = tile.contacts.iter().filter(|it| it.height < self.law.spacing);
            touching.for_each(|it| is_walled[it.slot as usize] = true);
            for slot in (0..tile.len).filter(|&slot| !is_walled[slot]) {
                let apart =
                    |place: usize| (self.tiles[place / TILE].position(place % TILE) - tile.position(slot)).length();
                let near =
                    tile.neighbours(slot).filter(|&place| apart(place) < NEAR * self.law.spacing).take(SHELTER).count();
                if near < SHELTER {
                    let (member, index) = tile.names[slot];
                    let (batch, index) = (&mut stock[self.liquids[member as usize]], index as usize);
                    let face = batch.spacing * batch.spacing;
                    let area = DRAG_AREA * face * (1.0 - near as f64 / SHELTER as f64);
                    let mass = batch.properties.liquid.density() * face * batch.spacing;
                    let through = wind.at(batch.positions[index], pace.time) - batch.velocities[index].widen();
                    let taken = pace.air.drag(area, mass, through.norm(), pace.seconds) * pace.seconds / mass;
                    batch.velocities[index] += Vec3::narrow(&(through * (taken / (1.0 + taken))));
                }
            }
        }
        self.liquids.iter().for_each(|&liquid| stock[liquid].measure());
    }
}
