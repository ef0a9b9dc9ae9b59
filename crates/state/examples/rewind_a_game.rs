//! Declares a game's own state, and rewinds it.

use heft3d_state::{Arena, Checkpoint, Digest, EmptyCheckpoint, Record, State};

#[derive(Clone, Default, Record)]
#[model]
struct Monster {
    health: u32,
}

#[derive(Default, State)]
struct Game {
    #[model]
    monsters: Arena<Monster>,
    #[model]
    score: u32,
}

fn main() -> Result<(), EmptyCheckpoint> {
    let mut game = Game::default();
    let ogre = game.monsters.insert(Monster { health: 30 });
    let before = Checkpoint::of(&game);
    println!("before   {:016x}", game.digest());

    game.score += game.monsters.remove(ogre).health;
    println!("after    {:016x}", game.digest());

    before.restore(&mut game)?;
    println!("rewound  {:016x}", game.digest());
    Ok(())
}
