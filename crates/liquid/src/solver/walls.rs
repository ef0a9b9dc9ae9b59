//! Finds the planes that stand for the colliders about each particle.
//!
//! Each convex piece gives the plane that touches it where it is nearest, which parts the particle from all of that
//! piece until the next sort. So a mesh of no thickness holds liquid as a solid does.

use super::contact::{Contact, REACH};
use super::law::Law;
use super::mover::Mover;
use super::tile::Tile;
use crate::region::bounds_of;
use crate::tuning::{GUARD, STRIDE};
use heft3d_geometry::ShapeView;
use heft3d_math::lanes::{BLOCK, Columns, Real, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Bounds, Piece, Plane, grown, overlap};
use std::ops::Range;

/// What is no farther in front of a plane than this, in spacings, is hidden by it.
const FLUSH: f32 = 0.02;
/// Of two walls that face one way, one that is this much farther off, in spacings, takes none of the other's share.
const BLEND: f32 = 0.25;

/// An obstacle, in a pool's frame.
#[derive(Clone, Copy, Default)]
pub struct Wall {
    pub mover: u32,
    /// In its mover's frame.
    pub own: Pose,
    /// As of the last sort.
    pose: Pose,
    bounds: Bounds,
}

impl Wall {
    pub fn on(mover: u32, own: Pose) -> Self {
        Self { mover, own, ..Self::default() }
    }

    pub fn place(&mut self, obstacle: &Obstacle, movers: &[Mover]) {
        self.pose = movers[self.mover as usize].frame() * self.own;
        self.bounds = obstacle.shape.bounds(&self.pose);
    }
}

/// A piece of a wall near a cell.
struct Near {
    wall: usize,
    piece: Piece,
    /// One that touches it, and so gives a least distance from it.
    bound: Plane,
}

/// A piece near a particle.
#[derive(Clone, Copy)]
struct Touch {
    near: usize,
    mover: u32,
    plane: Plane,
    height: f32,
    share: f32,
}

/// A tile's scratch memory.
#[derive(Default)]
pub struct Search {
    /// The slots of the particles in each cell.
    pub cells: Vec<Range<usize>>,
    walls: Vec<usize>,
    pieces: Vec<(u32, Piece)>,
    near: Vec<Near>,
    touches: Vec<Touch>,
}

/// How far a piece reaches in front of a plane, if that is cheap to tell.
fn height_over(piece: &Piece, plane: &Plane) -> f32 {
    match piece {
        Piece::Triangle(corners) => corners.iter().map(|&corner| plane.height(corner)).fold(f32::MIN, Real::greater),
        Piece::Pill([from, to], radius) => plane.height(*from).greater(plane.height(*to)) + radius,
        Piece::Convex(shape, pose) => {
            let ShapeView::Cuboid { size } = shape.view() else { return f32::MAX };
            let across = (pose.rotation.inverse() * plane.normal.widen()).abs().dot(&size);
            plane.height(Vec3::narrow(&pose.translation.vector)) + 0.5 * across as f32
        }
        Piece::HalfSpace(_) => f32::MAX,
    }
}

/// The plane of a triangle, facing a point.
fn face_of(piece: &Piece, at: Vec3) -> Option<Plane> {
    let &Piece::Triangle([a, b, c]) = piece else { return None };
    let face = (b - a).cross(c - a).unit_or_zero();
    let normal = if face.dot(at - a) < 0.0 { -face } else { face };
    Some(Plane { normal, offset: normal.dot(a) })
}

impl Search {
    /// Lists the pieces that may be within `range` of a box.
    fn look(&mut self, [low, high]: Bounds, range: f32, walls: &[Wall], obstacles: &[Obstacle]) {
        let (bounds, middle) = (grown(&[low, high], range.into()), (low + high) * 0.5);
        let (half, centre) = ((high - low) * 0.5, Vec3::narrow(&middle));
        self.near.clear();
        for &wall in self.walls.iter().filter(|&&wall| overlap(&walls[wall].bounds, &bounds)) {
            let (pose, shape) = (&walls[wall].pose, &obstacles[wall].shape);
            let own = if shape.is_convex() {
                bounds
            } else {
                let back = pose.rotation.inverse();
                let (middle, half) =
                    (back * (middle - pose.translation.vector), back.to_rotation_matrix().matrix().abs() * half);
                grown(&[middle - half, middle + half], range.into())
            };
            Piece::split(shape, pose, &own, &mut self.pieces);
            for (_, piece) in self.pieces.drain(..) {
                let bound = piece.plane_at(centre);
                if bound.height(centre) - bound.normal.abs().dot(Vec3::narrow(&half)) < range {
                    self.near.push(Near { wall, piece, bound });
                }
            }
        }
    }

