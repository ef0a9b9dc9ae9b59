//! Running cargo and other programs.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// The cargo of the prefix in which `.ci/run` installs what rustup lacks, if there is one.
pub fn spare_cargo() -> Option<Command> {
    let default = || Some(env::home_dir()?.join(".cache/heft3d/toolchain"));
    let bin = env::var_os("HEFT3D_TOOLCHAIN").map(PathBuf::from).or_else(default)?.join("bin");
    let mut cargo = Command::new(bin.join("cargo"));
    cargo.current_dir(root()).env("RUSTC", bin.join("rustc"));
    bin.join("cargo").exists().then_some(cargo)
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// What a command that must succeed prints. Its complaints go to the terminal.
pub fn output(command: &mut Command) -> Result<String> {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("cannot start `{line}`"))?;
    ensure!(output.status.success(), "`{line}` ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a cargo build, and gives the file that it made for the target of this name.
pub fn build(cargo: &mut Command, name: &str) -> Result<PathBuf> {
    let messages = output(cargo.arg("--message-format=json-render-diagnostics"))?;
    let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let artifact = messages.rfind(|it| it["reason"] == "compiler-artifact" && it["target"]["name"] == name);
    let file = artifact.and_then(|it| it["filenames"][0].as_str().map(PathBuf::from));
    file.with_context(|| format!("cargo did not build {name}"))
}
