//! Checks a file's model and builds a world from it.

use super::convert::Convert;
use super::history::{History, numbers};
use super::model::{BodyV1, ExactV1, JointV1, ModelV1, narrow};
use super::values::{BehaviourV1, MeasuredV1};
use super::{Fault, require};
use crate::articulation::check_forest;
use crate::body::{Body, Course, Motion};
use crate::collider::Collider;
use crate::filter::Rules;
use crate::id::NONE;
use crate::island::Island;
use crate::joint::{Joint, Tally};
use crate::limits::{MAX_FIELDS, MAX_ROWS, MAX_RULES};
use crate::pair::Role;
use crate::solver::RowSet;
use crate::{BodyKind, ColliderDesc, Field, JointFrames, JointKind, Mass, Measured, Medium, RigidWorld, Shape, Spline};
use heft3d_math::check;
use heft3d_replay::{FileError, Reader};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// A world may drift far past what a command may set, so a file's lengths and speeds have only this bound.
const FARTHEST: f64 = 1e15;
/// A file's forces are sums that were held to the limit and then rounded.
const STRONGEST: f64 = 2.0 * crate::limits::MAX_LOAD;
/// A spin is held to the limit on each axis, and may be turned after that.
const FASTEST_SPIN: f64 = 2.0 * crate::limits::MAX_SPIN;

/// What a body lists, until the things that it names are there.
struct Claims {
    body: u32,
    colliders: Vec<u32>,
    joints: Vec<u32>,
}

pub fn load(model: ModelV1, history: Option<History>, file: &mut Reader<'_, '_>) -> Result<RigidWorld, Fault> {
    let ModelV1 {
        settings,
        steps,
        time,
        air,
        bodies,
        colliders,
        joints,
        fields,
        courses,
        exacts,
        parted_groups,
        parted_bodies,
        measured_pairs,
        touches,
        events,
    } = model;
    require!(steps < u64::MAX / 2, "no world has taken {steps} steps");
    let mut world = RigidWorld::new(settings.convert())?;
    check::between("time", time, 0.0, steps as f64 + 1.0)?;
    (world.steps, world.time, world.air) = (steps, time, air.into_air()?.into());
    world.air.check()?;
    world.rules = rules(parted_groups.convert(), measured_pairs)?.into();
    world.fields = fields.into_arena(|index, field| {
        let field = field.into_field(|shape| file.asset(shape));
        // A zone that has lost its shape keeps its id, and does nothing.
        let field = field
            .or_else(|lack| file.lose(&format!("zone {index}"), lack).map(|()| Field::default()))
            .map_err(Fault)?;
        field.check(FARTHEST)?;
        Ok::<_, Fault>(field)
    })?;
    check::between("number of fields", world.fields.len().into(), 0.0, MAX_FIELDS as f64)?;

    let (mut claims, mut awake, mut missing) = (Vec::new(), BTreeSet::new(), BTreeMap::new());
    world.bodies = bodies.into_arena(|index, body| {
        let asleep = body.asleep;
        let (body, claim) = resting_body(index, body)?;
        awake.extend((!asleep && body.kind != BodyKind::Fixed).then_some(index));
        claims.push(claim);
        Ok::<_, Fault>(body)
    })?;
    world.colliders = colliders.into_arena(|index, collider| {
        // A stand-in keeps the history whole until its body can be removed in the usual way.
        let shape = file.asset(collider.shape).unwrap_or_else(|lack| {
            missing.insert(index, lack);
            Shape::sphere(1.0)
        });
        // One that loses a material keeps its density and surface.
        let (mut materials, mut is_told) = (Vec::new(), false);
        for &number in &collider.materials {
            match file.asset(number) {
                Ok(material) => materials.push(material),
                // A note holds a name, so one for each number could take far more memory than the file.
                Err(FileError::MissingAsset(_) | FileError::ChangedAsset(_)) if is_told => {}
                Err(lack) => {
                    file.lose(&format!("a material of collider {index}"), lack).map_err(Fault)?;
                    is_told = true;
                }
            }
        }
        Ok::<_, Fault>(Collider::new(NONE, collider.with(shape, materials).map_err(Fault)?))
    })?;
    world.colours.grow(world.bodies.index_bound());
    world.places.grow(world.bodies.index_bound());
    world.footprints.grow(world.colliders.index_bound());
    let mut derailed = Vec::new();
    world.joints = joints.into_arena(|index, joint| {
        resting_joint(joint, &mut world.resting_rows, |spline| {
            file.asset(spline).or_else(|lack| {
                file.lose(&format!("joint {index}"), lack).map_err(Fault)?;
                derailed.push(index);
                Ok(Spline::open([[0.0; 3], [1.0; 3]])?)
            })
        })
    })?;
    claims.into_iter().try_for_each(|claims| world.attach(claims))?;
    world.check_attachments()?;
    let lost = world.lose_bodies(missing, file)?;
    world.weigh_all()?;
    world.take_exacts(exacts)?;
    world.take_courses(courses.convert())?;
    world.part_bodies(&parted_bodies)?;

    match history {
        Some(history) => world.recall(history, &awake, &touches)?,
        None => world.begin_afresh(&awake, &touches)?,
    }
    events.into_iter().for_each(|event| world.report(event.convert()));
    if world.unlinked && !lost.is_empty() {
        // Without contacts, nothing tells which sleepers the lost bodies held up.
        world.wake_all();
    }
    derailed.into_iter().for_each(|joint| world.delete_joint(joint));
    lost.into_iter().for_each(|body| world.delete_body(body));
    Ok(world)
}

