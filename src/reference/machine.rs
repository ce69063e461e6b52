//! Runs one work-item until it finishes or must wait for its work-group or sub-group.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::code::{Code, Instruction, Register};
use super::convert::{convert, from_half, reinterpret, to_half};
use super::extensions::apply_extension;
use super::fault::refuse_if;
use super::memory::{AccessKind, ByteState, Bytes, Pointer, Region, SharedMemory};
use super::schedule::Position;
use super::sub_groups::Partition;
use super::{Fault, IntegerSummary, ObservedValues, apply, apply_ptx, float};
use crate::case::{Image, Need, Printed, Profile, Std};
use crate::ir::{Atomic, Fold, MemoryScope, Num, Op, Scalar, Split, TypeRule};

/// The instruction budget for a whole case. It allows a loop of over 65,535 iterations, and is far below any driver's
/// time-out.
const FUEL: u64 = 4_000_000;

#[derive(Clone, Default)]
pub struct WorkItem {
    pub position: Position,
    /// The work-item's linear index in its work-group.
    pub index: u32,
    /// The program counter: the index of the instruction being run, or of the `Sync` being waited at.
    pub pc: usize,
    /// The call stack, as the indices of the active `Call` instructions.
    pub calls: Vec<usize>,
    pub iterations: Vec<u32>,
    /// A hash of the branches that the work-item has taken since its whole sub-group last synchronised.
    pub path: u64,
    pub private: Bytes,
    /// The work-item's operands while it waits at a `Sync`, and its result afterwards.
    pub sync_values: Vec<u64>,
    pub done: bool,
}

impl WorkItem {
    fn branch_to(&mut self, instruction: usize) -> usize {
        self.path = (self.path ^ instruction as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        instruction
    }
}

/// An image that is bound to a kernel argument.
pub struct BoundImage {
    pub image: Image,
    /// The image's address in global memory.
    pub start: usize,
    /// Whether reads of the image use normalized coordinates. The first read decides this for the whole launch.
    pub normalized: Option<bool>,
}

pub struct Machine<'a> {
    pub code: &'a Code,
    pub global: SharedMemory,
    pub local: SharedMemory,
    /// The arithmetic faults so far, each with the index of its instruction.
    pub faults: IndexSet<(Fault, usize)>,
    /// The values that each `TraceValue` or `TraceStatement` recorded, indexed by instruction.
    pub observed: Vec<Option<ObservedValues>>,
    pub history_length: usize,
    /// The capabilities that a device needs in order to compute the values that the run has seen so far.
    pub needs: BTreeSet<Need>,
    pub profile: Profile,
    pub std: Std,
    pub partition: Partition,
    pub images: Vec<BoundImage>,
    /// For each global address that holds an inexact result, the type and the lowest and highest allowed value.
    pub bounds: HashMap<usize, (Scalar, [u64; 2])>,
    pub printed: Printed,
    /// The ids of the work-item that last called `printf` in this launch.
    pub last_printer: Option<[[u64; 3]; 2]>,
    pub registers: Vec<u64>,
    fuel: u64,
}

impl<'a> Machine<'a> {
    pub fn new(code: &'a Code, profile: Profile, std: Std, partition: Partition) -> Machine<'a> {
        Machine {
            code,
            global: SharedMemory::default(),
            local: SharedMemory::default(),
            faults: IndexSet::new(),
            observed: vec![None; code.instructions.len()],
            history_length: 0,
            needs: BTreeSet::new(),
            profile,
            std,
            partition,
            images: Vec::new(),
            bounds: HashMap::new(),
            printed: Printed::default(),
            last_printer: None,
            registers: code.registers.clone(),
            fuel: FUEL,
        }
    }

    pub fn consume_fuel(&mut self, fuel: u64) -> Result<(), Fault> {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Fault::LimitExceeded)?;
        Ok(())
    }

