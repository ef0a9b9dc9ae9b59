//! The accurate profile: bodies that touch nothing are integrated in `f64`, to a tolerance, inside the fixed step.
//!
//! The solver steps every body as usual. Then each network of accurate bodies that it found to be free is taken through
//! the same step again from its start, and that answer replaces the solver's. So a body that touches anything, or has a
//! joint that is not known here, simply keeps the solver's.

mod dormand_prince;
mod exact;
mod flyer;
mod link;
mod network;
mod skyline;

pub use exact::Exact;
pub use flyer::{Flyer, ForceLaw};

use crate::RigidWorld;
use crate::id::NONE;
use crate::rider::put_right;
use dormand_prince::Stepper;
use heft3d_math::{Vector, pose};
use link::Link;
use network::{Mover, Network, Phase, Scene};

/// Scratch memory.
#[derive(Default)]
pub struct Flights {
    /// Each accurate body as the step began, in order of id.
    starts: Vec<Flyer>,
    movers: Vec<Mover>,
    /// What a law is shown.
    shown: Vec<Flyer>,
    /// For each of those, whether its network has been looked at, and its place in that.
    places: Vec<Option<usize>>,
    network: Network,
    phases: Vec<Phase>,
    stepper: Stepper,
}

impl RigidWorld {
    /// Notes how the accurate bodies start, and gives the solver the law's forces there.
    pub(crate) fn take_off(&mut self, flights: &mut Flights, law: Option<&mut ForceLaw<'_>>) {
        let Flights { starts, movers, shown, .. } = flights;
        starts.clear();
        movers.clear();
        for exact in self.exacts.iter().filter(|exact| self.bodies[exact.body].enabled) {
            let motion = self.motion(exact.body);
            movers.push(Mover::of(exact, motion, starts.len()));
            starts.push(Flyer::new(self.body_id(exact.body), exact.mass.mass, motion, exact.velocity_of(motion)));
        }
        if let Some(law) = law.filter(|_| !starts.is_empty()) {
            shown.clone_from(starts);
            law(self.time, shown);
            for (start, Flyer { load: [force, torque], .. }) in starts.iter().zip(shown.iter()) {
                self.load(start.body.index(), force, torque);
            }
        }
    }

    /// Replaces the solver's answer for each network that is free. `is_coupled` tells the bodies that a partner named.
    pub(crate) fn fly(
        &mut self,
        flights: &mut Flights,
        mut law: Option<&mut ForceLaw<'_>>,
        is_coupled: impl Fn(u64) -> bool,
    ) {
        self.exacts.iter_mut().for_each(|exact| exact.load = Default::default());
        // A law may tie any body to any other, so under one they all go together, unless one of them cannot go.
        if law.is_some() {
            self.each_network(flights, &is_coupled, |_, _| {});
            if self.integrate(flights, law.as_deref_mut()) {
                return;
            }
        }
        self.each_network(flights, &is_coupled, |world, flights| _ = world.integrate(flights, law.as_deref_mut()));
    }

    /// Adds each free network in turn to those that have been gathered.
    fn each_network(
        &mut self,
        flights: &mut Flights,
        is_coupled: &impl Fn(u64) -> bool,
        mut then: impl FnMut(&mut Self, &mut Flights),
    ) {
        flights.places.clear();
        flights.places.resize(flights.starts.len(), None);
        for first in 0..flights.starts.len() {
            if flights.places[first].is_none() {
                let known = (flights.network.movers.len(), flights.network.links.len());
                if self.gather_network(flights, first, is_coupled) {
                    then(self, flights);
                } else {
                    flights.network.movers.truncate(known.0);
                    flights.network.links.truncate(known.1);
                }
            }
        }
    }

    /// Adds all that is jointed to one body, and tells whether that is free.
    fn gather_network(&self, flights: &mut Flights, first: usize, is_coupled: &impl Fn(u64) -> bool) -> bool {
        let Flights { starts, movers, places, network, .. } = flights;
        let (mut next, mut is_free) = (network.movers.len(), true);
        places[first] = Some(next);
        network.movers.push(movers[first]);
        while let Some(&Mover { body, flyer, .. }) = network.movers.get(next) {
            next += 1;
            if flyer.is_none() {
                continue;
            }
            is_free &= self.is_aloft(body) && !is_coupled(self.body_id(body).to_bits());
            for index in self.bodies[body].joints.iter(&self.joints).map(|end| end / 2) {
                let (joint, host) = (&self.joints[index], self.host_of(index));
                let mut place_of = |end: u32| match starts.binary_search_by_key(&end, |start| start.body.index()) {
                    Ok(flyer) => Some(*places[flyer].get_or_insert_with(|| {
                        network.movers.push(movers[flyer]);
                        network.movers.len() - 1
                    })),
                    Err(_) if self.is_dynamic(end) => None,
                    Err(_) => {
                        let motion = (end != NONE).then(|| self.motion(end));
                        network.movers.push(Mover::carried(motion, self.settings.step_seconds()));
                        Some(network.movers.len() - 1)
                    }
                };
                match (host, joint.bodies.map(&mut place_of)) {
                    (None, _) => {}
                    (Some(host), [Some(a), Some(b)]) if host == body => {
                        is_free &= Link::add(joint, [a, b], &network.movers, &mut network.links);
                    }
                    (_, ends) => is_free &= ends.iter().all(Option::is_some),
                }
            }
        }
        is_free
    }

    /// Whether a body is awake, and nothing but its joints bore on it in this step.
    fn is_aloft(&self, body: u32) -> bool {
        let mut contacts = self.pairs_of(body).flat_map(|(pair, _)| self.pairs[pair].contacts.iter(&self.contacts));
        self.place(body).is_some()
            && !self.motion(body).lost
            && self.ties.binary_search_by_key(&body, |tie| tie[0]).is_err()
            && contacts.all(|contact| self.contact(contact).pressed == 0.0)
    }

    /// Takes the network that has been gathered through the step, empties it, and tells whether that went well.
    fn integrate(&mut self, flights: &mut Flights, law: Option<&mut ForceLaw<'_>>) -> bool {
        let (Flights { starts, shown, network, phases, stepper, .. }, seconds) =
            (flights, self.settings.step_seconds());
        let mut scene = Scene { world: self, starts, shown, law: law.map(|law| law as _) };
        let has_landed = network.start(phases) && stepper.run(&mut (&mut *network, &mut scene), phases, seconds);
        let flown = || network.movers.iter().zip(&*phases).filter(|(mover, _)| mover.flyer.is_some());
        let is_taken =
            has_landed && flown().all(|(mover, phase)| self.bodies[mover.body].behaviour().allows(&phase.velocity()));
        if is_taken {
            for (mover, phase) in flown() {
                let (body, rotation) = (mover.body, phase.rotation());
                let origin: Vector = mover.centre + phase.shift() - rotation * mover.own_centre;
                put_right(self, self.body_id(body), &pose(origin, rotation), phase.velocity());
                self.refine(body, |exact| exact.velocity = phase.velocity());
                // However slowly it swings, it does not sleep.
                self.edit_motion(body, |motion| motion.still = -seconds as f32);
            }
        }
        network.movers.clear();
        network.links.clear();
        is_taken
    }
}
