use crate::Error;
use crate::limits::{MAX_CURVE_POINTS, MAX_EFFORT, MAX_GEARS, MAX_RATIO, MAX_RPM, MAX_SHIFT_TIME, MIN_INERTIA};
use heft3d_math::check;
use heft3d_rigid::limits::MAX_SPEED;
use heft3d_state::Record;
use std::ops::RangeInclusive;

/// What the throttle works.
#[derive(Clone, Debug, Default, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Power {
    /// Nothing, as on a trailer, or where each wheel is [driven directly](crate::WheelControls).
    #[default]
    None,
    /// The same torque at any speed, either way, with no gears.
    Motor {
        /// Of all the driven wheels together, in N m.
        torque: f64,
        /// Of their treads, in m/s.
        top_speed: f64,
    },
    /// An engine, a clutch and a gearbox.
    Engine(Engine),
}

impl From<Engine> for Power {
    fn from(engine: Engine) -> Self {
        Self::Engine(engine)
    }
}

impl Power {
    /// A [`Motor`](Self::Motor) with this torque in N m, up to this speed in m/s.
    pub const fn motor(torque: f64, top_speed: f64) -> Self {
        Self::Motor { torque, top_speed }
    }

    /// From its last reverse gear to its top one.
    pub(crate) fn gears(&self) -> RangeInclusive<i32> {
        match self {
            Self::None => 0..=0,
            Self::Motor { .. } => -1..=1,
            Self::Engine(Engine { gearbox, .. }) => -(gearbox.reverse.len() as i32)..=gearbox.forward.len() as i32,
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self {
            Self::None => Ok(()),
            &Self::Motor { torque, top_speed } => {
                check::between("torque", torque, 0.0, MAX_EFFORT)?;
                Ok(check::between("top_speed", top_speed, 0.0, MAX_SPEED)?)
            }
            Self::Engine(engine) => engine.check(),
        }
    }
}

/// An engine that never stalls, with its clutch and gearbox. The default is a two-litre petrol one.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Engine {
    /// Points of rpm and N m at full throttle, by rising rpm. It runs straight between them, and level beyond them.
    pub torque_curve: Vec<[f64; 2]>,
    /// The slowest that it turns, in revolutions a minute. The default is 900.
    pub idle_rpm: f64,
    /// The fastest that it drives itself, in revolutions a minute. The default is 6,500.
    pub max_rpm: f64,
    /// Its inertia with its flywheel, in kg m². The default is 0.2.
    pub inertia: f64,
    /// The torque with which it holds back at `max_rpm` and no throttle, in N m. The default is 60.
    pub braking: f64,
    /// The torque that its clutch holds, as a multiple of the curve's greatest. The default is 1.5.
    pub clutch: f64,
    /// Its gears.
    pub gearbox: Gearbox,
}

impl Default for Engine {
    fn default() -> Self {
        Self {
            torque_curve: vec![[900.0, 130.0], [2500.0, 185.0], [4500.0, 200.0], [6500.0, 165.0]],
            idle_rpm: 900.0,
            max_rpm: 6500.0,
            inertia: 0.2,
            braking: 60.0,
            clutch: 1.5,
            gearbox: Gearbox::default(),
        }
    }
}

impl Engine {
    /// Sets its torque curve, as points of rpm and N m.
    #[must_use]
    pub fn torque_curve(self, points: impl Into<Vec<[f64; 2]>>) -> Self {
        Self { torque_curve: points.into(), ..self }
    }

    /// Sets the slowest and the fastest that it turns, in revolutions a minute.
    #[must_use]
    pub fn rpm(self, idle_rpm: f64, max_rpm: f64) -> Self {
        Self { idle_rpm, max_rpm, ..self }
    }

    /// Sets its inertia, in kg m².
    #[must_use]
    pub fn inertia(self, inertia: f64) -> Self {
        Self { inertia, ..self }
    }

    /// Sets the torque with which it holds back, in N m.
    #[must_use]
    pub fn braking(self, braking: f64) -> Self {
        Self { braking, ..self }
    }

    /// Sets the torque that its clutch holds, as a multiple of the curve's greatest.
    #[must_use]
    pub fn clutch(self, clutch: f64) -> Self {
        Self { clutch, ..self }
    }

    /// Sets its gearbox.
    #[must_use]
    pub fn gearbox(self, gearbox: Gearbox) -> Self {
        Self { gearbox, ..self }
    }

    /// At full throttle, in N m.
    pub(crate) fn torque_at(&self, rpm: f64) -> f64 {
        let (curve, above) = (&self.torque_curve, self.torque_curve.partition_point(|point| point[0] <= rpm));
        let ([from, low], [to, high]) = (curve[above.saturating_sub(1)], curve[above.min(curve.len() - 1)]);
        if to > from { low + (high - low) * (rpm - from) / (to - from) } else { low }
    }

