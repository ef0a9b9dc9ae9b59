use crate::FileKind;
use std::{fmt, io};

/// Why a save or a replay could not be written or read. No world was changed.
///
/// It does not name the file: the caller knows it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The operating system, a reader or a writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes do not begin as a save or a replay does.
    #[error("it is not a heft3d save or replay")]
    Foreign,
    /// The bytes went through a copy that changed line ends or dropped the top bits.
    #[error("it was copied as text, which changed its bytes: copy it as binary")]
    CopiedAsText,
    /// A replay was given for a save, or a save for a replay.
    #[error("it is a {found}, not a {wanted}")]
    WrongKind {
        /// What it is.
        found: FileKind,
        /// What was asked for.
        wanted: FileKind,
    },
    /// The bytes end too soon, after this many.
    #[error("it is cut short after {0} bytes")]
    Truncated(usize),
    /// A checksum of the section that begins at this byte does not match.
    #[error("it is damaged: the checksum of the section at byte {0} does not match")]
    Checksum(usize),
    /// The checksums match, but no world could have written what they cover.
    #[error("its {part:?} part is invalid: {cause}")]
    Invalid {
        /// The section or command.
        part: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release wrote it.
    #[error("it needs a later release: its {part:?} part has version {version}, and this build reads up to {newest}")]
    Newer {
        /// The section or command.
        part: String,
        /// Its version.
        version: u32,
        /// The highest that this build knows.
        newest: u32,
    },
    /// It holds something, named here, that the simulation which is loading it does not have.
    #[error(
        "it holds {0:?}, which the type that it is loaded as lacks: a feature is off, or it is the save of a `Game` with other rules"
    )]
    Unsupported(String),
    /// It is loaded as a game with rules of this name, and has none such.
    #[error("it holds no state of the game {0:?}: it is a world's, or another game's")]
    MissingRules(String),
    /// No resolver gave the asset of this name.
    #[error("the asset {0:?} was not found")]
    MissingAsset(String),
    /// The resolver's asset of this name is not the one that was saved.
    #[error("the asset {0:?} has changed since it was saved")]
    ChangedAsset(String),
    /// A value's own `Serialize` failed or wrote what cannot be read, or a tag or a name is unfit for a file.
    #[error("{part:?} cannot be written: {cause}")]
    Unwritable {
        /// The section or command.
        part: String,
        /// Why.
        cause: String,
    },
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] heft3d_state::EmptyCheckpoint),
    /// The world no longer follows on from the given step, the last that was recorded.
    #[error(
        "the recording ends at step {0}: the world was since rewound past it or replaced, or its journal was taken"
    )]
    Jumped(u64),
    /// An earlier write failed, so the recording ends at the given step.
    #[error("the recording ends at step {0}, where a write failed")]
    Stopped(u64),
    /// A replay does not cover a step.
    #[error("step {step} is outside the replay, which runs from {first} to {last}")]
    OutOfRange {
        /// The step asked for.
        step: u64,
        /// The replay's first.
        first: u64,
        /// Its last.
        last: u64,
    },
}

impl FileError {
    /// An [`Invalid`](Self::Invalid) that blames this section or command.
    pub fn invalid(part: &str, cause: impl fmt::Display) -> Self {
        Self::Invalid { part: part.into(), cause: cause.to_string() }
    }

    /// Whether a partial load goes on without the part at fault.
    pub(crate) fn is_lack(&self) -> bool {
        matches!(
            self,
            Self::Newer { .. }
                | Self::Unsupported(_)
                | Self::MissingRules(_)
                | Self::MissingAsset(_)
                | Self::ChangedAsset(_)
        )
    }
}
