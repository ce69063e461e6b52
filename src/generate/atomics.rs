//! Atomics with an explicit memory order and scope.

use strum::VariantArray;

use super::Feature;
use super::builder::Builder;
use super::interface::ArgSource;
use crate::ir::{
    Atomic, AtomicAction, Block, Explicit, Expr, Fence, Kind, MemoryOrder, MemoryScope, Num, Op, Query, Scalar, Space,
    Spelling, Stmt, Type,
};

fn commuting_ops(ty: Num) -> &'static [Atomic] {
    use Atomic::{Add, And, Max, Min, Or, Sub, Xor};
    if ty.scalar.is_float() { &[Add, Sub, Min, Max] } else { &[Add, Sub, Min, Max, And, Or, Xor] }
}

/// Which work-items access an atomic object.
#[derive(Clone, Copy, VariantArray)]
enum Sharing {
    GroupInLocalMemory,
    OneItem,
    ManyInGlobalMemory,
}

impl Builder<'_> {
    fn atomic_objects(&mut self, ty: Num, space: Space, count: u32) -> Expr {
        let arg_source = match space {
            Space::Local => ArgSource::Local(count),
            _ if ty.scalar.is_float() => ArgSource::Counters(count),
            _ => ArgSource::InOut(count),
        };
        let pointer = self.parameter(Type::from(ty).pointer(space, false), arg_source);
        self.program.variables.last_mut().expect("the parameter was just declared").spelling = Some(Spelling::Atomic);
        pointer
    }

    fn explicit(&mut self, action: AtomicAction, scope: MemoryScope, args: impl Into<Vec<Expr>>) -> Expr {
        let drawn = Explicit { action, scope, order: self.dice.pick(MemoryOrder::VARIANTS) };
        let keeps_order = drawn.is_valid() && action != AtomicAction::Init && self.dice.chance(60);
        Kind::Explicit(if keeps_order { drawn } else { Explicit { order: MemoryOrder::Relaxed, ..drawn } }).of(args)
    }

    pub fn explicit_atomic(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::ExplicitAtomics);
        let size = if self.sometimes(Feature::WideAtomics, 70) { 8 } else { 4 };
        let ty = Scalar::integer(size, self.dice.chance(50)).with_lanes(1);
        let value = self.exact_expr(ty, 1);
        self.atomics_on(out, ty, id, value);
        Some(())
    }

    /// Adds atomics whose operands are small whole numbers, so that no sum depends on the order of its terms.
    pub fn float_atomic(&mut self, out: &mut Block) -> Option<()> {
        let id = self.frame.id.clone().filter(|_| self.can_take_arguments())?;
        self.uses(Feature::FloatAtomics);
        let is_double = self.permits(Feature::Doubles) && self.permits(Feature::WideAtomics) && self.dice.chance(35);
        let ty = if is_double { Scalar::Double } else { Scalar::Float }.with_lanes(1);
        let value = self.exact_expr(Num::INT, 1).op(Op::And, Expr::int(7)).op(Op::Sub, Expr::int(4)).cast(ty);
        self.atomics_on(out, ty, id, value);
        Some(())
    }

    fn atomics_on(&mut self, out: &mut Block, ty: Num, id: Expr, value: Expr) {
        let fetch_op = AtomicAction::Fetch(self.dice.pick(commuting_ops(ty)));
        let scope = self.dice.pick(&[MemoryScope::WorkGroup, MemoryScope::Device]);
        match self.dice.pick(Sharing::VARIANTS) {
            Sharing::GroupInLocalMemory
                if self.frame.convergent && self.frame.depth <= 1 && self.permits(Feature::Barriers) =>
            {
                self.local_reduction(out, ty, fetch_op, value)
            }
            Sharing::GroupInLocalMemory | Sharing::OneItem => self.unshared_atomic(out, ty, scope, id, value),
            Sharing::ManyInGlobalMemory => {
                let is_by_group = scope == MemoryScope::WorkGroup && self.range.local.is_some();
                let (scope, at) = match is_by_group {
                    true => (scope, self.linear_id(|d| Query::GroupId.at(d), Query::NumGroups)),
                    false => (MemoryScope::Device, id.op(Op::And, Expr::int(1))),
                };
                let object = Kind::Offset.of([self.atomic_objects(ty, Space::Global, self.items() + 1), at]);
                out.push(Stmt::Do(self.explicit(fetch_op, scope, [object, value])));
            }
        }
    }

    /// Adds atomics on an object that no other work-item accesses, where any operation and its result are
    /// deterministic.
    fn unshared_atomic(&mut self, out: &mut Block, ty: Num, scope: MemoryScope, id: Expr, value: Expr) {
        let object = Kind::Offset.of([self.atomic_objects(ty, Space::Global, self.items()), id]);
        let load = self.explicit(AtomicAction::Load, scope, [object.clone()]);
        let old = self.bind_result(out, ty, load);
        let fetch_op = AtomicAction::Fetch(self.dice.pick(commuting_ops(ty)));
        match self.dice.pick(&[
            AtomicAction::Store,
            if ty.scalar.is_float() { fetch_op } else { AtomicAction::CompareExchange },
            AtomicAction::Fetch(Atomic::Xchg),
            fetch_op,
        ]) {
            AtomicAction::Store => out.push(Stmt::Do(self.explicit(AtomicAction::Store, scope, [object, value]))),
            AtomicAction::CompareExchange => {
                let guess = Op::Ternary.of([self.condition(0), old, value.clone()]);
                let expected = self.bind_result(out, ty, guess);
                let exchange = self.explicit(AtomicAction::CompareExchange, scope, [object, expected.address(), value]);
                self.bind_result(out, Num::INT, exchange);
            }
            action => {
                let fetch = self.explicit(action, scope, [object, value]);
                self.bind_result(out, ty, fetch);
            }
        }
    }

    fn local_reduction(&mut self, out: &mut Block, ty: Num, fetch_op: AtomicAction, value: Expr) {
        let (object, scope) = (self.atomic_objects(ty, Space::Local, 1), MemoryScope::WorkGroup);
        let (start, is_first) = (
            if ty.scalar.is_float() { Expr::number(ty, 1) } else { self.constant(ty) },
            self.linear_id(|d| Query::LocalId.at(d), Query::LocalSize).op(Op::Eq, Expr::int(0)),
        );
        out.push(Stmt::if_then(
            is_first,
            vec![Stmt::Do(self.explicit(AtomicAction::Init, scope, [object.clone(), start]))],
        ));
        let barrier = Stmt::Barrier(Fence::Local);
        out.extend([barrier.clone(), Stmt::Do(self.explicit(fetch_op, scope, [object.clone(), value])), barrier]);
        let total = self.explicit(AtomicAction::Load, scope, [object]);
        self.bind_result(out, ty, total);
    }
}
