//! Two peers drive a cart by the same quantised stick at different frame rates, and end on the same bits.

use heft3d_math::check::BadNumber;
use heft3d_math::fixed_point::{Fixed, FixedRotation, FixedVector};
use heft3d_math::quantise::Quantiser;
use heft3d_math::{FrameTimer, Random, portable};

const RATE: i64 = 60;

/// Plays `inputs`, one for each step, on a machine whose frames last about `frame_time` seconds.
fn play(inputs: &[u32], stick: &Quantiser, frame_time: f64) -> Result<FixedVector, BadNumber> {
    let (mut timer, mut jitter) = (FrameTimer::new(RATE as f64, 8)?, Random::new(frame_time.to_bits()));
    let (step, mut inputs) = (Fixed::from_ratio(1, RATE), inputs.iter());
    let (mut position, mut heading) = (FixedVector::ZERO, FixedRotation::IDENTITY);
    while inputs.len() > 0 {
        let frame = timer.advance(frame_time * jitter.between(0.5, 1.5))?;
        for &code in inputs.by_ref().take(frame.steps as usize) {
            let steering = Fixed::from_f64(stick.decode(code)?)?;
            heading = FixedRotation::about([0, 1, 0].into(), steering * step) * heading;
            position += heading * FixedVector::from([5, 0, 0]) * step;
        }
    }
    Ok(position)
}

fn main() -> Result<(), BadNumber> {
    let stick = Quantiser::new(-1.0, 1.0, 8)?;
    let inputs = (0..600).map(|step| stick.encode(portable::sin(f64::from(step) / 90.0)));
    let inputs = inputs.collect::<Result<Vec<_>, _>>()?;
    for frames_a_second in [30.0, 144.0] {
        println!("at {frames_a_second:3} frames a second: {:?}", play(&inputs, &stick, 1.0 / frames_a_second)?);
    }
    Ok(())
}
