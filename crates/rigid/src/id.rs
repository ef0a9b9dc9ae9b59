use heft3d_state::{Id, Kind};

/// Names a body.
pub type BodyId = Id<BodyTag>;
/// Names a collider.
pub type ColliderId = Id<ColliderTag>;
/// Names a joint.
pub type JointId = Id<JointTag>;
/// Names a field.
pub type FieldId = Id<FieldTag>;

#[derive(Debug)]
pub enum FieldTag {}

#[derive(Debug)]
pub enum BodyTag {}

#[derive(Debug)]
pub enum ColliderTag {}

#[derive(Debug)]
pub enum JointTag {}

impl Kind for BodyTag {
    const NAME: &'static str = "body";
}

impl Kind for ColliderTag {
    const NAME: &'static str = "collider";
}

impl Kind for JointTag {
    const NAME: &'static str = "joint";
}

impl Kind for FieldTag {
    const NAME: &'static str = "field";
}

/// In place of an index: no object.
pub const NONE: u32 = u32::MAX;
