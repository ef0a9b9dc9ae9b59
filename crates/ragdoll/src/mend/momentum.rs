//! Gives a free figure that has been moved the momentum that it had, and no more energy.

use super::piece::{Piece, centre_of};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Vector};

/// How a figure moves about its centre of mass.
#[derive(Default)]
pub struct Tumble {
    centre: Vector,
    mass: f64,
    velocity: Vector,
    inertia: Matrix,
    angular_momentum: Vector,
    /// Kinetic, less that of its centre.
    energy: f64,
}

impl Tumble {
    pub fn of(pieces: &[Piece]) -> Self {
        let mass = pieces.iter().map(|piece| piece.mass).sum();
        let velocity = pieces.iter().map(|piece| piece.velocity * piece.mass).sum::<Vector>() / mass;
        let mut whole = Self { centre: centre_of(pieces), mass, velocity, ..Self::default() };
        for piece in pieces {
            let (arm, speed, axes) =
                (piece.centre() - whole.centre, piece.velocity - velocity, piece.pose.rotation.to_rotation_matrix());
            let own = piece.inertia * piece.spin;
            whole.inertia += axes * piece.inertia * axes.transpose()
                + (Matrix::identity() * arm.norm_squared() - arm * arm.transpose()) * piece.mass;
            whole.angular_momentum += axes * own + arm.cross(&speed) * piece.mass;
            whole.energy += 0.5 * (piece.spin.dot(&own) + piece.mass * speed.norm_squared());
        }
        whole
    }

    /// Sets the velocities of the same limbs in their new poses. The motion of the joints pays for any rise, and for a
    /// figure that has been drawn in and so spins faster; the spin of the whole pays only once that is spent.
    pub fn restore(&self, pieces: &mut [Piece], gravity: &Vector) {
        let now = Self::of(pieces);
        let Some(mobility) = now.inertia.try_inverse() else { return };
        let [(had, of_had), (wanted, of_wanted)] = [now.angular_momentum, self.angular_momentum]
            .map(|momentum| (mobility * momentum, 0.5 * momentum.dot(&(mobility * momentum))));
        let budget = self.energy + (self.mass * gravity.dot(&(now.centre - self.centre))).lesser(0.0);
        let share = |means: f64, cost: f64| {
            if means >= cost { 1.0 } else { (means * cost.inverse_or_zero()).within(0.0, 1.0).sqrt() }
        };
        let (spin, kept) = (wanted * share(budget, of_wanted), share(budget - of_wanted, now.energy - of_had));
        for piece in pieces {
            let (arm, back) = (piece.centre() - now.centre, piece.pose.rotation.inverse());
            piece.velocity = now.velocity + spin.cross(&arm) + (piece.velocity - now.velocity - had.cross(&arm)) * kept;
            piece.spin = back * spin + (piece.spin - back * had) * kept;
        }
    }
}
