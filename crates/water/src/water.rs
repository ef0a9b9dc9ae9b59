//! One body of water, of any form.

use crate::desc::check_pose;
use crate::float::{Hull, Immersion};
use crate::sample::{Cloud, Sample, Tide, box_round};
use crate::shallow::{Footprint, Grid};
use crate::tuning::{FIRST_WETTING, LEAST_GRAVITY, USUAL_GRAVITY};
use crate::vessel::Contents;
use crate::{Form, Sea, Volume, WaterDesc};
use heft3d_coupling::Liquid;
use heft3d_math::check::BadNumber;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, unit};
use heft3d_sibling::internal::{Scenery, to_local, to_world};
use heft3d_state::{Record, State};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Record)]
#[model]
#[expect(clippy::large_enum_variant, reason = "a vessel changes in every step, and must not allocate")]
pub enum Basin {
    Sea(Arc<Sea>),
    #[default]
    Grid,
    Vessel(Contents),
}

/// All of a water but a grid's cells.
#[derive(Clone, Debug, Default, Record)]
#[model]
pub struct Setup {
    pub basin: Basin,
    pub pose: Pose,
    pub liquid: Liquid,
    pub layers: u64,
    pub mask: u64,
    /// As of the last step. But for a vessel, it is the part that is along the water's own y axis.
    pub gravity: Vector,
    /// The seconds since it was made.
    pub time: f64,
}

#[derive(Default, State)]
pub struct Water {
    #[model]
    pub setup: Setup,
    /// Empty, unless it is shallow water.
    #[model]
    pub grid: Grid,
    /// A vessel's inside.
    #[derived]
    pub hull: Option<Arc<Hull>>,
}

/// Where a conduit meets a water.
pub struct Mouth {
    /// How far under the surface it is.
    pub depth: f64,
    /// That of the surface that falls when it draws.
    pub area: f64,
    /// What a meniscus takes from the pressure.
    pub suction: f64,
}

impl Water {
    pub fn new(desc: &WaterDesc) -> Self {
        let (&WaterDesc { layers, mask, .. }, pose) = (desc, unit(desc.pose));
        let down = Vector::y() * -USUAL_GRAVITY;
        let (basin, grid, gravity) = match &desc.form {
            Form::Sea(sea) => (Basin::Sea(Arc::new(sea.clone())), Grid::default(), pose.rotation * down),
            Form::Shallow(shallow) => (Basin::Grid, Grid::new(shallow), pose.rotation * down),
            Form::Vessel(vessel) => (Basin::Vessel(Contents::new(*vessel, pose, down)), Grid::default(), down),
        };
        Self::of(Setup { basin, pose, liquid: desc.liquid.clone(), layers, mask, gravity, time: 0.0 }, grid)
    }

    pub fn of(setup: Setup, grid: Grid) -> Self {
        let hull = if let Basin::Vessel(contents) = &setup.basin {
            Some(Arc::new(contents.vessel.cavity.hull()))
        } else {
            None
        };
        let mut water = Self { setup, grid, hull };
        water.settle();
        water
    }

    /// Finds a vessel's level again.
    pub fn settle(&mut self) {
        if let (Basin::Vessel(contents), Some(hull)) = (&mut self.setup.basin, &self.hull) {
            contents.settle(&self.setup.pose, hull);
        }
    }

