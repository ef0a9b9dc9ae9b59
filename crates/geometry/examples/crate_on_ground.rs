//! Lowers a crate on to a mesh with a ray, and prints where it touches.

use heft3d_geometry::{Manifolds, PairCache, Shape, ShapeError, collide};
use heft3d_math::{Pose, Vector};

fn main() -> Result<(), ShapeError> {
    let corners = [[-5.0, 0.0, -5.0], [5.0, 0.0, -5.0], [5.0, 0.0, 5.0], [-5.0, 0.0, 5.0]];
    let ground = Shape::mesh(&corners, &[[0, 2, 1], [0, 3, 2]])?;
    let cargo = Shape::cuboid([1.0, 0.5, 2.0]);
    cargo.check()?;
    println!("The crate weighs {} kg.", cargo.mass_properties(600.0).mass);

    let start = Vector::new(0.2, 3.0, 0.0);
    if let Some(hit) = ground.cast_ray(&start, &-Vector::y(), 10.0) {
        let resting = Pose::translation(start.x, start.y - hit.distance + 0.25, start.z);
        let mut manifolds = Manifolds::default();
        collide(&ground, &cargo, &resting, 0.02, &mut PairCache::default(), &mut manifolds);
        for point in manifolds.iter().flat_map(|manifold| manifold.points()) {
            println!("It touches at {:?} from its centre.", point.position.to_array());
        }
    }
    Ok(())
}
