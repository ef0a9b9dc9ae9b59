//! Output files, which appear whole or not at all.

use crate::failure::Failure;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// A file in the making. It has no name until it is [published](publish), so even a killed run leaves nothing behind.
pub struct Output {
    /// As the user typed it.
    path: PathBuf,
    /// Absolute, and past any link.
    target: PathBuf,
    draft: BufWriter<File>,
}

impl Output {
    /// Checks that `path` has one of the `endings` and can be written.
    pub fn create(path: &Path, endings: &[&str]) -> Result<Self, Failure> {
        let open = || {
            if !endings.iter().any(|ending| ends_in(path, ending)) {
                return Err(io::Error::other(format!("the name must end in {}", endings.join(" or "))));
            }
            let target = writable_target(path)?;
            let draft = BufWriter::new(tempfile::tempfile_in(folder_of(&target))?);
            Ok(Self { path: path.into(), target, draft })
        };
        open().map_err(|cause| Failure::Output { path: path.into(), cause })
    }

    /// Whether its name has this ending, in either case.
    pub fn ends_in(&self, ending: &str) -> bool {
        ends_in(&self.path, ending)
    }

    /// Its name, as the user typed it.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Adds to it.
    pub fn add(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) -> Result<(), Failure> {
        write(&mut self.draft).map_err(|cause| self.failure(cause))
    }

    /// Blames it.
    pub fn failure(&self, cause: io::Error) -> Failure {
        Failure::Output { path: self.path.clone(), cause }
    }

    /// Copies the draft to a file that a rename can put in place.
    fn stage(&mut self) -> io::Result<NamedTempFile> {
        let mut staged = tempfile::Builder::new().make_in(folder_of(&self.target), |path| File::create_new(path))?;
        if let Ok(old) = fs::metadata(&self.target) {
            staged.as_file().set_permissions(old.permissions())?;
        }
        self.draft.rewind()?;
        io::copy(self.draft.get_mut(), staged.as_file_mut())?;
        staged.as_file().sync_all()?;
        Ok(staged)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.draft.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.draft.flush()
    }
}

/// Gives the files their names, once all of them are whole.
pub fn publish(outputs: impl IntoIterator<Item = Output>) -> Result<(), Failure> {
    let mut staged = Vec::new();
    for mut output in outputs {
        staged.push((output.stage().map_err(|cause| output.failure(cause))?, output));
    }
    for (file, output) in staged {
        file.persist(&output.target).map_err(|refusal| output.failure(refusal.error))?;
    }
    Ok(())
}

pub fn ends_in(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(ending)
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn writable_target(path: &Path) -> io::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().write(true).open(path).and_then(|_| fs::canonicalize(path)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let target = std::path::absolute(path)?;
            if folder_of(&target).is_dir() { Ok(target) } else { Err(io::Error::other("its folder does not exist")) }
        }
        Err(error) => Err(error),
    }
}
