use super::{Frame, Record, Replay, digests_of, first_to_differ, keyframe};
use crate::asset::AssetsIn;
use crate::container::FRAME;
use crate::{CommandReader, FileError, LoadOptions, Loaded, Persist, Report, snapshot};
use heft3d_state::with_strict_floats;
use std::fmt;

/// Plays a [`Replay`], forwards or by seeking.
///
/// A replay from another revision, or one that a partial load has lost something of, is not [exact](Self::is_exact).
/// Its digests are then not compared, and the world is set right at each keyframe.
pub struct Player<'a, S> {
    replay: &'a Replay,
    assets: AssetsIn<'a>,
    world: S,
    report: Report,
    /// The first record not yet played.
    next: usize,
    /// Whether an error left a frame half played, so that the world must be loaded again.
    astray: bool,
    /// Whether each keyframe is loaded and held against the world.
    thorough: bool,
}

/// What playing some steps showed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// How many times the world's digests were compared with recorded ones.
    pub digests: u64,
    /// The first digest that differed.
    pub mismatch: Option<Mismatch>,
    /// The commands that no longer apply.
    pub skipped: Vec<Skipped>,
}

/// Where a world parted from its replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The steps that it had taken.
    pub step: u64,
    /// The first subsystem whose digest differed, or "keyframe" if a keyframe did not hold the world that was played.
    pub subsystem: String,
}

/// A command that was not carried out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// The steps that the world had taken.
    pub step: u64,
    /// Why it was not carried out.
    pub cause: String,
}

/// Whether a replay gives the bits that were recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// What playing it showed, up to its end or its first mismatch.
    pub played: Played,
    /// Whether its bits were promised.
    pub report: Report,
}

impl Verification {
    /// Whether it is exact, every command applied and every digest matched.
    pub fn passed(&self) -> bool {
        self.report.exact && self.played.mismatch.is_none() && self.played.skipped.is_empty()
    }
}

impl<'a, S: Persist> Player<'a, S> {
    /// A player at the replay's first step.
    pub fn new(replay: &'a Replay, options: &LoadOptions) -> Result<Self, FileError> {
        let sections = replay.assets.iter().map(|&at| replay.section(at)).collect::<Result<_, _>>()?;
        let mut assets = AssetsIn::new(sections, options);
        let Loaded { world, report } = load(replay, 0, &mut assets)?;
        let mut player = Self { replay, assets, world, report, next: 1, astray: false, thorough: false };
        player.play_through(replay.summary.step, &mut Played::default())?;
        Ok(player)
    }

    /// The world as it stands.
    pub fn world(&self) -> &S {
        &self.world
    }

    /// The world, to set its threads and lanes. Any other change is a desync.
    pub fn world_mut(&mut self) -> &mut S {
        &mut self.world
    }

    /// The world, to go on with.
    pub fn into_world(self) -> S {
        self.world
    }

    /// How far the world is the one that was recorded, and what has been lost so far.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Whether the recorded bits are promised.
    pub fn is_exact(&self) -> bool {
        !self.report.other_revision && self.report.losses.is_empty()
    }

    /// The step that it has played to.
    pub fn steps(&self) -> u64 {
        self.replay.records[self.next - 1].step
    }

    /// Plays one step; at the end of the replay, none. After a mismatch it plays on.
    pub fn advance(&mut self) -> Result<Option<Played>, FileError> {
        let Some(&Record { step, .. }) = self.replay.records.get(self.next) else { return Ok(None) };
        if self.astray {
            return self.seek(step).map(Some);
        }
        let mut played = Played::default();
        self.play_through(step, &mut played).map(|()| Some(played))
    }

    /// Goes to any step, forwards or back, from the nearest keyframe before it or from where it is.
    pub fn seek(&mut self, step: u64) -> Result<Played, FileError> {
        let (records, (first, last)) = (&self.replay.records, self.replay.steps().into_inner());
        if !(first..=last).contains(&step) {
            return Err(FileError::OutOfRange { step, first, last });
        }
        let end = records.partition_point(|record| record.step <= step);
        let keyframe = records[..end].iter().rposition(|record| record.is_keyframe).unwrap_or(0);
        if self.astray || !(keyframe + 1..=end).contains(&self.next) {
            self.restore(keyframe)?;
            (self.next, self.astray) = (keyframe + 1, false);
        }
        let mut played = Played::default();
        self.play_through(step, &mut played).map(|()| played)
    }

