//! The curves that path joints run on.

use crate::Error;
use crate::limits::{MAX_COORDINATE, MAX_SPLINE_POINTS};
use heft3d_math::lanes::Real;
use heft3d_math::{Pose, Rotation, Vector, check, pose, rotation_between};
use heft3d_state::{Digest, Hasher, with_strict_floats};
use std::fmt;
use std::sync::Arc;

/// Five-point Gauss–Legendre quadrature on 0 to 1: each place and its weight.
const QUADRATURE: [(f64, f64); 5] = [
    (0.046_910_077_030_668, 0.118_463_442_528_095),
    (0.230_765_344_947_158, 0.239_314_335_249_683),
    (0.5, 0.284_444_444_444_444),
    (0.769_234_655_052_842, 0.239_314_335_249_683),
    (0.953_089_922_969_332, 0.118_463_442_528_095),
];
/// Each sweep over the slopes at least halves their error.
const SWEEPS: usize = 40;
/// The straight pieces in which the curve between two points is searched and drawn.
const DETAIL: usize = 8;
/// Where the sine of its slope is above this, the y axis no longer tells which way is up.
const STEEP: f64 = 0.9;

/// A smooth curve through points, measured by its length. Its clones share their data.
///
/// It is a cubic spline whose curvature has no jumps, so what rides it feels no jolt. At each place it has a frame with
/// x ahead and y up. Unless it is [banked](Self::banked), up is as near to the y axis as it can be, or to its opposite
/// at the top of a loop.
#[derive(Clone)]
pub struct Spline(Arc<Track>);

struct Track {
    points: Vec<Vector>,
    /// As given; empty if they were not.
    ups: Vec<Vector>,
    looped: bool,
    pieces: Vec<Piece>,
    hash: u64,
}

/// From one point to the next.
struct Piece {
    curve: Cubic,
    up: Cubic,
    /// The distances along the whole at which it starts and ends.
    span: [f64; 2],
}

/// The coefficients of 1, u, u² and u³.
#[derive(Clone, Copy)]
struct Cubic([Vector; 4]);

impl Cubic {
    fn at(&self, u: f64) -> Vector {
        self.0[0] + (self.0[1] + (self.0[2] + self.0[3] * u) * u) * u
    }

    fn slope(&self, u: f64) -> Vector {
        self.0[1] + (self.0[2] * 2.0 + self.0[3] * (3.0 * u)) * u
    }

    fn heading(&self, u: f64) -> Vector {
        self.slope(u).try_normalize(1e-12).unwrap_or_else(Vector::x)
    }

    fn length_to(&self, u: f64) -> f64 {
        QUADRATURE.iter().map(|(place, weight)| self.slope(place * u).norm() * weight).sum::<f64>() * u
    }

    /// Pieces through `values` with no jump in slope or curvature, one for each of the `chords` between points.
    fn through(values: &[Vector], chords: &[f64]) -> Vec<Self> {
        let (count, looped) = (values.len(), values.len() == chords.len());
        let secant = |piece: usize| (values[(piece + 1) % count] - values[piece]) / chords[piece];
        let mut slopes = vec![Vector::zeros(); count];
        for here in (0..SWEEPS).flat_map(|_| 0..count) {
            let (last, next) = ((here + count - 1) % count, (here + 1) % count);
            let (mut sum, mut weight) = (Vector::zeros(), 0.0);
            for (piece, neighbour, exists) in [(last, last, here > 0), (here, next, next > 0)] {
                if exists || looped {
                    sum += (secant(piece) * 3.0 - slopes[neighbour]) / chords[piece];
                    weight += 2.0 / chords[piece];
                }
            }
            slopes[here] = sum / weight;
        }
        let piece = |(here, &chord): (usize, &f64)| {
            let next = (here + 1) % count;
            let (way, from, to) = (values[next] - values[here], slopes[here] * chord, slopes[next] * chord);
            Self([values[here], from, way * 3.0 - from * 2.0 - to, from + to - way * 2.0])
        };
        chords.iter().enumerate().map(piece).collect()
    }
}

/// A place on a [`Spline`].
pub(crate) struct Station {
    pub pose: Pose,
    /// How its heading changes for each metre.
    pub curvature: Vector,
    /// How its frame turns for each metre.
    pub turning: Vector,
}

/// The unit part of `up` across `ahead`, or any direction across it.
fn across(up: Vector, ahead: Vector) -> Vector {
    (up - ahead * up.dot(&ahead))
        .try_normalize(1e-9)
        .unwrap_or_else(|| rotation_between(Vector::x(), ahead) * Vector::y())
}

/// The rotation whose x axis is `ahead`, and whose y axis is as near as it can be to `up`.
pub fn facing(ahead: Vector, up: Vector) -> Rotation {
    let heading = rotation_between(Vector::x(), ahead);
    let up = heading.inverse() * up;
    heading * heft3d_math::rotation_about(Vector::x(), heft3d_math::portable::atan2(up.z, up.y))
}

