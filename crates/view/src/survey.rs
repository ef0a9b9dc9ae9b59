//! Finds the action: what a picture has to show, and what it can leave out.

use crate::figure::{self, moves};
use crate::specks;
use crate::ties::Ties;
use heft3d::rigid::BodyRef;
use heft3d::water::WaterRef;
use heft3d::{Vector, World};
use std::f64::consts::PI;

/// The share of the bodies, nearest their middle, that are never strays.
const CORE: f64 = 0.8;
/// A stray is this many times farther out than the core reaches.
const STRAY: f64 = 3.0;
/// Of a few bodies, one may be this many of their radii away. The more there are, the less one counts.
const LONER: f64 = 80.0;
/// An animation follows bodies this many times as far as it would in a single frame.
const ROAMING: f64 = 2.0;
/// Scenery is in view if it is no farther off than this many times the action's radius.
const CONTEXT: f64 = 2.5;
/// Such scenery is shown whole if it is smaller than the action, or than this many typical bodies.
const PROP: f64 = 5.0;
/// The most balls that stand for a soft body.
const SOFT_SAMPLES: usize = 64;
/// The most cells along each side of a grid of water that stand for it.
const GRID_SAMPLES: u32 = 24;
/// The directions in which the outermost balls are kept.
const DIRECTIONS: u32 = 128;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub centre: Vector,
    pub radius: f64,
}

/// What to show.
pub struct Action {
    /// Its outermost parts. There is at least one.
    pub outline: Vec<Ball>,
    /// The radius of a typical body.
    pub grain: f64,
}

/// Where the action has been. Its size does not depend on the length of the run.
#[derive(Debug)]
pub struct Survey {
    /// The action at the start.
    home: Crowd,
    /// A body that is loose below this height has missed everything, and will fall for ever.
    abyss: f64,
    outline: Vec<Ball>,
}

/// Balls without their strays.
#[derive(Debug)]
struct Crowd {
    members: Vec<Ball>,
    /// Beyond this are the strays.
    range: Ball,
    grain: f64,
}

impl Survey {
    pub fn begin(world: &World) -> Self {
        let home = Crowd::of(movers(world, f64::MIN)).or_else(|| Crowd::of(scenery(world))).unwrap_or_else(Crowd::none);
        let start = Ball::around(&home.members);
        let bottoms = scenery_boxes(world).map(|[low, high]| if is_bounded(&[low, high]) { low.y } else { high.y });
        let abyss = bottoms.fold(start.centre.y - start.radius, f64::min) - CONTEXT * start.radius;
        Self { outline: outline(&with_context(home.members.clone(), home.grain, world)), home, abyss }
    }

    /// Adds a frame of an animation.
    pub fn include(&mut self, world: &World) {
        let Some(Crowd { mut members, .. }) = Crowd::of(movers(world, self.abyss)) else { return };
        members.retain(|ball| ball.gap_to(&self.home.range.centre) <= ROAMING * self.home.range.radius);
        members.append(&mut self.outline);
        self.outline = outline(&members);
    }

    /// The action of the start and of every frame included.
    pub fn whole_run(&self) -> Action {
        Action { outline: self.outline.clone(), grain: self.home.grain }
    }

    /// The action as it is now.
    pub fn moment(&self, world: &World) -> Action {
        let crowd = Crowd::of(movers(world, self.abyss))
            .or_else(|| Crowd::of(scenery(world)))
            .or_else(|| Crowd::of(movers(world, f64::MIN)));
        let Some(Crowd { members, grain, .. }) = crowd else { return self.whole_run() };
        Action { outline: outline(&with_context(members, grain, world)), grain }
    }
}

impl Crowd {
    fn of(mut members: Vec<Ball>) -> Option<Self> {
        let grain = quantile(members.iter().map(|ball| ball.radius), 0.5)?;
        let median = |axis: usize| quantile(members.iter().map(|ball| ball.centre[axis]), 0.5);
        let middle = Vector::new(median(0)?, median(1)?, median(2)?);
        // Medians taken axis by axis may meet in empty space.
        let centre = members.iter().min_by(|a, b| a.gap_to(&middle).total_cmp(&b.gap_to(&middle)))?.centre;
        let core = quantile(members.iter().map(|ball| (ball.centre - centre).norm() + ball.radius), CORE)?;
        let radius = (STRAY * core).max(LONER * grain / (members.len() as f64).cbrt());
        members.retain(|ball| ball.gap_to(&centre) <= radius);
        Some(Self { members, range: Ball { centre, radius }, grain })
    }

