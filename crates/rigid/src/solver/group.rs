//! A group: whole awake islands, stored densely, that are solved together.
//!
//! Small islands share a group that fits the L2 cache, and one thread takes it through all its substeps with no
//! barrier. A large island has a group that all threads solve together, colour by colour.

use super::Step;
use super::ambient::Ambient;
use super::colour::{Coloured, Lane, Seat, Variant};
use super::contact::Contact;
use super::direct::{Mechanisms, Recall};
use super::frame::Frame;
use super::joint::JointData;
use super::rows::RowSet;
use crate::body::Motion;
use heft3d_math::lanes::{BLOCK, Column};
use heft3d_state::{Crew, KeyedSum, State};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A group takes in more islands up to this many bodies, whose contacts then fill about a megabyte. The
/// colours of such a group are too short to share between threads.
const SHARED_BODIES: u32 = 640;

/// Who is in a slot.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tenant {
    #[default]
    Vacant,
    Body(u32),
    /// A copy of a kinematic body, for one constraint with a dynamic `partner`. It keeps the islands apart.
    Guest {
        of: u32,
        partner: u32,
    },
    /// The fixed end of one joint.
    Anchor,
}

/// What a solve can find of a body.
#[derive(Clone, Copy)]
pub enum Alert {
    /// It may have outgrown its fat boxes.
    Outgrown,
    /// It is ready to sleep.
    Drowsy,
    /// It must be swept, since its contacts may not have held it.
    Strayed,
    /// It is lost, or has a move to report.
    Noted,
}

impl Alert {
    /// Its bit for the first slot of a block.
    #[inline(always)]
    pub(super) fn bit(self, set: bool) -> u64 {
        u64::from(set) << (self as usize * BLOCK)
    }
}

/// Every field is placement, and so derived. The world digests what the fields hold by key, through
/// [`Group::sum_into`].
#[derive(Default, State)]
#[derived]
pub struct Group {
    pub(super) tenants: Vec<Tenant>,
    pub(super) motions: Vec<Motion>,
    pub(super) frames: Vec<Frame>,
    vacant: Vec<u32>,
    bodies: u32,
    guests: u32,
    /// The motions that need an [`Ambient`] in any world.
    particular: u32,
    pub(super) balls: Coloured<JointData<Column>>,
    pub(super) cones: Coloured<JointData<Column>>,
    pub(super) hinges: Coloured<JointData<Column>>,
    pub(super) sliders: Coloured<JointData<Column>>,
    pub(super) welds: Coloured<JointData<Column>>,
    pub(super) distances: Coloured<JointData<Column>>,
    pub(super) direct: Vec<Lane<Recall>>,
    pub(super) rows: Coloured<RowSet<Column>>,
    pub(super) points: Coloured<Contact<Column, 1>>,
    pub(super) patches: Coloured<Contact<Column, 4>>,
    pub(super) fixed_points: Coloured<Contact<Column, 1>>,
    pub(super) fixed_patches: Coloured<Contact<Column, 4>>,
    /// For each block of slots, a bit for each [`Alert`] and body.
    #[scratch]
    pub(super) alerts: Vec<AtomicU64>,
    /// One for each slot, or none.
    #[scratch]
    pub(super) ambients: Vec<Ambient>,
    #[scratch]
    pub(super) mechanisms: Mechanisms,
    /// Whether another simulation pushes on it in this step.
    #[scratch]
    pub coupled: bool,
    /// Its place among the groups in this step.
    #[scratch]
    pub(super) number: usize,
}

impl Group {
    pub fn bodies(&self) -> u32 {
        self.bodies
    }

    pub fn has_room_for(&self, bodies: u32) -> bool {
        self.bodies == 0 || self.bodies + bodies <= SHARED_BODIES
    }

    /// Whether so many slots are vacant that the rest are better moved elsewhere.
    pub fn is_sparse(&self) -> bool {
        self.tenants.len() > 4 * BLOCK && 4 * self.vacant.len() > 3 * self.tenants.len()
    }

    /// A test for the groups that are too big a part of the work to leave to one thread.
    pub fn large_among(groups: &[Self], crew: &Crew<'_>) -> impl Fn(&Self) -> bool + Sync + use<> {
        let share = groups.iter().map(Self::bodies).sum::<u32>() / crew.threads() as u32;
        move |group| group.bodies > SHARED_BODIES.max(share / 2)
    }

    pub fn tenants(&self) -> &[Tenant] {
        &self.tenants
    }

    /// One for each slot.
    pub fn frames(&self) -> &[Frame] {
        &self.frames
    }

    pub fn has_guests(&self) -> bool {
        self.guests > 0
    }

