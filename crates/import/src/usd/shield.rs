//! Turns the parser's panics into errors: it indexes its tables with numbers from a binary file, unchecked.

use crate::error::Fault;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `read`, and reports a panic in it as an error alone. Other panics still reach the program's own hook.
pub fn catch<T>(read: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let others = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !SHIELDED.get() {
                others(info);
            }
        }));
    });
    SHIELDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    SHIELDED.set(false);
    result.unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Fault::at("it is damaged, or uses a form of USD that cannot be read", text.unwrap_or("no cause given")))
    })
}
