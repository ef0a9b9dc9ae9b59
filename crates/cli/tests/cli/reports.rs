//! The fields that scripts rely on, and what the options do to them.

use crate::{Folder, body};
use heft3d::Simd;
use heft3d_scenes::{Scene, Size};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn keys(object: &Value) -> String {
    object.as_object().unwrap().keys().map(String::as_str).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_scene_is_listed() {
    let expected: Value =
        Scene::all().iter().map(|scene| json!({"name": scene.name(), "about": scene.about()})).collect();
    assert_eq!(Folder::new().json("scenes"), expected);
    assert_eq!(Folder::new().text("scenes").lines().count(), Scene::all().len());
}

#[test]
fn the_report_has_the_promised_fields() {
    let report = Folder::new().json("run linkages --steps 0 --threads 3 --simd scalar");
    assert_eq!(keys(&report), "bodies digest joint_count ms_per_step rigid simd steps threads warnings");
    assert_eq!(keys(&report["rigid"]), "awake_bodies bodies colliders contacts islands joints pairs");
    let values = ["steps", "threads", "simd", "ms_per_step", "joint_count", "warnings"].map(|key| &report[key]);
    assert_eq!(json!(values), json!([0, 3, "scalar", 0.0, 24, []]));
    let zero = [0.0; 3];
    let floor = json!({
        "name": "floor", "kind": "fixed", "mass": 0.0, "asleep": false, "position": zero,
        "rotation": [0.0, 0.0, 0.0, 1.0], "linear_velocity": zero, "angular_velocity": zero,
    });
    assert_eq!(body(&report, "floor"), &floor);
    let names: BTreeSet<_> =
        report["bodies"].as_array().unwrap().iter().map(|body| body["name"].as_str().unwrap()).collect();
    assert_eq!(report["rigid"]["bodies"], names.len(), "bodies without a name each get their own");
}

#[test]
fn a_scripted_scene_ends_at_the_librarys_digest_after_its_own_steps() {
    let scene = Scene::named("seams").unwrap();
    let mut world = scene.build(Size::Full).unwrap();
    (0..scene.steps(Size::Full)).for_each(|_| scene.step(&mut world).unwrap());
    let (report, digest) = (Folder::new().json("run seams"), format!("{:016x}", world.digest()));
    assert_eq!(report["steps"], world.steps());
    assert_eq!(report["digest"], digest);
    assert!(Folder::new().text("run seams").contains(&digest));
}

#[test]
fn the_digest_is_the_same_on_every_thread_count_and_instruction_set() {
    let digest = |options: &str| Folder::new().json(&format!("run small-pile --steps 50 {options}"))["digest"].clone();
    let expected = digest("--threads 1 --simd scalar");
    for (threads, simd) in (2..).zip(Simd::available()) {
        assert_eq!(digest(&format!("--threads {threads} --simd {simd}")), expected, "{threads} threads, {simd}");
    }
}

#[test]
fn the_trace_has_a_line_for_each_step_and_ends_at_the_report() {
    let folder = Folder::new().with("t.jsonl", "an older trace");
    let report = folder.json("run churn --steps 12 --trace t.jsonl");
    let lines: Vec<Value> = folder.read("t.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().map(|line| line["step"].as_u64().unwrap()).eq(1..=12));
    assert_eq!(lines[11], json!({"step": 12, "digest": report["digest"], "bodies": report["bodies"]}));
    assert_eq!(lines[4]["digest"], folder.json("run churn --steps 5")["digest"]);
    assert_eq!(folder.files(), ["t.jsonl"]);
}

#[test]
fn a_reader_that_has_left_is_no_failure() {
    for arguments in ["scenes", "--help", "run linkages --steps 1", "run linkages --steps 1 --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let folder = Folder::new();
        let output = folder.command(arguments).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}
