//! What grids have done to the rigid world, for a host that has other simulations to tell.

use crate::block::Block;
use heft3d_rigid::internal::Notice;
use heft3d_rigid::{BodyId, ColliderId, RigidWorld, Shape};

/// Each list is in the order of events.
#[derive(Default)]
pub struct News {
    /// Of the bodies and the joints that have been removed.
    pub notices: Vec<Notice>,
    /// Of colliders.
    pub successions: Vec<Succession>,
    /// The dynamic bodies that have been given the mass of their cells. It may hold repeats.
    pub weighed: Vec<BodyId>,
    /// Where cells have changed.
    pub cuts: Vec<Cut>,
}

/// A box round the cells of a body that one edit changed in one chunk.
pub struct Cut(pub(crate) BodyId, pub(crate) Block);

/// A collider has taken over some of the cells of another, or of its own former self. Both have the same frame.
pub struct Succession {
    /// The one that had them.
    pub former: ColliderId,
    /// The shape that it had then.
    pub shape: Shape,
    /// The one that has them now.
    pub heir: ColliderId,
}

impl Succession {
    pub(crate) fn of(rigid: &RigidWorld, former: ColliderId, heir: ColliderId) -> Option<Self> {
        Some(Self { former, shape: rigid.collider(former).ok()?.desc().shape.clone(), heir })
    }
}
