//! Reads a heft3d world into a blueprint, so that each scene is defined once. It refuses what it cannot carry over.

use crate::riders;
use anyhow::{Context, Result, bail, ensure};
use bench_trial::{BallJoint, Blueprint, Body, Cloth, Pose, Shape, Tank};
use heft3d::geometry::ShapeView;
use heft3d::liquid::LiquidRef;
use heft3d::rigid::{BodyRef, JointAxis, JointDesc, JointKind, JointRef, Limits};
use heft3d::soft::{SoftRef, Stuff};
use heft3d::{BodyKind, Rotation, Vector, World};
use heft3d_scenes::{Scene, Size};
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::PI;

/// `world` is the scene before its first step.
pub fn blueprint(scene: &Scene, world: &World) -> Result<Blueprint> {
    let (settings, sleepers, mut shapes) = (world.settings(), sleepers(scene)?, Vec::new());
    let (ridden, riders) = (riders::bodies(world), riders::mirror(scene, world, &mut shapes)?);
    let tank = world.liquids().next().map(|liquid| tank(liquid, world)).transpose()?;
    let bodies = world.bodies().filter(|it| tank.is_none() && !ridden.contains(&it.id()));
    let bodies =
        bodies.map(|it| body(it, sleepers.contains(&it.id().to_bits()), &mut shapes)).collect::<Result<_>>()?;
    let places = world.bodies().enumerate().map(|(place, body)| (body.id().to_bits(), place)).collect();
    Ok(Blueprint {
        gravity: point(&settings.gravity),
        step_seconds: (1.0 / settings.rate) as f32,
        substeps: settings.substeps,
        sleep: settings.sleep,
        shapes: shapes.into_iter().map(shape).collect::<Result<_>>()?,
        bodies,
        riders,
        tank,
        cloths: world.softs().map(cloth).collect::<Result<_>>()?,
        joints: world.joints().map(|it| joint(it, world, &places)).collect::<Result<_>>()?,
    })
}

fn tank(liquid: LiquidRef<'_>, world: &World) -> Result<Tank> {
    let body = world.bodies().find(|body| body.name() == Some("tank"));
    let walls = body.and_then(|body| body.colliders().next()).context("only liquid in a tank can be mirrored")?;
    Ok(Tank {
        size: point(&walls.desc().shape.bounds(&walls.pose())[1]),
        spacing: liquid.spacing() as f32,
        density: liquid.properties().liquid.density() as f32,
        particles: liquid.positions().map(|position| point(&position)).collect(),
    })
}

fn cloth(soft: SoftRef<'_>) -> Result<Cloth> {
    let (properties, count) = (soft.properties(), soft.positions().len());
    let Stuff::Fabric(fabric) = properties.stuff else { bail!("only a cloth can be mirrored") };
    ensure!(count == soft.shape().points(), "welded vertices cannot be mirrored");
    Ok(Cloth {
        vertices: soft.positions().map(|position| point(&position)).collect(),
        triangles: soft.shape().triangles().to_vec(),
        pins: (0..count as u32).filter(|&vertex| soft.is_pinned(vertex) == Ok(true)).collect(),
        mass: (soft.mass() / count as f64) as f32,
        stretch: fabric.stretch[0] as f32,
        radius: properties.radius as f32,
        friction: properties.friction as f32,
        self_collision: properties.self_collision,
    })
}

/// A world does not tell which bodies can sleep, so these are the ones that do by the scene's last step.
fn sleepers(scene: &Scene) -> Result<BTreeSet<u64>> {
    let mut world = scene.build(Size::Full)?;
    if world.settings().sleep {
        (0..scene.steps(Size::Full)).try_for_each(|_| scene.step(&mut world))?;
    }
    let asleep = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic && body.is_asleep());
    Ok(asleep.map(|body| body.id().to_bits()).collect())
}

