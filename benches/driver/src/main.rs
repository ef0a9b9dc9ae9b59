//! Times heft3d beside its peers. docs/development.md gives the method.

mod addition;
mod chart;
mod contender;
mod growth;
mod heap;
mod heft;
mod loading;
mod mirror;
mod profile;
mod quality;
mod rays;
mod riders;
mod rollback;
mod rounds;
mod stepping;
mod table;

use anyhow::{Context, Result};
use bench_trial::{Outcome, Rollback};
use clap::Parser;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser};
use contender::{Contender, Name, Stage};
use heft3d::Simd;
use quality::{Figures, Quality};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Copy)]
enum Benchmark {
    /// With the step at which quality is judged, if that is not the last one timed.
    Stepping(Quality, Option<u64>),
    Rollback,
    Rays,
    Tenfold,
    TenfoldCloth,
    TenfoldLiquid,
    River,
    Village,
    Particles,
    VoxelEdit,
    Million,
    Loading,
}

impl Benchmark {
    fn is_rigid_stepping(self) -> bool {
        matches!(self, Self::Stepping(quality, _) if !matches!(quality, Quality::Travel | Quality::Strain | Quality::Spilt))
    }
}

const TEN_SECONDS: u64 = 600;

const BENCHMARKS: [(&str, Benchmark); 24] = [
    ("large-pyramid", Benchmark::Stepping(Quality::Top, Some(TEN_SECONDS))),
    ("many-pyramids", Benchmark::Stepping(Quality::Top, None)),
    ("joint-grid", Benchmark::Stepping(Quality::JointGap, Some(TEN_SECONDS))),
    ("mixed-pile", Benchmark::Stepping(Quality::Escaped, None)),
    ("ragdoll-rain", Benchmark::Stepping(Quality::JointGap, None)),
    ("bullets", Benchmark::Stepping(Quality::Escaped, None)),
    ("tiny-pile", Benchmark::Stepping(Quality::Escaped, None)),
    ("crowd", Benchmark::Stepping(Quality::Travel, None)),
    ("traffic", Benchmark::Stepping(Quality::Travel, None)),
    ("cloth-drape", Benchmark::Stepping(Quality::Strain, None)),
    ("cloth-drape-self", Benchmark::Stepping(Quality::Strain, None)),
    ("dam-break", Benchmark::Stepping(Quality::Spilt, None)),
    ("wide-river", Benchmark::River),
    ("village-fire", Benchmark::Village),
    ("particles", Benchmark::Particles),
    ("voxel-edit", Benchmark::VoxelEdit),
    ("rays", Benchmark::Rays),
    ("tenfold", Benchmark::Tenfold),
    ("tenfold-cloth", Benchmark::TenfoldCloth),
    ("tenfold-liquid", Benchmark::TenfoldLiquid),
    ("million", Benchmark::Million),
    ("loading", Benchmark::Loading),
    ("small-pile", Benchmark::Rollback),
    ("sleeping-city", Benchmark::Rollback),
];

/// Times heft3d beside its peers. Each filter takes a list with commas.
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Only these scenes
    #[arg(long, value_delimiter = ',', value_parser = PossibleValuesParser::new(BENCHMARKS.map(|it| it.0)))]
    scene: Vec<String>,
    /// Only these engines; the others are not built
    #[arg(long, value_delimiter = ',', default_value = "heft3d,box3d,jolt,rapier,rapier-simd8,salva")]
    engine: Vec<Name>,
    /// Thread counts; only the scenes that time a step beside the peers take them
    #[arg(long, value_delimiter = ',', default_value = "1,2")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=32))]
    threads: Vec<usize>,
    /// Instruction sets for heft3d; the ratios are those of the first
    #[arg(long, value_delimiter = ',')]
    simd: Vec<Simd>,
    /// Runs of each engine, of which the fastest counts; short scenes get more
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Skip the ten-second runs that some quality figures need
    #[arg(long)]
    no_quality: bool,
    /// Print JSON in place of the table
    #[arg(long)]
    json: bool,
    /// Also draw the lead on each scene in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Print where heft3d's step spends its time, and time no peer
    #[arg(long, conflicts_with_all = ["chart", "engine", "json", "simd", "threads"])]
    profile: bool,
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
    worst_ms: Option<f64>,
    peak_mb: Option<f64>,
    quality: Option<Figures>,
    #[serde(flatten)]
    rollback: Option<Rollback>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tenfold: Option<rollback::Tenfold>,
}

impl Row {
    fn new(stage: &Stage, contender: &Contender, threads: usize, outcome: Outcome) -> Self {
        let (engine, Outcome { ms, peak_mb, rollback, .. }) = (contender.label.clone(), outcome);
        Self { scene: stage.name, engine, threads, ms, worst_ms: None, peak_mb, quality: None, rollback, tenfold: None }
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.trial {
        return bench_trial::serve::<heft::Heft>();
    }
    let chosen = BENCHMARKS.into_iter().filter(|it| options.scene.is_empty() || options.scene.contains(&it.0.into()));
    if options.profile {
        let scenes: Vec<_> = chosen.filter(|it| it.1.is_rigid_stepping()).map(|it| it.0).collect();
        print!("{}", profile::table(&scenes, options.rounds)?);
        return Ok(());
    }
    let contenders = Contender::build_all(&options.engine, &options.simd)?;
    let mut rows = Vec::new();
    for (scene, benchmark) in chosen {
        rows.extend(measure(scene, benchmark, &contenders, &options).context(scene)?);
    }
    println!("{}", if options.json { serde_json::to_string_pretty(&rows)? } else { table::of(&rows) });
    if let Some(path) = &options.chart {
        std::fs::write(path, chart::svg(&rows)).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}

fn measure(scene: &'static str, benchmark: Benchmark, contenders: &[Contender], options: &Options) -> Result<Vec<Row>> {
    let rigid: Vec<_> = contenders.iter().filter(|contender| contender.label != "salva").cloned().collect();
    match benchmark {
        Benchmark::Stepping(quality, at) => stepping::measure(&Stage::named(scene)?, quality, at, contenders, options),
        Benchmark::Rays => rays::measure(&Stage::named("mixed-pile")?, &rigid, options),
        Benchmark::Tenfold => growth::tenfold(&Stage::named("many-pyramids")?, contenders, options),
        Benchmark::TenfoldCloth => growth::tenfold_cloth(&Stage::named("cloth-drape")?, contenders, options),
        Benchmark::TenfoldLiquid => growth::tenfold_liquid(&Stage::named("dam-break")?, contenders, options),
        Benchmark::River => growth::river(&Stage::named(scene)?, contenders, options),
        Benchmark::Village => growth::village(&Stage::named("small-pile")?, contenders, options),
        Benchmark::Particles => growth::particles(&Stage::named("large-pyramid")?, contenders, options),
        Benchmark::VoxelEdit => growth::voxel_edit(&Stage::named("large-pyramid")?, contenders, options),
        Benchmark::Million => growth::million(&Stage::named("small-pile")?, contenders, options),
        Benchmark::Loading => loading::measure(options),
        Benchmark::Rollback => rollback::measure(&Stage::named(scene)?, &rigid, options),
    }
}
