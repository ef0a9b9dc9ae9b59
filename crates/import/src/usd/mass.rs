//! `PhysicsMassAPI`.

use super::node::Node;
use crate::error::Fault;
use crate::mass::{GivenMass, turned};
use crate::units::Units;
use heft3d::Vector;
use heft3d::math::Matrix;

/// What a body or a collider says of its mass, and its density.
pub fn read(node: &Node, units: &Units) -> Result<(GivenMass, Option<f64>), Fault> {
    let prim = &node.prim;
    if !prim.applies("PhysicsMassAPI") {
        return Ok(Default::default());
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
    let (axes, stretch) = (prim.rotation("physics:principalAxes")?.unwrap_or_default(), node.placement()?.stretch);
    let mass = GivenMass {
        mass: given("physics:mass")?.map(|mass| mass * units.kilograms),
        centre: centre.map(|centre| stretch * units.point(centre)),
        inertia: moments
            .map(|moments| units.tensor(turned(Matrix::from_diagonal(&moments), axes)) * units.newton_metres()),
    };
    Ok((mass, given("physics:density")?.map(|density| units.density(density))))
}
