//! A skinned figure, and how it is made into a ragdoll.

use crate::Clip;
use crate::error::Fault;
use crate::mesh::bounds;
use heft3d::math::lanes::Real;
use heft3d::math::portable;
use heft3d::ragdoll::limits::MAX_LIMBS;
use heft3d::ragdoll::{Bone, BoneJoint};
use heft3d::{Pose, RagdollDesc, Vector};

/// A bone is a limb if its flesh spans this share of the whole figure. Fingers and eyelids do not.
const LIMB_SIZE: f64 = 0.07;
/// A capsule needs this many vertices.
const LEAST_VERTICES: usize = 4;
/// Bones with these words in their names only spread a twist along a limb.
const HELPERS: [&str; 2] = ["twist", "roll"];
/// The poses that are looked at to find the ranges of joints, over all its clips.
const SAMPLES: usize = 256;
/// A joint goes this much farther than any clip takes it, and no farther than this in all, in radians.
const MARGIN: f64 = 0.1;
const WIDEST: f64 = 2.5;

/// A skinned figure: a ragdoll that is fitted to its mesh, and the animations that can drive that.
#[derive(Clone, Debug)]
pub struct Figure {
    name: String,
    ragdoll: RagdollDesc,
    clips: Vec<Clip>,
}

/// Each vertex of a figure as it stands in the scene, and the bone that pulls hardest on it.
#[derive(Default)]
pub(crate) struct Skin {
    pub vertices: Vec<Vector>,
    pub owners: Vec<u32>,
}

impl Figure {
    /// `bones` are parents first, and at rest in the scene. `None` if it has too few vertices for a limb.
    pub(crate) fn fit(mut bones: Vec<Bone>, mut skin: Skin, clips: Vec<Clip>) -> Result<Option<Self>, Fault> {
        let Some([low, high]) = bounds(&skin.vertices) else { return Ok(None) };
        let mut least = LIMB_SIZE * (high - low).norm();
        let mut limbs = choose_limbs(&bones, &skin, least);
        while limbs.iter().filter(|&&is_limb| is_limb).count() >= MAX_LIMBS {
            least = (1.5 * least).greater(f64::MIN_POSITIVE);
            limbs = choose_limbs(&bones, &skin, least);
        }
        let Some(root) = give_one_root(&mut bones, &mut limbs) else { return Ok(None) };
        // A ragdoll is described near its own origin, wherever it stands.
        let origin = bones[root].rest.translation.vector;
        skin.vertices.iter_mut().for_each(|vertex| *vertex -= origin);
        for (bone, is_limb) in bones.iter_mut().zip(limbs) {
            bone.rest.translation.vector -= origin;
            bone.joint = bone.joint.filter(|_| is_limb);
        }
        let name = bones[root].name.to_string();
        let fitted = RagdollDesc::new(bones).at(origin).fitted_to(&skin.vertices, &skin.owners);
        let mut ragdoll = fitted.map_err(|cause| Fault::at(&name, cause))?;
        for clip in clips.iter().take(SAMPLES) {
            let (count, duration) = ((SAMPLES / clips.len()).max(1), clip.duration());
            for sample in 0..count {
                widen(&mut ragdoll.bones, &clip.poses(duration * sample as f64 / count as f64, Pose::identity()));
            }
        }
        Ok(Some(Self { name, ragdoll, clips }))
    }

    /// The name of its root limb.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is added to a world, in the scene's frame. Copy and change it for other joints, masses or limbs.
    pub fn ragdoll(&self) -> &RagdollDesc {
        &self.ragdoll
    }

    /// The animations that move it, in the file's order.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }
}

