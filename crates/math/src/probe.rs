//! Digests of this build's arithmetic on fixed inputs.
//!
//! Two builds that give different digests will not keep in step, whether a compiler, a CPU or a new version of a
//! dependency is the cause. The inputs are hidden from the optimiser, so the sums are done by the code that ships.

use crate::fixed_point::{Accumulator, Fixed, FixedRotation, FixedVector};
use crate::lanes::{Quat, Real, Vec3};
use crate::random::mix;
use crate::{Matrix, Random, Rotation, Vector, portable, pose, rotation_about, rotation_between};
use std::hint::black_box;

/// A digest of every fixed-point function, on small, large and saturating inputs.
pub fn fixed_point() -> u64 {
    let (mut random, mut digest, sum) = (Random::new(black_box(1)), Digest(0), Accumulator::new());
    let mut turn = FixedRotation::IDENTITY;
    for _ in 0..256 {
        let mut any = || Fixed::from_bits(random.next_u64() as i64 >> random.below(64));
        let (a, b, u, v) = (any(), any(), FixedVector::new(any(), any(), any()), FixedVector::new(any(), any(), any()));
        digest.fixed([a + b, a - b, a * b, a / b, a.abs().sqrt(), a.sin(), a.cos(), a.atan2(b), u.dot(v), u.length()]);
        turn = FixedRotation::about(u, a) * turn;
        for vector in [u.cross(v), u.unit_or_zero(), turn * v] {
            digest.fixed(vector.to_array());
        }
        sum.add(b);
        digest.floats(&[a.to_f64()]);
        digest.fixed([sum.total(), Fixed::from_f64(b.to_f64() / 3.0).unwrap_or_default()]);
    }
    digest.0
}

/// A digest of the [`portable`] functions, and of the nalgebra operations that the engine relies on.
///
/// No subnormal number arises, so a thread's flush-to-zero setting does not change it.
pub fn floats() -> u64 {
    let (mut random, mut digest) = (Random::new(black_box(2)), Digest(0));
    for _ in 0..256 {
        elementary(&mut random, &mut digest);
    }
    for _ in 0..64 {
        rotations(&mut random, &mut digest);
        matrices(&mut random, &mut digest);
    }
    digest.0
}

fn elementary(random: &mut Random, digest: &mut Digest) {
    use portable::{acos, asin, atan2, cbrt, cos, exp, ln, pow, sin, tan};
    let (unit, small) = (random.between(-1.0, 1.0), random.between(-8.0, 8.0));
    let any = unit * (1u64 << random.below(50)) as f64 / 1024.0;
    for x in [small, any] {
        digest.floats(&[sin(x), cos(x), tan(x), cbrt(x), ln(x.abs()), atan2(x, unit), pow(x.abs(), small)]);
    }
    digest.floats(&[asin(unit), acos(unit), exp(small), exp(600.0 * unit), any.abs().sqrt(), any * small + unit]);
    digest.floats(&[f32::angle_of(unit as f32, small as f32).into()]);
}

fn rotations(random: &mut Random, digest: &mut Digest) {
    let (u, v) = (random.direction() * 3.0, random.direction() * 1e6);
    let (p, q) = (random.rotation(), random.rotation());
    let (a, b) = (pose(u, p), pose(v, q));
    digest.floats(&[u.dot(&v), v.norm(), p.coords.dot(&q.coords), p.angle()]);
    for vector in [u.cross(&v), v.normalize(), p * v, p.inverse_transform_vector(&u), p.scaled_axis()] {
        digest.floats(&vector);
    }
    for pose in [a * b, a.inverse(), a.inv_mul(&b)] {
        digest.floats(pose.translation.vector.iter().chain(&pose.rotation.coords));
    }
    let through_matrix = Rotation::from_rotation_matrix(&p.to_rotation_matrix());
    let (about, between) = (rotation_about(v, u.x), rotation_between(u, v));
    for rotation in [about, between, through_matrix, p.nlerp(&q, 0.3), Rotation::from_scaled_axis(u)] {
        digest.floats(&rotation.coords);
    }
    digest.floats(&(Quat::narrow(&p) * Quat::narrow(&q)).normalised().rotate(Vec3::narrow(&u)).widen());
}

fn matrices(random: &mut Random, digest: &mut Digest) {
    let axes = random.rotation().to_rotation_matrix().into_inner();
    let moments = Vector::new(random.between(1.0, 2.0), random.between(3.0, 4.0), random.between(5.0, 6.0));
    let inertia = axes * Matrix::from_diagonal(&moments) * axes.transpose();
    let eigen = inertia.symmetric_eigen();
    digest.floats(inertia.iter().chain(&(inertia * moments)).chain([&inertia.determinant()]));
    digest.floats(eigen.eigenvalues.iter().chain(&eigen.eigenvectors));
    digest.floats(inertia.try_inverse().iter().flatten());
    digest.floats(inertia.cholesky().map(|factors| factors.solve(&moments)).iter().flatten());
}

/// Each word passes through a one-to-one mix, so a change to any single result changes the digest.
struct Digest(u64);

impl Digest {
    fn floats<'a>(&mut self, values: impl IntoIterator<Item = &'a f64>) {
        self.0 = values.into_iter().fold(self.0, |digest, value| mix(digest ^ value.to_bits()));
    }

    fn fixed(&mut self, values: impl IntoIterator<Item = Fixed>) {
        self.0 = values.into_iter().fold(self.0, |digest, value| mix(digest ^ value.to_bits() as u64));
    }
}
