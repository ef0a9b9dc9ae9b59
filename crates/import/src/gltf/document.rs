//! A file's JSON. Its looks are never read, so no fault in them can stop an import.
//!
//! Nodes are not the `gltf` crate's, which keeps their transforms in `f32` and knows no physics.

use super::physics::{NodeExtensions, RootExtensions};
use crate::error::Fault;
use crate::files::unmarked;
use crate::limits::MAX_ITEMS;
use gltf::json;
use serde::Deserialize;
use std::borrow::Cow;

/// The bytes of a GLB's header.
const HEADER: usize = 12;

/// A place in one of the document's lists. The format lets it be written as `2.0`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "f64")]
pub struct Index(pub usize);

impl TryFrom<f64> for Index {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        let index = number as u32;
        if f64::from(index) == number { Ok(Self(index as usize)) } else { Err(format!("{number} is not an index")) }
    }
}

impl<T> From<json::Index<T>> for Index {
    fn from(index: json::Index<T>) -> Self {
        Self(index.value())
    }
}

impl Index {
    /// The item, in a list of this `kind`.
    pub fn of<'a, T>(self, list: &'a [T], kind: &str) -> Result<&'a T, Fault> {
        list.get(self.0)
            .ok_or_else(|| Fault::new(format_args!("there is no {kind} {}: the file has {}", self.0, list.len())))
    }
}

/// An index that may be absent, which Godot writes as −1.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Slot(pub Option<Index>);

impl TryFrom<f64> for Slot {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        (number != -1.0).then(|| number.try_into()).transpose().map(Self)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    asset: Option<Version>,
    pub extensions_used: Vec<String>,
    pub extensions_required: Vec<String>,
    pub extensions: RootExtensions,
    pub scene: Option<Index>,
    pub scenes: Vec<Roots>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<json::Mesh>,
    pub skins: Vec<json::Skin>,
    pub animations: Vec<Animation>,
    pub accessors: Vec<json::Accessor>,
    pub buffer_views: Vec<json::buffer::View>,
    pub buffers: Vec<json::Buffer>,
}

#[derive(Deserialize)]
struct Version {
    version: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Roots {
    pub nodes: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: String,
    pub children: Vec<Index>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: [f64; 3],
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub mesh: Option<Index>,
    pub skin: Option<Index>,
    pub weights: Option<Vec<f32>>,
    pub extensions: Option<Box<NodeExtensions>>,
}

#[derive(Deserialize)]
pub struct Animation {
    #[serde(default)]
    pub name: String,
    pub channels: Vec<Channel>,
    pub samplers: Vec<json::animation::Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: Index,
    pub target: Target,
}

#[derive(Deserialize)]
pub struct Target {
    pub node: Option<Index>,
    pub path: String,
}

/// The buffer that a GLB holds.
pub type Chunk<'a> = Option<Cow<'a, [u8]>>;

impl Document {
    pub fn parse(bytes: &[u8]) -> Result<(Self, Chunk<'_>), Fault> {
        let (text, chunk) = if bytes.starts_with(b"glTF") { unpack(bytes)? } else { (bytes.into(), None) };
        let text = unmarked(&text);
        if text.trim_ascii_start().first() != Some(&b'{') {
            return Err(Fault::new("it is not glTF, which is a JSON object in UTF-8 or starts with \"glTF\""));
        }
        let mut parser = serde_json::Deserializer::from_slice(text);
        let document: Self =
            serde_path_to_error::deserialize(&mut parser).map_err(|cause| match cause.inner().is_eof() {
                true => Fault::at("it is cut short", cause.inner()),
                false => Fault::new(cause),
            })?;
        parser.end().map_err(Fault::new)?;
        Fault::check_count("nodes", document.nodes.len(), MAX_ITEMS)?;
        match &document.asset {
            Some(Version { version }) if version.starts_with("2.") => Ok((document, chunk)),
            _ => Err(Fault::new("it is not glTF 2: asset.version must be \"2.0\"")),
        }
    }
}

fn unpack(bytes: &[u8]) -> Result<(Cow<'_, [u8]>, Chunk<'_>), Fault> {
    let stated = bytes.first_chunk::<HEADER>().map(|&[.., a, b, c, d]| u32::from_le_bytes([a, b, c, d]) as usize);
    // The parser takes a length that is shorter than the header on trust.
    let whole = stated.filter(|&length| length >= HEADER).and_then(|length| bytes.get(..length));
    let whole = whole.ok_or_else(|| Fault::new("it is cut short of the length that its header states"))?;
    let glb = gltf::Glb::from_slice(whole).map_err(|cause| Fault::at("it is a damaged GLB", cause))?;
    Ok((glb.json, glb.bin))
}
