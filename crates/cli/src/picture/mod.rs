//! `--picture`: a software renderer for worlds.
//!
//! A [`Survey`] watches the run and places the camera. The world is then turned into [`solids`], which [`raster`]
//! draws from the camera and from the sun; [`surface`] and [`light`] colour what is seen, [`occlusion`] dims the sky
//! light in corners, [`fluid`] lays liquid over it, [`fire`] adds heat and flames, and [`encode`] writes the file.

#![expect(clippy::disallowed_methods, reason = "no simulation depends on a picture")]

mod aim;
mod encode;
mod fire;
mod fluid;
mod lens;
mod light;
mod occlusion;
mod particles;
mod raster;
mod render;
mod solids;
mod surface;
#[cfg(test)]
mod tests;
mod water;

use crate::failure::Failure;
use crate::output::Output;
use crate::source::Source;
use crate::terminal;
use aim::aim;
use encode::Animation;
use heft3d::{Checkpoint, World};
use heft3d_view::internal::camera::Camera;
use heft3d_view::internal::survey::Survey;
use render::{Size, render};
use std::io;

const STILL: Size = Size { width: 1280, height: 720 };
const ANIMATED: Size = Size { width: 640, height: 360 };
const FRAMES_A_SECOND: f64 = 30.0;
/// A run that would have fewer frames is slowed down, and one that would have more is sped up.
const FRAMES: [u64; 2] = [30, 300];

/// A picture of a run that is under way.
pub struct Picture {
    output: Output,
    survey: Survey,
    film: Option<Film>,
}

/// An animation is drawn on a second, identical run: by then the camera knows where the action goes, and no frame has
/// to be kept.
struct Film {
    start: Checkpoint<World>,
    last_step: u64,
    /// Steps from one frame to the next.
    stride: u64,
    frame_seconds: f64,
}

impl Picture {
    pub const ENDINGS: [&str; 2] = [".png", ".gif"];

    /// Starts on a world that is about to take this many steps.
    pub fn begin(output: Output, world: &World, steps: u64) -> Self {
        let film = output.ends_in(".gif").then(|| Film::plan(world, steps));
        Self { output, survey: Survey::begin(world), film }
    }

    /// Looks at the world after a step.
    pub fn watch(&mut self, world: &World) {
        if self.film.as_ref().is_some_and(|film| film.shows(world)) {
            self.survey.include(world);
        }
    }

    /// Draws the run that has just ended, and leaves the world as it finds it.
    pub fn draw(mut self, source: &mut Source) -> Result<Output, Failure> {
        let painters = rayon::ThreadPoolBuilder::new().num_threads(source.world.threads()).build()?;
        painters.install(|| {
            self.output.add(|out| match &self.film {
                Some(film) => film.shoot(&aim(&self.survey.whole_run(), &source.world), source, out),
                None => {
                    let camera = aim(&self.survey.moment(&source.world), &source.world);
                    encode::still(&render(&source.world, &camera, STILL), out)
                }
            })
        })?;
        Ok(self.output)
    }
}

impl Film {
    fn plan(world: &World, steps: u64) -> Self {
        let rate = world.settings().rate;
        let real_time = (rate / FRAMES_A_SECOND).round() as u64;
        let stride = real_time.min(steps / FRAMES[0]).max(steps.div_ceil(FRAMES[1])).max(1);
        let frame_seconds = real_time.max(1) as f64 / rate;
        Self { start: world.checkpoint(), last_step: world.steps().saturating_add(steps), stride, frame_seconds }
    }

    fn shows(&self, world: &World) -> bool {
        (self.last_step - world.steps()).is_multiple_of(self.stride)
    }

    fn shoot(&self, camera: &Camera, source: &mut Source, out: impl io::Write) -> io::Result<()> {
        let last = render(&source.world, camera, ANIMATED);
        source.world.rewind(&self.start).map_err(io::Error::other)?;
        let first = render(&source.world, camera, ANIMATED);
        let mut animation = Animation::begin(&[&first, &last], self.frame_seconds, out)?;
        let progress = terminal::progress("drawing", self.last_step - source.world.steps());
        if source.world.steps() < self.last_step {
            animation.add(&first)?;
        }
        while source.world.steps() < self.last_step {
            source.step().map_err(io::Error::other)?;
            if self.shows(&source.world) && source.world.steps() < self.last_step {
                animation.add(&render(&source.world, camera, ANIMATED))?;
            }
            progress.inc(1);
        }
        animation.end_with(&last)
    }
}
