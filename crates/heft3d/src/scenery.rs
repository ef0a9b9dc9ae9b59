//! The rigid bodies, as their siblings see them.
#![allow(dead_code, reason = "water alone needs only some of it")]

use crate::props::Props;
use crate::riders::Riders;
use crate::siblings::Clock;
use heft3d_coupling::{Bath, BodyProxy};
use heft3d_math::{Matrix, Vector};
use heft3d_rigid::internal::{Departures, awake_bodies, colliders_about, is_ready_to_rest, proxy_of};
use heft3d_rigid::{BodyId, BodyKind, BodyRef, ColliderRef, Ray, RigidWorld};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Pace, Scenery};

/// A shorter one, in metres, is not worth a cast.
const SHORT_STRIDE: f64 = 0.06;

/// What moves in a step, but not as the rigid world has it.
#[derive(Debug, Default)]
pub struct Backdrop {
    departures: Departures,
    /// The velocity of each character that has any, in rising order of its body's key.
    pub strides: Vec<(u64, Vector)>,
}

impl Backdrop {
    /// For a sibling that steps along with the bodies. It holds until the world changes.
    pub fn find(&mut self, rigid: &RigidWorld, riders: &Riders) {
        self.departures.find(rigid);
        self.find_strides(rigid, riders);
        for (key, velocity) in &mut self.strides {
            *velocity *=
                clear_share(rigid, BodyId::from_bits(*key), &(*velocity / rigid.settings().rate)).unwrap_or(1.0);
        }
    }

    /// For one that steps after them.
    #[cfg(feature = "particles")]
    pub fn find_arrivals(&mut self, rigid: &RigidWorld, riders: &Riders) {
        self.departures.find_arrivals(rigid);
        self.find_strides(rigid, riders);
    }

    /// A character moves in a leap after each step, and is shown as going on as it went in the last.
    fn find_strides(&mut self, rigid: &RigidWorld, riders: &Riders) {
        self.strides.clear();
        for (body, velocity) in riders.strides(rigid).filter(|(body, it)| body.is_enabled() && *it != Vector::zeros()) {
            self.departures.add_leap(body, &(velocity / rigid.settings().rate));
            self.strides.push((body.id().into(), velocity));
        }
        self.strides.sort_unstable_by_key(|&(key, _)| key);
    }
}

/// The share of a long stride that comes before a wall, so that a character is not shown to what is behind that.
fn clear_share(rigid: &RigidWorld, body: BodyId, stride: &Vector) -> Option<f64> {
    let collider = rigid.body(body).ok()?.colliders().next().filter(|_| stride.norm() > SHORT_STRIDE)?;
    let (desc, pose, own) = (collider.desc(), collider.pose(), [body]);
    let walls = rigid.query().mask(desc.mask).kinds(&[BodyKind::Fixed, BodyKind::Kinematic]).excluding(&own);
    let way = Ray::new(pose.translation.vector, *stride).max_distance(stride.norm());
    Some(walls.cast_shape(&desc.shape, pose.rotation, way).ok()??.distance / stride.norm())
}

pub struct Rigid<'a> {
    pub world: &'a RigidWorld,
    backdrop: &'a Backdrop,
    props: Option<&'a Props>,
}

impl<'a> Rigid<'a> {
    pub fn new(world: &'a RigidWorld, backdrop: &'a Backdrop, props: Option<&'a Props>) -> Self {
        Self { world, backdrop, props }
    }
}

impl Rigid<'_> {
    fn obstacle(&self, collider: ColliderRef<'_>) -> Obstacle {
        let (desc, body) = (collider.desc(), self.world.body(collider.body()).ok());
        let mut obstacle = Obstacle::new(collider.id().into(), desc.shape.clone(), collider.pose());
        if let Some(body) = body.filter(|body| body.kind() != BodyKind::Fixed) {
            obstacle = obstacle.on(body.id().into()).buoyancy_scale(body.behaviour().buoyancy_scale);
        }
        obstacle.friction(desc.surface.friction).filter(desc.layers, desc.mask).sensor(desc.sensor)
    }
}

impl Scenery for Rigid<'_> {
    fn obstacles(&self, _: u64, bounds: &[Vector; 2], visit: &mut dyn FnMut(Obstacle)) {
        colliders_about(self.world, &self.backdrop.departures, bounds, |collider| visit(self.obstacle(collider)));
        self.props.inspect(|props| props.offer(bounds, visit));
    }

    fn obstacles_on(&self, key: u64, visit: &mut dyn FnMut(Obstacle)) {
        let colliders = self.world.body(BodyId::from_bits(key)).into_iter().flat_map(|body| body.colliders());
        colliders.for_each(|collider| visit(self.obstacle(collider)));
    }

    fn awake_bodies(&self, visit: &mut dyn FnMut(u64)) {
        awake_bodies(self.world).for_each(|body| visit(body.id().into()));
    }

    fn inverse_inertia(&self, key: u64) -> Matrix {
        self.world.body(BodyId::from_bits(key)).ok().and_then(|body| body.inertia().try_inverse()).unwrap_or_default()
    }

    fn acceleration(&self, key: u64) -> Vector {
        let pull = |body: BodyRef<'_>| self.world.gravity_at(body.centre_of_mass()) * body.behaviour().gravity_scale;
        self.world.body(BodyId::from_bits(key)).map(pull).unwrap_or_default()
    }

    fn body(&self, key: u64) -> Option<BodyProxy> {
        let mut body = self.world.body(BodyId::from_bits(key)).ok().filter(|body| body.is_enabled()).map(proxy_of)?;
        if let Ok(place) = self.backdrop.strides.binary_search_by_key(&key, |it| it.0) {
            (body.linear_velocity, body.still) = (self.backdrop.strides[place].1, false);
        }
        Some(body)
    }

    fn is_gone(&self, key: u64) -> bool {
        self.world.body(BodyId::from_bits(key)).is_err()
    }

    fn moves_its_bodies(&self) -> bool {
        true
    }

    fn gravity(&self, at: &Vector) -> Vector {
        self.world.gravity_at(*at)
    }

    fn is_ready_to_rest(&self, key: u64) -> bool {
        self.body(key).is_some_and(|body| body.inverse_mass > 0.0)
            && is_ready_to_rest(self.world, BodyId::from_bits(key))
    }
}

pub fn pace<'a>(rigid: &'a RigidWorld, bath: Option<&'a dyn Bath>, (step, time): Clock) -> Pace<'a> {
    let heft3d_rigid::Settings { rate, substeps, sleep, .. } = rigid.settings();
    Pace { step, time, seconds: 1.0 / rate, substeps, sleep, air: rigid.air(), bath, simd: rigid.simd() }
}
