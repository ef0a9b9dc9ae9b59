//! What a part's patches see and touch, from a fixed set of rays that is cast again only when something near has moved.

use super::layout::Frame;
use super::{Form, Make, Part, Place, Tile};
use crate::Target;
use crate::host::{Host, Solid, across};
use crate::tuning::{AIR_CONDUCTIVITY, LIQUID_CONTACT, METAL_CONTACT, PLAIN_CONTACT, SIGHT, TOUCH, WELD};
use heft3d_geometry::ShapeView;
use heft3d_materials::{Family, Material, Phase, Property};
use heft3d_math::lanes::Real;
use heft3d_math::portable::{cos, sin};
use heft3d_math::{Pose, Vector};
use heft3d_sibling::internal::{Bounds, grown, overlap, to_local, to_world};
use heft3d_state::{Digest, KeyedSum, Record, State};
use std::array;
use std::sync::LazyLock;

/// The most for a patch, from a grid of four by four points. One that casts half as many takes every other.
pub const RAYS: usize = 16;

/// A gap is narrow if it is under four times the part's thickness, and under this.
const WIDEST_GAP: f64 = 0.5;
/// One to a neighbour is a cleft if it is under this share of the patch's size.
const WIDEST_CLEFT: f64 = 0.25;

/// The cosine and the sine of each multiple of the golden angle.
static SPIRAL: LazyLock<[[f64; 2]; RAYS]> =
    LazyLock::new(|| array::from_fn(|turn| [cos, sin].map(|part| part(2.399_963_229_728_653 * turn as f64))));

/// A ray that met a part which can have a temperature.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Ray {
    pub patch: u32,
    /// In the view's list.
    pub target: u32,
    pub place: Place,
    /// The conductance, if the two touch there, in W/(m² K).
    pub contact: f32,
    /// Whether it crossed the cleft beside a contact, as under a ball, where the two may touch between the rays.
    pub is_in_cleft: bool,
}

/// What is round a patch. Shares are of its area.
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Outlook {
    /// The patch's own, when it was looked at.
    pub area: f32,
    /// The share that touches nothing.
    pub bare: f32,
    /// The share that faces something across a narrow gap.
    pub shut: f32,
    /// The conductance into what has no temperature of its own.
    pub ground: f32,
}

#[derive(Debug, Default, State)]
#[model]
pub struct View {
    /// Of where everything near was.
    pub signature: u64,
    pub targets: Vec<Target>,
    pub rays: Vec<Ray>,
    pub outlooks: Vec<Outlook>,
}

/// Something whose box is within touching distance.
struct Neighbour<'a> {
    target: Target,
    solid: Solid<'a>,
    bounds: Bounds,
    gap: f64,
    /// With no gap.
    contact: f64,
    /// If it has no temperature, the resistance into it.
    ground: Option<f64>,
}

/// A part, where it is now.
pub struct Viewer<'a> {
    pub host: &'a dyn Host,
    pub solid: Solid<'a>,
    pub bounds: Bounds,
}

impl View {
    /// Whether a patch has been split or joined since it was made.
    pub fn is_behind(&self, part: &Part) -> bool {
        !self.outlooks.iter().map(|it| it.area).eq(part.layout.tiles.iter().map(|tile| tile.area as f32))
    }

    /// Drops the patches from this one on.
    pub fn forget_from(&mut self, patch: usize) {
        self.outlooks.truncate(patch);
        self.rays.retain(|ray| (ray.patch as usize) < patch);
    }
}

impl<'a> Viewer<'a> {
    /// Casts the rays of new patches, and if it `looks round` and finds a change, those of all.
    pub fn refresh(&self, part: &mut Part, looks_round: bool) {
        let is_stale =
            part.view.outlooks.is_empty() || looks_round && self.signature(&part.view) != part.view.signature;
        if !is_stale && !part.view.is_behind(part) {
            return;
        }
        let (make, tiles) = (part.make.as_deref().expect("it is awake"), &part.layout.tiles);
        let (view, neighbours) = (&mut *part.view, self.neighbours(part.target, make));
        if is_stale {
            view.targets.clear();
            view.outlooks.clear();
        }
        view.outlooks.resize(tiles.len(), Outlook::default());
        let (known, outlooks) = (view.targets.len(), &view.outlooks);
        view.rays.retain(|ray| outlooks[ray.patch as usize].area == tiles[ray.patch as usize].area as f32);
        for (index, tile) in tiles.iter().enumerate() {
            if view.outlooks[index].area != tile.area as f32 {
                let outlook = self.look(view, index, tile, (make, &part.layout.frame), &neighbours);
                view.outlooks[index] = Outlook { area: tile.area as f32, ..outlook };
            }
        }
        if is_stale {
            view.signature = self.signature(view);
        } else {
            view.signature = view.signature.wrapping_add(self.far_signature(&view.targets[known..]));
        }
    }

