//! The solid inside a closed mesh: its mass, and convex parts that stand for it.
//!
//! The part whose hull adds the most volume is cut in two, by the plane that leaves the least, until the hulls fit.

mod lump;

use crate::shape::Kind;
use crate::{MassProperties, Mesh, Shape, ShapeError, extent};
use heft3d_math::check;
use heft3d_state::with_strict_floats;
use lump::Lump;

/// How closely [`Shape::decomposed`] follows a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decomposition {
    /// The most parts, up to 1,024. The default is 32.
    pub max_parts: u32,
    /// It stops when the parts together are no more than this share larger than the solid. The default is 0.05.
    pub excess: f64,
}

impl Default for Decomposition {
    fn default() -> Self {
        Self { max_parts: 32, excess: 0.05 }
    }
}

impl Decomposition {
    /// Sets the most parts.
    #[must_use]
    pub fn max_parts(self, max_parts: u32) -> Self {
        Self { max_parts, ..self }
    }

    /// Sets the share of volume that the parts may add.
    #[must_use]
    pub fn excess(self, excess: f64) -> Self {
        Self { excess, ..self }
    }
}

impl Mesh {
    /// The mass of the solid that it encloses, at a density in kg/m³. A mesh that is inside out gives the same.
    ///
    /// # Errors
    ///
    /// It has a hole, its triangles do not all wind one way, or it encloses nothing.
    pub fn enclosed_mass(&self, density: f64) -> Result<MassProperties, ShapeError> {
        check::between("density", density, 0.0, Shape::MAX_DENSITY)?;
        with_strict_floats(|| self.signed_mass().map(|mass| mass.times(density.copysign(mass.mass))))
    }

    fn signed_mass(&self) -> Result<MassProperties, ShapeError> {
        let sides = self.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let mut sides: Vec<_> = sides.map(|(from, to)| ([from.min(to), from.max(to)], from < to)).collect();
        sides.sort_unstable();
        for sharers in sides.chunk_by(|a, b| a.0 == b.0) {
            if 2 * sharers.iter().filter(|side| side.1).count() != sharers.len() {
                let edge = sharers[0].0.map(|end| self.vertices()[end as usize].into());
                return Err(if sharers.len() % 2 == 1 {
                    ShapeError::OpenMesh(edge)
                } else {
                    ShapeError::Winding(edge)
                });
            }
        }
        let (mass, size) =
            (MassProperties::enclosed_by(self.vertices(), self.triangles()), extent::longest_side(&self.bounds));
        if mass.mass.abs() > 1e-9 * size * size * size { Ok(mass) } else { Err(ShapeError::FlatHull) }
    }
}

impl Shape {
    /// Convex parts that cover the solid inside this closed mesh, for a dynamic body: a compound, or one hull.
    ///
    /// A shape that already has volume is given back as it is. The parts weigh more than the solid by their excess;
    /// [`Mesh::enclosed_mass`] is exact.
    ///
    /// # Errors
    ///
    /// Those of [`Mesh::enclosed_mass`], or a plane or height field.
    pub fn decomposed(&self, options: Decomposition) -> Result<Self, ShapeError> {
        check::between("max_parts", options.max_parts.into(), 1.0, 1024.0)?;
        check::between("excess", options.excess, 0.0, f64::INFINITY)?;
        self.check()?;
        match &self.0 {
            Kind::Mesh(mesh) => with_strict_floats(|| decompose(mesh, options)),
            _ if self.has_volume() => Ok(self.clone()),
            _ => Err(ShapeError::NotConvex),
        }
    }
}

fn decompose(mesh: &Mesh, Decomposition { max_parts, excess }: Decomposition) -> Result<Shape, ShapeError> {
    let volume = mesh.signed_mass()?.mass;
    let (mut lumps, mut done) = (vec![Lump::whole(mesh, volume < 0.0)], Vec::new());
    while lumps.len() + done.len() < max_parts as usize
        && lumps.iter().chain(&done).map(Lump::excess).sum::<f64>() > (excess + 1e-9) * volume.abs()
        && let Some(worst) = (0..lumps.len()).max_by(|&a, &b| lumps[a].excess().total_cmp(&lumps[b].excess()))
    {
        let lump = lumps.swap_remove(worst);
        match lump.best_halves() {
            Some(halves) => lumps.extend(halves),
            None => done.push(lump),
        }
    }
    let mut hulls = lumps.iter().chain(&done).map(Lump::hull).collect::<Result<Vec<_>, _>>()?;
    if hulls.len() == 1 { Ok(hulls.remove(0)) } else { Shape::compound(hulls) }
}
