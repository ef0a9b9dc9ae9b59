//! `heft3d run`.

use crate::arguments::RunOptions;
use crate::export::Export;
use crate::failure::Failure;
use crate::output::{self, Output};
use crate::picture::Picture;
use crate::report::{Report, TraceLine};
use crate::source::Source;
use crate::terminal;
use heft3d::replay::{Recorder, Save};
use heft3d::state::MAX_THREADS;
use heft3d::{Executor, World};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

pub fn run(options: &RunOptions) -> Result<(), Failure> {
    let mut trace = options.trace.as_ref().map(|path| Output::create(path, &[".jsonl"])).transpose()?;
    let picture = options.picture.as_ref().map(|path| Output::create(path, &Picture::ENDINGS)).transpose()?;
    let save = options.save.as_ref().map(|path| Output::create(path, &[".h3s"])).transpose()?;
    let record = options.record.as_ref().map(|path| Output::create(path, &[".h3r"])).transpose()?;
    let export = options.export.as_ref().map(|path| Output::create(path, &[".glb"])).transpose()?;
    let mut source = Source::open(&options.scene, &options.import)?;
    configure(&mut source.world, options)?;
    let steps = options.steps.unwrap_or(source.steps);
    let mut picture = picture.map(|output| Picture::begin(output, &source.world, steps));
    let mut export = export.map(|output| Export::begin(output, &source.world, steps)).transpose()?;
    let (notes, unrecorded) =
        (source.save_options(), Failure::writing(options.record.as_deref().unwrap_or(Path::new(""))));
    let mut recorder =
        record.map(|output| Recorder::start(&mut source.world, output, &notes)).transpose().map_err(&unrecorded)?;

    let mut stepping = Duration::ZERO;
    let progress = terminal::progress("stepping", steps);
    for _ in 0..steps {
        let start = Instant::now();
        source.step()?;
        stepping += start.elapsed();
        if let Some(recorder) = &mut recorder {
            recorder.record(&mut source.world).map_err(&unrecorded)?;
        }
        if let Some(trace) = &mut trace {
            trace.add(|out| terminal::json_line(out, &TraceLine::of(&source.world)))?;
        }
        if let Some(picture) = &mut picture {
            picture.watch(&source.world);
        }
        if let Some(export) = &mut export {
            export.watch(&source.world)?;
        }
        progress.inc(1);
    }
    drop(progress);

    let record = recorder.map(|recorder| recorder.finish(&mut source.world)).transpose().map_err(&unrecorded)?;
    let save = save.map(|output| write_save(output, &source)).transpose()?;
    let picture = picture.map(|picture| picture.draw(&mut source)).transpose()?;
    let export = export.map(|export| export.finish(&mut source.warnings)).transpose()?;
    output::publish(trace.into_iter().chain(picture).chain(export).chain(save).chain(record))?;
    let report = Report::of(&source, stepping.as_secs_f64() * 1e3 / steps.max(1) as f64);
    if options.json { terminal::print(|out| terminal::json_line(out, &report)) } else { report.summarise(options) }
}

fn write_save(mut output: Output, source: &Source) -> Result<Output, Failure> {
    let save = Save::with(&source.world, &source.save_options()).map_err(Failure::writing(output.path()))?;
    output.add(|out| out.write_all(save.bytes()))?;
    Ok(output)
}

fn configure(world: &mut World, options: &RunOptions) -> Result<(), Failure> {
    let mut settings = world.settings();
    settings.rate = options.rate.unwrap_or(settings.rate);
    settings.substeps = options.substeps.unwrap_or(settings.substeps);
    settings.sleep &= !options.no_sleep;
    if settings != world.settings() {
        world.set_settings(settings)?;
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    world.set_executor(Executor::new(options.threads.unwrap_or_else(cores))?);
    world.set_simd(options.simd);
    Ok(())
}
