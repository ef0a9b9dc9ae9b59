//! The list of what JavaScript does not get.

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use std::cell::Cell;
use std::fs;
use std::path::Path;

/// Patterns such as `rigid::Query::*`, each with whether it has matched.
pub struct Omissions(Vec<(String, Regex, Cell<bool>)>);

impl Omissions {
    pub fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
        let patterns = text.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace);
        let compile = |pattern: &str| {
            Ok((pattern.into(), Regex::new(&format!("^{}$", pattern.replace('*', ".*")))?, Cell::new(false)))
        };
        patterns.map(compile).collect::<Result<_>>().map(Self)
    }

    pub fn has(&self, label: &str) -> bool {
        self.0.iter().find(|(_, pattern, _)| pattern.is_match(label)).inspect(|(.., used)| used.set(true)).is_some()
    }

    pub fn check_used(&self) -> Result<()> {
        let idle: Vec<_> = self.0.iter().filter(|(.., used)| !used.get()).map(|(pattern, ..)| &pattern[..]).collect();
        ensure!(idle.is_empty(), "these omissions match nothing: {}", idle.join(" "));
        Ok(())
    }
}
