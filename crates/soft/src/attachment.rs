//! What ties a soft body to something else.

use crate::SoftId;
use crate::limits::MAX_STRENGTH;
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::Quat;
use heft3d_sibling::setters;
use heft3d_state::{Id, Record};

/// The far end of an attachment.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub enum Anchor {
    /// The world.
    World,
    /// A rigid body, by its key: in the facade, its id's bits.
    Body(u64),
    /// A vertex of a soft body, which may be the same one.
    Soft(SoftId, u32),
}

/// An attachment: it holds a vertex at an anchor, and pulls on both.
#[derive(Clone, Copy, Debug, PartialEq, Record)]
#[model]
#[non_exhaustive]
pub struct AttachmentDesc {
    /// The soft body.
    pub soft: SoftId,
    /// Its vertex.
    pub vertex: u32,
    /// What that is tied to.
    pub anchor: Anchor,
    /// Where, in the world or in the rigid body's frame. By default, it is where the vertex is as the next step begins.
    /// An attachment to a soft body has none.
    pub point: Option<Vector>,
    /// How far it gives under a newton, in m/N. The default is 0.
    pub compliance: f64,
    /// Whether a rope's segment there also keeps its orientation to the anchor, so that it passes on bending and twist.
    pub clamped: bool,
    /// Whether the two bodies collide, if they are two. The default is not to.
    pub collide: bool,
    /// The force that breaks it, in newtons, as a mean over a step. The default is infinite.
    pub breaks_past: f64,
}

impl AttachmentDesc {
    /// Ties a vertex to an anchor.
    pub fn new(soft: SoftId, vertex: u32, anchor: Anchor) -> Self {
        let breaks_past = f64::INFINITY;
        Self { soft, vertex, anchor, point: None, compliance: 0.0, clamped: false, collide: false, breaks_past }
    }

    /// Ties a vertex to the world. Unlike a pin, it can give, break and tell its force.
    pub fn to_world(soft: SoftId, vertex: u32) -> Self {
        Self::new(soft, vertex, Anchor::World)
    }

    /// Ties a vertex to a rigid body, given by its id or its key.
    pub fn to_body(soft: SoftId, vertex: u32, body: impl Into<u64>) -> Self {
        Self::new(soft, vertex, Anchor::Body(body.into()))
    }

    /// Draws two vertices together.
    pub fn to_soft(soft: SoftId, vertex: u32, other: SoftId, other_vertex: u32) -> Self {
        Self::new(soft, vertex, Anchor::Soft(other, other_vertex))
    }

    /// Sets where it holds the vertex: in the world, or in the rigid body's frame.
    #[must_use]
    pub fn at(self, point: impl Into<Vector>) -> Self {
        Self { point: Some(point.into()), ..self }
    }

    setters! {
        /// Makes it a spring of no length that gives by so many m/N.
        compliance(f64);
        /// Sets whether it holds a rope's orientation too.
        clamped(bool);
        /// Sets whether the two bodies collide.
        collide(bool);
        /// Sets the force that breaks it, in newtons.
        breaks_past(f64);
    }

    pub(crate) fn check_numbers(&self) -> Result<(), BadNumber> {
        check::vector("point", &self.point.unwrap_or_default(), MAX_COORDINATE)?;
        check::between("compliance", self.compliance, 0.0, MAX_STRENGTH)?;
        check::between("breaks_past", self.breaks_past, 0.0, f64::INFINITY)
    }

    pub(crate) fn other_soft(&self) -> Option<SoftId> {
        if let Anchor::Soft(other, _) = self.anchor { Some(other) } else { None }
    }

    pub(crate) fn body(&self) -> Option<u64> {
        if let Anchor::Body(key) = self.anchor { Some(key) } else { None }
    }
}

/// An attachment as its herd keeps it, with the herd's own ids.
#[derive(Clone, Copy, Debug, Record)]
#[model]
pub struct Attachment {
    pub desc: AttachmentDesc,
    /// A clamped segment's orientation in the anchor's frame, from the first step on.
    pub hold: Option<Quat>,
    /// On the vertex, in the last step that it was awake for.
    pub force: Vector,
}

impl Default for Attachment {
    fn default() -> Self {
        Self { desc: AttachmentDesc::to_world(Id::from_bits(0), 0), hold: None, force: Vector::zeros() }
    }
}
