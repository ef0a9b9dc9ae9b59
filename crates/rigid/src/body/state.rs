//! One body's state, for a server to send to its clients.

use crate::Error;
use heft3d_math::quantise::{PoseCode, PoseQuantiser, Quantiser};
use heft3d_math::{Pose, Rotation, Vector, pose};
use std::array;

/// Where a body is and how it moves.
///
/// It leaves out what the solver remembers of the body's contacts, so a world that is given another's states follows it
/// closely, but not to the bit. A save gives the same bits.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// The pose of its origin, in the world.
    pub pose: Pose,
    /// The velocity of its centre of mass, in m/s and world axes.
    pub linear_velocity: Vector,
    /// In rad/s, about world axes.
    pub angular_velocity: Vector,
    /// Whether it sleeps.
    pub asleep: bool,
}

impl BodyState {
    /// The length of [`to_bytes`](Self::to_bytes).
    pub const SIZE: usize = 13 * 8 + 1;

    /// A state with this pose, and these velocities in m/s and rad/s, all in the world.
    pub fn new(
        pose: impl Into<Pose>,
        linear_velocity: impl Into<Vector>,
        angular_velocity: impl Into<Vector>,
        asleep: bool,
    ) -> Self {
        Self {
            pose: pose.into(),
            linear_velocity: linear_velocity.into(),
            angular_velocity: angular_velocity.into(),
            asleep,
        }
    }

    /// Every bit: position, rotation (x, y, z, w) and both velocities as little-endian `f64`s, then a byte for sleep.
    pub fn to_bytes(&self) -> [u8; Self::SIZE] {
        let Self { pose, linear_velocity, angular_velocity, asleep } = self;
        let numbers =
            pose.translation.vector.iter().chain(&pose.rotation.coords).chain(linear_velocity).chain(angular_velocity);
        let mut bytes = [u8::from(*asleep); Self::SIZE];
        bytes.as_chunks_mut().0.iter_mut().zip(numbers).for_each(|(bytes, number)| *bytes = number.to_le_bytes());
        bytes
    }

    /// The state that gave `bytes`. Its numbers are checked when it is set.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        check_size(bytes, Self::SIZE)?;
        let [x, y, z, i, j, k, w, u, v, s, p, q, r] = array::from_fn(|at| f64::from_le_bytes(bytes.as_chunks().0[at]));
        let pose = pose([x, y, z], Rotation::new_unchecked([i, j, k, w].into()));
        Ok(Self::new(pose, [u, v, s], [p, q, r], bytes[Self::SIZE - 1] != 0))
    }
}

fn check_size(bytes: &[u8], expected: usize) -> Result<(), Error> {
    if bytes.len() == expected { Ok(()) } else { Err(Error::StateSize { expected, found: bytes.len() }) }
}

/// Packs a [`BodyState`] into a few bytes.
///
/// ```
/// use heft3d_math::quantise::{PoseQuantiser, Quantiser};
/// use heft3d_rigid::StateQuantiser;
///
/// // A millimetre within 500 m, a fifth of a degree, and 5 cm/s up to 100 m/s.
/// let speed = Quantiser::new(-100.0, 100.0, 12)?;
/// assert_eq!(StateQuantiser::new(PoseQuantiser::new(500.0, 20, 10)?, speed, speed).size(), 21);
/// # Ok::<(), heft3d_rigid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StateQuantiser {
    pose: PoseQuantiser,
    linear: Quantiser,
    angular: Quantiser,
}

impl StateQuantiser {
    /// Uses these for the pose and for each component of the velocities, in m/s and rad/s, whose ranges should be
    /// centred on zero.
    pub fn new(pose: PoseQuantiser, linear: Quantiser, angular: Quantiser) -> Self {
        Self { pose, linear, angular }
    }

    /// The bytes in a packed state.
    pub fn size(&self) -> usize {
        self.widths().iter().sum::<u32>().div_ceil(8) as usize
    }

    /// Adds a packed state to `packet`. A position out of reach is refused; a velocity is held to its range.
    pub fn encode(&self, state: &BodyState, packet: &mut Vec<u8>) -> Result<(), Error> {
        let PoseCode { position: [x, y, z], rotation } = self.pose.encode(&state.pose)?;
        let mut codes = [x.into(), y.into(), z.into(), rotation, 0, 0, 0, 0, 0, 0, state.asleep.into()];
        for axis in 0..3 {
            codes[4 + axis] = self.linear.encode(state.linear_velocity[axis])?.into();
            codes[7 + axis] = self.angular.encode(state.angular_velocity[axis])?.into();
        }
        let (mut held, mut bits) = (0_u128, 0);
        for (code, width) in codes.into_iter().zip(self.widths()) {
            (held, bits) = (held | u128::from(code) << bits, bits + width);
            packet.extend(&held.to_le_bytes()[..bits as usize / 8]);
            (held, bits) = (held >> (bits / 8 * 8), bits % 8);
        }
        packet.extend((bits > 0).then_some(held as u8));
        Ok(())
    }

    /// The state in exactly [`size`](Self::size) bytes.
    pub fn decode(&self, bytes: &[u8]) -> Result<BodyState, Error> {
        check_size(bytes, self.size())?;
        let mut bits = bytes.iter().flat_map(|byte| (0..8).map(move |bit| u64::from(byte >> bit & 1)));
        let codes = self.widths().map(|width| (0..width).zip(&mut bits).fold(0, |code, (at, bit)| code | bit << at));
        let pose =
            self.pose.decode(PoseCode { position: array::from_fn(|at| codes[at] as u32), rotation: codes[3] })?;
        let mut state = BodyState::new(pose, [0.0; 3], [0.0; 3], codes[10] == 1);
        for axis in 0..3 {
            state.linear_velocity[axis] = self.linear.decode(codes[4 + axis] as u32)?;
            state.angular_velocity[axis] = self.angular.decode(codes[7 + axis] as u32)?;
        }
        Ok(state)
    }

    /// The state that a client will decode. A server that sets it too keeps its clients' predictions closer.
    pub fn snap(&self, state: &BodyState) -> Result<BodyState, Error> {
        let mut packet = Vec::new();
        self.encode(state, &mut packet)?;
        self.decode(&packet)
    }

    /// The bits of each code, in order from the lowest bit of the first byte.
    fn widths(&self) -> [u32; 11] {
        let ((p, rotation), l, a) = (self.pose.bits(), self.linear.bits(), self.angular.bits());
        [p, p, p, rotation, l, l, l, a, a, a, 1]
    }
}
