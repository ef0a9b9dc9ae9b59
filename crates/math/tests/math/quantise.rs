use super::*;
use heft3d_math::nalgebra::Quaternion;
use heft3d_math::quantise::{PoseCode, PoseQuantiser, Quantiser, RotationQuantiser};
use heft3d_math::{Vector, pose};

#[test]
fn a_number_moves_at_most_half_a_step_and_only_once() {
    let mut random = Random::new(1);
    for bits in 2..=32 {
        let last = ((1u64 << bits) - 2) as u32;
        let finest = (1e6, 1e6 + 1.01e-7 * f64::from(last));
        for (low, high) in [(-1.0, 1.0), (0.0, 0.1), (-7.3, -2.0), (-1e30, 1e30), (0.0, 1e-20), finest] {
            let quantiser = Quantiser::new(low, high, bits).unwrap();
            assert_eq!([low - 1e40, high + 1e40].map(|beyond| quantiser.encode(beyond).unwrap()), [0, last]);
            assert_eq!([low, high].map(|end| quantiser.snap(end).unwrap()), [low, high]);
            assert_eq!(quantiser.decode(last / 2), Ok(low.midpoint(high)));
            for _ in 0..500 {
                let (value, code) = (random.between(low, high), random.below(last.into()) as u32);
                assert!((quantiser.snap(value).unwrap() - value).abs() <= 0.51 * quantiser.step());
                assert_eq!(quantiser.encode(quantiser.decode(code).unwrap()), Ok(code));
            }
        }
    }
}

#[test]
fn a_stick_is_the_same_to_the_left_as_to_the_right() {
    let stick = Quantiser::new(-1.0, 1.0, 8).unwrap();
    assert!((0..=254).all(|code| stick.decode(code).unwrap() == -stick.decode(254 - code).unwrap()));
}

#[test]
fn a_rotation_keeps_its_bound_and_moves_only_once_even_when_parts_tie() {
    let mut random = Random::new(2);
    for bits in 2..=20 {
        let quantiser = RotationQuantiser::new(bits).unwrap();
        assert_eq!(quantiser.snap(Rotation::identity()), Ok(Rotation::identity()));
        for round in 0..6000 {
            let mut rotation = random.rotation();
            if round % 2 == 0 {
                let blur = random.below(3) as f64 * quantiser.max_error() / 4.0;
                let tied = rotation.coords.map(|part| (2.0 * part).round().clamp(-1.0, 1.0) + blur * part);
                rotation = Rotation::new_normalize(tied.into());
            }
            let code = quantiser.encode(rotation).unwrap();
            let decoded = quantiser.decode(code).unwrap();
            assert!(code >> (2 + 3 * bits) == 0 && angle_between(&decoded, &rotation) <= quantiser.max_error());
            assert_eq!(quantiser.encode(decoded), Ok(code));
            assert_eq!(quantiser.encode(Rotation::new_unchecked(-*rotation)), Ok(code));
        }
    }
}

#[test]
fn a_pose_a_thousand_kilometres_out_keeps_a_quarter_of_a_millimetre() {
    let (quantiser, mut random) = (PoseQuantiser::new(1e6, 32, 15).unwrap(), Random::new(3));
    let corner = Vector::new(1e6, -1e6, 1e6);
    for round in 0..2000 {
        let position = if round == 0 { corner } else { random.direction() * 1e6 };
        let original = pose(position, random.rotation());
        let snapped = quantiser.snap(&original).unwrap();
        assert!((snapped.translation.vector - position).amax() < 0.25e-3);
        assert!(angle_between(&snapped.rotation, &original.rotation) < 1.1e-4);
        assert_eq!(quantiser.encode(&snapped), quantiser.encode(&original));
    }
}

#[test]
fn bad_settings_are_refused_by_name() {
    let ranges =
        [(0.0, 1.0, 1), (0.0, 1.0, 33), (f64::NAN, 1.0, 8), (1.0, 1.0, 8), (1.0, 0.0, 8), (1e9, 1e9 + 1.0, 32)];
    let blamed = ranges.map(|(low, high, bits)| Quantiser::new(low, high, bits).unwrap_err().field);
    assert_eq!(blamed, ["bits", "bits", "low", "high", "high", "high"]);
    let poses = [(0.0, 16, 10), (f64::INFINITY, 16, 10), (1.0, 0, 10), (1.0, 16, 21)];
    let blamed = poses.map(|(reach, position, turn)| PoseQuantiser::new(reach, position, turn).unwrap_err().field);
    assert_eq!(blamed, ["reach", "reach", "position_bits", "rotation_bits"]);
}

#[test]
fn bad_values_and_damaged_codes_are_refused() {
    let stick = Quantiser::new(-1.0, 1.0, 8).unwrap();
    assert!(stick.encode(f64::NAN).is_err() && stick.encode(f64::INFINITY).is_err() && stick.decode(255).is_err());

    let poses = PoseQuantiser::new(100.0, 16, 10).unwrap();
    assert_eq!(poses.encode(&pose([0.0, 100.1, 0.0], Rotation::identity())).unwrap_err().field, "position");
    let broken = Rotation::new_unchecked(Quaternion::from_real(f64::NAN));
    assert_eq!(poses.encode(&pose([0.0; 3], broken)).unwrap_err().field, "rotation");
    for (position, rotation) in [([0, 1 << 16, 0], 0), ([0; 3], 1 << 32), ([0; 3], 1023), ([0; 3], u64::MAX)] {
        assert!(poses.decode(PoseCode { position, rotation }).is_err());
    }
}
