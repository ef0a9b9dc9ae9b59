use heft3d_rigid as rigid;

/// Something that happened in a step of a [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// Bodies met or parted, entered or left a sensor, slept or woke.
    Rigid(rigid::Event),
    /// A character jumped, landed or lost its footing.
    #[cfg(feature = "character")]
    Character(heft3d_character::Event),
    /// A vehicle shifted, took off or landed.
    #[cfg(feature = "vehicle")]
    Vehicle(heft3d_vehicle::Event),
    /// A soft body met or left something, tore, slept or woke.
    #[cfg(feature = "soft")]
    Soft(heft3d_soft::Event),
    /// A body went into water, or came out.
    #[cfg(feature = "water")]
    Water(heft3d_water::Event),
    /// A particle liquid slept, woke, or lost particles.
    #[cfg(feature = "liquid")]
    Liquid(heft3d_liquid::Event),
    /// Something caught fire, went out, burnt out or was wetted.
    #[cfg(feature = "thermal")]
    Thermal(heft3d_thermal::Event),
    /// Voxels broke off, or crumbled away.
    #[cfg(feature = "voxel")]
    Voxel(heft3d_voxel::Event),
    /// A set of particles slept, woke, or died out.
    #[cfg(feature = "particles")]
    Particles(heft3d_particles::Event),
}

impl heft3d_state::Event for Event {
    fn step(&self) -> u64 {
        match self {
            Self::Rigid(event) => event.step,
            #[cfg(feature = "character")]
            Self::Character(event) => event.step,
            #[cfg(feature = "vehicle")]
            Self::Vehicle(event) => event.step,
            #[cfg(feature = "soft")]
            Self::Soft(event) => event.step,
            #[cfg(feature = "water")]
            Self::Water(event) => event.step,
            #[cfg(feature = "liquid")]
            Self::Liquid(event) => event.step,
            #[cfg(feature = "thermal")]
            Self::Thermal(event) => event.step,
            #[cfg(feature = "voxel")]
            Self::Voxel(event) => event.step,
            #[cfg(feature = "particles")]
            Self::Particles(event) => event.step,
        }
    }

    fn key(&self) -> u64 {
        match self {
            Self::Rigid(event) => event.key(),
            #[cfg(feature = "character")]
            Self::Character(event) => event.key(),
            #[cfg(feature = "vehicle")]
            Self::Vehicle(event) => event.key(),
            #[cfg(feature = "soft")]
            Self::Soft(event) => event.key(),
            #[cfg(feature = "water")]
            Self::Water(event) => event.key(),
            #[cfg(feature = "liquid")]
            Self::Liquid(event) => event.key(),
            #[cfg(feature = "thermal")]
            Self::Thermal(event) => event.key(),
            #[cfg(feature = "voxel")]
            Self::Voxel(event) => event.key(),
            #[cfg(feature = "particles")]
            Self::Particles(event) => event.key(),
        }
    }
}

/// Every subsystem's events of the last step. A rewind empties it.
#[derive(Debug, Default)]
pub struct Gathered(pub Vec<Event>);

impl heft3d_state::State for Gathered {
    type Saved = ();

    fn save(&self, (): &mut ()) {}

    fn restore(&mut self, (): &()) {
        self.0.clear();
    }
}
