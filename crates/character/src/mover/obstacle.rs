//! One convex piece of the world, in a mover's frame, and how far the mover is from it.

use super::capsule::{Upright, is_over};
use crate::Contact;
use heft3d_geometry::{Shape, ShapeView, proximity};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector};
use heft3d_rigid::internal::ONE_WAY_COSINE;
use heft3d_rigid::{BodyId, ColliderId, ColliderRef};

/// A flat hit takes one round, and a graze past a curve halves its distance with each.
const ROUNDS: usize = 32;
/// A one-way collider holds only what has sunk into it by less than this share of its own thickness.
const ONE_WAY_DEPTH: f64 = 0.25;

/// A convex shape that moves without turning.
pub struct Figure {
    pub shape: Shape,
    /// From the point that is moved to the shape's origin.
    pub middle: Vector,
    /// The radius of its edges.
    pub rounding: f64,
    /// Half the length of its core, if it is a capsule or a ball.
    half_core: Option<f64>,
}

/// Half the length of a capsule's or a ball's core, and its radius.
fn as_round(shape: &Shape) -> Option<[f64; 2]> {
    match shape.view() {
        ShapeView::Sphere { radius } => Some([0.0, radius]),
        ShapeView::Capsule { height, radius } => Some([0.5 * height - radius, radius]),
        _ => None,
    }
}

impl Figure {
    pub fn new(shape: Shape, middle: Vector) -> Self {
        let round = as_round(&shape);
        Self { shape, middle, rounding: round.map_or(0.0, |round| round[1]), half_core: round.map(|round| round[0]) }
    }

    /// The least of `direction · x` over it, at the origin.
    fn lowest(&self, direction: &Vector) -> f64 {
        let reach = match self.half_core {
            Some(half) => half * direction.y.abs() + self.rounding,
            None => self.shape.height_near(&-direction, None, &[Vector::zeros(); 2]),
        };
        direction.dot(&self.middle) - reach
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fixed,
    Kinematic,
    Dynamic,
    Character,
}

/// Whose piece it is.
#[derive(Clone, Copy)]
pub struct Source {
    pub body: BodyId,
    pub collider: ColliderId,
    pub part: Option<u32>,
    pub role: Role,
}

impl Source {
    pub fn contact(&self, frame: &Pose, point: &Vector, normal: &Vector) -> Contact {
        let (point, normal) = (frame.rotation * point + frame.translation.vector, frame.rotation * normal);
        Contact { body: self.body, collider: self.collider, part: self.part, point, normal }
    }
}

/// Where a figure is nearest to an obstacle.
#[derive(Clone, Copy)]
pub struct Touch {
    pub source: Source,
    /// Negative in overlap.
    pub distance: f64,
    /// Towards the figure.
    pub normal: Vector,
    /// On the obstacle.
    pub point: Vector,
}

enum Piece {
    /// With its unit normal.
    Triangle([Vector; 3], Vector),
    Convex(Shape, Pose),
}

pub struct Obstacle {
    pub source: Source,
    piece: Piece,
    one_way: Option<Vector>,
    /// The distance that the figure keeps from it.
    pub margin: f64,
    /// With the figure at `p`, the distance is at least `normal · p + offset`, since it is convex in `p`. Each
    /// measurement leaves such a plane, and most moves are cleared by that alone.
    normal: Vector,
    offset: f64,
}

impl Obstacle {
    /// Gives `take` each piece of a collider that may meet a box. The box and the pieces are in `frame`.
    pub fn pieces_of(
        collider: ColliderRef<'_>,
        role: Role,
        (figure, frame, margin): (&Figure, &Pose, f64),
        [low, high]: &[Vector; 2],
        mut take: impl FnMut(Self),
    ) {
        let (desc, pose) = (collider.desc(), frame.inv_mul(&collider.pose()));
        let (source, one_way) = (
            Source { body: collider.body(), collider: collider.id(), part: None, role },
            desc.one_way.map(|way| pose.rotation * way),
        );
        let mut add = |part: Option<u32>, piece: Piece| {
            let (source, normal) = (Source { part, ..source }, Vector::y());
            let mut obstacle = Self { source, piece, one_way, margin, normal, offset: 0.0 };
            if let Piece::Triangle([corner, ..], normal) = obstacle.piece {
                obstacle.normal = if normal.dot(&(figure.middle - corner)) < 0.0 { -normal } else { normal };
                obstacle.offset = figure.lowest(&obstacle.normal) - obstacle.normal.dot(&corner);
            } else {
                obstacle.measure(figure, &Vector::zeros());
            }
            take(obstacle);
        };
        let (turn, shift) = (|| pose.rotation.to_rotation_matrix().into_inner(), pose.translation.vector);
        let own_bounds = |turn: &heft3d_math::Matrix| {
            let (middle, half) = (turn.tr_mul(&((low + high) * 0.5 - shift)), turn.abs().tr_mul(&((high - low) * 0.5)));
            [middle - half, middle + half]
        };
        match desc.shape.view() {
            ShapeView::Mesh(_) | ShapeView::HeightField(_) => {
                let turn = turn();
                desc.shape.triangles_in(&own_bounds(&turn), |part, corners| {
                    let corners @ [a, b, c] = corners.map(|corner| turn * corner + shift);
                    if let Some(normal) = (b - a).cross(&(c - a)).try_normalize(1e-20) {
                        add(Some(part), Piece::Triangle(corners, normal));
                    }
                });
            }
            ShapeView::Compound(compound) => desc.shape.parts_in(&own_bounds(&turn()), |index| {
                let part = &compound.parts()[index as usize];
                add(Some(index), Piece::Convex(part.shape.clone(), pose * part.pose));
            }),
            _ => add(None, Piece::Convex(desc.shape.clone(), pose)),
        }
    }

