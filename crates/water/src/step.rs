//! The water's step, in the two parts that fit round a rigid solver's.

use crate::float::{Load, Scales};
use crate::sample::box_round;
use crate::shallow::{Weather, Workshop};
use crate::spray::Jet;
use crate::water::{Basin, Water};
use crate::waters::Stock;
use crate::{Command, Edit, End, Error, Event, Outcome, Parcel, Volume, Waters};
use heft3d_coupling::{Blast, BodyProxy};
use heft3d_geometry::Shape;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::portable::cbrt;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Pace, Scenery, Sibling, to_local};
use heft3d_state::{Crew, Digest, with_strict_floats};

/// How far a drop reaches below its centre, in sides of its cube: a little past the floor that it lies on.
const TOUCH: f64 = 0.6;

/// Memory that is kept so that a warm step allocates nothing.
#[derive(Default)]
pub struct Scratch {
    scales: Scales,
    workshop: Workshop,
    jets: Vec<Jet>,
    flying: Vec<Parcel>,
}

/// For hosts. None of it is covered by the promise of a stable API.
#[doc(hidden)]
impl Waters {
    pub fn is_unused(&self) -> bool {
        self.stock.is_unused()
    }

    /// Starts a step. It must not be unused.
    pub fn begin(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { stock, scratch } = self;
        for index in 0..stock.ids.index_bound() {
            if stock.waters[index as usize].carrier().is_some_and(|key| scenery.is_gone(key)) {
                stock.remove(index);
            } else if stock.ids.get(index).is_some() {
                stock.sway(index, scenery, pace);
            }
        }
        scratch.scales.weigh(stock, crew, scenery, pace);
    }

    /// What the host's bodies must bear through it.
    pub fn loads(&self) -> impl Iterator<Item = &Load> {
        self.scratch.scales.loads()
    }

    /// Ends it, once the host has moved them.
    pub fn end(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let after = |before: &BodyProxy| {
            let now = scenery.body(before.key).unwrap_or(*before);
            [now.centre - before.centre, now.linear_velocity]
        };
        self.scratch.scales.react(&mut self.stock, pace, &after);
        self.flow(crew, scenery, pace);
    }

    fn flow(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { stock, scratch } = self;
        for index in 0..stock.conduits.index_bound() {
            if stock.conduits.get(index).is_some() {
                stock.run_conduit(index, pace.seconds);
            }
        }
        stock.carry_vessels(&|key| Some(scenery.body(key)?.pose));
        stock.fly(&mut scratch.flying, scenery, pace);
        for index in 0..stock.ids.index_bound() {
            if stock.ids.get(index).is_some() {
                stock.advance(index, crew, pace, scratch);
            }
        }
        stock.events.deliver();
    }

    /// Takes in a drop of another simulation's, if it has come to touch some water in a step of `seconds`.
    ///
    /// `filter` has its layers and its mask.
    pub fn take_in(&mut self, to: &Vector, velocity: &Vector, volume: f64, filter: [u64; 2], seconds: f64) -> bool {
        let (reach, from) = (TOUCH * cbrt(volume), to - velocity * seconds);
        let found = self.stock.each().filter(|(_, water)| water.admits(filter)).find_map(|(index, water)| {
            let foot = to + water.setup.gravity.try_normalize(0.0).unwrap_or_default() * reach;
            let is_wet = || water.hull.is_some() || water.sample(&foot).is_some();
            (water.catches(&from, &foot, seconds, false) && is_wet()).then(|| (index, to_local(&water.setup.pose, to)))
        });
        let Some((index, own)) = found else {
            return false;
        };
        self.stock.ledger.added += Volume::new(volume);
        self.stock.give(index, &own, 0.0, Volume::new(volume), velocity);
        self.stock.waters[index as usize].settle();
        true
    }

    /// Has each bed that follows a collider take the shape that this now has within a box of its own frame.
    pub fn follow_ground(&mut self, collider: u64, shape: &Shape, pose: &Pose, within: [Vector; 2]) {
        let Stock { waters, ledger, .. } = &mut self.stock;
        let within = with_strict_floats(|| box_round(pose, within));
        for Water { setup, grid, .. } in
            waters.iter_mut().filter(|water| water.grid.plan.properties.ground == Some(collider))
        {
            // A bed that would be out of range stays as it is.
            _ = with_strict_floats(|| {
                grid.edit(&setup.pose, &Edit::SetBed(grid.survey(&setup.pose, shape, pose, within)), ledger)
            });
        }
    }

    /// Puts each carried vessel where its body is, as after that has been moved by hand or the vessel added.
    pub fn follow_bodies(&mut self, pose_of: &dyn Fn(u64) -> Option<Pose>) {
        with_strict_floats(|| self.stock.carry_vessels(pose_of));
    }
}

