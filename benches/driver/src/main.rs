//! Times heft3d beside its peers. docs/development.md gives the method.

mod contender;
mod heft;
mod mirror;
mod quality;
mod table;

use anyhow::{Context, Result};
use bench_trial::Trial;
use clap::Parser;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use contender::{Contender, Name};
use heft3d::Simd;
use heft3d_scenes::{Scene, Size};
use quality::{Figures, Quality};
use serde::Serialize;

struct Benchmark {
    scene: &'static str,
    quality: Quality,
    /// The step at which quality is judged, if that is not the last one timed.
    judged_at: Option<u64>,
}

const TEN_SECONDS: u64 = 600;

const BENCHMARKS: [Benchmark; 5] = [
    Benchmark { scene: "large-pyramid", quality: Quality::Top, judged_at: Some(TEN_SECONDS) },
    Benchmark { scene: "many-pyramids", quality: Quality::Top, judged_at: None },
    Benchmark { scene: "joint-grid", quality: Quality::JointGap, judged_at: Some(TEN_SECONDS) },
    Benchmark { scene: "mixed-pile", quality: Quality::ThroughTerrain, judged_at: None },
    Benchmark { scene: "ragdoll-rain", quality: Quality::JointGap, judged_at: None },
];

/// Times heft3d beside its peers. Each filter takes a list with commas.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Only these scenes
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(BENCHMARKS.map(|it| it.scene)))]
    scene: Vec<String>,
    /// Only these engines; the others are not built
    #[arg(long, value_delimiter = ',', default_value = "heft3d,box3d,rapier,rapier-simd8")]
    engine: Vec<Name>,
    /// Thread counts
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=32))]
    threads: Vec<usize>,
    /// Instruction sets for heft3d; the ratios are those of the first
    #[arg(long, value_delimiter = ',')]
    simd: Vec<Simd>,
    /// Runs of each engine, of which the fastest counts
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Skip the ten-second runs that some quality figures need
    #[arg(long)]
    no_quality: bool,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Be the process of one of heft3d's trials
    #[arg(long, hide = true)]
    trial: bool,
}

#[derive(Serialize)]
struct Row {
    scene: &'static str,
    engine: String,
    threads: usize,
    ms: f64,
    peak_mb: Option<f64>,
    quality: Option<Figures>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.trial {
        return bench_trial::serve::<heft::Heft>();
    }
    let contenders = Contender::build_all(&options.engine, &options.simd)?;
    let mut rows = Vec::new();
    for benchmark in &BENCHMARKS {
        if options.scene.is_empty() || options.scene.iter().any(|scene| scene == benchmark.scene) {
            rows.extend(measure(benchmark, &contenders, &options).context(benchmark.scene)?);
        }
    }
    println!("{}", if options.json { serde_json::to_string_pretty(&rows)? } else { table::of(&rows) });
    Ok(())
}

fn measure(benchmark: &Benchmark, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let scene = Scene::named(benchmark.scene).context("no built-in scene has this name")?;
    let world = scene.build(Size::Full)?;
    let blueprint = mirror::blueprint(&world)?;
    let run = |contender: &Contender, threads, steps| {
        contender.run(Trial { scene: (benchmark.scene, &blueprint), threads, steps }).context(contender.label.clone())
    };
    let judge = |poses: &[_]| benchmark.quality.judge(&world, &blueprint, poses);

    let mut rows = Vec::new();
    for &threads in &options.threads {
        // The engines take turns, so that a slow spell of the machine falls on all of them.
        let mut outcomes: Vec<_> = contenders.iter().map(|_| Vec::new()).collect();
        for round in 1..=options.rounds {
            eprintln!("{}, threads {threads}, round {round} of {}", benchmark.scene, options.rounds);
            for (contender, outcomes) in contenders.iter().zip(&mut outcomes) {
                outcomes.push(run(contender, threads, scene.steps(Size::Full))?);
            }
        }
        for (contender, outcomes) in contenders.iter().zip(outcomes) {
            let best = outcomes.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms)).context("no round was run")?;
            let quality = benchmark.judged_at.is_none().then(|| judge(&best.poses)).transpose()?;
            let (scene, engine) = (benchmark.scene, contender.label.clone());
            rows.push(Row { scene, engine, threads, ms: best.ms, peak_mb: best.peak_mb, quality });
        }
    }

    if let Some(steps) = benchmark.judged_at.filter(|_| !options.no_quality) {
        eprintln!("{}, quality", benchmark.scene);
        for contender in contenders {
            let figures = judge(&run(contender, options.threads.iter().copied().fold(1, usize::max), steps)?.poses)?;
            let own = rows.iter_mut().filter(|row| row.engine == contender.label);
            own.for_each(|row| row.quality = Some(figures.clone()));
        }
    }
    Ok(rows)
}
