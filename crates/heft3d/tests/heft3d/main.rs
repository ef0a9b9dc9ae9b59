//! Rollback, saves and replays of the whole world.

mod cases;
mod damage;
mod destruction;
mod desync;
mod exercise;
mod fixtures;
mod fixtures_of_edits;
mod fixtures_of_joints;
mod fixtures_of_riders;
mod game;
mod heat;
mod liquids;
mod materials;
mod pairs;
mod partial_loads;
mod replays;
mod riders;
mod rollback;
mod saves;
mod softs;
mod softs_asleep;
mod softs_cosmetic;
mod waters;

use heft3d::replay::{LoadOptions, Recorder, Replay, Save, SaveOptions};
use heft3d::rigid::EventKind;
use heft3d::{BodyDesc, BodyId, Event, Shape, World};

fn on_a_floor() -> World {
    let mut world = World::default();
    world.add_body(BodyDesc::fixed().collider(Shape::plane())).unwrap();
    world
}

fn cube(side: f64, at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(Shape::cube(side))
}

fn ball(radius: f64, at: [f64; 3]) -> BodyDesc {
    BodyDesc::dynamic().at(at).collider(Shape::sphere(radius))
}

/// A flat square of this side, with two triangles to a cell.
fn flat_mesh(side: f64, [across, along]: [u32; 2]) -> Shape {
    let at = |i: u32, of: u32| side * (f64::from(i) / f64::from(of) - 0.5);
    let vertices: Vec<_> =
        (0..=along).flat_map(|z| (0..=across).map(move |x| [at(x, across), 0.0, at(z, along)])).collect();
    let (row, corners) = (across + 1, (0..along).flat_map(|z| (0..across).map(move |x| z * (across + 1) + x)));
    let triangles: Vec<_> = corners.flat_map(|i| [[i, i + row, i + 1], [i + 1, i + row, i + row + 1]]).collect();
    Shape::mesh(&vertices, &triangles).unwrap()
}

/// The digest after each step, up to `last`.
fn run_to(world: &mut World, last: u64) -> Vec<u64> {
    let mut digests = Vec::new();
    while world.steps() < last {
        world.step();
        digests.push(world.digest());
    }
    digests
}

fn named(world: &World, name: &str) -> BodyId {
    world.bodies().find(|body| body.name() == Some(name)).unwrap().id()
}

fn kinds(events: &[Event]) -> Vec<EventKind> {
    events.iter().filter_map(|event| if let Event::Rigid(event) = event { Some(event.kind) } else { None }).collect()
}

fn reloaded(world: &World) -> World {
    Save::from_bytes(Save::of(world).unwrap().bytes()).unwrap().load().unwrap().world
}

fn whole() -> LoadOptions {
    LoadOptions::default()
}

/// Records up to step `last`, with a keyframe every 20. `script` gives the inputs before each step.
fn record(world: &mut World, last: u64, mut script: impl FnMut(&mut World)) -> Replay {
    let mut recorder = Recorder::start(world, Vec::new(), &SaveOptions::default().keyframe_interval(20)).unwrap();
    while world.steps() < last {
        script(world);
        world.step();
        recorder.record(world).unwrap();
    }
    Replay::from_bytes(recorder.finish(world).unwrap()).unwrap()
}
