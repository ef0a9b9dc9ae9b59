//! Planes round a shape, and the nearest move that they allow.

use super::obstacle::{Figure, Obstacle, Role};
use crate::limits::MAX_SIZE;
use crate::{Contact, Error};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, unit};
use heft3d_rigid::{Query, Shape};
use heft3d_state::with_strict_floats;

/// What lies no farther than this before a plane, in metres, is behind it; and a move that ends so near presses on it.
const FLUSH: f64 = 1e-6;
/// Normals whose sine is less than this are parallel.
const PARALLEL: f64 = 1e-6;

/// A limit on a move: `normal · move + gap ≥ 0`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// Of unit length, towards the mover.
    pub normal: Vector,
    /// How far the mover may go against the normal, in metres. It is negative where it must come out.
    pub gap: f64,
    /// The contact that it stands for, unless it is one of your own.
    pub contact: Option<Contact>,
}

impl Plane {
    /// A plane of your own.
    pub fn new(normal: impl Into<Vector>, gap: f64) -> Self {
        Self { normal: normal.into(), gap, contact: None }
    }
}

/// A plane for each convex piece that is within `range` of a convex shape's skin, nearest first.
///
/// A piece that lies wholly behind a nearer one's plane gives none, so the seams of a floor stop nothing. Nor does a
/// one-way collider, unless the shape is on its solid side.
pub fn collect_planes(
    query: Query<'_>,
    shape: &Shape,
    pose: impl Into<Pose>,
    range: f64,
    skin: f64,
) -> Result<Vec<Plane>, Error> {
    let pose = pose.into();
    shape.check()?;
    check::pose(["position", "rotation"], &pose, MAX_COORDINATE)?;
    check::between("range", range, 0.0, MAX_SIZE)?;
    check::between("skin", skin, 0.0, MAX_SIZE)?;
    if !shape.is_convex() {
        return Err(Error::NotConvex);
    }
    with_strict_floats(|| {
        let (figure, frame, mut near) = (Figure::new(shape.clone(), Vector::zeros()), unit(pose), Vec::new());
        let grown = |[low, high]: [Vector; 2]| [low.add_scalar(-range - skin), high.add_scalar(range + skin)];
        let [low, high] =
            grown(shape.bounds(&frame)).map(|corner| corner.map(|it| it.within(-MAX_COORDINATE, MAX_COORDINATE)));
        let bounds = grown(shape.bounds(&Pose::identity()));
        for collider in query.overlap_box(low, high)? {
            let collider = heft3d_rigid::internal::world_of(&query).collider(collider)?;
            Obstacle::pieces_of(collider, Role::Fixed, (&figure, &frame, skin), &bounds, |mut obstacle| {
                let touch = obstacle.measure(&figure, &Vector::zeros());
                if touch.distance <= range + skin && obstacle.holds(&figure, &touch) {
                    near.push((touch, obstacle));
                }
            });
        }
        near.sort_by(|a, b| a.0.distance.total_cmp(&b.0.distance));
        let mut kept = Vec::<super::Touch>::new();
        for (touch, obstacle) in near {
            if kept.iter().all(|plane| obstacle.highest(&plane.normal) > plane.normal.dot(&plane.point) + FLUSH) {
                kept.push(touch);
            }
        }
        let plane = |touch: super::Touch| {
            let contact = touch.source.contact(&frame, &touch.point, &touch.normal);
            Plane { normal: contact.normal, gap: touch.distance - skin, contact: Some(contact) }
        };
        Ok(kept.into_iter().map(plane).collect())
    })
}

/// The move nearest to `wish` that the planes allow. Where they leave no room, the earlier ones prevail.
pub fn slide(wish: impl Into<Vector>, planes: &[Plane]) -> Vector {
    let planes: Vec<_> = planes.iter().map(|plane| (plane.normal, plane.gap)).collect();
    with_strict_floats(|| nearest_allowed(wish.into(), &planes))
}

/// `velocity`, in any unit, without what goes into the planes that the move `way` ended against.
pub fn clip_velocity(velocity: impl Into<Vector>, way: impl Into<Vector>, planes: &[Plane]) -> Vector {
    with_strict_floats(|| {
        let way = way.into();
        let pressed = planes.iter().filter(|plane| plane.normal.dot(&way) + plane.gap <= FLUSH);
        nearest_allowed(velocity.into(), &pressed.map(|plane| (plane.normal, 0.0)).collect::<Vec<_>>())
    })
}

/// [`slide`], over normals and gaps.
///
/// The planes are taken in turn (Seidel, 1991). If the best point so far breaks the next one, the new best lies on that.
pub fn nearest_allowed(wish: Vector, planes: &[(Vector, f64)]) -> Vector {
    let rounding = 1e-12 * (wish.abs().sum() + 1e-3);
    let short = |&(normal, gap): &(Vector, f64), point: &Vector| -(normal.dot(point) + gap);
    let on_plane = |last: usize| {
        let (normal, earlier) = (planes[last].0, &planes[..last]);
        let start = wish + normal * short(&planes[last], &wish);
        earlier.iter().enumerate().try_fold(start, |best, (index, second)| {
            if short(second, &best) <= rounding {
                return Some(best);
            }
            let along = normal.cross(&second.0).try_normalize(PARALLEL)?;
            let across = along.cross(&normal);
            let start = start + across * (short(second, &start) / across.dot(&second.0));
            // The stretch of the two planes' crease that the earlier ones leave.
            let [low, high] = earlier[..index].iter().try_fold([f64::MIN, f64::MAX], |[low, high], third| {
                match (third.0.dot(&along), short(third, &start)) {
                    (slope, short) if slope > PARALLEL => Some([low.greater(short / slope), high]),
                    (slope, short) if slope < -PARALLEL => Some([low, high.lesser(short / slope)]),
                    (_, short) => (short <= rounding / PARALLEL).then_some([low, high]),
                }
            })?;
            (low <= high + rounding / PARALLEL).then(|| start + along * 0.0.greater(low).lesser(high))
        })
    };
    (0..planes.len()).fold(wish, |best, last| {
        if short(&planes[last], &best) > rounding { on_plane(last).unwrap_or(best) } else { best }
    })
}
