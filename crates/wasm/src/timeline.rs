use crate::Error;
use heft3d::replay::{FileError, Recorder, SaveOptions};
use heft3d::state::{Entry, Position};
use heft3d::{Checkpoint, Command, Simulation, World};
use heft3d_scenes::Scene;
use std::fmt;

/// The steps between checkpoints, until there are too many.
const FIRST_STRIDE: u64 = 15;
/// The most checkpoints, and the most bytes that they may hold if they shared nothing.
const MOST_MARKS: (usize, usize) = (64, 256 << 20);
/// What is reckoned for a particle, a point of a soft body or a cell of water.
const ITEM_BYTES: usize = 64;

/// A run that can be scrubbed back along and played on from, and written as a replay.
///
/// It keeps the commands that you give the world between its steps, and a bounded number of checkpoints. After a seek, steps
/// repeat those commands; a new command drops all that came later. It turns the world's journal on, and drains it.
pub struct Timeline {
    run: Run,
    /// Each is taken before the commands of its step. The first is where the run starts.
    marks: Vec<(u64, Checkpoint<World>)>,
    stride: u64,
    last_step: u64,
    /// The step at which it left the world, where the journal then began, and how many of the commands had been given.
    left: (u64, Position, usize),
}

/// All that makes a run what it is, but for its start.
#[derive(Clone)]
struct Run {
    script: Option<Scene>,
    /// In rising order of step. A script's own are not among them, as it is run again.
    commands: Vec<Entry<Command>>,
}

impl Run {
    /// The place of the first command of this step or a later one.
    fn first_at(&self, step: u64) -> usize {
        self.commands.partition_point(|entry| entry.step < step)
    }

    /// Gives the commands of the world's step, from the one at `first` on.
    fn command(&self, world: &mut World, first: usize) -> Result<(), heft3d::Error> {
        let last = self.first_at(world.steps() + 1);
        self.commands[first..last].iter().try_for_each(|entry| world.apply(entry.command.clone()).map(drop))
    }

    fn step(&self, world: &mut World, first: usize) -> Result<(), heft3d::Error> {
        self.command(world, first)?;
        let before = world.steps();
        // A player may have removed what the script needs.
        self.script.iter().for_each(|scene| _ = scene.step(world));
        if world.steps() == before {
            world.step();
        }
        Ok(())
    }
}

impl Timeline {
    /// Starts from the world as it stands. A `script` gives it that scene's inputs in each step.
    pub fn new(world: &mut World, script: Option<Scene>) -> Self {
        world.journal().set_recording(true);
        let (step, run) = (world.steps(), Run { script, commands: Vec::new() });
        let marks = vec![(step, world.checkpoint())];
        Self { run, marks, stride: FIRST_STRIDE, last_step: step, left: leave(world, 0) }
    }

    /// The step at which it starts.
    pub fn first_step(&self) -> u64 {
        self.marks[0].0
    }

    /// The latest step that the run has reached.
    pub fn last_step(&self) -> u64 {
        self.last_step
    }

    /// Advances by one step. If the script is refused, as when a body that it needs was removed, the step is taken without it.
    pub fn step(&mut self, world: &mut World) -> Result<(), Error> {
        self.gather(world)?;
        self.advance(world)
    }

    /// Goes to any step of the run, as it was before that step's commands.
    pub fn seek(&mut self, world: &mut World, step: u64) -> Result<(), Error> {
        self.gather(world)?;
        let (first, last) = (self.first_step(), self.last_step);
        if !(first..=last).contains(&step) {
            return Err(FileError::OutOfRange { step, first, last }.into());
        }
        let (marked, checkpoint) = &self.marks[self.marks.partition_point(|mark| mark.0 <= step) - 1];
        if !(*marked..step).contains(&world.steps()) {
            world.rewind(checkpoint)?;
            self.left = leave(world, self.run.first_at(*marked));
        }
        (world.steps()..step).try_for_each(|_| self.advance(world))
    }

