//! A contact that a mechanism has taken from the sweeps, which would feel only the mass of the one link that it is on.

use super::node::Node;
use super::row::Row;
use super::scribe::Scribe;
use crate::joint::{Gauge, Gradient};
use crate::solver::dynamics::sane;
use crate::solver::{Contact, ContactPoint, Group, Seat, Step, Texture};
use crate::tuning::{MAX_PUSH_SPEED, SLIPPING, TOUCHING};
use heft3d_math::Vector;
use heft3d_math::lanes::{Real, Vec3};

/// A point weighs at most this many times its mechanism: less than a joint, so that it is the one to give.
const FIRMNESS: f64 = 1e3;
/// A closing speed that nothing reaches, in m/s.
const ANY_SPEED: f64 = 1e9;

/// Its rows are its points, two of friction, and then one against twisting if it has several points, and three against
/// rolling if it has such a texture.
#[derive(Clone, Default)]
pub struct Touch {
    pub key: u32,
    pub seat: Seat,
    /// Slots, until it is assembled.
    pub nodes: [u32; 2],
    contact: Contact<f32, 4>,
    texture: Texture,
    /// At the start of the step.
    separations: [f32; 4],
    first: usize,
    /// From the start of the step to the middle of this substep.
    time: f64,
}

impl Touch {
    /// `None` for a soft contact, which is a spring of the bodies' own masses.
    pub fn new(group: &Group, step: &Step<'_>, key: u32, seat: Seat, slots: [u32; 2]) -> Option<Self> {
        let mut contact = group.contact(seat);
        let texture =
            step.textures.get(key as usize).filter(|_| contact.terms.texture != 0.0).copied().unwrap_or_default();
        let fixed = seat.variant.is_fixed();
        let separations = contact.separations((!fixed).then(|| group.motion(slots[0])), group.motion(slots[1]));
        contact.pressed = 0.0;
        let time = 0.5 * f64::from(step.h);
        (texture.spring[0] == 0.0).then_some(Self {
            key,
            seat,
            nodes: slots,
            contact,
            texture,
            separations,
            first: 0,
            time,
        })
    }

    /// Leaves the sweeps a contact that never pushes.
    pub fn take(&self, group: &mut Group) {
        group.set_contact(self.seat, &Contact { points: [ContactPoint::ABSENT; 4], grip: Vec3::ZERO, ..self.contact });
    }

    fn points(&self) -> &[ContactPoint<f32>] {
        &self.contact.points[..if self.seat.variant.is_point() { 1 } else { 4 }]
    }

    /// The normal and the two tangents.
    fn axes(&self) -> [Vector; 3] {
        let (normal, tangent) = (self.contact.site.normal.widen(), self.contact.site.tangent.widen());
        [normal, tangent, normal.cross(&tangent)]
    }

    /// The speeds along the tangents at which it does not slip.
    fn belt(&self) -> [f64; 2] {
        let (belt, [_, tangent, bitangent]) =
            (self.texture.belt.widen() + self.texture.swerve.widen() * self.time, self.axes());
        [-belt.dot(&tangent), -belt.dot(&bitangent)]
    }

    /// Writes its rows, with last step's impulses as the first guess at what bears on its friction.
    pub fn lay_first(&mut self, scribe: &mut Scribe<'_>) {
        self.first = scribe.at;
        self.write(scribe);
        let ratio = scribe.step.h / self.contact.terms.h;
        for (row, point) in scribe.rows[self.first..].iter_mut().zip(self.points()) {
            row.impulse = sane(point.impulse * ratio).into();
        }
        self.tighten(scribe.rows);
    }

    pub fn lay_again(&mut self, scribe: &mut Scribe<'_>) {
        scribe.at = self.first;
        self.write(scribe);
        self.tighten(scribe.rows);
    }

