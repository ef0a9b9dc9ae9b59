//! One advance of heat, as a list of stages.

mod bench;
mod burn;
mod exchange;
mod expose;
mod interior;
mod kindle;
mod rouse;
mod surround;

use crate::fire::{Blaze, Gatherer};
use crate::host::Host;
use crate::part::Part;
use crate::stock::Stock;
use crate::tuning::{BURNT_OUT, LONGEST_TICK, LOOK_PERIOD, TICKS_TO_SLEEP};
use crate::{Event, EventKind, SourceDesc, Target};
use bench::Bench;
use exchange::Link;
use expose::Light;
use heft3d_state::Crew;
use heft3d_state::internal::Stamped;

/// Parts go to threads this many at a time.
const GRAIN: usize = 8;
/// A host is told when a part has lost this share of its mass since it was last told.
const NOTICEABLE: f64 = 0.01;

/// What heat has done that its host must carry out.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    /// A part of a solid has lost so many kilograms.
    Lightened(u64, u32, f64),
    /// It has burnt out.
    Spent(u64, u32),
    /// A vertex of a cloth or a rope has burnt away.
    Severed(u64, u32),
    /// A liquid has taken so many joules round a point.
    Warmed(u64, heft3d_math::Vector, f64),
}

/// The memory of a step.
#[derive(Default)]
pub struct Stepper {
    /// By slot.
    benches: Vec<Bench>,
    /// The slots of the parts that are awake and in play, in rising order of target.
    active: Vec<usize>,
    /// In the world.
    sources: Vec<SourceDesc>,
    gatherer: Gatherer,
    blazes: Vec<Blaze>,
    /// For each fire, and then each source.
    lights: Vec<Light>,
    fires: usize,
    links: Vec<Link>,
    /// For each target of a view, its slot if it is active.
    seen: Vec<Option<usize>>,
    found: Vec<Target>,
    pub effects: Vec<Effect>,
}

/// What every stage knows.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    host: &'a dyn Host,
    seconds: f64,
    number: u64,
    convection: Option<f64>,
}

impl Tick<'_> {
    /// Whether it is the turn of the part in a slot to look round.
    fn is_turn_of(&self, slot: usize) -> bool {
        (self.number + slot as u64).is_multiple_of(LOOK_PERIOD)
    }
}

impl Stepper {
    /// Lets `seconds` of motion pass, in the world's step with this number.
    pub fn step(&mut self, stock: &mut Stock, host: &dyn Host, crew: &mut Crew<'_>, step: u64, seconds: f64) {
        self.effects.clear();
        let is_due = stock.is_due(seconds);
        stock.owed += seconds;
        if is_due {
            let seconds = std::mem::take(&mut stock.owed) * stock.settings.speed;
            let ticks = (seconds / LONGEST_TICK + (1.0 - 1e-6)) as u32;
            for _ in 0..ticks {
                let (number, convection) = (stock.ticks, stock.settings.convection);
                self.tick(stock, crew, Tick { host, seconds: seconds / f64::from(ticks), number, convection }, step);
            }
        }
        stock.events.deliver();
    }

    fn tick(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, tick: Tick<'_>, step: u64) {
        stock.ticks += 1;
        self.forget_the_gone(stock, tick);
        self.place_sources(stock, tick);
        if stock.awake.is_empty() && self.sources.is_empty() && stock.fires.is_empty() {
            return;
        }
        self.rouse(stock, tick);
        self.list_active(stock, tick);
        self.each(stock, crew, |slot, part, bench| bench.lay_out(part, tick, slot));
        self.gather_fires(stock, crew, tick);
        self.expose(stock, crew, tick);
        self.link(stock);
        self.each(stock, crew, |_, part, bench| bench.surround(part, tick));
        self.exchange(tick);
        self.each(stock, crew, |_, part, bench| bench.burn(part, tick));
        self.report(stock, step);
    }

    fn each(&mut self, stock: &mut Stock, crew: &mut Crew<'_>, work: impl Fn(usize, &mut Part, &mut Bench) + Sync) {
        let grain = if self.active.len() > GRAIN { GRAIN } else { stock.parts.len() };
        crew.each_pair(&mut stock.parts, &mut self.benches, grain, |first, parts: &mut [Stamped<Part>], benches| {
            let each = (first..).zip(parts).zip(benches).filter(|(_, bench)| bench.is_active);
            each.for_each(|((slot, part), bench)| work(slot, part, bench));
        });
    }

    /// Posts the accounts, tells of what has changed, and puts what is cold to sleep.
    fn report(&mut self, stock: &mut Stock, step: u64) {
        for &slot in &self.active {
            let (part, bench) = (&mut *stock.parts[slot], &mut self.benches[slot]);
            stock.budget.post(&bench.budget);
            self.effects.append(&mut bench.effects);
            let (target, told, [first, mass]) = (part.target, part.told, [part.make().mass, part.mass()]);
            let is_burnt_out =
                told.is_burnt_out || part.substance().flammable().is_some() && part.fuel_left() < BURNT_OUT;
            (part.told.is_burning, part.told.is_wet, part.told.is_burnt_out) =
                (part.is_burning(), bench.is_wetted, is_burnt_out);
            let news = [
                (EventKind::Wetted, part.told.is_wet && !told.is_wet),
                (EventKind::Ignited, part.told.is_burning && !told.is_burning),
                (EventKind::PutOut, told.is_burning && !part.told.is_burning && !is_burnt_out),
                (EventKind::BurntOut, is_burnt_out && !told.is_burnt_out),
            ];
            news.iter()
                .filter(|it| it.1)
                .for_each(|&(kind, _)| stock.events.push(Event { step: step + 1, target, kind }));
            if let Target::Part(solid, index) = target {
                let before = first - told.lost;
                if before - mass > NOTICEABLE * before {
                    part.told.lost = first - mass;
                    self.effects.push(Effect::Lightened(solid, index, before - mass));
                }
                self.effects.extend(news[3].1.then_some(Effect::Spent(solid, index)));
            }
            part.calm = part.calm.map(|ticks| if bench.is_cold { ticks + 1 } else { 0 });
            if part.calm > Some(TICKS_TO_SLEEP) {
                if part.is_scarred() || target.solid().is_none() { stock.lull(slot) } else { stock.remove(slot) }
            }
        }
    }
}
