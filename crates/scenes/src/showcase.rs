//! Every subsystem in one place, each acting on another.

use crate::garage::Model;
use crate::stage::{all_named, centred, lattice, scripted_characters, scripted_vehicles};
use crate::{Scene, Size};
use heft3d::catalogue::PINE;
use heft3d::coupling::{Air, Gusts, Liquid, Wind};
use heft3d::geometry::HeightField;
use heft3d::liquid::Emitter;
use heft3d::math::lanes::Real;
use heft3d::math::portable::exp;
use heft3d::math::{rotation_about, rotation_between};
use heft3d::soft::{Cord, Fabric};
use heft3d::thermal::HeatSettings;
use heft3d::vehicle::Controls;
use heft3d::voxel::{Cell, Cells};
use heft3d::water::{Edge, Shallow, Side};
use heft3d::{
    AttachmentDesc, Blast, BodyDesc, CharacterDesc, ColliderDesc, Error, JointDesc, LiquidDesc, ParticlesDesc,
    RagdollDesc, Shape, SoftDesc, SoftShape, Vector, VoxelsDesc, WaterDesc, World, particles,
};
use std::f64::consts::{FRAC_PI_2, TAU};

pub const SHOWCASE: Scene = Scene {
    name: "showcase",
    about: "A car knocks a burning crate into a river, a blast fells a wall and a figure, a walker crosses a rope bridge, and a spout turns a wheel",
    steps: [600, 50],
    build: |size| showcase(size, Vector::zeros()),
    step: direct,
};

/// The river runs along x, and so does the wind. These are places along it, in metres.
pub const FORD: f64 = -6.0;
const WEIR: f64 = -1.25;
const BRIDGE: f64 = 9.5;
/// The car and the walker stop this far past its middle.
const FAR_BANK: f64 = 4.5;

