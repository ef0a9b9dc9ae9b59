//! Scene files, and the settings that override theirs.

use crate::{CRATE_ON_SLAB, Folder, body};
use serde_json::Value;

fn folder() -> Folder {
    Folder::new().with("crate.usda", CRATE_ON_SLAB)
}

fn vertical(report: &Value, field: &str) -> f64 {
    body(report, "/Crate")[field][1].as_f64().unwrap()
}

#[test]
fn a_file_runs_for_600_steps_and_its_crate_ends_asleep_on_the_slab() {
    let report = folder().json("run crate.usda");
    assert_eq!(report["steps"], 600);
    assert_eq!(body(&report, "/Crate")["mass"], 8.0);
    assert_eq!(body(&report, "/Crate")["asleep"], true);
    assert!((vertical(&report, "position") - 0.5).abs() < 0.005);
    assert_eq!(body(&folder().json("run crate.usda --no-sleep"), "/Crate")["asleep"], false);
}

#[test]
fn rate_and_substeps_set_the_length_of_a_substep() {
    for substeps in [1, 8] {
        let report = folder().json(&format!("run crate.usda --steps 1 --rate 10 --substeps {substeps}"));
        assert!((vertical(&report, "linear_velocity") + 0.981).abs() < 1e-3);
    }
    let digest =
        |substeps: u32| folder().json(&format!("run crate.usda --steps 9 --substeps {substeps}"))["digest"].clone();
    assert_eq!(digest(4), folder().json("run crate.usda --steps 9")["digest"]);
    assert_ne!(digest(4), digest(8));
}

#[test]
fn a_missing_or_damaged_file_is_refused_by_name_and_the_old_outputs_stay() {
    let folder =
        Folder::new().with("cut.usda", &CRATE_ON_SLAB[..150]).with("cut.usdc", "PXR-USDC").with("old.png", "old");
    for file in ["absent.usda", "cut.usda", "cut.usdc", "old.png", "./absent"] {
        folder.refuses(&format!("run {file} --picture old.png --trace new.jsonl --json"), file);
    }
    assert_eq!(folder.read("old.png"), "old");
}

#[cfg(unix)]
#[test]
fn control_characters_in_a_files_name_do_not_reach_the_terminal() {
    let name = "a\u{1b}[2J\u{9b}.usda";
    let summary = Folder::new().with(name, CRATE_ON_SLAB).text(&format!("run {name} --steps 0"));
    assert!(summary.contains(r"a\u{1b}[2J\u{9b}.usda"), "{summary:?}");
}

#[test]
fn options_for_scene_files_reach_the_importer_and_are_refused_elsewhere() {
    let report = folder().json("run crate.usda --steps 0 --scale 2 --ground");
    assert_eq!((vertical(&report, "position"), &body(&report, "ground")["position"][1]), (3.0, &(-20.0).into()));
    folder().refuses("run crate.usda --scale 0", "scale");
    folder().refuses("run crate.usda --animation Walk", "Walk");
    folder().refuses("run flag --keep-axes", "do not apply");
}

#[test]
fn a_figure_follows_its_animation_and_the_replay_of_that_verifies() {
    let folder = Folder::new().with("a.gltf", include_str!("../../../import/examples/workshop.gltf"));
    let report = folder.json("run a.gltf --animation Kneel --steps 30 --record a.h3r");
    assert_eq!(body(&report, "Shin")["position"][1].as_f64().map(|y| (y - 0.1).abs() < 1e-9), Some(true));
    folder.text("replay verify a.h3r");
}
