//! Tries cameras until one sees the action.

use super::lens::Lens;
use super::raster::{self, Hit};
use super::solids;
use heft3d::World;
use heft3d_view::internal::camera::Camera;
use heft3d_view::internal::survey::Action;

/// The samples with which a view is judged.
const GLIMPSE: [usize; 2] = [160, 90];

pub fn aim(action: &Action, world: &World) -> Camera {
    let solids: Vec<_> = solids::colliders(world).collect();
    Camera::aim(action, GLIMPSE[0] as f64 / GLIMPSE[1] as f64, |camera| {
        let seen = |with_scenery: bool| {
            let hits = raster::draw::<Hit>(&Lens::of(camera, GLIMPSE), &solids, |solid| {
                with_scenery || solid.role.is_action()
            });
            hits.iter().filter(|hit| hit.nearness > 0.0 && solids[hit.solid as usize].role.is_action()).count() as f64
        };
        let all = seen(false);
        (all - seen(true)) / all.max(1.0)
    })
}
