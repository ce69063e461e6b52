//! Address spaces as bytes, each with whether it is defined and who last touched it.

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

/// An address with the bounds of the array or object that it was derived from. It packs into 64 bits.
#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub region: Region,
    pub at: u32,
    pub low: u32,
    pub high: u32,
}

impl Pointer {
    pub fn to(region: Region, at: u32, size: u32) -> Pointer {
        Pointer { region, at, low: at, high: at + size }
    }

    pub fn pack(self) -> u64 {
        (self.region as u64) << 60 | u64::from(self.at) << 40 | u64::from(self.low) << 20 | u64::from(self.high)
    }

    pub fn unpack(bits: u64) -> Pointer {
        let field = |shift: u32| (bits >> shift) as u32 & REGION_BYTES;
        let region = [Region::Private, Region::Local, Region::Global][(bits >> 60) as usize];
        Pointer { region, at: field(40), low: field(20), high: field(0) }
    }

    /// Moved by `bytes`, to where `room` more bytes are still in bounds.
    pub fn moved(self, bytes: i128, room: u32) -> Result<Pointer, Fault> {
        let at = i128::from(self.at) + bytes;
        refuse_if(
            self.is_null() || at < self.low.into() || at + i128::from(room) > self.high.into(),
            Fault::OutOfBounds,
        )?;
        Ok(Pointer { at: at as u32, ..self })
    }

    /// All its bits are zero.
    pub fn is_null(self) -> bool {
        self.high == 0
    }

    /// In bytes, from `other` in the same array or object.
    pub fn distance(self, other: Pointer) -> Result<i64, Fault> {
        let is_related = !self.is_null() && (self.region, self.low, self.high) == (other.region, other.low, other.high);
        refuse_if(!is_related, Fault::Unrelated).map(|()| i64::from(self.at) - i64::from(other.at))
    }

    pub fn equals(self, other: Pointer) -> Result<bool, Fault> {
        if self.is_null() || other.is_null() {
            return Ok(self.is_null() == other.is_null());
        }
        // Just past one object, another may start.
        if self.at == self.high || other.at == other.high {
            return Ok(self.distance(other)? == 0);
        }
        Ok((self.region, self.at) == (other.region, other.at))
    }

    pub fn overlaps(self, other: Pointer) -> bool {
        self.region == other.region && self.low < other.high && other.low < self.high
    }

    pub fn span(self, size: u32) -> Range<usize> {
        self.at as usize..(self.at + size) as usize
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Undefined,
    Defined,
    /// Part of a computed NaN, whose sign and payload are open. It may be read only as the float that it was.
    HalfNan,
    FloatNan,
    DoubleNan,
    /// Part of a pointer.
    Address,
    /// Part of a float that has a range of right values. It may only stay where it is.
    Bounded,
}

#[derive(Clone, Default)]
pub struct Bytes {
    pub values: Vec<u8>,
    pub states: Vec<State>,
}

impl Bytes {
    pub fn reset(&mut self, size: usize) {
        self.values.resize(size, 0);
        self.states.clear();
        self.states.resize(size, State::Undefined);
    }

    pub fn define(&mut self, at: usize, values: &[u8]) {
        self.values[at..at + values.len()].copy_from_slice(values);
        self.states[at..at + values.len()].fill(State::Defined);
    }

    pub fn slice(&self, span: Range<usize>) -> Bytes {
        let moved = |&state: &State| if state == State::Bounded { State::Undefined } else { state };
        Bytes { values: self.values[span.clone()].to_vec(), states: self.states[span].iter().map(moved).collect() }
    }

    pub fn paste(&mut self, at: usize, bytes: &Bytes) {
        self.values[at..at + bytes.values.len()].copy_from_slice(&bytes.values);
        self.states[at..at + bytes.values.len()].copy_from_slice(&bytes.states);
    }

    /// Makes the padding of the objects in `span` undefined, as any store to one of them may.
    pub fn forget_padding(&mut self, span: Range<usize>, padding: &[bool]) {
        let states = self.states[span].iter_mut().zip(padding.iter().cycle());
        states.filter(|(_, is_padding)| **is_padding).for_each(|(state, _)| *state = State::Undefined);
    }

    pub fn load(&self, at: usize, scalar: Scalar) -> Result<u64, Fault> {
        let states = &self.states[at..at + scalar.size() as usize];
        let bits = scalar.read(&self.values[at..]);
        if states.iter().all(|&state| state == State::Defined) {
            return if scalar.is_float() { float::check_bits(scalar, bits).map(|()| bits) } else { Ok(bits) };
        }
        refuse_if(states.contains(&State::Undefined) || states.contains(&State::Address), Fault::Uninitialised)?;
        refuse_if(states.iter().any(|&state| Some(state) != nan_state(scalar, bits)), Fault::LooseFloat).map(|()| bits)
    }

    pub fn store(&mut self, at: usize, scalar: Scalar, bits: u64) {
        let size = scalar.size() as usize;
        self.values[at..at + size].copy_from_slice(&bits.to_le_bytes()[..size]);
        self.states[at..at + size].fill(nan_state(scalar, bits).unwrap_or(State::Defined));
    }