    pub fn run(&mut self, item: &mut WorkItem) -> Result<(), Fault> {
        let code = self.code;
        loop {
            self.consume_fuel(1)?;
            let mut next = item.pc + 1;
            match &code.instructions[item.pc] {
                Instruction::Jump(label) => next = code.labels[*label],
                Instruction::JumpIfZero(condition, label) if self.registers[*condition] == 0 => {
                    next = item.branch_to(code.labels[*label])
                }
                Instruction::JumpIfZero(..) => next = item.branch_to(next),
                Instruction::Switch { value, cases, default } => {
                    let case = cases.iter().find(|(case, _)| *case == self.registers[*value]);
                    next = item.branch_to(code.labels[case.map_or(*default, |(_, label)| *label)]);
                }
                Instruction::EnterLoop(counter) => item.iterations[*counter] = 0,
                Instruction::Iterate(counter) => item.iterations[*counter] += 1,
                Instruction::Call { function, .. } => {
                    item.calls.push(item.pc);
                    next = code.entries[*function];
                }
                Instruction::Return => {
                    let Some(call) = item.calls.pop() else {
                        item.done = true;
                        return Ok(());
                    };
                    next = call + 1;
                }
                Instruction::Sync { args, .. } => {
                    item.sync_values = args.iter().map(|&arg| self.registers[arg]).collect();
                    return Ok(());
                }
                instruction => self.execute(instruction, item)?,
            }
            item.pc = next;
        }
    }

    /// Computes `count` registers, starting at `to`. A faulting lane is recorded and set to zero, so that one run finds
    /// many faults.
    fn compute_lanes(
        &mut self,
        pc: usize,
        to: Register,
        count: u8,
        lane: impl Fn(&[u64], usize) -> Result<u64, Fault>,
    ) {
        for index in 0..usize::from(count) {
            self.registers[to + index] = lane(&self.registers, index).unwrap_or_else(|fault| {
                self.faults.insert((fault, pc));
                0
            });
        }
    }

