//! The named scenes that heft3d's tests, benchmarks and tools share.
//!
//! ```
//! use heft3d_scenes::{Scene, Size};
//!
//! let scene = Scene::named("wrecking-ball").expect("it is built in");
//! let mut world = scene.build(Size::Small)?;
//! for _ in 0..scene.steps(Size::Small) {
//!     scene.step(&mut world)?;
//! }
//! println!("{:016x}", world.digest());
//! # Ok::<(), heft3d::Error>(())
//! ```

mod castle;
mod characters;
mod churn;
mod cloth;
mod factory;
mod fairground;
mod fields;
mod fires;
mod garage;
mod joints;
mod laboratory;
mod liquids;
mod machines;
mod materials;
mod motion;
mod piles;
mod pyramids;
mod ragdolls;
mod rivers;
mod ropes;
mod seams;
mod seas;
mod shapes;
mod shots;
mod showcase;
mod squishy;
mod stage;
mod swarms;
mod triggers;
#[doc(hidden)]
pub mod validation;
mod vehicles;

/// Parts of scenes, and scenes of any size, for the benchmarks and tests. Not covered by the promise of a stable API.
#[doc(hidden)]
pub mod internal {
    pub use crate::castle::quarry;
    pub use crate::fires::village;
    pub use crate::liquids::dam_break;
    pub use crate::rivers::wide_river;
    pub use crate::stage::assortment;
    pub use crate::swarms::{debris_heap, sparks};
}

use heft3d::{Error, World};

/// How much of a scene to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Size {
    /// All of it, as it is shown and benchmarked.
    Full,
    /// Enough to reach the same code in a fraction of a second, for comparing targets.
    Small,
}

impl Size {
    fn pick<T>(self, full: T, small: T) -> T {
        if self == Self::Full { full } else { small }
    }
}

/// A world and its scripted inputs. The inputs depend only on the world, so a scene can be rewound like any world.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    name: &'static str,
    about: &'static str,
    /// At full size, and small.
    steps: [u64; 2],
    build: fn(Size) -> Result<World, Error>,
    step: fn(&mut World) -> Result<(), Error>,
}

static SCENES: &[Scene] = &[
    showcase::SHOWCASE,
    joints::WRECKING_BALL,
    joints::LINKAGES,
    machines::WINDMILL,
    machines::GEAR_TRAIN,
    machines::CRANE,
    fairground::ROLLER_COASTER,
    fairground::TENSEGRITY_MAST,
    motion::BOUNCING_BALLS,
    motion::SPINNING_TOPS,
    motion::ROLLING_BALL,
    churn::CHURN,
    seams::SEAMS,
    triggers::TRIGGERS,
    shapes::SHAPES,
    factory::FACTORY,
    materials::MATERIALS,
    shots::SHOOTING_RANGE,
    fields::FIELDS,
    vehicles::PROVING_GROUND,
    vehicles::TEST_DRIVE,
    characters::OBSTACLE_COURSE,
    ragdolls::RAGDOLLS,
    cloth::FLAG,
    cloth::TABLECLOTH,
    cloth::CAPE,
    cloth::TRAMPOLINE,
    cloth::TEARING,
    squishy::BEACH_BALL,
    squishy::JELLY,
    ropes::ROPE_BRIDGE,
    ropes::HAIR,
    rivers::RIVER,
    rivers::FLOOD,
    rivers::WATER_WHEEL,
    seas::FLOTSAM,
    seas::DECANTING,
    liquids::FOUNTAIN,
    liquids::FOUR_LIQUIDS,
    liquids::OIL_AND_WATER,
    fires::BONFIRE,
    fires::VILLAGE_FIRE,
    castle::CASTLE,
    swarms::ROCKSLIDE,
    swarms::FLOCK,
    laboratory::LABORATORY,
    pyramids::LARGE_PYRAMID,
    pyramids::MANY_PYRAMIDS,
    pyramids::SLEEPING_CITY,
    joints::JOINT_GRID,
    piles::MIXED_PILE,
    piles::SMALL_PILE,
    piles::TINY_PILE,
    piles::RAGDOLL_RAIN,
    shots::BULLETS,
    vehicles::TRAFFIC,
    characters::CROWD,
    cloth::CLOTH_DRAPE,
    cloth::CLOTH_DRAPE_SELF,
    rivers::WIDE_RIVER,
    liquids::DAM_BREAK,
    swarms::SPARKS,
    swarms::DEBRIS_HEAP,
];

impl Scene {
    /// A script leaves the controls of a vehicle or a character alone while its body has this user data.
    pub const PLAYER: u64 = 0x706c_6179_6572;

    /// The key of the note by which a save or a replay names the scene whose script drives it.
    pub const NOTE: &str = "scene";

    /// Every built-in scene.
    pub fn all() -> &'static [Self] {
        SCENES
    }

    /// The built-in scene of this name.
    pub fn named(name: &str) -> Option<&'static Self> {
        SCENES.iter().find(|scene| scene.name == name)
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it shows, in a line.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The steps for which it is usually run.
    pub fn steps(&self, size: Size) -> u64 {
        size.pick(self.steps[0], self.steps[1])
    }

    /// Makes its world.
    pub fn build(&self, size: Size) -> Result<World, Error> {
        (self.build)(size)
    }

    /// Gives the world that [`build`](Self::build) made this step's inputs, and steps it.
    pub fn step(&self, world: &mut World) -> Result<(), Error> {
        (self.step)(world)
    }
}

fn unscripted(world: &mut World) -> Result<(), Error> {
    world.step();
    Ok(())
}
