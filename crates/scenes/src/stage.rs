//! What several scenes stand on.

use crate::Scene;
use heft3d::character::CharacterRef;
use heft3d::math::portable::{cos, sin};
use heft3d::rigid::Part;
use heft3d::vehicle::VehicleRef;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Material, Settings, Shape, SoftId, Vector, World};
use std::f64::consts::PI;

/// The benchmarks' world: g = 10, and no sleep.
pub fn benchmark_world() -> Result<World, Error> {
    World::new(Settings::default().gravity([0.0, -10.0, 0.0]).sleep(false))
}

/// The benchmarks' material.
pub fn grippy(shape: Shape) -> ColliderDesc {
    ColliderDesc::new(shape).friction(0.6)
}

/// A slab 200 m square, with its top at zero.
pub fn ground() -> BodyDesc {
    BodyDesc::fixed().named("ground").at([0.0, -1.0, 0.0]).collider(grippy(Shape::cuboid([200.0, 2.0, 200.0])))
}

/// A plane at zero.
pub fn floor() -> BodyDesc {
    BodyDesc::fixed().named("floor").collider(Shape::plane())
}

/// A fixed box between two corners.
pub fn block(low: [f64; 3], high: [f64; 3]) -> BodyDesc {
    let (low, high) = (Vector::from(low), Vector::from(high));
    BodyDesc::fixed().at((low + high) / 2.0).collider(Shape::cuboid(high - low))
}

pub fn of(material: &Material, shape: Shape) -> ColliderDesc {
    ColliderDesc::new(shape).material(material)
}

/// Two triangles for each cell along x and z, over vertices that go along x first.
pub fn grid_triangles([nx, nz]: [u32; 2]) -> Vec<[u32; 3]> {
    let (row, cells) = (nx + 1, lattice([nx, 1, nz]));
    cells.map(|[x, _, z]| z * row + x).flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]).collect()
}

/// A bumpy bowl of one-metre cells about the origin.
pub fn terrain(cells: u32) -> Result<BodyDesc, Error> {
    let coordinates = || (0..=cells).map(move |i| f64::from(i) - f64::from(cells) / 2.0);
    let height = |x: f64, z: f64| 0.5 * sin(x / 2.0) * cos(z / 2.0) + 0.01 * (x * x + z * z);
    let vertices: Vec<_> = coordinates().flat_map(|z| coordinates().map(move |x| [x, height(x, z), z])).collect();
    let mesh = Shape::mesh(&vertices, &grid_triangles([cells; 2]))?;
    Ok(BodyDesc::fixed().named("terrain").collider(grippy(mesh)))
}

/// The hull of points on a Fibonacci sphere.
pub fn rock(points: u32, radius: f64) -> Result<Shape, Error> {
    let golden_angle = PI * (3.0 - 5.0_f64.sqrt());
    let point = |i: u32| {
        let (y, angle) = (1.0 - f64::from(2 * i + 1) / f64::from(points), golden_angle * f64::from(i));
        let ring = (1.0 - y * y).sqrt();
        [radius * ring * cos(angle), radius * y, radius * ring * sin(angle)]
    };
    Ok(Shape::hull(&(0..points).map(point).collect::<Vec<_>>())?)
}

/// The bodies that have this name.
pub fn all_named(world: &World, name: &str) -> Vec<BodyId> {
    world.bodies().filter(|body| body.name() == Some(name)).map(|body| body.id()).collect()
}

/// The vehicles that no player has taken over.
pub fn scripted_vehicles(world: &World) -> impl Iterator<Item = VehicleRef<'_>> {
    world.vehicles().filter(|vehicle| vehicle.chassis().user_data() != Scene::PLAYER)
}

/// The characters likewise.
pub fn scripted_characters(world: &World) -> impl Iterator<Item = CharacterRef<'_>> {
    world.characters().filter(|walker| world.body(walker.body()).is_ok_and(|body| body.user_data() != Scene::PLAYER))
}

/// The first soft body that has this name.
pub fn soft_named(world: &World, name: &str) -> Option<SoftId> {
    world.softs().find(|soft| soft.name() == Some(name)).map(|soft| soft.id())
}

/// The `index`th of `count` places that are `spacing` apart and centred on zero.
pub fn centred(index: u32, count: u32, spacing: f64) -> f64 {
    (f64::from(index) - f64::from(count - 1) / 2.0) * spacing
}

/// Every cell of a box of this many.
pub fn lattice([nx, ny, nz]: [u32; 3]) -> impl Iterator<Item = [u32; 3]> {
    (0..ny).flat_map(move |y| (0..nz).flat_map(move |z| (0..nx).map(move |x| [x, y, z])))
}

/// One of every kind of shape that a dynamic body can have, each about `size` across.
pub fn assortment(size: f64) -> Result<Vec<Shape>, Error> {
    let half = 0.5 * size;
    let weight = |side: f64| Part::new(Shape::sphere(0.4 * half)).at([side * 0.6 * half, 0.0, 0.0]).density(3e3);
    let bar = Part::new(Shape::cuboid([size * 0.6, 0.3 * half, 0.3 * half]));
    Ok(vec![
        Shape::sphere(half),
        Shape::capsule(2.0 * half, 0.5 * half),
        Shape::cuboid([size, 0.6 * size, 0.8 * size]),
        Shape::cylinder(2.0 * half, 0.7 * half),
        Shape::cone(2.0 * half, half),
        Shape::disc(0.2 * size, half),
        Shape::tapered_cylinder(2.0 * half, half, 0.5 * half),
        Shape::tapered_capsule(1.8 * half, 0.5 * half, 0.3 * half),
        Shape::wedge([size, 0.6 * size, 0.8 * size])?,
        Shape::cube(0.6 * size).rounded(0.1 * size)?,
        Shape::cylinder(0.6 * half, 0.7 * half).rounded(0.2 * half)?,
        rock(14, half)?,
        Shape::compound([weight(-1.0), bar, weight(1.0)])?,
    ])
}
