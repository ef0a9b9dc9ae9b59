//! The engine's types that cross in a form of their own. `xtask/bind/src/leaves.rs` lists them for the generator.

use super::give::gives;
use super::take::{exactly, take_rows};
use super::{Fault, Give, Out, Result, Take, arguments, object, take_at};
use heft3d::math::nalgebra::Quaternion;
use heft3d::math::{Matrix, pose};
use heft3d::state::Id;
use heft3d::{ColliderDesc, JointDesc, MaterialId, Pose, Rotation, Shape, Vector};
use js_sys::{ArrayBuffer, Reflect};
use std::time::Duration;
use wasm_bindgen::JsValue;

/// From an array, or from an object with these keys, such as three.js has.
fn components<const N: usize>(value: &JsValue, keys: [&str; N]) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    if value.is_object() && !value.is_array() && !ArrayBuffer::is_view(value) {
        for (number, key) in numbers.iter_mut().zip(keys) {
            *number = take_at(&Reflect::get(value, &key.into()).unwrap_or_default(), &key)?;
        }
    } else {
        let array = exactly(N, value)?;
        for (number, index) in numbers.iter_mut().zip(0..) {
            *number = take_at(&array.get(index), &index)?;
        }
    }
    Ok(numbers)
}

impl Take for Vector {
    fn take(value: &JsValue) -> Result<Self> {
        components(value, ["x", "y", "z"]).map(Self::from)
    }

    fn take_all(value: &JsValue) -> Result<Vec<Self>> {
        take_rows(value, |row: [f64; 3]| row.into())
    }
}

impl Give for Vector {
    fn give(&self, out: Out<'_>) -> JsValue {
        <[f64; 3]>::from(*self).give(out)
    }

    fn give_all(all: &[Self], out: Out<'_>) -> JsValue {
        f64::give_rows(&all.iter().map(|&vector| vector.into()).collect::<Vec<[f64; 3]>>(), out)
    }
}

impl Take for Rotation {
    /// Its bits are kept, so that what was read can be given back. The world checks its length.
    fn take(value: &JsValue) -> Result<Self> {
        components(value, ["x", "y", "z", "w"]).map(|numbers| Self::new_unchecked(Quaternion::from(numbers)))
    }
}

impl Give for Rotation {
    fn give(&self, out: Out<'_>) -> JsValue {
        <[f64; 4]>::from(self.coords).give(out)
    }

    fn give_all(all: &[Self], out: Out<'_>) -> JsValue {
        f64::give_rows(&all.iter().map(|rotation| rotation.coords.into()).collect::<Vec<[f64; 4]>>(), out)
    }
}

impl Take for Pose {
    fn take(value: &JsValue) -> Result<Self> {
        Self::identity().take_onto(value)
    }

    fn take_onto(self, value: &JsValue) -> Result<Self> {
        let has_x = || Reflect::has(value, &"x".into()).unwrap_or_default();
        if value.is_array() || ArrayBuffer::is_view(value) || value.is_object() && has_x() {
            return Vector::take(value).map(Self::from);
        }
        let [position, rotation] = arguments(value, ["position", "rotation"])?;
        let position = take_at::<Option<_>>(&position, &"position")?.unwrap_or(self.translation.vector);
        Ok(pose(position, take_at::<Option<_>>(&rotation, &"rotation")?.unwrap_or(self.rotation)))
    }
}

impl<K> Take for Id<K> {
    fn take(value: &JsValue) -> Result<Self> {
        let bits = value.is_bigint().then(|| u64::take(value).ok()).flatten();
        bits.map(Self::from_bits).ok_or_else(|| Fault::expected("an id", value))
    }
}

impl<K> Give for Id<K> {
    fn give(&self, _: Out<'_>) -> JsValue {
        self.to_bits().into()
    }
}

macro_rules! takes {
    ($($type:ty: $from:ty, $convert:expr;)*) => {$(
        impl Take for $type {
            fn take(value: &JsValue) -> Result<Self> {
                <$from>::take(value).map($convert)
            }
        }
    )*};
}

takes! {
    Matrix: [f64; 9], |numbers| Self::from_column_slice(&numbers);
    MaterialId: u32, Self;
}

gives! {
    for Pose, |it, out| object(&[("position", it.translation.vector.give(out)), ("rotation", it.rotation.give(out))]);
    for Matrix, |it, out| std::array::from_fn::<_, 9, _>(|index| it[index]).give(out);
    for MaterialId, |it, out| it.0.give(out);
    for Duration, |it, out| it.as_secs_f64().give(out);
    for heft3d::water::Volume, |it, out| it.cubic_metres().give(out);
    for heft3d::thermal::Heat, |it, out| it.joules().give(out);
}

/// Any value of a type that has no default, for a [`Patch`](super::Patch) to be tried on.
pub trait Specimen {
    fn specimen() -> Self;
}

impl Specimen for ColliderDesc {
    fn specimen() -> Self {
        Self::new(Shape::plane())
    }
}

impl Specimen for JointDesc {
    fn specimen() -> Self {
        Self::ball(None, None, Vector::zeros())
    }
}
