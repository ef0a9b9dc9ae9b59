//! What every simulation's tests put it through. Each drill panics at the first fault.

use crate::container::HEADER;
use crate::container::forge::repair_checksums;
use crate::{LoadOptions, Persist, Player, Recorder, Replay, Save, SaveOptions};
use std::fmt::Debug;

/// Plays one world straight and records it. Plays the other with a wrong turn and a rewind before each step, and with a
/// save and a load once in `interval` steps, after which `vary` may change how it steps. No bit or event may differ, and
/// the replay must verify.
///
/// `play` sends calls that depend only on the world, and takes a step. `blunder` is the wrong turn.
pub fn same_bits<S: Persist<Event: PartialEq + Debug>>(
    [mut straight, mut world]: [S; 2],
    [steps, interval]: [usize; 2],
    [play, blunder]: [fn(&mut S); 2],
    vary: fn(&mut S, usize),
) {
    let options = SaveOptions::default().keyframe_interval(50);
    let mut recorder = Recorder::start(&mut straight, Vec::new(), &options).unwrap();
    for step in 0..steps {
        play(&mut straight);
        recorder.note(&mut straight);
        let before = world.checkpoint();
        blunder(&mut world);
        world.rewind(&before).unwrap();
        if step % interval == 0 {
            let loaded = Save::of(&world).unwrap().load::<S>().unwrap();
            assert!(loaded.report.exact, "at step {step}");
            world = loaded.world;
            vary(&mut world, step);
        }
        play(&mut world);
        assert_eq!((world.digest(), world.events()), (straight.digest(), straight.events()), "at step {step}");
    }
    let replay = Replay::from_bytes(recorder.finish(&mut straight).unwrap()).unwrap();
    let mut player = Player::<S>::new(&replay, &LoadOptions::default()).unwrap();
    let verification = player.verify().unwrap();
    assert!(verification.passed() && player.world().digest() == straight.digest(), "{verification:?}");
}

/// Puts what `noise` gives in place of each byte in turn of a save, from the section with this tag on. Each world that
/// still opens is stepped and shown to `check`, and must load as it is then saved. Tells how many opened.
pub fn damage<S: Persist>(world: &S, tag: &str, mut noise: impl FnMut() -> u8, check: impl Fn(&S)) -> usize {
    let (bytes, tag, mut opened) = (Save::of(world).unwrap().bytes().to_vec(), format!("{tag}\0"), 0);
    let section = bytes.windows(tag.len()).rposition(|found| found == tag.as_bytes()).unwrap();
    // The last section is a header alone.
    for at in section + HEADER..bytes.len() - HEADER {
        let mut damaged = bytes.clone();
        damaged[at] = noise();
        repair_checksums(&mut damaged);
        if let Ok(mut loaded) = Save::from_bytes(damaged).and_then(|save| save.load::<S>()) {
            (0..3).for_each(|_| loaded.world.step());
            check(&loaded.world);
            assert!(Save::of(&loaded.world).unwrap().load::<S>().unwrap().report.exact, "byte {at}");
            opened += 1;
        }
    }
    opened
}