    pub fn form(&self) -> &'static str {
        match self.setup.basin {
            Basin::Sea(_) => "a sea or pool",
            Basin::Grid => "shallow water",
            Basin::Vessel(_) => "a vessel",
        }
    }

    pub fn carrier(&self) -> Option<u64> {
        if let Basin::Vessel(contents) = &self.setup.basin { contents.vessel.body } else { None }
    }

    /// Goes where its body is, if it has one that is there.
    pub fn follow(&mut self, pose_of: &dyn Fn(u64) -> Option<Pose>) {
        if let Basin::Vessel(contents) = &self.setup.basin
            && let Some(body) = contents.vessel.body.and_then(pose_of)
        {
            self.setup.pose = unit(body * contents.mount);
            self.settle();
        }
    }

    /// Takes the gravity where it is, and tells whether that has changed.
    pub fn weigh_down(&mut self, scenery: &dyn Scenery) -> bool {
        let (there, up) =
            (scenery.gravity(&self.setup.pose.translation.vector), self.setup.pose.rotation * Vector::y());
        let gravity = if self.hull.is_some() { there } else { up * there.dot(&up).lesser(-LEAST_GRAVITY) };
        (std::mem::replace(&mut self.setup.gravity, gravity) - gravity).norm() > 1e-6
    }

    pub fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        check_pose(&heft3d_math::pose(self.setup.pose.translation.vector - origin, self.setup.pose.rotation))
    }

    /// Whether it meets what has these layers and this mask.
    pub fn admits(&self, [layers, mask]: [u64; 2]) -> bool {
        self.setup.layers & mask != 0 && self.setup.mask & layers != 0
    }

    /// Whether it acts on a collider with such a filter, of a body with this key.
    pub fn meets(&self, filter: [u64; 2], body: u64) -> bool {
        self.admits(filter) && self.carrier() != Some(body)
    }

    /// What it holds. A sea is outside the books.
    pub fn volume(&self) -> Option<Volume> {
        match &self.setup.basin {
            Basin::Sea(_) => None,
            Basin::Grid => Some(self.grid.volume()),
            Basin::Vessel(contents) => Some(contents.volume),
        }
    }

    pub fn bounds(&self) -> [Vector; 2] {
        let own = match &self.setup.basin {
            Basin::Sea(sea) => sea.bounds(),
            Basin::Grid => self.grid.bounds(),
            Basin::Vessel(_) => [-1.0, 1.0].map(|way| {
                self.hull.as_ref().map_or(Vector::zeros(), |hull| hull.cloud.centre.add_scalar(way * hull.reach))
            }),
        };
        box_round(&self.setup.pose, own)
    }

    /// A box round where it may be changing.
    pub fn stirred(&self) -> Option<[Vector; 2]> {
        match &self.setup.basin {
            Basin::Sea(sea) => {
                // A wave moves nothing that is half its length down.
                let ([mut low, high], longest) =
                    (sea.bounds(), sea.waves.iter().map(|wave| wave.length).reduce(Real::greater)?);
                low.y = low.y.greater(-0.5 * longest);
                Some(box_round(&self.setup.pose, [low, high]))
            }
            Basin::Grid => Some(box_round(&self.setup.pose, self.grid.stirred()?)),
            Basin::Vessel(_) => Some(self.bounds()),
        }
    }

    pub fn sample(&self, point: &Vector) -> Option<Sample> {
        let (setup @ Setup { pose, gravity, time, .. }, own) = (&self.setup, to_local(&self.setup.pose, point));
        match &setup.basin {
            Basin::Sea(sea) => Some(sea.sample(&own, gravity.norm(), *time)?.moved(pose)),
            Basin::Grid => Some(self.grid.sample(&own)?.moved(pose)),
            Basin::Vessel(contents) => contents.sample(setup, point),
        }
    }

    /// The water round a solid, which had this footprint in it in the last step.
    pub fn tide(&self, cloud: &Cloud, before: Option<&Footprint>) -> Option<Tide> {
        let Setup { basin, pose, gravity, time, .. } = &self.setup;
        let own = || cloud.seen_from(pose);
        match basin {
            Basin::Sea(sea) => Some(sea.tide(&own(), gravity.norm(), *time).moved(pose)),
            Basin::Grid => {
                let (print, least) =
                    before.map_or_else(|| (Footprint::of(&own(), 0.0), FIRST_WETTING), |print| (*print, 0.0));
                Some(self.grid.tide(&print, least, gravity.norm())?.moved(pose))
            }
            Basin::Vessel(contents) => (contents.volume > Volume::ZERO).then(|| Tide {
                point: to_world(pose, &(contents.lie.line.normal * contents.lie.line.offset)),
                normal: contents.modes[0].normal,
                flow: contents.velocity.unwrap_or_default(),
                acceleration: gravity - contents.felt,
            }),
        }
    }

    /// What is within its sides and over its bottom, of a solid that is under its surface.
    pub fn confine(&self, mut under: Immersion) -> Immersion {
        let (pose, own) = (&self.setup.pose, under.cloud.seen_from(&self.setup.pose));
        let share = match &self.setup.basin {
            Basin::Sea(sea) => {
                let (share, centre) = sea.overlap(&own);
                under.cloud.centre += pose.rotation * (centre - own.centre);
                share
            }
            // What is in a cave under the bed is dry.
            Basin::Grid => {
                let (cell, tall) = (
                    self.grid.cell(self.grid.plan.nearest(self.grid.plan.place(&own.centre))),
                    own.spread.trace().abs().sqrt(),
                );
                f64::from(cell.wall || own.centre.y + 3.0 * tall + self.grid.plan.spacing > cell.bed)
            }
            Basin::Vessel(contents) => f64::from(contents.vessel.cavity.holds(&own.centre)),
        };
        Immersion { volume: under.volume * share, waterplane: under.waterplane * share, ..under }
    }

    /// Makes room for a part of a body if `sign` is 1, and takes it back if that is −1.
    pub fn stamp(&mut self, print: &Footprint, sign: f64) {
        match &mut self.setup.basin {
            Basin::Sea(_) => {}
            Basin::Grid => self.grid.stamp(print, sign),
            Basin::Vessel(contents) => contents.aside += Volume::new(sign * print.volume),
        }
    }

    /// Adds a volume round a point of its own frame, and gives back what it has no room for: all of it, for a sea.
    pub fn give(&mut self, point: &Vector, radius: f64, volume: Volume, velocity: &Vector) -> Volume {
        match &mut self.setup.basin {
            Basin::Sea(_) => volume,
            Basin::Grid => self.grid.give(point, radius, volume, &(self.setup.pose.rotation.inverse() * velocity)),
            Basin::Vessel(contents) => {
                let kept = volume
                    .min((Volume::new(2.0 * contents.vessel.cavity.capacity()) - contents.volume).max(Volume::ZERO));
                contents.volume += kept;
                volume - kept
            }
        }
    }

    /// Takes up to a volume from what is above a point of its own frame.
    pub fn take(&mut self, point: &Vector, radius: f64, volume: Volume) -> Volume {
        let (has_any, hull) = (self.mouth(point, radius).depth > 0.0, self.hull.as_deref());
        match &mut self.setup.basin {
            Basin::Sea(_) => {
                if has_any {
                    volume
                } else {
                    Volume::ZERO
                }
            }
            Basin::Grid => self.grid.take(point, radius, point.y, volume),
            Basin::Vessel(contents) => {
                let line = crate::float::Waterline { offset: contents.lie.line.normal.dot(point), ..contents.lie.line };
                let spare =
                    contents.volume + contents.aside - Volume::new(hull.map_or(0.0, |hull| hull.immerse(&line).volume));
                let taken = volume.min(spare.max(Volume::ZERO)).min(contents.volume);
                contents.volume -= taken;
                taken
            }
        }
    }

    /// At a point of its own frame.
    pub fn mouth(&self, point: &Vector, radius: f64) -> Mouth {
        let setup = &self.setup;
        let (depth, area, suction) = match &setup.basin {
            Basin::Sea(sea) => {
                (sea.sample(point, setup.gravity.norm(), setup.time).map_or(0.0, |it| it.immersion), f64::MAX, 0.0)
            }
            Basin::Grid => {
                self.grid.pond(point, radius).map_or((0.0, f64::MAX, 0.0), |(level, area)| (level - point.y, area, 0.0))
            }
            Basin::Vessel(it) if it.volume == Volume::ZERO => (0.0, it.lie.area, 0.0),
            Basin::Vessel(it) => (it.lie.line.depth(point), it.lie.area, it.suction(setup)),
        };
        Mouth { depth: depth.greater(0.0), area, suction: if depth > 0.0 { suction } else { 0.0 } }
    }
}
