//! Seas, rivers and vessels, and the spray above them.

use super::fluid;
use super::solids::{Role, Solid};
use heft3d::water::{Parcel, ParcelKind, SurfaceMesh};
use heft3d::{Shape, World};
use heft3d_view::internal::camera::Camera;
use heft3d_view::internal::palette;
use heft3d_view::internal::specks;

/// A sea is drawn this many distances to the camera each way, by when it is lost in the haze, and in this many squares.
const HORIZON: f64 = 4.0;
const SQUARES: u32 = 320;
const SHEET_OPACITY: f32 = 0.6;

pub fn solids(world: &World, camera: &Camera) -> Vec<Solid> {
    let mut mesh = SurfaceMesh::default();
    let surfaces = world.waters().filter_map(|water| {
        water.draw(camera.stage.centre, HORIZON * camera.distance(), SQUARES, &mut mesh).ok()?;
        let (colour, opacity) = palette::of_liquid(water.liquid());
        fluid::mesh(&mesh.positions, &mesh.normals, &mesh.triangles, colour, opacity)
    });
    let (sheets, drops): (Vec<&Parcel>, _) =
        world.parcels().iter().partition(|parcel| parcel.kind == ParcelKind::Sheet);
    surfaces.chain(curtain(&sheets, 1.0 / world.settings().rate)).chain(drops.into_iter().map(bead)).collect()
}

fn curtain(sheets: &[&Parcel], seconds: f64) -> Option<Solid> {
    let (mut positions, mut normals, mut triangles) = (Vec::new(), Vec::new(), Vec::new());
    for (sheet, first) in sheets.iter().zip((0..).step_by(4)) {
        let (corners, normal) = specks::strip(sheet, seconds);
        positions.extend(corners);
        normals.extend([normal; 4]);
        triangles.extend([[0, 1, 2], [0, 2, 3]].map(|corners: [u32; 3]| corners.map(|corner| first + corner)));
    }
    fluid::mesh(&positions, &normals, &triangles, palette::linear(palette::FOAM), SHEET_OPACITY)
}

fn bead(parcel: &Parcel) -> Solid {
    let radius = specks::bead_radius(parcel);
    Solid::new(Shape::sphere(radius), parcel.position.into(), palette::linear(palette::FOAM), Role::Mover)
}
