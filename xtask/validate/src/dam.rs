//! Holds the front of a breaking dam to Martin and Moyce's measurements.

use crate::Row;
use anyhow::{Context, Result, ensure};
use heft3d_scenes::validation::{Measurement, dam_front, worst};
use std::path::Path;

const FILE: &str = "data/dam_break_front.csv";
const SERIES: &str = "martin_moyce_table,";
/// Of their column, in metres.
const WIDTH: f64 = 0.057_15;
/// Their gate took about this long to open, in the table's units of time.
const GATE: f64 = 0.2;

pub fn row(data: Option<&Path>) -> Result<Row> {
    let error = data.map(|data| worst_error(&data.join(FILE))).transpose()?;
    let name = "The front of a column twice as high as wide: worst error against Martin and Moyce";
    let measurement = Measurement::new("liquid", name, FILE, error.unwrap_or(f64::NAN), [0.0, 10.0], "%");
    Ok(Row { measurement, skipped: error.is_none() })
}

fn worst_error(path: &Path) -> Result<f64> {
    let text = std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (fronts, mut errors) = (dam_front(WIDTH)?, Vec::new());
    for line in text.lines().filter_map(|line| line.strip_prefix(SERIES)) {
        let (time, front) =
            line.split_once(',').with_context(|| format!("{FILE}: {line:?} is not a time and a front"))?;
        let (sample, front) = (50.0 * (time.parse::<f64>()? - GATE), front.parse::<f64>()?);
        let around = fronts.get(sample as usize..).and_then(<[f64]>::first_chunk);
        let [before, after] = around.with_context(|| format!("{FILE}: time {time} is past the end of the run"))?;
        errors.push(100.0 * ((before + (after - before) * sample.fract()) / front - 1.0).abs());
    }
    ensure!(!errors.is_empty(), "{FILE} has no series {SERIES}");
    Ok(worst(errors))
}
