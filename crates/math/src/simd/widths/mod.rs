use super::{Octet, Real};

/// An instruction set's registers. A value of this type is proof that the CPU has them.
pub trait Lanes: Copy + Send + Sync + sealed::Sealed {
    /// The numbers in a register.
    const WIDTH: usize;
    /// A register.
    type F: Real;

    /// `value` in every lane.
    fn splat(self, value: f32) -> Self::F;

    /// A register from exactly `WIDTH` numbers.
    fn load(self, from: &[f32]) -> Self::F;

    /// A register into exactly `WIDTH` numbers.
    fn store(value: Self::F, into: &mut [f32]);

    /// Reads an octet for each lane, and gives a register for each of the eight fields.
    fn gather<'a>(self, octet_of_lane: impl Fn(usize) -> &'a Octet) -> [Self::F; 8];

    /// The reverse of [`gather`](Self::gather): hands each lane's octet to `write`.
    fn scatter(self, fields: [Self::F; 8], write: impl FnMut(usize, Octet));
}

mod sealed {
    pub trait Sealed {}
}

/// One lane: plain `f32` arithmetic.
#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl sealed::Sealed for Scalar {}

impl Lanes for Scalar {
    const WIDTH: usize = 1;
    type F = f32;

    #[inline(always)]
    fn splat(self, value: f32) -> f32 {
        value
    }
    #[inline(always)]
    fn load(self, from: &[f32]) -> f32 {
        from[0]
    }
    #[inline(always)]
    fn store(value: f32, into: &mut [f32]) {
        into[0] = value;
    }
    #[inline(always)]
    fn gather<'a>(self, octet_of_lane: impl Fn(usize) -> &'a Octet) -> [f32; 8] {
        octet_of_lane(0).0
    }
    #[inline(always)]
    fn scatter(self, fields: [f32; 8], mut write: impl FnMut(usize, Octet)) {
        write(0, Octet(fields));
    }
}

/// What every vector width shares: its arithmetic, and the plain loads and stores.
#[allow(unused_macros, reason = "a target may have no vector unit")]
macro_rules! register {
    ($register:ident, $mask:ident) => {
        impl<S: fearless_simd::Simd> Real for $register<S> {
            type Mask = fearless_simd::$mask<S>;

            #[inline(always)]
            fn constant(self, value: f32) -> Self {
                Self::splat(self.simd, value)
            }
            #[inline(always)]
            fn sqrt(self) -> Self {
                SimdFloat::sqrt(self)
            }
            #[inline(always)]
            fn abs(self) -> Self {
                SimdBase::abs(self)
            }
            #[inline(always)]
            fn below(self, other: Self) -> <Self as Real>::Mask {
                self.simd_lt(other)
            }
            #[inline(always)]
            fn select(mask: <Self as Real>::Mask, yes: Self, no: Self) -> Self {
                mask.select(yes, no)
            }
            #[inline(always)]
            fn bits(mask: <Self as Real>::Mask) -> u32 {
                mask.to_bitmask() as u32
            }
        }
    };
    (moves $register:ident) => {
        #[inline(always)]
        fn splat(self, value: f32) -> Self::F {
            $register::splat(self.0, value)
        }
        #[inline(always)]
        fn load(self, from: &[f32]) -> Self::F {
            $register::from_slice(self.0, from)
        }
        #[inline(always)]
        fn store(value: Self::F, into: &mut [f32]) {
            value.store_slice(into);
        }
    };
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(super) mod eight;
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
pub(super) mod four;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(super) mod sixteen;
