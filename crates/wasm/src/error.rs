use heft3d::replay::FileError;

/// Why a [`Timeline`](crate::Timeline) refused a call.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world refused a command.
    #[error(transparent)]
    World(#[from] heft3d::Error),
    /// A replay could not be written, or has no such step.
    #[error(transparent)]
    File(#[from] FileError),
    /// The world was stepped, rewound or loaded by other means, or is another one.
    #[error("the world is not where the timeline left it, at step {0}: start a new timeline")]
    Strayed(u64),
}
