//! The state of one soft body.

use crate::error::check_index;
use crate::limits::MAX_SPEED;
use crate::shape::{Form, bounds_of};
use crate::skin::Harness;
use crate::tether::Tethers;
use crate::vigil::Vigil;
use crate::{Error, Kind, Properties, SoftDesc, SoftShape, Touch};
use heft3d_math::lanes::{Quat, Real, Vec3};
use heft3d_math::{Pose, Vector, unit};
use heft3d_state::{Plain, Record, State};
use std::sync::Arc;

/// A point that is held.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Pin {
    pub point: u32,
    /// Where it is to be at the end of the next step.
    pub target: Vector,
}

/// A rope's segment.
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Link {
    /// It takes y along the segment.
    pub turn: Quat,
    pub spin: Vec3,
    /// In newtons.
    pub tension: f32,
}

/// A shape with a default, for a slot that holds no body.
#[derive(Clone, Debug, Record)]
pub struct Held(#[asset] pub SoftShape);

impl Default for Held {
    fn default() -> Self {
        static NONE: std::sync::LazyLock<Arc<Form>> = std::sync::LazyLock::new(Arc::default);
        Self(SoftShape(Arc::clone(&NONE)))
    }
}

#[derive(Debug, Default, State)]
#[model]
pub struct Body {
    #[asset]
    pub shape: Held,
    pub properties: Properties,
    pub name: Option<Arc<str>>,
    pub positions: Vec<Vector>,
    pub velocities: Vec<Vec3>,
    pub links: Vec<Link>,
    /// In rising order of point.
    pub pins: Vec<Pin>,
    #[asset]
    pub harness: Option<Arc<Harness>>,
    pub bones: Vec<Pose>,
    /// Where they are to be at the end of the next step.
    pub next_bones: Vec<Pose>,
    /// For the next step.
    pub force: Vector,
    /// Rising.
    pub touches: Vec<Touch>,
    pub asleep: bool,
    /// Whether its numbers went wrong, so that it takes no part in steps.
    pub aside: bool,
    /// For how many seconds it has been still.
    #[history]
    pub still: f32,
    /// While it sleeps, what was round it as it fell asleep.
    #[history]
    pub vigil: Vigil,
    /// How each tetrahedron is turned.
    #[history]
    pub turns: Vec<Quat>,
    /// For each point of a rope, how what it lies on resists it.
    #[history]
    pub leans: Vec<[f32; 8]>,
    /// For each point of a rope, the mass that it has been lent.
    #[history]
    pub ballast: Vec<f32>,
    /// None if they have to be worked out again.
    #[derived]
    pub tethers: Option<Arc<Tethers>>,
    #[derived]
    pub extent: Extent,
}

/// The box round a body's points, and their greatest speed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub bounds: [Vector; 2],
    pub speed: f32,
}

impl Plain for Extent {}

impl Body {
    pub fn new(desc: &SoftDesc) -> Self {
        let (form, pose) = (&*desc.shape.0, unit(desc.pose));
        let (points, turn) = (form.mesh.rest.len(), Quat::narrow(&pose.rotation));
        let bones: Vec<Pose> = desc.skin.iter().flat_map(|skin| &skin.bones).map(|&bone| unit(bone)).collect();
        let link = |frame| Link { turn: Quat::narrow(&(pose.rotation * frame)), ..Link::default() };
        let mut body = Self {
            shape: Held(desc.shape.clone()),
            properties: desc.properties,
            name: desc.name.as_deref().map(Arc::from),
            positions: form.mesh.rest.iter().map(|rest| pose.rotation * rest + pose.translation.vector).collect(),
            velocities: vec![Vec3::narrow(&desc.velocity); points],
            links: form.layout.frames.iter().map(link).collect(),
            harness: desc.skin.as_ref().map(|skin| Arc::new(Harness::at(form, &pose, skin))),
            next_bones: bones.clone(),
            bones,
            turns: vec![turn; form.mesh.tetrahedra.len()],
            leans: vec![[0.0; 8]; if form.mesh.kind == Kind::Rope { points } else { 0 }],
            ballast: vec![0.0; if form.mesh.kind == Kind::Rope { points } else { 0 }],
            ..Self::default()
        };
        let points = desc.pins.iter().map(|&vertex| form.mesh.point_of[vertex as usize]);
        body.pins = points.map(|point| Pin { point, target: body.positions[point as usize] }).collect();
        body.pins.sort_by_key(|pin| pin.point);
        body.pins.dedup_by_key(|pin| pin.point);
        body.measure();
        body.tether();
        body
    }

    pub fn form(&self) -> &Form {
        &self.shape.0.0
    }

    pub fn point(&self, vertex: u32) -> Result<u32, Error> {
        let points = &self.form().mesh.point_of;
        Ok(points[check_index("vertex", vertex, points.len())?])
    }

    pub fn mass(&self) -> f64 {
        self.form().layout.shares.iter().map(|&share| f64::from(share)).sum::<f64>() * self.properties.stuff.density()
    }