    /// Starts to write the whole run as a replay. That takes as long as the run did, so it is done a few steps at a time.
    pub fn export(&mut self, world: &mut World) -> Result<Export, Error> {
        self.gather(world)?;
        let mut world = Box::<World>::default();
        world.rewind(&self.marks[0].1)?;
        let notes = self.run.script.iter().fold(SaveOptions::default(), |notes, it| notes.note(Scene::NOTE, it.name()));
        let recorder = Some(Recorder::start(&mut *world, Vec::new(), &notes)?);
        Ok(Export { world, recorder, run: self.run.clone(), last_step: self.last_step, bytes: None })
    }

    /// Takes the commands that the world has been given since the last call.
    fn gather(&mut self, world: &mut World) -> Result<(), Error> {
        let (step, position, given) = self.left;
        if (world.steps(), world.journal().start()) != (step, position) || !world.journal().is_recording() {
            return Err(Error::Strayed(step));
        }
        if world.journal().entries().next().is_some() {
            self.run.commands.truncate(given);
            self.run.commands.extend(world.journal().drain());
            self.marks.retain(|mark| mark.0 <= step);
            (self.last_step, self.left) = (step, leave(world, self.run.commands.len()));
        }
        Ok(())
    }

    fn advance(&mut self, world: &mut World) -> Result<(), Error> {
        self.run.step(world, self.left.2)?;
        let step = world.steps();
        (self.last_step, self.left) = (self.last_step.max(step), leave(world, self.run.first_at(step)));
        if self.marks.last().is_some_and(|mark| step >= mark.0 + self.stride) {
            self.marks.push((step, world.checkpoint()));
            self.thin(bulk(world));
        }
        Ok(())
    }

    /// Drops every other checkpoint if there are too many.
    fn thin(&mut self, bytes_each: usize) {
        if self.marks.len() > MOST_MARKS.0.min(MOST_MARKS.1 / bytes_each.max(1)).max(2) {
            self.marks = self.marks.drain(..).step_by(2).collect();
            self.stride *= 2;
        }
    }
}

/// Roughly the bytes in a checkpoint of a world in which all is awake.
fn bulk(world: &World) -> usize {
    let particles = world.all_particles().map(|it| it.len()).chain(world.liquids().map(|it| it.len()));
    let points = world.softs().map(|it| it.positions().len());
    let cells = world.waters().filter_map(|it| it.cells()).map(|([x, z], _)| x as usize * z as usize);
    let items = particles.chain(points).chain(cells).sum::<usize>();
    world.rigid().memory().total().saturating_add(items.saturating_mul(ITEM_BYTES))
}

fn leave(world: &mut World, given: usize) -> (u64, Position, usize) {
    world.journal().drain().for_each(drop);
    (world.steps(), world.journal().start(), given)
}

/// A timeline's run on its way to being a replay. It has a world of its own, so the timeline may go on meanwhile.
pub struct Export {
    world: Box<World>,
    recorder: Option<Recorder<World, Vec<u8>>>,
    run: Run,
    last_step: u64,
    bytes: Option<Vec<u8>>,
}

impl Export {
    /// Records up to this many more steps, and gives how many are left.
    pub fn advance(&mut self, steps: u32) -> Result<u64, Error> {
        let world = &mut *self.world;
        if let Some(recorder) = &mut self.recorder {
            for step in (world.steps()..self.last_step).take(steps as usize) {
                self.run.step(world, self.run.first_at(step))?;
                recorder.record(world)?;
            }
        }
        if let Some(recorder) = self.recorder.take_if(|_| world.steps() >= self.last_step) {
            self.run.command(world, self.run.first_at(self.last_step))?;
            self.bytes = Some(recorder.finish(world)?);
        }
        Ok(self.last_step.saturating_sub(world.steps()))
    }

    /// The bytes of the `.h3r` file, once no step is left. There are none if it failed.
    pub fn bytes(&self) -> Option<&[u8]> {
        self.bytes.as_deref()
    }
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Timeline").field("steps", &(self.first_step()..=self.last_step)).finish_non_exhaustive()
    }
}

impl fmt::Debug for Export {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Export").field("step", &self.world.steps()).finish_non_exhaustive()
    }
}
