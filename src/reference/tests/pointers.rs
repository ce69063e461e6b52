//! Tests of stored pointers, aggregates as values, and assignments inside expressions.

use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Range};
use crate::emit;
use crate::ir::{Block, Expr, Function, Kernel, Kind, Num, Op, Program, Record, Scalar, Space, Spelling, Stmt, Type};
use crate::reference::{Fault, Options, run};

struct ProgramBuilder(Program);

impl ProgramBuilder {
    fn declare(&mut self, body: &mut Block, ty: impl Into<Type>, init: Expr) -> Expr {
        let var = self.0.declare(ty, Space::Private);
        body.push(Stmt::Let { var, init: Some(init) });
        Expr::var(var)
    }

    fn record(&mut self, fields: Vec<Type>) -> Type {
        self.0.records.push(Record { fields, ..Record::default() });
        Type::Record(self.0.records.len() - 1)
    }
}

fn int_pointer() -> Type {
    Type::from(Num::INT).pointer(Space::Private, false)
}

fn case(write: impl FnOnce(&mut ProgramBuilder, &mut Block) -> Expr) -> Case {
    let (mut builder, mut body) = (ProgramBuilder(Program::default()), Block::new());
    let out = builder.0.declare(Type::from(Num::UINT).pointer(Space::Global, false), Space::Private);
    let value = write(&mut builder, &mut body);
    body.push(Stmt::set(Expr::var(out).pointee(), value));
    let kernel = Some(Kernel::named("k"));
    builder.0.functions.push(Function::new(kernel, vec![out], Type::Void, body));
    let mut case = Case::new(Code::Ir(builder.0));
    case.buffers.insert("out".into(), Buffer::with_contents(Scalar::UInt, vec![0; 4]).checked());
    let launch = Launch { kernel: "k".into(), range: Range::one_dimensional(1, None), args: vec![Arg::buffer("out")] };
    case.steps.push(Action::Launch(launch).into());
    case
}

fn value_of(write: impl FnOnce(&mut ProgramBuilder, &mut Block) -> Expr) -> Result<u64, Fault> {
    let mut case = case(write);
    run(&mut case, Options::default()).map_err(|refusals| refusals[0].fault)?;
    Ok(Scalar::UInt.read(&case.buffers[0].expect.as_ref().unwrap().bytes))
}

#[test]
fn a_copied_struct_points_where_the_original_did() {
    let through_copy = value_of(|it, body| {
        let (x, ty) = (it.declare(body, Num::INT, Expr::int(1)), it.record(vec![int_pointer()]));
        let first = it.declare(body, ty.clone(), Kind::List.of([x.clone().address()]));
        let second = it.declare(body, ty, first);
        body.push(Stmt::set(second.field(0).pointee(), Expr::int(7)));
        x
    });
    assert_eq!(through_copy, Ok(7));
}

#[test]
fn a_pointer_may_not_outlive_its_object() {
    for in_a_struct in [false, true] {
        let escaped = value_of(|it, body| {
            let ty = if in_a_struct { it.record(vec![int_pointer()]) } else { int_pointer() };
            let outer = it.declare(body, ty.clone(), it.0.zero(&ty).unwrap());
            let mut inner = Block::new();
            let address = it.declare(&mut inner, Num::INT, Expr::int(1)).address();
            inner.push(Stmt::set(outer, if in_a_struct { Kind::List.of([address]) } else { address }));
            body.push(Stmt::if_then(Expr::int(1), inner));
            Expr::int(0)
        });
        assert_eq!(escaped, Err(Fault::DanglingPointer));
    }
    let returned = value_of(|it, body| {
        let mut inner = Block::new();
        let address = it.declare(&mut inner, Num::INT, Expr::int(1)).address();
        inner.push(Stmt::Return(Some(address)));
        it.0.functions.push(Function::new(None, Vec::new(), int_pointer(), inner));
        it.declare(body, int_pointer(), Kind::Call(0).of([])).pointee()
    });
    assert_eq!(returned, Err(Fault::DanglingPointer));
}

