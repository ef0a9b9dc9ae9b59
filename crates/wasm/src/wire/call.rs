//! One call from JavaScript.
//!
//! A borrow such as `BodyRef` cannot outlive a call, so its JavaScript object holds the path that led to it: an owner, and then
//! each method's number and arguments. A call on it walks that path again, and so sees the world as it is now.

use super::held::{self, gone, key_in};
use super::{Fault, Give, Out, Result};
use js_sys::Array;
use std::any::Any;
use wasm_bindgen::prelude::{JsCast, JsValue, wasm_bindgen};

#[wasm_bindgen(raw_module = "../things.js")]
extern "C" {
    /// An object of this class, which owns nothing.
    fn view(class: u32, path: &Array) -> JsValue;
    #[wasm_bindgen(js_name = pathOf)]
    fn path_of(value: &JsValue) -> Option<Array>;
}

/// A type whose methods JavaScript can call. Those with odd numbers change or consume it.
pub trait Class: Sized {
    const NAME: &str;
    const NUMBER: u32;

    fn read(&self, method: u32, call: &mut Call) -> Result<JsValue>;

    fn change(it: &mut Option<Self>, method: u32, call: &mut Call) -> Result<JsValue>;

    /// The method of the world that finds it again, and its id, if it has one.
    fn address(&self) -> Option<(u32, JsValue)> {
        None
    }
}

/// Takes the value at the end of a path.
type Borrower<'a> = &'a mut dyn FnMut(&dyn Any) -> Result<JsValue>;

pub struct Call<'a> {
    borrower: Option<Borrower<'a>>,
    path: Array,
    /// The next place in the path, and the place after the last world in it.
    at: u32,
    world: u32,
    /// Which of a list of views is being made.
    index: Option<u32>,
    arguments: Array,
}

impl Call<'_> {
    /// Walks a path. If that starts with no owner, `free` has the function.
    pub fn run(path: Array, free: fn(u32, &mut Call) -> Result<JsValue>) -> Result<JsValue> {
        let mut call = Call::along(path, None);
        if call.path.get(0).is_null() {
            free(call.next_method(), &mut call)
        } else {
            held::find(key_in(&call.path))?.receive(&mut call)
        }
    }

    /// Lends an argument to `work`, whether that object owns its value or only looks at it.
    pub fn borrow<T: Class + 'static>(
        value: &JsValue,
        name: &str,
        work: impl FnOnce(&T) -> Result<JsValue>,
    ) -> Result<JsValue> {
        let (mut work, wrong) = (Some(work), || Fault::expected(&format!("a {}", T::NAME), value).under(&name));
        let mut borrower =
            |it: &dyn Any| it.downcast_ref().zip(work.take()).map_or_else(|| Err(wrong()), |(it, work)| work(it));
        let path = path_of(value).ok_or_else(wrong)?;
        let answer = held::find(key_in(&path))?.receive(&mut Call::along(path, Some(&mut borrower)))?;
        if work.is_none() { Ok(answer) } else { Err(wrong()) }
    }

    fn along(path: Array, borrower: Option<Borrower<'_>>) -> Call<'_> {
        Call { borrower, arguments: path.clone(), path, at: 1, world: 0, index: None }
    }

    pub fn argument(&self, index: u32) -> JsValue {
        self.arguments.get(index)
    }

    /// A list of numbers goes to the argument at `into`, if the caller gave one.
    pub fn give(&self, value: &dyn Give, into: u32, counts: bool) -> JsValue {
        value.give(Out { into: Some(&self.argument(into)), counts })
    }

    /// Notes that the method which has just been read is a world's.
    pub fn pass_world(&mut self) {
        self.world = self.at - 2;
    }

    pub fn changes(&self) -> bool {
        self.number() % 2 == 1
    }

    /// Goes on with a value that is only lent, and could be owned.
    pub fn show<T: Class + 'static>(&mut self, it: &T) -> Result<JsValue> {
        match self.borrower.take_if(|_| self.at >= self.path.length()) {
            Some(borrower) => borrower(it),
            None => self.lend(it),
        }
    }

    fn lend<T: Class>(&mut self, it: &T) -> Result<JsValue> {
        match self.at < self.path.length() {
            false => Ok(self.view(T::NUMBER, it.address())),
            true if self.changes() => Err(Fault::refusal(format_args!("this {} can only be read", T::NAME))),
            true => it.read(self.next_method(), self),
        }
    }

    /// Goes on with a value that may be changed or consumed.
    pub fn own<T: Class>(&mut self, it: &mut Option<T>) -> Result<JsValue> {
        if self.changes() { T::change(it, self.next_method(), self) } else { self.lend(it.as_ref().ok_or_else(gone)?) }
    }

    /// Gives a view of each item, or goes on with the one that the path names.
    pub fn each<T: Class>(&mut self, mut items: impl Iterator<Item = T>) -> Result<JsValue> {
        if self.at < self.path.length() {
            let index = self.number();
            self.at += 1;
            return self
                .own(&mut Some(items.nth(index as usize).ok_or_else(|| Fault::refusal("it is no longer there"))?));
        }
        let view = |(index, item): (u32, T)| {
            self.index = Some(index);
            self.view(T::NUMBER, item.address())
        };
        Ok((0..).zip(items).map(view).collect::<Array>().into())
    }

    pub fn unknown() -> Result<JsValue> {
        Err(Fault::form("this object does not have that method".into()))
    }

    pub fn present<T>(it: Option<T>) -> Result<T> {
        it.ok_or_else(gone)
    }

    fn number(&self) -> u32 {
        self.path.get(self.at).as_f64().unwrap_or_default() as u32
    }

    fn next_method(&mut self) -> u32 {
        let method = self.number();
        (self.arguments, self.at) = (self.path.get(self.at + 1).unchecked_into(), self.at + 2);
        method
    }

    fn view(&self, class: u32, address: Option<(u32, JsValue)>) -> JsValue {
        let path = match (address.filter(|_| self.world > 0), self.index) {
            (Some((method, id)), _) => {
                self.path.slice(0, self.world).concat(&Array::of2(&method.into(), &Array::of1(&id)))
            }
            (None, Some(index)) => self.path.concat(&Array::of1(&index.into())),
            (None, None) => self.path.clone(),
        };
        view(class, &path)
    }
}
