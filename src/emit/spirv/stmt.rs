//! Statements.

use itertools::Itertools;
use rspirv::dr::Operand;
use spirv::{Capability, LoopControl, Op, SelectionControl, Word};

use super::constants::literal_operand;
use super::functions::assigned_variables;
use super::{Printer, ids, ids_and_literals};
use crate::ir::{Arm, Expr, Kind, Loop, LoopKind, Space, SpirvForm, Stmt, VarId};

const EXPECT_ASSUME: Option<&str> = Some("SPV_KHR_expect_assume");

impl Printer<'_> {
    /// Prints the statements that can be reached.
    pub(super) fn block(&mut self, block: &[Stmt]) {
        for stmt in block {
            if self.body().is_reachable() {
                self.statement(stmt);
            }
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Let { var, init } => self.declaration(*var, init.as_ref()),
            Stmt::Assign { place, op: None, value } => self.assign(place, value),
            Stmt::Assign { place, op: Some(op), value } => {
                let value = self.value(value);
                self.update(place, *op, value);
            }
            Stmt::Do(effect) => _ = self.value(effect),
            Stmt::If { condition, then, otherwise } => self.branch(condition, then, otherwise),
            Stmt::Switch { value, arms } => self.switch(value, arms),
            Stmt::Loop(looped) => self.print_loop(stmt, looped),
            Stmt::Break | Stmt::Continue => {
                let targets = if *stmt == Stmt::Break { &self.body().breaks } else { &self.body().continues };
                let target = *targets.last().expect("the program is valid");
                self.jump(target);
            }
            Stmt::Return(None) => self.return_with(None),
            Stmt::Return(Some(value)) => {
                let ty = self.body().result.clone();
                let value = self.value_as(value, &ty);
                self.return_with(Some(value.id));
            }
            Stmt::Barrier(fence) => self.barrier(spirv::Scope::Workgroup, *fence),
            Stmt::Fence(fence) => self.memory_fence(*fence),
            Stmt::Labelled { label, body } => {
                let end = self.fresh_id();
                self.body().labels.insert(*label, end);
                self.block(body);
                self.enter(end);
            }
            Stmt::Goto(label) => {
                let target = self.body().labels[label];
                self.jump(target);
            }
        }
    }

    fn declaration(&mut self, id: VarId, init: Option<&Expr>) {
        let var = &self.program.variables[id];
        let is_register = self.body().in_registers.contains(&id);
        // An initialiser takes effect once in each call, so it cannot stand for a declaration in a loop.
        let runs_once = !is_register && var.spelling.is_none() && self.body().is_in_first_block();
        match init {
            Some(init) if runs_once && init.is_constant() && self.uses(SpirvForm::VariableInitialisers) => {
                let value = self.static_value(init, &var.ty);
                self.declare_variable(id, Some(value.id), false);
            }
            Some(init) => {
                if !is_register {
                    let is_set_by_member = self.is_set_by_member(init, &var.ty);
                    self.declare_variable(id, None, is_set_by_member);
                }
                self.assign(&Expr::var(id), init);
            }
            None if is_register => {
                let register = (self.undefined(&var.ty), self.type_id(&var.ty));
                self.body().registers.insert(id, register);
            }
            None => _ = self.declare_variable(id, None, var.space == Space::Private),
        }
    }

    /// Ends the block with a two-way branch. Returns the Boolean that decides it, if there is one.
    fn branch_on(&mut self, condition: &Expr, [taken, other]: [Word; 2]) -> Option<Word> {
        if !matches!(condition.kind, Kind::Literal(..)) && self.uses(SpirvForm::SwitchForBranch) {
            let selector = self.value(condition);
            let zero = [literal_operand(selector.num().scalar, 0), Operand::IdRef(other)];
            self.terminate(Op::Switch, [&ids([selector.id, taken])[..], &zero].concat(), &[taken, other]);
            return None;
        }
        let truth = self.truth(condition);
        let (ty, expected) = (self.bool_type(1), condition.height().is_multiple_of(2));
        let hinted = self.with_expectation(truth, ty, |printer| printer.boolean(expected));
        let weights = self.uses(SpirvForm::BranchWeights).then_some(if expected { [1000, 1] } else { [0, 1] });
        let operands = ids_and_literals([hinted, taken, other], weights.into_iter().flatten());
        self.terminate(Op::BranchConditional, operands, &[taken, other]);
        Some(truth)
    }

    fn with_expectation(&mut self, value: Word, ty: Word, expected: impl FnOnce(&mut Self) -> Word) -> Word {
        if !self.uses(SpirvForm::Expect) {
            return value;
        }
        self.require(Capability::ExpectAssumeKHR, EXPECT_ASSUME);
        let expected = expected(self);
        self.emit(Op::ExpectKHR, ty, ids([value, expected]))
    }

    /// Tells the compiler that `truth` has the value `holds` here.
    fn assume(&mut self, truth: Option<Word>, holds: bool) {
        if let Some(truth) = truth.filter(|_| self.uses(SpirvForm::Assume)) {
            self.require(Capability::ExpectAssumeKHR, EXPECT_ASSUME);
            let fact = if holds { truth } else { self.not(truth, 1) };
            self.emit_effect(Op::AssumeTrueKHR, ids([fact]));
        }
    }

    fn declare_selection(&mut self, header: Word, end: Word) {
        if self.body().is_structured && self.uses(SpirvForm::Merges) {
            self.body().add_merge(header, Op::SelectionMerge, &[end], SelectionControl::NONE.into());
        }
    }

    fn branch(&mut self, condition: &Expr, then: &[Stmt], otherwise: &[Stmt]) {
        let [first, second, end] = [(); 3].map(|()| self.fresh_id());
        let truth = self.branch_on(condition, [first, if otherwise.is_empty() { end } else { second }]);
        let header = self.body().label();
        for (label, block) in [(first, then), (second, otherwise)] {
            if self.enter(label) {
                self.assume(truth, label == first);
                self.block(block);
                self.jump(end);
            }
        }
        self.enter(end);
        self.declare_selection(header, end);
    }

    fn switch(&mut self, value: &Expr, arms: &[Arm]) {
        let selector = self.value(value);
        let own = selector.num().scalar;
        let scalar = if own != own.promoted() && self.uses(SpirvForm::NarrowSwitch) { own } else { own.promoted() };
        let (selector, ty) = (self.convert_plainly(selector, scalar), self.num_type(scalar.with_lanes(1)));
        let first_label = arms[0].label.unwrap_or(0) as u64;
        let selector = self.with_expectation(selector.id, ty, |it| it.constant(selector.num(), &[first_label]).id);

        let (labels, end) = (arms.iter().map(|_| self.fresh_id()).collect_vec(), self.fresh_id());
        let default = arms.iter().position(|arm| arm.label.is_none()).map_or(end, |at| labels[at]);
        let (mut operands, mut targets) = (ids([selector, default]), vec![default]);
        for (arm, &label) in arms.iter().zip(&labels) {
            if let Some(case) = arm.label.filter(|&case| (scalar.lowest()..=scalar.highest()).contains(&case.into())) {
                operands.extend([literal_operand(scalar, case as u64), Operand::IdRef(label)]);
                targets.push(label);
            }
        }
        self.terminate(Op::Switch, operands, &targets);
        self.body().breaks.push(end);
        for (arm, label) in arms.iter().zip(labels) {
            self.enter(label);
            self.block(&arm.body);
        }
        self.body().breaks.pop();
        self.enter(end);
    }

    fn print_loop(&mut self, stmt: &Stmt, Loop { kind, init, step, condition, body, unroll }: &Loop) {
        self.block(init);
        let header = self.open_loop(&assigned_variables(std::slice::from_ref(stmt)));
        let [after_header, first, next, end] = [(); 4].map(|()| self.fresh_id());
        let has_merge = self.body().is_structured && (unroll.is_some() || self.uses(SpirvForm::Merges));
        if has_merge {
            self.enter(after_header);
        }
        if *kind == LoopKind::For {
            let truth = self.branch_on(condition, [first, end]);
            self.enter(first);
            self.assume(truth, true);
        }
        self.body().breaks.push(end);
        self.body().continues.push(next);
        self.block(body);
        self.body().breaks.pop();
        self.body().continues.pop();
        match self.enter(next) {
            true if *kind == LoopKind::For => {
                self.block(step);
                self.jump(header.label);
            }
            true => _ = self.branch_on(condition, [header.label, end]),
            false => {}
        }
        self.enter(end);
        let control = match unroll {
            None => LoopControl::NONE,
            Some(1) => LoopControl::DONT_UNROLL,
            Some(_) => LoopControl::UNROLL,
        };
        if has_merge {
            self.body().add_merge(header.label, Op::LoopMerge, &[end, next], control.into());
        }
        self.body().close_loop(header);
    }
}
