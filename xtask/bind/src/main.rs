//! Writes the bindings of the npm package from rustdoc's JSON. `cargo xtask package` runs it.
//!
//! [`index`] finds the public items, [`read`] turns them into the [`model`], and [`plan`] decides what crosses and how. [`rust`]
//! and [`typescript`] then write the two sides.

mod index;
mod leaves;
mod model;
mod omissions;
mod plan;
mod prose;
mod read;
mod recipes;
mod rust;
mod typescript;

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(Into::into).collect();
    match &arguments[..] {
        [task, omissions, out, docs @ ..] if task == "write" => write(docs, omissions, out),
        [task, module, out] if task == "link" => link(module, out),
        _ => bail!("usage: xtask-bind write OMISSIONS OUT DOCS..., or xtask-bind link MODULE OUT"),
    }
}

fn write(docs: &[PathBuf], omissions: &Path, out: &Path) -> Result<()> {
    let omissions = omissions::Omissions::read(omissions)?;
    let api = plan::plan(read::read(&index::Index::load(docs, &omissions)?), &omissions)?;
    fs::create_dir_all(out)?;
    let modules = typescript::modules(&api).into_iter().map(|(name, text)| (format!("{name}.ts"), text));
    for (name, text) in modules.chain([("bindings.rs".into(), rust::bindings(&api))]) {
        // A file that is written again is compiled again.
        if fs::read_to_string(out.join(&name)).ok().as_ref() != Some(&text) {
            fs::write(out.join(&name), text).with_context(|| format!("cannot write {name}"))?;
        }
    }
    Ok(())
}

/// Does what the `wasm-bindgen` command does, at the version that the module was built with.
fn link(module: &Path, out: &Path) -> Result<()> {
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("engine").web(true)?.typescript(true).omit_default_module_path(false);
    bindgen.remove_name_section(env::var_os("HEFT3D_KEEP_NAMES").is_none()).remove_producers_section(true).generate(out)
}
