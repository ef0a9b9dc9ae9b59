//! Replays: a keyframe, and then a frame of commands and digests for each step, with more keyframes among them.

mod player;
mod recorder;

pub use player::{Mismatch, Played, Player, Skipped, Verification};
pub use recorder::Recorder;

use crate::container::{ASSET, END, FRAME, KEYFRAME, PREAMBLE, Sections};
use crate::persist::Packet;
use crate::{FileError, FileKind, Payload, Summary};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;

/// Commands, and then a step unless the world is at `step` already.
#[derive(Serialize, Deserialize)]
struct FrameV1<Text, Bytes> {
    step: u64,
    commands: Vec<Packet<Text, Bytes>>,
    /// Each subsystem's digest after that, unless the step was not noted.
    digests: Vec<(Text, u64)>,
}

type Frame<'a> = FrameV1<&'a str, &'a [u8]>;

/// A frame or a keyframe.
#[derive(Clone, Copy)]
struct Record {
    /// Where its section begins.
    at: usize,
    /// The world's steps after it.
    step: u64,
    is_keyframe: bool,
}

/// A run of steps, as the bytes of a `.h3r` file. A [`Recorder`] writes one, and a [`Player`] plays it.
pub struct Replay {
    bytes: Vec<u8>,
    summary: Summary,
    /// Where each asset's section begins.
    assets: Vec<usize>,
    /// The first is a keyframe.
    records: Vec<Record>,
    commands: u64,
    finished: bool,
}

impl Replay {
    /// Checks the framing and every checksum. A replay that was cut short opens up to its last whole record.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, FileError> {
        match Self::salvage(bytes)? {
            (replay, None) => Ok(replay),
            (_, Some(damage)) => Err(damage),
        }
    }

    /// Reads a file, as [`from_bytes`](Self::from_bytes) does.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(FileKind::Replay.read(path.as_ref())?)
    }

    /// Opens as much of a damaged replay as comes before the damage, and gives the fault beside it.
    pub fn salvage(bytes: impl Into<Vec<u8>>) -> Result<(Self, Option<FileError>), FileError> {
        let bytes = bytes.into();
        FileKind::Replay.expect(&bytes)?;
        let mut sections = Sections::new(&bytes, PREAMBLE);
        let summary = Summary::take(&mut sections)?;
        let mut replay =
            Self { bytes: Vec::new(), summary, assets: Vec::new(), records: Vec::new(), commands: 0, finished: false };
        let fault = match replay.index(&mut sections) {
            Err(fault) if replay.records.is_empty() => return Err(fault),
            Ok(()) | Err(FileError::Truncated(_)) => None,
            Err(fault) => Some(fault),
        };
        Ok((Self { bytes, ..replay }, fault))
    }

    fn index(&mut self, sections: &mut Sections<'_>) -> Result<(), FileError> {
        while !self.finished {
            let (at, section) = (sections.at, sections.take()?);
            // Every step has a frame, so the time that a replay takes to play is bounded by its size.
            let now = self.records.last().map(|record| record.step);
            match (section.part, now) {
                (ASSET, _) => self.assets.push(at),
                (KEYFRAME, _) => {
                    let step = keyframe(section)?.0.step;
                    if step != now.unwrap_or(self.summary.step) {
                        return Err(section.invalid(format!("step {step} is out of order")));
                    }
                    self.records.push(Record { at, step, is_keyframe: true });
                }
                (FRAME, Some(now)) => {
                    let Frame { step, commands, .. } = section.up_to(1)?.decode()?;
                    if !matches!(step.checked_sub(now), Some(0 | 1)) {
                        return Err(section.invalid(format!("step {step} follows step {now}")));
                    }
                    self.commands += commands.len() as u64;
                    self.records.push(Record { at, step, is_keyframe: false });
                }
                (END, Some(_)) => self.finished = true,
                (FRAME | END, None) => return Err(section.invalid("a keyframe must come before it")),
                (tag, _) => return Err(FileError::Unsupported(tag.into())),
            }
        }
        sections.finish()
    }

    /// What it says of itself and its first step.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The world's steps at its start and its end.
    pub fn steps(&self) -> RangeInclusive<u64> {
        self.summary.step..=self.records.last().map_or(self.summary.step, |record| record.step)
    }

    /// The steps at which it has keyframes, rising.
    pub fn keyframes(&self) -> impl Iterator<Item = u64> {
        self.records.iter().filter(|record| record.is_keyframe).map(|record| record.step)
    }

    /// The number of commands in it.
    pub fn commands(&self) -> u64 {
        self.commands
    }

    /// Whether its recorder was [finished](Recorder::finish). If not, it was cut short.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn section(&self, at: usize) -> Result<Payload<'_>, FileError> {
        Sections::new(&self.bytes, at).take()
    }

    /// The last digests that were recorded at `step`; none if it was not noted.
    pub(crate) fn digests(&self, step: u64) -> Result<Vec<(&str, u64)>, FileError> {
        let before = self.records[..self.records.partition_point(|record| record.step <= step)].iter().rev();
        let frame = before.take_while(|record| record.step == step).find(|record| !record.is_keyframe);
        frame.map_or(Ok(Vec::new()), |record| Ok(self.section(record.at)?.decode::<Frame<'_>>()?.digests))
    }
}

/// A keyframe's summary, and the world's own sections.
fn keyframe(section: Payload<'_>) -> Result<(Summary, Vec<Payload<'_>>), FileError> {
    let mut sections = Sections::new(section.up_to(1)?.bytes, 0);
    let contents = Summary::take(&mut sections).and_then(|summary| {
        let own = std::iter::from_fn(|| (!sections.is_done()).then(|| sections.take()));
        Ok((summary, own.collect::<Result<_, _>>()?))
    });
    // The section is whole, so a fault in it is not the file's being cut short.
    contents.map_err(|fault| if fault.is_lack() { fault } else { section.invalid(fault) })
}

/// The first subsystem that has different digests in two lists, or is in only one.
pub(crate) fn first_to_differ<'a>(a: &[(&'a str, u64)], b: &[(&'a str, u64)]) -> Option<&'a str> {
    let index = (0..a.len().max(b.len())).find(|&index| a.get(index) != b.get(index))?;
    let in_a_alone = a.get(index).filter(|entry| !b.contains(entry));
    in_a_alone.or(b.get(index)).or(a.get(index)).map(|&(subsystem, _)| subsystem)
}

pub(crate) fn digests_of(world: &impl heft3d_state::Simulation) -> Vec<(&'static str, u64)> {
    let mut digests = Vec::new();
    world.subsystem_digests(&mut |subsystem, digest| digests.push((subsystem, digest)));
    digests
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("steps", &self.steps()).field("summary", &self.summary).finish_non_exhaustive()
    }
}
