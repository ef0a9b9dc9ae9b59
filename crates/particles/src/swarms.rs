//! All the particles of a world, as its host steps them.

use crate::step::Stepper;
use crate::stock::Stock;
use crate::{Command, Error, Event, Outcome, ParticlesId, ParticlesRef};
use heft3d_coupling::{Blast, BodyProxy};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_sibling::internal::{Origin, OwnClock, Pace, Scenery, Sibling, flip, is_cosmetic};
use heft3d_state::{Crew, Digest, Hasher, State, with_strict_floats};
use std::fmt;

/// A world's sets of particles.
#[derive(Default)]
pub struct Swarms {
    pub(crate) stock: Stock,
    cosmetic: Stock,
    clock: OwnClock,
    stepper: Stepper,
    /// It is in checkpoints, so that cosmetic sets can follow a rewind across a shift.
    pub(crate) origin: Origin,
}

impl Swarms {
    /// One set.
    pub fn get(&self, id: ParticlesId) -> Result<ParticlesRef<'_>, Error> {
        let stock = if is_cosmetic(id) { &self.cosmetic } else { &self.stock };
        Ok(ParticlesRef { id, swarm: &stock.swarms[stock.find(id)?] })
    }

    /// All of them, the cosmetic ones last.
    pub fn iter(&self) -> impl Iterator<Item = ParticlesRef<'_>> {
        [(&self.stock, false), (&self.cosmetic, true)].into_iter().flat_map(|(stock, cosmetic)| {
            let each = move |index| ParticlesRef {
                id: flip(stock.ids.id(index), cosmetic),
                swarm: &stock.swarms[index as usize],
            };
            stock.ids.indices().map(each)
        })
    }

    /// Takes a whole step. Nothing that it does acts on the host, so it can come once the host's bodies have moved.
    pub fn step(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.stepper.step(&mut self.stock, crew, scenery, pace);
        if self.clock.takes(pace.step) {
            self.stepper.step(&mut self.cosmetic, crew, scenery, pace);
        }
    }
}

impl State for Swarms {
    type Saved = (<Stock as State>::Saved, Origin);

    fn save(&self, (stock, origin): &mut Self::Saved) {
        self.stock.save(stock);
        *origin = self.origin;
    }

    fn restore(&mut self, (stock, origin): &Self::Saved) {
        self.stock.restore(stock);
        with_strict_floats(|| self.origin.way_to(origin).inspect(|way| self.cosmetic.shift_origin(way)));
        self.origin = *origin;
    }
}

impl Digest for Swarms {
    fn feed(&self, hasher: &mut Hasher) {
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl fmt::Debug for Swarms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|set| set.id())).finish()
    }
}

impl Sibling for Swarms {
    const NAME: &'static str = "particles";
    const WORLD_NAME: &'static str = "particles-world";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: &Command, _: u64) -> Result<Outcome, Error> {
        with_strict_floats(|| if command.is_cosmetic() { &mut self.cosmetic } else { &mut self.stock }.apply(command))
    }

    fn is_journalled(command: &Command) -> bool {
        !command.is_cosmetic()
    }

    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        let mut places = self.stock.swarms.iter().flat_map(|it| it.places().chain((it.len() > 0).then_some(it.origin)));
        places.try_for_each(|place| check::vector("position from the new origin", &(place - origin), MAX_COORDINATE))
    }

    fn shift_origin(&mut self, origin: &Vector) {
        with_strict_floats(|| {
            [&mut self.stock, &mut self.cosmetic].into_iter().for_each(|stock| stock.shift_origin(origin));
            self.origin.shifted += origin;
        });
    }

    fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, steps: u64) {
        self.stock.blow(blast, is_lit);
        if !self.clock.is_past(steps) {
            self.cosmetic.blow(blast, is_lit);
        }
    }

    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, _: &mut [BodyProxy]) {
        self.step(crew, scenery, pace);
    }

    fn events(&self) -> &[Event] {
        self.stock.events.delivered()
    }

    fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        if !self.stock.is_unused() {
            visit(Self::NAME, self.stock.digest());
        }
    }
}
