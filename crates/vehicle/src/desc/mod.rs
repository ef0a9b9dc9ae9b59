//! What a vehicle is made of, and the checks on it.

mod axle;
mod power;
mod stance;
mod tyre;
mod wheel;

pub use axle::{Axle, Differential};
pub use power::{Engine, Gearbox, Power};
pub use stance::Stance;
pub use tyre::{SlipCurve, Tyre};
pub use wheel::WheelDesc;

use crate::Error;
use crate::limits::{MAX_EFFORT, MAX_WHEELS};
use heft3d_math::{Vector, check};
use heft3d_rigid::{Material, Surface};
use heft3d_state::Record;
use std::f64::consts::PI;

/// How a wheel feels for the road.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum WheelCast {
    /// A line along its strut. It is the cheapest, but drops into a gap and can step over a plank.
    Ray,
    /// A ball of its radius, which rides smoothly over anything, but is wider than the wheel.
    Sphere,
    /// Its own shape, which meets a kerb with its rim and bridges a gap.
    #[default]
    Cylinder,
}

/// The wheels of a chassis, and all that turns them. The default has none yet, and faces +z with +y up.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct VehicleDesc {
    /// Its wheels, which are known by their places in this list.
    pub wheels: Vec<WheelDesc>,
    /// Its axles. A wheel is on at most one.
    pub axles: Vec<Axle>,
    /// What the throttle works.
    pub power: Power,
    /// The differential between each driven axle and the next.
    pub centre_differential: Differential,
    /// How it keeps upright and turns.
    pub stance: Stance,
    /// From 0, where the wheels of an axle steer alike, to 1, the default, where all roll round one point.
    pub ackermann: f64,
    /// Whether the brakes ease off so that no wheel locks. Off by default.
    pub abs: bool,
    /// Whether the drive eases off so that no wheel spins. Off by default.
    pub traction_control: bool,
    /// The force that presses it down, over the square of its forward speed through the air, in kg/m.
    pub downforce: f64,
    /// If given, the farthest that it can tip from upright, in radians.
    pub tilt_limit: Option<f64>,
    /// How its wheels feel for the road.
    pub wheel_cast: WheelCast,
    /// The layers that its wheels feel, of those that the chassis's first solid collider meets. The default is all.
    pub mask: u64,
    /// What its tyres are made of. Its pairings count for each tyre whose surface names it.
    #[derived]
    pub tyre_material: Option<Material>,
    /// The way that it faces, in the chassis's frame.
    pub forward: Vector,
    /// The way of its roof, in the chassis's frame.
    pub up: Vector,
}

impl Default for VehicleDesc {
    fn default() -> Self {
        Self {
            wheels: Vec::new(),
            axles: Vec::new(),
            power: Power::None,
            centre_differential: Differential::Open,
            stance: Stance::Wheels,
            ackermann: 1.0,
            abs: false,
            traction_control: false,
            downforce: 0.0,
            tilt_limit: None,
            wheel_cast: WheelCast::default(),
            mask: u64::MAX,
            tyre_material: None,
            forward: Vector::z(),
            up: Vector::y(),
        }
    }
}

impl VehicleDesc {
    /// A car of about 1,200 kg with the default engine and all-wheel drive, whose wheels hang `drop` metres below the
    /// chassis's origin. They are front left, front right, rear left and rear right.
    pub fn car(wheelbase: f64, track: f64, drop: f64) -> Self {
        let wheel = |z: f64| WheelDesc::new([0.5 * track, -drop, z]).drive(1.0);
        Self::default()
            .pair(wheel(0.5 * wheelbase).steer(0.6))
            .pair(wheel(-0.5 * wheelbase).hand_brake(3000.0))
            .power(Engine::default())
    }

    /// Adds a wheel.
    #[must_use]
    pub fn wheel(mut self, wheel: WheelDesc) -> Self {
        self.wheels.push(wheel);
        self
    }

    /// Adds a wheel, then its mirror image on the other side, and a plain [`Axle`] between them. Set the axes first.
    #[must_use]
    pub fn pair(mut self, wheel: WheelDesc) -> Self {
        let (first, left) = (self.wheels.len() as u32, self.left());
        self.axles.push(Axle::new([first, first + 1]));
        let position = wheel.position - left * (2.0 * wheel.position.dot(&left));
        self.wheel(wheel).wheel(WheelDesc { position, ..wheel })
    }

    /// Adds an axle between two of its wheels.
    #[must_use]
    pub fn axle(mut self, axle: Axle) -> Self {
        self.axles.push(axle);
        self
    }

    /// Changes each wheel that it has so far.
    #[must_use]
    pub fn each_wheel(mut self, mut edit: impl FnMut(WheelDesc) -> WheelDesc) -> Self {
        self.wheels.iter_mut().for_each(|wheel| *wheel = edit(*wheel));
        self
    }

    /// Makes the tyres that it has so far of a material, which sets their whole surface. A save holds all of that.
    #[must_use]
    pub fn tyre_material(self, material: &Material) -> Self {
        let made = self.each_wheel(|wheel| wheel.tyre(wheel.tyre.surface(material.surface())));
        Self { tyre_material: Some(material.clone()), ..made }
    }

