//! Seeded random commands to every subsystem, with rewinds and reloads, under a recorder.
//!
//! `cargo test -p heft3d-scenes --test scenes -- --ignored --nocapture` runs an hour of it. `HEFT3D_SEED` chooses another.

use crate::allocation::{is_alone, live_bytes};
use heft3d::catalogue::{COTTON, PINE, STEEL, STRAW};
use heft3d::coupling::{Air, Gusts, Liquid, Wind};
use heft3d::liquid::Region;
use heft3d::math::{Random, rotation_by};
use heft3d::particles::{Emitter, Flocking};
use heft3d::replay::{LoadOptions, Player, Recorder, Replay, Save, SaveOptions};
use heft3d::thermal::{HeatSettings, SourceDesc};
use heft3d::vehicle::Controls;
use heft3d::voxel::{Cell, Cells};
use heft3d::water::{Shallow, Vessel};
use heft3d::*;
use heft3d_scenes::internal::assortment;
use std::io::{Read, Seek};

const MINUTE: u64 = 3600;
/// Half the side of the yard, in metres.
const YARD: f64 = 6.0;
/// What goes this far from its middle is taken away, as a game would.
const ASTRAY: f64 = 40.0;

/// All that it does follows from the seed, the step and the world, so it does the same again after a rewind.
struct Monkey(Random);

type Trick = fn(&mut Monkey, &mut World) -> Option<Result<(), Error>>;

/// Adds by `$add` while there are fewer than `$most`, and otherwise removes one.
macro_rules! turn_over {
    ($monkey:ident, $world:ident, $all:expr, $most:literal, $remove:ident, $add:expr) => {{
        let all: Vec<_> = $all.map(|it| it.id()).collect();
        Some(if all.len() < $most {
            $add.map(drop).map_err(Error::from)
        } else {
            $world.$remove($monkey.pick(all)?).map_err(Error::from)
        })
    }};
}

/// Tries the calls on one of the things, if there is any.
macro_rules! on_one {
    ($monkey:ident, $all:expr, |$id:ident| $calls:expr) => {{
        let $id = $monkey.pick($all.map(|it| it.id()).collect())?;
        let mut calls = || -> Result<(), Error> { $calls.map(drop).map_err(Error::from) };
        Some(calls())
    }};
}

impl Monkey {
    fn pick<T>(&mut self, mut all: Vec<T>) -> Option<T> {
        (!all.is_empty()).then(|| all.swap_remove(self.0.below(all.len() as u64) as usize))
    }

    fn vector(&mut self, reach: f64) -> Vector {
        Vector::from_fn(|_, _| self.0.between(-reach, reach))
    }

    fn place(&mut self) -> Vector {
        let [x, _, z] = self.vector(YARD - 1.0).into();
        Vector::new(x, self.0.between(0.3, 3.0), z)
    }

    fn body(&mut self) -> BodyDesc {
        let shapes = assortment(self.0.between(0.3, 1.0)).unwrap();
        let collider =
            ColliderDesc::new(self.pick(shapes).unwrap()).material(self.pick(vec![&PINE, &STEEL, &STRAW]).unwrap());
        let body =
            BodyDesc::dynamic().at(self.place()).rotated(rotation_by(&self.vector(3.0))).bullet(self.0.below(8) == 0);
        body.linear_velocity(self.vector(6.0)).collider(collider.report_contacts(true))
    }

    fn joint(&mut self, world: &World) -> Option<JointDesc> {
        let [a, b] = [(); 2].map(|()| self.pick(loose(world).map(|it| it.id()).collect()));
        let ([from, to], axis) = ([a?, b?].map(|it| world.body(it).unwrap().position()), self.vector(1.0));
        let kinds = vec![
            JointDesc::ball(a, b, from.lerp(&to, 0.5)),
            JointDesc::hinge(a, b, from, axis).motor(2.0, 50.0),
            JointDesc::slider(a, b, from, axis).limits(-0.5, 0.5),
            JointDesc::weld(a, b, to),
            JointDesc::cable(None, b, to + Vector::y() * 2.0, to),
            JointDesc::spring(a, b, from, to, Spring::frequency(2.0, 0.3)),
        ];
        Some(self.pick(kinds)?.breaks_past(2e4, 2e4))
    }

