//! Decides which plain joints are swept, and which are solved directly.
//!
//! A swept joint is a spring that is tuned to its own two bodies, so it gives by the ratio of what hangs from it to
//! them. The rule looks only at joints, masses and poses, when a joint or a mass has changed.

use super::JointKind;
use crate::RigidWorld;
use crate::id::NONE;
use crate::solver::{Bulk, Forest, Plan, Variant};
use crate::tuning::{MECHANISM_WORK, MOST_LOOPS, MOST_MASS_RATIO, MOST_SAG, PLAIN_WORK};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Vector};
use std::mem;

/// Scratch memory.
#[derive(Default)]
pub struct Triage {
    /// The dynamic bodies that joints connect, one set after another.
    bodies: Vec<u32>,
    /// By body, its place in its set; `NONE` between steps.
    places: Vec<u32>,
    /// Each joint of the present set, with the places of its ends.
    joints: Vec<(u32, [u32; 2])>,
    sags: Vec<f64>,
    forest: Forest,
    plan: Plan,
}

impl RigidWorld {
    /// Has the next step decide anew for all that is jointed to a body.
    pub(crate) fn review_body(&mut self, body: u32) {
        if self.is_dynamic(body) && self.untriaged.last() != Some(&body) {
            self.untriaged.push(body);
        }
    }

    pub(crate) fn review_joint(&mut self, joint: u32) {
        if self.joints[joint].kind.acts() {
            self.joints[joint].bodies.into_iter().for_each(|body| self.review_body(body));
        }
    }

    pub(crate) fn triage(&mut self, triage: &mut Triage) {
        let mut seeds = mem::take(&mut self.untriaged);
        for seed in seeds.drain(..) {
            triage.places.resize(triage.places.len().max(self.bodies.index_bound() as usize), NONE);
            if self.bodies.get(seed).is_some_and(|body| body.is_dynamic()) && triage.places[seed as usize] == NONE {
                let first = triage.bodies.len();
                self.collect_jointed(seed, triage);
                let direct = self.needs_direct_solve(first, triage);
                triage.joints.iter().for_each(|&(joint, _)| self.assign(joint, direct));
            }
        }
        triage.bodies.drain(..).for_each(|body| triage.places[body as usize] = NONE);
        self.untriaged = seeds;
    }

    fn collect_jointed(&self, seed: u32, Triage { bodies, places, joints, .. }: &mut Triage) {
        let (first, mut next) = (bodies.len(), bodies.len());
        joints.clear();
        bodies.push(seed);
        places[seed as usize] = 0;
        while let Some(&body) = bodies.get(next) {
            for joint in self.bodies[body].joints.iter(&self.joints).map(|end| end / 2) {
                let Some(host) = self.host_of(joint).filter(|_| self.joints[joint].kind.acts()) else { continue };
                let ends = self.joints[joint].bodies.map(|end| {
                    if self.is_dynamic(end) && places[end as usize] == NONE {
                        places[end as usize] = (bodies.len() - first) as u32;
                        bodies.push(end);
                    }
                    if self.is_dynamic(end) { places[end as usize] } else { NONE }
                });
                joints.extend((host == body).then_some((joint, ends)));
            }
            next += 1;
        }
    }

    fn needs_direct_solve(&self, first: usize, triage: &mut Triage) -> bool {
        let (count, joints) = (triage.bodies.len() - first, triage.joints.len());
        let (each, once) = if triage.joints.iter().any(|&(joint, _)| self.joints[joint].variant() == Variant::Direct) {
            MECHANISM_WORK
        } else if joints > 1 || count > 1 {
            let between_bodies = triage.joints.iter().filter(|(_, ends)| !ends.contains(&NONE)).count();
            if between_bodies >= count + MOST_LOOPS || !self.would_sag(first, triage) {
                return false;
            }
            PLAIN_WORK
        } else {
            return false;
        };
        triage.plan.make(count, triage.joints.iter().map(|&(_, ends)| ends), |_| None, each * count + once)
    }

    fn would_sag(&self, first: usize, Triage { bodies, joints, sags, forest, .. }: &mut Triage) -> bool {
        let (bodies, origin) = (&bodies[first..], self.motion(bodies[first]).centre());
        let mass = |body: u32| f64::from(self.motion(body).inertia.mass);
        let moment = |body: u32| self.motion(body).inertia.moments.widen().sum() / 3.0;
        let masses = || bodies.iter().map(|&body| mass(body));
        if masses().fold(0.0, Real::greater) >= MOST_MASS_RATIO * masses().fold(f64::MAX, Real::lesser) {
            return true;
        }
        let bulk = |&body: &u32| {
            Bulk::new(mass(body), &(self.motion(body).centre() - origin), &Matrix::from_diagonal_element(moment(body)))
        };
        forest.grow(bodies.iter().map(bulk), joints.iter().copied());
        sags.clear();
        sags.resize(bodies.len(), 0.0);
        forest.order.iter().any(|&place| {
            let shoot = &forest.shoots[place as usize];
            let Some(joint) = self.joints.get(shoot.edge) else { return false };
            let ends = || joint.bodies.into_iter().filter(|&end| self.is_dynamic(end));
            let mut sag = shoot.bulk.mass * ends().map(|end| mass(end).recip()).sum::<f64>();
            if matches!(joint.kind, JointKind::Weld | JointKind::Hinge | JointKind::Slider) {
                let pivot: Vector = self.frame_in_world(joint, 1).translation.vector - origin;
                sag += shoot.bulk.about(&pivot).trace() / 3.0 * ends().map(|end| moment(end).recip()).sum::<f64>();
            }
            sags[place as usize] = sag + sags.get(shoot.parent as usize).unwrap_or(&0.0);
            sags[place as usize] > MOST_SAG
        })
    }

    fn assign(&mut self, joint: u32, direct: bool) {
        let (record, group) = (&self.joints[joint], self.group_of_joint(joint));
        let (bodies, seat, variant) =
            (record.bodies, record.seat, if direct { Variant::Direct } else { record.variant() });
        if variant != seat.variant {
            self.relocate_joint(joint, group, None);
            self.toggle_seat(bodies, seat);
            self.seat_joint(joint, variant);
            self.relocate_joint(joint, None, group);
        }
    }
}
