use super::{FrameV1, digests_of};
use crate::asset::AssetsOut;
use crate::container::{self, END, FRAME, KEYFRAME};
use crate::{CommandWriter, FileError, FileKind, Payload, Persist, SaveOptions, Summary, codec, snapshot};
use heft3d_state::{Checkpoint, Position};
use std::collections::VecDeque;
use std::fmt;
use std::io::Write;

/// Streams a world's commands and digests to a writer, as a [`Replay`](crate::Replay).
///
/// Call [`record`](Self::record) after each step. Under rollback, call [`note`](Self::note) after each step, those
/// that are run again too, and [`confirm`](Self::confirm) as inputs become final. Each call writes whole records and
/// flushes them, so a game that crashes leaves a replay that opens.
///
/// It drains the world's [journal](heft3d_state::Simulation::journal), which nothing else may do meanwhile. End it
/// with [`finish`](Self::finish) or [`stop`](Self::stop): if it is only dropped, the journal stays on and grows.
pub struct Recorder<S: Persist, W: Write> {
    writer: W,
    assets: AssetsOut,
    /// The last step that was written, and where the journal then began.
    step: u64,
    position: Position,
    /// The step and position of the last keyframe that was written.
    keyframe: (u64, Position),
    /// In rising order of step, all after `step`.
    notes: VecDeque<Note<S>>,
    stopped: bool,
}

/// What the world was like at a step that may yet be undone.
struct Note<S: Persist> {
    step: u64,
    position: Position,
    digests: Vec<(&'static str, u64)>,
    keyframe: Option<Checkpoint<S>>,
}

impl<S: Persist, W: Write> Recorder<S, W> {
    /// Writes the world as it stands, at any step, and turns its journal on.
    pub fn start(world: &mut S, mut writer: W, options: &SaveOptions) -> Result<Self, FileError> {
        let (mut assets, mut keyframe, mut out) = (AssetsOut::new(options), Vec::new(), FileKind::Replay.preamble());
        append_keyframe(&mut keyframe, world, &mut assets)?.append_to(&mut out)?;
        out.extend(keyframe);
        writer.write_all(&out)?;
        writer.flush()?;
        world.journal().set_recording(true);
        world.journal().drain().for_each(drop);
        let (step, position) = (world.steps(), world.journal().start());
        Ok(Self { writer, assets, step, position, keyframe: (step, position), notes: VecDeque::new(), stopped: false })
    }

    /// The last step that has reached the writer.
    pub fn confirmed(&self) -> u64 {
        self.step
    }

    /// Notes the present step and confirms it.
    pub fn record(&mut self, world: &mut S) -> Result<(), FileError> {
        self.note(world);
        self.confirm(world, world.steps())
    }

    /// Takes the present step's digests, and a checkpoint if a keyframe is due. Nothing is written.
    ///
    /// A step that is not noted is still recorded, without them. A digest costs what is awake.
    pub fn note(&mut self, world: &mut S) {
        let step = world.steps();
        self.notes.truncate(self.notes.partition_point(|note| note.step < step));
        if step > self.step && !self.stopped {
            let period = |step: u64| step.checked_div(self.assets.options.keyframe_interval);
            let due = period(step) > period(self.notes.back().map_or(self.keyframe.0, |note| note.step));
            let (digests, keyframe) = (digests_of(world), due.then(|| world.checkpoint()));
            self.notes.push_back(Note { step, position: world.journal().end(), digests, keyframe });
        }
    }

    /// Writes all steps up to `step`, or up to the present if that is sooner. The world may not go back before it.
    pub fn confirm(&mut self, world: &mut S, step: u64) -> Result<(), FileError> {
        self.write(world, |recorder, world, out| recorder.append_steps(out, world, step))
    }

    /// Confirms all that has happened, ends with a keyframe, turns the journal off and gives the writer back.
    pub fn finish(mut self, world: &mut S) -> Result<W, FileError> {
        let written = self.write(world, |recorder, world, out| {
            recorder.append_steps(out, world, world.steps())?;
            if recorder.keyframe != (world.steps(), world.journal().end()) {
                let (count, digests) = (world.journal().entries().count(), digests_of(world));
                recorder.append_frame(out, world, count, digests)?;
                append_keyframe(out, world, &mut recorder.assets)?;
            }
            container::append(out, Payload { part: END, version: 1, bytes: &[] })
        });
        world.journal().set_recording(false);
        written.map(|()| self.writer)
    }

