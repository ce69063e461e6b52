//! Pointers as data: reassigned, incremented, compared, shared through local memory, and linked into lists.

use itertools::Itertools;
use strum::VariantArray;

use super::Feature;
use super::builder::{Binding, Builder, ChecksumState};
use super::interface::ArgSource;
use super::places::Span;
use crate::ir::{Block, Expr, Fence, Kind, Loop, LoopKind, Op, Pointer, Recast, Record, Scalar, Space, Stmt, Type};

fn compared(first: &Expr, op: Op, second: &Expr) -> Expr {
    Kind::ComparePointers(op).of([first.clone(), second.clone()])
}

#[derive(Clone, Copy)]
enum PointerUse {
    Reassigned,
    PointerLoop,
    List,
    Shared,
}

impl Builder<'_> {
    pub fn pointer_statements(&mut self, out: &mut Block) -> Option<()> {
        let loops = u32::from(self.frame.max_executions <= 8 && self.permits(Feature::Loops));
        let may_share = self.frame.convergent && self.permits(Feature::LocalMemory) && self.permits(Feature::Barriers);
        match self.dice.weighted(&[
            (4, PointerUse::Reassigned),
            (2 * loops, PointerUse::PointerLoop),
            (2 * loops, PointerUse::List),
            (3 * u32::from(may_share), PointerUse::Shared),
        ]) {
            PointerUse::Reassigned => self.reassigned_pointer(out),
            PointerUse::PointerLoop => self.pointer_loop(out),
            PointerUse::List => self.linked_list(out),
            PointerUse::Shared => self.shared_pointers(out),
        }?;
        self.uses(Feature::StoredPointers);
        Some(())
    }

    /// Returns `span`, sometimes with a pointer cast that keeps accesses well defined.
    pub fn maybe_recast(&mut self, span: Span) -> Span {
        let recast = self.dice.pick(Recast::VARIANTS);
        let pointer = Kind::Recast(recast).of([span.pointer.clone()]);
        let Some(typed) = self.program.typed(&pointer).ok().filter(|_| self.dice.chance(40)) else { return span };
        let length = if recast == Recast::FirstField { 1 } else { span.length };
        Span { pointer, ty: Pointer { to: typed.ty.innermost().clone(), ..span.ty }, length }
    }

    /// Adds an array of pointers, and reassigns one of its elements through a pointer to that element.
    fn reassigned_pointer(&mut self, out: &mut Block) -> Option<()> {
        let first = self.pick_span(false, |_| true)?;
        let first = self.maybe_recast(first);
        let other = self.pick_span(!first.ty.read_only, |binding| *binding.ty.innermost() == first.ty.to);
        let other = other.filter(|other| Pointer { read_only: first.ty.read_only, ..other.ty.clone() } == first.ty);
        let targets = [self.maybe_advanced(first.clone()), other.unwrap_or(first.clone()), first.clone()];
        let (ty, length) = (self.pointer_type(&first), targets.iter().map(|it| it.length).min()?);
        let pointers = targets.map(|it| it.pointer);
        let table = self.temporary(out, ty.clone().array(3), Kind::List.of(pointers.clone()));
        let entry = |builder: &mut Self| table.clone().index(builder.subscript(3));
        let chosen = entry(self).address();
        let chosen = self.temporary(out, ty.clone().pointer(Space::Private, false), chosen).pointee();
        let change = Stmt::set(chosen.clone(), self.dice.pick(&pointers));
        out.push(Stmt::if_then(self.condition(0), vec![change]));
        let test = compared(&entry(self), self.dice.pick(&[Op::Eq, Op::Ne]), &chosen);
        self.add_to_checksum(out, test);
        if self.dice.chance(50) {
            let nullable = self.temporary(out, ty, Expr::null());
            out.push(Stmt::if_then(self.condition(0), vec![Stmt::set(nullable.clone(), chosen.clone())]));
            let guarded = self.scoped(|builder, block| {
                builder.use_binding(block, &Span { length, ..first.clone() }.binding(nullable.clone()))
            });
            out.push(Stmt::if_then(compared(&nullable, Op::Ne, &Expr::null()), guarded));
        }
        for root in [chosen, table.index(Expr::int(self.dice.below(3)))] {
            let binding = Span { length, ..first.clone() }.binding(root);
            self.use_binding(out, &binding);
            self.frame.bindings.push(binding);
        }
        Some(())
    }

    /// Adds a loop whose induction variable is a pointer.
    fn pointer_loop(&mut self, out: &mut Block) -> Option<()> {
        let is_array =
            |binding: &Binding| binding.length.is_some_and(|it| it > 1) || matches!(binding.ty, Type::Array(..));
        let array = self.pick_span(false, is_array)?;
        let (ty, count) = (self.pointer_type(&array), array.length.min(6));
        let begin = self.temporary(out, ty.clone(), array.pointer.clone());
        let end = Kind::Offset.of([begin.clone(), self.opaque(Scalar::Int, count.div_ceil(2).into(), count.into())]);
        let is_backward = self.dice.chance(30);
        let (start, stop) = if is_backward { (end, begin.clone()) } else { (begin.clone(), end) };
        let mut header = Block::new();
        let cursor = self.temporary(&mut header, ty, start);
        let test = self.dice.pick(&[Op::Ne, if is_backward { Op::Gt } else { Op::Lt }]);
        let body = self.scoped(|builder, block| {
            builder.frame.max_executions *= count;
            let element = if is_backward { Kind::Offset.of([cursor.clone(), Expr::int(-1)]) } else { cursor.clone() };
            builder.use_binding(block, &Span { length: 1, ..array }.binding(element));
            builder.add_to_checksum(block, Kind::Distance.of([cursor.clone(), begin]));
        });
        let step = Stmt::update(cursor.clone(), if is_backward { Op::Sub } else { Op::Add }, Expr::int(1));
        out.push(Stmt::for_loop(header.remove(0), compared(&cursor, test, &stop), step, body));
        Some(())
    }

    /// Links the nodes of an array into a list in random order, relinks some, and then traverses the list.
    fn linked_list(&mut self, out: &mut Block) -> Option<()> {
        let (value, count) = (self.scalar().with_lanes(1), self.dice.between(2, 4));
        let link = Type::Record(self.program.records.len()).pointer(Space::Private, false);
        let node = self.record(Record { fields: vec![value.into(), link.clone()], ..Record::default() });
        let inits = (0..count).map(|_| Kind::List.of([self.expr(value, 1)])).collect_vec();
        let nodes = self.temporary(out, node.array(count), Kind::List.of(inits));
        let mut order = (0..count).map(|at| nodes.clone().index(Expr::int(at))).collect_vec();
        self.dice.shuffle(&mut order);
        out.extend(order.windows(2).map(|pair| Stmt::set(pair[0].clone().field(1), pair[1].clone().address())));
        let head = self.temporary(out, link.clone(), order[0].clone().address());
        let next = |node: &Expr| node.clone().pointee().field(1);
        let unlink = Stmt::set(next(&head), next(&next(&head)));
        out.push(Stmt::if_then(self.condition(0), vec![unlink]));
        let traverse = |builder: &mut Self, out: &mut Block, body: &dyn Fn(&mut Self, &mut Block, &Expr)| {
            let mut header = Block::new();
            let cursor = builder.temporary(&mut header, link.clone(), head.clone());
            let block = builder.scoped(|builder, block| {
                builder.frame.max_executions *= count;
                let following = builder.temporary(block, link.clone(), next(&cursor));
                body(builder, block, &cursor);
                block.push(Stmt::set(cursor.clone(), following));
            });
            let condition = compared(&cursor, Op::Ne, &Expr::null());
            out.push(Stmt::Loop(Loop {
                kind: LoopKind::For,
                init: header,
                step: Block::new(),
                condition,
                body: block,
                unroll: None,
            }));
        };
        if self.dice.chance(40) {
            let reversed = self.temporary(out, link.clone(), Expr::null());
            traverse(self, out, &|_, block, cursor| {
                block.extend([Stmt::set(next(cursor), reversed.clone()), Stmt::set(reversed.clone(), cursor.clone())]);
            });
            out.push(Stmt::set(head.clone(), reversed));
        }
        traverse(self, out, &|builder, block, cursor| {
            let payload = cursor.clone().pointee().field(0);
            builder.use_binding(block, &Binding::mutable(payload.clone(), value, ChecksumState::NeverAdded));
            builder.add_to_checksum(block, payload);
        });
        Some(())
    }

    /// Adds an exchange: each work-item stores a pointer in local memory, and dereferences another work-item's pointer.
    fn shared_pointers(&mut self, out: &mut Block) -> Option<()> {
        let (id, local_id) =
            self.frame.id.clone().zip(self.frame.local_id.clone()).filter(|_| self.can_take_arguments())?;
        let (ty, length) = (self.scalar().with_lanes(1), self.group_items());
        let own = match self.dice.chance(50) {
            true => self.buffer(ty, ArgSource::Input(self.items())).index(id),
            false => {
                let own = self.local_array(ty, length).index(local_id.clone());
                out.push(Stmt::set(own.clone(), self.divergent_expr(ty, 1)));
                own
            }
        };
        let table = self.local_array(self.type_of(&own.clone().address()), length);
        out.extend([Stmt::set(table.clone().index(local_id.clone()), own.address()), Stmt::Barrier(Fence::Local)]);
        self.add_to_checksum(out, table.index(Expr::uint(length - 1).op(Op::Sub, local_id)).pointee());
        out.push(Stmt::Barrier(Fence::Local));
        Some(())
    }
}