    /// Where something is as seen from here, to the nearest `grain`.
    fn bearing(&self, other: &Solid<'_>, grain: f64) -> [i32; 7] {
        let relative: Pose = self.solid.pose.inv_mul(&other.pose);
        let (shift, turn) = (relative.translation.vector / grain, relative.rotation.coords * (0.5 / grain));
        // The offset keeps the round numbers at which things are placed away from the steps.
        [shift.x, shift.y, shift.z, turn.x, turn.y, turn.z, turn.w].map(|part| (part + 1e9 + 0.371) as i32)
    }

    fn signature(&self, view: &View) -> u64 {
        let (mut sum, touched) = (KeyedSum::default(), grown(&self.bounds, TOUCH));
        let reach = 0.25 * (self.bounds[1] - self.bounds[0]).norm() + 0.2;
        self.host.parts_in(&grown(&self.bounds, reach), |target, other, bounds| {
            let grain = if overlap(&bounds, &touched) { 2e-3 } else { 0.1 * reach };
            sum.add(target.digest(), &(other.shape.content_hash(), self.bearing(&other, grain)));
        });
        sum.digest().wrapping_add(self.far_signature(&view.targets))
    }

    fn far_signature(&self, targets: &[Target]) -> u64 {
        let bearing =
            |&target: &Target| self.host.part(target).map(|other| (other.is_in_play, self.bearing(&other, 0.1)));
        targets.iter().map(|target| (*target, bearing(target)).digest()).fold(0, u64::wrapping_add)
    }

