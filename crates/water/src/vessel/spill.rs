//! What goes over a vessel's rim, and what falls into it.

use super::{Contents, RIM};
use crate::Volume;
use crate::float::{Hull, Waterline};
use crate::spray::Jet;
use heft3d_coupling::Liquid;
use heft3d_math::lanes::Real;
use heft3d_math::portable::sin;
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{to_local, to_world};

/// Poleni's coefficient for a sharp crest, and that of a sharp orifice.
const DISCHARGE: f64 = 0.62;
/// The sides of the rim whose overflow is one parcel.
const SECTOR: usize = 4;
/// The parcels in which a vessel sheds what it has no room for.
pub const GUSHES: usize = 4;
/// How far beyond the rim overflow sets out, as a share of the vessel's half width.
const LIP: f64 = 0.02;

impl Contents {
    /// Pours for a step: each stretch of the rim that is under the surface is a weir.
    pub fn spill(&mut self, pose: &Pose, hull: &Hull, liquid: &Liquid, seconds: f64, mut launch: impl FnMut(Jet)) {
        let (cavity, Waterline { normal, offset }, pull) = (self.vessel.cavity, self.lie.line, self.felt.norm());
        let (top, [x, z]) = (cavity.top(), cavity.half_widths(cavity.top()));
        if self.volume.cubic_metres() == 0.0
            || pull < 1e-3
            || offset < top * normal.y - x * normal.x.abs() - z * normal.z.abs()
        {
            return;
        }
        // Surface tension lets a full cup stand above its rim, as high as a puddle stands on a table.
        let capillary = (liquid.surface_tension() / (liquid.density() * pull)).sqrt();
        let heap = (2.0 * capillary * sin(0.5 * self.vessel.contact_angle)).lesser(top) * normal.y.greater(0.0);
        let line = Waterline { normal, offset: offset - heap };
        let corners: [Vector; RIM] = std::array::from_fn(|index| cavity.corner(index, top));
        let flows: [(f64, f64); RIM] = std::array::from_fn(|index| {
            let (from, to) = (corners[index], corners[(index + 1) % RIM]);
            let head = 0.5 * (line.depth(&from).greater(0.0) + line.depth(&to).greater(0.0));
            let (weir, creep) = (
                DISCHARGE * (2.0 / 3.0) * head,
                pull * head * head * head / (6.0 * liquid.kinematic_viscosity()).greater(1e-12),
            );
            // Upside down, the whole mouth is an orifice.
            let mouth = DISCHARGE * 0.5 * from.xz().perp(&to.xz()).abs() * (-normal.y).greater(0.0);
            let width = (to - from).cross(&normal).norm();
            let free = weir * width * (2.0 * pull * head).sqrt();
            (free * creep * width * (free + creep * width).inverse_or_zero() + mouth * (2.0 * pull * head).sqrt(), head)
        });
        let lowest = corners.iter().map(|corner| corner.dot(&normal)).fold(f64::MAX, Real::lesser);
        let spare =
            (self.volume + self.aside).cubic_metres() - hull.immerse(&Waterline { normal, offset: lowest }).volume;
        let total = flows.iter().map(|flow| flow.0).sum::<f64>() * seconds;
        let scale = seconds * (spare.greater(0.0) * total.inverse_or_zero()).lesser(1.0);
        for (sector, flows) in flows.chunks(SECTOR).enumerate() {
            let flow: f64 = flows.iter().map(|flow| flow.0).sum();
            if flow * scale > 0.0 {
                let side = |index: usize| [0, 1].map(|end| corners[(sector * SECTOR + index + end) % RIM]);
                let (mut place, mut head, mut across) = (Vector::zeros(), 0.0, Vector::zeros());
                for (index, &(part, depth)) in flows.iter().enumerate().filter(|it| it.1.0 > 0.0) {
                    let [from, to] = side(index);
                    (place, head, across) =
                        (place + (from + to) * (0.5 * part / flow), head + depth * part / flow, across + to - from);
                }
                // It leaves at the critical speed, level and away from the vessel, from just beyond the rim.
                let outward = Vector::new(place.x, 0.0, place.z).normalize();
                let place = place + outward * (cavity.clearance(&place).greater(0.0) + LIP * x.lesser(z));
                let away = outward * normal.y.greater(0.0) + Vector::y() * -outward.dot(&normal);
                let velocity =
                    (away - normal * away.dot(&normal)).cap_magnitude(1.0) * (pull * head * (2.0 / 3.0)).sqrt();
                let volume = self.volume.split(flow * scale / self.volume.cubic_metres().greater(1e-30));
                let velocity = pose.rotation * velocity + self.velocity.unwrap_or_default();
                launch(Jet {
                    position: to_world(pose, &place),
                    velocity,
                    across: pose.rotation * across,
                    size: head * (2.0 / 3.0),
                    volume,
                });
            }
        }
    }

    /// Sheds evenly round the rim a volume that came too fast to heap up and spill.
    pub fn gush(&self, pose: &Pose, mut volume: Volume) -> [Jet; GUSHES] {
        let (cavity, top) = (self.vessel.cavity, self.vessel.cavity.top());
        std::array::from_fn(|part| {
            let corner = cavity.corner(part * RIM / GUSHES, top);
            let outward = Vector::new(corner.x, 0.0, corner.z);
            let speed = (self.felt.norm() * top.lesser(outward.norm())).sqrt();
            Jet {
                position: to_world(pose, &(corner + outward * LIP)),
                velocity: pose.rotation * outward.normalize() * speed + self.velocity.unwrap_or_default(),
                across: pose.rotation * outward.cross(&Vector::y()),
                size: top,
                volume: if part + 1 == GUSHES { volume } else { volume.split(1.0 / (GUSHES - part) as f64) },
            }
        })
    }

    /// Whether what has gone from one point to another in a step has met the liquid, or the inside of the vessel.
    pub fn catches(&self, pose: &Pose, from: &Vector, to: &Vector) -> bool {
        let (cavity, from, to) = (self.vessel.cavity, to_local(pose, from), to_local(pose, to));
        let top = cavity.top();
        let by_mouth = (from.y > top) != (to.y > top)
            && cavity.clearance(&(from + (to - from) * ((top - from.y) / (to.y - from.y)))) >= 0.0;
        match cavity.holds(&to) {
            true => self.lie.line.depth(&to) >= 0.0,
            false if by_mouth => from.y > top,
            false => cavity.holds(&from),
        }
    }
}
