//! From Rust to JavaScript: numbers, text and containers.

use js_sys::{Array, Float32Array, Float64Array, Int32Array, Object, Reflect, Uint8Array, Uint32Array};
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;
use wasm_bindgen::{JsCast, JsValue};

/// How a value is wanted.
#[derive(Clone, Copy, Default)]
pub struct Out<'a> {
    /// A typed array of the caller's, for a list of numbers to be written to if it fits.
    pub into: Option<&'a JsValue>,
    /// Whether a `u64` counts something, and so is a number. Any other is 64 bits, and a bigint.
    pub counts: bool,
}

pub trait Give {
    fn give(&self, out: Out<'_>) -> JsValue;

    fn give_all(all: &[Self], out: Out<'_>) -> JsValue
    where
        Self: Sized,
    {
        array(all, out)
    }

    fn give_rows<const N: usize>(rows: &[[Self; N]], out: Out<'_>) -> JsValue
    where
        Self: Sized,
    {
        array(rows, out)
    }
}

fn array<T: Give>(all: &[T], out: Out<'_>) -> JsValue {
    all.iter().map(|item| item.give(Out { into: None, ..out })).collect::<Array>().into()
}

pub fn object(entries: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    entries.iter().for_each(|(key, value)| _ = Reflect::set(&object, &(*key).into(), value));
    object.into()
}

/// Writes to the start of the caller's array, if it is of this type and long enough, and gives that part.
macro_rules! fill {
    ($typed:ty, $out:expr, $count:expr, $numbers:expr) => {
        $out.into.and_then(JsCast::dyn_ref::<$typed>).filter(|into| into.length() as usize >= $count).map(|into| {
            let part = if into.length() as usize == $count { into.clone() } else { into.subarray(0, $count as u32) };
            part.copy_from($numbers);
            JsValue::from(part)
        })
    };
}

macro_rules! typed {
    ($($number:ty: $typed:ty, $narrowed:expr;)*) => {$(
        impl Give for $number {
            fn give(&self, _: Out<'_>) -> JsValue {
                (*self).into()
            }

            fn give_all(all: &[Self], out: Out<'_>) -> JsValue {
                let narrowed: fn(&[Self], Out<'_>) -> Option<JsValue> = $narrowed;
                fill!($typed, out, all.len(), all).or_else(|| narrowed(all, out)).unwrap_or_else(|| <$typed>::from(all).into())
            }

            fn give_rows<const N: usize>(rows: &[[Self; N]], out: Out<'_>) -> JsValue {
                Self::give_all(rows.as_flattened(), out)
            }
        }
    )*};
}

/// A caller who offers a `Float32Array` gets one, even if it is too short.
fn narrowed(all: &[f64], out: Out<'_>) -> Option<JsValue> {
    out.into.filter(|into| into.is_instance_of::<Float32Array>())?;
    Some(f32::give_all(&all.iter().map(|&number| number as f32).collect::<Vec<_>>(), out))
}

typed! {
    f64: Float64Array, narrowed;
    f32: Float32Array, |_, _| None;
    u8: Uint8Array, |_, _| None;
    u32: Uint32Array, |_, _| None;
    i32: Int32Array, |_, _| None;
}

/// Each is given as something else that can be.
macro_rules! gives {
    ($($(<$($parameter:ident $(: ?$sized:ident)?),*>)? for $type:ty, |$it:pat_param, $out:pat_param| $value:expr;)*) => {$(
        impl$(<$($parameter: $crate::wire::Give $(+ ?$sized)?),*>)? $crate::wire::Give for $type {
            fn give(&self, $out: $crate::wire::Out<'_>) -> wasm_bindgen::JsValue {
                let $it = self;
                $value
            }
        }
    )*};
}
pub(crate) use gives;

gives! {
    for (), |(), _| JsValue::UNDEFINED;
    for bool, |&it, _| it.into();
    for u16, |&it, _| it.into();
    for usize, |&it, _| it.into();
    for u64, |&it, out| if out.counts { (it as f64).into() } else { it.into() };
    for str, |it, _| it.into();
    for String, |it, _| it.into();
    <T: ?Sized> for &T, |it, out| (**it).give(out);
    <T: ?Sized> for Box<T>, |it, out| (**it).give(out);
    <T: ?Sized> for Arc<T>, |it, out| (**it).give(out);
    <T> for Option<T>, |it, out| it.as_ref().map_or(JsValue::NULL, |it| it.give(out));
    <T> for [T], |it, out| T::give_all(it, out);
    <T> for Vec<T>, |it, out| T::give_all(it, out);
    <T> for Range<T>, |it, out| (&it.start, &it.end).give(out);
    <T> for RangeInclusive<T>, |it, out| (it.start(), it.end()).give(out);
    <A, B> for (A, B), |(a, b), out| Array::of2(&a.give(out), &b.give(out)).into();
    <A, B, C> for (A, B, C), |(a, b, c), out| Array::of3(&a.give(out), &b.give(out), &c.give(out)).into();
    // Unlike an assignment, this makes a plain key of a user's "__proto__".
    <K, V> for BTreeMap<K, V>, |it, out| {
        Object::from_entries(&array(&it.iter().collect::<Vec<_>>(), out)).map_or(JsValue::UNDEFINED, Into::into)
    };
}

impl<T: Give, const N: usize> Give for [T; N] {
    fn give(&self, out: Out<'_>) -> JsValue {
        array(self, out)
    }

    fn give_all(all: &[Self], out: Out<'_>) -> JsValue {
        T::give_rows(all, out)
    }
}
