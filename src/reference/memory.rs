//! Models memory byte by byte, with each byte's definedness and, for race detection, its latest accesses.

use std::ops::Range;

use super::fault::refuse_if;
use super::{Fault, float};
use crate::ir::{Atomic, MemoryScope, Scalar};

/// The size limit of each region.
pub const REGION_BYTES: u32 = (1 << 20) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Region {
    Private,
    Local,
    /// Buffers and program-scope variables, constant ones included.
    Global,
}

/// An address with the bounds of the array or object that it was derived from. A pointer packs into 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub region: Region,
    pub address: u32,
    pub low: u32,
    pub high: u32,
}

impl Pointer {
    pub fn to(region: Region, address: u32, size: u32) -> Pointer {
        Pointer { region, address, low: address, high: address + size }
    }

    pub fn pack(self) -> u64 {
        (self.region as u64) << 60 | u64::from(self.address) << 40 | u64::from(self.low) << 20 | u64::from(self.high)
    }

    pub fn unpack(bits: u64) -> Pointer {
        let field = |shift: u32| (bits >> shift) as u32 & REGION_BYTES;
        let region = [Region::Private, Region::Local, Region::Global][(bits >> 60) as usize];
        Pointer { region, address: field(40), low: field(20), high: field(0) }
    }

    /// This pointer plus `bytes`. Fails unless `size` bytes at the new address are in bounds.
    pub fn offset_by(self, bytes: i128, size: u32) -> Result<Pointer, Fault> {
        let address = i128::from(self.address) + bytes;
        refuse_if(
            self.is_null() || address < self.low.into() || address + i128::from(size) > self.high.into(),
            Fault::OutOfBounds,
        )?;
        Ok(Pointer { address: address as u32, ..self })
    }

    /// Whether this is the null pointer, whose packed bits are all zero.
    pub fn is_null(self) -> bool {
        self.high == 0
    }

    /// The distance in bytes from `other`, which must point into the same array or object.
    pub fn distance(self, other: Pointer) -> Result<i64, Fault> {
        let is_related = !self.is_null() && (self.region, self.low, self.high) == (other.region, other.low, other.high);
        refuse_if(!is_related, Fault::UnrelatedPointers).map(|()| i64::from(self.address) - i64::from(other.address))
    }

    pub fn equals(self, other: Pointer) -> Result<bool, Fault> {
        if self.is_null() || other.is_null() {
            return Ok(self.is_null() == other.is_null());
        }
        // A pointer just past the end of one object may equal a pointer to the start of another.
        if self.address == self.high || other.address == other.high {
            return Ok(self.distance(other)? == 0);
        }
        Ok((self.region, self.address) == (other.region, other.address))
    }

    pub fn overlaps(self, other: Pointer) -> bool {
        self.region == other.region && self.low < other.high && other.low < self.high
    }

