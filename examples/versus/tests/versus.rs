//! Runs the game as its README says to.

use heft3d::replay::Replay;
use std::process::Command;

/// The numbers in each line of the output.
fn versus(arguments: &[&str]) -> Vec<Vec<u64>> {
    let output = Command::new(env!("CARGO_BIN_EXE_heft3d-versus")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let numbers = |line: &str| line.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
    String::from_utf8(output.stdout).unwrap().lines().map(numbers).collect()
}

#[test]
fn the_game_passes_the_sync_test_and_no_event_is_cancelled() {
    let lines = versus(&["sync-test"]);
    let ([rollbacks, depth, events, cancelled], goals) =
        (lines[0][..].try_into().unwrap(), lines[1].iter().sum::<u64>());
    assert!(rollbacks > 2900 && depth == 8 && events > 50 && cancelled == 0 && goals > 0, "{lines:?}");
}

#[test]
fn two_processes_on_a_bad_line_and_a_latecomer_agree_on_every_confirmed_frame() {
    let folder = tempfile::tempdir().unwrap();
    let lines = versus(&["match", "--fps", "400", "--replays", folder.path().to_str().unwrap()]);
    assert_eq!((&lines[0][..], &lines[3][..]), (&[3000][..], &[1500, 3000][..]));
    assert!(lines[1][1] + lines[2][1] > 100, "there were too few rollbacks to show anything: {lines:?}");

    let [first, second] =
        [0, 1].map(|player| Replay::read(folder.path().join(format!("player-{player}.h3r"))).unwrap());
    assert_eq!(first.steps(), 0..=3000);
    assert!(first.bytes() == second.bytes());
}
