use super::RigidWorld;
use crate::body::BodyKind;
use crate::broad_phase::PairSearch;
use crate::id::BodyId;
use crate::narrow_phase::NarrowPhase;
use crate::sleep::Bedtime;
use crate::solver::{Exchange, Solver, Step};
use crate::touch::Lookout;
use crate::{Command, Error};
use heft3d_coupling::{BodyProxy, Partner, Pushes};
use heft3d_state::Crew;
use std::mem;

/// Memory that each stage keeps so that a warm step allocates nothing.
#[derive(Default)]
pub struct Scratch {
    search: PairSearch,
    narrow_phase: NarrowPhase,
    solver: Solver,
    exchange: Exchange,
    lookout: Lookout,
    bedtime: Bedtime,
    /// The partner's bodies, rising.
    keys: Vec<u64>,
}

/// Steps `world` on another's threads. It fails, before anything changes, only if the partner names a stale body.
pub fn step_in(world: &mut RigidWorld, crew: &mut Crew<'_>, partner: Option<&mut dyn Partner>) -> Result<(), Error> {
    let mut scratch = mem::take(&mut world.scratch);
    let named = world.name_bodies(partner.as_deref(), &mut scratch.keys);
    if named.is_ok() {
        world.run_stages(crew, &mut scratch, partner);
    }
    world.scratch = scratch;
    named
}

impl RigidWorld {
    fn run_stages(&mut self, crew: &mut Crew<'_>, scratch: &mut Scratch, partner: Option<&mut dyn Partner>) {
        let Scratch { search, narrow_phase, solver, exchange, lookout, bedtime, keys } = scratch;
        let step = Step::new(&self.settings, self.simd);

        self.relink();
        self.compact_a_group();
        self.drop_empty_groups();
        self.wake_coupled(keys);
        self.update_pairs(crew, search);
        self.refresh_guests();
        self.update_contacts(crew, narrow_phase, &step);
        self.mark_coupled(keys, exchange);
        self.note_approaches(lookout);
        solver.solve(crew, &mut self.groups, &step);
        if let Some(partner) = partner {
            exchange.solve(crew, &mut self.groups, &step, partner);
        }
        self.report_touches(lookout);
        self.refit_outgrown(search);
        self.fall_asleep(bedtime, |world, body| keys.binary_search(&world.body_id(body).to_bits()).is_ok());
        self.steps += 1;
        self.events.deliver();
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
            }
        }
    }

    fn mark_coupled(&mut self, keys: &[u64], exchange: &mut Exchange) {
        self.groups.iter_mut().for_each(|group| group.coupled = false);
        exchange.proxies.clear();
        exchange.places.clear();
        for &key in keys {
            let body = BodyId::from_bits(key).index();
            let (place, motion, mut proxy) = (self.bodies[body].place(), self.motion(body), BodyProxy::default());
            (proxy.key, proxy.pose, proxy.centre, proxy.still) = (key, motion.pose, motion.centre(), true);
            exchange.proxies.push(proxy);
            exchange.places.push(place);
            place.into_iter().for_each(|place| self.groups[place.group as usize].coupled = true);
        }
    }

    pub(crate) fn body_id(&self, body: u32) -> BodyId {
        self.bodies.id(body)
    }

    /// Advances by one step.
    pub fn step(&mut self) {
        self.step_surely(None);
    }

    /// The partner's keys must have been checked.
    pub(super) fn step_surely(&mut self, partner: Option<&mut dyn Partner>) {
        let stepped = self.step_on_own_threads(partner);
        debug_assert!(stepped.is_ok());
    }

    /// Advances by one step, giving `partner` a turn in each substep. Its keys are [`BodyId::to_bits`].
    pub fn step_with(&mut self, partner: &mut dyn Partner) -> Result<(), Error> {
        let (step, recording) = (self.steps, self.journal.is_recording());
        let pushes = Pushes::record(partner, recording, |partner| self.step_on_own_threads(Some(partner)))?;
        self.journal.note(step, || Command::StepWith(pushes));
        Ok(())
    }

    fn step_on_own_threads(&mut self, partner: Option<&mut dyn Partner>) -> Result<(), Error> {
        let mut executor = mem::take(&mut self.executor);
        let stepped = executor.run(|crew| step_in(self, crew, partner));
        self.executor = executor;
        stepped
    }
}
