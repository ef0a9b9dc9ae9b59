//! Soft bodies in saves and replays.

mod body;
mod command;
mod values;

use crate::attachment::Attachment;
use crate::herd::Herd;
use crate::id::is_cosmetic;
use crate::{AttachmentDesc, AttachmentId, Command, Event, SoftId, SoftShape, Softs};
use body::{BodyV1, Fault, Past};
use heft3d_math::lanes::Quat;
use heft3d_math::{Vector, check};
use heft3d_replay::internal::{Stored, V1};
use heft3d_replay::{CommandReader, CommandWriter, FileError, Inspection, Reader, Writer, mirror};
use heft3d_sibling::internal::{Origin, Sibling, SiblingFile};
use heft3d_state::Roster;
use serde::{Deserialize, Serialize};

const TAG: &str = Softs::NAME;

mirror!(struct AttachmentV1 for Attachment { desc: AttachmentDesc, hold: Option<Quat>, force: Vector });

#[derive(Serialize, Deserialize)]
struct ModelV1<S = u32> {
    bodies: Roster<BodyV1<S>>,
    attachments: Roster<AttachmentV1>,
    /// Those that wait for the next step.
    events: V1<Vec<Event>>,
}

impl Herd {
    fn model<S>(&self, mut number: impl FnMut(&SoftShape) -> S) -> ModelV1<S> {
        let body = |index: u32| &self.bodies[index as usize];
        ModelV1 {
            bodies: self.ids.roster(|index, _| BodyV1::of(body(index), number(&body(index).shape.0))),
            attachments: self.attachments.roster(|_, attachment| attachment.store()),
            events: self.events.waiting().iter().map(Event::store).collect(),
        }
    }

    fn load(model: ModelV1, shapes: Vec<SoftShape>, pasts: Vec<Past>) -> Result<Self, Fault> {
        let (mut herd, mut bodies) = (Self::default(), Vec::new());
        herd.ids = model.bodies.into_arena(|index, body| {
            bodies.push((index, body));
            Ok::<_, Fault>(true)
        })?;
        herd.make_room();
        let mut pasts = pasts.into_iter();
        for ((index, body), shape) in bodies.into_iter().zip(shapes) {
            *herd.bodies[index as usize] = body.load(shape, pasts.next())?;
        }
        herd.attachments = model.attachments.into_arena(|_, stored| {
            let attachment @ Attachment { desc, hold, force } = Attachment::restore(stored);
            herd.check_attachment(&desc)?;
            hold.map_or(Ok(()), |hold| check::rotation("clamp", &hold.widen()))?;
            check::vector("force", &force, f64::MAX)?;
            let is_own = !desc.other_soft().into_iter().chain([desc.soft]).any(is_cosmetic);
            if is_own && (desc.clamped || hold.is_none()) {
                Ok(attachment)
            } else {
                Err(Fault::from("an attachment is unsound"))
            }
        })?;
        model.events.into_iter().for_each(|event| herd.events.push(Event::restore(event)));
        Ok(herd)
    }
}

impl SiblingFile for Softs {
    fn write(&self, file: &mut Writer<'_>) -> Result<(), FileError> {
        if self.herd.is_unused() {
            return Ok(());
        }
        let model = self.herd.model(|shape| file.asset(shape));
        file.model(TAG, 1, &model)?;
        file.count("soft bodies", self.herd.ids.len().into());
        file.history(
            TAG,
            &self.herd.ids.indices().map(|index| Past::of(&self.herd.bodies[index as usize])).collect::<Vec<_>>(),
        )
    }

    fn read(file: &mut Reader<'_, '_>) -> Result<Self, FileError> {
        let mut softs = Self::default();
        softs.origin = Origin::of_a_load();
        let Some(section) = file.model(TAG, 1)? else { return Ok(softs) };
        let model: ModelV1 = section.decode()?;
        let pasts = file.history(TAG).map(|history| history.decode()).transpose()?.unwrap_or_default();
        match model.bodies.objects().map(|(_, body)| file.asset(body.shape)).collect() {
            Ok(shapes) => {
                let herd = heft3d_state::with_strict_floats(|| {
                    Herd::load(model, shapes, pasts).map_err(|it| section.invalid(it))
                });
                softs.herd = herd?;
            }
            Err(cause) => file.lose("every soft body", cause)?,
        }
        Ok(softs)
    }

    fn write_command(command: &Command, file: CommandWriter<'_>) -> Result<(), FileError> {
        command::write(command, file)
    }

    fn read_command(file: CommandReader<'_, '_>) -> Result<Command, FileError> {
        command::read(file)
    }

    fn inspect(&self, out: &mut Inspection) {
        if self.herd.is_unused() {
            return;
        }
        let ModelV1 { bodies, attachments, events } = self.herd.model(|shape| format!("{:016x}", shape.0.hash));
        out.model(TAG, "ids", None, &(bodies.slots(), attachments.slots()));
        out.model(TAG, "events", None, &events);
        for (index, body) in bodies.objects() {
            let id: SoftId = self.herd.ids.id(index);
            out.model(TAG, format!("{id:?}"), body.name.as_deref(), body);
            out.history(TAG, format!("{id:?}"), &Past::of(&self.herd.bodies[index as usize]));
        }
        for (index, attachment) in attachments.objects() {
            let id: AttachmentId = self.herd.attachments.id(index);
            out.model(TAG, format!("{id:?}"), None, attachment);
        }
    }
}
