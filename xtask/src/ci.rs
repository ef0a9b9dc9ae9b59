//! Every check that a change must pass, the quick ones first. A failure does not hide the checks after it.

use crate::process::{self, cargo, root, spare_cargo};
use crate::{api, digest, floors, package, playground};
use anyhow::{Result, ensure};
use clap::Args;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

#[derive(Args)]
pub struct Options {
    /// Leave out these checks
    #[arg(long, value_delimiter = ',', value_parser = names())]
    skip: Vec<String>,
    /// Run only these checks
    #[arg(long, value_delimiter = ',', value_parser = names())]
    only: Vec<String>,
}

type Check = fn() -> Result<()>;

const CHECKS: &[(&str, Check)] = &[
    ("format", || run_cargo("fmt --all --check")),
    ("format-benches", || process::run(cargo().current_dir(root().join("benches")).args(BENCHES_FORMAT.split(' ')))),
    ("floors", floors::check),
    ("deny", deny),
    ("test", || run_cargo("test --workspace")),
    ("test-features", || run_cargo("test -p heft3d-math --all-features")),
    ("validate", validate),
    ("clippy", || run_cargo("clippy --workspace --all-targets --all-features -- -D warnings")),
    ("features", features),
    ("formats", formats),
    ("doc", doc),
    ("api", || api::run(&api::Options::default())),
    ("package", package::test),
    ("playground", playground::test),
    ("digest", || digest::run(&digest::Options::default())),
];

/// `--all` would take in the engine's crates again.
const BENCHES_FORMAT: &str = "fmt --check -p bench-box3d -p bench-driver -p bench-jolt -p bench-rapier -p bench-salva -p bench-trial -p rapier-host";

fn names() -> Vec<&'static str> {
    CHECKS.iter().map(|&(name, _)| name).collect()
}

pub fn run(Options { skip, only }: &Options) -> Result<()> {
    let named = |list: &[String], name: &str| list.iter().any(|it| it == name);
    let (mut summary, mut failed) = (String::new(), Vec::new());
    for &(name, check) in CHECKS.iter().filter(|(name, _)| !named(skip, name) && (only.is_empty() || named(only, name)))
    {
        println!("\n== {name}");
        let (start, outcome) = (Instant::now(), check());
        if let Err(error) = &outcome {
            eprintln!("error: {error:#}");
            failed.push(name);
        }
        let verdict = if outcome.is_ok() { "ok" } else { "FAILED" };
        summary += &format!("{name:<15} {verdict:<6} {:>4} s\n", start.elapsed().as_secs());
    }
    print!("\n{summary}");
    ensure!(failed.is_empty(), "these checks failed: {}", failed.join(", "));
    Ok(())
}

fn run_cargo(arguments: &str) -> Result<()> {
    process::run(cargo().args(arguments.split(' ')))
}

fn deny() -> Result<()> {
    // Offline, it needs the sources of every platform's dependencies at hand.
    run_cargo("fetch --quiet")?;
    let spare = spare_cargo().map(|cargo| Path::new(cargo.get_program()).with_file_name("cargo-deny"));
    let mut deny = Command::new(spare.filter(|path| path.exists()).unwrap_or("cargo-deny".into()));
    process::run(deny.current_dir(root()).args(["--offline", "check", "licenses", "bans", "sources"]))
}

/// The facade with each feature alone, and with each subsystem's files.
fn features() -> Result<()> {
    let subsystems =
        ["rigid", "character", "vehicle", "ragdoll", "voxel", "soft", "water", "liquid", "thermal", "particles"];
    let mut sets = ["", "catalogue", "replay", "threads", "glam", "mint"].map(String::from).to_vec();
    sets.extend(subsystems.into_iter().flat_map(|it| [it.into(), format!("{it},replay")]));
    sets.iter().try_for_each(|features| lint_with("heft3d", features))
}

/// The importer with each format alone.
fn formats() -> Result<()> {
    ["", "usd", "gltf", "urdf", "obj", "stl"].into_iter().try_for_each(|format| lint_with("heft3d-import", format))
}

fn lint_with(package: &str, features: &str) -> Result<()> {
    run_cargo(&format!("clippy -p {package} --no-default-features --features={features} -- -D warnings"))
}

fn doc() -> Result<()> {
    process::run(cargo().args(["doc", "--workspace", "--no-deps", "--all-features"]).env("RUSTDOCFLAGS", "-D warnings"))
}

fn validate() -> Result<()> {
    let (mut validator, data) = (crate::validator()?, root().join("../shared"));
    if data.is_dir() {
        validator.arg("--data").arg(data);
    }
    process::run(&mut validator)
}
