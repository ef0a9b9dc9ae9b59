//! Lines for contacts and joints.

use super::{Sketch, SketchOptions, row};
use crate::{figure, palette};
use heft3d::{BodyKind, Vector, World};

const CONTACT: u32 = 0xff2d55;
const JOINT: u32 = 0xffd60a;
const AXES: [u32; 3] = [0xff453a, 0x30d158, 0x0a84ff];

impl Sketch {
    pub(super) fn draw_overlays(&mut self, world: &World, options: &SketchOptions) {
        self.lines.clear();
        let mut line = |ends: [Vector; 2], colour: u32| {
            self.lines.extend(ends.map(|end| row(&[&options.place(end), palette::linear(colour).as_slice()])));
        };
        if options.contacts {
            for patch in world.bodies().filter(|body| body.kind() == BodyKind::Dynamic).flat_map(|body| body.contacts())
            {
                line([patch.point, patch.point + patch.normal * (0.5 * options.mark)], CONTACT);
            }
        }
        if options.joints {
            for joint in world.joints() {
                figure::path(world, &joint).windows(2).for_each(|leg| line([leg[0], leg[1]], JOINT));
                let frame = joint.frames()[1];
                for (axis, colour) in AXES.into_iter().enumerate() {
                    let origin = frame.translation.vector;
                    line([origin, origin + frame.rotation * Vector::ith(axis, options.mark)], colour);
                }
            }
        }
    }
}
