//! Air, liquids and blasts as version 1 of the file format has them. These types never change.

use crate::{Air, Blast, Gusts, Liquid, Wind, WindGrid};
use heft3d_materials::internal::{MaterialV1, digest};
use heft3d_materials::{Material, MaterialError};
use heft3d_math::check::BadNumber;
use serde::{Deserialize, Serialize};

type Triple = [f64; 3];

#[derive(Serialize, Deserialize)]
struct GustsV1 {
    speed: f64,
    size: f64,
    period: f64,
    seed: u64,
}

/// The stored form of [`Air`].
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
    /// What is stored of the air.
    pub fn of(&Air { density, temperature, pressure, ref wind }: &Air) -> Self {
        let triples = |grid: &WindGrid| grid.velocities().iter().map(|&velocity| velocity.into()).collect();
        Self {
            density,
            temperature,
            pressure,
            wind: wind.velocity.into(),
            wind_origin: wind.origin.into(),
            gusts: wind.gusts.map(|Gusts { speed, size, period, seed }| GustsV1 { speed, size, period, seed }),
            grid: wind.grid.as_ref().map(|grid| (grid.samples(), grid.spacing(), triples(grid))),
        }
    }

    /// The air, of which only the grid has been checked.
    pub fn into_air(self) -> Result<Air, BadNumber> {
        let Self { density, temperature, pressure, wind, wind_origin, gusts, grid } = self;
        let grid = grid.map(|(samples, spacing, velocities)| WindGrid::new(samples, spacing, &velocities));
        let gusts = gusts.map(|GustsV1 { speed, size, period, seed }| Gusts { speed, size, period, seed });
        let wind = Wind { velocity: wind.into(), gusts, grid: grid.transpose()?, origin: wind_origin.into() };
        Ok(Air { density, temperature, pressure, wind })
    }
}

/// The stored form of [`Liquid`].
#[derive(Serialize, Deserialize)]
pub struct LiquidV1 {
    density: f64,
    viscosity: f64,
    surface_tension: f64,
    temperature: f64,
    material: Option<MaterialV1>,
}

impl LiquidV1 {
    /// What is stored of a liquid.
    pub fn of(&Liquid { density, viscosity, surface_tension, temperature, ref material, laws: _ }: &Liquid) -> Self {
        Self { density, viscosity, surface_tension, temperature, material: material.as_ref().map(Into::into) }
    }

    /// The liquid, of which only the material has been checked.
    pub fn into_liquid(self) -> Result<Liquid, MaterialError> {
        let Self { density, viscosity, surface_tension, temperature, material } = self;
        let material = material.map(Material::try_from).transpose()?;
        Ok(Liquid {
            density,
            viscosity,
            surface_tension,
            temperature,
            laws: material.as_ref().map_or(0, digest),
            material,
        })
    }
}

/// The stored form of a [`Blast`].
#[derive(Serialize, Deserialize)]
pub struct BlastV1 {
    centre: Triple,
    impulse: f64,
    radius: f64,
    falloff: f64,
    heat: f64,
    carve: f64,
    max_speed: f64,
    mask: u64,
}

impl From<Blast> for BlastV1 {
    fn from(Blast { centre, impulse, radius, falloff, heat, carve, max_speed, mask }: Blast) -> Self {
        Self { centre: centre.into(), impulse, radius, falloff, heat, carve, max_speed, mask }
    }
}

impl From<BlastV1> for Blast {
    fn from(BlastV1 { centre, impulse, radius, falloff, heat, carve, max_speed, mask }: BlastV1) -> Self {
        Self { centre: centre.into(), impulse, radius, falloff, heat, carve, max_speed, mask }
    }
}