    fn execute(&mut self, instruction: &Instruction, item: &mut WorkItem) -> Result<(), Fault> {
        let pc = item.pc;
        match *instruction {
            Instruction::Gather { to, ref from } => {
                self.compute_lanes(pc, to, from.len() as u8, |registers, lane| Ok(registers[from[lane]]))
            }
            Instruction::Apply { to, op, ty, args } => {
                let is_predicate = matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical | TypeRule::ToTruth);
                let true_value = if is_predicate && ty.is_vector() { u64::MAX } else { 1 };
                for lane in 0..usize::from(ty.lanes) {
                    let operands = args.map(|arg| self.registers[arg + lane]);
                    let result = apply(op, ty.scalar, operands).unwrap_or_else(|fault| {
                        self.faults.insert((fault, pc));
                        likely_repaired_result(op, ty.scalar, operands)
                    });
                    if ty.scalar.may_flush() && result == ty.scalar.float_bits(-0.0) {
                        self.needs.insert(Need::FullProfile);
                    }
                    if ty.scalar == Scalar::Half && float::depends_on_rounding(op, operands, result) {
                        self.needs.insert(Need::NearestHalves);
                    }
                    self.registers[to + lane] = result * true_value;
                }
            }
            Instruction::Choose { to, op, ty, lanes, args } => {
                self.compute_lanes(pc, to, lanes, |registers, lane| Ok(select_lane(op, ty, args, registers, lane)));
            }
            Instruction::Ptx { to, ref ptx, ref args } => self.compute_lanes(pc, to, 1, |registers, _| {
                apply_ptx(ptx, &args.iter().map(|&arg| registers[arg]).collect::<Vec<_>>())
            }),
            Instruction::Extension { to, function, ty, ref args } => {
                self.compute_lanes(pc, to, ty.lanes, |registers, lane| {
                    let args = args.iter().map(|&(ty, first)| (ty, &registers[first..][..ty.lanes.into()]));
                    apply_extension(function, ty.scalar, &args.collect::<Vec<_>>(), lane)
                })
            }
            Instruction::Convert { to, from, conversion, arg } => {
                self.compute_lanes(pc, to, conversion.to.lanes, |registers, lane| {
                    convert(from, conversion, registers[arg + lane])
                });
                let is_rounded = |lane: usize| {
                    from.approximate(self.registers[arg + lane]) != Scalar::Half.to_float(self.registers[to + lane])
                };
                if conversion.to.scalar == Scalar::Half && (0..conversion.to.lanes.into()).any(is_rounded) {
                    self.needs.insert(Need::NearestHalves);
                }
            }
            Instruction::Reinterpret { to, from, ty, arg } => {
                self.compute_lanes(pc, to, ty.lanes, |registers, lane| {
                    reinterpret(from, ty.scalar, registers[arg + lane])
                });
            }
            Instruction::Split { to, split, ty, arg } => {
                let count = usize::from(ty.lanes);
                let part = |registers: &[u64], lane: usize| {
                    Ok(float::parts(split, ty.scalar, registers[arg + lane % count])[lane / count])
                };
                self.compute_lanes(pc, to, 2 * ty.lanes, part);
                // `fract` of a negative number is a subtraction, which may round.
                self.needs.extend((ty.scalar == Scalar::Half && split == Split::Fract).then_some(Need::NearestHalves));
            }
            Instruction::FromHalf { to, lanes, arg } => {
                self.record_half_needs(arg, lanes);
                self.compute_lanes(pc, to, lanes, |registers, lane| from_half(registers[arg + lane]));
            }
            Instruction::ToHalf { to, lanes, rounding, arg } => {
                self.compute_lanes(pc, to, lanes, |registers, lane| to_half(registers[arg + lane], rounding));
                self.record_half_needs(to, lanes);
            }
            Instruction::Query { to, query, dimension } => {
                self.registers[to] = item.position.query(query, dimension)?
            }
            Instruction::Narrow { to, pointer, offset, size } => {
                let pointer = self.pointer(pointer);
                self.registers[to] = Pointer::to(pointer.region, pointer.address + offset, size).pack();
            }
            Instruction::OffsetPointer { to, pointer, index, ty, stride, align, size } => {
                let bytes = ty.to_integer(self.registers[index]) * i128::from(stride);
                self.registers[to] = self.pointer(pointer).offset_by(bytes, size)?.pack();
                refuse_if(bytes as i64 % i64::from(align) != 0, Fault::Misaligned)?;
            }
            Instruction::ComparePointers { to, op, args } => {
                let [first, second] = args.map(|arg| self.pointer(arg));
                self.registers[to] = match op {
                    Op::Eq | Op::Ne => (first.equals(second)? == (op == Op::Eq)).into(),
                    _ => apply(op, Scalar::Long, [first.distance(second)? as u64, 0, 0])?,
                };
            }
            Instruction::Distance { to, stride, args: [first, second] } => {
                self.registers[to] = (self.pointer(first).distance(self.pointer(second))? / i64::from(stride)) as u64;
            }
            Instruction::RequireNoAlias(first, second) => {
                refuse_if(self.pointer(first).overlaps(self.pointer(second)), Fault::Aliased)?;
            }
            Instruction::Library(ref call) => self.call_library(call, item)?,
            Instruction::SyncResult(to, lanes) => {
                self.compute_lanes(pc, to, lanes, |_, lane| Ok(item.sync_values[lane]))
            }
            Instruction::TraceValue(first, lanes) => self.record_trace(pc, first..first + usize::from(lanes)),
            Instruction::TraceStatement => self.record_trace(pc, 0..0),
            _ => self.execute_memory_instruction(instruction, item)?,
        }
        Ok(())
    }

    fn record_half_needs(&mut self, first: Register, lanes: u8) {
        // The smallest normal half counts too, because it may have been rounded up from a value that a device flushes
        // to zero.
        let is_tiny = |&bits: &u64| (1..=0x400).contains(&(bits & 0x7FFF));
        self.needs.extend(self.registers[first..][..lanes.into()].iter().any(is_tiny).then_some(Need::FullProfile));
    }

    fn record_trace(&mut self, pc: usize, registers: std::ops::Range<Register>) {
        // Tracing must not change which cases run out of fuel.
        self.fuel += 1;
        let value = &self.registers[registers];
        let observed = self.observed[pc].get_or_insert_with(|| ObservedValues {
            first: value.to_vec(),
            last: value.to_vec(),
            varies: false,
            history: Vec::new(),
            summary: IntegerSummary::EMPTY,
        });
        value.iter().for_each(|&lane| observed.summary.add(lane));
        observed.history.extend((observed.history.len() < self.history_length).then(|| value.to_vec()));
        observed.varies |= observed.first != value;
        observed.last.copy_from_slice(value);
    }

    fn pointer(&self, register: Register) -> Pointer {
        Pointer::unpack(self.registers[register])
    }

    /// Checks and records an access of `size` bytes at `pointer`, and returns the memory that `pointer` points into.
    pub fn access_memory<'b>(
        &'b mut self,
        item: &'b mut WorkItem,
        pointer: Pointer,
        size: u32,
        kind: AccessKind,
    ) -> Result<&'b mut Bytes, Fault> {
        pointer.offset_by(0, size)?;
        let shared = match pointer.region {
            Region::Private => return Ok(&mut item.private),
            Region::Local => &mut self.local,
            Region::Global => &mut self.global,
        };
        refuse_if(pointer.region == Region::Local && !item.position.has_groups, Fault::UnspecifiedGroups)?;
        shared.record_access(pointer.span(size), kind, item.index)?;
        Ok(&mut shared.bytes)
    }

    fn execute_memory_instruction(&mut self, instruction: &Instruction, item: &mut WorkItem) -> Result<(), Fault> {
        let lane_addresses = |pointer: Pointer, ty: Num| {
            let step = ty.scalar.size();
            (pointer.span(step * u32::from(ty.lanes)).step_by(step as usize), step * u32::from(ty.lanes))
        };
        match *instruction {
            Instruction::Load { to, pointer, ty } => {
                let pointer = self.pointer(pointer);
                let (addresses, size) = lane_addresses(pointer, ty);
                let (bytes, mut lanes) = (self.access_memory(item, pointer, size, AccessKind::Read)?, [0; 16]);
                for (lane, at) in lanes.iter_mut().zip(addresses) {
                    *lane = bytes.load(at, ty.scalar)?;
                }
                self.registers[to..][..ty.lanes.into()].copy_from_slice(&lanes[..ty.lanes.into()]);
            }
            Instruction::Store { pointer, ty, value } => {
                let (pointer, mut lanes) = (self.pointer(pointer), [0; 16]);
                lanes[..ty.lanes.into()].copy_from_slice(&self.registers[value..][..ty.lanes.into()]);
                let (addresses, size) = lane_addresses(pointer, ty);
                let bytes = self.access_memory(item, pointer, size, AccessKind::Write)?;
                addresses.zip(lanes).for_each(|(at, lane)| bytes.store(at, ty.scalar, lane));
            }
            Instruction::LoadPointer { to, pointer } => {
                let slot = self.pointer(pointer);
                self.registers[to] =
                    self.access_memory(item, slot, 8, AccessKind::Read)?.load_pointer(slot.address as usize)?;
            }
            Instruction::StorePointer { pointer, value } => {
                let (slot, bits) = (self.pointer(pointer), self.registers[value]);
                self.check_lifetime(slot, bits)?;
                self.access_memory(item, slot, 8, AccessKind::Write)?.store_pointer(slot.address as usize, bits);
            }
            Instruction::Copy { to, from, ref padding } => {
                self.copy(item, self.pointer(to), self.pointer(from), padding)?
            }
            Instruction::Reset { pointer, size, ref padding } => {
                let pointer = self.pointer(pointer);
                self.consume_fuel(u64::from(size) / 64)?;
                let bytes = self.access_memory(item, pointer, size, AccessKind::Write)?;
                bytes.define(pointer.address as usize, &vec![0; size as usize]);
                bytes.undefine_padding(pointer.span(size), padding.as_deref().unwrap_or(&[true]));
            }
            Instruction::Atomic { to, atomic, scope, ty, pointer, args } => {
                // OpenCL 1.x atomics have only work-group scope. Only explicit atomics wrap on signed overflow.
                let atomic_access =
                    |family: Atomic| AccessKind::Atomic(family, scope.unwrap_or(MemoryScope::WorkGroup));
                let wraps = scope.is_some() && !ty.is_float() && atomic.family() == Some(Atomic::Add);
                // An exchange, or an atomic whose result is used, depends on execution order. It therefore counts as a
                // write, which races with any other work-item's access.
                let kind = atomic.family().filter(|_| to.is_none()).map_or(AccessKind::Write, atomic_access);
                let (pointer, args) = (self.pointer(pointer), args.map(|arg| self.registers[arg]));
                self.access_memory(item, pointer, ty.size(), atomic_access(atomic.family().unwrap_or(atomic)))?;
                let bytes = self.access_memory(item, pointer, ty.size(), kind)?;
                let old = bytes.load(pointer.address as usize, ty)?;
                bytes.store(
                    pointer.address as usize,
                    ty,
                    atomic_result(atomic, if wraps { ty.unsigned() } else { ty }, old, args)?,
                );
                to.into_iter().for_each(|to| self.registers[to] = old);
            }
            _ => unreachable!("control flow and arithmetic are handled by the callers"),
        }
        Ok(())
    }

    /// Refuses to store a pointer in an object that outlives the pointee. This ensures that no pointer ever dangles.
    fn check_lifetime(&self, slot: Pointer, stored: u64) -> Result<(), Fault> {
        let pointer = Pointer::unpack(stored);
        // Only a program-scope variable keeps its address from one launch to the next.
        let is_static = pointer.region == Region::Global && pointer.low < self.code.sizes[Region::Global as usize];
        refuse_if(slot.region == Region::Global && !is_static && !pointer.is_null(), Fault::DanglingPointer)?;
        refuse_if(self.code.depth(pointer) > self.code.depth(slot), Fault::DanglingPointer)
    }

    /// Copies an object. Every byte of the source except its `padding` must be defined.
    pub fn copy(&mut self, item: &mut WorkItem, to: Pointer, from: Pointer, padding: &[bool]) -> Result<(), Fault> {
        let size = padding.len() as u32;
        self.consume_fuel(u64::from(size) / 16)?;
        let mut object = self.access_memory(item, from, size, AccessKind::Read)?.slice(from.span(size));
        let is_undefined = |(state, is_padding): (&ByteState, &bool)| *state == ByteState::Undefined && !is_padding;
        refuse_if(object.states.iter().zip(padding).any(is_undefined), Fault::Uninitialised)?;
        object.undefine_padding(0..padding.len(), padding);
        for at in (0..padding.len()).step_by(8).filter(|&at| object.states[at] == ByteState::Address) {
            self.check_lifetime(to, object.load_pointer(at)?)?;
        }
        self.access_memory(item, to, size, AccessKind::Write)?.write_bytes(to.address as usize, &object);
        Ok(())
    }
}

