//! Bodies, with the colliders and triggers below them.

use super::document::Index;
use super::physics::{Collider, Filter, Motion};
use super::shape::Maker;
use super::{Asset, material, tree};
use crate::error::Fault;
use crate::frame::Placement;
use crate::mass::{DENSITY, GivenMass, turned};
use crate::mesh::Solids;
use crate::scene::{Body, Scene};
use heft3d::geometry::MassProperties;
use heft3d::math::Matrix;
use heft3d::math::lanes::Real;
use heft3d::{BodyDesc, BodyKind, Pose, Surface, Vector};

/// An endless moment of inertia is this many times the greatest that the body would otherwise have.
const ENDLESS: f64 = 1e6;

/// Adds a body for each node with a motion, and a fixed one for each collider or trigger that is below none.
///
/// Gives, by node, the body that it moves with or else the fixed one that it is below.
pub fn add_all(asset: &Asset<'_>, scene: &mut Scene) -> Result<Vec<Option<usize>>, Fault> {
    let (surfaces, count) =
        (material::surfaces(asset.physics.materials, &mut scene.warnings), asset.document.nodes.len());
    let mut reader =
        Reader { asset, scene, surfaces, solids: Solids::default(), made: Vec::new(), filters: Vec::new() };
    let mut owners = vec![None; count];
    for &node in &asset.tree.order {
        let above = asset.tree.parents[node].and_then(|parent| owners[parent]);
        owners[node] = reader.node(node, above).map_err(|fault| Fault::at(&asset.tree.names[node], fault))?;
    }
    for body in 0..reader.made.len() {
        reader.weigh(body).map_err(|fault| Fault::at(reader.scene.bodies[body].name(), fault))?;
    }
    reader.scene.group(reader.filters, |a, b| a.admits(b))?;
    Ok(owners)
}

/// What is known of a body while its colliders are gathered.
struct Made<'a> {
    node: usize,
    placement: Placement,
    motion: Option<&'a Motion>,
    /// Of its colliders.
    mass: MassProperties,
}

struct Reader<'a> {
    asset: &'a Asset<'a>,
    scene: &'a mut Scene,
    surfaces: Vec<Surface>,
    solids: Solids,
    /// By body.
    made: Vec<Made<'a>>,
    filters: Vec<([usize; 2], &'a Filter)>,
}

impl<'a> Reader<'a> {
    /// Gives its owner, given its parent's.
    fn node(&mut self, node: usize, above: Option<usize>) -> Result<Option<usize>, Fault> {
        let Asset { physics, tree, document, .. } = self.asset;
        let mut warn = |text: &str| self.scene.warnings.add(&tree.names[node], text);
        if document.nodes[node].extensions.as_ref().is_some_and(|all| all.gravity.is_some()) {
            warn("its volume of gravity is ignored: add a zone or an attractor");
        }
        let Some(parts) = physics.parts(node) else { return Ok(above) };
        if parts.obsolete.is_some() {
            warn("it is a body in the first form of OMI_physics_body, which is not read: export it with a later Godot");
        }
        if !physics.is_omi && parts.collider.as_ref().is_some_and(|collider| collider.geometry().is_none()) {
            warn("its collider is left out, as it has no geometry");
        }
        if parts.motion.is_none() && parts.collider.is_none() && parts.trigger.is_none() {
            return Ok(above);
        }
        let Some(placement) = tree.frames[node].placement() else {
            warn("it is left out, as its scale is zero");
            return Ok(above);
        };
        let takes_it = |&body: &usize| self.made[body].motion.is_some() || self.is_part_of_trigger(node, body);
        let body = match above.filter(|body| parts.motion.is_none() && takes_it(body)) {
            Some(body) => body,
            None => self.add_body(node, placement, parts.motion.as_ref())?,
        };
        for (collider, sensor) in [(&parts.collider, false), (&parts.trigger, true)] {
            collider.iter().try_for_each(|collider| self.add_collider(node, body, collider, sensor))?;
        }
        Ok(Some(body))
    }

    /// A compound that lists no nodes has all the triggers below it.
    fn is_part_of_trigger(&self, node: usize, body: usize) -> bool {
        let trigger = |node: usize| self.asset.physics.parts(node).and_then(|parts| parts.trigger.as_ref());
        let compound = trigger(self.made[body].node).filter(|it| it.geometry().is_none() && trigger(node).is_some());
        compound.is_some_and(|it| it.nodes.is_empty() || it.nodes.contains(&Index(node)))
    }

