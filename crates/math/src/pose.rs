use crate::portable;
use nalgebra::{Isometry3, Matrix3, Quaternion, UnitQuaternion, Vector3};

/// A position, direction or velocity.
pub type Vector = Vector3<f64>;
/// An orientation.
pub type Rotation = UnitQuaternion<f64>;
/// A position and an orientation.
pub type Pose = Isometry3<f64>;
/// A 3 × 3 matrix, such as an inertia tensor.
pub type Matrix = Matrix3<f64>;

/// The pose at `position`, turned by `rotation`.
pub fn pose(position: impl Into<Vector>, rotation: impl Into<Rotation>) -> Pose {
    Pose::from_parts(position.into().into(), rotation.into())
}

/// The right-handed turn by `angle` radians about `axis`, which need not have unit length.
///
/// A zero axis gives a rotation that is not finite, which the engine refuses wherever it is offered.
pub fn rotation_about(axis: impl Into<Vector>, angle: f64) -> Rotation {
    let axis = axis.into();
    let half = 0.5 * angle;
    Rotation::new_unchecked(Quaternion::from_parts(portable::cos(half), axis * (portable::sin(half) / axis.norm())))
}

/// The shortest turn that takes the direction `from` to the direction `to`; for opposite ones, a half turn.
///
/// A zero direction gives a rotation that is not finite.
pub fn rotation_between(from: impl Into<Vector>, to: impl Into<Vector>) -> Rotation {
    let (from, to) = (from.into().normalize(), to.into().normalize());
    let halfway = from + to;
    if halfway.norm_squared() < 1e-20 {
        let other = if from.x.abs() < 0.5 { Vector::x() } else { Vector::y() };
        return Rotation::new_normalize(Quaternion::from_imag(from.cross(&other)));
    }
    Rotation::new_normalize(Quaternion::from_parts(0.5 * halfway.norm_squared(), from.cross(&halfway)))
}

/// `pose` with its rotation made exactly of unit length. One that already is keeps its bits.
pub fn unit(mut pose: Pose) -> Pose {
    if (pose.rotation.coords.norm_squared() - 1.0).abs() > 1e-14 {
        pose.rotation.renormalize();
    }
    pose
}

/// The turn about `spin` by its length in radians.
pub fn rotation_by(spin: &Vector) -> Rotation {
    if spin.norm_squared() > 1e-200 { rotation_about(*spin, spin.norm()) } else { Rotation::identity() }
}

/// The axis of a turn, times its angle by the shorter way round. It undoes [`rotation_by`].
pub fn spin_of(rotation: &Rotation) -> Vector {
    let sine = rotation.imag().norm();
    let angle = 2.0 * portable::atan2(sine, rotation.w.abs()).copysign(rotation.w);
    if sine > 1e-100 { rotation.imag() * (angle / sine) } else { Vector::zeros() }
}
