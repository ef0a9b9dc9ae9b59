//! Bodies, wheels, the rods of joints, soft bodies and particles.

use super::models::{Look, Marking};
use super::{Sketch, SketchOptions, Tint, row};
use crate::figure::{self, moves};
use crate::palette::{self, Colour};
use crate::specks;
use crate::surface::SurfaceMesh;
use crate::ties::Figures;
use heft3d::geometry::ShapeView;
use heft3d::math::{Random, pose, rotation_between};
use heft3d::particles::Kind;
use heft3d::rigid::BodyRef;
use heft3d::state::{Digest, Hasher};
use heft3d::thermal::Target;
use heft3d::{BodyKind, Error, Pose, Shape, Vector, World};

/// Scenery that reaches farther than this share of the sketch is ground.
const GROUND_SHARE: f64 = 0.05;
/// A world with more joints has no rods: they would cost more than all the rest.
const MOST_RODS: usize = 3000;
/// Of a set with more particles, only a sample of about this many is drawn: as solids, and as specks.
const MOST_PARTICLES: [usize; 2] = [40_000, 150_000];
const AWAKE: u32 = 0xf2803d;
const ASLEEP: u32 = 0x5a78b8;
const COLD: u32 = 0x232c52;
const CHOSEN: u32 = 0xfff27a;

impl Look {
    fn plain(pose: &Pose, colour: Colour, options: &SketchOptions) -> Self {
        Self {
            position: options.place(pose.translation.vector),
            rotation: pose.rotation,
            colour,
            marking: Marking::None,
            spots: [0.0; 2],
            is_clear: false,
            is_coarse: false,
        }
    }
}

impl Sketch {
    pub(super) fn draw_bodies(&mut self, world: &World, options: &SketchOptions) -> Result<(), Error> {
        let mut ties = Hasher::default();
        world.joints().for_each(|joint| joint.bodies().feed(&mut ties));
        let mark = [world.rigid().counts().bodies as u64, ties.finish()];
        if self.figures.1 != mark {
            self.figures = (Figures::of(world), mark);
        }
        let carriers: Vec<u64> = world.waters().filter_map(|water| water.vessel()?.body).collect();
        for body in world.bodies().filter(BodyRef::is_enabled) {
            let (frame, colour) = (body.pose_at(options.fraction)?, self.colour_of(&body, options));
            if body.colliders().next().is_none() {
                for (bead, pose) in figure::shapes(&body) {
                    self.models.add(&bead, options.reach, &Look::plain(&pose, colour, options));
                }
            }
            for collider in body.colliders() {
                let (whole, pose) = (&collider.desc().shape, frame * collider.desc().pose);
                let is_clear = collider.desc().sensor
                    || options.clear.contains(&collider.id())
                    || carriers.contains(&body.id().into())
                    || figure::liquid_in(whole, &pose, world).is_some();
                let mut draw = |part: u32, shape: &Shape, pose: Pose| {
                    let spots = self.heat.of(Target::Part(collider.id().into(), part));
                    let marking = marking_of(shape, &body, options);
                    let look = Look { marking, spots, is_clear, ..Look::plain(&pose, colour, options) };
                    self.models.add(shape, options.reach, &look);
                };
                match whole.view() {
                    ShapeView::Compound(whole) => {
                        (0..).zip(whole.parts()).for_each(|(index, part)| draw(index, &part.shape, pose * part.pose));
                    }
                    _ => draw(0, whole, pose),
                }
            }
        }
        Ok(())
    }

    fn colour_of(&self, body: &BodyRef<'_>, options: &SketchOptions) -> Colour {
        let natural = palette::of_waking_body(body, self.figures.0.leader(body.id()));
        match (options.tint, body.island()) {
            _ if options.chosen == Some(body.id()) => palette::linear(CHOSEN),
            (Tint::Islands, Some(island)) => {
                let mut lot = Random::new(island.into());
                Colour::from_fn(|_, _| lot.between(0.2, 0.95).powi(2) as f32)
            }
            (tint, _) if body.kind() == BodyKind::Dynamic || tint == Tint::Temperature => {
                tinted(natural, body.is_asleep(), tint)
            }
            _ => natural,
        }
    }

