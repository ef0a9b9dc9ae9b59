//! Vehicles in saves and replays. These types never change: a new field needs a new version.

use crate::gears::Transmission;
use crate::layout::Layout;
use crate::limits::MAX_SHIFT_TIME;
use crate::vehicle::{Footing, Vehicle, Wheel};
use crate::vehicles::lay_out;
use crate::{
    Axle, Command, Controls, Differential, Engine, Gearbox, Power, SlipCurve, Stance, Tyre, VehicleDesc, VehicleId,
    Vehicles, WheelCast, WheelControls, WheelDesc,
};
use heft3d_math::check::{self, BadNumber};
use heft3d_math::lanes::Vec3;
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer};
use heft3d_rigid::internal::file::{Convert, PoseV1, SpringV1, SurfaceV1, Triple};
use heft3d_rigid::internal::{Rider, RiderFile, digest_of_material, inspect_roster};
use heft3d_rigid::{BodyId, ColliderId, Material, RigidWorld, operations, schema};
use heft3d_state::{Roster, with_strict_floats};
use serde::{Deserialize, Serialize};

const TAG: &str = Vehicles::NAME;

schema! {
    struct SlipCurveV1 for SlipCurve { peak: f64, sliding: f64 }
}

schema! {
    struct TyreV1 for Tyre { surface: SurfaceV1, along: SlipCurveV1, across: SlipCurveV1 }
}

schema! {
    struct WheelDescV1 for WheelDesc {
        position: Triple,
        radius: f64,
        width: f64,
        inertia: f64,
        travel: f64,
        spring: SpringV1,
        caster: f64,
        steer: f64,
        drive: f64,
        brake: f64,
        hand_brake: f64,
        tyre: TyreV1,
    }
}

schema! {
    enum DifferentialV1 for Differential { Open, LimitedSlip { bias: f64, preload: f64 }, Locked }
}

schema! {
    struct AxleV1 for Axle { wheels: [u32; 2], anti_roll: f64, differential: DifferentialV1 }
}

schema! {
    struct GearboxV1 for Gearbox {
        forward: Vec<f64>,
        reverse: Vec<f64>,
        final_drive: f64,
        shift_time: f64,
        shift_up: f64,
        shift_down: f64,
    }
}

schema! {
    struct EngineV1 for Engine {
        torque_curve: Vec<[f64; 2]>,
        idle_rpm: f64,
        max_rpm: f64,
        inertia: f64,
        braking: f64,
        clutch: f64,
        gearbox: GearboxV1,
    }
}

schema! {
    enum PowerV1 for Power { None, Motor { torque: f64, top_speed: f64 }, Engine(engine: EngineV1) }
}

schema! {
    enum StanceV1 for Stance { Wheels, Tracks { steer_speed: f64, steer_force: f64 }, Balanced { max_lean: f64, torque: f64 } }
}

schema! {
    enum WheelCastV1 for WheelCast { Ray, Sphere, Cylinder }
}

schema! {
    struct DescV1 from VehicleDesc {
        wheels: Vec<WheelDescV1>,
        axles: Vec<AxleV1>,
        power: PowerV1,
        centre_differential: DifferentialV1,
        stance: StanceV1,
        ackermann: f64,
        abs: bool,
        traction_control: bool,
        downforce: f64,
        tilt_limit: Option<f64>,
        wheel_cast: WheelCastV1,
        mask: u64,
        forward: Triple,
        up: Triple,
    }
}

/// A description, and the asset that is its tyres' material.
#[derive(Serialize, Deserialize)]
struct ModelV1(DescV1, Option<u32>);

impl ModelV1 {
    fn of(desc: &VehicleDesc, number: impl FnOnce(&Material) -> u32) -> Self {
        Self(desc.clone().convert(), desc.tyre_material.as_ref().map(number))
    }

