//! Characters on lifts, walls, slopes and stairs, in the air and among bodies. Each is a capsule 1.8 m by 0.35 m.

use super::{Findings, G, Measurement, RATE, within, worst};
use crate::stage::block;
use heft3d::math::portable::{cos, sin, tan};
use heft3d::{BodyDesc, BodyId, CharacterDesc, CharacterId, Error, Pose, Shape, Vector, World};
use std::f64::consts::TAU;

fn row(name: &str, source: &str, measured: f64, band: [f64; 2], unit: &'static str) -> Measurement {
    Measurement::new("character", name, source, measured, band, unit)
}

fn floor() -> BodyDesc {
    BodyDesc::fixed().collider(Shape::plane())
}

/// One character among some bodies.
struct Trial {
    world: World,
    hero: CharacterId,
    bodies: Vec<BodyId>,
}

impl Trial {
    fn new(hero: CharacterDesc, bodies: impl IntoIterator<Item = BodyDesc>) -> Result<Self, Error> {
        let mut world = World::default();
        let bodies = bodies.into_iter().map(|body| world.add_body(body)).collect::<Result<_, _>>()?;
        Ok(Self { hero: world.add_character(hero)?, world, bodies })
    }

    /// Its feet after each step, and whether it was on the ground.
    fn walk(&mut self, velocity: [f64; 3], steps: u32) -> Result<Vec<(Vector, bool)>, Error> {
        self.world.character_mut(self.hero)?.walk(velocity)?;
        let step = |_| {
            self.world.step();
            self.world.character(self.hero).map(|hero| (hero.position(), hero.is_grounded()))
        };
        (0..steps).map(step).collect()
    }

    fn feet(&self) -> Result<Vector, Error> {
        Ok(self.world.character(self.hero)?.position())
    }
}

fn airborne(track: &[(Vector, bool)]) -> f64 {
    track.iter().filter(|(_, grounded)| !grounded).count() as f64
}

pub fn lift() -> Findings {
    let lift = BodyDesc::kinematic().at([0.0, -0.1, 0.0]).collider(Shape::cuboid([4.0, 0.2, 4.0]));
    let (mut trial, mut gaps) = (Trial::new(CharacterDesc::default().skin(0.1).step_height(0.7), [lift])?, Vec::new());
    for step in 1..=40 * RATE {
        let height = 2.0 * sin(TAU * f64::from(step) / f64::from(4 * RATE));
        trial.world.body_mut(trial.bodies[0])?.move_to(Pose::translation(0.0, height - 0.1, 0.0))?;
        gaps.extend(
            trial.walk([0.0; 3], 1)?.into_iter().map(|(feet, grounded)| (feet - Vector::y() * height, grounded)),
        );
    }
    let (name, source) = ("On a lift that swings ±2 m every 4 s, for 40 s", "it is carried");
    Ok(vec![
        row(
            &format!("{name}: change in the gap"),
            source,
            1e3 * worst(gaps.iter().map(|gap| gap.0.norm())),
            [0.0, 5.0],
            "mm",
        ),
        row(&format!("{name}: steps off the ground"), source, airborne(&gaps), [0.0; 2], ""),
    ])
}

pub fn wall() -> Findings {
    let boxes = (0..20).map(f64::from).map(|x| block([x - 1.0, 0.0, 0.4], [x, 1.0, 1.4]));
    let along = 4.0 * cos(30_f64.to_radians());
    let track = Trial::new(CharacterDesc::default(), boxes.chain([floor()]))?.walk([along, 0.0, 2.0], 4 * RATE)?;
    let slowest = -worst(track.windows(2).map(|pair| (pair[0].0.x - pair[1].0.x) * f64::from(RATE)));
    let name = "At 4 m/s, 30° into a wall of twenty boxes";
    Ok(vec![
        row(&format!("{name}: least speed along it"), "v cos 30°", slowest, within(along, 2.0), "m/s"),
        row(
            &format!("{name}: rise"),
            "the floor is level",
            1e3 * worst(track.iter().map(|at| at.0.y.abs())),
            [0.0, 1.0],
            "mm",
        ),
    ])
}

/// A mesh that is level up to x = 1.
fn ramp(degrees: f64) -> Result<BodyDesc, Error> {
    let outline = [[-5.0, 0.0], [1.0, 0.0], [21.0, 20.0 * tan(degrees.to_radians())]];
    let vertices = outline.map(|[x, y]| [[x, y, -5.0], [x, y, 5.0]]).concat();
    Ok(BodyDesc::fixed().collider(Shape::mesh(&vertices, &[[0, 1, 2], [2, 1, 3], [2, 3, 4], [4, 3, 5]])?))
}

