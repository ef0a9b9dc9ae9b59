//! The sum of what water does to a body, in the form that a rigid solver can bear.
//!
//! That takes one drag for every direction, implicitly. The force has what the true drag differs from it by at the present
//! velocity, so a steady motion is exact. The implicit drag is raised where the true one is too stiff for the step.

use super::drag::Resistance;
use super::part::Wetting;
use crate::tuning::{ADDED_MASS, DRIFT_SPEED, HEAVE_DAMPING, IMBALANCE};
use crate::vessel::Cargo;
use heft3d_coupling::{BodyProxy, Medium};
use heft3d_math::lanes::Real;
use heft3d_math::{Matrix, Vector};

/// What a body must bear through one step.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "they are as a rigid body takes them")]
pub struct Load {
    pub key: u64,
    pub medium: Medium,
    pub force: Vector,
    pub torque: Vector,
    pub restlessness: Restlessness,
}

/// Whether water keeps a body awake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Restlessness {
    /// No.
    #[default]
    None,
    /// Unless something holds it.
    Unbalanced,
    /// Yes.
    Drifting,
}

/// A body that is being weighed.
#[derive(Default)]
pub struct Bather {
    pub body: BodyProxy,
    /// What gravity does to it.
    pub fall: Vector,
    /// Whether it is disabled. It keeps its last load's medium, so it is remembered until it can be told that it is dry.
    pub is_away: bool,
    pub cargo: Cargo,
    pub sum: Sum,
    /// The added mass that water gave it in the last step.
    pub added_before: f64,
    pub load: Load,
    /// What the parts' `waves` are multiplied by.
    pub wave_scale: f64,
    /// Whether the water hears of its load: not if it sleeps on.
    pub is_stirring: bool,
}

/// Over a body's wet parts.
#[derive(Default)]
pub struct Sum {
    pub volume: f64,
    /// Means by volume.
    pub centre: Vector,
    pub flow: Vector,
    pub normal: Vector,
    pub acceleration: Vector,
    pub added_mass: f64,
    added_inertia: f64,
    pub lift: Vector,
    moment: Vector,
    stiffness: f64,
    pub waterplane: f64,
    /// The mass by which the room that it takes differs from what it displaces.
    pub unsettled: f64,
    reach: f64,
    drag: Resistance,
    waves: Resistance,
    /// What the water's entry into motion takes from the body in this step.
    pub slam: Vector,
}

impl Sum {
    pub fn of<'a>(parts: impl Iterator<Item = &'a Wetting>, hub: &Vector) -> Self {
        let mut sum = Self::default();
        for Wetting { density, under, tide, lift, stiffness, drag, waves, is_ball, print, .. } in parts {
            let (arm, added, spread) =
                (under.cloud.centre - hub, ADDED_MASS * density * under.volume, &under.cloud.spread);
            sum.volume += under.volume;
            sum.centre += arm * under.volume;
            sum.flow += tide.flow * under.volume;
            sum.normal += tide.normal * under.volume;
            sum.acceleration += tide.acceleration * under.volume;
            // One figure must serve for every axis, so it is that of the part's thinnest way.
            let thinnest = spread.determinant().greater(0.0)
                / (0.5 * (spread.trace() * spread.trace() - spread.norm_squared())).greater(1e-60);
            sum.added_inertia += if *is_ball { 0.0 } else { added * thinnest.lesser(spread.trace().abs()) };
            (sum.added_mass, sum.lift, sum.moment) =
                (sum.added_mass + added, sum.lift + lift, sum.moment + arm.cross(lift));
            (sum.stiffness, sum.waterplane) = (sum.stiffness + stiffness, sum.waterplane + under.waterplane);
            sum.reach = sum.reach.greater(arm.norm() + spread.trace().abs().sqrt());
            sum.unsettled += density * (print.volume - under.volume);
            sum.drag.add(drag, 1.0);
            sum.waves.add(waves, 1.0);
        }
        for mean in [&mut sum.centre, &mut sum.flow, &mut sum.normal, &mut sum.acceleration] {
            *mean *= sum.volume.inverse_or_zero();
        }
        sum.centre += hub;
        sum
    }
}

impl Bather {
    /// All that does not depend on its own speed.
    pub fn steady_force(&self) -> Vector {
        self.sum.lift + self.cargo.weight
    }

