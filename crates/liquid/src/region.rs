use crate::Error;
use crate::limits::MAX_FILL_PLACES;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, unit};
use heft3d_sibling::internal::{Bounds, overlap};
use heft3d_state::{Digest, Hasher};

/// Round no points. It overlaps nothing.
pub const NOWHERE: Bounds = [Vector::new(f64::MAX, f64::MAX, f64::MAX), Vector::new(f64::MIN, f64::MIN, f64::MIN)];

pub fn bounds_of(points: impl IntoIterator<Item = Vector>) -> Bounds {
    points
        .into_iter()
        .fold(NOWHERE, |[low, high], at| [low.zip_map(&at, Real::lesser), high.zip_map(&at, Real::greater)])
}

/// The inside of a shape, somewhere in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// A convex shape or a compound. A plane will do for all but filling.
    pub shape: Shape,
    /// In the world.
    pub pose: Pose,
}

impl Digest for Region {
    fn feed(&self, hasher: &mut Hasher) {
        (self.shape.content_hash(), self.pose).feed(hasher);
    }
}

impl Region {
    /// A shape at the origin.
    pub fn new(shape: Shape) -> Self {
        Self { shape, pose: Pose::identity() }
    }

    /// The box with two opposite corners.
    pub fn between(from: impl Into<Vector>, to: impl Into<Vector>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self::new(Shape::cuboid((to - from).abs())).at((from + to) * 0.5)
    }

    /// Sets its position.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its orientation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.shape.check()?;
        check::pose(["region position", "region rotation"], &self.pose, MAX_COORDINATE)?;
        if self.shape.has_volume() || matches!(self.shape.view(), ShapeView::Plane) {
            Ok(())
        } else {
            Err(Error::NotSolid)
        }
    }

    /// The test of whether a point is inside.
    pub(crate) fn test(&self) -> impl Fn(&Vector) -> bool {
        let pose = unit(self.pose);
        let (bounds, back) = (self.shape.bounds(&pose), pose.rotation.inverse());
        move |at| overlap(&bounds, &[*at; 2]) && self.holds(&(back * (at - pose.translation.vector)))
    }

    fn holds(&self, own: &Vector) -> bool {
        match self.shape.view() {
            ShapeView::Cuboid { size } => own.abs() <= size * 0.5,
            _ => self.shape.closest_point(own, 0.0).is_some(),
        }
    }

    /// The points inside it of a cubic lattice that has its axes, and is centred in it.
    pub(crate) fn lattice(&self, spacing: f64) -> Result<impl Iterator<Item = Vector>, Error> {
        self.check()?;
        if !self.shape.has_volume() {
            return Err(Error::NotSolid);
        }
        let ([low, high], pose) = (self.shape.bounds(&Pose::identity()), unit(self.pose));
        let counts = ((high - low) / spacing).map(|across| (across + 0.5) as u32);
        let places = counts.cast::<f64>();
        check::between("the places to fill, at this spacing", places.product(), 0.0, MAX_FILL_PLACES)?;
        let first = (low + high - places.add_scalar(-1.0) * spacing) * 0.5;
        let place = move |index: u32| {
            let (x, rest) = (index % counts.x, index / counts.x);
            first + Vector::new(x.into(), (rest / counts.z).into(), (rest % counts.z).into()) * spacing
        };
        let inside = (0..places.product() as u32).map(place).filter(|own| self.holds(own));
        Ok(inside.map(move |own| pose.rotation * own + pose.translation.vector))
    }
}
