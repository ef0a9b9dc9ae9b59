//! `--export`: a run as an animated glTF file.
//!
//! [`bodies`] become nodes that move, and [`softs`] meshes that morph. What is there for only part of the run has a
//! scale of zero for the rest. [`glb`] gathers the file.

mod bodies;
mod glb;
mod softs;

use crate::failure::Failure;
use crate::output::Output;
use bodies::Bodies;
use glb::Glb;
use heft3d::World;
use softs::Softs;
use std::collections::BTreeSet;
use std::io;

/// The most keys in a second, for bodies and for soft bodies, each of whose keys is a whole mesh.
const KEYS_A_SECOND: [f64; 2] = [60.0, 30.0];
/// The most that is written. A GLB cannot have 4 GiB, and few viewers open half of that.
const MOST_BYTES: usize = 1 << 30;

/// An export of a run that is under way.
pub struct Export {
    output: Output,
    file: Glb,
    bodies: Bodies,
    softs: Softs,
    /// The first and the last step, and how many are between two keys of each kind.
    steps: [u64; 2],
    strides: [u64; 2],
    left_out: BTreeSet<&'static str>,
}

impl Export {
    /// Starts on a world that is about to take this many steps.
    pub fn begin(output: Output, world: &World, steps: u64) -> Result<Self, Failure> {
        let strides = KEYS_A_SECOND.map(|keys| ((world.settings().rate / keys).ceil() as u64).max(1));
        let (file, bodies, softs, left_out) = Default::default();
        let steps = [world.steps(), world.steps().saturating_add(steps)];
        let mut export = Self { output, file, bodies, softs, steps, strides, left_out };
        export.watch(world).map(|()| export)
    }

    /// Looks at the world after a step.
    pub fn watch(&mut self, world: &World) -> Result<(), Failure> {
        let taken = world.steps() - self.steps[0];
        let time = (taken as f64 / world.settings().rate) as f32;
        let [bodies, softs] = self.strides.map(|stride| taken.is_multiple_of(stride) || world.steps() == self.steps[1]);
        if bodies {
            self.bodies.watch(world, time, &mut self.file);
        }
        if softs {
            self.softs.watch(world, time, &mut self.file);
        }
        let kinds = [
            ("water", world.waters().next().is_some()),
            ("particle liquid", world.liquids().next().is_some()),
            ("particles", world.all_particles().next().is_some()),
            ("fire", !world.fires().is_empty()),
        ];
        self.left_out.extend(kinds.into_iter().filter_map(|(kind, present)| present.then_some(kind)));
        if self.file.size() + self.bodies.size() > MOST_BYTES {
            let text =
                format!("an export may have {MOST_BYTES} bytes, which this run passes at step {taken}: take fewer");
            return Err(self.output.failure(io::Error::other(text)));
        }
        Ok(())
    }

    /// Writes the run that has just ended, and says what it could not show.
    pub fn finish(mut self, warnings: &mut Vec<String>) -> Result<Output, Failure> {
        self.bodies.finish(&mut self.file);
        self.softs.finish(&mut self.file);
        self.output.add(|out| self.file.write(out))?;
        warnings.extend(self.left_out.iter().map(|kind| format!("the export leaves out {kind}")));
        Ok(self.output)
    }
}
