//! Rewrites that change no value: they hide an operation from the optimiser, or override its result with the true one.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::operands::Combiner;
use super::traits::{Class, Trait, of_expr, of_statement};
use crate::case::Case;
use crate::ir::{Block, Expr, Kind, Num, Op, Program, Query, Scalar, Space, Stmt, VarId, walk_block_mut};
use crate::reference::{self, Options, Trace};

/// The table of one operation is built only if the operation runs fewer times than this.
const MAX_EXECUTIONS: usize = 2048;
/// The tables of one case have at most this many constants, because each constant costs compile time.
const MAX_CONSTANTS: usize = 600;

struct Hider {
    /// The declarations of the program, for type queries. New variables are declared in this copy.
    typing: Program,
    /// The new variables of the function that is being rewritten.
    declarations: Block,
    /// The variables that receive the result of an instance.
    results: BTreeSet<VarId>,
    /// Whether hidden integers are also combined with a zero that only the launch decides.
    adds_unknown_zero: bool,
}

fn assign(var: VarId, value: Expr) -> Expr {
    Kind::Update(None).of([Expr::var(var), value])
}

impl Hider {
    /// Turns a number `x` into `(t = x, t)` with a new volatile variable `t`. This form is evaluated exactly where `x` was.
    fn hide(&mut self, expr: &mut Expr) -> Option<VarId> {
        let ty = self.typing.num_of(expr)?;
        let var = self.typing.declare(ty, Space::Private);
        self.typing.variables[var].volatile = true;
        self.declarations.push(Stmt::Let { var, init: Some(Expr::number(ty, 0)) });
        let mut read = Expr::var(var);
        // A GPU's assembler may keep a volatile private variable in a register, and see through it.
        if self.adds_unknown_zero && !ty.scalar.is_float() {
            let zero = Query::GlobalSize.at(0).op(Op::Shr, Expr::int(30)).cast(ty.scalar.with_lanes(1));
            read = read.op(Op::Xor, zero);
            read = if ty.is_vector() { read } else { read.cast(ty) };
        }
        *expr = Kind::Comma.of([assign(var, expr.take()), read]);
        Some(var)
    }

    fn hide_instance(&mut self, expr: &mut Expr) {
        expr.args.iter_mut().for_each(|operand| _ = self.hide(operand));
        if !expr.kind.has_effect() {
            let result = self.hide(expr);
            self.results.extend(result);
        }
    }
}

/// Keeps the optimiser from combining each instance of `part` with the code around it.
pub(super) fn hide_instances(program: &mut Program, part: &Trait, types: &[Scalar]) {
    let helpers = program.functions.iter_mut().filter(|it| it.kernel.is_none());
    helpers.filter(|_| part.name == "helper").for_each(|helper| helper.noinline = true);
    if part.class != Class::Construct || part.is_self_contained() {
        route_through_volatile(program, part, types, true);
    }
}

/// Routes the operands and the result of each instance of `part` through volatile variables. Returns the variables that
/// receive the results.
fn route_through_volatile(program: &mut Program, part: &Trait, types: &[Scalar], is_masked: bool) -> BTreeSet<VarId> {
    let (declarations, results) = Default::default();
    let mut hider = Hider { typing: program.clone(), declarations, results, adds_unknown_zero: false };
    let is_part = |it: &Trait| part.matches_instance(it, types);
    for function in &mut program.functions {
        // A helper that asked for the size of the launch would exercise much more of a driver than before.
        hider.adds_unknown_zero = is_masked && function.kernel.is_some();
        walk_block_mut(&mut function.body, &mut |stmt| {
            let is_instance = of_statement(&hider.typing, stmt).iter().any(is_part);
            for root in stmt.exprs_mut() {
                root.walk_mut(&mut |expr| {
                    if of_expr(&hider.typing, expr).iter().any(is_part) {
                        hider.hide_instance(expr);
                    }
                });
            }
            if is_instance && let Stmt::Assign { value, .. } = stmt {
                hider.hide(value);
            }
        });
        function.body.splice(0..0, std::mem::take(&mut hider.declarations));
    }
    program.variables = hider.typing.variables;
    hider.results
}

/// Joins `items` in a balanced tree, which stays within the limit on nesting.
fn balanced(items: Vec<Expr>, kind: &Kind) -> Option<Expr> {
    items.into_iter().tree_reduce(|left, right| kind.clone().of([left, right]))
}

