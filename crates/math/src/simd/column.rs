use super::{Lanes, Quat, Real, Scalar, Sym3, Vec3};

/// The lanes in a block of stored data: the widest that any CPU computes at once.
pub const BLOCK: usize = 16;

/// One number for each lane of a block: a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Column(pub [f32; BLOCK]);

/// Eight numbers about one object, which [`Lanes::gather`] turns into eight registers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub struct Octet(pub [f32; 8]);

/// A structure of [`Column`]s, which loads as the same structure of registers.
pub trait Columns {
    /// The same structure with a `T` in place of each column.
    type Of<T: Real>: Copy;

    /// The `L::WIDTH` lanes from `at`, which is a multiple of that width.
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> Self::Of<L::F>;

    /// Overwrites the `L::WIDTH` lanes from `at`, which is a multiple of that width.
    fn store<L: Lanes>(&mut self, at: usize, value: Self::Of<L::F>);

    /// One lane.
    #[inline(always)]
    fn get(&self, lane: usize) -> Self::Of<f32> {
        self.load(Scalar, lane)
    }

    /// Overwrites one lane.
    #[inline(always)]
    fn set(&mut self, lane: usize, value: Self::Of<f32>) {
        self.store::<Scalar>(lane, value);
    }
}

impl Columns for Column {
    type Of<T: Real> = T;

    // The masks change no valid `at`; they let the compiler drop the bounds checks.
    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> L::F {
        lanes.load(&self.0[at & (BLOCK - L::WIDTH)..][..L::WIDTH])
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, at: usize, value: L::F) {
        L::store(value, &mut self.0[at & (BLOCK - L::WIDTH)..][..L::WIDTH]);
    }
}

/// An array of at least one element.
impl<C: Columns, const N: usize> Columns for [C; N] {
    type Of<T: Real> = [C::Of<T>; N];

    #[inline(always)]
    fn load<L: Lanes>(&self, lanes: L, at: usize) -> Self::Of<L::F> {
        let mut values = [self[0].load(lanes, at); N];
        for i in 1..N {
            values[i] = self[i].load(lanes, at);
        }
        values
    }

    #[inline(always)]
    fn store<L: Lanes>(&mut self, at: usize, values: Self::Of<L::F>) {
        for i in 0..N {
            self[i].store::<L>(at, values[i]);
        }
    }
}

/// One lane of a structure of columns, as a list of numbers.
pub trait Numbers {
    /// Visits each number, in the order of the fields.
    fn each_number(&mut self, visit: &mut impl FnMut(&mut f32));
}

impl Numbers for f32 {
    fn each_number(&mut self, visit: &mut impl FnMut(&mut f32)) {
        visit(self);
    }
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn each_number(&mut self, visit: &mut impl FnMut(&mut f32)) {
        self.iter_mut().for_each(|item| item.each_number(visit));
    }
}

/// Implements [`Columns`] and [`Numbers`] for a structure whose first type parameter is its number type, given all of
/// its fields.
///
/// ```
/// use heft3d_math::lanes::Vec3;
///
/// #[derive(Clone, Copy)]
/// struct Particle<T> {
///     position: Vec3<T>,
///     mass: T,
/// }
/// heft3d_math::columns!(Particle { position, mass });
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! columns {
    ($name:ident $(<$($size:ident),+>)? { $($field:ident),+ $(,)? }) => {
        impl $(<$(const $size: usize),+>)? $crate::lanes::Columns for $name<$crate::lanes::Column $($(, $size)+)?> {
            type Of<T: $crate::lanes::Real> = $name<T $($(, $size)+)?>;

            #[inline(always)]
            fn load<L: $crate::lanes::Lanes>(&self, lanes: L, at: usize) -> Self::Of<L::F> {
                $name { $($field: $crate::lanes::Columns::load(&self.$field, lanes, at)),+ }
            }

            #[inline(always)]
            fn store<L: $crate::lanes::Lanes>(&mut self, at: usize, value: Self::Of<L::F>) {
                $($crate::lanes::Columns::store::<L>(&mut self.$field, at, value.$field);)+
            }
        }

        impl $(<$(const $size: usize),+>)? $crate::lanes::Numbers for $name<f32 $($(, $size)+)?> {
            fn each_number(&mut self, visit: &mut impl FnMut(&mut f32)) {
                $($crate::lanes::Numbers::each_number(&mut self.$field, visit);)+
            }
        }
    };
}

columns!(Vec3 { x, y, z });
columns!(Quat { v, w });
columns!(Sym3 { diagonal, off });
