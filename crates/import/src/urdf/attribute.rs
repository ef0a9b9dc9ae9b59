//! What URDF's attributes hold.

use crate::error::Fault;

/// Each element's attributes, with how many numbers each has, or none if it is a name.
const ATTRIBUTES: &[(&str, &[(&str, usize)])] = &[
    ("origin", &[("xyz", 3), ("rpy", 3), ("quat_xyzw", 4)]),
    ("mass", &[("value", 1)]),
    ("inertia", &[("ixx", 1), ("ixy", 1), ("ixz", 1), ("iyy", 1), ("iyz", 1), ("izz", 1)]),
    ("collision", &[("name", 0), ("group", 0)]),
    ("box", &[("size", 3)]),
    ("sphere", &[("radius", 1)]),
    ("cylinder", &[("radius", 1), ("length", 1)]),
    ("capsule", &[("radius", 1), ("length", 1)]),
    ("mesh", &[("filename", 0), ("scale", 3)]),
    ("axis", &[("xyz", 3)]),
    ("limit", &[("lower", 1), ("upper", 1), ("effort", 1), ("velocity", 1)]),
    ("dynamics", &[("damping", 1), ("friction", 1)]),
    ("mimic", &[("joint", 0), ("multiplier", 1), ("offset", 1)]),
];

/// Whether an attribute is one that is read. If so, it must hold what it should.
pub fn check(element: &str, key: &str, value: &str) -> Result<bool, Fault> {
    let Some((_, known)) = ATTRIBUTES.iter().find(|(name, _)| *name == element) else { return Ok(true) };
    let Some(&(_, count)) = known.iter().find(|(name, _)| *name == key) else { return Ok(false) };
    let words = value.split_whitespace();
    let is_number =
        |word: &str| word.parse::<f64>().is_ok_and(|it| it.is_finite() || element == "limit" && !it.is_nan());
    let cause = match count {
        _ if value.contains("${") || value.contains("$(") => "is a macro: run xacro on the file first".into(),
        0 => return Ok(true),
        _ if words.clone().count() == count && words.clone().all(is_number) => return Ok(true),
        1 => "must be a number".into(),
        _ => format!("must be {count} numbers with spaces between them"),
    };
    Err(Fault::new(format_args!("<{element} {key}={value:?}> {cause}")))
}
