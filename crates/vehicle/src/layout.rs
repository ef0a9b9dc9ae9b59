//! What follows from a description, worked out once.

use crate::{Differential, Power, Stance, VehicleDesc, WheelCast, WheelDesc};
use heft3d_math::lanes::Real;
use heft3d_math::nalgebra::{Matrix2, Vector2};
use heft3d_math::{Rotation, Vector, portable, rotation_between};
use heft3d_rigid::Shape;
use heft3d_rigid::internal::digest_of_material;
use heft3d_state::{Digest, Hasher};

/// No wheel's spring is sized for less than this part of an even share of the chassis.
const LEAST_SHARE: f64 = 0.1;

/// A description that has passed its checks. All vectors are in the chassis's frame.
#[derive(Debug, Default)]
pub struct Layout {
    pub desc: VehicleDesc,
    digest: u64,
    /// Exactly of unit length and at right angles.
    pub forward: Vector,
    pub up: Vector,
    pub left: Vector,
    /// Takes a cylinder's axis to an axle.
    pub lie: Rotation,
    /// One for each wheel.
    pub struts: Vec<Strut>,
    pub hubs: Vec<HubLayout>,
    pub couplings: Vec<CouplingLayout>,
    /// The mean of the wheels' positions.
    middle: Vector,
    /// The torque that the clutch holds, in N m.
    pub clutch: f64,
}

/// How a wheel is fixed on.
#[derive(Debug)]
pub struct Strut {
    /// Upwards along it.
    pub axis: Vector,
    /// How far it is ahead of the line about which the vehicle turns, and to the left of the middle.
    pub ahead: f64,
    aside: f64,
    /// How its share of the weight grows as the centre of mass moves.
    lever: Vector,
    /// What is cast, unless a ray is.
    pub wheel_cast: Option<Shape>,
    pub hub: usize,
    /// The wheel at the other end of its anti-roll bar, and that bar's stiffness.
    pub bar: (usize, f64),
}

/// What turns as one: a wheel, or a track with all its wheels.
#[derive(Clone, Copy, Debug, Default)]
pub struct HubLayout {
    /// Its first wheel.
    pub wheel: usize,
    pub radius: f64,
    /// Its inertia as a mass at the tread.
    pub mass: f64,
    /// Of the driving torque.
    pub share: f64,
}

/// A differential, or the steering of tracks: it holds a weighted sum of tread speeds.
#[derive(Clone, Copy, Debug, Default)]
pub struct CouplingLayout {
    /// Hubs and their weights. Those that are not needed weigh nothing.
    pub terms: [(usize, f32); 4],
    /// What the sum is held to at full steering.
    pub steered: f32,
    /// The most that it passes: so much, and such a share of the torque that drives its hubs.
    pub strength: [f32; 2],
}

impl Digest for Layout {
    fn feed(&self, hasher: &mut Hasher) {
        hasher.write(self.digest);
    }
}

impl Layout {
    pub fn new(desc: VehicleDesc) -> Self {
        let (left, up) = (desc.left(), desc.up.normalize());
        let middle = desc.wheels.iter().map(|wheel| wheel.position).sum::<Vector>() / desc.wheels.len() as f64;
        let clutch = match &desc.power {
            Power::Engine(engine) => {
                engine.clutch * engine.torque_curve.iter().fold(0.0, |most, point| point[1].greater(most))
            }
            _ => 0.0,
        };
        let (forward, lie) = (left.cross(&up), rotation_between(Vector::y(), left));
        let digest = (desc.digest(), desc.tyre_material.as_ref().map(digest_of_material)).digest();
        let mut layout = Self { desc, digest, forward, up, left, lie, middle, clutch, ..Self::default() };
        layout.struts = layout.lay_struts();
        layout.hubs = layout.lay_hubs();
        layout.couplings = layout.lay_couplings();
        layout
    }

