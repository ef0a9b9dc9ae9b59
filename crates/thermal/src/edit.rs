//! Checks and carries out commands.

use crate::error::unsuited;
use crate::host::Host;
use crate::limits::KELVIN;
use crate::part::{Form, Make, Part};
use crate::stock::{Stock, parts_of};
use crate::substance::Substance;
use crate::tuning::{CALL_SOAK, FILM};
use crate::{Command, Edit, Error, Heat, Outcome, SourceDesc, Target};
use heft3d_materials::Material;
use heft3d_math::Vector;
use heft3d_math::check::{self, MAX_COORDINATE, between};
use heft3d_math::lanes::Real;

/// Heat that is added at a point is spread at this many J/m², and takes no layer past this temperature.
const SPOT_HEAT: f64 = 1e6;
const SPOT_CEILING: f64 = 1500.0;
/// What is lit at a point is this wide.
const KINDLED: f64 = 0.1;
/// A flash of fewer J/m² than the first is not felt, as it would warm wood by under a kelvin. One of the second leaves a mark.
const FLASH: [f64; 2] = [100.0, 2e4];

impl Edit {
    fn point(&self) -> Option<Vector> {
        if let Self::AddHeat(_, point) | Self::AddWater(_, point) | Self::Ignite(point) = self { *point } else { None }
    }

    fn check(&self) -> Result<(), check::BadNumber> {
        check::vector("point", &self.point().unwrap_or_default(), MAX_COORDINATE)?;
        match *self {
            Self::SetTemperature(kelvin) | Self::HoldTemperature(Some(kelvin)) => {
                check_kelvin("temperature in kelvin", kelvin)
            }
            Self::AddHeat(joules, _) => between("heat", joules, -1e24, 1e24),
            Self::AddWater(mass, _) => between("mass of water", mass, 0.0, 1e12),
            _ => Ok(()),
        }
    }
}

pub fn check_kelvin(field: &'static str, kelvin: f64) -> Result<(), check::BadNumber> {
    between(field, kelvin, KELVIN[0], KELVIN[1])
}

fn check_source(desc: &SourceDesc, host: &dyn Host) -> Result<(), Error> {
    desc.check()?;
    match desc.on {
        Some(on @ Target::Soft(_)) => Err(unsuited(on, "cannot carry a source")),
        Some(on) => parts_of(on, host).map(drop),
        None => Ok(()),
    }
}

impl Stock {
    pub fn apply(&mut self, command: &Command, host: &dyn Host) -> Result<Outcome, Error> {
        let mut outcome = Outcome::Done;
        match command {
            Command::SetHeatSettings(settings) => self.settings = settings.check().map(|()| *settings)?,
            Command::Edit(target, edit) => self.edit(*target, edit, host)?,
            Command::MakeOf(target, material) => self.make_of(*target, material, host)?,
            Command::AddSource(desc) => {
                let index = check_source(desc, host).map(|()| self.sources.insert(*desc))?;
                outcome = Outcome::Source(self.sources.id(index));
            }
            Command::SetSource(id, desc) => {
                let index = self.sources.find(*id)?;
                self.sources[index] = check_source(desc, host).map(|()| *desc)?;
            }
            Command::RemoveSource(id) => _ = self.sources.remove(self.sources.find(*id)?),
            Command::AddSolid(_) | Command::MoveSolid(..) | Command::RemoveSolid(_) => return Err(Error::Hosted),
        }
        self.is_used = true;
        Ok(outcome)
    }

    /// Gives so many joules at once to `area` of a part's surface round a point. What that heats enough catches fire.
    pub fn scorch(&mut self, target: Target, point: &Vector, [area, joules]: [f64; 2], host: &dyn Host) {
        let Some(slot) = (joules >= FLASH[0] * area).then(|| self.rouse(target, host)).flatten() else { return };
        let part = &mut *self.parts[slot];
        let spot = part.spot(host, point, if joules >= FLASH[1] * area { area.sqrt() } else { f64::INFINITY });
        self.budget.applied += part.warm(spot, SPOT_CEILING, joules, f64::MAX);
        if part.substance().flammable().is_some_and(|fuel| part.patches[spot].layers[0] > fuel.temperature) {
            self.budget.applied += part.kindle(spot, 1.0);
        }
    }

    fn make_of(&mut self, target: Target, material: &Material, host: &dyn Host) -> Result<(), Error> {
        parts_of(target, host).and(Substance::check(material).map_err(Error::from))?;
        let Target::Soft(key) = target else {
            return Err(unsuited(target, "has the material that it was described with"));
        };
        let weave = host.weave(key).ok_or(unsuited(target, "is no cloth or rope, or is cosmetic"))?;
        let make = Make::new(Form::Soft(weave), material).filter(|make| !make.substance.is_liquid);
        self.insert(Part::new(target, make.ok_or(unsuited(target, "must be of a solid"))?, host.air().temperature));
        Ok(())
    }

