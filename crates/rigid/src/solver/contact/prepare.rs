use super::Contact;
use super::patch::{Patch, at_point, response_to};
use super::texture::PreparedTexture;
use crate::solver::dynamics::{Mobility, sane};
use crate::solver::sweep::{Cursor, Kernel};
use crate::tuning::PRELOAD_SHARE;
use heft3d_math::columns;
use heft3d_math::lanes::{Column, Columns, Lanes, Real, Sym3, Vec3};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A contact during one step.
#[derive(Clone, Copy)]
pub struct PreparedContact<T, const N: usize> {
    pub(super) mobilities: [Mobility<T>; 2],
    /// How the three rates answer a push at the centre and its two moments.
    pub(super) response: Sym3<T>,
    /// The mass that each point feels along the normal.
    pub(super) masses: [T; N],
    /// Each point's separation now.
    pub(super) separations: [T; N],
    /// The same at the start of the step.
    pub(super) initial: [T; N],
    pub(super) friction: FrictionMass<T>,
    /// Each point's distance from the centre.
    pub(super) radii: [T; N],
    /// Each point's separation at the start of the substep. Kept only where a contact bounces.
    pub(super) previous: [T; N],
    /// Written only where some lane of a register has one.
    pub(super) textured: PreparedTexture<T>,
}
columns!(PreparedContact<N> { mobilities, response, masses, separations, initial, friction, radii, previous, textured });

impl<const N: usize> Default for PreparedContact<Column, N> {
    fn default() -> Self {
        let ((mobilities, response, friction), zeros) = (Default::default(), [Column::default(); N]);
        Self {
            mobilities,
            response,
            masses: zeros,
            separations: zeros,
            initial: zeros,
            friction,
            radii: zeros,
            previous: zeros,
            textured: PreparedTexture::default(),
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct FrictionMass<T> {
    /// The symmetric 2 × 2 mass along the tangents: its first and second diagonal entries, and the one between.
    pub sticking: [T; 3],
    /// One mass for both tangents, so that a sliding contact pushes straight against its slip.
    pub sliding: T,
    pub twist: T,
}
columns!(FrictionMass { sticking, sliding, twist });

/// Works out masses and separations, and applies last step's impulses.
pub struct Prepare<'a, const N: usize, const FIXED: bool> {
    /// Set if any contact has restitution.
    pub bouncy: &'a AtomicBool,
}

impl<const N: usize, const FIXED: bool> Kernel for Prepare<'_, N, FIXED> {
    type Data = Contact<Column, N>;
    type Prepared = PreparedContact<Column, N>;

    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: Cursor<'_, L>, data: &mut Self::Data, prepared: &mut Self::Prepared) {
        let (contact, zero, h) = (cursor.load(data), cursor.splat(0.0), cursor.splat(cursor.scene.step.h));
        let (a, b) = (if FIXED { None } else { Some(cursor.placement(0)) }, cursor.placement(1));
        let (drift, patch) = (contact.drift(a.as_ref(), &b), Patch::new(contact.site, cursor.mobilities::<FIXED>()));
        let (response, friction) = masses::<L::F, FIXED>(&patch);

        let (step, textured) = (cursor.scene.step, contact.terms.texture.abs().above(zero));
        if L::F::bits(textured) != 0 {
            for lane in cursor.at..cursor.at + L::WIDTH {
                let texture = step.textures.get(cursor.keys[lane] as usize).copied().unwrap_or_default();
                prepared.textured.set(lane, texture.prepare(step));
            }
        }

        let opened = contact.opened(&drift);
        let (ratio, mut sum) = (h / contact.terms.h, Vec3::all(zero));
        let (mut masses, mut separations, mut radii) = ([zero; N], [zero; N], [zero; N]);
        for (i, point) in contact.points.iter().enumerate() {
            let ([u, v], impulse) = (point.offset, sane(point.impulse * ratio));
            masses[i] =
                at_point::<L::F, N>(response_to::<L::F, N>(&response, point.offset), point.offset).inverse_or_zero();
            separations[i] = point.separation + at_point::<L::F, N>(opened, point.offset);
            if L::F::bits(textured) != 0 {
                let softness = if FIXED { step.fixed_contact } else { step.contact };
                let sag =
                    (impulse * masses[i].inverse_or_zero()).times(PRELOAD_SHARE / (softness.firmness * softness.rate));
                let preload = sag.lesser(cursor.load(&prepared.textured.texture.preload));
                separations[i] = Real::select(textured, separations[i] - preload, separations[i]);
            }
            radii[i] = (u * u + v * v).sqrt();
            sum += Vec3::new(impulse, impulse * u, impulse * v);
            cursor.store(&mut data.points[i].impulse, impulse);
        }
        let grip = Vec3::new(sane(contact.grip.x * ratio), sane(contact.grip.y * ratio), sane(contact.grip.z * ratio));
        cursor.store(&mut data.grip, grip);
        cursor.store(&mut data.pressed, zero);
        cursor.store(&mut data.terms.h, h);
        cursor.store(&mut prepared.mobilities, patch.mobilities);
        cursor.store(&mut prepared.response, response);
        cursor.store(&mut prepared.masses, masses);
        cursor.store(&mut prepared.friction, friction);
        cursor.store(&mut prepared.radii, radii);
        for columns in [&mut prepared.separations, &mut prepared.initial, &mut prepared.previous] {
            cursor.store(columns, separations);
        }
        if L::F::bits(contact.terms.restitution.above(zero)) != 0 && !self.bouncy.load(Relaxed) {
            self.bouncy.store(true, Relaxed);
        }

        let velocity = &cursor.scene.bodies.velocity;
        let impulse = patch.pressure(sum) + patch.shear(grip);
        cursor.set_screws::<FIXED>(velocity, patch.apply::<N, FIXED>(cursor.screws::<FIXED>(velocity), impulse));
    }
}

