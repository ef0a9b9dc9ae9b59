//! The `heft3d` command: runs a scene, and reports, traces and draws it.

mod arguments;
mod failure;
mod output;
mod picture;
mod report;
mod run;
mod source;
mod terminal;

use arguments::{Arguments, Command};
use clap::Parser;
use failure::Failure;
use std::process::ExitCode;

/// The exit status for bad input.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse().map(|arguments| arguments.command) {
        Ok(Command::Scenes { json }) => report::print_scenes(json),
        Ok(Command::Run(options)) => run::run(&options),
        Err(usage) if usage.use_stderr() => Err(Failure::from(usage)),
        Err(help) => terminal::print(|out| write!(out, "{help}")),
    };
    outcome.map_or_else(
        |failure| {
            terminal::complain("error", &failure.to_string());
            ExitCode::from(REFUSED)
        },
        |()| ExitCode::SUCCESS,
    )
}
