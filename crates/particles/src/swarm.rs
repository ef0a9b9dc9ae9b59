//! The state of one set, and how commands change it.

use crate::debris::{Ball, Memory};
use crate::limits::{MAX_EMITTERS, MAX_SPEED, MAX_SPREAD};
use crate::spread::block_of;
use crate::{Edit, Emitter, Error, Kind, Particle, ParticlesDesc, Properties};
use heft3d_coupling::Blast;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::{BLOCK, Vec3};
use heft3d_math::{Random, Vector};
use heft3d_sibling::internal::Scenery;
use heft3d_state::{Id, Record, State};
use std::mem::discriminant;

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

/// How a set waits for sleep, and what wakes it.
#[derive(Clone, Copy, Debug, Default, Record)]
#[history]
pub struct Vigil {
    /// The seconds for which it has been still.
    pub still: f32,
    /// The box round it then, and a digest of what was there.
    pub bounds: [Vec3; 2],
    pub digest: u64,
    /// Whether any of it can die of age.
    pub is_mortal: bool,
}

#[derive(Debug, Default, State)]
#[model]
pub struct Swarm {
    pub name: Option<String>,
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
        self.spouts.resize(emitters.len(), Spout { emitter: Emitter::new([0.0; 3]), due: 0.0 });
        self.spouts.iter_mut().zip(emitters).for_each(|(spout, emitter)| spout.emitter = *emitter);
        Ok(())
    }

    /// Refuses `count` more at these places, if they would be too many or too far from the rest.
    fn check_room(&self, count: usize, places: impl Iterator<Item = Vector>) -> Result<(), BadNumber> {
        check::between("number of particles", self.len() as f64 + count as f64, 0.0, self.properties.most().into())?;
        let mut origin = (self.len() > 0).then_some(self.origin);
        places.into_iter().try_for_each(|at| {
            check::vector("distance from the other particles", &(at - *origin.get_or_insert(at)), MAX_SPREAD)
        })
    }

    /// One that is too far from the rest is left out.
    pub fn push(&mut self, Particle { position, velocity, radius, lifetime }: Particle) {
        if self.len() == 0 {
            self.origin = position;
        }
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
        let mut random = Random::from_state(self.random);
        for place in 0..self.spouts.len() {
            let Spout { emitter, due } = self.spouts[place];
            let (carrier, due) = (emitter.body.map(|key| scenery.body(key)), due + emitter.rate * seconds);
            self.spouts[place].due = due - f64::from(due as u32);
            if carrier.is_none_or(|body| body.is_some()) {
                let room = self.properties.capacity.saturating_sub(self.len() as u32);
                (0..room.min(due as u32))
                    .for_each(|_| self.push(emitter.draw(&mut random, seconds, carrier.flatten().as_ref())));
            }
        }
        self.random = random.state();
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
                self.check_room(particles.len(), std::iter::empty())?;
                particles.iter().try_for_each(Particle::check)?;
                self.check_room(0, particles.iter().map(|particle| particle.position))?;
                particles.iter().for_each(|&particle| self.push(particle));
            }
            Edit::Burst(emitter, count) => {
                emitter.check()?;
                self.check_room(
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