/// The patch's response, and the masses that friction feels.
#[inline(always)]
fn masses<T: Real, const FIXED: bool>(patch: &Patch<T>) -> (Sym3<T>, FrictionMass<T>) {
    let (n, t, b) = (patch.normal, patch.tangent, patch.bitangent());
    let zero = n.x.zero();
    let (mut along, mut between, mut tilt) = (Vec3::all(zero), zero, Vec3::all(zero));
    let mut inertia = Sym3 { diagonal: tilt, off: tilt };
    for end in usize::from(FIXED)..2 {
        let (arm, mobility) = (patch.arms[end], patch.mobilities[end]);
        let levers = [arm.cross(n), arm.cross(t), arm.cross(b)];
        let spins = [mobility.angular * levers[0], mobility.angular * levers[1], mobility.angular * levers[2]];
        let (free_n, free_t) = (n.scale(mobility.linear), t.scale(mobility.linear));
        along += Vec3::new(free_n.dot(n), free_t.dot(t), b.scale(mobility.linear).dot(b))
            + Vec3::new(levers[0].dot(spins[0]), levers[1].dot(spins[1]), levers[2].dot(spins[2]));
        between += free_t.dot(b) + levers[1].dot(spins[2]);
        tilt += spins[0];
        inertia.diagonal += mobility.angular.diagonal;
        inertia.off += mobility.angular.off;
    }
    let (about_t, about_b) = (inertia * t, inertia * b);
    let response = Sym3 {
        diagonal: Vec3::new(along.x, about_b.dot(b), about_t.dot(t)),
        off: Vec3::new(-about_t.dot(b), tilt.dot(t), -tilt.dot(b)),
    };
    let inverse = (along.y * along.z - between * between).inverse_or_zero();
    let friction = FrictionMass {
        sticking: [along.z * inverse, along.y * inverse, -(between * inverse)],
        sliding: along.y.greater(along.z).inverse_or_zero(),
        twist: (inertia * n).dot(n).inverse_or_zero(),
    };
    (response, friction)
}