    /// No more than the distance with the figure at `at`.
    #[inline]
    pub fn bound(&self, at: &Vector) -> f64 {
        self.normal.dot(at) + self.offset
    }

    /// The direction in which it was last found to lie behind the figure.
    pub fn facing(&self) -> Vector {
        self.normal
    }

    /// The most of `direction · x` over it.
    pub fn highest(&self, direction: &Vector) -> f64 {
        match &self.piece {
            Piece::Triangle(corners, _) => {
                corners.iter().fold(f64::MIN, |most, corner| most.greater(corner.dot(direction)))
            }
            Piece::Convex(shape, pose) => {
                let own = pose.rotation.inverse() * direction;
                shape.height_near(&own, None, &[Vector::zeros(); 2]) + direction.dot(&pose.translation.vector)
            }
        }
    }

    pub fn measure(&mut self, figure: &Figure, at: &Vector) -> Touch {
        let middle = at + figure.middle;
        let core = figure.half_core.map(|half| Upright { foot: middle - Vector::y() * half, length: 2.0 * half });
        let found = match (&self.piece, core) {
            (Piece::Triangle(corners, normal), Some(core)) => {
                let (distance, normal, point) = core.gap_from_triangle(corners, normal);
                Some((distance - figure.rounding, normal, point))
            }
            (Piece::Triangle(corners, face), None) => {
                let gap = figure.shape.gap_from_triangle(corners.map(|corner| corner - middle));
                let height = face.dot(&(middle - corners[0]));
                let (out, below) = (face * height.signum(), middle - face * height);
                // The shortest way out of one triangle of a floor is often sideways, into the next.
                match gap {
                    Some((..0.0, ..)) if is_over(corners, face, &below) => {
                        Some((figure.lowest(&out) + out.dot(&(at - below)), out, below))
                    }
                    _ => gap.map(|(distance, normal, point)| (distance, normal, point + middle)),
                }
            }
            (Piece::Convex(shape, pose), _) => match core.zip(as_round(shape)) {
                Some((core, [half, radius])) => {
                    let (centre, axis) = (pose.translation.vector, pose.rotation * Vector::y() * half);
                    let [point, way] = core.nearest_on_segment(&(centre - axis), &(centre + axis));
                    let normal = way.try_normalize(1e-9).unwrap_or(Vector::y());
                    Some((way.norm() - radius - figure.rounding, normal, point + normal * radius))
                }
                None => proximity(shape, &figure.shape, &pose.inv_mul(&middle.into()), f64::INFINITY)
                    .map(|near| near.transformed(pose))
                    .map(|near| (near.distance, near.normal, near.points[0])),
            },
        };
        let (distance, normal, point) = found.unwrap_or((f64::MAX, Vector::y(), middle));
        (self.normal, self.offset) = (normal, distance - normal.dot(at));
        Touch { source: self.source, distance, normal, point }
    }

