//! Tiny cases that find out what no query tells. Their expectations are written out here, and a test holds each to
//! the reference.

use crate::case::{Action, Arg, Buffer, Case, Code, Expectation, Launch, Outcome, Range, Std};
use crate::ir::{Expr, Function, Kernel, Num, Op, Program, Record, Scalar, Space, Stmt, Type, VarId};

fn kernel(name: &str, params: Vec<VarId>, body: Vec<Stmt>) -> Function {
    let kernel = Some(Kernel { name: name.into(), required_size: None });
    Function::new(kernel, params, Type::Void, body)
}

/// Adds a kernel that stores each value in a word of `out`, where it must be the number beside it.
fn probe(mut program: Program, inputs: Vec<(VarId, Arg)>, values: Vec<(Expr, u32)>) -> Case {
    let out = program.declare(Type::from(Num::UINT).pointer(Space::Global, false), Space::Private);
    let (params, args) = [(out, Arg::buffer("out"))].into_iter().chain(inputs).unzip();
    let bytes: Vec<u8> = values.iter().flat_map(|(_, word)| word.to_le_bytes()).collect();
    let stores =
        values.into_iter().zip(0..).map(|((value, _), at)| Stmt::set(Expr::var(out).index(Expr::int(at)), value));
    program.functions.push(kernel("probe", params, stores.collect()));
    let mut case = Case::new(Code::Ir(program));
    let zeros = Buffer::holding(Scalar::UInt, vec![0; bytes.len()]);
    case.buffers.insert(
        "out".into(),
        Buffer { expect: Some(Expectation { known: vec![true; bytes.len()].into(), bytes: bytes.into() }), ..zeros },
    );
    case.steps.push(Action::Launch(Launch { kernel: "probe".into(), range: Range::line(1, None), args }).into());
    case
}

/// The least that a device can be asked. One that gets only harder things wrong has bugs, and is fuzzed for them.
pub fn canary() -> Case {
    probe(Program::default(), Vec::new(), vec![(Expr::uint(7), 7)])
}

/// Conversions to signed types that cannot hold the value.
pub fn narrowing() -> Case {
    let mut program = Program::default();
    let n = program.declare(Scalar::UInt, Space::Private);
    let to = |scalar: Scalar| Expr::var(n).cast(scalar.times(1));
    let values = vec![(to(Scalar::Char), 0xFFFF_FF81), (to(Scalar::Short), 0x181), (to(Scalar::Int), 0x8000_0181)];
    probe(program, vec![(n, Arg::Scalar(Scalar::UInt, 0x8000_0181))], values)
}

/// Whether [`narrowing`] gave the highest value of each type. Any other wrong answer is a bug.
pub fn is_saturated(outcome: &Outcome) -> bool {
    let highest = [0x7F, 0x7FFF, 0x7FFF_FFFF].map(u32::to_le_bytes).concat();
    matches!(outcome, Outcome::Ran(outputs) if *outputs[0].bytes == highest)
}

/// Reads structs from a buffer in which each byte holds its own offset.
pub fn layout(has_int64: bool) -> Case {
    let wide = if has_int64 { Scalar::ULong.times(1) } else { Num::UINT };
    let (byte, mut program) = (Type::from(Scalar::UChar), Program::default());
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
    let [plain, odd] = [0, 1].map(|id| program.declare(Type::Record(id).pointer(Space::Global, true), Space::Private));
    let second = |var: VarId, field: usize| Expr::var(var).index(Expr::int(1)).field(field).op(Op::And, Expr::int(255));
    let values = vec![
        (second(plain, 1), 50),
        (second(plain, 2), 48 + wide.size()),
        (second(plain, 4), 80),
        (second(odd, 1), 33),
    ];
    let mut case = probe(program, [plain, odd].map(|var| (var, Arg::buffer("in"))).into(), values);
    case.buffers.insert("in".into(), Buffer::holding(Scalar::UChar, (0..128).collect()));
    case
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
        for probe in [canary(), narrowing(), layout(true), layout(false), pointer_field(Std::Cl30)] {
            let mut recomputed = probe.clone();
            assert!(run(&mut recomputed, Options::default()).is_ok());
            assert_eq!(recomputed, probe);
        }
    }
}
