//! A collider, as version 1 of the format has it. Its materials are assets, so a file does not depend on the catalogue.

use super::TAG;
use super::convert::Convert;
use super::model::Shared;
use super::values::{PoseV1, SurfaceV1, Triple};
use crate::{ColliderDesc, Material, Shape};
use heft3d_replay::FileError;
use serde::{Deserialize, Serialize};

/// In a file, `S` is the number of an asset.
#[derive(Serialize, Deserialize)]
pub struct ColliderV1<S = u32> {
    pub shape: S,
    pose: PoseV1,
    density: f64,
    surface: SurfaceV1,
    conveyor: Option<Triple>,
    one_way: Option<Triple>,
    layers: u64,
    mask: u64,
    group_index: i32,
    group: Option<String>,
    ask_filter: bool,
    sensor: bool,
    report_contacts: bool,
    hit_threshold: Option<f64>,
    user_data: u64,
    surfaces: Vec<SurfaceV1>,
    /// By id, rising.
    pub materials: Vec<S>,
}

impl<S> ColliderV1<S> {
    pub fn of(desc: &ColliderDesc, mut number: impl FnMut(Shared<'_>) -> S) -> Self {
        let ColliderDesc {
            shape,
            surfaces,
            pose,
            density,
            surface,
            conveyor,
            one_way,
            layers,
            mask,
            group_index,
            group,
            ask_filter,
            sensor,
            report_contacts,
            hit_threshold,
            user_data,
            made_of: _,
        } = desc.clone();
        let (shape, surfaces) = (number(Shared::Shape(&shape)), surfaces.to_vec().convert());
        let conveyor = conveyor.iter().any(|part| part.to_bits() != 0).then_some(conveyor.into());
        Self {
            shape,
            surfaces,
            pose: pose.convert(),
            density,
            surface: surface.convert(),
            conveyor,
            one_way: one_way.convert(),
            layers,
            mask,
            group_index,
            group: group.convert(),
            ask_filter,
            sensor,
            report_contacts,
            hit_threshold,
            user_data,
            materials: desc.made_of().iter().map(|material| number(Shared::Material(material))).collect(),
        }
    }

    pub fn with(self, shape: Shape, materials: Vec<Material>) -> Result<ColliderDesc, FileError> {
        if !materials.is_sorted_by(|a, b| a.id() < b.id()) {
            return Err(FileError::invalid(TAG, "a collider's materials are not in order"));
        }
        let Self {
            shape: _,
            materials: _,
            surfaces,
            pose,
            density,
            surface,
            conveyor,
            one_way,
            layers,
            mask,
            group_index,
            group,
            ask_filter,
            sensor,
            report_contacts,
            hit_threshold,
            user_data,
        } = self;
        let (surfaces, conveyor) =
            (surfaces.into_iter().map(Convert::convert).collect(), conveyor.unwrap_or_default().into());
        Ok(ColliderDesc {
            shape,
            surfaces,
            pose: pose.convert(),
            density,
            surface: surface.convert(),
            conveyor,
            one_way: one_way.convert(),
            layers,
            mask,
            group_index,
            group: group.convert(),
            ask_filter,
            sensor,
            report_contacts,
            hit_threshold,
            user_data,
            made_of: (!materials.is_empty()).then(|| materials.into()),
        })
    }
}