    pub(super) fn draw_wheels(&mut self, world: &World, options: &SketchOptions) -> Result<(), Error> {
        for vehicle in world.vehicles().filter(|vehicle| vehicle.chassis().is_enabled()) {
            let lag = vehicle.chassis().pose_at(options.fraction)? * vehicle.chassis().pose().inverse();
            for (pose, parts) in vehicle.wheels().map(figure::wheel) {
                for (shape, colour) in parts {
                    self.models.add(&shape, options.reach, &Look::plain(&(lag * pose), colour, options));
                }
            }
        }
        Ok(())
    }

    pub(super) fn draw_rods(&mut self, world: &World, options: &SketchOptions) {
        let (radius, rod) = (options.rod_radius, Shape::cylinder(2.0, 1.0));
        if radius == 0.0 || world.rigid().counts().joints > MOST_RODS {
            return;
        }
        for joint in world.joints() {
            for leg in figure::path(world, &joint).windows(2).filter(|leg| (leg[1] - leg[0]).norm() > radius) {
                let pose = pose(leg[0].lerp(&leg[1], 0.5), rotation_between(Vector::y(), leg[1] - leg[0]));
                let look = Look { is_coarse: true, ..Look::plain(&pose, palette::linear(palette::JOINT), options) };
                self.models.add_scaled(&rod, Vector::new(radius, 0.5 * (leg[1] - leg[0]).norm(), radius), &look);
            }
        }
    }

    pub(super) fn draw_softs(&mut self, world: &World, options: &SketchOptions) {
        self.skin.clear();
        for soft in world.softs() {
            let SurfaceMesh { positions, normals, triangles } = SurfaceMesh::of_soft_from(&soft, options.origin);
            let colour = tinted(palette::of_waking_soft(&soft), soft.is_asleep(), options.tint).into();
            let [first, count] = self.heat.of(Target::Soft(soft.id().into()));
            let vertices = positions.into_iter().zip(normals);
            self.skin
                .add(vertices.map(|(position, normal)| [position, normal, colour, [first, count, 0.0]]), &triangles);
        }
    }

    pub(super) fn draw_particles(&mut self, world: &World, options: &SketchOptions) {
        let (ball, flyer) = (Shape::sphere(1.0), specks::flyer(1.0));
        for set in world.all_particles() {
            let (kind, glow) = (&set.properties().kind, f32::from(specks::are_sparks(set)));
            for (index, at, radius) in specks::sample(set, MOST_PARTICLES[usize::from(*kind == Kind::Loose)]) {
                let colour = specks::colour(set, index);
                let (shape, pose) = match kind {
                    Kind::Debris => (&ball, at.into()),
                    Kind::Flock(_) => (&flyer, specks::heading(set, index, at)),
                    _ => {
                        self.specks.push(row(&[&options.place(at), &[radius as f32], colour.as_slice(), &[glow]]));
                        continue;
                    }
                };
                let look = Look::plain(&pose, tinted(colour, set.is_asleep(), options.tint), options);
                self.models.add_scaled(shape, Vector::repeat(radius), &Look { is_coarse: true, ..look });
            }
        }
    }
}

fn tinted(natural: Colour, is_asleep: bool, tint: Tint) -> Colour {
    match tint {
        Tint::Sleep => palette::linear(if is_asleep { ASLEEP } else { AWAKE }),
        Tint::Temperature => palette::linear(COLD),
        Tint::Natural | Tint::Islands => natural,
    }
}

fn marking_of(shape: &Shape, body: &BodyRef<'_>, options: &SketchOptions) -> Marking {
    match shape.view() {
        _ if !moves(body) && shape.reach(&Vector::zeros()) > GROUND_SHARE * options.reach => Marking::Grid,
        ShapeView::Cuboid { .. } => Marking::Edges,
        ShapeView::Sphere { .. } | ShapeView::Cylinder { .. } if moves(body) => Marking::Band,
        _ => Marking::None,
    }
}
