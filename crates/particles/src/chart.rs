//! What is round the particles, worked out once for each cell of space that a thread finds any in.
//!
//! Most cells are empty or have one flat face, and then lanes can do all the rest. A cell's entry depends only on the
//! cell, so it is of no account which thread makes it, or how often.

use crate::Properties;
use crate::bulk::Bulk;
use crate::spread::Spread;
use crate::surface::{Form, SKIN, Surface};
use crate::swarm::Swarm;
use heft3d_math::lanes::{Octet, Real, Vec3};
use heft3d_math::{Pose, Vector, portable, rotation_by};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Pace, Piece, Plane, Scenery};
use heft3d_state::Digest;
use std::ops::Range;

/// A cell's number has this many bits for each axis.
const AXIS_BITS: u32 = 10;
const AXIS: u32 = (1 << AXIS_BITS) - 1;
const MOST_CELLS: f32 = (AXIS - 3) as f32;
/// A dense set is cut into about this many cells, of a width between these if it can be.
const USUAL_CELLS: f64 = 4096.0;
const WIDTH: [f32; 2] = [0.25, 2.0];
/// The most entries that a thread keeps, and the surfaces at which it starts afresh.
const MOST_ENTRIES: usize = 1 << 15;
const MOST_SURFACES: usize = 1 << 14;
/// No cell has this number.
const VACANT: u32 = u32::MAX;
const NO_CLUTTER: (Vec3, f32) = (Vec3::ZERO, -1.0);

/// One set's view of its host, for one pass over it.
#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub scenery: &'a dyn Scenery,
    pub pace: &'a Pace<'a>,
    pub origin: Vector,
    pub bulk: Bulk,
    /// The box that is cut into cells.
    region: [Vec3; 2],
    pub seconds: f32,
    /// An entry holds all that is within this of its cell.
    pub margin: f32,
    /// The most that pulls can add to a move, as far as is known.
    pub lunge: f32,
    width: f32,
    /// Between the entries of cells that are neighbours along y, and along z.
    strides: [u32; 2],
    /// The set's properties, with no kind, which has a list.
    pub habits: Habits,
}

#[derive(Clone, Copy)]
pub struct Habits {
    pub gravity_scale: f64,
    pub drag_rate: f64,
    pub friction: f64,
    pub density: f64,
    pub dies_in_water: bool,
    layers: [u64; 2],
    feels_water: bool,
}

/// What is known of a cell.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The pull of gravity and the wind; and the normal, offset and friction of its one flat face, or of one far away.
    pub figures: Octet,
    cell: u32,
    surfaces: [u32; 2],
    /// The centre and the radius of a ball round all that those figures leave out.
    clutter: (Vec3, f32),
    pub is_wet: bool,
}

impl Entry {
    const VACANT: Self =
        Self { figures: Octet([0.0; 8]), cell: VACANT, surfaces: [0; 2], clutter: NO_CLUTTER, is_wet: false };

    /// Whether its figures are all that there is, anywhere in it.
    pub fn is_plain(&self) -> bool {
        self.clutter.1 < 0.0
    }

    /// Whether they may not be, within `reach` of a point.
    pub fn is_cluttered(&self, offset: Vec3, reach: f32) -> bool {
        let (centre, radius) = self.clutter;
        (offset - centre).length_squared() <= (radius + reach) * (radius + reach)
    }

    pub fn pull(&self) -> Vec3 {
        Vec3::new(self.figures.0[0], self.figures.0[1], self.figures.0[2])
    }
}

/// One thread's entries.
pub struct Chart {
    entries: Vec<Entry>,
    surfaces: Vec<Surface>,
    /// Those of one particle that goes farther than the margin.
    own: Vec<Surface>,
    obstacles: Vec<Obstacle>,
    pieces: Vec<(u32, Piece)>,
}

impl Default for Chart {
    /// Threads share the work differently each time, so each has room for the most that is usual.
    fn default() -> Self {
        const USUAL: usize = 1024;
        let (entries, surfaces) = (Vec::with_capacity(MOST_ENTRIES), Vec::with_capacity(MOST_SURFACES + USUAL));
        let (own, obstacles, pieces) =
            (Vec::with_capacity(USUAL), Vec::with_capacity(USUAL), Vec::with_capacity(USUAL));
        Self { entries, surfaces, own, obstacles, pieces }
    }
}

