//! How the simulation is built and run for each column of the table.

use super::cross::{self, Cross};
use super::imports::platform_maths;
use super::record::Record;
use crate::process::{SIMD128, WASM32, build, cargo, cross_cargo, output, root};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;
use std::{fmt, thread};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Target {
    /// This machine's release build, at every lane width on 1, 2, 3 and 8 threads
    #[value(aliases = ["release", "x86-64", "x86_64", "x86_64-unknown-linux-gnu"])]
    Native,
    /// The same build in a host's pool, with flush-to-zero set on every thread
    FlushingPool,
    /// This machine's build without optimisation
    Debug,
    /// Under qemu
    #[value(alias = cross::AARCH64.triple)]
    Aarch64,
    /// Under node, with and without simd128
    #[value(alias = WASM32)]
    Wasm32,
    /// 32-bit x86, only if it is named
    #[value(alias = cross::I686.triple)]
    I686,
    /// Under Wine, only if it is named
    #[value(alias = cross::WINDOWS.triple)]
    Windows,
}

pub struct Run {
    pub label: String,
    pub record: Record,
}

impl Target {
    /// Those that are run if none is named.
    pub const USUAL: &[Self] = &[Self::Native, Self::FlushingPool, Self::Debug, Self::Aarch64, Self::Wasm32];

    fn cross(self) -> Option<&'static Cross> {
        match self {
            Self::Aarch64 => Some(&cross::AARCH64),
            Self::I686 => Some(&cross::I686),
            Self::Windows => Some(&cross::WINDOWS),
            _ => None,
        }
    }

    /// Says what this machine lacks for it.
    pub fn toolchain(self) -> Result<()> {
        if self == Self::Wasm32 {
            output(Command::new("node").arg("--version"))?;
            cross_cargo(WASM32)?;
        }
        self.cross().map_or(Ok(()), Cross::toolchain)
    }

    /// Builds and runs it. A fault that does not stop it is added to `faults`.
    pub fn run(self, faults: &mut Vec<String>) -> Result<Vec<Run>> {
        if self == Self::Wasm32 {
            return Ok(vec![wasm("scalar", "")?, wasm("simd128", SIMD128)?]);
        }
        let program = self.build()?;
        self.cross().map_or(Ok(()), |cross| cross.equip(&program))?;
        let maths = platform_maths(&program)?;
        if !maths.is_empty() {
            faults.push(format!("{self} imports the C library's {}: use heft3d_math::portable", maths.join(", ")));
        }

        let start = |program: &Path| self.cross().map_or_else(|| Command::new(program), |cross| cross.start(program));
        let widths = output(&mut start(&program))?;
        let imports = output(&mut start(
            &program.with_file_name("xtask-import").with_extension(program.extension().unwrap_or_default()),
        ))?;
        in_parallel(self.plan(&widths.lines().collect::<Vec<_>>()), |(simd, threads)| {
            let mut command = start(&program);
            command.args([simd, &threads.to_string()]).args((self == Self::FlushingPool).then_some("flushing-pool"));
            self.report(&mut command, simd, threads, &imports)
        })
    }

    /// The lanes and threads of each run. `widths` are from the narrowest to the widest.
    fn plan<'a>(self, widths: &[&'a str]) -> Vec<(&'a str, usize)> {
        let each = |counts: &[usize]| counts.iter().flat_map(|&n| widths.iter().map(move |&simd| (simd, n))).collect();
        match self {
            Self::FlushingPool => each(&[3]),
            Self::Debug => {
                [(widths.first(), 1), (widths.last(), 2)].iter().filter_map(|it| Some((*it.0?, it.1))).collect()
            }
            Self::Aarch64 | Self::I686 | Self::Windows => each(&[1, 2]),
            _ => each(&[1, 2, 3, 8]),
        }
    }

    fn build(self) -> Result<PathBuf> {
        let mut cargo = cargo();
        cargo.arg("build");
        let mut cargo = self.cross().map_or(Ok(cargo), Cross::cargo_build)?;
        let profile = if self == Self::Debug { "unoptimised" } else { "release" };
        cargo.args(["--quiet", "--package", "xtask-simulate", "--profile", profile]);
        eprintln!("{self}: building");
        build(&mut cargo, "xtask-simulate")
    }

    /// `imports` has the lines of a program of their own.
    fn report(self, command: &mut Command, simd: &str, threads: usize, imports: &str) -> Result<Run> {
        let (label, start, text) = (format!("{simd}×{threads}"), Instant::now(), output(command)?);
        let (used, report) = text.split_once('\n').unwrap_or((&text, ""));
        ensure!(used == format!("{simd} {threads}"), "{label} answered {used:?}");
        eprintln!("{self}: ran {label} in {:.1} s", start.elapsed().as_secs_f64());
        Ok(Run { label, record: Record::from_report(&(report.to_owned() + imports))? })
    }
}

fn wasm(simd: &str, flags: &str) -> Result<Run> {
    let mut cargo = cross_cargo(WASM32)?;
    cargo.args(["rustc", "--quiet", "--release", "--package", "xtask-simulate", "--lib", "--crate-type", "cdylib"]);
    cargo.args(["--no-default-features", "--target", WASM32]).env("RUSTFLAGS", flags);
    eprintln!("wasm32: building for {simd}");
    let module = build(&mut cargo, "xtask_simulate")?;
    Target::Wasm32.report(Command::new("node").arg(root().join("xtask/simulate/run.mjs")).arg(module), simd, 1, "")
}

/// Does a job on each core at a time, and gives the results in the jobs' order.
fn in_parallel<J: Send, R: Send>(jobs: Vec<J>, work: impl Fn(J) -> Result<R> + Sync) -> Result<Vec<R>> {
    let mut results: Vec<_> = jobs.iter().map(|_| None).collect();
    let (queue, cores) = (Mutex::new(jobs.into_iter().zip(&mut results)), thread::available_parallelism()?);
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..cores.get() {
            scope.spawn(|| std::iter::from_fn(next).for_each(|(job, result)| *result = Some(work(job))));
        }
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
