//! Where a program tells the optimiser the range of a value, and how to keep that from it.

use std::collections::HashSet;

use crate::ir::{Expr, Kind, Num, Op, Program, Query, Scalar, Site, Stmt};

/// The literals in `x & 7` and `x % 4` and their like, outside indices. They let an optimiser compute in integers of a
/// few bits, which the language does not have and drivers may not expect.
pub(super) fn few_bit_masks(program: &Program) -> HashSet<Site> {
    let mask = |op: Op, operand: &Expr| {
        matches!((op, &operand.kind), (Op::And, Kind::Literal(_, 2..=127)) | (Op::Rem, Kind::Literal(_, 3..=128)))
            .then(|| operand.site())
    };
    let expressions = program.expressions();
    let indices: HashSet<Site> =
        expressions.iter().filter(|expr| expr.kind == Kind::Index).map(|expr| expr.args[1].site()).collect();
    let in_expressions =
        expressions.iter().filter(|expr| !indices.contains(&expr.site())).filter_map(|expr| match expr.kind {
            Kind::Op(op) => mask(op, expr.args.last()?),
            _ => None,
        });
    let in_assignments = program.statements().into_iter().filter_map(|stmt| match stmt {
        Stmt::Assign { op, value, .. } => mask((*op)?, value),
        _ => None,
    });
    in_expressions.chain(in_assignments).collect()
}

/// The signed values that are widened to 64 bits, by a conversion, by their fellow operand or by an assignment.
pub(super) fn sign_extensions(program: &Program) -> HashSet<Site> {
    let is_wide = |ty: Option<Num>| ty.is_some_and(|it| matches!(it.scalar, Scalar::Long | Scalar::ULong));
    let mut widened: Vec<&Expr> = Vec::new();
    for expr in program.expressions() {
        let widens = match expr.kind {
            Kind::Op(Op::Shl | Op::Shr | Op::Ternary) => false,
            Kind::Op(op) if !op.is_builtin() => expr.args.iter().any(|arg| is_wide(program.num_of(arg))),
            Kind::Cast(_) | Kind::Convert(_) => is_wide(program.num_of(expr)),
            _ => false,
        };
        widened.extend(expr.args.iter().filter(|_| widens));
    }
    widened.extend(program.statements().into_iter().filter_map(|stmt| match stmt {
        Stmt::Let { var, init } if is_wide(program.variables[*var].ty.as_num()) => init.as_ref(),
        Stmt::Assign { place, value, .. } if is_wide(program.num_of(place)) => Some(value),
        _ => None,
    }));
    let is_narrow = |ty: Num| matches!(ty.scalar, Scalar::Char | Scalar::Short | Scalar::Int);
    let is_extended =
        |expr: &&Expr| !expr.is_constant() && !expr.kind.has_effect() && program.num_of(expr).is_some_and(is_narrow);
    widened.into_iter().filter(is_extended).map(Expr::site).collect()
}

/// `value`, of type `ty`, plus a zero that the optimiser cannot see.
fn hidden(value: Expr, ty: Num) -> Expr {
    value.op(Op::Add, Query::LocalId.at(0).op(Op::Shr, Expr::int(20)).cast(ty.scalar.times(1)))
}

pub(super) fn hide_masks(program: &mut Program) {
    let masks = few_bit_masks(program);
    program.edit_expressions(|expr| {
        if let Kind::Literal(scalar, _) = expr.kind
            && masks.contains(&expr.site())
        {
            // The sum is promoted, and a vector takes no scalar wider than its lanes.
            *expr = hidden(expr.take(), scalar.times(1)).cast(scalar.times(1));
        }
    });
}

pub(super) fn hide_sign_extensions(program: &mut Program) {
    let (extended, types) = (sign_extensions(program), program.declarations());
    program.edit_expressions(|expr| {
        if let Some(ty) = extended.contains(&expr.site()).then(|| types.num_of(expr)).flatten() {
            *expr = hidden(expr.take().converted(ty, Scalar::Long), ty.of(Scalar::Long));
        }
    });
}
