//! The benchmarks of how heft3d's step grows with the world.

use crate::addition::Addition;
use crate::contender::{Contender, Stage};
use crate::{Options, Row, rounds};
use anyhow::Result;
use bench_trial::{Timed, Trial};

/// Ten of each body.
pub fn tenfold(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let all = Addition::Tenfold((0..stage.blueprint.bodies.len()).collect());
    measure("tenfold", stage, &grown(contenders, &[("", Addition::Nothing), (" × 10", all)]), options)
}

/// 202 × 202 points in place of 64 × 64. The same fabric is a hundred times as stiff for those edges, unless it is limper.
pub fn tenfold_cloth(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let finer = |bend| Addition::FinerSheet { cells: 201, bend };
    let large = grown(contenders, &[(" × 10", finer(1.0)), (" × 10, limp", finer(0.01))]);
    measure_evenly("tenfold-cloth", stage, [&grown(contenders, &[("", Addition::Nothing)]), &large], options)
}

/// The river on one lane, as a lake, and with 810 × 810 cells in place of 256 × 256.
pub fn river(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let river = |side, speed| Addition::River { side, speed };
    let additions = [("", Addition::Nothing), (", still", river(256, 0.0)), (" × 10", river(810, 1.0))];
    let mut all = grown(contenders, &additions);
    all.extend(contenders.iter().find_map(Contender::scalar));
    measure("wide-river", stage, &all, options)
}

/// A tank and a column that are ten times as wide.
pub fn tenfold_liquid(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let additions = [("", Addition::Nothing), (" × 10", Addition::Dam([20, 25, 200]))];
    measure("tenfold-liquid", stage, &grown(contenders, &additions), options)
}

/// `small-pile`, and beside it a village as its fire takes hold, at its height, ten times over, and cold.
pub fn village(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let villages =
        [(", catching", 1, Some(0)), (", ablaze", 1, Some(600)), (", ablaze × 10", 10, Some(600)), (", cold", 1, None)];
    let additions = villages.map(|(name, count, steps)| (name, Addition::Villages(count, steps)));
    let mut all = grown(contenders, &[(", small-pile", Addition::Nothing)]);
    all.extend(grown(contenders, &additions));
    measure("village-fire", stage, &all, options)
}

/// Sparks and debris, and ten times as many, beside Box3D's step of the stage.
pub fn particles(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let small = [(", 1M sparks", Addition::Sparks(1_000_000)), (", 20k stones", Addition::Debris(20_000, 1))];
    let large = [
        (", 10M sparks", Addition::Sparks(10_000_000)),
        (", 200k, longer", Addition::Debris(200_000, 10)),
        (", 200k, taller", Addition::Debris(200_000, 1)),
    ];
    let mut rest = grown(contenders, &large);
    rest.extend(contenders.iter().filter(|contender| contender.label == "box3d").cloned());
    measure_evenly("particles", stage, [&grown(contenders, &small), &rest], options)
}

/// The same edits, and the steps after them, in 100 chunks and in 1,000.
pub fn voxel_edit(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let additions = [("", Addition::Quarry([5, 5])), (" × 10", Addition::Quarry([25, 10]))];
    measure("voxel-edit", stage, &grown(contenders, &additions), options)
}

/// A million bodies that do not move.
pub fn million(stage: &Stage, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let crowd = |side, fixed| Addition::Crowd { side, fixed };
    let additions = [("", crowd(0, true)), (" + fixed", crowd(1000, true)), (" + asleep", crowd(1000, false))];
    measure("million", stage, &grown(contenders, &additions), options)
}

fn grown(contenders: &[Contender], additions: &[(&str, Addition)]) -> Vec<Contender> {
    let mut all = Vec::new();
    for (suffix, addition) in additions {
        for mut grown in contenders.iter().filter_map(|contender| contender.with(addition.clone())) {
            grown.label += suffix;
            all.push(grown);
        }
    }
    all
}

fn measure(scene: &'static str, stage: &Stage, all: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let trial = Trial { scene: stage, threads: 1, steps: stage.steps, timed: Timed::Step };
    let outcomes = all.iter().zip(rounds::run(scene, options.rounds, all, &trial)?);
    Ok(outcomes.map(|(contender, best)| Row { scene, ..Row::new(stage, contender, trial.threads, best) }).collect())
}

fn measure_evenly(
    scene: &'static str,
    stage: &Stage,
    [small, rest]: [&[Contender]; 2],
    options: &Options,
) -> Result<Vec<Row>> {
    let trial = Trial { scene: stage, threads: 1, steps: stage.steps, timed: Timed::Step };
    let outcomes = small.iter().chain(rest).zip(rounds::evenly(scene, options.rounds, small, rest, &trial)?);
    Ok(outcomes.map(|(contender, mean)| Row { scene, ..Row::new(stage, contender, trial.threads, mean) }).collect())
}
