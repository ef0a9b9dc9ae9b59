/// One voxel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// How much of it is filled, in 255ths. That scales its mass; unless it is zero, it collides as a whole cube.
    pub fill: u8,
    /// Its place among its grid's [materials](crate::Properties::materials).
    pub material: u8,
    /// A number of the game's own, such as a colour.
    pub payload: u16,
}

impl Cell {
    /// Nothing. Every cell with a fill of zero is kept as this.
    pub const EMPTY: Self = Self { fill: 0, material: 0, payload: 0 };
    /// A full cell of the first material.
    pub const SOLID: Self = Self { fill: u8::MAX, ..Self::EMPTY };

    /// Sets how much of it is filled, in 255ths.
    #[must_use]
    pub const fn fill(self, fill: u8) -> Self {
        Self { fill, ..self }
    }

    /// Sets its material.
    #[must_use]
    pub const fn material(self, material: u8) -> Self {
        Self { material, ..self }
    }

    /// Sets the game's own number.
    #[must_use]
    pub const fn payload(self, payload: u16) -> Self {
        Self { payload, ..self }
    }

    /// Whether its fill is zero.
    pub const fn is_empty(self) -> bool {
        self.fill == 0
    }

    pub(crate) fn to_bits(self) -> u32 {
        if self.is_empty() {
            0
        } else {
            u32::from(self.fill) | u32::from(self.material) << 8 | u32::from(self.payload) << 16
        }
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self { fill: bits as u8, material: (bits >> 8) as u8, payload: (bits >> 16) as u16 }
    }
}
