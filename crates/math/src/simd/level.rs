use super::{Lanes, Scalar};
use std::fmt;
use std::str::FromStr;

/// Work that can run at any lane width.
pub trait Task {
    /// Does the work. Mark it `#[inline(always)]`.
    fn run<L: Lanes>(self, lanes: L);
}

/// An instruction set that this CPU has. It changes the speed and never a result.
///
/// It parses from `auto`, `scalar`, `sse2`, `avx2`, `avx512`, `neon` and `simd128`.
#[derive(Clone, Copy)]
pub struct Simd(Set);

/// Why a name gives no [`Simd`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SimdError {
    /// No instruction set has this name.
    #[error("unknown instruction set {0:?}: choose auto, {names}", names = NAMES.join(", "))]
    Unknown(String),
    /// The CPU or the build lacks it.
    #[error("this CPU does not have {0}")]
    Unavailable(String),
}

const NAMES: [&str; 6] = ["scalar", "sse2", "avx2", "avx512", "neon", "simd128"];

/// Lists the vector instruction sets from the narrowest to the widest.
macro_rules! sets {
    ($(#[$target:meta] $token:ident, $name:literal, $detect:ident, $lanes:path;)*) => {
        #[derive(Clone, Copy)]
        enum Set {
            Scalar,
            $(#[$target] $token(fearless_simd::$token),)*
        }

        impl Simd {
            /// Every instruction set that this CPU has, from the narrowest to the widest.
            pub fn available() -> impl Iterator<Item = Self> {
                [Some(Set::Scalar), $(#[$target] fearless_simd::Level::new().$detect().map(Set::$token),)*]
                    .into_iter()
                    .flatten()
                    .map(Self)
            }

            /// The name by which it parses.
            pub fn name(self) -> &'static str {
                match self.0 {
                    Set::Scalar => "scalar",
                    $(#[$target] Set::$token(_) => $name,)*
                }
            }

            /// Runs `task`, compiled for this instruction set.
            #[inline]
            #[doc(hidden)]
            pub fn run(self, task: impl Task) {
                match self.0 {
                    Set::Scalar => run_scalar(task),
                    $(#[$target] Set::$token(cpu) => {
                        fearless_simd::Simd::vectorize(cpu, #[inline(always)] || task.run($lanes(cpu)))
                    })*
                }
            }
        }
    };
}

sets! {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Sse2, "sse2", as_sse2, super::widths::four::Four;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Avx2, "avx2", as_avx2, super::widths::eight::Eight;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))] Avx512, "avx512", as_avx512, super::widths::sixteen::Sixteen;
    #[cfg(target_arch = "aarch64")] Neon, "neon", as_neon, super::widths::four::Four;
    #[cfg(target_feature = "simd128")] WasmSimd128, "simd128", as_wasm_simd128, super::widths::four::Four;
}

#[inline(never)]
fn run_scalar(task: impl Task) {
    task.run(Scalar);
}

impl Simd {
    /// One lane, which every CPU has.
    pub const SCALAR: Self = Self(Set::Scalar);

    /// The widest instruction set that this CPU has.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self::SCALAR)
    }
}

impl Default for Simd {
    fn default() -> Self {
        Self::best()
    }
}

impl FromStr for Simd {
    type Err = SimdError;

    fn from_str(name: &str) -> Result<Self, SimdError> {
        match name {
            "auto" => Ok(Self::best()),
            _ if !NAMES.contains(&name) => Err(SimdError::Unknown(name.into())),
            _ => Self::available().find(|simd| simd.name() == name).ok_or_else(|| SimdError::Unavailable(name.into())),
        }
    }
}

impl fmt::Display for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Simd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
