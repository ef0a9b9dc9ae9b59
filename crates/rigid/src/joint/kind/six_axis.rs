use super::ball;
use crate::joint::Trim;
use crate::joint::gauge::{Posture, Reading, Tally};
use crate::{BodyId, Freedom, JointAxis, JointDesc, JointFrames, JointKind};
use heft3d_math::{Pose, Rotation};

impl JointDesc {
    /// A joint at a frame in the world, with all six axes [locked](Freedom::LOCKED) until [`on`](Self::on) opens them.
    ///
    /// Its turns are a twist about x and a swing about y and z. If only one is open, that one counts whole turns.
    pub fn six_axis(a: impl Into<Option<BodyId>>, b: impl Into<Option<BodyId>>, frame: impl Into<Pose>) -> Self {
        Self { axes: [Freedom::LOCKED; 6], ..Self::new(a, b, JointKind::SixAxis, JointFrames::World(frame.into())) }
    }
}

/// The one turn that is not locked, if there is just one.
pub fn axle(trim: &Trim) -> Option<JointAxis> {
    only_open(|axis| trim.on(axis))
}

pub fn only_open<'a>(on: impl Fn(JointAxis) -> &'a Freedom) -> Option<JointAxis> {
    let mut open = JointAxis::TURNS.into_iter().filter(|&axis| on(axis).limits != Freedom::LOCKED.limits);
    open.next().filter(|_| open.next().is_none())
}

pub fn read(trim: &Trim, posture: &Posture, tally: &mut Tally) -> Reading {
    let Some(axle) = axle(trim) else { return Reading::new(posture.travel(), ball::turns(trim, posture, tally)) };
    // A third of a turn about the diagonal puts each axis in the place of the one before.
    let (third, shift) = (Rotation::new_unchecked([0.5; 4].into()), axle as usize - 3);
    let frames = posture.frames.map(|frame| (0..shift).fold(frame, |frame, _| frame * third));
    let mut turns = Posture { frames, ..*posture }.turn_and_swing(tally);
    turns.rotate_right(shift);
    Reading::new(posture.travel(), turns)
}