    fn neighbours(&self, own: Target, make: &Make) -> Vec<Neighbour<'a>> {
        let mut neighbours = Vec::new();
        self.host.parts_in(&grown(&self.bounds, TOUCH), |target, solid, bounds| {
            let stuff = self.host.stuff_of(target);
            let both = |test: fn(&Material) -> bool| [stuff.is_some_and(|it| test(it.0)), test(&make.material)];
            let contact = if both(|it| it.desc().phase == Phase::Liquid).contains(&true) {
                LIQUID_CONTACT
            } else if solid.body == self.solid.body {
                WELD
            } else if both(|it| it.desc().family == Family::Metal) == [true; 2] {
                METAL_CONTACT
            } else {
                PLAIN_CONTACT
            };
            // The steady resistance of a half-space under a disc of the part's width.
            let conductivity = stuff.and_then(|it| it.0.get(Property::ThermalConductivity)).unwrap_or(1.0);
            let is_warmed = stuff.is_some_and(|(material, density)| Make::suits(solid.shape, material, density));
            let ground = (!is_warmed).then(|| 0.4 * make.width / conductivity.greater(1e-9));
            let gap = (0.5 * solid.shape.thickness().lesser(self.solid.shape.thickness())).within(0.2 * TOUCH, TOUCH);
            neighbours.extend((target != own).then(|| Neighbour {
                target,
                solid,
                bounds: grown(&bounds, gap),
                gap,
                contact,
                ground,
            }));
        });
        neighbours.sort_unstable_by_key(|it| it.target);
        neighbours
    }

    fn look(
        &self,
        view: &mut View,
        patch: usize,
        tile: &Tile,
        (make, frame): (&Make, &Frame),
        neighbours: &[Neighbour<'_>],
    ) -> Outlook {
        let Form::Solid(shape, _) = &make.form else { return Outlook::default() };
        let (share, mut outlook, pose) = (1.0 / f32::from(tile.rays), Outlook::default(), &self.solid.pose);
        let mut note = |target: Target, place: Place, contact: f64, is_in_cleft: bool| {
            let known = view.targets.iter().rposition(|&it| it == target);
            view.targets.extend(known.is_none().then_some(target));
            let target = known.unwrap_or(view.targets.len() - 1) as u32;
            view.rays.push(Ray { patch: patch as u32, target, place, contact: contact as f32, is_in_cleft });
        };
        for ray in 0..usize::from(tile.rays) {
            let spot = if usize::from(tile.rays) == RAYS { ray } else { 2 * ray + ray / 2 % 2 };
            let place = tile.place([spot % 4, spot / 4].map(|at| (at as f32 + 0.5) * 0.25));
            let [point, normal] = frame.project(shape, place);
            let (point, normal) = (to_world(pose, &point), pose.rotation * normal);
            if let Some((other, gap, place)) = touch(neighbours, &point, &normal) {
                let resistance = 1.0 / other.contact + gap.greater(0.0) / AIR_CONDUCTIVITY;
                match other.ground {
                    Some(ground) => outlook.ground += share / (resistance + ground) as f32,
                    None => note(other.target, place, 1.0 / resistance, false),
                }
                continue;
            }
            outlook.bare += share;
            let way = direction(&normal, [ray, tile.rays.into()], patch);
            let Some(hit) = self.host.cast(&(point + normal * (1e-3 * shape.thickness())), &way, SIGHT, &|_| true)
            else {
                continue;
            };
            outlook.shut += if hit.distance < (8.0 * shape.thickness()).lesser(WIDEST_GAP) { share } else { 0.0 };
            let is_compound = |it: Solid<'_>| matches!(it.shape.view(), ShapeView::Compound(_));
            let part = hit.part.filter(|_| self.host.solid(hit.solid).is_some_and(is_compound));
            let target = Target::Part(hit.solid, part.unwrap_or(0));
            if let Some((other, (material, density))) = self.host.part(target).zip(self.host.stuff(hit.solid, part))
                && Make::suits(other.shape, material, density)
            {
                let (point, normal) = (to_local(&other.pose, &hit.point), other.pose.rotation.inverse() * hit.normal);
                let is_in_cleft = hit.distance < WIDEST_CLEFT * tile.size
                    && neighbours.binary_search_by_key(&target, |it| it.target).is_ok();
                note(target, Frame::of(other.shape).place(&point, &normal), 0.0, is_in_cleft);
            }
        }
        outlook
    }
}

/// The nearest neighbour that a point of a surface faces or is inside, the gap, and the place on it.
fn touch<'a, 'b>(
    neighbours: &'a [Neighbour<'b>],
    point: &Vector,
    normal: &Vector,
) -> Option<(&'a Neighbour<'b>, f64, Place)> {
    let touches = neighbours.iter().filter(|it| overlap(&it.bounds, &[*point; 2])).filter_map(|other| {
        let Solid { shape, pose, .. } = other.solid;
        let near = shape.closest_point(&to_local(&pose, point), other.gap)?;
        let facing = (pose.rotation * near.normal).dot(normal);
        // A point that has sunk through a triangle is on its far side, with no gap.
        let has_sunk = !shape.is_convex() && facing > 0.5;
        let is_met = near.distance < -0.2 * other.gap || facing < -0.5 || has_sunk;
        is_met.then_some((other, near, if has_sunk { -near.distance.abs() } else { near.distance }))
    });
    let (other, near, gap) = touches.min_by(|a, b| a.2.total_cmp(&b.2))?;
    let place = other.ground.is_none().then(|| Frame::of(other.solid.shape).place(&near.points[0], &near.normal));
    Some((other, gap, place.unwrap_or_default()))
}

/// One of a spiral of directions whose density follows Lambert's cosine. Each patch turns the spiral, and deals it differently.
fn direction(normal: &Vector, [ray, rays]: [usize; 2], patch: usize) -> Vector {
    let (ring, [u, v]) = ((5 * ray + 3 * patch) % rays, across(normal));
    let ([x, y], [c, s], flat) = (SPIRAL[ring], SPIRAL[patch % RAYS], (ring as f64 + 0.5) / rays as f64);
    (u * (x * c - y * s) + v * (x * s + y * c)) * flat.sqrt() + normal * (1.0 - flat).sqrt()
}
