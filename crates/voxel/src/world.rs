//! The world for those who want only bodies and voxels.

use crate::{Error, Grids};

heft3d_rigid::rider_world! {
    /// Rigid bodies and the voxels among them, which are stepped, rewound and saved together.
    ///
    /// The default is empty, has the default [`Settings`], and steps on the calling thread.
    pub struct VoxelWorld(Grids);
}

crate::voxel_calls!(VoxelWorld);
