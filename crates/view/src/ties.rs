//! Which bodies are joined to which.

use crate::figure::moves;
use heft3d::rigid::{JointKind, JointRef};
use heft3d::{BodyId, World};
use std::collections::{BTreeMap, BTreeSet};

/// Each joint from both of its ends, sorted. `None` is the world, with all its fixed bodies.
pub struct Ties(Vec<[Option<BodyId>; 2]>);

impl Ties {
    pub fn of(world: &World, counts: impl Fn(&JointRef<'_>) -> bool) -> Self {
        let mover = |end: Option<BodyId>| end.filter(|&id| world.body(id).is_ok_and(|body| moves(&body)));
        let ends = world.joints().filter(counts).map(|joint| joint.bodies().map(mover));
        let mut ties: Vec<_> = ends.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        ties.sort_unstable();
        Self(ties)
    }

    /// The moving bodies that a chain of joints leads to, without passing through the world.
    pub fn reached_from(&self, start: Option<BodyId>) -> BTreeSet<BodyId> {
        let (mut reached, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(from) = open.pop() {
            let onward = self.0[self.0.partition_point(|tie| tie[0] < from)..].iter().take_while(|tie| tie[0] == from);
            open.extend(onward.filter_map(|tie| tie[1]).filter(|&body| reached.insert(body)).map(Some));
        }
        reached
    }
}

/// The first body of each figure: of each set of bodies that are jointed into one thing.
#[derive(Debug, Default)]
pub struct Figures(BTreeMap<BodyId, BodyId>);

impl Figures {
    /// Those of a world.
    pub fn of(world: &World) -> Self {
        use JointKind::{Ball, Hinge, SixAxis, Slider, Weld, Wheel};
        let ties = Ties::of(world, |joint| matches!(joint.kind(), Ball | Hinge | Slider | Weld | SixAxis | Wheel));
        let mut leaders = BTreeMap::new();
        for body in ties.0.iter().filter_map(|tie| tie[0]) {
            if !leaders.contains_key(&body) {
                leaders.extend(ties.reached_from(Some(body)).into_iter().map(|member| (member, body)));
            }
        }
        Self(leaders)
    }

    /// A body that is in no figure leads itself.
    pub fn leader(&self, body: BodyId) -> BodyId {
        self.0.get(&body).copied().unwrap_or(body)
    }
}
