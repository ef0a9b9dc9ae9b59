//! Things that burn.

use crate::stage::{centred, floor, grid_triangles, of, rock};
use crate::{Scene, Size, unscripted};
use heft3d::catalogue::{BRICK, COTTON, GASOLINE, GRANITE, OAK, PINE, ROPE, SOIL, STEEL, STRAW};
use heft3d::coupling::{Air, Wind};
use heft3d::math::portable::{cos, sin};
use heft3d::math::rotation_about;
use heft3d::soft::{Anchor, Cord};
use heft3d::thermal::{HeatSettings, SourceDesc};
use heft3d::water::Vessel;
use heft3d::{
    AttachmentDesc, BodyDesc, Error, JointDesc, Material, Shape, SoftDesc, SoftShape, Vector, WaterDesc, World,
};
use std::f64::consts::FRAC_PI_2;

pub const VILLAGE_FIRE: Scene = Scene {
    name: "village-fire",
    about: "Hot stones set four thatched huts alight, among fifty crates, barrels and bales; heat runs ten times as fast",
    steps: [1200, 90],
    build: |size| village(1, size, true),
    step: unscripted,
};

pub const BONFIRE: Scene = Scene {
    name: "bonfire",
    about: "Logs burn through a rope, a torch lights a banner, a pool burns under a roof, a prop gives way and a hot ball is quenched",
    steps: [300, 120],
    build: bonfire,
    step: unscripted,
};

/// The height of the land, which is level in the village.
fn land(x: f64, z: f64) -> f64 {
    let squared = (x * x + z * z) / 400.0;
    (1.5 + sin(x / 5.0) * cos(z / 4.0)) * squared * squared * squared / (1.0 + squared * squared * squared)
}

/// So many villages in a row, each on 32,000 triangles of its own. Unless they are lit, their stones are cold.
pub fn village(count: u32, size: Size, is_lit: bool) -> Result<World, Error> {
    let (mut world, cells) = (World::default(), size.pick(127, 12_u32));
    world.set_air(Air::default().wind(Wind::steady([2.5, 0.0, 0.5])))?;
    world.set_heat_settings(HeatSettings::default().speed(10.0))?;
    let along = || (0..=cells).map(|index| centred(index, cells + 1, 80.0 / f64::from(cells)));
    let vertices: Vec<_> = along().flat_map(|z| along().map(move |x| [x, land(x, z), z])).collect();
    let triangles = grid_triangles([cells; 2]);
    let (ground, stone) = (of(&SOIL, Shape::mesh(&vertices, &triangles)?), rock(16, 0.16)?);
    let thatch = Material::named("thatch").map_err(heft3d::thermal::Error::from)?;
    for origin in (0..count).map(|index| Vector::x() * centred(index, count, 80.0)) {
        world.add_body(BodyDesc::fixed().named("land").at(origin).collider(ground.clone()))?;
        for index in 0..size.pick(4, 1) {
            let at = origin + Vector::new(centred(index % 2, 2, 6.5), 0.0, centred(index / 2, 2, 7.0));
            world.add_body(hut(&thatch).at(at))?;
            // One stone is thrown at the roof, and one lands on a bale by the wall.
            world.add_body(
                BodyDesc::dynamic()
                    .at(at + Vector::new(-1.9, 0.25, 0.0))
                    .collider(of(&STRAW, Shape::cuboid([0.6, 0.45, 1.0]))),
            )?;
            for place in [[-1.9, 0.7, 0.0], [-0.8, 3.0, 0.3]] {
                let thrown = world.add_body(
                    BodyDesc::dynamic()
                        .named("stone")
                        .at(at + Vector::from(place))
                        .collider(of(&GRANITE, stone.clone())),
                )?;
                is_lit.then(|| world.heat_mut(thrown)?.set_temperature(1100.0).map_err(Error::from)).transpose()?;
            }
        }
        for index in 0..size.pick(46, 4) {
            let goods = match index % 4 {
                0 => of(&STRAW, Shape::cuboid([0.6, 0.5, 0.8])),
                1 => of(&OAK, Shape::cylinder(0.5, 0.22)).density(200.0),
                _ => of(&PINE, Shape::cube(0.5)).density(100.0),
            };
            let (row, place) = (index % 23, f64::from(index / 23));
            let at = if row < 13 {
                [centred(row, 13, 0.85), 0.0, 0.4]
            } else {
                [0.9 * place - 0.45, 0.0, centred(row - 13, 10, 1.1) + 1.1 * centred(row / 18, 2, 2.0)]
            };
            let height = 0.3 + if row < 13 { 0.52 * place } else { 0.0 };
            world.add_body(BodyDesc::dynamic().at(origin + Vector::from(at) + Vector::y() * height).collider(goods))?;
        }
    }
    Ok(world)
}

