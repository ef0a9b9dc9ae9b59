//! Bodies and wheels, as nodes that move.

use super::glb::{Glb, Span};
use crate::report::label;
use heft3d::geometry::ShapeView;
use heft3d::math::lanes::Real;
use heft3d::{BodyId, Pose, Shape, World};
use heft3d_view::SurfaceMesh;
use heft3d_view::internal::figure;
use heft3d_view::internal::palette::{self, Colour};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A plane is drawn this many times as far as anything goes from the origin, and at least this many metres.
const PLANE_REACH: (f64, f64) = (2.0, 10.0);

/// A translation and a rotation.
type Key = [f32; 7];

fn key(pose: &Pose) -> Key {
    let ([x, y, z], [i, j, k, w]) = (pose.translation.vector.into(), pose.rotation.coords.into());
    [x, y, z, i, j, k, w].map(|number: f64| number as f32)
}

fn placed(name: &str, key: &Key) -> Value {
    json!({ "name": name, "translation": key[..3], "rotation": key[3..] })
}

/// What a shape on a body is known by: its content, and its pose and colour as bits.
type Look = (u64, [u32; 7], [u32; 3]);

fn look(shape: &Shape, pose: &Pose, colour: Colour) -> Look {
    (shape.content_hash(), key(pose).map(f32::to_bits), colour.map(f32::to_bits).into())
}

struct Mover {
    name: String,
    times: Vec<f32>,
    keys: Vec<Key>,
    span: Span,
    /// The last time at which it was there.
    seen: f32,
    /// Its shapes now, and those that it no longer has.
    parts: BTreeMap<Look, Span>,
    former: Vec<(Look, Span)>,
}

#[derive(Default)]
pub struct Bodies {
    /// By body, and by wheel if it is one.
    present: BTreeMap<(BodyId, Option<usize>), Mover>,
    gone: Vec<Mover>,
    /// By content. A plane has none until the run shows how large it must be.
    primitives: BTreeMap<u64, Option<Value>>,
    keys: usize,
    reach: f64,
}

impl Bodies {
    /// The bytes that their keys will take.
    pub fn size(&self) -> usize {
        self.keys * (size_of::<Key>() + size_of::<f32>())
    }

    pub fn watch(&mut self, world: &World, time: f32, file: &mut Glb) {
        for body in world.bodies().filter(|body| body.is_enabled()) {
            let name = || label(body.name(), body.id()).into_owned();
            let (colour, solid) =
                (palette::of_waking_body(&body, body.id()), body.colliders().filter(|it| !it.desc().sensor));
            let parts = solid.map(|it| (it.desc().shape.clone(), it.desc().pose, colour));
            self.note((body.id(), None), name, &body.pose(), parts, time, file);
        }
        for vehicle in world.vehicles().filter(|it| it.chassis().is_enabled()) {
            for (index, wheel) in vehicle.wheels().enumerate() {
                let ((pose, parts), name) = (figure::wheel(wheel), || format!("{:?} wheel {index}", vehicle.id()));
                let parts = parts.into_iter().map(|(shape, colour)| (shape, Pose::identity(), colour));
                self.note((vehicle.chassis().id(), Some(index)), name, &pose, parts, time, file);
            }
        }
        for (_, mut mover) in self.present.extract_if(.., |_, mover| mover.seen < time) {
            mover.span.until = Some(time);
            self.gone.push(mover);
        }
    }

    fn note(
        &mut self,
        id: (BodyId, Option<usize>),
        name: impl FnOnce() -> String,
        pose: &Pose,
        parts: impl Iterator<Item = (Shape, Pose, Colour)>,
        time: f32,
        file: &mut Glb,
    ) {
        let mover = self.present.entry(id).or_insert_with(|| {
            let (times, keys, parts, former) = Default::default();
            Mover { name: name(), times, keys, span: Span::starting(time), seen: time, parts, former }
        });
        // A stay needs a key only at each end.
        if mover.keys.ends_with(&[key(pose); 2]) {
            mover.times.pop();
        } else {
            mover.keys.push(key(pose));
            self.keys += 1;
        }
        mover.times.push(time);
        mover.seen = time;
        self.reach = pose.translation.vector.xz().norm().greater(self.reach);

        let mut lost = std::mem::take(&mut mover.parts);
        for (shape, pose, colour) in parts {
            let look = look(&shape, &pose, colour);
            let new = if mover.keys.len() == 1 { Span::default() } else { Span::starting(time) };
            mover.parts.entry(look).or_insert(lost.remove(&look).unwrap_or(new));
            if !matches!(shape.view(), ShapeView::Plane) {
                self.primitives.entry(look.0).or_insert_with(|| primitive(&shape, 0.0, file));
            }
        }
        mover.former.extend(lost.into_iter().map(|(look, span)| (look, Span { until: Some(time), ..span })));
    }

    pub fn finish(mut self, file: &mut Glb) {
        let (mut meshes, reach) = (BTreeMap::new(), (PLANE_REACH.0 * self.reach).greater(PLANE_REACH.1));
        let mut mesh = |(shape, _, colour): Look, file: &mut Glb| {
            let primitive =
                self.primitives.entry(shape).or_insert_with(|| primitive(&Shape::plane(), reach, file)).as_ref()?;
            let made = || file.mesh(primitive.clone(), Colour::from(colour.map(f32::from_bits)));
            Some(*meshes.entry((shape, colour)).or_insert_with(made))
        };
        for Mover { name, times, keys, span, parts, former, .. } in self.present.into_values().chain(self.gone) {
            let mut node = placed(&name, &keys[0]);
            let parts = parts.into_iter().chain(former);
            let parts: Vec<_> =
                parts.filter_map(|(look, span)| Some((mesh(look, file)?, look.1.map(f32::from_bits), span))).collect();
            match parts[..] {
                [] => {}
                [(mesh, place, span)] if place == key(&Pose::identity()) && span == Span::default() => {
                    node["mesh"] = mesh.into()
                }
                _ => {
                    let child = |(index, (mesh, place, span)): (usize, (usize, Key, Span))| {
                        let mut part = placed(&format!("{name} shape {index}"), &place);
                        part["mesh"] = mesh.into();
                        file.node(part, span, false)
                    };
                    node["children"] = parts.into_iter().enumerate().map(child).collect();
                }
            }
            let node = file.node(node, span, true);
            for (path, numbers) in [("translation", 0..3), ("rotation", 3..7)] {
                if keys.iter().any(|key| key[numbers.clone()] != keys[0][numbers.clone()]) {
                    let values: Vec<f32> = keys.iter().flat_map(|key| &key[numbers.clone()]).copied().collect();
                    file.animate(node, path, &times, &values);
                }
            }
        }
    }
}

/// `None` if it has nothing to show, as a height field that is all holes.
fn primitive(shape: &Shape, reach: f64, file: &mut Glb) -> Option<Value> {
    let SurfaceMesh { positions, normals, triangles, .. } = SurfaceMesh::of_shape(shape, reach);
    let attributes = (!triangles.is_empty()).then(|| file.attributes(&positions, &normals))?;
    Some(file.primitive(attributes, &triangles))
}
