//! One player's process.
//!
//! It writes its address to standard output and reads the other's from standard input. After the match it writes a
//! [`Report`], and answers the other player until its input is closed.

use crate::Terms;
use crate::client::{Client, Frame, Tally, Versus, WINDOW};
use crate::socket::BadLine;
use anyhow::{Result, bail};
use ggrs::{GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder};
use heft3d::replay::{Recorder, Save, SaveOptions};
use serde::{Deserialize, Serialize};
use std::fs::File;
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

#[derive(Serialize, Deserialize)]
pub struct Report {
    /// All confirmed.
    pub frames: Vec<Frame>,
    /// The bytes of a save of the middle frame.
    pub midway: Vec<u8>,
    pub tally: Tally,
}

pub fn run(player: usize, terms: &Terms) -> Result<()> {
    let frame = Duration::from_secs(1) / terms.fps.get();
    let socket = BadLine::open(frame, player as u64)?;
    println!("{}", socket.address()?);
    let mut other = String::new();
    io::stdin().read_line(&mut other)?;
    let mut session = SessionBuilder::<Versus>::new()
        .with_fps(terms.fps.get().try_into()?)?
        .with_max_prediction_window(WINDOW)
        .with_disconnect_timeout(Duration::from_secs(20))
        .add_player(PlayerType::Local, player)?
        .add_player(PlayerType::Remote(other.trim().parse()?), 1 - player)?
        .start_p2p_session(socket)?;

    let report = play(&mut session, player, terms, frame)?;
    bincode::serde::encode_into_std_write(report, &mut io::stdout(), bincode::config::standard())?;
    io::stdout().flush()?;

    let dismissal = thread::spawn(|| io::stdin().lines().count());
    while !dismissal.is_finished() {
        idle(&mut session, frame);
    }
    Ok(())
}

fn play(session: &mut P2PSession<Versus>, player: usize, terms: &Terms, frame: Duration) -> Result<Report> {
    let (mut client, mut midway, frames) = (Client::new()?, Vec::new(), u64::from(terms.frames));
    let file: Box<dyn Write> = match &terms.replays {
        Some(folder) => Box::new(File::create(folder.join(format!("player-{player}.h3r")))?),
        None => Box::new(io::sink()),
    };
    let mut recorder = Recorder::start(&mut client.game, file, &SaveOptions::default())?;

    while recorder.confirmed() < frames {
        idle(session, if session.frames_ahead() > 0 { frame * 11 / 10 } else { frame });
        if session.events().any(|event| matches!(event, GgrsEvent::Disconnected { .. })) {
            bail!("the other player has gone");
        }
        session.add_local_input(player, client.bot(player)?)?;
        match session.advance_frame() {
            Err(GgrsError::NotSynchronized | GgrsError::PredictionThreshold) => continue,
            requests => client.serve(requests?, |game| recorder.note(game))?,
        }

        // ggrs names the last frame whose inputs are known, and the world is one step on from that.
        let confirmed = u64::try_from(session.confirmed_frame() + 1)?.min(client.game.steps()).min(frames);
        recorder.confirm(&mut client.game, confirmed)?;
        if midway.is_empty() && confirmed >= frames / 2 {
            midway = Save::of_checkpoint(client.ring.checkpoint(frames / 2)?, &SaveOptions::default())?.bytes().into();
        }
    }
    client.ring.rewind(&mut client.game, frames)?;
    recorder.finish(&mut client.game)?;
    client.frames.truncate(frames.try_into()?);
    Ok(Report { frames: client.frames, midway, tally: client.tally })
}

fn idle(session: &mut P2PSession<Versus>, time: Duration) {
    let end = Instant::now() + time;
    while Instant::now() < end {
        session.poll_remote_clients();
        thread::sleep(time / 4);
    }
}
