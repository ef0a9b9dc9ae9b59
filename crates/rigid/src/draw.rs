//! A world as lines and triangles, for any renderer.

use crate::limits::MAX_COORDINATE;
use crate::{BodyKind, BodyRef, ColliderRef, Error, RigidWorld};
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector, check};

/// The steps in which a whole turn of a curve is drawn.
const DETAIL: u32 = 16;
/// The length of a normal or an axis, in metres.
const MARK: f64 = 0.2;
/// The farthest that a plane is drawn from the camera, in metres.
const HORIZON: f64 = 1e3;

/// What a line or a triangle shows, to choose its colour by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// A collider of a body of this kind that is not asleep.
    Body(BodyKind),
    /// A collider of a body that is asleep.
    Asleep,
    /// A sensor.
    Sensor,
    /// A collider's box in the broad phase.
    Bounds,
    /// A contact's normal.
    Contact,
    /// From a joint's frames to its bodies, and between them.
    Joint,
    /// The x, y or z axis of a body, from its centre of mass.
    Axis(u8),
}

/// What to draw, and from where.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DrawOptions {
    /// What all positions are measured from.
    pub camera: Vector,
    /// Only colliders whose boxes come this near to the camera along each axis are drawn. The default is infinite.
    pub range: f64,
    /// Colliders as triangles. On by default.
    pub solids: bool,
    /// Colliders as the edges of their triangles.
    pub wires: bool,
    /// Each collider's box in the broad phase.
    pub bounds: bool,
    /// The normal of each contact.
    pub contacts: bool,
    /// Joints. On by default.
    pub joints: bool,
    /// The axes of bodies that can move.
    pub axes: bool,
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self {
            camera: Vector::zeros(),
            range: f64::INFINITY,
            solids: true,
            wires: false,
            bounds: false,
            contacts: false,
            joints: true,
            axes: false,
        }
    }
}

impl DrawOptions {
    fn check(&self) -> Result<(), Error> {
        check::vector("camera", &self.camera, MAX_COORDINATE)?;
        Ok(check::between("range", self.range, 0.0, f64::INFINITY)?)
    }
}

/// Lines and triangles, measured from the camera. Keep one from frame to frame, for its memory.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Drawing {
    /// The ends of each line.
    pub lines: Vec<([[f32; 3]; 2], Ink)>,
    /// The corners of each triangle, anticlockwise from outside a solid.
    pub triangles: Vec<([[f32; 3]; 3], Ink)>,
}

struct Pen<'a> {
    options: &'a DrawOptions,
    out: &'a mut Drawing,
}

impl RigidWorld {
    /// Replaces `out` with a picture of the enabled bodies.
    pub fn draw(&self, options: &DrawOptions, out: &mut Drawing) -> Result<(), Error> {
        options.check()?;
        out.lines.clear();
        out.triangles.clear();
        let (mut pen, mut seen) = (Pen { options, out }, Vec::new());
        let reach = options.range.lesser(8.0 * MAX_COORDINATE);
        self.colliders_near(&[-reach, reach].map(|room| options.camera.add_scalar(room)), |index| {
            seen.push((self.colliders[index].body, index))
        });
        seen.sort_unstable();
        for colliders in seen.chunk_by(|a, b| a.0 == b.0) {
            let body = BodyRef { world: self, index: colliders[0].0 };
            colliders.iter().for_each(|&(_, index)| pen.collider(body, ColliderRef { world: self, index }));
            pen.body(body);
        }
        for joint in self.joints().filter(|joint| options.joints && self.host_of(joint.index).is_some()) {
            let ends = joint.frames().map(|frame| frame.translation.vector);
            if (ends[1] - options.camera).iter().all(|away| away.abs() <= reach) {
                let outline = joint.outline();
                outline.windows(2).for_each(|piece| pen.line([piece[0], piece[1]], Ink::Joint));
                for (body, end) in joint.bodies().into_iter().zip(ends).filter(|(_, end)| outline.contains(end)) {
                    body.into_iter().for_each(|body| pen.line([end, self.motion(body.index()).centre()], Ink::Joint));
                }
            }
        }
        Ok(())
    }
}

