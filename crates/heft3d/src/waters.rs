//! Water among the bodies.

use crate::riders::Riders;
use crate::scenery::{Backdrop, Rigid, pace};
use crate::siblings::Clock;
use crate::{Command, Error, Event, World};
use heft3d_coupling::{Bath, BodyProxy};
use heft3d_geometry::ShapeView;
use heft3d_math::{Matrix, Vector};
use heft3d_rigid::internal::{Notice, bathe, keep_awake};
use heft3d_rigid::{self as rigid, BodyId, ColliderId, RigidWorld};
use heft3d_sibling::Obstacle;
use heft3d_sibling::internal::{Holds, Scenery, Sibling};
use heft3d_state::{Crew, with_strict_floats};
use heft3d_water::internal::Restlessness;
use heft3d_water::{self as water, Edit, Form, Vessel, WaterDesc, internal::Waters};

water::water_calls!(World);

impl Holds<Waters> for World {
    fn held(&self) -> &Waters {
        &self.siblings.waters
    }

    fn apply_held(&mut self, command: water::Command) -> Result<water::Outcome, water::Error> {
        if let water::Command::Add(desc) = &command
            && let WaterDesc { form: Form::Vessel(Vessel { body: Some(key), .. }), .. } = **desc
            && let Err(rigid::Error::Stale(stale)) = self.rigid.body(BodyId::from_bits(key))
        {
            return Err(stale.into());
        }
        let outcome = self.siblings.waters.apply(&command, self.rigid.steps())?;
        if matches!(command, water::Command::Add(_) | water::Command::Edit(_, Edit::SetPose(_))) {
            carry_vessels(&mut self.siblings.waters, &self.rigid);
        }
        self.journal.note(self.rigid.steps(), || Command::Water(command));
        Ok(outcome)
    }
}

/// Puts each vessel where its body is, even if that is disabled.
pub fn carry_vessels(waters: &mut Waters, rigid: &RigidWorld) {
    waters.follow_bodies(&|key| Some(rigid.body(BodyId::from_bits(key)).ok()?.pose()));
}

/// The rigid bodies, with what their riders add: a vehicle's wheels, and a character's pace.
struct Bathers<'a>(Rigid<'a>, &'a Riders);

impl Scenery for Bathers<'_> {
    fn obstacles(&self, asker: u64, bounds: &[Vector; 2], visit: &mut dyn FnMut(Obstacle)) {
        self.0.obstacles(asker, bounds, visit);
    }

    fn obstacles_on(&self, key: u64, visit: &mut dyn FnMut(Obstacle)) {
        self.0.obstacles_on(key, visit);
        self.1.wheels(self.0.world, BodyId::from_bits(key), visit);
    }

    fn awake_bodies(&self, visit: &mut dyn FnMut(u64)) {
        self.0.awake_bodies(visit);
    }

    fn inverse_inertia(&self, key: u64) -> Matrix {
        self.0.inverse_inertia(key)
    }

    fn acceleration(&self, key: u64) -> Vector {
        self.0.acceleration(key)
    }

    fn body(&self, key: u64) -> Option<BodyProxy> {
        let mut body = self.0.body(key)?;
        body.linear_velocity = self.1.pace_of(self.0.world, BodyId::from_bits(key)).unwrap_or(body.linear_velocity);
        Some(body)
    }

    fn is_gone(&self, key: u64) -> bool {
        self.0.is_gone(key)
    }

    fn moves_its_bodies(&self) -> bool {
        true
    }

    fn gravity(&self, at: &Vector) -> Vector {
        self.0.gravity(at)
    }

    fn is_ready_to_rest(&self, key: u64) -> bool {
        self.0.is_ready_to_rest(key)
    }
}

/// The water as the other siblings see it, if there is any.
pub fn bath(waters: &Waters) -> Option<&dyn Bath> {
    (!waters.is_unused()).then_some(waters)
}

/// Gives the bodies and the characters their part of the water for this step.
pub fn begin<'a>(
    waters: &'a mut Waters,
    rigid: &mut RigidWorld,
    riders: &mut Riders,
    crew: &mut Crew<'_>,
    clock: Clock,
) -> Option<&'a dyn Bath> {
    if waters.is_unused() {
        return None;
    }
    waters.begin(crew, &Bathers(Rigid::new(rigid, &Backdrop::default(), None), riders), &pace(rigid, None, clock));
    for load in waters.loads() {
        let body = BodyId::from_bits(load.key);
        bathe(rigid, body, load.medium, &load.force, &load.torque);
        if load.restlessness != Restlessness::None {
            keep_awake(rigid, body, load.restlessness == Restlessness::Drifting);
        }
    }
    riders.soak(waters);
    bath(waters)
}

pub fn end(
    waters: &mut Waters,
    rigid: &RigidWorld,
    riders: &Riders,
    crew: &mut Crew<'_>,
    clock: Clock,
    events: &mut Vec<Event>,
) {
    if !waters.is_unused() {
        waters.end(crew, &Bathers(Rigid::new(rigid, &Backdrop::default(), None), riders), &pace(rigid, None, clock));
        events.extend(waters.events().iter().copied().map(Event::Water));
    }
}

pub fn follow(waters: &mut Waters, rigid: &RigidWorld, notice: Notice) {
    match notice {
        Notice::OriginShifted(origin) => waters.shift_origin(&origin),
        Notice::BodyPlaced(_) => carry_vessels(waters, rigid),
        _ => {}
    }
}

/// The height field that a command is about to dig, and the box of its own frame that can change.
pub struct Dig(ColliderId, [Vector; 2]);

impl Dig {
    pub fn of(command: &rigid::Command, rigid: &RigidWorld) -> Option<Self> {
        let rigid::Command::EditHeightField { collider, edit } = command else { return None };
        let ShapeView::HeightField(field) = rigid.collider(*collider).ok()?.desc().shape.view() else { return None };
        Some(Self(*collider, with_strict_floats(|| field.check_edit(edit)).ok()?))
    }

    /// Has the beds that follow it do so.
    pub fn show(self, waters: &mut Waters, rigid: &RigidWorld) {
        if let Ok(collider) = rigid.collider(self.0) {
            waters.follow_ground(self.0.into(), &collider.desc().shape, &collider.pose(), self.1);
        }
    }
}
