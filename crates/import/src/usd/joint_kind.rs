//! What a joint leaves free, and what drives that.

use super::prim::Prim;
use crate::error::{Fault, Warnings};
use crate::freedoms::{Coupling, Drive, Freedoms, between, load_limit};
use crate::units::Units;
use heft3d::rigid::{Freedom, JointKind, Limits};
use std::f64::consts::PI;

/// Radians in a degree.
const DEGREE: f64 = PI / 180.0;

const TRAVELS: [&str; 3] = ["transX", "transY", "transZ"];
const TURNS: [&str; 3] = ["rotX", "rotY", "rotZ"];

pub fn read(prim: &Prim, units: &Units, warnings: &mut Warnings) -> Result<Vec<Coupling>, Fault> {
    let mut joint = Reader { prim, units, warnings, driven: Vec::new() };
    let axis = prim.axis("physics:axis", "X")?.imax();
    let couplings = match prim.kind.as_str() {
        "PhysicsFixedJoint" => vec![Coupling::new(JointKind::Weld, 0)],
        "PhysicsRevoluteJoint" => vec![Coupling::single(JointKind::Hinge, axis, joint.single("angular")?)],
        "PhysicsPrismaticJoint" => vec![Coupling::single(JointKind::Slider, axis, joint.single("linear")?)],
        "PhysicsSphericalJoint" => vec![joint.spherical(axis)?],
        "PhysicsDistanceJoint" => vec![Coupling::single(JointKind::Distance, 0, joint.distance()?)],
        _ => joint.generic()?.simplest(),
    };
    for name in prim.schemas.iter().filter_map(|schema| schema.strip_prefix("PhysicsDriveAPI:")) {
        if !joint.driven.contains(&name) {
            joint.warnings.add(prim.path(), format_args!("its {name} drive is ignored, as it has no such free axis"));
        }
    }
    Ok(couplings)
}

struct Reader<'a> {
    prim: &'a Prim,
    units: &'a Units,
    warnings: &'a mut Warnings,
    /// The axes whose drives have been read.
    driven: Vec<&'static str>,
}

fn is_turn(axis: &str) -> bool {
    axis == "angular" || TURNS.contains(&axis)
}

impl Reader<'_> {
    fn unit(&self, axis: &str) -> f64 {
        if is_turn(axis) { DEGREE } else { self.units.metres }
    }

    /// `None` if the low limit is above the high one.
    fn range(&self, axis: &str, low: &str, high: &str) -> Result<Option<Freedom>, Fault> {
        let low = self.prim.number(low)?.unwrap_or(f64::NEG_INFINITY);
        let high = self.prim.number(high)?.unwrap_or(f64::INFINITY);
        Ok((low <= high).then(|| between(low * self.unit(axis), high * self.unit(axis))))
    }

    /// For cones and distances, a negative limit is none.
    fn bound(&self, name: &str, unit: f64) -> Result<Option<f64>, Fault> {
        Ok(self.prim.number(name)?.filter(|&limit| limit >= 0.0).map(|limit| limit * unit))
    }

    fn driven(&mut self, axis: &'static str, freedom: Freedom) -> Result<Freedom, Fault> {
        let (prim, unit, name) = (self.prim, self.unit(axis), |field: &str| format!("drive:{axis}:physics:{field}"));
        if !prim.applies(&format!("PhysicsDriveAPI:{axis}")) || freedom == Freedom::LOCKED {
            return Ok(freedom);
        }
        self.driven.push(axis);
        let accelerates = match prim.token(&name("type"))?.as_deref() {
            None | Some("force") => false,
            Some("acceleration") => true,
            Some(other) => return Err(prim.bad(&name("type"), format_args!("is {other:?}, not force or acceleration"))),
        };
        let load = if is_turn(axis) { self.units.newton_metres() } else { self.units.newtons() };
        let gain = if accelerates { 1.0 } else { load / unit };
        let strength = |field: &str| match prim.number(&name(field))? {
            Some(f64::INFINITY) => Ok(f64::from(f32::MAX)),
            _ => prim.amount(&name(field), 0.0),
        };
        let drive = Drive {
            target: prim.number(&name("targetPosition"))?.unwrap_or(0.0) * unit,
            speed: prim.number(&name("targetVelocity"))?.unwrap_or(0.0) * unit,
            stiffness: strength("stiffness")? * gain,
            damping: strength("damping")? * gain,
            max_force: load_limit(prim.number(&name("maxForce"))?, load),
            accelerates,
        };
        Ok(drive.on(freedom))
    }

    fn single(&mut self, axis: &'static str) -> Result<Freedom, Fault> {
        let range = self.range(axis, "physics:lowerLimit", "physics:upperLimit")?;
        if range.is_none() {
            self.warnings
                .add(self.prim.path(), "physics:lowerLimit is above physics:upperLimit, so the joint is locked");
        }
        self.driven(axis, range.unwrap_or(Freedom::LOCKED))
    }

    fn spherical(&mut self, axis: usize) -> Result<Coupling, Fault> {
        let cone = |name: &str| {
            let angle = self.bound(name, DEGREE)?.filter(|&angle| angle < PI);
            Ok::<_, Fault>(angle.map_or(Freedom::FREE, |angle| between(-angle, angle)))
        };
        // The first is the swing towards y, which is about z.
        let turns = [Freedom::FREE, cone("physics:coneAngle1Limit")?, cone("physics:coneAngle0Limit")?];
        let mut ball = Coupling::new(JointKind::Ball, axis);
        for (index, turn) in turns.into_iter().enumerate() {
            ball.desc.axes[3 + index] = self.driven(TURNS[(axis + index) % 3], turn)?;
        }
        Ok(ball)
    }

    fn distance(&mut self) -> Result<Freedom, Fault> {
        let [low, high] =
            ["physics:minDistance", "physics:maxDistance"].map(|name| self.bound(name, self.units.metres));
        self.driven("linear", between(low?.unwrap_or(0.0), high?.unwrap_or(f64::INFINITY)))
    }

    /// Limits on six axes, each free unless it says otherwise.
    fn generic(&mut self) -> Result<Freedoms, Fault> {
        let mut unapplied = Vec::new();
        let mut axis = |axis: &'static str| {
            let [low, high] = ["low", "high"].map(|end| format!("limit:{axis}:physics:{end}"));
            let is_stated = self.prim.has(&low) || self.prim.has(&high);
            unapplied.extend((is_stated && !self.prim.applies(&format!("PhysicsLimitAPI:{axis}"))).then_some(axis));
            let range = self.range(axis, &low, &high)?;
            self.driven(axis, range.unwrap_or(Freedom::LOCKED))
        };
        let ([x, y, z], [i, j, k]) = (TRAVELS.map(&mut axis), TURNS.map(&mut axis));
        let (travel, turn, distance) = ([x?, y?, z?], [i?, j?, k?], axis("distance")?);
        if !unapplied.is_empty() {
            let text = "are used as written, though it lacks their PhysicsLimitAPI and other programs may ignore them";
            self.warnings.add(self.prim.path(), format_args!("its limits on {} {text}", unapplied.join(", ")));
        }
        let is_cone_about = |&axis: &usize| {
            let (a, b) = (turn[(axis + 1) % 3].limits, turn[(axis + 2) % 3].limits);
            a == b && a.low == -a.high && (a.high <= PI || a == Limits::FREE)
        };
        let cone = (0..3).find(is_cone_about).filter(|_| travel == [Freedom::LOCKED; 3]);
        Ok(Freedoms { travel, turn, distance, cone })
    }
}
