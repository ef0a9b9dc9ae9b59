use crate::*;
use heft3d::math::Random;
use heft3d::replay::internal::{RawSection, rewrite, with_revision};
use heft3d::replay::{FileError, FileKind, Game, Rules, Summary};
use heft3d::rigid::RigidWorld;
use heft3d::state::Record;
use heft3d::{Executor, JointDesc, Simd};
use serde::{Deserialize, Serialize};

/// Two stacks of two cubes, asleep, one on a mesh and one on a slab.
fn two_stacks() -> (World, Shape) {
    let (mut world, mesh) = (World::default(), flat_mesh(4.0, [30, 30]));
    world.add_body(BodyDesc::fixed().named("terrain").collider(mesh.clone())).unwrap();
    world.add_body(BodyDesc::fixed().named("slab").at([9.0, -1.0, 0.0]).collider(Shape::cube(2.0))).unwrap();
    for (x, y) in [(0.0, 0.5), (0.0, 1.5), (9.0, 0.5), (9.0, 1.5)] {
        world.add_body(cube(1.0, [x, y, 0.0])).unwrap();
    }
    run_to(&mut world, 90);
    assert_eq!(world.rigid().counts().awake_bodies, 0);
    (world, mesh)
}

fn edited(save: &Save, mut edit: impl FnMut(&mut Vec<RawSection>)) -> Save {
    Save::from_bytes(rewrite(save.bytes(), &mut edit).unwrap()).unwrap()
}

#[test]
fn a_shape_that_many_bodies_share_is_stored_once() {
    let (mut world, mesh) = two_stacks();
    let before = Save::of(&world).unwrap().bytes().len();
    for shape in [mesh, flat_mesh(4.0, [30, 30])] {
        world.add_body(BodyDesc::fixed().at([0.0, -9.0, 0.0]).collider(shape)).unwrap();
    }
    assert!(before > 40_000 && Save::of(&world).unwrap().bytes().len() < before + 1000);
}

#[test]
fn a_hull_is_rebuilt_from_its_vertices_to_the_same_mass() {
    let mut random = Random::new(5);
    for count in (0..150).map(|round| 4 + round * 3) {
        let points: Vec<_> =
            (0..count).map(|_| random.direction().map(|x| (x * 6.0).round() + random.between(0.0, 2e-4))).collect();
        let (mut world, Ok(hull)) = (World::default(), Shape::hull(&points)) else { continue };
        world.add_body(BodyDesc::dynamic().collider(hull.clone())).unwrap();
        let loaded = reloaded(&world);
        let rebuilt = loaded.bodies().flat_map(|body| body.colliders()).next().unwrap().desc();
        assert_eq!((&rebuilt.shape, rebuilt.shape.mass_properties(1.0)), (&hull, hull.mass_properties(1.0)));
    }
}

#[test]
fn a_named_asset_comes_from_the_resolver_which_must_give_the_same_geometry() {
    let (world, mesh) = two_stacks();
    let save = Save::with(&world, &SaveOptions::default().name_asset("hill", &mesh)).unwrap();
    assert!(save.bytes().len() < 5000);
    assert!(save.load_with::<World>(&whole().resolver(move |_| Some(mesh.clone()))).unwrap().report.exact);
    assert_eq!(save.load::<World>().unwrap_err().to_string(), "the asset \"hill\" was not found");
    let changed = save.load_with::<World>(&whole().resolver(|_| Some(flat_mesh(4.001, [30, 30]))));
    assert!(matches!(changed, Err(FileError::ChangedAsset(name)) if name == "hill"));
}

#[test]
fn a_partial_load_loses_only_the_body_whose_asset_is_missing() {
    let (world, mesh) = two_stacks();
    let save = Save::with(&world, &SaveOptions::default().name_asset("hill", &mesh)).unwrap();
    for file in [save.bytes().to_vec(), with_revision(save.bytes(), 0).unwrap()] {
        let loaded = Save::from_bytes(file).unwrap().load_with::<World>(&whole().partial(true)).unwrap();
        assert_eq!(loaded.report.losses, ["body 0v1 \"terrain\" was left out: the asset \"hill\" was not found"]);
        let poses = |world: &World| world.bodies().map(|body| (body.id(), body.pose())).collect::<Vec<_>>();
        assert_eq!(poses(&loaded.world), poses(&world)[1..]);
        let mut world = loaded.world;
        run_to(&mut world, 150);
        assert_eq!(
            world.bodies().skip(1).map(|body| body.position().y > 0.0).collect::<Vec<_>>(),
            [false, false, true, true]
        );
    }
}

#[test]
fn a_subsystem_that_this_build_lacks_is_named_unless_the_load_is_partial() {
    let (world, _) = two_stacks();
    let cloth = RawSection { tag: "cloth".into(), version: 1, payload: vec![1, 2, 3] };
    let save = edited(&Save::of(&world).unwrap(), |sections| sections.insert(1, cloth.clone()));
    assert!(save.load::<World>().unwrap_err().to_string().starts_with("it holds \"cloth\", which the type"));
    let loaded = save.load_with::<World>(&whole().partial(true)).unwrap();
    assert!(loaded.world.digest() == world.digest() && loaded.report.losses.len() == 1 && !loaded.report.exact);
}

#[test]
fn a_section_from_a_later_release_is_refused_by_name() {
    let save = edited(&Save::of(&on_a_floor()).unwrap(), |sections| {
        sections.iter_mut().filter(|section| section.tag == "rigid").for_each(|section| section.version = 99);
    });
    assert!(matches!(save.load::<World>(), Err(FileError::Newer { part, version: 99, .. }) if part == "rigid"));
}

