//! The snapshot of the public API in `fixtures/api`, and rustdoc's description from which it is made.

use crate::process::{self, build, cargo, root};
use anyhow::{Result, ensure};
use clap::Args;
use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

/// Every library, by the name of its JSON file.
const LIBRARIES: &str = "heft3d heft3d_character heft3d_coupling heft3d_geometry heft3d_import heft3d_liquid heft3d_materials heft3d_math \
    heft3d_particles heft3d_ragdoll heft3d_replay heft3d_rigid heft3d_scenes heft3d_sibling heft3d_soft heft3d_spatial heft3d_state \
    heft3d_thermal heft3d_vehicle heft3d_view heft3d_voxel heft3d_wasm heft3d_water";

#[derive(Args, Default)]
pub struct Options {
    /// Write the snapshot anew
    #[arg(long)]
    bless: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let lister = build(cargo().args(["build", "-p", "xtask-api"]), "xtask-api")?;
    let list = |(name, description)| Ok((name, process::output(Command::new(&lister).arg(description))?));
    compare(&describe()?.into_iter().map(list).collect::<Result<Vec<_>>>()?, options.bless, "api")
}

/// Holds each list of items against the snapshot of its name, or writes that. `task` is the one that can.
pub fn compare(lists: &[(&str, String)], bless: bool, task: &str) -> Result<()> {
    let mut differs = false;
    for (name, now) in lists {
        let file = root().join(format!("fixtures/api/{name}.txt"));
        let before = if file.exists() { fs::read_to_string(&file)? } else { String::new() };
        let [old, new] = [&before, now].map(|text| text.lines().collect::<BTreeSet<_>>());
        old.difference(&new).for_each(|line| println!("- {line}"));
        new.difference(&old).for_each(|line| println!("+ {line}"));
        differs |= old != new;
        if bless {
            fs::write(file, now)?;
        }
    }
    ensure!(
        bless || !differs,
        "the public API has changed. A line that is gone (-) may break users' programs. If none does, run `cargo xtask {task} --bless`."
    );
    Ok(())
}

/// Has rustdoc describe each library as JSON, and gives its name and that file.
pub fn describe() -> Result<Vec<(&'static str, PathBuf)>> {
    // The format is unstable, but the toolchain is pinned. The switch would have cargo build the usual folder again.
    let (mut cargo, target) = (cargo(), root().join("target/api"));
    cargo.env("RUSTC_BOOTSTRAP", "1").env("RUSTDOCFLAGS", "-Zunstable-options --output-format json");
    cargo.args(["doc", "--quiet", "--no-deps", "--lib", "--all-features", "--target-dir"]).arg(&target);
    process::run(cargo.args(LIBRARIES.split(' ').map(|name| format!("--package={}", name.replace('_', "-")))))?;
    Ok(LIBRARIES.split(' ').map(|name| (name, target.join(format!("doc/{name}.json")))).collect())
}
