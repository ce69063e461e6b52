//! Passes that replace an expression with a simpler one.

use itertools::Itertools;
use strum::VariantArray;

use super::interface::arguments_of;
use super::{Edit, View, cleanup, edit, edit_program, fresh_buffer_name, program, replace_expr};
use crate::case::{Arg, Buffer, Case};
use crate::ir::{
    Conversion, Expr, Kind, Num, Op, Opcode, Ptx, Query, Scalar, Space, Stmt, Type, TypeRule, VectorAccess,
};

/// Replaces an expression with a value that the reference computed for it, or with one of its operands. Outer
/// expressions come first.
pub fn simplify(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, expr) in view.program.expressions().into_iter().enumerate().filter(|(_, expr)| !expr.is_constant()) {
        let mut replacements = Vec::new();
        let ty = view.program.num_of(expr);
        let seen = view.trace.values.get(&expr.site());
        let values = ty.into_iter().flat_map(|ty| match seen {
            Some(seen) => vec![Expr::constant(ty, &seen.first), Expr::constant(ty, &seen.last)],
            None => vec![Expr::number(ty, 0)],
        });
        let values = values.collect_vec();
        let varies = seen.is_some_and(|seen| seen.varies);
        if !varies {
            replacements.extend(values.clone());
        }
        // The operands of an index, a field access, a list or a load say little about its result.
        if !matches!(expr.kind, Kind::Index | Kind::Field(_) | Kind::List | Kind::Load(_)) {
            for arg in expr.args.iter().filter(|arg| !arg.is_constant()) {
                replacements.push(arg.clone());
                let types =
                    view.program.num_of(arg).zip(ty).filter(|(from, to)| from.lanes == to.lanes && from.is_vector());
                replacements.extend(types.map(|(from, to)| arg.clone().converted(from, to.scalar)));
            }
        }
        if varies {
            replacements.extend(values);
            let id = Query::GlobalId.at(0);
            replacements.extend(ty.map(|ty| if ty.is_vector() { id.cast(ty) } else { id }));
        }
        if expr.kind == Kind::List {
            replacements.push(Kind::List.of([]));
        } else if view.program.typed(expr).is_ok_and(|typed| typed.pointer().is_ok()) {
            replacements.push(Expr::null());
        }
        edits.extend(replacements.into_iter().dedup().map(|replacement| replace_expr(at, replacement)));
    }
    edits
}

/// Replaces an expression with a new kernel argument that holds the value that the reference computed. This keeps bugs
/// that vanish when the compiler can fold a literal.
pub fn to_arguments(view: &View) -> Vec<Edit> {
    let Some(kernel) = view.program.functions.len().checked_sub(1) else { return Vec::new() };
    let mut edits = Vec::new();
    for (at, expr) in view.program.expressions().into_iter().enumerate().filter(|(_, expr)| !expr.is_constant()) {
        let Some((ty, seen)) = view.program.num_of(expr).zip(view.trace.values.get(&expr.site())) else { continue };
        for lanes in [seen.first.clone(), seen.last.clone()].into_iter().dedup() {
            edits.push(edit(move |case| {
                let passed = add_argument(case, kernel, ty, &lanes);
                replace_expr(at, passed)(case);
                cleanup::drop_unused(case);
            }));
        }
    }
    edits
}

/// Adds a parameter to `kernel`, and returns the expression that reads the value `lanes` from that parameter.
fn add_argument(case: &mut Case, kernel: usize, ty: Num, lanes: &[u64]) -> Expr {
    // A vector is passed in a buffer, because a report shows a buffer's contents as numbers.
    let (declared, arg) = if ty.is_vector() {
        let bytes = lanes.iter().flat_map(|&bits| ty.scalar.bytes(bits)).pad_using(ty.size() as usize, |_| 0);
        let name = fresh_buffer_name(case);
        case.buffers.insert(name.clone(), Buffer::with_contents(ty.scalar, bytes.collect()));
        (Type::from(ty).pointer(Space::Global, true), Arg::buffer(name))
    } else {
        (ty.into(), Arg::Scalar(ty.scalar, lanes[0]))
    };
    let var = program(case).declare(declared, Space::Private);
    program(case).functions[kernel].params.push(var);
    arguments_of(case, kernel).into_iter().for_each(|args| args.push(arg.clone()));
    if ty.is_vector() { Expr::var(var).index(Expr::int(0)) } else { Expr::var(var) }
}

