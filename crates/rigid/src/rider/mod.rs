//! How a simulation that is built of rigid bodies, such as characters or vehicles, rides on a [`RigidWorld`].
//!
//! It implements [`Rider`], and `RiderFile` for saves. [`rider_world!`](crate::rider_world) then makes it a world of
//! its own, and a line in the facade's `riders.rs` gives it a seat there. Its friendly calls are a macro over
//! [`Carries`], which both worlds expand. `heft3d-character` is the example.

#[cfg(feature = "replay")]
mod file;
mod reach;
mod reads;
mod world;

#[cfg(feature = "replay")]
pub use file::{RiderFile, inspect_roster};
pub use reach::{belt, colliders_met, glide, lean, meeting, mobility, put_right, retune, settle, world_of, would_meet};

use crate::command::Host;
use crate::rigging::Rigging;
use crate::{Blast, BodyId, ColliderId, Command, JointId, RigidWorld};
use heft3d_math::Vector;
use heft3d_state::{Crew, Digest, Event, Hasher, State, Table};

/// A simulation whose objects are made of, and act on, the bodies of a [`RigidWorld`].
///
/// It changes that world by the ordinary calls. The host journals only the rider's own commands, since a replay runs
/// these methods again. Anyone may remove or change any body, so a rider must bear with ids that have gone stale.
pub trait Rider: State + Digest + Default {
    /// Names it in digests and files, for good.
    const NAME: &'static str;

    /// A change to it, as a value.
    type Command;
    /// What one gives back.
    type Outcome;
    /// Why one was refused.
    type Error;
    /// What its steps report; `Infallible` if nothing.
    type Event: Event;

    /// Whether it is as new, with no id ever given out. It is then in no digest or file, and is not stepped.
    fn is_unused(&self) -> bool;

    /// Checks and carries out a command. If it fails, it has changed nothing.
    fn apply(&mut self, rigid: &mut RigidWorld, command: &Self::Command) -> Result<Self::Outcome, Self::Error>;

    /// The bodies that a command will remove, of which the host must tell its other riders and its siblings.
    fn removes(&self, _rigid: &RigidWorld, _command: &Self::Command) -> Vec<BodyId> {
        Vec::new()
    }

    /// Follows what a user's command has just done to the rigid world.
    fn follow(&mut self, rigid: &mut RigidWorld, notice: Notice);

    /// Meets a blast that has been checked, before that pushes the bodies.
    fn weather(&mut self, _rigid: &mut RigidWorld, _blast: &Blast) {}

    /// Its stage before the rigid step. It must remove no body, as the step's partner may have named it.
    fn before_step(&mut self, rigid: &mut RigidWorld, crew: &mut Crew<'_>);

    /// Its part inside the rigid solver, if it has one. Only one rider of a world may.
    fn rigging(&mut self) -> Option<&mut dyn Rigging> {
        None
    }

    /// Its stage after the rigid step.
    fn after_step(&mut self, rigid: &mut RigidWorld, crew: &mut Crew<'_>, report: &mut dyn FnMut(Self::Event));
}

/// A world with a rider in it, through whose journal the rider's commands must pass.
pub trait Carries<R: Rider>: Host {
    /// The rider.
    fn rider(&self) -> &R;
    /// Checks, carries out and journals a command.
    fn apply_rider(&mut self, command: R::Command) -> Result<R::Outcome, R::Error>;
}

/// What a rigid command did that may concern a rider.
#[derive(Clone, Copy, Debug)]
pub enum Notice {
    /// This body is gone, with its colliders and joints.
    BodyRemoved(BodyId),
    /// This body has lost this collider.
    ColliderRemoved(BodyId, ColliderId),
    /// This joint is gone.
    JointRemoved(JointId),
    /// This body's pose was set.
    BodyPlaced(BodyId),
    /// This was subtracted from every position.
    OriginShifted(Vector),
}

impl Notice {
    /// What to tell riders once `command`, which is about to be carried out, has been.
    pub fn of(command: &Command, rigid: &RigidWorld) -> Option<Self> {
        Some(match *command {
            Command::RemoveBody(body) => Self::BodyRemoved(body),
            Command::RemoveCollider(collider) => Self::ColliderRemoved(rigid.collider(collider).ok()?.body(), collider),
            Command::RemoveJoint(joint) => Self::JointRemoved(joint),
            Command::SetPose { body, .. } | Command::SetState { body, .. } => Self::BodyPlaced(body),
            Command::ShiftOrigin(origin) => Self::OriginShifted(origin),
            _ => return None,
        })
    }
}

/// By body, the index of the object of a rider's that it was last given to. The rider must check that it still is.
#[derive(Default, State)]
pub struct Owners {
    #[derived]
    table: Table<u32>,
}

impl Owners {
    /// That index.
    pub fn of(&self, body: BodyId) -> Option<u32> {
        self.table.as_slice().get(body.index() as usize).copied()
    }

    /// Gives a body to the object with this index.
    pub fn note(&mut self, body: BodyId, index: u32) {
        self.table.grow(body.index() + 1);
        self.table[body.index()] = index;
    }
}

/// A rider as its host holds it: one that is unused adds nothing to the digest.
#[derive(Debug, Default)]
pub struct Seat<R>(pub R);

impl<R: Rider> Seat<R> {
    /// The rider, if it is in use.
    pub fn taken(&mut self) -> Option<&mut R> {
        Some(&mut self.0).filter(|rider| !rider.is_unused())
    }

    /// Gives its name and digest, if it is in use.
    pub fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        if !self.0.is_unused() {
            visit(R::NAME, self.0.digest());
        }
    }
}

impl<R: Rider> Digest for Seat<R> {
    fn feed(&self, hasher: &mut Hasher) {
        self.subsystem_digest(&mut |name, digest| (name.digest(), digest).feed(hasher));
    }
}

impl<R: Rider> State for Seat<R> {
    type Saved = R::Saved;

    fn save(&self, into: &mut R::Saved) {
        self.0.save(into);
    }

    fn restore(&mut self, from: &R::Saved) {
        self.0.restore(from);
    }
}

/// A command, outcome or event of a world that has rigid bodies and one thing more, such as characters or vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RigidOr<A, B> {
    /// It concerns the rigid bodies.
    Rigid(A),
    /// It concerns what rides on them.
    Rider(B),
}

impl<A: Event, B: Event> Event for RigidOr<A, B> {
    fn step(&self) -> u64 {
        match self {
            Self::Rigid(event) => event.step(),
            Self::Rider(event) => event.step(),
        }
    }

    fn key(&self) -> u64 {
        match self {
            Self::Rigid(event) => event.key(),
            Self::Rider(event) => event.key(),
        }
    }
}