fn rules(parted: Vec<[Arc<str>; 2]>, measured: Vec<([u32; 2], MeasuredV1)>) -> Result<Rules, Fault> {
    check::between("number of group rules", parted.len() as f64, 0.0, MAX_RULES as f64)?;
    check::between("number of measured pairs", measured.len() as f64, 0.0, MAX_RULES as f64)?;
    require!(
        parted.is_sorted_by(|a, b| a < b) && parted.iter().all(|[a, b]| a <= b),
        "its group rules are not in order"
    );
    let mut rules = Rules { parted, ..Rules::default() };
    for (materials, measured) in measured {
        let measured: Measured = measured.convert();
        measured.check()?;
        rules.measured.set(materials.convert(), Some(measured));
    }
    Ok(rules)
}

fn resting_body(index: u32, body: BodyV1) -> Result<(Body, Claims), Fault> {
    let BodyV1 {
        kind,
        name,
        mass,
        pose,
        linear_velocity,
        angular_velocity,
        behaviour,
        enabled,
        user_data,
        asleep,
        lulled,
        load,
        medium,
        colliders,
        joints,
    } = body;
    let (kind, pose, medium): (BodyKind, _, _) =
        (kind.convert(), pose.into(), medium.map(Medium::from).unwrap_or_default());
    let [force, torque] = load.unwrap_or_default();
    check::pose(["position", "rotation"], &pose, FARTHEST)?;
    check::vector("linear_velocity", &linear_velocity.into(), FARTHEST)?;
    check::vector("angular_velocity", &angular_velocity.into(), FASTEST_SPIN)?;
    check::vector("force", &force.into(), STRONGEST)?;
    check::vector("torque", &torque.into(), STRONGEST)?;
    medium.check()?;
    let is_still = [linear_velocity, angular_velocity] == [[0.0; 3]; 2];
    require!(kind != BodyKind::Fixed || is_still, "body {index} is fixed, but moves");
    let unloaded = load.is_none() && medium == Medium::default();
    require!(kind == BodyKind::Dynamic || unloaded, "body {index} is not dynamic, but feels a force or a fluid");

    let [linear, angular, force, torque] = [linear_velocity, angular_velocity, force, torque].map(narrow);
    let motion = Motion { pose, linear, angular, lulled, force, torque, fluid: medium.into(), ..Motion::default() };
    let (resting, mass, name) = (Some(motion), mass.into(), name.map(Into::into));
    let mut body = Body {
        kind: kind.acting(enabled),
        given: kind,
        enabled,
        resting,
        mass,
        name,
        user_data,
        island: NONE,
        ..Body::default()
    };
    require!(!lulled || (!asleep && body.kind != BodyKind::Fixed), "body {index} is to fall asleep, but is not awake");
    body.set_behaviour(BehaviourV1::or_usual(behaviour));
    body.behaviour().check()?;
    Ok((body, Claims { body: index, colliders, joints }))
}

