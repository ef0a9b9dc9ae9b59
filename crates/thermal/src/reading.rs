//! What a user can read of heat.

use crate::fire::Flame;
use crate::host::Host;
use crate::part::{Form, Part};
use crate::stock::{Stock, parts_of};
use crate::tuning::{CHAR_HEAT, DAMP, LEAST_FLUX, SIGMA};
use crate::{Error, Target};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::{to_local, to_world};
use std::f64::consts::PI;

/// How warm something is, and how it burns. Rates are in heat's own time.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Warmth {
    /// The mean over its mass, in kelvin.
    pub temperature: f64,
    /// The mean over its surface, in kelvin.
    pub surface_temperature: f64,
    /// The temperature of its hottest patch of surface, in kelvin.
    pub hottest: f64,
    /// Whether there is a flame on any of it.
    pub is_burning: bool,
    /// Whether there is water on any of it.
    pub is_wet: bool,
    /// The surface that has a flame on it, in m².
    pub burning_area: f64,
    /// From its flames and its glowing char, in watts.
    pub heat_release: f64,
    /// What has burnt or boiled away, in kg.
    pub mass_lost: f64,
    /// The share of its fuel that is left. It is 1 for what does not burn.
    pub fuel_left: f64,
    /// The depth of its deepest char, in metres.
    pub char_depth: f64,
}

/// A piece of a surface, for drawing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePatch {
    /// A [`Target::Part`] or a [`Target::Soft`].
    pub target: Target,
    /// In the world, anticlockwise from outside. For a cloth or a rope, all are at one of its points.
    pub corners: [Vector; 4],
    /// In kelvin.
    pub temperature: f64,
    /// In metres.
    pub char_depth: f64,
    /// The share of the fuel under it that is left.
    pub fuel_left: f64,
    /// Whether there is a flame on it.
    pub is_burning: bool,
    /// Whether there is water on it.
    pub is_wet: bool,
}

impl Part {
    fn heat_release(&self) -> f64 {
        let mut is_lit = vec![false; self.cells.len()];
        self.each().for_each(|(patch, tile)| is_lit[tile.cell] |= patch.is_lit);
        let gas = self.substance().flammable().map_or(0.0, |fuel| fuel.heat_of_combustion);
        self.each()
            .map(|(patch, tile)| {
                (if is_lit[tile.cell] { patch.gas * gas } else { 0.0 } + patch.glow * CHAR_HEAT) * tile.area
            })
            .sum()
    }
}

impl Stock {
    pub fn warmth(&self, target: Target, host: &dyn Host) -> Result<Warmth, Error> {
        let (air, mut it) = (host.air().temperature, Warmth::default());
        let (mut mass, mut area, mut fuel) = (0.0, 0.0, 0.0);
        for own in parts_of(target, host)? {
            let warm = self.current(own, host);
            let cold = warm.is_none().then(|| Part::cold(own, host)).flatten();
            let Some(part) = warm.or(cold.as_ref()) else { continue };
            let (make, left) = (part.make(), part.mass());
            it.temperature += left
                * (make.substance.temperature(part.heat().joules() / left) - air)
                * f64::from(u8::from(warm.is_some()));
            for (patch, tile) in part.each() {
                it.surface_temperature += tile.area * (patch.surface - air);
                it.burning_area += if patch.is_lit { tile.area } else { 0.0 };
                (it.hottest, it.char_depth) =
                    (it.hottest.greater(patch.surface), it.char_depth.greater(part.substance().char_depth(patch.char)));
            }
            it.is_wet |= part.is_wet();
            it.heat_release += part.heat_release();
            it.mass_lost += if part.is_scarred() { (make.mass - left).greater(0.0) } else { 0.0 };
            let own_fuel = if make.substance.fuel.is_some() { make.mass } else { 0.0 };
            it.fuel_left += own_fuel * part.fuel_left();
            (mass, area, fuel) = (mass + left, area + make.area, fuel + own_fuel);
        }
        Ok(Warmth {
            temperature: air + it.temperature * mass.inverse_or_zero(),
            surface_temperature: air + it.surface_temperature * area.inverse_or_zero(),
            hottest: if area > 0.0 { it.hottest } else { air },
            is_burning: it.burning_area > 0.0,
            fuel_left: if fuel > 0.0 { it.fuel_left / fuel } else { 1.0 },
            ..it
        })
    }