pub fn slopes() -> Findings {
    let (mut rows, mut gains, mut jitters) = (Vec::new(), Vec::new(), Vec::new());
    for (limit, degrees) in [45.0_f64, 0.0].into_iter().flat_map(|limit| [30.0, 44.0, 46.0, 80.0].map(|it| (limit, it)))
    {
        let mut trial = Trial::new(CharacterDesc::default().slope_limit(limit.to_radians()), [ramp(degrees)?])?;
        let (track, end) = (trial.walk([3.0, 0.0, 0.0], 5 * RATE)?, trial.feet()?);
        if degrees < limit {
            // A ball's lowest point stands clear of a slope.
            let angle = degrees.to_radians();
            let height = 14.0 * tan(angle) + 0.36 * (1.0 / cos(angle) - 1.0);
            let name = format!("Height after 15 m, the last 14 up a ramp of {degrees}°");
            rows.push(row(&name, "x tan θ + r (sec θ − 1)", end.y, within(height, 0.1), "m"));
        } else {
            gains.extend(track.iter().map(|at| at.0.y));
            jitters.extend(track[RATE as usize..].iter().map(|at| (at.0 - end).norm()));
        }
    }
    let mut trial = Trial::new(CharacterDesc::default().at([11.0, 6.0, 0.0]), [ramp(30.0)?])?;
    let landed = trial.walk([0.0; 3], RATE).and(trial.feet())?;
    let creep = worst(trial.walk([0.0; 3], 10 * RATE)?.iter().map(|at| (at.0 - landed).norm()));
    let name = "Pressing on ramps past its limit (46° and 80° at 45°; 30° to 80° at 0°)";
    rows.push(row(&format!("{name}: height gained"), "it cannot climb them", 1e3 * worst(gains), [-1.0, 20.0], "mm"));
    rows.push(row(&format!("{name}: jitter"), "it is at rest", 1e3 * worst(jitters), [0.0, 1.0], "mm"));
    rows.push(row("Creep in 10 s on a ramp of 30°", "it is at rest", 1e3 * creep, [0.0, 1.0], "mm"));
    Ok(rows)
}

pub fn stairs() -> Findings {
    let stair = |step: f64| block([1.0 + 0.28 * step, 0.18 * step, -20.0], [9.0, 0.18 * (step + 1.0), 20.0]);
    let (mut errors, mut hops, mut ledge) = (Vec::new(), 0.0, Vec::new());
    for speed in [0.2, 5.0] {
        for (degrees, wall) in [(0.0_f64, None), (45.0, None), (10.0, Some(block([-5.0, 0.0, 0.36], [9.0, 5.0, 1.0])))]
        {
            let bodies = (0..10).map(f64::from).map(stair).chain(wall).chain([floor()]);
            let mut trial = Trial::new(CharacterDesc::default(), bodies)?;
            let [along, across] = [cos, sin].map(|part| speed * part(degrees.to_radians()));
            let steps = (5.0 * f64::from(RATE) / along) as u32;
            trial.walk([along, 0.0, across], steps)?;
            errors.push((trial.feet()?.y - 1.8).abs());
            hops += airborne(&trial.walk([-along, 0.0, across], steps)?);
        }
        let mut trial = Trial::new(CharacterDesc::default(), [floor(), block([0.5, 0.0, -5.0], [9.0, 0.35, 5.0])])?;
        ledge.extend(trial.walk([speed, 0.0, 0.0], 4 * RATE)?.iter().map(|at| at.0.y));
    }
    let name = "Ten stairs at 0.2 and 5 m/s, square on, at 45° and along a wall";
    Ok(vec![
        row(&format!("{name}: error in height"), "10 × 0.18 m", 1e3 * worst(errors), [0.0, 10.0], "mm"),
        row(&format!("{name}: steps in the air going down"), "it snaps to each", hops, [0.0; 2], ""),
        row("Height gained at a ledge of 0.35 m", "its step height is 0.3 m", 1e3 * worst(ledge), [-1.0, 1.0], "mm"),
    ])
}

pub fn jump() -> Findings {
    let mut trial = Trial::new(CharacterDesc::default(), [floor()])?;
    trial.world.character_mut(trial.hero)?.jump(5.0)?;
    let peak = worst(trial.walk([0.0; 3], RATE)?.iter().map(|at| at.0.y));
    Ok(vec![row("Height of a jump at 5 m/s", "v² / 2g", peak, within(25.0 / (2.0 * G), 0.1), "m")])
}

pub fn among_bodies() -> Findings {
    let cube = |mass: f64, at: [f64; 3]| BodyDesc::dynamic().at(at).mass(mass).collider(Shape::cube(1.0));
    let mut standing =
        Trial::new(CharacterDesc::default().at([0.0, 1.0, 0.0]), [floor(), cube(20.0, [0.0, 0.5, 0.0])])?;
    standing.walk([0.0; 3], 2 * RATE)?;
    let borne: f64 = standing.world.body(standing.bodies[0])?.contacts().map(|patch| patch.impulse).sum();

    let mut pushing = Trial::new(CharacterDesc::default(), [floor(), cube(60.0, [0.86, 0.5, 0.0])])?;
    pushing.walk([5.0, 0.0, 0.0], RATE + 1)?;
    let pushed = pushing.world.body(pushing.bodies[1])?.linear_velocity().x;

    let ram = cube(320.0, [-3.0, 1.0, 0.0]).gravity_scale(0.0).linear_velocity([10.0, 0.0, 0.0]);
    let mut struck = Trial::new(CharacterDesc::default().skid_deceleration(0.0), [floor(), ram])?;
    struck.walk([0.0; 3], RATE)?;
    let shared = struck.world.body(struck.bodies[1])?.linear_velocity().x;
    Ok(vec![
        row(
            "Load on the floor under 80 kg on a 20 kg crate",
            "(m + M) g",
            borne * f64::from(RATE),
            within(100.0 * G, 2.0),
            "N",
        ),
        row(
            "Speed of a 60 kg crate pushed with 400 N for 1 s",
            "(F / M − μ g) t",
            pushed,
            within(400.0 / 60.0 - 0.5 * G, 2.0),
            "m/s",
        ),
        row("Speed of 320 kg that ran into 80 kg at 10 m/s", "M v / (M + m)", shared, within(8.0, 2.0), "m/s"),
    ])
}
