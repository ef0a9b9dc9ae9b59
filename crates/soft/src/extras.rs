//! The cosmetic bodies. No rewind undoes their steps, so they keep a clock of their own.

use crate::AttachmentId;
use crate::herd::Herd;
use crate::step::Stepper;
use heft3d_sibling::internal::{LONGEST_ROLLBACK, OwnClock, Pace, Scenery};
use heft3d_state::Crew;

#[derive(Default)]
pub struct Extras {
    pub herd: Herd,
    stepper: Stepper,
    pub clock: OwnClock,
    /// Whether they take the step that is under way.
    stepping: bool,
    /// By an attachment's index, which one it is and for how many steps its rigid body has been gone.
    absences: Vec<Option<(AttachmentId, u64)>>,
}

impl Extras {
    /// Notes what is round them, before the host's bodies move. They wait through steps that are run again.
    pub fn begin(&mut self, scenery: &dyn Scenery, pace: &Pace<'_>) {
        self.stepping = self.clock.takes(pace.step) && !self.herd.is_unused();
        if self.stepping {
            self.drop_orphans(scenery, pace.step);
            self.stepper.plan(&mut self.herd, true, scenery, pace);
        }
    }

    /// Takes their whole step, with the motion that the host's bodies made if it has moved them.
    pub fn end(&mut self, crew: &mut Crew<'_>, scenery: &dyn Scenery, pace: &Pace<'_>) {
        let Self { herd, stepper, stepping: true, .. } = self else { return };
        if scenery.moves_its_bodies() {
            stepper.catch_up(scenery, pace);
        }
        stepper.load(herd, true, crew, pace);
        stepper.exchange(crew, pace.substeps, &mut []);
        stepper.end(herd, true, scenery, pace, &mut Vec::new());
        stepper.keep_vigil(herd, true, scenery, pace);
    }

    /// Removes each attachment whose rigid body has been gone for longer than a rollback could undo.
    fn drop_orphans(&mut self, scenery: &dyn Scenery, step: u64) {
        self.absences.resize(self.herd.attachments.index_bound() as usize, None);
        for (index, absence) in (0..).zip(&mut self.absences) {
            let body = self.herd.attachments.get(index).and_then(|attachment| attachment.desc.body());
            *absence = body.filter(|&key| scenery.is_gone(key)).map(|_| {
                let id = self.herd.attachments.id(index);
                (id, absence.filter(|before| before.0 == id).map_or(1, |before| before.1 + 1))
            });
            if absence.is_some_and(|(_, steps)| steps > LONGEST_ROLLBACK) {
                self.herd.remove_attachment(index, step);
            }
        }
    }
}
