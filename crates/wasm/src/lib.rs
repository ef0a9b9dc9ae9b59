//! The Rust half of the npm package `heft3d-wasm`.
//!
//! Nobody writes the JavaScript API. `cargo xtask package` reads the public API of the engine, of its scenes and views, and of
//! this crate, and writes a binding and a TypeScript declaration for each item. This crate holds what those bindings stand on
//! (`wire`), and the little that JavaScript needs beyond what Rust has.

#[cfg(target_family = "wasm")]
#[allow(warnings, clippy::all, reason = "it is generated")]
mod bindings {
    include!(env!("HEFT3D_BINDINGS"));
}
mod error;
mod extras;
mod playback;
mod timeline;
#[cfg_attr(not(target_family = "wasm"), allow(unused, reason = "only the bindings use it"))]
mod wire;

pub use error::Error;
pub use extras::{body_poses, browser_stopwatch};
pub use playback::Playback;
pub use timeline::{Export, Timeline};