/// The value that a faulting operation will most likely have after the generator repairs it.
fn likely_repaired_result(op: Op, ty: Scalar, operands: [u64; 3]) -> u64 {
    if ty.is_float() {
        return 0;
    }
    let unsigned = ty.unsigned();
    ty.wrap(apply(op, unsigned, operands.map(|bits| unsigned.wrap(bits))).unwrap_or(operands[0]))
}

fn select_lane(op: Op, ty: Num, [a, b, c]: [Register; 3], registers: &[u64], lane: usize) -> u64 {
    let count = usize::from(ty.lanes);
    let top_bit = |register: Register| registers[register] >> (ty.scalar.bits() - 1) & 1 == 1;
    let pick =
        |second: bool, first_from: Register, second_from: Register| if second { second_from } else { first_from };
    match op {
        Op::Any => (a..a + count).any(top_bit).into(),
        Op::All => (a..a + count).all(top_bit).into(),
        Op::Ternary => registers[pick(top_bit(a + lane), c, b) + lane],
        Op::Select if ty.is_vector() => registers[pick(top_bit(c + lane), a, b) + lane],
        Op::Select => registers[pick(registers[c] != 0, a, b)],
        Op::Shuffle => registers[a + registers[b + lane] as usize % count],
        _ => {
            let index = registers[c + lane] as usize % (2 * count);
            registers[pick(index >= count, a, b) + index % count]
        }
    }
}