    pub fn mass_of(&self, point: usize) -> f64 {
        f64::from(self.form().layout.shares[point]) * self.properties.stuff.density()
    }

    pub fn feels_air(&self) -> bool {
        self.form().mesh.kind != Kind::Volume
            && self.properties.drag_coefficient + self.properties.lift_coefficient > 0.0
    }

    /// The segment that starts at a rope's point, or the last of its strand: its first point, and its number.
    pub fn segment_at(&self, point: u32) -> (usize, usize) {
        let ends = &self.form().mesh.strand_ends;
        let strand = ends.partition_point(|&end| end <= point);
        let first = point.min(ends[strand] - 2) as usize;
        (first, first - strand)
    }

    pub fn find_pin(&self, point: u32) -> Result<usize, usize> {
        self.pins.binary_search_by_key(&point, |pin| pin.point)
    }

    /// Each point that is held, with where it is to go. One that the user and the skeleton both hold comes twice, and the
    /// user's place is the later.
    pub fn held(&self) -> impl Iterator<Item = Pin> {
        let carried = self.harness.iter().flat_map(|harness| {
            harness.each().filter(|(skinned, ..)| skinned.leash == 0.0).map(|(skinned, point, _)| Pin {
                point,
                target: harness.place(skinned, &self.next_bones, &self.form().mesh.rest[point as usize]),
            })
        });
        carried.chain(self.pins.iter().copied())
    }

    /// Makes the tethers, if it needs them and lacks them.
    pub fn tether(&mut self) {
        if self.properties.tethers.is_some() && self.tethers.is_none() {
            self.tethers = Some(Arc::new(Tethers::of(self.form(), self.held().map(|pin| pin.point).collect())));
        }
    }

    pub fn measure(&mut self) {
        let fastest = self.velocities.iter().map(|velocity| velocity.length_squared()).fold(0.0, Real::greater);
        self.extent = Extent { bounds: bounds_of(self.positions.iter().copied()), speed: fastest.sqrt() };
    }

    pub fn kick(&mut self, point: usize, change: &Vector) {
        let velocity = self.velocities[point].widen() + change;
        self.velocities[point] = Vec3::narrow(&velocity.map(|part| part.within(-MAX_SPEED, MAX_SPEED)));
        self.extent.speed = self.extent.speed.greater(self.velocities[point].length());
    }

    /// Moves and turns its points as one, with their velocities. Pins and bones stay.
    pub fn carry(&mut self, by: &Pose) {
        let turn = Quat::narrow(&by.rotation);
        self.positions.iter_mut().for_each(|at| *at = by.rotation * *at + by.translation.vector);
        if turn != Quat::IDENTITY {
            self.velocities.iter_mut().for_each(|vector| *vector = turn.rotate(*vector));
            self.turns.iter_mut().for_each(|own| *own = (turn * *own).normalised());
            for link in &mut self.links {
                (link.turn, link.spin) = ((turn * link.turn).normalised(), turn.rotate(link.spin));
            }
        }
        self.measure();
    }

    /// Carries it with its pins and bones.
    pub fn transform(&mut self, by: &Pose) {
        self.carry(by);
        self.pins.iter_mut().for_each(|pin| pin.target = by.rotation * pin.target + by.translation.vector);
        self.bones.iter_mut().chain(&mut self.next_bones).for_each(|bone| *bone = unit(by * *bone));
    }

    /// Moves it by a share of what its first bone is about to do, so that it does not feel that.
    pub fn follow_carrier(&mut self, share: f64) {
        let Some((&from, &to)) = self.bones.first().zip(self.next_bones.first()) else { return };
        if share > 0.0 && from != to {
            let turn = heft3d_math::spin_of(&(to.rotation * from.rotation.inverse()));
            let rotation = heft3d_math::rotation_by(&(turn * share));
            let (from, to) = (from.translation.vector, to.translation.vector);
            let by = heft3d_math::pose(from.lerp(&to, share) - rotation * from, rotation);
            self.carry(&by);
            self.bones.iter_mut().for_each(|bone| *bone = unit(by * *bone));
        }
    }

    /// Turns each of a rope's segments the shortest way to lie between its points.
    pub fn align_links(&mut self) {
        let shape = self.shape.0.clone();
        for (link, from) in self.links.iter_mut().zip(shape.0.mesh.segment_starts()) {
            let along = self.positions[from as usize + 1] - self.positions[from as usize];
            if along.norm() > 1e-9 {
                let turn = link.turn.widen();
                link.turn =
                    Quat::narrow(&(heft3d_math::rotation_between(turn * Vector::y(), along) * turn)).normalised();
            }
        }
    }
}

/// The unit normal at each point, weighted by area, or zero where there is none.
pub fn normals(triangles: &[[u32; 3]], positions: &[Vector]) -> Vec<Vector> {
    let mut normals = vec![Vector::zeros(); positions.len()];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| positions[corner as usize]);
        corners.iter().for_each(|&corner| normals[corner as usize] += (b - a).cross(&(c - a)));
    }
    normals.iter_mut().for_each(|normal| *normal *= normal.norm().inverse_or_zero());
    normals
}
