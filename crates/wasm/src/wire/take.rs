//! From JavaScript to Rust: numbers, text and containers.

use super::{Fault, Result};
use js_sys::{Array, ArrayBuffer, Float32Array, Float64Array, Int32Array, Uint8Array, Uint32Array};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;
use wasm_bindgen::{JsCast, JsValue};

/// Past this, a double skips whole numbers.
const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

pub trait Take: Sized {
    fn take(value: &JsValue) -> Result<Self>;

    /// What the value leaves out stays as it is in `self`.
    fn take_onto(self, value: &JsValue) -> Result<Self> {
        Self::take(value)
    }

    fn take_all(value: &JsValue) -> Result<Vec<Self>> {
        take_each(value)
    }
}

pub fn take_at<T: Take>(value: &JsValue, key: &dyn Display) -> Result<T> {
    T::take(value).map_err(|fault| fault.under(key))
}

/// An array as it is, or a typed array's numbers.
pub fn items(value: &JsValue) -> Result<Array> {
    match value.dyn_ref::<Array>() {
        Some(array) => Ok(array.clone()),
        None if ArrayBuffer::is_view(value) => Ok(Array::from(value)),
        None => Err(Fault::expected("an array", value)),
    }
}

pub fn exactly(count: usize, value: &JsValue) -> Result<Array> {
    let array = items(value).ok().filter(|array| array.length() as usize == count);
    array.ok_or_else(|| Fault::expected(&format!("an array of {count}"), value))
}

fn take_each<T: Take>(value: &JsValue) -> Result<Vec<T>> {
    let array = items(value)?;
    (0..array.length()).map(|index| take_at(&array.get(index), &index)).collect()
}

/// Rows that are given one by one, or as all their numbers end to end.
pub fn take_rows<T: Take, Row: Take, const N: usize>(value: &JsValue, row: fn([T; N]) -> Row) -> Result<Vec<Row>> {
    if !ArrayBuffer::is_view(value) && items(value)?.get(0).as_f64().is_none() {
        return take_each(value);
    }
    let mut numbers = T::take_all(value)?.into_iter();
    if numbers.len() % N != 0 {
        return Err(Fault::form(format!("expected numbers in rows of {N}, not {} numbers", numbers.len())));
    }
    let count = numbers.len() / N;
    let next = |_| row(std::array::from_fn(|_| numbers.next().expect("they fill their rows")));
    Ok((0..count).map(next).collect())
}

macro_rules! numbers {
    ($($number:ty, $read:expr, $wanted:expr $(, $typed:ty)?;)*) => {$(
        impl Take for $number {
            fn take(value: &JsValue) -> Result<Self> {
                let read: fn(&JsValue) -> Option<Self> = $read;
                read(value).ok_or_else(|| Fault::expected(&$wanted, value))
            }

            $(fn take_all(value: &JsValue) -> Result<Vec<Self>> {
                match value.dyn_ref::<$typed>() {
                    Some(typed) => Ok(typed.to_vec()),
                    None if size_of::<Self>() == 1 && value.is_instance_of::<ArrayBuffer>() => Ok(<$typed>::new(value).to_vec()),
                    None => take_each(value),
                }
            })?
        }
    )*};
}

fn whole<T: TryFrom<i128>>(value: &JsValue) -> Option<T> {
    let wide = match value.as_f64() {
        Some(number) => (number.fract() == 0.0 && number.abs() <= MAX_SAFE_INTEGER).then_some(number as i128)?,
        None => i128::try_from(value.clone()).ok()?,
    };
    wide.try_into().ok()
}

fn range(least: impl Display, most: impl Display) -> String {
    format!("a whole number from {least} to {most}")
}

numbers! {
    f64, JsValue::as_f64, "a number", Float64Array;
    f32, |value| Some(value.as_f64()? as f32), "a number", Float32Array;
    u8, whole, range(0, u8::MAX), Uint8Array;
    u16, whole, range(0, u16::MAX);
    u32, whole, range(0, u32::MAX), Uint32Array;
    usize, whole, range(0, usize::MAX);
    i32, whole, range(i32::MIN, i32::MAX), Int32Array;
    // A negative bigint is a mask such as `~2n`.
    u64, |value| whole(value).or_else(|| Some(i64::try_from(value.clone()).ok()?.cast_unsigned())), "a bigint of 64 bits, or a whole number from 0 to 2^53";
    bool, JsValue::as_bool, "true or false";
    String, JsValue::as_string, "a string";
}

impl Take for Arc<str> {
    fn take(value: &JsValue) -> Result<Self> {
        String::take(value).map(Into::into)
    }
}

impl<T: Take> Take for Option<T> {
    fn take(value: &JsValue) -> Result<Self> {
        None.take_onto(value)
    }

    fn take_onto(self, value: &JsValue) -> Result<Self> {
        match self {
            _ if value.is_null_or_undefined() => Ok(None),
            Some(base) => base.take_onto(value).map(Some),
            None => T::take(value).map(Some),
        }
    }
}

impl<T: Take> Take for Box<T> {
    fn take(value: &JsValue) -> Result<Self> {
        T::take(value).map(Self::new)
    }
}

impl<T: Take> Take for Vec<T> {
    fn take(value: &JsValue) -> Result<Self> {
        T::take_all(value)
    }
}

impl<T: Take> Take for Arc<[T]> {
    fn take(value: &JsValue) -> Result<Self> {
        T::take_all(value).map(Into::into)
    }
}

impl<T: Take, const N: usize> Take for [T; N] {
    fn take(value: &JsValue) -> Result<Self> {
        let all: Vec<T> = take_each(&exactly(N, value)?.into())?;
        all.try_into().map_err(|_| Fault::expected("an array that keeps its length", value))
    }

    fn take_all(value: &JsValue) -> Result<Vec<Self>> {
        take_rows(value, |row: Self| row)
    }
}

impl<K: Take + Ord, V: Take> Take for BTreeMap<K, V> {
    fn take(value: &JsValue) -> Result<Self> {
        super::Entries::of(value)?
            .0
            .iter()
            .map(|(key, value)| Ok((take_at(&key.into(), key)?, take_at(value, key)?)))
            .collect()
    }
}

macro_rules! tuples {
    ($($count:literal: $($part:ident $index:literal),*;)*) => {$(
        impl<$($part: Take),*> Take for ($($part,)*) {
            fn take(value: &JsValue) -> Result<Self> {
                let array = exactly($count, value)?;
                Ok(($(take_at::<$part>(&array.get($index), &$index)?,)*))
            }
        }
    )*};
}

tuples! {
    2: A 0, B 1;
    3: A 0, B 1, C 2;
}
