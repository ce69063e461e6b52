//! The operations and constructs that a case contains, by name.

use std::collections::BTreeSet;

use super::ranges::{few_bit_masks, sign_extensions};
use crate::case::{Access, Action, Arg, Case, Memory, Route, Std};
use crate::ir::{Block, Expr, Kind, LoopKind, Op, Program, Signature, Site, Space, Stmt, Type};

pub type Traits = BTreeSet<&'static str>;

fn named<const N: usize>(tests: [(bool, &'static str); N]) -> impl Iterator<Item = &'static str> {
    tests.into_iter().filter_map(|(holds, name)| holds.then_some(name))
}

pub(super) fn of_expr(program: &Program, expr: &Expr) -> Option<&'static str> {
    let is_float = |expr: &Expr| program.num_of(expr).is_some_and(|num| num.scalar.is_float());
    let is_byte = |expr: &Expr| !expr.is_constant() && program.num_of(expr).is_some_and(|num| num.size() == 1);
    Some(match &expr.kind {
        Kind::Op(Op::Ternary) if program.typed(expr).is_ok_and(|it| it.ty.as_pointer().is_some()) => "pointer-choice",
        Kind::Op(Op::Ternary) if expr.args.iter().any(is_byte) => "byte-choice",
        Kind::Op(op) if matches!(op.signature(), Signature::Compare | Signature::Logical) => "test",
        // These forms share one piece of code in most drivers.
        Kind::Op(op)
            if op.signature() == Signature::SameOrScalar && program.num_of(&expr.args[1]) != program.num_of(expr) =>
        {
            "scalar-bound"
        }
        Kind::Op(op) => op.name(),
        Kind::Convert(conversion) => match (is_float(&expr.args[0]), is_float(expr), conversion.saturate) {
            (false, false, false) => "cast",
            (false, false, true) => "convert-sat",
            (true, false, false) => "convert-from-float",
            (true, false, true) => "convert-sat-from-float",
            (false, true, _) => "convert-to-float",
            (true, true, _) => "convert-float",
        },
        Kind::Cast(_) | Kind::Reinterpret(_) if !expr.is_constant() => "cast",
        Kind::Load(transfer) => {
            if transfer.half {
                "vload-half"
            } else {
                "vload"
            }
        }
        Kind::Store(transfer) => {
            if transfer.half {
                "vstore-half"
            } else {
                "vstore"
            }
        }
        Kind::Split(split) => split.into(),
        Kind::Atomic(_) => "atomic",
        Kind::Collective(_) => "collective",
        Kind::AsyncCopy => "async-copy",
        Kind::Call(_) => "helper",
        Kind::Swizzle(_) => "swizzle",
        Kind::ByteOffset | Kind::Bytes => "byte-offset",
        Kind::Query(query, _) if *query as u8 > 1 => query.into(),
        _ => return None,
    })
}

pub(super) fn of_statement(stmt: &Stmt, long_arguments: bool) -> Option<&'static str> {
    let is_long = |expr: &Expr| matches!(expr.kind, Kind::Literal(_, bits) if is_long_count(bits));
    Some(match stmt {
        Stmt::Assign { op, .. } => op.map(Op::name)?,
        Stmt::If { .. } => "branch",
        Stmt::Switch { .. } => "switch",
        Stmt::Loop(looped) if looped.body.len() <= 1 && (long_arguments || looped.condition.contains(&is_long)) => {
            "long-loop"
        }
        Stmt::Loop(looped) => {
            if looped.kind == LoopKind::Goto {
                "goto"
            } else {
                "loop"
            }
        }
        Stmt::Goto(_) => "goto",
        Stmt::Return(None) => "return",
        Stmt::Barrier(_) => "barrier",
        _ => return None,
    })
}

/// A `return` or a `goto` behind a condition. Inlining turns one into the other, so around barriers they are alike.
pub(super) fn is_jump(stmt: &Stmt) -> bool {
    let leaves = |block: &&Block| matches!(block.last(), Some(Stmt::Return(_) | Stmt::Goto(_)));
    matches!(stmt, Stmt::If { .. }) && stmt.blocks().iter().any(leaves)
}

/// Whether a barrier lies directly inside `stmt`, so that work-items may pass it by or meet it again.
fn guards_barrier(stmt: &Stmt) -> bool {
    stmt.blocks().into_iter().flatten().any(|inner| matches!(inner, Stmt::Barrier(_)))
}

fn is_long_count(bits: u64) -> bool {
    (65_536..=70_000).contains(&bits)
}

pub(super) fn has_long_argument(case: &Case) -> bool {
    case.launches()
        .flat_map(|launch| &launch.args)
        .any(|arg| matches!(arg, Arg::Scalar(_, bits) if is_long_count(*bits) && *bits > 65_537))
}

fn of_program(program: &Program, long_arguments: bool) -> Traits {
    let mut traits: Traits =
        program.statements().into_iter().filter_map(|stmt| of_statement(stmt, long_arguments)).collect();
    if traits.contains("long-loop") {
        traits.insert("loop");
    }
    for expr in program.expressions() {
        traits.extend(of_expr(program, expr));
        let num = program.num_of(expr);
        traits.extend(named([
            (num.is_some_and(|it| it.is_vector()), "vector"),
            // The reducer narrows vectors, so three lanes that are left matter, wherever they lie.
            (num.is_some_and(|it| it.lanes == 3), "three-lanes"),
            (num.is_some_and(|it| it.scalar.is_float()), "float"),
        ]));
    }
    for (id, var) in program.variables.iter().enumerate() {
        let space = var.ty.as_pointer().map_or(var.space, |pointer| pointer.space);
        let is_argument = || program.functions.iter().any(|it| it.kernel.is_some() && it.params.contains(&id));
        traits.extend(named([
            (space == Space::Local, "local"),
            (space == Space::Constant, "constant"),
            (space == Space::Generic, "generic"),
            (var.space == Space::Global, "program-global"),
            (var.space == Space::Private && matches!(var.ty, Type::Array(..)), "array"),
            (matches!(var.ty, Type::Record(_)) && is_argument(), "struct-argument"),
            (matches!(var.ty, Type::Array(..) | Type::Record(_)) && program.align_of(&var.ty) < 4, "underaligned"),
            (var.volatile || var.ty.as_pointer().is_some_and(|pointer| pointer.volatile), "volatile"),
            (var.restrict, "restrict"),
        ]));
    }
    for record in &program.records {
        traits.extend(named([
            (true, "struct"),
            (record.union, "union"),
            (record.packed, "packed"),
            (record.packed, "underaligned"),
            (record.aligned.is_some(), "aligned"),
        ]));
    }
    let kernels = || program.functions.iter().filter_map(|function| function.kernel.as_ref());
    traits.extend(named([
        (kernels().any(|kernel| kernel.required_size.is_some()), "required-size"),
        (kernels().count() > 1, "several-kernels"),
        (program.statements().into_iter().any(is_jump), "jump"),
        (program.statements().into_iter().any(guards_barrier), "guarded"),
        (program.functions.iter().any(|function| function.noinline), "noinline"),
        (!few_bit_masks(program).is_empty(), "few-bits"),
        (!sign_extensions(program).is_empty(), "sign-extension"),
    ]));
    traits
}

pub fn traits(case: &Case) -> Traits {
    let mut traits = case.ir().map(|program| of_program(program, has_long_argument(case))).unwrap_or_default();
    traits.extend(named([
        (case.route == Route::Spirv, "spirv"),
        (case.route == Route::Binary, "binary"),
        (case.route == Route::Link, "link"),
        (case.std > Std::Cl12, "newer-std"),
        (case.out_of_order, "out-of-order"),
        (!case.earlier.is_empty(), "history"),
    ]));
    for buffer in case.buffers.values() {
        traits.extend(named([
            (buffer.memory.is_svm(), "svm"),
            (buffer.memory == Memory::UseHostPtr, "use-host-ptr"),
            (buffer.memory == Memory::AllocHostPtr, "alloc-host-ptr"),
            (buffer.access != Access::ReadWrite, "access-flags"),
            (buffer.within.is_some(), "sub-buffer"),
        ]));
    }
    for step in &case.steps {
        traits.extend(named([(step.queue > 0, "queues")]));
        match &step.action {
            Action::Launch(launch) => traits.extend(named([
                (!launch.range.is_uniform(), "non-uniform"),
                (launch.range.offset.is_some(), "global-offset"),
                (launch.range.global.len() > 1, "dimensions"),
            ])),
            Action::Copy(copy) => {
                traits.extend(named([(true, "copy"), (copy.rect.is_some(), "rect"), (copy.mapped, "map")]))
            }
            Action::Fill(_) => _ = traits.insert("fill"),
            Action::Clone { .. } => _ = traits.insert("clone"),
            Action::Renew(_) => _ = traits.insert("renew"),
        }
    }
    traits
}

/// For the statements that `ran`, each construct with the one that it sits in, and with the type that it computes in.
pub fn executed_pairs(program: &Program, ran: &dyn Fn(Site) -> bool) -> BTreeSet<(&'static str, String)> {
    let mut pairs = BTreeSet::new();
    for stmt in program.statements().into_iter().filter(|stmt| ran(stmt.site())) {
        let outer = of_statement(stmt, false).unwrap_or("statement");
        let inner = stmt.blocks().into_iter().flatten().filter(|inner| ran(inner.site()));
        let inner = inner
            .filter_map(|inner| of_statement(inner, false))
            .chain(stmt.exprs().filter_map(|it| of_expr(program, it)));
        pairs.extend(inner.map(|inner| (outer, inner.to_owned())));
        for root in stmt.exprs() {
            root.walk(&mut |expr| {
                let Some(outer) = of_expr(program, expr) else { return };
                pairs.extend(expr.args.iter().filter_map(|arg| Some((outer, of_expr(program, arg)?.to_owned()))));
                pairs.extend(program.num_of(expr).map(|ty| (outer, ty.to_string())));
            });
        }
    }
    pairs
}
