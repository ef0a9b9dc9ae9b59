//! The game: two players push a ball into each other's goal, and each goal drops a crate on the pitch.

use heft3d::replay::{Game, Rules};
use heft3d::rigid::{EventKind, Touch};
use heft3d::state::Record;
use heft3d::{BodyDesc, BodyId, ColliderDesc, Error, Event, Shape, Vector, World};
use serde::{Deserialize, Serialize};

/// From the centre spot to a goal, in metres.
const HALF_LENGTH: f64 = 7.0;
const HALF_WIDTH: f64 = 4.0;
/// In newtons, at full tilt of the stick.
const PUSH: f64 = 900.0;
/// In newtons for each m/s.
const DRAG: f64 = 150.0;
/// The oldest crate goes when there are more.
const MOST_CRATES: usize = 8;

/// A world with the rules beside it.
pub type Football = Game<World, Pitch>;

/// A stick, from -4 to 4 along x and z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input([i8; 2]);

/// All that the game knows beyond the world. It is rewound, digested and saved with it.
#[derive(Clone, Debug, Default, Record, Serialize, Deserialize)]
#[model]
pub struct Pitch {
    pub score: [u32; 2],
    players: Vec<BodyId>,
    goals: Vec<BodyId>,
    ball: Option<BodyId>,
    crates: Vec<BodyId>,
}

pub fn kick_off() -> Result<Football, Error> {
    let (mut world, mut pitch) = (World::default(), Pitch::default());
    world.add_body(BodyDesc::fixed().collider(Shape::plane()))?;
    for side in [-1.0, 1.0] {
        let wall = |size: [f64; 3]| ColliderDesc::new(Shape::cuboid(size)).restitution(0.7);
        let (end, touchline) = ([side * (HALF_LENGTH + 1.5), 5.0, 0.0], [0.0, 5.0, side * (HALF_WIDTH + 0.5)]);
        world.add_body(BodyDesc::fixed().at(end).collider(wall([1.0, 10.0, 10.0])))?;
        world.add_body(BodyDesc::fixed().at(touchline).collider(wall([18.0, 10.0, 1.0])))?;

        let net = ColliderDesc::new(Shape::cuboid([1.0, 10.0, 2.0 * HALF_WIDTH])).sensor(true);
        pitch.goals.push(world.add_body(BodyDesc::fixed().at([-side * (HALF_LENGTH + 0.5), 5.0, 0.0]).collider(net))?);
        let player = BodyDesc::dynamic().at([side * 4.0, 0.5, side]).mass(70.0).collider(Shape::sphere(0.5));
        pitch.players.push(world.add_body(player)?);
    }
    pitch.serve(&mut world)?;
    Ok(Game::new(world, pitch))
}

impl Pitch {
    /// Drops a new ball and a crate.
    fn serve(&mut self, world: &mut World) -> Result<(), Error> {
        let across = f64::from((self.score[0] + 2 * self.score[1]) % 5) - 2.0;
        let leather = ColliderDesc::new(Shape::sphere(0.4)).restitution(0.6).report_contacts(true);
        let ball = world.add_body(BodyDesc::dynamic().at([0.0, 2.0, 0.3 * across]).mass(3.0).collider(leather))?;
        self.ball.replace(ball).into_iter().try_for_each(|old| world.remove_body(old))?;
        let obstacle = BodyDesc::dynamic().at([across, 4.0, -across]).mass(5.0).collider(Shape::cube(0.6));
        self.crates.push(world.add_body(obstacle)?);
        if self.crates.len() > MOST_CRATES {
            world.remove_body(self.crates.remove(0))?;
        }
        Ok(())
    }

    /// The player who scored in the last step.
    fn scorer(&self, world: &World) -> Option<usize> {
        world.events().iter().find_map(|event| match event {
            Event::Rigid(event) => match event.kind {
                EventKind::SensorEntered(Touch { bodies: [goal, visitor], .. }) if Some(visitor) == self.ball => {
                    self.goals.iter().position(|&aim| aim == goal)
                }
                _ => None,
            },
            _ => None,
        })
    }

    /// What a bot does, on seeing its own prediction of the world. It is no part of the simulation.
    pub fn bot(&self, world: &World, player: usize) -> Result<Input, Error> {
        let Some(ball) = self.ball else { return Ok(Input::default()) };
        let (me, ball) = (world.body(self.players[player])?.position(), world.body(ball)?.position());
        let behind = ball + (ball - world.body(self.goals[player])?.position()).normalize() * 0.6;
        let wander = f64::from((world.steps() / (20 + 7 * player as u64) % 5) as u8) - 2.0;
        Ok(Input([(behind.x - me.x) * 8.0, (behind.z - me.z) * 8.0 + wander].map(|tilt| (tilt as i8).clamp(-4, 4))))
    }
}

impl Rules<World> for Pitch {
    const NAME: &str = "pitch";
    /// Both players' inputs for one frame.
    type Command = [Input; 2];
    type Error = Error;
    /// The player who has scored.
    type Event = u8;

    fn apply(&mut self, world: &mut World, inputs: &[Input; 2]) -> Result<(), Error> {
        for (&player, Input([x, z])) in self.players.iter().zip(inputs) {
            let drag = world.body(player)?.linear_velocity().component_mul(&Vector::new(DRAG, 0.0, DRAG));
            world.body_mut(player)?.apply_force(Vector::new((*x).into(), 0.0, (*z).into()) * (PUSH / 4.0) - drag)?;
        }
        Ok(())
    }

    fn step(&mut self, world: &mut World, goals: &mut Vec<u8>) -> Result<(), Error> {
        world.step();
        if let Some(player) = self.scorer(world) {
            self.score[player] += 1;
            goals.push(player as u8);
            self.serve(world)?;
        }
        Ok(())
    }
}