    fn add_body(&mut self, node: usize, placement: Placement, motion: Option<&'a Motion>) -> Result<usize, Fault> {
        let kind = motion.map_or(Ok(BodyKind::Fixed), |motion| match motion.kind.as_deref() {
            Some("static") => Ok(BodyKind::Fixed),
            Some("kinematic") => Ok(BodyKind::Kinematic),
            None | Some("dynamic") => Ok(if motion.is_kinematic { BodyKind::Kinematic } else { BodyKind::Dynamic }),
            Some(other) => {
                Err(Fault::new(format_args!("its motion's type is {other:?}, not static, kinematic or dynamic")))
            }
        })?;
        let mut desc = BodyDesc::new(kind).named(self.asset.tree.names[node].as_str()).pose(placement.pose);
        if let Some(motion) = motion.filter(|_| kind != BodyKind::Fixed) {
            // Khronos's velocities are in the node's axes, and Godot's in the scene's.
            let (axes, sense) = match self.asset.physics.is_omi {
                true => (Default::default(), 1.0),
                false => (placement.pose.rotation, if placement.is_mirrored() { -1.0 } else { 1.0 }),
            };
            desc = desc
                .linear_velocity(axes * Vector::from(motion.linear_velocity) * (sense * self.asset.units.metres))
                .angular_velocity(axes * Vector::from(motion.angular_velocity))
                .gravity_scale(motion.gravity_factor.unwrap_or(1.0));
        }
        self.scene.bodies.push(Body::new(desc));
        self.made.push(Made { node, placement, motion, mass: MassProperties::default() });
        Ok(self.made.len() - 1)
    }

    fn add_collider(&mut self, node: usize, index: usize, given: &Collider, sensor: bool) -> Result<(), Fault> {
        let (asset, name, body) = (self.asset, &self.asset.tree.names[node], &mut self.scene.bodies[index]);
        let Some((geometry, placement)) = given.geometry().zip(asset.tree.frames[node].placement()) else {
            return Ok(());
        };
        let warn = |text: &str| self.scene.warnings.add(name, text);
        let maker = Maker { asset, solids: &mut self.solids, placement: &placement, dynamic: body.is_dynamic(), warn };
        let Some(solid) = maker.solid(geometry)? else { return Ok(()) };
        let made = &mut self.made[index];
        let solid =
            solid.moved(if made.node == node { Pose::identity() } else { body.desc.pose.inv_mul(&placement.pose) });
        if !sensor {
            made.mass = made.mass + solid.mass(DENSITY);
        }
        let surface = given.physics_material.0.map(|material| self.surfaces[material.0]).unwrap_or_default();
        let is_second = body.collider_names.last() == Some(name);
        let name = if is_second { &format!("{name} (trigger)") } else { name };
        let place = body.add(name, solid.collider().surface(surface).sensor(sensor));
        self.filters.extend(given.collision_filter.0.map(|filter| ([index, place], &asset.physics.filters[filter.0])));
        Ok(())
    }

    fn weigh(&mut self, index: usize) -> Result<(), Fault> {
        let (Made { placement, motion, mass: shapes, .. }, body) = (&self.made[index], &mut self.scene.bodies[index]);
        let Some(motion) = motion.filter(|_| body.is_dynamic()) else { return Ok(()) };
        let (is_omi, axes) = (self.asset.physics.is_omi, tree::rotation(motion.inertia_orientation)?);
        // To OMI a zero means that it is to be worked out, and to Khronos that it is endless.
        let centre = motion.center_of_mass.or(is_omi.then_some([0.0; 3]));
        let mut given = GivenMass {
            mass: motion.mass.filter(|&mass| mass > 0.0).or(is_omi.then_some(1.0)),
            centre: centre.map(|centre| placement.stretch * Vector::from(centre)),
            inertia: None,
        };
        if let Some(moments) =
            motion.inertia_diagonal.map(|moments| Vector::from(moments) * self.asset.units.newton_metres())
        {
            let own = turned(given.overriding(*shapes).inertia, axes.inverse()).diagonal();
            let endless = ENDLESS * own.iter().chain(&moments).copied().fold(0.0, Real::greater);
            let moments = moments.zip_map(&own, |stated, own| {
                if stated > 0.0 {
                    stated
                } else if is_omi {
                    own
                } else {
                    endless
                }
            });
            let is_stated = !is_omi || motion.inertia_diagonal != Some([0.0; 3]);
            given.inertia = is_stated.then(|| turned(Matrix::from_diagonal(&moments), axes));
        }
        given.lack(shapes).into_iter().for_each(|text| self.scene.warnings.add(body.name(), text));
        body.desc.mass = heft3d::rigid::Mass::Given(given.overriding(*shapes));
        if motion.mass == Some(0.0) && !is_omi {
            body.desc.behaviour.locks.linear = [true; 3];
            if std::mem::take(&mut body.desc.linear_velocity) != Vector::zeros() {
                self.scene
                    .warnings
                    .add(body.name(), "its mass is endless, so it is held in place and its velocity is dropped");
            }
        }
        Ok(())
    }
}
