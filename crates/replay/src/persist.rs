//! What a simulation implements to have saves and replays, and what it writes to and reads from.

use crate::asset::{AssetsIn, AssetsOut};
use crate::container::{self, ASSET, END, FRAME, HISTORY, KEYFRAME, SUMMARY};
use crate::{Asset, FileError, Inspection, Payload, codec};
use heft3d_state::{SIMULATION_REVISION, Simulation};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

/// A simulation with a file form.
///
/// Write types made for the file, never those of the layout in memory: the encoding is positional, so any change to
/// one is a new version, and the old type stays to read old files.
pub trait Persist: Simulation + Default {
    /// Rises whenever code outside the engine changes this simulation's results. Replays of another are not promised.
    const REVISION: u32 = 0;

    /// Writes its sections.
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError>;

    /// Checks and rebuilds a simulation from its sections. Whatever the bytes, what it accepts must be safe to step.
    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError>;

    /// Writes one command.
    fn write_command(command: &Self::Command, file: CommandWriter<'_>) -> Result<(), FileError>;

    /// Reads one command. It need not check its numbers, as `apply` does that.
    fn read_command(file: CommandReader<'_, '_>) -> Result<Self::Command, FileError>;

    /// Shows every object that the digest covers, for [`compare`](crate::compare).
    fn inspect(&self, inspection: &mut Inspection);
}

/// Takes the sections of a save or a keyframe.
pub struct Writer<'a> {
    pub(crate) assets: &'a mut AssetsOut,
    pub(crate) sections: Vec<u8>,
    pub(crate) tags: Vec<String>,
    pub(crate) counts: BTreeMap<String, u64>,
}

impl Writer<'_> {
    /// Adds all that a user can observe of a subsystem. `tag` is 1 to 16 ASCII characters, and names it in errors.
    pub fn model(&mut self, tag: &str, version: u32, value: &impl Serialize) -> Result<(), FileError> {
        const LONGEST: usize = 16;
        if tag.len() > LONGEST || tag.contains('/') || [SUMMARY, ASSET, KEYFRAME, FRAME, END].contains(&tag) {
            let cause = format!("a tag has at most {LONGEST} characters, no slash, and is not one of the format's own");
            return Err(FileError::Unwritable { part: tag.into(), cause });
        }
        self.section(tag.into(), version, value)
    }

    /// Adds what a subsystem's solver remembers. Only the same simulation revision reads it, so it needs no version.
    pub fn history(&mut self, tag: &str, value: &impl Serialize) -> Result<(), FileError> {
        self.section(format!("{tag}{HISTORY}"), SIMULATION_REVISION, value)
    }

    /// The number by which sections refer to an asset.
    pub fn asset<A: Asset>(&mut self, asset: &A) -> u32 {
        self.assets.number(asset)
    }

    /// Adds a count to the [`Summary`](crate::Summary).
    pub fn count(&mut self, things: &str, count: u64) {
        self.counts.insert(things.into(), count);
    }

    fn section(&mut self, tag: String, version: u32, value: &impl Serialize) -> Result<(), FileError> {
        if version == 0 || self.tags.contains(&tag) {
            return Err(FileError::Unwritable {
                part: tag,
                cause: "it needs a tag of its own, and a version from 1".into(),
            });
        }
        container::append(&mut self.sections, Payload { part: &tag, version, bytes: &codec::encode(&tag, value)? })?;
        self.tags.push(tag);
        Ok(())
    }
}

/// Gives the sections of a save or a keyframe. A model that nothing takes is a feature that this build lacks.
pub struct Reader<'a, 'file> {
    pub(crate) assets: &'a mut AssetsIn<'file>,
    /// Those not yet taken.
    pub(crate) sections: BTreeMap<&'file str, Payload<'file>>,
    pub(crate) losses: Vec<String>,
}

