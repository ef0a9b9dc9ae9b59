//! A simulation written from nothing, a row of water tanks, gets rollback, saves, replays and desync reports.

use heft3d_replay::{
    CommandReader, CommandWriter, FileError, Inspection, LoadOptions, Persist, Player, Reader, Recorder, Replay,
    Rollback, Save, SaveOptions, Writer, compare,
};
use heft3d_state::{Digest, EmptyCheckpoint, Event, Events, Journal, Record, Simulation, State};

/// In litres.
const BRIM: u32 = 100;
const TAG: &str = "tanks";

/// Each tank leaks a tenth of its water into the next, every step.
#[derive(Default, State)]
struct Tanks {
    #[model]
    steps: u64,
    #[model]
    litres: [u32; 4],
    #[model]
    events: Events<Spill>,
    #[derived]
    journal: Journal<Pour>,
}

#[derive(Clone)]
struct Pour {
    tank: u8,
    litres: u32,
}

#[derive(Clone, Debug, Record)]
#[model]
struct Spill {
    step: u64,
    tank: u8,
}

#[derive(Debug, thiserror::Error)]
enum Refusal {
    #[error("there is no tank {0}")]
    NoTank(u8),
    #[error(transparent)]
    Checkpoint(#[from] EmptyCheckpoint),
}

impl Event for Spill {
    fn step(&self) -> u64 {
        self.step
    }

    fn key(&self) -> u64 {
        self.tank.into()
    }
}

impl Simulation for Tanks {
    type Command = Pour;
    type Outcome = ();
    type Error = Refusal;
    type Event = Spill;

    fn apply(&mut self, pour: Pour) -> Result<(), Refusal> {
        let level = self.litres.get_mut(usize::from(pour.tank)).ok_or(Refusal::NoTank(pour.tank))?;
        *level = level.saturating_add(pour.litres);
        self.journal.note(self.steps, || pour);
        Ok(())
    }

    fn step(&mut self) {
        self.steps += 1;
        let mut leak = 0;
        for (tank, level) in (0..).zip(&mut self.litres) {
            let filled = level.saturating_add(leak);
            if filled > BRIM {
                self.events.push(Spill { step: self.steps, tank });
            }
            leak = filled.min(BRIM) / 10;
            *level = filled.min(BRIM) - leak;
        }
        self.events.deliver();
    }

    fn steps(&self) -> u64 {
        self.steps
    }

    fn events(&self) -> &[Spill] {
        self.events.delivered()
    }

    fn subsystem_digests(&self, visit: &mut dyn FnMut(&'static str, u64)) {
        visit(TAG, self.digest());
    }

    fn journal(&mut self) -> &mut Journal<Pour> {
        &mut self.journal
    }
}

/// Version 1 of the state and of the one command are tuples, which no change to the types above can disturb.
impl Persist for Tanks {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        file.model(TAG, 1, &(self.steps, self.litres))
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let (steps, litres) = file.model(TAG, 1)?.map(|model| model.decode()).transpose()?.unwrap_or_default();
        Ok(Self { steps, litres, ..Self::default() })
    }

    fn write_command(pour: &Pour, file: CommandWriter<'_>) -> Result<(), FileError> {
        file.write(TAG, 0, 1, &(pour.tank, pour.litres))
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Pour, FileError> {
        match (file.subsystem(), file.operation()) {
            (TAG, 0) => file.arguments(1)?.decode().map(|(tank, litres)| Pour { tank, litres }),
            _ => Err(file.unsupported()),
        }
    }

    fn inspect(&self, inspection: &mut Inspection) {
        inspection.model(TAG, "steps", None, &self.steps);
        for (tank, litres) in self.litres.iter().enumerate() {
            inspection.model(TAG, format!("tank {tank}"), None, litres);
        }
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut tanks, mut ring) = (Tanks::default(), Rollback::new(8)?);
    let mut recorder = Recorder::start(&mut tanks, Vec::new(), &SaveOptions::default())?;
    ring.keep(&tanks);

    // A wrong guess, and then the true input.
    let mut saves = Vec::new();
    for litres in [150, 80] {
        ring.rewind(&mut tanks, 0)?;
        tanks.apply(Pour { tank: 0, litres })?;
        for _ in 0..5 {
            tanks.step();
            ring.keep(&tanks);
            recorder.note(&mut tanks);
        }
        let news = ring.news();
        println!("{litres} litres: new {:?}, cancelled {:?}", news.new, news.cancelled);
        assert_eq!((news.new.len(), news.cancelled.len()), if litres > BRIM { (1, 0) } else { (0, 1) });
        saves.push(Save::of(&tanks)?);
    }

    let replay = Replay::from_bytes(recorder.finish(&mut tanks)?)?;
    let mut player = Player::<Tanks>::new(&replay, &LoadOptions::default())?;
    assert!(player.verify()?.passed() && player.world().litres == tanks.litres);

    let differences = compare(&saves[0].load::<Tanks>()?.world, &tanks);
    differences.iter().for_each(|difference| println!("{difference}"));
    assert_eq!(differences[0].object, "tank 0");
    Ok(())
}

#[test]
fn a_simulation_from_outside_the_engine_rolls_back_saves_and_replays() {
    main().unwrap();
}
