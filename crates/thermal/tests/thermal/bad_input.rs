use crate::*;
use heft3d_materials::{Family, MaterialDesc, Property};
use heft3d_math::Random;

#[test]
fn a_refusal_names_its_cause_and_changes_nothing() {
    let mut world = world();
    let [stone, ground, gone] =
        [Shape::cube(0.1), Shape::plane(), Shape::cube(1.0)].map(|shape| add(&mut world, &GRANITE, shape, [0.0; 3]));
    world.remove_solid(gone).unwrap();
    let (digest, vague) = (
        world.digest(),
        Material::new(MaterialDesc::new("vague", Family::Other).with(Property::Density, 1.0)).unwrap(),
    );
    let refusals = [
        (world.heat_mut(stone).unwrap().set_temperature(-5.0), "temperature in kelvin"),
        (world.heat_mut(stone).unwrap().hold_temperature(f64::NAN), "temperature in kelvin"),
        (world.heat_mut(stone).unwrap().add_heat(-1e7), "under 0 K"),
        (world.heat_mut(stone).unwrap().add_heat_at(1.0, [f64::INFINITY; 3]), "point"),
        (world.heat_mut(stone).unwrap().add_water(-1.0), "mass of water"),
        (world.heat_mut(stone).unwrap().ignite(), "does not burn"),
        (world.heat_mut(stone).unwrap().make_of(&PINE), "described with"),
        (world.heat_mut(ground).unwrap().set_temperature(400.0), "no convex part"),
        (world.heat_mut(gone).map(drop), "there is no"),
        (world.heat_mut((stone, 1)).map(drop), "there is no"),
        (world.add_solid(SolidDesc::new(Shape::cube(1.0), &vague)).map(drop), "specific_heat"),
        (world.add_solid(SolidDesc::new(Shape::sphere(-1.0), &PINE)).map(drop), "radius"),
        (world.add_source(SourceDesc::burner(-1.0, 0.1)).map(drop), "power"),
        (world.add_source(SourceDesc::beam(1.0, 1.0, [0.0; 3])).map(drop), "length of a beam"),
        (world.set_heat_settings(HeatSettings::default().speed(1e4)), "speed"),
        (world.move_solid(gone, [0.0; 3]), "solid"),
        (world.heat_flux_at([f64::NAN; 3]).map(drop), "point"),
    ];
    for (refusal, cause) in refusals {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not name {cause:?}");
    }
    assert_eq!(world.digest(), digest);
}

/// Every solid and liquid of the catalogue, at sizes from a grain to a house, in a heap that is heated, soaked and lit.
#[test]
fn no_surface_ends_hotter_or_colder_than_anything_could_make_it() {
    let all: Vec<_> =
        Catalogue::default().iter().filter(|it| it.desc().phase != heft3d_materials::Phase::Gas).collect();
    for (seed, materials) in (0..).zip(all.chunks(4)) {
        let (mut world, mut random) = (world(), Random::new(seed));
        let mut pick = |from: &[f64]| from[random.below(from.len() as u64) as usize];
        let scale = pick(&[2e-3, 0.05, 0.5, 10.0]);
        world.set_heat_settings(HeatSettings::default().speed(pick(&[0.1, 1.0, 20.0]))).unwrap();
        for material in materials {
            let size = Vector::from_fn(|_, _| scale * pick(&[0.1, 1.0, 3.0]));
            let shape = [Shape::cuboid(size), Shape::cylinder(2.0 * size.x, size.y), Shape::sphere(size.x)]
                [pick(&[0.0, 1.0, 2.0]) as usize]
                .clone();
            let solid = add(&mut world, material, shape, [0; 3].map(|_| scale * pick(&[-1.0, 0.0, 0.55])));
            let mut heat = world.heat_mut(solid).unwrap();
            heat.set_temperature(pick(&[200.0, AIR, 2000.0])).and(heat.add_water(pick(&[0.0, 100.0]))).unwrap();
            heat.ignite_at([scale; 3]).unwrap_or_default();
        }
        let boiling = materials.iter().filter_map(|it| it.get(Property::BoilingPoint));
        let coldest = boiling.chain([200.0]).min_by(f64::total_cmp).unwrap();
        for _ in 0..8 {
            run(&mut world, 1.0);
            let stray =
                world.surface_patches().into_iter().find(|patch| !(coldest - 5.0..2100.0).contains(&patch.temperature));
            assert!(stray.is_none(), "{materials:?} at {scale} m: {stray:?}");
            assert!(world.fires().iter().all(|fire| fire.tip.norm().is_finite()));
        }
    }
}