fn body<'a>(body: BodyRef<'a>, can_sleep: bool, shapes: &mut Vec<&'a heft3d::Shape>) -> Result<Body> {
    let [collider] = body.colliders().map(|it| it.desc()).collect::<Vec<_>>()[..] else {
        bail!("only a body with one collider can be mirrored");
    };
    ensure!(collider.pose == heft3d::Pose::identity(), "an offset collider cannot be mirrored");
    ensure!(body.kind() != BodyKind::Kinematic, "a kinematic body cannot be mirrored");
    ensure!(body.angular_velocity() == Vector::zeros(), "a spin cannot be mirrored");
    Ok(Body {
        dynamic: body.kind() == BodyKind::Dynamic,
        can_sleep,
        bullet: body.behaviour().bullet,
        pose: narrow(&body.pose()),
        velocity: point(&body.linear_velocity()),
        shape: shape_index(&collider.shape, shapes),
        density: collider.density as f32,
        friction: collider.surface.friction as f32,
        restitution: collider.surface.restitution as f32,
        layers: collider.layers,
        mask: collider.mask,
    })
}

pub fn shape_index<'a>(shape: &'a heft3d::Shape, shapes: &mut Vec<&'a heft3d::Shape>) -> usize {
    shapes.iter().position(|known| known.content_hash() == shape.content_hash()).unwrap_or_else(|| {
        shapes.push(shape);
        shapes.len() - 1
    })
}

fn shape(shape: &heft3d::Shape) -> Result<Shape> {
    let points = |vertices: &[Vector]| vertices.iter().map(point).collect();
    Ok(match shape.view() {
        ShapeView::Sphere { radius } => Shape::Sphere { radius: radius as f32 },
        ShapeView::Capsule { height, radius } => {
            let half_height = 0.5 * height - radius;
            Shape::Capsule { half_height: half_height as f32, radius: radius as f32 }
        }
        ShapeView::Cuboid { size } => Shape::Cuboid { half: point(&(size / 2.0)) },
        ShapeView::Hull(hull) => Shape::Hull { vertices: points(hull.vertices()) },
        ShapeView::Mesh(mesh) => Shape::Mesh { vertices: points(mesh.vertices()), triangles: mesh.triangles().into() },
        other => bail!("{other:?} cannot be mirrored"),
    })
}

fn joint(joint: JointRef<'_>, world: &World, places: &BTreeMap<u64, usize>) -> Result<BallJoint> {
    let desc = joint.desc();
    let [twist, cone] = [desc.axes[JointAxis::TurnX as usize].limits, desc.axes[JointAxis::TurnY as usize].limits];
    let plain = JointDesc::new(desc.bodies[0], desc.bodies[1], JointKind::Ball, desc.frames).collide(desc.collide);
    if desc != plain.limits(twist.low, twist.high).swing(cone, Limits::new(-cone.high, cone.high)) {
        bail!("{desc:?} cannot be mirrored");
    }
    let end = |end: usize| {
        let body = joint.bodies()[end].context("a joint to the world cannot be mirrored")?;
        anyhow::Ok((places[&body.to_bits()], narrow(&world.body(body)?.pose().inv_mul(&joint.frames()[end]))))
    };
    let (a, b) = (end(0)?, end(1)?);
    Ok(BallJoint {
        bodies: [a.0, b.0],
        frames: [a.1, b.1],
        cone: (cone.high < PI).then_some(cone.high as f32),
        twist: (twist != Limits::FREE).then_some([twist.low as f32, twist.high as f32]),
        collide: joint.collides(),
    })
}

pub fn point(vector: &Vector) -> [f32; 3] {
    vector.cast().into()
}

pub fn narrow(pose: &heft3d::Pose) -> Pose {
    Pose { position: point(&pose.translation.vector), rotation: pose.rotation.coords.cast().into() }
}

pub fn widen(pose: Pose) -> heft3d::Pose {
    heft3d::math::pose(pose.position.map(f64::from), Rotation::new_normalize(pose.rotation.map(f64::from).into()))
}
