//! The equations of motion of some jointed bodies. Rigid links are held by Lagrange's multipliers.

use super::dormand_prince::System;
use super::exact::{Exact, Mobility};
use super::flyer::{Flyer, ForceLaw};
use super::link::{Link, Reading};
use super::skyline::Skyline;
use crate::body::Motion;
use crate::id::NONE;
use crate::{Locks, RigidWorld};
use heft3d_coupling::Medium;
use heft3d_geometry::MassProperties;
use heft3d_math::lanes::Real;
use heft3d_math::nalgebra::{Quaternion, SVector};
use heft3d_math::{Rotation, Vector, rotation_by};

/// A link that starts farther out than this, in metres or radians, is left to the solver to draw in.
const LOOSEST: f64 = 0.01;
/// One that is within this is not put right, and the second is the most that it may end with.
const TIGHT: [f64; 2] = [1e-14, 1e-7];
const PROJECTIONS: usize = 6;
/// Slower motion than this, in m/s or rad/s, is held to the error that this would be.
const LEAST_SPEED: f64 = 1e-3;

/// How far a body has come in this step, its orientation, and its linear and angular velocity; or the rates of those.
#[derive(Clone, Copy, Default)]
pub struct Phase(pub SVector<f64, 13>);

impl Phase {
    fn new(shift: Vector, turn: Quaternion<f64>, [linear, angular]: [Vector; 2]) -> Self {
        Self(SVector::from_iterator(shift.iter().chain(&turn.coords).chain(&linear).chain(&angular).copied()))
    }

    pub fn shift(&self) -> Vector {
        self.0.fixed_rows::<3>(0).into()
    }

    fn turn(&self) -> Quaternion<f64> {
        Quaternion::from_vector(self.0.fixed_rows::<4>(3).into())
    }

    pub fn rotation(&self) -> Rotation {
        Rotation::new_normalize(self.turn())
    }

    pub fn velocity(&self) -> [Vector; 2] {
        [7, 10].map(|first| self.0.fixed_rows::<3>(first).into())
    }

    /// An error, as a share of the motion that this makes in `span` seconds.
    pub fn share_of(&self, error: &Self, span: f64) -> f64 {
        let ([speed, spin], [linear, angular]) = (self.velocity().map(|it| it.norm() + LEAST_SPEED), error.velocity());
        (error.shift().norm() / span + linear.norm()) / speed + (error.turn().norm() / span + angular.norm()) / spin
    }
}

/// An accurate body as the step began; or what one is jointed to, which goes on as it was going.
#[derive(Clone, Copy, Default)]
pub struct Mover {
    pub body: u32,
    /// Its place among the accurate bodies, if it is one.
    pub flyer: Option<usize>,
    /// Its centre of mass in the world, and in its own frame.
    pub centre: Vector,
    pub own_centre: Vector,
    start: Phase,
    mass: MassProperties,
    load: [Vector; 2],
    medium: Medium,
    locks: Locks,
}

impl Mover {
    pub fn of(exact: &Exact, motion: &Motion, flyer: usize) -> Self {
        Self {
            body: exact.body,
            flyer: Some(flyer),
            centre: motion.centre(),
            own_centre: motion.inertia.centre.widen(),
            start: Phase::new(Vector::zeros(), *motion.pose.rotation, exact.velocity_of(motion)),
            mass: exact.mass,
            load: exact.load_of(motion),
            medium: exact.medium_of(motion),
            locks: motion.habits.locks,
        }
    }

    /// The world, or a body that is not dynamic and has just taken a step of `seconds`.
    pub fn carried(motion: Option<&Motion>, seconds: f64) -> Self {
        let Motion { pose, linear, angular, .. } = motion.copied().unwrap_or_default();
        let (linear, angular) = (linear.widen(), angular.widen());
        let start =
            Phase::new(Vector::zeros(), *(rotation_by(&(angular * -seconds)) * pose.rotation), [linear, angular]);
        Self { body: NONE, centre: pose.translation.vector - linear * seconds, start, ..Self::default() }
    }
}

/// A mover at an instant.
#[derive(Clone, Copy, Default)]
pub struct Stance {
    pub rotation: Rotation,
    pub velocity: [Vector; 2],
    mobility: Mobility,
    /// What is being worked out for it: a load, an acceleration or a correction.
    sum: [Vector; 2],
}

impl Stance {
    fn response(&self, [force, torque]: &[Vector; 2]) -> [Vector; 2] {
        [self.mobility.linear.component_mul(force), self.mobility.angular * torque]
    }