    fn soft(&mut self) -> SoftDesc {
        let shapes = vec![
            SoftShape::sheet([1.5, 1.5], [6, 6]),
            SoftShape::line([0.0; 3], [2.0, 0.0, 0.0], 10),
            SoftShape::lattice([0.6; 3], [2; 3]),
        ];
        SoftDesc::new(self.pick(shapes).unwrap().unwrap()).at(self.place()).velocity(self.vector(2.0))
    }

    fn grid(&mut self) -> VoxelsDesc {
        let mut cells = Cells::default();
        cells.fill([0; 3], [5, 6, 1], Cell::SOLID).unwrap();
        VoxelsDesc::new(0.25, cells).at(self.place().component_mul(&Vector::new(1.0, 0.0, 1.0))).materials([&*PINE])
    }

    fn act(seed: u64, world: &mut World) -> Option<(usize, bool)> {
        let mut monkey = Self(Random::new(seed ^ world.steps().wrapping_mul(0x9e37_79b9_7f4a_7c15)));
        tidy(world);
        let trick = monkey.0.below(6 * TRICKS.len() as u64) as usize;
        let (act, before) = (TRICKS.get(trick)?, world.digest());
        let outcome = act(&mut monkey, world)?;
        assert!(outcome.is_ok() || world.digest() == before, "a refusal changed the world: {outcome:?}");
        Some((trick, outcome.is_ok()))
    }
}

/// The dynamic bodies that are nothing more.
fn loose(world: &World) -> impl Iterator<Item = rigid::BodyRef<'_>> {
    world.bodies().filter(|it| it.kind() == BodyKind::Dynamic && it.name().is_none()).filter(|it| {
        world.ragdoll_of(it.id()).is_none() && world.voxels_of(it.id()).is_none() && world.vehicle_of(it.id()).is_none()
    })
}

