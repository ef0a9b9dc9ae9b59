//! A file's animations.

use super::Asset;
use super::document::{Channel, Index};
use super::tree::unique;
use crate::clip::{Interpolation, Property, Skeleton, Track};
use crate::error::Fault;
use crate::{Clip, Scene};
use gltf::json::animation;
use gltf::json::validation::Checked::Valid;
use heft3d::math::nalgebra::Vector4;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub struct Animations<'a> {
    asset: &'a Asset<'a>,
    names: Vec<String>,
    /// By node, each channel that moves it, with its animation.
    channels: BTreeMap<usize, Vec<(usize, &'a Channel, Property)>>,
    /// By accessor.
    times: BTreeMap<usize, Arc<[f64]>>,
}

fn moves(channel: &Channel) -> Option<(usize, Property)> {
    let property = match channel.target.path.as_str() {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        _ => return None,
    };
    Some((channel.target.node?.0, property))
}

impl<'a> Animations<'a> {
    pub fn new(asset: &'a Asset<'a>) -> Self {
        let (all, mut channels) = (&asset.document.animations, BTreeMap::<_, Vec<_>>::new());
        for (index, animation) in all.iter().enumerate() {
            for (channel, (node, property)) in animation.channels.iter().filter_map(|it| Some((it, moves(it)?))) {
                channels.entry(node).or_default().push((index, channel, property));
            }
        }
        Self { asset, names: unique("animation", all.iter().map(|it| &*it.name)), channels, times: BTreeMap::new() }
    }

    /// Those that move a skeleton. `seats` has the place in it of each of its nodes.
    pub fn clips(&mut self, skeleton: &Arc<Skeleton>, seats: &BTreeMap<usize, usize>) -> Result<Vec<Clip>, Fault> {
        let mut tracks: BTreeMap<usize, Vec<Track>> = BTreeMap::new();
        for (node, &seat) in seats {
            for (index, channel, property) in self.channels.get(node).cloned().unwrap_or_default() {
                let track = self.track(index, channel.sampler, property, seat);
                tracks.entry(index).or_default().push(track.map_err(|fault| Fault::at(&self.names[index], fault))?);
            }
        }
        let clip =
            |(index, tracks): (usize, _)| Clip { name: self.names[index].clone(), skeleton: skeleton.clone(), tracks };
        Ok(tracks.into_iter().map(clip).collect())
    }

    fn track(&mut self, animation: usize, sampler: Index, property: Property, node: usize) -> Result<Track, Fault> {
        let (buffers, sampler) =
            (&self.asset.buffers, sampler.of(&self.asset.document.animations[animation].samplers, "sampler")?);
        let times = match self.times.get(&sampler.input.value()) {
            Some(times) => Arc::clone(times),
            None => buffers.read::<1>(sampler.input)?.into_flattened().into(),
        };
        self.times.insert(sampler.input.value(), Arc::clone(&times));
        let values: Arc<[Vector4<f64>]> = match property {
            Property::Rotation => buffers.read::<4>(sampler.output)?.into_iter().map(Vector4::from).collect(),
            _ => buffers.read::<3>(sampler.output)?.into_iter().map(|[x, y, z]| Vector4::new(x, y, z, 0.0)).collect(),
        };
        let (interpolation, each) = match sampler.interpolation {
            Valid(animation::Interpolation::Step) => (Interpolation::Step, 1),
            Valid(animation::Interpolation::Linear) => (Interpolation::Linear, 1),
            Valid(animation::Interpolation::CubicSpline) => (Interpolation::Cubic, 3),
            _ => return Err(Fault::new("a sampler's interpolation is none of glTF's")),
        };
        if times.is_empty() || values.len() != each * times.len() || !times.is_sorted() {
            return Err(Fault::new("a sampler must have times that rise, and a value for each"));
        }
        Ok(Track { node, property, interpolation, times, values })
    }
}

/// Warns of each body and collider that an animation would move.
pub fn report(Asset { document, tree, .. }: &Asset<'_>, scene: &mut Scene) {
    let channels = document.animations.iter().flat_map(|animation| &animation.channels);
    let mut moved: BTreeSet<usize> = channels.filter_map(moves).map(|(node, _)| node).collect();
    let bodies: BTreeSet<&str> = scene
        .bodies
        .iter()
        .flat_map(|body| body.collider_names.iter().map(String::as_str).chain([body.name()]))
        .collect();
    for &node in &tree.order {
        moved.extend(tree.parents[node].is_some_and(|parent| moved.contains(&parent)).then_some(node));
        if moved.contains(&node) && bodies.contains(&*tree.names[node]) {
            scene.warnings.add(&tree.names[node], "its animation is not played: it starts where the file rests it");
        }
    }
}
