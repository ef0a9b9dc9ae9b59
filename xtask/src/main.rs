//! The developers' tasks, run as `cargo xtask <task>`. docs/development.md describes them.
//!
//! This program does not link the engine: each task builds what it needs, in the way that it needs.

mod api;
mod ci;
mod digest;
mod floors;
mod package;
mod playground;
mod process;

use anyhow::Result;
use clap::{Args, Parser};
use process::{cargo, root};
use std::ffi::OsString;
use std::process::{Command, ExitCode};

#[derive(Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Run the tests and every check
    Ci(ci::Options),
    /// Compare the public API with its snapshot
    Api(api::Options),
    /// Check that every scene gives the same bits on every target
    Digest(digest::Options),
    /// Hold the engine to closed forms and outside files
    #[command(disable_help_flag = true)]
    Validate(Forwarded),
    /// Build the npm package
    Package(package::Options),
    /// Build the browser playground, and serve it on loopback
    Playground(playground::Options),
    /// Time heft3d beside its peers
    #[command(disable_help_flag = true)]
    Bench(Forwarded),
}

/// The options of a task that is a program of its own.
#[derive(Args)]
struct Forwarded {
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Ci(options) => ci::run(&options).map(|()| ExitCode::SUCCESS),
        Task::Api(options) => api::run(&options).map(|()| ExitCode::SUCCESS),
        Task::Digest(options) => digest::run(&options).map(|()| ExitCode::SUCCESS),
        Task::Validate(Forwarded { arguments }) => validator().and_then(|mut it| hand_over(it.args(arguments))),
        Task::Package(options) => package::run(&options).map(|()| ExitCode::SUCCESS),
        Task::Playground(options) => playground::run(&options).map(|()| ExitCode::SUCCESS),
        Task::Bench(Forwarded { arguments }) => hand_over(bench().args(arguments)),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::FAILURE
    })
}

fn hand_over(command: &mut Command) -> Result<ExitCode> {
    Ok(command.status()?.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

fn validator() -> Result<Command> {
    // Asked for through its test, it gets the features of `cargo test --workspace`, and so shares that build.
    let program = process::build(cargo().args(["build", "--workspace", "--test", "validate"]), "xtask-validate")?;
    Ok(Command::new(program))
}

/// heft3d is measured as users get it, whatever flags the shell has.
fn bench() -> Command {
    let mut cargo = cargo();
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo.args(["run", "--release", "--manifest-path"]).arg(root().join("benches/Cargo.toml")).arg("--");
    cargo
}