fn atomic_result(atomic: Atomic, ty: Scalar, old: u64, [first, second]: [u64; 2]) -> Result<u64, Fault> {
    let (op, operand) = match atomic {
        Atomic::Xchg => return Ok(first),
        Atomic::Cmpxchg => return Ok(if old == first { second } else { old }),
        Atomic::Inc => (Op::Add, 1),
        Atomic::Dec => (Op::Sub, 1),
        Atomic::Add => (Op::Add, first),
        Atomic::Sub => (Op::Sub, first),
        Atomic::Min => (Fold::Min.op(ty), first),
        Atomic::Max => (Fold::Max.op(ty), first),
        Atomic::And => (Op::And, first),
        Atomic::Or => (Op::Or, first),
        Atomic::Xor => (Op::Xor, first),
    };
    if ty.is_float() {
        // The fuel allows too few operations on such small whole numbers to reach a sum that is rounded, in any order.
        let is_whole = |bits: u64, limit: i64| {
            let value = ty.to_float(bits) as i64;
            ty.number(value) == bits && (-limit..=limit).contains(&value)
        };
        refuse_if(!is_whole(operand, 4) || !is_whole(old, 1 << 22), Fault::UnspecifiedFloat)?;
        return apply(op, ty, [old, operand, 0]);
    }
    // Whether a signed sum overflows at an intermediate step depends on execution order.
    refuse_if(ty.is_signed() && matches!(op, Op::Add | Op::Sub), Fault::Overflow)?;
    apply(op, ty, [old, operand, 0])
}
