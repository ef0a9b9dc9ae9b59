//! The shapes that heat lives on, as whoever moves them shows them.

use crate::Target;
use heft3d_coupling::Air;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_materials::Material;
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Bounds, grown, overlap, to_local};
use heft3d_state::Record;

/// A collider, or one part of a compound.
#[derive(Clone, Copy)]
pub struct Solid<'a> {
    /// Any shape.
    pub shape: &'a Shape,
    /// In the world.
    pub pose: Pose,
    /// The solids of one body are welded where they meet.
    pub body: u64,
    /// One that is not keeps its heat until it is again.
    pub is_in_play: bool,
}

/// What a ray met.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "each is as a shape's hit has it")]
pub struct Hit {
    pub solid: u64,
    pub part: Option<u32>,
    pub distance: f64,
    pub point: Vector,
    pub normal: Vector,
}

/// The liquid at a point.
#[derive(Clone, Copy)]
pub struct Soak {
    /// Names what is to be warmed.
    pub key: u64,
    /// In kelvin.
    pub temperature: f64,
    /// In kelvin.
    pub boiling_point: f64,
    /// In m/s.
    pub speed: f64,
}

/// Water in the air.
#[derive(Clone, Copy, Debug)]
pub struct Droplet {
    /// In the world.
    pub centre: Vector,
    /// It wets what is within twice this.
    pub radius: f64,
    /// In kg.
    pub mass: f64,
    /// Whether it will be gone by the next advance, so that what one patch cannot hold runs on to others.
    pub is_passing: bool,
}

/// A cloth's or a rope's points at rest.
#[derive(Clone, Debug, Default, Record)]
#[model]
pub struct Weave {
    /// A vertex of each.
    pub vertices: Vec<u32>,
    /// The mass of each, and the area that it shows the air.
    pub points: Vec<[f64; 2]>,
    /// Those that are next to each other.
    pub edges: Vec<[u32; 2]>,
}

/// A cloth or a rope, as it is now.
#[derive(Clone, Copy)]
pub struct Soft<'a> {
    /// By point.
    pub positions: &'a [Vector],
    /// By vertex. Points come and go, but vertices keep their numbers.
    pub point_of: &'a [u32],
    /// Half of its thickness.
    pub radius: f64,
    /// Round them.
    pub bounds: Bounds,
}

/// A world, between its steps.
pub trait Host: Sync {
    /// The air.
    fn air(&self) -> &Air;
    /// The seconds that the wind has blown for.
    fn time(&self) -> f64;
    /// At a place.
    fn gravity(&self, at: &Vector) -> Vector;
    /// A solid, unless it is gone.
    fn solid(&self, key: u64) -> Option<Solid<'_>>;
    /// The material of one of its parts or triangles, and its density in bulk.
    fn stuff(&self, key: u64, part: Option<u32>) -> Option<(&Material, f64)>;
    /// Offers at least the solids in play that meet a box, in any order.
    fn solids_in(&self, bounds: &Bounds, visit: &mut dyn FnMut(u64));
    /// The first of the solids that `counts` which a ray of unit direction hits.
    fn cast(&self, from: &Vector, way: &Vector, range: f64, counts: &(dyn Fn(u64) -> bool + Sync)) -> Option<Hit>;

    /// A body's pose, unless it is gone.
    fn body(&self, _key: u64) -> Option<Pose> {
        None
    }
    /// Offers a body's solids.
    fn solids_of(&self, _body: u64, _visit: &mut dyn FnMut(u64)) {}
    /// The velocity of a point of a solid, in m/s.
    fn velocity(&self, _key: u64, _at: &Vector) -> Vector {
        Vector::zeros()
    }
    /// Whether there may be liquid in a box.
    fn is_liquid_in(&self, _bounds: &Bounds) -> bool {
        false
    }
    /// The liquid that a point is in.
    fn liquid_at(&self, _point: &Vector) -> Option<Soak> {
        None
    }
    /// Offers each drop of water that is in a box, in an order that every run repeats.
    fn drops_in(&self, _bounds: &Bounds, _visit: &mut dyn FnMut(&Droplet)) {}
    /// A cloth or a rope, unless it is gone.
    fn soft(&self, _key: u64) -> Option<Soft<'_>> {
        None
    }
    /// Its points at rest, if it is of a kind that can burn.
    fn weave(&self, _key: u64) -> Option<Weave> {
        None
    }
}

impl Soft<'_> {
    /// How far under its points a liquid wets them. One that floats has them its radius over the surface.
    pub(crate) fn draught(&self) -> f64 {
        2.0 * self.radius
    }
}

impl<'a> Solid<'a> {
    pub(crate) fn parts(&self) -> u32 {
        if let ShapeView::Compound(compound) = self.shape.view() { compound.parts().len() as u32 } else { 1 }
    }

    pub(crate) fn part(&self, index: u32) -> Option<Solid<'a>> {
        let ShapeView::Compound(compound) = self.shape.view() else { return (index == 0).then_some(*self) };
        let part = compound.parts().get(index as usize)?;
        Some(Self { shape: &part.shape, pose: self.pose * part.pose, ..*self })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.shape.bounds(&self.pose)
    }
}

impl dyn Host + '_ {
    /// The solid that a [`Target::Part`] names.
    pub(crate) fn part(&self, target: Target) -> Option<Solid<'_>> {
        let Target::Part(key, index) = target else { return None };
        self.solid(key)?.part(index)
    }

    /// What that is made of.
    pub(crate) fn stuff_of(&self, target: Target) -> Option<(&Material, f64)> {
        let Target::Part(key, index) = target else { return None };
        self.stuff(key, matches!(self.solid(key)?.shape.view(), ShapeView::Compound(_)).then_some(index))
    }

    /// Offers each part whose box meets another, with that box, in any order.
    pub(crate) fn parts_in<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(Target, Solid<'a>, Bounds)) {
        self.solids_in(bounds, &mut |key| {
            let Some(solid) = self.solid(key) else { return };
            let mut offer = |index: u32| {
                let found = solid.part(index).map(|part| (part, part.bounds())).filter(|it| overlap(&it.1, bounds));
                found.into_iter().for_each(|(part, own)| visit(Target::Part(key, index), part, own));
            };
            if solid.parts() == 1 {
                return offer(0);
            }
            let (middle, reach) = (to_local(&solid.pose, &middle(bounds)), 0.5 * (bounds[1] - bounds[0]).norm());
            solid.shape.parts_in(&grown(&[middle; 2], reach), offer);
        });
    }

    /// Whether nothing that `counts` is between two points.
    pub(crate) fn is_clear(&self, from: &Vector, to: &Vector, counts: &(dyn Fn(u64) -> bool + Sync)) -> bool {
        let distance = (to - from).norm();
        distance < 1e-6 || self.cast(from, &((to - from) / distance), distance, counts).is_none()
    }
}

pub fn middle([low, high]: &Bounds) -> Vector {
    (low + high) * 0.5
}

/// From a box to a point.
pub fn distance([low, high]: &Bounds, point: &Vector) -> f64 {
    (low - point).zip_map(&(point - high), |under, over| under.greater(over).greater(0.0)).norm()
}

/// Two unit vectors that are square to a third, and to each other.
pub fn across(normal: &Vector) -> [Vector; 2] {
    let first = normal.cross(&if normal.x.abs() < 0.7 { Vector::x() } else { Vector::z() }).normalize();
    [first, normal.cross(&first)]
}
