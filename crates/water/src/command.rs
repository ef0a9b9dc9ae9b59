use crate::{ConduitDesc, ConduitId, Edge, Properties, Rectangle, Side, WaterDesc, WaterId, Wave};
use heft3d_coupling::Liquid;
use heft3d_math::{Pose, Vector};

/// A change to water, as a value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of the same name")]
pub enum Command {
    Add(Box<WaterDesc>),
    Remove(WaterId),
    SetLiquid(WaterId, Liquid),
    Edit(WaterId, Edit),
    AddConduit(ConduitDesc),
    SetConduit(ConduitId, ConduitDesc),
    RemoveConduit(ConduitId),
}

/// A change to one water.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the method of `WaterMut` of the same name")]
pub enum Edit {
    SetPose(Pose),
    SetFilter(u64, u64),
    SetTemperature(f64),
    Pour(Vector, f64, f64),
    DrawOff(Vector, f64, f64),
    SetCurrent([f64; 2]),
    SetWaves(Vec<Wave>),
    SetProperties(Properties),
    SetEdge(Side, Edge),
    Flood(Vector, f64),
    SetBed(Rectangle<f32>),
    SetRoughness(Rectangle<f32>),
    SetWalls(Rectangle<bool>),
    SetDepths(Rectangle<f32>),
    SetFlows(Rectangle<[f32; 2]>),
}

/// What a [`Command`] gives back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// Nothing.
    Done,
    /// A new water.
    Water(WaterId),
    /// A new conduit.
    Conduit(ConduitId),
}

impl Edit {
    /// What an error calls it.
    pub(crate) fn subject(&self) -> &'static str {
        match self {
            Self::SetCurrent(_) => "a current",
            Self::SetWaves(_) => "setting waves",
            Self::Pour(..) | Self::DrawOff(..) => "pouring or drawing",
            _ => "an edit of a grid",
        }
    }
}
