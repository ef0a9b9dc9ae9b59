//! What a character is made from.

use crate::limits::{MAX_HEFT, MAX_SIZE, MAX_SLOPE, MAX_SPEED, MAX_WINDOW, MIN_RADIUS, MIN_SKIN};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, rotation_between};
use heft3d_rigid::Shape;
use heft3d_rigid::limits::MAX_FACTOR;
use heft3d_state::Record;
use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

/// The shape of a character.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Record)]
#[non_exhaustive]
pub enum Form {
    /// It rolls over edges and slips round corners.
    #[default]
    Capsule,
    /// Square from above. It stands on the very edge of a ledge, and turns with the character.
    Box,
}

/// A character's size, and how it moves. All of it can change between steps.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct Physique {
    /// Its shape.
    pub form: Form,
    /// From end to end as it stands, in metres. The default is 1.8.
    pub height: f64,
    /// From end to end as it crouches, in metres. The default is 0.6 of the height, or the width if that is more.
    pub crouch_height: f64,
    /// Half its width, in metres. The default is 0.35.
    pub radius: f64,
    /// The gap that it keeps all round, in metres. The shape floats this far above the feet. The default is 0.01.
    pub skin: f64,
    /// The steepest ground that it walks on, in radians. It slides down the rest. The default is 45°.
    pub slope_limit: f64,
    /// The highest step that it climbs, in metres. The default is 0.3.
    pub step_height: f64,
    /// How far the ground may drop away before it falls, in metres. The default is 0.3.
    pub snap_distance: f64,
    /// How quickly it takes up a wished velocity on the ground, in m/s². The default is infinite.
    pub acceleration: f64,
    /// How quickly it takes up a wished velocity in the air, in m/s². At zero, a jump cannot be steered. The default is
    /// infinite.
    pub air_acceleration: f64,
    /// How quickly the ground stops it once it has been thrown or knocked, in m/s². The default is 10.
    pub skid_deceleration: f64,
    /// Multiplies the world's gravity, and that of attractors and zones. The default is 1.
    pub gravity_scale: f64,
    /// For how many seconds after it has left the ground it may still jump. The default is 0.1.
    pub coyote_time: f64,
    /// For how many seconds a jump waits for it to land. The default is 0.1.
    pub jump_buffer: f64,
    /// What it weighs on the ground with, and stands up to blows with, in kg. The default is 80.
    pub mass: f64,
    /// The most that it pushes bodies with, in newtons. The default is 400.
    pub strength: f64,
    /// The share of it that is under as it floats in any liquid. Above 1, it sinks and walks on the bottom. The default is 0.8.
    pub draught: f64,
    /// The fastest that it swims, in m/s. The default is 1.5.
    pub swim_speed: f64,
}

impl Default for Physique {
    fn default() -> Self {
        Self::new(Form::Capsule, 1.8, 0.35)
    }
}

impl Physique {
    fn new(form: Form, height: f64, radius: f64) -> Self {
        Self {
            form,
            height,
            crouch_height: (0.6 * height).greater(2.0 * radius).lesser(height),
            radius,
            skin: 0.01,
            slope_limit: FRAC_PI_4,
            step_height: 0.3,
            snap_distance: 0.3,
            acceleration: f64::INFINITY,
            air_acceleration: f64::INFINITY,
            skid_deceleration: 10.0,
            gravity_scale: 1.0,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            mass: 80.0,
            strength: 400.0,
            draught: 0.8,
            swim_speed: 1.5,
        }
    }

    /// Its shape in a stance, and where the middle of that is from its feet.
    pub(crate) fn shape(&self, crouching: bool) -> (Shape, Vector) {
        let height = if crouching { self.crouch_height } else { self.height };
        let shape = match (self.form, 0.5 * height - self.radius) {
            (Form::Capsule, half) if half < Shape::MIN_SIZE => Shape::sphere(self.radius),
            (Form::Capsule, _) => Shape::capsule(height, self.radius),
            (Form::Box, _) => Shape::cuboid([2.0 * self.radius, height, 2.0 * self.radius]),
        };
        (shape, Vector::y() * (self.skin + 0.5 * height))
    }

