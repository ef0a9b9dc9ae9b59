//! Bodies. What a step reads is a [`Motion`], which lives in a solver group while the body is awake.

mod desc;
mod handle;
mod motion;
mod state;

pub use desc::{BodyDesc, BodyKind, Mass};
pub use handle::{BodyMut, BodyRef};
pub use motion::{Fluid, Inertia, Motion};
pub use state::{BodyState, StateQuantiser};

use crate::RigidWorld;
use crate::list::{Link, List, linked};
use heft3d_state::Record;
use std::sync::Arc;

#[derive(Clone, Default, Record)]
pub struct Body {
    #[model]
    pub kind: BodyKind,
    #[model]
    pub home: Home,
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
    #[model]
    pub mass: Mass,
    #[model]
    pub name: Option<Arc<str>>,
}

linked!(Body, link);

#[derive(Clone, Record)]
pub enum Home {
    Awake(#[derived] Place),
    /// Asleep or fixed.
    Resting(#[model] Motion),
}

impl Default for Home {
    fn default() -> Self {
        Self::Resting(Motion::default())
    }
}

/// Where an awake body is. It never affects a result.
#[derive(Clone, Copy)]
pub struct Place {
    pub group: u32,
    pub slot: u32,
}

impl Body {
    #[inline]
    pub fn place(&self) -> Option<Place> {
        match self.home {
            Home::Awake(place) => Some(place),
            Home::Resting(_) => None,
        }
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.kind == BodyKind::Dynamic
    }
}

impl RigidWorld {
    #[inline]
    pub(crate) fn motion(&self, body: u32) -> &Motion {
        match &self.bodies[body].home {
            Home::Awake(place) => self.groups[place.group as usize].motion(place.slot),
            Home::Resting(motion) => motion,
        }
    }

    pub(crate) fn edit_motion(&mut self, body: u32, edit: impl FnOnce(&mut Motion)) {
        if let Some(place) = self.bodies[body].place() {
            self.groups[place.group as usize].edit_motion(place.slot, edit);
        } else if let Home::Resting(motion) = &mut self.bodies[body].home {
            edit(motion);
        }
    }
}
