//! What an explosion sees of the colliders, and the push that this gives them.
//!
//! The side of a shape that faces the centre is cut into triangles. Each has an exact solid angle, and one ray tells
//! whether it is in shade. So a body in the open gets a share that is smooth in its pose, however thin or far it is.

use crate::{BodyId, ColliderId, ColliderRef, Ray, RigidWorld};
use heft3d_coupling::Blast;
use heft3d_geometry::{Shape, ShapeView};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, portable};
use std::f64::consts::PI;

/// The steps in a whole turn of a curved shape. A ball then shows 99% of itself.
const DETAIL: u32 = 32;
/// A ray stands for at most this solid angle, and this share of its collider's.
const WIDEST: f64 = 0.02;
const WIDEST_SHARE: f64 = 1.0 / 24.0;
/// How often a triangle may be halved.
const DEEPEST: u32 = 40;
/// A centre that is within this of a surface is moved that far off it, so that it has a side.
const STANDOFF: f64 = 0.01;
/// The cells along a face of the cube round the centre, at whose corners depths are kept.
const SHADE_CELLS: usize = 64;

/// A bit of a collider's surface that a blast reaches.
#[derive(Clone, Copy)]
pub struct Lit {
    /// The index of the compound's part, or zero.
    pub part: u32,
    /// In the world.
    pub point: Vector,
    /// Its share of the blast's impulse and heat.
    pub share: f64,
    /// The unit direction from the centre, times that share.
    pub thrust: Vector,
    /// In m².
    pub area: f64,
}

/// The colliders, as seen from a blast's centre.
pub struct Exposure<'a> {
    world: &'a RigidWorld,
    blast: Blast,
    /// The collider that the centre is inside.
    holder: Option<ColliderRef<'a>>,
    /// How far a ray goes in the direction of each corner; negative until that is asked.
    depths: Vec<f32>,
}

/// Triangles that are too small for a ray each.
#[derive(Default)]
struct Bundle {
    angle: f64,
    thrust: Vector,
    area: f64,
    /// The middle and the solid angle of the largest.
    leader: (Vector, f64),
}

/// By the formula of Van Oosterom and Strackee (1983). It is negative for a triangle that faces away from the origin.
fn solid_angle([a, b, c]: &[Vector; 3]) -> f64 {
    let [x, y, z] = [a.norm(), b.norm(), c.norm()];
    2.0 * portable::atan2(a.dot(&(c - a).cross(&(b - a))), x * y * z + a.dot(b) * z + a.dot(c) * y + b.dot(c) * x)
}

fn halve(corners: [Vector; 3], widest: f64, depth: u32, visit: &mut impl FnMut(&[Vector; 3], f64)) {
    let angle = solid_angle(&corners);
    if angle <= widest || depth == DEEPEST {
        return visit(&corners, angle);
    }
    let side = |first: usize| (corners[first] - corners[(first + 1) % 3]).norm_squared();
    let first = (1..3).fold(0, |best, next| if side(next) > side(best) { next } else { best });
    let [a, b, c] = [0, 1, 2].map(|turn| corners[(first + turn) % 3]);
    [[a, (a + b) * 0.5, c], [(a + b) * 0.5, b, c]].into_iter().for_each(|half| halve(half, widest, depth + 1, visit));
}

impl<'a> Exposure<'a> {
    /// `blast` must have been checked.
    pub fn new(world: &'a RigidWorld, blast: &Blast) -> Self {
        let near = world.query().mask(blast.mask).closest_point(blast.centre, STANDOFF).ok().flatten();
        let lift = near.filter(|near| near.distance > -STANDOFF).map(|near| near.normal * (STANDOFF - near.distance));
        let mut blast = *blast;
        blast.centre += lift.unwrap_or_default();
        let inside = world.query().mask(blast.mask).closest_point(blast.centre, 0.0).ok().flatten();
        let holder = inside.filter(|near| near.distance < 0.0).and_then(|near| world.collider(near.collider).ok());
        Self { world, blast, holder, depths: Vec::new() }
    }

