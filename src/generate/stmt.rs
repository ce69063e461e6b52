//! Declarations, assignments, branches and jumps.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState, Exit};
use super::interface::ArgSource;
use super::places::Span;
use crate::ir::{Arm, Block, Expr, Kind, Num, Op, Pointer, Scalar, Split, Stmt, Type, VectorAccess};

const MAX_DEPTH: u32 = 4;

/// A function that adds statements, or adds nothing and returns `None` if the scope lacks what the statements need.
type StatementGenerator<'a> = fn(&mut Builder<'a>, &mut Block) -> Option<()>;

impl<'a> Builder<'a> {
    /// Adds from one to `max_count` statements, or fewer if the budget is running out.
    pub fn statements(&mut self, out: &mut Block, max_count: u32) {
        for _ in 0..self.dice.between(1, max_count.min(self.budget)) {
            self.statement(out);
        }
    }

    pub fn statement(&mut self, out: &mut Block) {
        self.budget = self.budget.saturating_sub(1);
        let may_nest = u32::from(self.frame.depth < MAX_DEPTH && self.budget > 0);
        let loops = may_nest * u32::from(self.frame.max_executions <= 8);
        let convergent = u32::from(self.frame.convergent);
        let in_branch = u32::from(self.frame.depth > 1);
        let table: [(u32, StatementGenerator<'a>); _] = [
            (8, Self::checksum_statement),
            (18, Self::assignment),
            (10, Self::declaration),
            (9 * may_nest, Self::branch),
            (self.weight(Feature::LiveConditions, 9 * may_nest), Self::live_branch),
            (self.weight(Feature::Switch, 6 * may_nest), Self::switch),
            (self.weight(Feature::Loops, 9 * loops), Self::counted_loop),
            (self.weight(Feature::GridStride, 4 * loops), Self::grid_stride),
            (self.weight(Feature::LoopIdioms, 7 * loops), Self::idiom),
            (self.weight(Feature::Goto, 4 * may_nest), Self::labelled),
            (self.weight(Feature::EarlyExits, 2 + 7 * in_branch), Self::jump),
            (self.weight(Feature::Helpers, 8 * may_nest), Self::call),
            (self.weight(Feature::Pointers, 5), Self::pointer),
            (self.weight(Feature::Structs, 3), Self::record_copy),
            (self.weight(Feature::Vload, 5), Self::vector_store),
            (self.weight(Feature::Halves, 6), Self::half_load_and_store),
            (self.weight(Feature::PointerResults, 12 * u32::from(!self.floats.is_empty())), Self::split),
            (14 * convergent * may_nest, Self::exchange),
            (self.weight(Feature::Barriers, 7 * convergent), Self::standalone_barrier),
            (self.weight(Feature::Atomics, 8), Self::atomic),
            (self.weight(Feature::ExplicitAtomics, 20), Self::explicit_atomic),
            (self.weight(Feature::FloatAtomics, 30), Self::float_atomic),
            (self.extension_weight(30), Self::extension_statement),
            (self.weight(Feature::SpecConstants, 25), Self::constant_expression),
            (self.weight(Feature::EndlessLoops, 12 * may_nest), Self::endless_loop),
            (self.weight(Feature::Printf, 20), Self::print),
            (self.weight(Feature::Collectives, 10 * convergent), Self::collective),
            (self.weight(Feature::StoredPointers, 7 * may_nest), Self::pointer_struct),
            (self.weight(Feature::StoredPointers, 9 * may_nest), Self::pointer_statements),
            (self.weight(Feature::StoredPointers, self.weight(Feature::Unions, 9)), Self::pointer_union),
            (self.weight(Feature::CForms, 12), Self::c_form),
            (self.weight(Feature::Tiles, 10 * convergent * loops), Self::tiled_statements),
        ];
        if self.dice.weighted(&table)(self, out).is_none() {
            self.checksum_statement(out);
        }
    }

    pub fn expr_depth(&mut self) -> u32 {
        self.dice.weighted(&[(4, 1), (5, 2), (2, 3), (u32::from(!self.disabled_operators.is_empty()), 4)])
    }

    fn checksum_statement(&mut self, out: &mut Block) -> Option<()> {
        let (ty, depth) = (self.num(), self.expr_depth());
        let value = self.expr(ty, depth);
        self.add_to_checksum(out, value);
        Some(())
    }

    fn assignment(&mut self, out: &mut Block) -> Option<()> {
        let (place, may_overwrite) = self.pick_lvalue()?;
        let (ty, depth) = (self.num_of(&place), self.expr_depth());
        if may_overwrite && self.dice.chance(50) {
            out.push(Stmt::set(place, self.expr(ty, depth)));
            return Some(());
        }
        let wraps = u32::from(!ty.scalar.is_signed() || self.small_values || (!ty.is_vector() && ty.scalar.size() < 4));
        let table = [(6, Op::Xor), (2 + 5 * wraps, Op::Add), (1 + 3 * wraps, Op::Sub), (wraps, Op::Mul), (1, Op::Or)];
        let table = table
            .into_iter()
            .chain([Op::Shr, Op::Shl, Op::And, Op::Div, Op::Rem].map(|op| (u32::from(may_overwrite), op)));
        let op = self.dice.weighted(&table.filter(|(_, op)| op.domain().holds(ty.scalar)).collect_vec());
        let value = if matches!(op, Op::Xor | Op::Add | Op::Sub) {
            self.expr(ty, depth)
        } else {
            self.right_operand(op, ty, 1)
        };
        out.push(Stmt::update(place, op, value));
        Some(())
    }

    pub fn declaration(&mut self, out: &mut Block) -> Option<()> {
        let ty = self.data_type(192, 2);
        let depth = if ty.as_num().is_some() { self.expr_depth() } else { 0 };
        let init = self.initialiser(&ty, &mut |builder, ty| builder.expr(ty, depth));
        let is_number = ty.as_num().is_some();
        let var = self.variable(out, ty, init);
        self.program.variables[var].volatile = is_number && self.sometimes(Feature::Volatile, 30);
        Some(())
    }

    pub fn initialiser(&mut self, ty: &Type, number: &mut impl FnMut(&mut Self, Num) -> Expr) -> Expr {
        let mut members = match ty {
            Type::Num(num) => return number(self, *num),
            Type::Array(element, length) => vec![(**element).clone(); *length as usize],
            Type::Record(id) if self.program.records[*id].union => self.program.records[*id].fields[..1].to_vec(),
            Type::Record(id) => self.program.records[*id].fields.clone(),
            _ => unreachable!("data types contain no pointers"),
        };
        if self.dice.chance(20) {
            members.truncate(self.dice.index(members.len()) + 1);
        }
        let has_gaps = members.len() > 1 && self.sometimes(Feature::CForms, 40);
        let mut member = |ty: &Type| match has_gaps && self.dice.chance(40) {
            true => Kind::Omitted.of([]),
            false => self.initialiser(ty, number),
        };
        Kind::List.of(members.iter().map(&mut member).collect_vec())
    }

    fn record_copy(&mut self, out: &mut Block) -> Option<()> {
        let (source, ty) = self.record_place(None, false)?;
        match self.record_place(Some(&ty), true).filter(|(place, _)| *place != source) {
            Some((place, _)) => out.push(Stmt::set(place, source)),
            None if self.program.scalars(&ty).len() <= 24 => _ = self.variable(out, ty, source),
            None => return None,
        }
        Some(())
    }

    fn pointer(&mut self, out: &mut Block) -> Option<()> {
        let span = self.pick_span(false, |_| true)?;
        let mut span = self.maybe_advanced(span);
        self.uses(Feature::Pointers);
        let declared = |builder: &Self, span: &Span| builder.program.typed(&span.pointer).map(|typed| typed.ty);
        let other = self.pick_span(!span.ty.read_only, |binding| *binding.ty.innermost() == span.ty.to);
        if let Some(other) = other.filter(|other| declared(self, other) == declared(self, &span)) {
            span.pointer = Op::Ternary.of([self.condition(0), span.pointer, other.pointer]);
            span.length = span.length.min(other.length);
        } else if self.program.typed(&Kind::Bytes.of([span.pointer.clone()])).is_ok()
            && self.sometimes(Feature::ByteOffsets, 40)
        {
            let length = span.length * self.program.size_of(&span.ty.to);
            span = Span {
                pointer: Kind::Bytes.of([span.pointer]),
                ty: Pointer { to: Scalar::UChar.into(), ..span.ty },
                length,
            };
        }
        let ty = self.pointer_type(&span);
        let root = self.temporary(out, ty, span.pointer.clone());
        if span.length > 1 && self.dice.chance(25) {
            out.push(Stmt::if_then(self.condition(0), vec![Stmt::update(root.clone(), Op::Add, Expr::int(1))]));
            span.length -= 1;
        }
        let binding = span.binding(root);
        self.use_binding(out, &binding);
        self.frame.bindings.push(binding);
        Some(())
    }

    /// Updates a number in `binding` or adds that number to a checksum, so that the binding is not dead code.
    pub fn use_binding(&mut self, out: &mut Block, binding: &Binding) {
        let place = self.number_in(binding);
        if binding.writable && self.dice.chance(75) {
            let ty = self.num_of(&place);
            out.push(Stmt::update(place, if ty.scalar.is_float() { Op::Add } else { Op::Xor }, self.expr(ty, 1)));
        } else {
            self.add_to_checksum(out, place);
        }
    }

    fn vector_store(&mut self, out: &mut Block) -> Option<()> {
        let lanes = self.num().lanes;
        let (ty, [offset, pointer]) = self.vector_access(lanes, true)?;
        let store = Kind::Store(VectorAccess { lanes: ty.lanes, half: false, rounding: None });
        out.push(Stmt::Do(store.of([self.exact_expr(ty, 2), offset, pointer])));
        Some(())
    }

    /// Calls a built-in that splits a float, such as `frexp`, and stores one part in private or global memory.
    fn split(&mut self, out: &mut Block) -> Option<()> {
        let ty = Some(self.num()).filter(|ty| ty.scalar.is_float() && self.uses(Feature::PointerResults))?;
        let (split, value) = (self.dice.pick(Split::VARIANTS), self.exact_expr(ty, 1));
        let stored = split.stored(ty);
        let place = match self.frame.id.clone().filter(|_| self.can_take_arguments() && self.dice.chance(40)) {
            Some(id) => self.buffer(stored, ArgSource::Output(self.items())).index(id),
            None => self.bind_result(out, stored, Expr::number(stored, 0)),
        };
        self.bind_result(out, ty, Kind::Split(split).of([value, place.address()]));
        Some(())
    }

    /// Returns a branch condition, and whether the condition is uniform across the work-group.
    pub fn branch_condition(&mut self, build: impl FnOnce(&mut Self) -> Expr) -> (Expr, bool) {
        let convergent = self.frame.convergent && self.dice.chance(40);
        (if convergent { self.uniform_expr(build) } else { build(self) }, convergent)
    }

    pub fn arm(&mut self, convergent: bool, max_count: u32, exit: Option<Stmt>) -> Block {
        self.scoped(|builder, block| {
            builder.frame.convergent = convergent;
            if let Some(jump) = exit {
                builder.allow_jumps(vec![jump]);
            }
            builder.statements(block, max_count);
        })
    }

    /// Makes `jumps` legal in the current scope. They shadow identical jumps of enclosing statements.
    pub fn allow_jumps(&mut self, jumps: Vec<Stmt>) {
        let convergent = self.frame.convergent;
        self.frame.exits.retain(|exit| !jumps.contains(&exit.jump));
        self.frame.exits.extend(jumps.into_iter().map(|jump| Exit { jump, convergent, never_taken: false }));
    }

    fn branch(&mut self, out: &mut Block) -> Option<()> {
        if self.frame.convergent && self.sometimes(Feature::Barriers, 25) {
            let condition = self.opaque_predicate(true);
            out.push(Stmt::if_then(condition, self.arm(true, 3, None)));
            return Some(());
        }
        let (condition, convergent) = match self.frame.local_id.clone().filter(|_| self.dice.chance(30)) {
            Some(id) => {
                let active = self.opaque(Scalar::UInt, 1, self.group_items().div_ceil(2).into());
                (id.op(self.dice.pick(&[Op::Lt, Op::Ge]), active), false)
            }
            None => self.branch_condition(|builder| builder.condition(1)),
        };
        let then = self.arm(convergent, 3, None);
        let otherwise = if self.dice.chance(35) { self.arm(convergent, 2, None) } else { Block::new() };
        out.push(Stmt::If { condition, then, otherwise });
        Some(())
    }

    fn switch(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Switch);
        let (ty, value_count) = (self.integer().with_lanes(1), self.dice.pick(&[4, 3, 4, 5, 8]));
        let (mut value, convergent) = self.branch_condition(|builder| {
            let value = builder.divergent_expr(ty, 1);
            builder.bounded(value, value_count)
        });
        let mut scale = 1;
        if self.dice.chance(25) {
            scale = self.dice.pick(&[3, 1000, -7, 1 << 32]);
            let ty = if scale < 1 << 32 { Num::INT } else { Scalar::Long.with_lanes(1) };
            value = value.cast(ty).op(Op::Mul, Expr::number(ty, scale));
        }
        let count = self.dice.between(2, value_count.min(4));
        let (first, default) = (self.dice.below(value_count), self.dice.below(count + 1));
        let mut arms = Vec::new();
        for index in 0..count {
            let label = (index != default).then_some(i64::from((first + index) % value_count) * scale);
            let mut body = if self.dice.chance(10) { Block::new() } else { self.arm(convergent, 2, Some(Stmt::Break)) };
            body.extend((!body.is_empty() && self.dice.chance(65)).then_some(Stmt::Break));
            arms.push(Arm { label, body });
        }
        out.push(Stmt::Switch { value, arms });
        Some(())
    }

