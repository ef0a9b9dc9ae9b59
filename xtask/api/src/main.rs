//! Prints the public API in a file of rustdoc's JSON, an item to a line. `cargo xtask api` runs it.

use anyhow::{Context, Result};
use public_api::Builder;
use regex_lite::Regex;
use std::collections::BTreeSet;

fn main() -> Result<()> {
    let file = std::env::args_os().nth(1).context("usage: xtask-api FILE")?;
    let api = Builder::from_rustdoc_json(file).omit_blanket_impls(true).build()?;
    // The module in which a type is defined is private, and may change.
    let (modules, standard) = (Regex::new(r"\b(\w+::)(?:[a-z_0-9]+::)+([A-Z])")?, Regex::new(r"\b(core|alloc|std)::")?);
    // Where a type is declared, its path is the one that users write.
    let declaration = Regex::new(r"pub (struct|enum|trait) [\w:]+")?;
    // Of the traits that the compiler grants, only `Send` and `Sync` are promised. Nor are the `internal` ones of other crates.
    let (implementation, unpromised) = (
        Regex::new(r"^(unsafe )?impl")?,
        Regex::new(
            r"(Freeze|Unpin|UnwindSafe|StructuralPartialEq|!Send|!Sync|::(Host|Stored|(Carries|Holds|Convert)<.*>)) for |V1\b",
        )?,
    );
    let (mut of_traits, mut lines) = (BTreeSet::new(), Vec::new());
    for item in api.items() {
        let text = item.to_string();
        let (own, rest) = text.split_at(declaration.find(&text).map_or(0, |found| found.end()));
        let line = format!("{own}{}", standard.replace_all(&modules.replace_all(rest, "$1$2"), ""));
        let is_implementation = implementation.is_match(&line);
        if is_implementation && line.contains(" for ") {
            of_traits.insert(item.id());
        }
        let says_nothing = if is_implementation {
            !line.contains(" for ")
        } else {
            item.parent_id().is_some_and(|parent| of_traits.contains(&parent)) && !line.starts_with("pub type")
        };
        if !says_nothing && !unpromised.is_match(&line) {
            lines.push(line);
        }
    }
    println!("{}", lines.join("\n"));
    Ok(())
}
