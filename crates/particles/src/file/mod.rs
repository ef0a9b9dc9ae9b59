//! Particles in saves and replays. The stored types never change.

mod values;

use crate::debris::{Ball, Memory};
use crate::limits::{MAX_SETS, MAX_SPEED, MAX_SPREAD, RADIUS};
use crate::stock::Stock;
use crate::swarm::Swarm;
use crate::vigil::Vigil;
use crate::{Command, Emitter, Kind, ParticlesDesc, ParticlesId, Properties, Swarms};
use heft3d_math::Vector;
use heft3d_math::check::{self, BadNumber, MAX_COORDINATE};
use heft3d_math::lanes::{Quat, Vec3};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer, mirror};
use heft3d_sibling::internal::{Origin, Sibling, SiblingFile};
use heft3d_state::{Roster, with_strict_floats};
use serde::{Deserialize, Serialize};

const TAG: &str = Swarms::NAME;

type Fault = Box<dyn std::error::Error>;

mirror!(struct VigilV1 for Vigil { still: f32, bounds: [Vec3; 2], digest: u64, is_mortal: bool });
mirror!(struct MemoryV1 for Memory { other: u32, impulse: Vec3, torque: Vec3 });

#[derive(Serialize, Deserialize)]
struct SwarmV1 {
    name: Option<String>,
    properties: V1<Properties>,
    /// Each with the fraction of a particle that it has made.
    emitters: Vec<(V1<Emitter>, f64)>,
    random: u64,
    born: u32,
    asleep: bool,
    origin: V1<Vector>,
    offsets: [Vec<f32>; 3],
    velocities: [Vec<f32>; 3],
    radii: Vec<f32>,
    lifetimes: Vec<f32>,
    lives_left: Vec<f32>,
    serials: Vec<u32>,
    /// Each one's spin and orientation, if it is debris.
    balls: Vec<(V1<Vec3>, V1<Quat>)>,
}

#[derive(Serialize, Deserialize)]
struct Past {
    vigil: VigilV1,
    spans: Vec<[u32; 2]>,
    memories: Vec<MemoryV1>,
}

fn check_all(field: &'static str, numbers: &[f32], [low, high]: [f64; 2]) -> Result<(), BadNumber> {
    numbers.iter().try_for_each(|&number| check::between(field, number.into(), low, high))
}

impl Past {
    fn of(swarm: &Swarm) -> Self {
        let spans = swarm.balls.iter().map(|ball| ball.memories).collect();
        Self { vigil: swarm.vigil.store(), spans, memories: swarm.memories.store() }
    }

    fn give_to(self, swarm: &mut Swarm) -> Result<(), BadNumber> {
        (swarm.vigil, swarm.memories) = (Vigil::restore(self.vigil), Stored::restore(self.memories));
        swarm.balls.iter_mut().zip(self.spans).for_each(|(ball, span)| ball.memories = span);
        let vectors =
            swarm.memories.iter().flat_map(|memory| [memory.impulse, memory.torque]).chain(swarm.vigil.bounds);
        vectors.into_iter().try_for_each(|vector| check::vector("an impulse or a corner", &vector.widen(), 1e15))?;
        check::between("seconds of stillness", swarm.vigil.still.into(), 0.0, 1e15)
    }
}

impl SwarmV1 {
    fn of(swarm: &Swarm) -> Self {
        let Swarm {
            name,
            properties,
            spouts,
            random,
            born,
            asleep,
            origin,
            offsets,
            velocities,
            radii,
            lifetimes,
            lives_left,
            serials,
            balls,
            memories: _,
            vigil: _,
        } = swarm;
        Self {
            name: name.as_deref().map(String::from),
            properties: properties.store(),
            emitters: spouts.iter().map(|spout| (spout.emitter.store(), spout.due)).collect(),
            random: *random,
            born: *born,
            asleep: *asleep,
            origin: origin.store(),
            offsets: offsets.clone(),
            velocities: velocities.clone(),
            radii: radii.clone(),
            lifetimes: lifetimes.clone(),
            lives_left: lives_left.clone(),
            serials: serials.clone(),
            balls: balls.iter().map(|ball| (ball.spin.store(), ball.turn.store())).collect(),
        }
    }

    fn load(self) -> Result<Swarm, Fault> {
        let Self {
            name,
            properties,
            emitters,
            random,
            born,
            asleep,
            origin,
            offsets,
            velocities,
            radii,
            lifetimes,
            lives_left,
            serials,
            balls,
        } = self;
        let (emitters, dues): (_, Vec<_>) = emitters.into_iter().map(|(it, due)| (Emitter::restore(it), due)).unzip();
        let blank = Swarm::new(&ParticlesDesc {
            emitters,
            name: name.map(Into::into),
            ..ParticlesDesc::new(Properties::restore(properties))
        })?;
        let ball = |(spin, turn)| Ball { spin: Vec3::restore(spin), turn: Quat::restore(turn), memories: [0; 2] };
        let (origin, balls) = (origin.into(), balls.into_iter().map(ball).collect());
        let mut swarm = Swarm {
            random,
            born,
            asleep,
            origin,
            offsets,
            velocities,
            radii,
            lifetimes,
            lives_left,
            serials,
            balls,
            ..blank
        };
        for (spout, due) in swarm.spouts.iter_mut().zip(dues) {
            spout.due = check::between("an emitter's progress", due, 0.0, 1.0).map(|()| due)?;
        }
        swarm.check()?;
        Ok(swarm)
    }
}

