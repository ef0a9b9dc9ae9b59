use crate::container::{self, HEADER, PREAMBLE, SUMMARY, Sections};
use crate::{FileError, Payload, codec};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use std::io::Read;

/// The two kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A world at one step: `.h3s`.
    Save,
    /// A run of steps: `.h3r`.
    Replay,
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Save { "save" } else { "replay" })
    }
}

/// What a file says of itself before any world is loaded. For a replay, it describes the first step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The [simulation revision](heft3d_state::SIMULATION_REVISION) that wrote it.
    pub revision: u32,
    /// The [`REVISION`](crate::Persist::REVISION) of the game that wrote it.
    pub game_revision: u32,
    /// The version of heft3d that wrote it.
    pub release: String,
    /// The steps that the world had taken.
    pub step: u64,
    /// The world's digest.
    pub digest: u64,
    /// How many it holds of things such as "bodies".
    pub counts: BTreeMap<String, u64>,
    /// What was given to [`SaveOptions::note`](crate::SaveOptions::note).
    pub notes: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct SummaryV1 {
    revision: u32,
    game_revision: u32,
    release: String,
    step: u64,
    digest: u64,
    counts: BTreeMap<String, u64>,
    notes: BTreeMap<String, String>,
}

impl Summary {
    /// Reads the first few hundred bytes of a save or a replay, and no more.
    pub fn read(mut file: impl Read) -> Result<(FileKind, Self), FileError> {
        let mut bytes = Vec::new();
        (&mut file).take((PREAMBLE + HEADER) as u64).read_to_end(&mut bytes)?;
        let kind = FileKind::of(&bytes)?;
        if let Err(FileError::Truncated(_)) = Sections::new(&bytes, PREAMBLE).take()
            && bytes.len() == PREAMBLE + HEADER
        {
            file.take(container::announced(&bytes[PREAMBLE..])).read_to_end(&mut bytes)?;
        }
        Ok((kind, Self::take(&mut Sections::new(&bytes, PREAMBLE))?))
    }

    pub(crate) fn take(sections: &mut Sections<'_>) -> Result<Self, FileError> {
        let section = sections.take()?;
        if section.part != SUMMARY {
            return Err(section.invalid("a summary must come before it"));
        }
        let SummaryV1 { revision, game_revision, release, step, digest, counts, notes } = section.up_to(1)?.decode()?;
        Ok(Self { revision, game_revision, release, step, digest, counts, notes })
    }

    pub(crate) fn append_to(&self, out: &mut Vec<u8>) -> Result<(), FileError> {
        let Self { revision, game_revision, release, step, digest, counts, notes } = self.clone();
        let bytes =
            codec::encode(SUMMARY, &SummaryV1 { revision, game_revision, release, step, digest, counts, notes })?;
        container::append(out, Payload { part: SUMMARY, version: 1, bytes: &bytes })
    }
}
