//! Conditions whose outcome only the run-time data decide, and dead code under those that never hold.
//!
//! While a kernel is built, such a condition is the placeholder `(probe, outcome)`. Once the reference has run the case,
//! the placeholder becomes a test of `probe` that has the same outcome for every value that the reference saw.

use super::builder::Builder;
use super::dice::Dice;
use super::{Feature, repair};
use crate::case::Case;
use crate::ir::{Block, Expr, Kind, Op, Scalar, Stmt};
use crate::reference::{self, Fault, IntegerSummary, Options};

#[derive(Clone, Copy)]
enum Test {
    AtLeast,
    AtMost,
    InRange,
    KnownBits,
    Avoids,
}

impl Builder<'_> {
    /// Returns a condition on the integer scalar `value`, which will always be `outcome`.
    pub fn live_condition(&mut self, out: &mut Block, value: Expr, outcome: bool) -> Expr {
        let probe = self.temporary(out, self.num_of(&value), value);
        self.probes.push(probe.clone());
        Kind::Comma.of([probe, Expr::int(outcome)])
    }

    /// Adds a branch of which every work-item takes the same arm. The other arm holds code that never runs.
    pub fn live_branch(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::LiveConditions);
        let (ty, depth, outcome) = (self.integer().with_lanes(1), self.dice.below(2), self.dice.chance(50));
        // A read in the condition or in dead code does not bring a variable to the output.
        let bindings = self.frame.bindings.clone();
        let value = self.exact_expr(ty, depth);
        let condition = self.live_condition(out, value, outcome);
        let dead = if outcome && self.dice.chance(50) { Block::new() } else { self.arm(false, 2, None) };
        self.frame.bindings = bindings;
        let live =
            if !outcome && self.dice.chance(50) { Block::new() } else { self.arm(self.frame.convergent, 3, None) };
        let (then, otherwise) = if outcome { (live, dead) } else { (dead, live) };
        out.push(Stmt::If { condition, then, otherwise });
        Some(())
    }

    /// Replaces the placeholders in the well-defined `case`, and has the reference check the case again.
    pub fn settle_live_conditions(&mut self, case: &mut Case) -> Result<(), Fault> {
        if self.probes.is_empty() {
            return Ok(());
        }
        let trace = reference::run(case, Options { trace: true, ..Options::default() }).map_err(|it| it[0].fault)?;
        let program = case.ir_mut().expect("a generated case has IR");
        let types = program.declarations();
        program.edit_expressions(|expr| {
            let (Kind::Comma, [probe, Expr { kind: Kind::Literal(_, outcome), .. }]) = (&expr.kind, &expr.args[..])
            else {
                return;
            };
            let Some(ty) = types.num_of(probe).filter(|_| self.probes.contains(probe)) else { return };
            let test = match trace.values.get(&probe.site()) {
                Some(seen) => true_test(&mut self.dice, probe.clone(), ty.scalar, seen.summary),
                None => probe.clone().op(Op::Gt, self.constant(ty)),
            };
            *expr = if *outcome == 1 { test } else { inverted(test) };
        });
        repair(case).map(drop)
    }
}

/// Returns a comparison that holds for all the values that `seen` describes, and only just.
fn true_test(dice: &mut Dice, probe: Expr, ty: Scalar, seen: IntegerSummary) -> Expr {
    let view = Scalar::integer(ty.size(), ty.is_signed() != dice.chance(20));
    // An unsigned value that is narrower than 64 bits is not sign-extended, so its signed range is unknown.
    let view = if view.is_signed() && !ty.is_signed() { ty } else { view };
    let [low, high] =
        if view.is_signed() { seen.signed.map(|it| it as u64) } else { seen.unsigned }.map(|it| view.wrap(it));
    let (viewed, unsigned) = (probe.clone().converted(ty.with_lanes(1), view), ty.unsigned());
    let known = ty.wrap(seen.always_set | !seen.ever_set);
    let table = [
        (2 * u32::from(view.to_integer(low) > view.lowest()), Test::AtLeast),
        (2 * u32::from(view.to_integer(high) < view.highest()), Test::AtMost),
        (1, Test::InRange),
        (3 * u32::from(known != 0), Test::KnownBits),
        (u32::from(view.to_integer(high) < view.highest()), Test::Avoids),
    ];
    match dice.weighted(&table) {
        Test::AtLeast => viewed.op(Op::Ge, Expr::literal(view, low)),
        Test::AtMost => viewed.op(Op::Le, Expr::literal(view, high)),
        Test::Avoids => viewed.op(Op::Ne, Expr::literal(view, high.wrapping_add(1))),
        Test::InRange => {
            let distance = probe.cast(unsigned.with_lanes(1)).op(Op::Sub, Expr::literal(unsigned, low));
            distance.cast(unsigned.with_lanes(1)).op(Op::Le, Expr::literal(unsigned, high.wrapping_sub(low)))
        }
        Test::KnownBits => {
            let mask = if dice.chance(50) { known } else { known & known.wrapping_neg() };
            probe.op(Op::And, Expr::literal(ty, mask)).op(Op::Eq, Expr::literal(ty, seen.always_set & mask))
        }
    }
}

fn inverted(test: Expr) -> Expr {
    let pairs = [(Op::Ge, Op::Lt), (Op::Le, Op::Gt), (Op::Gt, Op::Le), (Op::Eq, Op::Ne), (Op::Ne, Op::Eq)];
    let (_, inverse) = pairs.into_iter().find(|(op, _)| test.kind == Kind::Op(*op)).expect("the test is one of these");
    inverse.of(test.args)
}
