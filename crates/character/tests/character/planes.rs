//! The parts for a controller of one's own.

use crate::*;
use heft3d_character::mover::{Plane, collect_planes, slide};
use heft3d_math::Random;

#[test]
fn a_slide_is_the_nearest_move_that_the_planes_allow() {
    let mut random = Random::new(3);
    for _ in 0..2000 {
        let planes: Vec<_> =
            (0..random.below(8)).map(|_| Plane::new(random.direction(), random.between(0.0, 0.5))).collect();
        let allows = |way: &Vector| planes.iter().all(|plane| plane.normal.dot(way) + plane.gap > -1e-9);
        let wish = random.direction() * 2.0;
        let way = slide(wish, &planes);
        assert!(allows(&way));
        let others = (0..50).map(|_| way + random.direction() * 0.01).filter(allows);
        assert!(others.into_iter().all(|other| (other - wish).norm() > (way - wish).norm() - 1e-6));
    }
}

#[test]
fn where_planes_leave_no_room_the_earlier_prevails() {
    let planes = [Plane::new(Vector::x(), -0.2), Plane::new(-Vector::x(), -0.1)];
    assert_eq!(slide([0.0, 1.0, 0.0], &planes), Vector::new(0.2, 1.0, 0.0));
}

#[test]
fn a_floor_of_many_triangles_and_a_wall_give_one_plane_each() {
    let strips: Vec<_> = (0..40).map(|x| [0.1 * f64::from(x) - 2.0, 0.0]).collect();
    let trial =
        Trial::new(CharacterDesc::default().at([9.0; 3]), [profile(&strips), block([0.8, 0.0, -5.0], [2.0, 3.0, 5.0])]);
    for shape in [Shape::sphere(0.5), Shape::cube(1.0), Shape::cylinder(1.0, 0.5)] {
        let planes = collect_planes(trial.world.query(), &shape, Vector::new(0.03, 0.52, 0.0), 1.0, 0.02).unwrap();
        assert_eq!(planes.iter().map(|plane| plane.contact.unwrap().body).collect::<Vec<_>>(), trial.bodies);
        assert!((slide([0.9, -0.1, 0.3], &planes) - Vector::new(0.25, 0.0, 0.3)).norm() < 1e-6);
    }
}
