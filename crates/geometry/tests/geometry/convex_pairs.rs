//! Manifolds of random convex pairs agree with brute force, at every scale and whatever the cache holds.

use crate::brute::Solid;
use crate::samples::{at, between, contacts, convex, deepest, direction, point, rotation};
use fastrand::Rng;
use heft3d_geometry::{Manifolds, PairCache, Shape, collide};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, pose};

const CASES: usize = 4000;

/// Moves `b` along the line of closest approach until it is `gap` from `a`.
fn placed(rng: &mut Rng, a: &Solid, b: &Shape, spread: f64, gap: f64) -> Pose {
    let mut b_in_a = pose(point(rng, spread), rotation(rng));
    let (distance, normal) = a.distance(&Solid::new(b, &b_in_a));
    b_in_a.translation.vector += normal * (gap - distance);
    b_in_a
}

fn agree_with_brute_force(seed: u64, gaps: [f64; 2], margin: f64) {
    let (rng, mut out, mut cache) = (&mut Rng::with_seed(seed), Manifolds::default(), PairCache::default());
    for case in 0..CASES {
        let scale = [1.0, 0.01, 200.0][case % 3];
        let (kinds, ratio) = ((rng.u8(..5), rng.u8(..5)), [1.0, 1.0, 1.0, 30.0][usize::from(rng.u8(..4))]);
        let sizes = if rng.bool() { [scale, scale * ratio] } else { [scale * ratio, scale] };
        let (a, b) = (convex(rng, kinds.0, sizes[0]), convex(rng, kinds.1, sizes[1]));
        let (solid_a, gap) = (Solid::new(&a, &Pose::identity()), scale * between(rng, gaps[0], gaps[1]));
        let b_in_a = placed(rng, &solid_a, &b, scale * ratio, gap);
        let solid_b = Solid::new(&b, &b_in_a);
        let (distance, slack) = (solid_a.distance(&solid_b).0, 0.012 * scale);
        // The first pass has the cache of some other pair, and the second its own.
        for pass in 0..2 {
            collide(&a, &b, &b_in_a, (margin * scale) as f32, &mut cache, &mut out);
            let case = format!("case {case}.{pass}: {a:?} and {b:?} are {distance} apart: {out:?}");
            let Some((separation, normal)) = deepest(&out) else {
                assert!(distance > margin * scale - slack, "{case}");
                continue;
            };
            assert!(out.len() == 1 && (normal.norm() - 1.0).abs() < 1e-5, "{case}");
            assert!((separation - distance).abs() < slack, "{case}");
            // Only a face's normal may stand in for one that is within 2.6°.
            assert!(solid_a.gap_along(&solid_b, &normal) > distance - slack - 0.07 * scale * ratio, "{case}");
            for contact in out[0].points() {
                assert!(contact.separation <= (margin * scale) as f32 && contact.feature < 1 << 24, "{case}");
                assert_eq!(
                    out[0].points().iter().filter(|other| other.feature == contact.feature).count(),
                    1,
                    "{case}"
                );
                let middle = contact.position.widen() + b_in_a.translation.vector;
                let half = normal * f64::from(contact.separation) / 2.0;
                for (solid, surface) in [(&solid_a, middle - half), (&solid_b, middle + half)] {
                    assert!(solid.distance(&Solid::point(surface)).0 < slack + (-distance).greater(0.0), "{case}");
                }
            }
        }
    }
}

#[test]
fn touching_pairs_agree_with_brute_force() {
    agree_with_brute_force(1, [-0.01, 0.01], 0.02);
}

#[test]
fn overlapping_pairs_agree_with_brute_force() {
    agree_with_brute_force(2, [-0.4, 0.0], 0.001);
}

#[test]
fn distant_pairs_agree_with_brute_force() {
    agree_with_brute_force(3, [0.0, 2.5], 2.0);
}

#[test]
fn a_plane_meets_the_lowest_point() {
    let rng = &mut Rng::with_seed(4);
    for case in 0..1000 {
        let (shape, b_in_a) = (convex(rng, (case % 5) as u8, 1.0), pose(point(rng, 1.0), rotation(rng)));
        let lowest = Solid::new(&shape, &b_in_a).lowest(&Vector::y());
        match deepest(&contacts(&Shape::plane(), &shape, &b_in_a, 0.3)) {
            Some((separation, normal)) => assert!((separation - lowest).abs() < 2e-3 && normal == Vector::y()),
            None => assert!(lowest > 0.3 - 1e-6),
        }
    }
}

#[test]
fn a_small_body_far_out_on_a_huge_one_keeps_its_precision() {
    let (rng, far) = (&mut Rng::with_seed(5), 40_000.0);
    let slab = crate::samples::terrain(1, 1e5, |_, _| 0.0);
    for (ground, top) in [(Shape::plane(), 0.0), (Shape::cube(1e5), 5e4), (slab, 0.0)] {
        for kind in 0..5 {
            let (shape, turn) = (convex(rng, kind, 0.01), rotation(rng));
            let height = 1e-5 - Solid::new(&shape, &pose([0.0; 3], turn)).lowest(&Vector::y());
            let found = contacts(&ground, &shape, &pose([far, top + height, -0.3 * far], turn), 1e-4);
            let (separation, normal) = deepest(&found).unwrap();
            assert!((separation - 1e-5).abs() < 1e-7 && normal == Vector::y(), "{ground:?} {shape:?} {found:?}");
            assert!(found[0].points().iter().all(|contact| contact.position.length() < 0.03));
        }
    }
}

#[test]
fn shapes_with_one_centre_still_get_a_way_out() {
    let rng = &mut Rng::with_seed(6);
    for (first, second) in (0..25).map(|pair| (pair / 5, pair % 5)) {
        let (a, b) = (convex(rng, first, 1.0), convex(rng, second, 1.0));
        let centres = a.mass_properties(1.0).centre - b.mass_properties(1.0).centre;
        for shift in [Vector::zeros(), direction(rng) * 1e-20] {
            let (separation, normal) = deepest(&contacts(&a, &b, &at(centres + shift), 0.01)).unwrap();
            assert!(separation < -0.99 * (a.thickness() + b.thickness()) && (normal.norm() - 1.0).abs() < 1e-5);
        }
    }
}
