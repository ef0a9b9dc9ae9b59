use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber};

/// How the fluid around a body resists it. The default is a vacuum.
///
/// These are coefficients and not forces, so the solver can take them implicitly: no drag is too strong for the step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Medium {
    /// The fluid that must be accelerated with the body, in kg. Contacts and joints feel it; gravity does not.
    pub added_mass: f64,
    /// Added to the moment of inertia about every axis, in kg m².
    pub added_inertia: f64,
    /// Force for each m/s of speed through the fluid, in kg/s.
    pub drag: f64,
    /// Torque for each rad/s of spin, in kg m²/s.
    pub angular_drag: f64,
    /// The fluid's own velocity, in m/s along the world's axes.
    pub flow: Vector,
}

/// The largest coefficient, and the fastest flow in m/s.
const MAX_COEFFICIENT: f64 = 1e15;
const MAX_FLOW: f64 = 1e4;

impl Medium {
    /// Sets the added mass in kg, and moment of inertia in kg m².
    #[must_use]
    pub fn added_mass(self, added_mass: f64, added_inertia: f64) -> Self {
        Self { added_mass, added_inertia, ..self }
    }

    /// Sets the linear drag in kg/s, and the angular drag in kg m²/s.
    #[must_use]
    pub fn drag(self, drag: f64, angular_drag: f64) -> Self {
        Self { drag, angular_drag, ..self }
    }

    /// Sets the fluid's velocity, in m/s.
    #[must_use]
    pub fn flow(self, flow: impl Into<Vector>) -> Self {
        Self { flow: flow.into(), ..self }
    }

    /// Refuses a coefficient that is negative or above 10¹⁵, and a flow above 10 km/s.
    pub fn check(&self) -> Result<(), BadNumber> {
        check::between("added_mass", self.added_mass, 0.0, MAX_COEFFICIENT)?;
        check::between("added_inertia", self.added_inertia, 0.0, MAX_COEFFICIENT)?;
        check::between("drag", self.drag, 0.0, MAX_COEFFICIENT)?;
        check::between("angular_drag", self.angular_drag, 0.0, MAX_COEFFICIENT)?;
        check::vector("flow", &self.flow, MAX_FLOW)
    }
}
