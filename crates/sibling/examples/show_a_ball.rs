//! One step of a host that has a floor and a falling ball.

use heft3d_coupling::BodyProxy;
use heft3d_geometry::Shape;
use heft3d_math::{Matrix, Pose, Vector};
use heft3d_sibling::{Obstacle, Surroundings};

fn main() {
    let centre = Vector::new(0.0, 2.0, 0.0);
    let ball = BodyProxy::new(7, centre).mass(2.0, [0.0; 3], Matrix::identity() * 0.05);
    let surroundings = Surroundings::lasting(1.0 / 60.0)
        .body(ball, [0.0, -9.81, 0.0])
        .obstacle(Obstacle::new(0, Shape::plane(), Pose::identity()))
        .obstacle(Obstacle::new(1, Shape::sphere(0.25), centre).on(ball.key));
    println!("{surroundings:#?}");
}
