use crate::{AttachmentDesc, AttachmentId, Properties, SoftDesc, SoftId};
use heft3d_math::{Pose, Vector};

/// A change to soft bodies, as a value. [`SoftMut`](crate::SoftMut) documents what each does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of the same name")]
pub enum Command {
    Add(Box<SoftDesc>),
    Remove(SoftId),
    Edit(SoftId, Edit),
    AddAttachment(AttachmentDesc),
    RemoveAttachment(AttachmentId),
    MoveAnchor(AttachmentId, Vector),
}

/// A change to one soft body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of `SoftMut` of the same name")]
pub enum Edit {
    SetProperties(Properties),
    Pin(u32),
    MovePin(u32, Vector),
    Unpin(u32),
    SetPositions(Vec<Vector>),
    SetVelocity(Vector),
    SetVelocities(Vec<Vector>),
    Transform(Pose),
    ApplyForce(Vector),
    ApplyImpulse(Vector),
    ApplyImpulseAt(u32, Vector),
    FollowBones(Vec<Pose>),
    SnapToBones(Vec<Pose>),
    Wake,
    Cut(Vec<u32>),
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// A new soft body.
    Soft(SoftId),
    /// A new attachment.
    Attachment(AttachmentId),
}

impl Command {
    /// Whether it concerns cosmetic bodies, and so is not journalled.
    pub fn is_cosmetic(&self) -> bool {
        use crate::id::is_cosmetic;
        match self {
            Self::Add(desc) => desc.cosmetic,
            Self::Remove(soft) | Self::Edit(soft, _) | Self::AddAttachment(AttachmentDesc { soft, .. }) => {
                is_cosmetic(*soft)
            }
            Self::RemoveAttachment(attachment) | Self::MoveAnchor(attachment, _) => is_cosmetic(*attachment),
        }
    }
}
