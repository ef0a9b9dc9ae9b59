//! The results, for a person to read.

use crate::Row;
use bench_trial::Rollback;

pub fn of(rows: &[Row]) -> String {
    let (rollbacks, steps): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.rollback.is_some());
    let step_head = step_line(["scene", "threads", "engine", "ms", "worst", "heft3d ÷ it", "peak MB", "quality"]);
    let rollback_head = rollback_line(
        ["scene", "engine", "ms", "heft3d ÷ it", "peak MB"],
        ["checkpoint", "rewind", "step", "step after", "rollback", "awake", "same bits", "notes"],
    );
    let tables = [table(step_head, &steps, stepping), table(rollback_head, &rollbacks, rolling_back)];
    tables.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// `lines` is given a row and its ratio.
fn table(mut text: String, rows: &[&Row], lines: fn(&Row, Option<f64>) -> String) -> Option<String> {
    for heat in rows.chunk_by(|a, b| (a.scene, a.threads) == (b.scene, b.threads)) {
        let ours = heat.iter().find(|row| row.engine.starts_with("heft3d"));
        text += "\n";
        for row in heat {
            text += &lines(row, ours.filter(|ours| ours.engine != row.engine).map(|ours| ours.ms / row.ms));
        }
    }
    (!rows.is_empty()).then_some(text)
}

fn stepping(row: &Row, ratio: Option<f64>) -> String {
    let figures = row.quality.iter().flatten().map(|(name, value)| format!("{name} {value:.1}"));
    step_line([
        row.scene,
        &row.threads.to_string(),
        &row.engine,
        &number(row.ms, 3),
        &number(row.worst_ms, 2),
        &number(ratio, 2),
        &number(row.peak_mb, 1),
        &figures.collect::<Vec<_>>().join(", "),
    ])
}

fn rolling_back(row: &Row, ratio: Option<f64>) -> String {
    let line = |engine, ms, ratio, peak_mb, it: &Rollback, note| {
        let allocations = it.allocations.map(|count| format!("{count} allocations"));
        let bytes = it.bytes_per_awake_body.map(|bytes| format!("{bytes:.0} bytes an awake body"));
        rollback_line(
            [row.scene, engine, &number(ms, 3), &number(ratio, 4), &number(peak_mb, 1)],
            [
                &number(it.checkpoint_ms, 3),
                &number(it.rewind_ms, 3),
                &number(it.step_ms, 3),
                &number(it.step_after_ms, 3),
                &number(it.rollback_ms, 2),
                &it.awake_bodies.to_string(),
                if it.same_bits { "yes" } else { "NO" },
                &[allocations, bytes, note].into_iter().flatten().collect::<Vec<_>>().join(", "),
            ],
        )
    };
    let plain = row.rollback.iter().map(|it| line(&row.engine, row.ms, ratio, row.peak_mb, it, None));
    let tenfold = row.tenfold.iter().map(|it| {
        line("  10× asleep", it.ms, None, it.peak_mb, &it.rollback, Some(format!("{:.2}× the ms", it.ratio)))
    });
    plain.chain(tenfold).collect()
}

fn number(value: impl Into<Option<f64>>, decimals: usize) -> String {
    value.into().map(|value| format!("{value:.decimals$}")).unwrap_or_default()
}

fn step_line([scene, threads, engine, ms, worst, ratio, memory, quality]: [&str; 8]) -> String {
    ended(&format!("{scene:<14} {threads:>7}  {engine:<20} {ms:>8} {worst:>8} {ratio:>12} {memory:>8}  {quality}"))
}

fn rollback_line([scene, engine, ms, ratio, memory]: [&str; 5], parts: [&str; 8]) -> String {
    let [checkpoint, rewind, step, after, whole, awake, same, notes] = parts;
    ended(&format!(
        "{scene:<14} {engine:<14} {ms:>7} {ratio:>12} {memory:>8} {checkpoint:>11} {rewind:>7} {step:>7} {after:>11} \
         {whole:>9} {awake:>6}  {same:<9}  {notes}"
    ))
}

fn ended(line: &str) -> String {
    line.trim_end().to_owned() + "\n"
}
