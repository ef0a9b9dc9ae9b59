//! A world's heat, and its seat in that world.

use crate::host::Host;
use crate::solids::{Alone, Solids, check_pose};
use crate::step::{Effect, Stepper};
use crate::stock::{Stock, parts_of};
use crate::tuning::TEPID;
use crate::{
    Budget, Command, Error, Event, Fire, Heat, HeatSettings, Obstacle, Outcome, SourceDesc, SourceId, SurfacePatch,
    Target, Warmth,
};
use heft3d_coupling::BodyProxy;
use heft3d_geometry::Shape;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::{Vector, unit};
use heft3d_sibling::internal::{Climate, Pace, Scenery, Sibling};
use heft3d_state::{Crew, Digest, Hasher, State, with_strict_floats};
use std::fmt;

#[derive(Default, State)]
#[model]
pub struct Kept {
    pub stock: Stock,
    /// Those of a world of heat alone.
    pub solids: Solids,
}

/// A world's fires, sources and books, to read.
#[derive(Default)]
pub struct Thermal {
    pub(crate) kept: Kept,
    stepper: Stepper,
    obstacles: Vec<Obstacle>,
}

impl Thermal {
    /// How heat is advanced.
    pub fn settings(&self) -> HeatSettings {
        self.kept.stock.settings
    }

    /// The flames, as heat last advanced.
    pub fn fires(&self) -> &[Fire] {
        &self.kept.stock.fires
    }

    /// A source's description, with the seconds that it has left.
    pub fn source(&self, id: SourceId) -> Result<SourceDesc, Error> {
        let sources = &self.kept.stock.sources;
        Ok(sources[sources.find(id)?])
    }

    /// The id of every source.
    pub fn sources(&self) -> impl Iterator<Item = SourceId> {
        let sources = &self.kept.stock.sources;
        sources.indices().map(|index| sources.id(index))
    }

    /// The parts, cloths and ropes that are warm, or near something that is. No others cost any time.
    pub fn awake(&self) -> impl ExactSizeIterator<Item = Target> {
        self.kept.stock.awake.iter().map(|entry| entry.0)
    }

    /// The heat in every part that is warm or has burnt, counted from 0 K.
    pub fn held(&self) -> Heat {
        self.kept.stock.index.iter().map(|entry| self.kept.stock.parts[entry.1 as usize].heat()).sum()
    }

    /// Where that came from.
    pub fn budget(&self) -> Budget {
        self.kept.stock.budget
    }
}

/// What the worlds that hold it call.
#[doc(hidden)]
impl Thermal {
    pub fn is_unused(&self) -> bool {
        !self.kept.stock.is_used
    }

    pub fn is_due(&self, seconds: f64) -> bool {
        self.kept.stock.is_due(seconds)
    }

    /// What it has been said to have lost.
    pub fn mass_lost(&self, target: Target, host: &dyn Host) -> f64 {
        let parts = parts_of(target, host).into_iter().flatten();
        parts.filter_map(|part| self.kept.stock.current(part, host)).map(|part| part.told.lost).sum()
    }

    pub fn apply_among(&mut self, command: &Command, host: &dyn Host) -> Result<Outcome, Error> {
        with_strict_floats(|| self.kept.stock.apply(command, host))
    }

    /// Takes the step with this number, and gives what the host must now do.
    pub fn step_among(&mut self, crew: &mut Crew<'_>, host: &dyn Host, step: u64, seconds: f64) -> &[Effect] {
        self.stepper.step(&mut self.kept.stock, host, crew, step, seconds);
        &self.stepper.effects
    }

    /// Whether a liquid at this temperature should [`rouse`](Self::rouse) what is in it.
    pub fn is_felt(kelvin: f64, host: &dyn Host) -> bool {
        (kelvin - host.air().temperature).abs() > TEPID
    }

    pub fn rouse(&mut self, target: Target, host: &dyn Host) {
        parts_of(target, host).into_iter().flatten().for_each(|part| _ = self.kept.stock.rouse(part, host));
    }

    /// Wakes the parts in a box, and the cloths and ropes, that are in a liquid which [is felt](Self::is_felt).
    pub fn rouse_soaked(&mut self, bounds: &[Vector; 2], host: &dyn Host) {
        self.stepper.rouse_soaked(&mut self.kept.stock, bounds, host);
    }

    /// Flashes `[area, joules]` on to a part at a point.
    pub fn scorch(&mut self, target: Target, point: &Vector, flash: [f64; 2], host: &dyn Host) {
        self.kept.stock.scorch(target, point, flash, host);
    }

    /// Gives what the parts of a solid had, while it was of `shape`, to those of its heirs, which have the same frame.
    pub fn hand_down(&mut self, former: u64, shape: &Shape, heirs: &[u64], host: &dyn Host) {
        with_strict_floats(|| self.kept.stock.hand_down(former, shape, heirs, host));
    }

