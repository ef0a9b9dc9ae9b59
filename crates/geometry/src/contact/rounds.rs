//! Spheres and capsules against each other, in `f64` so that a planet can be one of them.

use super::segment::{along, alongside, closest};
use super::{ContactPoint, Manifolds};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Pose, Vector};

/// Cores closer than this share of the radii give no direction.
const COINCIDENT: f64 = 1e-9;

/// The slop, as a share of the lesser radius.
const SLOP: f64 = 0.01;

/// Each shape is given as its half height and radius.
pub(super) fn collide(a: (f64, f64), b: (f64, f64), b_in_a: &Pose, margin: f32, out: &mut Manifolds) {
    let split = |vector: Vector| Vec3::new(vector.x, vector.y, vector.z);
    let narrow = |vector: Vec3<f64>| Vec3::new(vector.x as f32, vector.y as f32, vector.z as f32);
    let (centre, up, radii) = (-split(b_in_a.translation.vector), Vec3::new(0.0, 1.0, 0.0), a.1 + b.1);
    let arm = if b.0 == 0.0 { Vec3::all(0.0) } else { split(b_in_a.rotation * Vector::y()) * b.0 };
    let (core_a, core_b) = ([centre - up * a.0, centre + up * a.0], [-arm, arm]);
    let (on_a, on_b) = if b.0 == 0.0 {
        (centre - up * centre.y.within(-a.0, a.0), arm)
    } else {
        let [s, t] = closest(core_a, core_b);
        (along(core_a, s), along(core_b, t))
    };
    let (squared, reach) = ((on_b - on_a).length_squared(), radii + f64::from(margin));
    if squared > reach * reach {
        return out.clear_by((squared.sqrt() - radii) as f32);
    }
    let distance = squared.sqrt();
    let normal = if distance > COINCIDENT * radii { (on_b - on_a) * (1.0 / distance) } else { across(arm, a.0) };
    let contact = |[on_a, core]: [Vec3<f64>; 2], feature: u32| {
        let separation = (core - on_a).dot(normal) - radii;
        let sway = core - on_a - normal * (separation + radii);
        let position = narrow(core - normal * (b.1 + 0.5 * separation) - sway * (b.1 / radii));
        ContactPoint { position, separation: separation as f32, feature }
    };
    let stretch = if b.0 == 0.0 { None } else { alongside(core_a, core_b, normal, radii, SLOP * a.1.lesser(b.1)) };
    match stretch {
        Some([first, last]) => out.add(narrow(normal), [contact(first, 1), contact(last, 2)], margin),
        None => out.add(narrow(normal), [contact([on_a, on_b], 0)], margin),
    }
}

/// A way out for cores that meet: across both, and upwards for two spheres.
#[cold]
fn across(arm: Vec3<f64>, half_height: f64) -> Vec3<f64> {
    let sideways = Vec3::new(arm.z, 0.0, -arm.x).unit_or_zero();
    match (sideways.length_squared() > 0.0, half_height + arm.y.abs() > 0.0) {
        (true, _) => sideways,
        (false, true) => Vec3::new(1.0, 0.0, 0.0),
        (false, false) => Vec3::new(0.0, 1.0, 0.0),
    }
}