    /// Moves a convex piece by `way`, if the figure's middle is straight above, below or on its own.
    pub fn set_aside(&mut self, figure: &Figure, way: impl FnOnce() -> Vector) {
        if let Piece::Convex(_, pose) = &mut self.piece
            && (pose.translation.vector - figure.middle).xz().norm_squared() < 1e-12
        {
            pose.translation.vector += way();
            self.measure(figure, &Vector::zeros());
        }
    }

    /// False where a one-way collider lets the figure through.
    pub fn holds(&self, figure: &Figure, touch: &Touch) -> bool {
        self.one_way.is_none_or(|way| {
            way.dot(&touch.normal) > ONE_WAY_COSINE && touch.distance > -ONE_WAY_DEPTH * figure.shape.thickness()
        })
    }

    /// The share of `way` at which the figure comes within the margin, if it would go `slack` farther in before `limit`.
    ///
    /// It advances to each plane in turn (Mirtich, 1996). One that starts inside the margin may only go no deeper.
    #[inline]
    pub fn meet(
        &mut self,
        figure: &Figure,
        from: &Vector,
        way: &Vector,
        limit: f64,
        slack: f64,
    ) -> Option<(f64, Touch)> {
        let nearest = self.bound(from) + (self.normal.dot(way) * limit).lesser(0.0);
        if nearest >= self.margin - slack { None } else { self.advance(figure, from, way, limit, slack) }
    }

    fn advance(
        &mut self,
        figure: &Figure,
        from: &Vector,
        way: &Vector,
        limit: f64,
        slack: f64,
    ) -> Option<(f64, Touch)> {
        let mut level = self.margin;
        if self.bound(from) < level - 0.5 * slack {
            let start = self.measure(figure, from);
            if start.distance < 0.0 && !self.holds(figure, &start) {
                return None;
            }
            level = level.lesser(start.distance);
        }
        for round in 1..=ROUNDS {
            let (room, closing) = (self.bound(from) - level + slack, -self.normal.dot(way));
            if closing <= 0.0 || room >= closing * limit {
                return None;
            }
            let share = (room / closing).greater(0.0);
            let touch = self.measure(figure, &(from + way * share));
            let closing = -touch.normal.dot(way);
            if closing > 0.0 && (touch.distance < level - 0.75 * slack || round == ROUNDS) {
                let share = (share - (level - touch.distance) / closing).within(0.0, share);
                return self.holds(figure, &touch).then_some((share, touch));
            }
        }
        None
    }

    /// How far along a ray it is, and its normal there.
    pub fn ray(&self, origin: &Vector, direction: &Vector, limit: f64) -> Option<(f64, Vector)> {
        match &self.piece {
            Piece::Convex(shape, pose) => {
                shape.cast_ray_at(pose, origin, direction, limit).map(|hit| (hit.distance, hit.normal))
            }
            Piece::Triangle(corners, normal) => {
                let closing = normal.dot(direction);
                let distance =
                    Some(normal.dot(&(corners[0] - origin)) / closing).filter(|it| (0.0..=limit).contains(it))?;
                is_over(corners, normal, &(origin + direction * distance))
                    .then_some((distance, normal * -closing.signum()))
            }
        }
    }
}