    /// Drops the touches that nearer ones hide.
    fn sift(&mut self, at: Vec3, spacing: f32) {
        self.touches.sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.near.cmp(&b.near)));
        let mut kept = 1;
        'touches: for index in 1..self.touches.len() {
            let mut touch = self.touches[index];
            let (piece, nearest) = (&self.near[touch.near].piece, at - touch.plane.normal * touch.height);
            for nearer in self.touches[..kept].iter().filter(|it| it.plane.height(nearest) < FLUSH * spacing) {
                if nearer.mover == touch.mover && height_over(piece, &nearer.plane) < FLUSH * spacing {
                    continue 'touches;
                }
                // Past a hollow crease, the plane through the edge would be a kerb that is not there.
                let is_creased = |face: &Plane| nearer.mover == touch.mover && face.height(at) > 2.0 * GUARD * spacing;
                match face_of(piece, at).filter(is_creased) {
                    Some(face) => (touch.plane, touch.height) = (face, face.height(at)),
                    None => touch.share = 0.0,
                }
            }
            self.touches[kept] = touch;
            kept += 1;
        }
        self.touches.truncate(kept);
        self.touches.sort_unstable_by_key(|touch| touch.near);
    }

    /// Has walls that face one way count as one between them. The shares change smoothly, or the liquid would never rest.
    fn share_out(&mut self, spacing: f32) {
        for index in 0..self.touches.len() {
            let own = self.touches[index];
            let rivalry = |other: &Touch| {
                let lead = (1.0 + (own.height - other.height) / (BLEND * spacing)).greater(0.0);
                let alike = own.plane.normal.dot(other.plane.normal).greater(0.0);
                (alike * lead) * (alike * lead)
            };
            if own.share > 0.0 {
                self.touches[index].share =
                    1.0 / self.touches.iter().filter(|it| it.share > 0.0).map(rivalry).sum::<f32>().greater(1.0);
            }
        }
    }
}

impl Tile {
    /// The contacts are to last for `lasting` substeps, unless something speeds up.
    pub fn find_walls(&mut self, walls: &[Wall], obstacles: &[Obstacle], movers: &[Mover], law: &Law, lasting: f32) {
        let mut search = std::mem::take(&mut self.search);
        let bounds = |tile: &Self, slots: Range<usize>| {
            let first = tile.position(slots.start);
            let corners = slots
                .map(|slot| tile.position(slot))
                .fold([first; 2], |[low, high], at| [low.lesser(at), high.greater(at)]);
            bounds_of(corners.map(Vec3::widen))
        };
        // What speeds up is still found before it has gone a stride, which is less than this.
        let (least, stride) = ((STRIDE + 2.0 * GUARD) * law.spacing, STRIDE * law.spacing);
        let range_at = |pace: f32| least.greater(REACH * law.spacing + (pace * lasting).lesser(stride));
        let walls_pace = movers.iter().map(Mover::fastest).fold(0.0, Real::greater);
        let range = range_at(self.fastest + walls_pace);
        let all = grown(&bounds(self, 0..self.len), range.into());
        search.walls.clear();
        search.walls.extend((0..walls.len()).filter(|&wall| overlap(&walls[wall].bounds, &all)));
        self.contacts.clear();
        for cell in 0..if search.walls.is_empty() { 0 } else { search.cells.len() } {
            let slots = search.cells[cell].clone();
            search.look(bounds(self, slots.clone()), range, walls, obstacles);
            if search.near.is_empty() {
                continue;
            }
            for slot in slots {
                let (at, block) = (self.position(slot), &self.blocks[slot / BLOCK]);
                let (stuff, pace) = (&law.stuffs[self.names[slot].0 as usize], block.pace.get(slot % BLOCK));
                search.touches.clear();
                for (near, Near { wall, piece, bound }) in search.near.iter().enumerate() {
                    if bound.height(at) < range && stuff.meets(obstacles[*wall].layers, obstacles[*wall].mask) {
                        let (plane, mover) = (piece.plane_at(at), walls[*wall].mover);
                        let (height, closing) =
                            (plane.height(at), movers[mover as usize].fastest() - plane.normal.dot(pace));
                        if height < range_at(closing) {
                            search.touches.push(Touch { near, mover, plane, height, share: 1.0 });
                        }
                    }
                }
                if search.touches.len() > 1 {
                    search.sift(at, law.spacing);
                    search.share_out(law.spacing);
                }
                self.contacts.extend(search.touches.iter().map(
                    |&Touch { mover, plane: Plane { normal, .. }, height, share, .. }| {
                        let centre: Vector = movers[mover as usize].frame().translation.vector;
                        let start = block.start.get(slot % BLOCK) - Vec3::narrow(&centre);
                        let base = height - normal.dot(block.moved.get(slot % BLOCK));
                        let mut contact = Contact::new(slot, mover, normal, start, base, share);
                        contact.follow(block, movers);
                        contact
                    },
                ));
            }
        }
        self.search = search;
    }
}
