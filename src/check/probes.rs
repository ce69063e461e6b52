//! Tiny cases that find out what no query tells. Their expectations are written out here, and a test holds each to
//! the reference.

use crate::case::{Action, Arg, Buffer, Case, Code, Expectation, Launch, Outcome, Range, Std};
use crate::ir::{Expr, Function, Kernel, Num, Op, Program, Record, Scalar, Space, Stmt, Type, VarId};

fn kernel(name: &str, params: Vec<VarId>, body: Vec<Stmt>) -> Function {
    let kernel = Some(Kernel { name: name.into(), required_size: None });
    Function::new(kernel, params, Type::Void, body)
}

/// A kernel in the making, which stores each value in a word of `out`, where it must be the number beside it.
#[derive(Default)]
struct Probe {
    program: Program,
    inputs: Vec<(VarId, Arg)>,
    values: Vec<(Expr, u32)>,
    buffers: Vec<(String, Buffer)>,
}

impl Probe {
    fn with_constant(mut self) -> Probe {
        self.values.push((Expr::uint(7), 7));
        self
    }

    fn with_narrowing(mut self) -> Probe {
        let n = self.program.declare(Scalar::UInt, Space::Private);
        let to = |scalar: Scalar| Expr::var(n).cast(scalar.times(1));
        self.values.extend([
            (to(Scalar::Char), 0xFFFF_FF81),
            (to(Scalar::Short), 0x181),
            (to(Scalar::Int), 0x8000_0181),
        ]);
        self.inputs.push((n, Arg::Scalar(Scalar::UInt, 0x8000_0181)));
        self
    }

    fn with_layout(mut self, has_int64: bool) -> Probe {
        let wide = if has_int64 { Scalar::ULong.times(1) } else { Num::UINT };
        let (byte, program) = (Type::from(Scalar::UChar), &mut self.program);
        let fields = [Scalar::UChar.times(1), Scalar::UShort.times(1), wide, Scalar::UInt.times(3)];
        program.records.push(Record {
            fields: fields.map(Type::from).into_iter().chain([byte.clone()]).collect(),
            ..Record::default()
        });
        program.records.push(Record {
            fields: vec![byte, Num::UINT.into()],
            packed: true,
            aligned: Some(32),
            ..Record::default()
        });
        let [plain, odd] =
            [0, 1].map(|id| program.declare(Type::Record(id).pointer(Space::Global, true), Space::Private));
        let second =
            |var: VarId, field: usize| Expr::var(var).index(Expr::int(1)).field(field).op(Op::And, Expr::int(255));
        self.values.extend([
            (second(plain, 1), 50),
            (second(plain, 2), 48 + wide.size()),
            (second(plain, 4), 80),
            (second(odd, 1), 33),
        ]);
        self.inputs.extend([plain, odd].map(|var| (var, Arg::buffer("in"))));
        self.buffers.push(("in".into(), Buffer::holding(Scalar::UChar, (0..128).collect())));
        self
    }

    fn into_case(self) -> Case {
        let Probe { mut program, inputs, values, buffers } = self;
        let out = program.declare(Type::from(Num::UINT).pointer(Space::Global, false), Space::Private);
        let (params, args) = [(out, Arg::buffer("out"))].into_iter().chain(inputs).unzip();
        let bytes: Vec<u8> = values.iter().flat_map(|(_, word)| word.to_le_bytes()).collect();
        let stores =
            values.into_iter().zip(0..).map(|((value, _), at)| Stmt::set(Expr::var(out).index(Expr::int(at)), value));
        program.functions.push(kernel("probe", params, stores.collect()));
        let mut case = Case::new(Code::Ir(program));
        let zeros = Buffer::holding(Scalar::UInt, vec![0; bytes.len()]);
        let expect = Some(Expectation { known: vec![true; bytes.len()].into(), bytes: bytes.into() });
        case.buffers.extend([("out".into(), Buffer { expect, ..zeros })].into_iter().chain(buffers));
        case.steps.push(Action::Launch(Launch { kernel: "probe".into(), range: Range::line(1, None), args }).into());
        case
    }
}

/// The least that a device can be asked. One that gets only harder things wrong has bugs, and is fuzzed for them.
pub fn canary() -> Case {
    Probe::default().with_constant().into_case()
}

/// Conversions to signed types that cannot hold the value.
pub fn narrowing() -> Case {
    Probe::default().with_narrowing().into_case()
}

/// Whether [`narrowing`] gave the highest value of each type. Any other wrong answer is a bug.
pub fn is_saturated(outcome: &Outcome) -> bool {
    let highest = [0x7F, 0x7FFF, 0x7FFF_FFFF].map(u32::to_le_bytes).concat();
    matches!(outcome, Outcome::Ran(outputs) if *outputs[0].bytes == highest)
}

/// Reads structs from a buffer in which each byte holds its own offset.
pub fn layout(has_int64: bool) -> Case {
    Probe::default().with_layout(has_int64).into_case()
}

/// The three probes above as one kernel. Most devices pass it, and a build can take them half a second.
pub fn combined(has_int64: bool) -> Case {
    Probe::default().with_constant().with_narrowing().with_layout(has_int64).into_case()
}

/// The canary, beside a kernel that takes a struct with a pointer in it and need only build.
pub fn pointer_field(std: Std) -> Case {
    let mut case = Case { std, ..canary() };
    let program = case.ir_mut().expect("the canary has IR");
    program
        .records
        .push(Record { fields: vec![Type::from(Num::INT).pointer(Space::Global, false)], ..Record::default() });
    let holder = program.declare(Type::Record(0), Space::Private);
    let store = Stmt::set(Expr::var(holder).field(0).index(Expr::int(0)), Expr::int(1));
    program.functions.push(kernel("holds", vec![holder], vec![store]));
    case
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{Options, run};

    #[test]
    fn the_reference_expects_the_same() {
        for probe in [canary(), narrowing(), layout(true), layout(false), combined(true), pointer_field(Std::Cl30)] {
            let mut recomputed = probe.clone();
            assert!(run(&mut recomputed, Options::default()).is_ok());
            assert_eq!(recomputed, probe);
        }
    }
}
