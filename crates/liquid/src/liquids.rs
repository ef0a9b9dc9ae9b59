//! All the liquids of a world, as its host steps them.

use crate::step::Stepper;
use crate::stock::Stock;
use crate::{Command, Edit, Error, Event, LiquidId, LiquidRef, Outcome};
use heft3d_coupling::{Blast, BodyProxy, Partner};
use heft3d_math::Vector;
use heft3d_math::check::BadNumber;
use heft3d_sibling::internal::{Origin, OwnClock, Pace, Scenery, Sibling, flip, is_cosmetic};
use heft3d_state::{Crew, Digest, Hasher, State, with_strict_floats};
use std::fmt;

/// A world's liquids, to read.
#[derive(Default)]
pub struct Liquids {
    pub(crate) stock: Stock,
    stepper: Stepper,
    spray: Spray,
    /// It is in checkpoints, so that cosmetic liquids can follow a rewind across a shift.
    pub(crate) origin: Origin,
}

/// The cosmetic liquids.
#[derive(Default)]
struct Spray {
    stock: Stock,
    stepper: Stepper,
    clock: OwnClock,
}

impl Spray {
    /// The whole step, among bodies that go on as they are going.
    fn step(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { stock, stepper, clock } = self;
        if !clock.takes(pace.step) || stock.is_unused() {
            return;
        }
        stepper.begin(stock, crew, scenery, pace);
        stepper.advance(crew, pace.substeps, &mut []);
        stepper.end(stock, scenery, pace);
        stepper.keep_vigil(stock, scenery, pace);
        let Some(bath) = pace.bath else { return };
        for index in stock.slots() {
            let is_under = |_, at: &Vector, _| bath.dip(at, 0.0).is_some_and(|dip| dip.depth > 0.0);
            if stock[index].len() > 0
                && bath.reaches(&stock[index].extent.bounds)
                && stock[index].remove_where(is_under) > 0
            {
                stock.wake(index, pace.step);
            }
        }
    }
}

impl State for Liquids {
    type Saved = (<Stock as State>::Saved, Origin);

    fn save(&self, saved: &mut Self::Saved) {
        self.stock.save(&mut saved.0);
        saved.1 = self.origin;
    }

    fn restore(&mut self, (stock, origin): &Self::Saved) {
        self.stock.restore(stock);
        let before = std::mem::replace(&mut self.origin, *origin);
        with_strict_floats(|| before.way_to(origin).inspect(|way| self.spray.stock.shift_origin(way)));
    }
}

impl Digest for Liquids {
    fn feed(&self, hasher: &mut Hasher) {
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl fmt::Debug for Liquids {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(|liquid| liquid.id())).finish()
    }
}

impl Liquids {
    /// One liquid.
    pub fn get(&self, id: LiquidId) -> Result<LiquidRef<'_>, Error> {
        let stock = if is_cosmetic(id) { &self.spray.stock } else { &self.stock };
        Ok(LiquidRef { id, batch: &stock[stock.find(id)?] })
    }

    /// All of them, the cosmetic ones last.
    pub fn iter(&self) -> impl Iterator<Item = LiquidRef<'_>> {
        [(&self.stock, false), (&self.spray.stock, true)].into_iter().flat_map(|(stock, cosmetic)| {
            let each = move |index| LiquidRef { id: flip(stock.ids.id(index), cosmetic), batch: &stock[index] };
            stock.ids.indices().map(each)
        })
    }
}

/// For hosts. None of it is covered by the promise of a stable API.
#[doc(hidden)]
impl Liquids {
    /// Whether there has never been a liquid, cosmetic or not.
    pub fn is_unused(&self) -> bool {
        self.stock.is_unused() && self.spray.stock.is_unused()
    }

