//! The npm package: bindings from the public API, the module, and the JavaScript round it.

use crate::api;
use crate::process::{self, SIMD128, WASM32, build, cargo, cross_cargo, npm, root};
use anyhow::Result;
use clap::Args;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const FOLDER: &str = "crates/wasm";
/// The libraries whose public items are not bound.
const UNBOUND: [&str; 3] = ["heft3d_import", "heft3d_sibling", "heft3d_spatial"];

#[derive(Args)]
pub struct Options {
    /// Lint it, and test it in node and as a tarball that is installed in an empty folder
    #[arg(long)]
    test: bool,
    /// Time it beside rapier's npm packages
    #[arg(long)]
    bench: bool,
    /// Write the snapshot of its API anew
    #[arg(long, conflicts_with = "test")]
    bless: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if options.test {
        return test();
    }
    make()?;
    if options.bless {
        compare_api(true)?;
    }
    if options.bench {
        return process::run(npm("benches/web")?.arg("start"));
    }
    let destination = root().join("target/package");
    fs::create_dir_all(&destination)?;
    let name = process::output(npm(FOLDER)?.args(["pack", "--silent", "--pack-destination"]).arg(&destination))?;
    println!("{}", destination.join(name.trim_end()).display());
    Ok(())
}

pub fn test() -> Result<()> {
    make()?;
    compare_api(false)?;
    process::run(npm(FOLDER)?.args(["run", "lint"]))?;
    process::run(npm(FOLDER)?.arg("test").env("HEFT3D", native()?))
}

/// Lists the built package's declarations, each member after the name of what it is in, and compares that with the snapshot.
fn compare_api(bless: bool) -> Result<()> {
    let dist = root().join(FOLDER).join("dist");
    let mut files = vec![dist.join("index.d.ts"), dist.join("node.d.ts"), dist.join("things.d.ts")];
    for entry in fs::read_dir(dist.join("generated"))? {
        let file = entry?.path();
        if file.extension().is_some_and(|it| it == "ts") && !file.ends_with("engine.d.ts") {
            files.push(file);
        }
    }
    files.sort();
    let mut list = String::new();
    for file in files {
        let (module, text) = (file.file_prefix().unwrap_or_default().display(), fs::read_to_string(&file)?);
        // The names that enclose a line, each with its indent.
        let mut path = Vec::new();
        for line in
            text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']) && !line.starts_with("import"))
        {
            let (item, indent) =
                (line.trim_start().trim_start_matches("export "), line.len() - line.trim_start().len());
            let goes_on = item.starts_with('}');
            path.retain(|&(outer, _)| outer < indent + usize::from(goes_on));
            if item.contains(char::is_alphanumeric) {
                let owners: String = path.iter().map(|(_, name)| format!(".{name}")).collect();
                list += &format!("{module}{owners}: {item}\n");
            }
            let mut words = item.split(|it: char| !it.is_alphanumeric());
            let name = words.find(|word| indent > 0 || word.starts_with(char::is_uppercase));
            path.extend(name.filter(|_| !goes_on).map(|name| (indent, name)));
        }
    }
    api::compare(&[("javascript", list)], bless, "package")
}

/// The `heft3d` command, which tests hold the module against. Asked for through its test, it shares the tests' build.
pub fn native() -> Result<PathBuf> {
    build(cargo().args(["build", "--workspace", "--test", "cli"]), "heft3d")
}

/// Leaves the package ready in its own folder.
pub fn make() -> Result<()> {
    let (folder, binder) =
        (root().join(FOLDER), build(cargo().args(["build", "--package", "xtask-bind"]), "xtask-bind")?);
    let generated = folder.join("js/generated");
    let bound = api::describe()?.into_iter().filter(|(name, _)| !UNBOUND.contains(name)).map(|(_, file)| file);
    process::run(Command::new(&binder).arg("write").arg(folder.join("omissions.txt")).arg(&generated).args(bound))?;

    let mut cargo = cross_cargo(WASM32)?;
    cargo.args(["rustc", "--package", "heft3d-wasm", "--lib", "--crate-type", "cdylib", "--profile", "web"]);
    cargo.args(["--target", WASM32]).env("RUSTFLAGS", SIMD128).env("HEFT3D_BINDINGS", generated.join("bindings.rs"));
    let module = build(&mut cargo, "heft3d_wasm")?;
    process::run(Command::new(binder).arg("link").arg(module).arg(&generated))?;

    process::run(npm(FOLDER)?.args(["run", "--silent", "build"]))?;
    copy(&generated, &["engine.js", "engine.d.ts", "engine_bg.wasm"], &folder.join("dist/generated"))?;
    copy(root(), &["LICENSE-APACHE", "LICENSE-MIT"], &folder.join("dist"))
}

fn copy(from: &Path, names: &[&str], to: &Path) -> Result<()> {
    Ok(names.iter().try_for_each(|name| fs::copy(from.join(name), to.join(name)).map(drop))?)
}
