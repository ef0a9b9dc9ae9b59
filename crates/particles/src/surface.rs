//! A convex piece of a collider, about a set's origin and as the step ends.

use heft3d_geometry::ShapeView;
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_sibling::internal::{Piece, Plane};

/// A particle that is this near to a surface touches it, in metres.
pub const SKIN: f32 = 5e-5;
/// The most advances towards a piece. A flat hit takes one, and a graze past a curve several.
const ROUNDS: usize = 8;
/// The most surfaces that a ball is turned aside by, before it is stopped.
const STOPS: usize = 3;

pub enum Form {
    /// Most scenery is made of these, so they are worked in `f32`.
    Box {
        centre: Vec3,
        axes: [Vec3; 3],
        half: Vec3,
    },
    Other(Piece),
}

pub struct Surface {
    pub form: Form,
    /// Round it.
    pub bounds: [Vec3; 2],
    /// The velocity of its body's material at the origin, and its spin.
    pub motion: [Vec3; 2],
    /// With the particles' own.
    pub friction: f32,
    pub is_fixed: bool,
    /// The same from step to step.
    pub name: u32,
}

/// Where a move first meets a surface.
#[derive(Clone, Copy)]
pub struct Touch {
    /// The share of the move.
    pub time: f32,
    pub plane: Plane,
}

impl Form {
    /// With the box round it.
    pub fn of(piece: Piece) -> (Self, [Vec3; 2]) {
        let bounds = match &piece {
            Piece::HalfSpace(_) => [Vec3::all(f32::MIN), Vec3::all(f32::MAX)],
            &Piece::Pill([a, b], radius) => [a.lesser(b) - Vec3::all(radius), a.greater(b) + Vec3::all(radius)],
            &Piece::Triangle([a, b, c]) => [a.lesser(b).lesser(c), a.greater(b).greater(c)],
            Piece::Convex(shape, pose) => shape.bounds(pose).each_ref().map(Vec3::narrow),
        };
        if let Piece::Convex(shape, pose) = &piece
            && let ShapeView::Cuboid { size } = shape.view()
        {
            let (centre, axes) = (Vec3::narrow(&pose.translation.vector), Quat::narrow(&pose.rotation).axes());
            return (Self::Box { centre, axes, half: Vec3::narrow(&size) * 0.5 }, bounds);
        }
        (Self::Other(piece), bounds)
    }

    /// The plane that touches it where it is nearest to a point.
    #[inline]
    pub fn plane_at(&self, point: Vec3) -> Plane {
        let (centre, axes @ [x, y, z], half) = match self {
            &Self::Box { centre, axes, half } => (centre, axes, half),
            Self::Other(piece) => return piece.plane_at(point),
        };
        let own = Vec3::new(x.dot(point - centre), y.dot(point - centre), z.dot(point - centre));
        let (past, outward) = ((own.abs() - half).to_array(), own - own.greater(-half).lesser(half));
        if past.iter().filter(|&&past| past > 0.0).count() < 2 {
            let axis = (1..3).fold(0, |best, axis| if past[axis] > past[best] { axis } else { best });
            let normal = axes[axis] * 1.0_f32.copysign(own.to_array()[axis]);
            return Plane { normal, offset: normal.dot(centre) + half.to_array()[axis] };
        }
        let way = outward.unit_or_zero();
        let normal = x * way.x + y * way.y + z * way.z;
        Plane { normal, offset: normal.dot(point) - outward.length() }
    }

    /// The plane that is all of it, to whatever starts in a box and goes no farther than `margin`.
    pub fn as_plane(&self, [middle, extent]: [Vec3; 2], margin: f32) -> Option<Plane> {
        let plane = self.plane_at(middle);
        let is_flat = match *self {
            Self::Box { centre, axes, half } => axes.into_iter().zip(half.to_array()).all(|(axis, half)| {
                let (off, span) = (axis.dot(middle - centre).abs(), axis.abs().dot(extent));
                if axis.dot(plane.normal).abs() > 0.999 { off >= span } else { off + span + margin < half }
            }),
            Self::Other(ref piece) => matches!(piece, Piece::HalfSpace(_)),
        };
        is_flat.then_some(plane)
    }
}

impl Surface {
    #[inline]
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.motion[0] + self.motion[1].cross(point)
    }

    /// Whether its box is within `reach` of a point along each axis.
    #[inline]
    pub fn is_near(&self, point: Vec3, reach: f32) -> bool {
        let Vec3 { x, y, z } = (self.bounds[0] - point).greater(point - self.bounds[1]);
        x.greater(y).greater(z) <= reach
    }

    /// Where a ball that moves by `way` from `from` first meets it, if that is before `limit`.
    ///
    /// One that starts in it meets it at once, and one that only touches it does unless it is leaving.
    #[inline]
    pub fn first_touch(&self, from: Vec3, way: Vec3, radius: f32, limit: f32) -> Option<Touch> {
        let mut time = 0.0;
        for round in 1..=ROUNDS {
            let plane = self.form.plane_at(from + way * time);
            let (gap, closing) = (plane.height(from + way * time) - radius, -plane.normal.dot(way));
            let is_closing = closing > 0.01 * SKIN;
            // A graze past a seam's edge is no hit: it is neither on a flat face nor about to go deeper.
            let next = time + if gap <= SKIN { gap + 3.0 * SKIN } else { gap } / closing;
            let goes_in = || {
                let [ahead, behind] = [next.lesser(1.0), 2.0 * time - next.lesser(1.0)].map(|time| from + way * time);
                let there = self.form.plane_at(ahead);
                there.normal == plane.normal
                    || there.height(ahead) - radius < -SKIN
                    || self.form.plane_at(behind).normal == plane.normal
            };
            if gap < -SKIN || is_closing && (round == ROUNDS || gap <= SKIN && goes_in()) {
                return Some(Touch { time, plane });
            }
            time = Some(next).filter(|&time| is_closing && time < limit)?;
        }
        None
    }
}

/// Turns a ball's move in a step aside where it would enter a surface, and takes from its velocity what leads in.
pub fn keep_out<'a>(
    surfaces: impl Iterator<Item = &'a Surface> + Clone,
    start: Vec3,
    [mut moved, mut velocity]: [Vec3; 2],
    radius: f32,
    seconds: f32,
) -> [Vec3; 2] {
    for round in 1..=STOPS {
        let meets = |surface: &Surface| {
            let carried = surface.velocity_at(start) * seconds;
            let (from, way) = (start + carried, moved - carried);
            let is_near = surface.is_near(from + way * 0.5, radius + 0.5 * way.length());
            let Touch { time, plane } = is_near.then(|| surface.first_touch(from, way, radius, 1.0))??;
            // One that starts deeper may stay so, but go no farther.
            let stop = Plane { offset: plane.offset + radius.lesser(plane.height(from)), ..plane };
            (stop.height(from + way) < -SKIN).then_some((time, stop, carried))
        };
        let Some((time, plane, carried)) = surfaces.clone().filter_map(meets).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        moved = match round {
            STOPS => carried + (moved - carried) * time,
            _ => moved - plane.normal * plane.height(start + moved),
        };
        velocity -= plane.normal * plane.normal.dot(velocity - carried * (1.0 / seconds)).lesser(0.0);
    }
    [moved, velocity]
}