    pub(crate) fn check(&self) -> Result<(), BadNumber> {
        let shortest = 2.0 * if self.form == Form::Capsule { self.radius } else { MIN_RADIUS };
        check::between("radius", self.radius, MIN_RADIUS, 0.5 * MAX_SIZE)?;
        check::between("height", self.height, shortest, MAX_SIZE)?;
        check::between("crouch_height", self.crouch_height, shortest, self.height)?;
        check::between("skin", self.skin, MIN_SKIN, self.radius)?;
        check::between("slope_limit", self.slope_limit, 0.0, MAX_SLOPE)?;
        check::between("step_height", self.step_height, 0.0, MAX_SIZE)?;
        check::between("snap_distance", self.snap_distance, 0.0, MAX_SIZE)?;
        check::between("acceleration", self.acceleration, 0.0, f64::INFINITY)?;
        check::between("air_acceleration", self.air_acceleration, 0.0, f64::INFINITY)?;
        check::between("skid_deceleration", self.skid_deceleration, 0.0, f64::INFINITY)?;
        check::between("gravity_scale", self.gravity_scale, -MAX_FACTOR, MAX_FACTOR)?;
        check::between("coyote_time", self.coyote_time, 0.0, MAX_WINDOW)?;
        check::between("jump_buffer", self.jump_buffer, 0.0, MAX_WINDOW)?;
        check::between("draught", self.draught, 0.05, MAX_FACTOR)?;
        check::between("swim_speed", self.swim_speed, 0.0, MAX_SPEED)?;
        check::between("mass", self.mass, 1e-3, MAX_HEFT)?;
        check::between("strength", self.strength, 0.0, MAX_HEFT)
    }
}

/// A character to be made.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterDesc {
    /// The position of its feet and its rotation, in the world. Its own y axis is its up.
    pub pose: Pose,
    /// Its size, and how it moves.
    pub physique: Physique,
    /// The layers that its collider is in. The default is the first.
    pub layers: u64,
    /// The layers that it meets. The default is all.
    pub mask: u64,
    /// A number of the game's own, for its body.
    pub user_data: u64,
    /// A name for its body.
    pub name: Option<Arc<str>>,
}

impl Default for CharacterDesc {
    fn default() -> Self {
        Self {
            pose: Pose::identity(),
            physique: Physique::default(),
            layers: 1,
            mask: u64::MAX,
            user_data: 0,
            name: None,
        }
    }
}

/// Builder methods that each set the field of the physique that has their name.
macro_rules! physique_setters {
    ($($field:ident),*) => {$(
        #[doc = concat!("Sets [`Physique::", stringify!($field), "`].")]
        #[must_use]
        pub fn $field(mut self, $field: f64) -> Self {
            self.physique.$field = $field;
            self
        }
    )*};
}

impl CharacterDesc {
    /// A capsule of this whole height and this radius, with its feet at the origin.
    pub fn capsule(height: f64, radius: f64) -> Self {
        Self::default().physique(Physique::new(Form::Capsule, height, radius))
    }

    /// A box of this height and this whole width.
    pub fn cuboid(height: f64, width: f64) -> Self {
        Self::default().physique(Physique::new(Form::Box, height, 0.5 * width))
    }

    /// Sets the position of its feet.
    #[must_use]
    pub fn at(mut self, position: impl Into<Vector>) -> Self {
        self.pose.translation.vector = position.into();
        self
    }

    /// Sets its rotation.
    #[must_use]
    pub fn rotated(mut self, rotation: impl Into<Rotation>) -> Self {
        self.pose.rotation = rotation.into();
        self
    }

    /// Gives it the least rotation with which this is its up.
    #[must_use]
    pub fn up(self, direction: impl Into<Vector>) -> Self {
        self.rotated(rotation_between(Vector::y(), direction))
    }

    /// Sets the whole of its physique.
    #[must_use]
    pub fn physique(self, physique: Physique) -> Self {
        Self { physique, ..self }
    }

    physique_setters!(crouch_height, skin, slope_limit, step_height, snap_distance, acceleration, air_acceleration);
    physique_setters!(skid_deceleration, gravity_scale, coyote_time, jump_buffer, mass, strength);
    physique_setters!(draught, swim_speed);

    /// Sets the layers that it is in, and those that it meets.
    #[must_use]
    pub fn filter(self, layers: u64, mask: u64) -> Self {
        Self { layers, mask, ..self }
    }

    /// Sets the game's own number.
    #[must_use]
    pub fn user_data(self, user_data: u64) -> Self {
        Self { user_data, ..self }
    }

    /// Names its body.
    #[must_use]
    pub fn named(self, name: impl Into<Arc<str>>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}
