//! Bodies in water: which are wet, what they bear, and the room that they take.

mod drag;
mod hull;
mod load;
mod part;
mod weigh;

pub use hull::{Hull, Immersion, Waterline};
pub use load::{Load, Restlessness};
pub use weigh::Scales;

use crate::WaterId;
use crate::shallow::Footprint;
use heft3d_math::Vector;
use heft3d_state::{Record, State};

/// How a body lay in the water as its last waking step began.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Submerged {
    /// The water that most of it is in.
    pub water: WaterId,
    /// How much of it is under, in m³.
    pub volume: f64,
    /// The centre of what is under, in the world. Its buoyancy acts there.
    pub centre: Vector,
    /// The velocity of the water round it, in m/s.
    pub flow: Vector,
}

/// A body that is wet or carries a vessel, or that was disabled while it did.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Afloat {
    pub key: u64,
    pub submerged: Option<Submerged>,
    pub added_mass: f64,
    /// Its buoyancy and the weight of what it carries.
    pub force: Vector,
}

/// The room that one part of a body takes in a grid or a vessel.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
pub struct Print {
    pub key: u64,
    /// The place of its collider among the body's, and its own in that.
    pub part: [u32; 2],
    pub water: WaterId,
    pub footprint: Footprint,
    /// The height of the surface round it, in the water's frame, after one lag and after two.
    pub levels: [f64; 2],
}

/// Both lists are in rising order of key, and then of part.
#[derive(Default, State)]
#[model]
pub struct Flotsam {
    pub afloat: Vec<Afloat>,
    pub prints: Vec<Print>,
    /// Whether a water has changed in a way that does not stir it, so that every sleeper must be looked at.
    pub review: bool,
}

impl Flotsam {
    pub fn get(&self, key: u64) -> Option<&Afloat> {
        Some(&self.afloat[self.afloat.binary_search_by_key(&key, |it| it.key).ok()?])
    }
}
