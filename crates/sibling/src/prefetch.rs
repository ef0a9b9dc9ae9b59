//! Asks for memory before it is needed. A large solve would otherwise wait for it as long as it works.
//!
//! The instruction is a hint: it reads nothing that the program can see, and cannot fault.

#![allow(unsafe_code)]

/// The bytes in a line of cache.
const LINE: usize = 64;

/// Starts to bring an item into cache, if there is one. It does nothing but on x86-64.
#[inline(always)]
pub fn prefetch<T>(item: Option<&T>) {
    let Some(item) = item else { return };
    for offset in (0..size_of::<T>()).step_by(LINE) {
        hint(std::ptr::from_ref(item).cast::<i8>().wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
fn hint(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and any address is allowed.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn hint(_: *const i8) {}
