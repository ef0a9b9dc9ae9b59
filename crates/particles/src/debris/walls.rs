//! Finds what each ball may meet of the scenery, and what pulls on it; and keeps it out.

use super::contact::Terms;
use super::{Motion, Still};
use crate::chart::{Chart, Survey};
use crate::drift::{Drift, Soaked};
use crate::surface::{Surface, keep_out};
use heft3d_math::lanes::{Octet, Real, Vec3};
use heft3d_sibling::internal::Plane;

/// The most planes that a ball keeps, of the nearest few that it finds.
pub const MOST_WALLS: usize = 4;
const MOST_FOUND: usize = 12;
/// Normals with a greater cosine are of one surface.
const SAME_NORMAL: f32 = 0.999;
/// The share of a ball's radius that nothing can press into the scenery.
const CORE: f32 = 0.75;

/// A ball's contact with a plane.
#[derive(Clone, Copy, Default)]
pub struct WallTouch {
    /// In its tile.
    pub ball: u32,
    /// Which of the ball's it is.
    pub rank: u8,
    pub normal: Vec3,
    pub gap: f32,
    pub velocity: Vec3,
    pub friction: f32,
    pub name: u32,
}

/// The plane to keep a ball out of, if it is near a surface or may reach it, and how far the ball is from that.
fn plane_of(surface: &Surface, still: &Still, travel: Vec3, seconds: f32, reach: f32) -> Option<(Plane, f32)> {
    // A surface is where it will be, so the ball starts from where that would carry it.
    let carried = surface.velocity_at(still.offset) * seconds;
    let (from, way, reach) = (still.offset + carried, travel - carried, reach + carried.length());
    let mut plane =
        surface.is_near(from, reach).then(|| surface.form.plane_at(from)).filter(|it| it.height(from) < reach)?;
    let gap = plane.height(from) - still.radius;
    if gap > 0.1 * still.radius && gap + plane.normal.dot(way) < 0.0 {
        // It would cross the plane, but may be passing the surface by.
        plane = surface.first_touch(from, way, still.radius, 1.0)?.plane;
    }
    Some((plane, plane.height(from) - still.radius))
}

pub fn find(
    stills: &mut [Still],
    motions: &[Octet],
    (chart, survey): (&mut Chart, &Survey<'_>),
    terms: &Terms,
    touches: &mut Vec<WallTouch>,
) {
    let mut found = [WallTouch::default(); MOST_FOUND + 1];
    for ((ball, still), motion) in (0..).zip(stills).zip(motions) {
        let velocity = Motion::unpack(motion.0).linear;
        let reach = 2.0 * still.radius + velocity.length() * survey.seconds + survey.lunge;
        let (entry, surfaces) = chart.about(survey, still.offset, reach);
        still.pull = entry.pull();
        if let Some(soaked) =
            entry.is_wet.then(|| Soaked::of(survey, still.offset, velocity, still.radius, still.pull)).flatten()
        {
            (still.pull, still.drift, still.dies) = (soaked.pull, Drift::new(soaked.rate, terms.h.into()), soaked.dies);
        }
        let mut count = 0;
        for surface in surfaces {
            if let Some((Plane { normal, .. }, gap)) =
                plane_of(surface, still, velocity * survey.seconds, survey.seconds, reach)
            {
                let (place, &Surface { friction, name, .. }) =
                    (found[..count].partition_point(|it| it.gap <= gap), surface);
                found.copy_within(place..count, place + 1);
                found[place] = WallTouch {
                    ball,
                    rank: 0,
                    normal,
                    gap,
                    velocity: surface.velocity_at(still.offset),
                    friction,
                    name,
                };
                count = MOST_FOUND.min(count + 1);
            }
        }
        let nearest = found[..count].first().map_or(f32::MAX, |touch| touch.gap).lesser(reach - still.radius);
        let carried = found[..count].iter().map(|it| it.velocity.length() * survey.seconds).fold(0.0, Real::greater);
        still.leeway = nearest + (1.0 - CORE) * still.radius - carried;
        let first = touches.len();
        for touch in &found[..count] {
            // The edge of a seam lies in the plane of the face that the ball is on, and so cannot be met.
            let is_hidden_by = |nearer: &WallTouch| {
                let cosine = nearer.normal.dot(touch.normal);
                cosine > SAME_NORMAL || (still.radius + touch.gap) * cosine > 0.99 * still.radius + nearer.gap
            };
            let rank = touches.len() - first;
            if rank < MOST_WALLS && !touches[first..].iter().any(is_hidden_by) {
                touches.push(WallTouch { rank: rank as u8, ..*touch });
            }
        }
    }
}

/// Stops a ball's core at the scenery. Its contacts may have given way, or a blow may have sent it where it had none.
pub fn stop(still: &Still, [motion, travel]: [&mut Octet; 2], chart: &mut Chart, survey: &Survey<'_>) {
    let (mut moving, mut moved, core) = (Motion::unpack(motion.0), Motion::unpack(travel.0), CORE * still.radius);
    if moved.linear.length() <= still.leeway {
        return;
    }
    // What is fixed has the last word.
    for is_last in [false, true] {
        let surfaces = chart.about(survey, still.offset, moved.linear.length() + core).1.iter();
        let (surfaces, old) = (surfaces.filter(|it| it.is_fixed || !is_last), moved.linear);
        [moved.linear, moving.linear] = keep_out(surfaces, still.offset, [old, moving.linear], core, survey.seconds);
        if moved.linear == old {
            break;
        }
    }
    (*motion, *travel) = (Octet(moving.pack()), Octet(moved.pack()));
}
