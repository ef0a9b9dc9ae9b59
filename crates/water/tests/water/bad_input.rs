use crate::*;

#[test]
fn bad_input_is_refused_by_name_and_changes_nothing() {
    let mut world = WaterWorld::default();
    let [sea, grid, cup, gone] = [
        Sea::open().into(),
        Shallow::new([4, 3], 1.0).into(),
        WaterDesc::new(Vessel::cylinder(0.1, 0.04)),
        Sea::open().into(),
    ]
    .map(|desc| world.add_water(desc).unwrap());
    world.remove_water(gone).unwrap();
    let digest = world.digest();
    let refuses = |result: Result<(), Error>, words: &str| {
        let message = result.expect_err(words).to_string();
        assert!(message.contains(words), "{message}");
    };
    let mut short = Shallow::new([4, 3], 1.0);
    short.bed = vec![0.0; 11];
    let descs: [(WaterDesc, &str); 13] = [
        (Shallow::new([0, 3], 1.0).into(), "cells along a side"),
        (Shallow::new([16_000; 2], 1.0).bed(|_, _| 0.0).into(), "number of cells"),
        (Shallow::new([4, 3], f64::NAN).into(), "spacing"),
        (short.into(), "number of bed heights must be between 12 and 12, but is 11"),
        (Shallow::new([4, 3], 1.0).depths(|x, _| -x).into(), "cell (2, 0): depth"),
        (Shallow::new([4, 3], 1.0).roughness(-1.0).into(), "roughness"),
        (Shallow::new([4, 3], 1.0).edge(Side::LowZ, Edge::Inflow(-1.0)).into(), "inflow"),
        (Sea::pool([1.0, 0.0, 1.0]).into(), "pool size"),
        (Sea::open().wave(Wave::new(2.0, 7.0)).into(), "wave height must be between 0 and 1"),
        (Vessel::cylinder(0.1, 0.04).filled(1.1).into(), "vessel volume"),
        (WaterDesc::new(Sea::open()).liquid(Liquid::new(0.0, 1.0, 1.0)), "liquid density"),
        (WaterDesc::new(Sea::open()).liquid(Liquid::new(1e3, -1.0, 1.0)), "liquid viscosity"),
        (WaterDesc::new(Sea::open()).at([f64::INFINITY; 3]), "position"),
    ];
    descs.into_iter().for_each(|(desc, words)| refuses(world.add_water(desc).map(drop), words));
    let conduits = [
        (ConduitDesc::spring(gone, [0.0; 3], 1.0), "water"),
        (ConduitDesc::spring(grid, [9.0; 3], 1.0), "off the grid"),
        (ConduitDesc::drain(grid, [0.0; 3], -1.0), "rate"),
        (ConduitDesc::pipe(End::water(cup, [0.0; 3]), End::Outside, 1.0, 0.0), "pipe diameter"),
        (ConduitDesc::pipe(End::Outside, End::water(cup, [0.0; 3]), 1.0, 0.1), "must be a pump"),
    ];
    conduits.into_iter().for_each(|(desc, words)| refuses(world.add_conduit(desc).map(drop), words));
    refuses(world.water_mut(sea).unwrap().pour([0.0; 3], 0.0, 1.0), "is not for a sea");
    refuses(world.water_mut(cup).unwrap().set_current([1.0; 2]), "a current is not for a vessel");
    refuses(world.water_mut(cup).unwrap().set_temperature(-1.0), "kelvin");
    let mut edit = world.water_mut(grid).unwrap();
    refuses(edit.pour([3.0, 0.0, 0.0], 0.0, 1.0), "off the grid");
    refuses(edit.set_bed(Rectangle::new([3, 0], 2, [1.0; 2])), "no rectangle within 4 by 3");
    refuses(edit.set_walls(Rectangle::all([0; 2], [u32::MAX; 2], true)), "no rectangle");
    refuses(edit.set_depths(Rectangle::new([0; 2], 2, [1.0, f32::NAN])), "cell (1, 0)");
    refuses(edit.flood([0.0; 3], 1e9), "level");
    assert!(Liquid::of(&heft3d_materials::catalogue::STEEL).unwrap_err().to_string().contains("viscosity"));
    assert_eq!(world.digest(), digest);
}

#[test]
fn no_trough_is_below_a_pools_bottom_and_no_shift_puts_a_spout_out_of_range() {
    let mut world = WaterWorld::default();
    let pool = world.add_water(Sea::pool([20.0, 0.3, 20.0])).unwrap();
    let refused = world.water_mut(pool).unwrap().set_waves(vec![Wave::new(0.4, 10.0); 2]);
    assert!(refused.unwrap_err().to_string().contains("trough"));
    let spout = End::spout([heft3d_math::check::MAX_COORDINATE, 0.0, 0.0], [0.0, 1.0, 0.0]);
    world.add_conduit(ConduitDesc::new(End::Outside, spout, Passage::Pump(0.1))).unwrap();
    assert!(world.shift_origin([-1e3, 0.0, 0.0]).unwrap_err().to_string().contains("spout"));
}
