use js_sys::{Array, Object, TypeError};
use std::fmt::Display;
use wasm_bindgen::{JsCast, JsValue};

pub type Result<T> = std::result::Result<T, Fault>;

/// Why a call failed. It is thrown as a `TypeError` if a value has the wrong form, and else as an `Error`.
#[derive(Debug)]
pub struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    /// The keys that lead to the value, from the innermost.
    trail: Vec<String>,
    is_of_form: bool,
}

impl Fault {
    pub fn refusal(message: impl Display) -> Self {
        Self(Box::new(Details { message: message.to_string(), trail: Vec::new(), is_of_form: false }))
    }

    pub fn form(message: String) -> Self {
        Self(Box::new(Details { message, trail: Vec::new(), is_of_form: true }))
    }

    pub fn expected(wanted: &str, value: &JsValue) -> Self {
        let found = match (value.as_f64(), value.as_string()) {
            (Some(number), _) => number.to_string(),
            (_, Some(text)) => format!("{:?}", text.chars().take(40).collect::<String>()),
            _ if value.is_null() => "null".into(),
            _ if value.is_undefined() => "nothing".into(),
            _ if value.is_array() => format!("an array of {}", Array::from(value).length()),
            _ if value.is_object() => {
                let class = value.unchecked_ref::<Object>().constructor().name().as_string();
                class.filter(|name| name != "Object").map_or("an object".into(), |name| format!("a {name}"))
            }
            _ => format!("a {}", value.js_typeof().as_string().unwrap_or_default()),
        };
        Self::form(format!("expected {wanted}, not {found}"))
    }

    /// Notes that it arose under this key or index.
    pub fn under(mut self, key: &dyn Display) -> Self {
        self.0.trail.push(key.to_string());
        self
    }

    /// How far reading had got.
    pub fn depth(&self) -> usize {
        self.0.trail.len()
    }
}

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self::refusal(error)
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(details): Fault) -> Self {
        let Details { message, mut trail, is_of_form } = *details;
        trail.reverse();
        let text = if trail.is_empty() { message } else { format!("{}: {message}", trail.join(".")) };
        if is_of_form { TypeError::new(&text).into() } else { js_sys::Error::new(&text).into() }
    }
}
