//! The part of a mesh's solid that is behind some planes.

use crate::mass::Moments;
use crate::solid::unit_or_zero;
use crate::tree::Beam;
use crate::{Mesh, Shape, ShapeError, extent};
use heft3d_math::Vector;
use heft3d_math::lanes::Real;

/// The planes of this many of the largest faces that jut into the hull are tried, beside three across each axis.
const FACE_CUTS: usize = 8;
/// A point within this share of the mesh's size of a plane is on it.
const LEVEL: f64 = 1e-9;

/// A unit normal and an offset.
type Plane = (Vector, f64);

pub(super) struct Lump<'a> {
    mesh: &'a Mesh,
    /// What is left of the mesh's own triangles.
    skin: Vec<[Vector; 3]>,
    /// Fans that close the cuts. They overlap and cancel, so they count for volume but not for shape.
    lids: Vec<[Vector; 3]>,
    planes: Vec<Plane>,
    /// Those that its hull is the hull of.
    points: Vec<Vector>,
    volume: f64,
    /// Zero if it is flat. While cuts are compared, it is that of a rough hull.
    hull_volume: f64,
}

impl<'a> Lump<'a> {
    pub fn whole(mesh: &'a Mesh, is_inside_out: bool) -> Self {
        let triangles = (0..mesh.triangles().len() as u32).map(|triangle| mesh.corners(triangle));
        Self::new(
            mesh,
            triangles.map(|[a, b, c]| if is_inside_out { [a, c, b] } else { [a, b, c] }).collect(),
            Vec::new(),
            Vec::new(),
        )
        .measured()
    }

    fn new(mesh: &'a Mesh, skin: Vec<[Vector; 3]>, lids: Vec<[Vector; 3]>, planes: Vec<Plane>) -> Self {
        let mut moments = Moments::about(mesh.vertices()[0]);
        skin.iter().chain(&lids).for_each(|&triangle| moments.add(triangle));
        // Where three cuts meet inside the solid, it has a corner that no triangle of the mesh reaches.
        let level = 1e3 * LEVEL * extent::longest_side(&mesh.bounds);
        let is_corner = |point: &Vector| planes.iter().filter(|plane| height(plane, point).abs() < level).count() > 2;
        let mut corners = distinct(lids.iter().flatten().copied().filter(is_corner).collect());
        corners.dedup_by(|a, b| (*a - *b).norm() < level);
        // A corner may lie on the mesh, so what is asked about is a point just behind the planes.
        let middle = skin.iter().chain(&lids).flatten().sum::<Vector>() / (3 * (skin.len() + lids.len())) as f64;
        corners.retain(|corner| is_inside(mesh, &(corner + unit_or_zero(middle - corner) * level)));
        let points = distinct(skin.iter().flatten().copied().chain(corners).collect());
        let hull_volume = Shape::hull(&outermost(&points)).map_or(0.0, |hull| hull.mass_properties(1.0).mass);
        Self { mesh, skin, lids, planes, points, volume: moments.total().mass, hull_volume }
    }

    /// With the volume of its real hull, for a lump that is kept.
    fn measured(self) -> Self {
        Self { hull_volume: self.hull().map_or(0.0, |hull| hull.mass_properties(1.0).mass), ..self }
    }

    /// The volume that its hull adds.
    pub fn excess(&self) -> f64 {
        (self.hull_volume - self.volume).greater(0.0)
    }

    pub fn hull(&self) -> Result<Shape, ShapeError> {
        Shape::hull(&self.points)
    }

    pub fn best_halves(&self) -> Option<[Self; 2]> {
        let [low, high] = extent::around(&self.points);
        let across = (0..9).map(|cut| (cut / 3, 0.25 * (1 + cut % 3) as f64));
        let across = across.map(|(axis, share)| (Vector::ith(axis, 1.0), low[axis] + (high[axis] - low[axis]) * share));
        // One cut does nothing for a ring, so a tie goes to the cut that leaves the shortest halves.
        let cost = |half: &Self| {
            let [from, to] = extent::around(&half.points);
            half.hull_volume + 0.2 * self.excess() * (to - from).norm_squared() / (high - low).norm_squared()
        };
        let cuts = self.jutting_faces().into_iter().chain(across);
        let halves = cuts.map(|(normal, offset)| [self.behind((normal, offset)), self.behind((-normal, -offset))]);
        let solid = halves
            .filter(|halves| halves.iter().all(|half| half.hull_volume > 0.0 && half.volume > 1e-6 * self.volume));
        let best = solid.min_by(|[a, b], [c, d]| (cost(a) + cost(b)).total_cmp(&(cost(c) + cost(d))))?;
        Some(best.map(Self::measured)).filter(|halves| halves.iter().all(|half| half.hull_volume > 0.0))
    }

