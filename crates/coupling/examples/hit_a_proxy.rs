//! A host engine describes one of its bodies, and a pellet from another simulation sticks to it.

use heft3d_coupling::BodyProxy;
use heft3d_math::check::BadNumber;
use heft3d_math::{Matrix, Vector};

fn main() -> Result<(), BadNumber> {
    let mut door = BodyProxy::new(0, [0.0; 3]).mass(20.0, [0.0; 3], Matrix::identity() * 2.0);

    let (point, direction, speed, mass) = (Vector::new(0.4, 0.0, 0.0), Vector::z(), 90.0, 0.01);
    let closing = speed - door.velocity_at(point).dot(&direction);
    door.apply_impulse_at(direction * (closing / (1.0 / mass + door.inverse_mass_at(point, direction))), point)?;

    let (impulse, moment) = door.received().unwrap_or_default();
    println!("the host owes the door {:.3} N s and {:.3} N m s", impulse.norm(), moment.norm());
    Ok(())
}
