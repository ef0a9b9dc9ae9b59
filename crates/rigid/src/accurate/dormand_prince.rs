//! The embedded Runge–Kutta pair of orders 5 and 4 of Dormand and Prince (1980), with its own choice of steps.

use super::network::Phase;
use heft3d_math::lanes::Real;
use heft3d_math::portable::pow;

/// The error that one step may have, as a share of the motion.
const TOLERANCE: f64 = 1e-10;
/// It gives up once it has tried more steps than the first figure, plus the second for each whole span that is done.
///
/// That allows for a jump in a force or two, and for springs of up to some 100 Hz.
const BUDGET: [f64; 2] = [128.0, 2048.0];

/// When each stage is, and its weights for the ones before. The last is the answer.
const TIMES: [f64; 7] = [0.0, 0.2, 0.3, 0.8, 8.0 / 9.0, 1.0, 1.0];
const WEIGHTS: [&[f64]; 7] = [
    &[],
    &[0.2],
    &[3.0 / 40.0, 9.0 / 40.0],
    &[44.0 / 45.0, -56.0 / 15.0, 32.0 / 9.0],
    &[19372.0 / 6561.0, -25360.0 / 2187.0, 64448.0 / 6561.0, -212.0 / 729.0],
    &[9017.0 / 3168.0, -355.0 / 33.0, 46732.0 / 5247.0, 49.0 / 176.0, -5103.0 / 18656.0],
    &[35.0 / 384.0, 0.0, 500.0 / 1113.0, 125.0 / 192.0, -2187.0 / 6784.0, 11.0 / 84.0],
];
/// The answer of order 5, less that of order 4.
const ERROR: [f64; 7] =
    [71.0 / 57600.0, 0.0, -71.0 / 16695.0, 71.0 / 1920.0, -17253.0 / 339_200.0, 22.0 / 525.0, -1.0 / 40.0];

/// Equations of motion.
pub trait System {
    /// The rate at which each phase changes, at a time from the start.
    fn rates(&mut self, time: f64, phases: &[Phase], rates: &mut [Phase]);

    /// Puts phases back on their constraints, if it can.
    fn project(&mut self, phases: &mut [Phase]) -> bool;
}

/// Scratch memory.
#[derive(Default)]
pub struct Stepper {
    stages: [Vec<Phase>; 7],
    trial: Vec<Phase>,
}

impl Stepper {
    /// Takes `phases` through `span` seconds, or gives up and leaves them anywhere.
    pub fn run(&mut self, system: &mut impl System, phases: &mut [Phase], span: f64) -> bool {
        self.stages.iter_mut().chain([&mut self.trial]).for_each(|list| list.resize(phases.len(), Phase::default()));
        let (mut time, mut step, mut tries) = (0.0, span, 0.0);
        system.rates(0.0, phases, &mut self.stages[0]);
        while tries <= BUDGET[0] + BUDGET[1] * time / span {
            let is_last = step >= span - time;
            step = step.lesser(span - time);
            let error = self.attempt(system, phases, [time, step], span);
            if error <= 1.0 {
                phases.copy_from_slice(&self.trial);
                let is_sound = system.project(phases);
                if is_last || !is_sound {
                    return is_sound;
                }
                // The last stage was taken at the answer, and projecting moved that by less than the tolerance.
                self.stages.swap(0, 6);
                time += step;
            }
            (step, tries) = (step * (0.9 * pow(error, -0.2)).within(0.1, 5.0), tries + 1.0);
        }
        false
    }

    /// Leaves the answer in `trial`, and gives its error over the tolerance.
    fn attempt(&mut self, system: &mut impl System, phases: &[Phase], [time, step]: [f64; 2], span: f64) -> f64 {
        let blend = |stages: &[Vec<Phase>], weights: &[f64], index: usize| {
            let terms = stages.iter().zip(weights).map(|(stage, weight)| stage[index].0 * *weight);
            terms.fold(Phase::default().0, |sum, term| sum + term) * step
        };
        for stage in 1..7 {
            for (index, (trial, phase)) in self.trial.iter_mut().zip(phases).enumerate() {
                trial.0 = phase.0 + blend(&self.stages, WEIGHTS[stage], index);
            }
            system.rates(time + TIMES[stage] * step, &self.trial, &mut self.stages[stage]);
        }
        let errors = self
            .trial
            .iter()
            .enumerate()
            .map(|(index, it)| it.share_of(&Phase(blend(&self.stages, &ERROR, index)), span));
        errors.fold(0.0, |worst: f64, error| worst.greater(error.lesser(f64::MAX))) / TOLERANCE
    }
}