    fn open(self, asset: impl FnOnce(u32) -> Result<Option<Material>, FileError>) -> Result<VehicleDesc, FileError> {
        Ok(VehicleDesc { tyre_material: self.1.map(asset).transpose()?.flatten(), ..self.0.convert() })
    }
}

schema! {
    struct ControlsV1 for Controls { throttle: f64, brake: f64, hand_brake: f64, steer: f64, clutch: f64, gear: Option<i32> }
}

schema! {
    struct WheelControlsV1 for WheelControls { steer: f64, torque: f64, brake: f64 }
}

schema! {
    struct TransmissionV1 for Transmission { gear: i32, shifting: f64, engine: f64, locked: bool, engagement: f64 }
}

schema! {
    struct FootingV1 for Footing { collider: ColliderId, material: u32, normal: [f32; 3], leverage: f32, friction: f32 }
}

schema! {
    struct WheelV1 for Wheel {
        controls: WheelControlsV1,
        speed: f32,
        angle: f32,
        steer: f32,
        compression: f32,
        slip: [f32; 2],
        forces: [f32; 3],
        braking: f32,
        footing: Option<FootingV1>,
    }
}

#[derive(Serialize, Deserialize)]
struct VehicleV1 {
    chassis: BodyId,
    desc: ModelV1,
    controls: ControlsV1,
    transmission: TransmissionV1,
    road: [f32; 3],
    placed: bool,
    survey: u64,
    poise: [f32; 2],
    wheels: Vec<WheelV1>,
    couplings: Vec<f32>,
}

const ADD: u16 = 0;
const SET_DESC: u16 = 2;

operations! {
    1 => Remove(vehicle: VehicleId),
    3 => SetControls { vehicle: VehicleId, controls: ControlsV1 },
    4 => SetWheelControls { vehicle: VehicleId, wheel: u32, controls: WheelControlsV1 },
    5 => Respawn { vehicle: VehicleId, pose: PoseV1 },
}

impl VehicleV1 {
    fn of(vehicle: &Vehicle, number: impl FnOnce(&Material) -> u32) -> Self {
        let Vehicle { chassis, layout: _, controls, transmission, road, placed, survey, poise, wheels, couplings } =
            vehicle.clone();
        let (desc, controls, transmission) =
            (ModelV1::of(&vehicle.layout().desc, number), controls.convert(), transmission.convert());
        Self {
            chassis,
            desc,
            controls,
            transmission,
            road: road.to_array(),
            placed,
            survey,
            poise,
            wheels: wheels.convert(),
            couplings,
        }
    }

    /// One that loses its material keeps its tyres' surfaces.
    fn open(self, file: &mut Reader<'_, '_>) -> Result<Vehicle, Box<dyn std::error::Error>> {
        let Self { chassis, desc, controls, transmission, road, placed, survey, poise, wheels, couplings } = self;
        let desc = desc.open(|number| {
            file.asset(number).map(Some).or_else(|lack| file.lose("the material of some tyres", lack).map(|()| None))
        })?;
        let layout = Some(with_strict_floats(|| lay_out(&desc))?);
        let (controls, transmission, wheels) = (controls.convert(), transmission.convert(), wheels.convert());
        let vehicle = Vehicle {
            chassis,
            layout,
            controls,
            transmission,
            road: Vec3::from(road),
            placed,
            survey,
            poise,
            wheels,
            couplings,
        };
        let Layout { desc, struts, couplings, .. } = vehicle.layout();
        if (vehicle.wheels.len(), vehicle.couplings.len()) != (struts.len(), couplings.len()) {
            return Err("a vehicle's wheels or differentials are not those of its description".into());
        }
        if !vehicle
            .controls
            .gear
            .iter()
            .chain([&vehicle.transmission.gear])
            .all(|gear| desc.power.gears().contains(gear))
        {
            return Err("a vehicle is in a gear that it lacks".into());
        }
        check_numbers(&vehicle)?;
        Ok(vehicle)
    }
}