    /// Gives `tenant` a slot.
    pub fn admit(&mut self, tenant: Tenant, motion: &Motion) -> u32 {
        let slot = self.vacant.pop().unwrap_or_else(|| {
            // Slot 0 stays vacant, for ends that have no body.
            let slot = self.tenants.len().max(1);
            self.tenants.resize(slot + 1, Tenant::Vacant);
            self.motions.resize(slot + 1, Motion::default());
            self.frames.resize(slot + 1, Frame::of(&Motion::default()));
            slot as u32
        });
        self.bodies += u32::from(matches!(tenant, Tenant::Body(_)));
        self.guests += u32::from(matches!(tenant, Tenant::Guest { .. }));
        self.tenants[slot as usize] = tenant;
        self.edit_motion(slot, |place| *place = *motion);
        slot
    }

    /// Empties a slot.
    pub fn release(&mut self, slot: u32) {
        let tenant = std::mem::take(&mut self.tenants[slot as usize]);
        self.bodies -= u32::from(matches!(tenant, Tenant::Body(_)));
        self.guests -= u32::from(matches!(tenant, Tenant::Guest { .. }));
        self.edit_motion(slot, |place| *place = Motion::default());
        self.vacant.push(slot);
        if self.vacant.len() + 1 == self.tenants.len() {
            self.tenants.clear();
            self.motions.clear();
            self.frames.clear();
            self.vacant.clear();
        }
    }

    #[inline]
    pub fn motion(&self, slot: u32) -> &Motion {
        &self.motions[slot as usize]
    }

    pub fn edit_motion(&mut self, slot: u32, edit: impl FnOnce(&mut Motion)) {
        let motion = &mut self.motions[slot as usize];
        self.particular -= u32::from(motion.habits.particular);
        edit(motion);
        self.particular += u32::from(motion.habits.particular);
        self.frames[slot as usize] = Frame::of(motion);
    }

    /// Cheaper than an edit, since nothing else follows from it.
    pub fn set_slack(&mut self, slot: u32, slack: f32) {
        self.motions[slot as usize].slack = slack;
    }

    pub(super) fn make_room_for_alerts(&mut self) {
        self.alerts.resize_with(self.tenants.len().div_ceil(BLOCK), AtomicU64::default);
    }

    /// Has `feel` work out what is round each dynamic body that is particular, or with `all`, round every one.
    pub fn surround(
        &mut self,
        crew: &mut Crew<'_>,
        step: &Step<'_>,
        all: bool,
        feel: impl Fn(u32, &Motion) -> Ambient + Sync,
    ) {
        let Self { ambients, tenants, motions, particular, .. } = self;
        ambients.clear();
        if all || *particular > 0 {
            ambients.resize(motions.len(), Ambient::plain(step.gravity));
            crew.each(ambients, 8 * BLOCK, |first, ambients| {
                for ((ambient, tenant), motion) in ambients.iter_mut().zip(&tenants[first..]).zip(&motions[first..]) {
                    if let Tenant::Body(body) = *tenant
                        && motion.inertia.mass > 0.0
                        && (all || motion.habits.particular)
                    {
                        *ambient = feel(body, motion);
                    }
                }
            });
        }
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let slot = size_of::<Tenant>() + size_of::<Motion>() + size_of::<Frame>();
        let contacts =
            self.points.bytes() + self.fixed_points.bytes() + self.patches.bytes() + self.fixed_patches.bytes();
        self.motions.capacity() * slot
            + contacts
            + self.rows.bytes()
            + self.direct.capacity() * size_of::<Lane<Recall>>()
            + self.joint_lists().map(Coloured::bytes).iter().sum::<usize>()
    }

    /// The bodies of which the last solve found this.
    pub fn alerted(&self, alert: Alert) -> impl Iterator<Item = u32> {
        self.alerts.iter().zip(self.tenants.chunks(BLOCK)).flat_map(move |(alerts, tenants)| {
            set_bits((alerts.load(Relaxed) >> (alert as usize * BLOCK) & 0xffff) as u32).filter_map(|at| match tenants
                [at]
            {
                Tenant::Body(body) => Some(body),
                _ => None,
            })
        })
    }

    /// The joints that broke in the last solve. They are given once.
    pub fn take_broken(&mut self) -> impl Iterator<Item = u32> {
        self.mechanisms.broken.drain(..)
    }

    #[inline]
    pub fn contact(&self, seat: Seat) -> Contact<f32, 4> {
        if seat.variant.is_point() { Contact::<f32, 1>::get(self, seat).resized() } else { Stored::get(self, seat) }
    }

    /// Some of a contact's numbers. Each is on a cache line of its own, and only those that `pick` uses are read.
    #[inline(always)]
    pub fn pick<T>(&self, seat: Seat, pick: impl Fn(&Contact<f32, 4>) -> T) -> T {
        let fixed = seat.variant.is_fixed();
        if seat.variant.is_point() {
            pick(&if fixed { &self.fixed_points } else { &self.points }.get(seat).resized())
        } else {
            pick(&if fixed { &self.fixed_patches } else { &self.patches }.get(seat))
        }
    }

    #[inline]
    pub fn set_contact(&mut self, seat: Seat, value: &Contact<f32, 4>) {
        if seat.variant.is_point() {
            Stored::set(self, seat, value.resized::<1>())
        } else {
            Stored::set(self, seat, *value)
        }
    }