    pub fn check_target(target: Target, host: &dyn Host) -> Result<(), Error> {
        parts_of(target, host).map(drop)
    }

    pub fn warmth(&self, target: Target, host: &dyn Host) -> Result<Warmth, Error> {
        with_strict_floats(|| self.kept.stock.warmth(target, host))
    }

    pub fn temperature_at(&self, target: Target, point: &Vector, host: &dyn Host) -> Result<f64, Error> {
        check::vector("point", point, MAX_COORDINATE)?;
        with_strict_floats(|| self.kept.stock.temperature_at(target, point, host))
    }

    /// `wearer` casts no shadow.
    pub fn flux_at(&self, point: &Vector, wearer: Option<Target>, host: &dyn Host) -> Result<f64, Error> {
        check::vector("point", point, MAX_COORDINATE)?;
        let own = wearer.map(|target| parts_of(target, host)).transpose()?.unwrap_or_default();
        Ok(with_strict_floats(|| {
            self.kept.stock.flux_at(point, host, &|solid| own.iter().all(|part| part.solid() != Some(solid)))
        }))
    }

    pub fn patches(&self, host: &dyn Host) -> Vec<SurfacePatch> {
        with_strict_floats(|| self.kept.stock.patches(host))
    }
}

pub fn alone<'a>(solids: &'a Solids, climate: &'a Climate) -> Alone<'a> {
    Alone::new(solids, &climate.air, climate.settings.gravity, climate.time, &[])
}

impl Sibling for Thermal {
    const NAME: &'static str = "thermal";
    const WORLD_NAME: &'static str = "thermal-world";
    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: &Command, _: u64) -> Result<Outcome, Error> {
        self.apply_alone(command, &Climate::default())
    }

    fn apply_alone(&mut self, command: &Command, climate: &Climate) -> Result<Outcome, Error> {
        let Kept { stock, solids } = &mut self.kept;
        with_strict_floats(|| {
            let mut outcome = Outcome::Done;
            match command {
                Command::AddSolid(desc) => {
                    desc.check()?;
                    let index =
                        solids.list_mut().insert(Some(crate::SolidDesc { pose: unit(desc.pose), ..(**desc).clone() }));
                    outcome = Outcome::Solid(solids.list().id(index));
                }
                Command::MoveSolid(id, pose) => {
                    let index = check_pose(pose).map(|()| solids.list().find(*id))??;
                    solids.list_mut()[index].iter_mut().for_each(|desc| desc.pose = unit(*pose));
                }
                Command::RemoveSolid(id) => {
                    let index = solids.list().find(*id)?;
                    solids.list_mut().remove(index);
                }
                _ => return stock.apply(command, &alone(solids, climate)),
            }
            stock.is_used = true;
            Ok(outcome)
        })
    }

    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        let Kept { stock, solids } = &self.kept;
        let sources = stock
            .sources
            .indices()
            .map(|index| &stock.sources[index])
            .filter(|it| it.on.is_none())
            .map(|it| it.position);
        let mut places = sources.chain(solids.each().map(|(_, desc)| desc.pose.translation.vector));
        places.try_for_each(|place| check::vector("shifted position", &(place - origin), MAX_COORDINATE))
    }

    fn shift_origin(&mut self, origin: &Vector) {
        let Kept { stock, solids } = &mut self.kept;
        with_strict_floats(|| {
            stock.fires.iter_mut().for_each(|fire| fire.shift(origin));
            for index in stock.sources.indices().filter(|&index| stock.sources[index].on.is_none()).collect::<Vec<_>>()
            {
                stock.sources[index].position -= origin;
            }
            for index in solids.list().indices().collect::<Vec<_>>() {
                solids.list_mut()[index].iter_mut().for_each(|desc| desc.pose.translation.vector -= origin);
            }
        });
    }

    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, _: &mut [BodyProxy]) {
        if self.is_unused() {
            return;
        }
        self.obstacles.clear();
        let everywhere = [f64::MIN, f64::MAX].map(Vector::repeat);
        scenery.obstacles(0, &everywhere, &mut |it| self.obstacles.extend(Some(it).filter(|it| !it.sensor)));
        let host =
            Alone::new(&self.kept.solids, pace.air, scenery.gravity(&Vector::zeros()), pace.time, &self.obstacles);
        self.stepper.step(&mut self.kept.stock, &host, crew, pace.step, pace.seconds);
    }

    fn events(&self) -> &[Event] {
        self.kept.stock.events.delivered()
    }

    fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        if !self.is_unused() {
            visit(Self::NAME, self.kept.digest());
        }
    }
}

impl State for Thermal {
    type Saved = <Kept as State>::Saved;

    fn save(&self, into: &mut Self::Saved) {
        self.kept.save(into);
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.kept.restore(from);
    }
}

impl Digest for Thermal {
    fn feed(&self, hasher: &mut Hasher) {
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl fmt::Debug for Thermal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} warm parts and {} fires", self.awake().len(), self.fires().len())
    }
}
