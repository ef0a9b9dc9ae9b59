//! The digests of one run, in the compact form that the fixture keeps.

use anyhow::{Context, Result, bail};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const HEADER: &str = "\
# Written by `cargo xtask digest --bless`. Each line has a subject, a subsystem, a 64-bit chain of its digests at all
# steps, and then four digits of its digest at each step from 0 (dashes where it held nothing).
";

/// The hexadecimal digits kept of each step. They only place a mismatch: the chain is what finds it.
const MARK: usize = 4;

/// By subject and subsystem.
#[derive(Debug, Default, PartialEq)]
pub struct Record(BTreeMap<(String, String), Track>);

#[derive(Debug, Default, PartialEq)]
struct Track {
    chain: u64,
    marks: String,
}

/// Where two records first part. The step is unknown if every mark agrees by chance.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mismatch {
    step: Option<usize>,
    subsystem: String,
}

impl Record {
    /// From the lines that `xtask-simulate` prints.
    pub fn from_report(report: &str) -> Result<Self> {
        let mut record = Self::default();
        for line in report.lines() {
            let [subject, step, subsystem, digest] = words(line)?;
            let (step, digest) = (step.parse::<usize>()?, u64::from_str_radix(digest, 16)?);
            let track = record.0.entry((subject.into(), subsystem.into())).or_default();
            let gap = (step * MARK).checked_sub(track.marks.len()).with_context(|| format!("{line:?} is late"))?;
            track.marks += &format!("{}{:04x}", "-".repeat(gap), digest as u16);
            // One-to-one in each argument, so that no single wrong digest is lost.
            track.chain = track.chain.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29) ^ digest;
        }
        Ok(record)
    }

    pub fn from_fixture(fixture: &str) -> Result<Self> {
        let track = |line| {
            let [subject, subsystem, chain, marks] = words(line)?;
            Ok((
                (subject.into(), subsystem.into()),
                Track { chain: u64::from_str_radix(chain, 16)?, marks: marks.into() },
            ))
        };
        fixture.lines().filter(|line| !line.starts_with('#')).map(track).collect::<Result<_>>().map(Self)
    }

    pub fn to_fixture(&self) -> String {
        self.0.iter().fold(HEADER.into(), |text, ((subject, subsystem), Track { chain, marks })| {
            text + &format!("{subject} {subsystem} {chain:016x} {marks}\n")
        })
    }

    pub fn subjects(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(|(subject, _)| subject.as_str())
    }

    pub fn mismatch(&self, other: &Self, subject: &str) -> Option<Mismatch> {
        let keys: BTreeSet<_> = self.0.keys().chain(other.0.keys()).filter(|key| key.0 == subject).collect();
        let differing = keys.into_iter().filter(|key| self.0.get(key) != other.0.get(key));
        let mismatches = differing.map(|key| {
            let [a, b] = [self, other].map(|record| record.0.get(key).map_or("", |track| &track.marks).as_bytes());
            let digit = |marks: &[u8], at: usize| marks.get(at).copied().unwrap_or(b'-');
            let step = (0..a.len().max(b.len())).find(|&at| digit(a, at) != digit(b, at)).map(|at| at / MARK);
            Mismatch { step, subsystem: key.1.clone() }
        });
        mismatches.min_by_key(|mismatch| mismatch.step.unwrap_or(usize::MAX))
    }
}

fn words(line: &str) -> Result<[&str; 4]> {
    let Ok(words) = line.split(' ').collect::<Vec<_>>().try_into() else { bail!("{line:?} does not have four words") };
    Ok(words)
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step {
            Some(step) => write!(f, "first differs at step {step} in {}", self.subsystem),
            None => write!(f, "differs in {}, at a step that the fixture is too compact to tell", self.subsystem),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const REPORT: &str = "pile 0 rigid a0\npile 1 rigid a1\npile 1 cloth b1\npile 2 rigid a2\npile 2 cloth b2\n";

    fn against(report: &str) -> Option<Mismatch> {
        let fixture = Record::from_report(REPORT).unwrap().to_fixture().replace('\n', "\r\n");
        Record::from_fixture(&fixture).unwrap().mismatch(&Record::from_report(report).unwrap(), "pile")
    }

    fn at(step: Option<usize>, subsystem: &str) -> Option<Mismatch> {
        Some(Mismatch { step, subsystem: subsystem.into() })
    }

    #[test]
    fn a_report_matches_its_own_fixture() {
        assert_eq!(against(REPORT), None);
    }

    #[test]
    fn the_earliest_step_of_any_subsystem_is_named() {
        assert_eq!(against(&REPORT.replace("a1", "ff").replace("b2", "ff")), at(Some(1), "rigid"));
    }

    #[test]
    fn a_change_outside_the_kept_digits_is_still_found() {
        assert_eq!(against(&REPORT.replace("a1", "80000000000000a1")), at(None, "rigid"));
    }

    #[test]
    fn missing_and_extra_steps_and_subsystems_are_mismatches() {
        assert_eq!(against(""), at(Some(0), "rigid"));
        assert_eq!(against(&REPORT.replace("pile 2 cloth b2\n", "")), at(Some(2), "cloth"));
        assert_eq!(against(&format!("{REPORT}pile 2 water c2")), at(Some(2), "water"));
    }
}
