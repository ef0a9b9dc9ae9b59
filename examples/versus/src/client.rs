//! Answers ggrs's requests.

use crate::pitch::{Football, Input, kick_off};
use anyhow::Result;
use ggrs::{Config, GgrsRequest, PredictRepeatLast};
use heft3d::replay::Rollback;
use serde::{Deserialize, Serialize};
use std::net::SocketAddr;

/// The most frames that ggrs goes back.
pub const WINDOW: usize = 8;

#[derive(Debug)]
pub struct Versus;

impl Config for Versus {
    type Input = Input;
    type InputPredictor = PredictRepeatLast;
    /// The checkpoints stay in the client's ring, which reuses their memory.
    type State = ();
    type Address = SocketAddr;
}

/// A frame's inputs, and the digest after it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub inputs: [Input; 2],
    pub digest: u64,
}

/// What rollback has done.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub rollbacks: u32,
    /// Events that a game would have played a sound for.
    pub heard: usize,
    /// Those of them that did not happen after all.
    pub cancelled: usize,
}

pub struct Client {
    pub game: Football,
    pub ring: Rollback<Football>,
    /// Every frame that leads to the present, predicted or not.
    pub frames: Vec<Frame>,
    pub tally: Tally,
}

impl Client {
    pub fn new() -> Result<Self> {
        // The frame before the window is the last that is sure to be confirmed, and one more is about to be taken.
        let (game, mut ring) = (kick_off()?, Rollback::new(WINDOW as u32 + 2)?);
        ring.keep(&game);
        Ok(Self { game, ring, frames: Vec::new(), tally: Tally::default() })
    }

    pub fn bot(&self, player: usize) -> Result<Input> {
        Ok(self.game.rules().bot(self.game.world(), player)?)
    }

    /// `stepped` sees the game after each step, those that are run again too.
    pub fn serve(&mut self, requests: Vec<GgrsRequest<Versus>>, mut stepped: impl FnMut(&mut Football)) -> Result<()> {
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(()), Some(self.game.digest().into()))
                }
                GgrsRequest::LoadGameState { frame, .. } => {
                    self.ring.rewind(&mut self.game, frame.try_into()?)?;
                    self.frames.truncate(frame.try_into()?);
                    self.tally.rollbacks += 1;
                }
                GgrsRequest::AdvanceFrame { inputs } => {
                    let inputs = [inputs[0].0, inputs[1].0];
                    self.game.send(inputs)?;
                    self.game.step()?;
                    self.ring.keep(&self.game);
                    self.frames.push(Frame { inputs, digest: self.game.digest() });
                    stepped(&mut self.game);
                }
            }
        }
        let news = self.ring.news();
        self.tally.heard += news.new.len();
        self.tally.cancelled += news.cancelled.len();
        Ok(())
    }
}
