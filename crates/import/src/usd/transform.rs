//! A prim's stack of transform operations. It is evaluated here so that its sines have the same bits on every CPU.

use super::prim::Prim;
use crate::error::Fault;
use crate::frame::Frame;
use heft3d::Vector;
use heft3d::math::{Matrix, portable};
use openusd::sdf::Value;

/// A prim's own transform, in the file's units and axes.
pub struct Transform {
    pub frame: Frame,
    /// Whether it counts from the world, not from the parent.
    pub resets: bool,
    pub animated: bool,
}

impl Transform {
    pub fn of(prim: &Prim) -> Result<Self, Fault> {
        let start = |resets| Self { frame: Frame::identity(), resets, animated: false };
        let mut transform = start(false);
        for entry in prim.get::<Vec<String>>("xformOpOrder", "a list of tokens")?.unwrap_or_default() {
            if entry == "!resetXformStack!" {
                transform = start(true);
                continue;
            }
            let name = entry.strip_prefix("!invert!").unwrap_or(&entry);
            transform.animated |= prim.is_animated(name);
            // USD skips an operation that is listed but has no value.
            let Some(mut step) = operation(prim, name)? else { continue };
            if name != entry {
                step = step.inverse().ok_or_else(|| prim.bad(name, "has no inverse"))?;
            }
            transform.frame = transform.frame * step;
        }
        Ok(transform)
    }
}

fn operation(prim: &Prim, name: &str) -> Result<Option<Frame>, Fault> {
    let kind = name.split(':').nth(1).unwrap_or_default();
    let (verb, letters) = kind.split_at(kind.trim_end_matches(['X', 'Y', 'Z']).len());
    let axes: Vec<usize> = letters.bytes().map(|letter| usize::from(letter - b'X')).collect();
    let shift = |origin: Vector| Frame { origin, ..Frame::identity() };
    let scale = |factors: Vector| Frame::linear(Matrix::from_diagonal(&factors));
    Ok(match (verb, axes.as_slice()) {
        ("translate", []) => prim.vector(name)?.map(shift),
        ("translate", &[axis]) => prim.number(name)?.map(|distance| shift(Vector::ith(axis, distance))),
        ("scale", []) => prim.vector(name)?.map(scale),
        ("scale", &[axis]) => {
            prim.number(name)?.map(|factor| scale(Vector::from_fn(|i, _| if i == axis { factor } else { 1.0 })))
        }
        ("rotate", &[axis]) => prim.number(name)?.map(|degrees| turn(axis, degrees)),
        ("rotate", &[a, b, c]) => prim.vector(name)?.map(|by| turn(c, by[c]) * turn(b, by[b]) * turn(a, by[a])),
        ("orient", []) => prim.rotation(name)?.map(|by| Frame::linear(by.to_rotation_matrix().into_inner())),
        ("transform", []) => match prim.value(name)? {
            // USD's matrices act on row vectors.
            Some(Value::Matrix4d(rows)) => Some(Frame::from_columns(&rows.0)),
            Some(_) => return Err(prim.bad(name, "must be a matrix4d")),
            None => None,
        },
        _ => return Err(prim.bad(name, "is in xformOpOrder, but is not a transform operation")),
    })
}

fn turn(axis: usize, degrees: f64) -> Frame {
    let exact = |value: f64| if degrees % 90.0 == 0.0 { value.round() } else { value };
    let (sin, cos) = (exact(portable::sin(degrees.to_radians())), exact(portable::cos(degrees.to_radians())));
    let (i, j, mut linear) = ((axis + 1) % 3, (axis + 2) % 3, Matrix::identity());
    (linear[(i, i)], linear[(i, j)], linear[(j, i)], linear[(j, j)]) = (cos, -sin, sin, cos);
    Frame::linear(linear)
}
