//! A camera for a world that is being watched live.

use crate::camera::{Camera, HIDDEN, OVERHEAD, SLOPE};
use crate::figure::{liquid_in, moves};
use crate::survey::Survey;
use heft3d::math::check;
use heft3d::rigid::ColliderRef;
use heft3d::{BodyKind, ColliderId, Error, Ray, Shape, Vector, World};

/// The most bodies and particles of liquid that are looked for from each place that is tried.
const WITNESSES: usize = 48;
/// Scenery counts as in the way this far behind the eye too, in distances to the action, so that there is room to step back.
const ROOM: f64 = 0.5;
/// The camera rises by this many degrees at a time to see over scenery, if that leaves only this share of what was hidden.
const RISE: f64 = 8.0;
const GAIN: f64 = 0.15;
/// It looks for another side, or sees through scenery, only if that hides more than this share of the action.
const BLIND: f64 = 0.6;

/// Follows where a world's action goes, and finds a place to see it from. Strays and bodies that fall for ever are left out.
#[derive(Debug)]
pub struct Director {
    survey: Survey,
    last: Option<Camera>,
}

/// Where to look from.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Viewpoint {
    /// Where the camera is, in the world. It is upright.
    pub eye: Vector,
    /// The point that it looks at, as far off as the middle of the action.
    pub target: Vector,
    /// The vertical field of view, in radians.
    pub field: f64,
    /// The radius of the action, in metres.
    pub radius: f64,
    /// The radius of a typical body, in metres.
    pub grain: f64,
    /// The scenery that would have to be [seen through](crate::SketchOptions::clear), if it hides most of the action.
    pub in_the_way: Vec<ColliderId>,
}

impl Director {
    /// Starts with the action as it is now.
    pub fn new(world: &World) -> Self {
        Self { survey: Survey::begin(world), last: None }
    }

    /// Takes in where the action is now, and gives a view of all that it has seen. Every view is from the side of the first.
    ///
    /// `aspect` is the picture's width over its height.
    pub fn viewpoint(&mut self, world: &World, aspect: f64) -> Result<Viewpoint, Error> {
        check::between("aspect", aspect, 0.01, 100.0).map_err(heft3d::rigid::Error::from)?;
        self.survey.include(world);
        let (mut action, witnesses) = (self.survey.whole_run(), witnesses(world));
        action.outline.append(&mut self.survey.moment(world).outline);
        let hidden =
            |camera: &Camera| blockers(world, camera, &witnesses).count() as f64 / witnesses.len().max(1) as f64;
        let is_blind = |camera: &Camera| f64::from(hidden(camera) > BLIND);
        let Camera { azimuth, elevation, .. } = self.last.unwrap_or_else(|| Camera::aim(&action, aspect, is_blind));

        let level = Camera::fit(&action, azimuth, elevation, aspect);
        let (share, higher) = (hidden(&level), (1..).map(|rises| elevation + RISE * f64::from(rises)));
        let higher = higher.take_while(|&it| it <= OVERHEAD && share > HIDDEN);
        let clearer = higher.map(|it| Camera::fit(&action, azimuth, it, aspect)).find(|it| hidden(it) <= GAIN * share);
        let camera = clearer.unwrap_or(level);
        let mut in_the_way: Vec<_> = blockers(world, &camera, &witnesses).collect();
        in_the_way.truncate(if hidden(&camera) > BLIND { usize::MAX } else { 0 });
        in_the_way.sort_unstable();
        in_the_way.dedup();
        self.last = Some(camera);
        Ok(Viewpoint {
            eye: camera.eye,
            target: camera.eye + camera.ahead() * camera.distance(),
            field: 2.0 * SLOPE.atan(),
            radius: camera.stage.radius,
            grain: camera.grain,
            in_the_way,
        })
    }
}

fn witnesses(world: &World) -> Vec<Vector> {
    let bodies = world.bodies().filter(moves).map(|body| body.centre_of_mass());
    let all: Vec<_> = bodies.chain(world.liquids().flat_map(|liquid| liquid.positions())).collect();
    all.iter().step_by(all.len().div_ceil(WITNESSES) | 1).copied().collect()
}

/// The scenery that hides each of the points that is hidden. A plane is not drawn from behind, and a tank is clear.
fn blockers(world: &World, camera: &Camera, points: &[Vector]) -> impl Iterator<Item = ColliderId> {
    points.iter().filter_map(move |point| {
        let ray = Ray::new(*point, camera.eye - point).max_distance((1.0 + ROOM) * (camera.eye - point).norm());
        let is_opaque = |it: ColliderRef<'_>| {
            it.desc().shape != Shape::plane() && liquid_in(&it.desc().shape, &it.pose(), world).is_none()
        };
        Some(world.query().kinds(&[BodyKind::Fixed]).matching(&is_opaque).cast_ray(ray).ok()??.collider)
    })
}