    /// A metre about the origin, for a world with nothing to show.
    fn none() -> Self {
        let range = Ball { centre: Vector::zeros(), radius: 1.0 };
        Self { members: vec![range], range, grain: range.radius }
    }
}

impl Ball {
    /// A ball that holds all of these.
    pub fn around(balls: &[Self]) -> Self {
        let boxes = balls.iter().map(|ball| [-ball.radius, ball.radius].map(|side| ball.centre.add_scalar(side)));
        let centre = boxes.reduce(union).map_or(Vector::zeros(), |[low, high]| (low + high) / 2.0);
        Self {
            centre,
            radius: balls.iter().map(|ball| (ball.centre - centre).norm() + ball.radius).fold(0.0, f64::max),
        }
    }

    /// How far it reaches in a direction.
    fn reach(&self, direction: &Vector) -> f64 {
        self.centre.dot(direction) + self.radius
    }

    fn point(centre: Vector) -> Self {
        Self { centre, radius: 0.0 }
    }

    fn of_box([low, high]: [Vector; 2]) -> Self {
        Self { centre: (low + high) / 2.0, radius: (high - low).norm() / 2.0 }
    }

    fn gap_to(&self, point: &Vector) -> f64 {
        (self.centre - point).norm() - self.radius
    }
}

/// A ball for each moving body and some for each soft one, liquid, flame, set of particles, grid and water, but for those that are loose below `abyss`.
fn movers(world: &World, abyss: f64) -> Vec<Ball> {
    let falls = |body: &BodyRef<'_>| body.position().y < abyss;
    let held = Ties::of(world, |_| true).reached_from(None);
    let shown = world.bodies().filter(|body| moves(body) && (!falls(body) || held.contains(&body.id())));
    let bodies = shown.filter_map(|body| boxes(&body).filter(is_bounded).reduce(union)).map(Ball::of_box);
    let softs = world.softs().filter(|soft| soft.bounds()[1].y >= abyss).flat_map(|soft| {
        let (radius, vertices) =
            (Ball::of_box(soft.bounds()).radius / 8.0 + soft.properties().radius, soft.positions());
        let stride = vertices.len().div_ceil(SOFT_SAMPLES) | 1;
        vertices.step_by(stride).map(move |centre| Ball { centre, radius })
    });
    let liquids = world.liquids().flat_map(|liquid| {
        let radius = liquid.volume().cbrt() / 8.0;
        let samples = liquid.positions().step_by(liquid.len().div_ceil(4 * SOFT_SAMPLES) | 1);
        samples.filter(move |centre| centre.y >= abyss).map(move |centre| Ball { centre, radius })
    });
    let fires = world.fires().iter();
    let flames = fires.flat_map(|fire| {
        [0.0, 0.8].map(|share| Ball { centre: fire.base.lerp(&fire.tip, share), radius: fire.foot[0].norm() })
    });
    let specks = world.all_particles().flat_map(|set| specks::sample(set, 4 * SOFT_SAMPLES));
    let specks = specks.filter(|(_, centre, _)| centre.y >= abyss).map(|(_, centre, radius)| Ball { centre, radius });
    // Voxels are there to be watched, even where they are fixed.
    let grids = world.all_voxels().filter_map(|grid| world.body(grid.body()).ok()).filter(|body| !moves(body));
    let chunks = grids.flat_map(|body| boxes(&body)).map(Ball::of_box);
    let small = softs.chain(liquids).chain(flames).chain(specks).chain(chunks);
    bodies.chain(small).chain(world.waters().flat_map(wet_balls)).collect()
}

