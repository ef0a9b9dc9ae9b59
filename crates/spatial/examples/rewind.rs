//! Casts a ray along a row of crates, moves the one it finds, and rewinds the tree.

use heft3d_math::Vector;
use heft3d_spatial::{Aabb, Tree};

fn cube(x: f64, y: f64) -> Aabb {
    Aabb::around(&Vector::new(x, y, 0.0), &Vector::new(x + 1.0, y + 1.0, 1.0))
}

/// The first crate along the row. Crate `i` starts at `x = 2 i`.
fn first_in_row(tree: &Tree) -> Option<u32> {
    let (origin, mut first) = (Vector::new(-5.0, 0.5, 0.5), None);
    tree.cast_ray(&origin, &Vector::x(), 1000.0, |index, limit| {
        let distance = 2.0 * f64::from(index) - origin.x;
        if distance > limit {
            return limit;
        }
        first = Some(index);
        distance
    });
    first
}

fn main() {
    let mut tree = Tree::new();
    let leaves: Vec<_> = (0..100).map(|index| tree.insert(cube(2.0 * f64::from(index), 0.0), index)).collect();
    let checkpoint = tree.storage().clone();
    println!("the ray finds {:?}", first_in_row(&tree));

    tree.update(leaves[0], cube(0.0, 10.0));
    println!("with that crate lifted, {:?}", first_in_row(&tree));

    tree.storage_mut().clone_from(&checkpoint);
    println!("after the rewind, {:?}", first_in_row(&tree));
}