/// From 0 to 1 as its argument goes so, with no corner at either end.
fn ease(share: f64) -> f64 {
    let share = share.within(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

fn fall(x: f64) -> f64 {
    -0.012 * (x + 12.0)
}

/// Level ground, with a channel that is shallower and wider at the ford, and drops at the weir.
fn ground(x: f64, z: f64) -> f64 {
    let ford = exp(-(x - FORD) * (x - FORD) / 6.25);
    let bed = -0.7 + 0.2 * ford + fall(x) - 0.8 * ease((x - WEIR) / 0.5 + 0.5);
    bed * (1.0 - ease((z.abs() - 1.0 - 0.4 * ford) / (1.6 + 1.6 * ford)))
}

/// The scene, with its middle at `origin`.
pub fn showcase(size: Size, origin: Vector) -> Result<World, Error> {
    let mut site = Site { world: World::default(), origin, size };
    site.world.set_air(Air::default().wind(Wind::steady([4.0, 0.0, 0.0]).gusts(Gusts::new(1.2, 4.0, 2.0))))?;
    site.world.set_heat_settings(HeatSettings::default().speed(4.0))?;
    site.river()?;
    site.ford()?;
    site.flag()?;
    site.wall()?;
    site.bridge()?;
    site.wheel()?;
    Ok(site.world)
}

struct Site {
    world: World,
    origin: Vector,
    size: Size,
}

impl Site {
    fn at(&self, place: impl Into<Vector>) -> Vector {
        self.origin + place.into()
    }

    fn river(&mut self) -> Result<(), Error> {
        let (fine, spacing) = self.size.pick((4, 0.25), (1, 1.0));
        let samples = [24 * fine + 1, 18 * fine + 1];
        let height =
            |[x, _, z]: [u32; 3]| ground(centred(x, samples[0], spacing), centred(z, samples[1], spacing)) as f32;
        let heights: Vec<_> = lattice([samples[0], 1, samples[1]]).map(height).collect();
        let land = Shape::height_field(HeightField::new(samples, [spacing; 2], &heights)?);
        self.world.add_body(BodyDesc::fixed().named("land").at(self.origin).collider(land))?;

        let depth = |x: f64, z: f64| (fall(x) - (if x < WEIR { 0.28 } else { 1.1 }) - ground(x, z)).greater(0.0);
        let river = Shallow::new([24 * fine, 10 * fine], spacing).bed(ground).depths(depth).flows(|_, _| [1.2, 0.0]);
        let river = river.edge(Side::LowX, Edge::Inflow(1.5)).edge(Side::HighX, Edge::Open);
        self.world.add_water(WaterDesc::new(river).at(self.origin)).map(drop)
    }

    /// The car, the crate that its corner will catch, and another that is left to burn.
    fn ford(&mut self) -> Result<(), Error> {
        let start = self.at([FORD, 0.0, self.size.pick(-7.0, -2.0)]);
        Model::car(0.8).chassis(|it| it.named("car")).moved(start.into()).add_to(&mut self.world)?;
        for (name, [x, z]) in [("crate", [FORD + 0.75, self.size.pick(-4.5, 0.4)]), ("beacon", [-2.0, -5.0])] {
            let boards = ColliderDesc::new(Shape::cube(0.7)).material(&PINE).density(90.0);
            let body =
                self.world.add_body(BodyDesc::dynamic().named(name).at(self.at([x, 0.36, z])).collider(boards))?;
            self.world.heat_mut(body)?.ignite()?;
        }
        Ok(())
    }

    fn flag(&mut self) -> Result<(), Error> {
        self.world.add_body(
            BodyDesc::fixed().named("pole").at(self.at([1.0, 2.0, -6.0])).collider(Shape::capsule(4.06, 0.03)),
        )?;
        // It starts across the wind.
        let turn = rotation_about(Vector::y(), -FRAC_PI_2) * rotation_about(Vector::x(), FRAC_PI_2);
        let sheet = SoftDesc::new(SoftShape::sheet([1.6, 1.0], self.size.pick([16, 10], [4, 3]))?).named("flag");
        let flag = sheet.at(self.at([1.0, 3.4, -5.15])).rotated(turn).made_of(Fabric::default().density(0.11));
        self.world.add_soft(flag.pin_where(|at| at.x < -0.79).tethers(1.0)).map(drop)
    }

    /// The charge's user data is the step at which it goes off. The figure stands stiff until then.
    fn wall(&mut self) -> Result<(), Error> {
        let mut cells = Cells::default();
        cells.fill([-6, 0, -1], [5, 14, 0], Cell::SOLID)?;
        self.world.add_voxels(VoxelsDesc::new(0.2, cells).at(self.at([6.0, 0.0, -7.0])).density(2e3).named("wall"))?;
        let charge = BodyDesc::fixed().named("charge").at(self.at([6.0, 0.3, -6.5])).user_data(self.size.pick(200, 20));
        self.world.add_body(charge.collider(Shape::cylinder(0.6, 0.2)))?;
        let figure = self.world.add_ragdoll(RagdollDesc::human(1.8, 75.0).at(self.at([5.2, 0.0, -5.8])))?;
        let stance = self.world.ragdoll(figure)?.poses();
        self.world.ragdoll_mut(figure)?.move_to(&stance)?;
        self.world.add_particles(ParticlesDesc::debris().named("rubble"))?;
        self.world.add_particles(ParticlesDesc::sparks().named("sparks")).map(drop)
    }

    /// Each plank lies on a segment of each rope, and is tied to both its ends.
    fn bridge(&mut self) -> Result<(), Error> {
        const HALF_SPAN: f64 = 2.8;
        let (last, origin) = (2 * self.size.pick(13, 5) + 1, self.origin);
        let stride = 2.0 * HALF_SPAN / f64::from(last);
        let knot = |vertex: u32, aside: f64| {
            let z = centred(vertex, last + 1, stride);
            origin + Vector::new(BRIDGE + aside, 0.02 - 0.015 * (HALF_SPAN * HALF_SPAN - z * z), z)
        };
        let mut ropes = Vec::new();
        for aside in [-0.5, 0.5] {
            let shape = SoftShape::rope(&(0..=last).map(|vertex| knot(vertex, aside) - origin).collect::<Vec<_>>())?;
            let rope = SoftDesc::new(shape).named("rope").at(origin).made_of(Cord::default().density(0.4)).radius(0.02);
            ropes.push(self.world.add_soft(rope.pin([0, last]))?);
        }
        for first in (1..last - 1).step_by(2) {
            let (from, to) = (knot(first, 0.0), knot(first + 1, 0.0));
            let plank = BodyDesc::dynamic().named("plank").at(from.lerp(&to, 0.5) + Vector::y() * 0.04).mass(4.0);
            let plank = plank.rotated(rotation_between(Vector::z(), to - from)).collider(Shape::cuboid([
                1.2,
                0.04,
                1.65 * stride,
            ]));
            let plank = self.world.add_body(plank)?;
            for (&rope, vertex) in ropes.iter().flat_map(|rope| [(rope, first), (rope, first + 1)]) {
                self.world.add_attachment(AttachmentDesc::to_body(rope, vertex, plank))?;
            }
        }
        let walker = CharacterDesc::default().named("walker").at(self.at([BRIDGE, 0.0, self.size.pick(5.5, 3.0)]));
        self.world.add_character(walker).map(drop)
    }

    /// It is clear of the river, so only the spout can turn it.
    fn wheel(&mut self) -> Result<(), Error> {
        let (hub, across) = (self.at([3.5, 0.2, 1.2]), rotation_about(Vector::x(), FRAC_PI_2));
        let spout = Vector::new(0.15, 1.3, 0.0);
        let beam = |size: [f64; 3], at: [f64; 3]| ColliderDesc::new(Shape::cuboid(size)).at(at);
        let frame = [
            beam([0.16, 2.2, 0.16], [0.0, 0.4, 1.3]),
            beam([0.1, 0.1, 0.9], [0.0, 0.0, 0.85]),
            beam([0.3, 0.16, 1.5], [0.05, 1.48, 0.6]),
        ];
        let frame = self
            .world
            .add_body(frame.into_iter().fold(BodyDesc::fixed().named("spout").at(hub), BodyDesc::collider))?;
        let axle = ColliderDesc::new(Shape::cylinder(0.8, 0.08)).rotated(across).density(400.0);
        let wheel = (0..8).fold(BodyDesc::dynamic().named("wheel").at(hub).collider(axle), |wheel, paddle| {
            let turn = rotation_about(Vector::z(), TAU * f64::from(paddle) / 8.0);
            wheel.collider(beam([0.7, 0.03, 0.6], (turn * Vector::x() * 0.43).into()).rotated(turn).density(400.0))
        });
        let wheel = self.world.add_body(wheel)?;
        self.world.add_joint(JointDesc::hinge(frame, wheel, hub, Vector::z()).friction(20.0))?;
        let liquid = LiquidDesc::new(Liquid::default(), self.size.pick(0.04, 0.1)).named("water");
        self.world.add_liquid(liquid.emitter(Emitter::new(hub + spout, [0.9, -0.6, 0.0], 0.02))).map(drop)
    }
}

fn direct(world: &mut World) -> Result<(), Error> {
    let middle =
        all_named(world, "land").first().map_or(Ok(0.0), |&land| world.body(land).map(|it| it.position().z))?;
    let cars: Vec<_> =
        scripted_vehicles(world).map(|it| (it.id(), it.chassis().position().z - middle, it.speed())).collect();
    for (car, z, speed) in cars {
        let onward = Controls::default().throttle((3.5 - speed).within(0.0, 1.0));
        world.vehicle_mut(car)?.set_controls(if z < FAR_BANK { onward } else { Controls::default().brake(1.0) })?;
    }
    let walkers: Vec<_> = scripted_characters(world).map(|it| (it.id(), it.position().z - middle)).collect();
    for (walker, z) in walkers {
        world.character_mut(walker)?.walk([0.0, 0.0, if z > -FAR_BANK { -1.3 } else { 0.0 }])?;
    }
    for charge in all_named(world, "charge") {
        if world.body(charge)?.user_data() == world.steps() {
            let centre = world.body(charge)?.position() + Vector::y() * 0.3;
            world.remove_body(charge)?;
            detonate(world, centre)?;
        }
    }
    world.step();
    Ok(())
}

fn detonate(world: &mut World, centre: Vector) -> Result<(), Error> {
    for figure in world.ragdolls().map(|it| it.id()).collect::<Vec<_>>() {
        world.ragdoll_mut(figure)?.go_limp()?;
    }
    world.explode(Blast::new(centre, 1.5e4, 2.5).falloff(1.5).carve(1.45).max_speed(8.0))?;
    let cloud = particles::Emitter::new(centre).extent([1.0; 3]).velocity([0.0, 3.0, 0.0]);
    let bursts = [
        (cloud.scatter(3.0).radius(0.04, 0.1).lifetime(20.0, 30.0), 150),
        (cloud.scatter(9.0).radius(0.02, 0.03).lifetime(0.4, 1.2), 600),
    ];
    for (set, (emitter, count)) in world.all_particles().map(|it| it.id()).collect::<Vec<_>>().into_iter().zip(bursts) {
        world.particles_mut(set)?.burst(emitter, count)?;
    }
    Ok(())
}
