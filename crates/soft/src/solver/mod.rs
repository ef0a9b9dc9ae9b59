//! Extended position-based dynamics in small substeps (Macklin and others, 2016 and 2019).
//!
//! ```text
//! once a step          load        points into f32, about the middle of their cluster
//!                      find        the surfaces and the features that each could meet
//! each of the host's   movers      take the rigid bodies' poses and velocities
//! substeps             review      facets that are about to touch; the air
//! each of its own      predict     water, gravity
//!                      elements    triangles, hinges and tetrahedra in lanes; ropes directly, with their splices
//!                      restrain    pressure, tethers and leashes
//!                      ties, pairs, contacts
//!                      ballast     for the points at which a rope bears a load
//! once a step          store
//! ```
//!
//! A point keeps its position at the start of the substep and its shift through it. Constraints change only the shift,
//! which is also its velocity, so no velocity is ever the difference of two rounded positions.

mod air;
mod ballast;
mod band;
mod cluster;
mod contact;
mod element;
mod facet;
mod factor;
mod fit_out;
mod gas;
mod hinge;
mod load;
mod member;
mod membrane;
mod mover;
mod pairs;
mod point;
mod rod;
mod search;
mod soak;
mod solid;
mod splice;
mod store;
mod tie;
mod yields;

pub use cluster::Cluster;
pub use load::Cargo;

use crate::Touch;
use heft3d_math::lanes::Vec3;

/// What passed between a member and one other thing in a step.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub member: usize,
    pub touch: Touch,
    /// Whether they came near enough for a touch to go on.
    pub near: bool,
    /// Where they closed fastest, if they touched: by how much in a substep, the point, and the normal.
    pub hit: Option<(f32, Vec3, Vec3)>,
}

impl Meeting {
    fn new(member: usize, touch: Touch) -> Self {
        Self { member, touch, near: false, hit: None }
    }

    #[inline]
    fn note(&mut self, closing: f32, point: Vec3, normal: Vec3) {
        if self.hit.is_none_or(|(fastest, ..)| closing > fastest) {
            self.hit = Some((closing, point, normal));
        }
    }
}
