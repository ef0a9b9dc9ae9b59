//! A part, as one tick sees it.

use super::{Effect, Tick};
use crate::fire::Seed;
use crate::host::{Droplet, Soak};
use crate::part::{Boundary, Column, Outlook, Part, Viewer};
use crate::stock::upward;
use crate::tuning::{FILM, LOOK_PERIOD};
use crate::{Budget, Heat, Target};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::{Bounds, grown, to_world};

/// A waterline is found closely on what burns, or is this much hotter or colder than the liquid.
const STARK: f64 = 50.0;

/// A patch, as one tick sees it.
#[derive(Clone, Copy, Default)]
pub struct Skin {
    /// In the world.
    pub centre: Vector,
    pub normal: Vector,
    pub outlook: Outlook,
    pub soak: Option<Soak>,
    /// Whether the edge of a flame is creeping over it.
    pub is_reached: bool,
    /// The fuel that went through it, in kg/m².
    pub burnt: f64,
    /// The share of its core that mixes with the others.
    pub mixing: f64,
    /// The size that something near asks it to be split to.
    pub finest: f64,
    pub has_pilot: bool,

    /// The share that is in hot gas, and what that and all radiation from flames give it.
    pub bathed: f64,
    pub flames: Boundary,
    /// The share of the air that its flame needs which it gets.
    pub air: f64,
    /// The share of its view that no other part fills.
    pub sky: f64,
    pub surroundings: Boundary,
    pub liquid: Boundary,

    pub column: Column,
    /// Where its surface would end if it exchanged nothing with other parts, and its rise for each joule.
    pub free: f64,
    pub response: f64,
    /// The sum of its links' conductances in W/K, and the joules that they brought.
    pub linked: f64,
    pub received: f64,
    /// The hottest that those could make it.
    pub ceiling: f64,
}

/// A cell, as one tick sees it. Sums are in joules or kilograms.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub seed: Seed,
    /// Its seed's number, and then its fire's.
    pub fire: Option<usize>,
    /// Exactly what other parts and cells gave it.
    pub received: Heat,
    pub flames: f64,
    pub surroundings: f64,
    pub liquids: f64,
    pub vapour: f64,
    pub burnt: f64,
    pub unplaced: f64,
    /// The sums over its cores of area times enthalpy and of area, each times the share that is mixed.
    pub cores: [f64; 2],
}

#[derive(Default)]
pub struct Bench {
    pub is_active: bool,
    pub bounds: Bounds,
    pub up: Vector,
    pub gravity: f64,
    pub skins: Vec<Skin>,
    pub tallies: Vec<Tally>,
    /// For each ray, the patch that it met last time. It is tested before it is trusted.
    pub hints: Vec<u32>,
    pub budget: Budget,
    pub effects: Vec<Effect>,
    pub is_cold: bool,
    pub is_wetted: bool,
}

impl Bench {
    /// Brings its view up to date, and finds where its patches are, which are wet, and what flames they feed.
    pub fn lay_out(&mut self, part: &mut Part, tick: Tick<'_>, slot: usize) {
        let host = tick.host;
        self.skins.clear();
        let blank = Skin { finest: f64::MAX, air: 1.0, ..Skin::default() };
        if let Some(solid) = host.part(part.target) {
            self.bounds = solid.bounds();
            // A part with many patches looks less often. What moves near it is smaller, and counts for more in what they exchange.
            let looks_round =
                (tick.number + slot as u64).is_multiple_of(LOOK_PERIOD * part.patches.len().div_ceil(24) as u64);
            Viewer { host, solid, bounds: self.bounds }.refresh(part, looks_round);
            self.skins.extend(part.layout.tiles.iter().zip(&part.view.outlooks).map(|(tile, &outlook)| Skin {
                centre: to_world(&solid.pose, &tile.centre),
                normal: solid.pose.rotation * tile.normal,
                outlook,
                ..blank
            }));
        } else if let Target::Soft(key) = part.target {
            self.bounds = host.soft(key).map(|soft| soft.bounds).unwrap_or_default();
            let outlook = Outlook { bare: 1.0, ..Outlook::default() };
            self.skins.extend(part.centres(host).map(|centre| Skin { centre, outlook, ..blank }));
        }
        (self.up, self.gravity) = upward(host, &self.bounds);
        self.tallies.clear();
        self.tallies.resize(part.cells.len(), Tally::default());
        self.wet(part, tick);
        self.feed_flames(part, tick);
    }

    fn wet(&mut self, part: &mut Part, Tick { host, .. }: Tick<'_>) {
        let soft = if let Target::Soft(key) = part.target { host.soft(key) } else { None };
        let draught = soft.map_or(0.0, |soft| soft.draught());
        if host.is_liquid_in(&grown(&self.bounds, draught)) {
            for (skin, (patch, tile)) in self.skins.iter_mut().zip(part.each()) {
                skin.soak = host.liquid_at(&(skin.centre - self.up * draught));
                // One that the surface crosses is split, so that the waterline is where it should be.
                let rise = 0.4 * tile.size * skin.normal.cross(&self.up).norm();
                let is_crossed = |side: f64| {
                    let other = host.liquid_at(&(skin.centre + self.up * side));
                    let is_stark = |soak: Soak| (soak.temperature - patch.surface).abs() > STARK;
                    other.xor(skin.soak).is_some_and(|soak| part.told.is_burning || is_stark(soak))
                };
                if is_crossed(rise) || is_crossed(-rise) {
                    skin.finest = 0.3 * part.make().width;
                }
            }
        }
        let mut overflow = (Vector::zeros(), 0.0);
        host.drops_in(&grown(&self.bounds, 0.1), &mut |&Droplet { centre, radius, mass, is_passing }| {
            let (index, distance) = part.nearest(host, &centre);
            if distance < 2.0 * radius {
                let (area, water) = (part.layout.tiles[index].area, &mut part.patches[index].water);
                let taken = (mass / area).lesser(FILM - *water).greater(0.0);
                *water += taken;
                overflow = if is_passing { (centre, overflow.1 + mass - taken * area) } else { overflow };
            }
        });
        if overflow.1 > 0.0 {
            part.pour(host, &overflow.0, overflow.1);
        }
    }
}
