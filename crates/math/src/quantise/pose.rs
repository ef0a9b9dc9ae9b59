use super::{Quantiser, RotationQuantiser};
use crate::check::{self, BadNumber, MAX_COORDINATE};
use crate::{Pose, pose};

/// Poses within a cube about the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PoseQuantiser {
    reach: f64,
    coordinate: Quantiser,
    rotation: RotationQuantiser,
}

/// A pose as whole numbers, each of which uses only its low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PoseCode {
    /// The codes of x, y and z, from a [`Quantiser`].
    pub position: [u32; 3],
    /// The code from a [`RotationQuantiser`].
    pub rotation: u64,
}

impl PoseQuantiser {
    /// Covers ±`reach` metres with 2 to 32 `position_bits` for each coordinate, and 2 to 20 `rotation_bits` for each
    /// ratio. The errors are those of a [`Quantiser`] and a [`RotationQuantiser`].
    pub fn new(reach: f64, position_bits: u32, rotation_bits: u32) -> Result<Self, BadNumber> {
        check::between("reach", reach, 1.0 / MAX_COORDINATE, MAX_COORDINATE)?;
        let named = |field: &'static str| move |error: BadNumber| BadNumber { field, ..error };
        Ok(Self {
            reach,
            coordinate: Quantiser::new(-reach, reach, position_bits).map_err(named("position_bits"))?,
            rotation: RotationQuantiser::new(rotation_bits).map_err(named("rotation_bits"))?,
        })
    }

    /// The bits in the code of each coordinate, and in that of the rotation.
    pub fn bits(&self) -> (u32, u32) {
        (self.coordinate.bits(), self.rotation.bits())
    }

    /// The code of a pose. One out of reach is refused rather than moved.
    pub fn encode(&self, pose: &Pose) -> Result<PoseCode, BadNumber> {
        let position = pose.translation.vector;
        check::vector("position", &position, self.reach)?;
        let [x, y, z] = [position.x, position.y, position.z].map(|value| self.coordinate.encode(value));
        Ok(PoseCode { position: [x?, y?, z?], rotation: self.rotation.encode(pose.rotation)? })
    }

    /// The pose of a code. A code out of range is refused.
    pub fn decode(&self, code: PoseCode) -> Result<Pose, BadNumber> {
        let [x, y, z] = code.position.map(|code| self.coordinate.decode(code));
        Ok(pose([x?, y?, z?], self.rotation.decode(code.rotation)?))
    }

    /// The pose that a peer will decode.
    pub fn snap(&self, pose: &Pose) -> Result<Pose, BadNumber> {
        self.decode(self.encode(pose)?)
    }
}