/// Adds to `out` those of some shapes that are in range. Each belongs to a body, but is not a collider.
pub fn draw_shapes<'a>(
    shapes: impl Iterator<Item = (BodyRef<'a>, (Shape, Pose))>,
    options: &DrawOptions,
    out: &mut Drawing,
) -> Result<(), Error> {
    options.check()?;
    let mut pen = Pen { options, out };
    for (body, (shape, pose)) in shapes.filter(|(body, _)| body.is_enabled()) {
        let [low, high] = shape.bounds(&pose).map(|corner| corner - options.camera);
        if (0..3).all(|axis| low[axis] <= options.range && -options.range <= high[axis]) {
            shape.triangles(DETAIL, |corners| pen.triangle(&pose, corners, Ink::of(body)));
        }
    }
    Ok(())
}

impl Ink {
    fn of(body: BodyRef<'_>) -> Self {
        if body.is_asleep() { Self::Asleep } else { Self::Body(body.kind()) }
    }
}

impl Pen<'_> {
    fn place(&self, point: Vector) -> [f32; 3] {
        Vec3::narrow(&(point - self.options.camera)).to_array()
    }

    fn line(&mut self, ends: [Vector; 2], ink: Ink) {
        self.out.lines.push((ends.map(|end| self.place(end)), ink));
    }

    fn triangle(&mut self, pose: &Pose, corners: [Vector; 3], ink: Ink) {
        let corners = corners.map(|corner| pose.rotation * corner + pose.translation.vector);
        if self.options.solids {
            self.out.triangles.push((corners.map(|corner| self.place(corner)), ink));
        }
        if self.options.wires {
            (0..3).for_each(|side| self.line([corners[side], corners[(side + 1) % 3]], ink));
        }
    }

    fn collider(&mut self, body: BodyRef<'_>, collider: ColliderRef<'_>) {
        let (desc, pose) = (collider.desc(), collider.pose());
        let ink = if desc.sensor { Ink::Sensor } else { Ink::of(body) };
        if desc.shape.view() == ShapeView::Plane {
            let (eye, half) = (
                pose.rotation.inverse() * (self.options.camera - pose.translation.vector),
                self.options.range.lesser(HORIZON),
            );
            let [a, b, c, d] = [(-half, -half), (-half, half), (half, half), (half, -half)]
                .map(|(x, z)| Vector::new(eye.x + x, 0.0, eye.z + z));
            return [[a, b, c], [a, c, d]].into_iter().for_each(|corners| self.triangle(&pose, corners, ink));
        }
        if self.options.solids || self.options.wires {
            desc.shape.triangles(DETAIL, |corners| self.triangle(&pose, corners, ink));
        }
        if self.options.bounds {
            let fat = collider.world.footprints[collider.index].fat.0;
            let corner = |bits: usize| Vector::from_fn(|axis, _| [fat.min, fat.max][bits >> axis & 1].widen()[axis]);
            for (bits, axis) in
                (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))).filter(|(bits, axis)| bits & axis == 0)
            {
                self.line([corner(bits), corner(bits | axis)], Ink::Bounds);
            }
        }
    }

    fn body(&mut self, body: BodyRef<'_>) {
        if self.options.contacts && body.kind() == BodyKind::Dynamic {
            body.contacts().for_each(|patch| self.line([patch.point, patch.point + patch.normal * MARK], Ink::Contact));
        }
        if self.options.axes && body.kind() != BodyKind::Fixed {
            let centre = body.centre_of_mass();
            (0..3).for_each(|axis| {
                self.line([centre, centre + body.vector_to_world(Vector::ith(axis.into(), MARK))], Ink::Axis(axis))
            });
        }
    }
}
