//! Box3D's snapshots, which its replay player seeks by. Its public headers leave them out, so the structs here follow
//! the layout of `recording.h` and `recording_replay.h` in the pinned version, as far as the last field that is used.

use anyhow::{Result, ensure};
use boxddd_sys::ffi::{b3CreateRecording, b3WorldId};
use std::ffi::c_void;
use std::{mem, ptr, slice};

unsafe extern "C" {
    fn b3GetWorldFromId(id: b3WorldId) -> *mut c_void;
    fn b3SerializeWorld(world: *mut c_void, image: *mut Image, recording: *mut Recording) -> i32;
    fn b3DeserializeIntoShell(data: *const u8, size: i32, world: *mut c_void, reader: *mut Reader) -> bool;
}

/// `b3RecBuffer`, which Box3D grows as it writes.
#[repr(C)]
#[derive(Default)]
pub struct Image {
    data: *mut u8,
    capacity: i32,
    size: i32,
    count_only: bool,
}

/// The start of `b3Recording`.
#[repr(C)]
struct Recording {
    buffer: Image,
    record_start: i32,
    lock: *mut c_void,
    entries: *const Entry,
    entry_count: i32,
}

/// `b3GeometryEntry`: a hull or mesh that a save has met.
#[repr(C)]
struct Entry {
    hash: u64,
    id: u32,
    kind: u32,
    size: i32,
    bytes: *mut u8,
    next: i32,
}

/// `b3RegistrySlot`: the same, as a restore looks it up.
#[repr(C)]
struct Slot {
    kind: u32,
    size: i32,
    bytes: *mut u8,
    live: *mut c_void,
}

/// The start of `b3RecReader`. A restore reads only the slots.
#[repr(C)]
struct Reader {
    data: *const u8,
    size_and_cursor: [i32; 2],
    world: b3WorldId,
    verdicts: [bool; 2],
    owner_and_materials: [*mut c_void; 2],
    material_capacity: i32,
    names: [[u8; 257]; 4],
    next_name: i32,
    slots: *mut Slot,
    slot_count: i32,
}

/// The geometry that all of a world's images refer to.
pub struct Snapshots {
    world: *mut c_void,
    recording: *mut Recording,
    slots: Vec<Slot>,
}

impl Snapshots {
    pub fn of(world: b3WorldId) -> Self {
        unsafe { Self { world: b3GetWorldFromId(world), recording: b3CreateRecording(0).cast(), slots: Vec::new() } }
    }

    pub fn save(&mut self, image: &mut Image) -> Result<()> {
        image.size = 0;
        unsafe { b3SerializeWorld(self.world, image, self.recording) };
        let Recording { entries, entry_count, .. } = unsafe { &*self.recording };
        if self.slots.len() < usize::try_from(*entry_count)? {
            let entries = unsafe { slice::from_raw_parts(*entries, *entry_count as usize) };
            let slot = |&Entry { kind, size, bytes, .. }: &Entry| Slot { kind, size, bytes, live: ptr::null_mut() };
            self.slots = entries.iter().map(slot).collect();
        }
        Ok(())
    }

    pub fn restore(&mut self, image: &Image) -> Result<()> {
        let (slots, slot_count) = (self.slots.as_mut_ptr(), self.slots.len().try_into()?);
        let mut reader = Reader { slots, slot_count, ..unsafe { mem::zeroed() } };
        let restored = unsafe { b3DeserializeIntoShell(image.data, image.size, self.world, &mut reader) };
        ensure!(restored, "a snapshot was refused");
        Ok(())
    }
}
