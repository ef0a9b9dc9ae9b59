//! Some sets of particles. Indices here are its own.

use crate::limits::MAX_SETS;
use crate::swarm::Swarm;
use crate::{Command, Error, Event, Outcome, ParticlesId};
use heft3d_coupling::Blast;
use heft3d_math::{Vector, check};
use heft3d_sibling::internal::{Slots, flip, is_cosmetic};
use heft3d_state::{Arena, Events, State};

#[derive(Default, State)]
#[model]
pub struct Stock {
    pub ids: Arena<bool>,
    /// To borrow one mutably has the next checkpoint copy it, and the next digest read it.
    pub swarms: Slots<Swarm>,
    /// None waits between steps.
    #[derived]
    pub events: Events<Event>,
}

impl Stock {
    pub fn is_unused(&self) -> bool {
        self.ids.index_bound() == 0
    }

    /// Finds what a user's id names.
    pub fn find(&self, id: ParticlesId) -> Result<usize, Error> {
        let cosmetic = is_cosmetic(id);
        Ok(self.ids.find(flip(id, cosmetic)).map_err(if cosmetic { Error::StaleCosmetic } else { Error::Stale })?
            as usize)
    }

    pub fn apply(&mut self, command: &Command) -> Result<Outcome, Error> {
        match command {
            Command::Add(desc) => {
                check::between("number of sets", f64::from(self.ids.len() + 1), 0.0, MAX_SETS.into())?;
                let (swarm, index) = (Swarm::new(desc)?, self.ids.insert(true));
                self.swarms.grow(self.ids.index_bound() as usize);
                *self.swarms[index as usize] = swarm;
                return Ok(Outcome::Particles(flip(self.ids.id(index), desc.cosmetic)));
            }
            Command::Remove(id) => {
                let index = self.find(*id)?;
                *self.swarms[index] = Swarm::default();
                self.ids.remove(index as u32);
            }
            Command::Edit(id, edit) => {
                let index = self.find(*id)?;
                self.swarms[index].edit(edit)?;
            }
        }
        Ok(Outcome::Done)
    }

    pub fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool) {
        for swarm in self.swarms.iter_mut() {
            for (index, change) in swarm.blown(blast, is_lit).collect::<Vec<_>>() {
                let velocity = swarm.velocity(index) + change;
                swarm.set_velocity(index, velocity);
                swarm.disturb();
            }
        }
    }

    pub fn shift_origin(&mut self, origin: &Vector) {
        self.ids.indices().for_each(|index| self.swarms[index as usize].shift_origin(origin));
    }
}
