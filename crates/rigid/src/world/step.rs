use super::RigidWorld;
use crate::accurate::{Flights, ForceLaw};
use crate::body::BodyKind;
use crate::broad_phase::PairSearch;
use crate::continuous::Stray;
use crate::hooks::{Answers, Candidate, Filter, Hooks};
use crate::id::BodyId;
use crate::joint::Triage;
use crate::narrow_phase::NarrowPhase;
use crate::profile::{Profile, Stage};
use crate::rigging::{Claim, Rigging};
use crate::sleep::Bedtime;
use crate::solver::{Exchange, Partners, Solver, Step};
use crate::touch::Lookout;
use crate::{Command, Error, Flyer};
use heft3d_coupling::{BodyProxy, Partner, Pushes};
use heft3d_math::Pose;
use heft3d_state::Crew;
use std::mem;

/// Memory that each stage keeps so that a warm step allocates nothing.
#[derive(Default)]
pub struct Scratch {
    marks: Vec<(u32, Pose)>,
    triage: Triage,
    search: PairSearch,
    narrow_phase: NarrowPhase,
    claims: Vec<Claim>,
    solver: Solver,
    exchange: Exchange,
    flights: Flights,
    strays: Vec<Stray>,
    lookout: Lookout,
    lost: Vec<u32>,
    bedtime: Bedtime,
    /// Each partner's bodies, rising.
    keys: [Vec<u64>; 2],
}

/// What the engine's other crates add to a step. A replay runs them again, so none of it is journalled.
#[derive(Default)]
pub struct Guests<'a> {
    /// Constraints that a rider solves.
    pub rigging: Option<&'a mut dyn Rigging>,
    /// It has its turn after a user's partner, and must name only live bodies.
    pub partner: Option<&'a mut dyn Partner>,
    /// It is kept up beside a user's.
    pub profile: Option<&'a mut Profile>,
}

/// Fails if [`step_in`] would, for a host that has stages to run before that.
pub fn check_hooks(world: &mut RigidWorld, hooks: &Hooks<'_>) -> Result<(), Error> {
    let mut keys = mem::take(&mut world.scratch.keys);
    let named = world.name_bodies(hooks.partner.as_deref(), &mut keys[0]);
    world.scratch.keys = keys;
    named
}

/// Steps `world` on another's threads. It fails, before anything changes, only if the partner names a stale body.
///
/// If any hook can change a result, it gives their answers; empty ones unless `record` is set.
pub fn step_in(
    world: &mut RigidWorld,
    crew: &mut Crew<'_>,
    hooks: Hooks<'_>,
    mut guests: Guests<'_>,
    record: bool,
) -> Result<Option<Answers>, Error> {
    let Hooks { partner, mut filter, law, mut profile } = hooks;
    let (answered, mut vetoes, mut loads) =
        (partner.is_some() || filter.is_some() || law.is_some(), Vec::new(), Vec::new());
    let noted = &mut loads;
    let mut law = law.map(|law| {
        move |time: f64, flyers: &mut [Flyer]| {
            law(time, flyers);
            noted.extend(flyers.iter().filter(|_| record).map(|flyer| flyer.load));
        }
    });
    let mut ask = |candidate: &Candidate| {
        let allowed = filter.as_mut().is_none_or(|filter| filter(candidate));
        vetoes.extend((record && !allowed).then_some(candidate.touch.colliders));
        allowed
    };
    let run = |partner: Option<&mut dyn Partner>| {
        let mut scratch = mem::take(&mut world.scratch);
        let named = world.name_bodies(partner.as_deref(), &mut scratch.keys[0]);
        let named = named.and(world.name_bodies(guests.partner.as_deref(), &mut scratch.keys[1]));
        if named.is_ok() {
            let mut mark = |crew: &mut Crew<'_>, ended| {
                profile.iter_mut().for_each(|it| it.mark(ended, crew));
                guests.profile.iter_mut().for_each(|it| it.mark(ended, crew));
            };
            mark(crew, None);
            let partners = [partner.map(|it| it as &mut dyn Partner), guests.partner.map(|it| it as &mut dyn Partner)];
            let mut ended = |crew: &mut Crew<'_>, stage| mark(crew, Some(stage));
            let asked = (&mut ask as &mut Filter<'_>, law.as_mut().map(|law| law as &mut ForceLaw<'_>));
            world.run_stages(crew, &mut scratch, partners, guests.rigging, asked, &mut ended);
        }
        world.scratch = scratch;
        named
    };
    let pushes = match partner {
        Some(partner) => Pushes::record(partner, record, |partner| run(Some(partner)))?,
        None => run(None).map(|()| Pushes::default())?,
    };
    vetoes.sort_unstable();
    Ok(answered.then_some(Answers { pushes, vetoes, loads }))
}

