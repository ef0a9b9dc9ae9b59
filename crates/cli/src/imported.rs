//! A world from a scene file.

use crate::arguments::{self, ImportOptions};
use crate::failure::Failure;
use heft3d::geometry::ShapeView;
use heft3d::math::lanes::Real;
use heft3d::math::{pose, rotation_between};
use heft3d::{BodyDesc, Pose, RagdollId, Shape, Vector, World};
use heft3d_import::{Base, Clip, Instance, Options, Scene};
use std::path::Path;

/// A clip that ends farther than this from its start, in metres, has its ragdoll put back and not pulled back.
const SEAM: f64 = 0.05;

/// A ragdoll that follows a clip.
pub struct Puppet {
    ragdoll: RagdollId,
    clip: Clip,
}

impl Puppet {
    /// Call it before each step.
    pub fn pull(&self, world: &mut World) -> Result<(), heft3d::Error> {
        let (duration, at) = (self.clip.duration(), |time: f64| self.clip.poses(time, Pose::identity()));
        let time = |step: u64| if duration > 0.0 { step as f64 / world.settings().rate % duration } else { 0.0 };
        let (before, now) = (time(world.steps()), time(world.steps() + 1));
        let is_far = |(a, b): (&Pose, Pose)| (a.translation.vector - b.translation.vector).norm() > SEAM;
        let (mut ragdoll, poses) = (world.ragdoll_mut(self.ragdoll)?, at(now));
        if now < before && at(0.0).iter().zip(at(duration)).any(is_far) {
            ragdoll.take_over(&poses, &poses, 1.0)?;
        }
        Ok(ragdoll.carry(&poses, 1.0)?)
    }
}

/// The world, the warnings, and what is to be animated.
pub fn open(path: &Path, given: &ImportOptions) -> Result<(World, Vec<String>, Vec<Puppet>), Failure> {
    let base = given.base.map_or(Base::Inferred, |base| match base {
        arguments::Base::Fixed => Base::Fixed,
        arguments::Base::Floating => Base::Floating,
    });
    let options = Options::default().keep_axes(given.keep_axes).anchor_in_place(given.anchor_in_place).base(base);
    let options = given.package.iter().fold(options, |options, (name, folder)| options.package(name, folder));
    let scene = Scene::read_with(path, &options.scale(given.scale.unwrap_or(1.0)))?;
    let (mut world, instance) = scene.to_world()?;
    let puppets =
        given.animation.as_ref().map(|name| puppets(&scene, &instance, name, path)).transpose()?.unwrap_or_default();
    for Puppet { ragdoll, clip } in &puppets {
        let first = clip.poses(0.0, Pose::identity());
        world.ragdoll_mut(*ragdoll)?.take_over(&first, &first, 1.0).map_err(heft3d::Error::from)?;
    }
    if given.ground {
        world.add_body(ground(&world))?;
    }
    Ok((world, scene.warnings().iter().map(ToString::to_string).collect(), puppets))
}

fn puppets(scene: &Scene, instance: &Instance, name: &str, path: &Path) -> Result<Vec<Puppet>, Failure> {
    let clips = || scene.figures().iter().flat_map(|figure| figure.clips().iter().map(move |clip| (figure, clip)));
    let chosen = clips().filter(|(_, clip)| clip.name() == name);
    let puppets: Vec<_> =
        chosen.map(|(figure, clip)| Puppet { ragdoll: instance.ragdolls[figure.name()], clip: clip.clone() }).collect();
    if puppets.is_empty() {
        let known: Vec<&str> = clips().map(|(_, clip)| clip.name()).collect();
        return Err(Failure::Usage(format!(
            "no figure in {} has the animation {name:?}; there are {known:?}",
            path.display()
        )));
    }
    Ok(puppets)
}

/// A plane across gravity, through the origin or else through the lowest collider or wheel.
fn ground(world: &World) -> BodyDesc {
    let up = (-world.settings().gravity).try_normalize(0.0).unwrap_or(Vector::y());
    let level = pose(Vector::zeros(), rotation_between(Vector::y(), up));
    let colliders = world.bodies().flat_map(|body| body.colliders()).map(|it| (it.desc().shape.clone(), it.pose()));
    let wheels = world.vehicles().flat_map(|vehicle| vehicle.wheels()).map(|wheel| wheel.cylinder());
    let bounded = colliders.chain(wheels).filter(|(shape, _)| !matches!(shape.view(), ShapeView::Plane));
    let lowest = bounded.map(|(shape, pose)| shape.bounds(&level.inv_mul(&pose))[0].y).fold(0.0, Real::lesser);
    BodyDesc::fixed().named("ground").pose(level).at(up * lowest).collider(Shape::plane())
}
