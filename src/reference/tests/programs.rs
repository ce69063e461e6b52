//! Small kernels whose result or fault follows directly from the specification.

use crate::case::{Action, Arg, Buffer, Case, Code, Launch, Range};
use crate::ir::{
    Atomic, Block, Expr, Fence, Function, Kernel, Kind, Num, Op, Program, Query, Scalar, Space, Stmt, Type,
};
use crate::reference::{Fault, Options, run};

const OUT: usize = 0;
const TILE: usize = 1;
const X: usize = 2;

/// Runs `body` on four work-items, with `global uint out[4]`, `local uint tile[4]`, and a `uint x` that `body` may
/// declare.
fn outcome(local: Option<u64>, body: Block) -> Result<Vec<u64>, Fault> {
    let mut program = Program::default();
    program.declare(Type::from(Num::UINT).pointer(Space::Global, false), Space::Private);
    program.declare(Type::from(Num::UINT).array(4), Space::Local);
    program.declare(Num::UINT, Space::Private);
    let (kernel, body) = (Some(Kernel::named("k")), [vec![Stmt::Let { var: TILE, init: None }], body].concat());
    program.functions.push(Function::new(kernel, vec![OUT], Type::Void, body));
    let mut case = Case { std: crate::case::Std::Cl30, ..Case::new(Code::Ir(program)) };
    case.buffers.insert("out".into(), Buffer::with_contents(Scalar::UInt, vec![0; 16]).checked());
    case.steps.push(
        Action::Launch(Launch {
            kernel: "k".into(),
            range: Range::one_dimensional(4, local),
            args: vec![Arg::buffer("out")],
        })
        .into(),
    );
    run(&mut case, Options::default()).map_err(|refusals| refusals[0].fault)?;
    Ok(case.buffers[0].expect.as_ref().unwrap().bytes.chunks(4).map(|word| Scalar::UInt.read(word)).collect())
}

fn id() -> Expr {
    Query::GlobalId.at(0)
}

fn out(index: Expr) -> Expr {
    Expr::var(OUT).index(index)
}

fn value_of(expr: Expr) -> Result<u64, Fault> {
    outcome(Some(4), vec![Stmt::set(out(id()), expr)]).map(|words| words[0])
}

fn atomic(atomic: Atomic) -> Expr {
    Kind::Atomic(atomic).of([out(Expr::int(0)).address(), id()])
}

#[test]
fn scalars_are_promoted_and_lanes_are_not() {
    let number = |scalar: Scalar, lanes, value| Expr::number(scalar.with_lanes(lanes), value);
    assert_eq!(value_of(number(Scalar::UChar, 1, 1).op(Op::Shl, Expr::int(9))), Ok(512));
    assert_eq!(value_of(number(Scalar::UChar, 4, 1).op(Op::Shl, number(Scalar::UChar, 1, 9)).swizzle([0])), Ok(2));
    assert_eq!(
        value_of(number(Scalar::UShort, 1, 65535).op(Op::Mul, number(Scalar::UShort, 1, 65535))),
        Err(Fault::Overflow)
    );
    assert_eq!(value_of(Expr::int(-1).op(Op::Lt, Expr::uint(1))), Ok(0));
    assert_eq!(value_of(number(Scalar::Long, 1, -1).op(Op::Lt, Expr::uint(1))), Ok(1));
    assert_eq!(value_of(number(Scalar::Int, 2, 0).op(Op::Lt, number(Scalar::Int, 2, 1)).swizzle([1])), Ok(0xffff_ffff));
    assert_eq!(value_of(Op::Any.of([number(Scalar::Int, 4, 1)])), Ok(0));
    assert_eq!(value_of(Op::Select.of([5, 6, 1].map(Expr::int))), Ok(6));
    assert_eq!(value_of(Op::Select.of([5, 6, 1].map(|it| number(Scalar::Int, 2, it))).swizzle([0])), Ok(5));
}

#[test]
fn only_evaluated_operands_can_fault() {
    let out_of_bounds = out(Expr::int(4));
    assert_eq!(value_of(out_of_bounds.clone()), Err(Fault::OutOfBounds));
    assert_eq!(value_of(Op::Ternary.of([Expr::int(1), Expr::int(7), out_of_bounds.clone()])), Ok(7));
    assert_eq!(value_of(Expr::int(0).op(Op::LogicalAnd, out_of_bounds)), Ok(0));
    assert_eq!(value_of(Expr::int(1).op(Op::Rem, id())), Err(Fault::DivisionByZero));
    assert_eq!(
        value_of(Kind::ByteOffset.of([Expr::var(OUT), Expr::int(2)]).index(Expr::int(0))),
        Err(Fault::Misaligned)
    );
    assert_eq!(value_of(Expr::var(TILE).index(id())), Err(Fault::Uninitialised));
    assert_eq!(
        value_of(Expr::literal(Scalar::Float, 0x7fc0_0000).reinterpret(Num::UINT)),
        Err(Fault::UnspecifiedFloat)
    );
    assert_eq!(
        outcome(Some(4), vec![Stmt::Let { var: X, init: None }, Stmt::set(out(id()), Expr::var(X))]),
        Err(Fault::Uninitialised)
    );
}