#[test]
fn sleepers_from_another_revision_stay_asleep_until_their_support_goes() {
    let save = Save::from_bytes(with_revision(Save::of(&two_stacks().0).unwrap().bytes(), 0).unwrap()).unwrap();
    for steps_first in [0, 30] {
        // A world that has not yet found its contacts must survive a save too.
        let mut world = reloaded(&save.load::<World>().unwrap().world);
        for _ in 0..steps_first {
            world.step();
            assert!(world.events().is_empty() && world.rigid().counts().awake_bodies == 0);
        }
        world.remove_body(named(&world, "slab")).unwrap();
        run_to(&mut world, 180);
        assert_eq!(world.bodies().skip(1).map(|body| body.is_asleep()).collect::<Vec<_>>(), [true, true, false, false]);
    }
}

#[test]
fn another_thread_saves_a_checkpoint_while_the_world_goes_on() {
    let (mut world, _) = two_stacks();
    let falling = world.add_body(ball(0.3, [0.2, 3.0, 0.0])).unwrap();
    world.add_joint(JointDesc::ball(None, falling, [1.0, 3.0, 0.0])).unwrap();
    let (checkpoint, expected) = (world.checkpoint(), Save::of(&world).unwrap());
    let writer = std::thread::spawn(move || Save::of_checkpoint(&checkpoint, &SaveOptions::default()).unwrap());
    run_to(&mut world, 200);
    assert!(writer.join().unwrap() == expected);
}

#[test]
fn a_file_replaces_the_old_one_whole_and_its_summary_is_read_from_its_start() {
    let (folder, (world, _)) = (tempfile::tempdir().unwrap(), two_stacks());
    let (path, save) =
        (folder.path().join("slot.h3s"), Save::with(&world, &SaveOptions::default().note("level", "Hügel")).unwrap());
    std::fs::write(&path, "old").unwrap();
    save.write(&path).unwrap();
    assert!(Save::read(&path).unwrap() == save);
    assert!(save.write(folder.path().join("absent/slot.h3s")).is_err() && save.write(folder.path()).is_err());
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);

    let (kind, summary) = Summary::read(&save.bytes()[..400]).unwrap();
    assert_eq!((kind, summary.step, summary.digest), (FileKind::Save, 90, world.digest()));
    assert_eq!((summary.counts["bodies"], &*summary.notes["level"]), (6, "Hügel"));
}

#[test]
fn loading_into_a_world_keeps_its_threads_and_lanes() {
    let (mut world, scalar) = (on_a_floor(), "scalar".parse::<Simd>().unwrap());
    world.set_executor(Executor::new(2).unwrap());
    world.set_simd(scalar);
    Save::of(&two_stacks().0).unwrap().load_into(&mut world, &whole()).unwrap();
    assert_eq!((world.threads(), world.simd().name(), world.bodies().count()), (2, "scalar", 6));
}

#[test]
fn a_save_moves_between_the_facade_and_the_rigid_crate_alone() {
    let (world, _) = two_stacks();
    let alone = Save::of(&world).unwrap().load::<RigidWorld>().unwrap();
    assert!(alone.report.exact && Save::of(&alone.world).unwrap() == Save::of(&world).unwrap());
}

#[test]
fn a_bad_asset_that_many_bodies_share_is_refused_at_the_cost_of_one() {
    let (mut world, mesh) = (World::default(), flat_mesh(4.0, [100, 100]));
    for level in 0..500 {
        world.add_body(BodyDesc::fixed().at([0.0, f64::from(level), 0.0]).collider(mesh.clone())).unwrap();
    }
    let named = |name: &str| Save::with(&world, &SaveOptions::default().name_asset(name, &mesh));
    let wild_index = edited(&Save::of(&world).unwrap(), |sections| {
        *sections[1].payload.iter_mut().nth_back(8).unwrap() = 0xff;
    });
    let endless_name = edited(&named("").unwrap(), |sections| {
        *sections[1].payload.iter_mut().nth_back(5).unwrap() = 4;
        sections[1].payload.extend([b'x'; 4 << 16]);
    });
    let costs = [wild_index, endless_name].map(|save| {
        let asked = allocation_counter::measure(|| assert!(save.load::<World>().is_err())).bytes_total;
        asked / save.bytes().len() as u64
    });
    assert!(costs.iter().all(|&times_its_size| times_its_size < 100), "{costs:?}");
    assert!(named(&"x".repeat(1024)).is_ok() && matches!(named(&"x".repeat(1025)), Err(FileError::Unwritable { .. })));
}

#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
struct Terse {
    #[serde(skip_serializing_if = "Option::is_none")]
    bonus: Option<u32>,
}

impl Rules<World> for Terse {
    const NAME: &str = "terse";
    type Command = Self;
    type Error = heft3d::Error;
    type Event = ();

    fn apply(&mut self, _: &mut World, _: &Self) -> Result<(), heft3d::Error> {
        Ok(())
    }
}

#[test]
fn a_state_or_a_command_that_could_never_be_read_back_is_not_written() {
    let game = |bonus| Game::new(World::default(), Terse { bonus });
    assert!(matches!(Save::of(&game(None)), Err(FileError::Unwritable { part, .. }) if part == "terse"));
    let mut game = game(Some(1));
    let recorder = Recorder::start(&mut game, Vec::new(), &SaveOptions::default()).unwrap();
    game.send(Terse::default()).unwrap();
    assert!(matches!(recorder.finish(&mut game), Err(FileError::Unwritable { .. })));
}
