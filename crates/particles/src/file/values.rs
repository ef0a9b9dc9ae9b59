//! The values that saves and commands share. These types never change.

use crate::{Edit, Emitter, Flocking, Kind, Particle, ParticlesDesc, Properties, Threat};
use heft3d_math::Vector;
use heft3d_replay::mirror;

mirror!(struct ThreatV1 for Threat { position: Vector, range: f64 });
mirror!(struct FlockingV1 for Flocking {
    speed: f64,
    agility: f64,
    sight: f64,
    spacing: f64,
    separation: f64,
    alignment: f64,
    cohesion: f64,
    goal: Option<Vector>,
    eagerness: f64,
    threats: Vec<Threat>,
    foresight: f64,
    aquatic: bool,
});
mirror!(enum KindV1 for Kind { Loose, Debris, Flock(flocking: Flocking) });
mirror!(struct PropertiesV1 for Properties {
    kind: Kind,
    gravity_scale: f64,
    drag_rate: f64,
    restitution: f64,
    friction: f64,
    rolling_resistance: f64,
    density: f64,
    dies_on_contact: bool,
    dies_in_water: bool,
    capacity: u32,
    layers: u64,
    mask: u64,
});
mirror!(struct ParticleV1 for Particle { position: Vector, velocity: Vector, radius: f64, lifetime: f64 });
mirror!(struct EmitterV1 for Emitter {
    position: Vector,
    extent: Vector,
    velocity: Vector,
    scatter: f64,
    radius: [f64; 2],
    lifetime: [f64; 2],
    rate: f64,
    body: Option<u64>,
});
mirror!(struct DescV1 for ParticlesDesc {
    properties: Properties,
    emitters: Vec<Emitter>,
    seed: u64,
    cosmetic: bool,
    name: Option<std::sync::Arc<str>>,
});
mirror!(enum EditV1 for Edit {
    SetProperties(properties: Properties),
    SetEmitters(emitters: Vec<Emitter>),
    Spawn(particles: Vec<Particle>),
    Burst(emitter: Emitter, count: u32),
    RemoveWithin(centre: Vector, radius: f64),
    SetGoal(goal: Option<Vector>),
});