    /// Plays from the start to the end or the first mismatch, holding every digest and keyframe against the world.
    pub fn verify(&mut self) -> Result<Verification, FileError> {
        let (mut played, exact) = (Played::default(), self.restore(0)?);
        (self.next, self.astray, self.thorough) = (1, false, true);
        if self.is_exact() {
            played.compare(self.steps(), (!exact).then_some(KEYFRAME_FAULT));
        }
        let mut outcome = Ok(());
        for step in self.replay.steps() {
            if outcome.is_err() || played.mismatch.is_some() {
                break;
            }
            outcome = self.play_through(step, &mut played);
        }
        self.thorough = false;
        outcome.map(|()| Verification { played, report: self.report.clone() })
    }

    fn play_through(&mut self, step: u64, played: &mut Played) -> Result<(), FileError> {
        while let Some(record) = self.replay.records.get(self.next).filter(|record| record.step <= step) {
            if !record.is_keyframe {
                self.play_frame(self.replay.section(record.at)?.decode()?, played)?;
            } else if !self.is_exact() {
                self.restore(self.next)?;
            } else if self.thorough {
                let held = load::<S>(self.replay, self.next, &mut self.assets)?.world.digest();
                played.compare(record.step, (held != self.world.digest()).then_some(KEYFRAME_FAULT));
            }
            self.next += 1;
        }
        Ok(())
    }

    fn play_frame(&mut self, frame: Frame<'a>, played: &mut Played) -> Result<(), FileError> {
        // All are read before any is carried out, so that one which cannot be read leaves the world as it is.
        let mut commands = Vec::new();
        for packet in frame.commands {
            match with_strict_floats(|| S::read_command(CommandReader { assets: &mut self.assets, packet })) {
                Err(fault) if !(self.assets.options.partial && fault.is_lack()) => return Err(fault),
                command => commands.push(command),
            }
        }
        let (step, goal) = (self.steps(), self.world.steps() + (frame.step - self.steps()));
        for command in commands {
            let applied = command.map_err(|lack| self.lose(format!("a command was left out: {lack}")));
            let applied = applied.and_then(|command| self.world.apply(command).map_err(|cause| cause.to_string()));
            played.skipped.extend(applied.err().map(|cause| Skipped { step, cause }));
            if self.world.steps() > goal {
                self.astray = true;
                return Err(FileError::invalid(FRAME, format!("its commands go past step {}", frame.step)));
            }
        }
        if self.world.steps() < goal {
            self.world.step();
        }
        if self.is_exact() && !frame.digests.is_empty() {
            played.compare(frame.step, first_to_differ(&frame.digests, &digests_of(&self.world)));
        }
        Ok(())
    }

    /// Loads a keyframe, and tells whether it gave the digest that was recorded.
    fn restore(&mut self, record: usize) -> Result<bool, FileError> {
        let Loaded { world, report } = load::<S>(self.replay, record, &mut self.assets)?;
        snapshot::install(&world, &mut self.world);
        self.report.other_revision |= report.other_revision;
        self.report.exact &= report.exact;
        report.losses.into_iter().for_each(|loss| drop(self.lose(loss)));
        Ok(report.exact)
    }

    fn lose(&mut self, loss: String) -> String {
        // Each keyframe loses the same things again.
        let losses = &mut self.report.losses;
        if let Err(place) = losses.binary_search(&loss) {
            losses.insert(place, loss.clone());
        }
        self.report.exact = false;
        loss
    }
}

const KEYFRAME_FAULT: &str = "keyframe";

impl Played {
    fn compare(&mut self, step: u64, differing: Option<&str>) {
        self.digests += 1;
        if self.mismatch.is_none() {
            self.mismatch = differing.map(|subsystem| Mismatch { step, subsystem: subsystem.into() });
        }
    }
}

fn load<'a, S: Persist>(replay: &'a Replay, record: usize, assets: &mut AssetsIn<'a>) -> Result<Loaded<S>, FileError> {
    let (summary, own) = keyframe(replay.section(replay.records[record].at)?)?;
    let mut loaded = snapshot::read(&summary, own, assets)?;
    loaded.report.losses.sort_unstable();
    Ok(loaded)
}

impl<S: Persist> fmt::Debug for Player<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Player").field("step", &self.steps()).field("report", &self.report).finish_non_exhaustive()
    }
}
