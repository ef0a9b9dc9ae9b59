use heft3d_math::{FrameTimer, Random};

#[test]
fn steps_fraction_and_dropped_time_account_for_all_the_time() {
    let (mut timer, mut random) = (FrameTimer::new(60.0, 4).unwrap(), Random::new(1));
    let (mut elapsed, mut spent) = (0.0, 0.0);
    for _ in 0..10_000 {
        let seconds = random.between(0.0, 0.1);
        let frame = timer.advance(seconds).unwrap();
        (elapsed, spent) = (elapsed + seconds, spent + f64::from(frame.steps) / 60.0 + frame.dropped);
        assert!(frame.steps <= 4 && (0.0..1.0).contains(&frame.fraction));
        assert!(frame.dropped == 0.0 || frame.steps == 4);
        assert!((spent + frame.fraction / 60.0 - elapsed).abs() < 1e-7);
    }
}

#[test]
fn a_frame_as_long_as_a_step_always_gets_one() {
    for rate in (1..=500).map(f64::from) {
        let exact = 1.0 / rate;
        for seconds in [exact, f64::from(exact as f32), (exact * 1e9).floor() / 1e9] {
            let mut timer = FrameTimer::new(rate, 4).unwrap();
            assert!((0..1000).all(|_| timer.advance(seconds).unwrap().steps == 1), "{rate}");
        }
    }
}

#[test]
fn a_long_stall_leaves_no_debt() {
    let mut timer = FrameTimer::new(64.0, 8).unwrap();
    let stall = timer.advance(3600.0).unwrap();
    assert_eq!((stall.steps, stall.dropped), (8, 3599.875));
    assert_eq!(timer.advance(1.0 / 64.0).unwrap().steps, 1);
}

#[test]
fn a_new_rate_keeps_the_fraction() {
    let mut timer = FrameTimer::new(4.0, 8).unwrap();
    timer.advance(0.125).unwrap();
    timer.set_rate(16.0).unwrap();
    let frame = timer.advance(0.125).unwrap();
    assert_eq!((frame.steps, frame.fraction), (2, 0.5));
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut timer = FrameTimer::new(60.0, 4).unwrap();
    timer.advance(0.01).unwrap();
    let before = timer.clone();
    for bad in [f64::NAN, f64::INFINITY, -0.001, 1e300] {
        assert_eq!(timer.advance(bad).unwrap_err().field, "seconds");
        assert_eq!(timer.set_rate(bad).unwrap_err().field, "rate");
    }
    assert_eq!(timer, before);
    assert_eq!(FrameTimer::new(0.0, 4).unwrap_err().field, "rate");
    assert_eq!(FrameTimer::new(60.0, 0).unwrap_err().field, "max_steps");
}
