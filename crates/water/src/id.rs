use heft3d_state::{Id, Kind};

/// Names a sea, a pool, a grid of shallow water or a vessel.
pub type WaterId = Id<WaterTag>;
/// Names a spring, a drain, a weir, an orifice or a pipe.
pub type ConduitId = Id<ConduitTag>;

pub enum WaterTag {}
pub enum ConduitTag {}

impl Kind for WaterTag {
    const NAME: &'static str = "water";
}

impl Kind for ConduitTag {
    const NAME: &'static str = "conduit";
}
