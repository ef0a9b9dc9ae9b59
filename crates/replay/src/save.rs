use crate::asset::{AssetsIn, AssetsOut};
use crate::container::{self, ASSET, END, PREAMBLE, Sections};
use crate::{FileError, FileKind, LoadOptions, Loaded, Payload, Persist, Report, SaveOptions, Summary, snapshot};
use heft3d_state::Checkpoint;
use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

/// A world at one step, as the bytes of a `.h3s` file. The same world always gives the same bytes.
#[derive(Clone, PartialEq, Eq)]
pub struct Save {
    bytes: Vec<u8>,
    summary: Summary,
}

/// A save's sections, each checked.
struct Contents<'a> {
    summary: Summary,
    assets: Vec<Payload<'a>>,
    own: Vec<Payload<'a>>,
}

impl Save {
    /// A save of `world`, with all its assets.
    pub fn of<S: Persist>(world: &S) -> Result<Self, FileError> {
        Self::with(world, &SaveOptions::default())
    }

    /// A save of `world`, with the notes and the named assets of `options`.
    pub fn with<S: Persist>(world: &S, options: &SaveOptions) -> Result<Self, FileError> {
        let (mut assets, mut bytes) = (AssetsOut::new(options), FileKind::Save.preamble());
        let (summary, sections) = snapshot::write(world, &mut assets)?;
        summary.append_to(&mut bytes)?;
        assets.flush(&mut bytes)?;
        bytes.extend(sections);
        container::append(&mut bytes, Payload { part: END, version: 1, bytes: &[] })?;
        Ok(Self { bytes, summary })
    }

    /// A save of the world in a checkpoint. Call it on another thread, and the game pays only for the checkpoint.
    pub fn of_checkpoint<S: Persist>(checkpoint: &Checkpoint<S>, options: &SaveOptions) -> Result<Self, FileError> {
        let mut world = S::default();
        checkpoint.restore(&mut world)?;
        Self::with(&world, options)
    }

    /// Checks the framing and every checksum. What the sections hold is checked when it is loaded.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self, FileError> {
        let bytes = bytes.into();
        Ok(Self { summary: Contents::of(&bytes)?.summary, bytes })
    }

    /// Reads a file, as [`from_bytes`](Self::from_bytes) does.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::from_bytes(FileKind::Save.read(path.as_ref())?)
    }

    /// Writes it under a temporary name, flushes that to the disk and renames it, so a crash leaves the old file whole.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        // A link is written through, not replaced.
        let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
        let folder = path.parent().unwrap_or(&path);
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(&self.bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        Ok(draft.persist(&path).map(drop).map_err(|refusal| refusal.error)?)
    }

    /// The bytes of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What it says of itself.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Loads the world that it holds, whole or not at all.
    pub fn load<S: Persist>(&self) -> Result<Loaded<S>, FileError> {
        self.load_with(&LoadOptions::default())
    }

    /// Loads the world that it holds. `options` find its named assets, and say whether part of it will do.
    pub fn load_with<S: Persist>(&self, options: &LoadOptions) -> Result<Loaded<S>, FileError> {
        let Contents { summary, assets, own } = Contents::of(&self.bytes)?;
        snapshot::read(&summary, own, &mut AssetsIn::new(assets, options))
    }

    /// Replaces all that `world` holds, unless there is an error. It keeps its threads and lanes.
    pub fn load_into<S: Persist>(&self, world: &mut S, options: &LoadOptions) -> Result<Report, FileError> {
        let loaded = self.load_with(options)?;
        snapshot::install(&loaded.world, world);
        Ok(loaded.report)
    }
}

impl<'a> Contents<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, FileError> {
        FileKind::Save.expect(bytes)?;
        let mut sections = Sections::new(bytes, PREAMBLE);
        let mut contents = Self { summary: Summary::take(&mut sections)?, assets: Vec::new(), own: Vec::new() };
        loop {
            let section = sections.take()?;
            match section.part {
                END => return sections.finish().map(|()| contents),
                ASSET => contents.assets.push(section),
                _ => contents.own.push(section),
            }
        }
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save").field("bytes", &self.bytes.len()).field("summary", &self.summary).finish()
    }
}