    pub fn span(self, size: u32) -> Range<usize> {
        self.address as usize..(self.address + size) as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ByteState {
    #[default]
    Undefined,
    Defined,
    /// Part of a computed NaN, whose sign and payload are unspecified. The NaN may be read only as the type that it was
    /// stored as.
    HalfNan,
    FloatNan,
    DoubleNan,
    /// Part of a pointer.
    Address,
    /// Part of a float that has a range of correct values. The float may not be read, and a copy of it is undefined.
    Bounded,
}

#[derive(Clone, Default)]
pub struct Bytes {
    pub values: Vec<u8>,
    pub states: Vec<ByteState>,
}

impl Bytes {
    pub fn reset(&mut self, size: usize) {
        self.values.resize(size, 0);
        self.states.clear();
        self.states.resize(size, ByteState::Undefined);
    }

    pub fn define(&mut self, at: usize, values: &[u8]) {
        self.values[at..at + values.len()].copy_from_slice(values);
        self.states[at..at + values.len()].fill(ByteState::Defined);
    }

    pub fn slice(&self, span: Range<usize>) -> Bytes {
        let copied_state = |&state: &ByteState| if state == ByteState::Bounded { ByteState::Undefined } else { state };
        Bytes {
            values: self.values[span.clone()].to_vec(),
            states: self.states[span].iter().map(copied_state).collect(),
        }
    }

    pub fn write_bytes(&mut self, at: usize, bytes: &Bytes) {
        self.values[at..at + bytes.values.len()].copy_from_slice(&bytes.values);
        self.states[at..at + bytes.values.len()].copy_from_slice(&bytes.states);
    }

    /// Makes the padding of the objects in `span` undefined, as any store to such an object may do.
    pub fn undefine_padding(&mut self, span: Range<usize>, padding: &[bool]) {
        let states = self.states[span].iter_mut().zip(padding.iter().cycle());
        states.filter(|(_, is_padding)| **is_padding).for_each(|(state, _)| *state = ByteState::Undefined);
    }

    pub fn load(&self, at: usize, scalar: Scalar) -> Result<u64, Fault> {
        let states = &self.states[at..at + scalar.size() as usize];
        let bits = scalar.read(&self.values[at..]);
        if states.iter().all(|&state| state == ByteState::Defined) {
            return if scalar.is_float() { float::check_bits(scalar, bits).map(|()| bits) } else { Ok(bits) };
        }
        refuse_if(
            states.contains(&ByteState::Undefined) || states.contains(&ByteState::Address),
            Fault::Uninitialised,
        )?;
        refuse_if(states.iter().any(|&state| Some(state) != nan_state(scalar, bits)), Fault::UnspecifiedFloat)
            .map(|()| bits)
    }

    pub fn store(&mut self, at: usize, scalar: Scalar, bits: u64) {
        let size = scalar.size() as usize;
        self.values[at..at + size].copy_from_slice(&bits.to_le_bytes()[..size]);
        self.states[at..at + size].fill(nan_state(scalar, bits).unwrap_or(ByteState::Defined));
    }

    pub fn load_pointer(&self, at: usize) -> Result<u64, Fault> {
        let (states, bits) = (&self.states[at..at + 8], Scalar::ULong.read(&self.values[at..]));
        // A pointer that an initialiser omits is zero-filled, and reads as null.
        let is_zero_filled = states == [ByteState::Defined; 8] && bits == 0;
        refuse_if(states != [ByteState::Address; 8] && !is_zero_filled, Fault::Uninitialised).map(|()| bits)
    }

    pub fn store_pointer(&mut self, at: usize, pointer: u64) {
        self.values[at..at + 8].copy_from_slice(&pointer.to_le_bytes());
        self.states[at..at + 8].fill(ByteState::Address);
    }
}

fn nan_state(scalar: Scalar, bits: u64) -> Option<ByteState> {
    let state = match scalar {
        Scalar::Half => ByteState::HalfNan,
        Scalar::Float => ByteState::FloatNan,
        Scalar::Double => ByteState::DoubleNan,
        _ => return None,
    };
    scalar.to_float(bits).is_nan().then_some(state)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AccessKind {
    Read,
    Write,
    /// An atomic of this family and scope, whose result is not used.
    Atomic(Atomic, MemoryScope),
}

/// The time of an access to a byte, and the index of the accessing work-item in its work-group.
#[derive(Clone, Copy, Default)]
struct AccessStamp {
    epoch: u32,
    phase: u32,
    item: u32,
}

/// A work-item index that stands for more than one work-item.
pub const SEVERAL_ITEMS: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct AccessHistory {
    read: AccessStamp,
    write: AccessStamp,
    atomic: AccessStamp,
    /// The family of the atomics in the latest epoch that had any, or `None` if a work-item mixed families.
    family: Option<Atomic>,
    /// The family of this launch's atomics, if they all had the same family and device scope.
    device_family: Option<Atomic>,
}

/// Memory that work-items share, with race detection. The epoch increases at each launch, work-group and fence. Two
/// accesses in one launch are ordered only if the same work-item made both, if they are in different epochs of one
/// work-group, or if a fence of their common sub-group separates them.
#[derive(Default)]
pub struct SharedMemory {
    pub bytes: Bytes,
    /// The address ranges that the running kernel may not access, each with the forbidden kind of access.
    pub forbidden: Vec<(Range<usize>, AccessKind)>,
    history: Vec<AccessHistory>,
    epoch: u32,
    launch_start: u32,
    group_start: u32,
    /// A counter that increases whenever a sub-group starts to run or passes a sub-group fence.
    phase: u32,
    sub_group_start: u32,
}

impl SharedMemory {
    pub fn begin_launch(&mut self) {
        self.history.resize(self.bytes.values.len(), AccessHistory::default());
        self.launch_start = self.epoch + 1;
        self.begin_group();
    }

    pub fn begin_group(&mut self) {
        self.fence();
        self.group_start = self.epoch;
    }

    pub fn fence(&mut self) {
        self.epoch += 1;
    }

    pub fn begin_sub_group(&mut self) {
        self.fence_sub_group();
        self.sub_group_start = self.phase;
    }

    pub fn fence_sub_group(&mut self) {
        self.phase += 1;
    }

    /// Whether the latest launch wrote to `span`, or `None` if that launch did not access `span` at all.
    pub fn was_written(&self, span: Range<usize>) -> Option<bool> {
        let is_recent = |stamp: AccessStamp| stamp.epoch >= self.launch_start;
        let writes = |it: &AccessHistory| is_recent(it.write) || is_recent(it.atomic);
        self.history[span].iter().filter(|it| writes(it) || is_recent(it.read)).map(writes).max()
    }

    pub fn record_access(&mut self, span: Range<usize>, kind: AccessKind, item: u32) -> Result<(), Fault> {
        let forbids = |(range, forbidden_kind): &(Range<usize>, AccessKind)| {
            range.start < span.end
                && span.start < range.end
                && (*forbidden_kind == kind || matches!(kind, AccessKind::Atomic(..)))
        };
        refuse_if(self.forbidden.iter().any(forbids), Fault::ForbiddenAccess)?;
        let (epoch, earlier_groups) = (self.epoch, self.launch_start..self.group_start);
        let is_from_earlier_group = |stamp: AccessStamp| earlier_groups.contains(&stamp.epoch);
        let (phase, fenced) = (self.phase, self.sub_group_start..self.phase);
        let unordered = |stamp: AccessStamp| {
            let is_other_item = stamp.item != item || item == SEVERAL_ITEMS;
            is_from_earlier_group(stamp) || (stamp.epoch == epoch && is_other_item && !fenced.contains(&stamp.phase))
        };
        let record = |stamp: &mut AccessStamp| {
            if !is_from_earlier_group(*stamp) {
                *stamp = if unordered(*stamp) {
                    AccessStamp { item: SEVERAL_ITEMS, ..*stamp }
                } else {
                    AccessStamp { epoch, phase, item }
                };
            }
        };
        for history in &mut self.history[span] {
            let races = match kind {
                AccessKind::Read => unordered(history.atomic),
                AccessKind::Write => unordered(history.atomic) || unordered(history.read),
                AccessKind::Atomic(family, MemoryScope::Device) if history.device_family == Some(family) => {
                    unordered(history.read)
                }
                AccessKind::Atomic(family, _) => {
                    let mixed = unordered(history.atomic) && history.family != Some(family);
                    unordered(history.read) || is_from_earlier_group(history.atomic) || mixed
                }
            };
            refuse_if(races || unordered(history.write), Fault::Race)?;
            match kind {
                AccessKind::Read => record(&mut history.read),
                AccessKind::Write => record(&mut history.write),
                AccessKind::Atomic(family, scope) => {
                    let is_only_family =
                        history.atomic.epoch < earlier_groups.start || history.device_family == Some(family);
                    history.device_family = (is_only_family && scope == MemoryScope::Device).then_some(family);
                    let is_same_family = history.atomic.epoch != epoch || history.family == Some(family);
                    history.family = is_same_family.then_some(family);
                    record(&mut history.atomic);
                }
            }
        }
        Ok(())
    }
}
