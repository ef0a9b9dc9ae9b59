//! A world of rigid bodies and one rider, for those who do without the facade.

/// Declares such a world, with every call for bodies. It has the digests and files of the facade's.
///
/// It needs a module to itself, with the rider's `Error` in scope, which converts from this crate's and from
/// `EmptyCheckpoint`. The crate must depend on `heft3d-state`, and on `heft3d-replay` behind a `replay` feature.
#[doc(hidden)]
#[macro_export]
macro_rules! rider_world {
    ($(#[$about:meta])* pub struct $world:ident($rider:ty);) => {
        use heft3d_state::{Checkpoint, Digest, Events, Executor, Journal, Simulation, State, with_strict_floats};
        use $crate::internal::{Carries, Guests, Notice, Rider, Seat, apply_noting, check_hooks, step_in};
        use $crate::{Hooks, RigidOr, Simd};

        type AnyCommand = RigidOr<$crate::Command, <$rider as Rider>::Command>;
        type AnyEvent = RigidOr<$crate::Event, <$rider as Rider>::Event>;

        $(#[$about])*
        #[derive(Debug, Default, State)]
        pub struct $world {
            #[model]
            rigid: RigidWorld,
            #[model]
            seat: Seat<$rider>,
            #[derived]
            events: Events<AnyEvent>,
            #[derived]
            journal: Journal<AnyCommand>,
            #[scratch]
            executor: Executor,
        }

        $crate::rigid_calls!($world);
        $crate::rigid_reads!($world);

        impl $world {
            /// An empty world with these settings.
            pub fn new(settings: Settings) -> Result<Self, Error> {
                Ok(Self { rigid: RigidWorld::new(settings)?, ..Self::default() })
            }

            /// The rigid bodies, to read.
            pub fn rigid(&self) -> &RigidWorld {
                &self.rigid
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

            /// Advances by one step, with [`Hooks`] or with just a partner. If that names a stale body, no step is
            /// taken.
            pub fn step_with<'a>(&mut self, hooks: impl Into<Hooks<'a>>) -> Result<(), Error> {
                Ok(self.run_stages(hooks.into())?)
            }

            fn run_stages(&mut self, hooks: Hooks<'_>) -> Result<(), $crate::Error> {
                let (step, record) = (self.steps(), self.journal.is_recording());
                let Self { rigid, seat, events, journal, executor } = self;
                check_hooks(rigid, &hooks)?;
                let answers = executor.run(|crew| {
                    if let Some(rider) = seat.taken() {
                        rider.before_step(rigid, crew);
                    }
                    let guests = Guests { rigging: seat.taken().and_then(Rider::rigging), ..Guests::default() };
                    let answers = step_in(rigid, crew, hooks, guests, record)?;
                    rigid.events().iter().for_each(|&event| events.push(RigidOr::Rigid(event)));
                    if let Some(rider) = seat.taken() {
                        rider.after_step(rigid, crew, &mut |event| events.push(RigidOr::Rider(event)));
                    }
                    events.deliver();
                    Ok::<_, $crate::Error>(answers)
                })?;
                if let Some(answers) = answers {
                    journal.note(step, || RigidOr::Rigid(Command::StepWith(answers)));
                }
                Ok(())
            }

            /// The events of the last step. There are none after a rewind or a load.
            pub fn events(&self) -> &[AnyEvent] {
                self.events.delivered()
            }

            /// The steps taken since it was made.
            pub fn steps(&self) -> u64 {
                self.rigid.steps()
            }

            /// A number that sums up every bit that can affect a later step.
            pub fn digest(&self) -> u64 {
                Digest::digest(self)
            }

            /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
            pub fn checkpoint(&self) -> Checkpoint<Self> {
                Checkpoint::of(self)
            }

            /// Goes back to a checkpoint, as if nothing since had happened. Ids given out since then will be given out
            /// again.
            pub fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), Error> {
                Simulation::rewind(self, checkpoint)
            }
        }

        impl Simulation for $world {
            type Command = AnyCommand;
            type Outcome = RigidOr<$crate::Outcome, <$rider as Rider>::Outcome>;
            type Error = Error;
            type Event = AnyEvent;

            fn apply(&mut self, command: AnyCommand) -> Result<Self::Outcome, Error> {
                Ok(match command {
                    RigidOr::Rigid(command) => RigidOr::Rigid(self.apply_rigid(command)?),
                    RigidOr::Rider(command) => RigidOr::Rider(self.apply_rider(command)?),
                })
            }

            fn step(&mut self) {
                self.step();
            }

            fn steps(&self) -> u64 {
                self.steps()
            }

            fn events(&self) -> &[AnyEvent] {
                self.events()
            }

            fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
                self.rigid.subsystem_digests(visit);
                self.seat.subsystem_digest(visit);
            }

            fn journal(&mut self) -> &mut Journal<AnyCommand> {
                &mut self.journal
            }
        }

        impl $crate::internal::Host for $world {
            fn rigid(&self) -> &RigidWorld {
                &self.rigid
            }

            fn apply_rigid(&mut self, command: Command) -> Result<$crate::Outcome, $crate::Error> {
                if let Command::StepWith(answers) = &command {
                    answers.check()?;
                    return answers.repeat(|hooks| self.run_stages(hooks)).map(|()| $crate::Outcome::Done);
                }
                if let (Command::Explode(blast), Some(rider)) = (&command, self.seat.taken()) {
                    blast.check()?;
                    with_strict_floats(|| rider.weather(&mut self.rigid, blast));
                }
                let (step, notice) = (self.steps(), Notice::of(&command, &self.rigid));
                let note = |command: &Command| self.journal.note(step, || RigidOr::Rigid(command.clone()));
                let outcome = apply_noting(&mut self.rigid, command, note)?;
                if let Some((rider, notice)) = self.seat.taken().zip(notice) {
                    with_strict_floats(|| rider.follow(&mut self.rigid, notice));
                }
                Ok(outcome)
            }
        }

        impl Carries<$rider> for $world {
            fn rider(&self) -> &$rider {
                &self.seat.0
            }

            fn apply_rider(&mut self, command: <$rider as Rider>::Command) -> Result<<$rider as Rider>::Outcome, Error> {
                let outcome = with_strict_floats(|| self.seat.0.apply(&mut self.rigid, &command))?;
                self.journal.note(self.rigid.steps(), || RigidOr::Rider(command));
                Ok(outcome)
            }
        }

        #[cfg(feature = "replay")]
        const _: () = {
            use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Persist, Reader, Writer};
            use $crate::internal::RiderFile;

            impl Persist for $world {
                fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
                    self.rigid.write(file)?;
                    self.seat.write(file)
                }

                fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
                    let rigid = RigidWorld::read(file)?;
                    Ok(Self { seat: Seat(RiderFile::read(file, &rigid)?), rigid, ..Self::default() })
                }

                fn write_command(command: &AnyCommand, file: CommandWriter<'_>) -> Result<(), FileError> {
                    match command {
                        RigidOr::Rigid(command) => RigidWorld::write_command(command, file),
                        RigidOr::Rider(command) => <$rider>::write_command(command, file),
                    }
                }

                fn read_command(file: CommandReader<'_, '_>) -> Result<AnyCommand, FileError> {
                    if file.subsystem() == <$rider>::NAME {
                        <$rider>::read_command(file).map(RigidOr::Rider)
                    } else {
                        RigidWorld::read_command(file).map(RigidOr::Rigid)
                    }
                }

                fn inspect(&self, inspection: &mut Inspection) {
                    self.rigid.inspect(inspection);
                    self.seat.0.inspect(inspection);
                }
            }
        };
    };
}
