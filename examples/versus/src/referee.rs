//! Starts two players, and holds what they saw against each other and against a third world.

use crate::Terms;
use crate::peer::Report;
use crate::pitch::Football;
use anyhow::{Context, Result, ensure};
use heft3d::replay::Save;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::{env, thread};

pub fn run(terms: &Terms) -> Result<()> {
    let [first, second] = play(terms)?;
    for (frame, (a, b)) in first.frames.iter().zip(&second.frames).enumerate() {
        ensure!(a == b, "the players part at frame {frame}: {a:?} against {b:?}");
    }
    println!("the players agree on {} confirmed frames", first.frames.len().min(second.frames.len()));
    for (player, tally) in [first.tally, second.tally].into_iter().enumerate() {
        println!(
            "player {player}: {} rollbacks, {} events, {} cancelled",
            tally.rollbacks, tally.heard, tally.cancelled
        );
    }

    let mut latecomer = Save::from_bytes(first.midway)?.load::<Football>()?.world;
    let joined = latecomer.steps();
    for frame in &second.frames[joined.try_into()?..] {
        latecomer.send(frame.inputs)?;
        latecomer.step()?;
        ensure!(latecomer.digest() == frame.digest, "the third world parts at step {}", latecomer.steps());
    }
    println!("a third world joined at frame {joined}, and agrees to frame {}", latecomer.steps());
    println!("score: {:?}", latecomer.rules().score);
    Ok(())
}

fn play(terms: &Terms) -> Result<[Report; 2]> {
    let [mut a, mut b] = [Player::start(0, terms)?, Player::start(1, terms)?];
    a.meet(&b.address)?;
    b.meet(&a.address)?;
    // A player whose report is not being read would stop answering the other.
    let (first, second) = thread::scope(|scope| {
        let first = scope.spawn(|| a.report());
        let second = b.report();
        (first.join().expect("reading does not panic"), second)
    });
    for mut player in [a, b] {
        // This closes its input.
        ensure!(player.process.wait()?.success(), "a player failed");
    }
    Ok([first?, second?])
}

struct Player {
    process: Child,
    output: BufReader<ChildStdout>,
    address: String,
}

impl Player {
    fn start(player: u8, terms: &Terms) -> Result<Self> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["peer", &player.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.args([format!("--frames={}", terms.frames), format!("--fps={}", terms.fps)]);
        terms.replays.iter().for_each(|folder| _ = command.arg("--replays").arg(folder));
        let mut process = command.spawn()?;
        let (mut output, mut address) = (BufReader::new(process.stdout.take().context("no pipe")?), String::new());
        output.read_line(&mut address)?;
        Ok(Self { process, output, address })
    }

    fn meet(&mut self, address: &str) -> Result<()> {
        Ok(self.process.stdin.as_mut().context("no pipe")?.write_all(address.as_bytes())?)
    }

    fn report(&mut self) -> Result<Report> {
        Ok(bincode::serde::decode_from_std_read(&mut self.output, bincode::config::standard())?)
    }
}
