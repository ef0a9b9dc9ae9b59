//! A picture of where each figure lies in its band. All bands are drawn to one width.

use crate::Row;
use heft3d_scenes::validation::Measurement;

/// In pixels.
const WIDTH: usize = 1040;
const LINE: usize = 20;
const BAND_LEFT: f64 = 740.0;
const BAND_WIDTH: f64 = 250.0;

pub fn svg(rows: &[Row]) -> String {
    let (height, middle, right) = (LINE * (rows.len() + 2), BAND_LEFT + BAND_WIDTH / 2.0, BAND_LEFT + BAND_WIDTH);
    let lines: String = rows.iter().enumerate().map(|(index, row)| line(row, LINE * (index + 2))).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">
<rect width="100%" height="100%" fill="#fff"/>
<g text-anchor="middle" fill="#666"><text x="{BAND_LEFT}" y="{LINE}">low</text><text x="{middle}" y="{LINE}">middle</text><text x="{right}" y="{LINE}">high</text></g>
{lines}</svg>
"##
    )
}

fn line(row: &Row, y: usize) -> String {
    let (name, middle) = (row.measurement.name.replace('&', "&amp;").replace('<', "&lt;"), BAND_WIDTH / 2.0);
    let figure = if row.skipped {
        format!(r##"<text x="{middle}" y="4" text-anchor="middle" fill="#666">skipped</text>"##)
    } else {
        let colour = if row.fails() { "#c62828" } else { "#1565c0" };
        format!(r#"<circle cx="{:.1}" r="4.5" fill="{colour}"/>"#, BAND_WIDTH * place(&row.measurement))
    };
    format!(
        r##"<g transform="translate({BAND_LEFT} {y})"><text x="-40" y="4" text-anchor="end">{name}</text><rect y="-6" width="{BAND_WIDTH}" height="12" fill="#dfeadf"/><path d="M{middle} -6v12" stroke="#fff"/>{figure}</g>
"##
    )
}

/// 0 at the low end and 1 at the high end. A figure far outside is drawn just outside.
fn place(measurement: &Measurement) -> f64 {
    let place = (measurement.measured - measurement.low) / (measurement.high - measurement.low);
    match (place.is_nan(), measurement.passes()) {
        (false, _) => place.clamp(-0.1, 1.1),
        (true, true) => 0.5,
        (true, false) => 1.1,
    }
}
