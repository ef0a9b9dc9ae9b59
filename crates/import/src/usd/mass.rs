//! `PhysicsMassAPI`: what a body or a collider says about its mass, in place of what its shape would give.

use super::node::Node;
use super::units::Units;
use crate::error::Fault;
use heft3d::geometry::MassProperties;
use heft3d::math::Matrix;
use heft3d::{Rotation, Vector};

/// The radius, in metres, of the ball whose inertia a body gets if nothing else gives it one.
const POINT_RADIUS: f64 = 0.1;

/// In SI units, and in the prim's frame with its scale taken out.
#[derive(Default)]
pub struct GivenMass {
    pub density: Option<f64>,
    pub mass: Option<f64>,
    centre: Option<Vector>,
    pub inertia: Option<Matrix>,
}

impl GivenMass {
    pub fn of(node: &Node, units: &Units) -> Result<Self, Fault> {
        let prim = &node.prim;
        if !prim.applies("PhysicsMassAPI") {
            return Ok(Self::default());
        }
        let given = |name: &str| prim.amount(name, 0.0).map(|amount| (amount > 0.0).then_some(amount));
        let centre = match prim.get::<[f64; 3]>("physics:centerOfMass", "three numbers")? {
            Some(centre) if centre == [f64::NEG_INFINITY; 3] => None,
            _ => prim.vector("physics:centerOfMass")?,
        };
        let moments = prim.vector("physics:diagonalInertia")?.filter(|moments| *moments != Vector::zeros());
        if moments.is_some_and(|moments| moments.iter().any(|&moment| moment <= 0.0)) {
            return Err(prim.bad("physics:diagonalInertia", "must be three positive numbers, or all zero"));
        }
        let axes = prim.rotation("physics:principalAxes")?.unwrap_or(Rotation::identity()).to_rotation_matrix();
        let stretch = node.placement()?.stretch;
        Ok(Self {
            density: given("physics:density")?.map(|density| units.density(density)),
            mass: given("physics:mass")?.map(|mass| mass * units.kilograms),
            centre: centre.map(|centre| stretch * units.point(centre)),
            inertia: moments.map(|moments| {
                let tensor = axes.matrix() * Matrix::from_diagonal(&moments) * axes.matrix().transpose();
                units.tensor(tensor) * (units.kilograms * units.metres * units.metres)
            }),
        })
    }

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
}