impl Swarm {
    fn check(&self) -> Result<(), Fault> {
        check::between("number of particles", self.len() as f64, 0.0, self.properties.most().into())?;
        let lists = self.offsets.iter().chain(&self.velocities).chain([&self.lifetimes, &self.lives_left]);
        let balls = if self.properties.kind == Kind::Debris { self.len() } else { 0 };
        if lists.map(Vec::len).chain([self.serials.len()]).any(|len| len != self.len()) || self.balls.len() != balls {
            return Err("the lists of a set of particles differ in length".into());
        }
        // An empty set's origin is of no account, and a particle that has just left the range is still there.
        check::vector("origin", &self.origin, if self.len() == 0 { f64::MAX } else { 2.0 * MAX_COORDINATE })?;
        self.offsets.iter().try_for_each(|all| check_all("offset", all, [-10.0 * MAX_SPREAD, 10.0 * MAX_SPREAD]))?;
        self.velocities.iter().try_for_each(|all| check_all("velocity", all, [-4.0 * MAX_SPEED, 4.0 * MAX_SPEED]))?;
        check_all("radius", &self.radii, [0.99 * RADIUS[0], RADIUS[1]])?;
        [&self.lifetimes, &self.lives_left]
            .iter()
            .try_for_each(|all| check_all("lifetime", all, [0.0, f64::INFINITY]))?;
        for Ball { spin, turn: Quat { v, w }, .. } in &self.balls {
            check::vector("spin", &spin.widen(), 2.0 * MAX_SPEED / RADIUS[0])?;
            check::between("square of a rotation's length", (v.length_squared() + w * w).into(), 0.99, 1.01)?;
        }
        Ok(())
    }
}

impl Stock {
    fn model(&self) -> Roster<SwarmV1> {
        self.ids.roster(|index, _| SwarmV1::of(&self.swarms[index as usize]))
    }

    fn load(model: Roster<SwarmV1>, pasts: Vec<Past>) -> Result<Self, Fault> {
        let (mut stock, mut pasts) = (Self::default(), pasts.into_iter());
        // Only a slot whose generations have run out is not used again.
        check::between("number of sets", model.slots().0.len() as f64, 0.0, 2.0 * f64::from(MAX_SETS))?;
        stock.swarms.grow(model.slots().0.len());
        stock.ids = model.into_arena(|index, stored| {
            let mut swarm = stored.load()?;
            pasts.next().map(|past| past.give_to(&mut swarm)).transpose()?;
            *stock.swarms[index as usize] = swarm;
            Ok::<_, Fault>(true)
        })?;
        Ok(stock)
    }
}

impl SiblingFile for Swarms {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        let stock = &self.stock;
        if stock.is_unused() {
            return Ok(());
        }
        file.model(TAG, 1, &stock.model())?;
        file.count("particles", stock.swarms.iter().map(|swarm| swarm.len() as u64).sum());
        file.history(TAG, &stock.ids.indices().map(|index| Past::of(&stock.swarms[index as usize])).collect::<Vec<_>>())
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let mut swarms = Self::default();
        swarms.origin = Origin::of_a_load();
        let Some(section) = file.model(TAG, 1)? else { return Ok(swarms) };
        let (model, pasts) = (section.decode()?, file.history(TAG).map(|history| history.decode()).transpose()?);
        swarms.stock =
            with_strict_floats(|| Stock::load(model, pasts.unwrap_or_default()).map_err(|it| section.invalid(it)))?;
        Ok(swarms)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        match command {
            Command::Add(desc) => file.write(TAG, 0, 1, &desc.store()),
            Command::Remove(id) => file.write(TAG, 1, 1, id),
            Command::Edit(id, edit) => file.write(TAG, 2, 1, &(id, edit.store())),
        }
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        let arguments = file.arguments(1)?;
        match file.operation() {
            0 => Ok(Command::Add(Stored::restore(arguments.decode()?))),
            1 => Ok(Command::Remove(arguments.decode()?)),
            2 => arguments.decode().map(|(id, edit)| Command::Edit(id, Stored::restore(edit))),
            _ => Err(file.unsupported()),
        }
    }

    fn inspect(&self, out: &mut Inspection) {
        if self.stock.is_unused() {
            return;
        }
        let model = self.stock.model();
        out.model(TAG, "ids", None, &model.slots());
        for (index, stored) in model.objects() {
            let id: ParticlesId = self.stock.ids.id(index);
            out.model(TAG, format!("{id:?}"), stored.name.as_deref(), stored);
            out.history(TAG, format!("{id:?}"), &Past::of(&self.stock.swarms[index as usize]));
        }
    }
}
