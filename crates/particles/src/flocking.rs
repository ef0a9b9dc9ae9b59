use crate::limits::{MAX_EMITTERS, MAX_SPEED};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_sibling::setters;
use heft3d_state::Record;

/// How the members of a flock or a school steer, by the rules of Reynolds (1987). The default suits starlings.
#[derive(Clone, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Flocking {
    /// The speed that each tries to keep, in m/s. The default is 8.
    pub speed: f64,
    /// The most that it steers with, in m/s², and half of what it dodges a collider with. The default is 20.
    pub agility: f64,
    /// Each heeds the others that are within this distance. The default is 4 m.
    pub sight: f64,
    /// Each backs away from the others that are within this distance, and keeps half as far from colliders. The default
    /// is 1 m.
    pub spacing: f64,
    /// Multiplies the urge to keep that spacing. The default is 3.
    pub separation: f64,
    /// The rate at which it takes up their mean velocity, in 1/s. The default is 5.
    pub alignment: f64,
    /// Its acceleration for each metre from their middle, in 1/s². The default is 4.
    pub cohesion: f64,
    /// Where they all make for, in the world.
    pub goal: Option<Vector>,
    /// The rate at which it turns to the goal, in 1/s. The default is 0.5.
    pub eagerness: f64,
    /// What they flee.
    pub threats: Vec<Threat>,
    /// The seconds for which it looks ahead for colliders. The default is 0.6.
    pub foresight: f64,
    /// Whether they keep under water, and fall when they are out of it, if the world has any. Others keep above it.
    pub aquatic: bool,
}

/// Something that a flock flees.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Threat {
    /// In the world.
    pub position: Vector,
    /// It is feared within this, and the more the nearer.
    pub range: f64,
}

impl Threat {
    /// A threat at `position` that is feared within `range`.
    pub fn new(position: impl Into<Vector>, range: f64) -> Self {
        Self { position: position.into(), range }
    }
}

impl Default for Flocking {
    fn default() -> Self {
        Self {
            speed: 8.0,
            agility: 20.0,
            sight: 4.0,
            spacing: 1.0,
            separation: 3.0,
            alignment: 5.0,
            cohesion: 4.0,
            goal: None,
            eagerness: 0.5,
            threats: Vec::new(),
            foresight: 0.6,
            aquatic: false,
        }
    }
}

impl Flocking {
    /// How small fish steer.
    pub fn school() -> Self {
        Self { speed: 0.8, agility: 3.0, sight: 0.8, spacing: 0.2, aquatic: true, ..Self::default() }
    }

    /// Sets where they make for.
    #[must_use]
    pub fn goal(self, goal: impl Into<Vector>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// Adds something that they flee.
    #[must_use]
    pub fn threat(mut self, threat: Threat) -> Self {
        self.threats.push(threat);
        self
    }

    setters! {
        /// Sets the speed that they keep, in m/s.
        speed(f64);
        /// Sets the most that they steer with, in m/s².
        agility(f64);
        /// Sets how far they see each other.
        sight(f64);
        /// Sets the distance that they keep.
        spacing(f64);
        /// Sets the strength of the urge to keep their spacing.
        separation(f64);
        /// Sets the rate at which they line up, in 1/s.
        alignment(f64);
        /// Sets the strength of the urge to gather, in 1/s².
        cohesion(f64);
        /// Sets the rate at which they turn to their goal, in 1/s.
        eagerness(f64);
        /// Sets the seconds for which they look ahead.
        foresight(f64);
        /// Sets whether they live in water.
        aquatic(bool);
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        check::between("speed", self.speed, 0.0, MAX_SPEED)?;
        check::between("agility", self.agility, 0.0, 1e5)?;
        check::between("sight", self.sight, 1e-3, 1e4)?;
        check::between("spacing", self.spacing, 1e-4, self.sight)?;
        check::between("separation", self.separation, 0.0, 1e3)?;
        check::between("alignment", self.alignment, 0.0, 1e3)?;
        check::between("cohesion", self.cohesion, 0.0, 1e3)?;
        check::between("eagerness", self.eagerness, 0.0, 1e3)?;
        check::between("foresight", self.foresight, 0.0, 10.0)?;
        check::between("number of threats", self.threats.len() as f64, 0.0, MAX_EMITTERS as f64)?;
        self.threats.iter().try_for_each(|threat| check::between("range of a threat", threat.range, 1e-3, 1e6))?;
        self.places().try_for_each(|place| check::vector("goal or threat", &place, MAX_COORDINATE))
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Vector> {
        self.goal.into_iter().chain(self.threats.iter().map(|threat| threat.position))
    }
}
