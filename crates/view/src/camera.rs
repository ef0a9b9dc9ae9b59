//! Places the camera so that the action fills the picture, seen from its open side.

use crate::survey::{Action, Ball};
use heft3d::{Rotation, Vector};

/// The rise of the view's top edge for each metre ahead: a field of 30°.
pub const SLOPE: f64 = 0.268;
/// The share of the picture's width or height that the action takes.
const FILL: f64 = 0.9;
/// Even a lone body is seen from this many of its radii, to show what is around it.
const LEAST_DISTANCE: f64 = 9.0;
/// Degrees round from square on, so that boxes show two sides.
const ASKEW: f64 = 28.0;
/// Degrees above the horizon, for tall action and for action that is spread over the ground.
const ELEVATIONS: [f64; 2] = [17.0, 30.0];
/// Degrees above the horizon, to see over walls.
pub const OVERHEAD: f64 = 62.0;
/// Action whose depth is less than this share of its width is faced.
const FLAT: f64 = 0.6;
/// A view in which scenery hides no more than this share of the moving bodies is good enough.
pub const HIDDEN: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub eye: Vector,
    /// Degrees about the vertical, from looking along −z.
    pub azimuth: f64,
    pub elevation: f64,
    /// A ball round the action.
    pub stage: Ball,
    /// The radius of a typical body.
    pub grain: f64,
}

impl Camera {
    /// `aspect` is the picture's width over its height. `hidden` tells the share of the moving bodies that scenery hides from a camera.
    pub fn aim(action: &Action, aspect: f64, hidden: impl Fn(&Self) -> f64) -> Self {
        let width = |direction: Vector| reach(&action.outline, direction) + reach(&action.outline, -direction);
        let depth = |azimuth: f64| width(direction(azimuth, 0.0));
        let sides = (-5..=6).map(|step| 15.0 * f64::from(step));
        let thinnest = sides.min_by(|&a, &b| depth(a).total_cmp(&depth(b))).unwrap_or_default();
        let front = if depth(thinnest) < FLAT * depth(thinnest + 90.0) { thinnest } else { 0.0 };
        let tallness = (width(Vector::y()) / depth(front)).min(1.0);
        let elevation = ELEVATIONS[1] + (ELEVATIONS[0] - ELEVATIONS[1]) * tallness;

        let mut best = (f64::MAX, Self::fit(action, front + ASKEW, elevation, aspect));
        for elevation in [elevation, OVERHEAD] {
            for turn in [ASKEW, 180.0 + ASKEW, -ASKEW, 180.0 - ASKEW, 90.0 + ASKEW, 270.0 + ASKEW] {
                let camera = Self::fit(action, front + turn, elevation, aspect);
                let hidden = hidden(&camera);
                if hidden <= HIDDEN {
                    return camera;
                } else if hidden < best.0 {
                    best = (hidden, camera);
                }
            }
        }
        best.1
    }

    pub fn ahead(&self) -> Vector {
        -direction(self.azimuth, self.elevation)
    }

    /// From the eye to the middle of the action.
    pub fn distance(&self) -> f64 {
        (self.eye - self.stage.centre).norm()
    }

    /// The nearest camera in this direction that sees all of the action.
    pub fn fit(action: &Action, azimuth: f64, elevation: f64, aspect: f64) -> Self {
        let (stage, turn) = (Ball::around(&action.outline), facing(-direction(azimuth, elevation)));
        let local = |ball: &Ball| Ball { centre: turn.inverse() * (ball.centre - stage.centre), ..*ball };
        let outline: Vec<_> = action.outline.iter().map(local).collect();
        // Two opposite sides of a view with this slope are pushed in until they touch. The eye is where they meet.
        let meeting = |axis: Vector, slope: f64| {
            let [low, high] = [-axis, axis].map(|side| reach(&outline, side - Vector::z() * slope));
            ((high - low) / 2.0, (high + low) / (2.0 * slope))
        };
        let views = [(Vector::x(), FILL * SLOPE * aspect), (Vector::y(), FILL * SLOPE)];
        let behind =
            views.iter().map(|&(axis, slope)| meeting(axis, slope).1).fold(LEAST_DISTANCE * action.grain, f64::max);
        // With room to spare, the action is centred by narrowing the view until it fits from that far back.
        let [x, y] = views.map(|(axis, mut slope)| {
            while meeting(axis, slope).1 < behind {
                slope *= 0.98;
            }
            meeting(axis, slope).0
        });
        Self { eye: stage.centre + turn * Vector::new(x, y, -behind), azimuth, elevation, stage, grain: action.grain }
    }
}

/// The turn to the world from an upright view, in which x runs right, y down and z ahead.
pub fn facing(ahead: Vector) -> Rotation {
    Rotation::face_towards(&ahead, &-Vector::y())
}

/// The greatest product of `direction` with a point of the balls.
fn reach(balls: &[Ball], direction: Vector) -> f64 {
    balls.iter().map(|ball| ball.centre.dot(&direction) + ball.radius * direction.norm()).fold(f64::MIN, f64::max)
}

/// The unit vector this many degrees round from +z and above the horizon.
pub fn direction(azimuth: f64, elevation: f64) -> Vector {
    let ((sin, cos), (rise, run)) = (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    Vector::new(sin * run, rise, cos * run)
}
