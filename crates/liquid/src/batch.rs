//! One liquid: its particles, and where they come from and go.

use crate::emitter::Nozzle;
use crate::limits::{MAX_OPENINGS, MAX_REACH, MAX_SPEED, SPACING};
use crate::region::bounds_of;
use crate::tuning::{JITTER, PLUNGE};
use crate::vigil::Vigil;
use crate::{Edit, Emitter, Error, LiquidDesc, Properties, Region};
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::{Real, Vec3};
use heft3d_math::{Random, Vector};
use heft3d_sibling::internal::Bounds;
use heft3d_state::{Record, State};

/// What its particles come to.
#[derive(Clone, Copy, Debug, Default, Record)]
#[model]
pub struct Extent {
    pub bounds: Bounds,
    pub middle: Vector,
    /// The mean and the greatest.
    pub speeds: [f64; 2],
}

#[derive(Debug, Default, State)]
#[model]
pub struct Batch {
    pub name: Option<std::sync::Arc<str>>,
    pub spacing: f64,
    pub properties: Properties,
    /// The oldest first.
    pub positions: Vec<Vector>,
    pub velocities: Vec<Vec3>,
    /// How many of the last have yet to be checked for room.
    pub fresh: u32,
    pub nozzles: Vec<Nozzle>,
    pub drains: Vec<Region>,
    pub asleep: bool,
    /// The mean, in its last substep.
    pub compression: f32,
    /// The bulk modulus that it has needed of late, in Pa.
    #[history]
    pub stiffness: f64,
    /// For how long it has been still, in seconds.
    #[history]
    pub still: f32,
    #[history]
    pub vigil: Vigil,
    #[derived]
    pub extent: Extent,
}

impl Batch {
    /// `room` is for how many more particles the world has.
    pub fn new(desc: &LiquidDesc, room: u32) -> Result<Self, Error> {
        let LiquidDesc {
            spacing,
            ref properties,
            ref fills,
            velocity,
            ref emitters,
            ref drains,
            cosmetic: _,
            ref name,
        } = *desc;
        check::between("spacing", spacing, SPACING[0], SPACING[1])?;
        check::vector("velocity", &velocity, MAX_SPEED).and(properties.check())?;
        let mut batch = Self { name: name.clone(), spacing, properties: properties.clone(), ..Self::default() };
        batch.set_emitters(emitters)?;
        batch.set_drains(drains)?;
        batch.measure();
        for region in fills {
            batch.fill(region, &velocity, room - batch.len())?;
        }
        Ok(batch)
    }

    pub fn len(&self) -> u32 {
        self.positions.len() as u32
    }

    /// For how many more particles it has room, if the world has for `room`.
    pub fn room(&self, room: u32) -> u32 {
        self.properties.max_particles.saturating_sub(self.len()).min(room)
    }

    /// The volume of a particle.
    pub fn share(&self) -> f64 {
        self.spacing * self.spacing * self.spacing
    }

    /// Checks and makes a change, and tells whether that disturbs it.
    pub fn edit(&mut self, edit: &Edit, room: u32) -> Result<bool, Error> {
        match edit {
            Edit::SetProperties(properties) => {
                properties.check()?;
                return Ok(std::mem::replace(&mut self.properties, properties.clone()) != *properties);
            }
            Edit::Fill(region, velocity) => self.fill(region, velocity, room)?,
            Edit::Scoop(region) => {
                region.check()?;
                let holds = region.test();
                return Ok(self.remove_where(|_, position, _| holds(position)) > 0);
            }
            Edit::AddVelocity(region, change) => {
                check::vector("velocity", change, MAX_SPEED)?;
                region.check()?;
                let (holds, limit) = (region.test(), Vec3::all(MAX_SPEED as f32));
                for (_, velocity) in self.positions.iter().zip(&mut self.velocities).filter(|(at, _)| holds(at)) {
                    *velocity = (*velocity + Vec3::narrow(change)).greater(-limit).lesser(limit);
                }
                self.measure();
            }
            // One that flows keeps it awake.
            Edit::SetEmitters(emitters) => return self.set_emitters(emitters).map(|()| false),
            Edit::SetDrains(drains) if *drains == self.drains => return Ok(false),
            Edit::SetDrains(drains) => self.set_drains(drains)?,
            Edit::Wake => {}
        }
        Ok(true)
    }

    pub fn set_emitters(&mut self, emitters: &[Emitter]) -> Result<(), Error> {
        check::between("the number of emitters", emitters.len() as f64, 0.0, MAX_OPENINGS as f64)?;
        emitters.iter().try_for_each(|emitter| emitter.check(self.spacing))?;
        self.nozzles.truncate(emitters.len());
        self.nozzles.iter_mut().zip(emitters).for_each(|(nozzle, emitter)| nozzle.emitter = *emitter);
        self.nozzles.extend(emitters[self.nozzles.len()..].iter().map(|&emitter| Nozzle { emitter, due: 0.0 }));
        Ok(())
    }

    pub fn set_drains(&mut self, drains: &[Region]) -> Result<(), Error> {
        check::between("the number of drains", drains.len() as f64, 0.0, MAX_OPENINGS as f64)?;
        drains.iter().try_for_each(Region::check)?;
        drains.clone_into(&mut self.drains);
        Ok(())
    }

