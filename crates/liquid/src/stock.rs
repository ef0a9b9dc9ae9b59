//! A set of liquids. Indices here are its own.

use crate::batch::Batch;
use crate::limits::{MAX_LIQUIDS, MAX_PARTICLES, MAX_SPEED};
use crate::{Command, Error, Event, EventKind, LiquidId, Outcome};
use heft3d_coupling::Blast;
use heft3d_math::lanes::Vec3;
use heft3d_math::{Vector, check};
use heft3d_sibling::internal::{Slots, flip, is_cosmetic, overlap};
use heft3d_state::{Arena, Events, State};
use std::ops::{Index, IndexMut};

#[derive(Default, State)]
#[model]
pub struct Stock {
    pub ids: Arena<bool>,
    pub batches: Slots<Batch>,
    pub events: Events<Event>,
}

impl Index<u32> for Stock {
    type Output = Batch;

    fn index(&self, index: u32) -> &Batch {
        &self.batches[index as usize]
    }
}

/// This has the next checkpoint copy the liquid, and the next digest read it.
impl IndexMut<u32> for Stock {
    fn index_mut(&mut self, index: u32) -> &mut Batch {
        &mut self.batches[index as usize]
    }
}

impl Stock {
    pub fn is_unused(&self) -> bool {
        self.ids.index_bound() == 0
    }

    /// Every slot. A vacant one has no particles and no emitters.
    pub fn slots(&self) -> std::ops::Range<u32> {
        0..self.ids.index_bound()
    }

    /// Finds what a user's id names.
    pub fn find(&self, id: LiquidId) -> Result<u32, Error> {
        let cosmetic = is_cosmetic(id);
        self.ids.find(flip(id, cosmetic)).map_err(if cosmetic { Error::StaleCosmetic } else { Error::Stale })
    }

    /// For how many more particles it has room.
    pub fn room(&self) -> u32 {
        self.batches.iter().fold(MAX_PARTICLES, |room, batch| room.saturating_sub(batch.len()))
    }

    /// `step` is the number that have been taken.
    pub fn apply(&mut self, command: &Command, step: u64) -> Result<Outcome, Error> {
        match *command {
            Command::Add(ref desc) => {
                check::between("the number of liquids", f64::from(self.ids.len() + 1), 0.0, MAX_LIQUIDS.into())?;
                let batch = Batch::new(desc, self.room())?;
                let index = self.ids.insert(true);
                self.batches.grow(self.ids.index_bound() as usize);
                self[index] = batch;
                return Ok(Outcome::Liquid(flip(self.ids.id(index), desc.cosmetic)));
            }
            Command::Remove(liquid) => {
                let index = self.find(liquid)?;
                self.wake_those_about(index, step);
                self[index] = Batch::default();
                self.ids.remove(index);
            }
            Command::Edit(liquid, ref edit) => {
                let (index, room) = (self.find(liquid)?, self.room());
                let before = self[index].extent.bounds;
                if self[index].edit(edit, room)? {
                    self.wake_within(&before, index, step);
                    self.wake(index, step);
                }
            }
        }
        Ok(Outcome::Done)
    }

    /// Each particle that nothing shields is thrown as a drop of its size would be.
    pub fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, step: u64) {
        let limit = Vec3::all(MAX_SPEED as f32);
        for index in self.slots() {
            if self[index].len() > 0 && blast.meets(&self[index].extent.bounds, self[index].properties.layers) {
                let batch = &mut self[index];
                let (radius, density) = (0.5 * batch.spacing, batch.properties.liquid.density());
                for (at, velocity) in batch.positions.iter().zip(&mut batch.velocities).filter(|(at, _)| is_lit(at)) {
                    *velocity =
                        (*velocity + Vec3::narrow(&blast.on_ball(at, radius, density))).greater(-limit).lesser(limit);
                }
                batch.measure();
                self.wake(index, step);
            }
        }
    }

    pub fn report(&mut self, index: u32, step: u64, kind: EventKind) {
        self.events.push(Event { step: step + 1, liquid: self.ids.id(index), kind });
    }

    /// Wakes a liquid, and starts its wait for sleep again.
    pub fn wake(&mut self, index: u32, step: u64) {
        self[index].still = 0.0;
        if std::mem::take(&mut self[index].asleep) {
            self.report(index, step, EventKind::Woke);
        }
    }

    /// Wakes the other liquids that may rest on one.
    pub fn wake_those_about(&mut self, index: u32, step: u64) {
        self.wake_within(&{ self[index].extent.bounds }, index, step);
    }

    fn wake_within(&mut self, bounds: &[Vector; 2], except: u32, step: u64) {
        for other in self.slots().filter(|&other| other != except) {
            if self[other].asleep && overlap(&self[other].watched(), bounds) {
                self.wake(other, step);
            }
        }
    }

    /// Subtracts `origin` from every position. Nothing is woken.
    pub fn shift_origin(&mut self, origin: &Vector) {
        self.ids.indices().for_each(|index| self.batches[index as usize].shift_origin(origin));
    }
}
