//! Runs one work-item until it ends or must wait for its group.

use std::collections::{BTreeSet, HashMap};

use indexmap::IndexSet;

use super::code::{Code, Instruction, Register};
use super::convert::{convert, from_half, reinterpret, to_half};
use super::fault::refuse_if;
use super::memory::{Bytes, Pointer, Region, Shared, State, Touch};
use super::schedule::Position;
use super::sub_groups::Division;
use super::{Fault, Seen, apply, float};
use crate::case::{Image, Need, Printed, Profile, Std};
use crate::ir::{Atomic, MemoryScope, Num, Op, Scalar, Split, TypeRule};

/// Instructions for a whole case: enough for a loop of over 65,535 rounds, and far from any driver's time-out.
const FUEL: u64 = 4_000_000;

#[derive(Clone, Default)]
pub struct Item {
    pub position: Position,
    /// Its place in its group.
    pub index: u32,
    /// The instruction being run, or the meeting being waited at.
    pub at: usize,
    /// The calls that it is inside.
    pub calls: Vec<usize>,
    pub iterations: Vec<u32>,
    /// A hash of the branches that it has taken since its whole sub-group last met.
    pub path: u64,
    pub private: Bytes,
    /// What it brought to a meeting, and then what it takes away.
    pub message: Vec<u64>,
    pub done: bool,
}

impl Item {
    fn branch_to(&mut self, instruction: usize) -> usize {
        self.path = (self.path ^ instruction as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
        instruction
    }
}

/// An image that a launch was given.
pub struct BoundImage {
    pub image: Image,
    /// Its address in global memory.
    pub start: usize,
    /// Whether its reads use normalized coordinates. The first read decides this for the whole launch.
    pub normalized: Option<bool>,
}

pub struct Machine<'a> {
    pub code: &'a Code,
    pub global: Shared,
    pub local: Shared,
    /// The arithmetic faults so far, with their instructions.
    pub faults: IndexSet<(Fault, usize)>,
    /// By instruction, what each `Note` and `Mark` saw.
    pub seen: Vec<Option<Seen>>,
    /// What a device must have for the values met so far.
    pub needs: BTreeSet<Need>,
    pub profile: Profile,
    pub std: Std,
    pub division: Division,
    pub images: Vec<BoundImage>,
    /// For the addresses that were last given a range, its type and its ends.
    pub bounds: HashMap<usize, (Scalar, [u64; 2])>,
    pub printed: Printed,
    pub last_printer: Option<[[u64; 3]; 2]>,
    pub registers: Vec<u64>,
    fuel: u64,
}

impl<'a> Machine<'a> {
    pub fn new(code: &'a Code, profile: Profile, std: Std, division: Division) -> Machine<'a> {
        Machine {
            code,
            global: Shared::default(),
            local: Shared::default(),
            faults: IndexSet::new(),
            seen: vec![None; code.instructions.len()],
            needs: BTreeSet::new(),
            profile,
            std,
            division,
            images: Vec::new(),
            bounds: HashMap::new(),
            printed: Printed::default(),
            last_printer: None,
            registers: code.registers.clone(),
            fuel: FUEL,
        }
    }

    pub fn burn(&mut self, fuel: u64) -> Result<(), Fault> {
        self.fuel = self.fuel.checked_sub(fuel).ok_or(Fault::Exhausted)?;
        Ok(())
    }

    pub fn run(&mut self, item: &mut Item) -> Result<(), Fault> {
        let code = self.code;
        loop {
            self.burn(1)?;
            let mut next = item.at + 1;
            match &code.instructions[item.at] {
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
                    item.calls.push(item.at);
                    next = code.entries[*function];
                }
                Instruction::Return => {
                    let Some(call) = item.calls.pop() else {
                        item.done = true;
                        return Ok(());
                    };
                    next = call + 1;
                }
                Instruction::Meet { args, .. } => {
                    item.message = args.iter().map(|&arg| self.registers[arg]).collect();
                    return Ok(());
                }
                instruction => self.compute(instruction, item)?,
            }
            item.at = next;
        }
    }

