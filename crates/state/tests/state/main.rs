//! Tables, ids, declarations and threads.

mod arena;
mod declaration;
#[cfg(feature = "threads")]
mod executor;
mod table;
