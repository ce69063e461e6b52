//! Mutations of the program.

use itertools::Itertools;
use strum::VariantArray;

use crate::case::Case;
use crate::generate::{Dice, operand_types};
use crate::ir::{Block, Expr, Fence, Kind, Math, Num, Op, Program, Scalar, Space, Stmt, walk_block_mut};
use crate::reduce::swap_scalar;

/// Picks a numeric expression for which `is_suitable` holds, and replaces it with the result of `change`.
fn replace(
    case: &mut Case,
    dice: &mut Dice,
    is_suitable: impl Fn(&Expr) -> bool,
    change: impl FnOnce(&Program, &Expr, Num, &mut Dice) -> Option<Expr>,
) -> Option<()> {
    let program = case.ir_mut()?;
    let old = dice.maybe_pick(&program.expressions().into_iter().filter(|expr| is_suitable(expr)).collect_vec())?;
    let (site, new) = (old.site(), change(program, old, program.num_of(old)?, dice)?);
    program.edit_expressions(|expr| {
        if expr.site() == site {
            new.clone_into(expr);
        }
    });
    Some(())
}

fn is_computation(expr: &Expr) -> bool {
    expr.kind.computes() && !expr.is_constant()
}

/// Converts `value` from type `from` to type `to`, which may have a different number of lanes.
fn convert_to(value: Expr, from: Num, to: Num) -> Expr {
    match (from.lanes, to.lanes) {
        (1, 2..) => value.cast(to),
        (2.., _) if from.lanes != to.lanes => value
            .swizzle((0..to.lanes).map(|lane| lane % from.lanes).collect_vec())
            .converted(from.scalar.with_lanes(to.lanes), to.scalar),
        _ => value.converted(from, to.scalar),
    }
}

/// Returns a copy of the donor's `expr` whose non-constant leaves are replaced with the recipient's `values`.
fn grafted(donor: &Program, expr: &Expr, values: &[(Expr, Num)], dice: &mut Dice) -> Option<Expr> {
    if expr.is_constant() {
        return Some(expr.clone());
    }
    if expr.kind.computes() || matches!(expr.kind, Kind::Swizzle(_) | Kind::Vector(_)) {
        let args: Option<Vec<Expr>> = expr.args.iter().map(|arg| grafted(donor, arg, values, dice)).collect();
        return Some(expr.kind.clone().of(args?));
    }
    let (value, ty) = dice.pick(values);
    Some(convert_to(value, ty, donor.num_of(expr)?))
}

pub fn splice(case: &mut Case, donor: &Case, dice: &mut Dice) -> Option<()> {
    let donor = donor.ir()?;
    let graft = dice.maybe_pick(&donor.expressions().into_iter().filter(|expr| is_computation(expr)).collect_vec())?;
    replace(case, dice, is_computation, |program, old, ty, dice| {
        let values =
            old.args.iter().chain([old]).filter_map(|it| Some((it.clone(), program.num_of(it)?))).collect_vec();
        Some(convert_to(grafted(donor, graft, &values, dice)?, donor.num_of(graft)?, ty))
    })
}

pub fn swap_operator(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    replace(
        case,
        dice,
        |expr| matches!(expr.kind, Kind::Op(_) | Kind::Math(_)),
        |program, old, ty, dice| {
            let all = Op::VARIANTS.iter().map(|&op| Kind::Op(op)).chain(Math::all().map(Kind::Math));
            let args: Vec<_> = old.args.iter().map(|arg| program.typed(arg)).try_collect().ok()?;
            let fits = |kind: &Kind| {
                kind.has_result_range() == old.kind.has_result_range()
                    && program.rule(kind, &args).is_ok_and(|it| it.ty == ty.into())
            };
            Some(dice.maybe_pick(&all.filter(fits).collect_vec())?.of(old.args.clone()))
        },
    )
}

/// Wraps an expression in a new operation, as its first operand.
pub fn wrap(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    replace(case, dice, is_computation, |program, old, ty, dice| {
        let (op, types) =
            dice.maybe_pick(&Op::VARIANTS.iter().filter_map(|&op| Some((op, operand_types(op, ty)?))).collect_vec())?;
        let operand = |(at, &wanted): (usize, &Num)| match at == 0 || dice.chance(30) {
            true => convert_to(old.clone(), ty, wanted),
            false => Expr::constant(wanted, &[dice.value(wanted.scalar)]),
        };
        let new = op.of(types.iter().enumerate().map(operand).collect_vec());
        program.num_of(&new).map(|result| convert_to(new, result, ty))
    })
}

pub fn change_literal(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    replace(
        case,
        dice,
        |expr| matches!(expr.kind, Kind::Literal(..)),
        |_, _, ty, dice| Some(Expr::literal(ty.scalar, dice.value(ty.scalar))),
    )
}

pub fn retype(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    let from = dice.maybe_pick(&case.ir()?.variables)?.ty.innermost().as_num()?.scalar;
    let to = dice.pick(if from.is_float() { &[Scalar::Float, Scalar::Double][..] } else { &Scalar::INTEGERS });
    swap_scalar(case, from, to, dice.chance(50));
    Some(())
}

/// Puts a statement into a short loop.
pub fn repeat(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    let program = case.ir_mut()?;
    let site = dice
        .maybe_pick(&program.statements().into_iter().filter(|it| !matches!(it, Stmt::Let { .. })).collect_vec())?
        .site();
    let (var, rounds) =
        (program.declare(dice.pick(&Scalar::INTEGERS), Space::Private), Expr::int(dice.pick(&[2, 3, 4, 9, 33])));
    let (init, step) =
        (Stmt::Let { var, init: Some(Expr::int(0)) }, Stmt::update(Expr::var(var), Op::Add, Expr::int(1)));
    let looped =
        |body: Block| vec![Stmt::for_loop(init.clone(), Expr::var(var).op(Op::Lt, rounds.clone()), step.clone(), body)];
    program.rewrite_statements(|stmt| (stmt.site() == site).then(|| looped(vec![stmt.clone()])));
    Some(())
}

/// Moves a statement past nearby statements, which may be barriers, or inserts a barrier near it.
pub fn move_statement(case: &mut Case, _: &Case, dice: &mut Dice) -> Option<()> {
    let program = case.ir_mut()?;
    let site = dice.maybe_pick(&program.statements())?.site();
    let mut shift = |block: &mut Block| {
        let Some(at) = block.iter().position(|stmt| stmt.site() == site) else { return };
        let stmt = if dice.chance(25) { Stmt::Barrier(Fence::Local) } else { block.remove(at) };
        block.insert((at + dice.index(7)).saturating_sub(3).min(block.len()), stmt);
    };
    for function in &mut program.functions {
        walk_block_mut(&mut function.body, &mut |stmt| stmt.blocks_mut().into_iter().for_each(&mut shift));
        shift(&mut function.body);
    }
    Some(())
}
