//! Rewrites that remove one construct or operation from a program, but keep the code inside and around it running.
//! Deleting that code would also hide any second bug in it.

use super::operands::Combiner;
use super::traits::{Trait, of_expr, of_statement};
use crate::ir::{Arm, Block, Expr, Kind, LoopKind, Num, Op, Program, Scalar, Space, Stmt, Type};

/// Rewrites each instance of `part`. The scalar types in `types` count as interchangeable.
pub(super) fn rewrite_instances(program: &mut Program, part: &Trait, types: &[Scalar]) {
    // Removing a call would remove the helper's whole body, and a cast cannot be written in another way.
    if ["helper", "cast"].contains(&part.name) {
        return;
    }
    let labels = program.statements().into_iter().filter_map(|stmt| match stmt {
        Stmt::Labelled { label, .. } => Some(label + 1),
        _ => None,
    });
    let mut rewriter = Rewriter { next_label: labels.max().unwrap_or(0), typing: program.clone(), part, types };
    program.rewrite_statements(|stmt| rewriter.statement(stmt));
    program.edit_expressions(|expr| rewriter.expression(expr));
    program.variables = rewriter.typing.variables;
}

struct Rewriter<'a> {
    /// A copy of the original program for type queries. New variables are declared in this copy.
    typing: Program,
    next_label: u32,
    part: &'a Trait,
    types: &'a [Scalar],
}

/// Makes each `break` out of the enclosing switch a jump to `label`.
fn redirect_breaks(block: &mut Block, label: u32) {
    for stmt in block {
        match stmt {
            Stmt::Break => *stmt = Stmt::Goto(label),
            Stmt::Loop(_) | Stmt::Switch { .. } => {}
            _ => stmt.blocks_mut().into_iter().for_each(|inner| redirect_breaks(inner, label)),
        }
    }
}

impl Rewriter<'_> {
    fn is_instance(&self, expr: &Expr) -> bool {
        // Another operator would not sequence the assignments in the operands.
        let is_assignment = |node: &Expr| matches!(node.kind, Kind::Update(_) | Kind::Step { .. });
        let sequences = matches!(expr.kind, Kind::Op(Op::Ternary | Op::LogicalAnd | Op::LogicalOr));
        of_expr(&self.typing, expr).is_some_and(|it| self.part.matches_instance(&it, self.types))
            && !(sequences && expr.contains(&is_assignment))
    }

    /// Returns a new variable and the statement that declares it.
    fn declare(&mut self, ty: Type, init: Expr, volatile: bool) -> (Expr, Stmt) {
        let var = self.typing.declare(ty, Space::Private);
        self.typing.variables[var].volatile = volatile;
        (Expr::var(var), Stmt::Let { var, init: Some(init) })
    }

    fn statement(&mut self, stmt: &mut Stmt) -> Option<Block> {
        let (name, combiner) = (self.part.name, Combiner { avoided: self.part });
        match stmt {
            Stmt::Do(effect) if self.is_instance(effect) => Some(Block::new()),
            Stmt::Assign { place, value, .. } if matches!(place.kind, Kind::Swizzle(_)) && self.is_instance(place) => {
                let (whole, from) = (self.typing.num_of(&place.args[0])?, self.typing.num_of(value)?);
                let op = Some(combiner.op(whole.scalar));
                Some(vec![Stmt::Assign {
                    op,
                    value: combiner.as_type(value.take(), from, whole),
                    place: place.args[0].take(),
                }])
            }
            _ if !of_statement(&self.typing, stmt).iter().any(|it| self.part.matches_instance(it, self.types)) => None,
            _ if name == "nested barrier" => {
                stmt.blocks_mut().into_iter().for_each(|block| block.retain(|it| !matches!(it, Stmt::Barrier(_))));
                None
            }
            Stmt::Assign { place, value, .. } if name == "compound literal" => {
                let (copy, declaration) = self.declare(self.typing.typed(place).ok()?.ty, value.take(), false);
                Some(vec![declaration, Stmt::set(place.take(), copy)])
            }
            Stmt::Assign { place, op, value } => {
                let (to, from) = (self.typing.num_of(place)?, self.typing.num_of(value)?);
                (*op, *value) = (Some(combiner.op(to.scalar)), combiner.as_type(value.take(), from, to));
                None
            }
            Stmt::Switch { value, arms } => self.as_branches(value, arms),
            Stmt::Loop(looped) if looped.kind == LoopKind::Goto => {
                looped.kind = LoopKind::Do;
                None
            }
            Stmt::If { .. } | Stmt::Loop(_) => Some(self.with_opaque_condition(stmt.clone())),
            Stmt::Goto(_) | Stmt::Return(None) | Stmt::Barrier(_) | Stmt::Fence(_) => Some(Block::new()),
            _ => None,
        }
    }

    /// Returns the same branch or loop, with its condition and counter hidden from the optimiser by volatile variables.
    fn with_opaque_condition(&mut self, mut stmt: Stmt) -> Block {
        let (one, declaration) = self.declare(Num::INT.into(), Expr::int(1), true);
        let condition = stmt.exprs_mut().next().expect("a branch or loop has a condition");
        *condition = Op::LogicalNot.of([condition.take()]).op(Op::Xor, one);
        let mut block = vec![declaration];
        if let Stmt::Loop(looped) = &mut stmt {
            looped.unroll = None;
            block.append(&mut looped.init);
            if let Some(Stmt::Let { var, .. }) = block.last()
                && self.typing.variables[*var].ty.as_num().is_some()
            {
                self.typing.variables[*var].volatile = true;
            }
        }
        block.push(stmt);
        block
    }

    /// Lowers a switch to equivalent branches. Their conditions are volatile, so that the optimiser cannot rebuild the
    /// switch.
    fn as_branches(&mut self, value: &mut Expr, arms: &mut Vec<Arm>) -> Option<Block> {
        let (from, label) = (self.typing.num_of(value)?, self.next_label);
        let (scalar, default) = (from.scalar.promoted(), arms.iter().position(|arm| arm.label.is_none()));
        self.next_label += 1;
        let (selector, declare_selector) = self.declare(scalar.into(), value.take().converted(from, scalar), true);
        let (entry, declare_entry) =
            self.declare(Num::INT.into(), Expr::int(default.unwrap_or(arms.len()) as i64), true);
        let (mut block, mut body) = (vec![declare_selector, declare_entry], Block::new());
        for (at, mut arm) in arms.drain(..).enumerate() {
            let arm_index = Expr::int(at as i64);
            let is_chosen = arm.label.map(|it| selector.clone().op(Op::Eq, Expr::literal(scalar, it as u64)));
            block.extend(is_chosen.map(|it| Stmt::if_then(it, vec![Stmt::set(entry.clone(), arm_index.clone())])));
            redirect_breaks(&mut arm.body, label);
            // The `<=` makes each arm fall through into the next.
            body.push(Stmt::if_then(entry.clone().op(Op::Le, arm_index), arm.body));
        }
        block.push(Stmt::Labelled { label, body });
        Some(block)
    }

    /// Replaces an operation by a combination of its operands.
    fn expression(&self, expr: &mut Expr) {
        if !self.is_instance(expr) {
            return;
        }
        if self.part.name == "choice of pointers" {
            *expr = expr.args[1].take();
            return;
        }
        if let Some(to) = self.typing.num_of(expr) {
            *expr = Combiner { avoided: self.part }.combine(&self.typing, &expr.args, to);
        }
    }
}
