use crate::Rotation;
use crate::check::{self, BadNumber};

/// Rotations in `2 + 3 × bits` bits: which part of the quaternion is largest, and the ratios of the others to it.
///
/// Sending the three smallest parts as they are is as compact, but rounding can change which is the largest, and then
/// a second round trip moves the rotation again. Here such a tie is between whole numbers, and is settled once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RotationQuantiser {
    bits: u32,
}

impl RotationQuantiser {
    /// Spends 2 to 20 `bits` on each ratio. With 10, a code fits a `u32`.
    pub fn new(bits: u32) -> Result<Self, BadNumber> {
        check::between("bits", bits.into(), 2.0, 20.0)?;
        Ok(Self { bits })
    }

    /// The bits in a code.
    pub fn bits(&self) -> u32 {
        2 + 3 * self.bits
    }

    /// The most by which a rotation is snapped, in radians: √3 / (2^(bits − 1) − 1).
    pub fn max_error(&self) -> f64 {
        3f64.sqrt() / self.one() as f64
    }

    /// The code of a rotation, which is the same for both signs of its quaternion. That must have unit length.
    pub fn encode(&self, rotation: impl Into<Rotation>) -> Result<u64, BadNumber> {
        let rotation = rotation.into();
        check::rotation("rotation", &rotation)?;
        let (one, parts) = (self.one(), rotation.coords);
        let scale = one as f64 / parts[parts.iamax()].abs();
        let ratios = parts.map(|part| (part * scale + 0.5f64.copysign(part)) as i64);
        let largest = (0..3).find(|&index| ratios[index].abs() == one).unwrap_or(3);
        let others = (0..4).filter(|&index| index != largest).map(|index| ratios[index] * ratios[largest].signum());
        Ok(others.fold(largest as u64, |code, ratio| code << self.bits | (ratio + one) as u64))
    }

    /// The rotation of a code. A code with too many bits, or with a ratio above 1, is refused.
    pub fn decode(&self, mut code: u64) -> Result<Rotation, BadNumber> {
        let (one, largest) = (self.one() as f64, code >> (3 * self.bits));
        check::between("the code's largest part", largest as f64, 0.0, 3.0)?;
        let mut parts = [one; 4];
        for index in (0..4).rev().filter(|&index| index != largest as usize) {
            parts[index] = (code % (1 << self.bits)) as f64 - one;
            check::between("a ratio in the code", parts[index], -one, one)?;
            code >>= self.bits;
        }
        Ok(Rotation::new_normalize(parts.into()))
    }

    /// The rotation that a peer will decode.
    pub fn snap(&self, rotation: impl Into<Rotation>) -> Result<Rotation, BadNumber> {
        self.decode(self.encode(rotation)?)
    }

    /// The whole number that stands for a ratio of 1.
    fn one(&self) -> i64 {
        (1 << (self.bits - 1)) - 1
    }
}
