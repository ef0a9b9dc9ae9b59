//! The parts of a glTF file, as they are gathered.

use heft3d_view::internal::palette::Colour;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{self, Write};

// The format's numbers for two types of component, and for two uses of a buffer.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;

/// When something is there: from a time, unless from the start, until one, unless until the end.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Span {
    pub from: Option<f32>,
    pub until: Option<f32>,
}

impl Span {
    /// Of what is first seen at this time.
    pub fn starting(time: f32) -> Self {
        Self { from: (time > 0.0).then_some(time), until: None }
    }
}

fn text(item: &impl Serialize) -> Box<RawValue> {
    to_raw_value(item).expect("all keys are strings")
}

#[derive(Default)]
pub struct Glb {
    bytes: Vec<u8>,
    /// By their names in the file. As text, an item takes a tenth of the memory.
    lists: BTreeMap<&'static str, Vec<Box<RawValue>>>,
    text_bytes: usize,
    /// The material of each colour.
    materials: BTreeMap<[u32; 3], usize>,
    /// The accessor of each list of times.
    times: BTreeMap<Vec<u32>, usize>,
}

impl Glb {
    pub fn size(&self) -> usize {
        self.bytes.len() + self.text_bytes
    }

    /// Gives its index.
    pub fn push(&mut self, list: &'static str, item: Value) -> usize {
        let (list, item) = (self.lists.entry(list).or_default(), text(&item));
        self.text_bytes += item.get().len();
        list.push(item);
        list.len() - 1
    }

    fn accessor(&mut self, words: impl Iterator<Item = u32>, target: Option<u32>, mut accessor: Value) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start });
        target.into_iter().for_each(|target| view["target"] = target.into());
        accessor["bufferView"] = self.push("bufferViews", view).into();
        self.push("accessors", accessor)
    }

    /// Items of `width` numbers. Vertices and times must state their bounds.
    fn floats(&mut self, numbers: &[f32], width: usize, target: Option<u32>, bounded: bool) -> usize {
        let kind = if width == 1 { "SCALAR".into() } else { format!("VEC{width}") };
        let mut accessor = json!({ "componentType": FLOAT, "type": kind, "count": numbers.len() / width });
        if bounded {
            let parts = |part: usize| numbers.iter().skip(part).step_by(width).copied();
            accessor["min"] = (0..width).filter_map(|part| parts(part).min_by(f32::total_cmp)).collect();
            accessor["max"] = (0..width).filter_map(|part| parts(part).max_by(f32::total_cmp)).collect();
        }
        self.accessor(numbers.iter().map(|number| number.to_bits()), target, accessor)
    }

    /// The attributes of a primitive or of a morph target. There may be no normals.
    pub fn attributes(&mut self, positions: &[[f32; 3]], normals: &[[f32; 3]]) -> Value {
        let mut attributes = json!({ "POSITION": self.floats(positions.as_flattened(), 3, Some(VERTICES), true) });
        if !normals.is_empty() {
            attributes["NORMAL"] = self.floats(normals.as_flattened(), 3, Some(VERTICES), false).into();
        }
        attributes
    }

    /// One with no material yet.
    pub fn primitive(&mut self, attributes: Value, triangles: &[[u32; 3]]) -> Value {
        let accessor = json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": 3 * triangles.len() });
        let indices = self.accessor(triangles.as_flattened().iter().copied(), Some(INDICES), accessor);
        json!({ "attributes": attributes, "indices": indices })
    }

    pub fn mesh(&mut self, mut primitive: Value, colour: Colour) -> usize {
        let (key, [red, green, blue]) = (colour.map(f32::to_bits).into(), colour.into());
        let material = self.materials.get(&key).copied().unwrap_or_else(|| {
            let look =
                json!({ "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0, "roughnessFactor": 0.7 });
            self.push("materials", json!({ "pbrMetallicRoughness": look, "doubleSided": true }))
        });
        self.materials.insert(key, material);
        primitive["material"] = material.into();
        self.push("meshes", json!({ "primitives": [primitive] }))
    }

    /// Adds a node that is there for a span, and is in the scene itself unless it is to be a child.
    pub fn node(&mut self, mut node: Value, span: Span, is_root: bool) -> usize {
        if span.from.is_some() {
            node["scale"] = json!([0, 0, 0]);
        }
        let index = self.push("nodes", node);
        if span != Span::default() {
            let keys = [(span.from.and(Some(0.0)), 0.0), (span.from.or(Some(0.0)), 1.0), (span.until, 0.0)];
            let (times, scales): (Vec<f32>, Vec<[f32; 3]>) =
                keys.into_iter().filter_map(|(time, scale)| Some((time?, [scale; 3]))).unzip();
            self.animate(index, "scale", &times, scales.as_flattened());
        }
        if is_root {
            self.push("roots", index.into());
        }
        index
    }

    /// Has a property of a node go through some values.
    pub fn animate(&mut self, node: usize, path: &str, times: &[f32], values: &[f32]) {
        let key: Vec<u32> = times.iter().map(|time| time.to_bits()).collect();
        let input = self.times.get(&key).copied().unwrap_or_else(|| self.floats(times, 1, None, true));
        self.times.insert(key, input);
        let output = self.floats(values, if path == "weights" { 1 } else { values.len() / times.len() }, None, false);
        let interpolation = if path == "scale" { "STEP" } else { "LINEAR" };
        let sampler =
            self.push("samplers", json!({ "input": input, "output": output, "interpolation": interpolation }));
        self.push("channels", json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
    }

    /// The format allows no empty list.
    pub fn write(mut self, out: impl Write) -> io::Result<()> {
        if let Some((channels, samplers)) = self.lists.remove("channels").zip(self.lists.remove("samplers")) {
            let run = [("name", text(&"run")), ("channels", text(&channels)), ("samplers", text(&samplers))];
            self.lists.insert("animations", vec![text(&BTreeMap::from(run))]);
        }
        let scene = self.lists.remove("roots").map_or(json!({}), |roots| json!({ "nodes": roots }));
        self.push("scenes", scene);
        if !self.bytes.is_empty() {
            self.push("buffers", json!({ "byteLength": self.bytes.len() }));
        }
        let asset = json!({ "version": "2.0", "generator": concat!("heft3d ", env!("CARGO_PKG_VERSION")) });
        let lists = self.lists.into_iter().map(|(name, list)| (name, text(&list)));
        let root: BTreeMap<_, _> = lists.chain([("scene", text(&0)), ("asset", text(&asset))]).collect();
        // The writer works out the length.
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let bin = (!self.bytes.is_empty()).then_some(self.bytes.into());
        gltf::Glb { header, json: serde_json::to_vec(&root)?.into(), bin }.to_writer(out).map_err(io::Error::other)
    }
}
