//! Finds where two worlds or two replays part.

mod fields;
mod replays;

pub use replays::{Divergence, compare_replays};

use crate::Persist;
use crate::replay::{digests_of, first_to_differ};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt;

/// One field of one object, which has different bits in two worlds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The subsystem that has the object, such as "rigid".
    pub subsystem: &'static str,
    /// The object's title, such as "body 3v1".
    pub object: String,
    /// The object's name, if it has one.
    pub name: Option<String>,
    /// A path such as "pose.position"; empty if the object is in only one world.
    pub field: String,
    /// Its value in each world, as JSON; "absent" where the object or field is not.
    pub values: [String; 2],
    /// The widest gap between its numbers, in their own units; infinite if it is not a matter of degree.
    pub size: f64,
    /// Whether only the solver can see it, for now.
    pub history: bool,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subsystem, object, name, field, values: [a, b], .. } = self;
        write!(f, "{subsystem}: {object}")?;
        name.iter().try_for_each(|name| write!(f, " {name:?}"))?;
        write!(f, "{}{field}: {a} against {b}", if field.is_empty() { "" } else { ", " })
    }
}

/// Takes the objects of a world, to be held against those of another that have the same subsystem and title.
#[derive(Debug, Default)]
pub struct Inspection(BTreeMap<(bool, &'static str, String), Object>);

#[derive(Debug)]
struct Object {
    name: Option<String>,
    /// Text is a tenth the size of a tree of values, and is parsed only if it differs.
    json: String,
}

impl Inspection {
    /// Adds something that a user can observe.
    pub fn model(
        &mut self,
        subsystem: &'static str,
        object: impl Into<String>,
        name: Option<&str>,
        value: &impl Serialize,
    ) {
        self.add((false, subsystem, object.into()), name, value);
    }

    /// Adds something that only the solver can see.
    pub fn history(&mut self, subsystem: &'static str, object: impl Into<String>, value: &impl Serialize) {
        self.add((true, subsystem, object.into()), None, value);
    }

    fn add(&mut self, key: (bool, &'static str, String), name: Option<&str>, value: &impl Serialize) {
        // JSON cannot hold every value, such as a map with pairs for keys. Its bytes still tell whether it differs.
        let checksum = || crate::codec::encode(key.1, value).map_or(0, |bytes| crc32fast::hash(&bytes));
        let json = serde_json::to_string(value).unwrap_or_else(|_| format!(r#"{{"checksum":"{:08x}"}}"#, checksum()));
        self.0.insert(key, Object { name: name.map(String::from), json });
    }
}

/// Every field that differs between two worlds, worst first: what a user can observe, and then the solver's history.
///
/// If only their digests tell them apart, as with two kinds of NaN or a field that serde skips, the one difference is
/// of the object "digest".
pub fn compare<S: Persist>(a: &S, b: &S) -> Vec<Difference> {
    let mut differences = of_fields(a, b);
    if differences.is_empty() {
        differences.extend(of_digests(a, b));
    }
    differences
}

fn of_digests<S: Persist>(a: &S, b: &S) -> Option<Difference> {
    let digests = [digests_of(a), digests_of(b)];
    let subsystem = first_to_differ(&digests[0], &digests[1])?;
    let values = digests.map(|digests| {
        let own = digests.into_iter().find(|&(name, _)| name == subsystem);
        own.map_or("absent".into(), |(_, digest)| format!(r#""{digest:016x}""#))
    });
    let (object, field) = ("digest".into(), String::new());
    Some(Difference { subsystem, object, name: None, field, values, size: f64::INFINITY, history: false })
}

fn of_fields<S: Persist>(a: &S, b: &S) -> Vec<Difference> {
    let [a, b] = [a, b].map(|world| {
        let mut inspection = Inspection::default();
        world.inspect(&mut inspection);
        inspection.0
    });
    let mut differences = Vec::new();
    for key @ (history, subsystem, object) in a.keys().chain(b.keys().filter(|key| !a.contains_key(key))) {
        let objects = [a.get(key), b.get(key)];
        let texts = objects.map(|object| object.map(|object| &object.json));
        if texts[0] != texts[1] {
            let name = objects.into_iter().flatten().find_map(|object| object.name.clone());
            let values =
                texts.map(|json| json.map(|json| serde_json::from_str(json).unwrap_or_else(|_| Value::from(&**json))));
            fields::walk("", values.each_ref().map(Option::as_ref), &mut |field, values, size| {
                let (object, name, field) = (object.clone(), name.clone(), field.into());
                differences.push(Difference { subsystem, object, name, field, values, size, history: *history });
            });
        }
    }
    differences.sort_by(|a, b| a.history.cmp(&b.history).then(b.size.total_cmp(&a.size)));
    differences
}
