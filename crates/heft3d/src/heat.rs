//! Heat among the bodies, and what burning does to them.

use crate::hearth::{Hearth, hearth};
use crate::riders::Riders;
use crate::siblings::{Clock, Siblings};
use crate::{Command, Error, Event, World};
use heft3d_geometry::{MassProperties, Shape, ShapeView};
use heft3d_math::Pose;
use heft3d_math::lanes::Real;
use heft3d_rigid::internal::{Exposure, Notice, give_way};
use heft3d_rigid::{BodyId, BodyKind, BodyRef, ColliderId, ColliderRef, JointId, Mass, RigidWorld};
use heft3d_sibling::internal::{Holds, Sibling};
use heft3d_state::Crew;
use heft3d_thermal::internal::{Droplet, Effect, Host};
use heft3d_thermal::{self as thermal, Heated, Target, internal::Thermal};

thermal::thermal_calls!(World);

/// A hot or an icy water is searched for what lies still in it once in this many steps.
#[cfg(feature = "water")]
const SOUNDING_PERIOD: u64 = 16;

macro_rules! heated {
    ($($(#[$only:meta])? $id:ty: $target:expr;)*) => {$(
        $(#[$only])?
        impl Heated<World> for $id {
            fn target(self) -> Target {
                let target: fn(Self) -> Target = $target;
                target(self)
            }
        }
    )*};
}

heated! {
    BodyId: |body| Target::Body(body.into());
    ColliderId: |collider| Target::Solid(collider.into());
    (ColliderId, u32): |(collider, part)| Target::Part(collider.into(), part);
    #[cfg(feature = "soft")]
    heft3d_soft::SoftId: |soft| Target::Soft(soft.into());
}

impl Holds<Thermal> for World {
    fn held(&self) -> &Thermal {
        &self.siblings.heat
    }

    fn apply_held(&mut self, command: thermal::Command) -> Result<thermal::Outcome, thermal::Error> {
        let outcome = self.siblings.heat.apply_among(&command, &hearth!(&self.rigid, self.siblings))?;
        self.journal.note(self.rigid.steps(), || Command::Thermal(command));
        Ok(outcome)
    }
}

pub fn follow(thermal: &mut Thermal, _: &RigidWorld, notice: Notice) {
    if let Notice::OriginShifted(origin) = notice {
        thermal.shift_origin(&origin);
    }
}

/// Memory that a step reuses.
#[derive(Debug, Default)]
pub struct Ashes {
    drops: Vec<Droplet>,
    effects: Vec<Effect>,
    losses: Vec<Loss>,
}

/// The kilograms that a part of a dynamic body has lost.
#[derive(Clone, Copy, Debug)]
struct Loss {
    body: BodyId,
    collider: ColliderId,
    part: u32,
    mass: f64,
}

impl Siblings {
    /// Advances heat, once all else has moved.
    pub fn burn(
        &mut self,
        rigid: &mut RigidWorld,
        riders: &mut Riders,
        crew: &mut Crew<'_>,
        (step, _): Clock,
        events: &mut Vec<Event>,
    ) {
        let seconds = 1.0 / rigid.settings().rate;
        #[cfg(feature = "water")]
        self.rouse_bathers(rigid, seconds);
        if self.heat.is_unused() {
            return;
        }
        self.gather_drops(seconds);
        let hearth = Hearth { drops: &self.ashes.drops, ..hearth!(rigid, self) };
        self.ashes.effects.clear();
        self.ashes.effects.extend(self.heat.step_among(crew, &hearth, step, seconds));
        events.extend(self.heat.events().iter().copied().map(Event::Thermal));
        self.lighten_bodies(rigid);
        for effect in &self.ashes.effects {
            if let Effect::Spent(collider, part) = *effect {
                for joint in joints_on(rigid, ColliderId::from_bits(collider), part) {
                    give_way(rigid, joint);
                    riders.follow(rigid, Notice::JointRemoved(joint));
                }
            }
        }
        #[cfg(feature = "voxel")]
        if let Some(grids) = riders.grids.taken() {
            let spent = |effect: &Effect| if let Effect::Spent(key, part) = *effect { Some((key, part)) } else { None };
            let parts = self.ashes.effects.iter().filter_map(spent);
            grids.consume(rigid, parts.map(|(key, part)| (ColliderId::from_bits(key), part)));
            self.follow_voxels(rigid, riders);
        }
        #[cfg(feature = "soft")]
        self.sever(rigid);
        #[cfg(feature = "water")]
        self.warm_waters();
    }

    /// Gives each part that has a material its share of a blast's `heat`.
    pub fn scorch(&mut self, rigid: &RigidWorld, exposure: &Exposure<'_>, heat: f64) {
        let has_material =
            |it: &ColliderRef<'_>| it.desc().material_of(None).or(it.desc().material_of(Some(0))).is_some();
        let hearth = hearth!(rigid, self);
        for collider in exposure.colliders().into_iter().filter(|it| heat > 0.0 && has_material(it)) {
            exposure.survey(collider, |lit| {
                let part = Target::Part(collider.id().into(), lit.part);
                self.heat.scorch(part, &lit.point, [lit.area, lit.share * heat], &hearth);
            });
        }
    }

    /// Keeps heat and fire on the cells that they were on.
    #[cfg(feature = "voxel")]
    pub fn hand_down(&mut self, rigid: &RigidWorld, mut successions: Vec<heft3d_voxel::internal::Succession>) {
        successions.retain(|_| !self.heat.is_unused());
        successions.sort_by_key(|it| it.former);
        for all in successions.chunk_by(|a, b| a.former == b.former) {
            let mut heirs: Vec<u64> = all.iter().map(|it| it.heir.into()).collect();
            heirs.sort_unstable();
            heirs.dedup();
            self.heat.hand_down(all[0].former.into(), &all[0].shape, &heirs, &hearth!(rigid, self));
        }
    }

    /// Takes what has burnt from bodies that have been weighed as if they were whole.
    #[cfg(feature = "voxel")]
    pub fn lighten_again(&self, rigid: &mut RigidWorld, mut bodies: Vec<BodyId>) {
        bodies.sort_unstable();
        bodies.dedup();
        for body in bodies.into_iter().filter(|_| !self.heat.is_unused()) {
            let lost = self.heat.mass_lost(Target::Body(body.into()), &hearth!(rigid, self));
            if let Some(own) = rigid.body(body).ok().filter(|_| lost > 0.0).map(|it| own_mass(&it)) {
                _ = rigid
                    .body_mut(body)
                    .and_then(|mut it| it.set_mass(Mass::Given(scaled(own, 1.0 - lost / own.mass))));
            }
        }
    }

    /// Lists the spray and the particles that could put a fire out.
    #[allow(unused, reason = "a build may have neither")]
    fn gather_drops(&mut self, seconds: f64) {
        let drops = &mut self.ashes.drops;
        drops.clear();
        if !self.heat.is_due(seconds) || self.heat.awake().len() == 0 {
            return;
        }
        let wets = |liquid: &heft3d_coupling::Liquid| liquid.temperature() < 374.0;
        #[cfg(feature = "water")]
        for parcel in self.waters.parcels().iter().filter(|it| it.kind != heft3d_water::ParcelKind::Bubbles) {
            // It stands for all that have fallen that way since heat last advanced.
            let mass = 1e3 * parcel.volume.cubic_metres() * (self.heat.settings().interval / seconds).greater(1.0);
            let drop = Droplet {
                centre: parcel.position,
                radius: 0.5 * parcel.velocity.norm() * seconds + parcel.size,
                mass,
                is_passing: true,
            };
            let liquid = parcel.source.and_then(|id| self.waters.get(id).ok()).map(|water| water.liquid());
            drops.extend(liquid.is_none_or(wets).then_some(drop));
        }
        #[cfg(feature = "liquid")]
        for liquid in self.liquids.iter().filter(|it| !it.is_cosmetic() && wets(&it.properties().liquid)) {
            let (radius, density) = (0.5 * liquid.spacing(), liquid.properties().liquid.density());
            let mass = 8.0 * density * radius * radius * radius;
            drops.extend(liquid.positions().map(|centre| Droplet { centre, radius, mass, is_passing: false }));
        }
        drops.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
    }

    /// Each body is weighed and changed once, however many of its parts have burnt, and for however many ticks.
    fn lighten_bodies(&mut self, rigid: &mut RigidWorld) {
        let Ashes { effects, losses, .. } = &mut self.ashes;
        losses.clear();
        losses.extend(effects.iter().filter_map(|effect| {
            let Effect::Lightened(collider, part, mass) = *effect else { return None };
            let collider = ColliderId::from_bits(collider);
            let body = rigid.collider(collider).and_then(|it| rigid.body(it.body())).ok()?;
            (body.kind() == BodyKind::Dynamic).then(|| Loss { body: body.id(), collider, part, mass })
        }));
        losses.sort_unstable_by_key(|it| (u64::from(it.body), u64::from(it.collider), it.part, it.mass.to_bits()));
        self.ashes.losses.chunk_by(|a, b| a.body == b.body).for_each(|losses| _ = self.lighten(rigid, losses));
    }

    /// Takes one body's losses from its mass and inertia. If it was given a mass of its own, it loses in proportion.
    fn lighten(&self, rigid: &mut RigidWorld, losses: &[Loss]) -> Option<()> {
        let (hearth, body) = (hearth!(rigid, self), rigid.body(losses[0].body).ok()?);
        let weigh = |collider: ColliderRef<'_>| -> f64 {
            let (key, is_compound) =
                (collider.id().into(), matches!(collider.desc().shape.view(), ShapeView::Compound(_)));
            let density =
                |index| hearth.stuff(key, is_compound.then_some(index)).map_or(collider.desc().density, |it| it.1);
            (0..).map_while(|index| Some(part_of(collider, index)?.0.mass_properties(density(index)).mass)).sum()
        };
        let by_density: f64 = body.colliders().filter(|it| !it.desc().sensor).map(weigh).sum();
        let left = (by_density - self.heat.mass_lost(Target::Body(body.id().into()), &hearth)).greater(0.0);
        let (own, before) = (own_mass(&body), left + losses.iter().map(|it| it.mass).sum::<f64>());
        let in_place = losses.iter().try_fold(own, |rest, loss| {
            let collider = rigid.collider(loss.collider).ok()?;
            let (shape, pose) = part_of(collider, loss.part)?;
            let gone = shape.mass_properties(1.0).transformed(&(collider.desc().pose * pose));
            Some(rest + scaled(gone, -loss.mass / before * own.mass / gone.mass))
        })?;
        // Where the parts' own shares would leave an inertia that no body can have, all of the body loses alike.
        let choices = [in_place, scaled(own, left / before)];
        let mut body = rigid.body_mut(body.id()).ok()?;
        choices.into_iter().find_map(|mass| body.set_mass(Mass::Given(mass)).ok())
    }

    /// Wakes the heat of what is in a hot or an icy water: of what it moves at once, and of the rest now and then.
    #[cfg(feature = "water")]
    fn rouse_bathers(&mut self, rigid: &RigidWorld, seconds: f64) {
        let hearth = hearth!(rigid, self);
        let is_felt = |water: heft3d_water::WaterRef<'_>| Thermal::is_felt(water.liquid().temperature(), &hearth);
        if (self.heat.is_unused() || self.heat.is_due(seconds)) && self.waters.iter().any(is_felt) {
            for key in self.waters.loads().map(|load| load.key) {
                if self.waters.submerged(key).and_then(|it| self.waters.get(it.water).ok()).is_some_and(is_felt) {
                    self.heat.rouse(Target::Body(key), &hearth);
                }
            }
        }
        if rigid.steps().is_multiple_of(SOUNDING_PERIOD) {
            self.waters.iter().filter(|&it| is_felt(it)).for_each(|it| self.heat.rouse_soaked(&it.bounds(), &hearth));
        }
    }

    #[cfg(feature = "water")]
    fn warm_waters(&mut self) {
        let key = |effect: &Effect| if let Effect::Warmed(key, ..) = effect { Some(*key) } else { None };
        self.ashes.effects.sort_by_key(key);
        for effects in self.ashes.effects.chunk_by(|a, b| key(a) == key(b)) {
            let each = effects
                .iter()
                .filter_map(|it| if let Effect::Warmed(_, point, joules) = it { Some((point, *joules)) } else { None });
            if let Some((water, (hottest, _))) = key(&effects[0]).zip(each.clone().max_by(|a, b| a.1.total_cmp(&b.1))) {
                self.waters.warm(heft3d_water::WaterId::from_bits(water), hottest, each.map(|it| it.1).sum());
            }
        }
    }

    /// Cuts each cloth and rope where it has burnt away.
    #[cfg(feature = "soft")]
    fn sever(&mut self, rigid: &mut RigidWorld) {
        let each = self
            .ashes
            .effects
            .iter()
            .filter_map(|it| if let Effect::Severed(soft, vertex) = it { Some((*soft, *vertex)) } else { None });
        let mut cuts: Vec<_> = each.collect();
        cuts.sort_unstable();
        for cuts in cuts.chunk_by(|a, b| a.0 == b.0) {
            let (soft, vertices) = (heft3d_soft::SoftId::from_bits(cuts[0].0), cuts.iter().map(|it| it.1).collect());
            let cut = crate::softs::apply(
                &mut self.softs,
                rigid,
                &heft3d_soft::Command::Edit(soft, heft3d_soft::Edit::Cut(vertices)),
            );
            debug_assert!(cut.is_ok(), "only a cloth or a rope that is there can burn");
        }
    }
}

fn scaled(mut properties: MassProperties, factor: f64) -> MassProperties {
    (properties.mass, properties.inertia) = (properties.mass * factor, properties.inertia * factor);
    properties
}

/// In its own frame.
fn own_mass(body: &BodyRef<'_>) -> MassProperties {
    if let Mass::Given(given) = body.mass_source() {
        return given;
    }
    let (mut own, turn) = (MassProperties::default(), body.rotation().to_rotation_matrix().into_inner());
    let inertia = turn.transpose() * body.inertia() * turn;
    (own.mass, own.centre, own.inertia) =
        (body.mass(), body.point_to_local(body.centre_of_mass()), (inertia + inertia.transpose()) * 0.5);
    own
}

/// With its pose in the collider's frame.
fn part_of(collider: ColliderRef<'_>, index: u32) -> Option<(&Shape, Pose)> {
    let shape = &collider.desc().shape;
    match shape.view() {
        ShapeView::Compound(compound) => compound.parts().get(index as usize).map(|part| (&part.shape, part.pose)),
        _ => (index == 0).then_some((shape, Pose::identity())),
    }
}

/// The joints of a body whose anchors are nearer to one of its parts than to any other.
fn joints_on(rigid: &RigidWorld, collider: ColliderId, part: u32) -> Vec<JointId> {
    let Ok(body) = rigid.collider(collider).and_then(|it| rigid.body(it.body())) else { return Vec::new() };
    let nearest = |anchor: Pose| {
        let each = body.colliders().filter(|it| !it.desc().sensor).filter_map(|it| {
            let near = it.desc().shape.closest_point(&it.pose().inv_mul(&anchor).translation.vector, f64::INFINITY)?;
            Some((near.distance, it.id(), near.parts[0].unwrap_or(0)))
        });
        each.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, collider, part)| (collider, part))
    };
    let is_held_by_it =
        |(end, anchor): (Option<BodyId>, Pose)| end == Some(body.id()) && nearest(anchor) == Some((collider, part));
    let held = body.joints().filter(|joint| joint.bodies().into_iter().zip(joint.frames()).any(is_held_by_it));
    let mut held: Vec<_> = held.map(|joint| joint.id()).collect();
    held.sort_unstable();
    held
}
