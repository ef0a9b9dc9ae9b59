//! A limb while it is being moved, and how a push moves it.

use super::tie::Tie;
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Pose, Vector, pose, rotation_by};
use heft3d_rigid::{BodyId, BodyKind, BodyRef};

/// One push turns a limb by at most this many radians, as it takes the arc for a line.
const MOST_TURN: f64 = 0.3;

/// A limb that is being moved.
pub struct Piece {
    pub bone: usize,
    pub body: BodyId,
    /// The place in the list of the one that it hangs from, and by what.
    pub tie: Option<(usize, Tie)>,
    pub pose: Pose,
    /// Zero if it is not dynamic.
    pub mass: f64,
    /// Of its centre of mass, in the world's axes.
    pub velocity: Vector,
    /// These three are in its own frame, so that it keeps its energy as it is turned.
    local_centre: Vector,
    pub inertia: Matrix,
    pub spin: Vector,
}

impl Piece {
    pub fn new(bone: usize, body: BodyRef<'_>, tie: Option<(usize, Tie)>) -> Self {
        let (pose, axes) = (body.pose(), body.rotation().to_rotation_matrix());
        Self {
            bone,
            body: body.id(),
            tie,
            pose,
            mass: if body.kind() == BodyKind::Dynamic && body.is_enabled() { body.mass() } else { 0.0 },
            velocity: body.linear_velocity(),
            local_centre: body.point_to_local(body.centre_of_mass()),
            inertia: axes.transpose() * body.inertia() * axes,
            spin: axes.transpose() * body.angular_velocity(),
        }
    }

    pub fn place_of(&self, point: &Vector) -> Vector {
        self.pose.translation.vector + self.pose.rotation * point
    }

    pub fn centre(&self) -> Vector {
        self.place_of(&self.local_centre)
    }

    /// It turns alike about every axis, or a slender one would take each push as a twist.
    pub fn agility(&self) -> f64 {
        (0.5 * self.inertia.trace()).inverse_or_zero()
    }

    /// How far a point of it goes along a unit direction, for a unit push there.
    pub fn give(&self, point: &Vector, direction: &Vector) -> f64 {
        self.mass.inverse_or_zero() + self.agility() * (point - self.centre()).cross(direction).norm_squared()
    }

    pub fn push(&mut self, point: &Vector, push: &Vector) {
        let turn = (point - self.centre()).cross(push) * self.agility();
        self.shift(&(push * self.mass.inverse_or_zero()), &turn.cap_magnitude(MOST_TURN));
    }

    /// Moves its centre of mass, and turns it about that.
    pub fn shift(&mut self, way: &Vector, turn: &Vector) {
        let rotation = rotation_by(turn) * self.pose.rotation;
        self.pose = pose(self.centre() + way - rotation * self.local_centre, rotation);
    }
}

/// The centre of mass of them all.
pub fn centre_of(pieces: &[Piece]) -> Vector {
    let (origin, mass) = (pieces[0].centre(), pieces.iter().map(|piece| piece.mass).sum::<f64>());
    origin + pieces.iter().map(|piece| (piece.centre() - origin) * piece.mass).sum::<Vector>() * mass.inverse_or_zero()
}
