//! Passes over the near pairs that cannot touch in this step, without reading their shapes.

use crate::RigidWorld;
use crate::body::Motion;
use crate::id::NONE;
use crate::pair::Near;
use crate::solver::{Step, Tenant};
use crate::tuning::CONTACT_MARGIN;
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_state::Crew;
use std::hint::select_unpredictable;

/// Pairs that a thread claims at a time.
const GRAIN: usize = 512;

/// Scratch memory.
#[derive(Default)]
pub struct Sieve {
    /// For each body, its index among the outlooks, or `NONE`.
    places: Vec<u32>,
    outlooks: Vec<Outlook>,
}

/// Where a body may get to in this step.
#[derive(Clone, Copy)]
struct Outlook {
    mileage: f64,
    /// It stays in a ball about this point, as that moves by `travel`.
    centre: Vector,
    radius: f32,
    travel: Vec3,
    body: u32,
}

impl Outlook {
    fn of(body: u32, motion: &Motion, step: &Step<'_>) -> Self {
        let (travel, angle) = (motion.linear * step.seconds, motion.swinging(motion.angular) * step.seconds);
        let stray = angle.lesser(2.0) * motion.swing + motion.lunge(step.seconds, step.sag);
        // Nothing is known of a fixed body's reach, and a kinematic plane has no end.
        let radius = if motion.inertia.mass > 0.0 { motion.reach + stray } else { f32::INFINITY };
        let mileage = motion.mileage + f64::from(travel.length() + stray);
        Self { mileage, centre: motion.centre(), radius, travel, body }
    }

    #[inline]
    fn may_meet(&self, other: &Self, due: f64) -> bool {
        let reach = self.radius + other.radius + CONTACT_MARGIN + (other.travel - self.travel).length();
        let is_near = Vec3::narrow(&(other.centre - self.centre)).length_squared() <= reach * reach;
        is_near & !(self.mileage + other.mileage + f64::from(CONTACT_MARGIN)).below(due)
    }
}

impl Sieve {
    /// Adds the near pairs that must be collided to `pairs`.
    pub fn sift(&mut self, crew: &mut Crew<'_>, world: &RigidWorld, step: &Step<'_>, pairs: &mut Vec<u32>) {
        let Self { places, outlooks } = self;
        // Where the awake bodies have a near pair each or so, it is quicker to work out their outlooks once, in order.
        if 2 * world.near.len() > world.groups.iter().map(|group| group.bodies() as usize).sum::<usize>() {
            places.resize(places.len().max(world.bodies.index_bound() as usize), NONE);
            for group in world.groups.iter() {
                for (slot, &tenant) in (0..).zip(group.tenants()) {
                    if let Tenant::Body(body) = tenant {
                        places[body as usize] = outlooks.len() as u32;
                        outlooks.push(Outlook::of(body, group.motion(slot), step));
                    }
                }
            }
        }
        let known = |body: u32| outlooks.get(*places.get(body as usize)? as usize);
        let outlook = |body: u32| known(body).copied().unwrap_or_else(|| Outlook::of(body, world.motion(body), step));

        let first = pairs.len();
        pairs.resize(first + world.near.len(), NONE);
        crew.each(&mut pairs[first..], GRAIN, |first, verdicts| {
            for (verdict, &Near { due, bodies: [a, b], pair }) in verdicts.iter_mut().zip(&world.near[first..]) {
                let may_meet = match (known(a), known(b)) {
                    (Some(a), Some(b)) => a.may_meet(b, due),
                    _ => outlook(a).may_meet(&outlook(b), due),
                };
                *verdict = select_unpredictable(may_meet, pair, NONE);
            }
        });
        let mut end = first;
        for at in first..pairs.len() {
            // To write always and count sometimes spares a jump that no CPU predicts.
            pairs[end] = pairs[at];
            end += usize::from(pairs[at] != NONE);
        }
        pairs.truncate(end);
        outlooks.drain(..).for_each(|outlook| places[outlook.body as usize] = NONE);
    }
}