    fn jutting_faces(&self) -> Vec<Plane> {
        let (outline, level) = (outermost(&self.points), 1e-4 * extent::longest_side(&self.mesh.bounds));
        let mut faces: Vec<_> = self.skin.iter().map(|&[a, b, c]| ((b - a).cross(&(c - a)), a)).collect();
        faces.sort_by(|a, b| b.0.norm_squared().total_cmp(&a.0.norm_squared()));
        let mut planes: Vec<Plane> = Vec::new();
        for (normal, corner) in faces.into_iter().map(|(area, corner)| (unit_or_zero(area), corner)) {
            let is_known =
                planes.iter().any(|known| known.0.dot(&normal) > 0.9999 && height(known, &corner).abs() < level);
            if planes.len() < FACE_CUTS
                && !is_known
                && outline.iter().any(|point| (point - corner).dot(&normal) > level)
            {
                planes.push((normal, normal.dot(&corner)));
            }
        }
        planes
    }

    fn behind(&self, plane: Plane) -> Self {
        let (level, mut rim) = (LEVEL * extent::longest_side(&self.mesh.bounds), Vec::new());
        let [skin, mut lids] = [&self.skin, &self.lids].map(|triangles| {
            let mut kept = Vec::new();
            triangles.iter().for_each(|triangle| clip(triangle, &plane, level, &mut kept, &mut rim));
            kept
        });
        lids.extend(rim.iter().map(|&[from, to]| [rim[0][0], to, from]));
        Self::new(self.mesh, skin, lids, [&self.planes[..], &[plane]].concat())
    }
}

fn height(plane: &Plane, point: &Vector) -> f64 {
    plane.0.dot(point) - plane.1
}

/// Adds what is behind a plane to `kept`, and the side that it has in the plane to `rim`. One in the plane goes.
fn clip(triangle: &[Vector; 3], plane: &Plane, level: f64, kept: &mut Vec<[Vector; 3]>, rim: &mut Vec<[Vector; 2]>) {
    let heights =
        triangle.map(|corner| Some(height(plane, &corner)).filter(|height| height.abs() > level).unwrap_or(0.0));
    if heights.iter().all(|&height| height >= 0.0) {
        return;
    }
    // Each corner, with whether it is in the plane.
    let (mut polygon, mut count) = ([(Vector::zeros(), false); 4], 0);
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        let share = heights[from] / (heights[from] - heights[to]);
        let crossing = (heights[from] * heights[to] < 0.0).then(|| (triangle[from].lerp(&triangle[to], share), true));
        for corner in
            (heights[from] <= 0.0).then_some((triangle[from], heights[from] == 0.0)).into_iter().chain(crossing)
        {
            polygon[count] = corner;
            count += 1;
        }
    }
    kept.extend((2..count).map(|last| [polygon[0].0, polygon[last - 1].0, polygon[last].0]));
    let sides = (0..count).map(|from| [polygon[from], polygon[(from + 1) % count]]);
    rim.extend(sides.filter(|[from, to]| from.1 && to.1).map(|[from, to]| [from.0, to.0]));
}

fn distinct(mut points: Vec<Vector>) -> Vec<Vector> {
    points.sort_unstable_by_key(|point| [point.x, point.y, point.z].map(f64::to_bits));
    points.dedup();
    points
}

/// All of a few points; of many, the farthest in each of 124 directions.
fn outermost(points: &[Vector]) -> Vec<Vector> {
    if points.len() <= 64 {
        return points.into();
    }
    let [low, high] = extent::around(points);
    let size = (high - low).map(|side| side.greater(Shape::MIN_SIZE));
    // These are one of each opposite pair.
    let ways = (0..62).map(|cell| Vector::new(f64::from(cell % 5), f64::from(cell / 5 % 5), f64::from(cell / 25)));
    let ends = |way: Vector| {
        let (mut lowest, mut highest) = ((f64::MAX, 0), (f64::MIN, 0));
        for (index, height) in points.iter().map(|point| point.dot(&way)).enumerate() {
            lowest = if height < lowest.0 { (height, index) } else { lowest };
            highest = if height > highest.0 { (height, index) } else { highest };
        }
        [points[lowest.1], points[highest.1]]
    };
    distinct(ways.flat_map(|way| ends(way.add_scalar(-2.0).component_div(&size))).collect())
}

/// Whether a ray from a point leaves the mesh's solid more often than it enters, or the other way round.
fn is_inside(mesh: &Mesh, point: &Vector) -> bool {
    // No mesh has a reason to line its edges up with this.
    let (direction, mut turns) = (Vector::new(0.537_190_3, 0.719_440_7, 0.440_283_1).normalize(), 0);
    mesh.tree.along(&Beam { origin: *point, direction, half: Vector::zeros(), limit: f64::INFINITY }, |triangle| {
        let [a, b, c] = mesh.corners(triangle).map(|corner| corner - point);
        let sides = [a.cross(&b), b.cross(&c), c.cross(&a)].map(|side| side.dot(&direction));
        let signs = [sides[0], sides[1], sides[2], a.dot(&b.cross(&c))];
        turns += i32::from(signs.iter().all(|&sign| sign > 0.0)) - i32::from(signs.iter().all(|&sign| sign < 0.0));
        f64::INFINITY
    });
    turns != 0
}
