//! Questions about soft bodies. They are right at once after any edit or rewind, and change nothing.

use crate::shape::bounds_of;
use crate::{Error, Kind, SoftId, SoftRef, Softs};
use heft3d_geometry::{Ray, Shape, cast, proximity};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Rotation, Vector, pose, rotation_between, unit};
use heft3d_sibling::internal::on_triangle;
use heft3d_state::with_strict_floats;
use std::fmt;

/// A place on a soft body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SoftHit {
    /// The body.
    pub soft: SoftId,
    /// Along the cast, or from the point that was asked about.
    pub distance: f64,
    /// On the body, in the world.
    pub point: Vector,
    /// Out of the body, on the side that was met.
    pub normal: Vector,
    /// The triangle that it is on; on a rope, the vertex that its segment starts at.
    pub element: u32,
    /// The nearest vertex of that element, which is the one to grab.
    pub vertex: u32,
}

/// Which soft bodies a question is about. At first that is all but the cosmetic ones, which players may see differently.
///
/// A cloth or a volume is its triangles, with no thickness, but a volume's inside also overlaps. A rope is a capsule round
/// each segment.
#[derive(Clone, Copy)]
pub struct SoftQuery<'a> {
    softs: &'a Softs,
    mask: u64,
    cosmetic: bool,
    excluded: &'a [SoftId],
}

impl fmt::Debug for SoftQuery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SoftQuery")
            .field("mask", &self.mask)
            .field("cosmetic", &self.cosmetic)
            .field("excluded", &self.excluded)
            .finish_non_exhaustive()
    }
}

/// A triangle, or a segment with its second vertex twice.
#[derive(Clone, Copy)]
struct Element {
    soft: SoftId,
    index: u32,
    vertices: [u32; 3],
    corners: [Vector; 3],
    /// A rope's radius.
    radius: Option<f64>,
}

impl Element {
    fn hit(&self, distance: f64, point: Vector, normal: Vector) -> SoftHit {
        let away = |&corner: &usize| (self.corners[corner] - point).norm_squared();
        let nearest = (0..3).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(0);
        SoftHit { soft: self.soft, distance, point, normal, element: self.index, vertex: self.vertices[nearest] }
    }

    /// As a shape and its pose, unless it has collapsed.
    fn solid(&self) -> Option<(Shape, Pose)> {
        let [a, b, c] = self.corners;
        match self.radius {
            Some(radius) => {
                let turn = if a == b { Default::default() } else { rotation_between(Vector::y(), b - a) };
                Some((Shape::capsule((b - a).norm() + 2.0 * radius, radius), pose((a + b) * 0.5, turn)))
            }
            None => Some((Shape::mesh(&[Vector::zeros(), b - a, c - a], &[[0, 1, 2]]).ok()?, Pose::from(a))),
        }
    }
}

/// A body's elements whose boxes pass `test`, which must pass any box round one that it passes.
fn elements_of(
    SoftRef { id, body }: SoftRef<'_>,
    test: impl Fn([Vector; 2]) -> bool + Copy,
) -> impl Iterator<Item = Element> {
    let mesh = &body.form().mesh;
    let radius = (mesh.kind == Kind::Rope).then_some(body.properties.radius);
    let room = radius.unwrap_or(0.0) + 1e-6;
    let passes = move |[low, high]: [Vector; 2]| test([low.add_scalar(-room), high.add_scalar(room)]);
    let segments = mesh.segment_starts().map(|at| (at, [at, at + 1, at + 1]));
    let all = (0..).zip(mesh.triangles.iter().copied()).chain(segments);
    let all = passes(body.extent.bounds).then_some(all).into_iter().flatten();
    all.map(move |(index, vertices)| {
        let corners = mesh.points(vertices).map(|point| body.positions[point as usize]);
        Element { soft: id, index, vertices, corners, radius }
    })
    .filter(move |element| passes(bounds_of(element.corners)))
}

/// A volume's tetrahedra whose boxes pass `test`, each as a shape and its pose, unless it has collapsed.
fn cells_of(
    SoftRef { body, .. }: SoftRef<'_>,
    test: impl Fn([Vector; 2]) -> bool + Copy,
) -> impl Iterator<Item = (Shape, Pose)> {
    let mesh = &body.form().mesh;
    let all = test(body.extent.bounds).then_some(&mesh.tetrahedra).into_iter().flatten();
    all.map(move |&vertices| mesh.points(vertices).map(|point| body.positions[point as usize]))
        .filter(move |&corners| test(bounds_of(corners)))
        .filter_map(|corners| Some((Shape::hull(&corners.map(|at| at - corners[0])).ok()?, Pose::from(corners[0]))))
}

fn meets_path([low, high]: [Vector; 2], origin: &Vector, direction: &Vector, length: f64) -> bool {
    let (mut enters, mut leaves) = (0.0, length);
    for axis in 0..3 {
        if direction[axis] == 0.0 {
            leaves = if (low[axis]..=high[axis]).contains(&origin[axis]) { leaves } else { -1.0 };
        } else {
            let [a, b] = [low, high].map(|side| (side[axis] - origin[axis]) / direction[axis]);
            (enters, leaves) = (a.lesser(b).greater(enters), a.greater(b).lesser(leaves));
        }
    }
    enters <= leaves
}

fn nearer(best: Option<SoftHit>, hit: SoftHit) -> Option<SoftHit> {
    best.filter(|best| best.distance <= hit.distance).or(Some(hit))
}

impl Softs {
    /// Starts a question about them.
    pub fn query(&self) -> SoftQuery<'_> {
        SoftQuery { softs: self, mask: u64::MAX, cosmetic: false, excluded: &[] }
    }
}