/// Refuses what no step could have left.
fn check_numbers(
    Vehicle { controls, transmission, road, poise, wheels, couplings, .. }: &Vehicle,
) -> Result<(), BadNumber> {
    let finite = |numbers: &[f32]| {
        numbers.iter().try_for_each(|&it| check::between("a vehicle's motion", it.into(), -1e30, 1e30))
    };
    controls.check()?;
    check::between("shift time left", transmission.shifting, 0.0, MAX_SHIFT_TIME)?;
    check::between("engine speed", transmission.engine, 0.0, f64::MAX)?;
    check::between("clutch engagement", transmission.engagement, 0.0, 1.0)?;
    [&road.to_array()[..], poise, couplings].into_iter().try_for_each(finite)?;
    wheels.iter().try_for_each(
        |&Wheel { controls, speed, angle, steer, compression, slip, forces, braking, footing }| {
            controls.check()?;
            [&[speed, angle, steer, compression, braking][..], &slip, &forces].into_iter().try_for_each(finite)?;
            footing.iter().try_for_each(|footing| {
                check::direction("road normal", &footing.normal.widen())
                    .and(finite(&[footing.leverage, footing.friction]))
            })
        },
    )
}

impl RiderFile for Vehicles {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        file.count("vehicles", self.all.len().into());
        let roster = self.all.roster(|_, vehicle| VehicleV1::of(vehicle, |material| file.asset(material)));
        file.model(TAG, 1, &roster)
    }

    fn read(file: &mut Reader<'_, '_>, rigid: &RigidWorld) -> Result<Self, FileError> {
        let mut vehicles = Self::default();
        let Some(model) = file.model(TAG, 1)? else { return Ok(vehicles) };
        let roster = model.decode::<Roster<VehicleV1>>()?;
        vehicles.all = roster.into_arena(|_, stored| stored.open(file)).map_err(|cause| model.invalid(cause))?;
        let whole: Vec<u32> = vehicles.all(rigid).map(|vehicle| vehicle.id().index()).collect();
        // A partial load may have lost a chassis.
        let lost: Vec<u32> = vehicles.all.indices().filter(|index| whole.binary_search(index).is_err()).collect();
        lost.into_iter().for_each(|index| _ = vehicles.all.remove(index));
        for index in whole {
            if vehicles.of_body(vehicles.all[index].chassis).is_some_and(|owner| owner.index() != index) {
                return Err(model.invalid("two vehicles have one chassis"));
            }
            vehicles.owners.note(vehicles.all[index].chassis, index);
        }
        Ok(vehicles)
    }

    fn write_command(command: &Command, mut file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::Add { chassis, desc } => {
                let model = ModelV1::of(desc, |material| file.asset(material));
                file.write(TAG, ADD, 1, &(chassis, model))
            }
            Command::SetDesc { vehicle, desc } => {
                let model = ModelV1::of(desc, |material| file.asset(material));
                file.write(TAG, SET_DESC, 1, &(vehicle, model))
            }
            _ => write_plain(command.clone(), file),
        }
    }

    fn read_command(mut file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        match file.operation() {
            ADD => {
                let (chassis, model): (_, ModelV1) = file.arguments(1)?.decode()?;
                Ok(Command::Add { chassis, desc: model.open(|number| file.asset(number).map(Some))?.into() })
            }
            SET_DESC => {
                let (vehicle, model): (_, ModelV1) = file.arguments(1)?.decode()?;
                Ok(Command::SetDesc { vehicle, desc: model.open(|number| file.asset(number).map(Some))?.into() })
            }
            _ => read_plain(&file),
        }
    }

    fn inspect(&self, inspection: &mut Inspection) {
        let roster =
            self.all.roster(|_, vehicle| VehicleV1::of(vehicle, |material| digest_of_material(material) as u32));
        inspect_roster(inspection, &roster, |index| -> VehicleId { self.all.id(index) });
    }
}