    /// Calls `visit` with the key, seat and slots of each contact.
    pub(super) fn each_contact(&self, mut visit: impl FnMut(u32, Seat, [u32; 2])) {
        self.points.each(Variant::Point, &mut visit);
        self.patches.each(Variant::Patch, &mut visit);
        self.fixed_points.each(Variant::FixedPoint, &mut visit);
        self.fixed_patches.each(Variant::FixedPatch, &mut visit);
    }

    /// Takes a constraint out, with the guests and anchors that it had. Also gives the key that took its index.
    pub fn take<S: Stored>(&mut self, seat: Seat) -> (S, Option<u32>) {
        let (lane, moved) = S::take(self, seat);
        for slot in lane.slots {
            if matches!(self.tenants.get(slot as usize), Some(Tenant::Guest { .. } | Tenant::Anchor)) {
                self.release(slot);
            }
        }
        (lane.value, moved)
    }

    /// Stores a constraint between two slots, and gives its index.
    pub fn put<S: Stored>(&mut self, seat: Seat, key: u32, slots: [u32; 2], value: S) -> u32 {
        S::put(self, seat, Lane { key, slots, value })
    }

    /// Adds each body, joint and contact to the sum for its kind.
    pub fn sum_into(&self, [bodies, joints, contacts]: &mut [KeyedSum; 3]) {
        for (tenant, motion) in self.tenants.iter().zip(&self.motions) {
            if let Tenant::Body(body) = *tenant {
                bodies.add(body.into(), motion);
            }
        }
        self.joint_lists().into_iter().for_each(|list| list.sum_into(joints));
        self.direct.iter().for_each(|lane| joints.add(lane.key.into(), &lane.value));
        self.rows.sum_into(joints);
        [&self.points, &self.fixed_points].into_iter().for_each(|list| list.sum_into(contacts));
        [&self.patches, &self.fixed_patches].into_iter().for_each(|list| list.sum_into(contacts));
    }

    /// In the order of [`Variant`].
    pub(super) fn joint_lists(&self) -> [&Coloured<JointData<Column>>; 6] {
        [&self.balls, &self.cones, &self.hinges, &self.sliders, &self.welds, &self.distances]
    }

    fn joints_mut(&mut self, variant: Variant) -> &mut Coloured<JointData<Column>> {
        let Self { balls, cones, hinges, sliders, welds, distances, .. } = self;
        [balls, cones, hinges, sliders, welds, distances][variant as usize]
    }
}

/// The positions of the bits that are set.
pub(super) fn set_bits(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}

/// The numbers of one constraint, which a group can store.
pub trait Stored: Sized {
    fn get(group: &Group, seat: Seat) -> Self;
    fn set(group: &mut Group, seat: Seat, value: Self);
    fn put(group: &mut Group, seat: Seat, lane: Lane<Self>) -> u32;
    fn take(group: &mut Group, seat: Seat) -> (Lane<Self>, Option<u32>);
}

impl Stored for Recall {
    fn get(group: &Group, seat: Seat) -> Self {
        group.direct[seat.index as usize].value
    }

    fn set(group: &mut Group, seat: Seat, value: Self) {
        group.direct[seat.index as usize].value = value;
    }

    fn put(group: &mut Group, _: Seat, lane: Lane<Self>) -> u32 {
        group.direct.push(lane);
        group.direct.len() as u32 - 1
    }

    fn take(group: &mut Group, seat: Seat) -> (Lane<Self>, Option<u32>) {
        (group.direct.swap_remove(seat.index as usize), group.direct.get(seat.index as usize).map(|moved| moved.key))
    }
}

macro_rules! stored {
    ($value:ty, |$group:ident, $variant:pat_param| $list:expr, $list_mut:expr) => {
        impl Stored for $value {
            #[inline]
            fn get($group: &Group, seat @ Seat { variant: $variant, .. }: Seat) -> Self {
                $list.get(seat)
            }
            #[inline]
            fn set($group: &mut Group, seat @ Seat { variant: $variant, .. }: Seat, value: Self) {
                $list_mut.set(seat, value);
            }
            fn put($group: &mut Group, Seat { variant: $variant, colour, .. }: Seat, lane: Lane<Self>) -> u32 {
                $list_mut.push(colour, lane)
            }
            fn take($group: &mut Group, seat @ Seat { variant: $variant, .. }: Seat) -> (Lane<Self>, Option<u32>) {
                $list_mut.take(seat)
            }
        }
    };
}

stored!(JointData<f32>, |group, variant| group.joint_lists()[variant as usize], group.joints_mut(variant));
stored!(RowSet<f32>, |group, _| group.rows, group.rows);
stored!(
    Contact<f32, 1>,
    |group, variant| if variant.is_fixed() { &group.fixed_points } else { &group.points },
    if variant.is_fixed() { &mut group.fixed_points } else { &mut group.points }
);
stored!(
    Contact<f32, 4>,
    |group, variant| if variant.is_fixed() { &group.fixed_patches } else { &group.patches },
    if variant.is_fixed() { &mut group.fixed_patches } else { &mut group.patches }
);
