//! What a vehicle keeps from step to step. None of it is a position in the world, so an origin shift leaves it alone.

use crate::gears::Transmission;
use crate::layout::Layout;
use crate::{Controls, WheelControls, WheelDesc};
use heft3d_math::lanes::Vec3;
use heft3d_rigid::{BodyId, BodyRef, ColliderId};
use heft3d_state::{Id, Kind, Record};
use std::sync::Arc;

/// Names a vehicle.
pub type VehicleId = Id<VehicleTag>;

/// What a [`VehicleId`] names.
pub enum VehicleTag {}

impl Kind for VehicleTag {
    const NAME: &'static str = "vehicle";
}

#[derive(Debug, Record)]
#[model]
pub struct Vehicle {
    pub chassis: BodyId,
    /// `None` only in a vacant slot.
    pub layout: Option<Arc<Layout>>,
    pub controls: Controls,
    pub transmission: Transmission,
    /// The mean velocity of what its wheels stand on, or last did.
    pub road: Vec3,
    /// Whether it has been put where it is, and did not roll there.
    pub placed: bool,
    /// What [`survey_road`](Self::survey_road) last gave while it slept; zero if it has been awake since.
    pub survey: u64,
    /// The torques that balance it and that limit its tilt.
    pub poise: [f32; 2],
    pub wheels: Vec<Wheel>,
    /// What each of the layout's couplings passes.
    pub couplings: Vec<f32>,
}

#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Wheel {
    pub controls: WheelControls,
    /// Of its tread, forwards.
    pub speed: f32,
    /// Within a half turn of zero.
    pub angle: f32,
    pub steer: f32,
    /// How far up its strut the road would put it: negative in the air, and past its travel if it is in the road.
    pub compression: f32,
    /// The speed of its tread over the road, forwards and to the left.
    pub slip: [f32; 2],
    /// Of its strut, and of the road on its tread forwards and to the left.
    pub forces: [f32; 3],
    /// On its hub, at the tread.
    pub braking: f32,
    pub footing: Option<Footing>,
}

/// The road under a wheel, which it may not quite touch.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Footing {
    pub collider: ColliderId,
    pub material: u32,
    pub normal: Vec3,
    /// The load on the road for each newton in the strut.
    pub leverage: f32,
    pub friction: f32,
}

impl Vehicle {
    /// Its wheels and engine keep pace with a chassis that goes forwards at `speed`.
    pub fn new(chassis: BodyId, layout: Arc<Layout>, speed: f64) -> Self {
        let mut vehicle = Self { chassis, transmission: Transmission::at(&layout, speed), ..Self::default() };
        vehicle.refit(layout);
        vehicle.wheels.iter_mut().for_each(|wheel| wheel.speed = speed as f32);
        vehicle
    }

    pub fn layout(&self) -> &Layout {
        self.layout.as_deref().expect("the slot is not vacant")
    }

    /// Takes a new layout, and keeps what it can of its motion.
    pub fn refit(&mut self, layout: Arc<Layout>) {
        let (gears, old) = (layout.desc.power.gears(), self.layout.as_deref().map_or(&[][..], |old| &old.desc.wheels));
        let held = |gear: i32| gear.clamp(*gears.start(), *gears.end());
        (self.controls.gear, self.transmission.gear) = (self.controls.gear.map(held), held(self.transmission.gear));
        self.transmission.keep_running(&layout.desc.power);
        let place = |wheel: &WheelDesc| (wheel.position, wheel.radius, wheel.caster);
        self.placed |= !old.iter().map(place).eq(layout.desc.wheels.iter().map(place));
        self.wheels.resize(layout.struts.len(), Wheel::default());
        self.couplings.resize(layout.couplings.len(), 0.0);
        self.layout = Some(layout);
    }

    pub fn is_grounded(&self) -> bool {
        self.wheels.iter().any(|wheel| wheel.forces[0] > 0.0)
    }

    /// Forwards over the road.
    pub fn speed(&self, chassis: BodyRef<'_>) -> f64 {
        (chassis.linear_velocity() - self.road.widen()).dot(&chassis.vector_to_world(self.layout().forward))
    }
}

impl Default for Vehicle {
    fn default() -> Self {
        Self {
            chassis: BodyId::from_bits(0),
            layout: None,
            controls: Controls::default(),
            transmission: Transmission::default(),
            road: Vec3::ZERO,
            placed: false,
            survey: 0,
            poise: [0.0; 2],
            wheels: Vec::new(),
            couplings: Vec::new(),
        }
    }
}

impl Clone for Vehicle {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    /// It keeps its memory, so that steps and checkpoints allocate nothing.
    fn clone_from(&mut self, source: &Self) {
        let Self { chassis, layout, controls, transmission, road, placed, survey, poise, wheels, couplings } = source;
        (self.chassis, self.controls, self.transmission) = (*chassis, *controls, *transmission);
        (self.road, self.placed, self.survey, self.poise) = (*road, *placed, *survey, *poise);
        if self.layout.as_ref().map(Arc::as_ptr) != layout.as_ref().map(Arc::as_ptr) {
            self.layout.clone_from(layout);
        }
        self.wheels.clone_from(wheels);
        self.couplings.clone_from(couplings);
    }
}
