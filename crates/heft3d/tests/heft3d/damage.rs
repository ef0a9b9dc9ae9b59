//! Seeded damage to the fixtures, with the checksums repaired so that it reaches the decoders.

use crate::exercise::{open, work};
use crate::fixtures::bytes;
use crate::*;
use heft3d::math::Random;
use heft3d::replay::FileError;
use heft3d::replay::internal::{repair_checksums, with_revision};

const WORDS: [u64; 9] = [0, 1, 2, 33, u64::MAX, 1 << 31, 1 << 40, 0x7ff8 << 48, 0x7fe0_0000_7f00_0000];

fn damage(file: &mut Vec<u8>, random: &mut Random) {
    let [at, from] = [(); 2].map(|()| random.below(file.len() as u64 - 8) as usize);
    let width = [1, 4, 8][random.below(3) as usize];
    match random.below(9) {
        0..3 => file[at] ^= 1 << random.below(8),
        3 | 4 => file[at..at + width].copy_from_slice(&WORDS[random.below(9) as usize].to_le_bytes()[..width]),
        5 => file.copy_within(from..from + width, at),
        6 => file[at] = file[at].wrapping_add(2),
        7 => file[at..].iter_mut().take(from % 200).for_each(|byte| *byte = random.below(256) as u8),
        _ => drop(file.drain(at..at + width)),
    }
}

#[test]
fn damage_is_refused_with_a_cause_or_gives_a_world_that_works() {
    let (mut random, mut user) = (Random::new(1), on_a_floor());
    let before = user.digest();
    for (name, rounds) in [
        ("rigid.h3s", 6000),
        ("rigid.h3r", 600),
        ("named-asset.h3s", 1000),
        ("joints.h3s", 3000),
        ("joints.h3r", 300),
        ("every-subsystem.h3s", 600),
    ] {
        let (files, mut accepted) = ([bytes(name), with_revision(&bytes(name), 0).unwrap()], 0);
        for round in 0..rounds {
            let mut file = files[usize::from(round % 4 == 0)].clone();
            (0..=random.below(2)).for_each(|_| damage(&mut file, &mut random));
            repair_checksums(&mut file);
            let (options, mut opened) = (whole().partial(name.starts_with("named") || round % 3 == 0), None);
            let peak = allocation_counter::measure(|| opened = Some(open(&file, &options))).bytes_max;
            // serde sets aside up to a megabyte for each list that it is inside.
            assert!(peak < 100 * file.len() as u64 + (3 << 20), "{name}, round {round}: {peak} bytes");
            match opened.unwrap() {
                Ok(world) => {
                    accepted += 1;
                    work(world);
                }
                Err(cause) => {
                    assert!(cause.to_string().len() > 15 && !matches!(cause, FileError::Io(_)));
                    assert!(Save::from_bytes(file).and_then(|save| save.load_into(&mut user, &options)).is_err());
                    assert_eq!(user.digest(), before);
                }
            }
        }
        assert!(accepted > rounds / 20 && accepted < rounds * 19 / 20, "{name}: {accepted} of {rounds}");
    }
}

#[test]
fn any_cut_or_flipped_bit_in_a_save_is_refused() {
    let save = bytes("rigid.h3s");
    for at in 0..save.len() {
        assert!(matches!(Save::from_bytes(&save[..at]), Err(FileError::Truncated(len)) if len == at));
        let mut flipped = save.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Save::from_bytes(flipped).is_err(), "byte {at}");
    }
}
