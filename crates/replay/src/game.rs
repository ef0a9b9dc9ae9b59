//! A world with a game's own state and commands beside it.

use crate::{CommandReader, CommandWriter, FileError, Inspection, Payload, Persist, Reader, Writer, codec};
use heft3d_state::{Checkpoint, Digest, EmptyCheckpoint, Event, Hasher, Journal, Position, Simulation, State};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt;

/// A game's own state, commands and logic over a world of type `S`.
///
/// What these methods do to the world is not journalled, since a replay calls them again. So they must depend on nothing but
/// their arguments and `self`. The manual's page on rollback has a whole example.
pub trait Rules<S: Simulation>: State + Digest + Default + Serialize + DeserializeOwned {
    /// Names the game's section in files, for good: 1 to 16 ASCII characters without spaces or slashes.
    const NAME: &'static str;
    /// The version of the serial form of the state and the commands. Raise it with any change to either.
    const VERSION: u32 = 1;
    /// Raise it with any change to what [`apply`](Self::apply) or [`step`](Self::step) do.
    const REVISION: u32 = 0;

    /// A change, such as a player's input.
    type Command: Clone + Serialize + DeserializeOwned;
    /// Why a command was refused, or a step failed.
    type Error: std::error::Error;
    /// Something of the game's own that happens in a step, such as a goal, or `()`.
    ///
    /// [`Rollback::news`](crate::Rollback::news) takes two with the same digest for the same event.
    type Event: Clone + Digest;

    /// Carries out a command. It must not step the world, and must change nothing if it fails.
    ///
    /// Keep what it makes, such as a new id, in `self`. The sender finds it in [`Game::rules`], and the next step can report it.
    fn apply(&mut self, world: &mut S, command: &Self::Command) -> Result<(), Self::Error>;

    /// Steps the world once, does whatever the game does before and after, and adds what it has to report to `events`.
    ///
    /// If it returns without having stepped the world, as it may with an error, the [`Game`] steps that.
    #[expect(unused_variables, reason = "the names are for those who implement it")]
    fn step(&mut self, world: &mut S, events: &mut Vec<Self::Event>) -> Result<(), Self::Error> {
        Ok(())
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
pub struct Game<S: Simulation, R: Rules<S>> {
    world: S,
    rules: R,
    journal: Journal<GameCommand<S::Command, R::Command>>,
    events: Vec<GameEvent<S::Event, R::Event>>,
    /// Where the rules put their own.
    reported: Vec<R::Event>,
}

/// Something that happened in a step of a [`Game`]. The world's come first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameEvent<W, R> {
    /// One of the world's.
    World(W),
    /// One of the game's own.
    Rules {
        /// The steps that the world had taken when it was reported.
        step: u64,
        /// What happened.
        event: R,
    },
}

impl<W: Event, R: Clone + Digest> Event for GameEvent<W, R> {
    fn step(&self) -> u64 {
        match self {
            Self::World(event) => event.step(),
            Self::Rules { step, .. } => *step,
        }
    }

    fn key(&self) -> u64 {
        match self {
            Self::World(event) => event.key(),
            Self::Rules { event, .. } => ("game".digest(), event.digest()).digest(),
        }
    }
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
#[non_exhaustive]
pub enum GameOutcome<W> {
    /// The world's outcome.
    World(W),
    /// The game's own command was carried out.
    Rules,
}

/// Why a [`GameCommand`] was refused, or a step went wrong.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError<W, R> {
    /// The world refused it.
    #[error(transparent)]
    World(W),
    /// The game's rules refused it, or failed in a step.
    #[error(transparent)]
    Rules(R),
    /// The rules took the world from the first of these steps to the second, which no replay can repeat. Any recording has ended.
    #[error("the rules must step the world once, but took it from step {0} to step {1}")]
    Steps(u64, u64),
}

impl<W: From<EmptyCheckpoint>, R> From<EmptyCheckpoint> for GameError<W, R> {
    fn from(error: EmptyCheckpoint) -> Self {
        Self::World(error.into())
    }
}

impl<S: Simulation, R: Rules<S>> Game<S, R> {
    /// Joins a world and a game's own state, as they stand.
    pub fn new(mut world: S, rules: R) -> Self {
        const { assert!(!R::NAME.is_empty() && R::NAME.len() <= 16, "a game's NAME has 1 to 16 characters") };
        world.journal().set_recording(false);
        Self { world, rules, journal: Journal::default(), events: Vec::new(), reported: Vec::new() }
    }

    /// The world, to read.
    pub fn world(&self) -> &S {
        &self.world
    }

    /// The game's own state, to read.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Has the rules take a step. The world has advanced even if they fail, and a replay goes on in the same way.
    pub fn step(&mut self) -> Result<(), GameError<S::Error, R::Error>> {
        let before = self.steps();
        let outcome = self.rules.step(&mut self.world, &mut self.reported);
        if self.steps() == before {
            self.world.step();
        }
        let step = self.steps();
        self.events.clear();
        self.events.extend(self.world.events().iter().cloned().map(GameEvent::World));
        self.events.extend(self.reported.drain(..).map(|event| GameEvent::Rules { step, event }));
        if step != before + 1 {
            self.journal.break_off();
            return Err(GameError::Steps(before, step));
        }
        outcome.map_err(GameError::Rules)
    }

    /// The events of the last step. There are none after a rewind or a load.
    pub fn events(&self) -> &[GameEvent<S::Event, R::Event>] {
        &self.events
    }

    /// The steps taken since the world was made.
    pub fn steps(&self) -> u64 {
        self.world.steps()
    }

    /// A number that sums up every bit of the world and of the game's own state.
    pub fn digest(&self) -> u64 {
        Digest::digest(self)
    }

    /// A new checkpoint. [`Checkpoint::retake`] reuses an old one's memory instead.
    pub fn checkpoint(&self) -> Checkpoint<Self> {
        Checkpoint::of(self)
    }

    /// Goes back to a checkpoint, as if nothing since had happened.
    pub fn rewind(&mut self, checkpoint: &Checkpoint<Self>) -> Result<(), GameError<S::Error, R::Error>> {
        Simulation::rewind(self, checkpoint)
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

impl<S: Simulation + fmt::Debug, R: Rules<S> + fmt::Debug> fmt::Debug for Game<S, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("world", &self.world).field("rules", &self.rules).finish_non_exhaustive()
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
        self.events.clear();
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
    type Event = GameEvent<S::Event, R::Event>;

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
        // The rules fail in a replay as they did in the game, which went on.
        _ = self.step();
    }

    fn steps(&self) -> u64 {
        self.world.steps()
    }

    fn events(&self) -> &[Self::Event] {
        self.events()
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
        let (world, state) = (S::read(file)?, file.model(R::NAME, R::VERSION)?);
        if state.is_none() {
            file.lose("the game's own state", FileError::MissingRules(R::NAME.into()))?;
        }
        Ok(Self::new(world, state.map(read).transpose()?.unwrap_or_default()))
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
