//! Running cargo and other programs.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const WASM32: &str = "wasm32-unknown-unknown";
pub const SIMD128: &str = "-Ctarget-feature=+simd128";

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

/// The usual cargo if it has the target's standard library, or else the spare one.
pub fn cross_cargo(triple: &str) -> Result<Command> {
    let has_target = |rustc: &Path| {
        let folder = output(Command::new(rustc).args(["--print", "target-libdir", "--target", triple]));
        folder.is_ok_and(|folder| Path::new(folder.trim_end()).exists())
    };
    let spare = || spare_cargo().filter(|cargo| has_target(&Path::new(cargo.get_program()).with_file_name("rustc")));
    let found = has_target(Path::new("rustc")).then(cargo).or_else(spare);
    found.with_context(|| format!("no standard library is installed for it (rustup target add {triple})"))
}

/// npm in a folder of the repository, whose locked dependencies it installs first if they are missing or have changed.
pub fn npm(folder: &str) -> Result<Command> {
    let folder = root().join(folder);
    let npm = || {
        let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
        npm.current_dir(&folder).args(["--no-audit", "--no-fund", "--no-update-notifier"]);
        npm
    };
    let changed = |file: &str| folder.join(file).metadata().and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        run(npm().arg("ci")).context("this needs Node.js 20.19 or later, with npm")?;
    }
    Ok(npm())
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

/// Runs a cargo build, and gives the program or the module of this name that it made.
pub fn build(cargo: &mut Command, name: &str) -> Result<PathBuf> {
    let messages = output(cargo.arg("--message-format=json-render-diagnostics"))?;
    let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let is_product = |it: &Value| it["executable"].is_string() || it["target"]["crate_types"][0] == "cdylib";
    let artifact = messages.rfind(|it| it["target"]["name"] == name && is_product(it));
    let file = artifact.and_then(|it| it["filenames"][0].as_str().map(PathBuf::from));
    file.with_context(|| format!("cargo did not build {name}"))
}
