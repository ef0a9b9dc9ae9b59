//! Carries out commands. Each is checked before anything changes.

use crate::conduit::Conduit;
use crate::desc::check_pose;
use crate::limits::{MAX_VOLUME, SIZE};
use crate::water::{Basin, Water};
use crate::waters::Stock;
use crate::{Command, Edit, Error, Outcome, Sea, Volume};
use heft3d_coupling::Liquid;
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::{Vector, unit};
use heft3d_sibling::internal::to_local;
use std::sync::Arc;

impl Stock {
    pub fn apply(&mut self, command: &Command) -> Result<Outcome, Error> {
        match command {
            Command::Add(desc) => {
                desc.check()?;
                let (water, index) = (Water::new(desc), self.ids.insert(true));
                self.ledger.added += water.volume().unwrap_or_default();
                self.waters.grow(index as usize + 1);
                (self.waters[index as usize], self.flotsam.review) = (water, true);
                return Ok(Outcome::Water(self.ids.id(index)));
            }
            &Command::Remove(id) => self.remove(self.ids.find(id)?),
            Command::SetLiquid(id, liquid) => self.refill(self.ids.find(*id)?, liquid.clone())?,
            Command::Edit(id, edit) => self.edit(self.ids.find(*id)?, edit)?,
            &Command::AddConduit(desc) => {
                self.check_conduit(&desc)?;
                let index = self.conduits.insert(Conduit { desc, flow: 0.0 });
                return Ok(Outcome::Conduit(self.conduits.id(index)));
            }
            &Command::SetConduit(id, desc) => {
                let index = self.conduits.find(id)?;
                self.check_conduit(&desc)?;
                self.conduits[index].desc = desc;
            }
            &Command::RemoveConduit(id) => _ = self.conduits.remove(self.conduits.find(id)?),
        }
        Ok(Outcome::Done)
    }

    /// Removes a water, with the conduits that end in it.
    pub fn remove(&mut self, index: u32) {
        let id = self.ids.id(index);
        self.ledger.removed += std::mem::take(&mut self.waters[index as usize]).volume().unwrap_or_default();
        self.ids.remove(index);
        self.flotsam.prints.retain(|print| print.water != id);
        self.flotsam.review = true;
        let ends_there = |conduit: &Conduit| [conduit.desc.from.id(), conduit.desc.to.id()].contains(&Some(id));
        let joined: Vec<_> = self.conduits.indices().filter(|&index| ends_there(&self.conduits[index])).collect();
        joined.into_iter().for_each(|index| _ = self.conduits.remove(index));
    }

    fn refill(&mut self, index: u32, liquid: Liquid) -> Result<(), Error> {
        liquid.check()?;
        let water = &mut self.waters[index as usize];
        if std::mem::replace(&mut water.setup.liquid, liquid) != water.setup.liquid {
            water.grid.wake_all();
            self.flotsam.review = true;
        }
        Ok(())
    }

    fn edit(&mut self, index: u32, edit: &Edit) -> Result<(), Error> {
        let water = &mut self.waters[index as usize];
        let wrong = Error::WrongForm { what: edit.subject(), form: water.form() };
        match (edit, &mut water.setup.basin) {
            (&Edit::SetTemperature(kelvin), _) => {
                let liquid = water.setup.liquid.at(kelvin)?;
                return self.refill(index, liquid);
            }
            (Edit::SetPose(pose), basin) => {
                check_pose(pose)?;
                match basin {
                    Basin::Vessel(contents) if contents.vessel.body.is_some() => contents.mount = unit(*pose),
                    _ => water.setup.pose = unit(*pose),
                }
                water.settle();
            }
            (&Edit::SetFilter(layers, mask), _) => (water.setup.layers, water.setup.mask) = (layers, mask),
            (Edit::SetCurrent(_) | Edit::SetWaves(_), Basin::Sea(sea)) => {
                *sea = Arc::new(changed(sea, edit, water.setup.time)?)
            }
            (
                &Edit::Pour(point, radius, volume) | &Edit::DrawOff(point, radius, volume),
                Basin::Grid | Basin::Vessel(_),
            ) => {
                return self.pour(index, &point, radius, volume, matches!(edit, Edit::Pour(..)));
            }
            (_, Basin::Grid) => {
                return water.grid.edit(&water.setup.pose, edit, &mut self.ledger).unwrap_or(Err(wrong));
            }
            _ => return Err(wrong),
        }
        self.flotsam.review = true;
        Ok(())
    }

    fn pour(&mut self, index: u32, point: &Vector, radius: f64, volume: f64, adds: bool) -> Result<(), Error> {
        check::vector("point", point, MAX_COORDINATE)?;
        check::between("radius", radius, 0.0, SIZE[1]).and(check::between("volume", volume, 0.0, MAX_VOLUME))?;
        let (water, volume) = (&self.waters[index as usize], Volume::new(volume));
        let (mut own, grid) = (to_local(&water.setup.pose, point), &water.grid);
        if let Basin::Vessel(contents) = &water.setup.basin {
            own = contents.lie.line.normal * -MAX_COORDINATE;
        } else if grid.plan.cell_at(&own).is_none() || grid.plan.disc(&own, radius).all(|cell| grid.is_wall(cell)) {
            return Err(Error::OffGrid(if adds { "pour at" } else { "draw from" }));
        } else {
            own.y = -crate::limits::MAX_HEIGHT;
        }
        if adds {
            self.ledger.added += volume;
            self.give(index, &own, radius, volume, &Vector::zeros());
        } else {
            let taken = self.take(index, &own, radius, volume);
            self.ledger.removed += taken;
        }
        self.waters[index as usize].settle();
        Ok(())
    }
}

/// A sea with other waves or another current. A new current leaves each crest where it is at `time`.
fn changed(sea: &Sea, edit: &Edit, time: f64) -> Result<Sea, Error> {
    let mut new = sea.clone();
    match edit {
        Edit::SetWaves(waves) => new.waves.clone_from(waves),
        Edit::SetCurrent(current) => new.current = *current,
        _ => {}
    }
    new.check()?;
    new.keep_crests(sea.current, time);
    Ok(new)
}