const TRICKS: &[Trick] = &[
    |it, world| turn_over!(it, world, loose(world), 16, remove_body, world.add_body(it.body())),
    |it, world| turn_over!(it, world, loose(world), 16, remove_body, world.add_body(it.body())),
    |it, world| {
        let own = world.joints().filter(|it| it.bodies()[1].and_then(|body| world.ragdoll_of(body)).is_none());
        turn_over!(it, world, own, 5, remove_joint, world.add_joint(it.joint(world)?))
    },
    |it, world| turn_over!(it, world, world.softs(), 3, remove_soft, world.add_soft(it.soft())),
    |it, world| turn_over!(it, world, world.all_voxels(), 3, remove_voxels, world.add_voxels(it.grid())),
    |it, world| {
        turn_over!(
            it,
            world,
            world.characters(),
            3,
            remove_character,
            world.add_character(CharacterDesc::default().at(it.place()))
        )
    },
    |it, world| {
        turn_over!(
            it,
            world,
            world.ragdolls(),
            2,
            remove_ragdoll,
            world.add_ragdoll(RagdollDesc::human(1.7, 70.0).at(it.place()))
        )
    },
    |it, world| {
        let chassis = BodyDesc::dynamic().at(it.place()).mass(400.0).collider(Shape::cuboid([1.0, 0.4, 2.0]));
        let car = |world: &mut World| -> Result<_, Error> {
            let chassis = world.add_body(chassis)?;
            world.add_vehicle(chassis, VehicleDesc::car(1.6, 1.2, 0.2))
        };
        turn_over!(it, world, world.vehicles().map(|it| it.chassis()), 2, remove_body, car(world))
    },
    |it, world| {
        let (corner, liquid) = (it.place(), LiquidDesc::new(Liquid::default(), 0.15));
        turn_over!(
            it,
            world,
            world.liquids(),
            2,
            remove_liquid,
            world.add_liquid(liquid.fill(Region::between(corner, corner.add_scalar(0.6))))
        )
    },
    |it, world| {
        let pond =
            WaterDesc::new(Shallow::new([10, 10], 0.5).depths(|_, _| 0.5)).at([it.0.between(-3.0, 3.0), 0.0, 3.0]);
        let waters = vec![pond, WaterDesc::new(Vessel::tank([1.0; 3]).filled(0.6)).at(it.place())];
        turn_over!(it, world, world.waters(), 3, remove_water, world.add_water(it.pick(waters)?))
    },
    |it, world| {
        let kinds = vec![
            ParticlesDesc::sparks(),
            ParticlesDesc::debris(),
            ParticlesDesc::flock(Flocking::default().goal([0.0, 3.0, 0.0])),
        ];
        turn_over!(it, world, world.all_particles(), 3, remove_particles, world.add_particles(it.pick(kinds)?))
    },
    |it, world| {
        on_one!(it, world.all_particles(), |id| world
            .particles_mut(id)?
            .burst(Emitter::new(it.place()).extent([1.0; 3]).lifetime(1.0, 4.0), 30))
    },
    |it, world| on_one!(it, world.waters(), |id| world.water_mut(id)?.pour([0.0, 1.0, 3.0], 0.5, 0.05)),
    |it, world| {
        on_one!(it, world.vehicles(), |id| world
            .vehicle_mut(id)?
            .set_controls(Controls::default().throttle(it.0.between(-1.0, 1.0)).steer(it.0.between(-1.0, 1.0))))
    },
    |it, world| on_one!(it, world.characters(), |id| world.character_mut(id)?.walk(it.vector(4.0))),
    |it, world| on_one!(it, world.characters(), |id| world.character_mut(id)?.jump(5.0)),
    |it, world| on_one!(it, world.ragdolls(), |id| world.ragdoll_mut(id)?.tense(1.0, 1.0)),
    |it, world| {
        on_one!(it, world.all_voxels(), |id| world.voxels_mut(id)?.clear_box([0, 2, 0], [it.0.below(8) as i32, 2, 1]))
    },
    |it, world| on_one!(it, world.softs(), |id| world.soft_mut(id)?.cut([it.0.below(10) as u32])),
    |it, world| on_one!(it, world.softs(), |id| world.heat_mut(id)?.make_of(&COTTON)),
    |it, world| {
        let soft = it.pick(world.softs().map(|it| it.id()).collect())?;
        let nearest = world
            .query()
            .kinds(&[BodyKind::Dynamic])
            .closest_point(world.soft(soft).ok()?.position(0).ok()?, 2.0)
            .ok()??;
        Some(world.add_attachment(AttachmentDesc::to_body(soft, 0, nearest.body).breaks_past(2e3)).map(drop))
    },
    |it, world| on_one!(it, world.bodies(), |id| world.heat_mut(id)?.ignite()),
    |it, world| on_one!(it, world.bodies(), |id| world.body_mut(id)?.apply_impulse(it.vector(300.0))),
    |it, world| on_one!(it, loose(world), |id| world.body_mut(id)?.set_pose(it.place())),
    |it, world| on_one!(it, loose(world), |id| world.body_mut(id)?.set_enabled(it.0.below(3) > 0)),
    |it, world| on_one!(it, world.bodies().filter(|it| it.kind() != BodyKind::Fixed), |id| world.remove_body(id)),
    |it, world| Some(world.add_source(SourceDesc::campfire().at(it.place()).lasting(10.0)).map(drop)),
    |it, world| Some(world.explode(Blast::new(it.place(), 2e3, 2.0).heat(1e6).carve(0.6).max_speed(8.0))),
    |it, world| Some(world.set_air(Air::default().wind(Wind::steady(it.vector(5.0)).gusts(Gusts::new(2.0, 3.0, 2.0))))),
    |it, world| Some(world.set_settings(world.settings().substeps(2 + it.0.below(4) as u32).sleep(it.0.below(4) > 0))),
];

fn tidy(world: &mut World) {
    let strays: Vec<_> = world.bodies().filter(|it| it.position().norm() > ASTRAY).map(|it| it.id()).collect();
    strays.into_iter().for_each(|body| _ = world.remove_body(body));
    let strays: Vec<_> = world.softs().filter(|it| it.centre_of_mass().norm() > ASTRAY).map(|it| it.id()).collect();
    strays.into_iter().for_each(|soft| world.remove_soft(soft).unwrap());
}

