use heft3d::Executor;
use heft3d::replay::Rollback;
use heft3d_scenes::{Scene, Size};
use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
static LIVE_BYTES: AtomicUsize = AtomicUsize::new(0);

/// Counts the allocations of every thread of the process.
struct Counting;

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        LIVE_BYTES.fetch_add(layout.size(), Relaxed);
        // SAFETY: as the caller's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE_BYTES.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as the caller's.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn live_bytes() -> usize {
    LIVE_BYTES.load(Relaxed)
}

/// Other tests would be counted too. So unless the test of this name has the process to itself, it is run again in one that it does.
pub fn is_alone(test: &str) -> bool {
    const ALONE: &str = "HEFT3D_COUNT_ALLOCATIONS";
    if std::env::var_os(ALONE).is_some() {
        return true;
    }
    let mut alone = std::process::Command::new(std::env::current_exe().unwrap());
    let output =
        alone.args([test, "--test-threads=1", "--include-ignored", "--show-output"]).env(ALONE, "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout).replace('\n', "\n> ");
    println!("{report}");
    assert!(report.contains("ok. 1 passed"));
    false
}

/// Memory is warm once it has been as large as it needs to be, so the second run of a scene must allocate nothing.
#[test]
fn warm_steps_checkpoints_digests_and_rewinds_allocate_nothing_on_any_thread() {
    if !is_alone("allocation::") {
        return;
    }
    // Threads allocate as they end, so no world is dropped until all are counted.
    let mut worlds = Vec::new();
    // As fire spreads, each part that it warms, splits or cuts is given new memory. So is each fragment of voxels.
    let scenes =
        Scene::all().iter().filter(|scene| !["bonfire", "castle", "showcase", "village-fire"].contains(&scene.name()));
    for (scene, threads) in scenes.flat_map(|scene| [(scene, 1), (scene, 3)]) {
        let mut world = scene.build(Size::Small).unwrap();
        world.set_executor(Executor::new(threads).unwrap());
        let (start, mut ring) = (world.checkpoint(), Rollback::new(3).unwrap());
        let counts = [(); 3].map(|()| {
            let (before, mut stepping) = (ALLOCATIONS.load(Relaxed), 0);
            world.rewind(&start).unwrap();
            for _ in 0..scene.steps(Size::Small).min(240) {
                ring.keep(&world);
                std::hint::black_box(ring.news());
                std::hint::black_box(world.digest());
                let before = ALLOCATIONS.load(Relaxed);
                world.step();
                stepping += ALLOCATIONS.load(Relaxed) - before;
            }
            [stepping, ALLOCATIONS.load(Relaxed) - before]
        });
        assert!(
            counts[0][0] > 0 && counts[1][0] == 0 && counts[2][1] == 0,
            "{}, {threads} threads: {counts:?}",
            scene.name()
        );
        worlds.push(world);
    }
}
