//! The calls for voxels, written once for every world that has them.

/// Gives a world that carries [`Grids`](crate::Grids) those calls, which fail with the `Error` in scope.
#[doc(hidden)]
#[macro_export]
macro_rules! voxel_calls {
    ($host:ty) => {
        const _: () = {
            use $crate::rigid::BodyId;
            use $crate::rigid::internal::Carries;
            use $crate::{Command, VoxelsDesc, VoxelsId, VoxelsMut, VoxelsRef, internal::Grids};

            #[allow(clippy::needless_question_mark, reason = "it converts, where the host has an error of its own")]
            impl $host {
                /// Adds a grid of voxels, with a body of its own. What has no support breaks off in the next step.
                pub fn add_voxels(&mut self, desc: VoxelsDesc) -> Result<VoxelsId, Error> {
                    Ok(Carries::<Grids>::apply_rider(self, Command::Add(desc.into()))?.id())
                }

                /// Removes a grid of voxels with its body. Removing the body removes the grid too. Its fragments stay.
                pub fn remove_voxels(&mut self, voxels: VoxelsId) -> Result<(), Error> {
                    Ok(Carries::<Grids>::apply_rider(self, Command::Remove(voxels)).map(drop)?)
                }

                /// A grid of voxels, to read.
                pub fn voxels(&self, voxels: VoxelsId) -> Result<VoxelsRef<'_>, Error> {
                    Ok(Carries::<Grids>::rider(self).get(self.rigid(), voxels)?)
                }

                /// A grid of voxels, to edit.
                pub fn voxels_mut(&mut self, voxels: VoxelsId) -> Result<VoxelsMut<'_>, Error> {
                    Ok(VoxelsMut::new(self, voxels)?)
                }

                /// Every grid of voxels, fragments included, in order of id.
                pub fn all_voxels(&self) -> impl Iterator<Item = VoxelsRef<'_>> {
                    Carries::<Grids>::rider(self).all(self.rigid())
                }

                /// The grid of voxels whose body this is, as when a ray has hit it.
                pub fn voxels_of(&self, body: BodyId) -> Option<VoxelsId> {
                    Carries::<Grids>::rider(self).of_body(body)
                }
            }
        };
    };
}
