//! Uses the solver as a sled, a fluid or a rope would from outside it.

use crate::stage::{all_named, centred, floor};
use crate::{Scene, Size};
use heft3d::coupling::{BodyProxy, Medium, Partner, Substep};
use heft3d::rigid::Row;
use heft3d::{BodyDesc, BodyId, Error, JointDesc, Shape, Vector, World};

pub const SEAMS: Scene = Scene {
    name: "seams",
    about: "A sled rides on submitted rows, balls sink through drag and added mass, and crates hang from a partner's threads",
    steps: [240, 240],
    build,
    step,
};

const CORNERS: [[f64; 2]; 4] = [[-0.8, -0.5], [-0.8, 0.5], [0.8, -0.5], [0.8, 0.5]];
/// The sled's springs push up to this height, in metres.
const RIDE_HEIGHT: f64 = 0.7;
const THREAD_LENGTH: f64 = 1.5;

fn build(_: Size) -> Result<World, Error> {
    let mut world = World::default();
    world.add_body(floor())?;
    let sled =
        BodyDesc::dynamic().named("sled").at([-3.0, 1.2, 3.0]).mass(400.0).collider(Shape::cuboid([2.0, 0.3, 1.2]));
    let sled = world.add_body(sled)?;
    for _ in CORNERS {
        world.add_joint(JointDesc::rows(None, sled))?;
    }
    for i in 0..5 {
        let ball = world
            .add_body(BodyDesc::dynamic().at([centred(i, 5, 1.2), 5.0, 0.0]).mass(10.0).collider(Shape::sphere(0.3)))?;
        let drag = 40.0 * f64::from(i);
        world
            .body_mut(ball)?
            .set_medium(Medium::default().added_mass(5.0, 0.1).drag(drag, 1.0).flow([0.2, 0.0, 0.0]))?;
        world.add_body(
            BodyDesc::dynamic().named("crate").at(hook(i) + Vector::new(0.0, -0.5, -1.0)).collider(Shape::cube(0.5)),
        )?;
    }
    Ok(world)
}

fn hook(index: u32) -> Vector {
    Vector::new(centred(index, 5, 1.2), 4.0, -3.0)
}

fn step(world: &mut World) -> Result<(), Error> {
    let joints: Vec<_> = world.joints().filter_map(|joint| Some((joint.id(), joint.bodies()[1]?))).collect();
    for ((joint, sled), [x, z]) in joints.into_iter().zip(CORNERS) {
        let pose = world.body(sled)?.pose();
        let corner = pose.translation.vector + pose.rotation * Vector::new(x, 0.0, z);
        let spring = Row::linear(corner, Vector::y())
            .error(corner.y - RIDE_HEIGHT)
            .spring(8000.0, 600.0)
            .force(0.0, f64::INFINITY);
        let (drive, keel) =
            (Row::linear(corner, Vector::x()).speed(1.5).grip(0.5), Row::linear(corner, Vector::z()).grip(0.5));
        world.set_rows(joint, &[spring, drive, keel])?;
    }
    world.step_with(&mut Threads(all_named(world, "crate")))
}

/// A weightless thread from a hook to a corner of each crate.
struct Threads(Vec<BodyId>);

impl Partner for Threads {
    fn bodies(&self, keys: &mut Vec<u64>) {
        keys.extend(self.0.iter().map(|body| body.to_bits()));
    }

    fn exchange(&mut self, substep: Substep, proxies: &mut [BodyProxy]) {
        for (index, proxy) in (0..).zip(proxies) {
            let knot = proxy.pose.translation.vector + proxy.pose.rotation * Vector::repeat(0.25);
            let (length, outward) = ((knot - hook(index)).norm(), (knot - hook(index)).normalize());
            let excess = proxy.velocity_at(knot).dot(&outward) + 0.5 * (length - THREAD_LENGTH) / substep.seconds;
            if excess > 0.0 {
                let pull = outward * (-excess / proxy.inverse_mass_at(knot, outward));
                // A pull is refused only if a save has put an immovable body in a crate's place. The thread then gives.
                proxy.apply_impulse_at(pull, knot).unwrap_or_default();
            }
        }
    }
}
