//! The `heft3d` command: runs, draws, saves and records scenes, and checks and compares the files.

mod arguments;
mod diff;
mod export;
mod failure;
mod imported;
mod materials;
mod output;
mod picture;
mod replay;
mod report;
mod run;
mod scenes;
mod source;
mod stored;
mod terminal;

use arguments::{Arguments, Command, ReplayCommand};
use clap::Parser;
use failure::Failure;
use std::process::ExitCode;

/// The exit status where a check found a difference.
const DIFFERENT: u8 = 1;
/// The exit status for bad input.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    match carry_out() {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::from(DIFFERENT),
        Err(failure) => {
            terminal::complain("error", &failure.to_string());
            ExitCode::from(REFUSED)
        }
    }
}

/// Gives false if the command looked for a difference and found one.
fn carry_out() -> Result<bool, Failure> {
    match Arguments::try_parse().map(|arguments| arguments.command) {
        Ok(Command::Scenes { json }) => scenes::list(json)?,
        Ok(Command::Run(options)) => run::run(&options)?,
        Ok(Command::Replay(ReplayCommand::Verify { file })) => return replay::verify(&file),
        Ok(Command::Replay(ReplayCommand::Info { file, json })) => replay::info(&file, json)?,
        Ok(Command::Diff { a, b, json }) => return diff::diff([&a, &b], json),
        Ok(Command::Materials(options)) => materials::materials(&options)?,
        Err(usage) if usage.use_stderr() => return Err(usage.into()),
        Err(help) => terminal::print(|out| write!(out, "{help}"))?,
    }
    Ok(true)
}
