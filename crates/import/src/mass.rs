//! What a file says about a mass, in place of what the shapes would give.

use heft3d::geometry::MassProperties;
use heft3d::math::Matrix;
use heft3d::{Rotation, Vector};

/// That of a shape with none of its own, in kg/m³.
pub const DENSITY: f64 = 1e3;

/// The radius, in metres, of the ball whose inertia a body gets if nothing else gives it one.
const POINT_RADIUS: f64 = 0.1;

/// In SI units, and in the object's frame with its scale taken out.
#[derive(Default)]
pub struct GivenMass {
    pub mass: Option<f64>,
    pub centre: Option<Vector>,
    pub inertia: Option<Matrix>,
}

impl GivenMass {
    /// `computed`, with what is given in its place. With no mass from either, it is a small ball of 1 kg.
    pub fn overriding(&self, mut computed: MassProperties) -> MassProperties {
        if computed.mass == 0.0 {
            let inertia = Matrix::identity() * (0.4 * POINT_RADIUS * POINT_RADIUS);
            computed = MassProperties { mass: 1.0, centre: self.centre.unwrap_or_default(), inertia };
        }
        let (mass, centre) = (self.mass.unwrap_or(computed.mass), self.centre.unwrap_or(computed.centre));
        // The shape's inertia about the centre that is given, by the parallel axis theorem.
        let arm = centre - computed.centre;
        let shift = (Matrix::identity() * arm.norm_squared() - arm * arm.transpose()) * mass;
        MassProperties {
            mass,
            centre,
            inertia: self.inertia.unwrap_or(computed.inertia * (mass / computed.mass) + shift),
        }
    }

    /// The warning, if [`overriding`](Self::overriding) would have to make something up.
    pub fn lack(&self, computed: &MassProperties) -> Option<&'static str> {
        (computed.mass == 0.0 && (self.mass.is_none() || self.inertia.is_none()))
            .then_some("it has no collider to give the mass or inertia that it lacks: those of a small ball are used")
    }
}

/// A tensor that is given in some axes, in the frame that those are in.
pub fn turned(tensor: Matrix, axes: Rotation) -> Matrix {
    let axes = axes.to_rotation_matrix().into_inner();
    axes * tensor * axes.transpose()
}