/// By bone, whether its flesh, with that of the bones that ride on it, is at least this long.
fn choose_limbs(bones: &[Bone], skin: &Skin, least: f64) -> Vec<bool> {
    let mut flesh: Vec<(usize, Option<[Vector; 2]>)> = vec![(0, None); bones.len()];
    let add = |(count, extent): &mut (usize, Option<[Vector; 2]>), more: usize, points: &[Vector]| {
        (*count, *extent) = (*count + more, bounds(extent.iter().flatten().chain(points)));
    };
    skin.vertices.iter().zip(&skin.owners).for_each(|(&vertex, &owner)| add(&mut flesh[owner as usize], 1, &[vertex]));
    let mut limbs = vec![false; bones.len()];
    for (index, bone) in bones.iter().enumerate().rev() {
        let (count, Some([low, high])) = flesh[index] else { continue };
        let is_helper = bone.parent.is_some() && is_helper(&bone.name);
        limbs[index] = count >= LEAST_VERTICES && (high - low).norm() >= least && !is_helper;
        if let Some(parent) = bone.parent.filter(|_| !limbs[index]) {
            add(&mut flesh[parent as usize], count, &[low, high]);
        }
    }
    limbs
}

/// A word ends at anything but a letter, and before a capital that follows a small letter.
fn is_helper(name: &str) -> bool {
    let name: Vec<char> = name.chars().collect();
    let mut words =
        name.chunk_by(|a, b| a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()));
    words.any(|word| HELPERS.contains(&String::from_iter(word).to_lowercase().as_str()))
}

/// Gives the limb that all others are to hang from: the bone at which the topmost meet, or else the first of them.
fn give_one_root(bones: &mut [Bone], limbs: &mut [bool]) -> Option<usize> {
    // By bone, the topmost limbs at or below it.
    let (mut tops, mut all) = (vec![0; bones.len()], 0);
    for (index, bone) in bones.iter().enumerate().rev() {
        let own = if limbs[index] { 1 } else { tops[index] };
        tops[index] = own;
        *bone.parent.map_or(&mut all, |parent| &mut tops[parent as usize]) += own;
    }
    let mut under_limb = vec![false; bones.len()];
    for (index, bone) in bones.iter().enumerate() {
        under_limb[index] = bone.parent.is_some_and(|parent| limbs[parent as usize] || under_limb[parent as usize]);
    }
    let first = limbs.iter().position(|&is_limb| is_limb)?;
    let root = (0..bones.len()).rfind(|&bone| !under_limb[bone] && tops[bone] == all).unwrap_or(first);
    if limbs[root] {
        let strays = (0..bones.len()).filter(|&bone| limbs[bone] && !under_limb[bone] && bone != root);
        strays.for_each(|bone| bones[bone].parent = Some(root as u32));
    }
    limbs[root] = true;
    Some(root)
}

/// Opens each limb's cone until it takes in a pose.
fn widen(bones: &mut [Bone], poses: &[Pose]) {
    let mut limb_above: Vec<Option<usize>> = Vec::with_capacity(bones.len());
    for index in 0..bones.len() {
        let parent = bones[index].parent.map(|parent| parent as usize);
        let above = parent.and_then(|parent| bones[parent].joint.map(|_| parent).or(limb_above[parent]));
        limb_above.push(above);
        let Some((above, capsule)) = above.zip(bones[index].capsule) else { continue };
        let moved = |bone: usize| poses[bone].rotation * bones[bone].rest.rotation.inverse();
        let turn = moved(above).inverse() * moved(index);
        let outward = (capsule.ends[0] + capsule.ends[1]) * 0.5 - bones[index].rest.translation.vector;
        let along = outward.try_normalize(1e-6).unwrap_or(Vector::y());
        if let Some(BoneJoint::Cone { swing, twist }) = &mut bones[index].joint {
            let leant = portable::acos(along.dot(&(turn * along)).clamp(-1.0, 1.0));
            let twisted = 2.0 * portable::atan2(along.dot(&turn.imag()).abs(), turn.w.abs());
            (*swing, *twist) = ((leant + MARGIN).within(*swing, WIDEST), (twisted + MARGIN).within(*twist, WIDEST));
        }
    }
}
