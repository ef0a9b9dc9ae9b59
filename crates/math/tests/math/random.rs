use heft3d_math::Random;

/// Holds draws into 20 bins to Pearson's χ², which chance takes above 50.8 once in 10,000 times.
#[track_caller]
fn assert_uniform(mut share: impl FnMut(&mut Random) -> f64) {
    let (mut random, mut counts) = (Random::new(1), [0.0; 20]);
    (0..100_000).for_each(|_| counts[(share(&mut random) * 20.0) as usize] += 1.0);
    let chi_squared: f64 = counts.iter().map(|count| (count - 5000.0) * (count - 5000.0) / 5000.0).sum();
    assert!(chi_squared < 50.8, "{counts:?}");
}

#[test]
fn the_sequence_is_that_of_splitmix64() {
    let mut random = Random::from_state(0);
    assert_eq!([random.next_u64(), random.next_u64()], [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
}

#[test]
fn a_restored_state_continues_the_sequence() {
    let mut random = Random::new(5);
    random.rotation();
    let mut restored = Random::from_state(random.state());
    assert_eq!((restored.direction(), restored.below(1000)), (random.direction(), random.below(1000)));
    assert_eq!(restored, random);
}

#[test]
fn numbers_are_uniform() {
    assert_uniform(Random::unit);
    assert_uniform(|random| (random.between(-3.0, 5.0) + 3.0) / 8.0);
    assert_uniform(|random| random.below(20) as f64 / 20.0);
    // Without rejection, so large a count would make even results twice as likely as odd ones, or the reverse.
    assert_uniform(|random| (random.below(u64::MAX / 3 * 2) % 20) as f64 / 20.0 + 0.01);
    let mut seeds = 0..;
    assert_uniform(|_| Random::new(seeds.next().unwrap()).unit());
}

#[test]
fn directions_and_rotations_are_uniform() {
    // By Archimedes, the height of a uniform point on a sphere is uniform, along any axis.
    for axis in [heft3d_math::Vector::z(), heft3d_math::Vector::repeat(1.0).normalize()] {
        assert_uniform(|random| 0.5 + 0.5 * random.direction().dot(&axis));
        assert_uniform(|random| 0.5 + 0.5 * (random.rotation() * axis).y);
    }
    let mut random = Random::new(2);
    for _ in 0..1000 {
        assert!((random.direction().norm() - 1.0).abs() < 1e-15 && (random.rotation().norm() - 1.0).abs() < 1e-15);
    }
}

#[test]
fn empty_reversed_and_vast_ranges_are_kept() {
    let mut random = Random::new(3);
    for _ in 0..1000 {
        assert_eq!((random.below(0), random.below(1), random.between(0.1, 0.1)), (0, 0, 0.1));
        assert!((1.0..=2.0).contains(&random.between(2.0, 1.0)));
        assert!(random.between(f64::MIN, f64::MAX).abs() < f64::MAX);
    }
}
