//! The results, for a person to read.

use crate::Row;

pub fn of(rows: &[Row]) -> String {
    let mut text = line(["scene", "threads", "engine", "ms", "heft3d ÷ it", "peak MB", "quality"]);
    for heat in rows.chunk_by(|a, b| (a.scene, a.threads) == (b.scene, b.threads)) {
        let ours = heat.iter().find(|row| row.engine.starts_with("heft3d"));
        text += "\n";
        for row in heat {
            let ratio = ours.filter(|ours| ours.engine != row.engine).map(|ours| format!("{:.2}", ours.ms / row.ms));
            let figures = row.quality.iter().flatten().map(|(name, value)| format!("{name} {value:.1}"));
            text += &line([
                row.scene,
                &row.threads.to_string(),
                &row.engine,
                &format!("{:.2}", row.ms),
                &ratio.unwrap_or_default(),
                &row.peak_mb.map(|mb| format!("{mb:.1}")).unwrap_or_default(),
                &figures.collect::<Vec<_>>().join(", "),
            ]);
        }
    }
    text
}

fn line([scene, threads, engine, ms, ratio, memory, quality]: [&str; 7]) -> String {
    format!("{scene:<14} {threads:>7}  {engine:<14} {ms:>8} {ratio:>12} {memory:>8}  {quality}").trim_end().to_owned()
        + "\n"
}
