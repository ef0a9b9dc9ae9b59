//! Puts what colliding found into the world.

use super::{Fresh, Job, NarrowPhase, Seams};
use crate::RigidWorld;
use crate::hooks::{Candidate, Filter};
use crate::pair::Pair;
use crate::slender::Steadied;
use crate::solver::{Contact, Texture};
use heft3d_state::Digest;

impl RigidWorld {
    pub(super) fn apply_jobs(&mut self, narrow: &mut NarrowPhase, filter: &mut Filter<'_>) {
        let NarrowPhase { jobs, queue, outboxes, kept, seams, slender, .. } = narrow;
        let found = |job: &Job| &outboxes[usize::from(job.outbox)].items[job.first as usize..][..job.count as usize];
        for (index, job) in (0..).zip(jobs.iter()) {
            if let Some((cache, due)) = job.learnt {
                self.learn(job.pair, cache, due);
            }
            for end in (0..2).filter(|&end| job.unsteady[end]) {
                slender.push(Steadied::from(self.pairs[job.pair].bodies[end]));
            }
            if !job.renews {
                queue.push((job.pair, index));
                continue;
            }
            for new in found(job) {
                new.seat.into_iter().for_each(|seat| self.write_contact(seat, job.group as usize, &new.contact));
                self.note_fresh(new.heir_of, new, seams);
            }
        }
        queue.sort_unstable();
        for (pair, index) in queue.drain(..) {
            let job = &jobs[index as usize];
            let vetoed = job.asks && !filter(&self.candidate(pair, &found(job)[0].contact));
            self.replace_contacts(pair, if vetoed { &[] } else { found(job) }, kept, seams);
        }
    }

    fn candidate(&self, pair: u32, contact: &Contact<f32, 4>) -> Candidate {
        let point = contact.on_surface(0, self.unless_fixed(self.pairs[pair].bodies[0]));
        Candidate { touch: self.touch(pair), point, normal: contact.site.normal.widen() }
    }

    #[inline]
    fn note_fresh(&mut self, contact: u32, new: &Fresh, seams: &mut Seams) {
        if self.contacts[contact].parts != new.parts {
            self.contacts[contact].parts = new.parts;
        }
        if new.contact.terms.texture != 0.0 {
            self.set_texture(contact, new.texture);
        }
        if new.suspect {
            seams.suspect(contact, &new.contact);
        }
    }

    fn replace_contacts(&mut self, pair: u32, fresh: &[Fresh], kept: &mut Vec<u32>, seams: &mut Seams) {
        let Pair { contacts: old, bodies, .. } = self.pairs[pair];
        if fresh.is_empty() && old.len() == 0 {
            return;
        }
        // New ones come before the old ones go, so that a pair that stays in touch never cuts its island.
        kept.clear();
        for new in fresh {
            let contact = match new.seat {
                // Its seat may have moved since.
                Some(_) => {
                    self.write_contact(self.contacts[new.heir_of].seat, self.group_of(bodies[1]), &new.contact);
                    kept.push(new.heir_of);
                    new.heir_of
                }
                None => self.add_contact(pair, new.variant, &new.contact),
            };
            self.note_fresh(contact, new, seams);
        }
        if kept.len() < old.len() as usize {
            kept.sort_unstable();
            let mut walk = old.walk();
            for _ in 0..old.len() {
                if let Some(contact) = walk.next(&self.contacts).filter(|contact| kept.binary_search(contact).is_err())
                {
                    self.remove_contact(contact);
                }
            }
        }
        self.update_near(pair);
    }

    pub(crate) fn set_texture(&mut self, contact: u32, texture: Texture) {
        self.textures.grow(contact + 1);
        if self.textures[contact].digest() != texture.digest() {
            self.textures[contact] = texture;
        }
    }

    pub(crate) fn texture(&self, contact: u32) -> Option<Texture> {
        (self.contact(contact).terms.texture != 0.0).then(|| self.textures[contact])
    }
}
