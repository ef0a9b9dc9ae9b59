//! What a Rust program would do with a loop or a closure of its own.

use heft3d::{Error, Stopwatch, Vector, World};
use std::time::Duration;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

/// Every body's position from `camera` and its rotation, a `fraction` of the way through the last step.
///
/// A body's seven numbers start at seven times its `slotOf`. Those of a free slot or a disabled body are all zero.
pub fn body_poses(world: &World, camera: Vector, fraction: f64) -> Result<Vec<[f32; 7]>, Error> {
    let mut rows = vec![[0.0; 7]; world.bodies().last().map_or(0, |body| body.id().index() as usize + 1)];
    for pose in world.rigid().poses(camera, fraction)? {
        let (slot, [x, y, z], [i, j, k, w]) = (pose.body.index() as usize, pose.position, pose.rotation);
        rows[slot] = [x, y, z, i, j, k, w];
    }
    Ok(rows)
}

/// A stopwatch that reads `performance.now()`.
pub fn browser_stopwatch() -> Stopwatch {
    Stopwatch::with_clock(|| Duration::from_secs_f64(now() * 1e-3))
}