fn resting_joint(
    JointV1 { desc, tally, rows }: JointV1,
    resting_rows: &mut heft3d_state::Arena<RowSet<f32>>,
    spline: impl FnOnce(u32) -> Result<Spline, Fault>,
) -> Result<Joint, Fault> {
    let (desc, tally): (_, Tally) = (desc.into_desc([None; 2], spline)?, tally.convert());
    let JointFrames::Local(frames) = desc.frames else { return Err("a joint's frames are not local".into()) };
    desc.check(FARTHEST)?;
    for count in [tally.turn, tally.steer, tally.place] {
        check::between("joint coordinate", count, f32::MIN.into(), f32::MAX.into())?;
    }
    let most = if desc.kind == JointKind::Rows { MAX_ROWS } else { 0 };
    check::between("number of rows", rows.len() as f64, 0.0, most as f64)?;
    let is_sound = rows.iter().enumerate().all(|(place, row)| row.is_sound(place == 0));
    require!(is_sound, "a row has a negative spring or grip, its forces out of order, or a grip on itself");

    let mut joint = Joint::new(&desc, frames, tally);
    if desc.kind == JointKind::Rows {
        let mut set = RowSet { count: rows.len() as f32, ..RowSet::default() };
        set.rows.iter_mut().zip(rows).for_each(|(data, row)| *data = row.into());
        require!(numbers(set).iter().all(|number| number.is_finite()), "a row has a number that is not finite");
        joint.resting_rows = resting_rows.insert(set);
    }
    Ok(joint)
}

impl RigidWorld {
    fn attach(&mut self, Claims { body, colliders, joints }: Claims) -> Result<(), Fault> {
        for collider in colliders {
            let free = self.colliders.get(collider).is_some_and(|collider| collider.body == NONE);
            require!(free, "body {body} lists collider {collider}, which is missing or another's");
            self.colliders[collider].desc.check(self.bodies[body].given)?;
            self.colliders[collider].body = body;
            self.bodies[body].colliders.push(&mut self.colliders, collider);
        }
        for node in joints {
            let (joint, end) = (node / 2, node as usize % 2);
            let free = self.joints.get(joint).is_some_and(|joint| joint.bodies[end] == NONE);
            require!(free, "body {body} lists an end of joint {joint}, which is missing or another's");
            self.joints[joint].bodies[end] = body;
            self.bodies[body].joints.push(&mut self.joints, node);
        }
        Ok(())
    }

    fn check_attachments(&self) -> Result<(), Fault> {
        for collider in self.colliders.indices() {
            require!(self.colliders[collider].body != NONE, "collider {collider} is on no body");
        }
        for joint in self.joints.indices() {
            let [a, b] = self.joints[joint].bodies;
            require!(a != b, "both ends of joint {joint} are on the same thing");
        }
        let links = self.joints.indices().map(|joint| &self.joints[joint]).filter(|joint| joint.trim().articulated);
        Ok(check_forest(links.map(|link| link.bodies), |_| None)?)
    }

    /// Gives the bodies that lack a shape, if the load may go on without them.
    fn lose_bodies(
        &mut self,
        missing: BTreeMap<u32, FileError>,
        file: &mut Reader<'_, '_>,
    ) -> Result<BTreeSet<u32>, Fault> {
        let mut lost = BTreeSet::new();
        for (collider, cause) in missing {
            let body = self.colliders[collider].body;
            if !lost.insert(body) {
                continue;
            }
            let name = self.bodies[body].name.as_ref().map(|name| format!(" {name:?}")).unwrap_or_default();
            file.lose(&format!("{:?}{name}", self.body_id(body)), cause).map_err(Fault)?;
            self.bodies[body].mass = Mass::Given(ColliderDesc::new(Shape::sphere(1.0)).mass_properties());
        }
        Ok(lost)
    }

    fn weigh_all(&mut self) -> Result<(), Fault> {
        for body in self.bodies.indices().collect::<Vec<_>>() {
            self.check_mass(body, None, None)?;
            self.weigh(body);
            self.any_lulled |= self.motion(body).lulled;
        }
        Ok(())
    }

