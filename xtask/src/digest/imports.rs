//! Finds calls to the C library's maths, whose last bits differ between platforms even where today's digests agree.

use crate::process::output;
use anyhow::{Result, ensure};
use std::path::Path;
use std::process::Command;

/// Those that IEEE 754 does not define exactly. `sqrt`, `floor`, `fmod` and the like are the same everywhere.
const INEXACT: &str = "sin cos tan sincos asin acos atan atan2 sinh cosh tanh asinh acosh atanh \
    exp exp2 exp10 expm1 log log2 log10 log1p pow cbrt hypot erf erfc tgamma lgamma fmin fmax";

/// The inexact functions that a program imports. `nm` cannot list those of a Windows program, so there only the digests can tell.
pub fn platform_maths(program: &Path) -> Result<Vec<String>> {
    if program.extension().is_some_and(|ending| ending == "exe") {
        return Ok(Vec::new());
    }
    let symbols = output(Command::new("nm").arg("-u").arg(program))?;
    ensure!(symbols.contains("malloc"), "cannot read the imports of {}", program.display());
    Ok(inexact(&symbols))
}

fn inexact(symbols: &str) -> Vec<String> {
    let names = symbols.lines().filter_map(|line| line.split_whitespace().last()?.split('@').next());
    let is_inexact = |name: &&str| {
        let stem = name.trim_matches('_').split('_').next().unwrap_or_default();
        INEXACT.split(' ').any(|function| matches!(stem.strip_prefix(function), Some("" | "f" | "l")))
    };
    names.filter(is_inexact).map(String::from).collect()
}

#[test]
fn inexact_functions_are_found_in_every_precision_and_spelling() {
    let symbols = "  U acosf@GLIBC_2.2.5\n  U floorf@GLIBC_2.2.5\n  U pow\n___sincosf_stret\n  U posix_memalign\n";
    assert_eq!(inexact(symbols), ["acosf", "pow", "___sincosf_stret"]);
}
