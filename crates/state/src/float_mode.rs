//! Keeps a host's floating-point settings out of the simulation.
//!
//! Audio and game engines often switch their threads to flush tiny numbers to zero, which changes results.
//!
//! `unsafe` is needed because Rust has no safe access to the control register. Writing the default mode only makes
//! true what the compiler assumes anyway, and the host's own mode is put back before its code runs again.
#![allow(unsafe_code)]

/// Runs `work` with IEEE 754's defaults (subnormals kept, rounding to nearest, no traps), whatever this thread has set.
#[inline]
pub fn with_strict_floats<R>(work: impl FnOnce() -> R) -> R {
    struct PutBack(register::Mode);

    impl Drop for PutBack {
        fn drop(&mut self) {
            register::write(self.0);
        }
    }

    /// A call that the optimiser cannot open keeps the arithmetic between the two writes.
    #[inline(never)]
    fn fenced<R>(work: impl FnOnce() -> R) -> R {
        work()
    }

    let found = register::read();
    let _put_back = (found & register::SETTINGS != register::STRICT).then(|| {
        register::write(register::STRICT);
        PutBack(found)
    });
    fenced(work)
}

/// Sets flush-to-zero on this thread, as a host might, for checks that it changes nothing.
pub fn flush_to_zero() {
    register::write(register::read() | register::FLUSH);
}

#[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
mod register {
    use std::arch::asm;

    pub type Mode = u32;
    /// MXCSR without its sticky exception flags.
    pub const SETTINGS: Mode = 0xffc0;
    pub const STRICT: Mode = 0x1f80;
    pub const FLUSH: Mode = 0x8040;

    #[inline]
    pub fn read() -> Mode {
        let mut mode = 0;
        // SAFETY: it writes the four bytes of `mode` and nothing else.
        unsafe { asm!("stmxcsr [{}]", in(reg) &raw mut mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: it reads the four bytes of `mode`, in which no reserved bit is set.
        unsafe { asm!("ldmxcsr [{}]", in(reg) &raw const mode, options(nostack)) };
    }
}

#[cfg(target_arch = "aarch64")]
mod register {
    use std::arch::asm;

    pub type Mode = u64;
    /// FPCR holds only settings.
    pub const SETTINGS: Mode = Mode::MAX;
    pub const STRICT: Mode = 0;
    pub const FLUSH: Mode = 1 << 24;

    #[inline]
    pub fn read() -> Mode {
        let mode;
        // SAFETY: reading FPCR has no effect.
        unsafe { asm!("mrs {}, fpcr", out(reg) mode, options(nostack, preserves_flags)) };
        mode
    }

    pub fn write(mode: Mode) {
        // SAFETY: user code may write FPCR, and no reserved bit is set.
        unsafe { asm!("msr fpcr, {}", in(reg) mode, options(nostack)) };
    }
}

/// WebAssembly has one mode. Other targets are not among those on which the bits are promised.
#[cfg(not(any(
    all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
    target_arch = "aarch64"
)))]
mod register {
    pub type Mode = u32;
    pub const SETTINGS: Mode = Mode::MAX;
    pub const STRICT: Mode = 0;
    pub const FLUSH: Mode = 0;

    pub fn read() -> Mode {
        STRICT
    }

    pub fn write(_: Mode) {}
}