impl Stock {
    fn carry_vessels(&mut self, pose_of: &dyn Fn(u64) -> Option<Pose>) {
        self.waters.iter_mut().for_each(|water| water.follow(pose_of));
    }

    /// Has a water feel gravity, and a vessel its body too.
    fn sway(&mut self, index: u32, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let water = &mut self.waters[index as usize];
        water.follow(&|key| Some(scenery.body(key)?.pose));
        let is_new = water.weigh_down(scenery);
        if let Basin::Vessel(contents) = &mut water.setup.basin {
            let body = contents.vessel.body.and_then(|key| scenery.body(key));
            contents.feel(body.as_ref(), &water.setup.pose, &water.setup.gravity, pace.seconds);
            if water.setup.time == 0.0 && is_new {
                contents.level_off();
            }
            contents.slosh(
                &water.setup.pose,
                &water.setup.liquid,
                body.map_or(0.0, |body| body.inverse_mass),
                pace.seconds,
            );
            water.settle();
        } else if is_new {
            water.grid.wake_all();
            self.flotsam.review = true;
        }
    }

    fn advance(&mut self, index: u32, crew: &mut Crew<'_>, pace: &Pace<'_>, scratch: &mut Scratch) {
        let water = &mut self.waters[index as usize];
        water.setup.time += pace.seconds;
        water.settle();
        let Water { setup, grid, hull } = water;
        match (&mut setup.basin, hull) {
            (Basin::Grid, _) => {
                let weather = Weather { pace, pose: &setup.pose, liquid: &setup.liquid, gravity: setup.gravity.norm() };
                grid.advance(crew, &weather, &mut scratch.workshop, &mut self.ledger);
                self.throw_falls(index, &scratch.workshop.spills, pace.seconds);
            }
            (Basin::Vessel(contents), Some(hull)) => {
                contents.spill(&setup.pose, hull, &setup.liquid, pace.seconds, |jet| scratch.jets.push(jet));
                scratch.jets.drain(..).for_each(|jet| self.launch(Some(self.ids.id(index)), jet));
                self.waters[index as usize].settle();
            }
            _ => {}
        }
    }
}

impl Sibling for Waters {
    const NAME: &'static str = "water";
    const WORLD_NAME: &'static str = "water-world";

    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: &Command, _: u64) -> Result<Outcome, Error> {
        with_strict_floats(|| self.stock.apply(command))
    }

    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        let conduits = &self.stock.conduits;
        for desc in conduits.indices().map(|index| conduits[index].desc) {
            if let (End::Outside, End::Spout(point, _)) = (desc.from, desc.to) {
                check::vector("shifted spout", &(point - origin), MAX_COORDINATE)?;
            }
        }
        self.stock.each().try_for_each(|(_, water)| water.check_shift(origin))
    }

    fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, _: u64) {
        let Stock { ids, waters, .. } = &mut self.stock;
        for index in ids.indices() {
            let water = &mut waters[index as usize];
            if matches!(water.setup.basin, Basin::Grid) && blast.meets(&water.bounds(), water.setup.layers) {
                water.grid.blow(&water.setup.pose, water.setup.liquid.density(), blast, is_lit);
            }
        }
    }

    fn shift_origin(&mut self, origin: &Vector) {
        let Stock { ids, waters, conduits, parcels, flotsam, .. } = &mut self.stock;
        with_strict_floats(|| {
            ids.indices().for_each(|index| waters[index as usize].setup.pose.translation.vector -= origin);
            parcels.iter_mut().for_each(|parcel| parcel.position -= origin);
            flotsam.afloat.iter_mut().filter_map(|it| it.submerged.as_mut()).for_each(|it| it.centre -= origin);
            for index in conduits.indices().collect::<Vec<_>>() {
                let desc = &mut conduits[index].desc;
                if let (End::Outside, End::Spout(point, _)) = (desc.from, &mut desc.to) {
                    *point -= origin;
                }
            }
        });
    }

    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, lent: &mut [BodyProxy]) {
        if self.is_unused() {
            return;
        }
        self.begin(crew, scenery, pace);
        self.scratch.scales.push(scenery, pace.seconds, lent);
        let after = |before: &BodyProxy| {
            let velocity = lent
                .binary_search_by_key(&before.key, |it| it.key)
                .map_or(before, |place| &lent[place])
                .linear_velocity;
            [velocity * pace.seconds, velocity]
        };
        self.scratch.scales.react(&mut self.stock, pace, &after);
        self.flow(crew, scenery, pace);
    }

    fn events(&self) -> &[Event] {
        self.stock.events.delivered()
    }

    fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        if !self.is_unused() {
            visit(Self::NAME, self.stock.digest());
        }
    }
}
