//! The masses of a robot's links.

use super::origin;
use super::sieve::Robot;
use crate::Scene;
use crate::error::Fault;
use crate::mass::{GivenMass, turned};
use crate::units::Units;
use heft3d::Vector;
use heft3d::geometry::MassProperties;
use heft3d::math::Matrix;
use heft3d::math::lanes::Real;
use heft3d::rigid::limits::MIN_MASS;
use urdf_rs::{Inertia, Inertial};

/// A link that is only a frame gets this share of the greatest mass and the greatest moment among the others.
const TOKEN: f64 = 1e-6;

/// Files give inertias to about this share.
const ROUNDED: f64 = 1e-3;

/// Gives each body its mass. `shapes` has that of each link's colliders.
pub fn weigh(robot: &Robot, shapes: &[MassProperties], units: &Units, scene: &mut Scene) -> Result<(), Fault> {
    let mut masses = Vec::new();
    for (((link, stated), shapes), body) in robot.links.iter().zip(shapes).zip(&scene.bodies) {
        let mut warn = |text: &str| body.is_dynamic().then(|| scene.warnings.add(&link.name, text));
        let mass = link.inertial.mass.value;
        masses.push(if mass >= MIN_MASS {
            let given = read(&link.inertial, units);
            match given.inertia.map(moments) {
                None => warn("a principal moment of its inertia is not positive, so that of its shapes or of a small ball is used"),
                Some(all) if all.iter().any(|&it| 2.0 * it > all.sum() * (1.0 + ROUNDED)) => {
                    warn("one moment of its inertia is more than the other two together, as no solid's is: it is used as it is")
                }
                Some(_) => None,
            };
            Some(given.overriding(MassProperties { centre: given.centre.unwrap_or_default(), ..*shapes }))
        } else if mass < 0.0 {
            return Err(Fault::at(&link.name, format_args!("its mass must not be negative, but is {mass}")));
        } else if !stated && shapes.mass > 0.0 {
            warn("it has no <inertial>, so it weighs as its shapes would if they were water");
            Some(*shapes)
        } else {
            None
        });
    }
    let most =
        |size: fn(&MassProperties) -> f64| masses.iter().flatten().map(size).reduce(Real::greater).unwrap_or(1.0);
    let token = MassProperties {
        mass: (TOKEN * most(|it| it.mass)).greater(MIN_MASS),
        centre: Vector::zeros(),
        inertia: Matrix::identity() * (TOKEN * most(|it| it.inertia.trace())),
    };
    for (body, mass) in scene.bodies.iter_mut().zip(&masses) {
        body.desc.mass = heft3d::rigid::Mass::Given(mass.unwrap_or(token));
    }
    Ok(())
}

fn moments(inertia: Matrix) -> Vector {
    MassProperties { inertia, ..Default::default() }.principal().0
}

/// With no inertia if a principal moment is not positive.
fn read(Inertial { origin: at, mass, inertia }: &Inertial, units: &Units) -> GivenMass {
    let (&Inertia { ixx, ixy, ixz, iyy, iyz, izz }, at) = (inertia, origin(at, units));
    let tensor = units.tensor(Matrix::new(ixx, ixy, ixz, ixy, iyy, iyz, ixz, iyz, izz)) * units.newton_metres();
    let inertia = moments(tensor).iter().all(|&moment| moment > 0.0).then(|| turned(tensor, at.rotation));
    GivenMass { mass: Some(mass.value), centre: Some(at.translation.vector), inertia }
}