    /// How far one row gives way to a unit force in another.
    pub fn yielding(&self, row: &[Vector; 2], load: &[Vector; 2]) -> f64 {
        let [linear, angular] = self.response(load);
        row[0].dot(&linear) + row[1].dot(&angular)
    }

    fn add(&mut self, [linear, angular]: [Vector; 2], factor: f64) {
        self.sum = [self.sum[0] + linear * factor, self.sum[1] + angular * factor];
    }
}

/// What acts on a network from outside.
pub struct Scene<'a, 'b> {
    pub world: &'a RigidWorld,
    pub starts: &'a [Flyer],
    pub shown: &'a mut Vec<Flyer>,
    pub law: Option<&'a mut ForceLaw<'b>>,
}

#[derive(Default)]
pub struct Network {
    /// In the order in which a search over the joints found them, which keeps the matrix narrow.
    pub movers: Vec<Mover>,
    pub links: Vec<Link>,
    stances: Vec<Stance>,
    /// The rigid links, with their readings.
    rows: Vec<(Link, Reading)>,
    /// Each accurate mover with each row that is on it and which end that is, rising.
    ends: Vec<[usize; 3]>,
    firsts: Vec<usize>,
    matrix: Skyline,
    values: Vec<f64>,
}

impl Network {
    /// Gives the phases at the start of the step, if there is anything that can be integrated.
    pub fn start(&mut self, phases: &mut Vec<Phase>) -> bool {
        phases.clear();
        phases.extend(self.movers.iter().map(|mover| mover.start));
        self.rows.clear();
        self.rows.extend(self.links.iter().filter(|link| link.is_rigid()).map(|&link| (link, Reading::default())));
        self.ends.clear();
        for (row, (link, _)) in self.rows.iter().enumerate() {
            let ends = (0..2).map(|end| [link.ends[end], row, end]);
            self.ends.extend(ends.filter(|&[mover, ..]| self.movers[mover].flyer.is_some()));
        }
        self.ends.sort_unstable();
        self.firsts.clear();
        self.firsts.extend(0..self.rows.len());
        for ends in self.ends.chunk_by(|a, b| a[0] == b[0]) {
            ends.iter().for_each(|&[_, row, _]| self.firsts[row] = self.firsts[row].min(ends[0][1]));
        }
        !phases.is_empty() && self.matrix.lay_out(&self.firsts) && self.pose(phases) < LOOSEST && self.settle(phases)
    }

    fn read(&self, link: &Link, phases: &[Phase]) -> Reading {
        let [a, b] = link.ends;
        let gap = self.movers[b].centre - self.movers[a].centre;
        link.read([&self.stances[a], &self.stances[b]], [gap, phases[b].shift() - phases[a].shift()])
    }

    /// Works out the stances, the readings and the matrix. Gives the greatest error of a row.
    fn pose(&mut self, phases: &[Phase]) -> f64 {
        self.stances.clear();
        self.stances.extend(self.movers.iter().zip(phases).map(|(mover, phase)| {
            let rotation = phase.rotation();
            let mobility = mover.flyer.map(|_| Mobility::of(&mover.mass, &mover.medium, mover.locks, &rotation));
            Stance {
                rotation,
                velocity: phase.velocity(),
                mobility: mobility.unwrap_or_default(),
                sum: Default::default(),
            }
        }));
        for row in 0..self.rows.len() {
            self.rows[row].1 = self.read(&self.rows[row].0, phases);
        }
        self.matrix.clear();
        for ends in self.ends.chunk_by(|a, b| a[0] == b[0]) {
            for (count, &[mover, row, end]) in (1..).zip(ends) {
                for &[_, column, other] in &ends[..count] {
                    let (own, other) = (self.rows[row].1.on(end), self.rows[column].1.on(other));
                    self.matrix.add(row, column, self.stances[mover].yielding(&own, &other));
                }
            }
        }
        self.matrix.factorise();
        self.rows.iter().fold(0.0, |worst: f64, (_, reading)| worst.greater(reading.error.abs().lesser(f64::MAX)))
    }

    /// Adds to the sums the least that leaves each row's rate of them at minus its `excess`.
    fn constrain(&mut self, excess: impl Fn(&Reading) -> f64) {
        let needed = |(link, reading): &(Link, Reading)| {
            -excess(reading) - reading.rate(link.ends.map(|end| &self.stances[end].sum))
        };
        self.values.clear();
        self.values.extend(self.rows.iter().map(needed));
        self.matrix.solve(&mut self.values);
        for &[mover, row, end] in &self.ends {
            let response = self.stances[mover].response(&self.rows[row].1.on(end));
            self.stances[mover].add(response, self.values[row]);
        }
    }