/// An up for each point: level where the curve allows, and carried along without twist where it is steep.
fn natural_ups(curves: &[Cubic], count: usize) -> Vec<Vector> {
    let (mut ahead, mut up) = (curves[0].heading(0.0), Vector::y());
    let mut ups = vec![across(up, ahead)];
    for curve in &curves[..count - 1] {
        up = ups[ups.len() - 1];
        for part in 1..=DETAIL {
            ahead = curve.heading(part as f64 / DETAIL as f64);
            up = across(up, ahead);
        }
        let level = across(Vector::y(), ahead);
        ups.push(if ahead.y.abs() < STEEP { level * 1.0_f64.copysign(level.dot(&up)) } else { up });
    }
    ups
}

impl Spline {
    /// A curve from the first point to the last.
    pub fn open(points: impl IntoIterator<Item = impl Into<Vector>>) -> Result<Self, Error> {
        Self::new(Self::gather(points), Vec::new(), false)
    }

    /// A curve that comes back to its first point, which may be repeated at the end or not.
    pub fn looped(points: impl IntoIterator<Item = impl Into<Vector>>) -> Result<Self, Error> {
        let mut points = Self::gather(points);
        if matches!(&points[..], [first, .., last] if (last - first).norm() < 1e-6) {
            points.pop();
        }
        Self::new(points, Vec::new(), true)
    }

    /// The same curve with a direction for up at each of its [points](Self::points).
    pub fn banked(&self, ups: impl IntoIterator<Item = impl Into<Vector>>) -> Result<Self, Error> {
        let (ups, count) = (Self::gather(ups), self.0.points.len() as f64);
        check::between("number of ups", ups.len() as f64, count, count)?;
        ups.iter().try_for_each(|up| check::between("length of an up", up.norm(), 1e-9, MAX_COORDINATE))?;
        Self::new(self.0.points.clone(), ups, self.0.looped)
    }

    fn gather(vectors: impl IntoIterator<Item = impl Into<Vector>>) -> Vec<Vector> {
        vectors.into_iter().take(MAX_SPLINE_POINTS + 2).map(Into::into).collect()
    }

    pub(crate) fn new(points: Vec<Vector>, ups: Vec<Vector>, looped: bool) -> Result<Self, Error> {
        let (count, fewest) = (points.len(), if looped { 3.0 } else { 2.0 });
        check::between("number of a spline's points", count as f64, fewest, MAX_SPLINE_POINTS as f64)?;
        points.iter().try_for_each(|point| check::vector("spline point", point, MAX_COORDINATE))?;
        with_strict_floats(|| {
            let chord = |piece: usize| (points[(piece + 1) % count] - points[piece]).norm();
            let chords: Vec<f64> = (0..count - usize::from(!looped)).map(chord).collect();
            for &chord in &chords {
                check::between("distance from a spline's point to the next", chord, 1e-6, f64::INFINITY)?;
            }
            let curves = Cubic::through(&points, &chords);
            let unit_ups =
                if ups.is_empty() { natural_ups(&curves, count) } else { ups.iter().map(Vector::normalize).collect() };
            let mut end = 0.0;
            let piece = |(curve, up): (Cubic, Cubic)| {
                let start = end;
                end += curve.length_to(1.0);
                Piece { curve, up, span: [start, end] }
            };
            let pieces = curves.into_iter().zip(Cubic::through(&unit_ups, &chords)).map(piece).collect();
            let hash = ([points.digest(), ups.digest()], looped).digest();
            Ok(Self(Arc::new(Track { points, ups, looped, pieces, hash })))
        })
    }

    /// The points that it passes through.
    pub fn points(&self) -> &[Vector] {
        &self.0.points
    }

    /// The ups that it was [banked](Self::banked) with, if it was.
    pub fn ups(&self) -> &[Vector] {
        &self.0.ups
    }

    /// Whether it comes back to its start.
    pub fn is_looped(&self) -> bool {
        self.0.looped
    }

    /// Its length, in metres.
    pub fn length(&self) -> f64 {
        self.0.pieces[self.0.pieces.len() - 1].span[1]
    }

    /// Its frame at a distance from its start. A looped one goes round again, and an open one goes straight on.
    pub fn pose_at(&self, distance: f64) -> Pose {
        with_strict_floats(|| self.station(distance).pose)
    }

    /// Points close enough to draw it by, from its start to its end.
    pub fn outline(&self) -> impl Iterator<Item = Vector> {
        let rest =
            self.0.pieces.iter().flat_map(|piece| (1..=DETAIL).map(|part| piece.curve.at(part as f64 / DETAIL as f64)));
        self.0.points[..1].iter().copied().chain(rest)
    }

