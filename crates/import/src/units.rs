//! From a stage's units and up axis to the engine's.

use crate::error::Fault;
use crate::frame::Frame;
use heft3d::math::Matrix;
use heft3d::{Rotation, Vector};
use openusd::sdf::Value;
use openusd::usd::Stage;

/// USD's fallback for `metersPerUnit`.
const CENTIMETRE: f64 = 0.01;

/// Every prim's own axes are converted along with the world's, so a prim that is not turned stays so.
pub struct Units {
    pub metres: f64,
    pub kilograms: f64,
    axes: Matrix,
}

impl Units {
    pub fn of(stage: &Stage) -> Result<Self, Fault> {
        let read = |name: &str| stage.stage_metadata(name).map_err(|cause| Fault::at(name, cause));
        let unit = |name: &str, fallback: f64| match read(name)?.map_or(Ok(fallback), Value::cast) {
            Ok(unit) if unit > 0.0 && unit.is_finite() => Ok(unit),
            _ => Err(Fault::new(format_args!("{name} must be a positive number"))),
        };
        let axes = match read("upAxis")?.as_ref().map_or(Some("Y"), Value::as_str) {
            Some("Y") => Matrix::identity(),
            Some("Z") => Matrix::from_columns(&[Vector::x(), -Vector::z(), Vector::y()]),
            _ => return Err(Fault::new("upAxis must be \"Y\" or \"Z\"")),
        };
        Ok(Self { metres: unit("metersPerUnit", CENTIMETRE)?, kilograms: unit("kilogramsPerUnit", 1.0)?, axes })
    }

    pub fn direction(&self, direction: Vector) -> Vector {
        self.axes * direction
    }

    pub fn point(&self, point: Vector) -> Vector {
        self.axes * point * self.metres
    }

    pub fn rotation(&self, rotation: Rotation) -> Rotation {
        let mut converted = rotation.into_inner();
        converted.vector_mut().copy_from(&self.direction(rotation.imag()));
        Rotation::new_unchecked(converted)
    }

    pub fn tensor(&self, tensor: Matrix) -> Matrix {
        self.axes * tensor * self.axes.transpose()
    }

    pub fn frame(&self, frame: Frame) -> Frame {
        Frame { linear: self.tensor(frame.linear), origin: self.point(frame.origin) }
    }

    pub fn density(&self, density: f64) -> f64 {
        density * self.kilograms / (self.metres * self.metres * self.metres)
    }
}