    fn check(&self) -> Result<(), Error> {
        check::between(
            "number of points in the torque curve",
            self.torque_curve.len() as f64,
            1.0,
            MAX_CURVE_POINTS as f64,
        )?;
        for &[rpm, torque] in &self.torque_curve {
            check::between("rpm in the torque curve", rpm, 0.0, MAX_RPM)?;
            check::between("torque in the torque curve", torque, 0.0, MAX_EFFORT)?;
        }
        if let Some(before) = self.torque_curve.windows(2).position(|pair| pair[1][0] <= pair[0][0]) {
            return Err(Error::CurveOrder(before + 1));
        }
        check::between("idle_rpm", self.idle_rpm, 0.0, MAX_RPM - 1.0)?;
        check::between("max_rpm", self.max_rpm, self.idle_rpm + 1.0, MAX_RPM)?;
        check::between("engine inertia", self.inertia, MIN_INERTIA, MAX_EFFORT)?;
        check::between("engine braking", self.braking, 0.0, MAX_EFFORT)?;
        check::between("clutch strength", self.clutch, 0.0, MAX_RATIO)?;
        self.gearbox.check()
    }
}

/// The ratios between an engine and its wheels. It shifts by itself unless [a gear is chosen](crate::Controls::gear).
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Gearbox {
    /// The turns of the engine for one of the output, from first gear on. The default is five, from 3.4 to 0.85.
    pub forward: Vec<f64>,
    /// The ratios of the reverse gears, which are positive too. The default is one, of 3.2.
    pub reverse: Vec<f64>,
    /// The turns of the output for one of the wheels. The default is 3.9.
    pub final_drive: f64,
    /// How long the clutch is open in a shift, in seconds. The default is 0.25.
    pub shift_time: f64,
    /// The share of `max_rpm` at which it shifts up at full throttle; with less, it shifts sooner. The default is 0.9.
    pub shift_up: f64,
    /// The share of `max_rpm` at which it shifts down at full throttle; with less, it waits longer. The default is
    /// 0.45.
    pub shift_down: f64,
}

impl Default for Gearbox {
    fn default() -> Self {
        Self {
            forward: vec![3.4, 2.05, 1.4, 1.05, 0.85],
            reverse: vec![3.2],
            final_drive: 3.9,
            shift_time: 0.25,
            shift_up: 0.9,
            shift_down: 0.45,
        }
    }
}

impl Gearbox {
    /// Sets the ratios of its forward and reverse gears.
    #[must_use]
    pub fn gears(self, forward: impl Into<Vec<f64>>, reverse: impl Into<Vec<f64>>) -> Self {
        Self { forward: forward.into(), reverse: reverse.into(), ..self }
    }

    /// Sets its final drive.
    #[must_use]
    pub fn final_drive(self, final_drive: f64) -> Self {
        Self { final_drive, ..self }
    }

    /// Sets how long a shift takes, in seconds.
    #[must_use]
    pub fn shift_time(self, shift_time: f64) -> Self {
        Self { shift_time, ..self }
    }

    /// Sets the shares of `max_rpm` at which it shifts down and up.
    #[must_use]
    pub fn shift_at(self, shift_down: f64, shift_up: f64) -> Self {
        Self { shift_down, shift_up, ..self }
    }

    /// The turns of the engine for one forward turn of the wheels; zero in neutral, and for a gear that it lacks.
    pub(crate) fn ratio(&self, gear: i32) -> f64 {
        let (ratios, sign) = if gear < 0 { (&self.reverse, -1.0) } else { (&self.forward, 1.0) };
        let ratio = (gear.unsigned_abs() as usize).checked_sub(1).and_then(|index| ratios.get(index));
        ratio.map_or(0.0, |ratio| sign * ratio * self.final_drive)
    }

    fn check(&self) -> Result<(), Error> {
        check::between("number of forward gears", self.forward.len() as f64, 1.0, MAX_GEARS as f64)?;
        check::between("number of reverse gears", self.reverse.len() as f64, 0.0, MAX_GEARS as f64)?;
        for (ratios, sign) in [(&self.forward, 1), (&self.reverse, -1)] {
            ratios.iter().try_for_each(|&ratio| check::between("gear ratio", ratio, 1.0 / MAX_RATIO, MAX_RATIO))?;
            if let Some(before) = ratios.windows(2).position(|pair| pair[1] >= pair[0]) {
                return Err(Error::GearOrder(sign * (before as i32 + 2)));
            }
        }
        check::between("final_drive", self.final_drive, 1.0 / MAX_RATIO, MAX_RATIO)?;
        check::between("shift_time", self.shift_time, 0.0, MAX_SHIFT_TIME)?;
        check::between("shift_up", self.shift_up, 0.01, 1.0)?;
        Ok(check::between("shift_down", self.shift_down, 0.0, self.shift_up)?)
    }
}