    fn lay_struts(&self) -> Vec<Strut> {
        let Self { desc, forward, up, left, .. } = self;
        let plan = |wheel: &WheelDesc| {
            Vector2::new(left.dot(&(wheel.position - self.middle)), forward.dot(&(wheel.position - self.middle)))
        };
        let fixed = || desc.wheels.iter().filter(|wheel| wheel.steer == 0.0);
        let pivot = fixed().map(|wheel| plan(wheel).y).sum::<f64>() / fixed().count().max(1) as f64;
        // The shares that balance the chassis and differ least. The addition copes with wheels that are all in a line.
        let spread: Matrix2<f64> = desc.wheels.iter().map(|wheel| plan(wheel) * plan(wheel).transpose()).sum();
        let inverse =
            (spread + Matrix2::from_diagonal_element(1e-6 * spread.trace() + 1e-12)).try_inverse().unwrap_or_default();
        let strut = |(index, (wheel, side)): (usize, (&WheelDesc, usize))| {
            let lever = inverse * plan(wheel);
            Strut {
                axis: up * portable::cos(wheel.caster) - forward * portable::sin(wheel.caster),
                ahead: plan(wheel).y - pivot,
                aside: plan(wheel).x,
                lever: left * lever.x + forward * lever.y,
                wheel_cast: match desc.wheel_cast {
                    WheelCast::Ray => None,
                    WheelCast::Sphere => Some(Shape::sphere(wheel.radius)),
                    WheelCast::Cylinder => Some(Shape::cylinder(wheel.width, wheel.radius)),
                },
                hub: if desc.is_tracked() { side } else { index },
                bar: (index, 0.0),
            }
        };
        let mut struts: Vec<Strut> = desc.wheels.iter().zip(desc.sides()).enumerate().map(strut).collect();
        for axle in &desc.axles {
            let [a, b] = axle.wheels.map(|wheel| wheel as usize);
            (struts[a].bar, struts[b].bar) = ((b, axle.anti_roll), (a, axle.anti_roll));
        }
        struts
    }

    fn lay_hubs(&self) -> Vec<HubLayout> {
        let (wheels, tracked) = (&self.desc.wheels, self.desc.is_tracked());
        let drive: f64 = wheels.iter().map(|wheel| wheel.drive).sum();
        let mut hubs = vec![HubLayout::default(); if tracked { 2 } else { wheels.len() }];
        for (index, (wheel, strut)) in wheels.iter().zip(&self.struts).enumerate().rev() {
            let share = if tracked { 0.5 } else { wheel.drive / drive.greater(f64::MIN_POSITIVE) };
            let mass = hubs[strut.hub].mass + wheel.inertia / (wheel.radius * wheel.radius);
            hubs[strut.hub] = HubLayout { wheel: index, radius: wheel.radius, mass, share };
        }
        hubs
    }

    fn lay_couplings(&self) -> Vec<CouplingLayout> {
        if let Stance::Tracks { steer_speed, steer_force } = self.desc.stance {
            let terms = [(0, 1.0), (1, -1.0), (0, 0.0), (0, 0.0)];
            return vec![CouplingLayout {
                terms,
                steered: 2.0 * steer_speed as f32,
                strength: [steer_force as f32, 0.0],
            }];
        }
        let couple = |differential, terms: [(u32, f64); 4]| {
            let strength = match differential {
                Differential::Open => return None,
                Differential::LimitedSlip { bias, preload } => [0.5 * preload, 0.5 * (bias - 1.0) / (bias + 1.0)],
                Differential::Locked => [1e20, 0.0],
            };
            let terms = terms.map(|(hub, weight)| (hub as usize, (weight / self.hubs[hub as usize].radius) as f32));
            Some(CouplingLayout { terms, steered: 0.0, strength: strength.map(|part| part as f32) })
        };
        let across = self.desc.axles.iter().filter_map(|axle| {
            let [a, b] = axle.wheels;
            couple(axle.differential, [(a, 1.0), (b, -1.0), (a, 0.0), (a, 0.0)])
        });
        let is_driven = |wheels: &[u32; 2]| wheels.iter().any(|&wheel| self.hubs[wheel as usize].share > 0.0);
        let driven = self.desc.axles.iter().map(|axle| axle.wheels).filter(is_driven);
        let along = driven.clone().zip(driven.skip(1)).filter_map(|([a, b], [c, d])| {
            couple(self.desc.centre_differential, [(a, 0.5), (b, 0.5), (c, -0.5), (d, -0.5)])
        });
        across.chain(along).collect()
    }

    /// The part of a chassis's weight that a wheel carries, if its centre of mass is at `centre`.
    pub fn share(&self, strut: &Strut, centre: &Vector) -> f64 {
        let even = 1.0 / self.struts.len() as f64;
        (even + strut.lever.dot(&(centre - self.middle))).within(LEAST_SHARE * even, 1.0)
    }

    /// A wheel's angle to the right, at a steering from −1 to 1.
    pub fn steer(&self, wheel: usize, steering: f64) -> f64 {
        let (angle, strut) = (steering * self.desc.wheels[wheel].steer, &self.struts[wheel]);
        let skew = self.desc.ackermann * strut.aside / strut.ahead;
        if angle == 0.0 || skew == 0.0 || strut.ahead.abs() < 1e-6 {
            return angle;
        }
        let tangent = portable::tan(angle);
        portable::atan2(tangent, 1.0 + skew * tangent)
    }
}
