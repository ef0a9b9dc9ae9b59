//! Joints. Each kind only lays out its rows from a few shared parts; one kernel solves any such layout as a block.

mod ball;
mod block;
mod distance;
mod hinge;
mod parts;
mod slider;
mod weld;

pub use ball::{Ball, Cone};
pub use distance::Distance;
pub use hinge::Hinge;
pub use parts::{Axis, Wrench};
pub use slider::Slider;
pub use weld::Weld;

use super::dynamics::{Mobility, Progress, sane};
use super::stages::Pass;
use super::sweep::{Cursor, Kernel};
use heft3d_math::columns;
use heft3d_math::lanes::{Column, Lanes, Quat, Real, Vec3};
use heft3d_state::Record;
use parts::{Posture, Rows};

/// A joint as the solver holds it.
#[derive(Clone, Copy, Default, Record)]
pub struct JointData<T> {
    /// Each end's frame in its body's axes, from its centre of mass.
    #[derived]
    pub anchors: [Vec3<T>; 2],
    #[derived]
    pub frames: [Quat<T>; 2],
    /// Low and high.
    #[derived]
    pub limits: [T; 2],
    #[derived]
    pub cone: T,
    #[model]
    pub memory: JointMemory<T>,
}
columns!(JointData { anchors, frames, limits, cone, memory });

impl JointData<f32> {
    /// Stands for an infinite limit or force, and stays finite through the kernel's products.
    pub const UNLIMITED: f32 = 1e15;
}

/// What a joint carries from step to step.
#[derive(Clone, Copy, Default, Record)]
#[history]
pub struct JointMemory<T> {
    /// A hinge's angle with its whole turns, a slider's travel, a distance, or a ball's twist.
    #[model]
    pub coordinate: T,
    /// The length of the substep in which the impulses acted.
    pub h: T,
    /// One for each row.
    pub impulses: [T; 6],
    /// What those impulses did to the bodies.
    pub applied: Wrench<T>,
}
columns!(JointMemory { coordinate, h, impulses, applied });

/// A joint during one step.
#[derive(Clone, Copy, Default)]
pub struct PreparedJoint<T> {
    /// From a's centre of mass to b's, at the start.
    between: Vec3<T>,
    mobilities: [Mobility<T>; 2],
}
columns!(PreparedJoint { between, mobilities });

/// A kind of joint, with `N` rows.
pub trait Layout<const N: usize>: Sync {
    /// The rows that hold an error at zero. They come first; the rest hold a value within limits.
    const LOCKED: usize;

    /// Fills in the rows, and gives the joint's coordinate.
    fn lay_out<T: Real>(joint: &JointData<T>, posture: &Posture<T>, rows: &mut Rows<T, N>) -> T;
}

pub struct JointKernel<J, const N: usize>(pub J, pub Pass);

impl<J: Layout<N>, const N: usize> Kernel for JointKernel<J, N> {
    type Data = JointData<Column>;
    type Prepared = PreparedJoint<Column>;

    #[inline(always)]
    fn run<L: Lanes>(&self, cursor: Cursor<'_, L>, data: &mut Self::Data, prepared: &mut Self::Prepared) {
        let (pass, step, bodies) = (self.1, cursor.scene.step, cursor.scene.bodies);
        if pass == Pass::Prepare {
            prepare(cursor, &mut data.memory, prepared);
        }
        let (joint, PreparedJoint { between, mobilities }) = (cursor.load(data), cursor.load(prepared));
        let ends =
            [Progress::unpack(cursor.read(&bodies.progress, 0)), Progress::unpack(cursor.read(&bodies.progress, 1))];
        let mut rows = Rows::new(joint.cone);
        let coordinate = J::lay_out(&joint, &Posture::new(&joint, between, ends), &mut rows);

        let (mut impulses, mut applied) = ([coordinate; N], joint.memory.applied);
        impulses.copy_from_slice(&joint.memory.impulses[..N]);
        let mut velocities = cursor.screws::<false>(&bodies.velocity);
        if pass != Pass::Relax {
            // The bodies were warm-started along the rows as they lay a substep ago. This makes up the difference.
            let wanted = rows.wrench(&impulses);
            velocities = (wanted - applied).apply(&mobilities, velocities);
            applied = wanted;
        }
        if pass != Pass::Prepare {
            let changes =
                block::solve::<L::F, J, N>(&rows, &mobilities, velocities, &mut impulses, step, pass == Pass::Relax);
            let change = rows.wrench(&changes);
            velocities = change.apply(&mobilities, velocities);
            applied = applied + change;
        }
        cursor.set_screws::<false>(&bodies.velocity, velocities);
        cursor.store(&mut data.memory.applied, applied);
        cursor.store(&mut data.memory.coordinate, coordinate);
        for (column, &impulse) in data.memory.impulses.iter_mut().zip(&impulses) {
            cursor.store(column, impulse);
        }
    }
}

#[inline(always)]
fn prepare<L: Lanes>(cursor: Cursor<'_, L>, memory: &mut JointMemory<Column>, prepared: &mut PreparedJoint<Column>) {
    let between = cursor.placement(1).centre - cursor.placement(0).centre;
    cursor.store(prepared, PreparedJoint { between, mobilities: cursor.mobilities::<false>() });
    let h = cursor.splat(cursor.scene.step.h);
    let ratio = h / cursor.load(&memory.h);
    for impulse in &mut memory.impulses {
        let scaled = sane(cursor.load(impulse) * ratio);
        cursor.store(impulse, scaled);
    }
    cursor.store(&mut memory.h, h);
    cursor.store(&mut memory.applied, Wrench::zero(h));
}
