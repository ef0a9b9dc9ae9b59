//! Prints the digests of the scene files that it is given, or else of the importer's examples.

use xtask_simulate::{Result, imports};

fn main() -> Result<()> {
    let paths: Vec<String> = std::env::args().skip(1).collect();
    let given = paths.iter().map(|path| imports::lines(path, &Default::default())).collect();
    print!("{}", if paths.is_empty() { imports::samples() } else { given }?);
    Ok(())
}
