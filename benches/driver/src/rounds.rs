//! Repeats a trial, to see past the machine's noise.

use crate::contender::{Contender, Stage};
use anyhow::{Context, Result};
use bench_trial::{Outcome, Trial};
use std::time::{Duration, Instant};

/// A shorter round is repeated, since one hiccup of the machine could spoil all of it.
const LEAST_ROUND: Duration = Duration::from_secs(3);

/// Each contender's fastest outcome. They take turns, so that a slow spell of the machine falls on all of them.
pub fn run(title: &str, rounds: u32, contenders: &[Contender], trial: &Trial<&Stage>) -> Result<Vec<Outcome>> {
    let mut outcomes: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
    let (start, mut round) = (Instant::now(), 0);
    while round < rounds || (start.elapsed() < rounds * LEAST_ROUND && !contenders.is_empty()) {
        round += 1;
        eprintln!("{title}, round {round}");
        for (contender, outcomes) in contenders.iter().zip(&mut outcomes) {
            outcomes.push(contender.run(trial)?);
        }
    }
    let fastest = |outcomes: Vec<Outcome>| outcomes.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms));
    outcomes.into_iter().map(|outcomes| fastest(outcomes).context("no round was run")).collect()
}

/// Each contender's mean, where those that are `small` have ten turns in a round and the rest have one.
///
/// The fastest round would favour the small ones, since a short trial more often falls in a quiet spell.
pub fn evenly(
    title: &str,
    rounds: u32,
    small: &[Contender],
    rest: &[Contender],
    trial: &Trial<&Stage>,
) -> Result<Vec<Outcome>> {
    let mut outcomes: Vec<_> = small.iter().chain(rest).map(|_| Vec::new()).collect();
    for round in 1..=rounds {
        eprintln!("{title}, round {round}");
        let half = || (0..5).flat_map(|_| small.iter().enumerate());
        for (index, contender) in half().chain((small.len()..).zip(rest)).chain(half()) {
            outcomes[index].push(contender.run(trial)?);
        }
    }
    let mean = |mut outcomes: Vec<Outcome>| {
        let ms = outcomes.iter().map(|outcome| outcome.ms).sum::<f64>() / outcomes.len() as f64;
        outcomes.pop().map(|last| Outcome { ms, ..last })
    };
    outcomes.into_iter().map(|outcomes| mean(outcomes).context("no round was run")).collect()
}
