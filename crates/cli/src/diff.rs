//! `heft3d diff`.

use crate::failure::Failure;
use crate::stored::{self, Stored};
use crate::terminal::{self, printable};
use heft3d::World;
use heft3d::replay::{Difference, Divergence, LoadOptions, Replay, Save, compare, compare_replays};
use serde::Serialize;
use std::path::Path;

/// The differences that are shown to a person.
const SHOWN: usize = 10;

/// Where two files part, if they do.
struct Finding {
    /// The steps that were compared.
    steps: [u64; 2],
    parting: Option<Parting>,
}

struct Parting {
    step: u64,
    subsystem: String,
    /// The step that the differences are of.
    examined: u64,
    differences: Vec<Difference>,
}

#[derive(Serialize)]
struct Verdict<'a> {
    same: bool,
    compared: [u64; 2],
    step: Option<u64>,
    subsystem: Option<&'a str>,
    object: Option<&'a str>,
    name: Option<&'a str>,
    field: Option<&'a str>,
    examined: Option<u64>,
    differences: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    subsystem: &'a str,
    object: &'a str,
    name: Option<&'a str>,
    field: &'a str,
    values: &'a [String; 2],
    size: f64,
    history: bool,
}

/// Gives whether they are the same.
pub fn diff(paths: [&Path; 2], json: bool) -> Result<bool, Failure> {
    let refusal = |cause: String| Failure::Comparison { paths: paths.map(Into::into), cause };
    let finding = match (Stored::read(paths[0])?, Stored::read(paths[1])?) {
        (Stored::Save(a), Stored::Save(b)) => of_saves([&a, &b], paths)?,
        (Stored::Replay(a), Stored::Replay(b)) => of_replays(&a, &b).map_err(refusal)?,
        (a, b) => return Err(refusal(format!("one is a {} and the other a {}", a.kind(), b.kind()))),
    };
    terminal::print(|out| if json { terminal::json_line(out, &finding.verdict()) } else { finding.describe(out) })?;
    Ok(finding.parting.is_none())
}

fn of_saves(saves: [&Save; 2], paths: [&Path; 2]) -> Result<Finding, Failure> {
    let [(a, about_a), (b, about_b)] = [stored::load(saves[0], paths[0])?, stored::load(saves[1], paths[1])?];
    about_a.into_iter().chain(about_b).for_each(|warning| terminal::complain("warning", &warning));
    let (differences, step) = (compare(&a, &b), a.steps().min(b.steps()));
    let subsystem = differences.first().map(|worst| worst.subsystem.into());
    let parting = subsystem.map(|subsystem| Parting { step, subsystem, examined: step, differences });
    Ok(Finding { steps: [step, a.steps().max(b.steps())], parting })
}

fn of_replays(a: &Replay, b: &Replay) -> Result<Finding, String> {
    let steps = [*a.steps().start().max(b.steps().start()), *a.steps().end().min(b.steps().end())];
    if steps[0] > steps[1] {
        return Err(format!("they share no step: one has {:?} and the other {:?}", a.steps(), b.steps()));
    }
    let divergence = compare_replays::<World>(a, b, &LoadOptions::default()).map_err(|cause| cause.to_string())?;
    let parting =
        |Divergence { step, subsystem, examined, differences, .. }| Parting { step, subsystem, examined, differences };
    Ok(Finding { steps, parting: divergence.map(parting) })
}

impl Finding {
    fn verdict(&self) -> Verdict<'_> {
        let parting = self.parting.as_ref();
        let differences = parting.map_or(&[][..], |parting| &parting.differences);
        let worst = differences.first();
        Verdict {
            same: parting.is_none(),
            compared: self.steps,
            step: parting.map(|parting| parting.step),
            subsystem: parting.map(|parting| &*parting.subsystem),
            object: worst.map(|worst| &*worst.object),
            name: worst.and_then(|worst| worst.name.as_deref()),
            field: worst.map(|worst| &*worst.field),
            examined: parting.map(|parting| parting.examined),
            differences: differences.iter().map(Row::of).collect(),
        }
    }

    fn describe(&self, out: &mut dyn std::io::Write) -> std::io::Result<()> {
        let Some(Parting { step, subsystem, examined, differences }) = &self.parting else {
            return match self.steps {
                [first, last] if first == last => writeln!(out, "no difference at step {first}"),
                [first, last] => writeln!(out, "no difference in steps {first} to {last}"),
            };
        };
        writeln!(out, "they differ at step {step}, in {}", printable(subsystem))?;
        if examined != step {
            writeln!(out, "this machine plays them alike there, so these are from their keyframes at step {examined}")?;
        }
        differences.iter().take(SHOWN).try_for_each(|it| writeln!(out, "  {}", printable(&it.to_string())))?;
        match differences.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => writeln!(out, "  and {more} more, which --json lists"),
        }
    }
}

impl<'a> Row<'a> {
    fn of(Difference { subsystem, object, name, field, values, size, history, .. }: &'a Difference) -> Self {
        Self { subsystem, object, name: name.as_deref(), field, values, size: *size, history: *history }
    }
}
