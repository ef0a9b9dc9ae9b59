//! Sorts a group's direct joints, and the contacts on their bodies, into mechanisms.

use super::mechanism::Mechanism;
use super::member::Member;
use super::touch::Touch;
use crate::id::NONE;
use crate::joint::six;
use crate::solver::{Group, Step, Tenant};
use heft3d_math::Vector;

/// A loose body that touches a link is solved with it if it has at least this share of its mass.
const WEIGHTY: f32 = 0.25;

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    #[default]
    Outside,
    Jointed,
    Touching,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    part: Part,
    /// Another slot of its mechanism, which leads to the one that stands for it.
    leader: u32,
    mechanism: u32,
}

/// Scratch memory.
#[derive(Default)]
pub struct Survey {
    /// By slot.
    entries: Vec<Entry>,
    touches: Vec<Touch>,
}

impl Survey {
    fn leader(&mut self, mut slot: u32) -> usize {
        while self.entries[slot as usize].leader != slot {
            let above = self.entries[self.entries[slot as usize].leader as usize].leader;
            (self.entries[slot as usize].leader, slot) = (above, above);
        }
        slot as usize
    }

    fn join(&mut self, group: &Group, slots: [u32; 2], part: Part) {
        let dynamic = slots.map(|slot| matches!(group.tenants[slot as usize], Tenant::Body(_)));
        for end in (0..2).filter(|&end| dynamic[end]) {
            let entry = &mut self.entries[slots[end] as usize];
            entry.part = if entry.part == Part::Outside { part } else { entry.part };
        }
        if dynamic == [true; 2] {
            let [a, b] = slots.map(|slot| self.leader(slot));
            self.entries[a.max(b)].leader = a.min(b) as u32;
        }
    }

    /// Fills the first of `mechanisms` with their bodies, joints and contacts, in any order, and tells how many.
    pub fn sort(&mut self, group: &Group, step: &Step<'_>, mechanisms: &mut Vec<Mechanism>) -> usize {
        self.entries.clear();
        self.entries.extend((0..group.tenants.len() as u32).map(|leader| Entry {
            leader,
            mechanism: NONE,
            ..Entry::default()
        }));
        let joints = || (0..).zip(&group.direct).filter(|(_, lane)| step.joint(lane.key).kind.acts());
        joints().for_each(|(_, lane)| self.join(group, lane.slots, Part::Jointed));
        self.find_touches(group, step);

        let mut count = 0;
        for (slot, &tenant) in (0..).zip(&group.tenants) {
            if let (Tenant::Body(body), false) = (tenant, self.entries[slot as usize].part == Part::Outside) {
                // A leader has the lowest slot of its mechanism.
                let leader = self.leader(slot);
                if leader == slot as usize {
                    mechanisms.resize_with(mechanisms.len().max(count + 1), Mechanism::default);
                    mechanisms[count].clear();
                    (self.entries[leader].mechanism, count) = (count as u32, count + 1);
                }
                self.entries[slot as usize].mechanism = self.entries[leader].mechanism;
                mechanisms[self.entries[leader].mechanism as usize].bodies.push((body, slot));
            }
        }
        let owner = |slots: [u32; 2]| {
            slots.into_iter().fold(NONE, |found, slot| found.min(self.entries[slot as usize].mechanism)) as usize
        };
        for (index, lane) in joints() {
            let (tally, pull) = (lane.value.tally, lane.value.load[0].widen() * f64::from(step.h));
            // Last step's force decides the first padding.
            let impulses = [-pull, pull].map(|pull| six(pull, Vector::zeros()));
            let member = Member { key: lane.key, index, nodes: lane.slots, tally, impulses, ..Member::default() };
            mechanisms[owner(lane.slots)].members.push(member);
        }
        self.touches.drain(..).for_each(|touch| mechanisms[owner(touch.nodes)].touches.push(touch));
        count
    }

    fn find_touches(&mut self, group: &Group, step: &Step<'_>) {
        let mass = |slot: u32| group.motion(slot).inertia.mass;
        for between_bodies in [true, false] {
            group.each_contact(|key, seat, slots @ [a, b]| {
                let [of_a, of_b] = slots.map(|slot| self.entries[slot as usize].part);
                let wanted = match (mass(a) > 0.0, of_a, of_b) {
                    (dynamic, ..) if dynamic != between_bodies => false,
                    (false, ..) => of_b != Part::Outside,
                    (_, Part::Jointed, Part::Jointed) => true,
                    (_, Part::Jointed, _) => mass(b) >= WEIGHTY * mass(a),
                    (_, _, Part::Jointed) => mass(a) >= WEIGHTY * mass(b),
                    _ => false,
                };
                if wanted && let Some(touch) = Touch::new(group, step, key, seat, slots) {
                    self.join(group, slots, Part::Touching);
                    self.touches.push(touch);
                }
            });
        }
    }
}
