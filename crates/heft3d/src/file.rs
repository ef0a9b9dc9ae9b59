//! The world in saves and replays: each subsystem's own sections, so a file moves between it and a single crate.

use crate::{Command, World};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Persist, Reader, Writer};
use heft3d_rigid::RigidWorld;

impl Persist for World {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        self.rigid().write(file)
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        Ok(Self::of(RigidWorld::read(file)?))
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::Rigid(command) => RigidWorld::write_command(command, file),
        }
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        RigidWorld::read_command(file).map(Command::Rigid)
    }

    fn inspect(&self, inspection: &mut Inspection) {
        self.rigid().inspect(inspection);
    }
}
