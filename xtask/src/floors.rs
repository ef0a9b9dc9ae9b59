//! The layering of the crates: each depends only on those of lower floors.

use crate::process::{cargo, output};
use anyhow::{Result, ensure};
use serde::Deserialize;

/// From the ground up, without the `heft3d-`.
const FLOORS: &[&[&str]] = &[
    &["math", "derive"],
    &["state", "spatial", "materials"],
    &["coupling", "replay"],
    &["geometry"],
    &["sibling"],
    &["rigid", "soft", "water", "liquid", "thermal", "particles"],
    &["character", "vehicle", "ragdoll", "voxel"],
    &["heft3d"],
    &["import", "scenes", "view"],
    &["cli", "wasm", "versus", "manual"],
    &["xtask", "xtask-api", "xtask-bind", "xtask-simulate", "xtask-validate"],
];

#[derive(Deserialize)]
struct Workspace {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    /// Those of tests and build scripts too.
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
}

pub fn check() -> Result<()> {
    let metadata = output(cargo().args(["metadata", "--format-version=1", "--no-deps"]))?;
    let faults: Vec<_> = serde_json::from_str::<Workspace>(&metadata)?.packages.iter().flat_map(faults).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    Ok(())
}

fn floor(name: &str) -> Option<usize> {
    let short = name.strip_prefix("heft3d-").or(Some(name).filter(|it| *it == "heft3d" || it.starts_with("xtask")))?;
    FLOORS.iter().position(|floor| floor.contains(&short)).map(|index| index + 1)
}

fn faults(Package { name, dependencies }: &Package) -> Vec<String> {
    let Some(own) = floor(name) else {
        return vec![format!("{name} has no floor: give it one in xtask/src/floors.rs")];
    };
    let fault = |Dependency { name: other }: &Dependency| match floor(other) {
        Some(floor) if floor >= own => Some(format!("{name} (floor {own}) depends on {other} (floor {floor})")),
        None if other.starts_with("parry3d") && name != "heft3d-geometry" => {
            Some(format!("{name} names {other}, which only heft3d-geometry may"))
        }
        _ => None,
    };
    dependencies.iter().filter_map(fault).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(name: &str, dependencies: &[&str]) -> Vec<String> {
        let dependencies = dependencies.iter().map(|&name| Dependency { name: name.into() }).collect();
        faults(&Package { name: name.into(), dependencies })
    }

    #[test]
    fn a_crate_may_depend_only_on_lower_floors() {
        assert_eq!(
            faults_of("heft3d-soft", &["heft3d-math", "heft3d-rigid", "heft3d", "wasm"]),
            [
                "heft3d-soft (floor 6) depends on heft3d-rigid (floor 6)",
                "heft3d-soft (floor 6) depends on heft3d (floor 8)"
            ]
        );
    }

    #[test]
    fn only_geometry_may_name_parry() {
        assert!(faults_of("heft3d-geometry", &["parry3d"]).is_empty());
        assert_eq!(faults_of("heft3d-rigid", &["parry3d"]).len(), 1);
    }

    #[test]
    fn an_unlisted_crate_is_a_fault() {
        assert_eq!(faults_of("heft3d-extras", &[]).len(), 1);
    }
}
