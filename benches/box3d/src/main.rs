//! Runs a trial in Box3D. What the blueprint leaves open keeps Box3D's defaults.
//!
//! Every call is to C, and so `unsafe`. Each takes ids that Box3D gave out and pointers that outlive the call. Nothing
//! is destroyed before the process ends, so the ids and the meshes that shapes point to stay valid.

mod snapshot;

use anyhow::{Result, ensure};
use bench_trial::{BallJoint, Blueprint, Body, Engine, Pose, Rewind, Shape};
use boxddd_sys::ffi::*;
use snapshot::{Image, Snapshots};
use std::f32::consts::FRAC_1_SQRT_2;

fn main() -> Result<()> {
    bench_trial::serve::<Box3d>()
}

struct Box3d {
    world: b3WorldId,
    bodies: Vec<b3BodyId>,
    step_seconds: f32,
    substeps: i32,
    snapshots: Snapshots,
}

impl Engine for Box3d {
    type Scene = Blueprint;

    fn build(scene: &Blueprint, threads: usize) -> Result<Self> {
        let mut def = unsafe { b3DefaultWorldDef() };
        (def.gravity, def.enableSleep, def.workerCount) = (vector(scene.gravity), scene.sleep, threads.try_into()?);
        let world = unsafe { b3CreateWorld(&def) };
        let shapes = scene.shapes.iter().map(Geometry::new).collect::<Result<Vec<_>>>()?;
        let bodies: Vec<_> = scene.bodies.iter().map(|body| add_body(world, body, &shapes[body.shape])).collect();
        scene.joints.iter().for_each(|joint| add_joint(world, joint, &bodies));
        let (step_seconds, substeps) = (scene.step_seconds, scene.substeps.try_into()?);
        Ok(Self { world, bodies, step_seconds, substeps, snapshots: Snapshots::of(world) })
    }

    fn step(&mut self) -> Result<()> {
        unsafe { b3World_Step(self.world, self.step_seconds, self.substeps) };
        Ok(())
    }

    fn poses(&self) -> Vec<Pose> {
        let pose = |&body| {
            let b3Transform { p, q } = unsafe { b3Body_GetTransform(body) };
            Pose { position: [p.x, p.y, p.z], rotation: [q.v.x, q.v.y, q.v.z, q.s] }
        };
        self.bodies.iter().map(pose).collect()
    }

    fn cast_ray(&self, start: [f32; 3], way: [f32; 3]) -> Result<bool> {
        Ok(unsafe { b3World_CastRayClosest(self.world, vector(start), vector(way), b3DefaultQueryFilter()) }.hit)
    }
}

impl Rewind for Box3d {
    type Checkpoint = Image;

    fn checkpoint(&mut self, into: &mut Image) -> Result<()> {
        self.snapshots.save(into)
    }

    fn rewind(&mut self, to: &Image) -> Result<()> {
        self.snapshots.restore(to)
    }

    fn awake_bodies(&self) -> usize {
        unsafe { b3World_GetAwakeBodyCount(self.world) as usize }
    }
}

enum Geometry {
    Sphere(b3Sphere),
    Capsule(b3Capsule),
    Cuboid(Box<b3BoxHull>),
    Hull(*const b3HullData),
    Mesh(*const b3MeshData),
}

