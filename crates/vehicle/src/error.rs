use heft3d_math::check::BadNumber;
use heft3d_state::{EmptyCheckpoint, StaleId};

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rigid world refused something: the settings, a body, a shape or a joint.
    #[error(transparent)]
    Rigid(#[from] heft3d_rigid::Error),
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// A number of one wheel is not finite, or is out of range.
    #[error("wheel {wheel}: {number}")]
    #[non_exhaustive]
    Wheel {
        /// Its place in the list.
        wheel: usize,
        /// What is wrong with it.
        number: BadNumber,
    },
    /// An id names no vehicle.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// A wheel was named that the vehicle lacks.
    #[error("the vehicle has no wheel {0}")]
    NoWheel(usize),
    /// A wheel is on two axles, or at both ends of one.
    #[error("wheel {0} is named twice by the axles")]
    SharedWheel(usize),
    /// The speeds of a torque curve do not rise at this point, counted from 0.
    #[error("the torque curve is out of order: the rpm of point {0} must be above that of the point before")]
    CurveOrder(usize),
    /// The ratios of a gearbox do not fall at this gear, which is negative in reverse.
    #[error("the gears are out of order: the ratio of gear {0} must be below that of the gear before")]
    GearOrder(i32),
    /// A gear was asked for that the vehicle lacks.
    #[error("the vehicle has no gear {0}")]
    NoGear(i32),
    /// There is an engine or a motor, and nothing for it to turn.
    #[error("a vehicle with an engine or a motor needs a driven wheel")]
    NothingDriven,
    /// The vehicle's axes are not at right angles.
    #[error("a vehicle's forward and up must be at right angles")]
    SkewAxes,
    /// A track has no wheel.
    #[error("a tracked vehicle needs wheels on both its left and its right")]
    OneTrack,
    /// The chassis is fixed or kinematic.
    #[error("a chassis must be a dynamic body")]
    NotDynamic,
    /// The body already has wheels.
    #[error("the body is already the chassis of a vehicle")]
    ChassisTaken,
}
