//! A sibling on its own, or inside another engine.

use crate::climate::Climate;
use crate::scenery::{Pace, Scenery};
use crate::{Settings, Surroundings};
use heft3d_coupling::{Air, Blast, BodyProxy};
use heft3d_math::Vector;
use heft3d_math::check::BadNumber;
use heft3d_state::{Crew, Digest, State};

/// A simulation that sees rigid bodies only as [`Scenery`].
pub trait Sibling: State + Digest + Default {
    /// Names it in digests and files, for good.
    const NAME: &'static str;
    /// Names what only its own world has.
    const WORLD_NAME: &'static str;

    /// A change to it, as a value.
    type Command;
    /// What one gives back.
    type Outcome;
    /// Why one was refused.
    type Error;
    /// What its steps report.
    type Event;

    /// Checks and carries out a command, in a world that has taken `steps`. If it fails, it has changed nothing.
    fn apply(&mut self, command: &Self::Command, steps: u64) -> Result<Self::Outcome, Self::Error>;

    /// The same in its own world, whose air it may need.
    fn apply_alone(&mut self, command: &Self::Command, climate: &Climate) -> Result<Self::Outcome, Self::Error> {
        self.apply(command, climate.steps)
    }

    /// False for a command that concerns only cosmetic things.
    fn is_journalled(_command: &Self::Command) -> bool {
        true
    }

    /// Refuses a shift that would take anything out of range.
    fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber>;

    /// Subtracts `origin` from every position.
    fn shift_origin(&mut self, origin: &Vector);

    /// Feels a blast, in a world that has taken `steps`. `is_lit` tells the points that nothing shields.
    fn blow(&mut self, _blast: &Blast, _is_lit: &mut dyn FnMut(&Vector) -> bool, _steps: u64) {}

    /// Takes a whole step, in a host that moves its bodies afterwards.
    ///
    /// `lent` has those in rising order of key, each with the velocity that it will end with if it is not pushed.
    fn step_alone(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>, lent: &mut [BodyProxy]);

    /// Those of the last step.
    fn events(&self) -> &[Self::Event];

