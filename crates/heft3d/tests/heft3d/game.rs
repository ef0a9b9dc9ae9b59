//! A game's own state and commands, and two versions of their schema.

use crate::*;
use heft3d::Error;
use heft3d::math::{Random, Vector, fixed_point::Fixed};
use heft3d::replay::{FileError, Game, GameError, GameEvent, Payload, Player, Rollback, Rules, compare};
use heft3d::state::Record;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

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

/// Reports each step, fails in the second, and goes too far in the third.
#[derive(Clone, Default, Record, Serialize, Deserialize)]
#[model]
struct Wayward {
    kept: (Random, Fixed, Vector, BTreeMap<i8, BodyId>),
}

impl Rules<World> for Wayward {
    const NAME: &str = "wayward";
    type Command = ();
    type Error = Error;
    type Event = u64;

    fn apply(&mut self, _: &mut World, (): &()) -> Result<(), Error> {
        self.kept.3.insert(self.kept.0.below(100) as i8, BodyId::default());
        self.kept.1 += Fixed::PI;
        Ok(())
    }

    fn step(&mut self, world: &mut World, events: &mut Vec<u64>) -> Result<(), Error> {
        events.push(world.steps());
        match world.steps() {
            1 => world.remove_body(BodyId::default())?,
            2 => (0..2).for_each(|_| world.step()),
            _ => {}
        }
        Ok(())
    }
}

#[test]
fn a_game_takes_one_step_whatever_its_rules_do_or_says_that_it_has_not() {
    let (mut game, mut ring) = (Game::new(World::default(), Wayward::default()), Rollback::new(4).unwrap());
    let mut recorder = Recorder::start(&mut game, Vec::new(), &SaveOptions::default()).unwrap();
    ring.keep(&game);
    game.send(()).unwrap();
    game.step().unwrap();
    ring.keep(&game);
    assert_eq!(ring.news().new, [GameEvent::Rules { step: 1, event: 0 }]);
    assert!(matches!(game.step(), Err(GameError::Rules(_))) && game.steps() == 2);
    recorder.record(&mut game).unwrap();
    assert_eq!(Save::of(&game).unwrap().load::<Game<World, Wayward>>().unwrap().world.digest(), game.digest());

    assert_eq!(game.step(), Err(GameError::Steps(2, 4)));
    assert!(matches!(recorder.record(&mut game), Err(FileError::Jumped(2))));
    ring.rewind(&mut game, 0).unwrap();
    assert!(game.events().is_empty() && game.rules().kept.3.is_empty());
}

#[test]
fn a_game_opens_a_plain_worlds_save_only_partially() {
    let save = Save::of(&on_a_floor()).unwrap();
    assert!(matches!(save.load::<Game<World, First>>(), Err(FileError::MissingRules(name)) if name == "drops"));
    assert_eq!(save.load_with::<Game<World, First>>(&whole().partial(true)).unwrap().report.losses.len(), 1);
}
