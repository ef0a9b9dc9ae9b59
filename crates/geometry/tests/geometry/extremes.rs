//! Foils, needles, specks on giants, shapes inside each other, and sizes that make no sense.

use crate::samples::{at, between, contacts, deepest, direction, point, rotation};
use crate::support::{KINDS, any_convex, best_of, gap_along};
use fastrand::Rng;
use heft3d_geometry::{Decomposition, Shape, cast, proximity};
use heft3d_math::lanes::Real;
use heft3d_math::{Vector, pose};

/// A curved shape or a box, as much as a thousand times wider than it is thick.
fn slender(rng: &mut Rng, size: f64) -> Shape {
    let thin = (size * [0.1, 0.01, 0.001][rng.usize(..3)]).greater(Shape::MIN_SIZE);
    let (half_height, radius) = if rng.bool() { (size, thin) } else { (thin, size) };
    match rng.u8(..5) {
        0 => Shape::cylinder(2.0 * half_height, radius),
        1 => Shape::cone(2.0 * half_height, radius),
        2 => Shape::tapered_capsule(2.0 * size + (thin + 2.0 * thin), thin, 2.0 * thin),
        3 => Shape::cylinder(2.0 * half_height, radius).rounded(thin).unwrap(),
        _ => Shape::cuboid([radius, half_height, radius]).rounded(0.1 * thin).unwrap(),
    }
}

/// Brings two shapes nearly into touch by a cast, and holds their distance and contacts to a search over directions.
fn meet(rng: &mut Rng, case: usize, a: &Shape, b: &Shape) {
    let [centre_a, centre_b] = [a, b].map(|shape| shape.mass_properties(1.0).centre);
    let (thin, [reach_a, reach_b]) = (a.thickness().lesser(b.thickness()), [a.reach(&centre_a), b.reach(&centre_b)]);
    let (way, turn, case) = (direction(rng), rotation(rng), format!("case {case}: {a:?} and {b:?}"));
    let inside = a.closest_point(&point(rng, reach_a), f64::INFINITY).unwrap().points[0].lerp(&centre_a, rng.f64());
    let start = inside - turn * centre_b - way * 2.0 * (reach_a + reach_b);
    let hit = cast(a, b, &pose(start, turn), &way, f64::INFINITY).unwrap_or_else(|| panic!("{case}"));
    let gap = thin * between(rng, -0.1, 0.1);
    let b_in_a = pose(start + way * hit.distance + hit.normal * gap, turn);

    let near = proximity(a, b, &b_in_a, f64::INFINITY).unwrap();
    let searched = best_of(rng, &near.normal, |way| gap_along(a, b, &b_in_a, way));
    let found = contacts(a, b, &b_in_a, 0.3 * thin);
    let error = deepest(&found).map_or(f64::INFINITY, |deepest| deepest.0 - searched);
    let rounding = 2e-7 * reach_a.greater(reach_b);
    assert!((near.distance - searched).abs() < 0.01 * thin, "{case}: {near:?}, not {searched}");
    // Out of an overlap there may be a shorter way than straight back.
    assert!(searched > gap - 0.01 * thin && (gap < 0.0 || searched < gap + 0.01 * thin), "{case}: {hit:?}");
    assert!(error.abs() < 0.12 * thin + rounding, "{case} at {searched}: {found:?}");
}

#[test]
fn foils_and_needles_meet_to_a_small_share_of_their_thickness() {
    let rng = &mut Rng::with_seed(1);
    for case in 0..2000 {
        let size = [0.01, 1.0, 500.0][case % 3];
        let kind = rng.u8(..2 * KINDS);
        let (a, b) = (slender(rng, size), if kind < KINDS { any_convex(rng, kind, size) } else { slender(rng, size) });
        meet(rng, case, &a, &b);
    }
}

#[test]
fn a_centimetre_shape_meets_one_of_five_hundred_metres() {
    let rng = &mut Rng::with_seed(2);
    for case in 0..2000 {
        let kinds = [rng.u8(5..KINDS), rng.u8(..KINDS)];
        let sizes = if rng.bool() { [0.01, 500.0] } else { [500.0, 0.01] };
        let [a, b] = [case % 2, 1 - case % 2].map(|end| any_convex(rng, kinds[end], sizes[end]));
        meet(rng, case, &a, &b);
    }
}

#[test]
fn shapes_with_one_centre_are_given_the_shortest_way_out() {
    let rng = &mut Rng::with_seed(3);
    for case in 0..1000 {
        let kinds = [rng.u8(5..KINDS), rng.u8(..KINDS)];
        let [a, other] = kinds.map(|kind| any_convex(rng, kind, 1.0));
        let b = if case % 4 == 0 { a.clone() } else { other };
        let b_in_a = if case % 3 == 0 { at([0.0; 3]) } else { pose(direction(rng) * 1e-12, rotation(rng)) };
        let (separation, normal) = deepest(&contacts(&a, &b, &b_in_a, 0.9)).unwrap();
        let searched = best_of(rng, &normal, |way| gap_along(&a, &b, &b_in_a, way));
        assert!(
            (separation - searched).abs() < 0.005 + 0.03 * searched.abs() && (normal.norm() - 1.0).abs() < 1e-5,
            "case {case}: {a:?} and {b:?}: {separation}, not {searched}"
        );
    }
}

#[test]
fn any_sizes_are_refused_or_give_a_solid_with_a_finite_mass() {
    let (rng, mut accepted) = (&mut Rng::with_seed(4), 0);
    let sizes = [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 1e300, 1e-4, 1e-4, 1.0, 1.0, 2.0, 1e5, 1e5];
    for case in 0..1500 {
        let [x, y, z, grown] = [(); 4].map(|()| rng.choice(sizes).unwrap());
        let plain = match case % 4 {
            0 => Shape::tapered_cylinder(2.0 * x, y, z),
            1 => Shape::tapered_capsule(2.0 * x + (y + z), y, z),
            2 => Shape::disc(y, x),
            _ => Shape::cuboid([x, y, z]),
        };
        plain.triangles(case % 9, |_| {});
        let made = [
            plain.check().map(|()| plain.clone()),
            plain.rounded(grown),
            plain.scaled([grown, 1.0, -1.0]),
            Shape::compound([plain.clone()]),
            Shape::wedge([x, y, z]).and_then(|wedge| wedge.rounded(grown)),
            plain.decomposed(Decomposition::default().excess(grown)),
        ];
        for shape in made.into_iter().flatten() {
            let mass = shape.mass_properties(1.0);
            let moments = mass.principal().0;
            let numbers =
                [mass.mass, moments.x, moments.y, moments.z, shape.thickness(), shape.reach(&Vector::zeros())];
            assert!(
                numbers.iter().all(|&number| number > 0.0 && number.is_finite()),
                "case {case}: {shape:?}: {numbers:?}"
            );
            let found = contacts(&Shape::cone(2.0, 1.0), &shape, &at(-mass.centre), 0.0);
            assert!(
                deepest(&found).is_some_and(|(gap, normal)| gap < 0.0 && (normal.norm() - 1.0).abs() < 1e-5),
                "case {case}: {shape:?}: {found:?}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 1000);
}
