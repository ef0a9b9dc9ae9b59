//! Meshes, and the solids that stand for them.

use crate::error::Fault;
use crate::frame::{Frame, ROUNDING};
use crate::limits::MAX_MESH_ITEMS;
use crate::solid::Solid;
use heft3d::geometry::ShapeError;
use heft3d::math::lanes::Real;
use heft3d::math::{Matrix, pose};
use heft3d::{Rotation, Shape, Vector};
use std::collections::btree_map::{BTreeMap, Entry};

#[derive(Clone, Default)]
pub struct Mesh {
    pub points: Vec<Vector>,
    pub triangles: Vec<[u32; 3]>,
}

/// What a mesh asks to collide as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Triangles,
    Hull,
    Parts,
    Box,
    Ball,
}

impl Mesh {
    pub fn size(&self) -> usize {
        self.points.len() + self.triangles.len()
    }

    pub fn append(&mut self, other: &Self, frame: &Frame) {
        let first = self.points.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|corner| first + corner)));
        self.points.extend(other.points.iter().map(|point| frame.point(point)));
    }

    fn solid(&self, fit: Fit, dynamic: bool, mut warn: impl FnMut(String)) -> Result<Solid, ShapeError> {
        let (points, [low, high]) = (&self.points, bounds(&self.points).ok_or(ShapeError::EmptyMesh)?);
        let surface = || Shape::mesh(points, &self.triangles).and_then(Solid::new);
        let centre = (low + high) * 0.5;
        let centred = |shape: Shape| Ok(Solid::new(shape)?.moved(pose(centre, Rotation::identity())));
        match fit {
            Fit::Box => centred(Shape::cuboid((high - low).map(|side| side.greater(Shape::MIN_SIZE)))),
            Fit::Ball => centred(Shape::sphere(points.iter().map(|it| (it - centre).norm()).fold(0.0, Real::greater))),
            Fit::Triangles if !dynamic => surface(),
            Fit::Triangles => {
                warn("a mesh on a dynamic body collides as its convex hull".into());
                self.solid(Fit::Hull, dynamic, warn)
            }
            Fit::Parts => surface().and_then(|mesh| Solid::decomposed(&mesh.shape)).or_else(|cause| {
                let (fit, name) = if dynamic { (Fit::Hull, "convex hull") } else { (Fit::Triangles, "own triangles") };
                warn(format!("the mesh collides as its {name}, since it cannot be decomposed: {cause}"));
                self.solid(fit, dynamic, warn)
            }),
            Fit::Hull => match Shape::hull(points) {
                Err(ShapeError::FlatHull | ShapeError::TooFewPoints(_)) if dynamic || self.triangles.is_empty() => {
                    let (plate, thickness) = Solid::plate(points)?;
                    warn(format!("the mesh is flat, so its hull is made {:.1} mm thick", thickness * 1e3));
                    Ok(plate)
                }
                Err(ShapeError::FlatHull | ShapeError::TooFewPoints(_)) => surface(),
                hull => hull.and_then(Solid::new),
            },
        }
    }
}

/// The lowest and the highest corner of the box round some points.
pub fn bounds<'a>(points: impl IntoIterator<Item = &'a Vector>) -> Option<[Vector; 2]> {
    let grow = |[low, high]: [Vector; 2], [point, _]: [Vector; 2]| {
        [low.zip_map(&point, Real::lesser), high.zip_map(&point, Real::greater)]
    };
    points.into_iter().map(|&point| [point; 2]).reduce(grow)
}

/// One use of a mesh.
pub struct Request {
    /// Any name that only this mesh has.
    pub source: String,
    pub stretch: Matrix,
    pub fit: Fit,
    /// Whether it needs volume.
    pub dynamic: bool,
}

/// With its warnings.
type Made = (Option<Solid>, Vec<String>);

/// The solids made so far, so that instances share theirs.
#[derive(Default)]
pub struct Solids {
    made: BTreeMap<(String, [u32; 9], Fit, bool), Made>,
    /// The points and triangles that they were made of.
    size: usize,
}

impl Solids {
    /// `None` comes with a warning.
    pub fn get(
        &mut self,
        Request { source, stretch, fit, dynamic }: Request,
        load: impl FnOnce() -> Result<Mesh, Fault>,
        mut warn: impl FnMut(&str),
    ) -> Result<Option<Solid>, Fault> {
        // Instances that are turned differently have the same stretch but for rounding.
        let rounded = |i: usize| match stretch[i].abs() < ROUNDING * stretch.column(i / 3).norm() {
            true => 0,
            false => ((stretch[i] as f32).to_bits() + 8) >> 4,
        };
        let (solid, warnings) = match self.made.entry((source, std::array::from_fn(rounded), fit, dynamic)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let (mut mesh, mut warnings) = (load()?, Vec::new());
                self.size += mesh.size();
                check_size(self.size)?;
                mesh.points.iter_mut().for_each(|point| *point = stretch * *point);
                if let Some(index) = mesh.points.iter().position(|point| !point.iter().all(|entry| entry.is_finite())) {
                    return Err(Fault::new(format_args!("point {index} is not finite")));
                }
                let solid = match mesh.solid(fit, dynamic, |text| warnings.push(text)) {
                    Err(ShapeError::EmptyMesh) => {
                        warnings = vec!["the mesh has no triangle with an area, so it is left out".into()];
                        None
                    }
                    solid => Some(solid.map_err(Fault::new)?),
                };
                place.insert((solid, warnings))
            }
        };
        warnings.iter().for_each(|text| warn(text));
        Ok(solid.clone())
    }
}

pub fn check_size(size: usize) -> Result<(), Fault> {
    Fault::check_count("points and triangles in its meshes", size, MAX_MESH_ITEMS)
}
