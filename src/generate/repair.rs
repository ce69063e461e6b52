//! Makes a case well defined by changing only the operations, statements and steps that the reference rejects.

use std::collections::HashMap;

use itertools::Itertools;

use crate::case::Case;
use crate::ir::{Block, Conversion, Expr, Kind, NodeId, Num, Op, Program, Stmt, operand_type};
use crate::reference::{self, Fault, LocatedFault, Options};

const MAX_ROUNDS: usize = 40;

/// Repairs `case` and stores its expected output. Returns the number of repairs, or the fault that remains.
pub fn repair(case: &mut Case) -> Result<usize, Fault> {
    let mut repairs = 0;
    for _ in 0..MAX_ROUNDS {
        let Err(refusals) = reference::run(case, Options::default()) else { return Ok(repairs) };
        // The fault that ended the run may be only a consequence of earlier arithmetic faults, so those are repaired
        // first.
        let (fatal, arithmetic): (Vec<LocatedFault>, Vec<LocatedFault>) =
            refusals.iter().partition(|it| it.step.is_some() || !it.fault.is_arithmetic());
        let has_transfers = case.launches().count() < case.steps.len();
        let program = case.ir_mut().ok_or(refusals[0].fault)?;
        if !arithmetic.is_empty() {
            repairs += repair_arithmetic(program, &arithmetic);
            continue;
        }
        let LocatedFault { fault, step, statement, .. } = fatal[0];
        let restricts = program.variables.iter().any(|var| var.restrict);
        match step {
            _ if fault == Fault::Aliased && restricts => {
                program.variables.iter_mut().for_each(|var| var.restrict = false)
            }
            Some(step) if has_transfers || statement == NodeId::default() => _ = case.steps.remove(step),
            Some(_) if fault != Fault::LimitExceeded => drop_statement(program, statement),
            _ => return Err(fault),
        }
        repairs += usize::from(!has_transfers);
        if case.steps.is_empty() {
            return Err(fault);
        }
    }
    Err(Fault::LimitExceeded)
}

fn drop_statement(program: &mut Program, site: NodeId) {
    let types = program.declarations();
    program.rewrite_statements(|stmt| (stmt.site() == site).then(|| replacement_for(&types, stmt)));
}

/// Returns the statements that replace a faulting `stmt`. Declarations and returns are kept, with a zero value.
fn replacement_for(types: &Program, stmt: &Stmt) -> Block {
    match stmt {
        Stmt::Let { var, init } => {
            vec![Stmt::Let { var: *var, init: types.zero(&types.variables[*var].ty).or(init.clone()) }]
        }
        Stmt::Return(Some(value)) => vec![Stmt::Return(types.num_of(value).map(|ty| Expr::number(ty, 0)))],
        _ => Block::new(),
    }
}

fn repair_arithmetic(program: &mut Program, refusals: &[LocatedFault]) -> usize {
    let site =
        |refusal: &LocatedFault| if refusal.expr == NodeId::default() { refusal.statement } else { refusal.expr };
    let faults: HashMap<NodeId, Fault> = refusals.iter().rev().map(|refusal| (site(refusal), refusal.fault)).collect();
    let types = program.declarations();
    let mut unrepaired = Vec::new();
    program.edit_statements(|stmt| {
        let statement = stmt.site();
        for root in stmt.exprs_mut() {
            root.walk_mut(&mut |expr| match faults.get(&expr.site()) {
                Some(_) if expr.kind.has_effect() => unrepaired.push(statement),
                Some(&fault) => *expr = repair_expr(&types, expr.take(), fault),
                None => {}
            });
        }
        match (faults.get(&statement), stmt) {
            (Some(Fault::Overflow), Stmt::Assign { op: Some(op), .. }) => *op = Op::Xor,
            (Some(Fault::DivisionByZero), Stmt::Assign { value, .. }) => *value = made_odd(&types, value.take()),
            (Some(_), _) => unrepaired.push(statement),
            (None, _) => {}
        }
    });
    program.rewrite_statements(|stmt| unrepaired.contains(&stmt.site()).then(|| replacement_for(&types, stmt)));
    faults.len()
}

fn type_of(types: &Program, expr: &Expr) -> Num {
    types.num_of(expr).expect("only numbers have arithmetic faults")
}

fn made_odd(types: &Program, divisor: Expr) -> Expr {
    let ty = type_of(types, &divisor);
    let odd = divisor.op(Op::Or, Expr::number(ty.scalar.with_lanes(1), 1));
    // The result is converted back, because a scalar operand of a vector operation must not be promoted.
    let promoted = type_of(types, &odd);
    odd.converted(promoted, ty.scalar)
}

/// Returns an expression of the same type that avoids `fault`, and keeps as much of `expr` as possible.
fn repair_expr(types: &Program, mut expr: Expr, fault: Fault) -> Expr {
    let result = type_of(types, &expr);
    let operands = expr.args.iter().filter_map(|arg| types.num_of(arg)).collect_vec();
    let is_float = |arg: usize| operands.get(arg).is_some_and(|ty| ty.scalar.is_float());
    // `fmax` returns its other operand for a NaN, so wrapping an operand in `fmax` removes NaNs.
    let may_be_nan = |expr: &Expr, arg: usize| is_float(arg) && expr.args[arg].kind != Kind::Op(Op::Fmax);
    let remove_nan = |mut expr: Expr, arg: usize| {
        expr.args[arg] = expr.args[arg].take().op(Op::Fmax, Expr::number(operands[arg], -1_000_000));
        expr
    };
    match (expr.kind.clone(), fault) {
        (Kind::Op(op), Fault::Overflow) => {
            let ty = operand_type(op, &operands);
            let retype = |value: Expr, from: Num, to: Num| match from.is_vector() {
                true => value.reinterpret(to),
                false => value.converted(from, to.scalar),
            };
            let unsigned = ty.of(ty.scalar.unsigned());
            let cast_count = if op.is_builtin() || ty.is_vector() { op.arity() } else { 1 };
            for (arg, &from) in expr.args.iter_mut().zip(&operands).take(cast_count) {
                *arg = retype(arg.take(), from, unsigned);
            }
            retype(expr, unsigned, ty)
        }
        (_, Fault::DivisionByZero) => {
            expr.args[1] = made_odd(types, expr.args[1].take());
            expr
        }
        (Kind::Op(Op::Mul24 | Op::Mad24), _) => {
            let shift = Expr::number(result.scalar.with_lanes(1), 8);
            expr.args[..2].iter_mut().for_each(|arg| *arg = arg.take().op(Op::Shr, shift.clone()));
            expr
        }
        (Kind::Convert(conversion), Fault::Domain) if !conversion.saturate => {
            Kind::Convert(Conversion { saturate: true, ..conversion }).of(expr.args)
        }
        (Kind::Convert(_), Fault::Domain) | (Kind::Reinterpret(_) | Kind::Op(Op::Signbit), _)
            if may_be_nan(&expr, 0) =>
        {
            remove_nan(expr, 0)
        }
        (Kind::Op(Op::Copysign), _) if may_be_nan(&expr, 1) => remove_nan(expr, 1),
        _ => {
            let operand = expr.args.into_iter().find(|arg| types.num_of(arg) == Some(result));
            operand.unwrap_or_else(|| Expr::number(result, 1))
        }
    }
}
