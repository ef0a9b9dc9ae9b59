//! A world as things to draw.

use super::fluid::{self, Fluid};
use super::particles;
use heft3d::geometry::ShapeView;
use heft3d::math::rotation_between;
use heft3d::soft::{Kind, SoftRef};
use heft3d::thermal::Target;
use heft3d::vehicle::WheelRef;
use heft3d::{Pose, Shape, Vector, World};
use heft3d_view::internal::Figures;
use heft3d_view::internal::figure::{self, moves, path, shapes};
use heft3d_view::internal::palette::{self, Colour};
use std::collections::BTreeMap;
use std::sync::Arc;

/// A joint's line is drawn in pieces of about this many radii, since the rasteriser visits the box round each.
const PIECE: f64 = 40.0;
const MOST_PIECES: f64 = 64.0;
/// The steps in a whole turn of a curved shape. Its outline is then within 0.12% of its radius.
const DETAIL: u32 = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Scenery,
    Mover,
    Joint,
    /// A particle, which has no markings.
    Speck,
}

impl Role {
    /// Whether it is what the picture is of.
    pub fn is_action(self) -> bool {
        matches!(self, Self::Mover | Self::Speck)
    }
}

pub struct Solid {
    pub shape: Shape,
    pub pose: Pose,
    /// In its own frame, anticlockwise from outside. A plane, a sphere and a capsule are drawn without any.
    pub triangles: Arc<Vec<[Vector; 3]>>,
    /// The distance from its origin to its farthest point.
    pub reach: f64,
    pub colour: Colour,
    pub role: Role,
    pub fluid: Option<Fluid>,
    /// The middle of the liquid that it holds. Its upright walls are cut away where they would hide that.
    pub holds: Option<Vector>,
    /// What its heat is known by.
    pub target: Option<Target>,
}

impl Solid {
    pub fn new(shape: Shape, pose: Pose, colour: Colour, role: Role) -> Self {
        Self {
            reach: shape.reach(&Vector::zeros()),
            triangles: Arc::default(),
            shape,
            pose,
            colour,
            role,
            fluid: None,
            holds: None,
            target: None,
        }
    }

    /// The half height and radius of a capsule, or of a sphere.
    pub fn round(&self) -> Option<[f64; 2]> {
        match self.shape.view() {
            ShapeView::Sphere { radius } => Some([0.0, radius]),
            ShapeView::Capsule { height, radius } => Some([0.5 * height - radius, radius]),
            _ => None,
        }
    }

    /// Gives it its triangles. Equal shapes share them, through `known`.
    fn tessellated(mut self, known: &mut BTreeMap<u64, Arc<Vec<[Vector; 3]>>>) -> Self {
        if self.round().is_none() {
            let triangles = known.entry(self.shape.content_hash()).or_insert_with(|| {
                let mut triangles = Vec::new();
                self.shape.triangles(DETAIL, |triangle| triangles.push(triangle));
                Arc::new(triangles)
            });
            self.triangles = Arc::clone(triangles);
        }
        self
    }
}

/// Every collider, part of a compound, wheel, soft body, liquid and particle. Bodies that are jointed into one figure share a hue.
pub fn colliders(world: &World) -> impl Iterator<Item = Solid> {
    let (figures, mut known) = (Figures::of(world), BTreeMap::new());
    let solids = world.bodies().filter(|body| body.is_enabled()).flat_map(move |body| {
        let colour = palette::of_body(&body, figures.leader(body.id()));
        let role = if moves(&body) { Role::Mover } else { Role::Scenery };
        let keys = body.colliders().filter(|it| !it.desc().sensor).map(|it| Some(it.id().into())).chain([None]);
        shapes(&body).zip(keys).flat_map(move |(whole, key)| {
            let target = move |part| key.map(|key| Target::Part(key, part));
            (0..).zip(parts(whole)).map(move |(part, (shape, pose))| Solid {
                target: target(part),
                ..Solid::new(shape, pose, colour, role)
            })
        })
    });
    let wheels =
        world.vehicles().filter(|it| it.chassis().is_enabled()).flat_map(|vehicle| vehicle.wheels()).flat_map(wheel);
    let solids = solids.map(|solid| Solid { holds: figure::liquid_in(&solid.shape, &solid.pose, world), ..solid });
    let solids = solids.chain(wheels).chain(world.softs().flat_map(soft));
    let specks = world.all_particles().flat_map(particles::solids);
    solids.map(move |solid| solid.tessellated(&mut known)).chain(fluid::liquids(world)).chain(specks)
}

/// A capsule for each of a rope's segments, or else one mesh.
fn soft(soft: SoftRef<'_>) -> Vec<Solid> {
    let target = Some(Target::Soft(soft.id().into()));
    let solid =
        |shape: Shape, pose: Pose| Solid { target, ..Solid::new(shape, pose, palette::of_soft(&soft), Role::Mover) };
    if soft.shape().kind() == Kind::Rope {
        let radius = soft.properties().radius;
        return soft.segments().map(|it| solid(Shape::capsule(it.length + 2.0 * radius, radius), it.pose)).collect();
    }
    let centre = soft.centre_of_mass();
    let vertices: Vec<Vector> = soft.positions().map(|position| position - centre).collect();
    Shape::mesh(&vertices, soft.shape().triangles()).into_iter().map(|mesh| solid(mesh, centre.into())).collect()
}

fn wheel(wheel: WheelRef<'_>) -> [Solid; 2] {
    let (pose, parts) = figure::wheel(wheel);
    parts.map(|(shape, colour)| Solid::new(shape, pose, colour, Role::Mover))
}

fn parts((shape, pose): (Shape, Pose)) -> Vec<(Shape, Pose)> {
    match shape.view() {
        ShapeView::Compound(whole) => whole.parts().iter().map(|part| (part.shape.clone(), pose * part.pose)).collect(),
        _ => vec![(shape, pose)],
    }
}

/// Lines of this radius from body to anchor to anchor to body. The bodies hide all but what spans a gap.
pub fn joints(world: &World, radius: f64) -> impl Iterator<Item = Solid> {
    let paths = world.joints().map(|joint| path(world, &joint));
    paths.flat_map(move |path| (1..path.len()).flat_map(move |leg| line(path[leg - 1], path[leg], radius)))
}

fn line(from: Vector, to: Vector, radius: f64) -> impl Iterator<Item = Solid> {
    let length = (to - from).norm();
    let pieces = if length > radius { (length / (PIECE * radius)).ceil().min(MOST_PIECES) } else { 0.0 };
    (0..pieces as u32).map(move |piece| {
        let middle = from.lerp(&to, (f64::from(piece) + 0.5) / pieces);
        let pose = heft3d::math::pose(middle, rotation_between(Vector::y(), to - from));
        Solid::new(
            Shape::capsule(length / pieces + 2.0 * radius, radius),
            pose,
            palette::linear(palette::JOINT),
            Role::Joint,
        )
    })
}
