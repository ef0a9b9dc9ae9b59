//! The simulations that run beside the rigid bodies, and the order of their turns in a step.
#![allow(unused, clippy::ptr_arg, reason = "a build may have no siblings")]

use crate::partners::Partners;
use crate::riders::Riders;
use crate::stopwatch::{Lap, Timer};
use crate::{BodyId, BodyKind, Command, Event, Vector};
use heft3d_coupling::{Bath, Blast, Partner};
use heft3d_math::check::BadNumber;
#[cfg(feature = "replay")]
use heft3d_replay::{CommandReader, FileError, Inspection, Reader, Writer};
use heft3d_rigid::RigidWorld;
use heft3d_rigid::internal::Notice;
#[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "thermal", feature = "water"))]
use heft3d_sibling::internal::*;
use heft3d_state::{Crew, State, with_strict_floats};

/// Seats each sibling behind its feature. `$seat` is also its module here, and `$variant` is its own in [`Command`].
macro_rules! siblings {
    ($($feature:literal => $seat:ident: $variant:ident($sibling:ty);)*) => {
        #[derive(Debug, Default, State)]
        pub struct Siblings {
            $(#[cfg(feature = $feature)] #[model] pub $seat: $sibling,)*
            #[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "water"))]
            #[scratch]
            backdrop: crate::scenery::Backdrop,
            #[cfg(any(feature = "liquid", feature = "particles", feature = "soft", feature = "water"))]
            #[scratch]
            props: crate::props::Props,
            #[cfg(feature = "thermal")]
            #[scratch]
            pub ashes: crate::heat::Ashes,
        }

        impl Siblings {
            pub fn check_shift(&self, origin: &Vector) -> Result<(), BadNumber> {
                $(#[cfg(feature = $feature)] self.$seat.check_shift(origin)?;)*
                Ok(())
            }

            pub fn follow(&mut self, rigid: &RigidWorld, notice: Notice) {
                $(#[cfg(feature = $feature)] crate::$seat::follow(&mut self.$seat, rigid, notice);)*
            }

            pub fn blow(&mut self, blast: &Blast, is_lit: &mut dyn FnMut(&Vector) -> bool, steps: u64) {
                $(#[cfg(feature = $feature)] self.$seat.blow(blast, is_lit, steps);)*
            }

            pub fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
                $(#[cfg(feature = $feature)] self.$seat.subsystem_digest(visit);)*
            }
        }

        #[cfg(feature = "replay")]
        impl Siblings {
            pub fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
                $(#[cfg(feature = $feature)] self.$seat.write(file)?;)*
                Ok(())
            }

            pub fn read(&mut self, file: &mut Reader<'_, '_>) -> Result<(), FileError> {
                $(#[cfg(feature = $feature)] { self.$seat = SiblingFile::read(file)?; })*
                Ok(())
            }

            /// What reads the commands of the sibling with this name.
            pub fn command_reader(name: &str) -> Option<fn(CommandReader<'_, '_>) -> Result<Command, FileError>> {
                $(#[cfg(feature = $feature)]
                if name == <$sibling>::NAME {
                    return Some(|file| <$sibling>::read_command(file).map(Command::$variant));
                })*
                None
            }

            pub fn inspect(&self, inspection: &mut Inspection) {
                $(#[cfg(feature = $feature)] self.$seat.inspect(inspection);)*
            }
        }
    };
}

siblings! {
    "soft" => softs: Soft(heft3d_soft::internal::Softs);
    "water" => waters: Water(heft3d_water::internal::Waters);
    "liquid" => liquids: Liquid(heft3d_liquid::internal::Liquids);
    "particles" => swarms: Particles(heft3d_particles::internal::Swarms);
    "thermal" => heat: Thermal(heft3d_thermal::internal::Thermal);
}

/// The water as the others see it. A method would borrow them too.
macro_rules! bath {
    ($siblings:ident) => {{
        let bath: Option<&dyn Bath> = None;
        #[cfg(feature = "water")]
        let bath = crate::waters::bath(&$siblings.waters);
        bath
    }};
}

/// The steps and the seconds before a step.
pub type Clock = (u64, f64);

impl Siblings {
    /// Tells the rest of the world what voxels have done to their bodies. It must come before those are cut again.
    pub fn follow_voxels(&mut self, rigid: &mut RigidWorld, riders: &mut Riders) {
        #[cfg(feature = "voxel")]
        {
            let heft3d_voxel::internal::News { notices, successions, weighed, cuts } = riders.grids.0.take_news();
            for notice in notices {
                riders.follow(rigid, notice);
                self.follow(rigid, notice);
            }
            #[cfg(feature = "soft")]
            if !cuts.is_empty() {
                let is_cut_away = |key, anchor: Option<Vector>, vertex: Vector| {
                    rigid.body(BodyId::from_bits(key)).is_ok_and(|body| {
                        let own = || body.pose().rotation.inverse() * (vertex - body.position());
                        riders.grids.0.is_cut_away(&cuts, body.id(), &anchor.unwrap_or_else(own))
                    })
                };
                with_strict_floats(|| self.softs.break_ties(rigid.steps(), is_cut_away));
            }
            #[cfg(feature = "thermal")]
            with_strict_floats(|| {
                self.hand_down(rigid, successions);
                self.lighten_again(rigid, weighed);
            });
        }
    }

    /// Their part before the rigid step. It gives those that need a turn in each of its substeps.
    pub fn begin(
        &mut self,
        rigid: &mut RigidWorld,
        riders: &mut Riders,
        crew: &mut Crew<'_>,
        timer: &mut Timer,
        clock: Clock,
    ) -> Partners<'_> {
        self.look_round(rigid, riders);
        #[cfg(feature = "liquid")]
        if !self.liquids.is_unused() {
            self.find_props(rigid, riders, true);
        }
        let mut partners = Partners::new(timer);
        let bath: Option<&dyn Bath> = None;
        #[cfg(feature = "water")]
        let bath = timer.time(Lap::Water, || crate::waters::begin(&mut self.waters, rigid, riders, crew, clock));
        #[cfg(any(feature = "liquid", feature = "soft"))]
        {
            partners.strides = &self.backdrop.strides;
        }
        #[cfg(feature = "soft")]
        partners.seat(
            Lap::Soft,
            timer.time(Lap::Soft, || crate::softs::begin(&mut self.softs, rigid, &self.backdrop, crew, bath, clock)),
        );
        #[cfg(feature = "liquid")]
        partners.seat(
            Lap::Liquid,
            timer.time(Lap::Liquid, || {
                crate::liquids::begin(&mut self.liquids, rigid, &self.backdrop, &self.props, crew, bath, clock)
            }),
        );
        partners
    }

    /// Finds what soft bodies and liquid must be shown, if there are any.
    fn look_round(&mut self, rigid: &RigidWorld, riders: &Riders) {
        let is_wanted = false;
        #[cfg(feature = "liquid")]
        let is_wanted = !self.liquids.is_unused();
        #[cfg(feature = "soft")]
        let is_wanted = is_wanted || !self.softs.is_unused();
        #[cfg(any(feature = "liquid", feature = "soft"))]
        if is_wanted {
            self.backdrop.find(rigid, riders);
        }
    }

    #[cfg(any(feature = "liquid", feature = "particles"))]
    fn find_props(&mut self, rigid: &RigidWorld, riders: &Riders, is_for_liquid: bool) {
        self.props.is_for_liquid = is_for_liquid;
        self.props.find_wheels(rigid, riders);
        #[cfg(feature = "soft")]
        self.props.find_skins(&self.softs);
    }

    pub fn end(
        &mut self,
        rigid: &mut RigidWorld,
        riders: &Riders,
        crew: &mut Crew<'_>,
        timer: &mut Timer,
        clock: Clock,
        events: &mut Vec<Event>,
    ) {
        self.look_round(rigid, riders);
        #[cfg(feature = "soft")]
        timer.time(Lap::Soft, || {
            crate::softs::end(&mut self.softs, rigid, &self.backdrop, crew, bath!(self), clock, events)
        });
        #[cfg(feature = "liquid")]
        timer.time(Lap::Liquid, || {
            // It must note the soft bodies as the next step will find them, or that would wake it.
            if !self.liquids.is_unused() {
                self.find_props(rigid, riders, true);
            }
            crate::liquids::end(&mut self.liquids, rigid, &self.backdrop, &self.props, clock, events)
        });
        #[cfg(feature = "particles")]
        timer.time(Lap::Particles, || {
            if self.swarms.iter().next().is_some() {
                self.find_props(rigid, riders, false);
                self.backdrop.find_arrivals(rigid, riders);
            }
            crate::swarms::step(&mut self.swarms, rigid, &self.backdrop, &self.props, crew, bath!(self), clock, events)
        });
        #[cfg(all(feature = "liquid", feature = "water"))]
        timer.time(Lap::Liquid, || crate::liquids::join(&mut self.liquids, &mut self.waters, rigid));
        #[cfg(feature = "water")]
        timer.time(Lap::Water, || crate::waters::end(&mut self.waters, rigid, riders, crew, clock, events));
    }
}

/// Wakes a body, if it is there and is dynamic.
pub fn wake(rigid: &mut RigidWorld, body: BodyId) {
    if rigid.body(body).is_ok_and(|body| body.kind() == BodyKind::Dynamic) {
        rigid.body_mut(body).and_then(|mut body| body.wake()).unwrap_or_default();
    }
}
