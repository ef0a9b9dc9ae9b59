//! Shallow water against the exact solutions that SWASHES tabulates (Delestre and others, 2013).
//!
//! No water sleeps, and there is no viscosity, mixing or waterfall, since the solutions have none.

use crate::Row;
use crate::profiles::Profile;
use crate::table::numbers;
use anyhow::Result;
use heft3d::math::portable::{cos, ln};
use heft3d::water::{Edge, Liquid, Properties, Settings, Shallow, Side, WaterDesc, WaterWorld};
use heft3d_scenes::validation::Measurement;
use std::f64::consts::{PI, TAU};
use std::path::Path;

const G: f64 = 9.81;

/// The depth of each cell after `seconds`, and the greatest flow. Steps are of about `step` seconds.
fn run(shallow: Shallow, seconds: f64, step: f64) -> Result<(Vec<f64>, f64)> {
    let (steps, [wide, long]) = ((seconds / step).ceil(), shallow.cells);
    let mut world = WaterWorld::new(Settings::default().rate(steps / seconds).sleep(false))?;
    let desc = WaterDesc::new(shallow.properties(Properties::default().mixing(0.0).cliff_slope(None)));
    let water = world.add_water(desc.liquid(Liquid::new(1000.0, 0.0, 0.0)))?;
    (0..steps as u32).for_each(|_| world.step());
    let water = world.water(water)?;
    let cells = || (0..wide * long).filter_map(|index| water.cell([index % wide, index / wide]));
    let fastest = cells().flat_map(|cell| cell.flow).map(f64::abs).max_by(f64::total_cmp);
    Ok((cells().map(|cell| cell.depth).collect(), fastest.unwrap_or(f64::NAN)))
}

/// The relative L1 error, in percent.
fn error(found: &[f64], exact: &[f64]) -> f64 {
    100.0 * found.iter().zip(exact).map(|(a, b)| (a - b).abs()).sum::<f64>() / exact.iter().sum::<f64>()
}

/// A frictionless channel one cell wide, with x measured from its middle.
fn channel(length: f64, cells: u32) -> Shallow {
    Shallow::new([cells, 1], length / f64::from(cells)).roughness(0.0)
}

fn bump(x: f64) -> f64 {
    let height = 0.2 - 0.05 * (x + 2.5) * (x + 2.5);
    if height > 0.0 { height } else { 0.0 }
}

fn dam(cells: u32, downstream: f64) -> Result<Vec<f64>> {
    Ok(run(channel(10.0, cells).depths(|x, _| if x < 0.0 { 0.005 } else { downstream }), 6.0, 1.0 / 60.0)?.0)
}

fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}

/// Thacker's plane in a parabola, at `seconds`: what was found, and what is exact.
fn rocking(cells: u32, seconds: f64) -> Result<[Vec<f64>; 2]> {
    let depth =
        |x: f64, time: f64| positive(0.5 * (1.0 - (x + 0.5 * cos(G.sqrt() * time)) * (x + 0.5 * cos(G.sqrt() * time))));
    let bowl = channel(4.0, cells).bed(|x, _| 0.5 * (x * x - 1.0));
    let exact = bowl.clone().depths(|x, _| depth(x, seconds)).depths.into_iter().map(f64::from).collect();
    Ok([run(bowl.depths(|x, _| depth(x, 0.0)), seconds, 1.0 / 60.0)?.0, exact])
}

/// Thacker's paraboloid that heaves in a round bowl, likewise.
fn heaving(cells: u32, seconds: f64) -> Result<[Vec<f64>; 2]> {
    let swing: f64 = (1.0 - 0.64) / (1.0 + 0.64);
    let depth = |x: f64, z: f64, time: f64| {
        let share = (1.0 - swing * swing).sqrt() / (1.0 - swing * cos((0.8 * G).sqrt() * time));
        positive(0.1 * share * (1.0 - (x * x + z * z) * share))
    };
    let bowl = Shallow::new([cells; 2], 4.0 / f64::from(cells)).roughness(0.0).bed(|x, z| 0.1 * (x * x + z * z - 1.0));
    let exact = bowl.clone().depths(|x, z| depth(x, z, seconds)).depths.into_iter().map(f64::from).collect();
    Ok([run(bowl.depths(|x, z| depth(x, z, 0.0)), seconds, 1.0 / 60.0)?.0, exact])
}

