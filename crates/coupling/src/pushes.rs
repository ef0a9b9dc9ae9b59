use crate::{BodyProxy, Partner, Substep};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};
use heft3d_state::Crew;

/// All that a [`Partner`] did in one step. A reference to it is a partner that does the same again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pushes {
    /// The keys that it named.
    pub bodies: Vec<u64>,
    /// What it did to them.
    pub pushes: Vec<Push>,
}

/// What one body received in one substep.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Push {
    /// The substep, from zero.
    pub substep: u32,
    /// The body's key.
    pub key: u64,
    /// In N s.
    pub impulse: Vector,
    /// About the centre of mass, in N m s.
    pub moment: Vector,
}

impl Pushes {
    /// Has `step` take a step with `partner`, and gives what the partner did, or nothing unless `wanted`.
    #[doc(hidden)]
    pub fn record<E>(
        partner: &mut dyn Partner,
        wanted: bool,
        step: impl FnOnce(&mut dyn Partner) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut log = Self::default();
        if wanted {
            partner.bodies(&mut log.bodies);
            step(&mut Watched { partner, log: &mut log })?;
        } else {
            step(partner)?;
        }
        Ok(log)
    }

    /// Refuses a push that is not finite.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), BadNumber> {
        self.pushes.iter().try_for_each(|push| {
            check::vector("impulse", &push.impulse, f64::MAX)?;
            check::vector("moment", &push.moment, f64::MAX)
        })
    }
}

impl Partner for &Pushes {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(&self.bodies);
    }

    /// A host reads only each proxy's key and what it received, so the pushes take the first places.
    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        for (proxy, push) in proxies.iter_mut().zip(self.pushes.iter().filter(|push| push.substep == substep.index)) {
            (proxy.key, proxy.received) = (push.key, [push.impulse, push.moment]);
        }
    }
}

struct Watched<'a> {
    partner: &'a mut dyn Partner,
    log: &'a mut Pushes,
}

impl Partner for Watched<'_> {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(&self.log.bodies);
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        self.exchange_on(&mut Crew::solo(), substep, proxies);
    }

    fn exchange_on(&mut self, crew: &mut Crew<'_>, substep: Substep, proxies: &mut [BodyProxy]) {
        self.partner.exchange_on(crew, substep, proxies);
        self.log.pushes.extend(proxies.iter().filter_map(|proxy| {
            let (impulse, moment) = proxy.received()?;
            Some(Push { substep: substep.index, key: proxy.key, impulse, moment })
        }));
    }
}