    /// The box in which a command may leave rigid bodies unsupported.
    pub fn let_go_by(&self, command: &Command) -> Option<[Vector; 2]> {
        let (Command::Remove(id) | Command::Edit(id, Edit::Scoop(_) | Edit::SetProperties(_))) = command else {
            return None;
        };
        let batch = self.get(*id).ok().filter(|it| !it.is_cosmetic() && !it.is_empty())?.batch;
        let is_idle = matches!(command, Command::Edit(_, Edit::SetProperties(new)) if *new == batch.properties);
        (!is_idle).then(|| with_strict_floats(|| batch.watched()))
    }

    /// Steps the cosmetic ones and starts the rest's step. It gives what needs a turn in each substep, if anything does.
    pub fn begin(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) -> Option<&mut dyn Partner> {
        self.spray.step(crew, scenery, pace);
        self.stepper.begin(&mut self.stock, crew, scenery, pace).then_some(&mut self.stepper)
    }

    /// Ends a step, and gives the keys of the rigid bodies that must sleep now. Then comes [`Self::finish`].
    pub fn end(&mut self, scenery: &dyn Scenery, pace: &Pace<'_>) -> &[u64] {
        self.stepper.end(&mut self.stock, scenery, pace)
    }

    /// Has those that fell asleep note what is round them.
    pub fn finish(&mut self, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.stepper.keep_vigil(&mut self.stock, scenery, pace);
    }

    /// Offers `take` the position, velocity, volume, layers and mask of each particle that is not cosmetic, of each liquid
    /// whose bounds `reaches` accepts, by liquid and then by age. Those that it takes are removed. Call it between steps.
    pub fn hand_over<T>(
        &mut self,
        to: &mut T,
        reaches: impl Fn(&T, &[Vector; 2]) -> bool,
        mut take: impl FnMut(&mut T, Vector, Vector, f64, [u64; 2]) -> bool,
    ) {
        for index in self.stock.slots() {
            let batch = &self.stock[index];
            if batch.len() == 0 || !reaches(to, &batch.watched()) {
                continue;
            }
            // Until one is taken the liquid is only read, so a sleeper stays out of checkpoints and digests.
            let (volume, mut each) = (batch.share(), batch.positions.iter().zip(&batch.velocities));
            let filter = [batch.properties.layers, batch.properties.mask];
            let Some(first) = each.position(|(at, velocity)| take(to, *at, velocity.widen(), volume, filter)) else {
                continue;
            };
            let batch = &mut self.stock[index];
            batch.remove_where(|index, at, velocity| {
                index == first || index > first && take(to, *at, velocity.widen(), volume, filter)
            });
            // It is then found disturbed as the next step begins.
            (batch.still, batch.vigil.digest) = (0.0, None);
        }
    }
}

impl Sibling for Liquids {
    const NAME: &'static str = "liquid";
    const WORLD_NAME: &'static str = "liquid-world";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: &Command, steps: u64) -> Result<Outcome, Error> {
        let stock = if command.is_cosmetic() { &mut self.spray.stock } else { &mut self.stock };
        with_strict_floats(|| stock.apply(command, steps))
    }

    fn is_journalled(command: &Command) -> bool {
        !command.is_cosmetic()
    }

    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        self.stock.batches.iter().try_for_each(|batch| batch.check_shift(origin))
    }

    fn shift_origin(&mut self, origin: &Vector) {
        with_strict_floats(|| {
            [&mut self.stock, &mut self.spray.stock].into_iter().for_each(|stock| stock.shift_origin(origin));
            self.origin.shifted += origin;
        });
    }

    fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, steps: u64) {
        self.stock.blow(blast, is_lit, steps);
        if !self.spray.clock.is_past(steps) {
            self.spray.stock.blow(blast, is_lit, steps);
        }
    }

    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, lent: &mut [BodyProxy]) {
        self.begin(crew, scenery, pace);
        self.stepper.advance(crew, pace.substeps, lent);
        self.end(scenery, pace);
        self.finish(scenery, pace);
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
