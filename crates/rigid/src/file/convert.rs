//! Turns the engine's values into the format's, and back.

use crate::{BodyId, ColliderId, FieldId, JointId, MaterialId};
use heft3d_math::Vector;
use std::sync::Arc;

/// `From`, which this crate may also implement for lists and for other crates' types.
pub trait Convert<T> {
    fn convert(self) -> T;
}

macro_rules! converts {
    (|$value:ident: $from:ty| -> $to:ty $body:block) => {
        impl $crate::file::convert::Convert<$to> for $from {
            fn convert(self) -> $to {
                let $value = self;
                $body
            }
        }
    };
}

macro_rules! unchanged {
    ($($type:ty),*) => {$(converts!(|value: $type| -> $type { value });)*};
}

/// Each pair of types converts both ways by `From`.
macro_rules! by_from {
    ($($a:ty: $b:ty),*) => {$(
        $crate::file::convert::converts!(|value: $a| -> $b { value.into() });
        $crate::file::convert::converts!(|value: $b| -> $a { value.into() });
    )*};
}

/// Declares a type of the format, whose fields or variants have the names of those of a type of the engine.
///
/// With `for`, the conversions name every field, so a new one in the engine does not compile until it has a place in a
/// new version. With `from`, the engine's type is another crate's, and starts from its default.
macro_rules! schema {
    (struct $name:ident for $type:ident { $($field:ident: $stored:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name { $(pub $field: $stored),* }
        $crate::file::convert::converts!(|value: $type| -> $name { $name { $($field: value.$field.convert()),* } });
        $crate::file::convert::converts!(|value: $name| -> $type { $type { $($field: value.$field.convert()),* } });
    };
    (struct $name:ident from $type:ident { $($field:ident: $stored:ty),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $name { $(pub $field: $stored),* }
        $crate::file::convert::converts!(|value: $type| -> $name { $name { $($field: value.$field.convert()),* } });
        $crate::file::convert::converts!(|stored: $name| -> $type {
            let mut value = $type::default();
            ($(value.$field),*) = ($(stored.$field.convert()),*);
            value
        });
    };
    (enum $name:ident for $type:ident { $($variant:ident $({ $($field:ident: $stored:ty),* })? $(($($part:ident: $item:ty),*))?),* $(,)? }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name { $($variant $({ $($field: $stored),* })? $(($($item),*))?),* }
        $crate::file::convert::converts!(|value: $type| -> $name {
            match value {$(
                $type::$variant $({ $($field),* })? $(($($part),*))? =>
                    $name::$variant $({ $($field: $field.convert()),* })? $(($($part.convert()),*))?,
            )*}
        });
        $crate::file::convert::converts!(|value: $name| -> $type {
            match value {$(
                $name::$variant $({ $($field),* })? $(($($part),*))? =>
                    $type::$variant $({ $($field: $field.convert()),* })? $(($($part.convert()),*))?,
            )*}
        });
    };
}
pub(super) use {by_from, converts, schema};

unchanged!(bool, u32, u64, f64, BodyId, ColliderId, JointId, FieldId);
by_from!(Vector: [f64; 3]);
converts!(|material: MaterialId| -> u32 { material.0 });
converts!(|number: u32| -> MaterialId { MaterialId(number) });
converts!(|text: Arc<str>| -> String { text.to_string() });
converts!(|text: String| -> Arc<str> { text.into() });

impl<A: Convert<B>, B> Convert<Option<B>> for Option<A> {
    fn convert(self) -> Option<B> {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B, const N: usize> Convert<[B; N]> for [A; N] {
    fn convert(self) -> [B; N] {
        self.map(A::convert)
    }
}

impl<A: Convert<B>, B> Convert<Vec<B>> for Vec<A> {
    fn convert(self) -> Vec<B> {
        self.into_iter().map(A::convert).collect()
    }
}
