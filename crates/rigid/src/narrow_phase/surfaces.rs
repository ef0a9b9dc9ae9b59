//! What two colliders that are not plain make of a contact.

use crate::RigidWorld;
use crate::body::Motion;
use crate::collider::Collider;
use crate::solver::{Contact, Texture};
use crate::tuning::{ONE_WAY_COSINE, ONE_WAY_DEPTH, THIN, TURNTABLE};
use heft3d_geometry::Manifold;
use heft3d_materials::internal::interface;
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};
use std::f64::consts::TAU;

/// The gravity under which a surface's softness is its sag, in m/s².
const EARTH: f64 = 9.81;

/// For two bodies that turn together about `normal`, the opposite of the second's acceleration round the first.
#[inline]
pub fn swerve([a, b]: [&Motion; 2], normal: Vec3) -> Vec3 {
    let spin = a.angular.dot(normal);
    if spin.abs() < TURNTABLE || (b.angular - a.angular).length_squared() > 0.01 * spin * spin {
        return Vec3::ZERO;
    }
    let outward = Vec3::narrow(&(b.centre() - a.centre()));
    (outward - normal * outward.dot(normal)) * (spin * spin)
}

/// Two colliders, and their poses in the world.
pub struct Surfaces<'a> {
    pub colliders: [&'a Collider; 2],
    pub poses: &'a [Pose; 2],
}

impl Surfaces<'_> {
    /// Whether neither lets the other through along a normal from the first to the second.
    pub fn face(&self, normal: &Vector) -> bool {
        [(0, 1.0), (1, -1.0)].into_iter().all(|(end, sign)| {
            let cosine = |way: Vector| sign * (self.poses[end].rotation * way).dot(normal);
            self.colliders[end].desc.one_way.is_none_or(|way| cosine(way) > ONE_WAY_COSINE)
        })
    }

    /// Whether a one-way collider lets the other through. One that it `held` in the last step stays on it.
    pub fn pass(&self, manifold: &Manifold, normal: Vec3, held: bool) -> bool {
        let one_way = self.colliders.iter().any(|collider| collider.desc.one_way.is_some());
        let mover = self.colliders[usize::from(self.colliders[1].desc.one_way.is_none())];
        let depth = || (ONE_WAY_DEPTH.1 * mover.size[0].lesser(1.0)).greater(ONE_WAY_DEPTH.0);
        one_way && !(self.face(&normal.widen()) && (held || manifold.separation() > -depth()))
    }

    /// Gives a contact its friction and restitution, and its texture if it needs one.
    pub fn finish(
        &self,
        world: &RigidWorld,
        manifold: &Manifold,
        contact: &mut Contact<f32, 4>,
        swerve: Vec3,
        sliding: bool,
    ) -> Texture {
        let [a, b] = self.colliders;
        let interface =
            interface(&world.rules.measured, [a.desc.side(manifold.parts[0]), b.desc.side(manifold.parts[1])]);
        let (normal, soft) = (contact.site.normal, interface.softness > 0.0);
        let rolls =
            |&end: &usize| self.colliders[end].desc.shape.is_round() && world.is_dynamic(self.colliders[end].body);
        let radius = (0..2).filter(rolls).map(|end| contact.site.arms[end].dot(normal).abs()).reduce(Real::lesser);
        let belt = Vec3::narrow(&(self.poses[1].rotation * b.desc.conveyor - self.poses[0].rotation * a.desc.conveyor));
        let along = belt - normal * belt.dot(normal);
        let frequency = || (EARTH / interface.softness.greater(1e-9)).sqrt() / TAU;
        let texture = Texture {
            static_friction: interface.static_friction as f32,
            rolling: interface.rolling_resistance as f32 * radius.unwrap_or(0.0),
            // What runs straight at a surface moves nothing, and must not keep it awake.
            belt: if along.length_squared() > 1e-6 * belt.length_squared() { along } else { Vec3::ZERO },
            swerve,
            spring: if soft { [frequency() as f32, interface.damping_ratio() as f32] } else { [0.0; 2] },
            bounce_threshold: interface.bounce_threshold.unwrap_or(-1.0) as f32,
            preload: if a.size[0].lesser(b.size[0]) < THIN && !soft { world.settings.most_preload() } else { 0.0 },
        };

        let terms = &mut contact.terms;
        if swerve != Vec3::ZERO {
            // Its levers must be those of this step.
            terms.expire();
        }
        terms.friction = interface.friction as f32;
        terms.restitution = if soft { 0.0 } else { interface.restitution as f32 };
        if texture != (Texture { static_friction: terms.friction, bounce_threshold: -1.0, ..Texture::default() }) {
            terms.texture = if sliding { -texture.tag() } else { texture.tag() };
        }
        texture
    }
}
