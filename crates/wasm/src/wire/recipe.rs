//! Descriptions as plain objects. One key may name a variant or a constructor; the rest are builders and fields, in order.

use super::{Fault, Result, Take, is_thing};
use js_sys::{Array, ArrayBuffer, Object, Reflect};
use std::cell::Cell;
use wasm_bindgen::{JsCast, JsValue};

pub trait Recipe: Sized {
    const NAME: &str;
    /// The key under which an object of a class goes, if one is given alone.
    const SOLE: Option<&str>;
    /// The keys that [`start`](Self::start) knows.
    const STARTS: &[&str];
    /// The keys that [`amend`](Self::amend) knows.
    const AMENDS: &[&str];

    fn start(key: usize, value: &JsValue) -> Result<Self>;

    /// The default, or what `new` makes of the entries that are named after its parameters.
    fn fresh(entries: &mut Entries) -> Option<Result<Self>>;

    fn amend(self, key: usize, value: &JsValue) -> Result<Self>;
}

/// An object's keys and values, but for those that are `undefined`.
pub struct Entries(pub Vec<(String, JsValue)>);

impl Entries {
    pub fn of(value: &JsValue) -> Result<Self> {
        if !value.is_object() || value.is_array() || ArrayBuffer::is_view(value) || is_thing(value) {
            return Err(Fault::expected("a plain object", value));
        }
        let entry = |key: JsValue| (key.as_string().unwrap_or_default(), Reflect::get(value, &key).unwrap_or_default());
        let keys = Object::keys(value.unchecked_ref::<Object>());
        Ok(Self(keys.iter().map(entry).filter(|(_, value)| !value.is_undefined()).collect()))
    }

    pub fn has(&self, keys: &[&str]) -> bool {
        keys.iter().all(|key| self.0.iter().any(|(name, _)| name == key))
    }

    pub fn remove(&mut self, key: &str) -> JsValue {
        self.0.iter().position(|(name, _)| name == key).map_or(JsValue::UNDEFINED, |at| self.0.remove(at).1)
    }

    /// Takes out the first entry that has one of these keys, and gives which.
    fn pick(&mut self, keys: &[&str]) -> Option<(usize, JsValue)> {
        let (at, key) = self.0.iter().enumerate().find_map(|(at, (name, _))| Some((at, find(keys, name)?)))?;
        Some((key, self.0.remove(at).1))
    }
}

fn find(keys: &[&str], name: &str) -> Option<usize> {
    keys.iter().position(|key| *key == name)
}

fn unknown(key: &str, of: &str, known: &[&[&str]]) -> Fault {
    if known.iter().any(|keys| keys.contains(&key)) {
        return Fault::form(format!("{of} can start in only one way, and {key:?} is a second"));
    }
    Fault::form(format!("{of} has no {key:?}; it has {}", known.concat().join(", ")))
}

/// A name alone is short for an object with that one key.
fn entries_of(value: &JsValue, sole: Option<&str>) -> Result<Entries> {
    if let Some(key) = sole.filter(|_| is_thing(value)) {
        return Ok(Entries(vec![(key.into(), value.clone())]));
    }
    match value.as_string() {
        Some(name) => Ok(Entries(vec![(name, JsValue::TRUE)])),
        None if value.is_undefined() => Ok(Entries(Vec::new())),
        None => Entries::of(value),
    }
}

pub fn cook<T: Recipe>(base: Option<T>, value: &JsValue) -> Result<T> {
    let mut entries = entries_of(value, T::SOLE)?;
    let mut it = match (entries.pick(T::STARTS), base) {
        (Some((key, value)), _) => T::start(key, &value).map_err(|fault| fault.under(&T::STARTS[key]))?,
        (None, Some(base)) => base,
        (None, None) => T::fresh(&mut entries).ok_or_else(|| unstarted(T::NAME, T::STARTS, T::AMENDS, &entries))??,
    };
    for (name, value) in entries.0 {
        let key = find(T::AMENDS, &name).ok_or_else(|| unknown(&name, T::NAME, &[T::AMENDS, T::STARTS]))?;
        it = it.amend(key, &value).map_err(|fault| fault.under(&name))?;
    }
    Ok(it)
}

fn unstarted(name: &str, starts: &[&str], amends: &[&str], entries: &Entries) -> Fault {
    match entries.0.iter().find(|(key, _)| find(amends, key).is_none()) {
        Some((key, _)) => unknown(key, name, &[starts, amends]),
        None => Fault::form(format!("{name} needs one of {}", starts.join(", "))),
    }
}

/// Several arguments: an array in their order, or an object by their names.
pub fn arguments<const N: usize>(value: &JsValue, names: [&str; N]) -> Result<[JsValue; N]> {
    let mut values = std::array::from_fn(|_| JsValue::UNDEFINED);
    sort_out(value, &names, &mut values).map(|()| values)
}

fn sort_out(value: &JsValue, names: &[&str], values: &mut [JsValue]) -> Result<()> {
    match value.dyn_ref::<Array>() {
        Some(array) if array.length() as usize <= names.len() => {
            values.iter_mut().zip(array.iter()).for_each(|(value, given)| *value = given);
        }
        None if value.is_object() => {
            for (name, given) in Entries::of(value)?.0 {
                values[find(names, &name).ok_or_else(|| unknown(&name, "it", &[names]))?] = given;
            }
        }
        _ => return Err(Fault::expected(&format!("[{0}] or {{ {0} }}", names.join(", ")), value)),
    }
    Ok(())
}

/// No arguments.
pub fn flag(value: &JsValue) -> Result<()> {
    if value.as_bool() == Some(true) { Ok(()) } else { Err(Fault::expected("true", value)) }
}

/// For a key that names both a builder and a field. If neither takes the value, the one that got further says why.
pub fn either<T: Clone>(it: T, value: &JsValue, ways: [fn(T, &JsValue) -> Result<T>; 2]) -> Result<T> {
    ways[0](it.clone(), value).or_else(|first| {
        ways[1](it, value).map_err(|second| if second.depth() > first.depth() { second } else { first })
    })
}

/// An object that stands where Rust takes a closure that changes a description.
pub struct Patch<'a> {
    value: &'a JsValue,
    fault: Cell<Option<Fault>>,
}

impl<'a> Patch<'a> {
    pub fn new(value: &'a JsValue) -> Self {
        Self { value, fault: Cell::new(None) }
    }

    /// A closure cannot fail, so the fault waits for [`finish`](Self::finish).
    pub fn apply<T: Take + Clone>(&self, base: T) -> T {
        base.clone().take_onto(self.value).map_err(|fault| self.fault.set(Some(fault))).unwrap_or(base)
    }

    pub fn finish(&self, name: &str) -> Result<()> {
        self.fault.take().map_or(Ok(()), |fault| Err(fault.under(&name)))
    }
}
