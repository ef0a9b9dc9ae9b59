//! The kinds of material.

/// Declares an enum whose variants have names in files.
macro_rules! named {
    ($(#[$about:meta])* $type:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type { $($(#[$doc])* $variant,)* }

        impl $type {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The one of this name.
            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|each| each.name() == name)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use named;

named! {
    /// The shelf that a material is on. A game can choose sounds and decals by it.
    Family {
        /// Elements and alloys, solid or molten. Only these are given a conductivity from their resistivity.
        Metal = "metal",
        /// Rocks and minerals.
        Stone = "stone",
        /// Glasses.
        Glass = "glass",
        /// Fired and sintered solids.
        Ceramic = "ceramic",
        /// Concrete, masonry, boards and insulation.
        Building = "building",
        /// Soil, ice and snow.
        Ground = "ground",
        /// Timber, and boards made of it.
        Wood = "wood",
        /// Plastics, their foams and their composites.
        Plastic = "plastic",
        /// Elastomers.
        Rubber = "rubber",
        /// Cloth, rope, leather and paper.
        Fabric = "fabric",
        /// Other matter from plants and animals.
        Organic = "organic",
        /// What is made to be burnt, in any phase.
        Fuel = "fuel",
        /// Other liquids.
        Liquid = "liquid",
        /// Other gases.
        Gas = "gas",
        /// None of these.
        Other = "other",
    }
}

named! {
    /// The state of matter that a material's values describe. Ice, water and steam are three materials.
    Phase {
        /// It keeps its shape, or is a heap of grains that do.
        Solid = "solid",
        /// It flows, and has a surface.
        Liquid = "liquid",
        /// It fills what holds it.
        Gas = "gas",
    }
}

impl Family {
    pub(crate) fn usual_phase(self) -> Phase {
        match self {
            Self::Liquid => Phase::Liquid,
            Self::Gas => Phase::Gas,
            _ => Phase::Solid,
        }
    }
}
