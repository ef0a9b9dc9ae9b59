//! The state of one set, and how commands change it.

use crate::debris::{Ball, Memory};
use crate::limits::{MAX_EMITTERS, MAX_SPEED, MAX_SPREAD};
use crate::spread::block_of;
use crate::vigil::Vigil;
use crate::{Edit, Emitter, Error, Kind, Particle, ParticlesDesc, Properties};
use heft3d_coupling::Blast;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::{BLOCK, Real, Vec3};
use heft3d_math::{Pose, Random, Vector};
use heft3d_sibling::internal::Scenery;
use heft3d_state::{Id, Record, State};
use std::mem::discriminant;

/// A set's origin is brought back to it, or to its first emitter, from this far off, in metres.
const ADRIFT: f64 = 128.0;

/// Names a set of particles.
pub type ParticlesId = Id<ParticlesTag>;

pub enum ParticlesTag {}

impl heft3d_state::Kind for ParticlesTag {
    const NAME: &'static str = "set of particles";
}

/// An emitter, and the fraction of a particle that it has made.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Spout {
    pub emitter: Emitter,
    pub due: f64,
}

#[derive(Debug, Default, State)]
#[model]
pub struct Swarm {
    pub name: Option<std::sync::Arc<str>>,
    pub properties: Properties,
    pub spouts: Vec<Spout>,
    /// The state of its generator.
    pub random: u64,
    /// The next serial.
    pub born: u32,
    pub asleep: bool,
    pub origin: Vector,
    pub offsets: [Vec<f32>; 3],
    pub velocities: [Vec<f32>; 3],
    pub radii: Vec<f32>,
    pub lifetimes: Vec<f32>,
    pub lives_left: Vec<f32>,
    pub serials: Vec<u32>,
    /// Empty unless it is debris.
    pub balls: Vec<Ball>,
    #[history]
    pub memories: Vec<Memory>,
    #[history]
    pub vigil: Vigil,
}

pub fn held(velocity: Vec3) -> Vec3 {
    velocity.greater(Vec3::all(-MAX_SPEED as f32)).lesser(Vec3::all(MAX_SPEED as f32))
}

impl Swarm {
    pub fn new(desc: &ParticlesDesc) -> Result<Self, BadNumber> {
        desc.properties.check()?;
        let (name, properties, random) = (desc.name.clone(), desc.properties.clone(), Random::new(desc.seed).state());
        let mut swarm = Self { name, properties, random, ..Self::default() };
        swarm.set_emitters(&desc.emitters).map(|()| swarm)
    }

    pub fn len(&self) -> usize {
        self.radii.len()
    }

    #[inline]
    pub fn offset(&self, index: usize) -> Vec3 {
        Vec3::new(self.offsets[0][index], self.offsets[1][index], self.offsets[2][index])
    }

    #[inline]
    pub fn velocity(&self, index: usize) -> Vec3 {
        Vec3::new(self.velocities[0][index], self.velocities[1][index], self.velocities[2][index])
    }

    #[inline]
    pub fn set_offset(&mut self, index: usize, offset: Vec3) {
        self.offsets.iter_mut().zip(offset.to_array()).for_each(|(all, part)| all[index] = part);
    }

    #[inline]
    pub fn set_velocity(&mut self, index: usize, velocity: Vec3) {
        self.velocities.iter_mut().zip(held(velocity).to_array()).for_each(|(all, part)| all[index] = part);
    }

    /// Starts its wait for sleep again. If it sleeps, the next step wakes it.
    pub fn disturb(&mut self) {
        self.vigil = Vigil::default();
    }

    fn set_emitters(&mut self, emitters: &[Emitter]) -> Result<(), BadNumber> {
        check::between("number of emitters", emitters.len() as f64, 0.0, MAX_EMITTERS as f64)?;
        emitters.iter().try_for_each(Emitter::check)?;
        let mut fixed = emitters.iter().filter(|it| it.body.is_none()).map(|it| it.position).peekable();
        let first = fixed.peek().copied().unwrap_or_default();
        fixed.try_for_each(|at| check::vector("distance between emitters", &(at - first), MAX_SPREAD))?;
        self.spouts.resize(emitters.len(), Spout { emitter: Emitter::new([0.0; 3]), due: 0.0 });
        self.spouts.iter_mut().zip(emitters).for_each(|(spout, emitter)| spout.emitter = *emitter);
        Ok(())
    }

