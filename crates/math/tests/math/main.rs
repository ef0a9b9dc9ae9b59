//! The crate through its public API.

mod accumulator;
mod check;
mod conversions;
mod fixed_geometry;
mod fixed_scalar;
mod frame_timer;
mod lanes;
mod portable;
mod pose;
mod probe;
mod quantise;
mod random;

use heft3d_math::fixed_point::{Fixed, FixedVector};
use heft3d_math::{Random, Rotation};

/// A number of any size, with every count of leading zeros as likely.
fn any_fixed(random: &mut Random) -> Fixed {
    Fixed::from_bits(random.next_u64() as i64 >> random.below(64))
}

fn any_fixed_vector(random: &mut Random) -> FixedVector {
    FixedVector::new(any_fixed(random), any_fixed(random), any_fixed(random))
}

/// The angle between two rotations, accurate even when it is tiny.
fn angle_between(a: &Rotation, b: &Rotation) -> f64 {
    let between = a.inverse() * b;
    2.0 * heft3d_math::portable::atan2(between.imag().norm(), between.w.abs())
}
