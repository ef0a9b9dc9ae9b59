//! The world in saves and replays.
//!
//! A load builds the model with every body at rest, lays the history over it or makes a new one, and then wakes what
//! was awake. Lists are stored by their owners and each member must be claimed exactly once, so no link can dangle.

mod collider;
mod command;
mod convert;
mod history;
mod inspect;
mod joint;
mod load;
mod model;
mod recall;
mod surroundings;
mod values;

use crate::{Command, RigidWorld};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Persist, Reader, Writer};
use history::History;
use model::{ModelV1, Shared};
use std::fmt::Display;

/// What riders write their own schemas with, beside the macros `schema!`, `converts!` and `operations!`.
pub mod shared {
    pub use super::convert::Convert;
    pub use super::joint::SpringV1;
    pub use super::values::{KindV1, PoseV1, SurfaceV1, Triple};
}

/// Names this subsystem in files.
const TAG: &str = "rigid";

impl Persist for RigidWorld {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        let model = ModelV1::of(self, |shared| match shared {
            Shared::Shape(shape) => file.asset(shape),
            Shared::Material(material) => file.asset(material),
            Shared::Spline(spline) => file.asset(spline),
        });
        file.model(TAG, 1, &model)?;
        file.count("bodies", self.bodies.len().into());
        file.count("colliders", self.colliders.len().into());
        file.count("joints", self.joints.len().into());
        file.history(TAG, &History::of(self))
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let Some(model) = file.model(TAG, 1)? else { return Ok(Self::default()) };
        let history = file.history(TAG).map(|history| history.decode()).transpose()?;
        Ok(load::load(model.decode()?, history, file)?)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        command::write(command, file)
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        if file.subsystem() == TAG { command::read(file) } else { Err(file.unsupported()) }
    }

    fn inspect(&self, inspection: &mut Inspection) {
        inspect::inspect(self, inspection);
    }
}

/// Why a file was refused. Any error of the engine's own checks converts to one.
struct Fault(FileError);

impl<E: Display> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self(FileError::invalid(TAG, cause))
    }
}

impl From<Fault> for FileError {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

/// Refuses a file of which `claim` is not true.
macro_rules! require {
    ($claim:expr, $($cause:tt)+) => {
        if !$claim {
            return Err(format_args!($($cause)+).into());
        }
    };
}
use require;