    /// Refuses `count` more at these places if they would be too many, or too far apart. If they are most of it, its origin
    /// goes to them.
    fn make_room(&mut self, count: usize, mut places: impl Iterator<Item = Vector> + Clone) -> Result<(), BadNumber> {
        self.check_count(count)?;
        let keeps_all =
            |at: &Vector| (0..self.len()).all(|it| (self.origin + self.offset(it).widen() - at).amax() <= MAX_SPREAD);
        let leader = places.clone().next().filter(|at| count >= self.len() && self.is_far(at) && keeps_all(at));
        let origin = leader.unwrap_or(self.origin);
        places.try_for_each(|at| check::vector("distance from the other particles", &(at - origin), MAX_SPREAD))?;
        leader.into_iter().for_each(|at| self.move_origin(at));
        Ok(())
    }

    fn check_count(&self, count: usize) -> Result<(), BadNumber> {
        check::between("number of particles", self.len() as f64 + count as f64, 0.0, self.properties.most().into())
    }

    /// Whether its origin would be better at a place.
    pub fn is_far(&self, at: &Vector) -> bool {
        self.len() == 0 || (at - self.origin).amax() > ADRIFT
    }

    /// Those that this leaves too far off die.
    pub fn move_origin(&mut self, to: Vector) {
        let by = std::mem::replace(&mut self.origin, to) - to;
        for index in 0..self.len() {
            let offset = self.offset(index).widen() + by;
            self.set_offset(index, Vec3::narrow(&offset));
            self.lives_left[index] = if offset.amax() > MAX_SPREAD { 0.0 } else { self.lives_left[index] };
        }
        self.reap();
        self.disturb();
    }

    /// One that is too far from the rest is left out.
    fn push(&mut self, Particle { position, velocity, radius, lifetime }: Particle) {
        if check::vector("offset", &(position - self.origin), MAX_SPREAD).is_err() {
            return;
        }
        let (offset, velocity) = (Vec3::narrow(&(position - self.origin)), held(Vec3::narrow(&velocity)));
        self.offsets.iter_mut().zip(offset.to_array()).for_each(|(all, part)| all.push(part));
        self.velocities.iter_mut().zip(velocity.to_array()).for_each(|(all, part)| all.push(part));
        self.radii.push(radius as f32);
        self.lifetimes.push(lifetime as f32);
        self.lives_left.push(lifetime as f32);
        self.serials.push(self.born);
        self.balls.extend(matches!(self.properties.kind, Kind::Debris).then(Ball::default));
        self.born = self.born.wrapping_add(1);
        self.disturb();
    }

    /// Removes those that have no life left.
    pub fn reap(&mut self) {
        for first in (0..self.len()).step_by(BLOCK).rev() {
            let block = block_of(&self.lives_left, first).0;
            if block.iter().fold(false, |any, &left| any | (left <= 0.0)) {
                (first..self.len().min(first + BLOCK)).rev().for_each(|index| self.reap_one(index));
            }
        }
    }

    #[inline]
    fn reap_one(&mut self, index: usize) {
        if self.lives_left[index] <= 0.0 {
            let lists = self.offsets.iter_mut().chain(&mut self.velocities);
            for list in lists.chain([&mut self.radii, &mut self.lifetimes, &mut self.lives_left]) {
                list.swap_remove(index);
            }
            self.serials.swap_remove(index);
            if !self.balls.is_empty() {
                self.balls.swap_remove(index);
            }
            self.disturb();
        }
    }

    pub fn is_emitting(&self) -> bool {
        self.len() < self.properties.capacity as usize && self.spouts.iter().any(|spout| spout.emitter.rate > 0.0)
    }

    pub fn emit(&mut self, scenery: &dyn Scenery, seconds: f64) {
        let (mut random, mut is_first) = (Random::from_state(self.random), true);
        for place in 0..self.spouts.len() {
            let Spout { emitter, due } = self.spouts[place];
            let (carrier, due) = (emitter.body.map(|key| scenery.body(key)), due + emitter.rate * seconds);
            self.spouts[place].due = due - f64::from(due as u32);
            if emitter.rate == 0.0 || carrier.is_some_and(|body| body.is_none()) {
                continue;
            }
            let carrier = carrier.flatten();
            let pose = carrier.map_or_else(Pose::identity, |body| body.pose);
            let at = pose.rotation * emitter.position + pose.translation.vector;
            if std::mem::take(&mut is_first) && self.is_far(&at) && at.amax() <= MAX_COORDINATE {
                self.move_origin(at);
            }
            let count = self.properties.capacity.saturating_sub(self.len() as u32).min(due as u32);
            if count > 0 && (at - self.origin).amax() <= MAX_SPREAD {
                let lead =
                    seconds * self.clear_share(scenery, &emitter, &at, &(pose.rotation * emitter.velocity * seconds));
                (0..count).for_each(|_| self.push(emitter.draw(&mut random, lead, carrier.as_ref())));
            }
        }
        self.random = random.state();
    }

