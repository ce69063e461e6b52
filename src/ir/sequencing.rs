//! Whether the assignments inside a statement's expressions come to the same in any order that C allows.

use std::collections::BTreeSet;

use super::typing::require;
use super::{Expr, Invalid, Kind, Op, Program, Space, VarId};

#[derive(Default)]
struct Uses {
    named: BTreeSet<VarId>,
    changed: BTreeSet<VarId>,
}

fn assigns(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Update(_) | Kind::Step { .. })
}

pub(super) fn check_sequencing(program: &Program) -> Result<(), Invalid> {
    let mut changed = BTreeSet::new();
    for stmt in program.statements().into_iter().filter(|stmt| stmt.exprs().any(|root| root.contains(&assigns))) {
        changed.extend(uses_of_all(program, stmt.exprs(), false)?.changed);
    }
    // What nothing points to can only be reached by its name.
    let is_pointed_to = |expr: &Expr| {
        expr.kind == Kind::AddressOf && matches!(expr.args[0].kind, Kind::Var(var) if changed.contains(&var))
    };
    let is_safe = changed.is_empty() || !program.expressions().into_iter().any(is_pointed_to);
    require(is_safe, "an expression assigns to a variable whose address is taken")
}

fn uses_of_all<'a>(program: &Program, parts: impl Iterator<Item = &'a Expr>, in_order: bool) -> Result<Uses, Invalid> {
    let mut all = Uses::default();
    for part in parts {
        let Uses { named, changed } = uses(program, part)?;
        let is_apart = changed.is_disjoint(&all.named) && named.is_disjoint(&all.changed);
        require(in_order || is_apart, "the order of evaluation matters")?;
        all.named.extend(named);
        all.changed.extend(changed);
    }
    Ok(all)
}

fn uses(program: &Program, expr: &Expr) -> Result<Uses, Invalid> {
    let in_order = match expr.kind {
        Kind::Var(var) => return Ok(Uses { named: [var].into(), changed: BTreeSet::new() }),
        Kind::Comma => true,
        Kind::Op(Op::Ternary | Op::LogicalAnd | Op::LogicalOr) => {
            program.num_of(&expr.args[0]).is_some_and(|first| !first.is_vector())
        }
        _ => false,
    };
    let mut uses = uses_of_all(program, expr.args.iter(), in_order)?;
    if assigns(expr) {
        let Kind::Var(var) = expr.args[0].kind else { return Err(Invalid("an expression assigns only to variables")) };
        let variable = &program.variables[var];
        require(variable.space == Space::Private && variable.spelling.is_none(), "an expression assigns to this")?;
        uses.changed.insert(var);
    }
    Ok(uses)
}
