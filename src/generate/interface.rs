//! A kernel's parameters, and the buffers and values that the host supplies for them.

use itertools::Itertools;

use super::Feature;
use super::builder::Builder;
use super::dice::Dice;
use crate::case::{Access, Arg, Buffer, Case, Memory};
use crate::ir::{Expr, Num, Program, Scalar, Space, Type, VarId};

/// What the host passes for a kernel parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ArgSource {
    /// A buffer of this many random elements, which the kernel only reads.
    Input(u32),
    /// Like `Input`, but the elements are halves, and none is a NaN.
    Halves(u32),
    /// A buffer of zeros, which the kernel only writes.
    Output(u32),
    /// A buffer of random elements, which the kernel reads and writes.
    InOut(u32),
    /// Like `InOut`, but the elements are small whole numbers.
    Counters(u32),
    /// The same buffer as the previous parameter.
    Alias,
    Local(u32),
    Value,
    /// An integer in this inclusive range, for a value that the compiler must not know.
    Between(i64, i64),
    /// The argument at this index in [`Builder::fixed_args`].
    Fixed(usize),
}

#[derive(Clone, Copy)]
pub struct Param {
    pub var: VarId,
    pub arg_source: ArgSource,
}

/// Returns the bytes of `count` random objects of type `ty`. Padding bytes are zero.
pub fn random_bytes(dice: &mut Dice, program: &Program, ty: &Type, count: u32, small_values: bool) -> Vec<u8> {
    let (size, scalars) = (program.size_of(ty) as usize, program.scalars(ty));
    let mut bytes = vec![0; size * count as usize];
    dice.bulk(scalars.len() * count as usize, |dice| {
        for (object, &(offset, scalar)) in (0..count as usize).cartesian_product(&scalars) {
            let value = if small_values { dice.small_value(scalar) } else { dice.value(scalar) };
            bytes[object * size + offset as usize..].iter_mut().zip(scalar.bytes(value)).for_each(|(to, it)| *to = it);
        }
    });
    bytes
}

impl Builder<'_> {
    pub fn parameter(&mut self, ty: impl Into<Type>, arg_source: ArgSource) -> Expr {
        let var = self.program.declare(ty, Space::Private);
        self.params.push(Param { var, arg_source });
        Expr::var(var)
    }

    pub fn buffer(&mut self, element: impl Into<Type>, arg_source: ArgSource) -> Expr {
        let read_only = matches!(arg_source, ArgSource::Input(_) | ArgSource::Halves(_));
        self.parameter(element.into().pointer(Space::Global, read_only), arg_source)
    }

    pub fn fixed_parameter(&mut self, ty: Type, arg: Arg) -> Expr {
        self.fixed_args.push(arg);
        self.parameter(ty, ArgSource::Fixed(self.fixed_args.len() - 1))
    }

    /// Adds an input buffer that holds `lanes`, which must include the padding lanes of 3-element vectors.
    pub fn input_table(&mut self, ty: Num, lanes: &[u64]) -> Expr {
        let (name, bytes) =
            (format!("table{}", self.fixed_buffers.len()), lanes.iter().flat_map(|&bits| ty.scalar.bytes(bits)));
        self.fixed_buffers.push((name.clone(), Buffer::with_contents(ty.scalar, bytes.collect())));
        self.fixed_parameter(Type::from(ty).pointer(Space::Global, true), Arg::buffer(name))
    }

    /// Whether a kernel parameter can be added: the current function is a kernel, and does not have too many.
    pub fn can_take_arguments(&self) -> bool {
        self.frame.id.is_some() && self.params.len() < 24
    }

    /// Returns a value from `low` to `high`. Where possible it is a new kernel argument, which the compiler cannot
    /// fold.
    pub fn opaque(&mut self, scalar: Scalar, low: i64, high: i64) -> Expr {
        match self.can_take_arguments() {
            true => self.parameter(scalar, ArgSource::Between(low, high)),
            false => Expr::number(scalar.with_lanes(1), high),
        }
    }

    /// Returns an argument for a parameter that takes no buffer.
    pub fn value_for(&mut self, Param { var, arg_source }: Param) -> Arg {
        let ty = &self.program.variables[var].ty;
        match (arg_source, ty.as_num()) {
            (ArgSource::Local(count), _) => Arg::Local((self.program.size_of(ty.innermost()) * count) as usize),
            (ArgSource::Between(low, high), Some(num)) => {
                Arg::Scalar(num.scalar, num.scalar.number(high - i64::from(self.dice.between(0, (high - low) as u32))))
            }
            (_, num) => {
                let bytes = random_bytes(&mut self.dice, &self.program, ty, 1, self.small_values);
                match num.filter(|num| !num.is_vector()) {
                    Some(num) => Arg::Scalar(num.scalar, num.scalar.read(&bytes)),
                    None => Arg::Bytes { bytes, addresses: Vec::new() },
                }
            }
        }
    }

    /// Adds fresh buffers to `case` for one launch of the kernel, and returns the arguments of that launch.
    pub fn launch_args(&mut self, case: &mut Case) -> Vec<Arg> {
        case.buffers.extend(std::mem::take(&mut self.fixed_buffers));
        let mut args: Vec<Arg> = Vec::new();
        for param in self.params.clone() {
            args.push(match param.arg_source {
                ArgSource::Alias => args[args.len() - 1].clone(),
                ArgSource::Fixed(at) => self.fixed_args[at].clone(),
                ArgSource::Local(_) | ArgSource::Value | ArgSource::Between(..) => self.value_for(param),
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

    fn buffer_for(&mut self, Param { var, arg_source }: Param) -> Buffer {
        let ty = self.program.variables[var].ty.innermost().clone();
        let scalar = ty.as_num().map_or(Scalar::UChar, |num| num.scalar);
        let flagged = self.sometimes(Feature::BufferFlags, 60);
        let small_values = self.dice.chance(if self.small_values { 90 } else { 20 });
        let mut random = |count: u32| random_bytes(&mut self.dice, &self.program, &ty, count, small_values);
        let (bytes, access) = match arg_source {
            ArgSource::Input(count) => (random(count), Access::ReadOnly),
            ArgSource::InOut(count) => (random(count), Access::ReadWrite),
            ArgSource::Counters(count) => {
                let counters = random(count).into_iter().step_by(scalar.size() as usize);
                (
                    counters.flat_map(|byte| scalar.bytes(scalar.number((byte as i8).into()))).collect(),
                    Access::ReadWrite,
                )
            }
            ArgSource::Halves(count) => {
                let halves = random(count).chunks(2).map(|half| Scalar::UShort.read(half)).collect_vec();
                let no_nan = |half: u64| if half & 0x7c00 == 0x7c00 { half & 0xfc00 } else { half };
                (halves.into_iter().flat_map(|half| scalar.bytes(no_nan(half))).collect(), Access::ReadOnly)
            }
            ArgSource::Output(count) => (vec![0; (self.program.size_of(&ty) * count) as usize], Access::WriteOnly),
            _ => unreachable!("the other sources need no new buffer"),
        };
        let mut buffer = Buffer::with_contents(scalar, bytes);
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
