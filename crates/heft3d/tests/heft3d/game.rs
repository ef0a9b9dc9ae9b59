//! A game's own state and commands, and two versions of their schema.

use crate::*;
use heft3d::Error;
use heft3d::replay::{FileError, Game, Payload, Player, Rollback, Rules, compare};
use heft3d::state::Record;
use serde::{Deserialize, Serialize};

/// Drops balls from a height in whole metres.
#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
struct First {
    dropped: u32,
}

impl Rules<World> for First {
    const NAME: &str = "drops";
    type Command = u8;
    type Error = Error;
    type Event = ();

    fn apply(&mut self, world: &mut World, &height: &u8) -> Result<(), Error> {
        world.add_body(ball(0.3, [0.0, height.into(), 0.0]))?;
        self.dropped += 1;
        Ok(())
    }
}

/// The next release keeps a list, and takes any height.
#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
struct Second {
    heights: Vec<Option<f64>>,
}

impl Rules<World> for Second {
    const NAME: &str = "drops";
    const VERSION: u32 = 2;
    type Command = f64;
    type Error = Error;
    type Event = ();

    fn apply(&mut self, world: &mut World, &height: &f64) -> Result<(), Error> {
        world.add_body(ball(0.3, [0.0, height, 0.0]))?;
        self.heights.push(Some(height));
        Ok(())
    }

    fn migrate(old: Payload<'_>) -> Result<Self, FileError> {
        Ok(Self { heights: vec![None; old.decode::<First>()?.dropped as usize] })
    }

    fn migrate_command(old: Payload<'_>) -> Result<f64, FileError> {
        old.decode::<u8>().map(f64::from)
    }
}

fn first_match() -> (Game<World, First>, Replay) {
    let (mut game, mut ring) = (Game::new(on_a_floor(), First::default()), Rollback::new(8).unwrap());
    let mut recorder = Recorder::start(&mut game, Vec::new(), &SaveOptions::default()).unwrap();
    ring.keep(&game);
    for height in 1..4 {
        game.send(99).unwrap();
        ring.rewind(&mut game, u64::from(height - 1) * 5).unwrap();
        game.send(height).unwrap();
        game.edit(|world| world.add_body(cube(0.5, [f64::from(height) * 2.0, 1.0, 0.0]))).unwrap();
        for _ in 0..5 {
            game.step().unwrap();
            ring.keep(&game);
            recorder.record(&mut game).unwrap();
        }
    }
    let replay = Replay::from_bytes(recorder.finish(&mut game).unwrap()).unwrap();
    (game, replay)
}

#[test]
fn a_games_own_state_is_rewound_digested_saved_and_replayed_with_the_world() {
    let (game, replay) = first_match();
    assert_eq!((game.rules().dropped, game.world().bodies().count(), replay.commands()), (3, 7, 6));
    let mut player = Player::<Game<World, First>>::new(&replay, &whole()).unwrap();
    assert!(player.verify().unwrap().passed() && player.world().digest() == game.digest());
    assert!(Save::of(&game).unwrap().load::<Game<World, First>>().unwrap().report.exact);

    let cheat = Game::new(reloaded(game.world()), First { dropped: 4 });
    assert_ne!(cheat.digest(), game.digest());
    assert_eq!(compare(&game, &cheat)[0].to_string(), "drops: state, dropped: 3 against 4");
}

#[test]
fn a_later_version_migrates_the_state_and_the_commands_and_an_earlier_one_refuses() {
    let (game, replay) = first_match();
    let migrated = Save::of(&game).unwrap().load::<Game<World, Second>>().unwrap();
    assert_eq!(
        (&migrated.world.rules().heights[..], migrated.world.world().digest()),
        (&[None; 3][..], game.world().digest())
    );
    assert!(migrated.report.other_revision);

    let mut player = Player::<Game<World, Second>>::new(&replay, &whole()).unwrap();
    let played = player.seek(14).unwrap();
    assert!(played.mismatch.is_none() && played.skipped.is_empty() && !player.is_exact());
    assert_eq!(player.world().rules().heights, [1.0, 2.0, 3.0].map(Some));

    let newer = Save::of(&migrated.world).unwrap().load::<Game<World, First>>();
    assert!(matches!(newer, Err(FileError::Newer { version: 2, newest: 1, .. })));
}

#[test]
fn a_plain_world_opens_a_games_save_only_partially() {
    let save = Save::of(&first_match().0).unwrap();
    assert!(matches!(save.load::<World>(), Err(FileError::Unsupported(name)) if name == "drops"));
    assert_eq!(save.load_with::<World>(&whole().partial(true)).unwrap().world.bodies().count(), 7);
}
