use crate::*;
use heft3d::replay::internal::{rewrite, with_revision};
use heft3d::replay::{FileError, Game, Player, Rollback, Rules};
use heft3d::state::{Entry, JournalError, Record};
use heft3d::{Command, Simulation, rigid};
use serde::{Deserialize, Serialize};
use std::io::{self, Write};

/// Drops a ball every ten steps, and kicks the newest in between.
fn script(world: &mut World) {
    let newest = world.bodies().last().unwrap().id();
    match world.steps() % 10 {
        0 => drop(world.add_body(ball(0.3, [0.0, 2.0, 0.0]).mass(1.0)).unwrap()),
        5 => world.body_mut(newest).unwrap().apply_impulse([1.0, 0.0, 0.5]).unwrap(),
        _ => {}
    }
}

#[test]
fn a_replay_cut_at_any_byte_opens_up_to_its_last_whole_record() {
    let mut world = on_a_floor();
    run_to(&mut world, 7);
    let (replay, mut reached) = (record(&mut world, 45, script), Vec::new());
    for len in (0..replay.bytes().len()).step_by(29) {
        match Replay::from_bytes(&replay.bytes()[..len]) {
            Err(fault) => assert!(matches!(fault, FileError::Truncated(_)) && reached.is_empty(), "{len}: {fault}"),
            Ok(cut) => {
                assert!(!cut.is_finished() && Player::<World>::new(&cut, &whole()).unwrap().verify().unwrap().passed());
                reached.push(*cut.steps().end());
            }
        }
    }
    reached.dedup();
    assert_eq!(reached, (7..=45).collect::<Vec<_>>());
}

#[test]
fn damage_in_the_middle_is_refused_but_what_comes_before_it_can_be_salvaged() {
    let mut bytes = record(&mut on_a_floor(), 60, script).bytes().to_vec();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 4;
    assert!(matches!(Replay::from_bytes(&*bytes), Err(FileError::Checksum(_))));
    let (replay, damage) = Replay::salvage(bytes).unwrap();
    assert!(damage.is_some() && (20..60).contains(replay.steps().end()));
}

#[test]
fn predicted_steps_never_reach_the_writer_and_confirmed_ones_cannot_be_undone() {
    let (mut world, mut ring) = (on_a_floor(), Rollback::new(30).unwrap());
    let mut recorder = Recorder::start(&mut world, Vec::new(), &SaveOptions::default()).unwrap();
    for _ in 0..25 {
        script(&mut world);
        world.step();
        ring.keep(&world);
        recorder.note(&mut world);
    }
    recorder.confirm(&mut world, 12).unwrap();
    ring.rewind(&mut world, 8).unwrap();
    run_to(&mut world, 25);
    assert!(matches!(recorder.confirm(&mut world, 20), Err(FileError::Jumped(12))));
    let replay = Replay::from_bytes(recorder.stop(&mut world)).unwrap();
    assert!(!world.journal().is_recording());
    assert_eq!((replay.steps(), replay.commands()), (0..=12, 3));
}

struct Full<'a>(&'a mut Vec<u8>, usize);

