//! Gives both readers any bytes, with the checksums repaired. docs/development.md has the command.
#![no_main]

#[path = "../tests/heft3d/exercise.rs"]
mod exercise;

use heft3d::replay::LoadOptions;
use heft3d::replay::internal::repair_checksums;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = bytes.to_vec();
    repair_checksums(&mut file);
    // A partial load does all that a whole one does, and goes on where that stops.
    if let Ok(world) = exercise::open(&file, &LoadOptions::default().partial(true)) {
        exercise::work(world);
    }
});