    /// Fills `count` registers. A lane that faults is noted and the run goes on, so that one run finds many faults.
    fn lanes(&mut self, at: usize, to: Register, count: u8, lane: impl Fn(&[u64], usize) -> Result<u64, Fault>) {
        for index in 0..usize::from(count) {
            self.registers[to + index] = lane(&self.registers, index).unwrap_or_else(|fault| {
                self.faults.insert((fault, at));
                0
            });
        }
    }

    fn compute(&mut self, instruction: &Instruction, item: &mut Item) -> Result<(), Fault> {
        let at = item.at;
        match *instruction {
            Instruction::Gather { to, ref from } => self.lanes(at, to, from.len() as u8, |r, lane| Ok(r[from[lane]])),
            Instruction::Apply { to, op, ty, args } => {
                let is_test = matches!(op.type_rule(), TypeRule::Compare | TypeRule::Logical | TypeRule::ToTruth);
                let truth = if is_test && ty.is_vector() { u64::MAX } else { 1 };
                for lane in 0..usize::from(ty.lanes) {
                    let operands = args.map(|arg| self.registers[arg + lane]);
                    let result = apply(op, ty.scalar, operands).unwrap_or_else(|fault| {
                        self.faults.insert((fault, at));
                        stand_in(op, ty.scalar, operands)
                    });
                    if ty.scalar.may_flush() && result == ty.scalar.float_bits(-0.0) {
                        self.needs.insert(Need::FullProfile);
                    }
                    if ty.scalar == Scalar::Half && float::may_round(op, operands, result) {
                        self.needs.insert(Need::NearestHalves);
                    }
                    self.registers[to + lane] = result * truth;
                }
            }
            Instruction::Choose { to, op, ty, lanes, args } => {
                self.lanes(at, to, lanes, |registers, lane| Ok(choose(op, ty, args, registers, lane)));
            }
            Instruction::Convert { to, from, conversion, arg } => {
                self.lanes(at, to, conversion.to.lanes, |r, lane| convert(from, conversion, r[arg + lane]));
                let is_rounded = |lane: usize| {
                    from.approximate(self.registers[arg + lane]) != Scalar::Half.to_float(self.registers[to + lane])
                };
                if conversion.to.scalar == Scalar::Half && (0..conversion.to.lanes.into()).any(is_rounded) {
                    self.needs.insert(Need::NearestHalves);
                }
            }
            Instruction::Reinterpret { to, from, ty, arg } => {
                self.lanes(at, to, ty.lanes, |r, lane| reinterpret(from, ty.scalar, r[arg + lane]));
            }
            Instruction::Split { to, split, ty, arg } => {
                let count = usize::from(ty.lanes);
                let part =
                    |r: &[u64], lane: usize| Ok(float::parts(split, ty.scalar, r[arg + lane % count])[lane / count]);
                self.lanes(at, to, 2 * ty.lanes, part);
                // The fraction of a negative number is a rounded difference.
                self.needs.extend((ty.scalar == Scalar::Half && split == Split::Fract).then_some(Need::NearestHalves));
            }
            Instruction::FromHalf { to, lanes, arg } => {
                self.note_halves(arg, lanes);
                self.lanes(at, to, lanes, |r, lane| from_half(r[arg + lane]));
            }
            Instruction::ToHalf { to, lanes, rounding, arg } => {
                self.lanes(at, to, lanes, |r, lane| to_half(r[arg + lane], rounding));
                self.note_halves(to, lanes);
            }
            Instruction::Query { to, query, dimension } => {
                self.registers[to] = item.position.answer(query, dimension)?
            }
            Instruction::Narrow { to, pointer, offset, size } => {
                let pointer = self.pointer(pointer);
                self.registers[to] = Pointer::to(pointer.region, pointer.at + offset, size).pack();
            }
            Instruction::Move { to, pointer, index, ty, stride, align, room } => {
                let bytes = ty.to_integer(self.registers[index]) * i128::from(stride);
                self.registers[to] = self.pointer(pointer).moved(bytes, room)?.pack();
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
            Instruction::RequireApart(first, second) => {
                refuse_if(self.pointer(first).overlaps(self.pointer(second)), Fault::Aliased)?;
            }
            Instruction::Library(ref call) => self.call(call, item)?,
            Instruction::Receive(to) => self.registers[to] = item.message[0],
            Instruction::Note(first, lanes) => self.note(at, first..first + usize::from(lanes)),
            Instruction::Mark => self.note(at, 0..0),
            _ => self.access(instruction, item)?,
        }
        Ok(())
    }

    fn note_halves(&mut self, first: Register, lanes: u8) {
        // The least normal half may have been rounded up from a value that a device flushes.
        let is_tiny = |&bits: &u64| (1..=0x400).contains(&(bits & 0x7FFF));
        self.needs.extend(self.registers[first..][..lanes.into()].iter().any(is_tiny).then_some(Need::FullProfile));
    }

    fn note(&mut self, at: usize, registers: std::ops::Range<Register>) {
        // Tracing must not change which cases run out of fuel.
        self.fuel += 1;
        let value = &self.registers[registers];
        let seen =
            self.seen[at].get_or_insert_with(|| Seen { first: value.to_vec(), last: value.to_vec(), varies: false });
        seen.varies |= seen.first != value;
        seen.last.copy_from_slice(value);
    }

    fn pointer(&self, register: Register) -> Pointer {
        Pointer::unpack(self.registers[register])
    }

    /// The memory behind `pointer`, once this use of `size` bytes there is found to be allowed.
    pub fn touch<'b>(
        &'b mut self,
        item: &'b mut Item,
        pointer: Pointer,
        size: u32,
        touch: Touch,
    ) -> Result<&'b mut Bytes, Fault> {
        pointer.moved(0, size)?;
        let shared = match pointer.region {
            Region::Private => return Ok(&mut item.private),
            Region::Local => &mut self.local,
            Region::Global => &mut self.global,
        };
        refuse_if(pointer.region == Region::Local && !item.position.has_groups, Fault::UnspecifiedGroups)?;
        shared.touch(pointer.span(size), touch, item.index)?;
        Ok(&mut shared.bytes)
    }

    fn access(&mut self, instruction: &Instruction, item: &mut Item) -> Result<(), Fault> {
        let lane_addresses = |pointer: Pointer, ty: Num| {
            let step = ty.scalar.size();
            (pointer.span(step * u32::from(ty.lanes)).step_by(step as usize), step * u32::from(ty.lanes))
        };
        match *instruction {
            Instruction::Load { to, pointer, ty } => {
                let pointer = self.pointer(pointer);
                let (addresses, size) = lane_addresses(pointer, ty);
                let (bytes, mut lanes) = (self.touch(item, pointer, size, Touch::Read)?, [0; 16]);
                for (lane, at) in lanes.iter_mut().zip(addresses) {
                    *lane = bytes.load(at, ty.scalar)?;
                }
                self.registers[to..][..ty.lanes.into()].copy_from_slice(&lanes[..ty.lanes.into()]);
            }
            Instruction::Store { pointer, ty, value } => {
                let (pointer, mut lanes) = (self.pointer(pointer), [0; 16]);
                lanes[..ty.lanes.into()].copy_from_slice(&self.registers[value..][..ty.lanes.into()]);
                let (addresses, size) = lane_addresses(pointer, ty);
                let bytes = self.touch(item, pointer, size, Touch::Write)?;
                addresses.zip(lanes).for_each(|(at, lane)| bytes.store(at, ty.scalar, lane));
            }
            Instruction::LoadPointer { to, pointer } => {
                let holder = self.pointer(pointer);
                self.registers[to] = self.touch(item, holder, 8, Touch::Read)?.load_pointer(holder.at as usize)?;
            }
            Instruction::StorePointer { pointer, value } => {
                let (holder, bits) = (self.pointer(pointer), self.registers[value]);
                self.check_lifetime(holder, bits)?;
                self.touch(item, holder, 8, Touch::Write)?.store_pointer(holder.at as usize, bits);
            }
            Instruction::Copy { to, from, ref padding } => {
                self.copy(item, self.pointer(to), self.pointer(from), padding)?
            }
            Instruction::Reset { pointer, size, ref padding } => {
                let pointer = self.pointer(pointer);
                self.burn(u64::from(size) / 64)?;
                let bytes = self.touch(item, pointer, size, Touch::Write)?;
                bytes.define(pointer.at as usize, &vec![0; size as usize]);
                bytes.forget_padding(pointer.span(size), padding.as_deref().unwrap_or(&[true]));
            }
            Instruction::Atomic { to, atomic, scope, ty, pointer, args } => {
                // The 1.x atomics have only work-group scope, and only the explicit ones wrap.
                let of_family = |family: Atomic| Touch::Atomic(family, scope.unwrap_or(MemoryScope::WorkGroup));
                let wraps = scope.is_some() && atomic.family() == Some(Atomic::Add);
                // A result that is used, like an exchange, depends on order unless one work-item alone is involved.
                let touch = atomic.family().filter(|_| to.is_none()).map_or(Touch::Write, of_family);
                let (pointer, args) = (self.pointer(pointer), args.map(|arg| self.registers[arg]));
                self.touch(item, pointer, ty.size(), of_family(atomic.family().unwrap_or(atomic)))?;
                let bytes = self.touch(item, pointer, ty.size(), touch)?;
                let old = bytes.load(pointer.at as usize, ty)?;
                bytes.store(
                    pointer.at as usize,
                    ty,
                    atomic_result(atomic, if wraps { ty.unsigned() } else { ty }, old, args)?,
                );
                to.into_iter().for_each(|to| self.registers[to] = old);
            }
            _ => unreachable!("control flow and arithmetic are handled before"),
        }
        Ok(())
    }

    /// No pointer can dangle if none is ever stored in something that lives longer than what it points to.
    fn check_lifetime(&self, holder: Pointer, stored: u64) -> Result<(), Fault> {
        refuse_if(self.code.depth(Pointer::unpack(stored)) > self.code.depth(holder), Fault::Dangling)
    }

    /// Copies an object whose every byte but its `padding` is defined.
    pub fn copy(&mut self, item: &mut Item, to: Pointer, from: Pointer, padding: &[bool]) -> Result<(), Fault> {
        let size = padding.len() as u32;
        self.burn(u64::from(size) / 16)?;
        let mut object = self.touch(item, from, size, Touch::Read)?.slice(from.span(size));
        let lacks = |(state, is_padding): (&State, &bool)| *state == State::Undefined && !is_padding;
        refuse_if(object.states.iter().zip(padding).any(lacks), Fault::Uninitialised)?;
        object.forget_padding(0..padding.len(), padding);
        for at in (0..padding.len()).step_by(8).filter(|&at| object.states[at] == State::Address) {
            self.check_lifetime(to, object.load_pointer(at)?)?;
        }
        self.touch(item, to, size, Touch::Write)?.paste(to.at as usize, &object);
        Ok(())
    }
}

/// What a faulting operation will most likely give once it is repaired.
fn stand_in(op: Op, ty: Scalar, operands: [u64; 3]) -> u64 {
    if ty.is_float() {
        return 0;
    }
    let unsigned = ty.unsigned();
    ty.wrap(apply(op, unsigned, operands.map(|bits| unsigned.wrap(bits))).unwrap_or(operands[0]))
}

fn choose(op: Op, ty: Num, [a, b, c]: [Register; 3], registers: &[u64], lane: usize) -> u64 {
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
        Atomic::Min => (Op::Min, first),
        Atomic::Max => (Op::Max, first),
        Atomic::And => (Op::And, first),
        Atomic::Or => (Op::Or, first),
        Atomic::Xor => (Op::Xor, first),
    };
    // Whether a signed sum overflows on the way depends on the order.
    refuse_if(ty.is_signed() && matches!(op, Op::Add | Op::Sub), Fault::Overflow)?;
    apply(op, ty, [old, operand, 0])
}
