//! Gives a value of the engine its form in files.
//!
//! Conversions name every field, so a new one in the engine does not compile until it has a place in a new version.

use heft3d_math::lanes::{Quat, Vec3};
use heft3d_math::{Pose, Rotation, Vector, pose};
use heft3d_state::Id;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A value of the engine that has a form in files. Nothing is checked on the way back.
pub trait Stored {
    /// That form, in version 1.
    type V1: Serialize + DeserializeOwned;

    /// The way there.
    fn store(&self) -> Self::V1;

    /// The way back.
    fn restore(stored: Self::V1) -> Self;
}

/// The form of a `T`.
pub type V1<T> = <T as Stored>::V1;

/// Implements [`Stored`] by two expressions.
#[doc(hidden)]
#[macro_export]
macro_rules! stored {
    ($($(for[$($generics:tt)*])? ($type:ty) => $stored:ty: |$a:pat_param| $store:expr, |$b:pat_param| $restore:expr;)*) => {$(
        impl$(<$($generics)*>)? $crate::internal::Stored for $type {
            type V1 = $stored;

            fn store(&self) -> $stored {
                let $a = self;
                $store
            }

            fn restore($b: $stored) -> Self {
                $restore
            }
        }
    )*};
}

/// Implements [`Stored`] by declaring a type with the same fields or variants, in the order given.
#[doc(hidden)]
#[macro_export]
macro_rules! mirror {
    (struct $name:ident for $type:ident { $($field:ident: $own:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[doc(hidden)]
        pub struct $name { $($field: $crate::internal::V1<$own>),* }
        $crate::stored!(($type) => $name:
            |it| $name { $($field: <$own as $crate::internal::Stored>::store(&it.$field)),* },
            |it| $type { $($field: $crate::internal::Stored::restore(it.$field)),* };);
    };
    (enum $name:ident for $type:ident { $($variant:ident $(($($part:ident: $own:ty),*))? $({ $($field:ident: $kind:ty),* })?),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        #[doc(hidden)]
        pub enum $name { $($variant $(($($crate::internal::V1<$own>),*))? $({ $($field: $crate::internal::V1<$kind>),* })?),* }
        $crate::stored!(($type) => $name:
            |it| match it {$(
                $type::$variant $(($($part),*))? $({ $($field),* })? => $name::$variant
                    $(($($crate::internal::Stored::store($part)),*))?
                    $({ $($field: $crate::internal::Stored::store($field)),* })?
            ),*},
            |it| match it {$(
                $name::$variant $(($($part),*))? $({ $($field),* })? => $type::$variant
                    $(($($crate::internal::Stored::restore($part)),*))?
                    $({ $($field: $crate::internal::Stored::restore($field)),* })?
            ),*};);
    };
}

macro_rules! unchanged {
    ($($type:ty),*) => {stored!($(($type) => $type: |it| *it, |it| it;)*);};
}

unchanged!(bool, u8, u32, u64, i64, f32, f64);

stored! {
    (String) => String: |it| it.clone(), |it| it;
    (std::sync::Arc<str>) => String: |it| it.to_string(), |it| it.into();
    (Vector) => [f64; 3]: |it| (*it).into(), |it| it.into();
    (Vec3) => [f32; 3]: |it| it.to_array(), |it| it.into();
    (Quat) => ([f32; 3], f32): |it| (it.v.to_array(), it.w), |(v, w)| Quat { v: v.into(), w };
    (Pose) => ([f64; 3], [f64; 4]):
        |it| (it.translation.vector.into(), it.rotation.coords.into()),
        |(position, rotation)| pose(position, Rotation::new_unchecked(rotation.into()));
    for[K] (Id<K>) => Id<K>: |it| *it, |it| it;
    for[T: Stored] (Option<T>) => Option<T::V1>: |it| it.as_ref().map(T::store), |it| it.map(T::restore);
    for[T: Stored] (Box<T>) => T::V1: |it| T::store(it), |it| Box::new(T::restore(it));
    for[T: Stored] (Vec<T>) => Vec<T::V1>:
        |it| it.iter().map(T::store).collect(),
        |it| it.into_iter().map(T::restore).collect();
}

macro_rules! arrays {
    ($($length:literal),*) => {stored!($(
        for[T: Stored] ([T; $length]) => [T::V1; $length]: |it| it.each_ref().map(T::store), |it| it.map(T::restore);
    )*);};
}

arrays!(2, 3, 4, 7);
