use super::node::Node;
use super::scribe::PUSH;
use crate::joint::{Gradient, Six};
use heft3d_math::lanes::Real;

/// A row that is at a bound is right if its impulse is within this share of that bound.
const CLOSE: f64 = 0.02;
/// A row leaves its bound only for a speed above this, so that rounding cannot toss it to and fro.
const LEAST_SPEED: f64 = 1e-9;
/// A stop is at hand if it leaves room for less than this speed.
const AT_HAND: f64 = 0.04;

/// How a row's impulse follows its speed: it is `push + carry × (speed as the substep began) − weight × speed`.
#[derive(Clone, Copy, Default)]
pub struct Law {
    pub weight: f64,
    /// The share of that weight which it gives up before the bodies move, so as not to fight other rows.
    pub ease: f64,
    pub push: f64,
    pub carry: f64,
    /// The speed that relaxing brings it to; `None` for a spring, which keeps the one with which it moved.
    pub calm: Option<f64>,
    pub bounds: [f64; 2],
}

/// One direction in which two nodes push each other.
///
/// A bundle of two or three, with one weight, shares a round bound, as friction does.
#[derive(Clone, Copy, Default)]
pub struct Row {
    pub nodes: [u32; 2],
    pub gradient: Gradient,
    pub law: Law,
    /// Whether it is in the bundle of the row before it.
    pub follows: bool,
    /// Whether its bundle is the two halves of one constraint.
    pub tied: bool,
    /// Whether it is swept, and not in the system.
    pub swept: bool,
    /// In this pass.
    pub weight: f64,
    /// The impulse that it would have in this pass at no speed.
    pub demand: f64,
    /// That which it would have now, but for its bounds.
    pub trial: f64,
    /// Its whole impulse in this substep.
    pub impulse: f64,
    /// The part of that which the base velocities already have.
    pub given: f64,
    /// Its part of the unit direction in which its bundle is at its bound; zero if that is not.
    heading: f64,
    /// The share of its weight that it has lost by being there, or by being made a [`drag`].
    slack: f64,
}

/// What came of checking a guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Right,
    /// The system must be solved again.
    Shifted,
    /// It must also be factored again.
    Changed,
}

impl Row {
    #[inline]
    pub fn speed(&self, nodes: &[Node], velocity: fn(&Node) -> &Six) -> f64 {
        self.gradient.speed([velocity(&nodes[self.nodes[0] as usize]), velocity(&nodes[self.nodes[1] as usize])])
    }

    pub fn begin_pass(&mut self, nodes: &[Node], relax: bool) {
        let Law { weight, ease, push, carry, calm, .. } = self.law;
        self.weight = if relax { weight } else { weight * (1.0 - ease) };
        self.given = if relax && !self.swept { self.impulse } else { 0.0 };
        self.demand = match calm {
            Some(calm) if relax => self.impulse + weight * calm,
            Some(_) => push * (1.0 - ease),
            None if relax => self.trial + weight * self.speed(nodes, |node| &node.solved),
            None => push + carry * self.speed(nodes, |node| &node.start),
        };
    }

    /// Its impulse at its bound.
    fn held(&self) -> f64 {
        let [low, high] = self.law.bounds;
        if self.heading == 0.0 { 0.0 } else { self.heading * if self.heading < 0.0 { -low } else { high } }
    }
}

pub fn bundles(rows: &mut [Row]) -> impl Iterator<Item = &mut [Row]> {
    rows.chunk_by_mut(|_, next| next.follows).filter(|bundle| !bundle[0].swept)
}

fn along(bundle: &[Row], part: fn(&Row) -> f64) -> f64 {
    bundle.iter().map(|row| row.heading * part(row)).sum()
}

fn size(bundle: &[Row], part: impl Fn(&Row) -> f64) -> f64 {
    match bundle {
        [row] => part(row).abs(),
        _ => bundle.iter().map(|row| part(row) * part(row)).sum::<f64>().sqrt(),
    }
}

/// Gives `add` each gradient and weight that a bundle puts in the system. At its bound it is only stiff sideways.
pub fn weigh(bundle: &[Row], mut add: impl FnMut(&Gradient, f64)) {
    let weight = bundle[0].weight * (1.0 - bundle[0].slack);
    if weight > 0.0 {
        bundle.iter().for_each(|row| add(&row.gradient, weight));
        if bundle.iter().any(|row| row.heading != 0.0) {
            add(&bundle.iter().fold(Gradient::default(), |sum, row| sum.plus(row.heading, &row.gradient)), -weight);
        }
    }
}

