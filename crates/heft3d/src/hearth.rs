//! The colliders, the soft bodies and the water, as heat sees them.

use crate::World;
use heft3d_coupling::Air;
use heft3d_geometry::ShapeView;
use heft3d_materials::Material;
use heft3d_math::{Pose, Vector};
use heft3d_rigid::internal::{Departures, colliders_about};
use heft3d_rigid::{BodyId, ColliderId, ColliderRef, Ray, RigidWorld};
use heft3d_thermal::internal::{Droplet, Hit, Host, Solid};

#[derive(Clone, Copy)]
pub struct Hearth<'a> {
    pub rigid: &'a RigidWorld,
    #[cfg(feature = "soft")]
    pub softs: &'a heft3d_soft::internal::Softs,
    #[cfg(feature = "water")]
    pub waters: &'a heft3d_water::internal::Waters,
    /// In rising order of x.
    pub drops: &'a [Droplet],
}

/// The hearth of a rigid world and its siblings, which leaves their heat free to be borrowed.
macro_rules! hearth {
    ($rigid:expr, $siblings:expr) => {
        $crate::hearth::Hearth {
            rigid: $rigid,
            #[cfg(feature = "soft")]
            softs: &$siblings.softs,
            #[cfg(feature = "water")]
            waters: &$siblings.waters,
            drops: &[],
        }
    };
}
pub(crate) use hearth;

impl World {
    pub(crate) fn hearth(&self) -> Hearth<'_> {
        hearth!(&self.rigid, self.siblings)
    }
}

impl<'a> Hearth<'a> {
    fn collider(&self, key: u64) -> Option<ColliderRef<'a>> {
        self.rigid.collider(ColliderId::from_bits(key)).ok()
    }
}

impl Host for Hearth<'_> {
    fn air(&self) -> &Air {
        self.rigid.air()
    }

    fn time(&self) -> f64 {
        self.rigid.time()
    }

    fn gravity(&self, at: &Vector) -> Vector {
        self.rigid.gravity_at(*at)
    }

    fn solid(&self, key: u64) -> Option<Solid<'_>> {
        let collider = self.collider(key)?;
        let is_in_play = self.rigid.body(collider.body()).ok()?.is_enabled();
        Some(Solid { shape: &collider.desc().shape, pose: collider.pose(), body: collider.body().into(), is_in_play })
    }

    fn stuff(&self, key: u64, part: Option<u32>) -> Option<(&Material, f64)> {
        let desc = Some(self.collider(key)?.desc()).filter(|desc| !desc.sensor)?;
        let material = desc.material_of(part)?;
        let own = match (desc.shape.view(), part.map(|index| index as usize)) {
            (ShapeView::Compound(compound), Some(index)) => {
                compound.parts().get(index)?.density.or_else(|| desc.surfaces.get(index).and(material.density()))
            }
            _ => None,
        };
        // One that was made to add no mass still has its material's heat capacity.
        Some((
            material,
            Some(own.unwrap_or(desc.density)).filter(|&density| density > 0.0).or_else(|| material.density())?,
        ))
    }

    fn solids_in(&self, bounds: &[Vector; 2], visit: &mut dyn FnMut(u64)) {
        colliders_about(self.rigid, &Departures::default(), bounds, |it| {
            if !it.desc().sensor {
                visit(it.id().into());
            }
        });
    }

    fn cast(&self, from: &Vector, way: &Vector, range: f64, counts: &(dyn Fn(u64) -> bool + Sync)) -> Option<Hit> {
        let test = |collider: ColliderRef<'_>| counts(collider.id().into());
        let hit = self.rigid.query().matching(&test).cast_ray(Ray::new(*from, *way).max_distance(range)).ok()??;
        Some(Hit {
            solid: hit.collider.into(),
            part: hit.part,
            distance: hit.distance,
            point: hit.point,
            normal: hit.normal,
        })
    }

    fn body(&self, key: u64) -> Option<Pose> {
        Some(self.rigid.body(BodyId::from_bits(key)).ok()?.pose())
    }

    fn solids_of(&self, body: u64, visit: &mut dyn FnMut(u64)) {
        let colliders = self.rigid.body(BodyId::from_bits(body)).into_iter().flat_map(|body| body.colliders());
        colliders.for_each(|collider| visit(collider.id().into()));
    }

    fn velocity(&self, key: u64, at: &Vector) -> Vector {
        let body = self.collider(key).and_then(|collider| self.rigid.body(collider.body()).ok());
        body.map(|body| body.velocity_at(*at)).unwrap_or_default()
    }

    #[cfg(feature = "water")]
    fn is_liquid_in(&self, bounds: &[Vector; 2]) -> bool {
        heft3d_coupling::Bath::reaches(self.waters, bounds)
    }

    #[cfg(feature = "water")]
    fn liquid_at(&self, point: &Vector) -> Option<heft3d_thermal::internal::Soak> {
        let (id, sample) = self.waters.sample(*point).filter(|(_, sample)| sample.immersion > 0.0)?;
        let liquid = self.waters.get(id).ok()?.liquid();
        let (temperature, boiling_point) =
            (liquid.temperature(), heft3d_water::internal::Waters::boiling_point(liquid));
        Some(heft3d_thermal::internal::Soak { key: id.into(), temperature, boiling_point, speed: sample.flow.norm() })
    }

    fn drops_in(&self, [low, high]: &[Vector; 2], visit: &mut dyn FnMut(&Droplet)) {
        let level = self.drops[self.drops.partition_point(|drop| drop.centre.x < low.x)..]
            .iter()
            .take_while(|drop| drop.centre.x <= high.x);
        level.filter(|drop| *low <= drop.centre && drop.centre <= *high).for_each(visit);
    }

    #[cfg(feature = "soft")]
    fn soft(&self, key: u64) -> Option<heft3d_thermal::internal::Soft<'_>> {
        let soft = self.softs.get(heft3d_soft::SoftId::from_bits(key)).ok()?;
        let (positions, point_of) = soft.welded();
        Some(heft3d_thermal::internal::Soft {
            positions,
            point_of,
            radius: soft.properties().radius,
            bounds: soft.bounds(),
        })
    }

    #[cfg(feature = "soft")]
    fn weave(&self, key: u64) -> Option<heft3d_thermal::internal::Weave> {
        let soft = self.softs.get(heft3d_soft::SoftId::from_bits(key)).ok()?;
        let (vertices, points, edges) = soft.weave().filter(|_| !soft.is_cosmetic())?;
        Some(heft3d_thermal::internal::Weave { vertices, points, edges })
    }
}
