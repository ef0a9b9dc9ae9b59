//! How the members of a flock choose their velocities.

use crate::chart::{Chart, Survey};
use crate::spread::Spread;
use crate::surface::Touch;
use crate::swarm::Swarm;
use crate::{Flocking, Kind};
use heft3d_math::lanes::{BLOCK, Column, Columns, Lanes, Real, Task, Vec3};
use heft3d_math::{Random, Vector};
use heft3d_sibling::internal::{Pace, Scenery};
use heft3d_spatial::Grid;
use heft3d_state::Crew;
use std::ops::Range;

/// Members that a thread claims at a time.
const GRAIN: usize = 256;
/// In a throng, one looks at a sample of about this many of those in the cells round it.
const MOST_SEEN: usize = 256;
/// The rate at which one regains its speed, in 1/s.
const PACING: f32 = 2.0;
/// Each wanders with this share of its agility, a new way so often in a second, so that no two stay as one.
const WANDER: (f32, f64) = (0.03, 2.0);

/// What one sees of the others.
#[derive(Clone, Copy, Default)]
struct View<T = f32> {
    count: T,
    /// Sums: of the ways to them, of their velocities, and of the urges away from those that are too near.
    ways: Vec3<T>,
    velocities: Vec3<T>,
    crowding: Vec3<T>,
}
heft3d_math::columns!(View { count, ways, velocities, crowding });

/// Scratch memory, in the grid's order.
#[derive(Default)]
pub struct Steering {
    grid: Grid,
    /// Offsets and velocities.
    members: Vec<[Vec3; 2]>,
    views: Vec<(View, Vec3)>,
}

fn at_most(vector: Vec3, most: f32) -> Vec3 {
    if vector.length() > most { vector * (most / vector.length()) } else { vector }
}

impl Steering {
    pub fn steer(
        &mut self,
        swarm: &mut Swarm,
        crew: &mut Crew<'_>,
        charts: &mut [Chart],
        host: (&dyn Scenery, &Pace<'_>),
        spread: &Spread,
    ) {
        let (Self { grid, members, views }, Kind::Flock(rules)) = (self, &swarm.properties.kind) else { return };
        let ahead = (rules.speed * rules.foresight) as f32;
        let survey = Survey::new(swarm, host, spread, ahead + rules.spacing as f32, charts);
        grid.sort((0..swarm.len()).map(|index| swarm.offset(index) - survey.bulk.middle), rules.sight as f32);
        members.clear();
        members
            .extend((0..swarm.len()).map(|place| grid.point(place)).map(|it| [swarm.offset(it), swarm.velocity(it)]));
        views.resize(swarm.len(), Default::default());
        crew.each_with(views, GRAIN, charts, |first, views, chart| {
            host.1.simd.run(Look { grid, members, rules, first, views });
            for (place, (view, chosen)) in (first..).zip(views) {
                let ([offset, velocity], index) = (members[place], grid.point(place));
                let member = Member { survey: &survey, rules, offset, velocity };
                *chosen =
                    velocity + member.choice(view, swarm.serials[index], swarm.radii[index], chart) * survey.seconds;
            }
        });
        views.iter().enumerate().for_each(|(place, &(_, chosen))| swarm.set_velocity(grid.point(place), chosen));
    }
}

/// A cell's members are in lanes, and each of those round it comes by in turn, so the sums are the same at any width.
struct Look<'a> {
    grid: &'a Grid,
    members: &'a [[Vec3; 2]],
    rules: &'a Flocking,
    first: usize,
    views: &'a mut [(View, Vec3)],
}

impl Task for Look<'_> {
    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (Self { grid, members, rules, first, views }, zero) = (self, lanes.splat(0.0));
        let (sight, nothing) = (lanes.splat((rules.sight * rules.sight) as f32), Vec3::all(zero));
        let (mut offsets, mut seen) = (Vec3::<Column>::default(), View::<Column>::default());
        for cell in grid.cells(first..first + views.len()) {
            let stride = cell.around.iter().map(Range::len).sum::<usize>() / MOST_SEEN + 1;
            for start in cell.own.clone().step_by(L::WIDTH.min(BLOCK)) {
                let own = start..cell.own.end.min(start + L::WIDTH);
                own.clone().for_each(|place| offsets.set(place - start, members[place][0]));
                let at = offsets.load(lanes, 0);
                let mut view = View { count: zero, ways: nothing, velocities: nothing, crowding: nothing };
                for run in &cell.around {
                    for &[offset, velocity] in members[run.clone()].iter().step_by(stride) {
                        let way = offset.spread(zero) - at;
                        let square = way.length_squared();
                        let weight = L::F::select(square.below(sight) & square.above(zero), lanes.splat(1.0), zero);
                        let urge = square.sqrt().inverse_or_zero() - lanes.splat(1.0 / rules.spacing as f32);
                        view.count += weight;
                        view.ways += way * weight;
                        view.velocities += velocity.spread(zero) * weight;
                        view.crowding -= way * urge.greater(zero);
                    }
                }
                seen.store::<L>(0, view);
                own.for_each(|place| views[place - first].0 = seen.get(place - start));
            }
        }
    }
}

