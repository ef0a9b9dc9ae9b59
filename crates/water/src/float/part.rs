//! What water does to one convex part of a body.

use super::Print;
use super::drag::{Passing, Resistance};
use super::hull::{Hull, Immersion, Waterline};
use crate::sample::Tide;
use crate::shallow::Footprint;
use crate::tuning::{OWN_WAVE, REVIEW_STEPS, SETTLING};
use crate::water::{Basin, Water};
use heft3d_coupling::BodyProxy;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{overlap, to_local};
use std::sync::Arc;

pub struct Part {
    /// Its body's place in the list of those that are weighed.
    pub owner: usize,
    /// As a [`Print`] has it.
    pub place: [u32; 2],
    pub before: Option<Print>,
    pub hull: Arc<Hull>,
    pub pose: Pose,
    pub buoyancy_scale: f64,
    /// Its layers and its mask.
    pub filter: [u64; 2],
    pub wetting: Option<Wetting>,
}

/// In the world.
#[derive(Clone, Copy)]
pub struct Wetting {
    /// The water's index.
    pub water: u32,
    pub density: f64,
    pub under: Immersion,
    pub tide: Tide,
    /// In the water's frame, and half a step on.
    pub print: Footprint,
    /// As a [`Print`] has them.
    pub levels: [f64; 2],
    /// At the centre of what is under.
    pub lift: Vector,
    /// How fast that grows with depth, in N/m.
    pub stiffness: f64,
    /// A ball turns no water with it.
    pub is_ball: bool,
    pub drag: Resistance,
    pub waves: Resistance,
}

impl Part {
    fn print_in(&self, water: u32) -> Option<&Print> {
        self.before.as_ref().filter(|print| print.water.index() == water)
    }

    /// The room that it takes, half a step on, and the levels that this is measured from.
    ///
    /// In a grid, that room follows its own motion at once but the water's only slowly. More water makes for more room, which
    /// raises the water, so following at once would feed any wave. As it is, the work on the water is just what it loses.
    fn room(
        &self,
        body: &BodyProxy,
        (index, water): (u32, &Water),
        tide: &Tide,
        line: &Waterline,
        under: &Immersion,
        seconds: f64,
    ) -> (Footprint, [f64; 2]) {
        let (frame, velocity) = (&water.setup.pose, body.velocity_at(under.cloud.centre));
        let (up, level) = (frame.rotation * Vector::y(), to_local(frame, &tide.point).y);
        let (mut room, mut levels) = (*under, [level; 2]);
        if let (Basin::Grid, Some(before)) = (&water.setup.basin, self.print_in(index)) {
            let lasted = seconds * if body.still { REVIEW_STEPS as f64 } else { 1.0 };
            // What a river carries downhill finds the level lower, with no change in the water.
            let carried = (velocity.dot(&tide.flow) * tide.flow.norm_squared().inverse_or_zero()).within(0.0, 1.0);
            let [first, second] = before.levels.map(|it| it + carried * tide.flow.dot(&up) * seconds);
            let follow = |from: f64, to: f64| from + (to - from) * (lasted / (SETTLING + lasted));
            levels = [follow(first, level), follow(second, first)];
            let offset = line.offset + levels[1] - level - 0.5 * seconds * (velocity - tide.flow).dot(&tide.normal);
            let slow = self.hull.immerse(&Waterline { offset, ..*line });
            room.volume = slow.volume;
            room.cloud = if slow.volume > 0.0 { slow.cloud.moved(&self.pose) } else { under.cloud };
        }
        room.cloud.centre += velocity * (0.5 * seconds);
        (Footprint::of(&room.cloud.seen_from(frame), room.volume), levels)
    }

    /// `reaches` has the index and the bounds of each water. Where they overlap, it is in the one that covers most of it.
    pub fn wet(&mut self, body: &BodyProxy, waters: &[Water], reaches: &[(u32, [Vector; 2])], seconds: f64) {
        let (cloud, back) = (self.hull.cloud.moved(&self.pose), self.pose.rotation.inverse());
        let bounds = [-self.hull.reach, self.hull.reach].map(|room| cloud.centre.add_scalar(room));
        let mut deepest: Option<(u32, Tide, Waterline, Immersion, Immersion)> = None;
        for &(index, _) in reaches.iter().filter(|(_, reach)| overlap(reach, &bounds)) {
            let water = &waters[index as usize];
            let Some(tide) = water
                .meets(self.filter, body.key)
                .then(|| water.tide(&cloud, self.print_in(index).map(|print| &print.footprint)))
                .flatten()
            else {
                continue;
            };
            let line = Waterline {
                normal: back * tide.normal,
                offset: (back * tide.normal).dot(&to_local(&self.pose, &tide.point)),
            };
            let whole = self.hull.immerse(&line);
            let under = water.confine(Immersion { cloud: whole.cloud.moved(&self.pose), ..whole });
            if under.volume > deepest.map_or(0.0, |found| found.4.volume) {
                deepest = Some((index, tide, line, whole, under));
            }
        }
        self.wetting = deepest.map(|(index, tide, line, whole, under)| {
            let (water, through) = (&waters[index as usize], body.linear_velocity - tide.flow);
            let (setup, density) = (&water.setup, water.setup.liquid.density());
            let (print, levels) = self.room(body, (index, water), &tide, &line, &under, seconds);
            let passing = Passing {
                centre: to_local(&self.pose, &body.centre),
                velocity: back * through,
                spin: back * body.angular_velocity,
            };
            let [drag, waves] = self.hull.resist(&line, &whole, &passing, &setup.liquid).map(|resistance| {
                let mut share = Resistance::default();
                share.add(&resistance.turned(&self.pose.rotation), under.volume / whole.volume);
                share
            });
            let heft = (tide.acceleration - setup.gravity) * (density * self.buoyancy_scale);
            let (lift, stiffness) = (heft * under.volume, heft.norm() * under.waterplane);
            Wetting {
                water: index,
                density,
                under,
                tide,
                print,
                levels,
                lift,
                stiffness,
                is_ball: self.hull.faces.is_empty(),
                drag,
                waves,
            }
        });
    }

    /// Comes once the rooms have been moved, which heaps water up ahead of each until that has flowed away.
    ///
    /// The water feels that heap through the step, so the part must too, or the two would drive each other on for ever.
    pub fn feel_own_wave(&mut self, body: &BodyProxy, waters: &[Water], seconds: f64) {
        let Some(wetting) = &mut self.wetting else { return };
        let Water { setup, grid, .. } = &waters[wetting.water as usize];
        let gravity = setup.gravity.norm();
        if let Basin::Grid = setup.basin
            && let Some(after) = grid.tide(&wetting.print, 0.0, gravity)
        {
            // The heap's mean through the step is half of it, or less if waves cross cells in that time.
            let depth = grid.cell(grid.plan.nearest(grid.plan.place(&after.point))).depth;
            let felt = OWN_WAVE / ((gravity * depth).sqrt() * seconds / grid.plan.spacing).greater(2.0);
            let change = (setup.pose.rotation * after.acceleration - wetting.tide.acceleration) * felt;
            let most = 0.5 * (body.velocity_at(wetting.under.cloud.centre) - wetting.tide.flow).norm() / seconds;
            let change = change.cap_magnitude(most);
            wetting.tide.acceleration += change;
            wetting.lift += change * (wetting.density * self.buoyancy_scale * wetting.under.volume);
        }
    }
}
