//! Rewrites of sub-group functions. The device chooses their results, so the reference has no table of those, and other
//! values would make a case depend on that choice.

use crate::ir::{Block, Collective, Expr, Fold, Kind, Op, Program, Query, Stmt, SubGroup};

fn group_items() -> Expr {
    Query::LocalSize.at(0).op(Op::Mul, Query::LocalSize.at(1)).op(Op::Mul, Query::LocalSize.at(2))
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
            Kind::SubGroup(SubGroup::Elect | SubGroup::AllEqual) => Expr::int(1),
            Kind::SubGroup(function) => match function.collective() {
                Some(Collective::Exclusive(Fold::Add)) => Expr::number(ty, 0),
                Some(Collective::Exclusive(Fold::Min)) => Expr::literal(ty.scalar, ty.scalar.highest() as u64),
                Some(Collective::Exclusive(Fold::Max)) => Expr::literal(ty.scalar, ty.scalar.lowest() as u64),
                _ if function.is_vote() || matches!(function, SubGroup::Ballot | SubGroup::BallotBitCount) => {
                    expr.args[0].take().op(Op::Ne, Expr::int(0)).cast(ty)
                }
                _ => expr.args[0].take(),
            },
            _ => Expr::uint(1),
        };
    });
}