struct Member<'a> {
    survey: &'a Survey<'a>,
    rules: &'a Flocking,
    offset: Vec3,
    velocity: Vec3,
}

impl Member<'_> {
    /// Its acceleration.
    fn choice(&self, view: &View, serial: u32, radius: f32, chart: &mut Chart) -> Vec3 {
        let (&Self { survey, rules, velocity, .. }, at) = (self, self.survey.place(self.offset));
        let (agility, speed) = (rules.agility as f32, rules.speed as f32);
        // No urge may overshoot within a step.
        let rate = |rate: f64| (rate as f32).lesser(0.5 / survey.seconds);
        let epoch = (survey.pace.time * WANDER.1 + f64::from(serial % 16) / 16.0) as u64;
        let whim = Vec3::narrow(&Random::new(u64::from(serial) << 32 ^ epoch).direction());
        let heading = if velocity.length() > 1e-3 * speed { velocity.unit_or_zero() } else { whim };

        let mut urge = whim * (WANDER.0 * agility) + (heading * speed - velocity) * rate(PACING.into());
        if view.count > 0.0 {
            urge += (view.velocities * (1.0 / view.count) - velocity) * rate(rules.alignment);
            urge +=
                view.ways * (rules.cohesion as f32 / view.count) + view.crowding * (rules.separation as f32 * agility);
        }
        if let Some(goal) = rules.goal {
            // It turns round, since one that only braked would be sped up again.
            let way = Vec3::narrow(&(goal - at)).unit_or_zero();
            let aside = (way - heading * way.dot(heading)).unit_or_zero();
            urge += aside * ((way - heading).length() * speed * rate(rules.eagerness));
        }
        for threat in &rules.threats {
            let away = Vec3::narrow(&(at - threat.position));
            urge += away.unit_or_zero() * (4.0 * agility * (1.0 - away.length() / threat.range as f32).greater(0.0));
        }
        let ahead = at_most(velocity, speed) * rules.foresight as f32;
        match self.keep_to_its_element(&at, ahead) {
            Err(falling) => falling,
            Ok(turn) => {
                at_most(urge, agility)
                    + at_most(turn + self.dodge(ahead, heading, radius, chart), 1.0) * (2.0 * agility)
            }
        }
    }

    /// The way aside from the first collider that it would come too near, the longer the sooner that is.
    fn dodge(&self, ahead: Vec3, heading: Vec3, radius: f32, chart: &mut Chart) -> Vec3 {
        let (berth, mut first) = (radius + 0.5 * self.rules.spacing as f32, None::<Touch>);
        for surface in chart.about(self.survey, self.offset, ahead.length() + berth).1 {
            let limit = first.map_or(1.0, |touch| touch.time);
            if limit > 0.0 && surface.is_near(self.offset + ahead * 0.5, berth + 0.5 * ahead.length()) {
                first = surface.first_touch(self.offset, ahead, berth, limit).or(first);
            }
        }
        let Some(Touch { time, plane }) = first else { return Vec3::ZERO };
        let aside = plane.normal - heading * plane.normal.dot(heading);
        let aside = if aside.length() > 1e-3 { aside.unit_or_zero() } else { heading.perpendicular() };
        (aside * (1.0 - 0.5 * time) + plane.normal * (1.0 - time)) * (1.0 - time * time)
    }

    /// The way back from the water's surface; or for a fish that is out of water, how it falls.
    fn keep_to_its_element(&self, at: &Vector, ahead: Vec3) -> Result<Vec3, Vec3> {
        let Some(bath) = self.survey.pace.bath else { return Ok(Vec3::ZERO) };
        let (berth, gravity) = (self.rules.spacing, Vec3::narrow(&self.survey.scenery.gravity(at)));
        let depth_at = |at: &Vector| bath.dip(at, berth).map(|dip| dip.depth);
        let urgency = |room: f64| (1.0 - room / berth).within(0.0, 1.0) as f32;
        match (self.rules.aquatic, depth_at(&(at + ahead.widen()))) {
            (true, _) if depth_at(at).is_none_or(|depth| depth < 0.0) => Err(gravity),
            (true, Some(depth)) => Ok(gravity.unit_or_zero() * urgency(depth)),
            (true, None) => Ok(gravity.unit_or_zero() * 0.5 - ahead.unit_or_zero()),
            (false, depth) => Ok(gravity.unit_or_zero() * -depth.map_or(0.0, |depth| urgency(-depth))),
        }
    }
}
