use crate::solids::Alone;
use crate::{Command, Error, Event, Heated, Outcome, Pose, SolidDesc, SolidId, Target, Thermal};

heft3d_sibling::sibling_world! {
    /// Heat and fire on a list of shapes, with no rigid solver. The obstacles of its `step_in` only cast shadows, and take heat
    /// from what touches them.
    ThermalWorld(Thermal)
}

crate::thermal_calls!(ThermalWorld);

impl ThermalWorld {
    fn hearth(&self) -> Alone<'_> {
        crate::thermal::alone(&self.own.kept.solids, &self.climate)
    }

    /// Adds a solid, at the temperature of the air.
    pub fn add_solid(&mut self, desc: SolidDesc) -> Result<SolidId, Error> {
        match self.send_to_thermal(Command::AddSolid(Box::new(desc)))? {
            Outcome::Solid(solid) => Ok(solid),
            _ => unreachable!("adding a solid gives its id"),
        }
    }

    /// Puts a solid somewhere else, with its heat and its flames.
    pub fn move_solid(&mut self, solid: SolidId, pose: impl Into<Pose>) -> Result<(), Error> {
        self.send_to_thermal(Command::MoveSolid(solid, pose.into())).map(drop)
    }

    /// Removes a solid.
    pub fn remove_solid(&mut self, solid: SolidId) -> Result<(), Error> {
        self.send_to_thermal(Command::RemoveSolid(solid)).map(drop)
    }

    /// A solid's description, with its present pose.
    pub fn solid(&self, solid: SolidId) -> Result<&SolidDesc, Error> {
        self.own.kept.solids.get(solid)
    }

    /// Every solid, with its description.
    pub fn solids(&self) -> impl Iterator<Item = (SolidId, &SolidDesc)> {
        self.own.kept.solids.each()
    }
}

impl Heated<ThermalWorld> for SolidId {
    fn target(self) -> Target {
        Target::Solid(self.into())
    }
}

impl Heated<ThermalWorld> for (SolidId, u32) {
    fn target(self) -> Target {
        Target::Part(self.0.into(), self.1)
    }
}