    fn fill(&mut self, region: &Region, velocity: &Vector, room: u32) -> Result<(), Error> {
        check::vector("velocity", velocity, MAX_SPEED)?;
        let room = self.room(room);
        let places: Vec<_> = region.lattice(self.spacing)?.take(room as usize + 1).collect();
        if places.is_empty() {
            return Err(Error::NoRoom(self.spacing));
        }
        if places.len() > room as usize {
            return Err(Error::TooMany(room));
        }
        let old = self.extent.bounds.into_iter().filter(|_| !self.positions.is_empty());
        let corners @ [low, high] = bounds_of(places.iter().copied().chain(old));
        check::between("the width of the liquid", (high - low).max(), 0.0, MAX_REACH * self.spacing)?;
        corners.iter().try_for_each(|at| check::vector("filled position", at, MAX_COORDINATE - self.spacing))?;
        let mut random = Random::new(self.len().into());
        places.into_iter().for_each(|place| self.push(place, velocity, &mut random));
        self.measure();
        Ok(())
    }

    /// Adds a particle, which the next step keeps if it has room.
    pub fn push(&mut self, place: Vector, velocity: &Vector, random: &mut Random) {
        self.positions.push(place + Vector::from_fn(|_, _| random.between(-JITTER, JITTER)) * self.spacing);
        self.velocities.push(Vec3::narrow(velocity));
        self.fresh += 1;
    }

    /// Offers each particle in order, with its index, and gives the number that were taken.
    pub fn remove_where(&mut self, mut takes: impl FnMut(usize, &Vector, Vec3) -> bool) -> u32 {
        let (count, mut kept) = (self.positions.len(), 0);
        let first_fresh = count - self.fresh as usize;
        for index in 0..count {
            let (position, velocity) = (self.positions[index], self.velocities[index]);
            if takes(index, &position, velocity) {
                self.fresh -= u32::from(index >= first_fresh);
            } else {
                (self.positions[kept], self.velocities[kept]) = (position, velocity);
                kept += 1;
            }
        }
        if kept < count {
            self.positions.truncate(kept);
            self.velocities.truncate(kept);
            self.measure();
        }
        (count - kept) as u32
    }

    /// Removes the particles that are in its drains, and gives their number.
    pub fn drain(&mut self) -> u32 {
        let drains = std::mem::take(&mut self.drains);
        let each = drains.iter().map(Region::test).map(|holds| self.remove_where(|_, position, _| holds(position)));
        let taken = each.sum();
        self.drains = drains;
        taken
    }

    /// Removes the particles that are too far from the rest or from the origin, and gives their number.
    pub fn lose_strays(&mut self, gravity: impl FnOnce(&Vector) -> Vector) -> u32 {
        let (Extent { bounds, middle, .. }, reach) = (self.extent, MAX_REACH * self.spacing);
        let is_near = |at: &Vector, hub: Vector| (at - hub).amax() <= reach && at.amax() <= MAX_COORDINATE;
        if self.positions.is_empty() || bounds.iter().all(|at| is_near(at, middle)) {
            return 0;
        }
        // If most of it has fallen off a ledge, its middle has gone too, and what stayed would count as the strays.
        let home = self.home(&gravity(&middle));
        let fallen = self.remove_where(|_, at, _| !is_near(at, home));
        let middle = self.extent.middle;
        fallen + self.remove_where(|_, at, _| !is_near(at, middle))
    }

    /// The middle of the particles that are not falling away or, if all are, the highest. It must not be empty.
    fn home(&self, gravity: &Vector) -> Vector {
        let (middle, down) = (self.extent.middle, gravity.try_normalize(0.0).unwrap_or_default());
        let fall = PLUNGE * MAX_REACH * self.spacing;
        let plunge = (2.0 * gravity.norm() * fall).sqrt().lesser(0.5 * self.properties.max_speed);
        let staying = self.positions.iter().zip(&self.velocities).filter(|it| it.1.widen().dot(&down) <= plunge);
        let (sum, count) =
            staying.fold((Vector::zeros(), 0.0), |(sum, count), (at, _)| (sum + (at - middle), count + 1.0));
        let higher = |best: Vector, at: &Vector| if (at - best).dot(&down) < 0.0 { *at } else { best };
        if count > 0.0 { middle + sum / count } else { self.positions.iter().fold(middle, higher) }
    }

    pub fn measure(&mut self) {
        let (first, each) = (self.positions.first().copied().unwrap_or_default(), 1.0 / f64::from(self.len().max(1)));
        let speeds = self.velocities.iter().map(|velocity| f64::from(velocity.length()));
        let (sum, most) = speeds.fold((0.0, 0.0), |(sum, most), speed| (sum + speed, speed.greater(most)));
        self.extent = Extent {
            bounds: bounds_of(self.positions.iter().copied()),
            middle: first + self.positions.iter().map(|at| at - first).sum::<Vector>() * each,
            speeds: [sum * each, most],
        };
    }

    pub fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
        let corners = self.extent.bounds.into_iter().filter(|_| !self.positions.is_empty());
        let mouths = self.nozzles.iter().map(|nozzle| nozzle.emitter.position);
        let mut places = corners.chain(mouths).chain(self.drains.iter().map(|drain| drain.pose.translation.vector));
        places.try_for_each(|place| check::vector("shifted position", &(place - origin), MAX_COORDINATE))
    }

    pub fn shift_origin(&mut self, origin: &Vector) {
        self.positions.iter_mut().chain(&mut self.vigil.places).for_each(|place| *place -= origin);
        self.nozzles.iter_mut().for_each(|nozzle| nozzle.emitter.position -= origin);
        self.drains.iter_mut().for_each(|drain| drain.pose.translation.vector -= origin);
        self.measure();
    }
}
