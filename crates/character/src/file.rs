//! Characters in saves and replays. These types never change: a new field needs a new version.

use crate::character::{Character, Gait};
use crate::limits::{MAX_DISPLACEMENT, MAX_SIZE, MAX_SPEED, MAX_WINDOW};
use crate::{CharacterDesc, CharacterId, Characters, Command, Contact, Error, Form, Physique};
use heft3d_math::check::{self, MAX_COORDINATE};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer};
use heft3d_rigid::internal::file::{Convert, PoseV1, Triple};
use heft3d_rigid::internal::{Rider, RiderFile, inspect_roster};
use heft3d_rigid::{BodyId, ColliderId, RigidWorld, converts, operations, schema};
use heft3d_state::Roster;

const TAG: &str = Characters::NAME;

schema! {
    enum FormV1 for Form { Capsule, Box }
}

schema! {
    struct PhysiqueV1 for Physique {
        form: FormV1,
        height: f64,
        crouch_height: f64,
        radius: f64,
        skin: f64,
        slope_limit: f64,
        step_height: f64,
        snap_distance: f64,
        acceleration: f64,
        air_acceleration: f64,
        skid_deceleration: f64,
        gravity_scale: f64,
        coyote_time: f64,
        jump_buffer: f64,
        mass: f64,
        strength: f64,
        draught: f64,
        swim_speed: f64,
    }
}

schema! {
    struct DescV1 for CharacterDesc {
        pose: PoseV1,
        physique: PhysiqueV1,
        layers: u64,
        mask: u64,
        user_data: u64,
        name: Option<String>,
    }
}

converts!(|desc: Box<CharacterDesc>| -> DescV1 { (*desc).convert() });
converts!(|desc: DescV1| -> Box<CharacterDesc> { Box::new(desc.convert()) });

schema! {
    struct ContactV1 for Contact { body: BodyId, collider: ColliderId, part: Option<u32>, point: Triple, normal: Triple }
}

schema! {
    struct GaitV1 for Gait {
        wish: Triple,
        shift: Triple,
        jump: Option<[f64; 2]>,
        grace: f64,
        stride: Triple,
        drift: Triple,
        ground: Option<ContactV1>,
        ground_velocity: Triple,
        foothold: f64,
        sink: f64,
        stalled: bool,
        wall: Option<ContactV1>,
        ceiling: Option<ContactV1>,
        squeezed: bool,
        immersion: f64,
        velocity: Triple,
    }
}

schema! {
    struct CharacterV1 for Character {
        body: BodyId,
        collider: ColliderId,
        physique: PhysiqueV1,
        crouching: bool,
        gait: GaitV1,
    }
}

operations! {
    0 => Add(desc: DescV1),
    1 => Remove(character: CharacterId),
    2 => Walk { character: CharacterId, velocity: Triple },
    3 => MoveBy { character: CharacterId, displacement: Triple },
    4 => Jump { character: CharacterId, speed: f64 },
    5 => Launch { character: CharacterId, velocity: Triple },
    6 => Stop(character: CharacterId),
    7 => Crouch(character: CharacterId),
    8 => Stand(character: CharacterId),
    9 => SetPose { character: CharacterId, pose: PoseV1 },
    10 => SetPhysique { character: CharacterId, physique: PhysiqueV1 },
}

impl Characters {
    fn roster(&self) -> Roster<CharacterV1> {
        self.all.roster(|_, &character| character.convert())
    }
}

impl RiderFile for Characters {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        file.count("characters", self.all.len().into());
        file.model(TAG, 1, &self.roster())
    }

    fn read(file: &mut Reader<'_, '_>, rigid: &RigidWorld) -> Result<Self, FileError> {
        let mut characters = Self::default();
        let Some(model) = file.model(TAG, 1)? else { return Ok(characters) };
        let is_lost = |character: &Character| file.losses() > 0 && rigid.body(character.body).is_err();
        let checked = |_, stored: CharacterV1| -> Result<Character, Box<dyn std::error::Error>> {
            let character: Character = stored.convert();
            check_numbers(character)?;
            let is_its_own = is_lost(&character) || rigid.collider(character.collider)?.body() == character.body;
            if is_its_own { Ok(character) } else { Err("a character's collider is not on its body".into()) }
        };
        characters.all = model.decode::<Roster<_>>()?.into_arena(checked).map_err(|cause| model.invalid(cause))?;
        for index in characters.all.indices().collect::<Vec<_>>() {
            if is_lost(&characters.all[index]) {
                characters.all.remove(index);
                continue;
            }
            if characters.of_body(characters.all[index].body).is_some_and(|owner| owner.index() != index) {
                return Err(model.invalid("two characters have one body"));
            }
            characters.owners.note(characters.all[index].body, index);
        }
        Ok(characters)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        write_plain(command.clone(), file)
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        read_plain(&file)
    }

    fn inspect(&self, inspection: &mut Inspection) {
        inspect_roster(inspection, &self.roster(), |index| -> CharacterId { self.all.id(index) });
    }
}

/// Refuses what no step could have left, with room for what sums and turns make of values at their limits.
fn check_numbers(Character { physique, mut gait, .. }: Character) -> Result<(), Error> {
    const FAR: f64 = 8.0 * MAX_COORDINATE;
    physique.check()?;
    check::vector("displacement", &gait.shift, MAX_DISPLACEMENT)?;
    [gait.wish, gait.stride, gait.drift].iter().try_for_each(|it| check::vector("velocity", it, 2.0 * MAX_SPEED))?;
    check::vector("ground velocity", &gait.ground_velocity, 100.0 * MAX_SPEED)?;
    check::vector("actual velocity", &gait.velocity, FAR * heft3d_rigid::limits::MAX_RATE)?;
    let [speed, wait] = gait.jump.unwrap_or_default();
    check::between("jump speed", speed, 0.0, MAX_SPEED)?;
    [wait, gait.grace].iter().try_for_each(|&it| check::between("jump window", it, -1.0, MAX_WINDOW))?;
    check::between("foothold", gait.foothold, -4.0 * MAX_SIZE, 4.0 * MAX_SIZE)?;
    check::between("immersion", gait.immersion, 0.0, 1.0)?;
    check::between("sink", gait.sink, -FAR * MAX_SPEED, FAR * MAX_SPEED)?;
    Ok(gait.contacts().try_for_each(|contact| {
        check::vector("contact point", &contact.point, FAR).and(check::direction("contact normal", &contact.normal))
    })?)
}
