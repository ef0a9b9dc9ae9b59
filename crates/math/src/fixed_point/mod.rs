//! Arithmetic on integers, for the game logic of lockstep games and for sums that must be exact.
//!
//! A [`Fixed`] has 32 bits on each side of the point, and [`FixedVector`] and [`FixedRotation`] are made of them.
//! Errors are stated in units of [`Fixed::DELTA`], 2⁻³². A result out of range becomes the nearer of [`Fixed::MIN`] and
//! [`Fixed::MAX`], in debug and release alike, and nothing panics.
//!
//! ```
//! use heft3d_math::fixed_point::{Fixed, FixedRotation, FixedVector};
//!
//! let quarter_turn = FixedRotation::about([0, 1, 0].into(), Fixed::PI / Fixed::from(2));
//! let turned = quarter_turn * FixedVector::from([3, 0, 4]);
//! assert!((turned - [4, 0, -3].into()).length() < Fixed::from_ratio(1, 10_000_000));
//! assert_eq!(Fixed::MAX + Fixed::ONE, Fixed::MAX);
//! ```

mod rotation;
mod scalar;
mod sum;
mod trigonometry;
mod vector;

pub use rotation::FixedRotation;
pub use scalar::Fixed;
pub use sum::Accumulator;
pub use vector::FixedVector;