impl<'a> Survey<'a> {
    /// Wipes `charts` for a pass in which each particle looks as far as it moves, and `farther`.
    pub fn new(
        swarm: &Swarm,
        (scenery, pace): (&'a dyn Scenery, &'a Pace<'a>),
        spread: &Spread,
        farther: f32,
        charts: &mut [Chart],
    ) -> Self {
        let Properties { ref kind, gravity_scale, drag_rate, friction, density, dies_in_water, layers, mask, .. } =
            swarm.properties;
        let feels_water = dies_in_water || !matches!(kind, crate::Kind::Flock(_));
        let habits =
            Habits { gravity_scale, drag_rate, friction, density, dies_in_water, layers: [layers, mask], feels_water };
        let (origin, seconds, bulk) = (swarm.origin, pace.seconds as f32, Bulk::of(swarm));
        let (region, strides) = ([spread.low, spread.high], [0; 2]);
        let mut survey =
            Self { scenery, pace, origin, bulk, region, seconds, margin: 0.0, lunge: 0.0, width: 0.0, strides, habits };
        let pull = survey.pull_at(bulk.middle).length();
        survey.lunge = 2.0 * pull * seconds * seconds.lesser(1.0 / drag_rate as f32);

        // The few that are far larger, faster or farther off than the rest look for themselves.
        let size = (spread.high - spread.low).lesser(bulk.size * 4.0).greater(Vec3::all(WIDTH[1])).widen();
        let speed = spread.speed_squared.sqrt().lesser(4.0 * bulk.speed + WIDTH[0] / seconds);
        let reach = speed * seconds + 2.0 * spread.radius.lesser(1.5 * bulk.radius) + survey.lunge;
        let width =
            (portable::cbrt(size.product() / USUAL_CELLS) as f32).greater(2.0 * reach).within(WIDTH[0], WIDTH[1]);
        survey.width = width.greater(farther).greater(size.amax() as f32 / MOST_CELLS);
        survey.margin = 1.001 * reach.lesser(width) + farther;
        let most = Vec3::all(0.5 * MOST_CELLS * survey.width);
        let [low, high] = [spread.low.greater(bulk.middle - most), spread.high.lesser(bulk.middle + most)];
        survey.region = [low, high];
        // While there is room, no two cells share an entry.
        let [x, y, z] = (high - low).to_array().map(|side| (side / survey.width + 1.501) as u32 | 1);
        survey.strides = [x, x * y];
        for chart in charts {
            chart.wipe((4 * swarm.len()).min((x * y * z) as usize).next_power_of_two().min(MOST_ENTRIES));
        }
        survey
    }

    /// In the world.
    pub fn place(&self, offset: Vec3) -> Vector {
        self.origin + offset.widen()
    }

    /// The acceleration of a particle that is at rest.
    fn pull_at(&self, offset: Vec3) -> Vec3 {
        let (Habits { gravity_scale, drag_rate, .. }, at) = (self.habits, self.place(offset));
        let wind =
            if drag_rate > 0.0 { self.pace.air.wind.at(at, self.pace.time) * drag_rate } else { Vector::zeros() };
        Vec3::narrow(&(self.scenery.gravity(&at) * gravity_scale + wind))
    }

    #[inline(always)]
    fn nearest<T: Real>(&self, offset: Vec3<T>) -> Vec3<T> {
        offset.greater(self.region[0].spread(offset.x)).lesser(self.region[1].spread(offset.x))
    }

    /// Whether a point is in no cell.
    #[inline(always)]
    pub fn is_astray<T: Real>(&self, offset: Vec3<T>) -> T::Mask {
        (offset - self.nearest(offset)).length_squared().above(offset.x.zero())
    }

    fn is_wet(&self, [low, high]: [Vec3; 2]) -> bool {
        let bath = self.pace.bath.filter(|_| self.habits.feels_water);
        bath.is_some_and(|bath| bath.reaches(&[self.place(low), self.place(high)]))
    }

    /// A point's cell along each axis, plus 2²³, which leaves it in the lowest bits.
    #[inline(always)]
    pub fn cell_of<T: Real>(&self, offset: Vec3<T>) -> Vec3<T> {
        let like = offset.x;
        (self.nearest(offset) - self.region[0].spread(like)) * like.constant(1.0 / self.width)
            + Vec3::all(like.constant(8_388_608.0))
    }

    /// The number of the cell that that gave, and its place in a chart that had room for all.
    #[inline(always)]
    pub fn key_of(&self, cell: Vec3) -> (u32, u32) {
        let ([x, y, z], [row, layer]) = (cell.to_array().map(|along| along.to_bits() & AXIS), self.strides);
        (
            x | y << AXIS_BITS | z << (2 * AXIS_BITS),
            x.wrapping_add(y.wrapping_mul(row)).wrapping_add(z.wrapping_mul(layer)),
        )
    }

    /// The middle of the part of a cell that the set is in, and its half extents.
    fn box_of(&self, cell: u32) -> [Vec3; 2] {
        let [x, y, z] = [0, 1, 2].map(|axis| (cell >> (axis * AXIS_BITS) & AXIS) as f32);
        let (middle, half) = (self.region[0] + Vec3::new(x, y, z) * self.width, Vec3::all(0.501 * self.width));
        let (low, high) = ((middle - half).greater(self.region[0]), (middle + half).lesser(self.region[1]));
        [(low + high) * 0.5, ((high - low) * 0.5).abs()]
    }

    /// An obstacle's pose as the step ends, and its motion, both about the origin.
    fn settle(&self, obstacle: &Obstacle) -> (Pose, [Vec3; 2]) {
        let (mut pose, body) = (obstacle.pose, obstacle.body.and_then(|key| self.scenery.body(key)));
        let Some(mut body) = body else {
            pose.translation.vector -= self.origin;
            return (pose, [Vec3::ZERO; 2]);
        };
        if !self.scenery.moves_its_bodies() {
            let (turn, arm) =
                (rotation_by(&(body.angular_velocity * self.pace.seconds)), pose.translation.vector - body.centre);
            body.centre += body.linear_velocity * self.pace.seconds;
            pose = heft3d_math::pose(body.centre + turn * arm, turn * pose.rotation);
        }
        pose.translation.vector -= self.origin;
        (pose, [body.velocity_at(self.origin), body.angular_velocity].each_ref().map(Vec3::narrow))
    }
}

impl Chart {
    fn wipe(&mut self, entries: usize) {
        self.entries.clear();
        self.entries.resize(entries, Entry::VACANT);
        self.surfaces.clear();
    }

