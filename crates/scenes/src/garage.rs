//! The vehicles that scenes and experiments share. Each chassis has its origin at its centre of mass.

use heft3d::rigid::Spring;
use heft3d::vehicle::{Power, Stance, WheelDesc};
use heft3d::{BodyDesc, ColliderDesc, Error, Pose, Shape, VehicleDesc, VehicleId, World};

/// A chassis that stands at the origin and faces +z, and its wheels.
pub struct Model {
    pub chassis: BodyDesc,
    pub desc: VehicleDesc,
}

pub const WHEELBASE: f64 = 2.6;
pub const TRACK: f64 = 1.6;
/// The default wheel's radius.
pub const RADIUS: f64 = 0.33;
/// How far the default spring sinks on Earth: g/ω² at 1.5 Hz.
const SAG: f64 = 0.110_44;

impl Model {
    /// A box of 1,200 kg on a car's wheels, with its centre of mass at this height.
    pub fn flatbed(height: f64) -> Self {
        let chassis =
            BodyDesc::dynamic().at([0.0, height, 0.0]).mass(1200.0).collider(Shape::cuboid([1.36, 0.45, 3.8]));
        Self { chassis, desc: VehicleDesc::car(WHEELBASE, TRACK, height + SAG - RADIUS) }
    }

    /// The same with a cabin.
    pub fn car(height: f64) -> Self {
        let cabin = ColliderDesc::new(Shape::cuboid([1.25, 0.45, 1.8])).at([0.0, 0.45, -0.3]).density(0.0);
        Self::flatbed(height).chassis(|chassis| chassis.collider(cabin))
    }

    /// Of 240 kg with its rider.
    pub fn motorcycle() -> Self {
        let wheel = |z: f64| WheelDesc::new([0.0, -0.42, z]).size(0.31, 0.12).inertia(0.6).brake(500.0);
        let desc = VehicleDesc::default().wheel(wheel(0.75).steer(0.6).caster(0.45)).wheel(wheel(-0.7).drive(1.0));
        Self {
            chassis: BodyDesc::dynamic().at([0.0, 0.62, 0.0]).mass(240.0).collider(Shape::cuboid([0.3, 0.6, 0.9])),
            desc: desc.power(Power::motor(250.0, 40.0)).stance(Stance::balanced(0.55, 3000.0)),
        }
    }

    /// Of 8 tonnes, on five wheels a side.
    pub fn tank() -> Self {
        let wheel = |z: f64| {
            WheelDesc::new([1.25, -0.5, z])
                .size(0.38, 0.4)
                .inertia(10.0)
                .spring(Spring::frequency(1.5, 0.6))
                .brake(4000.0)
        };
        let desc = [1.6, 0.8, 0.0, -0.8, -1.6].into_iter().map(wheel).fold(VehicleDesc::default(), VehicleDesc::pair);
        let hull = BodyDesc::dynamic().at([0.0, 0.77, 0.0]).mass(8000.0).collider(Shape::cuboid([2.0, 0.8, 4.2]));
        Self {
            chassis: hull.collider(ColliderDesc::new(Shape::cylinder(0.5, 0.7)).at([0.0, 0.65, 0.0]).density(0.0)),
            desc: desc.power(Power::motor(16e3, 12.0)).stance(Stance::tracks(1.5, 60e3)),
        }
    }

    pub fn chassis(self, edit: impl FnOnce(BodyDesc) -> BodyDesc) -> Self {
        Self { chassis: edit(self.chassis), ..self }
    }

    pub fn desc(self, edit: impl FnOnce(VehicleDesc) -> VehicleDesc) -> Self {
        Self { desc: edit(self.desc), ..self }
    }

    /// Moves it as a whole, with the ground that it stands on.
    pub fn moved(mut self, by: Pose) -> Self {
        self.chassis.pose = by * self.chassis.pose;
        self
    }

    pub fn add_to(self, world: &mut World) -> Result<VehicleId, Error> {
        let chassis = world.add_body(self.chassis)?;
        world.add_vehicle(chassis, self.desc)
    }
}