    /// The distance from its start to the place nearest to `point`. It visits the whole curve.
    pub fn nearest(&self, point: impl Into<Vector>) -> f64 {
        let point = point.into();
        with_strict_floats(|| {
            let (mut best, mut from) = ((f64::INFINITY, 0, 0.0), self.0.points[0]);
            for (index, to) in self.outline().skip(1).enumerate() {
                let way = to - from;
                let share = ((point - from).dot(&way) * way.norm_squared().inverse_or_zero()).within(0.0, 1.0);
                let away = (from + way * share - point).norm_squared();
                if away < best.0 {
                    best = (away, index / DETAIL, ((index % DETAIL) as f64 + share) / DETAIL as f64);
                }
                from = to;
            }
            let piece = &self.0.pieces[best.1];
            self.follow(piece.span[0] + piece.curve.length_to(best.2), &point).0.within(0.0, self.length())
        })
    }

    #[cfg(feature = "replay")]
    pub(crate) fn content_hash(&self) -> u64 {
        self.0.hash
    }

    pub(crate) fn station(&self, distance: f64) -> Station {
        let (Track { pieces, looped, .. }, length) = (&*self.0, self.length());
        let within =
            if *looped { distance - length * (distance / length).floor() } else { distance.within(0.0, length) };
        let Piece { curve, up, span: [start, end] } =
            &pieces[pieces.partition_point(|piece| piece.span[1] < within).min(pieces.len() - 1)];
        let mut u = ((within - start) * (end - start).inverse_or_zero()).within(0.0, 1.0);
        for _ in 0..8 {
            let over = start + curve.length_to(u) - within;
            if over.abs() < 1e-10 {
                break;
            }
            u = (u - over * curve.slope(u).norm().inverse_or_zero()).within(0.0, 1.0);
        }

        let (ahead, per_metre, raw) = (curve.heading(u), curve.slope(u).norm().greater(1e-9).recip(), up.at(u));
        let beyond = if *looped { 0.0 } else { distance - within };
        let (y, swerve) = (across(raw, ahead), curve.0[2] * 2.0 + curve.0[3] * (6.0 * u));
        let pose = pose(curve.at(u) + ahead * beyond, facing(ahead, y));
        if beyond != 0.0 {
            return Station { pose, curvature: Vector::zeros(), turning: Vector::zeros() };
        }
        let curvature = (swerve - ahead * swerve.dot(&ahead)) * (per_metre * per_metre);
        let roll = (up.slope(u) * per_metre - curvature * raw.dot(&ahead)).dot(&ahead.cross(&y));
        Station { pose, curvature, turning: ahead.cross(&curvature) + ahead * (roll / raw.dot(&y).greater(0.05)) }
    }

    /// Slides from `distance` to the place abreast of `point`, by Newton's method, or by halving where that overshoots.
    /// At a kink there may be no such place, and it stops at the kink.
    pub(crate) fn follow(&self, mut distance: f64, point: &Vector) -> (f64, Station) {
        let (mut station, [mut low, mut high]) = (self.station(distance), [f64::NEG_INFINITY, f64::INFINITY]);
        for _ in 0..32 {
            let gap = point - station.pose.translation.vector;
            let way =
                gap.dot(&(station.pose.rotation * Vector::x())) / (1.0 - gap.dot(&station.curvature)).greater(0.5);
            *(if way > 0.0 { &mut low } else { &mut high }) = distance;
            if way.abs() < 1e-9 || high - low < 1e-9 {
                break;
            }
            distance = if way.abs() < 0.5 * (high - low) { distance + way } else { low.midpoint(high) };
            station = self.station(distance);
        }
        (distance, station)
    }

    /// The same for a point that may have jumped to another part of the curve.
    pub(crate) fn refind(&self, distance: f64, point: &Vector) -> f64 {
        /// A point this close is taken to be where it was followed to, in metres.
        const CLOSE: f64 = 0.01;
        let (followed, station) = self.follow(distance, point);
        let away = (station.pose.translation.vector - point).norm();
        if away < CLOSE {
            return followed;
        }
        let (nearest, length) = (self.nearest(*point), self.length());
        let laps = if self.0.looped { ((distance - nearest) / length).round() } else { 0.0 };
        let better = (self.station(nearest).pose.translation.vector - point).norm() < 0.5 * away;
        if better { nearest + laps * length } else { followed }
    }
}

impl PartialEq for Spline {
    fn eq(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|Self(it)| (it.hash, it.looped, &it.points, &it.ups));
        Arc::ptr_eq(&self.0, &other.0) || a == b
    }
}

impl Digest for Spline {
    fn feed(&self, hasher: &mut Hasher) {
        self.0.hash.feed(hasher);
    }
}

impl fmt::Debug for Spline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (points, looped) = (self.0.points.len(), self.0.looped);
        f.debug_struct("Spline").field("points", &points).field("looped", &looped).finish_non_exhaustive()
    }
}
