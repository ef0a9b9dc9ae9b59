use super::*;

#[test]
fn around_gives_the_smallest_box_that_holds_the_point() {
    let mut random = Random::new(1);
    for scale in [0.0, 1e-50, 1e-3, 1.0, 1e6, 2e9, 1e300] {
        for _ in 0..200 {
            let point = random.direction() * scale;
            let Aabb { min, max } = Aabb::around(&point, &point);
            for ((low, high), &exact) in min.to_array().into_iter().zip(max.to_array()).zip(&point) {
                assert!(f64::from(low) <= exact && exact < f64::from(low.next_up()));
                assert!(f64::from(high.next_down()) < exact && exact <= f64::from(high));
            }
        }
    }
}

#[test]
fn faces_belong_to_a_box() {
    let unit = cube(Vector::zeros(), 1.0);
    for axis in [Vector::x(), Vector::y(), Vector::z(), -Vector::x(), -Vector::y(), -Vector::z()] {
        assert!(unit.overlaps(&cube(axis * 2.0, 1.0)) && !unit.overlaps(&cube(axis * 2.001, 1.0)));
        assert!(unit.contains(&cube(axis * 0.5, 0.5)) && !unit.contains(&cube(axis * 0.501, 0.5)));
    }
}

#[test]
fn a_union_takes_the_outer_faces() {
    let union = cube(Vector::zeros(), 1.0).union(&cube(Vector::new(3.0, -3.0, 0.0), 0.5));
    assert_eq!(union, Aabb::around(&Vector::new(-1.0, -3.5, -1.0), &Vector::new(3.5, 1.0, 1.0)));
}
