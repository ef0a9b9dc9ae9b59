use crate::limits::{MAX_JET, MAX_SPEED};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Vec3;
use heft3d_state::Record;

/// A round jet, as wide as its flow and its speed make it. It is choked while liquid or a wall covers its mouth.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Emitter {
    /// The middle of its mouth, in the world.
    pub position: Vector,
    /// The jet's velocity, in m/s. It may not be zero.
    pub velocity: Vector,
    /// In m³/s. Zero turns it off.
    pub flow: f64,
}

impl Emitter {
    /// A jet of `flow` m³/s, which leaves a point of the world at a velocity in m/s.
    pub fn new(position: impl Into<Vector>, velocity: impl Into<Vector>, flow: f64) -> Self {
        Self { position: position.into(), velocity: velocity.into(), flow }
    }

    pub(crate) fn check(&self, spacing: f64) -> Result<(), BadNumber> {
        check::vector("emitter position", &self.position, MAX_COORDINATE)?;
        check::between("emitter speed", self.velocity.norm(), 1e-3, MAX_SPEED)?;
        check::between("emitter flow", self.flow, 0.0, MAX_JET * spacing * spacing * self.velocity.norm())
    }
}

/// An emitter at work. It gives slices of its jet, no nearer to each other than the spacing.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Nozzle {
    pub emitter: Emitter,
    /// The share of a slice that has flowed since the last.
    pub due: f64,
}

impl Nozzle {
    /// The places of the particles that have come out in `seconds`, the nearest first. `slice` is scratch.
    pub fn run(&mut self, seconds: f64, spacing: f64, slice: &mut Vec<[i32; 2]>) -> impl Iterator<Item = Vector> {
        let Emitter { position, velocity, flow } = self.emitter;
        let across = (flow / (velocity.norm() * spacing * spacing) + 0.999) as usize;
        let reach = (across / 3).isqrt() as i32 + 1;
        slice.clear();
        slice.extend((-reach..=reach).flat_map(|a| (-reach..=reach).map(move |b| [a, b])));
        // The centre is a little off a lattice point, so that two, four and six particles are side by side.
        slice.sort_unstable_by_key(|&[a, b]| ((4 * a - 1).pow(2) + (4 * b - 1).pow(2), a, b));
        slice.truncate(across.max(1));
        let rate = flow / (slice.len() as f64 * spacing * spacing * spacing);
        let due = self.due + rate * seconds;
        let slices = due as u32;
        self.due = due - f64::from(slices);

        let way = Vec3::narrow(&velocity).unit_or_zero();
        let sides = [way.perpendicular(), way.cross(way.perpendicular())].map(|side| side.widen() * spacing);
        let aside = move |&[a, b]: &[i32; 2]| sides[0] * f64::from(a) + sides[1] * f64::from(b);
        let (mouth, slice) = (position - slice.iter().map(aside).sum::<Vector>() / slice.len() as f64, &*slice);
        (1..=slices).rev().flat_map(move |number| {
            let middle = mouth + velocity * ((due - f64::from(number)) / rate);
            slice.iter().map(move |place| middle + aside(place))
        })
    }
}
