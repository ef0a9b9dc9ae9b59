//! Saves and replays.

use crate::{CRATE_ON_SLAB, Folder};
use heft3d::replay::internal::{rewrite, with_revision};
use serde_json::{Value, json};
use std::fs;

impl Folder {
    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn put(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    /// The standard output of a command that must find a difference.
    #[track_caller]
    fn differs(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }
}

#[test]
fn a_scripted_scene_runs_on_from_its_saves_to_the_digest_of_the_straight_run() {
    for scene in ["churn", "seams", "triggers"] {
        let folder = Folder::new();
        folder.text(&format!("run {scene} --steps 70 --save a.h3s"));
        folder.text("run a.h3s --steps 45 --threads 3 --simd scalar --save a.h3s");
        fs::rename(folder.path("a.h3s"), folder.path("renamed.bin")).unwrap();
        let (resumed, straight) = (folder.json("run renamed.bin"), folder.json(&format!("run {scene}")));
        assert_eq!((&resumed["digest"], &resumed["steps"]), (&straight["digest"], &straight["steps"]));
        assert_eq!(resumed["warnings"], json!([]));
    }
}

#[test]
fn a_recording_verifies_and_describes_itself() {
    let folder = Folder::new();
    folder.text("run churn --steps 10 --save start.h3s");
    folder.text("run start.h3s --steps 30 --rate 90 --record run.h3r --picture run.png");
    assert!(folder.text("replay verify run.h3r").starts_with("steps 10 to 40 play, and all"));
    let info = folder.json("replay info run.h3r");
    assert_eq!(
        (&info["steps"], &info["keyframes"], &info["notes"]),
        (&json!(30), &json!([10, 40]), &json!({"scene": "churn"}))
    );
    assert!(folder.text("replay info start.h3s").contains("step      10"));
}

#[test]
fn verify_names_the_first_step_that_differs() {
    let folder = Folder::new();
    folder.text("run bouncing-balls --steps 30 --record run.h3r");
    let forged = rewrite(&folder.bytes("run.h3r"), &mut |sections| {
        for frame in sections.iter_mut().filter(|section| section.tag == "frame").skip(16) {
            *frame.payload.last_mut().unwrap() ^= 1;
        }
    });
    folder.put("forged.h3r", &forged.unwrap());
    assert_eq!(folder.differs("replay verify forged.h3r"), "step 17 is the first that differs, in rigid\n");
    assert!(folder.differs("diff run.h3r forged.h3r").starts_with("they differ at step 17, in rigid"));
}

#[test]
fn files_of_another_revision_open_and_say_that_their_bits_are_not_promised() {
    let folder = Folder::new();
    folder.text("run churn --steps 40 --record run.h3r --save end.h3s");
    ["run.h3r", "end.h3s"]
        .into_iter()
        .for_each(|name| folder.put(name, &with_revision(&folder.bytes(name), 77).unwrap()));
    assert!(folder.differs("replay verify run.h3r").contains("not promised: simulation revision 77"));
    assert!(folder.json("run end.h3s --steps 5")["warnings"][0].as_str().unwrap().contains("revision 77"));
}

#[test]
fn diff_names_the_step_the_body_and_the_field() {
    let higher = CRATE_ON_SLAB.replace("(0, 1.5, 0)", "(0, 1.75, 0)");
    let folder = Folder::new().with("a.usda", CRATE_ON_SLAB).with("b.usda", &higher);
    for name in ["a", "b"] {
        folder.text(&format!("run {name}.usda --steps 5 --save {name}.h3s --record {name}.h3r"));
    }
    for (ending, step) in [("h3s", 5), ("h3r", 0)] {
        assert_eq!(folder.json(&format!("diff a.{ending} a.{ending}"))["same"], true);
        let verdict: Value =
            serde_json::from_str(&folder.differs(&format!("diff a.{ending} b.{ending} --json"))).unwrap();
        let found = ["step", "subsystem", "name", "field"].map(|key| verdict[key].clone());
        assert_eq!(found, [json!(step), json!("rigid"), json!("/Crate"), json!("pose.position")]);
        assert!((verdict["differences"][0]["size"].as_f64().unwrap() - 0.25).abs() < 1e-9);
    }
    folder.refuses("diff a.h3s b.h3r", "one is a save and the other a replay");
}

#[test]
fn a_replay_that_was_cut_short_verifies_as_far_as_it_goes() {
    let folder = Folder::new();
    folder.text("run bouncing-balls --steps 300 --record run.h3r");
    let bytes = folder.bytes("run.h3r");
    folder.put("cut.h3r", &bytes[..bytes.len() / 2]);
    let output = folder.command("replay verify cut.h3r").output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("cut.h3r was cut short"));
    assert_eq!(folder.json("replay info cut.h3r")["finished"], false);
}

#[test]
fn a_bad_file_is_refused_with_its_name_and_the_cause() {
    let folder = Folder::new().with("empty.h3s", "").with("text.h3s", "a shopping list");
    folder.text("run bouncing-balls --steps 3 --record run.h3r --save end.h3s");
    let save = folder.bytes("end.h3s");
    folder.put("cut.h3s", &save[..save.len() - 50]);
    folder.put("flipped.h3s", &[&save[..500], &[!save[500]], &save[501..]].concat());
    folder.put("unix.h3s", &[&save[..4], &save[5..]].concat());
    for (file, cause) in [
        ("empty.h3s", "it is cut short after 0 bytes"),
        ("text.h3s", "it is not a heft3d save or replay"),
        ("cut.h3s", "it is cut short"),
        ("flipped.h3s", "it is damaged"),
        ("unix.h3s", "it was copied as text"),
        ("absent.h3s", ""),
    ] {
        for command in ["run", "replay info", "diff end.h3s"] {
            folder.refuses(&format!("{command} {file}"), &format!("{file}: {cause}"));
        }
    }
    folder.refuses("run run.h3r --save new.h3s", "run.h3r: it is a replay, not a save");
    folder.refuses("replay verify end.h3s", "end.h3s: it is a save, not a replay");
    folder.refuses("run churn --save end.txt", "must end in .h3s");
    folder.refuses("run churn --rate 0 --save end.h3s --record new.h3r", "rate");
    assert_eq!(folder.bytes("end.h3s"), save);
}
