//! A world with a game's own state and commands beside it.

use crate::{CommandReader, CommandWriter, FileError, Inspection, Payload, Persist, Reader, Writer, codec};
use heft3d_state::{Digest, EmptyCheckpoint, Hasher, Journal, Position, Simulation, State};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A game's own state, commands and logic over a world of type `S`.
///
/// What these methods do to the world is not journalled, since a replay calls them again. So a replay holds little more
/// than the players' inputs, and they must depend on nothing but their arguments and `self`.
pub trait Rules<S: Simulation>: State + Digest + Default + Serialize + DeserializeOwned {
    /// Names the game's section in files, for good: 1 to 16 ASCII characters without spaces or slashes.
    const NAME: &'static str;
    /// The version of the serial form of the state and the commands. Raise it with any change to either.
    const VERSION: u32 = 1;
    /// Raise it with any change to what [`apply`](Self::apply) or [`step`](Self::step) do.
    const REVISION: u32 = 0;

    /// A change, such as a player's input.
    type Command: Clone + Serialize + DeserializeOwned;
    /// Why one was refused.
    type Error: std::error::Error;

    /// Carries out a command. It must not step the world, and must change nothing if it fails.
    fn apply(&mut self, world: &mut S, command: &Self::Command) -> Result<(), Self::Error>;

    /// Steps the world exactly once, and does whatever the game does before and after.
    fn step(&mut self, world: &mut S) {
        world.step();
    }

    /// Reads the state from an earlier [`VERSION`](Self::VERSION).
    fn migrate(old: Payload<'_>) -> Result<Self, FileError> {
        Err(old.invalid(format!("the game has no migration from version {}", old.version())))
    }

    /// Reads a command from an earlier [`VERSION`](Self::VERSION).
    fn migrate_command(old: Payload<'_>) -> Result<Self::Command, FileError> {
        Err(old.invalid(format!("the game has no migration of commands from version {}", old.version())))
    }
}

/// A world and a game's [`Rules`], which are checkpointed, digested, saved and replayed as one simulation.
#[derive(Debug)]
pub struct Game<S: Simulation, R: Rules<S>> {
    world: S,
    rules: R,
    journal: Journal<GameCommand<S::Command, R::Command>>,
}

/// A change to a [`Game`].
#[derive(Clone, Debug, PartialEq)]
pub enum GameCommand<W, R> {
    /// One of the world's.
    World(W),
    /// One of the game's own.
    Rules(R),
}

/// What a [`GameCommand`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameOutcome<W> {
    /// The world's outcome.
    World(W),
    /// The game's own command was carried out.
    Rules,
}

/// Why a [`GameCommand`] was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GameError<W, R> {
    /// The world refused it.
    #[error(transparent)]
    World(W),
    /// The game's rules did.
    #[error(transparent)]
    Rules(R),
}

impl<W: From<EmptyCheckpoint>, R> From<EmptyCheckpoint> for GameError<W, R> {
    fn from(error: EmptyCheckpoint) -> Self {
        Self::World(error.into())
    }
}

impl<S: Simulation, R: Rules<S>> Game<S, R> {
    /// Joins them as they stand.
    pub fn new(mut world: S, rules: R) -> Self {
        world.journal().set_recording(false);
        Self { world, rules, journal: Journal::default() }
    }

    /// The world, to read.
    pub fn world(&self) -> &S {
        &self.world
    }

    /// The game's own state, to read.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Journals and carries out one of the game's own commands.
    ///
    /// One that fails after it has changed the world is journalled too. A replay then makes the same change, and
    /// reports the command as skipped.
    pub fn send(&mut self, command: R::Command) -> Result<(), R::Error> {
        let before = self.world.journal().end();
        let outcome = self.rules.apply(&mut self.world, &command);
        if outcome.is_ok() || self.world.journal().end() != before {
            self.journal.note(self.world.steps(), || GameCommand::Rules(command));
        }
        outcome
    }

