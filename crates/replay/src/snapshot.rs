//! A world at one step, as sections: the body of a save, and of a replay's keyframe.

use crate::asset::{AssetsIn, AssetsOut};
use crate::container::{HISTORY, SUMMARY};
use crate::{FileError, Payload, Persist, Reader, Summary, Writer};
use heft3d_state::{SIMULATION_REVISION, with_strict_floats};
use std::collections::BTreeMap;

/// No world has taken more steps, so that counting on from a file's cannot overflow.
const MAX_STEP: u64 = 1 << 62;

/// A world from a file.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded<S> {
    /// It steps on the calling thread with the widest lanes, as a new one does.
    pub world: S,
    /// How far it is the world that was saved.
    pub report: Report,
}

/// How far a loaded world is the one that was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Whether it has the saved world's digest and revision, and so goes on to the same bits.
    pub exact: bool,
    /// Whether another revision of the engine or the game wrote it. All that a user can observe is as it was, but the
    /// bits of later steps are not promised. Under another engine, the solver's history was dropped.
    pub other_revision: bool,
    /// What a partial load left out, each in a sentence.
    pub losses: Vec<String>,
}

/// The world's summary and its own sections. The assets that they refer to are left in `assets`.
pub fn write<S: Persist>(world: &S, assets: &mut AssetsOut) -> Result<(Summary, Vec<u8>), FileError> {
    let mut writer = Writer { assets, sections: Vec::new(), tags: Vec::new(), counts: BTreeMap::new() };
    with_strict_floats(|| world.write(&mut writer))?;
    let summary = Summary {
        revision: SIMULATION_REVISION,
        game_revision: S::REVISION,
        release: env!("CARGO_PKG_VERSION").into(),
        step: world.steps(),
        digest: world.digest(),
        counts: writer.counts,
        notes: writer.assets.options.notes.clone(),
    };
    Ok((summary, writer.sections))
}

pub fn read<'file, S: Persist>(
    summary: &Summary,
    own: impl IntoIterator<Item = Payload<'file>>,
    assets: &mut AssetsIn<'file>,
) -> Result<Loaded<S>, FileError> {
    let mut reader = Reader { assets, sections: BTreeMap::new(), losses: Vec::new() };
    for section in own {
        if reader.sections.insert(section.part, section).is_some() {
            return Err(section.invalid("it comes twice"));
        }
    }
    let world = with_strict_floats(|| S::read(&mut reader))?;
    for tag in std::mem::take(&mut reader.sections).into_keys().filter(|tag| !tag.ends_with(HISTORY)) {
        reader.lose(tag, FileError::Unsupported(tag.into()))?;
    }
    if world.steps() > MAX_STEP || (world.steps() != summary.step && reader.losses.is_empty()) {
        let cause = format!("it says step {}, and the world is at step {}", summary.step, world.steps());
        return Err(FileError::invalid(SUMMARY, cause));
    }
    let other_revision = (summary.revision, summary.game_revision) != (SIMULATION_REVISION, S::REVISION);
    let exact = !other_revision && reader.losses.is_empty() && world.digest() == summary.digest;
    Ok(Loaded { world, report: Report { exact, other_revision, losses: reader.losses } })
}

/// Gives `world` the state of `loaded`. It keeps its threads and lanes.
pub fn install<S: Persist>(loaded: &S, world: &mut S) {
    let mut state = S::Saved::default();
    loaded.save(&mut state);
    world.restore(&state);
}
