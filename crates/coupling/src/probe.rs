use heft3d_math::Vector;

/// A host's own collision detection, for a simulation that knows nothing of its shapes.
pub trait Colliders {
    /// Adds to `found` the nearest point of each surface that is within a probe's range. One that it is under counts too.
    fn nearest(&mut self, probes: &[Probe], found: &mut Vec<NearSurface>);
}

/// A question for [`Colliders`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// Where it is asked from, in the world.
    pub position: Vector,
    /// In metres.
    pub range: f64,
}

impl Probe {
    /// Asks what is within `range` of `position`.
    pub fn new(position: impl Into<Vector>, range: f64) -> Self {
        Self { position: position.into(), range }
    }
}

/// An answer to a [`Probe`]. The surface is taken to be flat for one step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NearSurface {
    /// The probe's place in the list.
    pub probe: usize,
    /// On the surface, in the world.
    pub point: Vector,
    /// Out of it, and of unit length.
    pub normal: Vector,
    /// The host's name for the collider.
    pub collider: u64,
    /// The host's name for the body that carries it, unless it is fixed.
    pub body: Option<u64>,
    /// Coulomb's coefficient.
    pub friction: f64,
}

impl NearSurface {
    /// A point of a fixed collider, with a friction of 0.5.
    pub fn new(probe: usize, collider: u64, point: impl Into<Vector>, normal: impl Into<Vector>) -> Self {
        Self { probe, point: point.into(), normal: normal.into(), collider, body: None, friction: 0.5 }
    }

    /// Sets the body that carries it.
    #[must_use]
    pub fn on(self, body: u64) -> Self {
        Self { body: Some(body), ..self }
    }

    /// Sets its friction.
    #[must_use]
    pub fn friction(self, friction: f64) -> Self {
        Self { friction, ..self }
    }
}
