use heft3d_math::Vector;

/// Water, as it is seen by what is too thin or too small to disturb it.
pub trait Bath: Sync {
    /// Whether any water may be in a box. Nothing in one that it does not reach is asked about.
    fn reaches(&self, bounds: &[Vector; 2]) -> bool;

    /// The water that a point is in, or above by no more than `range`.
    fn dip(&self, point: &Vector, range: f64) -> Option<Dip>;
}

/// A point's place in some water.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dip {
    /// How far under the surface it is. Above it, this is negative.
    pub depth: f64,
    /// The water's velocity, in m/s.
    pub flow: Vector,
    /// In kg/m³.
    pub density: f64,
    /// In Pa s.
    pub viscosity: f64,
}

impl Dip {
    /// At `depth` in `liquid`, which moves at `flow`.
    pub fn new(liquid: &crate::Liquid, depth: f64, flow: impl Into<Vector>) -> Self {
        Self { depth, flow: flow.into(), density: liquid.density(), viscosity: liquid.viscosity() }
    }
}
