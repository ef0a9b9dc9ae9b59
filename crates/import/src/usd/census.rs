//! Counts a stage's prims without visiting them all: a few references to references can describe billions.

use crate::error::Fault;
use crate::limits::{MAX_DEPTH, MAX_ITEMS};
use openusd::sdf::{Path, Specifier};
use openusd::usd::{Prim, Stage};
use std::collections::BTreeMap;

/// By the specs that a prim is composed of, the prims at and below it. Those specs decide all that is below.
type Known = BTreeMap<Vec<(String, Path)>, usize>;

/// Refuses a stage that has too many prims, or nests them too deep.
pub fn check(stage: &Stage) -> Result<(), Fault> {
    count(&stage.prim(Path::abs_root()), 0, &mut Known::new()).map(drop)
}

fn count(prim: &Prim, depth: usize, known: &mut Known) -> Result<usize, Fault> {
    Fault::check_count("levels of nested prims", depth, MAX_DEPTH)?;
    let below = children(prim)?;
    if below.is_empty() {
        return Ok(1);
    }
    let specs = prim.prim_stack().map_err(|cause| Fault::at(prim.path().as_str(), cause))?;
    if let Some(&all) = known.get(&specs) {
        return Ok(all);
    }
    let mut all = usize::from(depth > 0);
    for child in &below {
        all += count(child, depth + 1, known)?;
        Fault::check_count("prims, counting those of each instance", all, MAX_ITEMS)?;
    }
    known.insert(specs, all);
    Ok(all)
}

/// Those that are defined and active.
pub fn children(prim: &Prim) -> Result<Vec<Prim>, Fault> {
    let fault = |cause| Fault::at(prim.path().as_str(), cause);
    let mut present = Vec::new();
    for child in prim.children().map_err(fault)? {
        if child.specifier().map_err(fault)? == Some(Specifier::Def) && child.is_active().map_err(fault)? {
            present.push(child);
        }
    }
    Ok(present)
}
