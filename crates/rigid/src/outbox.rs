/// One thread's output from a parallel loop, on cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
pub struct Outbox<T, S = ()> {
    pub items: Vec<T>,
    pub scratch: S,
}

/// Empties the outboxes and makes one for each thread.
///
/// Threads share out the work differently each time, so each gets room for all that the last loop made. A loop then
/// allocates only if it makes more than any before it.
pub fn reset<T: Default, S: Default>(outboxes: &mut Vec<Outbox<T, S>>, threads: usize) {
    let total = outboxes.iter().map(|outbox| outbox.items.len()).sum();
    outboxes.resize_with(threads.max(outboxes.len()), Outbox::default);
    for outbox in outboxes {
        outbox.items.clear();
        outbox.items.reserve(total);
    }
}
