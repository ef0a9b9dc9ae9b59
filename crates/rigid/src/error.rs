use crate::JointAxis;
use heft3d_geometry::ShapeError;
use heft3d_math::check::BadNumber;
use heft3d_state::{EmptyCheckpoint, StaleId};

/// Why a call was refused. The world is as it was before the call.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is not finite, or is out of range.
    #[error(transparent)]
    Number(#[from] BadNumber),
    /// An id names nothing.
    #[error(transparent)]
    Stale(#[from] StaleId),
    /// A shape has a bad size.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// A checkpoint holds nothing.
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
    /// A plane, a mesh or a height field was put on a dynamic body.
    #[error(
        "shape must be convex or a compound on a dynamic body: decompose a mesh, or make the body fixed or kinematic"
    )]
    NoVolume,
    /// A zone was given a mesh or a height field.
    #[error("a zone's shape must have an inside, which a mesh or a height field has not")]
    NoInside,
    /// A body that is not kinematic, or is disabled, was sent to a pose.
    #[error("only an enabled kinematic body can be driven to a pose")]
    NotKinematic,
    /// A body that is not dynamic was grabbed.
    #[error("only a dynamic body can be grabbed")]
    NotDynamic,
    /// A collider whose shape is not a height field was edited as one.
    #[error("the collider's shape is not a height field")]
    NotHeightField,
    /// A field that is not a law was asked to apply one.
    #[error("the field is not a law")]
    NotLaw,
    /// A body was kept from colliding with itself.
    #[error("an excluded pair must be of two different bodies")]
    SelfPair,
    /// A fixed body was given a velocity.
    #[error("velocity must be zero on a fixed body: make it kinematic to move it")]
    FixedVelocity,
    /// Both ends of a joint are the same.
    #[error("a joint's two ends must be different bodies")]
    SelfJoint,
    /// A joint's frame could not be made from the directions given.
    #[error("a joint's axis must be finite and not zero, and where it takes two they must not be parallel")]
    JointAxis,
    /// A limit, motor, servo, friction or damping was put on an axis that the joint does not leave free.
    #[error("nothing can act on axis {0:?}, as this kind of joint does not leave it free")]
    NotFree(JointAxis),
    /// A joint that is not a ball, six-axis or motor joint was given an aim.
    #[error("only a ball, six-axis or motor joint can aim at an orientation")]
    CannotAim,
    /// A joint that [cannot be a link](crate::JointDesc::can_link) was articulated.
    #[error("only a weld, hinge, slider, ball joint or six-axis joint with its travel locked can be articulated")]
    CannotLink,
    /// A link would not leave its articulation a tree.
    #[error(
        "an articulated joint's second end must be a body that has no parent yet and is not above its first: close a \
         loop with an ordinary joint"
    )]
    NotTree,
    /// A joint was given other ends.
    #[error("a joint cannot change its bodies: remove it and add another")]
    NewEnds,
    /// An articulation was given a vector of the wrong length.
    #[error("the articulation takes {expected} numbers, but was given {found}")]
    #[non_exhaustive]
    VectorLength {
        /// Its degrees of freedom.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A tensegrity names a node that it lacks, or ties a cable where there is no strut.
    #[error("node {0} of the tensegrity is missing, or is the end of no strut")]
    LooseNode(usize),
    /// Rows were sent to a joint that is not of kind `Rows`.
    #[error("only a joint of kind Rows takes rows")]
    NotRows,
    /// Two things in a batch have one key, so they have no order.
    #[error("each key in a batch must be different, but item {0} has that of an earlier one")]
    RepeatedKey(usize),
    /// A packed state has the wrong length.
    #[error("a packed state must be {expected} bytes long, but is {found}")]
    #[non_exhaustive]
    StateSize {
        /// The length of a state.
        expected: usize,
        /// The length given.
        found: usize,
    },
}