    pub fn temperature_at(&self, target: Target, point: &Vector, host: &dyn Host) -> Result<f64, Error> {
        let at = |own: Target| {
            if let Some(part) = self.current(own, host) {
                let (patch, distance) = part.nearest(host, point);
                return Some((distance, part.patches[patch].surface));
            }
            let solid = host.part(own)?;
            Some((
                solid.shape.closest_point(&to_local(&solid.pose, point), f64::INFINITY)?.distance,
                host.air().temperature,
            ))
        };
        let nearest = parts_of(target, host)?.into_iter().filter_map(at).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(nearest.map_or(host.air().temperature, |it| it.1))
    }

    pub fn flux_at(&self, point: &Vector, host: &dyn Host, counts: &(dyn Fn(u64) -> bool + Sync)) -> f64 {
        let is_burning = |solid: u64| {
            let from = self.index[self.index.partition_point(|it| it.0 < Target::Part(solid, 0))..].iter();
            from.take_while(|it| it.0.solid() == Some(solid)).any(|it| self.parts[it.1 as usize].told.is_burning)
        };
        let sees = |from: &Vector| host.is_clear(from, point, &|solid| counts(solid) && !is_burning(solid));
        let from_fires = self.fires.iter().map(Flame::of).map(|flame| {
            let dip = Some(flame.dip(point, 0.0))
                .filter(|dip| dip.depth > 0.0 && sees(&flame.beside(point)))
                .unwrap_or_default();
            let shine: f64 = flame
                .lamps
                .iter()
                .filter(|lamp| sees(lamp))
                .map(|lamp| flame.shine(lamp, point, &Vector::zeros()))
                .sum();
            flame.scorch(dip) + shine * (1.0 - dip.flame())
        });
        let (air, fourth) = (host.air().temperature, |kelvin: f64| (kelvin * kelvin) * (kelvin * kelvin));
        let mut flux: f64 = from_fires.sum();
        for part in self.awake.iter().filter_map(|it| self.current(it.0, host)) {
            let Some(solid) = host.part(part.target).filter(|solid| solid.is_in_play) else { continue };
            for (patch, tile) in part.each() {
                let (centre, normal) = (to_world(&solid.pose, &tile.centre), solid.pose.rotation * tile.normal);
                let (way, excess) =
                    (point - centre, part.substance().emissivity * SIGMA * (fourth(patch.surface) - fourth(air)));
                let own =
                    excess.greater(0.0) * tile.area * (way.dot(&normal) * way.norm().inverse_or_zero()).greater(0.0)
                        / (PI * way.norm_squared() + tile.area);
                flux += if own > 1e-3 * LEAST_FLUX && host.is_clear(&(centre + normal * 1e-3), point, counts) {
                    own
                } else {
                    0.0
                };
            }
        }
        flux
    }

    pub fn patches(&self, host: &dyn Host) -> Vec<SurfacePatch> {
        let mut all = Vec::new();
        for part in self.index.iter().filter_map(|it| self.current(it.0, host)) {
            let pose = host.part(part.target).map(|solid| solid.pose).unwrap_or_default();
            all.extend(part.each().zip(part.centres(host)).map(|((patch, tile), centre)| {
                let mut corners = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|at| match &part.make().form {
                    Form::Solid(shape, _) => to_world(&pose, &part.layout.frame.project(shape, tile.place(at))[0]),
                    Form::Soft(_) => centre,
                });
                if tile.place([0.0; 2]).face.is_multiple_of(2) {
                    corners.reverse();
                }
                SurfacePatch {
                    target: part.target,
                    corners,
                    temperature: patch.surface,
                    char_depth: part.substance().char_depth(patch.char),
                    fuel_left: (part.cells[tile.cell].mass / part.layout.cells[tile.cell][0])
                        .lesser(1.0 - patch.burnt / part.make().depth)
                        .greater(0.0),
                    is_burning: patch.is_lit,
                    is_wet: patch.water > DAMP,
                }
            }));
        }
        all
    }
}