/// Replaces operators, modes and literals with canonical choices, so that cases with the same cause reduce to the same
/// form.
pub fn canonical(view: &View) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, expr) in view.program.expressions().into_iter().enumerate() {
        let with = |kind: Kind| kind.of(expr.args.clone());
        let replacements = match expr.kind {
            Kind::Literal(scalar, bits) => {
                let same_as_int =
                    Some(Expr::literal(Scalar::Int, bits)).filter(|_| !scalar.is_float() && bits <= i32::MAX as u64);
                [0, 1].map(|value| Expr::number(scalar.with_lanes(1), value)).into_iter().chain(same_as_int).collect()
            }
            Kind::Vector(ty) if expr.is_constant() => {
                [0, expr.args.len() - 1].map(|lane| expr.args[lane].clone().cast(ty)).into()
            }
            Kind::List => {
                [0, 1, expr.args.len() / 2].map(|kept| Kind::List.of(&expr.args[..kept.min(expr.args.len())])).into()
            }
            Kind::Op(op) if op.type_rule() == TypeRule::Compare => [Op::Lt, Op::Eq].map(|op| with(Kind::Op(op))).into(),
            Kind::Op(Op::LogicalNot) => vec![Op::Eq.of([&expr.args[..], &expr.args[..]].concat())],
            Kind::Op(op) if op.type_rule() == TypeRule::Logical => [Op::Lt, Op::Eq].map(|op| with(Kind::Op(op))).into(),
            Kind::Op(Op::Sub | Op::Mul) => {
                let negated = expr.args.iter().map(|arg| Op::Negate.of([arg.clone()]));
                [Op::Add, Op::Xor].map(|op| with(Kind::Op(op))).into_iter().chain(negated).collect()
            }
            Kind::Op(Op::Rem) => [Op::Add, Op::Xor, Op::Div].map(|op| with(Kind::Op(op))).into(),
            Kind::Op(Op::Max) => [Op::Add, Op::Min].map(|op| with(Kind::Op(op))).into(),
            Kind::Op(Op::Fmax) => [Op::Add, Op::Fmin].map(|op| with(Kind::Op(op))).into(),
            Kind::Op(op) if op.type_rule() == TypeRule::ToTruth => {
                [Op::Lt, Op::Isless].map(|op| with(Kind::Op(op))).into()
            }
            Kind::Load(_) => Vec::from_iter(
                view.program.num_of(expr).map(|ty| expr.args[1].clone().index(expr.args[0].clone()).cast(ty)),
            ),
            Kind::Op(op) if op.arity() == 2 => [Op::Add, Op::Xor].map(|op| with(Kind::Op(op))).into(),
            // A bug that plain C can reach matters more, and is recognised more easily.
            Kind::Ptx(Ptx::Plain(opcode, scalar)) => {
                let like = Op::VARIANTS.iter().filter(|op| Opcode::like(**op) == Some(opcode));
                let result = view.program.num_of(expr).map_or(scalar, |it| it.scalar);
                let as_c = |(&op, ty): (&Op, Scalar)| {
                    let converted = |arg: &Expr| Some(arg.clone().converted(view.program.num_of(arg)?, ty));
                    let operation = op.of(expr.args.iter().map(converted).collect::<Option<Vec<_>>>()?);
                    Some(operation.clone().converted(view.program.num_of(&operation)?, result))
                };
                like.cartesian_product([scalar, scalar.unsigned()]).filter_map(as_c).collect()
            }
            Kind::Convert(it) => {
                let simpler = [
                    Conversion::plain(it.to),
                    Conversion { rounding: None, ..it },
                    Conversion { saturate: false, ..it },
                ];
                [with(Kind::Cast(it.to))].into_iter().chain(simpler.map(|it| with(Kind::Convert(it)))).collect()
            }
            Kind::Index if matches!(expr.args[0].kind, Kind::Offset | Kind::ByteOffset) => {
                let moved = &expr.args[0].args;
                vec![moved[0].clone().index(moved[1].clone())]
            }
            Kind::Omitted => vec![Expr::int(0), Kind::List.of([])],
            Kind::Reinterpret(to) => vec![with(Kind::Cast(to))],
            Kind::Store(it) => vec![with(Kind::Store(VectorAccess { rounding: None, ..it }))],
            Kind::Query(..) => vec![Query::GlobalId.at(0), Query::LocalId.at(0)],
            _ => Vec::new(),
        };
        edits.extend(replacements.into_iter().map(|replacement| replace_expr(at, replacement)));
    }
    for (at, stmt) in view.program.statements().into_iter().enumerate() {
        if let Stmt::Assign { place, op: Some(_), value } = stmt {
            edits.push(super::replace_statement(at, vec![Stmt::update(place.clone(), Op::Add, value.clone())]));
        }
    }
    for (global, kept) in (0..view.program.globals.len()).cartesian_product([0, 1, 2, 4]) {
        edits.push(edit_program(move |program| program.globals[global].init.args.truncate(kept)));
    }
    edits
}