    fn write(&self, scribe: &mut Scribe<'_>) {
        let [normal, tangent, bitangent] = self.axes();
        let mut arms = self.contact.site.arms.map(Vec3::widen);
        if self.seat.variant.is_fixed() {
            arms[0] = Vector::zeros();
        }
        for (point, &separation) in self.points().iter().zip(&self.separations) {
            let offset = tangent * f64::from(point.offset[0]) + bitangent * f64::from(point.offset[1]);
            let gradient = Gradient::along(normal, arms.map(|arm| arm + offset));
            let value = f64::from(separation) + gradient.speed(scribe.ends().map(|node| &node.travel));
            let bias = (-value * f64::from(scribe.step.fixed_contact.rate)).lesser(MAX_PUSH_SPEED.into());
            let room = Gauge { value, gradient };
            scribe.barrier(room, [bias, self.calm(room, scribe)], FIRMNESS, 0.0);
        }
        scribe.pace([tangent, bitangent].map(|direction| Gradient::along(direction, arms)), self.belt(), 0.0);
        if self.points().len() > 1 {
            scribe.pace([Gradient::about(normal)], [0.0], 0.0);
        }
        if self.texture.rolling > 0.0 {
            scribe.pace(self.axes().map(Gradient::about), [0.0; 3], 0.0);
        }
    }

    /// The speed that relaxing leaves the next point with: that of its bounce, if it has been struck.
    fn calm(&self, room: Gauge, scribe: &Scribe<'_>) -> f64 {
        let pushed = scribe.rows.get(scribe.at).is_some_and(|row| row.impulse > 0.0);
        if room.value > f64::from(TOUCHING) && !pushed {
            // It is left to the next substep, so that it lands before it bounces.
            return -ANY_SPEED;
        }
        let own = self.contact.terms.texture != 0.0 && self.texture.bounce_threshold >= 0.0;
        let threshold = if own { self.texture.bounce_threshold } else { scribe.step.bounce_threshold };
        let approach = -room.gradient.speed(scribe.ends().map(|node| &node.start));
        let restitution = f64::from(self.contact.terms.restitution);
        if restitution > 0.0 && approach > f64::from(threshold) {
            restitution * approach
        } else {
            -room.value.greater(0.0) / scribe.h()
        }
    }

    /// The sum of its points' impulses, and of each times its distance from the centre.
    fn load(&self, rows: &[Row]) -> [f64; 2] {
        self.points().iter().zip(&rows[self.first..]).fold([0.0; 2], |[load, leverage], (point, row)| {
            let ([u, v], impulse) = (point.offset.map(f64::from), row.impulse.greater(0.0));
            [load + impulse, leverage + impulse * (u * u + v * v).sqrt()]
        })
    }

    /// Bounds its friction by what its points now bear.
    pub fn tighten(&self, rows: &mut [Row]) {
        let ([load, leverage], terms) = (self.load(rows), &self.contact.terms);
        let friction = f64::from(if terms.texture > 0.0 { self.texture.static_friction } else { terms.friction });
        let twisting = (self.points().len() > 1).then_some(friction * leverage);
        let rolling = (self.texture.rolling > 0.0).then_some([f64::from(self.texture.rolling) * load; 3]);
        let bounds = [friction * load; 2].into_iter().chain(twisting).chain(rolling.into_iter().flatten());
        for (row, most) in rows[self.first + self.points().len()..].iter_mut().zip(bounds) {
            row.law.bounds = [-most, most];
        }
    }

    pub fn end_substep(&mut self, rows: &[Row], nodes: &[Node], h: f64) {
        let friction = rows[self.first + self.points().len()..].iter().zip(self.belt());
        let slip: f64 =
            friction.map(|(row, belt)| row.speed(nodes, |node| &node.velocity) - belt).map(|slip| slip * slip).sum();
        let tag = self.contact.terms.texture.abs();
        self.contact.terms.texture = if tag > 0.0 && slip.sqrt() > f64::from(SLIPPING) { -tag } else { tag };
        self.contact.pressed = sane(self.contact.pressed + self.load(rows)[0] as f32);
        self.time += h;
    }

    pub fn give_back(&self, group: &mut Group, rows: &[Row], step: &Step<'_>) {
        let (mut contact, count) = (self.contact, self.points().len());
        let impulse = |row: usize| sane(rows[self.first + row].impulse as f32);
        (0..count).for_each(|point| contact.points[point].impulse = impulse(point).greater(0.0));
        contact.grip = Vec3::new(impulse(count), impulse(count + 1), if count > 1 { impulse(count + 2) } else { 0.0 });
        contact.terms.h = step.h;
        group.set_contact(self.seat, &contact);
    }
}
