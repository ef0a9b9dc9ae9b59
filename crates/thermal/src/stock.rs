//! All the heat of a world.

use crate::host::{Host, middle};
use crate::part::Part;
use crate::{Budget, Error, Event, Fire, HeatSettings, SourceDesc, Target};
use heft3d_math::Vector;
use heft3d_sibling::internal::Slots;
use heft3d_state::internal::Stamped;
use heft3d_state::{Arena, Events, State};

/// What is saved and rewound. A part that is not here is whole, dry, and at the temperature of the air.
#[derive(Default, State)]
#[model]
pub struct Stock {
    /// Whether anything has ever been asked of it, or warmed.
    pub is_used: bool,
    pub settings: HeatSettings,
    /// The seconds of motion since the last advance.
    pub owed: f64,
    pub ticks: u64,
    pub sources: Arena<SourceDesc>,
    pub slots: Arena<bool>,
    pub parts: Slots<Part>,
    /// Each part's target and slot, rising.
    #[derived]
    pub index: Stamped<Vec<(Target, u32)>>,
    /// The same for those that are awake.
    #[derived]
    pub awake: Stamped<Vec<(Target, u32)>>,
    pub fires: Stamped<Vec<Fire>>,
    pub budget: Budget,
    pub events: Events<Event>,
}

fn search(list: &[(Target, u32)], target: Target) -> Result<usize, usize> {
    list.binary_search_by_key(&target, |entry| entry.0)
}

impl Stock {
    /// Whether heat advances in the next step, if that is so long.
    pub fn is_due(&self, seconds: f64) -> bool {
        self.owed + seconds >= self.settings.interval - 1e-9
    }

    pub fn find(&self, target: Target) -> Option<usize> {
        Some(self.index[search(&self.index, target).ok()?].1 as usize)
    }

    /// A part's record, unless its host has changed it since.
    pub fn current(&self, target: Target, host: &dyn Host) -> Option<&Part> {
        self.find(target).map(|slot| &*self.parts[slot]).filter(|part| part.is_current(host))
    }

    /// Adds a part that is asleep, in place of any that had its target.
    pub fn insert(&mut self, part: Part) -> usize {
        self.find(part.target).into_iter().for_each(|slot| self.remove(slot));
        let slot = self.slots.insert(true);
        let (Ok(at) | Err(at)) = search(&self.index, part.target);
        self.index.insert(at, (part.target, slot));
        self.parts.grow(slot as usize + 1);
        self.budget.entered += part.heat();
        (*self.parts[slot as usize], self.is_used) = (part, true);
        slot as usize
    }

    pub fn remove(&mut self, slot: usize) {
        self.take(slot);
    }

    /// Removes a part, and gives it asleep.
    pub fn take(&mut self, slot: usize) -> Part {
        self.lull(slot);
        let part = std::mem::take(&mut *self.parts[slot]);
        self.budget.entered += -part.heat();
        search(&self.index, part.target).into_iter().for_each(|at| _ = self.index.remove(at));
        self.slots.remove(slot as u32);
        part
    }

    pub fn wake(&mut self, slot: usize) {
        let part = &mut self.parts[slot];
        if part.calm != Some(0) && part.calm.replace(0).is_none() {
            let (Ok(at) | Err(at)) = search(&self.awake, part.target);
            self.awake.insert(at, (part.target, slot as u32));
        }
    }

    pub fn lull(&mut self, slot: usize) {
        let part = &mut *self.parts[slot];
        (part.calm, part.view) = Default::default();
        search(&self.awake, part.target).into_iter().for_each(|at| _ = self.awake.remove(at));
    }

    /// Wakes a part of the host's, if it can have a temperature.
    pub fn rouse(&mut self, target: Target, host: &dyn Host) -> Option<usize> {
        let is_sound = |&slot: &usize| self.parts[slot].calm.is_some() || self.parts[slot].is_current(host);
        let slot = self.find(target).filter(is_sound).or_else(|| Some(self.insert(Part::cold(target, host)?)))?;
        self.wake(slot);
        Some(slot)
    }

    /// The cloths and ropes that have been given a material.
    pub fn softs(&self) -> &[(Target, u32)] {
        &self.index[self.index.partition_point(|entry| entry.0 < Target::Soft(0))..]
    }
}

/// The parts that a target has in its host, rising.
pub fn parts_of(target: Target, host: &dyn Host) -> Result<Vec<Target>, Error> {
    let mut parts = Vec::new();
    let mut add =
        |key| host.solid(key).map(|solid| parts.extend((0..solid.parts()).map(|part| Target::Part(key, part))));
    match target {
        Target::Body(key) => host.body(key).map(|_| host.solids_of(key, &mut |solid| _ = add(solid))),
        Target::Solid(key) => add(key),
        Target::Part(..) => host.part(target).map(|_| parts.push(target)),
        Target::Soft(key) => host.soft(key).map(|_| parts.push(target)),
    }
    .ok_or(Error::Missing(target))?;
    parts.sort_unstable();
    Ok(parts)
}

/// The way that flames rise in a box, and the strength of gravity there. With none, they rise along y as if there were a little.
pub fn upward(host: &dyn Host, bounds: &[Vector; 2]) -> (Vector, f64) {
    let gravity = host.gravity(&middle(bounds));
    if gravity.norm() > 0.01 { (-gravity.normalize(), gravity.norm()) } else { (Vector::y(), 0.01) }
}
