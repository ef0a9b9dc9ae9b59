//! Drag in water against Roos and Willmarth's measurements (1971).

use crate::Row;
use crate::profiles::Profile;
use crate::table::numbers;
use anyhow::Result;
use heft3d::math::portable::ln;
use heft3d::water::{Liquid, Sea};
use heft3d::{BodyDesc, Settings, Shape, WaterDesc, World};
use heft3d_scenes::validation::Measurement;
use std::f64::consts::{LN_10, PI};
use std::path::Path;

/// The drag coefficient of a shape 0.1 m across, from how a heavy one slows as it moves along y.
fn coefficient(shape: &Shape, reynolds: f64) -> Result<f64> {
    const MASS: f64 = 50.0;
    let mut world = World::new(Settings::default().gravity([0.0; 3]))?;
    world.add_water(WaterDesc::new(Sea::open()).liquid(Liquid::new(1000.0, 100.0 / reynolds, 0.07)))?;
    let body = world.add_body(
        BodyDesc::dynamic().at([0.0, -10.0, 0.0]).mass(MASS).linear_velocity([0.0, 1.0, 0.0]).collider(shape.clone()),
    )?;
    world.step();
    let force = (MASS + 500.0 * shape.mass_properties(1.0).mass) * (1.0 - world.body(body)?.linear_velocity().y) * 60.0;
    Ok(force / (500.0 * 0.25 * PI * 0.01))
}

pub fn rows(data: Option<&Path>, profiles: &mut Vec<Profile>) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (things, file, shape, most) in
        [("balls", "spheres", Shape::sphere(0.05), 10.0), ("discs", "disks", Shape::disc(0.001, 0.05), 20.0)]
    {
        let (source, mut mean) = (format!("data/drag_{file}.csv"), None);
        if let Some(data) = data {
            let mut table = numbers(&data.join(&source), 2)?;
            table.sort_by(|a, b| a[0].total_cmp(&b[0]));
            let found = table.iter().map(|row| coefficient(&shape, row[0])).collect::<Result<Vec<_>>>()?;
            mean = Some(
                table.iter().zip(&found).map(|(row, found)| (found / row[1] - 1.0).abs()).sum::<f64>() * 100.0
                    / table.len() as f64,
            );
            let point = |reynolds: f64, drag: f64| [ln(reynolds) / LN_10, ln(drag) / LN_10];
            profiles.push(Profile {
                title: format!("Drag of {things} (log Cd by log Re)"),
                expected: table.iter().map(|row| point(row[0], row[1])).collect(),
                found: table.iter().zip(found).map(|(row, found)| point(row[0], found)).collect(),
            });
        }
        let name = format!("Drag of {things} from Re = 5 up: mean error");
        let measurement = Measurement::new("water", &name, &source, mean.unwrap_or(f64::NAN), [0.0, most], "%");
        rows.push(Row { measurement, skipped: mean.is_none() });
    }
    Ok(rows)
}
