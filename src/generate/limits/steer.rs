//! Works backwards from a value that an operation should have, to an input that probably gives it that value.

use itertools::Itertools;

use super::graph::{Node, Operation};
use crate::generate::Dice;
use crate::ir::{Conversion, Op, Scalar, TypeRule};
use crate::reference::{apply, convert};

/// A value at a limit of `ty`, or at a limit of a narrower type.
pub fn limit(dice: &mut Dice, ty: Scalar) -> u64 {
    if ty.is_float() {
        let special = dice.pick(&[0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1.0, -1.0]);
        return if dice.chance(60) { ty.float_bits(special) } else { dice.extreme_float(ty) };
    }
    let width = dice.pick(&[ty.bits(), ty.bits(), ty.bits() / 2, 8, 16, 24, 32]).min(ty.bits());
    let sign = 1u64 << (width - 1);
    let edge = dice.pick(&[0, sign, sign.wrapping_neg(), sign << 1]);
    ty.wrap(edge.wrapping_add(dice.pick(&[0, u64::MAX, 0, u64::MAX, 1])))
}

/// Returns an input, and the value to give it so that `node` comes near `target`. `values` are the nodes' present values.
pub fn steer(
    nodes: &[Node],
    values: &[u64],
    mut node: usize,
    mut target: u64,
    dice: &mut Dice,
) -> Option<(usize, u64)> {
    while !matches!(nodes[node].operation, Operation::Input(_)) {
        let Node { operation, args, ty, .. } = &nodes[node];
        let side = dice.maybe_pick(&args.iter().positions(|&arg| nodes[arg].input.is_some()).collect_vec())?;
        let (operand, other) = (nodes[args[side]].ty.scalar, values[args[(side + 1) % args.len()]]);
        target = operand.wrap(match *operation {
            Operation::Op(op, common) if common == operand => operand_for(op, operand, side, target, other, dice),
            Operation::Convert(from, _) if from.is_float() || ty.scalar.is_float() => {
                convert(ty.scalar, Conversion::plain(from.with_lanes(1)), target).unwrap_or_else(|_| limit(dice, from))
            }
            // The bits that a truncation drops are free.
            Operation::Convert(from, _) if from.size() > ty.scalar.size() && dice.chance(50) => {
                target ^ dice.bits() << ty.scalar.bits()
            }
            _ if operand.is_float() != ty.scalar.is_float() && operand.size() != ty.scalar.size() => {
                limit(dice, operand)
            }
            _ => target,
        });
        node = args[side];
    }
    Some((node, target))
}

/// The value that operand `side` of `op` needs for the result `target`, when the next operand is `other`.
fn operand_for(op: Op, ty: Scalar, side: usize, target: u64, other: u64, dice: &mut Dice) -> u64 {
    let is_choice = matches!(op, Op::Min | Op::Max | Op::Clamp | Op::Fmin | Op::Fmax | Op::AbsDiff);
    let wrapping = if ty.is_float() { ty } else { ty.unsigned() };
    let compute = |op: Op, left: u64, right: u64| {
        apply(op, wrapping, [left, right, 0].map(|it| wrapping.wrap(it))).unwrap_or(left)
    };
    match op {
        // A comparison is at its limit where its operands are equal or adjacent.
        _ if op.type_rule() == TypeRule::Compare || (is_choice && dice.chance(60)) => match ty.is_float() {
            true => dice.pick(&[other, other, compute(Op::Negate, other, 0), ty.float_bits(f64::NAN)]),
            false => other.wrapping_add(dice.pick(&[0, 0, 1, u64::MAX])),
        },
        Op::Add | Op::AddSat => compute(Op::Sub, target, other),
        Op::Sub | Op::SubSat if side == 0 => compute(Op::Add, target, other),
        Op::Sub | Op::SubSat => compute(Op::Sub, other, target),
        Op::Negate | Op::Complement | Op::Xor => compute(op, target, other),
        Op::Mul => apply(Op::Div, ty, [target, other, 0]).unwrap_or(target),
        _ if op.type_rule() == TypeRule::ToTruth || (ty.is_float() && dice.chance(30)) => limit(dice, ty),
        _ if ty.is_float() => target,
        Op::Shl | Op::Shr | Op::Rotate if side == 1 => {
            dice.pick(&[0, 1, ty.bits() - 1, ty.bits() / 2, ty.bits()]).into()
        }
        Op::Shl => compute(Op::Shr, target, other),
        Op::Shr => compute(Op::Shl, target, other) | dice.pick(&[0, !compute(Op::Shl, u64::MAX, other)]),
        // A quotient is at its limit just below and at a multiple of the divisor.
        Op::Div | Op::Rem if side == 0 => {
            let remainder = apply(Op::Rem, ty, [target, other, 0]).unwrap_or(0);
            target.wrapping_sub(remainder).wrapping_sub(dice.below(2).into())
        }
        Op::And => target & other | dice.bits() & !other,
        _ => target,
    }
}
