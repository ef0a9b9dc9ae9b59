//! The simulations that ride on the rigid bodies. The list is at the foot of this file.
#![allow(unused, clippy::ptr_arg, reason = "a build may have no riders")]

use crate::stopwatch::{Lap, Timer};
use crate::{BodyId, Command, Error, Event, Pose, Shape, Vector, World};
#[cfg(feature = "replay")]
use heft3d_replay::{CommandReader, FileError, Inspection, Reader, Writer};
#[cfg(feature = "replay")]
use heft3d_rigid::internal::RiderFile;
use heft3d_rigid::internal::{Carries, Notice, Rider, Rigging, Seat};
use heft3d_rigid::{Blast, BodyRef, RigidWorld};
use heft3d_state::{Crew, State, with_strict_floats};

/// Seats each rider behind its feature. `$variant` is its own in [`Command`] and [`Lap`], `$calls` is its macro, and `$event`
/// makes its events the world's.
macro_rules! riders {
    ($($feature:literal => $seat:ident: $variant:ident($rider:ty), $calls:path, $event:path;)*) => {
        /// They take their turns in the order of the list, both before the rigid step and after it.
        #[derive(Debug, Default, State)]
        #[model]
        pub struct Riders {
            $(#[cfg(feature = $feature)] pub $seat: Seat<$rider>,)*
        }

        impl Riders {
            pub fn before_step(&mut self, rigid: &mut RigidWorld, crew: &mut Crew<'_>, timer: &mut Timer) {
                $(#[cfg(feature = $feature)]
                if let Some(rider) = self.$seat.taken() {
                    timer.time(Lap::$variant, || rider.before_step(rigid, crew));
                })*
            }

            pub fn rigging(&mut self) -> Option<&mut dyn Rigging> {
                $(#[cfg(feature = $feature)]
                if let Some(rigging) = self.$seat.taken().and_then(Rider::rigging) {
                    return Some(rigging);
                })*
                None
            }

            pub fn after_step(
                &mut self,
                rigid: &mut RigidWorld,
                crew: &mut Crew<'_>,
                timer: &mut Timer,
                events: &mut Vec<Event>,
            ) {
                $(#[cfg(feature = $feature)]
                if let Some(rider) = self.$seat.taken() {
                    timer.time(Lap::$variant, || rider.after_step(rigid, crew, &mut |event| events.push($event(event))));
                })*
            }

            pub fn follow(&mut self, rigid: &mut RigidWorld, notice: Notice) {
                $(#[cfg(feature = $feature)]
                if let Some(rider) = self.$seat.taken() {
                    with_strict_floats(|| rider.follow(rigid, notice));
                })*
            }

            pub fn weather(&mut self, rigid: &mut RigidWorld, blast: &Blast) {
                $(#[cfg(feature = $feature)]
                if let Some(rider) = self.$seat.taken() {
                    with_strict_floats(|| rider.weather(rigid, blast));
                })*
            }

            pub fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
                $(#[cfg(feature = $feature)] self.$seat.subsystem_digest(visit);)*
            }
        }

        #[cfg(feature = "replay")]
        impl Riders {
            pub fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
                $(#[cfg(feature = $feature)] self.$seat.write(file)?;)*
                Ok(())
            }

            pub fn read(&mut self, file: &mut Reader<'_, '_>, rigid: &RigidWorld) -> Result<(), FileError> {
                $(#[cfg(feature = $feature)] { self.$seat.0 = RiderFile::read(file, rigid)?; })*
                Ok(())
            }

            /// What reads the commands of the rider with this name.
            pub fn command_reader(name: &str) -> Option<fn(CommandReader<'_, '_>) -> Result<Command, FileError>> {
                $(#[cfg(feature = $feature)]
                if name == <$rider>::NAME {
                    return Some(|file| <$rider>::read_command(file).map(Command::$variant));
                })*
                None
            }

            pub fn inspect(&self, inspection: &mut Inspection) {
                $(#[cfg(feature = $feature)] self.$seat.0.inspect(inspection);)*
            }
        }

        $(#[cfg(feature = $feature)]
        impl Carries<$rider> for World {
            fn rider(&self) -> &$rider {
                &self.riders.$seat.0
            }

            fn apply_rider(
                &mut self,
                command: <$rider as Rider>::Command,
            ) -> Result<<$rider as Rider>::Outcome, <$rider as Rider>::Error> {
                let removed = self.riders.$seat.0.removes(&self.rigid, &command);
                let outcome = with_strict_floats(|| self.riders.$seat.0.apply(&mut self.rigid, &command))?;
                self.journal.note(self.rigid.steps(), || Command::$variant(command));
                for notice in removed.into_iter().map(Notice::BodyRemoved) {
                    self.riders.follow(&mut self.rigid, notice);
                    self.siblings.follow(&self.rigid, notice);
                }
                self.siblings.follow_voxels(&mut self.rigid, &mut self.riders);
                Ok(outcome)
            }
        }

        #[cfg(feature = $feature)]
        mod $seat {
            use crate::{Error, World};
            $calls!(World);
        })*
    };
}

impl World {
    pub(crate) fn apply_to<R: Rider>(&mut self, command: R::Command) -> Result<R::Outcome, Error>
    where
        Self: Carries<R>,
        Error: From<R::Error>,
    {
        Ok(self.apply_rider(command)?)
    }
}

/// What the siblings need of them.
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "water"))]
impl Riders {
    /// Each body in play that has wheels.
    pub fn chassis<'a>(&'a self, rigid: &'a RigidWorld) -> impl Iterator<Item = BodyRef<'a>> {
        #[cfg(feature = "vehicle")]
        return self.vehicles.0.all(rigid).map(|it| it.chassis()).filter(|it| it.is_enabled());
        #[cfg(not(feature = "vehicle"))]
        std::iter::empty()
    }

