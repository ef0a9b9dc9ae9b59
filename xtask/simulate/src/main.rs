//! Prints the instruction sets that this CPU has or, given `SIMD THREADS [flushing-pool]`, a report.

use heft3d::state::internal::flush_to_zero;
use heft3d::state::rayon::ThreadPoolBuilder;
use heft3d::{Executor, Simd};
use std::hint::black_box;
use std::sync::Arc;
use xtask_simulate::{Result, report};

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let text = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => Simd::available().map(|simd| format!("{simd}\n")).collect(),
        [simd, threads] => report(simd.parse()?, || Ok(Executor::new(threads.parse()?)?))?,
        [simd, threads, "flushing-pool"] => in_flushing_pool(simd.parse()?, threads.parse()?)?,
        _ => return Err("usage: xtask-simulate [SIMD THREADS [flushing-pool]]".into()),
    };
    print!("{text}");
    Ok(())
}

/// As in a host that flushes tiny numbers to zero on all its threads, and expects to find them so afterwards.
fn in_flushing_pool(simd: Simd, threads: usize) -> Result<String> {
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(threads).start_handler(|_| flush_to_zero()).build()?);
    flush_to_zero();
    let text = report(simd, || Ok(Executor::on_pool(pool.clone())))?;
    let flushes = || black_box(black_box(f32::MIN_POSITIVE) / 2.0).to_bits() == 0;
    if !flushes() || pool.broadcast(|_| flushes()).contains(&false) {
        return Err("flush-to-zero is not set on every thread after the run".into());
    }
    Ok(text)
}