#[test]
fn an_exchange_needs_the_right_fence_and_one_group() {
    let mirror = Expr::int(3).op(Op::Sub, id());
    let exchange = |memory: usize, between: Block| {
        let [own, other] = [id(), mirror.clone()].map(|index| Expr::var(memory).index(index));
        let read =
            [Stmt::Let { var: X, init: Some(other) }, Stmt::Barrier(Fence::Both), Stmt::set(out(id()), Expr::var(X))];
        [vec![Stmt::set(own, id())], between, read.into()].concat()
    };
    assert_eq!(outcome(Some(4), exchange(TILE, vec![Stmt::Barrier(Fence::Local)])), Ok(vec![3, 2, 1, 0]));
    assert_eq!(outcome(Some(4), exchange(OUT, vec![Stmt::Barrier(Fence::Global)])), Ok(vec![3, 2, 1, 0]));
    assert_eq!(outcome(Some(4), exchange(TILE, vec![Stmt::Barrier(Fence::Global)])), Err(Fault::Race));
    assert_eq!(outcome(Some(4), exchange(OUT, vec![])), Err(Fault::Race));
    assert_eq!(outcome(Some(2), exchange(OUT, vec![Stmt::Barrier(Fence::Both)])), Err(Fault::Race));
    assert_eq!(outcome(Some(4), vec![Stmt::set(out(Expr::int(0)), Expr::int(1))]), Err(Fault::Race));
}

#[test]
fn all_work_items_must_reach_a_barrier_in_the_same_iteration() {
    let guarded = |condition| vec![Stmt::if_then(condition, vec![Stmt::Barrier(Fence::Local)])];
    assert!(outcome(Some(4), guarded(id().op(Op::Lt, Expr::int(4)))).is_ok());
    assert_eq!(outcome(Some(4), guarded(id().op(Op::Lt, Expr::int(3)))), Err(Fault::Divergence));
    let x = || Expr::var(X);
    let (init, step) = (Stmt::Let { var: X, init: Some(Expr::int(0)) }, Stmt::update(x(), Op::Add, Expr::int(1)));
    let staggered =
        Stmt::for_loop(init.clone(), x().op(Op::Lt, Expr::int(4)), step.clone(), guarded(x().op(Op::Eq, id())));
    assert_eq!(outcome(Some(4), vec![staggered]), Err(Fault::Divergence));
    assert_eq!(outcome(Some(4), vec![Stmt::for_loop(init, Expr::int(1), step, vec![])]), Err(Fault::LimitExceeded));
}

#[test]
fn dependence_on_execution_order_or_local_size_is_refused() {
    assert_eq!(outcome(Some(4), vec![Stmt::Do(atomic(Atomic::Add))]), Ok(vec![6, 0, 0, 0]));
    assert_eq!(outcome(Some(2), vec![Stmt::Do(atomic(Atomic::Add))]), Err(Fault::Race));
    assert_eq!(outcome(Some(4), vec![Stmt::Do(atomic(Atomic::Xchg))]), Err(Fault::Race));
    assert_eq!(outcome(Some(4), vec![Stmt::Do(atomic(Atomic::Add)), Stmt::Do(atomic(Atomic::Xor))]), Err(Fault::Race));
    assert_eq!(outcome(Some(4), vec![Stmt::Let { var: X, init: Some(atomic(Atomic::Add)) }]), Err(Fault::Race));
    assert_eq!(outcome(None, vec![Stmt::set(out(id()), Query::LocalId.at(0))]), Err(Fault::UnspecifiedGroups));
    assert!(matches!(outcome(Some(4), vec![Stmt::set(out(id()), atomic(Atomic::Add))]), Err(Fault::Invalid(_))));
}

#[test]
fn a_result_must_not_depend_on_the_sub_group_partition() {
    use crate::ir::{Collective, Fold, SubGroup};
    let count = Kind::SubGroup(SubGroup::Uniform(Collective::Reduce(Fold::Add))).of([Expr::uint(1)]);
    let storing = |value: Expr| vec![Stmt::Let { var: X, init: Some(count.clone()) }, Stmt::set(out(id()), value)];
    assert_eq!(outcome(Some(4), storing(Expr::var(X).op(Op::Eq, Query::SubGroupSize.at(0)))), Ok(vec![1; 4]));
    assert_eq!(outcome(Some(4), storing(Expr::var(X))), Err(Fault::UnspecifiedSubGroups));
    assert_eq!(outcome(Some(4), vec![Stmt::if_then(id(), vec![Stmt::Do(count.clone())])]), Err(Fault::Divergence));

    let tile = |index: Expr| Expr::var(TILE).index(index);
    let barrier = Stmt::Do(Kind::SubGroup(SubGroup::Barrier(Fence::Local)).of([]));
    let across = vec![Stmt::set(tile(id()), Expr::int(1)), barrier, Stmt::set(out(id()), tile(Expr::int(0)))];
    assert_eq!(outcome(Some(4), across), Err(Fault::Race));
}