    /// Turns the journal off and gives the writer back, with the confirmed steps as a replay that was cut short.
    ///
    /// It asks nothing of the world, so it serves after an error, a load, or predictions that will never be confirmed.
    pub fn stop(self, world: &mut S) -> W {
        world.journal().set_recording(false);
        self.writer
    }

    /// Checks that the world follows on from what was written, and then writes what `append` makes in one piece.
    fn write(
        &mut self,
        world: &mut S,
        append: impl FnOnce(&mut Self, &mut S, &mut Vec<u8>) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        let (steps, journal, before) = (world.steps(), world.journal(), self.step);
        if self.stopped {
            return Err(FileError::Stopped(before));
        }
        let early = journal.entries().next().is_some_and(|(_, entry)| entry.step < before);
        if steps < before || early || journal.start() != self.position || !journal.is_recording() {
            return Err(FileError::Jumped(before));
        }
        let mut out = Vec::new();
        let written = append(self, world, &mut out).and_then(|()| {
            self.writer.write_all(&out)?;
            Ok(self.writer.flush()?)
        });
        written.inspect_err(|_| {
            (self.step, self.stopped) = (before, true);
            world.journal().set_recording(false);
        })
    }

    fn append_steps(&mut self, out: &mut Vec<u8>, world: &mut S, last: u64) -> Result<(), FileError> {
        while self.step < last.min(world.steps()) {
            self.step += 1;
            let (step, journal) = (self.step, world.journal());
            let before = journal.entries().take_while(|(_, entry)| entry.step < step).count();
            // A note counts only if the journal still passes through it. It may come after some of its step's commands.
            let positions = journal.entries().take_while(|(_, entry)| entry.step <= step).map(|(position, _)| position);
            let mut positions = std::iter::once(journal.start()).chain(positions).skip(before);
            let note = self.notes.pop_front_if(|note| note.step == step);
            let noted = note.and_then(|note| Some((positions.position(|position| position == note.position)?, note)));
            drop(positions);
            match noted {
                None => self.append_frame(out, world, before, Vec::new())?,
                Some((0, note)) => self.append_note(out, world, before, note)?,
                Some((after, note)) => {
                    self.append_frame(out, world, before, Vec::new())?;
                    self.append_note(out, world, after, note)?;
                }
            }
        }
        Ok(())
    }

    fn append_note(&mut self, out: &mut Vec<u8>, world: &mut S, count: usize, note: Note<S>) -> Result<(), FileError> {
        self.append_frame(out, world, count, note.digests)?;
        if let Some(checkpoint) = note.keyframe {
            let mut then = S::default();
            checkpoint.restore(&mut then)?;
            append_keyframe(out, &then, &mut self.assets)?;
            self.keyframe = (note.step, note.position);
        }
        Ok(())
    }

    /// Adds a frame of the journal's first `count` commands.
    fn append_frame(
        &mut self,
        out: &mut Vec<u8>,
        world: &mut S,
        count: usize,
        digests: Vec<(&'static str, u64)>,
    ) -> Result<(), FileError> {
        let mut commands = Vec::new();
        for entry in world.journal().drain_first(count) {
            S::write_command(&entry.command, CommandWriter { assets: &mut self.assets, packets: &mut commands })?;
        }
        self.position = world.journal().start();
        self.assets.flush(out)?;
        let bytes = codec::encode(FRAME, &FrameV1 { step: self.step, commands, digests })?;
        container::append(out, Payload { part: FRAME, version: 1, bytes: &bytes })
    }
}

fn append_keyframe<S: Persist>(out: &mut Vec<u8>, world: &S, assets: &mut AssetsOut) -> Result<Summary, FileError> {
    let ((summary, sections), mut bytes) = (snapshot::write(world, assets)?, Vec::new());
    summary.append_to(&mut bytes)?;
    bytes.extend(sections);
    assets.flush(out)?;
    container::append(out, Payload { part: KEYFRAME, version: 1, bytes: &bytes })?;
    Ok(summary)
}

impl<S: Persist, W: Write> fmt::Debug for Recorder<S, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").field("confirmed", &self.step).finish_non_exhaustive()
    }
}