    /// Lends the world to `edit`, and journals the commands that it sends. Set threads and lanes this way too.
    ///
    /// Stepping or rewinding it there passes the rules by, and so ends a recording.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut S) -> T) -> T {
        self.world.journal().set_recording(true);
        let before = (self.world.steps(), self.world.journal().start());
        let outcome = edit(&mut self.world);
        if before != (self.world.steps(), self.world.journal().start()) {
            self.journal.break_off();
        } else {
            for entry in self.world.journal().drain() {
                self.journal.note(entry.step, || GameCommand::World(entry.command));
            }
        }
        self.world.journal().set_recording(false);
        outcome
    }
}

impl<S: Simulation + Default, R: Rules<S>> Default for Game<S, R> {
    fn default() -> Self {
        Self::new(S::default(), R::default())
    }
}

impl<S: Simulation, R: Rules<S>> State for Game<S, R> {
    type Saved = (S::Saved, R::Saved, Position);

    fn save(&self, (world, rules, journal): &mut Self::Saved) {
        self.world.save(world);
        self.rules.save(rules);
        self.journal.save(journal);
    }

    fn restore(&mut self, (world, rules, journal): &Self::Saved) {
        self.world.restore(world);
        self.rules.restore(rules);
        self.journal.restore(journal);
    }
}

impl<S: Simulation, R: Rules<S>> Digest for Game<S, R> {
    fn feed(&self, hasher: &mut Hasher) {
        self.world.feed(hasher);
        self.rules.feed(hasher);
    }
}

impl<S: Simulation, R: Rules<S>> Simulation for Game<S, R> {
    type Command = GameCommand<S::Command, R::Command>;
    type Outcome = GameOutcome<S::Outcome>;
    type Error = GameError<S::Error, R::Error>;
    type Event = S::Event;

    fn apply(&mut self, command: Self::Command) -> Result<Self::Outcome, Self::Error> {
        match command {
            GameCommand::Rules(command) => self.send(command).map(|()| GameOutcome::Rules).map_err(GameError::Rules),
            GameCommand::World(command) => {
                let (step, outcome) = (self.steps(), self.world.apply(command.clone()).map_err(GameError::World)?);
                self.journal.note(step, || GameCommand::World(command));
                Ok(GameOutcome::World(outcome))
            }
        }
    }

    fn step(&mut self) {
        self.rules.step(&mut self.world);
    }

    fn steps(&self) -> u64 {
        self.world.steps()
    }

    fn events(&self) -> &[S::Event] {
        self.world.events()
    }

    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        self.world.subsystem_digests(visit);
        visit(R::NAME, self.rules.digest());
    }

    fn journal(&mut self) -> &mut Journal<Self::Command> {
        &mut self.journal
    }
}

impl<S: Persist, R: Rules<S>> Persist for Game<S, R> {
    /// A new version of the state has other digests, so it counts too. All only rise, so the sum does when any does.
    const REVISION: u32 = S::REVISION.wrapping_add(R::REVISION).wrapping_add(R::VERSION).wrapping_sub(1);

    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        self.world.write(file)?;
        codec::check_readable(R::NAME, &self.rules)?;
        file.model(R::NAME, R::VERSION, &self.rules)
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let read = |state: Payload<'_>| if state.version() == R::VERSION { state.decode() } else { R::migrate(state) };
        Ok(Self::new(S::read(file)?, file.model(R::NAME, R::VERSION)?.map(read).transpose()?.unwrap_or_default()))
    }

    fn write_command(command: &Self::Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            GameCommand::World(command) => S::write_command(command, file),
            GameCommand::Rules(command) => {
                codec::check_readable(R::NAME, command)?;
                file.write(R::NAME, 0, R::VERSION, command)
            }
        }
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Self::Command, FileError> {
        if file.subsystem() != R::NAME {
            return S::read_command(file).map(GameCommand::World);
        }
        let command = file.arguments(R::VERSION)?;
        if command.version() == R::VERSION { command.decode() } else { R::migrate_command(command) }
            .map(GameCommand::Rules)
    }

    fn inspect(&self, inspection: &mut Inspection) {
        self.world.inspect(inspection);
        inspection.model(R::NAME, "state", None, &self.rules);
    }
}