    /// The solid colliders with a volume that it may reach, in order of id.
    pub fn colliders(&self) -> Vec<ColliderRef<'a>> {
        let (world, mut found) = (self.world, Vec::new());
        world.colliders_near(&self.blast.bounds(), |index| {
            let desc = &world.colliders[index].desc;
            let is_near = || self.blast.meets(&desc.shape.bounds(&world.collider_pose(index)), desc.layers);
            found.extend((!desc.sensor && desc.shape.has_volume() && is_near()).then_some(index));
        });
        found.sort_unstable();
        found.into_iter().map(|index| ColliderRef { world, index }).collect()
    }

    /// Offers `visit` each bit of a collider that is not in shade. A part that the centre is inside has none.
    pub fn survey(&self, collider: ColliderRef<'_>, mut visit: impl FnMut(Lit)) {
        let (shape, mut pose) = (&collider.desc().shape, collider.pose());
        pose.translation.vector -= self.blast.centre;
        let mut facing = Vec::new();
        let mut add = |part: u32, shape: &Shape, pose: &Pose| {
            shape.triangles(DETAIL, |corners| {
                let corners @ [a, b, c] = corners.map(|corner| pose.rotation * corner + pose.translation.vector);
                facing.extend((a.dot(&(b - a).cross(&(c - a))) < 0.0).then_some((part, corners)));
            });
        };
        match shape.view() {
            ShapeView::Compound(whole) => {
                (0..).zip(whole.parts()).for_each(|(index, part)| add(index, &part.shape, &(pose * part.pose)));
            }
            _ => add(0, shape, &pose),
        }
        let widest =
            (WIDEST_SHARE * facing.iter().map(|(_, corners)| solid_angle(corners)).sum::<f64>()).lesser(WIDEST);
        for triangles in facing.chunk_by(|a, b| a.0 == b.0) {
            let (part, mut bundle) = (triangles[0].0, Bundle::default());
            let mut send = |bundle: Bundle| self.light(collider, part, &bundle).into_iter().for_each(&mut visit);
            for &(_, corners) in triangles {
                halve(corners, widest, 0, &mut |[a, b, c], angle| {
                    let middle = (a + b + c) / 3.0;
                    bundle.angle += angle;
                    bundle.thrust += middle * (angle / middle.norm());
                    bundle.area += 0.5 * (b - a).cross(&(c - a)).norm();
                    bundle.leader = if angle > bundle.leader.1 { (middle, angle) } else { bundle.leader };
                    // A flat face has few triangles, and each may be hidden by another part.
                    if bundle.angle > 0.5 * widest || !shape.is_round() {
                        send(std::mem::take(&mut bundle));
                    }
                });
            }
            send(bundle);
        }
    }

    fn light(&self, collider: ColliderRef<'_>, part: u32, bundle: &Bundle) -> Option<Lit> {
        let (middle, centre) = (bundle.leader.0, self.blast.centre);
        let scale = Some(self.blast.strength_at(middle.norm()) / (4.0 * PI)).filter(|it| it * bundle.angle > 0.0)?;
        let (distance, hit) = self.first_hit(&middle, middle.norm() * 1.001)?;
        let (share, thrust) = (bundle.angle * scale, bundle.thrust * scale);
        (hit == (collider.id(), part)).then_some(Lit {
            part,
            point: centre + middle.normalize() * distance,
            share,
            thrust,
            area: bundle.area,
        })
    }

    /// The impulse on a collider, in N s. Every bit of that is along a line through the blast's centre.
    pub fn impulse_on(&self, collider: ColliderRef<'_>) -> Vector {
        let mut sum = Vector::zeros();
        self.survey(collider, |lit| sum += lit.thrust);
        sum * self.blast.impulse
    }

    fn depth_along(&self, way: &Vector, range: f64) -> f64 {
        self.first_hit(way, range).map_or(f64::INFINITY, |hit| hit.0)
    }

    /// The distance to the first collider and part along a ray from the centre.
    fn first_hit(&self, way: &Vector, range: f64) -> Option<(f64, (ColliderId, u32))> {
        let (centre, query) = (self.blast.centre, self.world.query().mask(self.blast.mask));
        let hit = query.cast_ray(Ray::new(centre, *way).max_distance(range)).ok()?;
        let mut first = hit.map(|hit| (hit.distance, (hit.collider, hit.part.unwrap_or(0))));
        // That misses all of a compound that it starts in, whose other parts still give shade.
        if let Some(holder) = self.holder
            && let ShapeView::Compound(whole) = holder.desc().shape.view()
        {
            let (origin, way) =
                (holder.pose().inv_mul(&centre.into()), holder.pose().rotation.inverse() * way.normalize());
            for (index, part) in (0..).zip(whole.parts()) {
                let hit = part.shape.cast_ray_at(
                    &part.pose,
                    &origin.translation.vector,
                    &way,
                    first.map_or(range, |it| it.0),
                );
                first = hit.map(|hit| (hit.distance, (holder.id(), index))).or(first);
            }
        }
        first
    }

    /// Whether no collider is between the centre and a point.
    ///
    /// Points in much the same direction share four rays, and have one of their own only where those disagree.
    pub fn is_lit(&mut self, point: &Vector) -> bool {
        const SIDE: usize = SHADE_CELLS + 1;
        let outward = point - self.blast.centre;
        let (distance, axis) = (outward.norm(), outward.iamax());
        if distance < STANDOFF {
            return true;
        }
        self.depths.resize(6 * SIDE * SIDE, -1.0);
        let (face, axes) = (2 * axis + usize::from(outward[axis] > 0.0), [(axis + 1) % 3, (axis + 2) % 3]);
        let half = 0.5 * SHADE_CELLS as f64;
        let cell =
            axes.map(|along| (((outward[along] / outward[axis].abs() + 1.0) * half) as usize).min(SHADE_CELLS - 1));
        let mut clear = 0;
        for corner in [[0, 0], [0, 1], [1, 0], [1, 1]].map(|[u, v]| [cell[0] + u, cell[1] + v]) {
            let slot = (face * SIDE + corner[0]) * SIDE + corner[1];
            if self.depths[slot] < 0.0 {
                let mut way = Vector::ith(axis, 1.0_f64.copysign(outward[axis]));
                (0..2).for_each(|side| way[axes[side]] = corner[side] as f64 / half - 1.0);
                self.depths[slot] = self.depth_along(&way, self.blast.reach()) as f32;
            }
            clear += u32::from(f64::from(self.depths[slot]) >= distance);
        }
        clear == 4 || clear > 0 && self.depth_along(&outward, distance) >= distance
    }
}

impl RigidWorld {
    pub(crate) fn push_by(&mut self, blast: &Blast) {
        let exposure = Exposure::new(self, blast);
        let is_loose =
            |body: BodyId| self.is_dynamic(body.index()) && exposure.holder.is_none_or(|it| it.body() != body);
        let loose = exposure.colliders().into_iter().filter(|collider| is_loose(collider.body()));
        let mut pushes: Vec<(BodyId, Vector)> = loose.map(|it| (it.body(), exposure.impulse_on(it))).collect();
        pushes.sort_by_key(|&(body, _)| body.index());
        let centre = exposure.blast.centre;
        for pushes in pushes.chunk_by(|a, b| a.0 == b.0) {
            let (body, impulse) = (pushes[0].0.index(), pushes.iter().map(|&(_, impulse)| impulse).sum::<Vector>());
            let mass = f64::from(self.motion(body).inertia.mass);
            let impulse = blast.allowed(impulse / mass) * mass;
            self.kick(body, &impulse, &(centre - self.motion(body).centre()).cross(&impulse));
        }
    }
}