    /// The share of a way that an emitter's particles can go from it before they may meet a collider.
    fn clear_share(&self, scenery: &dyn Scenery, emitter: &Emitter, at: &Vector, way: &Vector) -> f64 {
        let (Some(direction), room) = (way.try_normalize(0.0), 0.5 * emitter.extent.norm() + emitter.radius[1]) else {
            return 0.0;
        };
        let mut clear = way.norm() + room;
        scenery.obstacles(0, &[at.add_scalar(-clear), at.add_scalar(clear)], &mut |it| {
            if !it.sensor && self.properties.meets(it.layers, it.mask) {
                clear = it.shape.cast_ray_at(&it.pose, at, &direction, clear).map_or(clear, |hit| hit.distance);
            }
        });
        ((clear - room) / way.norm()).within(0.0, 1.0)
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), Error> {
        match edit {
            Edit::SetProperties(new) if discriminant(&new.kind) != discriminant(&self.properties.kind) => {
                return Err(Error::NewKind);
            }
            Edit::SetProperties(new) if *new == self.properties => {}
            Edit::SetProperties(new) => {
                self.properties = new.check().map(|()| new.clone())?;
                self.disturb();
            }
            Edit::SetEmitters(emitters) => self.set_emitters(emitters)?,
            Edit::Spawn(particles) => {
                self.check_count(particles.len())?;
                particles.iter().try_for_each(Particle::check)?;
                self.make_room(particles.len(), particles.iter().map(|particle| particle.position))?;
                particles.iter().for_each(|&particle| self.push(particle));
            }
            Edit::Burst(emitter, count) => {
                emitter.check()?;
                self.make_room(
                    *count as usize,
                    [-0.5, 0.5].into_iter().map(|way| emitter.position + emitter.extent * way),
                )?;
                let mut random = Random::from_state(self.random);
                (0..*count).for_each(|_| self.push(emitter.draw(&mut random, 0.0, None)));
                self.random = random.state();
            }
            Edit::RemoveWithin(centre, radius) => {
                check::vector("centre", centre, MAX_COORDINATE).and(check::between(
                    "radius",
                    *radius,
                    0.0,
                    f64::INFINITY,
                ))?;
                for index in 0..self.len() {
                    if (self.origin - centre + self.offset(index).widen()).norm() <= *radius {
                        self.lives_left[index] = 0.0;
                    }
                }
                self.reap();
            }
            Edit::SetGoal(goal) => {
                let Kind::Flock(flocking) = &mut self.properties.kind else { return Err(Error::NotFlock) };
                flocking.goal = check::vector("goal", &goal.unwrap_or_default(), MAX_COORDINATE).map(|()| *goal)?;
            }
        }
        Ok(())
    }

    /// The changes of velocity that a blast makes, each with its particle.
    pub fn blown<'a>(
        &'a self,
        blast: &'a Blast,
        is_lit: &'a mut dyn FnMut(&Vector) -> bool,
    ) -> impl Iterator<Item = (usize, Vec3)> {
        let count = if blast.mask & self.properties.layers == 0 { 0 } else { self.len() };
        (0..count).filter_map(|index| {
            let at = self.origin + self.offset(index).widen();
            let change = blast.on_ball(&at, self.radii[index].into(), self.properties.density);
            (change != Vector::zeros() && is_lit(&at)).then(|| (index, Vec3::narrow(&change)))
        })
    }

    /// What it has in the coordinates of the world, but for its origin.
    pub fn places(&self) -> impl Iterator<Item = Vector> {
        let fixed = self.spouts.iter().filter(|spout| spout.emitter.body.is_none()).map(|spout| spout.emitter.position);
        let flocking = if let Kind::Flock(flocking) = &self.properties.kind { Some(flocking) } else { None };
        fixed.chain(flocking.into_iter().flat_map(|flocking| flocking.places()))
    }

    pub fn shift_origin(&mut self, origin: &Vector) {
        self.origin -= origin;
        self.spouts
            .iter_mut()
            .filter(|spout| spout.emitter.body.is_none())
            .for_each(|it| it.emitter.position -= origin);
        if let Kind::Flock(flocking) = &mut self.properties.kind {
            let threats = flocking.threats.iter_mut().map(|threat| &mut threat.position);
            flocking.goal.iter_mut().chain(threats).for_each(|place| *place -= origin);
        }
    }
}
