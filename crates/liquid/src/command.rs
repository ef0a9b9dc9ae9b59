use crate::{Emitter, LiquidDesc, Properties, Region};
use heft3d_math::Vector;
use heft3d_sibling::internal::is_cosmetic;
use heft3d_state::{Id, Kind};

/// Names a liquid: its particles, emitters and drains.
pub type LiquidId = Id<LiquidTag>;

pub enum LiquidTag {}

impl Kind for LiquidTag {
    const NAME: &'static str = "liquid";
}

/// A change to liquids, as a value. [`LiquidMut`](crate::LiquidMut) documents what each does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of the same name")]
pub enum Command {
    Add(Box<LiquidDesc>),
    Remove(LiquidId),
    Edit(LiquidId, Edit),
}

/// A change to one liquid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of `LiquidMut` of the same name")]
pub enum Edit {
    SetProperties(Properties),
    Fill(Region, Vector),
    Scoop(Region),
    AddVelocity(Region, Vector),
    SetEmitters(Vec<Emitter>),
    SetDrains(Vec<Region>),
    Wake,
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// A new liquid.
    Liquid(LiquidId),
}

impl Command {
    /// Whether it concerns a cosmetic liquid, and so is not journalled.
    pub fn is_cosmetic(&self) -> bool {
        match self {
            Self::Add(desc) => desc.cosmetic,
            Self::Remove(liquid) | Self::Edit(liquid, _) => is_cosmetic(*liquid),
        }
    }
}
