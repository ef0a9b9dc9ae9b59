//! Why a file is refused.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Why a file could not be loaded. It displays as one line: the file, the part of it at fault if any, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError {
    file: PathBuf,
    fault: Fault,
}

impl ImportError {
    pub(crate) fn new(file: &Path, fault: Fault) -> Self {
        Self { file: file.to_owned(), fault }
    }
}

impl Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}: {}", self.file.display(), self.fault.0)))
    }
}

impl std::error::Error for ImportError {}

/// An error that does not yet name its file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault(String);

impl Fault {
    /// The alternate form of a parser's error includes the errors behind it.
    pub fn new(cause: impl Display) -> Self {
        Self(format!("{cause:#}"))
    }

    pub fn at(place: &str, cause: impl Display) -> Self {
        Self(format!("{place}: {cause:#}"))
    }
}

/// Messages quote the file, whose line breaks and escape codes must not reach a terminal.
pub(crate) fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