    /// Any figures are safe, since they count only where they round to the body's own.
    fn take_exacts(&mut self, stored: Vec<ExactV1>) -> Result<(), Fault> {
        let bodies = stored.iter().map(|exact| exact.body);
        require!(bodies.eq(self.exacts.iter().map(|exact| exact.body)), "its list of accurate bodies is wrong");
        for (exact, ExactV1 { body: _, velocity, load, fluid, flow }) in self.exacts.iter_mut().zip(stored) {
            (exact.velocity, exact.load, exact.fluid, exact.flow) =
                (velocity.convert(), load.convert(), fluid, flow.into());
        }
        Ok(())
    }

    fn take_courses(&mut self, courses: Vec<Course>) -> Result<(), Fault> {
        require!(courses.is_sorted_by(|a, b| a.body < b.body), "its drives are not in order");
        for Course { body, drive, start, target, elapsed, arrived: _ } in &courses {
            require!(
                self.bodies.get(*body).is_some_and(|body| body.kind == BodyKind::Kinematic),
                "body {body} cannot be driven"
            );
            drive.check()?;
            [start, target]
                .into_iter()
                .try_for_each(|pose| check::pose(["drive position", "drive rotation"], pose, FARTHEST))?;
            check::between("time of a drive", *elapsed, 0.0, FARTHEST)?;
        }
        self.courses = courses;
        Ok(())
    }

    fn part_bodies(&mut self, pairs: &[[u32; 2]]) -> Result<(), Fault> {
        require!(pairs.is_sorted_by(|a, b| a < b), "its excluded pairs are not in order");
        for &[a, b] in pairs {
            require!(
                a < b && self.bodies.get(a).and(self.bodies.get(b)).is_some(),
                "bodies {a} and {b} cannot be an excluded pair"
            );
            self.list_exclusion(a, b, true);
            self.list_exclusion(b, a, true);
        }
        Ok(())
    }

    /// Makes a history for a model that has none. Its contacts are found before its first change.
    fn begin_afresh(&mut self, awake: &BTreeSet<u32>, touches: &[[u32; 2]]) -> Result<(), Fault> {
        for body in self.bodies.indices().collect::<Vec<_>>() {
            if self.can_move(body) && self.bodies[body].island == NONE {
                let island = self.islands.insert(Island::default());
                self.flood(body, island);
            }
        }
        for joint in self.joints.indices().collect::<Vec<_>>() {
            self.seat_joint(joint, self.joints[joint].variant());
            self.review_joint(joint);
        }
        self.colliders.indices().collect::<Vec<_>>().into_iter().for_each(|collider| self.insert_box(collider));
        require!(touches.is_sorted_by(|a, b| a < b), "its touches are not in order");
        for &colliders in touches {
            self.check_pair(colliders)?;
            let pair = self.link_pair(colliders);
            self.mark_touching(pair)?;
        }
        self.unlinked = true;
        self.wake_as_saved(awake)
    }

    pub(super) fn check_pair(&self, [a, b]: [u32; 2]) -> Result<(), Fault> {
        let exist = self.colliders.get(a).is_some() && self.colliders.get(b).is_some();
        require!(exist && self.pair_of(a, b) == Some([a, b]), "colliders {a} and {b} cannot be a pair");
        Ok(())
    }

    pub(super) fn mark_touching(&mut self, pair: u32) -> Result<(), Fault> {
        let [a, b] = self.pairs[pair].colliders;
        require!(self.pairs[pair].role != Role::Solid, "colliders {a} and {b} have a touch, but report none");
        self.pairs[pair].touching = true;
        Ok(())
    }

    pub(super) fn wake_as_saved(&mut self, awake: &BTreeSet<u32>) -> Result<(), Fault> {
        for &body in awake {
            if self.place(body).is_none() {
                self.rouse(self.bodies[body].island);
            }
        }
        require!(self.counts().awake_bodies == awake.len(), "a sleeping body is joined to one that is awake");
        self.pairs.indices().collect::<Vec<_>>().into_iter().for_each(|pair| self.update_near(pair));
        Ok(())
    }
}
