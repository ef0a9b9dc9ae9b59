//! Saves and replays, told apart by their first bytes and not by their names.

use crate::failure::Failure;
use crate::{output, terminal};
use heft3d::World;
use heft3d::replay::{FileError, FileKind, Loaded, Replay, Save, Summary};
use std::fs::File;
use std::path::Path;

pub enum Stored {
    Save(Save),
    Replay(Replay),
}

impl Stored {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        match Save::read(path) {
            Err(FileError::WrongKind { .. }) => read_replay(path).map(Self::Replay),
            save => save.map(Self::Save).map_err(Failure::reading(path)),
        }
    }

    pub fn kind(&self) -> FileKind {
        if matches!(self, Self::Save(_)) { FileKind::Save } else { FileKind::Replay }
    }
}

/// Whether a file is meant as a save or a replay, whole or not.
pub fn is_stored(path: &Path) -> bool {
    let begins_so = || path.is_file() && File::open(path).is_ok_and(|file| Summary::read(file).is_ok());
    output::ends_in(path, ".h3s") || output::ends_in(path, ".h3r") || begins_so()
}

pub fn read_replay(path: &Path) -> Result<Replay, Failure> {
    let replay = Replay::read(path).map_err(Failure::reading(path))?;
    if !replay.is_finished() {
        let last = replay.steps().into_inner().1;
        terminal::complain(
            "warning",
            &format!("{} was cut short: its last whole record is of step {last}", path.display()),
        );
    }
    Ok(replay)
}

/// The world in a save, and a warning if it will not go on to the bits that it would have.
pub fn load(save: &Save, path: &Path) -> Result<(World, Option<String>), Failure> {
    let Loaded { world, report, .. } = save.load().map_err(Failure::reading(path))?;
    let cause = match report.other_revision {
        true => format!("is from simulation revision {}", save.summary().revision),
        false => "does not give the digest that it was saved with".into(),
    };
    Ok((
        world,
        (!report.exact).then(|| format!("{} {cause}, so the bits of later steps are not promised", path.display())),
    ))
}
