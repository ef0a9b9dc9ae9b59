//! The scene × target table, and below it where each mismatch begins.

use super::Column;
use super::record::Record;
use super::target::{Run, Target};
use std::collections::{BTreeMap, BTreeSet};

pub fn of(columns: &[(Target, Column)], expected: &Record) -> String {
    let records = columns.iter().flat_map(|(_, column)| column.runs()).map(|run| &run.record);
    let subjects: BTreeSet<_> = records.chain([expected]).flat_map(Record::subjects).collect();
    let mut table = line("", columns.iter().map(|(target, _)| target.to_string()));
    let mut mismatches = String::new();
    for subject in subjects {
        table += &line(subject, columns.iter().map(|(_, column)| cell(column, expected, subject)));
        mismatches += &explanation(columns, expected, subject);
    }
    let legend = columns.iter().map(|(target, column)| match column {
        Column::Ran(runs) => format!("{target}: {}\n", labels(runs.iter())),
        Column::Skipped(lack) => format!("{target}: skipped, since {lack}\n"),
        Column::Failed(_) => format!("{target}: could not run\n"),
    });
    format!("\n{table}\nRuns, as lanes×threads\n{}\n{mismatches}", legend.collect::<String>())
}

fn line(subject: &str, cells: impl Iterator<Item = String>) -> String {
    cells.fold(format!("{subject:<16}"), |line, cell| format!("{line} {cell:>14}")) + "\n"
}

fn cell(column: &Column, expected: &Record, subject: &str) -> String {
    match column {
        Column::Ran(runs) => match runs.iter().filter_map(|run| run.record.mismatch(expected, subject)).count() {
            0 => "ok".into(),
            wrong => format!("{wrong}/{} DIFFER", runs.len()),
        },
        Column::Skipped(_) => "skipped".into(),
        Column::Failed(_) => "NOT RUN".into(),
    }
}

/// One line for all the runs that part from `expected` at the same place.
fn explanation(columns: &[(Target, Column)], expected: &Record, subject: &str) -> String {
    let mut places = BTreeMap::<_, Vec<_>>::new();
    for (target, column) in columns {
        let mismatch = |run: &Run| run.record.mismatch(expected, subject);
        for place in column.runs().iter().filter_map(mismatch).collect::<BTreeSet<_>>() {
            let runs = || column.runs().iter().filter(|run| mismatch(run).as_ref() == Some(&place));
            let all = runs().count() == column.runs().len();
            let who = if all { target.to_string() } else { format!("{target} ({})", labels(runs())) };
            places.entry(place).or_default().push(who);
        }
    }
    places.into_iter().map(|(place, who)| format!("{subject} {place}: {}\n", who.join(", "))).collect()
}

fn labels<'a>(runs: impl Iterator<Item = &'a Run>) -> String {
    runs.map(|run| run.label.as_str()).collect::<Vec<_>>().join(" ")
}