impl Write for Full<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let room = (self.1 - self.0.len()).min(bytes.len());
        if room == 0 { Err(io::ErrorKind::StorageFull.into()) } else { self.0.write(&bytes[..room]) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_full_disk_ends_the_recording_at_a_step_that_still_plays() {
    let (mut world, mut file) = (on_a_floor(), Vec::new());
    let mut recorder = Recorder::start(&mut world, Full(&mut file, 4000), &SaveOptions::default()).unwrap();
    let mut play = || {
        script(&mut world);
        world.step();
        recorder.record(&mut world).err()
    };
    assert!(matches!((0..99).find_map(|_| play()), Some(FileError::Io(_))));
    let Some(FileError::Stopped(last)) = play() else { panic!("it went on") };
    world.step();
    assert_eq!(allocation_counter::measure(|| recorder.note(&mut world)).count_total, 0, "it hoards no more notes");
    drop(recorder);
    assert_eq!(Replay::from_bytes(file).unwrap().steps(), 0..=last);
    assert!(!world.journal().is_recording());
}

#[test]
fn a_replay_of_another_revision_skips_what_no_longer_applies_and_is_set_right_at_each_keyframe() {
    let mut world = on_a_floor();
    let (replay, mut lost) = (record(&mut world, 50, script), false);
    // Taking the commands out of one frame stands for a solver under which things went differently.
    let parted = rewrite(&with_revision(replay.bytes(), 0).unwrap(), &mut |sections| {
        for frame in sections.iter_mut().filter(|it| it.tag == "frame" && it.payload.starts_with(&11_u64.to_le_bytes()))
        {
            frame.payload = [11_u64, 0, 0].map(u64::to_le_bytes).concat();
            lost = true;
        }
    });
    let old = Replay::from_bytes(parted.unwrap()).unwrap();
    let mut player = Player::<World>::new(&old, &whole()).unwrap();
    assert!(lost && !player.is_exact() && player.report().other_revision);
    let played = player.seek(19).unwrap();
    assert_eq!((played.skipped.len(), played.skipped[0].step, played.mismatch), (1, 15, None));
    assert!(played.skipped[0].cause.contains("body 2v1 does not exist"));
    assert_eq!(player.world().bodies().count(), 2);
    player.advance().unwrap();
    assert_eq!(player.world().bodies().count(), 3);
    assert!(!player.verify().unwrap().passed());
    assert!(player.world().bodies().map(|body| body.state()).eq(world.bodies().map(|body| body.state())));
}

#[test]
fn seeking_outside_a_replay_is_refused() {
    let replay = record(&mut on_a_floor(), 5, script);
    let mut player = Player::<World>::new(&replay, &whole()).unwrap();
    assert_eq!(player.seek(6).unwrap_err().to_string(), "step 6 is outside the replay, which runs from 0 to 5");
}

#[test]
fn a_journal_with_one_bad_entry_changes_nothing() {
    let mut world = on_a_floor();
    let (before, add) =
        (world.digest(), |radius| Command::Rigid(rigid::Command::AddBody(ball(radius, [0.0, 1.0, 0.0]))));
    let refused = world.apply_journal([Entry::new(0, add(0.5)), Entry::new(9, add(0.5)), Entry::new(12, add(-1.0))]);
    assert!(matches!(refused, Err(JournalError::Refused { index: 2, step: 12, .. })));
    let late = world.apply_journal([Entry::new(9, add(0.5)), Entry::new(3, add(0.5))]);
    assert!(matches!(late, Err(JournalError::Late { index: 1, .. })));
    assert_eq!(world.digest(), before);
}

/// Drops two balls, and does not check the second's radius before it has dropped the first.
#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
struct Careless {
    dropped: u32,
}

impl Rules<World> for Careless {
    const NAME: &str = "careless";
    type Command = [f64; 2];
    type Error = heft3d::Error;
    type Event = ();

    fn apply(&mut self, world: &mut World, radii: &[f64; 2]) -> Result<(), heft3d::Error> {
        for &radius in radii {
            world.add_body(ball(radius, [0.0, f64::from(self.dropped + 1), 0.0]))?;
            self.dropped += 1;
        }
        Ok(())
    }
}

#[test]
fn a_games_command_that_fails_halfway_fails_alike_in_its_replay() {
    let mut game = Game::new(on_a_floor(), Careless::default());
    let mut recorder = Recorder::start(&mut game, Vec::new(), &SaveOptions::default()).unwrap();
    for radii in [[-1.0, 0.3], [0.3, -1.0]] {
        assert!(game.send(radii).is_err());
        game.step().unwrap();
        recorder.record(&mut game).unwrap();
    }
    let replay = Replay::from_bytes(recorder.finish(&mut game).unwrap()).unwrap();
    let played = Player::<Game<World, Careless>>::new(&replay, &whole()).unwrap().verify().unwrap().played;
    assert_eq!((played.mismatch, played.skipped.iter().map(|it| it.step).collect()), (None, vec![1]));
}

#[test]
fn a_replay_that_lacks_an_asset_is_set_right_at_the_next_keyframe() {
    let (mut world, hill) = (on_a_floor(), flat_mesh(4.0, [2, 2]));
    world.add_body(BodyDesc::fixed().at([9.0, 1.0, 0.0]).collider(hill.clone())).unwrap();
    let options = SaveOptions::default().name_asset("hill", &hill);
    let mut recorder = Recorder::start(&mut world, Vec::new(), &options).unwrap();
    for _ in 0..30 {
        script(&mut world);
        world.step();
        recorder.record(&mut world).unwrap();
    }
    let replay = Replay::from_bytes(recorder.finish(&mut world).unwrap()).unwrap();
    assert!(matches!(Player::<World>::new(&replay, &whole()), Err(FileError::MissingAsset(_))));
    let mut player = Player::<World>::new(&replay, &whole().partial(true)).unwrap();
    let verification = player.verify().unwrap();
    assert_eq!((verification.passed(), verification.report.losses.len()), (false, 1));
    let balls = |world: &World| {
        let moving = world.bodies().filter(|body| body.position().x < 8.0);
        moving.map(|body| (body.id(), body.state())).collect::<Vec<_>>()
    };
    assert_eq!(balls(player.world()), balls(&world));
}
