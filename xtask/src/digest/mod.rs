//! Runs the simulation on every target, and compares each step with the fixture.

mod cross;
mod imports;
mod record;
mod table;
mod target;

use crate::process::root;
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use record::Record;
use std::{env, fs};
use target::{Run, Target};

const FIXTURE: &str = "fixtures/digests.txt";

#[derive(Args, Default)]
pub struct Options {
    /// Only these targets
    #[arg(long, value_delimiter = ',')]
    target: Vec<Target>,
    /// Rewrite the fixture, if the runs agree with each other
    #[arg(long)]
    bless: bool,
}

/// What became of a target.
enum Column {
    Ran(Vec<Run>),
    /// The machine lacks a tool for it.
    Skipped(String),
    Failed(anyhow::Error),
}

impl Column {
    fn of(target: Target, required: bool, faults: &mut Vec<String>) -> Self {
        match target.toolchain() {
            Ok(()) => target.run(faults).map_or_else(Self::Failed, Self::Ran),
            Err(lack) if required => Self::Failed(lack),
            Err(lack) => Self::Skipped(format!("{lack:#}")),
        }
    }

    fn runs(&self) -> &[Run] {
        if let Self::Ran(runs) = self { runs } else { &[] }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let path = root().join(FIXTURE);
    let fixture = (!options.bless).then(|| Record::from_fixture(&fs::read_to_string(&path)?));
    let fixture = fixture.transpose().with_context(|| format!("cannot read {FIXTURE}, which --bless writes"))?;

    let required = !options.target.is_empty() || env::var("CI").is_ok_and(|ci| ci == "true");
    let targets = if options.target.is_empty() { Target::USUAL } else { &options.target };
    let mut faults = Vec::new();
    let columns: Vec<_> = targets.iter().map(|&target| (target, Column::of(target, required, &mut faults))).collect();
    for (target, column) in &columns {
        if let Column::Failed(error) = column {
            faults.push(format!("{target} could not run: {error:#}"));
        }
    }

    let runs = || columns.iter().flat_map(|(_, column)| column.runs());
    let Some(first) = runs().next() else { bail!("no target ran\n{}", faults.join("\n")) };
    let expected = fixture.as_ref().unwrap_or(&first.record);
    print!("{}", table::of(&columns, expected));

    let (agree, as_expected) = (runs().all(|it| it.record == first.record), runs().all(|it| it.record == *expected));
    if !agree {
        faults.push("the runs differ from each other".into());
    } else if !as_expected {
        faults.push(format!("the runs agree with each other but not with {FIXTURE}; --bless accepts a meant change"));
    }
    ensure!(faults.is_empty(), "{}", faults.join("\nerror: "));

    if options.bless {
        fs::write(&path, expected.to_fixture()).with_context(|| format!("cannot write {FIXTURE}"))?;
    }
    println!("{} runs agree{} {FIXTURE}", runs().count(), if options.bless { "; wrote" } else { " with" });
    Ok(())
}
