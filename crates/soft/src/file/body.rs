//! One body in a save.

use crate::body::{Body, Link, Pin};
use crate::error::{check_index, check_length};
use crate::limits::{MAX_SPEED, MAX_STRENGTH};
use crate::skin::{Harness, check_bones};
use crate::tuning::{MOST_BALLAST, MOST_GRIP};
use crate::vigil::Vigil;
use crate::{Properties, Skin, SoftDesc, SoftShape, Touch};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_math::lanes::{Quat, Vec3};
use heft3d_math::{Pose, Vector};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::mirror;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub type Fault = Box<dyn std::error::Error>;

mirror!(struct PinV1 for Pin { point: u32, target: Vector });
mirror!(struct LinkV1 for Link { turn: Quat, spin: Vec3, tension: f32 });
mirror!(struct VigilV1 for Vigil { digest: Option<u64>, gravity: Vector, places: Vec<Vector> });

/// In a file, `S` is the number of an asset. This type never changes.
#[derive(Serialize, Deserialize)]
pub struct BodyV1<S = u32> {
    pub shape: S,
    properties: V1<Properties>,
    pub name: Option<String>,
    positions: V1<Vec<Vector>>,
    velocities: V1<Vec<Vec3>>,
    links: Vec<LinkV1>,
    pins: Vec<PinV1>,
    /// Its bones are the shape's frame in each bone's.
    skin: V1<Option<Skin>>,
    bones: V1<Vec<Pose>>,
    next_bones: V1<Vec<Pose>>,
    force: V1<Vector>,
    touches: V1<Vec<Touch>>,
    asleep: bool,
    aside: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Past {
    still: f32,
    vigil: VigilV1,
    turns: V1<Vec<Quat>>,
    leans: Vec<[f32; 8]>,
    ballast: Vec<f32>,
}

impl Past {
    pub fn of(body: &Body) -> Self {
        Self {
            still: body.still,
            vigil: body.vigil.store(),
            turns: body.turns.store(),
            leans: body.leans.clone(),
            ballast: body.ballast.clone(),
        }
    }
}

fn check_turn(turn: &Quat) -> Result<(), check::BadNumber> {
    check::rotation("orientation", &turn.widen())
}

impl<S> BodyV1<S> {
    pub fn of(body: &Body, shape: S) -> Self {
        let Body {
            properties,
            name,
            positions,
            velocities,
            links,
            pins,
            harness,
            bones,
            next_bones,
            force,
            touches,
            ..
        } = body;
        Self {
            shape,
            properties: properties.store(),
            name: name.as_deref().map(String::from),
            positions: positions.store(),
            velocities: velocities.store(),
            links: links.store(),
            pins: pins.store(),
            skin: harness.as_ref().map(|harness| harness.skin.store()),
            bones: bones.store(),
            next_bones: next_bones.store(),
            force: force.store(),
            touches: touches.store(),
            asleep: body.asleep,
            aside: body.aside,
        }
    }

    pub fn load(self, shape: SoftShape, past: Option<Past>) -> Result<Body, Fault> {
        check_length("positions", self.positions.len(), shape.points())?;
        check_length("velocities", self.velocities.len(), shape.points())?;
        check_length("segments", self.links.len(), shape.0.layout.frames.len())?;
        let (properties, skin) = (Properties::restore(self.properties), Option::<Skin>::restore(self.skin));
        let desc = SoftDesc { properties, skin, name: self.name.map(Into::into), ..SoftDesc::new(shape) };
        desc.check()?;
        let mut body = Body::new(&desc);
        check_length("bones", self.bones.len(), body.bones.len())?;
        check_length("bones", self.next_bones.len(), body.bones.len())?;
        body.harness = desc.skin.map(|skin| Arc::new(Harness::of(body.form(), skin)));
        (body.positions, body.velocities) = (Stored::restore(self.positions), Stored::restore(self.velocities));
        (body.links, body.pins) = (Stored::restore(self.links), Stored::restore(self.pins));
        (body.bones, body.next_bones) = (Stored::restore(self.bones), Stored::restore(self.next_bones));
        (body.force, body.touches, body.asleep) = (self.force.into(), Stored::restore(self.touches), self.asleep);
        body.aside = self.aside;
        match past {
            Some(Past { still, vigil, turns, leans, ballast }) => {
                check_length("tetrahedra", turns.len(), body.turns.len())?;
                check_length("points", leans.len(), body.leans.len())?;
                check_length("points", ballast.len(), body.ballast.len())?;
                body.ballast = ballast;
                (body.still, body.vigil, body.turns, body.leans) =
                    (still, Vigil::restore(vigil), Stored::restore(turns), leans);
            }
            None => body.align_turns(),
        }
        body.check_loaded()?;
        body.tethers = None;
        body.measure();
        Ok(body)
    }
}

impl Body {
    /// Refuses what no step could have left.
    fn check_loaded(&self) -> Result<(), Fault> {
        let mut places = self.positions.iter().chain(self.pins.iter().map(|pin| &pin.target));
        places.try_for_each(|place| check::vector("position", place, 2.0 * MAX_COORDINATE))?;
        self.velocities.iter().try_for_each(|it| check::vector("velocity", &it.widen(), 2.0 * MAX_SPEED))?;
        self.leans
            .as_flattened()
            .iter()
            .try_for_each(|&part| check::between("lean", part.abs().into(), 0.0, MOST_GRIP.into()))?;
        self.ballast.iter().try_for_each(|&mass| check::between("ballast", mass.into(), 0.0, MOST_BALLAST.into()))?;
        self.turns.iter().chain(self.links.iter().map(|link| &link.turn)).try_for_each(check_turn)?;
        for link in &self.links {
            check::vector("spin", &link.spin.widen(), 1e7).and(check::between(
                "tension",
                link.tension.into(),
                -1e19,
                1e19,
            ))?;
        }
        self.pins.iter().try_for_each(|pin| check_index("point", pin.point, self.positions.len()).map(drop))?;
        check_bones(&self.bones).and(check_bones(&self.next_bones))?;
        check::vector("force", &self.force, MAX_STRENGTH)?;
        self.vigil
            .places
            .iter()
            .chain([&self.vigil.gravity])
            .try_for_each(|it| check::vector("vigil", it, f64::MAX))?;
        check::between("time at rest", self.still.into(), 0.0, f64::MAX)?;
        let is_in_order = self.pins.is_sorted_by(|a, b| a.point < b.point) && self.touches.is_sorted_by(|a, b| a < b);
        if is_in_order { Ok(()) } else { Err("a soft body's pins or touches are out of order".into()) }
    }

    /// Turns each tetrahedron as its first face is, which is near enough for the solver's own search.
    fn align_turns(&mut self) {
        let shape = self.shape.0.clone();
        let frame = |[a, b, c, _]: [Vector; 4]| {
            let (x, z) = ((b - a).try_normalize(1e-12)?, (b - a).cross(&(c - a)).try_normalize(1e-24)?);
            Some(heft3d_math::Rotation::from_basis_unchecked(&[x, z.cross(&x), z]))
        };
        for (turn, &corners) in self.turns.iter_mut().zip(shape.tetrahedra()) {
            let points = shape.0.mesh.points(corners);
            let frames = frame(points.map(|point| self.positions[point as usize])).zip(frame(shape.0.mesh.at(points)));
            *turn = frames.map_or(Quat::IDENTITY, |(now, rest)| Quat::narrow(&(now * rest.inverse())).normalised());
        }
    }
}