/// A condition for each lane of `operand`, which holds if that lane has its value in `lanes`.
fn lanes_equal(operand: &Expr, ty: Num, lanes: &[u64]) -> Vec<Expr> {
    let equals = |(&bits, at): (&u64, u8)| {
        let lane = if ty.is_vector() { operand.clone().swizzle([at]) } else { operand.clone() };
        let is_equal = lane.clone().op(Op::Eq, Expr::literal(ty.scalar, bits));
        match ty.scalar.is_float().then(|| ty.scalar.to_float(bits)) {
            Some(value) if value.is_nan() => Op::Isnan.of([lane]),
            // The two zeros compare as equal.
            Some(value) if value == 0.0 => {
                let sign = if value.is_sign_negative() { Op::Ne } else { Op::Eq };
                is_equal.op(Op::LogicalAnd, Op::Signbit.of([lane]).op(sign, Expr::int(0)))
            }
            _ => is_equal,
        }
    };
    lanes.iter().zip(0..).map(equals).collect()
}

/// The result that `operation` had for each list of values of its `operands`, unless the operands do not decide the result.
fn table_of(trace: &Trace, operation: &Expr, operands: &[&Expr]) -> Option<BTreeMap<Vec<Vec<u64>>, Vec<u64>>> {
    let history = |expr: &Expr| trace.values.get(&expr.site()).map_or(&[][..], |it| &it.history);
    let (results, mut table) = (history(operation), BTreeMap::new());
    // An operand of `?:` may be evaluated less often than the operation.
    if results.len() >= MAX_EXECUTIONS || operands.iter().any(|it| history(it).len() != results.len()) {
        return None;
    }
    for (at, result) in results.iter().enumerate() {
        let key = operands.iter().map(|it| history(it)[at].clone()).collect_vec();
        if table.entry(key).or_insert(result.clone()) != result {
            return None;
        }
    }
    Some(table)
}

/// Hides each instance of `part`, and then overwrites its result with the one that the reference computed. The instance
/// is still compiled and executed, and keeps its own result for operands that the reference never saw, so a wrong operand
/// still shows. An instance without a table gets a combination of its operands, or else its last result. Returns whether any result was overridden.
pub(super) fn override_instances(case: &mut Case, part: &Trait, types: &[Scalar]) -> bool {
    let Some(program) = case.ir_mut() else { return false };
    let results = route_through_volatile(program, part, types, false);
    let options = Options { trace: true, history_length: MAX_EXECUTIONS, ..Options::default() };
    let (Ok(trace), Some(program)) = (reference::run(case, options), case.ir_mut()) else { return false };
    let (typing, mut constants_left) = (program.declarations(), MAX_CONSTANTS);
    program.edit_expressions(|expr| {
        let (Kind::Comma, [store, Expr { kind: Kind::Var(result), .. }]) = (&expr.kind, &expr.args[..]) else { return };
        let Some(ty) = typing.variables[*result].ty.as_num().filter(|_| results.contains(result)) else { return };
        let (result, operation) = (*result, &store.args[1]);
        let operands = operation.args.iter().filter(|arg| typing.num_of(arg).is_some()).collect_vec();
        let variables = operands.iter().map(|hidden| hidden.args[1].clone()).collect_vec();
        let table = table_of(&trace, operation, &operands).filter(|table| {
            let size = table.iter().map(|(key, result)| key.concat().len() + result.len()).sum();
            constants_left.checked_sub(size).map(|left| constants_left = left).is_some()
        });
        let Some(table) = table else {
            // The last result of a loop's condition is the one that ends the loop.
            let last = trace.values.get(&operation.site()).filter(|_| variables.is_empty());
            let combination = || Combiner { avoided: part }.combine(&typing, &variables, ty);
            expr.args[1] = last.map_or_else(combination, |values| Expr::constant(ty, &values.last));
            return;
        };
        let entry = |(key, lanes): (Vec<Vec<u64>>, Vec<u64>)| {
            let tests = variables.iter().zip(&key).flat_map(|(operand, lanes)| {
                lanes_equal(operand, typing.num_of(operand).expect("the operand is a number"), lanes)
            });
            let correction = assign(result, Expr::constant(ty, &lanes));
            match balanced(tests.collect(), &Kind::Op(Op::And)) {
                Some(is_entry) => is_entry.op(Op::LogicalAnd, Kind::Comma.of([correction, Expr::int(0)])),
                None => correction,
            }
        };
        let steps = table.into_iter().map(entry).chain([Expr::var(result)]).collect();
        expr.args[1] = balanced(steps, &Kind::Comma).expect("the last step reads the result");
    });
    !results.is_empty()
}
