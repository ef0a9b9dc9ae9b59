//! The benchmarks of checkpoints and rewinds.

use crate::addition::Addition;
use crate::contender::{Contender, Stage};
use crate::{Options, Row, rounds};
use anyhow::{Context, Result};
use bench_trial::{Rollback, Timed, Trial};
use serde::Serialize;

/// heft3d's figures with ten times as many sleeping bodies.
#[derive(Serialize)]
pub struct Tenfold {
    pub ms: f64,
    /// To the `ms` of the plain scene.
    pub ratio: f64,
    pub peak_mb: Option<f64>,
    #[serde(flatten)]
    pub rollback: Rollback,
}

pub fn measure(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let bodies = stage.blueprint.bodies.iter().enumerate();
    let resting: Vec<_> = bodies.filter(|(_, body)| body.can_sleep || !body.dynamic).map(|(place, _)| place).collect();
    let mut all = Vec::new();
    for contender in contenders {
        all.push(contender.clone());
        all.extend(contender.with(Addition::Tenfold(resting.clone())).filter(|_| stage.blueprint.sleep));
    }
    let trial = Trial { scene: stage, threads: 1, steps: stage.steps, timed: Timed::Rollback };
    let outcomes = rounds::run(&format!("{}, rollback", stage.name), options.rounds, &all, &trial)?;

    let mut rows: Vec<Row> = Vec::new();
    for (contender, best) in all.iter().zip(outcomes) {
        match rows.last_mut().filter(|_| contender.has_addition()) {
            Some(plain) => {
                let rollback = best.rollback.context("the trial did not roll back")?;
                plain.tenfold =
                    Some(Tenfold { ms: best.ms, ratio: best.ms / plain.ms, peak_mb: best.peak_mb, rollback });
            }
            None => rows.push(Row::new(stage, contender, trial.threads, best)),
        }
    }
    Ok(rows)
}
