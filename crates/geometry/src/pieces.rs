//! Any shape as convex pieces, each with the index by which the caller knows it, if it is one of several.

use crate::net::Net;
use crate::shape::{Kind, Shape};
use crate::solid::{Core, Solid};
use crate::tree::Beam;
use crate::{Compound, Part};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};

pub(crate) const EVERYWHERE: [Vector; 2] = [Vector::new(-1e30, -1e30, -1e30), Vector::new(1e30, 1e30, 1e30)];

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub solid: Solid<'a>,
    pub part: Option<u32>,
}

impl Compound {
    fn piece(&self, index: u32) -> Option<Piece<'_>> {
        let Part { shape, pose, .. } = self.parts().get(index as usize)?;
        Some(Piece { solid: Solid::of(&shape.0)?.moved(pose), part: Some(index) })
    }
}

impl Net<'_> {
    fn piece(self, triangle: u32) -> Piece<'static> {
        Piece { solid: Solid::new(Core::Triangle(self.corners(triangle)), 0.0), part: Some(self.source(triangle)) }
    }
}

impl Shape {
    /// Offers `visit` at least the pieces that meet a box.
    pub(crate) fn pieces_in<'a>(&'a self, bounds: &[Vector; 2], visit: &mut dyn FnMut(Piece<'a>)) {
        match (&self.0, Net::of(&self.0)) {
            (Kind::Compound(all), _) => {
                all.tree.overlapping(bounds, |index| all.piece(index).into_iter().for_each(&mut *visit))
            }
            (_, Some(net)) => net.overlapping(bounds, |triangle| visit(net.piece(triangle))),
            (kind, None) => Solid::of(kind).into_iter().for_each(|solid| visit(Piece { solid, part: None })),
        }
    }

    /// Offers `visit` at least the pieces that a beam meets. It answers with how far to look on.
    pub(crate) fn pieces_along(&self, beam: &Beam, visit: &mut dyn FnMut(Piece<'_>) -> f64) {
        match (&self.0, Net::of(&self.0)) {
            (Kind::Compound(all), _) => all.tree.along(beam, |index| all.piece(index).map_or(beam.limit, &mut *visit)),
            (_, Some(net)) => net.along(beam, |triangle| visit(net.piece(triangle))),
            (kind, None) => Solid::of(kind).into_iter().for_each(|solid| _ = visit(Piece { solid, part: None })),
        }
    }

    /// Offers `visit` at least the pieces within `range` of a box. It answers with how far to look on.
    pub(crate) fn pieces_around(
        &self,
        bounds: impl Fn() -> [Vector; 2],
        range: f64,
        visit: &mut dyn FnMut(Piece<'_>) -> f64,
    ) {
        match (&self.0, Net::of(&self.0)) {
            (Kind::Compound(all), _) => {
                all.tree.around(&bounds(), range, |index| all.piece(index).map_or(range, &mut *visit))
            }
            (_, Some(net)) => net.around(&bounds(), range, |triangle| visit(net.piece(triangle))),
            (kind, None) => Solid::of(kind).into_iter().for_each(|solid| _ = visit(Piece { solid, part: None })),
        }
    }

    /// The same for the pieces within `range` of `other`, which are offered in the frame of that.
    pub(crate) fn pieces_near(
        &self,
        other: &Self,
        in_other: &Pose,
        range: f64,
        visit: &mut dyn FnMut(Piece<'_>) -> f64,
    ) {
        let bounds = || other.bounds(&in_other.inverse());
        self.pieces_around(bounds, range, &mut |piece| visit(Piece { solid: piece.solid.moved(in_other), ..piece }));
    }

    /// The most of `direction · x` over one piece of the shape, for a unit direction.
    ///
    /// Of a compound, that is `part`. Of a mesh or a height field, it is all the triangles that meet `bounds`.
    #[doc(hidden)]
    pub fn height_near(&self, direction: &Vector, part: Option<u32>, bounds: &[Vector; 2]) -> f64 {
        if let (Kind::Compound(compound), Some(part)) = (&self.0, part) {
            return compound.piece(part).map_or(f64::INFINITY, |piece| piece.solid.height(direction));
        }
        let mut most = None;
        self.pieces_in(bounds, &mut |piece| {
            most = Some(piece.solid.height(direction).greater(most.unwrap_or(f64::MIN)))
        });
        most.unwrap_or(f64::INFINITY)
    }
}

pub(crate) fn grown([low, high]: [Vector; 2], by: f64) -> [Vector; 2] {
    [low.add_scalar(-by.lesser(1e30)), high.add_scalar(by.lesser(1e30))]
}