    fn edit(&mut self, target: Target, edit: &Edit, host: &dyn Host) -> Result<(), Error> {
        edit.check()?;
        // Cold parts are made aside, and kept only once nothing can fail.
        let found =
            |own| self.current(own, host).map(|_| (own, None)).or_else(|| Some((own, Some(Part::cold(own, host)?))));
        let mut chosen: Vec<(Target, Option<Part>)> = parts_of(target, host)?.into_iter().filter_map(found).collect();
        let none = "has no convex part with a density and a solid or liquid material whose thermal figures are known";
        chosen.first().ok_or(unsuited(target, none))?;
        let view = |(own, cold): &(Target, Option<Part>), read: &dyn Fn(&Part) -> f64| {
            cold.as_ref().or(self.current(*own, host)).map_or(0.0, read)
        };
        if let Edit::Ignite(_) = edit {
            chosen.retain(|it| view(it, &|part| part.substance().flammable().map_or(0.0, |_| 1.0)) > 0.0);
            chosen.first().ok_or(unsuited(target, "does not burn"))?;
        }
        if let Some(point) = edit.point() {
            let away = |it: &(Target, Option<Part>)| view(it, &|part| part.nearest(host, &point).1);
            chosen = chosen.into_iter().min_by(|a, b| away(a).total_cmp(&away(b))).into_iter().collect();
        }
        let [mass, area] = [Part::mass, |part: &Part| part.make().area]
            .map(|read| chosen.iter().map(|it| view(it, &read)).sum::<f64>());
        if let Edit::AddHeat(joules, _) = *edit {
            let after = |part: &Part| {
                (part.heat().joules() / part.mass() + joules / mass) / part.substance().enthalpy(KELVIN[1])
            };
            let is_in_range = chosen.iter().all(|it| (0.0..=1.0).contains(&view(it, &after)));
            is_in_range.then_some(()).ok_or(unsuited(target, "would end under 0 K or over 5,000 K"))?;
        }
        for (own, cold) in chosen {
            let slot = cold.map(|part| self.insert(part)).or(self.find(own)).expect("it was found or made");
            self.wake(slot);
            self.budget.applied += self.parts[slot].edit(edit, [mass, area], host);
        }
        Ok(())
    }
}

impl Part {
    /// Gives the heat that it gained. `mass` and `area` are those of all that the edit is shared among.
    fn edit(&mut self, edit: &Edit, [mass, area]: [f64; 2], host: &dyn Host) -> Heat {
        match *edit {
            Edit::SetTemperature(kelvin) => {
                self.held = self.held.and(Some(kelvin));
                return self.set_temperature(kelvin);
            }
            Edit::HoldTemperature(held) => {
                self.held = held;
                return held.map(|kelvin| self.set_temperature(kelvin)).unwrap_or_default();
            }
            Edit::AddHeat(joules, point) => {
                let spot =
                    point.filter(|_| joules > 0.0).map(|point| self.spot(host, &point, (joules / SPOT_HEAT).sqrt()));
                let local = spot.map(|spot| self.warm(spot, SPOT_CEILING, joules, f64::MAX)).unwrap_or_default();
                let (substance, rest) = (*self.substance(), (joules - local.joules()) / mass);
                return local + self.retemper(|kelvin| substance.temperature(substance.enthalpy(kelvin) + rest));
            }
            Edit::AddWater(mass, Some(point)) => {
                self.spot(host, &point, (mass / FILM).sqrt());
                self.pour(host, &point, mass);
            }
            Edit::AddWater(mass, None) => {
                self.patches.iter_mut().for_each(|it| it.water = (it.water + mass / area).lesser(FILM))
            }
            Edit::Ignite(Some(point)) => {
                let spot = self.spot(host, &point, KINDLED);
                return self.kindle(spot, CALL_SOAK);
            }
            Edit::Ignite(None) => return (0..self.patches.len()).map(|index| self.kindle(index, CALL_SOAK)).sum(),
            Edit::PutOut => {
                self.patches.iter_mut().for_each(|it| (it.is_lit, it.gas, it.glow, it.cover) = Default::default());
                return self.retemper(|kelvin| kelvin.lesser(host.air().temperature));
            }
        }
        Heat::default()
    }

    /// The patch at a point, once it has been split to about `size`.
    fn spot(&mut self, host: &dyn Host, point: &Vector, size: f64) -> usize {
        while self.refine(self.nearest(host, point).0, 1.5 * size) {}
        self.nearest(host, point).0
    }
}