    /// Offers each wheel that a body has, in the layers of its first collider.
    pub fn wheels(&self, rigid: &RigidWorld, body: BodyId, visit: &mut dyn FnMut(heft3d_sibling::Obstacle)) {
        #[cfg(feature = "vehicle")]
        if let Some(vehicle) = self.vehicles.0.of_body(body).and_then(|id| self.vehicles.0.get(rigid, id).ok()) {
            let first = vehicle.chassis().colliders().next();
            let (layers, mask) = first.map_or((1, u64::MAX), |it| (it.desc().layers, it.desc().mask));
            for (shape, pose) in vehicle.wheels().map(|wheel| wheel.cylinder()) {
                visit(heft3d_sibling::Obstacle::new(body.into(), shape, pose).on(body.into()).filter(layers, mask));
            }
        }
    }

    /// The body of each character, and the velocity with which it is going on: that of the last step, but for a `move_by`.
    pub fn strides<'a>(&'a self, rigid: &'a RigidWorld) -> impl Iterator<Item = (BodyRef<'a>, Vector)> {
        #[cfg(feature = "character")]
        let going =
            |it: &heft3d_character::CharacterRef<'_>| it.actual_velocity().cap_magnitude(it.intended_velocity().norm());
        #[cfg(feature = "character")]
        return self.characters.0.all(rigid).filter_map(move |it| Some((rigid.body(it.body()).ok()?, going(&it))));
        #[cfg(not(feature = "character"))]
        std::iter::empty()
    }
}

#[cfg(feature = "water")]
impl Riders {
    /// The velocity of the character that a body is, which moves in leaps between steps.
    pub fn pace_of(&self, rigid: &RigidWorld, body: BodyId) -> Option<Vector> {
        #[cfg(feature = "character")]
        if let Some(character) = self.characters.0.of_body(body) {
            return Some(self.characters.0.get(rigid, character).ok()?.actual_velocity());
        }
        None
    }

    /// Tells each character how it lies in the water.
    pub fn soak(&mut self, waters: &heft3d_water::internal::Waters) {
        #[cfg(feature = "character")]
        if let Some(characters) = self.characters.taken() {
            characters.soak(|body| {
                let under = waters.submerged(body)?;
                Some((under.volume, under.flow, waters.get(under.water).ok()?.liquid().density()))
            });
        }
    }
}

/// For a rider that reports nothing.
fn never(event: std::convert::Infallible) -> Event {
    match event {}
}

riders! {
    "voxel" => grids: Voxel(heft3d_voxel::internal::Grids), heft3d_voxel::voxel_calls, Event::Voxel;
    "character" => characters: Character(heft3d_character::internal::Characters), heft3d_character::character_calls, Event::Character;
    "ragdoll" => ragdolls: Ragdoll(heft3d_ragdoll::internal::Ragdolls), heft3d_ragdoll::ragdoll_calls, never;
    "vehicle" => vehicles: Vehicle(heft3d_vehicle::internal::Vehicles), heft3d_vehicle::vehicle_calls, Event::Vehicle;
}
