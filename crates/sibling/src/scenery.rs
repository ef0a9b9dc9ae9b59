//! A host, as a sibling sees it.

use crate::Obstacle;
use heft3d_coupling::{Air, Bath, BodyProxy};
use heft3d_math::lanes::Simd;
use heft3d_math::{Matrix, Vector};

/// A host, between its steps.
pub trait Scenery: Sync {
    /// Offers at least the colliders that are in a box or may enter it in this step, in any order.
    ///
    /// `asker` names the object that wants them, for the answers to its probes.
    fn obstacles(&self, asker: u64, bounds: &[Vector; 2], visit: &mut dyn FnMut(Obstacle));

    /// Offers a body's colliders, in an order that every run repeats.
    fn obstacles_on(&self, key: u64, visit: &mut dyn FnMut(Obstacle));

    /// Offers the key of each body that is awake, in any order.
    fn awake_bodies(&self, visit: &mut dyn FnMut(u64));

    /// The inverse of a body's inertia tensor, in world axes.
    fn inverse_inertia(&self, key: u64) -> Matrix;

    /// What gravity does to a body.
    fn acceleration(&self, key: u64) -> Vector;

    /// A body, if it is there. Its inertia is not read.
    fn body(&self, key: u64) -> Option<BodyProxy>;

    /// Whether a body has been removed, and is not just out of play.
    fn is_gone(&self, key: u64) -> bool;

    /// Whether its bodies have taken their step by the time that the sibling's ends.
    fn moves_its_bodies(&self) -> bool;

    /// At a place.
    fn gravity(&self, at: &Vector) -> Vector;

    /// Whether a dynamic body would sleep with a sibling that bears it.
    fn is_ready_to_rest(&self, key: u64) -> bool;
}

/// The step that a host is taking.
#[derive(Clone, Copy)]
pub struct Pace<'a> {
    /// The steps before it.
    pub step: u64,
    /// The seconds before it.
    pub time: f64,
    /// Its length.
    pub seconds: f64,
    /// Its parts.
    pub substeps: u32,
    /// Whether things may sleep.
    pub sleep: bool,
    /// The air.
    pub air: &'a Air,
    /// The water, if there is any.
    pub bath: Option<&'a dyn Bath>,
    /// The lanes.
    pub simd: Simd,
}
