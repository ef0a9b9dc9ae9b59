//! Particles as things to draw.

use super::solids::{Role, Solid};
use heft3d::particles::{Kind, ParticlesRef};
use heft3d::{Pose, Shape};
use heft3d_view::internal::specks;

/// Of a set with more, only a sample of about this many is drawn.
const MOST: usize = 40_000;

pub fn solids(set: ParticlesRef<'_>) -> impl Iterator<Item = Solid> {
    specks::sample(set, MOST).map(move |(index, at, radius)| {
        let (shape, pose) = match set.properties().kind {
            Kind::Flock(_) => (specks::flyer(radius), specks::heading(set, index, at)),
            _ => (Shape::sphere(radius), Pose::from(at)),
        };
        Solid::new(shape, pose, specks::colour(set, index), Role::Speck)
    })
}
