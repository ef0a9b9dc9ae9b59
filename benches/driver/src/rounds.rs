//! Repeats a trial, to see past the machine's noise.

use crate::contender::{Contender, Stage};
use anyhow::{Context, Result};
use bench_trial::{Outcome, Trial};

/// Each contender's fastest outcome. They take turns, so that a slow spell of the machine falls on all of them.
pub fn run(title: &str, rounds: u32, contenders: &[Contender], trial: &Trial<&Stage>) -> Result<Vec<Outcome>> {
    let mut outcomes: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
    for round in 1..=rounds {
        eprintln!("{title}, round {round} of {rounds}");
        for (contender, outcomes) in contenders.iter().zip(&mut outcomes) {
            outcomes.push(contender.run(trial)?);
        }
    }
    let fastest = |outcomes: Vec<Outcome>| outcomes.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms));
    outcomes.into_iter().map(|outcomes| fastest(outcomes).context("no round was run")).collect()
}
