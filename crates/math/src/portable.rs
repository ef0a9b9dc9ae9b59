//! Elementary functions with the same bits on every target.
//!
//! `f64::sin` and its kin call the platform's C library, whose last bit varies. These are computed in Rust from
//! basic IEEE operations. Use them for any number that enters a simulation.

pub use libm::{acos, asin, atan2, cbrt, cos, exp, log as ln, pow, sin, tan};