impl Geometry {
    fn new(shape: &Shape) -> Result<Self> {
        let points = |vertices: &[[f32; 3]]| vertices.iter().copied().map(vector).collect::<Vec<_>>();
        Ok(match shape {
            &Shape::Sphere { radius } => Self::Sphere(b3Sphere { center: vector([0.0; 3]), radius }),
            &Shape::Capsule { half_height, radius } => {
                let [center1, center2] = [-half_height, half_height].map(|y| vector([0.0, y, 0.0]));
                Self::Capsule(b3Capsule { center1, center2, radius })
            }
            &Shape::Cuboid { half: [x, y, z] } => Self::Cuboid(Box::new(unsafe { b3MakeBoxHull(x, y, z) })),
            Shape::Hull { vertices } => {
                let (points, count) = (points(vertices), vertices.len().try_into()?);
                let hull = unsafe { b3CreateHull(points.as_ptr(), count, count) };
                ensure!(!hull.is_null(), "a hull was refused");
                Self::Hull(hull)
            }
            Shape::Mesh { vertices, triangles } => {
                let mut points = points(vertices);
                let mut indices: Vec<_> = triangles.iter().flatten().map(|&index| index as i32).collect();
                let def = b3MeshDef {
                    vertices: points.as_mut_ptr(),
                    indices: indices.as_mut_ptr(),
                    materialIndices: std::ptr::null_mut(),
                    weldTolerance: 0.0,
                    vertexCount: vertices.len().try_into()?,
                    triangleCount: triangles.len().try_into()?,
                    weldVertices: false,
                    useMedianSplit: false,
                    identifyEdges: true,
                };
                let mesh = unsafe { b3CreateMesh(&def, std::ptr::null_mut(), 0) };
                ensure!(!mesh.is_null(), "a mesh was refused");
                Self::Mesh(mesh)
            }
        })
    }
}

fn add_body(world: b3WorldId, body: &Body, geometry: &Geometry) -> b3BodyId {
    let mut def = unsafe { b3DefaultBodyDef() };
    def.type_ = if body.dynamic { b3BodyType_b3_dynamicBody } else { b3BodyType_b3_staticBody };
    (def.position, def.rotation) = (vector(body.pose.position), quaternion(body.pose.rotation));
    (def.enableSleep, def.isBullet, def.linearVelocity) = (body.can_sleep, body.bullet, vector(body.velocity));
    let id = unsafe { b3CreateBody(world, &def) };

    let mut def = unsafe { b3DefaultShapeDef() };
    def.density = body.density;
    (def.baseMaterial.friction, def.baseMaterial.restitution) = (body.friction, body.restitution);
    (def.filter.categoryBits, def.filter.maskBits) = (body.layers, body.mask);
    unsafe {
        match geometry {
            Geometry::Sphere(sphere) => b3CreateSphereShape(id, &def, sphere),
            Geometry::Capsule(capsule) => b3CreateCapsuleShape(id, &def, capsule),
            Geometry::Cuboid(cuboid) => b3CreateHullShape(id, &def, (&raw const **cuboid).cast()),
            Geometry::Hull(hull) => b3CreateHullShape(id, &def, *hull),
            Geometry::Mesh(mesh) => b3CreateMeshShape(id, &def, *mesh, vector([1.0; 3])),
        }
    };
    id
}

fn add_joint(world: b3WorldId, joint: &BallJoint, bodies: &[b3BodyId]) {
    let mut def = unsafe { b3DefaultSphericalJointDef() };
    [def.base.bodyIdA, def.base.bodyIdB] = joint.bodies.map(|body| bodies[body]);
    [def.base.localFrameA, def.base.localFrameB] = joint.frames.map(joint_frame);
    def.base.collideConnected = joint.collide;
    if let Some(cone) = joint.cone {
        (def.enableConeLimit, def.coneAngle) = (true, cone);
    }
    if let Some([low, high]) = joint.twist {
        (def.enableTwistLimit, def.lowerTwistAngle, def.upperTwistAngle) = (true, low, high);
    }
    unsafe { b3CreateSphericalJoint(world, &def) };
}

/// Box3D's limits are about z: a quarter turn about y puts that where the blueprint has x.
fn joint_frame(Pose { position, rotation: [x, y, z, w] }: Pose) -> b3Transform {
    b3Transform { p: vector(position), q: quaternion([x - z, y + w, z + x, w - y].map(|part| part * FRAC_1_SQRT_2)) }
}

fn vector([x, y, z]: [f32; 3]) -> b3Vec3 {
    b3Vec3 { x, y, z }
}

fn quaternion([x, y, z, s]: [f32; 4]) -> b3Quat {
    b3Quat { v: vector([x, y, z]), s }
}
