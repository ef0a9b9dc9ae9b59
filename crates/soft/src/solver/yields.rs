use heft3d_math::lanes::{Octet, Sym3, Vec3};

/// How a point answers a push in the end, once its tie or its contact has had a turn. It rests in an [`Octet`].
pub struct Yield;

impl Yield {
    pub const LEANING: f32 = 1.0;
    const TIED: f32 = 2.0;

    /// `lean` is the normal of what it lies on, times the root of the share of its mobility that this takes, and
    /// `shift` is that surface's own. Friction is a drag of `grip` times the point's mass, which had the right force in
    /// the last substep.
    pub fn leaning(lean: Vec3, shift: Vec3, grip: f32) -> Octet {
        Octet([lean.x, lean.y, lean.z, shift.x, shift.y, shift.z, Self::LEANING, grip])
    }

    pub fn tied(Sym3 { diagonal: d, off: o }: Sym3) -> Octet {
        Octet([d.x, d.y, d.z, o.x, o.y, o.z, Self::TIED, 0.0])
    }

    pub fn is_leaning(octet: &Octet) -> bool {
        octet.0[6] == Self::LEANING
    }

    /// What a solve leaves for the contact: the lean and the grip that it used, and the shift into the surface that it spared.
    pub fn spent(Octet([x, y, z, _, _, _, kind, grip]): Octet, spared: f32) -> Octet {
        if kind == Self::LEANING { Octet([x, y, z, spared, 0.0, 0.0, 0.0, grip]) } else { Octet::default() }
    }

    /// Takes that shift and that grip, if a contact with this normal and gap is the one that they were left for.
    pub fn claim(octet: &mut Octet, normal: Vec3, gap: f32) -> [f32; 2] {
        let Octet([x, y, z, spared, _, _, kind, grip]) = *octet;
        let lean = Vec3::new(x, y, z);
        if kind != 0.0 || lean.dot(normal) <= 0.98 * lean.length() || gap >= spared {
            return [0.0; 2];
        }
        *octet = Octet::default();
        [spared, grip]
    }
}
