//! A herd's step, in the three parts that fit round a rigid solver's.

use crate::herd::Herd;
use crate::id::flip;
use crate::plan::Plan;
use crate::solver::{Cargo, Cluster};
use crate::tuning::{STILL_SPEED, TILE, TIME_TO_SLEEP};
use crate::vigil::Watch;
use crate::{EventKind, Impact, Touch};
use heft3d_coupling::BodyProxy;
use heft3d_math::Vector;
use heft3d_math::lanes::{Simd, Vec3};
use heft3d_sibling::internal::{Pace, Scenery};
use heft3d_state::Crew;

/// Clusters are shared among threads only if they have this many points times substeps between them.
const WORTH_SHARING: usize = 2000;

/// A step that is under way, and its memory.
#[derive(Default)]
pub struct Stepper {
    plan: Plan,
    simd: Simd,
    touches: Vec<(usize, Touch, Option<Impact>)>,
    before: Vec<Touch>,
    /// The bodies that fell asleep in the last step.
    slept: Vec<u32>,
}

impl Stepper {
    pub fn clusters(&self) -> &[Cluster] {
        &self.plan.clusters[..self.plan.active]
    }

    pub fn idle(&mut self) {
        self.plan.active = 0;
        self.slept.clear();
    }

    /// The first part of a step, for which the host's bodies are as that begins.
    pub fn plan(&mut self, herd: &mut Herd, cosmetic: bool, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.simd = pace.simd;
        self.plan.make(herd, cosmetic, scenery, pace);
    }

    /// Has the host's bodies go through this step as they have just done, and not as they were going.
    pub fn catch_up(&mut self, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.plan.sights.catch_up(scenery, pace.seconds);
    }

    pub fn load(&mut self, herd: &Herd, cosmetic: bool, crew: &mut Crew<'_>, pace: &Pace<'_>) {
        let cargo = Cargo { herd, sights: &self.plan.sights, pace, pushes: !cosmetic };
        crew.each(&mut self.plan.clusters[..self.plan.active], 4, |_, clusters| {
            clusters.iter_mut().for_each(|it| it.load(cargo))
        });
    }