/// The order of accuracy on a smooth standing wave, from three grids.
fn order() -> Result<f64> {
    let wave = |cells: u32| Ok(run(channel(10.0, cells).depths(|x, _| 1.0 + 0.05 * cos(TAU * x / 10.0)), 2.0, 1.0)?.0);
    let [coarse, middle, fine]: [Result<Vec<f64>>; 3] = [50, 100, 200].map(wave);
    let (middle, halved) =
        (middle?, |depths: &[f64]| depths.chunks(2).map(|pair| 0.5 * (pair[0] + pair[1])).collect::<Vec<_>>());
    Ok(ln(error(&coarse?, &halved(&middle)) / error(&middle, &halved(&fine?))) / ln(2.0))
}

/// Gives what was found and what is exact, on so many cells after so many seconds.
type Bowl = fn(u32, f64) -> Result<[Vec<f64>; 2]>;

struct Sheet<'a> {
    data: Option<&'a Path>,
    rows: Vec<Row>,
    profiles: Vec<Profile>,
}

impl Sheet<'_> {
    fn note(&mut self, name: &str, source: &str, figure: Option<f64>, band: [f64; 2], unit: &'static str) {
        let measurement = Measurement::new("water", name, source, figure.unwrap_or(f64::NAN), band, unit);
        self.rows.push(Row { measurement, skipped: figure.is_none() });
    }

    /// Compares depths with a table's, and gives both. `simulate` is given the table's bed.
    fn compare(
        &mut self,
        name: &str,
        file: &str,
        most: f64,
        simulate: impl FnOnce(Vec<f32>) -> Result<Vec<f64>>,
    ) -> Result<Option<[Vec<f64>; 2]>> {
        let (source, mut both) = (format!("data/swashes/{file}.txt"), None);
        if let Some(data) = self.data {
            let table = numbers(&data.join(&source), 4)?;
            let column = |index: usize| table.iter().map(|row| row[index]).collect::<Vec<_>>();
            let found = simulate(column(3).into_iter().map(|bed| bed as f32).collect())?;
            self.profiles.push(Profile::depths(name, &column(0), &column(1), &found));
            both = Some([found, column(1)]);
        }
        self.note(
            &format!("{name}: error in depth"),
            &source,
            both.as_ref().map(|[found, exact]| error(found, exact)),
            [0.0, most],
            "%",
        );
        Ok(both)
    }

    fn lakes(&mut self) -> Result<()> {
        for (name, file, level) in [("over", "lake_at_rest_immersed", 0.5), ("round", "lake_at_rest_emerged", 0.1)] {
            let (depths, fastest) = run(channel(25.0, 200).bed(|x, _| bump(x)).level(level), 100.0, 1.0)?;
            self.note(
                &format!("A lake {name} a bump: fastest flow after 100 s"),
                "It is at rest",
                Some(fastest),
                [0.0; 2],
                "m/s",
            );
            self.compare(&format!("A lake {name} a bump"), file, 1e-4, |_| Ok(depths))?;
        }
        Ok(())
    }

    fn dams(&mut self) -> Result<()> {
        for (name, file, downstream) in [("Ritter's dam break", "ritter", 0.0), ("Stoker's dam break", "stoker", 0.001)]
        {
            let ratio = match self.compare(name, file, 3.0, |_| dam(200, downstream))? {
                Some([found, exact]) => {
                    let coarse: Vec<_> = exact.chunks(4).map(|cells| 0.25 * cells.iter().sum::<f64>()).collect();
                    Some(error(&found, &exact) / error(&dam(50, downstream)?, &coarse))
                }
                None => None,
            };
            let source = format!("data/swashes/{file}.txt");
            self.note(&format!("{name}: error on 200 cells over that on 50"), &source, ratio, [0.0, 0.8], "");
        }
        Ok(())
    }

    fn rivers(&mut self) -> Result<()> {
        let rivers = [
            ("MacDonald's tranquil river", "macdonald_subcritical_manning", 0.033, Edge::Inflow(10.0), 0.748_324),
            (
                "MacDonald's river with a jump",
                "macdonald_jump_manning",
                0.0218,
                Edge::Rapids { rate: 10.0, depth: 0.543_791 },
                1.334_75,
            ),
        ];
        for (name, file, roughness, inflow, depth) in rivers {
            self.compare(name, file, 3.0, |bed| {
                // The outlet is half a cell beyond the last height of the bed.
                let outlet = Edge::Level(f64::from(1.5 * bed[199] - 0.5 * bed[198]) + depth);
                let mut river =
                    channel(1000.0, 200).roughness(roughness).edge(Side::LowX, inflow).edge(Side::HighX, outlet);
                river.bed = bed;
                Ok(run(river, 3000.0, 1.0)?.0)
            })?;
        }
        let flume = channel(25.0, 200).bed(|x, _| bump(x)).level(0.33);
        let flume = flume.edge(Side::LowX, Edge::Inflow(0.18 * 0.125)).edge(Side::HighX, Edge::Level(0.33));
        let both =
            self.compare("A jump behind a bump", "bump_hydraulic_jump", 3.0, |_| Ok(run(flume, 300.0, 0.25)?.0))?;
        let jump = |depths: &[f64]| {
            (1..depths.len()).max_by(|&a, &b| (depths[a] - depths[a - 1]).total_cmp(&(depths[b] - depths[b - 1])))
        };
        let apart = both.and_then(|[found, exact]| Some(jump(&found)?.abs_diff(jump(&exact)?) as f64));
        self.note(
            "A jump behind a bump: distance from where it should stand",
            "data/swashes/bump_hydraulic_jump.txt",
            apart,
            [0.0, 2.0],
            "cells",
        );
        Ok(())
    }

    /// The tables fall on whole periods, where frozen water would pass, so the closed forms are used at half periods too.
    fn bowls(&mut self) -> Result<()> {
        self.compare("Thacker's rocking plane", "thacker_1d", 5.0, |_| Ok(rocking(200, 10.0303)?[0].clone()))?;
        let cases: [(_, Bowl, _, _, _); 2] = [
            ("Thacker's rocking plane", rocking, 200, 10.0303, PI / G.sqrt()),
            ("Thacker's heaving bowl", heaving, 100, 6.728_55, PI / (0.8 * G).sqrt()),
        ];
        for (name, simulate, cells, end, half_period) in cases {
            let mut last = f64::NAN;
            for seconds in [end - half_period, end] {
                let ([found, exact], title) = (simulate(cells, seconds)?, format!("{name}, {seconds:.2} s"));
                last = error(&found, &exact);
                self.note(
                    &format!("{title}, {cells} cells across: error in depth"),
                    "Thacker's closed form",
                    Some(last),
                    [0.0, 5.0],
                    "%",
                );
                let middle = found.len() / 2 / cells as usize * cells as usize;
                let places: Vec<_> = (0..cells).map(|cell| (f64::from(cell) + 0.5) * 4.0 / f64::from(cells)).collect();
                if seconds < end || middle > 0 {
                    self.profiles.push(Profile::depths(&title, &places, &exact[middle..], &found[middle..]));
                }
            }
            let [found, exact] = simulate(cells / 2, end)?;
            self.note(
                &format!("{name}: error over that on half the cells"),
                "It falls",
                Some(last / error(&found, &exact)),
                [0.0, 0.8],
                "",
            );
        }
        Ok(())
    }
}

pub fn rows(data: Option<&Path>) -> Result<(Vec<Row>, Vec<Profile>)> {
    let mut sheet = Sheet { data, rows: Vec::new(), profiles: Vec::new() };
    sheet.lakes()?;
    sheet.dams()?;
    sheet.rivers()?;
    sheet.bowls()?;
    sheet.note("A smooth standing wave: order of accuracy", "The scheme's", Some(order()?), [1.8, 2.5], "");
    Ok((sheet.rows, sheet.profiles))
}
