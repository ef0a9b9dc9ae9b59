//! Fields and the air, as version 1 of the format has them. These types never change.

use super::convert::{Convert, schema};
use super::values::{PoseV1, Triple};
use crate::{Air, Attractor, Falloff, Field, Gusts, Shape, Wind, WindGrid, Zone};
use heft3d_math::check::BadNumber;
use serde::{Deserialize, Serialize};

schema! {
    enum FalloffV1 for Falloff { Constant, Linear, InverseSquare }
}

schema! {
    struct AttractorV1 for Attractor { centre: Triple, strength: f64, radius: f64, falloff: FalloffV1, range: f64 }
}

/// In a file, `S` is the number of an asset.
#[derive(Serialize, Deserialize)]
pub enum FieldV1<S = u32> {
    Attractor(AttractorV1),
    Zone { shape: S, pose: PoseV1, gravity: Triple, priority: Option<i32> },
    Law(Vec<f64>),
}

impl<S> FieldV1<S> {
    pub fn of(field: &Field, number: impl FnOnce(&Shape) -> S) -> Self {
        match *field {
            Field::Attractor(attractor) => Self::Attractor(attractor.convert()),
            Field::Zone(Zone { ref shape, pose, gravity, priority }) => {
                Self::Zone { shape: number(shape), pose: pose.into(), gravity: gravity.into(), priority }
            }
            Field::Law(ref memory) => Self::Law(memory.to_vec()),
        }
    }

    pub fn into_field<E>(self, asset: impl FnOnce(S) -> Result<Shape, E>) -> Result<Field, E> {
        Ok(match self {
            Self::Attractor(attractor) => Field::Attractor(attractor.convert()),
            Self::Zone { shape, pose, gravity, priority } => {
                Field::Zone(Zone { shape: asset(shape)?, pose: pose.into(), gravity: gravity.into(), priority })
            }
            Self::Law(memory) => Field::law(memory),
        })
    }
}

schema! {
    struct GustsV1 from Gusts { speed: f64, size: f64, period: f64, seed: u64 }
}

#[derive(Serialize, Deserialize)]
pub struct AirV1 {
    density: f64,
    temperature: f64,
    pressure: f64,
    wind: Triple,
    wind_origin: Triple,
    gusts: Option<GustsV1>,
    /// The samples along each axis, their spacing, and their velocities.
    grid: Option<([u32; 3], f64, Vec<Triple>)>,
}

impl AirV1 {
    pub fn of(&Air { density, temperature, pressure, ref wind, .. }: &Air) -> Self {
        let grid =
            wind.grid.as_ref().map(|grid| (grid.samples(), grid.spacing(), grid.velocities().to_vec().convert()));
        Self {
            density,
            temperature,
            pressure,
            wind: wind.velocity.into(),
            wind_origin: wind.origin.into(),
            gusts: wind.gusts.convert(),
            grid,
        }
    }

    pub fn into_air(self) -> Result<Air, BadNumber> {
        let Self { density, temperature, pressure, wind, wind_origin, gusts, grid } = self;
        let mut wind = Wind::steady(wind);
        (wind.origin, wind.gusts) = (wind_origin.into(), gusts.convert());
        wind.grid =
            grid.map(|(samples, spacing, velocities)| WindGrid::new(samples, spacing, &velocities)).transpose()?;
        Ok(Air::dry(temperature, pressure).density(density).wind(wind))
    }
}