/// Balls that cover a vessel or the wet part of a grid. A sea is only a backdrop to what floats on it.
fn wet_balls(water: WaterRef<'_>) -> Vec<Ball> {
    let Some((cells, spacing)) = water.cells() else {
        return water.vessel().map(|_| Ball::of_box(water.bounds())).into_iter().collect();
    };
    let stride = cells[0].max(cells[1]).div_ceil(GRID_SAMPLES);
    let along = |axis: usize| (0..cells[axis]).step_by(stride as usize);
    let wet = along(0).flat_map(|x| along(1).map(move |z| [x, z])).filter_map(|place| {
        let level = water.cell(place).filter(|cell| cell.is_wet())?.level;
        let [x, z] = [0, 1].map(|axis| (f64::from(place[axis]) - 0.5 * f64::from(cells[axis] - 1)) * spacing);
        let centre = water.pose().transform_point(&[x, level, z].into()).coords;
        Some(Ball { centre, radius: 0.5 * f64::from(stride) * spacing })
    });
    wet.collect()
}

/// A ball for each piece of scenery, but for a floor that dwarfs the rest.
fn scenery(world: &World) -> Vec<Ball> {
    let mut balls: Vec<_> = scenery_boxes(world).filter(is_bounded).map(Ball::of_box).collect();
    if let Some(typical) = quantile(balls.iter().map(|ball| ball.radius), 0.5) {
        balls.retain(|ball| ball.radius <= 0.25 * LONER * typical);
    }
    balls
}

/// Adds the nearby joints and small scenery, and the nearest point of large scenery, so that the ground is in view.
fn with_context(mut balls: Vec<Ball>, grain: f64, world: &World) -> Vec<Ball> {
    let Ball { centre, radius } = Ball::around(&balls);
    let mut context = Vec::new();
    for [low, high] in scenery_boxes(world) {
        if Ball::of_box([low, high]).radius <= radius.max(PROP * grain) {
            let corner = |bits: usize| Vector::from_fn(|axis, _| [low, high][bits >> axis & 1][axis]);
            context.extend((0..8).map(corner));
        } else {
            context.push(centre.sup(&low).inf(&high));
        }
    }
    context.retain(|point| (point - centre).norm() <= (CONTEXT * radius).max(2.0 * PROP * grain));
    let anchors = world.joints().map(|joint| figure::path(world, &joint));
    context.extend(anchors.filter(|path| path.iter().any(|point| (point - centre).norm() <= radius)).flatten());
    balls.extend(context.into_iter().map(Ball::point));
    balls
}

/// The outermost of the balls, in directions spread over a Fibonacci sphere.
fn outline(balls: &[Ball]) -> Vec<Ball> {
    let outermost = |index: u32| {
        let y = 1.0 - f64::from(2 * index + 1) / f64::from(DIRECTIONS);
        let (sin, cos) = (f64::from(index) * PI * (3.0 - 5.0_f64.sqrt())).sin_cos();
        let direction = Vector::new(cos, 0.0, sin) * (1.0 - y * y).sqrt() + Vector::y() * y;
        balls.iter().copied().max_by(|a, b| a.reach(&direction).total_cmp(&b.reach(&direction)))
    };
    (0..DIRECTIONS).filter_map(outermost).collect()
}

fn scenery_boxes(world: &World) -> impl Iterator<Item = [Vector; 2]> {
    world.bodies().filter(|body| !moves(body)).flat_map(|body| boxes(&body))
}

fn boxes<'a>(body: &BodyRef<'a>) -> impl Iterator<Item = [Vector; 2]> + use<'a> {
    figure::shapes(body).map(|(shape, pose)| shape.bounds(&pose))
}

/// Only a plane's box spans the whole world.
fn is_bounded([low, high]: &[Vector; 2]) -> bool {
    (high - low).max() < heft3d::rigid::limits::MAX_COORDINATE
}

fn union([low, high]: [Vector; 2], other: [Vector; 2]) -> [Vector; 2] {
    [low.inf(&other[0]), high.sup(&other[1])]
}

/// The value that this share of the others lie below, rounding down.
fn quantile(values: impl Iterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    let index = (values.len().checked_sub(1)? as f64 * share) as usize;
    Some(*values.select_nth_unstable_by(index, f64::total_cmp).1)
}
