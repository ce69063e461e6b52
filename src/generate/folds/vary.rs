//! Changes that apply to any template: other spellings of the same value, and near misses.

use super::syntax::{Step, Template, Term};
use crate::generate::Dice;
use crate::ir::Op;

/// Groups of operators, and of functions, that a rewrite rule could mistake for each other.
const SIMILAR_OPERATORS: [&[Op]; 8] = [
    &[Op::Lt, Op::Le, Op::Gt],
    &[Op::Gt, Op::Ge],
    &[Op::Eq, Op::Ne],
    &[Op::Add, Op::Sub],
    &[Op::Or, Op::Xor, Op::And, Op::Add],
    &[Op::Shl, Op::Shr],
    &[Op::Negate, Op::Complement],
    &[Op::LogicalAnd, Op::LogicalOr],
];
const SIMILAR_NAMES: [&[&str]; 8] = [
    &["x", "y", "z"],
    &["s", "u"],
    &["min", "max"],
    &["fmin", "fmax"],
    &["char", "uchar"],
    &["short", "ushort"],
    &["int", "uint"],
    &["add_sat", "sub_sat"],
];

/// Visits each term before its operands. A constant term counts as a leaf.
fn visit_term(term: &mut Term, visit: &mut impl FnMut(&mut Term)) {
    let is_leaf = term.is_constant();
    visit(term);
    if let (Term::Operator(_, args) | Term::Call(_, args), false) = (term, is_leaf) {
        args.iter_mut().for_each(|arg| visit_term(arg, visit));
    }
}

/// Visits the terms outside loops and switches. A change inside those could make a loop endless, or two labels equal.
fn visit_steps(steps: &mut [Step], visit: &mut impl FnMut(&mut Term)) {
    for step in steps {
        match step {
            Step::Assign(_, value) => visit_term(value, visit),
            Step::If { condition, then, otherwise } => {
                visit_term(condition, visit);
                [then, otherwise].into_iter().for_each(|arm| visit_steps(arm, visit));
            }
            Step::Loop { .. } | Step::Switch(..) | Step::Break | Step::Continue => {}
        }
    }
}

fn similar<T: Copy + PartialEq>(groups: &[&[T]], own: T, dice: &mut Dice) -> Option<T> {
    let group = groups.iter().find(|group| group.contains(&own))?;
    dice.maybe_pick(&group.iter().copied().filter(|other| *other != own).collect::<Vec<T>>())
}

impl Template {
    fn visit(&mut self, visit: &mut impl FnMut(&mut Term)) {
        visit_steps(&mut self.steps, visit);
        self.result.iter_mut().for_each(|result| visit_term(result, visit));
    }

    /// Swaps the operands of some commutative operators and comparisons.
    pub fn commute(&mut self, dice: &mut Dice) {
        self.visit(&mut |term| {
            let Term::Operator(op, args) = term else { return };
            let mirrored = match *op {
                Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne => *op,
                Op::Lt => Op::Gt,
                Op::Gt => Op::Lt,
                Op::Le => Op::Ge,
                Op::Ge => Op::Le,
                _ => return,
            };
            if dice.chance(20) {
                *op = mirrored;
                args.swap(0, 1);
            }
        });
    }

    /// Changes one constant, operator, cast or operand to a similar one.
    pub fn perturb(&mut self, dice: &mut Dice) {
        // The steps before a loop set its bounds.
        if self.steps.iter().any(|step| matches!(step, Step::Loop { .. })) {
            return;
        }
        let mut count = 0;
        self.visit(&mut |_| count += 1);
        let mut others = dice.below(count);
        self.visit(&mut |term| {
            others = others.wrapping_sub(1);
            match term {
                _ if others != u32::MAX => {}
                _ if term.is_constant() => *term = Term::Call("near".into(), vec![term.clone()]),
                Term::Operator(op, _) => *op = similar(&SIMILAR_OPERATORS, *op, dice).unwrap_or(*op),
                Term::Name(name) | Term::Call(name, _) => {
                    *name = similar(&SIMILAR_NAMES, name, dice).unwrap_or(name).to_owned()
                }
                Term::Number(_) | Term::Element(..) => {}
            }
        });
    }
}