impl<'a> SoftQuery<'a> {
    /// Keeps to bodies that are in one of these layers.
    #[must_use]
    pub fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether cosmetic bodies count.
    #[must_use]
    pub fn cosmetic(self, cosmetic: bool) -> Self {
        Self { cosmetic, ..self }
    }

    /// Leaves out these bodies.
    #[must_use]
    pub fn excluding(self, excluded: &'a [SoftId]) -> Self {
        Self { excluded, ..self }
    }

    fn bodies(&self) -> impl Iterator<Item = SoftRef<'a>> {
        self.softs.iter().filter(|soft| {
            soft.properties().layers & self.mask != 0
                && (self.cosmetic || !soft.is_cosmetic())
                && !self.excluded.contains(&soft.id)
        })
    }

    fn elements(&self, test: impl Fn([Vector; 2]) -> bool + Copy) -> impl Iterator<Item = Element> {
        self.bodies().flat_map(move |soft| elements_of(soft, test))
    }

    /// The first place that a ray meets.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<SoftHit>, Error> {
        let Ray { origin, direction, max_distance: range, .. } = ray.checked()?;
        let hit = |element: Element| {
            if element.radius.is_some() {
                let (shape, pose) = element.solid()?;
                let back = pose.rotation.inverse();
                let hit = shape.cast_ray(&(back * (origin - pose.translation.vector)), &(back * direction), range)?;
                return Some(element.hit(hit.distance, origin + direction * hit.distance, pose.rotation * hit.normal));
            }
            // Two triangles get the same product for the edge that they share, so no ray slips between them.
            let [a, b, c] = element.corners.map(|corner| corner - origin);
            let sides = [b.cross(&c), c.cross(&a), a.cross(&b)].map(|side| side.dot(&direction));
            let is_within = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
            let face = (b - a).cross(&(c - a)).try_normalize(0.0).filter(|_| is_within)?;
            let distance = Some(face.dot(&a) / face.dot(&direction)).filter(|it| (0.0..=range).contains(it))?;
            Some(element.hit(distance, origin + direction * distance, face * -face.dot(&direction).signum()))
        };
        let near = |bounds| meets_path(bounds, &origin, &direction, range);
        Ok(with_strict_floats(|| self.elements(near).filter_map(hit).fold(None, nearer)))
    }

    /// The first place that a shape meets as its origin moves along a ray.
    pub fn cast_shape(&self, shape: &Shape, rotation: impl Into<Rotation>, ray: Ray) -> Result<Option<SoftHit>, Error> {
        let Ray { origin, direction, max_distance: range, .. } = ray.checked()?;
        let from = placed(shape, pose(origin, rotation))?;
        let hit = |element: Element| {
            let (own, pose) = element.solid()?;
            let hit = cast(&own, shape, &pose.inv_mul(&from), &(pose.rotation.inverse() * direction), range)?;
            Some(element.hit(
                hit.distance,
                pose.rotation * hit.point + pose.translation.vector,
                pose.rotation * hit.normal,
            ))
        };
        Ok(with_strict_floats(|| {
            let [low, high] = shape.bounds(&from);
            let near = |[a, b]: [Vector; 2]| meets_path([a - high, b - low], &Vector::zeros(), &direction, range);
            self.elements(near).filter_map(hit).fold(None, nearer)
        }))
    }

    /// The bodies that a shape overlaps or touches, in order of id.
    pub fn overlap_shape(&self, shape: &Shape, pose: impl Into<Pose>) -> Result<Vec<SoftId>, Error> {
        let at = placed(shape, pose.into())?;
        Ok(with_strict_floats(|| {
            let [low, high] = shape.bounds(&at);
            let near = |[a, b]: [Vector; 2]| a <= high && low <= b;
            let overlaps = |&soft: &SoftRef<'_>| {
                let surface = elements_of(soft, near).filter_map(|element| element.solid());
                let mut parts = surface.chain(cells_of(soft, near));
                parts.any(|(own, pose)| proximity(&own, shape, &pose.inv_mul(&at), 0.0).is_some())
            };
            self.bodies().filter(overlaps).map(|soft| soft.id).collect()
        }))
    }

    /// The nearest place within `range` of a point. `range` may be infinite.
    pub fn closest_point(&self, point: impl Into<Vector>, range: f64) -> Result<Option<SoftHit>, Error> {
        let point = point.into();
        check::vector("point", &point, MAX_COORDINATE)?;
        check::between("range", range, 0.0, f64::INFINITY)?;
        let hit = |element: Element| {
            let ([a, b, c], radius) = (element.corners, element.radius.unwrap_or(0.0));
            let shares = on_triangle(Vec3::narrow(&(point - a)), [a, b, c].map(|corner| Vec3::narrow(&(corner - a))));
            let place = a + (b - a) * f64::from(shares[1]) + (c - a) * f64::from(shares[2]);
            let normal = (point - place).try_normalize(0.0).unwrap_or_else(Vector::y);
            Some(element.hit((point - place).norm() - radius, place + normal * radius, normal))
        };
        let near = |[low, high]: [Vector; 2]| low <= point.add_scalar(range) && point.add_scalar(-range) <= high;
        Ok(with_strict_floats(|| {
            self.elements(near).filter_map(hit).filter(|hit| hit.distance <= range).fold(None, nearer)
        }))
    }
}

fn placed(shape: &Shape, pose: Pose) -> Result<Pose, Error> {
    shape.check()?;
    check::pose(["position", "rotation"], &pose, MAX_COORDINATE)?;
    Ok(unit(pose))
}
