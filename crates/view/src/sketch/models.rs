//! Shapes as models that instances share.

use super::row;
use crate::palette::Colour;
use crate::surface::{SurfaceMesh, narrow};
use heft3d::geometry::ShapeView;
use heft3d::{Shape, Vector};
use std::collections::BTreeMap;

/// The steps in a whole turn of a curved shape, and of one that is drawn by the thousand.
const DETAIL: [u32; 2] = [24, 8];

#[derive(Clone, Copy, PartialEq)]
pub enum Marking {
    None,
    Edges,
    Band,
    Grid,
}

/// How one shape is shown.
#[derive(Clone, Copy)]
pub struct Look {
    pub position: [f32; 3],
    pub rotation: heft3d::Rotation,
    pub colour: Colour,
    pub marking: Marking,
    /// The first of its spots, and their count.
    pub spots: [f32; 2],
    pub is_clear: bool,
    pub is_coarse: bool,
}

#[derive(Debug)]
struct Model {
    number: u32,
    surface: SurfaceMesh,
    /// By their finish.
    instances: [Vec<[f32; 16]>; 3],
}

#[derive(Debug, Default)]
pub struct Models {
    /// By the shape's hash and whether it is coarse.
    known: BTreeMap<(u64, bool), Model>,
    made: u32,
    pub batches: Vec<[u32; 4]>,
    pub instances: Vec<[f32; 16]>,
}

impl Models {
    pub fn begin(&mut self) {
        self.known.values_mut().flat_map(|model| &mut model.instances).for_each(Vec::clear);
    }

    /// A plane is drawn `reach` each way.
    pub fn add(&mut self, shape: &Shape, reach: f64, look: &Look) {
        let (unit, scale) = match shape.view() {
            ShapeView::Cuboid { size } => (&Shape::cube(1.0), size),
            ShapeView::Sphere { radius } => (&Shape::sphere(1.0), Vector::repeat(radius)),
            ShapeView::Cylinder { height, radii: [radius, top] } if radius == top => {
                (&Shape::cylinder(2.0, 1.0), Vector::new(radius, 0.5 * height, radius))
            }
            ShapeView::Plane => (shape, Vector::new(reach, 1.0, reach)),
            _ => (shape, Vector::repeat(1.0)),
        };
        self.add_scaled(unit, scale, look);
    }

    pub fn add_scaled(&mut self, shape: &Shape, scale: Vector, look: &Look) {
        let model = self.known.entry((shape.content_hash(), look.is_coarse)).or_insert_with(|| {
            self.made = self.made.wrapping_add(1);
            let mut surface = SurfaceMesh::cut(shape, 1.0, DETAIL[usize::from(look.is_coarse)], true);
            if look.is_coarse && shape.is_round() {
                surface.round_off();
            }
            Model { number: self.made, surface, instances: Default::default() }
        });
        let rotation = look.rotation.coords.cast::<f32>();
        let finish = if look.is_clear { 1 } else { 2 * usize::from(shape.view() == ShapeView::Plane) };
        model.instances[finish].push(row(&[
            &look.position,
            &[look.spots[0]],
            rotation.as_slice(),
            &narrow(scale),
            &[look.spots[1]],
            look.colour.as_slice(),
            &[f32::from(look.marking as u8)],
        ]));
    }

    /// Forgets the models that this frame did not use, and lays the instances out in batches.
    pub fn end(&mut self) {
        self.known.retain(|_, model| model.instances.iter().any(|all| !all.is_empty()));
        self.batches.clear();
        self.instances.clear();
        for model in self.known.values() {
            for (finish, all) in (0..).zip(&model.instances).filter(|(_, all)| !all.is_empty()) {
                self.batches.push([model.number, self.instances.len() as u32, all.len() as u32, finish]);
                self.instances.extend(all);
            }
        }
    }

    pub fn surface(&self, number: u32) -> Option<&SurfaceMesh> {
        self.known.values().find(|model| model.number == number).map(|model| &model.surface)
    }
}
