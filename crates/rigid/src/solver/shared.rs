//! The bodies' numbers, which every thread reads and writes during a pass.
//!
//! This is the solver's only `unsafe`. Atomics would be safe, but cannot be moved as vectors.
//!
//! It is sound because the two drivers in `sweep.rs`, which alone make [`Slots`], never give one slot to two threads
//! at once: a pass over bodies hands out disjoint runs, and a pass over constraints finishes one colour, whose
//! constraints share no slot, before it starts the next. The exception is slot 0, which constraints only read.
#![allow(unsafe_code)]

use heft3d_math::lanes::{Lanes, Octet};
use std::cell::UnsafeCell;

/// An octet for each slot of a group.
#[derive(Default)]
pub struct SharedOctets(Vec<UnsafeCell<Octet>>);

// SAFETY: see the module's documentation.
unsafe impl Sync for SharedOctets {}

/// The slot of each lane.
#[derive(Clone, Copy)]
pub enum Slots<'a> {
    /// Consecutive slots from this one.
    Run(usize),
    /// One end of each constraint.
    Ends(&'a [u32]),
}

#[inline(always)]
fn view(cell: &UnsafeCell<Octet>) -> &Octet {
    // SAFETY: no other thread writes this slot during this pass, and `read` drops the borrow before it returns.
    unsafe { &*cell.get() }
}

#[inline(always)]
fn put(cell: &UnsafeCell<Octet>, octet: Octet) {
    // SAFETY: no other thread reads or writes this slot during this pass.
    unsafe { *cell.get() = octet };
}

impl SharedOctets {
    pub fn grow(&mut self, len: usize) {
        self.0.resize_with(len.max(self.0.len()), UnsafeCell::default);
    }

    pub fn slot(&mut self, slot: u32) -> &mut Octet {
        self.0[slot as usize].get_mut()
    }

    #[inline(always)]
    pub fn read<L: Lanes>(&self, lanes: L, slots: Slots<'_>) -> [L::F; 8] {
        let cells = &self.0[..];

        match slots {
            Slots::Run(first) => {
                let run = &cells[first..][..L::WIDTH];
                lanes.gather(
                    #[inline(always)]
                    |lane| view(&run[lane]),
                )
            }
            Slots::Ends(ends) => lanes.gather(
                #[inline(always)]
                |lane| view(&cells[ends[lane] as usize]),
            ),
        }
    }

    #[inline(always)]
    pub fn write<L: Lanes>(&self, lanes: L, slots: Slots<'_>, fields: [L::F; 8]) {
        let cells = &self.0[..];

        match slots {
            Slots::Run(first) => {
                let run = &cells[first..][..L::WIDTH];
                lanes.scatter(
                    fields,
                    #[inline(always)]
                    |lane, octet| put(&run[lane], octet),
                );
            }
            Slots::Ends(ends) => {
                // Slot 0 wraps round to an index out of range, so one comparison skips it and checks the bound.
                let writable = &cells[1..];
                lanes.scatter(
                    fields,
                    #[inline(always)]
                    |lane, octet| {
                        if let Some(cell) = writable.get(ends[lane].wrapping_sub(1) as usize) {
                            put(cell, octet);
                        }
                    },
                );
            }
        }
    }
}
