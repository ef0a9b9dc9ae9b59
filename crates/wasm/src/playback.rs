use heft3d::replay::{FileError, LoadOptions, Played, Player, Replay, Report, Verification};
use heft3d::state::Position;
use heft3d::{Simulation, World};
use std::{fmt, mem};

type WorldPlayer<'a> = Player<'a, World>;

self_cell::self_cell! {
    struct Reel {
        owner: Replay,
        #[not_covariant]
        dependent: WorldPlayer,
    }
}

/// Plays a replay into a world of yours, forwards or by seeking. It is Rust's `Player`, with the replay inside it.
pub struct Playback {
    reel: Reel,
    options: LoadOptions,
    /// Where it left the world that it last played into. The player has no world of its own between seeks.
    left: Option<(Position, u64)>,
}

impl Playback {
    /// Checks the bytes of a `.h3r` file, and its first keyframe.
    pub fn new(bytes: Vec<u8>, options: LoadOptions) -> Result<Self, FileError> {
        let reel = Reel::try_new(Replay::from_bytes(bytes)?, |replay| Player::new(replay, &options))?;
        Ok(Self { reel, options, left: None })
    }

    /// What it plays.
    pub fn replay(&self) -> &Replay {
        self.reel.borrow_owner()
    }

    /// How far the world is the one that was recorded, and what has been lost so far.
    pub fn report(&self) -> Report {
        self.reel.with_dependent(|_, player| player.report().clone())
    }

    /// Makes `world` what it was at any step. That is quick for a step or so on from where it was left; otherwise it plays on from
    /// the last keyframe before. If it fails, the world is as it was.
    pub fn seek(&mut self, world: &mut World, step: u64) -> Result<Played, FileError> {
        let (first, last) = self.replay().steps().into_inner();
        if !(first..=last).contains(&step) {
            return Err(FileError::OutOfRange { step, first, last });
        }
        let (follows, options) = (self.left.take() == Some(place_of(world)), &self.options);
        let played = self.reel.with_dependent_mut(|replay, player| {
            if !follows {
                *player = Player::new(replay, options)?;
                let played = player.seek(step)?;
                player.world_mut().swap_stopwatch(world.swap_stopwatch(None));
                *world = mem::take(player.world_mut());
                return Ok(played);
            }
            let before = world.checkpoint();
            mem::swap(player.world_mut(), world);
            let played = player.seek(step);
            mem::swap(player.world_mut(), world);
            played.inspect_err(|_| _ = world.rewind(&before))
        })?;
        self.left = Some(place_of(world));
        Ok(played)
    }

    /// Plays it from the start to the end or the first mismatch, in a world of its own, and holds every digest against that.
    pub fn verify(&self) -> Result<Verification, FileError> {
        Player::<World>::new(self.replay(), &self.options)?.verify()
    }
}

/// It differs after any command, step, load or rewind that changes the world.
fn place_of(world: &mut World) -> (Position, u64) {
    (world.journal().end(), world.steps())
}

impl fmt::Debug for Playback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("steps", &self.replay().steps()).finish_non_exhaustive()
    }
}
