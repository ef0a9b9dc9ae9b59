//! Gives threads jobs that borrow from several lists at once, without allocating.

use heft3d_state::Crew;

/// The jobs that are shared at a time.
const BATCH: usize = 64;

/// Calls `work` with each job, and with a thread's own element of `locals`.
pub fn share_with<T: Send, L: Send>(
    crew: &mut Crew<'_>,
    mut jobs: impl Iterator<Item = T>,
    locals: &mut [L],
    work: impl Fn(T, &mut L) + Sync,
) {
    loop {
        let mut batch = [const { None }; BATCH];
        let count = batch.iter_mut().zip(&mut jobs).map(|(slot, job)| *slot = Some(job)).count();
        crew.each_with(&mut batch[..count], 1, locals, |_, slots, local| {
            slots.iter_mut().filter_map(Option::take).for_each(|job| work(job, local));
        });
        if count < BATCH {
            return;
        }
    }
}

/// The same with no locals.
pub fn share<T: Send>(crew: &mut Crew<'_>, jobs: impl Iterator<Item = T>, work: impl Fn(T) + Sync) {
    share_with(crew, jobs, &mut [(); heft3d_state::MAX_THREADS], |job, ()| work(job));
}