    /// It holds until the next is asked for.
    #[inline(always)]
    pub fn entry(&mut self, survey: &Survey<'_>, (cell, place): (u32, u32)) -> &Entry {
        let slot = place as usize & (self.entries.len() - 1);
        if self.entries[slot].cell != cell {
            self.enter(survey, cell, slot);
        }
        &self.entries[slot]
    }

    /// A point's entry, and at least the surfaces that are within `reach` of it.
    #[inline]
    pub fn about(&mut self, survey: &Survey<'_>, offset: Vec3, reach: f32) -> (Entry, &[Surface]) {
        let mut entry = *self.entry(survey, survey.key_of(survey.cell_of(offset)));
        if survey.is_astray(offset) {
            entry.figures.0[..3].copy_from_slice(&survey.pull_at(offset).to_array());
            entry.is_wet = survey.is_wet([offset - Vec3::all(reach), offset + Vec3::all(reach)]);
        } else if reach <= survey.margin {
            return (
                entry,
                &self.surfaces[Range { start: entry.surfaces[0] as usize, end: entry.surfaces[1] as usize }],
            );
        }
        self.own.clear();
        gather(survey, [offset, Vec3::ZERO], reach, (&mut self.obstacles, &mut self.pieces), &mut self.own);
        (entry, &self.own)
    }