impl RigidWorld {
    fn run_stages(
        &mut self,
        crew: &mut Crew<'_>,
        scratch: &mut Scratch,
        partners: Partners<'_>,
        mut rigging: Option<&mut dyn Rigging>,
        (filter, mut law): (&mut Filter<'_>, Option<&mut ForceLaw<'_>>),
        ended: &mut dyn FnMut(&mut Crew<'_>, Stage),
    ) {
        let Scratch {
            marks,
            triage,
            search,
            narrow_phase,
            claims,
            solver,
            exchange,
            flights,
            strays,
            lookout,
            lost,
            bedtime,
            keys,
        } = scratch;
        let step = Step::new(&self.settings, self.simd);
        let is_named = |key: u64| keys.iter().any(|keys| keys.binary_search(&key).is_ok());

        self.relink();
        self.compact_a_group();
        self.drop_empty_groups();
        keys.iter().for_each(|keys| self.wake_coupled(keys));
        self.triage(triage);
        self.steer(marks);
        self.take_off(flights, law.as_deref_mut());
        self.update_pairs(crew, search);
        ended(crew, Stage::BroadPhase);
        self.refresh_guests();
        self.update_contacts(crew, narrow_phase, &step, filter);
        self.settle_lulled(bedtime);
        rigging.iter_mut().for_each(|rigging| self.rig(crew, *rigging, claims));
        self.note_approaches(lookout);
        ended(crew, Stage::NarrowPhase);
        self.feel_surroundings(crew, &step);
        ended(crew, Stage::Fields);
        self.steady(&mut narrow_phase.slender);
        self.mark_coupled(keys, exchange);
        let step = step.with(self.textures.as_slice(), &self.joints, rigging.as_deref());
        solver.solve(crew, &mut self.groups, &step);
        exchange.solve(crew, &mut self.groups, &step, partners);
        self.unsteady(&mut narrow_phase.slender);
        self.reach_marks(marks);
        self.fly(flights, law, is_named);
        ended(crew, Stage::Solve);
        self.sweep_strays(crew, strays);
        ended(crew, Stage::Sweep);
        self.report_touches(lookout);
        self.report_stray_crossings(strays, lookout);
        self.report_moves(lost);
        ended(crew, Stage::Events);
        self.refit_outgrown(crew, search);
        ended(crew, Stage::Refit);
        self.fall_asleep(bedtime, |world, body| is_named(world.body_id(body).to_bits()));
        self.ties.clear();
        self.set_aside(lost);
        self.clear_broken(lost);
        (self.steps, self.time) = (self.steps + 1, self.time + self.settings.step_seconds());
        self.events.deliver();
        ended(crew, Stage::Sleep);
    }

    fn name_bodies(&self, partner: Option<&dyn Partner>, keys: &mut Vec<u64>) -> Result<(), Error> {
        keys.clear();
        partner.into_iter().for_each(|partner| partner.bodies(keys));
        keys.sort_unstable();
        keys.dedup();
        keys.iter().try_for_each(|&key| self.body(BodyId::from_bits(key)).map(drop))
    }

    fn wake_coupled(&mut self, keys: &[u64]) {
        for body in keys.iter().map(|&key| BodyId::from_bits(key).index()) {
            if self.bodies[body].kind != BodyKind::Fixed {
                self.wake_island(body);
                self.edit_motion(body, |motion| motion.lulled = false);
            }
        }
    }

    fn mark_coupled(&mut self, keys: &[Vec<u64>; 2], exchange: &mut Exchange) {
        self.groups.iter_mut().for_each(|group| group.coupled = false);
        for (keys, party) in keys.iter().zip(&mut exchange.parties) {
            party.proxies.clear();
            party.places.clear();
            for &key in keys {
                let body = BodyId::from_bits(key).index();
                let (place, motion, mut proxy) = (self.place(body), self.motion(body), BodyProxy::default());
                (proxy.key, proxy.pose, proxy.centre, proxy.still) = (key, motion.pose, motion.centre(), true);
                party.proxies.push(proxy);
                party.places.push(place);
                place.into_iter().for_each(|place| self.groups[place.group as usize].coupled = true);
            }
        }
    }

    pub(crate) fn body_id(&self, body: u32) -> BodyId {
        self.bodies.id(body)
    }

    /// Advances by one step.
    pub fn step(&mut self) {
        self.step_surely(Hooks::default());
    }

    /// A partner's keys must have been checked.
    pub(super) fn step_surely(&mut self, hooks: Hooks<'_>) {
        let stepped = self.step_on_own_threads(hooks, false);
        debug_assert!(stepped.is_ok());
    }

    /// Advances by one step, with [`Hooks`] or with just a [`Partner`]. If that names a stale body, no step is taken.
    pub fn step_with<'a>(&mut self, hooks: impl Into<Hooks<'a>>) -> Result<(), Error> {
        let step = self.steps;
        if let Some(answers) = self.step_on_own_threads(hooks.into(), self.journal.is_recording())? {
            self.journal.note(step, || Command::StepWith(answers));
        }
        Ok(())
    }

    fn step_on_own_threads(&mut self, hooks: Hooks<'_>, record: bool) -> Result<Option<Answers>, Error> {
        let mut executor = mem::take(&mut self.executor);
        let stepped = executor.run(|crew| step_in(self, crew, hooks, Guests::default(), record));
        self.executor = executor;
        stepped
    }
}