    /// Changes each axle that it has so far.
    #[must_use]
    pub fn each_axle(mut self, mut edit: impl FnMut(Axle) -> Axle) -> Self {
        self.axles.iter_mut().for_each(|axle| *axle = edit(*axle));
        self
    }

    /// Sets what the throttle works.
    #[must_use]
    pub fn power(self, power: impl Into<Power>) -> Self {
        Self { power: power.into(), ..self }
    }

    /// Sets the differential between its driven axles.
    #[must_use]
    pub fn centre_differential(self, centre_differential: Differential) -> Self {
        Self { centre_differential, ..self }
    }

    /// Sets how it keeps upright and turns.
    #[must_use]
    pub fn stance(self, stance: Stance) -> Self {
        Self { stance, ..self }
    }

    /// Sets how much more the inner wheels steer, from 0 to 1.
    #[must_use]
    pub fn ackermann(self, ackermann: f64) -> Self {
        Self { ackermann, ..self }
    }

    /// Sets whether it has ABS.
    #[must_use]
    pub fn abs(self, abs: bool) -> Self {
        Self { abs, ..self }
    }

    /// Sets whether it has traction control.
    #[must_use]
    pub fn traction_control(self, traction_control: bool) -> Self {
        Self { traction_control, ..self }
    }

    /// Sets its downforce over the square of its airspeed, in kg/m.
    #[must_use]
    pub fn downforce(self, downforce: f64) -> Self {
        Self { downforce, ..self }
    }

    /// Sets the farthest that it can tip from upright, in radians.
    #[must_use]
    pub fn tilt_limit(self, angle: f64) -> Self {
        Self { tilt_limit: Some(angle), ..self }
    }

    /// Sets how its wheels feel for the road.
    #[must_use]
    pub fn wheel_cast(self, wheel_cast: WheelCast) -> Self {
        Self { wheel_cast, ..self }
    }

    /// Sets the layers that its wheels feel.
    #[must_use]
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Sets the way that it faces and the way of its roof, as unit vectors in the chassis's frame.
    #[must_use]
    pub fn axes(self, forward: impl Into<Vector>, up: impl Into<Vector>) -> Self {
        Self { forward: forward.into(), up: up.into(), ..self }
    }

    /// A tyre's surface, and the material that it names.
    pub(crate) fn tread(&self, wheel: usize) -> (&Surface, Option<&Material>) {
        let surface = &self.wheels[wheel].tyre.surface;
        (surface, self.tyre_material.as_ref().filter(|material| material.id() == surface.material))
    }

    pub(crate) fn left(&self) -> Vector {
        self.up.cross(&self.forward).normalize()
    }

    pub(crate) fn is_tracked(&self) -> bool {
        matches!(self.stance, Stance::Tracks { .. })
    }

    /// 0 for a wheel on the left of the middle of them all, and 1 for one on the right.
    pub(crate) fn sides(&self) -> impl Iterator<Item = usize> {
        let left = self.left();
        let middle = self.wheels.iter().map(|wheel| wheel.position.dot(&left)).sum::<f64>() / self.wheels.len() as f64;
        self.wheels.iter().map(move |wheel| usize::from(wheel.position.dot(&left) <= middle))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check::direction("forward", &self.forward)?;
        check::direction("up", &self.up)?;
        if self.forward.dot(&self.up).abs() > 1e-3 {
            return Err(Error::SkewAxes);
        }
        check::between("number of wheels", self.wheels.len() as f64, 1.0, MAX_WHEELS as f64)?;
        for (wheel, desc) in self.wheels.iter().enumerate() {
            desc.check().map_err(|number| Error::Wheel { wheel, number })?;
        }
        self.check_axles()?;
        self.power.check()?;
        self.centre_differential.check()?;
        self.stance.check()?;
        check::between("ackermann", self.ackermann, 0.0, 1.0)?;
        check::between("downforce", self.downforce, -MAX_EFFORT, MAX_EFFORT)?;
        check::between("tilt_limit", self.tilt_limit.unwrap_or(0.0), 0.0, PI)?;
        if self.is_tracked() {
            return if (0..2).all(|side| self.sides().any(|own| own == side)) { Ok(()) } else { Err(Error::OneTrack) };
        }
        let idle = self.power != Power::None && self.wheels.iter().all(|wheel| wheel.drive == 0.0);
        if idle { Err(Error::NothingDriven) } else { Ok(()) }
    }

    fn check_axles(&self) -> Result<(), Error> {
        let mut taken = vec![false; self.wheels.len()];
        for axle in &self.axles {
            axle.check()?;
            for wheel in axle.wheels.map(|wheel| wheel as usize) {
                if std::mem::replace(taken.get_mut(wheel).ok_or(Error::NoWheel(wheel))?, true) {
                    return Err(Error::SharedWheel(wheel));
                }
            }
        }
        Ok(())
    }
}