    #[inline(never)]
    fn enter(&mut self, survey: &Survey<'_>, cell: u32, slot: usize) {
        if self.surfaces.len() > MOST_SURFACES {
            self.wipe(self.entries.len());
        }
        let (first, region @ [middle, half]) = (self.surfaces.len(), survey.box_of(cell));
        gather(survey, region, survey.margin, (&mut self.obstacles, &mut self.pieces), &mut self.surfaces);
        let (room, mut face, mut clutter) = (half + Vec3::all(survey.margin), None, None);
        for surface in &self.surfaces[first..] {
            let is_free = face.is_none() && surface.motion == [Vec3::ZERO; 2];
            if let Some(plane) = is_free.then(|| surface.form.as_plane(region, survey.margin)).flatten() {
                face = Some((plane, surface.friction));
                continue;
            }
            let speed = surface.velocity_at(middle).length() + surface.motion[1].length() * room.length();
            let (sway, [low, high]) = (Vec3::all(speed * survey.seconds), surface.bounds);
            let [low, high] = [(low - sway).greater(middle - room), (high + sway).lesser(middle + room)];
            clutter = Some(clutter.map_or([low, high], |[from, to]: [Vec3; 2]| [low.lesser(from), high.greater(to)]));
        }
        let is_wet = survey.is_wet([middle - room, middle + room]);
        let far = (Plane { normal: Vec3::new(0.0, 1.0, 0.0), offset: -1e30 }, 0.0);
        let ((Plane { normal, offset }, friction), pull) = (face.unwrap_or(far), survey.pull_at(middle));
        let ball_round = |[low, high]: [Vec3; 2]| ((low + high) * 0.5, 0.5 * (high - low).length() + SKIN);
        self.entries[slot] = Entry {
            figures: Octet([pull.x, pull.y, pull.z, normal.x, normal.y, normal.z, offset, friction]),
            cell,
            surfaces: [first as u32, self.surfaces.len() as u32],
            clutter: if is_wet { (middle, f32::MAX) } else { clutter.map_or(NO_CLUTTER, ball_round) },
            is_wet,
        };
    }
}

/// Adds the surfaces that come within `margin` of a box in this step, in order of key.
fn gather(
    survey: &Survey<'_>,
    [middle, half]: [Vec3; 2],
    margin: f32,
    (obstacles, pieces): (&mut Vec<Obstacle>, &mut Vec<(u32, Piece)>),
    surfaces: &mut Vec<Surface>,
) {
    let ([layers, mask], room) = (survey.habits.layers, half + Vec3::all(margin));
    obstacles.clear();
    if mask != 0 {
        survey.scenery.obstacles(0, &[survey.place(middle - room), survey.place(middle + room)], &mut |it| {
            let is_met = !it.sensor && it.only.is_none() && it.layers & mask != 0 && it.mask & layers != 0;
            obstacles.extend(is_met.then_some(it));
        });
    }
    obstacles.sort_unstable_by_key(|obstacle| obstacle.key);
    for obstacle in obstacles.iter() {
        let (pose, motion @ [linear, angular]) = survey.settle(obstacle);
        let margin =
            margin + survey.seconds * ((linear + angular.cross(middle)).length() + angular.length() * half.length());
        let back = pose.rotation.inverse();
        let own_half = back.to_rotation_matrix().into_inner().abs() * (half + Vec3::all(margin)).widen();
        let own_middle = back * (middle.widen() - pose.translation.vector);
        Piece::split(&obstacle.shape, &pose, &[own_middle - own_half, own_middle + own_half], pieces);
        let friction = (obstacle.friction * survey.habits.friction).sqrt() as f32;
        for (index, piece) in pieces.drain(..) {
            let (form, bounds) = Form::of(piece);
            let plane = form.plane_at(middle);
            if plane.height(middle) - plane.normal.abs().dot(half) <= margin {
                surfaces.push(Surface {
                    form,
                    bounds,
                    motion,
                    friction,
                    is_fixed: obstacle.body.is_none(),
                    name: (obstacle.key, index).digest() as u32,
                });
            }
        }
    }
}
