//! Water, particle liquid and spray.

use super::{Sketch, SketchOptions, row};
use crate::palette;
use crate::specks;
use crate::surface::narrow;
use heft3d::water::ParcelKind;
use heft3d::{Error, World};

/// The squares along each side of a sea.
const SQUARES: u32 = 192;
/// The depth that is given for particle liquid and falling sheets, which have none to ask for, in metres.
const NOMINAL_DEPTH: f32 = 0.3;
const SHEET_OPACITY: f32 = 0.45;

impl Sketch {
    pub(super) fn draw_fluids(&mut self, world: &World, options: &SketchOptions) -> Result<(), Error> {
        self.liquid.clear();
        for water in world.waters() {
            water.draw(options.origin, options.reach, SQUARES, &mut self.water)?;
            let (mesh, (colour, opacity)) = (&self.water, palette::of_liquid(water.liquid()));
            let vertex = |at: usize| {
                let more = [opacity, mesh.depths[at].min(1e3) as f32, mesh.flows[at].norm() as f32];
                [options.place(mesh.positions[at]), narrow(mesh.normals[at]), colour.into(), more]
            };
            self.liquid.add((0..mesh.positions.len()).map(vertex), &mesh.triangles);
        }
        for liquid in world.liquids() {
            let (mesh, (colour, opacity)) = (liquid.surface(), palette::of_liquid(&liquid.properties().liquid));
            let vertex = |at: usize| {
                [
                    options.place(mesh.positions[at]),
                    narrow(mesh.normals[at]),
                    colour.into(),
                    [opacity, NOMINAL_DEPTH, 0.0],
                ]
            };
            self.liquid.add((0..mesh.positions.len()).map(vertex), &mesh.triangles);
        }
        let foam = palette::linear(palette::FOAM);
        for parcel in world.parcels() {
            if parcel.kind == ParcelKind::Sheet {
                let (corners, normal) = specks::strip(parcel, 1.0 / world.settings().rate);
                let vertex = |at| [options.place(at), narrow(normal), foam.into(), [SHEET_OPACITY, NOMINAL_DEPTH, 0.0]];
                self.liquid.add(corners.into_iter().map(vertex), &[[0, 1, 2], [0, 2, 3]]);
            } else {
                let radius = specks::bead_radius(parcel) as f32;
                self.specks.push(row(&[&options.place(parcel.position), &[radius], foam.as_slice()]));
            }
        }
        Ok(())
    }
}
