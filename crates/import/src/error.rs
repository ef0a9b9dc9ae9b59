//! Why a file is refused, and what is left out of one that is not.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// Why a scene could not be read or added. It displays as one line: the file, the part at fault if any, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ImportError {
    file: PathBuf,
    fault: Fault,
}

impl ImportError {
    pub(crate) fn new(file: &Path, fault: Fault) -> Self {
        Self { file: file.to_owned(), fault }
    }

    /// The file that was being read or added.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The part at fault if there is one, and the cause, on one line.
    pub fn cause(&self) -> String {
        one_line(&self.fault.0)
    }
}

impl Display for ImportError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}: {}", self.file.display(), self.fault)))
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

    pub fn at(place: impl Display, cause: impl Display) -> Self {
        Self(format!("{place}: {cause:#}"))
    }

    /// The same, unless it already starts with that place.
    pub fn placed(self, place: &str) -> Self {
        if self.0.strip_prefix(place).is_some_and(|rest| rest.starts_with(": ")) { self } else { Self::at(place, self) }
    }

    /// Refuses a `count` of `things` that is over the `most`.
    pub fn check_count(things: &str, count: usize, most: usize) -> Result<(), Self> {
        if count > most { Err(Self(format!("a scene may have at most {most} {things}"))) } else { Ok(()) }
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Something in a file that is left out, approximated or suspect. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The prim's path, or the name of the node, link or joint. It is `/` for the whole file.
    pub path: String,
    /// What was found, and what was done about it.
    pub text: String,
}

impl Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&one_line(&format!("{}: {}", self.path, self.text)))
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(pub Vec<Warning>);

impl Warnings {
    pub fn add(&mut self, path: &str, text: impl Display) {
        let new = Warning { path: path.into(), text: text.to_string() };
        if self.0.last() != Some(&new) {
            self.0.push(new);
        }
    }
}

/// Messages quote the file, whose line breaks and escape codes must not reach a terminal.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
