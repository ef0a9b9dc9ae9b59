//! The values that saves and commands share, as version 1 of the format has them. These types never change.

use crate::conduit::Conduit;
use crate::float::{Afloat, Print};
use crate::shallow::{Footprint, Plan, Status};
use crate::vessel::Mode;
use crate::volume::Ledger;
use crate::{Cavity, ConduitDesc, Edge, End, Event, EventKind, Parcel, ParcelKind, Passage, Properties, Sea};
use crate::{Shallow, Side, Submerged, Vessel, Volume, WaterId, Wave};
use heft3d_math::Vector;
use heft3d_replay::{mirror, stored};

stored! {}

mirror!(struct VolumeV1 for Volume { whole: i64, fraction: u64 });
mirror!(struct LedgerV1 for Ledger { added: Volume, removed: Volume });
mirror!(struct WaveV1 for Wave { height: f64, length: f64, heading: f64, phase: f64 });
mirror!(struct SeaV1 for Sea { size: Option<Vector>, current: [f64; 2], waves: Vec<Wave> });
mirror!(enum SideV1 for Side { LowX, HighX, LowZ, HighZ });
mirror!(enum EdgeV1 for Edge { Wall, Open, Inflow(rate: f64), Rapids { rate: f64, depth: f64 }, Level(level: f64) });
mirror! {
    struct PropertiesV1 for Properties {
        mixing: f64,
        wind_drag: f64,
        rain: f64,
        cliff_slope: Option<f64>,
        still_speed: f64,
        ground: Option<u64>,
    }
}
mirror! {
    struct ShallowV1 for Shallow {
        cells: [u32; 2],
        spacing: f64,
        bed: Vec<f32>,
        depths: Vec<f32>,
        level: Option<f64>,
        flows: Vec<[f32; 2]>,
        roughness: f64,
        edges: [Edge; 4],
        properties: Properties,
    }
}
mirror! {
    struct PlanV1 for Plan { cells: [u32; 2], spacing: f64, edges: [Edge; 4], properties: Properties, dregs: Volume, drizzle: f64 }
}
mirror!(struct StatusV1 for Status { awake: bool, calm: f32, speed: f32, depth: f32 });
mirror!(enum CavityV1 for Cavity { Cuboid(size: Vector), Round { height: f64, radii: [f64; 2] } });
mirror!(struct VesselV1 for Vessel { cavity: Cavity, volume: f64, body: Option<u64>, contact_angle: f64 });
mirror!(struct ModeV1 for Mode { normal: Vector, rate: Vector });
mirror!(enum EndV1 for End { Outside, Water(water: WaterId, point: Vector), Spout(point: Vector, direction: Vector) });
mirror! {
    enum PassageV1 for Passage {
        Pump(rate: f64),
        Weir { width: f64, coefficient: f64 },
        Orifice { area: f64, coefficient: f64 },
        Pipe { length: f64, diameter: f64, loss: f64 },
    }
}
mirror!(struct ConduitDescV1 for ConduitDesc { from: End, to: End, passage: Passage, radius: f64 });
mirror!(struct ConduitV1 for Conduit { desc: ConduitDesc, flow: f64 });
mirror!(enum ParcelKindV1 for ParcelKind { Sheet, Drops, Splash, Bubbles });
mirror! {
    struct ParcelV1 for Parcel {
        kind: ParcelKind,
        position: Vector,
        velocity: Vector,
        across: Vector,
        size: f64,
        volume: Volume,
        source: Option<WaterId>,
        age: f64,
        wear: f64,
    }
}
mirror!(struct SubmergedV1 for Submerged { water: WaterId, volume: f64, centre: Vector, flow: Vector });
mirror!(struct AfloatV1 for Afloat { key: u64, submerged: Option<Submerged>, added_mass: f64, force: Vector });
mirror!(struct FootprintV1 for Footprint { centre: [f64; 2], spread: [f64; 3], volume: f64 });
mirror!(struct PrintV1 for Print { key: u64, part: [u32; 2], water: WaterId, footprint: Footprint, levels: [f64; 2] });
mirror!(enum EventKindV1 for EventKind { Entered { speed: f64 }, Left });
mirror!(struct EventV1 for Event { step: u64, body: u64, water: WaterId, kind: EventKind });
