pub use heft3d_sibling::internal::{flip, is_cosmetic};
use heft3d_state::{Id, Kind};

/// Names a cloth, a rope or a soft volume.
pub type SoftId = Id<SoftTag>;
/// Names an attachment.
pub type AttachmentId = Id<AttachmentTag>;

pub enum SoftTag {}
pub enum AttachmentTag {}

impl Kind for SoftTag {
    const NAME: &'static str = "soft body";
}

impl Kind for AttachmentTag {
    const NAME: &'static str = "attachment";
}
