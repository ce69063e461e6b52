//! Tiny cases that detect device properties which no OpenCL query reports. Their expected outputs are written out here,
//! and a test checks them against the reference.

use crate::case::{Action, Arg, Buffer, Case, Code, Expectation, Launch, Outcome, Range, Std};
use crate::ir::{
    Expr, Function, Kernel, Kind, Num, Op, Opcode, Program, Ptx, Record, Scalar, Space, Stmt, Type, VarId,
};

fn kernel(name: &str, params: Vec<VarId>, body: Vec<Stmt>) -> Function {
    let kernel = Some(Kernel::named(name));
    Function::new(kernel, params, Type::Void, body)
}

/// Builds a kernel that stores each expression of `values` in a word of `out`. The number that is paired with an
/// expression is its expected value.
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
        let to = |scalar: Scalar| Expr::var(n).cast(scalar.with_lanes(1));
        self.values.extend([
            (to(Scalar::Char), 0xFFFF_FF81),
            (to(Scalar::Short), 0x181),
            (to(Scalar::Int), 0x8000_0181),
        ]);
        self.inputs.push((n, Arg::Scalar(Scalar::UInt, 0x8000_0181)));
        self
    }

    fn with_layout(mut self, has_int64: bool) -> Probe {
        let wide = if has_int64 { Scalar::ULong.with_lanes(1) } else { Num::UINT };
        let (byte, program) = (Type::from(Scalar::UChar), &mut self.program);
        let fields = [Scalar::UChar.with_lanes(1), Scalar::UShort.with_lanes(1), wide, Scalar::UInt.with_lanes(3)];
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
        let [plain, packed] =
            [0, 1].map(|id| program.declare(Type::Record(id).pointer(Space::Global, true), Space::Private));
        let field_of_second =
            |var: VarId, field: usize| Expr::var(var).index(Expr::int(1)).field(field).op(Op::And, Expr::int(255));
        self.values.extend([
            (field_of_second(plain, 1), 50),
            (field_of_second(plain, 2), 48 + wide.size()),
            (field_of_second(plain, 4), 80),
            (field_of_second(packed, 1), 33),
        ]);
        self.inputs.extend([plain, packed].map(|var| (var, Arg::buffer("in"))));
        self.buffers.push(("in".into(), Buffer::with_contents(Scalar::UChar, (0..128).collect())));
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
        let zeros = Buffer::with_contents(Scalar::UInt, vec![0; bytes.len()]);
        let expect = Some(Expectation::exactly(bytes.into()));
        case.buffers.extend([("out".into(), Buffer { expect, ..zeros })].into_iter().chain(buffers));
        case.steps.push(
            Action::Launch(Launch { kernel: "probe".into(), range: Range::one_dimensional(1, None), args }).into(),
        );
        case
    }
}

/// The simplest possible case, which stores one constant. A device that passes it is fuzzed, whatever else it gets
/// wrong.
pub fn canary() -> Case {
    Probe::default().with_constant().into_case()
}

/// A case that converts a value to signed types that cannot hold it.
pub fn narrowing() -> Case {
    Probe::default().with_narrowing().into_case()
}

/// Whether [`narrowing`] gave the highest value of each type. Any other wrong answer is a bug.
pub fn is_saturated(outcome: &Outcome) -> bool {
    let highest = [0x7F, 0x7FFF, 0x7FFF_FFFF].map(u32::to_le_bytes).concat();
    matches!(outcome, Outcome::Ran(outputs) if *outputs[0].bytes == highest)
}

/// A case that checks struct layout. It reads fields from a buffer in which each byte holds its own offset.
pub fn layout(has_int64: bool) -> Case {
    Probe::default().with_layout(has_int64).into_case()
}

/// The three probes above as one kernel. This saves builds, which can take half a second each, as most devices pass.
pub fn combined(has_int64: bool) -> Case {
    Probe::default().with_constant().with_narrowing().with_layout(has_int64).into_case()
}

/// The canary, plus a kernel whose struct argument has a pointer field. That second kernel is built but not launched.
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

/// A case with the newest PTX instruction that clfuzz generates. An older GPU or driver rejects it.
pub fn inline_ptx() -> Case {
    let mut probe = Probe::default();
    let extended = Kind::Ptx(Ptx::Plain(Opcode::SzextWrap, Scalar::UInt)).of([Expr::uint(0xFF), Expr::uint(3)]);
    probe.values.push((extended, 7));
    probe.into_case()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::{Options, run};

    #[test]
    fn the_reference_agrees_with_each_expectation() {
        for probe in
            [canary(), narrowing(), layout(true), layout(false), combined(true), pointer_field(Std::Cl30), inline_ptx()]
        {
            let mut recomputed = probe.clone();
            assert!(run(&mut recomputed, Options::default()).is_ok());
            assert_eq!(recomputed, probe);
        }
    }
}