impl<'file> Reader<'_, 'file> {
    /// The model with this tag, at any version up to `newest`. There is none if the subsystem was empty.
    pub fn model(&mut self, tag: &str, newest: u32) -> Result<Option<Payload<'file>>, FileError> {
        let section = self.sections.remove(tag).map(|section| section.up_to(newest)).transpose();
        section.or_else(|cause| self.lose(tag, cause).map(|()| None))
    }

    /// The history with this tag, if this simulation revision wrote it.
    pub fn history(&mut self, tag: &str) -> Option<Payload<'file>> {
        self.sections.remove(&*format!("{tag}{HISTORY}")).filter(|section| section.version == SIMULATION_REVISION)
    }

    /// The asset with this number.
    pub fn asset<A: Asset>(&mut self, number: u32) -> Result<A, FileError> {
        self.assets.get(number)
    }

    /// How many things a partial load has left out so far. What refers to them must go too.
    pub fn losses(&self) -> usize {
        self.losses.len()
    }

    /// Notes that `object` is left out, if the load is partial and `cause` is a lack and not damage. Otherwise it gives
    /// `cause` back.
    pub fn lose(&mut self, object: &str, cause: FileError) -> Result<(), FileError> {
        if !(self.assets.options.partial && cause.is_lack()) {
            return Err(cause);
        }
        self.losses.push(format!("{object} was left out: {cause}"));
        Ok(())
    }
}

/// A command in a replay.
#[derive(Serialize, Deserialize)]
pub struct Packet<Text, Bytes> {
    subsystem: Text,
    operation: u16,
    version: u32,
    bytes: Bytes,
}

/// Takes one command, for a replay.
pub struct CommandWriter<'a> {
    pub(crate) assets: &'a mut AssetsOut,
    pub(crate) packets: &'a mut Vec<Packet<&'static str, Vec<u8>>>,
}

impl CommandWriter<'_> {
    /// The number by which the command refers to an asset.
    pub fn asset<A: Asset>(&mut self, asset: &A) -> u32 {
        self.assets.number(asset)
    }

    /// Writes it. `subsystem` and `operation` name it for good, and `version` is that of the schema of its `arguments`.
    pub fn write(
        self,
        subsystem: &'static str,
        operation: u16,
        version: u32,
        arguments: &impl Serialize,
    ) -> Result<(), FileError> {
        self.packets.push(Packet { subsystem, operation, version, bytes: codec::encode(subsystem, arguments)? });
        Ok(())
    }
}

/// Gives one command of a replay.
pub struct CommandReader<'a, 'file> {
    pub(crate) assets: &'a mut AssetsIn<'file>,
    pub(crate) packet: Packet<&'file str, &'file [u8]>,
}

impl<'file> CommandReader<'_, 'file> {
    /// The subsystem whose command it is.
    pub fn subsystem(&self) -> &'file str {
        self.packet.subsystem
    }

    /// Which of its subsystem's commands it is.
    pub fn operation(&self) -> u16 {
        self.packet.operation
    }

    /// Its arguments, at any version up to `newest`.
    pub fn arguments(&self, newest: u32) -> Result<Payload<'file>, FileError> {
        let Packet { subsystem, version, bytes, .. } = self.packet;
        Payload { part: subsystem, version, bytes }.up_to(newest)
    }

    /// The asset with this number.
    pub fn asset<A: Asset>(&mut self, number: u32) -> Result<A, FileError> {
        self.assets.get(number)
    }

    /// The error for a subsystem or an operation that this build does not have.
    pub fn unsupported(&self) -> FileError {
        FileError::Unsupported(format!("command {} of {}", self.operation(), self.subsystem()))
    }
}

impl fmt::Debug for Writer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").field("written", &self.tags).finish_non_exhaustive()
    }
}

impl fmt::Debug for Reader<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("unread", &self.sections.keys()).finish_non_exhaustive()
    }
}

impl fmt::Debug for CommandWriter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandWriter").finish_non_exhaustive()
    }
}

impl fmt::Debug for CommandReader<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandReader")
            .field("subsystem", &self.subsystem())
            .field("operation", &self.operation())
            .finish_non_exhaustive()
    }
}
