use crate::*;
use heft3d_soft::{Ray, Rotation, Vector};

#[test]
fn casts_overlaps_and_closest_points_find_each_kind_before_any_step() {
    let mut world = SoftWorld::default();
    let descs = [sheet(1.0, 4), rope([-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], 4), jelly(1.0, 2)];
    let ids: Vec<_> = descs
        .into_iter()
        .zip([0.0, 5.0, 10.0])
        .map(|(desc, x)| world.add_soft(desc.at([x, 0.0, 0.0])).unwrap())
        .collect();
    let (query, down, ball) = (world.soft_query(), [0.0, -2.0, 0.0], Shape::sphere(0.25));
    for ((&id, x), top) in ids.iter().zip([0.0, 5.0, 10.0]).zip([0.0, 0.01, 0.5]) {
        let from = Vector::new(x, 2.0, 0.0);
        let hits = [
            query.cast_ray(Ray::new(from, down).max_distance(9.0)),
            query.closest_point(from, 3.0),
            query.cast_shape(&ball, Rotation::identity(), Ray::new(from, down)),
        ];
        for (hit, room) in hits.into_iter().zip([0.0, 0.0, 0.25]) {
            let hit = hit.unwrap().unwrap();
            assert_near(hit.distance, 2.0 - top - room, 1e-5);
            assert!(hit.soft == id && hit.normal.y > 0.999);
            assert!((world.soft(id).unwrap().position(hit.vertex).unwrap() - hit.point).norm() < 0.02);
        }
        assert_eq!(query.overlap_shape(&ball, Vector::new(x, top + 0.24, 0.0)).unwrap(), [id]);
        assert_eq!(query.overlap_shape(&ball, Vector::new(x, top + 0.26, 0.0)).unwrap(), []);
        assert_eq!(query.cast_ray(Ray::new(from, down).max_distance(1.0)).unwrap(), None);
        assert_eq!(
            query
                .excluding(&ids)
                .cast_ray(Ray::new(from, down).max_distance(9.0))
                .unwrap()
                .or(query.mask(2).closest_point(from, 9.0).unwrap()),
            None
        );
    }
}

#[test]
fn a_shape_wholly_inside_overlaps_a_volume_but_not_a_closed_cloth() {
    let mut world = SoftWorld::default();
    let block = world.add_soft(jelly(1.0, 3)).unwrap();
    world.add_soft(SoftShape::ball(0.5, 3).unwrap()).unwrap();
    let shard = Shape::mesh(&[[0.0; 3], [0.01, 0.0, 0.0], [0.0, 0.01, 0.0]], &[[0, 1, 2]]).unwrap();
    for shape in [Shape::sphere(0.01), Shape::cube(0.2), shard] {
        assert_eq!(world.soft_query().overlap_shape(&shape, Vector::new(0.03, 0.02, 0.01)).unwrap(), [block]);
    }
}
