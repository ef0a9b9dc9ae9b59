use crate::limits::{MAX_COORDINATE, MAX_DENSITY, MAX_OFFSET, MAX_SPEED};
use crate::{BodyKind, Error};
use heft3d_geometry::{Compound, MassProperties, Shape, ShapeView};
use heft3d_materials::{Material, Surface, internal};
use heft3d_math::{Pose, Rotation, Vector, check};
use heft3d_state::{Digest, Hasher};
use std::sync::Arc;

/// A shape, where it sits on its body, and what it is made of. A [`Shape`] converts to one with the defaults.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct ColliderDesc {
    /// The geometry.
    pub shape: Shape,
    /// The shape's pose in the body's frame.
    pub pose: Pose,
    /// In kg/m³; zero for a shape that adds no mass. The default is 1,000.
    pub density: f64,
    /// How it grips, bounces and gives.
    pub surface: Surface,
    /// Surfaces for a compound's parts, or for the material numbers of triangles. Past their end, `surface` serves.
    pub surfaces: Arc<[Surface]>,
    /// The velocity of its skin, in m/s and its own axes, as of a conveyor belt. Only the part along a contact counts.
    pub conveyor: Vector,
    /// If given, it stops only what comes from the side that this unit vector points to, in its own axes.
    pub one_way: Option<Vector>,
    /// The layers that it is in, one for each bit. The default is the first.
    pub layers: u64,
    /// The layers that it meets. Two colliders touch only if each meets a layer of the other. The default is all.
    pub mask: u64,
    /// Colliders with the same index meet, whatever their layers, if it is positive, and never if it is negative.
    pub group_index: i32,
    /// The name by which [rules](crate::RigidWorld::set_groups_collide) know it.
    pub group: Option<Arc<str>>,
    /// Whether a step's [filter](crate::Hooks::filter) is asked about its contacts.
    pub ask_filter: bool,
    /// Whether it only reports what overlaps it. A sensor has no mass, rays pass through it, and it does not see other
    /// sensors; nor fixed colliders if it is fixed itself. Off by default.
    pub sensor: bool,
    /// Whether its contacts give [events](crate::EventKind::ContactBegan). Off by default.
    pub report_contacts: bool,
    /// If given, an impact faster than this gives an [event](crate::EventKind::Hit), in m/s.
    pub hit_threshold: Option<f64>,
    /// A number of the game's own, which events carry.
    pub user_data: u64,
    /// The materials that its surfaces name, by rising id. It is never an empty list.
    pub(crate) made_of: Option<Arc<[Material]>>,
}