#[test]
fn pointers_compare_only_where_the_layout_does_not_matter() {
    let with = |pick: fn(Expr, Expr, Expr) -> Expr| {
        value_of(|it, body| {
            let [a, b] = [0; 2].map(|_| it.declare(body, Type::from(Num::INT).array(3), Kind::List.of([])));
            let null = it.declare(body, int_pointer().array(2), Kind::List.of([])).index(Expr::int(1));
            pick(a.pointee().address(), b.pointee().address(), null)
        })
    };
    fn end(pointer: Expr) -> Expr {
        Kind::Offset.of([pointer, Expr::int(3)])
    }
    assert_eq!(with(|a, _, _| Kind::Distance.of([end(a.clone()), a])), Ok(3));
    assert_eq!(with(|a, _, _| Kind::ComparePointers(Op::Lt).of([a.clone(), end(a)])), Ok(1));
    assert_eq!(with(|a, b, _| Kind::ComparePointers(Op::Ne).of([a, b])), Ok(1));
    assert_eq!(with(|_, _, null| Kind::ComparePointers(Op::Eq).of([null, Expr::null()])), Ok(1));
    assert_eq!(with(|a, b, _| Kind::ComparePointers(Op::Eq).of([end(a), b])), Err(Fault::UnrelatedPointers));
    assert_eq!(with(|a, b, _| Kind::ComparePointers(Op::Lt).of([a, b])), Err(Fault::UnrelatedPointers));
    assert_eq!(with(|_, _, null| null.pointee()), Err(Fault::OutOfBounds));
}

#[test]
fn assignments_inside_expressions_need_a_fixed_order() {
    let with = |pick: fn(Expr, Expr) -> Expr| {
        value_of(|it, body| {
            let x = it.declare(body, Num::INT, Expr::int(5));
            pick(Kind::Step { down: false, after: true }.of([x.clone()]), x)
        })
    };
    assert_eq!(with(|step, _| step), Ok(5));
    assert_eq!(with(|step, x| Kind::Comma.of([step, x])), Ok(6));
    assert_eq!(with(|_, x| Kind::Update(Some(Op::Mul)).of([x.clone(), x])), Ok(25));
    assert_eq!(with(|step, x| Op::Ternary.of([step, x, Expr::int(0)])), Ok(6));
    assert!(matches!(with(|step, x| step.op(Op::Add, x)), Err(Fault::Invalid(_))));
    assert!(matches!(with(|step, x| Kind::Update(None).of([x, step])), Err(Fault::Invalid(_))));
    assert!(matches!(with(|step, x| step.op(Op::Add, x.address().pointee())), Err(Fault::Invalid(_))));
}

#[test]
fn a_compound_literal_reads_the_old_value_and_a_bool_stores_zero_or_one() {
    let write = |it: &mut ProgramBuilder, body: &mut Block| {
        let ty = it.record(vec![Num::INT.into(); 3]);
        let s = it.declare(body, ty, Kind::List.of([Expr::int(1), Kind::Omitted.of([]), Expr::int(4)]));
        body.push(Stmt::set(s.clone(), Kind::List.of([2, 1, 0].map(|at| s.clone().field(at)))));
        let truth = it.declare(body, Num::INT, s.clone().field(0));
        it.0.variables.last_mut().unwrap().spelling = Some(Spelling::Bool);
        truth.cast(Scalar::Int.with_lanes(2)).swizzle([1]).op(Op::Add, s.field(2))
    };
    assert_eq!(value_of(write), Ok(2));
    let source = emit::source(&case(write)).to_string();
    for fragment in ["{1, .f2 = 4}", "s = (S){s.f2, s.f1, s.f0};", "bool x = s.f0;", "(int2)((int)x)"] {
        assert!(source.contains(fragment), "{source}");
    }
}
