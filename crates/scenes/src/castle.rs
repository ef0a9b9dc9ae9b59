//! Voxels under fire.

use crate::stage::{all_named, floor};
use crate::{Scene, Size};
use heft3d::math::Random;
use heft3d::particles::Emitter;
use heft3d::voxel::{Cell, Cells};
use heft3d::{Blast, BodyDesc, BodyId, Error, ParticlesDesc, Shape, Vector, VoxelsDesc, VoxelsId, World};

pub const CASTLE: Scene = Scene {
    name: "castle",
    about: "Shells carve a castle of voxels, whose towers break off and fall among sparks and rubble",
    steps: [600, 70],
    build: castle,
    step: bombard,
};

const CELL: f64 = 0.25;
const SHELL_RADIUS: f64 = 0.15;
/// The steps between shots, and the seconds that each is in the air.
const RELOAD: u64 = 24;
const FLIGHT: f64 = 0.35;

fn tower(cells: &mut Cells, [x, z]: [i32; 2], height: i32) -> Result<(), Error> {
    cells.fill([x - 5, 0, z - 5], [x + 4, height, z + 4], Cell::SOLID)?;
    cells.fill([x - 6, height - 3, z - 6], [x + 5, height + 2, z + 5], Cell::SOLID)?;
    cells.fill([x - 3, 0, z - 3], [x + 2, height - 2, z + 2], Cell::EMPTY)?;
    cells.fill([x - 5, height + 1, z - 5], [x + 4, height + 2, z + 4], Cell::EMPTY)?;
    for gap in [-4, 2] {
        cells.fill([x + gap, height + 2, z - 6], [x + gap + 1, height + 2, z + 5], Cell::EMPTY)?;
        cells.fill([x - 6, height + 2, z + gap], [x + 5, height + 2, z + gap + 1], Cell::EMPTY)?;
    }
    Ok(())
}

fn castle(size: Size) -> Result<World, Error> {
    let (mut world, mut cells, half) = (World::default(), Cells::default(), 22);
    world.add_body(floor())?;
    for side in size.pick(&[-half, half][..], &[half]).iter().copied() {
        cells.fill([-half, 0, side - 1], [half, 15, side + 1], Cell::SOLID)?;
        cells.fill([side - 1, 0, -half], [side + 1, 15, half], Cell::SOLID)?;
        for along in (-half..half).step_by(4) {
            cells.fill([along, 16, side + side.signum()], [along + 1, 17, side + side.signum()], Cell::SOLID)?;
            cells.fill([side + side.signum(), 16, along], [side + side.signum(), 17, along + 1], Cell::SOLID)?;
        }
        [-half, half].into_iter().try_for_each(|x| tower(&mut cells, [x, side], 34))?;
    }
    cells.fill([-4, 0, half - 1], [3, 9, half + 1], Cell::EMPTY)?;
    cells.fill([-3, 10, half - 1], [2, 10, half + 1], Cell::EMPTY)?;
    world.add_voxels(VoxelsDesc::new(CELL, cells).density(2.3e3).friction(0.7).least_fragment(3).named("castle"))?;
    world.add_particles(ParticlesDesc::debris().named("rubble"))?;
    world.add_particles(ParticlesDesc::sparks().named("sparks"))?;
    Ok(world)
}

/// The gunners work round the top of the wall at the near tower, and then at the other.
fn aim(shot: u64) -> Vector {
    let (tower, mut random) = (if shot < 11 { 5.5 } else { -5.5 }, Random::new(shot));
    Vector::new(tower + [0.8, -0.8, 0.0][shot as usize % 3], 5.3 + random.between(-0.2, 0.2), 5.5)
}

fn burst(world: &mut World, shell: BodyId) -> Result<(), Error> {
    let at = world.body(shell)?.position();
    world.remove_body(shell)?;
    world.explode(Blast::tnt(at, 16.0).map_err(heft3d::rigid::Error::from)?.max_speed(4.0))?;
    let sets: Vec<_> = world.all_particles().map(|set| set.id()).collect();
    let cloud = Emitter::new(at).extent([1.0; 3]).velocity([0.0, 1.0, 2.0]);
    let (chips, sparks) = (cloud.scatter(5.0).radius(0.05, 0.12), cloud.scatter(14.0).radius(0.02, 0.03));
    for (set, (emitter, count)) in sets.into_iter().zip([(chips, 80), (sparks.lifetime(0.4, 1.2), 400)]) {
        world.particles_mut(set)?.burst(emitter, count)?;
    }
    Ok(())
}

fn bombard(world: &mut World) -> Result<(), Error> {
    let (shot, is_due) = (world.steps() / RELOAD, world.steps().is_multiple_of(RELOAD));
    if is_due && shot < 22 {
        let from = Vector::new(aim(shot).x + 2.0, 1.0, 18.0);
        let velocity = (aim(shot) - from) / FLIGHT - world.settings().gravity * (0.5 * FLIGHT);
        let shell = BodyDesc::dynamic().named("shell").at(from).linear_velocity(velocity).bullet(true).mass(40.0);
        world.add_body(shell.collider(Shape::sphere(SHELL_RADIUS)))?;
    }
    for shell in all_named(world, "shell") {
        let (at, others) = (world.body(shell)?.position(), [shell]);
        if world.query().excluding(&others).closest_point(at, 3.0 * SHELL_RADIUS)?.is_some() {
            burst(world, shell)?;
        }
    }
    world.step();
    Ok(())
}

/// Solid ground of so many chunks along x and z, and four deep, with cells of 10 cm. Its top is at zero.
pub fn quarry([x, z]: [i32; 2]) -> Result<(World, VoxelsId), Error> {
    let (mut world, mut cells) = (World::default(), Cells::default());
    cells.fill([0; 3], [16 * x - 1, 63, 16 * z - 1], Cell::SOLID)?;
    let ground = world.add_voxels(VoxelsDesc::new(0.1, cells).at([0.0, -6.4, 0.0]))?;
    world.step();
    Ok((world, ground))
}
