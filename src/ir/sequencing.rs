//! Checks that assignments inside expressions have the same result in every evaluation order that C allows.

use std::collections::BTreeSet;

use super::typing::require;
use super::{Expr, Invalid, Kind, Op, Program, Space, VarId};

#[derive(Default)]
struct Uses {
    referenced: BTreeSet<VarId>,
    modified: BTreeSet<VarId>,
}

fn is_assignment(expr: &Expr) -> bool {
    matches!(expr.kind, Kind::Update(_) | Kind::Step { .. })
}

pub(super) fn check_sequencing(program: &Program) -> Result<(), Invalid> {
    let mut modified = BTreeSet::new();
    for stmt in program.statements().into_iter().filter(|stmt| stmt.exprs().any(|root| root.contains(&is_assignment))) {
        modified.extend(uses_of_all(program, stmt.exprs(), false)?.modified);
    }
    // The check above tracks variables by name, which is sound only if no modified variable has its address taken.
    let takes_modified_address = |expr: &Expr| {
        expr.kind == Kind::AddressOf && matches!(expr.args[0].kind, Kind::Var(var) if modified.contains(&var))
    };
    let is_safe = modified.is_empty() || !program.expressions().into_iter().any(takes_modified_address);
    require(is_safe, "an expression assigns to a variable whose address is taken")
}

fn uses_of_all<'a>(
    program: &Program,
    operands: impl Iterator<Item = &'a Expr>,
    is_sequenced: bool,
) -> Result<Uses, Invalid> {
    let mut all = Uses::default();
    for operand in operands {
        let Uses { referenced, modified } = uses(program, operand)?;
        let is_independent = modified.is_disjoint(&all.referenced) && referenced.is_disjoint(&all.modified);
        require(is_sequenced || is_independent, "a variable is modified and used in unsequenced operands")?;
        all.referenced.extend(referenced);
        all.modified.extend(modified);
    }
    Ok(all)
}

fn uses(program: &Program, expr: &Expr) -> Result<Uses, Invalid> {
    let is_sequenced = match expr.kind {
        Kind::Var(var) => return Ok(Uses { referenced: [var].into(), modified: BTreeSet::new() }),
        Kind::Comma => true,
        Kind::Op(Op::Ternary | Op::LogicalAnd | Op::LogicalOr) => {
            program.num_of(&expr.args[0]).is_some_and(|first| !first.is_vector())
        }
        _ => false,
    };
    let mut uses = uses_of_all(program, expr.args.iter(), is_sequenced)?;
    if is_assignment(expr) {
        let Kind::Var(var) = expr.args[0].kind else {
            return Err(Invalid("an expression assigns to something other than a variable"));
        };
        let variable = &program.variables[var];
        require(
            variable.space == Space::Private && variable.spelling.is_none(),
            "an expression assigns to a variable that is not private or has an alternative C type",
        )?;
        uses.modified.insert(var);
    }
    Ok(uses)
}
