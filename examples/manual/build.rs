//! Makes a test of each page's Rust. A block sees what the blocks above it declare. One that is marked `no_run` is only compiled.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    env::set_current_dir("../..")?;
    println!("cargo::rerun-if-changed=../../docs");
    let entries = |folder: &str| fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>();
    let mut pages = vec![PathBuf::from("README.md")];
    pages.extend(entries("docs")?.into_iter().filter(|path| path.extension().is_some_and(|it| it == "md")));
    pages.extend(entries("crates")?.into_iter().map(|folder| folder.join("README.md")));
    pages.sort();
    let tests = pages.iter().map(|page| test_of(page)).collect::<Result<String, _>>()?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), tests)?)
}

fn test_of(page: &Path) -> std::io::Result<String> {
    println!("cargo::rerun-if-changed=../../{}", page.display());
    let text = fs::read_to_string(page)?;
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("rust")?.split_once('\n'));
    let nested = blocks.collect::<Vec<_>>().into_iter().rfold(String::new(), |rest, (marks, code)| {
        format!("{} {{\n{code}{rest}}}\n", if marks.contains("no_run") { "if false" } else { "" })
    });
    let name = page.with_extension("").to_string_lossy().to_lowercase().replace(['/', '\\', '-'], "_");
    let test = format!("#[test]\nfn {name}() -> Result<(), Box<dyn std::error::Error>> {{\n{nested}Ok(())\n}}\n");
    Ok(if nested.is_empty() { String::new() } else { test })
}