/// Works out a bundle's impulses at the nodes' velocities, if the guess holds.
pub fn measure(bundle: &mut [Row], nodes: &[Node]) {
    if bundle[0].tied {
        let speed: f64 = bundle.iter().map(|row| row.speed(nodes, |node| &node.velocity)).sum();
        let impulse = bundle[0].demand - bundle[0].weight * speed;
        return bundle.iter_mut().for_each(|row| (row.trial, row.impulse) = (impulse, impulse));
    }
    bundle.iter_mut().for_each(|row| row.trial = row.demand - row.weight * row.speed(nodes, |node| &node.velocity));
    let ahead = along(bundle, |row| row.trial);
    for row in bundle {
        row.impulse = row.held() + (1.0 - row.slack) * (row.trial - row.heading * ahead);
    }
}

fn loosen(bundle: &mut [Row], slack: f64) -> Verdict {
    let same = bundle.iter().all(|row| (row.heading, row.slack) == (0.0, slack));
    bundle.iter_mut().for_each(|row| (row.heading, row.slack) = (0.0, slack));
    if same { Verdict::Right } else { Verdict::Changed }
}

/// Whether a bundle only opposes slipping, up to a bound.
pub fn is_friction(bundle: &[Row]) -> bool {
    let Law { push, calm, bounds: [low, high], .. } = bundle[0].law;
    calm.is_some() && low == -high && high.is_finite() && (push == 0.0 || bundle.len() > 1)
}

/// Makes friction the viscous drag that has its full force at the present speed (Kačanov's iteration). That converges
/// more slowly than a guess at its direction does, but unlike a wrong guess it can add no energy.
pub fn drag(bundle: &mut [Row]) -> Verdict {
    let (most, trial) = (bundle[0].law.bounds[1], size(bundle, |row| row.trial));
    let (share, had) = (if trial > most { most / trial } else { f64::from(most > 0.0) }, 1.0 - bundle[0].slack);
    let near = bundle.iter().all(|row| row.heading == 0.0) && (share - had).abs() <= CLOSE * share;
    if near { Verdict::Right } else { loosen(bundle, 1.0 - share) }
}

/// Corrects the guess one way only, so that the guessing ends. A stop that is at hand may come to bear but not let go,
/// since pulling a little for a substep does less harm than dropping its load. Any other row may only reach its bound.
pub fn conclude(bundle: &mut [Row]) -> Verdict {
    let Row { law, demand, weight, heading, .. } = bundle[0];
    let is_at_hand = law.calm.is_some() && law.bounds == PUSH && demand > -AT_HAND * weight;
    if is_at_hand && heading == 0.0 { Verdict::Right } else { revise(bundle, is_at_hand) }
}

/// Corrects the guess. A bundle leaves its bound only if it may be `released`, so that without that the guessing ends.
pub fn revise(bundle: &mut [Row], released: bool) -> Verdict {
    let ([low, high], weight, trial) = (bundle[0].law.bounds, bundle[0].weight, size(bundle, |row| row.trial));
    let (most, shut) = (if bundle[0].trial < 0.0 { -low } else { high }, low == high);
    let free = bundle.iter().all(|row| row.heading == 0.0);
    let bind = |bundle: &mut [Row]| {
        let slack = if bundle.len() == 1 || shut { 1.0 } else { 1.0 - most / trial };
        bundle.iter_mut().for_each(|row| (row.heading, row.slack) = (row.trial * trial.inverse_or_zero(), slack));
        if trial.inverse_or_zero() == 0.0 {
            bundle[0].heading = 1.0;
        }
        Verdict::Changed
    };
    if free {
        return if trial > most || shut { bind(bundle) } else { loosen(bundle, 0.0) };
    }
    if shut || !released {
        if bundle[0].slack < 1.0 && (shut || size(bundle, |row| row.impulse) > most * (1.0 + CLOSE)) {
            bundle.iter_mut().for_each(|row| row.slack = 1.0);
            return Verdict::Changed;
        }
        return if shut && size(bundle, |row| row.impulse) > 0.0 { Verdict::Shifted } else { Verdict::Right };
    }
    let bound = along(bundle, Row::held);
    if along(bundle, |row| row.trial) < bound - weight * LEAST_SPEED {
        return loosen(bundle, 0.0);
    }
    match bundle {
        [row] if (row.held() - row.impulse).abs() > CLOSE * bound => Verdict::Shifted,
        [_, _, ..] if trial > most && size(bundle, |row| row.trial * (most / trial) - row.impulse) > CLOSE * most => {
            bind(bundle)
        }
        _ => Verdict::Right,
    }
}
