//! Bodies. What a step reads is a [`Motion`], which lives in a solver group while the body is awake.

mod behaviour;
mod change;
mod desc;
mod drawn;
mod drive;
mod handle;
mod handle_mut;
mod life;
mod motion;
mod state;
mod weigh;

pub use behaviour::{Behaviour, Habits, Locks};
pub use desc::{BodyDesc, BodyKind, Mass};
pub use drawn::DrawnPose;
pub use drive::{Course, Drive, Easing};
pub use handle::BodyRef;
pub use handle_mut::BodyMut;
pub use motion::{Fluid, Inertia, Motion, Stride, moved};
pub use state::{BodyState, StateQuantiser};

use crate::RigidWorld;
use crate::list::{Link, List, linked};
use heft3d_state::Record;
use std::sync::Arc;

/// What a step reads of an awake body comes first.
#[derive(Clone, Default, Record)]
#[repr(C)]
pub struct Body {
    /// What it acts as. A disabled body is a fixed one that is in no tree.
    #[model]
    pub kind: BodyKind,
    /// What it was told to be.
    #[model]
    pub given: BodyKind,
    #[model]
    pub enabled: bool,
    #[model]
    pub colliders: List,
    #[model]
    pub joints: List,
    /// `NONE` for a fixed body.
    #[history]
    pub island: u32,
    /// In its island's list.
    #[history]
    pub link: Link,
    /// The bodies that it passes through, rising. Never an empty list.
    #[model]
    pub excluded: Option<Arc<Vec<u32>>>,
    /// If it is asleep or fixed. Otherwise it has a [`Place`].
    #[model]
    pub resting: Option<Motion>,
    #[model]
    pub mass: Mass,
    #[model]
    pub name: Option<Arc<str>>,
    #[model]
    pub user_data: u64,
    /// `None` for the usual one.
    #[model]
    pub behaviour: Option<Arc<Behaviour>>,
}

linked!(Body, link);

/// Where an awake body is. It never affects a result. The default is nowhere, since slot 0 holds no body.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub group: u32,
    pub slot: u32,
}

impl BodyKind {
    /// What a body of this kind acts as.
    pub(crate) fn acting(self, enabled: bool) -> Self {
        if enabled { self } else { Self::Fixed }
    }
}

impl Body {
    pub fn behaviour(&self) -> &Behaviour {
        self.behaviour.as_deref().unwrap_or(&Behaviour::USUAL)
    }

    pub fn set_behaviour(&mut self, behaviour: Behaviour) {
        self.behaviour = (behaviour != Behaviour::USUAL).then(|| Arc::new(behaviour));
    }

    pub fn excluded(&self) -> &[u32] {
        self.excluded.as_deref().map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }
}

impl RigidWorld {
    #[inline(always)]
    pub(crate) fn place(&self, body: u32) -> Option<Place> {
        Some(self.places[body]).filter(|place| place.slot != 0)
    }

    #[inline]
    pub(crate) fn motion(&self, body: u32) -> &Motion {
        match self.place(body) {
            Some(place) => self.groups[place.group as usize].motion(place.slot),
            None => self.bodies[body].resting.as_ref().expect("a body that has no place is at rest"),
        }
    }

    pub(crate) fn edit_motion(&mut self, body: u32, edit: impl FnOnce(&mut Motion)) {
        if let Some(place) = self.place(body) {
            self.groups[place.group as usize].edit_motion(place.slot, edit);
        } else if let Some(motion) = &mut self.bodies[body].resting {
            edit(motion);
        }
    }
}
