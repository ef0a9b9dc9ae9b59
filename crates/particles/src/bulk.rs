//! Where most of a set is, and what most of it is like, so that a few strays or boulders do not slow the rest.

use crate::swarm::Swarm;
use heft3d_math::lanes::Vec3;

/// The particles that are looked at. The most extreme sixteenth of them is passed over.
const SAMPLES: usize = 33;

#[derive(Clone, Copy)]
pub struct Bulk {
    /// The median offset along each axis, and the extents of the box round most.
    pub middle: Vec3,
    pub size: Vec3,
    /// What most do not exceed.
    pub speed: f32,
    pub radius: f32,
}

impl Bulk {
    /// The set must have a particle.
    pub fn of(swarm: &Swarm) -> Self {
        let range = |figure: &dyn Fn(usize) -> f32| {
            let (count, mut all) = (swarm.len().min(SAMPLES), [0.0; SAMPLES]);
            (0..count).for_each(|place| all[place] = figure(place * swarm.len() / count));
            all[..count].sort_unstable_by(f32::total_cmp);
            [count / 16, count / 2, count - 1 - count / 16].map(|place| all[place])
        };
        let [x, y, z] = swarm.offsets.each_ref().map(|list| range(&|index| list[index]));
        Self {
            middle: Vec3::new(x[1], y[1], z[1]),
            size: Vec3::new(x[2] - x[0], y[2] - y[0], z[2] - z[0]),
            speed: range(&|index| swarm.velocity(index).length())[2],
            radius: range(&|index| swarm.radii[index])[2],
        }
    }
}