    /// Takes the error out of the rows by Newton's method, and then out of their rates. They have just been posed.
    fn settle(&mut self, phases: &mut [Phase]) -> bool {
        let mut worst = self.rows.iter().fold(0.0, |worst: f64, (_, reading)| worst.greater(reading.error.abs()));
        for _ in 0..PROJECTIONS {
            if worst <= TIGHT[0] {
                break;
            }
            self.constrain(|reading| reading.error);
            for (phase, Stance { rotation, velocity, sum: [shift, turn], .. }) in phases.iter_mut().zip(&self.stances) {
                *phase = Phase::new(phase.shift() + shift, *(rotation_by(turn) * rotation), *velocity);
            }
            let before = std::mem::replace(&mut worst, self.pose(phases));
            if worst > 0.5 * before {
                break;
            }
        }
        self.stances.iter_mut().for_each(|stance| stance.sum = stance.velocity);
        self.constrain(|_| 0.0);
        for (phase, stance) in phases.iter_mut().zip(&self.stances) {
            *phase = Phase::new(phase.shift(), *stance.rotation, stance.sum);
        }
        worst <= TIGHT[1]
    }

    /// Starts each sum as the load of the user's law.
    fn ask(&mut self, scene: &mut Scene<'_, '_>, time: f64, phases: &[Phase]) {
        let Some(law) = &mut scene.law else { return };
        scene.shown.clear();
        scene.shown.extend(scene.starts.iter().map(|&start| {
            let rotation = rotation_by(&(start.angular_velocity * time)) * start.rotation;
            Flyer { position: start.position + start.linear_velocity * time, rotation, ..start }
        }));
        let flyers = || self.movers.iter().enumerate().filter_map(|(place, mover)| Some((place, mover.flyer?)));
        for (place, flyer) in flyers() {
            let (shown, stance) = (&mut scene.shown[flyer], &self.stances[place]);
            (shown.position, shown.rotation) = (self.movers[place].centre + phases[place].shift(), stance.rotation);
            [shown.linear_velocity, shown.angular_velocity] = stance.velocity;
        }
        law(scene.world.time + time, scene.shown);
        flyers().for_each(|(place, flyer)| self.stances[place].sum = scene.shown[flyer].load);
    }
}

impl Mover {
    /// The force and the torque of gravity, the air, its medium, damping, its own spin, and what it was given.
    fn load_at(&self, world: &RigidWorld, time: f64, point: &Vector, stance: &Stance) -> [Vector; 2] {
        let (behaviour, [linear, angular], medium) =
            (world.bodies[self.body].behaviour(), stance.velocity, &self.medium);
        let mut force = self.load[0] + world.gravity_on(self.body, point) * self.mass.mass
            - (linear - medium.flow) * medium.drag
            - linear * (behaviour.linear_damping * (self.mass.mass + medium.added_mass));
        if behaviour.drag_coefficient > 0.0 {
            let through = linear - world.air.wind.at(*point, world.time + time);
            let area = world.drag_area(self.body, &(stance.rotation.inverse() * through));
            force -= through * (0.5 * world.air.density * area * through.norm());
        }
        let momentum = stance.mobility.inertia * angular;
        let damping = (momentum + angular * medium.added_inertia) * behaviour.angular_damping;
        [force, self.load[1] - angular.cross(&momentum) - angular * medium.angular_drag - damping]
    }
}

impl System for (&mut Network, &mut Scene<'_, '_>) {
    fn rates(&mut self, time: f64, phases: &[Phase], rates: &mut [Phase]) {
        let (network, scene) = self;
        network.pose(phases);
        network.ask(scene, time, phases);
        for link in network.links.iter().filter(|link| !link.is_rigid()) {
            let reading = network.read(link, phases);
            let push = link.push(&reading, link.ends.map(|end| &network.stances[end]));
            (0..2).for_each(|end| network.stances[link.ends[end]].add(reading.on(end), push));
        }
        for ((mover, phase), stance) in network.movers.iter().zip(phases).zip(&mut network.stances) {
            if mover.flyer.is_some() {
                stance.add(mover.load_at(scene.world, time, &(mover.centre + phase.shift()), stance), 1.0);
            }
            stance.sum = stance.response(&stance.sum);
        }
        network.constrain(|reading| reading.drift);
        for ((rate, phase), Stance { velocity, sum, .. }) in rates.iter_mut().zip(phases).zip(&network.stances) {
            *rate = Phase::new(velocity[0], Quaternion::from_imag(velocity[1] * 0.5) * phase.turn(), *sum);
        }
    }

    fn project(&mut self, phases: &mut [Phase]) -> bool {
        self.0.pose(phases);
        self.0.settle(phases)
    }
}
