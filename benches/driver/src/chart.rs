//! A picture of heft3d's lead over the fastest peer.

use crate::Row;

/// In pixels.
const LINE: usize = 22;
const LEFT: f64 = 210.0;
const SPAN: f64 = 480.0;

/// A bar for each scene and thread count at which a peer was timed too. Rollback, liquid and particles are not like for like, and are left out.
pub fn svg(rows: &[Row]) -> String {
    let heats = rows.chunk_by(|a, b| (a.scene, a.threads) == (b.scene, b.threads));
    let leads: Vec<_> = heats
        .filter_map(lead)
        .filter(|(peer, _)| peer.rollback.is_none() && !["dam-break", "particles"].contains(&peer.scene))
        .collect();
    let most = leads.iter().map(|&(_, lead)| lead.ceil() as u32).fold(2, u32::max);
    let (unit, height) = (SPAN / f64::from(most), LINE * (leads.len() + 3));
    let mut text = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="840" height="{height}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="#fff"/>
<text x="{LEFT}" y="18">The fastest peer's time over heft3d's</text>
"##
    );
    for times in 1..=most {
        let (x, colour) = (LEFT + unit * f64::from(times), if times == 1 { "#444" } else { "#ddd" });
        let label = format!(r#"<text x="{x:.0}" y="{}" text-anchor="middle">{times}×</text>"#, height - 8);
        text += &format!("<path d=\"M{x:.0} 28V{}\" stroke=\"{colour}\"/>{label}\n", height - LINE - 4);
    }
    for (line, &(Row { scene, threads, engine, .. }, lead)) in leads.iter().enumerate() {
        let (y, width) = (LINE * (line + 2), unit * lead);
        let (colour, noun) = if *threads == 1 { ("#1565c0", "thread") } else { ("#64a5e8", "threads") };
        text += &format!(
            r#"<g transform="translate({LEFT} {y})"><text x="-8" y="4" text-anchor="end">{scene}, {threads} {noun}</text><rect y="-8" width="{width:.1}" height="16" fill="{colour}" opacity="0.85"/><text x="{:.1}" y="4">{lead:.2}× {engine}</text></g>
"#,
            width + 6.0
        );
    }
    text + "</svg>\n"
}

fn lead(heat: &[Row]) -> Option<(&Row, f64)> {
    let (ours, peers): (Vec<_>, Vec<_>) = heat.iter().partition(|row| row.engine.starts_with("heft3d"));
    let peer = peers.into_iter().min_by(|a, b| a.ms.total_cmp(&b.ms))?;
    Some((peer, peer.ms / ours.first()?.ms))
}