    pub fn load_pointer(&self, at: usize) -> Result<u64, Fault> {
        let (states, bits) = (&self.states[at..at + 8], Scalar::ULong.read(&self.values[at..]));
        // An initialiser leaves a pointer null by leaving it out.
        let is_left_null = states == [State::Defined; 8] && bits == 0;
        refuse_if(states != [State::Address; 8] && !is_left_null, Fault::Uninitialised).map(|()| bits)
    }

    pub fn store_pointer(&mut self, at: usize, pointer: u64) {
        self.values[at..at + 8].copy_from_slice(&pointer.to_le_bytes());
        self.states[at..at + 8].fill(State::Address);
    }
}

fn nan_state(scalar: Scalar, bits: u64) -> Option<State> {
    let state = match scalar {
        Scalar::Half => State::HalfNan,
        Scalar::Float => State::FloatNan,
        Scalar::Double => State::DoubleNan,
        _ => return None,
    };
    scalar.to_float(bits).is_nan().then_some(state)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    Read,
    Write,
    /// An atomic of this family, whose result is not used.
    Atomic(Atomic, MemoryScope),
}

/// When a byte was touched, and by which work-item of the group.
#[derive(Clone, Copy, Default)]
struct Stamp {
    epoch: u32,
    phase: u32,
    item: u32,
}

/// Stands for more than one work-item.
pub const SEVERAL: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct History {
    read: Stamp,
    write: Stamp,
    atomic: Stamp,
    /// `None` once one work-item has mixed families.
    family: Option<Atomic>,
    /// The family, if all of this launch's atomics were of it and had the device's scope.
    device_family: Option<Atomic>,
}

/// Memory that work-items share. Epochs count up at each launch, work-group and fence; two accesses in one launch are
/// ordered only if one work-item made both, or if they are in different epochs of one group.
#[derive(Default)]
pub struct Shared {
    pub bytes: Bytes,
    /// Spans that the running kernel may not touch in that way.
    pub forbidden: Vec<(Range<usize>, Touch)>,
    history: Vec<History>,
    epoch: u32,
    launch_start: u32,
    group_start: u32,
    /// Counts up for each sub-group and each of its own fences.
    phase: u32,
    sub_group_start: u32,
}

impl Shared {
    pub fn begin_launch(&mut self) {
        self.history.resize(self.bytes.values.len(), History::default());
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

    /// Whether the latest launch touched `span`, and if so whether it wrote there.
    pub fn was_written(&self, span: Range<usize>) -> Option<bool> {
        let is_recent = |stamp: Stamp| stamp.epoch >= self.launch_start;
        let writes = |it: &History| is_recent(it.write) || is_recent(it.atomic);
        self.history[span].iter().filter(|it| writes(it) || is_recent(it.read)).map(writes).max()
    }

    pub fn touch(&mut self, span: Range<usize>, touch: Touch, item: u32) -> Result<(), Fault> {
        let forbids = |(range, way): &(Range<usize>, Touch)| {
            range.start < span.end && span.start < range.end && (*way == touch || matches!(touch, Touch::Atomic(..)))
        };
        refuse_if(self.forbidden.iter().any(forbids), Fault::Forbidden)?;
        let (epoch, earlier_groups) = (self.epoch, self.launch_start..self.group_start);
        let foreign = |stamp: Stamp| earlier_groups.contains(&stamp.epoch);
        let (phase, fenced) = (self.phase, self.sub_group_start..self.phase);
        let unordered = |stamp: Stamp| {
            let is_another = stamp.item != item || item == SEVERAL;
            foreign(stamp) || (stamp.epoch == epoch && is_another && !fenced.contains(&stamp.phase))
        };
        let note = |stamp: &mut Stamp| {
            if !foreign(*stamp) {
                *stamp =
                    if unordered(*stamp) { Stamp { item: SEVERAL, ..*stamp } } else { Stamp { epoch, phase, item } };
            }
        };
        for history in &mut self.history[span] {
            let races = match touch {
                Touch::Read => unordered(history.atomic),
                Touch::Write => unordered(history.atomic) || unordered(history.read),
                Touch::Atomic(family, MemoryScope::Device) if history.device_family == Some(family) => {
                    unordered(history.read)
                }
                Touch::Atomic(family, _) => {
                    let mixed = unordered(history.atomic) && history.family != Some(family);
                    unordered(history.read) || foreign(history.atomic) || mixed
                }
            };
            refuse_if(races || unordered(history.write), Fault::Race)?;
            match touch {
                Touch::Read => note(&mut history.read),
                Touch::Write => note(&mut history.write),
                Touch::Atomic(family, scope) => {
                    let is_sole = history.atomic.epoch < earlier_groups.start || history.device_family == Some(family);
                    history.device_family = (is_sole && scope == MemoryScope::Device).then_some(family);
                    let alike = history.atomic.epoch != epoch || history.family == Some(family);
                    history.family = alike.then_some(family);
                    note(&mut history.atomic);
                }
            }
        }
        Ok(())
    }
}
