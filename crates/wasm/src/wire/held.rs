//! The Rust values that JavaScript objects stand for.

use super::{Call, Class, Fault, Result};
use std::any::Any;
use std::cell::{Cell, Ref, RefCell, RefMut};
use std::collections::BTreeMap;
use std::rc::Rc;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

#[wasm_bindgen(raw_module = "../things.js")]
extern "C" {
    /// An object of this class, which calls [`release`] when it is freed or collected.
    fn own(class: u32, key: f64) -> JsValue;
    /// The key of what an object owns; −1 if it only looks into something.
    #[wasm_bindgen(js_name = keyOf)]
    fn key_of(value: &JsValue) -> Option<f64>;
    /// That of the owner with which a path starts.
    #[wasm_bindgen(js_name = keyIn)]
    pub fn key_in(path: &js_sys::Array) -> f64;
}

thread_local! {
    static HELD: RefCell<BTreeMap<u64, Rc<dyn Callee>>> = RefCell::default();
    /// No key is used twice, so a freed object never comes to mean another.
    static LAST_KEY: Cell<u64> = const { Cell::new(0) };
}

pub trait Callee: Any {
    fn receive(&self, call: &mut Call) -> Result<JsValue>;
}

/// It is empty once a method has consumed the value.
pub struct Held<T>(RefCell<Option<T>>);

impl<T: Class + 'static> Callee for Held<T> {
    fn receive(&self, call: &mut Call) -> Result<JsValue> {
        if call.changes() {
            call.own(&mut *self.0.try_borrow_mut().map_err(|_| busy(T::NAME))?)
        } else {
            call.show(&*self.get()?)
        }
    }
}

impl<T: Class + 'static> Held<T> {
    pub fn of(value: &JsValue) -> Result<Rc<Self>> {
        let wrong = || Fault::expected(&format!("a {} of your own", T::NAME), value);
        let any: Rc<dyn Any> = find(key_of(value).filter(|&key| key > 0.0).ok_or_else(wrong)?)?;
        any.downcast().map_err(|_| wrong())
    }

    pub fn get(&self) -> Result<Ref<'_, T>> {
        Ref::filter_map(self.0.try_borrow().map_err(|_| busy(T::NAME))?, Option::as_ref).map_err(|_| gone())
    }

    pub fn get_mut(&self) -> Result<RefMut<'_, T>> {
        RefMut::filter_map(self.0.try_borrow_mut().map_err(|_| busy(T::NAME))?, Option::as_mut).map_err(|_| gone())
    }
}

fn busy(name: &str) -> Fault {
    Fault::refusal(format_args!("the {name} is in use by a call that has not returned"))
}

pub fn gone() -> Fault {
    Fault::refusal("it has been freed")
}

pub fn find(key: f64) -> Result<Rc<dyn Callee>> {
    HELD.with_borrow(|held| held.get(&(key as u64)).cloned()).ok_or_else(gone)
}

/// Whether it is an object of one of the package's classes.
pub fn is_thing(value: &JsValue) -> bool {
    key_of(value).is_some()
}

pub fn hold<T: Class + 'static>(value: T) -> JsValue {
    LAST_KEY.set(LAST_KEY.get() + 1);
    HELD.with_borrow_mut(|held| held.insert(LAST_KEY.get(), Rc::new(Held(RefCell::new(Some(value))))));
    own(T::NUMBER, LAST_KEY.get() as f64)
}

/// Drops what an object owns.
#[wasm_bindgen]
pub fn release(key: f64) {
    HELD.with_borrow_mut(|held| held.remove(&(key as u64)));
}
