//! What liquid and particles run into that is no collider: wheels, and the cloth and soft volumes that sleep.
#![allow(unused, reason = "a build may have no wheels or soft bodies")]

use crate::riders::Riders;
use heft3d_geometry::Shape;
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_rigid::RigidWorld;
use heft3d_sibling::Obstacle;
use std::sync::OnceLock;

/// They change no result by being kept from step to step.
#[derive(Debug, Default)]
pub struct Props {
    /// With their boxes, in rising order of where those begin along x.
    wheels: Vec<([Vector; 2], Obstacle)>,
    /// The most that one of those spans along x.
    widest: f64,
    #[cfg(feature = "soft")]
    skins: Vec<Skin>,
    /// Whether only cloth that is held up counts. What lies loose may have sunk in a pool, which would burst as that fell asleep.
    pub is_for_liquid: bool,
}

/// A sleeping soft body's triangles. One that moved would be a wall that leaps and cannot be pushed, and would throw liquid about.
#[cfg(feature = "soft")]
#[derive(Debug)]
struct Skin {
    /// All but its shape.
    obstacle: Obstacle,
    form: heft3d_soft::SoftShape,
    positions: Vec<Vector>,
    bounds: [Vector; 2],
    is_held_cloth: bool,
    /// Built only if something comes near, and kept until the body moves.
    mesh: OnceLock<Option<Shape>>,
}

/// A key that no collider has: no slot is used so often, and the index and the number make it the only one.
fn key_of(index: u32, number: u32) -> u64 {
    u64::from(index) << 32 | u64::from(u32::MAX - number)
}

impl Props {
    /// A wheel has no friction, since it is shown without its spin.
    pub fn find_wheels(&mut self, rigid: &RigidWorld, riders: &Riders) {
        self.wheels.clear();
        for chassis in riders.chassis(rigid) {
            let (mut numbers, travel) = (1.., chassis.linear_velocity().abs() / rigid.settings().rate);
            riders.wheels(rigid, chassis.id(), &mut |mut wheel| {
                wheel.key = key_of(chassis.id().index(), numbers.next().unwrap_or_default());
                let [low, high] = wheel.shape.bounds(&wheel.pose);
                self.wheels.push(([low - travel, high + travel], wheel.friction(0.0)));
            });
        }
        self.wheels.sort_unstable_by(|(a, _), (b, _)| a[0].x.total_cmp(&b[0].x));
        self.widest = self.wheels.iter().map(|([low, high], _)| high.x - low.x).fold(0.0, Real::greater);
    }

    #[cfg(feature = "soft")]
    pub fn find_skins(&mut self, softs: &heft3d_soft::internal::Softs) {
        let mut count = 0;
        for soft in softs.iter().filter(|it| {
            it.is_asleep() && !it.is_cosmetic() && !it.is_set_aside() && !it.shape().triangles().is_empty()
        }) {
            let (properties, bounds) = (soft.properties(), soft.bounds());
            let obstacle = Obstacle::new(key_of(soft.id().index(), 0), Shape::plane(), bounds[0]);
            let obstacle = obstacle.friction(properties.friction).filter(properties.layers, properties.mask);
            if count == self.skins.len() {
                let (obstacle, form) = (obstacle.clone(), soft.shape().clone());
                self.skins.push(Skin {
                    obstacle,
                    form,
                    positions: Vec::new(),
                    bounds,
                    is_held_cloth: false,
                    mesh: OnceLock::new(),
                });
            }
            let skin = &mut self.skins[count];
            if skin.bounds != bounds
                || skin.form != *soft.shape()
                || !soft.positions().eq(skin.positions.iter().copied())
            {
                skin.positions.clear();
                skin.positions.extend(soft.positions());
                (skin.form, skin.bounds, skin.mesh) = (soft.shape().clone(), bounds, OnceLock::new());
            }
            let is_pinned = (0..skin.positions.len() as u32).any(|vertex| soft.is_pinned(vertex) == Ok(true));
            let mut ties = softs.attachments().filter_map(|id| softs.attachment(id).ok());
            let is_its_own = |tie: heft3d_soft::AttachmentDesc| {
                tie.soft == soft.id() || matches!(tie.anchor, heft3d_soft::Anchor::Soft(other, _) if other == soft.id())
            };
            skin.is_held_cloth = soft.shape().kind() == heft3d_soft::Kind::Cloth && (is_pinned || ties.any(is_its_own));
            (skin.obstacle, count) = (obstacle, count + 1);
        }
        self.skins.truncate(count);
    }

    /// Offers those that are in a box, or may enter it in this step.
    pub fn offer(&self, [low, high]: &[Vector; 2], visit: &mut dyn FnMut(Obstacle)) {
        let is_near = |[from, to]: &[Vector; 2]| from <= high && low <= to;
        let first = self.wheels.partition_point(|([from, _], _)| from.x < low.x - 2.0 * self.widest);
        let wheels = self.wheels[first..].iter().take_while(|([from, _], _)| from.x <= high.x);
        wheels.filter(|(bounds, _)| is_near(bounds)).for_each(|(_, wheel)| visit(wheel.clone()));
        #[cfg(feature = "soft")]
        for skin in
            self.skins.iter().filter(|skin| is_near(&skin.bounds) && (skin.is_held_cloth || !self.is_for_liquid))
        {
            let build = || {
                let vertices: Vec<_> = skin.positions.iter().map(|at| at - skin.bounds[0]).collect();
                Shape::mesh(&vertices, skin.form.triangles()).ok()
            };
            if let Some(mesh) = skin.mesh.get_or_init(build) {
                let mut obstacle = skin.obstacle.clone();
                obstacle.shape = mesh.clone();
                visit(obstacle);
            }
        }
    }
}