    /// Works out its load.
    pub fn burden(&mut self, inverse_inertia: &Matrix, seconds: f64) {
        let Self { body, sum, cargo, added_before, .. } = self;
        let (mass, through) = (body.inverse_mass.inverse_or_zero(), body.linear_velocity - sum.flow);
        let moved = mass + sum.added_mass + cargo.mass;
        // Damping of a step makes the buoyancy implicit, and of another the water's answer, so the lightest raft is stable.
        let radiated = 2.0 * HEAVE_DAMPING * (moved * sum.stiffness.inverse_or_zero()).sqrt();
        let lag = radiated.greater(seconds) + seconds;
        self.wave_scale = lag * sum.stiffness * sum.normal.dot(&(sum.waves.rates[0] * sum.normal)).inverse_or_zero();
        let mut total = sum.drag;
        total.add(&sum.waves, self.wave_scale);
        if sum.waterplane > 0.0 && mass > 0.0 {
            sum.slam = sum.normal
                * ((sum.added_mass - *added_before).greater(0.0) * -through.dot(&sum.normal).lesser(0.0) / seconds);
        }

        let stiffest = total.rates[0].abs().row_sum().amax();
        let along = (-sum.drag.force.dot(&through) * through.norm_squared().inverse_or_zero()).within(0.0, stiffest);
        let drag = along.greater(stiffest - 0.5 * moved / seconds);
        let haste = 2.0 * seconds * (inverse_inertia * total.rates[1]).trace();
        let angular_drag = if haste > 1.0 { total.rates[1].norm() * (1.0 - 1.0 / haste) } else { 0.0 };
        let medium = Medium::default()
            .added_mass((sum.added_mass + cargo.mass).lesser(1e15), (sum.added_inertia + cargo.inertia).lesser(1e15))
            .drag(drag.lesser(1e15), angular_drag.lesser(1e15))
            .flow(sum.flow.cap_magnitude(1e4));
        let hydrodynamic = total.force + sum.acceleration * sum.added_mass + sum.slam;
        let force = sum.lift + cargo.weight + cargo.sway + hydrodynamic + through * medium.drag;
        let torque = sum.moment + cargo.torque + total.torque + body.angular_velocity * medium.angular_drag;

        // One that only coasts through still water would do so for minutes. It sleeps as it would on land.
        let speed = match sum.flow.norm() > DRIFT_SPEED {
            true => body.linear_velocity.norm() + body.angular_velocity.norm() * sum.reach,
            false => {
                body.linear_velocity.dot(&sum.normal).abs()
                    + body.angular_velocity.cross(&sum.normal).norm() * sum.reach
            }
        };
        let unbalanced = sum.lift + cargo.weight + self.fall * mass + sum.drag.rates[0] * sum.flow;
        let restlessness = match () {
            () if sum.volume > 0.0 && speed > DRIFT_SPEED
                || cargo.is_sloshing
                || sum.unsettled.abs() > 2.0 * IMBALANCE * moved =>
            {
                Restlessness::Drifting
            }
            () if sum.volume > 0.0 && unbalanced.norm() > IMBALANCE * mass * self.fall.norm() => {
                Restlessness::Unbalanced
            }
            () => Restlessness::None,
        };
        self.load = Load { key: body.key, medium, force, torque, restlessness };
    }

    /// What a free body's velocity and spin would be after the step, if it fell as it was told.
    pub fn foresee(&self, inverse_inertia: &Matrix, seconds: f64) -> [Vector; 2] {
        let (Self { body, load: Load { medium, force, torque, .. }, .. }, mass) =
            (self, self.body.inverse_mass.inverse_or_zero());
        let pushed = force + self.fall * mass - (body.linear_velocity - medium.flow) * medium.drag;
        let twisted = torque - body.angular_velocity * medium.angular_drag;
        let slowed = Matrix::identity() + inverse_inertia * (medium.added_inertia + medium.angular_drag * seconds);
        let turn = slowed.try_inverse().unwrap_or_default() * (inverse_inertia * twisted * seconds);
        [
            body.linear_velocity + pushed * (seconds / (mass + medium.added_mass + medium.drag * seconds)),
            body.angular_velocity + turn,
        ]
    }

    /// The impulse that the solver gave it for the water, beyond its parts' own drag and lift.
    pub fn recoil(&self, shift: &Vector, velocity: &Vector, seconds: f64) -> Vector {
        let Self { body, sum, load, .. } = self;
        let hurried = (velocity - body.linear_velocity - sum.acceleration * seconds) * sum.added_mass;
        sum.slam * seconds - (shift - body.linear_velocity * seconds) * load.medium.drag - hurried
    }
}
