//! The benchmark of rays.

use crate::contender::{Contender, Stage};
use crate::{Options, Row, rounds};
use anyhow::Result;
use bench_trial::{Timed, Trial};
use heft3d::math::Random;

const RAYS: usize = 100_000;

/// Casts rays down into the scene as each engine leaves it, on one thread.
pub fn measure(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let mut random = Random::new(2);
    let ray = |_| {
        let [x, z, to_x, to_z] = [(); 4].map(|()| random.between(-15.0, 15.0) as f32);
        [[x, 30.0, z], [to_x - x, -35.0, to_z - z]]
    };
    let trial =
        Trial { scene: stage, threads: 1, steps: stage.steps, timed: Timed::Rays((0..RAYS).map(ray).collect()) };
    let outcomes = rounds::run("rays", options.rounds, contenders, &trial)?;
    let rows = contenders.iter().zip(outcomes).map(|(contender, best)| {
        let quality = Some([("missed", best.misses as f64)].into());
        Row { scene: "rays", quality, peak_mb: None, ..Row::new(stage, contender, trial.threads, best) }
    });
    Ok(rows.collect())
}
