use crate::stopwatch::{Lap, Timer, timed};
use heft3d_coupling::{BodyProxy, Partner, Substep};
use heft3d_math::Vector;
use heft3d_state::Crew;
use std::time::Duration;

/// The siblings that need a turn in each substep, as the one partner that a rigid step takes.
///
/// They share the proxies, so each meets bodies that have given way to those before it.
pub struct Partners<'a> {
    seats: [Option<Seat<'a>>; 2],
    /// The velocities of the characters, by key. The solver has those standing until they leap.
    pub strides: &'a [(u64, Vector)],
    clock: Option<fn() -> Duration>,
}

struct Seat<'a> {
    partner: &'a mut dyn Partner,
    lap: Lap,
    spent: Duration,
}

impl<'a> Partners<'a> {
    pub fn new(timer: &Timer) -> Self {
        Self { seats: Default::default(), strides: &[], clock: timer.clock() }
    }

    #[cfg(any(feature = "liquid", feature = "soft"))]
    pub fn seat(&mut self, lap: Lap, partner: Option<&'a mut dyn Partner>) {
        let seat = self.seats.iter_mut().find(|seat| seat.is_none()).expect("each sibling has a seat");
        *seat = partner.map(|partner| Seat { partner, lap, spent: Duration::ZERO });
    }

    pub fn if_any(&mut self) -> Option<&mut dyn Partner> {
        self.seats[0].is_some().then_some(self)
    }

    /// Ends their turns.
    pub fn rise(self, timer: &mut Timer) {
        self.seats.into_iter().flatten().for_each(|seat| timer.add_nested(seat.lap, seat.spent));
    }
}

impl Partner for Partners<'_> {
    fn bodies(&self, keys: &mut Vec<u64>) {
        self.seats.iter().flatten().for_each(|seat| seat.partner.bodies(keys));
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        self.exchange_on(&mut Crew::solo(), substep, proxies);
    }

    fn exchange_on(&mut self, crew: &mut Crew<'_>, substep: Substep, proxies: &mut [BodyProxy]) {
        for proxy in proxies.iter_mut().filter(|proxy| proxy.inverse_mass == 0.0) {
            if let Ok(place) = self.strides.binary_search_by_key(&proxy.key, |it| it.0) {
                let velocity = self.strides[place].1;
                let gone = (velocity - proxy.linear_velocity) * (f64::from(substep.index) * substep.seconds);
                proxy.pose.translation.vector += gone;
                (proxy.centre, proxy.linear_velocity) = (proxy.centre + gone, velocity);
            }
        }
        for Seat { partner, spent, .. } in self.seats.iter_mut().flatten() {
            *spent += timed(self.clock, || partner.exchange_on(crew, substep, proxies)).1;
        }
    }
}
