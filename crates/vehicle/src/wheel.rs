//! A wheel, as a user reads it.

use crate::road::tread;
use crate::solver::CRAWL;
use crate::vehicle::Wheel;
use crate::{VehicleRef, WheelControls, WheelDesc};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Vector, portable, pose, rotation_about};
use heft3d_rigid::{BodyId, ColliderId, MaterialId, Shape};
use std::fmt;

/// A wheel as the last step left it.
#[derive(Clone, Copy)]
pub struct WheelRef<'a> {
    pub(crate) vehicle: VehicleRef<'a>,
    pub(crate) index: usize,
}

/// Where a wheel presses on the road.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The road's body.
    pub body: BodyId,
    /// The road's collider.
    pub collider: ColliderId,
    /// What the road is made of there.
    pub material: MaterialId,
    /// On the tread, in the world.
    pub point: Vector,
    /// The road's normal, of unit length, in the world.
    pub normal: Vector,
    /// The force that presses the two together, in newtons.
    pub load: f64,
    /// The road's force on the tyre, forwards and to the left, in newtons.
    pub grip: [f64; 2],
    /// The coefficient of static friction there: the greatest ratio of the grip to the load.
    pub friction: f64,
}

impl<'a> WheelRef<'a> {
    fn own(&self) -> &'a Wheel {
        &self.vehicle.own.wheels[self.index]
    }

    /// What it is made of.
    pub fn desc(&self) -> &'a WheelDesc {
        &self.vehicle.desc().wheels[self.index]
    }

    /// What is being done to it directly.
    pub fn controls(&self) -> WheelControls {
        self.own().controls
    }

    /// Its centre and its turn in the chassis's frame. Until it steers or rolls, its axes are the chassis's.
    pub fn local_pose(&self) -> Pose {
        let (layout, own) = (self.vehicle.own.layout(), self.own());
        let strut = &layout.struts[self.index];
        pose(
            self.desc().position + strut.axis * self.compression(),
            strut.steered(own.steer) * rotation_about(layout.left, own.angle.into()),
        )
    }

    /// Its centre and its turn in the world.
    pub fn pose(&self) -> Pose {
        self.vehicle.chassis.pose() * self.local_pose()
    }

    /// A cylinder of its size and its pose in the world, to draw it by.
    pub fn cylinder(&self) -> (Shape, Pose) {
        (Shape::cylinder(self.desc().width, self.desc().radius), self.pose() * self.vehicle.own.layout().lie)
    }

    /// How fast it rolls forwards, in rad/s.
    pub fn spin(&self) -> f64 {
        f64::from(self.own().speed) / self.desc().radius
    }

    /// How far it is steered to the right, in radians.
    pub fn steer(&self) -> f64 {
        self.own().steer.into()
    }

    /// How far it has risen from where it hangs free, in metres.
    pub fn compression(&self) -> f64 {
        f64::from(self.own().compression).within(0.0, self.desc().travel)
    }

    /// The speed of the road or of its tread, whichever is greater, and no less than a crawl.
    fn rolling(&self) -> f64 {
        let Wheel { speed, slip, .. } = *self.own();
        speed.abs().greater((speed + slip[0]).abs()).greater(CRAWL).into()
    }

    /// How much faster forwards its tread is than the road, as a share of the faster: 1 if it spins on the spot, and
    /// −1 in a skid. Below 1 m/s it is a share of that speed. In the air it is zero.
    pub fn slip_ratio(&self) -> f64 {
        -f64::from(self.own().slip[0]) / self.rolling()
    }

    /// The angle by which it slides to the right of where it points, in radians. Its tangent is measured against the
    /// same speed as the [slip ratio](Self::slip_ratio).
    pub fn slip_angle(&self) -> f64 {
        portable::atan2(-f64::from(self.own().slip[1]), self.rolling())
    }

    /// Where it presses on the road, if it does.
    pub fn contact(&self) -> Option<Contact> {
        let Wheel { footing, forces: [strut, along, across], .. } = *self.own();
        let (footing, pose) = (footing.filter(|_| strut > 0.0)?, self.pose());
        let (normal, axle) = (footing.normal.widen(), pose.rotation * self.vehicle.own.layout().left);
        Some(Contact {
            body: self.vehicle.rigid.collider(footing.collider).ok()?.body(),
            collider: footing.collider,
            material: MaterialId(footing.material),
            point: pose.translation.vector + tread(self.desc().radius, &axle, &normal),
            normal,
            load: (strut * footing.leverage).into(),
            grip: [along.into(), across.into()],
            friction: footing.friction.into(),
        })
    }
}

impl fmt::Debug for WheelRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WheelRef").field(&self.vehicle.id).field(&self.index).finish()
    }
}