fn yard() -> World {
    let mut world = World::default();
    world.set_heat_settings(HeatSettings::default().speed(5.0)).unwrap();
    let wall = |(x, z): (f64, f64)| {
        ColliderDesc::new(Shape::cuboid([1.0 + 12.0 * z.abs(), 4.0, 1.0 + 12.0 * x.abs()])).at([
            x * (YARD + 0.5),
            2.0,
            z * (YARD + 0.5),
        ])
    };
    let walls = [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(wall);
    world.add_body(walls.into_iter().fold(BodyDesc::fixed().collider(Shape::plane()), BodyDesc::collider)).unwrap();
    world
}

fn assert_finite(world: &World) {
    let bodies = world.bodies().flat_map(|it| [it.position(), it.linear_velocity(), it.angular_velocity()]);
    let softs = world.softs().flat_map(|it| it.positions().chain(it.velocities()));
    let liquids = world.liquids().flat_map(|it| it.positions());
    let particles = world.all_particles().flat_map(|it| it.positions());
    let waters = world.waters().filter_map(|it| it.sample([0.0, 0.1, 3.0])).flat_map(|it| [it.surface, it.flow]);
    let heat = world.surface_patches().into_iter().map(|it| Vector::new(it.temperature, it.char_depth, it.fuel_left));
    let mut all = bodies.chain(softs).chain(liquids).chain(particles).chain(waters).chain(heat);
    assert!(all.all(|vector| vector.iter().all(|it| it.is_finite())), "at step {}", world.steps());
    // The engine sets aside what would have ceased to be finite.
    let is_set_aside = |event: &Event| match event {
        Event::Rigid(it) => matches!(it.kind, rigid::EventKind::SetAside(_)),
        Event::Soft(it) => it.kind == soft::EventKind::SetAside,
        _ => false,
    };
    assert_eq!(world.events().iter().find(|it| is_set_aside(it)), None);
}

/// Gives the most memory that was in use in each quarter of the run.
fn soak(steps: u64) -> [usize; 4] {
    let seed = std::env::var("HEFT3D_SEED").map_or(1, |seed| seed.parse().unwrap());
    let (mut world, mut peaks, mut done) = (yard(), [0; 4], vec![0; TRICKS.len()]);
    let mut recorder = Recorder::start(&mut world, tempfile::tempfile().unwrap(), &SaveOptions::default()).unwrap();
    let mut twin: Option<World> = None;
    for step in 0..steps {
        if step % 97 == 0 {
            let before = world.checkpoint();
            for _ in 0..8 {
                Monkey::act(!seed, &mut world);
                world.step();
                recorder.note(&mut world);
            }
            world.rewind(&before).unwrap();
        }
        // A load would end the recording, so the loaded world runs beside the recorded one for a while.
        if step % 601 == 0 {
            twin = Some(Save::from_bytes(Save::of(&world).unwrap().bytes()).unwrap().load().unwrap().world);
        }
        if let Some((trick, true)) = Monkey::act(seed, &mut world) {
            done[trick] += 1;
        }
        world.step();
        recorder.record(&mut world).unwrap();
        assert_finite(&world);
        assert_eq!(world.events().iter().find(|it| state::Event::step(*it) != world.steps()), None);
        twin.take_if(|_| step % 601 == 60);
        if let Some(twin) = &mut twin {
            Monkey::act(seed, twin);
            twin.step();
            assert!(twin.digest() == world.digest(), "at step {step}: {:#?}", replay::compare(twin, &world));
        }
        if step % (5 * MINUTE) == 0 {
            println!("step {step}: {} bytes, {:?}", live_bytes(), world.rigid().counts());
        }
        let peak = &mut peaks[(4 * step / steps) as usize];
        *peak = live_bytes().max(*peak);
    }
    assert!(!done.contains(&0), "some commands were never carried out: {done:?}");

    let (mut file, mut bytes) = (recorder.finish(&mut world).unwrap(), Vec::new());
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    let replay = Replay::from_bytes(bytes).unwrap();
    let verification = Player::<World>::new(&replay, &LoadOptions::default()).unwrap().verify().unwrap();
    assert!(verification.passed() && verification.played.digests > steps, "{verification:?}");
    println!("{} commands in {steps} steps; the most bytes in use in each quarter: {peaks:?}", replay.commands());
    peaks
}

#[test]
fn a_minute_of_random_commands_stays_finite_and_replays() {
    soak(MINUTE);
}

#[test]
#[ignore = "it takes many minutes"]
fn an_hour_of_random_commands_stays_finite_and_replays_in_flat_memory() {
    if is_alone("soak::an_hour") {
        let [_, second, third, fourth] = soak(60 * MINUTE);
        assert!(third.max(fourth) < second + second / 4);
    }
}
