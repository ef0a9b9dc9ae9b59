//! How values and calls cross between JavaScript and Rust. The generated bindings are written in these terms.

mod call;
mod fault;
mod give;
mod held;
mod leaves;
mod recipe;
mod take;

pub use call::{Call, Class};
pub use fault::{Fault, Result};
pub use give::{Give, Out, object};
pub use held::{Held, hold, is_thing};
pub use leaves::Specimen;
pub use recipe::{Entries, Patch, Recipe, arguments, cook, either, flag};
pub use take::{Take, take_at};
pub use wasm_bindgen::JsValue;
