//! `OMI_vehicle_wheel`: a body with wheels below it is a vehicle.

use super::Asset;
use super::physics::Wheel;
use crate::error::Fault;
use crate::{Scene, freedoms};
use heft3d::rigid::limits::MAX_SPEED;
use heft3d::vehicle::{Power, WheelDesc};
use heft3d::{Vector, VehicleDesc};
use std::collections::BTreeMap;

/// The cosine between two axes that are taken for the same.
const ALIGNED: f64 = 0.9999;

/// `owners` has the body of each node.
pub fn add_all(asset: &Asset<'_>, owners: &[Option<usize>], scene: &mut Scene) -> Result<(), Fault> {
    let mut vehicles: BTreeMap<usize, VehicleDesc> = BTreeMap::new();
    for &node in &asset.tree.order {
        let Some(slot) = asset.document.nodes[node].extensions.as_ref().and_then(|all| all.wheel.as_ref()) else {
            continue;
        };
        let name = &asset.tree.names[node];
        let wheel = slot.wheel.of(asset.physics.wheels, "wheel").map_err(|fault| Fault::at(name, fault))?;
        let Some(chassis) = owners[node].filter(|&body| scene.bodies[body].is_dynamic()) else {
            scene.warnings.add(name, "the wheel is left out, as it is not below a dynamic body");
            continue;
        };
        if wheel.physics_material.0.is_some() {
            scene.warnings.add(name, "the wheel's material is ignored: it has the default tyre");
        }
        let (pose, frame) = (scene.bodies[chassis].desc.pose, &asset.tree.frames[node]);
        let (hub, axes) = (
            pose.inverse_transform_point(&frame.origin.into()),
            pose.rotation.inverse().to_rotation_matrix() * frame.linear,
        );
        let metres = axes.column(1).norm();
        if axes[(1, 1)] < ALIGNED * metres || axes[(2, 2)].abs() < ALIGNED * axes.column(2).norm() {
            scene.warnings.add(name, "the wheel's rotation is ignored: it has the axes of its chassis");
        }
        vehicles.entry(chassis).or_default().wheels.push(describe(wheel, hub.coords, metres));
    }
    for (chassis, vehicle) in vehicles {
        let torque: f64 = vehicle.wheels.iter().map(|wheel| wheel.drive).sum();
        scene
            .vehicles
            .push((chassis, if torque > 0.0 { vehicle.power(Power::motor(torque, MAX_SPEED)) } else { vehicle }));
    }
    Ok(())
}

/// With the extension's defaults. Its part of the drive is its own greatest torque.
fn describe(wheel: &Wheel, hub: Vector, metres: f64) -> WheelDesc {
    let radius = wheel.radius.unwrap_or(0.25) * metres;
    let [down, up] =
        [wheel.suspension_damping_compression, wheel.suspension_damping_rebound].map(|it| it.unwrap_or(2e3));
    WheelDesc::new(hub)
        .size(radius, wheel.width.unwrap_or(0.125) * metres)
        .travel(wheel.suspension_travel.unwrap_or(0.25) * metres)
        .spring(freedoms::spring(wheel.suspension_stiffness.unwrap_or(2e4), 0.5 * (down + up)))
        .steer(wheel.max_steering_angle * if hub.z < 0.0 { -1.0 } else { 1.0 })
        .drive(wheel.max_force * metres * radius)
}
