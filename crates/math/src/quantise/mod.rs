//! Inputs and poses in a few bits.
//!
//! To encode what was decoded gives the same code. So a peer that uses the decoded value itself, as its `snap` gives
//! it, holds the same bits as every peer that was sent the code.
//!
//! ```
//! use heft3d_math::quantise::Quantiser;
//!
//! let stick = Quantiser::new(-1.0, 1.0, 8)?;
//! let sent = stick.encode(0.3)?;
//! assert_eq!(stick.decode(sent)?, stick.snap(0.3)?);
//! assert_eq!(stick.snap(0.001)?, 0.0);
//! # Ok::<(), heft3d_math::check::BadNumber>(())
//! ```

mod number;
mod pose;
mod rotation;

pub use number::Quantiser;
pub use pose::{PoseCode, PoseQuantiser};
pub use rotation::RotationQuantiser;
