use heft3d_state::internal::flush_to_zero;
use heft3d_state::rayon::ThreadPoolBuilder;
use heft3d_state::{Executor, ThreadError, with_strict_floats};
use std::hint::black_box;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Barrier, mpsc};
use std::thread;

fn executors() -> Vec<Executor> {
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(3).build().unwrap());
    [1, 2, 8].map(|threads| Executor::new(threads).unwrap()).into_iter().chain([Executor::on_pool(pool)]).collect()
}

#[test]
fn every_item_is_visited_once_and_each_loop_sees_the_last() {
    for mut executor in executors() {
        for len in [0, 1, 7, 1000] {
            let (mut items, mut visits) = (vec![0; len], vec![0; executor.threads()]);
            for run in 0..20 {
                executor.run(|crew| {
                    for round in 0..50 {
                        crew.each_with(&mut items, 3, &mut visits, |first, part, visits| {
                            for (index, item) in (first..).zip(part) {
                                assert_eq!(*item, (run * 50 + round) * index);
                                (*item, *visits) = (*item + index, *visits + 1);
                            }
                        });
                    }
                });
            }
            assert_eq!(visits.iter().sum::<usize>(), 1000 * len);
        }
    }
}

#[test]
fn a_panic_in_a_piece_reaches_the_caller_and_leaves_the_executor_usable() {
    for mut executor in executors() {
        let mut items: Vec<u32> = (0..100).collect();
        let failed = catch_unwind(AssertUnwindSafe(|| {
            executor.run(|crew| crew.each(&mut items, 1, |_, part| assert!(!part.contains(&99))))
        }));
        assert!(failed.is_err());
        executor.run(|crew| crew.each(&mut items, 1, |_, part| part.fill(1)));
        assert_eq!(items, [1; 100]);
    }
}

#[test]
fn a_loop_ends_even_if_every_thread_of_the_hosts_pool_is_busy() {
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let gate = Arc::new(Barrier::new(3));
    let (held, (report, busy)) = (Arc::clone(&gate), mpsc::channel());
    pool.spawn_broadcast(move |_| {
        report.send(()).unwrap();
        held.wait();
    });
    assert_eq!(busy.iter().take(2).count(), 2);
    let mut items = [0; 100];
    Executor::on_pool(pool).run(|crew| crew.each(&mut items, 1, |_, part| part.fill(1)));
    gate.wait();
    assert_eq!(items, [1; 100]);
}

fn keeps_subnormals() -> bool {
    black_box(black_box(f32::MIN_POSITIVE) / 2.0).to_bits() != 0
}

#[test]
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
fn a_hosts_flush_to_zero_is_off_during_the_work_and_back_after_it() {
    let on_own_thread = || {
        let pool =
            Arc::new(ThreadPoolBuilder::new().num_threads(2).start_handler(|_| flush_to_zero()).build().unwrap());
        flush_to_zero();
        assert!(!keeps_subnormals() && with_strict_floats(keeps_subnormals));
        // The barrier makes sure that a helper does one of the two pieces.
        let (mut kept, both) = ([false; 2], Barrier::new(2));
        Executor::on_pool(Arc::clone(&pool)).run(|crew| {
            crew.each(&mut kept, 1, |_, part| {
                both.wait();
                part[0] = keeps_subnormals();
            });
        });
        assert_eq!(
            (kept, keeps_subnormals(), pool.broadcast(|_| keeps_subnormals())),
            ([true; 2], false, vec![false; 2])
        );
    };
    thread::spawn(on_own_thread).join().unwrap();
}

#[test]
fn a_thread_count_out_of_range_is_refused() {
    for threads in [0, 100_000] {
        assert_eq!(Executor::new(threads).unwrap_err(), ThreadError::Count(threads));
    }
}

#[test]
fn work_between_loops_can_wait_for_every_thread_of_the_hosts_pool() {
    let pool = Arc::new(ThreadPoolBuilder::new().num_threads(2).build().unwrap());
    let answers = Executor::on_pool(Arc::clone(&pool)).run(|crew| {
        let both = Barrier::new(2);
        crew.each(&mut [(); 2], 1, |_, _| _ = both.wait());
        pool.broadcast(|context| context.index())
    });
    assert_eq!(answers, [0, 1]);
}
