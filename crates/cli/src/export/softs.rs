//! Soft bodies, as meshes with a morph target for each key.

use super::glb::{Glb, Span};
use crate::report::label;
use heft3d::{SoftId, World};
use heft3d_view::SurfaceMesh;
use heft3d_view::internal::palette::{self, Colour};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A mesh has at most this many targets, and the next then takes over. A renderer keeps them in the layers of a
/// texture, of which it may have only 256, and each key has a weight for all of them.
const MOST_TARGETS: usize = 200;

/// A stretch of the run in which a soft body keeps its triangles.
struct Take {
    name: String,
    colour: Colour,
    span: Span,
    first: SurfaceMesh,
    last: SurfaceMesh,
    targets: Vec<Value>,
    /// Each with its target, counted from one, or zero for the first surface.
    keys: Vec<(f32, usize)>,
}

impl Take {
    fn add(&mut self, surface: SurfaceMesh, time: f32, file: &mut Glb) {
        if surface != self.last {
            let shifts = |to: &[[f32; 3]], from: &[[f32; 3]]| -> Vec<[f32; 3]> {
                to.iter().zip(from).map(|(to, from)| std::array::from_fn(|axis| to[axis] - from[axis])).collect()
            };
            let (positions, normals) =
                (shifts(&surface.positions, &self.first.positions), shifts(&surface.normals, &self.first.normals));
            self.targets.push(file.attributes(&positions, &normals));
            self.last = surface;
        } else if let [.., (_, before), (_, last)] = self.keys[..]
            && before == last
        {
            self.keys.pop();
        }
        self.keys.push((time, self.targets.len()));
    }

    fn end(self, until: Option<f32>, file: &mut Glb) {
        let (attributes, count) = (file.attributes(&self.first.positions, &self.first.normals), self.targets.len());
        let mut primitive = file.primitive(attributes, &self.first.triangles);
        if count > 0 {
            primitive["targets"] = self.targets.into();
        }
        let node = json!({ "name": self.name, "mesh": file.mesh(primitive, self.colour) });
        let node = file.node(node, Span { until, ..self.span }, true);
        if count > 0 {
            let times: Vec<f32> = self.keys.iter().map(|&(time, _)| time).collect();
            let weights =
                self.keys.iter().flat_map(|&(_, shown)| (1..=count).map(move |target| f32::from(target == shown)));
            file.animate(node, "weights", &times, &weights.collect::<Vec<f32>>());
        }
    }
}

#[derive(Default)]
pub struct Softs(BTreeMap<SoftId, Take>);

impl Softs {
    pub fn watch(&mut self, world: &World, time: f32, file: &mut Glb) {
        let mut before = std::mem::take(&mut self.0);
        for soft in world.softs() {
            let surface = SurfaceMesh::of_soft(&soft);
            let fits = |take: &Take| {
                (&take.first.triangles, take.first.positions.len()) == (&surface.triangles, surface.positions.len())
            };
            if let Some(mut take) = before.remove(&soft.id()) {
                if fits(&take) {
                    take.add(surface.clone(), time, file);
                    if take.targets.len() < MOST_TARGETS {
                        self.0.insert(soft.id(), take);
                        continue;
                    }
                }
                take.end(Some(time), file);
            }
            if !surface.triangles.is_empty() {
                let name = label(soft.name(), soft.id()).into_owned();
                let (colour, span, keys) = (palette::of_waking_soft(&soft), Span::starting(time), vec![(time, 0)]);
                self.0.insert(
                    soft.id(),
                    Take { name, colour, span, first: surface.clone(), last: surface, targets: Vec::new(), keys },
                );
            }
        }
        before.into_values().for_each(|take| take.end(Some(time), file));
    }

    pub fn finish(self, file: &mut Glb) {
        self.0.into_values().for_each(|take| take.end(None, file));
    }
}
