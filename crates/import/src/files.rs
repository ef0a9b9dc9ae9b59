//! Where bytes come from: the disk, or what the caller has in memory. It is never the network.

use crate::error::Fault;
use crate::limits::MAX_BYTES;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

#[derive(Clone, Default)]
pub struct Files {
    /// By [`normal`] path. If there are none, files are on disk.
    given: BTreeMap<PathBuf, Arc<[u8]>>,
}

impl fmt::Debug for Files {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.given.keys()).finish()
    }
}

impl Files {
    pub fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.given.insert(normal(path), bytes);
    }

    /// Its path from the root. Links are not followed, so what a linked file names is beside the link.
    pub fn identify(&self, path: &Path) -> PathBuf {
        let on_disk = std::path::absolute(path).ok().filter(|_| self.given.is_empty());
        let whole = on_disk.unwrap_or_else(|| Path::new("/").join(path));
        whole.ancestors().last().unwrap_or(&whole).join(normal(&whole))
    }

    pub fn has(&self, path: &Path) -> bool {
        if self.given.is_empty() { path.exists() } else { self.given.contains_key(&normal(path)) }
    }

    /// Refuses what [`read`](Self::read) would, without reading it.
    pub fn check(&self, path: &Path) -> Result<(), Fault> {
        if !self.given.is_empty() {
            return check_size(self.read_given(path)?.len() as u64);
        }
        match fs::metadata(path).map_err(Fault::new)? {
            file if file.is_file() => check_size(file.len()),
            folder if folder.is_dir() => Err(Fault::new("it is a directory, not a file")),
            _ => Err(Fault::new("it is not a regular file")),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Arc<[u8]>, Fault> {
        self.check(path)?;
        if self.given.is_empty() { Ok(fs::read(path).map_err(Fault::new)?.into()) } else { self.read_given(path) }
    }

    fn read_given(&self, path: &Path) -> Result<Arc<[u8]>, Fault> {
        self.given.get(&normal(path)).cloned().ok_or_else(|| Fault::new("it is not among the files that were given"))
    }
}

pub fn check_size(bytes: u64) -> Result<(), Fault> {
    if bytes > MAX_BYTES { Err(Fault::new(format_args!("a file may have at most {MAX_BYTES} bytes"))) } else { Ok(()) }
}

/// The path of what `file` calls `name`.
pub fn beside(file: &Path, name: &str) -> Result<PathBuf, Fault> {
    let name = name.replace('\\', "/");
    // Windows would fetch the second form from another machine.
    if name.contains("://") || name.starts_with("//") {
        return Err(Fault::new("it is not a local file, and an import never uses the network"));
    }
    Ok(file.with_file_name("").join(name))
}

/// Without a root, and without `.` and `..`.
pub fn normal(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => normal.push(name),
            Component::ParentDir => drop(normal.pop()),
            _ => {}
        }
    }
    normal
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Without the byte-order mark that some editors start text with.
pub fn unmarked(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub fn text(bytes: &[u8]) -> Result<&str, Fault> {
    str::from_utf8(unmarked(bytes)).map_err(|cause| Fault::at("it is not UTF-8 text", cause))
}

/// The number of the line that a byte is on.
pub fn line_of(text: &[u8], at: usize) -> usize {
    1 + text.iter().take(at).filter(|&&byte| byte == b'\n').count()
}
