//! The values that saves and commands share, as version 1 of the format has them. These types never change.
//!
//! Conversions name every field, so a new one in the engine does not compile until it has a place in a new version.

use crate::shape::Mesh;
use crate::{Anchor, AttachmentDesc, AttachmentId, Cord, Elastic, Event, EventKind, Fabric, Impact, Kind};
use crate::{Properties, Skin, Skinned, SoftId, SoftShape, Stuff, Touch};
use heft3d_math::{Pose, Vector};
use heft3d_replay::internal::Stored;
use heft3d_replay::{Asset, FileError, Payload, mirror};
use serde::Serialize;

mirror!(struct FabricV1 for Fabric { density: f64, stretch: [f64; 2], shear: f64, bend: f64, tears_at: Option<f64> });
mirror!(struct CordV1 for Cord { density: f64, stretch: f64, bend: f64, twist: f64 });
mirror!(struct ElasticV1 for Elastic { density: f64, youngs_modulus: f64, poissons_ratio: f64 });
mirror!(enum StuffV1 for Stuff { Fabric(it: Fabric), Cord(it: Cord), Elastic(it: Elastic) });
mirror! {
    struct PropertiesV1 for Properties {
        stuff: Stuff,
        radius: f64,
        friction: f64,
        damping: f64,
        gravity_scale: f64,
        buoyancy_scale: f64,
        drag_coefficient: f64,
        lift_coefficient: f64,
        pressure: f64,
        tethers: Option<f64>,
        substep_rate: f64,
        self_collision: bool,
        layers: u64,
        mask: u64,
        can_sleep: bool,
        inertia: f64,
        user_data: u64,
    }
}
mirror!(struct SkinnedV1 for Skinned { vertex: u32, bones: [u32; 4], weights: [f64; 4], leash: f64, back_stop: f64 });
mirror!(struct SkinV1 for Skin { bones: Vec<Pose>, vertices: Vec<Skinned> });
mirror!(enum AnchorV1 for Anchor { World, Body(key: u64), Soft(soft: SoftId, vertex: u32) });
mirror! {
    struct AttachV1 for AttachmentDesc {
        soft: SoftId,
        vertex: u32,
        anchor: Anchor,
        point: Option<Vector>,
        compliance: f64,
        clamped: bool,
        collide: bool,
        breaks_past: f64,
    }
}
mirror!(enum TouchV1 for Touch { Collider(key: u64), Sensor(key: u64), Soft(soft: SoftId) });
mirror!(struct ImpactV1 for Impact { point: Vector, normal: Vector, speed: f64 });
mirror! {
    enum EventKindV1 for EventKind {
        Began(touch: Touch, impact: Impact),
        Ended(touch: Touch),
        Slept,
        Woke,
        Tore(first: u32),
        Broke(attachment: AttachmentId),
        SetAside,
    }
}
mirror!(struct EventV1 for Event { step: u64, soft: SoftId, kind: EventKind });
mirror!(enum KindV1 for Kind { Cloth, Rope, Volume });
mirror! {
    struct MeshV1 for Mesh {
        kind: Kind,
        rest: Vec<Vector>,
        point_of: Vec<u32>,
        sources: Vec<u32>,
        triangles: Vec<[u32; 3]>,
        tetrahedra: Vec<[u32; 4]>,
        strand_ends: Vec<u32>,
        warp: Vector,
    }
}

impl Asset for SoftShape {
    const KIND: &'static str = "soft shape";
    const VERSION: u32 = 1;

    fn fingerprint(&self) -> u64 {
        self.0.hash
    }

    fn schema(&self) -> impl Serialize {
        self.0.mesh.store()
    }

    fn read(payload: Payload<'_>) -> Result<Self, FileError> {
        Self::of(Mesh::restore(payload.decode()?)).map_err(|cause| payload.invalid(cause))
    }
}
