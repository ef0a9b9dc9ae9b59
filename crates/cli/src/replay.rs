//! `heft3d replay`.

use crate::failure::Failure;
use crate::stored::{self, Stored};
use crate::terminal::{self, printable};
use heft3d::replay::{LoadOptions, Mismatch, Player, Skipped, Summary, Verification};
use heft3d::{SIMULATION_REVISION, World};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;

/// Gives whether every digest matched.
pub fn verify(path: &Path) -> Result<bool, Failure> {
    let replay = stored::read_replay(path)?;
    let verification = Player::<World>::new(&replay, &LoadOptions::default()).and_then(|mut player| player.verify());
    let verification = verification.map_err(Failure::reading(path))?;
    let (Verification { played, report, .. }, (first, last)) = (&verification, replay.steps().into_inner());
    let revision = replay.summary().revision;
    terminal::print(|out| {
        for Skipped { step, cause, .. } in &played.skipped {
            writeln!(out, "step {step}: a command was skipped: {}", printable(cause))?;
        }
        match &played.mismatch {
            Some(Mismatch { step, subsystem, .. }) => {
                writeln!(out, "step {step} is the first that differs, in {}", printable(subsystem))
            }
            None if report.other_revision => writeln!(
                out,
                "steps {first} to {last} play, but their bits are not promised: simulation revision {revision} recorded them, and this is {SIMULATION_REVISION}"
            ),
            None => writeln!(out, "steps {first} to {last} play, and all {} digests match", played.digests),
        }
    })?;
    Ok(verification.passed())
}

#[derive(Serialize)]
struct Info<'a> {
    kind: String,
    release: &'a str,
    revision: u32,
    bytes: usize,
    first_step: u64,
    last_step: u64,
    steps: u64,
    /// At the first step, as the counts are.
    digest: String,
    counts: &'a BTreeMap<String, u64>,
    notes: &'a BTreeMap<String, String>,
    commands: u64,
    keyframes: Vec<u64>,
    finished: bool,
}

pub fn info(path: &Path, json: bool) -> Result<(), Failure> {
    let stored = Stored::read(path)?;
    let info = match &stored {
        Stored::Save(save) => Info::of(&stored, save.summary(), save.bytes()),
        Stored::Replay(replay) => Info {
            last_step: *replay.steps().end(),
            steps: replay.steps().end() - replay.steps().start(),
            commands: replay.commands(),
            keyframes: replay.keyframes().collect(),
            finished: replay.is_finished(),
            ..Info::of(&stored, replay.summary(), replay.bytes())
        },
    };
    terminal::print(|out| {
        if json {
            return terminal::json_line(out, &info);
        }
        let Info { kind, release, revision, bytes, first_step, last_step, digest, commands, .. } = &info;
        writeln!(out, "kind      {kind}, {bytes} bytes")?;
        writeln!(out, "made by   heft3d {}, simulation revision {revision}", printable(release))?;
        match stored {
            Stored::Save(_) => writeln!(out, "step      {first_step}")?,
            Stored::Replay(_) => {
                writeln!(
                    out,
                    "steps     {first_step} to {last_step}\ncommands  {commands}\nkeyframes {}",
                    info.keyframes.len()
                )?;
            }
        }
        writeln!(out, "digest    {digest} at step {first_step}")?;
        info.counts.iter().try_for_each(|(things, count)| writeln!(out, "{:9} {count}", printable(things)))?;
        info.notes.iter().try_for_each(|(key, text)| writeln!(out, "{:9} {}", printable(key), printable(text)))
    })
}

impl<'a> Info<'a> {
    fn of(stored: &Stored, summary: &'a Summary, bytes: &[u8]) -> Self {
        Self {
            kind: stored.kind().to_string(),
            release: &summary.release,
            revision: summary.revision,
            bytes: bytes.len(),
            first_step: summary.step,
            last_step: summary.step,
            steps: 0,
            digest: format!("{:016x}", summary.digest),
            counts: &summary.counts,
            notes: &summary.notes,
            commands: 0,
            keyframes: Vec::new(),
            finished: true,
        }
    }
}
