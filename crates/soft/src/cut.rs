//! Cutting: a cloth loses the triangles round some points, and a rope parts beside them.

use crate::body::{Body, Held, Link};
use crate::shape::{Form, Mesh, is_sliver};
use crate::skin::Harness;
use crate::{Kind, SoftRef, SoftShape};
use heft3d_math::Vector;
use heft3d_math::lanes::{Quat, Real};
use std::f64::consts::TAU;
use std::sync::Arc;

impl Body {
    /// Cuts it at these vertices, and gives for each vertex whether it can no longer be held.
    pub fn cut(&mut self, vertices: &[u32]) -> Vec<bool> {
        let old = self.shape.0.clone();
        let (mut mesh, mut is_cut) = (old.0.mesh.clone(), vec![false; self.positions.len()]);
        vertices.iter().for_each(|&vertex| is_cut[mesh.point_of[vertex as usize] as usize] = true);
        let heirs = if mesh.kind == Kind::Rope { part(&mut mesh, &is_cut) } else { hole(&mut mesh, &mut is_cut) };
        let is_loose: Vec<_> = old.0.mesh.point_of.iter().map(|&point| is_cut[point as usize]).collect();
        let Ok(shape) = SoftShape::of(mesh) else { return vec![false; is_loose.len()] };

        self.pins.retain(|pin| !is_cut[pin.point as usize]);
        self.pins.iter_mut().for_each(|pin| pin.point = heirs[pin.point as usize]);
        if shape.points() < old.points() {
            let kept = || (0..is_cut.len()).filter(|&point| !is_cut[point]);
            self.positions = kept().map(|point| self.positions[point]).collect();
            self.velocities = kept().map(|point| self.velocities[point]).collect();
        }
        // A new strand's frames start untwisted, so each segment turns about itself to keep its bend at rest.
        let starts = |shape: &SoftShape| shape.0.mesh.segment_starts().collect::<Vec<_>>();
        let before = starts(&old);
        let links = starts(&shape).into_iter().zip(&shape.0.layout.frames).map(|(start, frame)| {
            let at = before.partition_point(|&other| other < start);
            let turn = self.links[at].turn * Quat::narrow(&(old.0.layout.frames[at].inverse() * frame));
            Link { turn: turn.normalised(), ..self.links[at] }
        });
        (self.links, self.shape) = (links.collect(), Held(shape));
        self.harness = self.harness.take().map(|harness| {
            let mut skin = harness.skin.clone();
            skin.vertices.retain(|it| !is_loose[it.vertex as usize]);
            Arc::new(Harness::of(self.form(), skin))
        });
        (self.tethers, self.properties.pressure) = (None, 0.0);
        self.measure();
        is_loose
    }
}

/// Ends a strand after each point that is cut, or else before it, if that leaves a segment on both sides.
fn part(mesh: &mut Mesh, is_cut: &[bool]) -> Vec<u32> {
    let mut ends = Vec::new();
    for strand in mesh.strands() {
        let mut start = strand.start;
        for point in strand.clone().filter(|&point| is_cut[point as usize]) {
            if let Some(end) = [point + 1, point].into_iter().find(|&end| start + 2 <= end && end + 2 <= strand.end) {
                ends.push(end);
                start = end;
            }
        }
        ends.push(strand.end);
    }
    mesh.strand_ends = ends;
    (0..is_cut.len() as u32).collect()
}

/// Removes the triangles at the points that are cut, but never the last. `is_cut` becomes the points that this leaves with none.
///
/// It gives each old point's new number, or that of a point at the rim of its hole, which its vertices now follow.
fn hole(mesh: &mut Mesh, is_cut: &mut [bool]) -> Vec<u32> {
    let is_sound = |triangle: &[u32; 3]| !is_sliver(mesh.at(mesh.points(*triangle)));
    let is_whole = |triangle: &[u32; 3]| mesh.points(*triangle).iter().all(|&point| !is_cut[point as usize]);
    let (mut kept, gone): (Vec<_>, Vec<_>) =
        mesh.triangles.iter().copied().partition(|it| is_sound(it) && is_whole(it));
    kept.extend(gone.iter().copied().find(is_sound).filter(|_| kept.is_empty()));
    is_cut.fill(true);
    kept.iter().flat_map(|&triangle| mesh.points(triangle)).for_each(|point| is_cut[point as usize] = false);

    let mut numbers = 0..;
    let mut heirs: Vec<Option<u32>> = is_cut.iter().map(|&is_cut| if is_cut { None } else { numbers.next() }).collect();
    for corners in gone.iter().chain(gone.iter().rev()).map(|&triangle| mesh.points(triangle)) {
        let heir = corners.iter().find_map(|&point| heirs[point as usize]);
        corners.iter().for_each(|&point| heirs[point as usize] = heirs[point as usize].or(heir));
    }
    let heirs: Vec<u32> = heirs.into_iter().map(|heir| heir.unwrap_or(0)).collect();
    mesh.rest = mesh.rest.iter().zip(is_cut).filter(|(_, is_cut)| !**is_cut).map(|(&rest, _)| rest).collect();
    mesh.point_of.iter_mut().for_each(|point| *point = heirs[*point as usize]);
    mesh.triangles = kept;
    heirs
}

/// For each point, a vertex, and its mass and the area that it shows the air; and the pairs of points that are neighbours.
type Weave = (Vec<u32>, Vec<[f64; 2]>, Vec<[u32; 2]>);

/// For a host that burns them. None of it is covered by the promise of a stable API.
#[doc(hidden)]
impl<'a> SoftRef<'a> {
    /// Where each point is, and the point of each vertex.
    pub fn welded(&self) -> (&'a [Vector], &'a [u32]) {
        (&self.body.positions, &self.body.form().mesh.point_of)
    }

    pub fn weave(&self) -> Option<Weave> {
        let (Form { mesh, layout, .. }, body) = (self.body.form(), self.body);
        let shown = if mesh.kind == Kind::Rope { TAU * body.properties.radius.greater(1e-4) } else { 2.0 };
        let points =
            layout.shares.iter().enumerate().map(|(point, &share)| [body.mass_of(point), shown * f64::from(share)]);
        let edges = (0..layout.facets.corners.len()).flat_map(|facet| layout.facets.own_edges(facet));
        let vertices = mesh.leaders().into_iter().map(|vertex| vertex as u32);
        (mesh.kind != Kind::Volume).then(|| (vertices.collect(), points.collect(), edges.collect()))
    }
}
