//! A kernel's parameters, and the buffers and values that the host supplies for them.

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use crate::case::{Access, Arg, Buffer, Case, Memory};
use crate::ir::{Expr, Num, Program, Scalar, Space, Type, VarId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Supply {
    /// A buffer of this many random elements, which the kernel only reads.
    Input(u32),
    /// Like `Input`, of halves that are no NaNs.
    Halves(u32),
    /// A buffer of zeros, which the kernel only writes.
    Output(u32),
    /// A buffer of random elements, which the kernel reads and writes.
    State(u32),
    /// The buffer of the parameter before.
    Alias,
    Local(u32),
    Value,
    /// An integer between these two, for a bound that the compiler must not know.
    Between(i64, i64),
    /// That one of the builder's `given` arguments.
    Given(usize),
}

#[derive(Clone, Copy)]
pub struct Param {
    pub var: VarId,
    pub supply: Supply,
}

/// The bytes of `count` objects of `ty`, padding zero.
pub fn random_bytes(dice: &mut Dice, program: &Program, ty: &Type, count: u32, tame: bool) -> Vec<u8> {
    let (size, scalars) = (program.size_of(ty) as usize, program.scalars(ty));
    let mut bytes = vec![0; size * count as usize];
    dice.bulk(scalars.len() * count as usize, |dice| {
        for (object, &(offset, scalar)) in (0..count as usize).cartesian_product(&scalars) {
            let value = if tame { dice.tame_value(scalar) } else { dice.value(scalar) };
            bytes[object * size + offset as usize..].iter_mut().zip(scalar.bytes(value)).for_each(|(to, it)| *to = it);
        }
    });
    bytes
}

impl Builder<'_> {
    pub fn parameter(&mut self, ty: impl Into<Type>, supply: Supply) -> Expr {
        let var = self.program.declare(ty, Space::Private);
        self.params.push(Param { var, supply });
        Expr::var(var)
    }

    pub fn buffer(&mut self, element: impl Into<Type>, supply: Supply) -> Expr {
        let read_only = matches!(supply, Supply::Input(_) | Supply::Halves(_));
        self.parameter(element.into().pointer(Space::Global, read_only), supply)
    }

    pub fn given(&mut self, ty: Type, arg: Arg) -> Expr {
        self.given.push(arg);
        self.parameter(ty, Supply::Given(self.given.len() - 1))
    }

    /// An input buffer with these lanes, padding included.
    pub fn table_of(&mut self, ty: Num, lanes: &[u64]) -> Expr {
        let (name, bytes) =
            (format!("table{}", self.prepared.len()), lanes.iter().flat_map(|&bits| ty.scalar.bytes(bits)));
        self.prepared.push((name.clone(), Buffer::holding(ty.scalar, bytes.collect())));
        self.given(Type::from(ty).pointer(Space::Global, true), Arg::buffer(name))
    }

    /// Whether a further parameter can be added from here.
    pub fn can_take_arguments(&self) -> bool {
        self.frame.id.is_some() && self.params.len() < 24
    }

    /// A value from `low` to `high`, hidden in an argument where that can be.
    pub fn opaque(&mut self, scalar: Scalar, low: i64, high: i64) -> Expr {
        match self.can_take_arguments() {
            true => self.parameter(scalar, Supply::Between(low, high)),
            false => Expr::number(scalar.times(1), high),
        }
    }

    /// An argument for a parameter that takes no buffer.
    pub fn value_for(&mut self, Param { var, supply }: Param) -> Arg {
        let ty = &self.program.variables[var].ty;
        match (supply, ty.as_num()) {
            (Supply::Local(count), _) => Arg::Local((self.program.size_of(ty.core()) * count) as usize),
            (Supply::Between(low, high), Some(num)) => {
                Arg::Scalar(num.scalar, num.scalar.number(high - i64::from(self.dice.between(0, (high - low) as u32))))
            }
            (_, num) => {
                let bytes = random_bytes(&mut self.dice, &self.program, ty, 1, self.tame);
                match num.filter(|num| !num.is_vector()) {
                    Some(num) => Arg::Scalar(num.scalar, num.scalar.read(&bytes)),
                    None => Arg::Bytes { bytes, addresses: Vec::new() },
                }
            }
        }
    }

    /// Adds fresh buffers to `case` for one launch of the kernel, and gives its arguments.
    pub fn input_set(&mut self, case: &mut Case) -> Vec<Arg> {
        case.buffers.extend(std::mem::take(&mut self.prepared));
        let mut args: Vec<Arg> = Vec::new();
        for param in self.params.clone() {
            args.push(match param.supply {
                Supply::Alias => args[args.len() - 1].clone(),
                Supply::Given(at) => self.given[at].clone(),
                Supply::Local(_) | Supply::Value | Supply::Between(..) => self.value_for(param),
                _ => {
                    let buffer = self.buffer_for(param);
                    let name = format!("{}{}", if buffer.expect.is_some() { "out" } else { "in" }, case.buffers.len());
                    case.buffers.insert(name.clone(), buffer);
                    Arg::buffer(name)
                }
            });
        }
        args
    }

    fn buffer_for(&mut self, Param { var, supply }: Param) -> Buffer {
        let ty = self.program.variables[var].ty.core().clone();
        let scalar = ty.as_num().map_or(Scalar::UChar, |num| num.scalar);
        let flagged = self.sometimes(Feature::BufferFlags, 60);
        let tame = self.dice.chance(if self.tame { 90 } else { 20 });
        let mut random = |count: u32| random_bytes(&mut self.dice, &self.program, &ty, count, tame);
        let (bytes, access) = match supply {
            Supply::Input(count) => (random(count), Access::ReadOnly),
            Supply::State(count) => (random(count), Access::ReadWrite),
            Supply::Halves(count) => {
                let halves = random(count).chunks(2).map(|half| Scalar::UShort.read(half)).collect_vec();
                let no_nan = |half: u64| if half & 0x7c00 == 0x7c00 { half & 0xfc00 } else { half };
                (halves.into_iter().flat_map(|half| scalar.bytes(no_nan(half))).collect(), Access::ReadOnly)
            }
            Supply::Output(count) => (vec![0; (self.program.size_of(&ty) * count) as usize], Access::WriteOnly),
            _ => unreachable!("the others take no buffer of their own"),
        };
        let mut buffer = Buffer::holding(scalar, bytes);
        if flagged {
            buffer.access = access;
            buffer.memory = self.buffer_memory();
        }
        if access == Access::ReadOnly { buffer } else { buffer.checked() }
    }

    pub fn buffer_memory(&mut self) -> Memory {
        self.dice.pick(&[Memory::CopyHostPtr, Memory::Written, Memory::UseHostPtr, Memory::AllocHostPtr])
    }
}
