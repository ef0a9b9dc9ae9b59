use crate::event::{Event, Gathered};
use crate::riders::Riders;
use crate::siblings::Siblings;
use crate::stopwatch::Timer;
use heft3d_math::lanes::Simd;
use heft3d_rigid::internal::{Guests, Host, Notice, apply_noting, check_hooks, step_in};
use heft3d_rigid::{self as rigid, Hooks, RigidWorld, Settings};
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "thermal", feature = "water"))]
use heft3d_sibling::internal::Holds;
use heft3d_state::{Checkpoint, Digest, EmptyCheckpoint, Executor, Journal, Simulation, State};

/// Everything that is simulated, stepped, digested and rewound together.
///
/// The default is empty, has the default [`Settings`], and steps on the calling thread with the widest lanes.
#[derive(Debug, Default, State)]
pub struct World {
    #[model]
    pub(crate) rigid: RigidWorld,
    #[model]
    pub(crate) riders: Riders,
    #[model]
    pub(crate) siblings: Siblings,
    #[derived]
    events: Gathered,
    #[derived]
    pub(crate) journal: Journal<Command>,
    #[scratch]
    executor: Executor,
    #[scratch]
    pub(crate) timer: Timer,
}

/// A change to a [`World`], as a value. Every method that changes one sends such a command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "rows are sent every step, and must not allocate")]
pub enum Command {
    /// A change to the settings, a body or a joint.
    Rigid(rigid::Command),
    /// A change to a character.
    #[cfg(feature = "character")]
    Character(heft3d_character::Command),
    /// A change to a vehicle.
    #[cfg(feature = "vehicle")]
    Vehicle(heft3d_vehicle::Command),
    /// A change to a ragdoll.
    #[cfg(feature = "ragdoll")]
    Ragdoll(heft3d_ragdoll::Command),
    /// A change to a soft body or an attachment.
    #[cfg(feature = "soft")]
    Soft(heft3d_soft::Command),
    /// A change to a water or a conduit.
    #[cfg(feature = "water")]
    Water(heft3d_water::Command),
    /// A change to a particle liquid.
    #[cfg(feature = "liquid")]
    Liquid(heft3d_liquid::Command),
    /// A change to heat.
    #[cfg(feature = "thermal")]
    Thermal(heft3d_thermal::Command),
    /// A change to voxels.
    #[cfg(feature = "voxel")]
    Voxel(heft3d_voxel::Command),
    /// A change to particles.
    #[cfg(feature = "particles")]
    Particles(heft3d_particles::Command),
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The outcome of [`Command::Rigid`].
    Rigid(rigid::Outcome),
    /// The outcome of [`Command::Character`].
    #[cfg(feature = "character")]
    Character(heft3d_character::Outcome),
    /// The outcome of [`Command::Vehicle`].
    #[cfg(feature = "vehicle")]
    Vehicle(heft3d_vehicle::Outcome),
    /// The outcome of [`Command::Ragdoll`].
    #[cfg(feature = "ragdoll")]
    Ragdoll(heft3d_ragdoll::Outcome),
    /// The outcome of [`Command::Soft`].
    #[cfg(feature = "soft")]
    Soft(heft3d_soft::Outcome),
    /// The outcome of [`Command::Water`].
    #[cfg(feature = "water")]
    Water(heft3d_water::Outcome),
    /// The outcome of [`Command::Liquid`].
    #[cfg(feature = "liquid")]
    Liquid(heft3d_liquid::Outcome),
    /// The outcome of [`Command::Thermal`].
    #[cfg(feature = "thermal")]
    Thermal(heft3d_thermal::Outcome),
    /// The outcome of [`Command::Voxel`].
    #[cfg(feature = "voxel")]
    Voxel(heft3d_voxel::Outcome),
    /// The outcome of [`Command::Particles`].
    #[cfg(feature = "particles")]
    Particles(heft3d_particles::Outcome),
}

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It concerned the settings, a body or a joint.
    #[error(transparent)]
    Rigid(#[from] rigid::Error),
    /// It concerned a character.
    #[cfg(feature = "character")]
    #[error(transparent)]
    Character(#[from] heft3d_character::Error),
    /// It concerned a vehicle.
    #[cfg(feature = "vehicle")]
    #[error(transparent)]
    Vehicle(#[from] heft3d_vehicle::Error),
    /// It concerned a ragdoll.
    #[cfg(feature = "ragdoll")]
    #[error(transparent)]
    Ragdoll(#[from] heft3d_ragdoll::Error),
    /// It concerned a soft body or an attachment.
    #[cfg(feature = "soft")]
    #[error(transparent)]
    Soft(#[from] heft3d_soft::Error),
    /// It concerned a water or a conduit.
    #[cfg(feature = "water")]
    #[error(transparent)]
    Water(#[from] heft3d_water::Error),
    /// It concerned a particle liquid.
    #[cfg(feature = "liquid")]
    #[error(transparent)]
    Liquid(#[from] heft3d_liquid::Error),
    /// It concerned heat.
    #[cfg(feature = "thermal")]
    #[error(transparent)]
    Thermal(#[from] heft3d_thermal::Error),
    /// It concerned voxels.
    #[cfg(feature = "voxel")]
    #[error(transparent)]
    Voxel(#[from] heft3d_voxel::Error),
    /// It concerned particles.
    #[cfg(feature = "particles")]
    #[error(transparent)]
    Particles(#[from] heft3d_particles::Error),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
}

impl From<heft3d_geometry::ShapeError> for Error {
    fn from(error: heft3d_geometry::ShapeError) -> Self {
        Self::Rigid(error.into())
    }
}

impl From<heft3d_math::check::BadNumber> for Error {
    fn from(error: heft3d_math::check::BadNumber) -> Self {
        Self::Rigid(error.into())
    }
}

impl World {
    /// An empty world with these settings.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Ok(Self::of(RigidWorld::new(settings)?))
    }

    pub(crate) fn of(rigid: RigidWorld) -> Self {
        Self { rigid, ..Self::default() }
    }

    /// The rigid bodies, to read.
    pub fn rigid(&self) -> &RigidWorld {
        &self.rigid
    }

    /// The number of threads that it steps on.
    pub fn threads(&self) -> usize {
        self.executor.threads()
    }

    /// Sets the threads that it steps on. No result depends on them.
    pub fn set_executor(&mut self, executor: Executor) {
        self.executor = executor;
    }

    /// Sets the instruction set that it steps with. No result depends on it.
    pub fn set_simd(&mut self, simd: Simd) {
        self.rigid.set_simd(simd);
    }

    /// Advances by one step.
    pub fn step(&mut self) {
        let stepped = self.run_stages(Hooks::default());
        debug_assert!(stepped.is_ok(), "only a partner can make a step fail");
    }

    /// Advances by one step, with [`Hooks`], or with just a [`Partner`](heft3d_coupling::Partner) that has a turn in each
    /// substep. If that names a stale body, no step is taken.
    pub fn step_with<'a>(&mut self, hooks: impl Into<Hooks<'a>>) -> Result<(), Error> {
        Ok(self.run_stages(hooks.into())?)
    }

    fn run_stages(&mut self, hooks: Hooks<'_>) -> Result<(), rigid::Error> {
        let (step, record) = (self.steps(), self.journal.is_recording());
        let clock = (step, self.rigid.time());
        let Self { rigid, riders, siblings, events: Gathered(events), journal, executor, timer } = self;
        check_hooks(rigid, &hooks)?;
        let answers = executor.run(|crew| {
            riders.before_step(rigid, crew, timer);
            siblings.follow_voxels(rigid, riders);
            let mut partners = siblings.begin(rigid, riders, crew, timer, clock);
            let partner = partners.if_any().map(|it| it as _);
            let guests = Guests { rigging: riders.rigging().map(|it| it as _), partner, profile: timer.profile() };
            let answers = step_in(rigid, crew, hooks, guests, record)?;
            partners.rise(timer);
            events.clear();
            events.extend(rigid.events().iter().copied().map(Event::Rigid));
            riders.after_step(rigid, crew, timer, events);
            siblings.end(rigid, riders, crew, timer, clock, events);
            #[cfg(feature = "thermal")]
            timer.time(crate::stopwatch::Lap::Heat, || siblings.burn(rigid, riders, crew, clock, events));
            Ok::<_, rigid::Error>(answers)
        })?;
        if let Some(answers) = answers {
            journal.note(step, || Command::Rigid(rigid::Command::StepWith(answers)));
        }
        Ok(())
    }

    /// The events of the last step. There are none after a rewind or a load.
    pub fn events(&self) -> &[Event] {
        &self.events.0
    }

    /// The steps taken since it was made.
    pub fn steps(&self) -> u64 {
        self.rigid.steps()
    }

    /// A number that sums up every bit that can affect a later step. Equal calls give equal digests on every target.
    pub fn digest(&self) -> u64 {
        Digest::digest(self)
    }

    /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
    pub fn checkpoint(&self) -> Checkpoint<Self> {
        Checkpoint::of(self)
    }

    /// Goes back to a checkpoint, as if nothing since had happened. Ids given out since then will be given out again.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), Error> {
        Simulation::rewind(self, checkpoint)
    }
}

impl Simulation for World {
    type Command = Command;
    type Outcome = Outcome;
    type Error = Error;
    type Event = Event;

    fn apply(&mut self, command: Command) -> Result<Outcome, Error> {
        match command {
            Command::Rigid(command) => Ok(Outcome::Rigid(self.apply_rigid(command)?)),
            #[cfg(feature = "soft")]
            Command::Soft(command) => {
                Ok(Outcome::Soft(Holds::<heft3d_soft::internal::Softs>::apply_held(self, command)?))
            }
            #[cfg(feature = "water")]
            Command::Water(command) => {
                Ok(Outcome::Water(Holds::<heft3d_water::internal::Waters>::apply_held(self, command)?))
            }
            #[cfg(feature = "liquid")]
            Command::Liquid(command) => {
                Ok(Outcome::Liquid(Holds::<heft3d_liquid::internal::Liquids>::apply_held(self, command)?))
            }
            #[cfg(feature = "thermal")]
            Command::Thermal(command) => {
                Ok(Outcome::Thermal(Holds::<heft3d_thermal::internal::Thermal>::apply_held(self, command)?))
            }
            #[cfg(feature = "particles")]
            Command::Particles(command) => {
                Ok(Outcome::Particles(Holds::<heft3d_particles::internal::Swarms>::apply_held(self, command)?))
            }
            #[cfg(feature = "voxel")]
            Command::Voxel(command) => self.apply_to::<heft3d_voxel::internal::Grids>(command).map(Outcome::Voxel),
            #[cfg(feature = "ragdoll")]
            Command::Ragdoll(command) => {
                self.apply_to::<heft3d_ragdoll::internal::Ragdolls>(command).map(Outcome::Ragdoll)
            }
            #[cfg(feature = "character")]
            Command::Character(command) => {
                self.apply_to::<heft3d_character::internal::Characters>(command).map(Outcome::Character)
            }
            #[cfg(feature = "vehicle")]
            Command::Vehicle(command) => {
                self.apply_to::<heft3d_vehicle::internal::Vehicles>(command).map(Outcome::Vehicle)
            }
        }
    }

    fn step(&mut self) {
        self.step();
    }

    fn steps(&self) -> u64 {
        self.steps()
    }

    fn events(&self) -> &[Event] {
        self.events()
    }

    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        self.rigid.subsystem_digests(visit);
        self.riders.subsystem_digests(visit);
        self.siblings.subsystem_digests(visit);
    }

    fn journal(&mut self) -> &mut Journal<Command> {
        &mut self.journal
    }
}

impl Host for World {
    fn rigid(&self) -> &RigidWorld {
        &self.rigid
    }

    fn apply_rigid(&mut self, command: rigid::Command) -> Result<rigid::Outcome, rigid::Error> {
        if let rigid::Command::StepWith(answers) = &command {
            answers.check()?;
            return answers.repeat(|hooks| self.run_stages(hooks)).map(|()| rigid::Outcome::Done);
        }
        if let rigid::Command::ShiftOrigin(origin) = &command {
            self.siblings.check_shift(origin)?;
        }
        if let rigid::Command::Explode(blast) = &command {
            blast.check()?;
            self.riders.weather(&mut self.rigid, blast);
            self.siblings.follow_voxels(&mut self.rigid, &mut self.riders);
            self.feel(blast);
        }
        #[cfg(feature = "water")]
        let dig = crate::waters::Dig::of(&command, &self.rigid);
        let (step, notice) = (self.steps(), Notice::of(&command, &self.rigid));
        let note = |command: &rigid::Command| self.journal.note(step, || Command::Rigid(command.clone()));
        let outcome = apply_noting(&mut self.rigid, command, note)?;
        if let Some(notice) = notice {
            self.riders.follow(&mut self.rigid, notice);
            self.siblings.follow(&self.rigid, notice);
            self.siblings.follow_voxels(&mut self.rigid, &mut self.riders);
        }
        #[cfg(feature = "water")]
        dig.into_iter().for_each(|dig| dig.show(&mut self.siblings.waters, &self.rigid));
        Ok(outcome)
    }
}
