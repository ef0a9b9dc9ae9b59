//! From a file's units and up axis to the engine's.

use crate::Options;
use crate::frame::Frame;
use heft3d::math::Matrix;
use heft3d::{Rotation, Vector};

/// In m/s².
pub const EARTH_GRAVITY: f64 = 9.81;

#[derive(Clone, Copy, PartialEq)]
pub enum Up {
    Y,
    Z,
}

/// Each object's own axes are converted along with the world's, so one that is not turned stays so.
pub struct Units {
    pub metres: f64,
    pub kilograms: f64,
    /// The file's way down, converted.
    pub down: Vector,
    axes: Matrix,
}

impl Units {
    pub fn new(metres: f64, kilograms: f64, up: Up, options: &Options) -> Self {
        let (axes, down) = match up {
            Up::Y => (Matrix::identity(), 1),
            Up::Z if options.keep_axes => (Matrix::identity(), 2),
            Up::Z => (Matrix::from_columns(&[Vector::x(), -Vector::z(), Vector::y()]), 1),
        };
        Self { metres: metres * options.scale, kilograms, down: Vector::ith(down, -1.0), axes }
    }

    /// Newtons in the file's unit of force.
    pub fn newtons(&self) -> f64 {
        self.kilograms * self.metres
    }

    /// N m in its unit of torque, and kg m² in its unit of inertia.
    pub fn newton_metres(&self) -> f64 {
        self.newtons() * self.metres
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
