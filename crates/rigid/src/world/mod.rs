//! The world: its state, declared once, and the calls that reach it.

mod api;
mod calls;
mod census;
mod check;
mod execute;
mod origin;
mod relink;
mod step;

pub use census::{Counts, Memory};
pub use step::{Guests, check_hooks, step_in};

use crate::accurate::Exact;
use crate::body::{Body, Course, Place};
use crate::broad_phase::BroadPhase;
use crate::collider::{Collider, Footprint};
use crate::command::{Command, Host, Outcome};
use crate::filter::Rules;
use crate::island::Island;
use crate::joint::Joint;
use crate::pair::{ContactRecord, Near, Pair};
use crate::solver::{Colours, Contact, Group, RowSet, Texture};
use crate::{Error, Event, Field, Settings};
use heft3d_coupling::Air;
use heft3d_math::lanes::Simd;
use heft3d_state::{
    Arena, Digest, Events, Executor, Hasher, Journal, KeyedSum, Parts, Simulation, State, Table, with_strict_floats,
};
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

/// Rigid bodies, their colliders and their joints.
///
/// The default is empty, has the default [`Settings`], and steps on the calling thread with the widest lanes.
#[derive(Default, State)]
pub struct RigidWorld {
    #[model]
    pub(crate) settings: Settings,
    #[model]
    pub(crate) steps: u64,
    /// In seconds.
    #[model]
    pub(crate) time: f64,
    #[model]
    pub(crate) air: Arc<Air>,
    #[model]
    pub(crate) rules: Arc<Rules>,
    #[model]
    pub(crate) fields: Arena<Field>,
    /// By body, rising.
    #[model]
    pub(crate) courses: Vec<Course>,
    /// By body, rising.
    #[model]
    pub(crate) exacts: Vec<Exact>,
    #[model]
    pub(crate) bodies: Arena<Body>,
    #[model]
    pub(crate) colliders: Arena<Collider>,
    #[model]
    pub(crate) joints: Arena<Joint>,
    #[model]
    pub(crate) resting_rows: Arena<RowSet<f32>>,
    #[model]
    pub(crate) groups: Groups,
    /// By body. Such side tables hold what changes often, so that a checkpoint does not copy whole records for it.
    #[history]
    pub(crate) colours: Table<Colours>,
    /// By body.
    #[derived]
    pub(crate) places: Table<Place>,
    /// By collider.
    #[history]
    pub(crate) footprints: Table<Footprint>,
    #[history]
    pub(crate) broad_phase: BroadPhase,
    #[history]
    pub(crate) pairs: Arena<Pair>,
    #[history]
    pub(crate) contacts: Arena<ContactRecord>,
    #[history]
    pub(crate) resting_contacts: Arena<Contact<f32, 4>>,
    #[history]
    pub(crate) islands: Arena<Island>,
    #[model]
    pub(crate) events: Events<Event>,
    /// Whether it came from a file without history, and has not yet found its contacts again.
    #[history]
    pub(crate) unlinked: bool,
    /// Bodies whose joints or masses have changed since the last step. It may hold repeats, and some that have gone.
    #[history]
    pub(crate) untriaged: Vec<u32>,
    /// Pairs that give events and may have changed. It may hold repeats, and some that have since been removed.
    #[derived]
    pub(crate) watched: Vec<u32>,
    /// The pairs that have no contact and a body awake.
    #[derived]
    pub(crate) near: Vec<Near>,
    /// By contact, for those whose terms have a tag, which speaks for it in the digest.
    #[derived]
    pub(crate) textures: Table<Texture>,
    /// False only if no body is lulled.
    #[derived]
    pub(crate) any_lulled: bool,
    /// A group that is likely to have room.
    #[derived]
    pub(crate) open_group: u32,
    #[derived]
    journal: Journal<Command>,
    /// The bodies that a rigging ties in this step, both ways round, and each that it props with itself. They rise,
    /// and there are none between steps.
    #[scratch]
    pub(crate) ties: Vec<[u32; 2]>,
    #[scratch]
    executor: Executor,
    #[scratch]
    simd: Simd,
    #[scratch]
    scratch: step::Scratch,
}

/// All that is awake. Its digest is taken by key, so it does not depend on groups, slots or lanes.
#[derive(Default)]
pub struct Groups(Parts<Group>);

impl Digest for Groups {
    fn feed(&self, hasher: &mut Hasher) {
        let mut sums = [KeyedSum::default(); 3];
        self.iter().for_each(|group| group.sum_into(&mut sums));
        sums.feed(hasher);
    }
}

impl State for Groups {
    type Saved = <Parts<Group> as State>::Saved;

    fn save(&self, into: &mut Self::Saved) {
        self.0.save(into);
    }

    fn restore(&mut self, from: &Self::Saved) {
        self.0.restore(from);
    }
}

impl Deref for Groups {
    type Target = Parts<Group>;

    #[inline]
    fn deref(&self) -> &Parts<Group> {
        &self.0
    }
}

impl DerefMut for Groups {
    #[inline]
    fn deref_mut(&mut self) -> &mut Parts<Group> {
        &mut self.0
    }
}

/// The one path by which a world changes between steps. `note` sees each command that passes its checks.
pub fn apply_noting(world: &mut RigidWorld, command: Command, note: impl FnOnce(&Command)) -> Result<Outcome, Error> {
    with_strict_floats(|| {
        world.check(&command)?;
        note(&command);
        world.journal.note(world.steps, || command.clone());
        Ok(world.execute(command))
    })
}

impl Simulation for RigidWorld {
    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: Command) -> Result<Outcome, Error> {
        apply_noting(self, command, |_| {})
    }

    fn step(&mut self) {
        self.step();
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn events(&self) -> &[Event] {
        self.events()
    }

    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        visit("rigid", self.digest());
    }

    fn journal(&mut self) -> &mut Journal<Command> {
        &mut self.journal
    }
}

impl Host for RigidWorld {
    fn rigid(&self) -> &Self {
        self
    }

    fn apply_rigid(&mut self, command: Command) -> Result<Outcome, Error> {
        self.apply(command)
    }
}

impl fmt::Debug for RigidWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RigidWorld").field("steps", &self.steps).field("counts", &self.counts()).finish_non_exhaustive()
    }
}
