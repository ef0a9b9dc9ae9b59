//! Bad input gets one line and status 2, and harms no file.

use crate::Folder;
use std::fs;
use std::time::Duration;

/// So long that a test ends only if the run never starts.
const ENDLESS: &str = "run linkages --steps 1000000000000";

#[test]
fn bad_arguments_are_named() {
    let absent_set = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    for (arguments, cause) in [
        ("", "subcommand"),
        ("walk", "'walk'"),
        ("run", "<SCENE>"),
        ("run wreking-ball", "did you mean wrecking-ball?"),
        ("run zzz", "linkages, "),
        ("run a\nb\u{1b}[2J", r"a\nb\u{1b}[2J"),
        ("run linkages --stepz 1", "'--steps'"),
        ("run linkages --steps -1", "--steps"),
        ("run linkages --steps 1\n\u{9b}2", "--steps"),
        ("run linkages --rate NaN", "rate"),
        ("run linkages --rate inf", "rate"),
        ("run linkages --rate -60", "rate"),
        ("run linkages --rate 1e9", "rate"),
        ("run linkages --substeps 0", "substeps"),
        ("run linkages --threads 0", "threads"),
        ("run linkages --threads 100000", "threads"),
        ("run linkages --simd mmx", "unknown instruction set"),
        (&format!("run linkages --simd {absent_set}"), "this CPU does not have"),
    ] {
        Folder::new().refuses(arguments, cause);
    }
}

#[test]
fn outputs_are_checked_before_the_run() {
    let folder = Folder::new().with("locked.png", "old").with("notes.txt", "old");
    let mut permissions = fs::metadata(folder.path("locked.png")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("locked.png"), permissions).unwrap();
    fs::create_dir(folder.path("folder.png")).unwrap();
    for (options, cause) in [
        ("--picture a.jpg", "a.jpg: the name must end in .png or .gif"),
        ("--picture a.png/", "must end in"),
        ("--trace notes.txt", "notes.txt: the name must end in .jsonl"),
        ("--trace a.jsonl --picture absent/a.png", "absent/a.png: its folder does not exist"),
        ("--picture folder.png", "it is a folder"),
        ("--picture locked.png", "it is read-only"),
        (&format!("--picture {}.png", "a".repeat(300)), "cannot write"),
    ] {
        folder.refuses(&format!("{ENDLESS} {options}"), cause);
    }
    assert_eq!([folder.read("locked.png"), folder.read("notes.txt")], ["old"; 2]);
}

#[test]
fn a_killed_run_leaves_the_folder_as_it_was() {
    let folder = Folder::new().with("t.jsonl", "old");
    let mut run = folder.command(&format!("{ENDLESS} --trace t.jsonl --picture a.gif")).spawn().unwrap();
    std::thread::sleep(Duration::from_millis(500));
    assert!(run.try_wait().unwrap().is_none());
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(folder.files(), ["t.jsonl"]);
    assert_eq!(folder.read("t.jsonl"), "old");
}