impl From<Shape> for ColliderDesc {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl ColliderDesc {
    /// `shape` at the body's origin.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pose: Pose::identity(),
            density: 1e3,
            surface: Surface::default(),
            surfaces: Arc::default(),
            conveyor: Vector::zeros(),
            one_way: None,
            layers: 1,
            mask: u64::MAX,
            group_index: 0,
            group: None,
            ask_filter: false,
            sensor: false,
            report_contacts: false,
            hit_threshold: None,
            user_data: 0,
            made_of: None,
        }
    }

    /// Sets its position in the body's frame.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation in the body's frame.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Sets the density, in kg/m³.
    #[must_use]
    pub fn density(mut self, density: f64) -> Self {
        self.density = density;
        self
    }

    /// Sets the whole of its surface.
    #[must_use]
    pub fn surface(mut self, surface: Surface) -> Self {
        self.surface = surface;
        self
    }

    /// Sets a surface for each part or material number.
    #[must_use]
    pub fn surfaces(mut self, surfaces: impl Into<Arc<[Surface]>>) -> Self {
        self.surfaces = surfaces.into();
        self
    }

    /// Sets its surface's friction coefficient, both sliding and sticking.
    #[must_use]
    pub fn friction(mut self, friction: f64) -> Self {
        self.surface = self.surface.friction(friction).static_friction(0.0);
        self
    }

    /// Sets its surface's restitution.
    #[must_use]
    pub fn restitution(mut self, restitution: f64) -> Self {
        self.surface.restitution = restitution;
        self
    }

    /// Sets the velocity of its skin, in m/s and its own axes.
    #[must_use]
    pub fn conveyor(mut self, velocity: impl Into<Vector>) -> Self {
        self.conveyor = velocity.into();
        self
    }

    /// Makes it solid only from the side that the unit `direction` points to, in its own axes.
    #[must_use]
    pub fn one_way(mut self, direction: impl Into<Vector>) -> Self {
        self.one_way = Some(direction.into());
        self
    }

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(mut self, layers: u64, mask: u64) -> Self {
        (self.layers, self.mask) = (layers, mask);
        self
    }

    /// Sets its group index.
    #[must_use]
    pub fn group_index(mut self, index: i32) -> Self {
        self.group_index = index;
        self
    }

    /// Puts it in a named group.
    #[must_use]
    pub fn group(mut self, name: impl Into<Arc<str>>) -> Self {
        self.group = Some(name.into());
        self
    }

    /// Sets whether a step's filter is asked about its contacts.
    #[must_use]
    pub fn ask_filter(mut self, ask_filter: bool) -> Self {
        self.ask_filter = ask_filter;
        self
    }

    /// Sets whether it is a sensor.
    #[must_use]
    pub fn sensor(mut self, sensor: bool) -> Self {
        self.sensor = sensor;
        self
    }

    /// Sets whether its contacts give events.
    #[must_use]
    pub fn report_contacts(mut self, report_contacts: bool) -> Self {
        self.report_contacts = report_contacts;
        self
    }

    /// Has impacts faster than `speed`, in m/s, give events.
    #[must_use]
    pub fn report_hits(mut self, speed: f64) -> Self {
        self.hit_threshold = Some(speed);
        self
    }

    /// Sets the game's own number.
    #[must_use]
    pub fn user_data(mut self, user_data: u64) -> Self {
        self.user_data = user_data;
        self
    }

    /// The surface of the part or triangle that a hit names.
    pub fn surface_of(&self, part: Option<u32>) -> &Surface {
        let number = part.filter(|_| !self.surfaces.is_empty()).and_then(|part| match self.shape.view() {
            ShapeView::Compound(_) => Some(part as usize),
            _ => self.shape.material(part).map(usize::from),
        });
        number.and_then(|number| self.surfaces.get(number)).unwrap_or(&self.surface)
    }

    pub(crate) fn check(&self, kind: BodyKind) -> Result<(), Error> {
        self.shape.check()?;
        let reach = if kind == BodyKind::Fixed { MAX_COORDINATE } else { MAX_OFFSET };
        check::pose(["collider position", "collider rotation"], &self.pose, reach)?;
        check::between("density", self.density, 0.0, MAX_DENSITY)?;
        check::between("number of surfaces", self.surfaces.len() as f64, 0.0, Compound::MAX_PARTS as f64)?;
        self.surfaces.iter().chain([&self.surface]).try_for_each(Surface::check)?;
        check::vector("conveyor", &self.conveyor, MAX_SPEED)?;
        check::direction("one_way", &self.one_way.unwrap_or(Vector::y()))?;
        check::between("hit_threshold", self.hit_threshold.unwrap_or(0.0), 0.0, MAX_SPEED)?;
        if kind == BodyKind::Dynamic && !self.shape.has_volume() { Err(Error::NoVolume) } else { Ok(()) }
    }

    /// In the body's frame.
    pub(crate) fn mass_properties(&self) -> MassProperties {
        if self.sensor {
            MassProperties::default()
        } else {
            self.mass_of_parts().unwrap_or_else(|| self.shape.mass_properties(self.density)).transformed(&self.pose)
        }
    }

    pub(super) fn is_plain(&self) -> bool {
        self.surface == Surface::default().friction(self.surface.friction).restitution(self.surface.restitution)
            && self.surfaces.is_empty()
            && (self.conveyor, self.one_way, self.ask_filter) == (Vector::zeros(), None, false)
    }
}

impl Digest for ColliderDesc {
    fn feed(&self, hasher: &mut Hasher) {
        let Self {
            shape,
            pose,
            density,
            surface,
            surfaces,
            conveyor,
            one_way,
            layers,
            mask,
            group_index,
            group,
            ask_filter,
            sensor,
            report_contacts,
            hit_threshold,
            user_data,
            made_of,
        } = self;
        [shape.content_hash(), *layers, *mask, *user_data, surfaces.len() as u64].feed(hasher);
        surfaces.iter().chain([surface]).for_each(|surface| surface.words().feed(hasher));
        ([*ask_filter, *sensor, *report_contacts], *group_index).feed(hasher);
        ((*pose, *density), ((*conveyor, *one_way), *hit_threshold)).feed(hasher);
        group.feed(hasher);
        made_of.iter().flat_map(|all| all.iter()).for_each(|material| internal::digest(material).feed(hasher));
    }
}
