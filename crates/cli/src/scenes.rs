//! `heft3d scenes`.

use crate::failure::Failure;
use crate::terminal;
use heft3d_scenes::Scene;
use serde::Serialize;

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    about: &'static str,
}

pub fn list(json: bool) -> Result<(), Failure> {
    let scenes: Vec<_> =
        Scene::all().iter().map(|scene| Listing { name: scene.name(), about: scene.about() }).collect();
    let width = scenes.iter().map(|scene| scene.name.len()).max().unwrap_or(0);
    terminal::print(|out| match json {
        true => terminal::json_line(out, &scenes),
        false => scenes.iter().try_for_each(|Listing { name, about }| writeln!(out, "{name:width$}  {about}")),
    })
}
