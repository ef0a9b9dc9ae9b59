//! Surfaces, to draw.

use crate::sample::normal_of;
use crate::shallow::{Grid, Plan};
use crate::vessel::{Contents, RIM};
use crate::water::{Basin, Setup, Water};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;
use heft3d_sibling::internal::{to_local, to_world};

/// Where the rings of a vessel's surface are, from its middle to its sides. They crowd into the meniscus.
const RINGS: [f64; 8] = [0.0, 0.25, 0.5, 0.7, 0.85, 0.94, 0.98, 1.0];

/// A surface, in the world. Its lists keep their memory from one use to the next.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SurfaceMesh {
    /// The vertices.
    pub positions: Vec<Vector>,
    /// Each vertex's normal, of unit length.
    pub normals: Vec<Vector>,
    /// The water's velocity at each vertex, in m/s, to carry a texture by.
    pub flows: Vec<Vector>,
    /// The depth to the bottom at each vertex. It is zero on the shore.
    pub depths: Vec<f64>,
    /// Anticlockwise from above.
    pub triangles: Vec<[u32; 3]>,
}

impl SurfaceMesh {
    fn push(&mut self, position: Vector, normal: Vector, flow: Vector, depth: f64) {
        self.positions.push(position);
        self.normals.push(normal);
        self.flows.push(flow);
        self.depths.push(depth);
    }

    /// Joins vertices that are in rows of `width`. A square with no wet corner is left out.
    fn stitch(&mut self, width: u32) {
        for first in (0..(self.positions.len() as u32).saturating_sub(width)).filter(|first| first % width + 1 < width)
        {
            let corners @ [a, b, c, d] = [first, first + width, first + width + 1, first + 1];
            if corners.iter().any(|&corner| self.depths[corner as usize] > 0.0) {
                self.triangles.extend([[a, b, c], [a, c, d]]);
            }
        }
    }
}

impl Water {
    pub fn draw(&self, centre: &Vector, reach: f64, squares: u32, mesh: &mut SurfaceMesh) {
        let SurfaceMesh { positions, normals, flows, depths, triangles } = mesh;
        [positions, normals, flows].into_iter().for_each(Vec::clear);
        depths.clear();
        triangles.clear();
        let (setup, own) = (&self.setup, to_local(&self.setup.pose, centre));
        let window = [-reach, reach].map(|room| own.add_scalar(room));
        match &setup.basin {
            Basin::Grid => self.grid.draw(window, mesh),
            Basin::Vessel(contents) => contents.draw(setup, mesh),
            Basin::Sea(sea) => {
                let [low, high] = window.map(|corner| corner.sup(&sea.bounds()[0]).inf(&sea.bounds()[1]));
                for [x, z] in Plan::span([[0; 2], [squares; 2]]) {
                    let at = |axis: usize, step: u32| {
                        (low[axis] + (high[axis] - low[axis]) * f64::from(step) / f64::from(squares)).lesser(high[axis])
                    };
                    if let Some(it) =
                        sea.sample(&Vector::new(at(0, x), sea.crest(), at(2, z)), setup.gravity.norm(), setup.time)
                    {
                        mesh.push(it.surface, it.normal, it.flow, it.depth);
                    }
                }
                mesh.stitch(squares + 1);
            }
        }
        mesh.positions.iter_mut().for_each(|position| *position = to_world(&setup.pose, position));
        mesh.normals.iter_mut().chain(&mut mesh.flows).for_each(|vector| *vector = setup.pose.rotation * *vector);
    }
}

impl Grid {
    /// A vertex for each cell. A dry one is at the level beside it, or on its bed if that is lower, so the shore is hidden.
    fn draw(&self, window: [Vector; 2], mesh: &mut SurfaceMesh) {
        let (plan, corners) = (&self.plan, window.map(|corner| self.plan.nearest(self.plan.place(&corner))));
        let places = |axis: usize| {
            let [first, last] = corners.map(|corner| corner[axis]);
            let middles = (first..=last).map(|index| (index, f64::from(index) + 0.5));
            [(first, first.into())].into_iter().chain(middles).chain([(last, f64::from(last + 1))])
        };
        for ((x, across), (z, along)) in places(1).flat_map(|z| places(0).map(move |x| (x, z))) {
            let cell = self.cell([x, z]);
            let near =
                Plan::span([[x, z].map(|at| at.saturating_sub(1)), plan.nearest([x, z].map(|at| f64::from(at + 1)))]);
            let beside =
                || near.map(|it| self.cell(it)).filter(|it| it.is_wet()).map(|it| it.level).reduce(Real::lesser);
            let (level, depth) = match cell.is_wet() {
                true => (cell.level, cell.level - cell.bed),
                false => {
                    (beside().map_or(cell.bed, |level| if cell.wall { level } else { level.lesser(cell.level) }), 0.0)
                }
            };
            mesh.push(
                plan.point([across, along], level),
                normal_of(self.slope([x, z])),
                Vector::new(cell.flow[0], 0.0, cell.flow[1]),
                depth,
            );
        }
        mesh.stitch(corners[1][0] - corners[0][0] + 3);
    }
}

impl Contents {
    /// Rings from the middle of the surface out to where it meets the vessel.
    fn draw(&self, setup: &Setup, mesh: &mut SurfaceMesh) {
        if self.volume == crate::Volume::ZERO {
            return;
        }
        let (cavity, line) = (self.vessel.cavity, self.lie.line);
        // Each line up the side is cut by the plane, or else the plane meets the floor or the mouth on the way to it.
        let [floor, mouth] = [-cavity.top(), cavity.top()].map(|y| Vector::new(0.0, y, 0.0));
        let cut = |a: Vector, b: Vector| {
            let (from, to) = (line.depth(&a), line.depth(&b));
            ((from > 0.0) != (to > 0.0)).then(|| a + (b - a) * (from / (from - to)))
        };
        let sides: [[Vector; 2]; RIM] =
            std::array::from_fn(|index| [floor.y, mouth.y].map(|y| cavity.corner(index, y)));
        let edges = (0..RIM).flat_map(|at| {
            let (side, next) = (sides[at], sides[(at + 1) % RIM]);
            [cut(side[0], side[1]), cut(side[0], next[0]), cut(side[1], next[1])]
        });
        let mut shore: Vec<Vector> = edges.flatten().collect();
        if shore.len() < 3 {
            shore = sides.iter().map(|side| side[1] + line.normal * line.depth(&side[1])).collect();
        }
        let middle = shore.iter().sum::<Vector>() / shore.len() as f64;
        let first = shore[0] - middle;
        let angle = |point: &Vector| {
            Real::angle_of((point - middle).dot(&first), (point - middle).dot(&line.normal.cross(&first)))
        };
        shore.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        let flow = setup.pose.rotation.inverse() * self.velocity.unwrap_or_default();
        for (point, ring) in shore.iter().chain([&shore[0]]).flat_map(|point| RINGS.map(|ring| (point, ring))) {
            let flat = middle + (point - middle) * ring;
            mesh.push(flat + line.normal * self.relief(setup, &flat), line.normal, flow, self.lie.depth);
        }
        mesh.stitch(RINGS.len() as u32);
        mesh.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
}