    fn labelled(&mut self, out: &mut Block) -> Option<()> {
        self.uses(Feature::Goto);
        self.labels += 1;
        let (label, convergent) = (self.labels, self.frame.convergent && self.dice.chance(40));
        let body = self.scoped(|builder, block| {
            builder.frame.convergent = convergent;
            builder.allow_jumps(vec![Stmt::Goto(label)]);
            builder.statements(block, 2);
            builder.take_exit(block, &Exit { jump: Stmt::Goto(label), convergent, never_taken: false });
            builder.statements(block, 2);
        });
        out.push(Stmt::Labelled { label, body });
        Some(())
    }

    fn jump(&mut self, out: &mut Block) -> Option<()> {
        let exit = self.dice.maybe_pick(&self.frame.exits)?;
        self.uses(Feature::EarlyExits);
        self.take_exit(out, &exit);
        Some(())
    }

    fn take_exit(&mut self, out: &mut Block, exit: &Exit) {
        let ends_kernel = exit.jump == Stmt::Return(None) && self.frame.id.is_some();
        let condition = match exit.convergent {
            _ if exit.never_taken => self.opaque_predicate(false),
            true if self.frame.convergent && !ends_kernel && self.dice.chance(40) => {
                self.uniform_expr(|it| it.condition(0))
            }
            true => self.opaque_predicate(false),
            // A work-item that returns early stores no output, so at most one work-item takes this return.
            false if ends_kernel => {
                let id = self.frame.id.clone().expect("this is a kernel");
                id.op(Op::Eq, self.opaque(Scalar::UInt, 1, self.items().into()))
            }
            false => self.condition(0),
        };
        out.push(Stmt::if_then(condition, vec![exit.jump.clone()]));
        if self.dice.chance(70) {
            self.assignment(out);
        }
    }

    /// Declares a variable for `value`. Later statements can use the variable, and its value always reaches the output.
    pub fn bind_result(&mut self, out: &mut Block, ty: Num, value: Expr) -> Expr {
        let root = self.temporary(out, ty, value);
        self.frame.bindings.push(Binding::mutable(root.clone(), ty, ChecksumState::AlwaysAdded));
        root
    }
}
