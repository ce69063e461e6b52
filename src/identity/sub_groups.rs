//! Rewrites of sub-group functions. The device chooses their results, so the reference has no table of those, and other
//! values would make a case depend on that choice.

use crate::ir::{Block, Collective, Contribution, Expr, Kind, Num, Op, Program, Query, Stmt, SubGroup};

fn group_items() -> Expr {
    Query::LocalSize.at(0).op(Op::Mul, Query::LocalSize.at(1)).op(Op::Mul, Query::LocalSize.at(2))
}

/// Whether a sub-group function is called under a condition on the work-item's id. Drivers have bugs that any function
/// shows there, and those must not explain a function that is wrong when all lanes call it.
pub(super) fn has_divergent_call(program: &Program) -> bool {
    let is_id = |it: &Expr| matches!(it.kind, Kind::Query(query, _) if query.varies_in_group() || query == Query::SubGroupLocalId);
    let is_divergent = |stmt: &&Stmt| {
        stmt.exprs().any(|it| it.contains(&is_id)) && stmt.blocks().into_iter().any(|block| program.synchronises(block))
    };
    program.expressions().iter().any(|it| matches!(it.kind, Kind::SubGroup(_)))
        && program.statements().iter().any(is_divergent)
}

/// Computes `query` from the other queries, where the specification allows that: only the last sub-group may be smaller.
pub(super) fn derive_query(program: &mut Program, query: &str) {
    let (max, size) = (Query::MaxSubGroupSize.at(0), Query::SubGroupSize);
    let items_left = group_items().op(Op::Sub, Query::SubGroupId.at(0).op(Op::Mul, max.clone()));
    program.edit_expressions(|expr| {
        if matches!(expr.kind, Kind::Query(it, _) if it == size && <&str>::from(it) == query) {
            *expr = max.clone().op(Op::Min, items_left.clone());
        }
    });
}

/// Computes in plain code what a device gives whose sub-groups have one work-item each.
pub(super) fn dissolve(program: &mut Program) {
    let typing = program.declarations();
    program.rewrite_statements(|stmt| matches!(stmt, Stmt::Do(Expr { kind: Kind::SubGroup(_), .. })).then(Block::new));
    program.edit_expressions(|expr| {
        let Some(ty) = typing.num_of(expr).filter(|_| expr.kind.involves_sub_group()) else { return };
        *expr = match expr.kind {
            Kind::Query(Query::NumSubGroups, _) => group_items(),
            Kind::Query(Query::SubGroupId, _) => Query::LocalLinearId.at(0),
            Kind::Query(Query::SubGroupLocalId, _) => Expr::uint(0),
            Kind::SubGroup(function) => result_when_alone(function, ty, &mut expr.args),
            _ => Expr::uint(1),
        };
    });
}

fn result_when_alone(function: SubGroup, ty: Num, args: &mut [Expr]) -> Expr {
    use SubGroup::*;
    match (function, function.collective(), function.row().contribution) {
        (_, Some(Collective::Exclusive(fold)), _) => Expr::literal(ty.scalar, fold.identity(ty.scalar)),
        (Elect | AllEqual | Mask(Op::Eq | Op::Ge | Op::Le), ..) => Expr::number(ty, 1),
        (Mask(_) | BallotExclusiveScan | BallotFindLsb | BallotFindMsb, ..) => Expr::number(ty, 0),
        (BlockRead(1), ..) => args[0].take().pointee(),
        (BlockRead(lanes), ..) => {
            Kind::Vector(ty).of(Vec::from_iter((0..lanes).map(|at| args[0].clone().index(Expr::int(at)))))
        }
        (IntelShuffleUp | IntelShuffleDown, ..) => {
            let [own, other] = if function == IntelShuffleUp { [1, 0] } else { [0, 1] };
            let choice = Op::Ternary.of([args[2].take(), args[other].take(), args[own].take()]);
            if ty.is_vector() { choice } else { choice.cast(ty) }
        }
        (.., Contribution::Predicate | Contribution::Ballot) => args[0].take().op(Op::Ne, Expr::int(0)).cast(ty),
        _ => args[0].take(),
    }
}
