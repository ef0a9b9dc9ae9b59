//! A two-player game with rollback, on heft3d and ggrs. The README says what each file shows.

mod client;
mod peer;
mod pitch;
mod referee;
mod socket;

use anyhow::Result;
use clap::{Args, Parser, value_parser};
use client::{Client, Versus, WINDOW};
use ggrs::SessionBuilder;
use std::num::NonZeroU32;
use std::path::PathBuf;

#[derive(Parser)]
#[command(about)]
enum Mode {
    /// Roll back eight frames on every frame, and compare the digests
    SyncTest {
        /// Frames to play
        #[arg(long, default_value_t = 3000)]
        frames: u32,
    },
    /// Play between two processes on a bad line, and have a third world join
    Match(Terms),
    #[command(hide = true)]
    Peer {
        #[arg(value_parser = value_parser!(u8).range(..2))]
        player: u8,
        #[command(flatten)]
        terms: Terms,
    },
}

#[derive(Args)]
struct Terms {
    /// Frames to play
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u32).range(1..))]
    frames: u32,
    /// Frames in a second of real time
    #[arg(long, default_value = "60")]
    fps: NonZeroU32,
    /// A folder for each player's replay
    #[arg(long)]
    replays: Option<PathBuf>,
}

fn main() -> Result<()> {
    match Mode::parse() {
        Mode::SyncTest { frames } => sync_test(frames),
        Mode::Match(terms) => referee::run(&terms),
        Mode::Peer { player, terms } => peer::run(player.into(), &terms),
    }
}

fn sync_test(frames: u32) -> Result<()> {
    let builder = SessionBuilder::<Versus>::new().with_max_prediction_window(WINDOW + 1).with_check_distance(WINDOW);
    let (mut session, mut client) = (builder.start_synctest_session()?, Client::new()?);
    for _ in 0..frames {
        for player in 0..2 {
            session.add_local_input(player, client.bot(player)?)?;
        }
        client.serve(session.advance_frame()?, |_| {})?;
    }
    let Client { tally, game, .. } = client;
    println!("{} rollbacks of {WINDOW} frames, {} events, {} cancelled", tally.rollbacks, tally.heard, tally.cancelled);
    println!("score: {:?}", game.rules().score);
    Ok(())
}