    /// Gives its name and digest, unless it has never held anything.
    fn subsystem_digest(&self, visit: &mut dyn FnMut(&'static str, u64));
}

/// A world with a sibling in it, through whose journal the sibling's commands must pass.
pub trait Holds<S: Sibling> {
    /// The sibling.
    fn held(&self) -> &S;
    /// Checks, carries out and journals a command.
    fn apply_held(&mut self, command: S::Command) -> Result<S::Outcome, S::Error>;
}

/// A change to a world of soft bodies, water, liquid, particles or heat, as a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum WorldCommand<C> {
    /// A change to what it simulates.
    Own(C),
    /// Its `set_settings`.
    SetSettings(Settings),
    /// Its `set_air`.
    SetAir(Air),
    /// Its `shift_origin`.
    ShiftOrigin(Vector),
    /// Its `step_in`.
    StepIn(Surroundings),
}

/// Declares the world of a sibling, in a module of its own that has the crate's `Command`, `Outcome`, `Error` and `Event`.
///
/// `Outcome` has a `Done`. With the crate's `replay` feature, the sibling must implement `SiblingFile`.
#[doc(hidden)]
#[macro_export]
macro_rules! sibling_world {
    ($(#[$about:meta])* $world:ident($own:ty)) => {
        use heft3d_state::{Checkpoint, Digest, Executor, Journal, Simulation, State};
        use $crate::internal::coupling::{Air, BodyProxy};
        use $crate::internal::math::{Vector, lanes::Simd};
        use $crate::internal::{Climate, Guests, Holds, Sibling};
        use $crate::{Settings, Surroundings};

        /// A change to the world, as a value.
        pub type WorldCommand = $crate::WorldCommand<Command>;

        $(#[$about])*
        #[derive(Debug, Default, State)]
        pub struct $world {
            #[model]
            climate: Climate,
            #[model]
            own: $own,
            #[derived]
            journal: Journal<WorldCommand>,
            #[scratch]
            guests: Guests,
            #[scratch]
            executor: Executor,
            #[scratch]
            simd: Simd,
        }

        impl $world {
            /// An empty world with these settings.
            pub fn new(settings: Settings) -> Result<Self, Error> {
                settings.check()?;
                Ok(Self { climate: Climate { settings, ..Climate::default() }, ..Self::default() })
            }

            /// How it steps.
            pub fn settings(&self) -> Settings {
                self.climate.settings
            }

            /// Changes how it steps.
            pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
                self.apply(WorldCommand::SetSettings(settings)).map(drop)
            }

            /// The air and its wind.
            pub fn air(&self) -> &Air {
                &self.climate.air
            }

            /// Changes the air and its wind.
            pub fn set_air(&mut self, air: Air) -> Result<(), Error> {
                self.apply(WorldCommand::SetAir(air)).map(drop)
            }

            /// Subtracts `origin` from every position.
            pub fn shift_origin(&mut self, origin: impl Into<Vector>) -> Result<(), Error> {
                self.apply(WorldCommand::ShiftOrigin(origin.into())).map(drop)
            }

            /// Sets the threads that it steps on. No result depends on them.
            pub fn set_executor(&mut self, executor: Executor) {
                self.executor = executor;
            }

            /// Sets the instruction set that it steps with. No result depends on it.
            pub fn set_simd(&mut self, simd: Simd) {
                self.simd = simd;
            }

            /// Advances by one step, with nothing round it.
            pub fn step(&mut self) {
                self.guests.clear();
                self.run_stages(&Surroundings::default());
            }

            /// Advances by one step among a host's colliders, and gives its bodies in rising order of key.
            ///
            /// Each has [`received`](BodyProxy::received) an impulse, which the host should apply before it takes the same step.
            pub fn step_in(&mut self, surroundings: &Surroundings) -> Result<&[BodyProxy], Error> {
                self.guests.admit(surroundings)?;
                self.journal.note(self.climate.steps, || WorldCommand::StepIn(surroundings.clone()));
                self.run_stages(surroundings);
                Ok(self.guests.lent())
            }

            fn run_stages(&mut self, surroundings: &Surroundings) {
                let Self { climate, own, guests, executor, simd, .. } = self;
                executor.run(|crew| guests.step(own, crew, climate, surroundings, *simd));
            }

            /// The events of the last step. There are none after a rewind or a load.
            pub fn events(&self) -> &[Event] {
                Sibling::events(&self.own)
            }

            /// The steps taken since it was made.
            pub fn steps(&self) -> u64 {
                self.climate.steps
            }

            /// A number that sums up every bit that can affect a later step.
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

        impl Holds<$own> for $world {
            fn held(&self) -> &$own {
                &self.own
            }

            fn apply_held(&mut self, command: Command) -> Result<Outcome, Error> {
                let outcome = self.own.apply_alone(&command, &self.climate)?;
                if <$own>::is_journalled(&command) {
                    self.journal.note(self.climate.steps, || WorldCommand::Own(command));
                }
                Ok(outcome)
            }
        }

        impl Simulation for $world {
            type Command = WorldCommand;
            type Outcome = Outcome;
            type Error = Error;
            type Event = Event;

            fn apply(&mut self, command: WorldCommand) -> Result<Outcome, Error> {
                match command {
                    WorldCommand::Own(command) => return self.apply_held(command),
                    WorldCommand::StepIn(surroundings) => return self.step_in(&surroundings).map(|_| Outcome::Done),
                    _ => self.climate.apply(&command, &mut self.own)?,
                }
                self.journal.note(self.climate.steps, || command);
                Ok(Outcome::Done)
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
                visit(<$own>::WORLD_NAME, self.climate.digest());
                self.own.subsystem_digest(visit);
            }

            fn journal(&mut self) -> &mut Journal<WorldCommand> {
                &mut self.journal
            }
        }

        #[cfg(feature = "replay")]
        const _: () = {
            use $crate::internal::SiblingFile;
            use $crate::internal::replay::{CommandReader, CommandWriter, FileError, Inspection, Persist, Reader, Writer};

            impl Persist for $world {
                fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
                    self.climate.write(<$own>::WORLD_NAME, file)?;
                    self.own.write(file)
                }

                fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
                    let climate = Climate::read(<$own>::WORLD_NAME, file)?;
                    Ok(Self { climate, own: SiblingFile::read(file)?, ..Self::default() })
                }

                fn write_command(command: &WorldCommand, file: CommandWriter<'_>) -> Result<(), FileError> {
                    $crate::internal::write_command::<$own>(command, file)
                }

                fn read_command(file: CommandReader<'_, '_>) -> Result<WorldCommand, FileError> {
                    $crate::internal::read_command::<$own>(file)
                }

                fn inspect(&self, inspection: &mut Inspection) {
                    self.climate.inspect(<$own>::WORLD_NAME, inspection);
                    self.own.inspect(inspection);
                }
            }
        };
    };
}
