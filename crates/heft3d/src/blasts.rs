//! What an explosion does to all that is not a rigid body.
#![allow(unused, reason = "a build may have no siblings")]

use crate::World;
use heft3d_coupling::Blast;
use heft3d_rigid::internal::Exposure;
use heft3d_state::with_strict_floats;

impl World {
    /// It comes once voxels have been carved and before any body has moved, so all see the same shade.
    pub(crate) fn feel(&mut self, blast: &Blast) {
        with_strict_floats(|| {
            let mut exposure = Exposure::new(&self.rigid, blast);
            self.siblings.blow(blast, &mut |point| exposure.is_lit(point), self.rigid.steps());
            #[cfg(feature = "thermal")]
            self.siblings.scorch(&self.rigid, &exposure, blast.heat);
        });
    }
}
