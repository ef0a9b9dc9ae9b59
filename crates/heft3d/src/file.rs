//! The world in saves and replays: each subsystem's own sections, so a file moves between it and a single crate.

use crate::riders::Riders;
use crate::siblings::{Siblings, wake};
use crate::{BodyId, Command, World};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Persist, Reader, Writer};
use heft3d_rigid::RigidWorld;
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "thermal", feature = "water"))]
use heft3d_sibling::internal::SiblingFile;

impl Persist for World {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        self.rigid().write(file)?;
        self.siblings.write(file)?;
        self.riders.write(file)
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let mut world = Self::of(RigidWorld::read(file)?);
        world.riders.read(file, &world.rigid)?;
        let losses = file.losses();
        world.siblings.read(file)?;
        #[cfg(feature = "soft")]
        if losses > 0 {
            let rigid = &world.rigid;
            world.siblings.softs.break_ties(rigid.steps(), |key, _, _| rigid.body(BodyId::from_bits(key)).is_err());
        }
        if file.losses() > losses {
            // Nothing tells which bodies hung from what a sibling has lost, or lay on it.
            let sleepers: Vec<BodyId> = world.bodies().filter(|body| body.is_asleep()).map(|body| body.id()).collect();
            sleepers.into_iter().for_each(|body| wake(&mut world.rigid, body));
        }
        Ok(world)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::Rigid(command) => RigidWorld::write_command(command, file),
            #[cfg(feature = "soft")]
            Command::Soft(command) => heft3d_soft::internal::Softs::write_command(command, file),
            #[cfg(feature = "water")]
            Command::Water(command) => heft3d_water::internal::Waters::write_command(command, file),
            #[cfg(feature = "liquid")]
            Command::Liquid(command) => heft3d_liquid::internal::Liquids::write_command(command, file),
            #[cfg(feature = "thermal")]
            Command::Thermal(command) => heft3d_thermal::internal::Thermal::write_command(command, file),
            #[cfg(feature = "particles")]
            Command::Particles(command) => heft3d_particles::internal::Swarms::write_command(command, file),
            #[cfg(feature = "voxel")]
            Command::Voxel(command) => {
                <heft3d_voxel::internal::Grids as heft3d_rigid::internal::RiderFile>::write_command(command, file)
            }
            #[cfg(feature = "ragdoll")]
            Command::Ragdoll(command) => {
                <heft3d_ragdoll::internal::Ragdolls as heft3d_rigid::internal::RiderFile>::write_command(command, file)
            }
            #[cfg(feature = "character")]
            Command::Character(command) => {
                <heft3d_character::internal::Characters as heft3d_rigid::internal::RiderFile>::write_command(
                    command, file,
                )
            }
            #[cfg(feature = "vehicle")]
            Command::Vehicle(command) => {
                <heft3d_vehicle::internal::Vehicles as heft3d_rigid::internal::RiderFile>::write_command(command, file)
            }
        }
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        match Riders::command_reader(file.subsystem()).or(Siblings::command_reader(file.subsystem())) {
            Some(read) => read(file),
            None => RigidWorld::read_command(file).map(Command::Rigid),
        }
    }

    fn inspect(&self, inspection: &mut Inspection) {
        self.rigid().inspect(inspection);
        self.riders.inspect(inspection);
        self.siblings.inspect(inspection);
    }
}