    /// Takes `substeps` of the host's, through all of which it will move its bodies at the velocities that they end with.
    pub fn exchange(&mut self, crew: &mut Crew<'_>, substeps: u32, proxies: &mut [BodyProxy]) {
        let (clusters, simd) = (&mut self.plan.clusters[..self.plan.active], self.simd);
        let run = |cluster: &mut Cluster, crew: &mut Crew<'_>| {
            cluster.borrow(proxies, substeps);
            (0..substeps).for_each(|_| cluster.advance(crew, simd));
        };
        // One that is most of the work has all the threads; the rest have one each.
        let (work, threads) = (clusters.iter().map(Cluster::work).fold(0, usize::saturating_add), crew.threads());
        let is_large = |cluster: &Cluster| cluster.work() > (work / threads).max(TILE) || work < WORTH_SHARING;
        clusters.iter_mut().filter(|cluster| is_large(cluster)).for_each(|cluster| run(cluster, crew));
        if !clusters.iter().all(is_large) {
            crew.each(clusters, 1, |_, clusters| {
                clusters.iter_mut().filter(|cluster| !is_large(cluster)).for_each(|it| run(it, &mut Crew::solo()));
            });
        }
        clusters.iter_mut().for_each(|cluster| cluster.repay(proxies));
    }

    /// Tells `rest` of each rigid body that must now sleep, since what bears it does.
    pub fn end(
        &mut self,
        herd: &mut Herd,
        cosmetic: bool,
        scenery: &dyn Scenery,
        pace: &Pace<'_>,
        rest: &mut Vec<u64>,
    ) {
        self.slept.clear();
        for cluster in &mut self.plan.clusters[..self.plan.active] {
            self.touches.clear();
            self.touches.extend(cluster.touches());
            self.touches.sort_unstable_by_key(|&(member, touch, _)| (member, touch));
            for member in 0..cluster.bodies.len() {
                let index = cluster.bodies[member];
                let body = &mut *herd.bodies[index as usize];
                body.aside = !cluster.store(member, body);
                let is_led = body.bones != body.next_bones || body.force != Vector::zeros();
                body.bones.clone_from(&body.next_bones);
                body.force = Vector::zeros();
                body.measure();
                if body.aside {
                    body.still = 0.0;
                    herd.report(index, pace.step, EventKind::SetAside);
                    herd.report_touches(index, std::iter::empty(), &mut self.before, pace.step);
                    continue;
                }
                let is_still = pace.sleep && body.properties.can_sleep && body.extent.speed < STILL_SPEED && !is_led;
                body.still = if is_still { body.still + pace.seconds as f32 } else { 0.0 };
                if let Some(first_new) = body.tear() {
                    body.still = 0.0;
                    herd.report(index, pace.step, EventKind::Tore(first_new));
                }
                let own = &self.touches[self.touches.partition_point(|it| it.0 < member)..];
                let own = &own[..own.partition_point(|it| it.0 == member)];
                herd.report_touches(index, own.iter().map(|it| (it.1, it.2)), &mut self.before, pace.step);
            }
            for (index, force) in cluster.forces() {
                let force = if herd.holds(&herd.attachments[index].desc) { force } else { Vector::zeros() };
                let attachment = &mut herd.attachments[index];
                attachment.force = force;
                if force.norm() > attachment.desc.breaks_past {
                    let soft = attachment.desc.soft.index();
                    herd.report(soft, pace.step, EventKind::Broke(herd.attachments.id(index)));
                    herd.remove_attachment(index, pace.step);
                }
            }
            let is_drowsy = |&index: &u32| herd.bodies[index as usize].still >= TIME_TO_SLEEP;
            let is_left_alone = |&index: &u32| {
                let (sights, body) = (&mut self.plan.sights, &*herd.bodies[index as usize]);
                sights.look(flip(herd.ids.id(index), cosmetic), body, true, scenery, pace);
                !Watch { index, body, sights, scenery, pace }.is_restless()
            };
            if cluster.bodies.iter().all(is_drowsy)
                && cluster.borne().all(|key| scenery.is_ready_to_rest(key))
                && cluster.bodies.iter().all(is_left_alone)
            {
                self.slept.extend(&cluster.bodies);
                rest.extend(cluster.borne());
            }
        }
        for &index in &self.slept {
            let body = &mut *herd.bodies[index as usize];
            body.velocities.fill(Vec3::ZERO);
            body.links.iter_mut().for_each(|link| link.spin = Vec3::ZERO);
            (body.asleep, body.extent.speed) = (true, 0.0);
            herd.report(index, pace.step, EventKind::Slept);
        }
        herd.events.deliver();
    }

    /// Has those that fell asleep note what is round them, once the rigid bodies that they bear have stopped.
    pub fn keep_vigil(&mut self, herd: &mut Herd, cosmetic: bool, scenery: &dyn Scenery, pace: &Pace<'_>) {
        for &index in &self.slept {
            let (sights, body) = (&mut self.plan.sights, &mut *herd.bodies[index as usize]);
            sights.look(flip(herd.ids.id(index), cosmetic), body, true, scenery, pace);
            let mut vigil = std::mem::take(&mut body.vigil);
            Watch { index, body, sights, scenery, pace }.note(&mut vigil);
            body.vigil = vigil;
        }
    }
}

impl Herd {
    /// `near` has what it came near in this step, in rising order, with an impact for those that it touched.
    fn report_touches(
        &mut self,
        index: u32,
        near: impl Iterator<Item = (Touch, Option<Impact>)>,
        before: &mut Vec<Touch>,
        step: u64,
    ) {
        before.clone_from(&self.bodies[index as usize].touches);
        self.bodies[index as usize].touches.clear();
        for (touch, impact) in near {
            let is_new = before.binary_search(&touch).is_err();
            if self.bodies[index as usize].touches.last() != Some(&touch) && (impact.is_some() || !is_new) {
                self.bodies[index as usize].touches.push(touch);
                impact
                    .filter(|_| is_new)
                    .into_iter()
                    .for_each(|it| self.report(index, step, EventKind::Began(touch, it)));
            }
        }
        for &touch in &*before {
            if self.bodies[index as usize].touches.binary_search(&touch).is_err() {
                if !matches!(touch, Touch::Sensor(_)) {
                    // In one short step, what has lost its support gains too little speed to show it.
                    self.bodies[index as usize].still = 0.0;
                }
                self.report(index, step, EventKind::Ended(touch));
            }
        }
    }
}