/// Three metres square, of boards, with a doorway.
fn hut(thatch: &Material) -> BodyDesc {
    let walls = [
        ([0.04, 2.0, 3.0], [-1.5, 0.0]),
        ([0.04, 2.0, 3.0], [1.5, 0.0]),
        ([2.96, 2.0, 0.04], [0.0, -1.48]),
        ([2.0, 2.0, 0.04], [-0.48, 1.48]),
    ];
    let walls = walls.map(|(size, [x, z])| of(&PINE, Shape::cuboid(size)).at([x, 1.0, z]));
    let slope = |side: f64| {
        of(thatch, Shape::cuboid([2.0, 0.15, 3.5]))
            .at([0.92 * side, 2.3, 0.0])
            .rotated(rotation_about(Vector::z(), -0.35 * side))
    };
    walls.into_iter().chain([-1.0, 1.0].map(slope)).fold(BodyDesc::fixed().named("hut"), BodyDesc::collider)
}

fn bonfire(size: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.set_heat_settings(HeatSettings::default().speed(size.pick(10.0, 20.0)).interval(0.05))?;
    world.add_body(floor())?;

    for index in 0..size.pick(8, 3) {
        let (layer, side) = (index / 2, centred(index % 2, 2, 0.24));
        let (axis, [x, z]) = if layer % 2 == 0 { (Vector::x(), [side, 0.0]) } else { (Vector::z(), [0.0, side]) };
        let log =
            BodyDesc::dynamic().at([x, 0.04 + 0.08 * f64::from(layer), z]).rotated(rotation_about(axis, FRAC_PI_2));
        world.add_body(log.collider(of(&PINE, Shape::cuboid([0.08, 0.6, 0.08]))))?;
    }
    world.add_source(SourceDesc::campfire().at([0.0, 0.01, 0.0]).lasting(90.0))?;
    let line = SoftShape::line([-0.9, 0.75, 0.0], [1.1, 0.75, 0.0], size.pick(24, 8))?;
    let rope = world.add_soft(SoftDesc::new(line).made_of(Cord::default().density(0.008)).radius(0.004).pin([0]))?;
    world.heat_mut(rope)?.make_of(&ROPE)?;
    let sign = world.add_body(
        BodyDesc::dynamic()
            .at([1.05, 0.4, 0.0])
            .rotated(rotation_about(Vector::z(), -0.2))
            .mass(0.5)
            .collider(of(&STEEL, Shape::cuboid([0.02, 0.8, 0.3]))),
    )?;
    world.add_joint(JointDesc::hinge(sign, None, [0.97, 0.02, 0.0], [0.0, 0.0, 1.0]))?;
    world.add_attachment(AttachmentDesc::new(rope, size.pick(24, 8), Anchor::Body(sign.into())))?;

    let cells = size.pick(20, 5);
    let banner = SoftDesc::new(SoftShape::sheet([0.9, 1.2], [cells; 2])?)
        .at([-1.7, 1.1, -0.6])
        .rotated(rotation_about(Vector::x(), FRAC_PI_2));
    let banner = world.add_soft(banner.pin_where(|at| at.z < -0.59))?;
    world.heat_mut(banner)?.make_of(&COTTON)?;
    let torch =
        world.add_body(BodyDesc::fixed().at([-2.15, 0.2, -0.6]).collider(of(&OAK, Shape::cylinder(0.4, 0.025))))?;
    world.heat_mut(torch)?.carry(SourceDesc::torch().at([0.0, 0.2, 0.0]))?;

    world.add_body(BodyDesc::fixed().at([2.2, 0.02, -0.8]).collider(of(&GASOLINE, Shape::disc(0.04, 0.2))))?;
    world.add_body(
        BodyDesc::fixed()
            .collider(of(&BRICK, Shape::cuboid([1.4, 0.06, 1.4])).at([2.2, 0.8, -0.8]))
            .collider(of(&BRICK, Shape::cuboid([1.4, 0.8, 0.06])).at([2.2, 0.4, -1.47])),
    )?;
    world.add_source(SourceDesc::flame(25e3, 0.04).at([2.2, 0.05, -0.8]).lasting(3.0))?;

    let prop = world
        .add_body(BodyDesc::dynamic().at([-1.2, 0.6, 1.0]).collider(of(&STRAW, Shape::cuboid([0.4, 0.08, 0.2]))))?;
    world.add_joint(JointDesc::weld(prop, None, [-1.4, 0.6, 1.0]))?;
    world.heat_mut(prop)?.ignite_at([-1.0, 0.6, 1.1])?;

    let ball = world.add_body(BodyDesc::dynamic().at([1.4, 0.6, 1.0]).collider(of(&STEEL, Shape::sphere(0.08))))?;
    world.heat_mut(ball)?.set_temperature(1300.0)?;
    world.add_water(WaterDesc::new(Vessel::tank([0.5, 0.3, 0.5]).filled(0.7)).at([1.4, 0.15, 1.0]))?;
    Ok(world)
}
