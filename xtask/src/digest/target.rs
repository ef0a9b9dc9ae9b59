//! How the simulation is built and run for each column of the table.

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

const AARCH64: &str = "aarch64-unknown-linux-gnu";
const AARCH64_LINKER: &str = "aarch64-linux-gnu-gcc";
const QEMU: &str = "qemu-aarch64";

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
    #[value(alias = AARCH64)]
    Aarch64,
    /// Under node, with and without simd128
    #[value(alias = WASM32)]
    Wasm32,
}

pub struct Run {
    pub label: String,
    pub record: Record,
}

impl Target {
    /// Says what this machine lacks for it.
    pub fn toolchain(self) -> Result<()> {
        let (triple, tools): (_, &[_]) = match self {
            Self::Aarch64 => (AARCH64, &[AARCH64_LINKER, QEMU]),
            Self::Wasm32 => (WASM32, &["node"]),
            _ => return Ok(()),
        };
        tools.iter().try_for_each(|tool| output(Command::new(tool).arg("--version")).map(drop))?;
        cross_cargo(triple).map(drop)
    }

    /// Builds and runs it. A fault that does not stop it is added to `faults`.
    pub fn run(self, faults: &mut Vec<String>) -> Result<Vec<Run>> {
        if self == Self::Wasm32 {
            return Ok(vec![wasm("scalar", "")?, wasm("simd128", SIMD128)?]);
        }
        let program = self.build()?;
        let maths = platform_maths(&program)?;
        if !maths.is_empty() {
            faults.push(format!("{self} imports the C library's {}: use heft3d_math::portable", maths.join(", ")));
        }

        let start = |program: &Path| {
            let mut qemu = Command::new(QEMU);
            qemu.args(["-L", "/usr/aarch64-linux-gnu"]).arg(program);
            if self == Self::Aarch64 { qemu } else { Command::new(program) }
        };
        let widths = output(&mut start(&program))?;
        let imports = output(&mut start(&program.with_file_name("xtask-import")))?;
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
            Self::Aarch64 => each(&[1, 2]),
            _ => each(&[1, 2, 3, 8]),
        }
    }

    fn build(self) -> Result<PathBuf> {
        let mut cargo = if self == Self::Aarch64 { cross_cargo(AARCH64)? } else { cargo() };
        let profile = if self == Self::Debug { "unoptimised" } else { "release" };
        cargo.args(["build", "--quiet", "--package", "xtask-simulate", "--profile", profile]);
        if self == Self::Aarch64 {
            cargo.args(["--target", AARCH64]).env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", AARCH64_LINKER);
        }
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
